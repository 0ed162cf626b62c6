"""Live Preview beside a canvas that is being painted."""

import numpy as np
import pytest
from document_support import paint
from export_support import cell
from PIL import Image
from preview_support import geometry, live_preview, show
from sprite_scores import colors

from gimp_support import SOURCE, Gegl, Gimp, add_layer, call, load, new_layer, read, save
from gui_support import Window, wait_for, xdotool

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
SIDE = 32


def flat(color):
    return np.full((SIDE, SIDE, 4), (*color, 255), np.uint8)


def sheet():
    """Two frames: the first shows the skin's upper half, the second its lower half."""
    pixels = np.zeros((20, 72, 4), np.uint8)
    for frame in range(2):
        rows, columns = np.mgrid[16 * frame : 16 * frame + 16, :SIDE]
        full = np.full_like(rows, 255)
        pixels[2:18, 36 * frame + 2 :][:, :SIDE] = np.dstack([columns, rows, full, full])
    return pixels


def amount(window, color):
    """Count the window's pixels of a color, below the pickers and their thumbnails."""
    return (window.screenshot()[90:] == color).all(axis=2).sum()


def expect(window, color, present=True):
    wait_for(lambda: (amount(window, color) > 500) == present, f"{color} present: {present}")


def recolor(layer, color):
    Gimp.context_set_foreground(Gegl.Color.new("#{:02x}{:02x}{:02x}".format(*color)))
    layer.edit_fill(Gimp.FillType.FOREGROUND)
    Gimp.displays_flush()


@pytest.fixture
def placement():
    return new_layer(sheet(), "map")


def test_stroke_undo_and_deletion(placement):
    skin = add_layer(placement.get_image(), flat(GREEN), "skin", (20, -6))
    image = skin.get_image()
    main = show(image)
    main.key("ctrl+shift+j", "n")
    Gimp.context_set_foreground(Gegl.Color.new("red"))
    image.clean_all()

    with live_preview(main) as window:
        expect(window, GREEN)
        assert not image.is_dirty()

        main.activate()
        rows, columns = np.nonzero((main.screenshot()[:, :850] == GREEN).all(axis=2))
        x, y = int(np.median(columns)), int(np.median(rows))
        xdotool("mousemove", "--window", main.id, x, y, "mousedown", 1)
        xdotool("mousemove_relative", 20, 5)
        expect(window, RED)  # while the button is still down
        xdotool("mouseup", 1)

        image.remove_layer(skin)
        expect(window, RED, False)
        window.activate()  # which lists the layers anew
        window.screenshot("preview-deleted")
        main.activate()

        main.key("ctrl+z")
        expect(window, RED)
        main.key("ctrl+z")
        expect(window, GREEN)
        assert not image.is_dirty()  # two steps of the artist's, and none of the preview's

    wait_for(lambda: Gimp.get_images() == [image], "the private image to go")


def test_a_large_skin_shows_a_stroke_and_a_faint_edit_far_from_it():
    rows, columns = 1024 * np.mgrid[:64, :64] + 544  # the middle of every 16th pixel of the skin
    pixels = np.dstack([columns, rows, *[np.full_like(rows, 65535)] * 2]).astype(np.uint16)
    placement = new_layer(pixels, "map")
    skin = new_layer(np.full((1024, 1024, 4), (*GREEN, 255), np.uint8), "skin")
    main = show(skin.get_image())

    with live_preview(main) as window:
        expect(window, GREEN)
        paint(skin, 640, 640, (0, 254, 0, 255), (160, 160))
        paint(skin, 90, 90, (*RED, 255), (160, 160))
        Gimp.displays_flush()
        expect(window, RED)
        expect(window, (0, 254, 0))
    placement.get_image().delete()


def test_survives_what_happens_to_its_layers(placement):
    skin = new_layer(flat(GREEN), "skin")
    image = skin.get_image()

    with live_preview(show(image)) as window:
        expect(window, GREEN)
        window.key("alt+p", "alt+m", "ctrl+Next", "alt+l", "End")  # follow the layer
        window.screenshot("preview-follow")
        precisions = Gimp.Precision.FLOAT_LINEAR, Gimp.Precision.U8_NON_LINEAR
        for turn, side in enumerate(range(188, 31, -12)):
            image.scale(side, side)
            recolor(skin, (side, 9, 9))
            assert image.convert_precision(precisions[turn % 2])
            if turn % 4 == 0:  # The turns between race with the preview's reading.
                expect(window, (side, 9, 9))
        recolor(skin, BLUE)
        expect(window, BLUE)

        shown = amount(window, BLUE)
        veil = Gimp.DrawableFilter.new(skin, "gegl:invert-gamma", "")
        skin.append_filter(veil)
        wait_for(lambda: amount(window, (255, 255, 0)) == shown, "the filter")
        veil.delete()
        expect(window, BLUE)

        image.convert_grayscale()
        expect(window, BLUE, False)
        image.convert_rgb()
        recolor(skin, RED)
        expect(window, RED)

        placement.get_image().delete()
        expect(window, RED, False)


def test_keys_hover_grid_and_saving(placement, tmp_path):
    skin = flat(RED)
    skin[16:] = *BLUE, 255
    image = placement.get_image()
    add_layer(image, skin, "skin")
    image.clean_all()

    with live_preview(show(image)) as window:
        expect(window, BLUE)
        window.key("Home")
        expect(window, RED)
        window.key("Right")
        expect(window, BLUE)
        fitted = amount(window, BLUE)
        window.key("minus")
        wait_for(lambda: 0 < amount(window, BLUE) < fitted, "a smaller sprite")

        _, _, width, height = geometry(window)
        before = window.screenshot()[:, width // 2 :]
        xdotool("mousemove", "--window", window.id, width // 2 - 40, height // 2 - 50)
        wait_for(lambda: (window.screenshot()[:, width // 2 :] != before).any(), "a texel's name")

        window.key("alt+s")
        chooser = Window("^Save as GIF")
        chooser.key("ctrl+a")
        chooser.type(f"{tmp_path}/blink.gif")
        chooser.settle()  # the chooser ignores Return while it looks up the folder
        chooser.key("Return")
        wait_for((tmp_path / "blink.gif").exists, "the GIF")
        with Image.open(tmp_path / "blink.gif") as gif:
            assert (gif.n_frames, gif.size) == (2, (36, 20))

        window.activate()
        window.key("alt+p", "alt+w")
        window.type("72\t")
        wait_for(lambda: amount(window, RED) and amount(window, BLUE), "both frames as one")
        window.screenshot("preview-options")
        assert not image.is_dirty()

    save(image, tmp_path / "saved.xcf")
    reopened = load(tmp_path / "saved.xcf").get_image()
    records = [reopened.get_parasite(name).get_data() for name in reopened.get_parasite_list()]
    assert any(b'"frame-width":72,' in bytes(value % 256 for value in record) for record in records)


@pytest.mark.slow
def test_eyes_try_on_gear_and_clips_are_picked_by_name():
    clips = {"clips": ["Idle", "Walk"], "clip_frames": 1, "directions": 4}
    character = call("render", model=SOURCE / "sample/hero.glb", gear=["Shield"], **clips)[0]
    (shield,) = (layer for layer in character.get_children() if layer.get_name() == "Shield")
    texels = read(shield, np.uint16)
    columns, rows = (texels[texels[..., 3] > 0][:, :2] / 65536 * (128, 160)).T.astype(int)
    pixels = np.full((160, 128, 4), (*GREEN, 255), np.uint8)
    pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] = *RED, 255

    with live_preview(show(new_layer(pixels, "skin").get_image())) as window:
        expect(window, RED)
        shield.set_visible(False)
        expect(window, RED, False)
        shield.set_visible(True)
        expect(window, RED)

        window.activate()
        window.screenshot("preview-gear")
        with window.changing("the walk", np.s_[200:]):
            window.key("alt+i", "Down")
        window.key("alt+g", "Down", "Down", "Down", "Down")

        def figures():
            used = (window.screenshot("preview-clips")[150:] == GREEN).all(axis=2).any(axis=0)
            return (np.diff(np.flatnonzero(used)) > 8).sum() + 1

        wait_for(lambda: figures() == 2, "two columns of directions")


@pytest.mark.slow
def test_pixel_art_settles_on_apply_skins_picture():
    clips = {"clips": ["Idle", "Walk"], "clip_frames": 1, "directions": 2, "style": "pixel-art"}
    character = call("render", model=SOURCE / "sample/hero.glb", width=48, height=48, **clips)[0]
    skin = load(SOURCE / "sample/hero-skins/ranger.png")

    def applied():
        """Return the colors of each clip in the first direction."""
        arguments = {"image": character.get_image(), "map": character, "skin": skin}
        layer = call("apply", destination="new-image", **arguments)[0]
        sheet = read(layer)
        layer.get_image().delete()
        return [colors(cell(sheet, index, 48, 48)) for index in (0, 2)]

    def shows(wanted):
        return all(amount(window, color) for color in wanted)

    with live_preview(show(skin.get_image())) as window:
        before = applied()
        wait_for(lambda: shows(before[0]), "the first clip")
        skin.invert(False)
        Gimp.displays_flush()
        after = applied()
        assert len(after[0] - before[0]) > 8
        wait_for(lambda: shows(after[0]), "the whole sheet's palette")

        window.activate()
        with window.changing("the other clip", np.s_[200:]):
            window.key("alt+i", "Down")
        wait_for(lambda: shows(after[1]), "a clip that was not playing")


@pytest.mark.slow
def test_the_progress_text_goes_while_the_window_stays():
    """GIMP clears the text of a command that has ended, but Live Preview must clear its own."""
    frames = read(load(SOURCE / "tests/renders/maps/antialiased-256.png"))
    placement = new_layer(np.tile(frames, (16, 8, 1)), "map")  # takes long enough to show the text
    new_layer(np.full((256, 256, 4), (*RED, 255), np.uint8), "skin")
    main = show(placement.get_image())
    with live_preview(main) as window:
        expect(window, RED)
        main.activate()
        wait_for(lambda: not main.find_text("^Reading the frames"), "the progress text to go")
