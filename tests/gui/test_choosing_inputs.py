"""With several characters open, each dialog starts on the layers that belong together."""

import numpy as np
import pytest
from PIL import Image
from preview_support import MAIN_WINDOW, choose_from_menu, show

from gimp_support import SOURCE, Gimp, add_layer, call, load, new_layer, read, save
from gui_support import Window, drive, is_open, wait_for, wait_until_closed, xdotool

APPLY, EXPORT = "^Apply Skin$", "^Export for Game Engine$"
GREEN, ORANGE, RED = (10, 200, 30, 255), (250, 120, 10, 255), (224, 32, 32, 255)
SIDE = 32


def plain(color, name="skin"):
    return new_layer(np.full((SIDE, SIDE, 4), color, np.uint8), name)


def identity(rows=np.s_[:]):
    """A map that shows some rows of the skin where they are."""
    y, x = np.mgrid[:SIDE, :SIDE]
    pixels = np.zeros((SIDE, SIDE, 4), np.uint8)
    pixels[rows] = np.dstack([x, y, *np.full((2, SIDE, SIDE), 255)])[rows]
    return pixels


def accept(name, title, selected, *keys, **arguments):
    """Open a dialog on a layer, press some keys and then OK, and return the values."""

    def actions(window):
        window.key(*keys)
        window.settle()
        window.key("alt+o")

    return drive(
        name, title, actions, image=selected.get_image(), drawables=[selected], **arguments
    )


def export(selected, folder):
    """Return the map and the skin that the Export dialog writes."""

    def actions(window):
        window.key("alt+d", "ctrl+a")
        window.type(str(folder))
        window.key("alt+n", "Tab", "Home")  # from Engine to Write, and there to the shaders
        window.settle()
        window.key("alt+o")

    drive("export", EXPORT, actions, image=selected.get_image(), drawables=[selected])
    return [
        np.asarray(Image.open(next(folder.glob(f"*_{part}.png"))).convert("RGBA"))
        for part in ("map", "skin")
    ]


def render(**options):
    model = SOURCE / "sample/walker.glb"
    return call("render", model=model, width=32, height=32, frame_count=4, **options)[0]


def test_each_character_keeps_its_map_and_skin():
    # Paired crosswise, so that the order of opening points to the wrong skin.
    first, second = new_layer(identity(), "map"), new_layer(identity(), "map")
    orange, green = plain(ORANGE), plain(GREEN)
    for placement, skin in (first, green), (second, orange):
        call("apply", image=placement.get_image(), map=placement, skin=skin)
    strokes = np.zeros((SIDE, SIDE, 4), np.uint8)
    strokes[4] = RED

    for selected, placement, color in [
        (add_layer(first.get_image(), strokes, "strokes"), first, GREEN),
        (orange, second, ORANGE),
    ]:
        layer, _ = accept("apply", APPLY, selected)
        assert layer.get_image() == placement.get_image()
        assert (read(layer) == color).all()


def test_a_correction_is_remembered_in_the_xcf(tmp_path):
    orange = plain(ORANGE)
    placement = new_layer(identity(), "map")
    plain(GREEN)
    assert (read(accept("apply", APPLY, placement, "alt+k", "End")[0]) == ORANGE).all()

    for name, layer in ("a", placement), ("b", orange):
        save(layer.get_image(), tmp_path / f"{name}.xcf")
        layer.get_image().delete()
    load(tmp_path / "b.xcf")
    save(plain(RED).get_image(), tmp_path / "a skin.png")
    load(tmp_path / "a skin.png")
    assert (read(accept("apply", APPLY, load(tmp_path / "a.xcf"))[0]) == ORANGE).all()


def test_each_clip_gets_its_own_shading():
    skin = plain(ORANGE)
    for placement in [render(yaw=yaw, shading=True, open_skin=False) for yaw in (0, 90)]:
        image = placement.get_image()
        shading = next(layer for layer in image.get_layers() if layer != placement)
        shading.set_name("renamed")
        lit = read(accept("apply", APPLY, placement)[0])

        scripted = {"image": image, "map": placement, "skin": skin}
        assert np.array_equal(lit, read(call("apply", shading=shading, **scripted)[0]))
        assert not np.array_equal(lit, read(call("apply", rendered_shading=False, **scripted)[0]))


def test_strokes_painted_back_need_no_merging(tmp_path):
    placement, skin = new_layer(identity(), "map"), plain(GREEN)
    call("template", image=skin.get_image(), map=placement)
    sprite, _ = call("apply", image=placement.get_image(), map=placement, skin=skin)
    strokes = np.zeros((SIDE, SIDE, 4), np.uint8)
    strokes[4] = RED
    expected = np.where(strokes[..., 3:], strokes, np.uint8(GREEN))

    painted, _ = accept("paint-back", "^Paint Back$", add_layer(sprite.get_image(), strokes))
    assert painted.get_image() == skin.get_image()
    assert np.array_equal(read(accept("apply", APPLY, painted)[0]), expected)
    assert np.array_equal(export(placement, tmp_path)[1], expected)


def test_nor_do_they_where_the_skin_shares_the_maps_image():
    placement = new_layer(identity(), "map")
    image = placement.get_image()
    skin = add_layer(image, np.full((SIDE, SIDE, 4), GREEN, np.uint8), "skin")
    image.raise_item_to_top(call("apply", image=image, map=placement, skin=skin)[0])
    strokes = np.zeros((SIDE, SIDE, 4), np.uint8)
    strokes[4] = RED

    painted, _ = accept("paint-back", "^Paint Back$", add_layer(image, strokes))
    expected = np.where(strokes[..., 3:], strokes, np.uint8(GREEN))
    assert np.array_equal(read(accept("apply", APPLY, painted)[0]), expected)


def test_a_map_of_layers_is_taken_whole(tmp_path):
    placement = render(layout="layers", open_skin=True, supersample=1)
    frames = [read(layer) for layer in placement.get_image().get_layers()]
    exported, _ = export(placement, tmp_path)
    assert (exported[..., 2] > 0).sum() == sum((frame[..., 2] > 0).sum() for frame in frames)

    sheet = render(supersample=1, open_skin=False)
    guide, _ = accept("template", "^Skin Template$", placement)
    whole, _ = call("template", image=sheet.get_image(), map=sheet)
    # Used texels have a hue. The gray between them is a guess that depends on the frames' order.
    used = [np.ptp(read(layer)[..., :3], axis=2) > 0 for layer in (guide, whole)]
    assert used[1].any() and np.array_equal(*used)


def test_the_picker_leaves_out_guides_and_results():
    skin = plain(GREEN)
    placement = new_layer(identity(np.s_[:16]), "map")
    call("template", image=skin.get_image(), map=placement)
    call("apply", image=placement.get_image(), map=placement, skin=skin)

    # With the guide and the result left out, the map and the skin are the only two rows.
    layer, _ = accept("apply", APPLY, skin, "alt+k", "Home", "Down")
    assert (read(layer)[:16] == GREEN).all()


@pytest.mark.slow
def test_the_result_comes_to_the_front_and_the_report_is_one_click_away():
    show(load(SOURCE / "sample/walker-map.png").get_image())
    main = show(load(SOURCE / "sample/skins/ranger.png").get_image())

    choose_from_menu(main, "a")
    dialog = Window(APPLY)
    dialog.settle()
    dialog.key("alt+y", "Tab", "space")  # from Style to Details
    report = Window("^Skinmap Report$")
    report.settle()
    report.screenshot("report")
    report.key("Escape")
    wait_for(lambda: not is_open("^Skinmap Report$"), "the report to close")
    dialog.activate()
    dialog.screenshot("status")
    dialog.key("alt+o")
    wait_until_closed(APPLY)

    title = ("getwindowname", Window(MAIN_WINDOW).id)
    wait_for(lambda: "512x256" in xdotool(*title), "the map's image in front")
    assert sum(Gimp.Display.id_is_valid(number) for number in range(1, 200)) == 2
