"""Follows the manual through GIMP's menus, and takes its pictures."""

import numpy as np
import pytest
from document_support import Character
from export_support import Atlas, needs_models
from gui.test_studio import TUNIC, find, spot
from preview_support import choose_from_menu, geometry, live_preview, photograph, show

from gimp_support import SOURCE, Gegl, Gimp, add_layer, load, new_layer, read
from gui_support import Window, wait_for, wait_until_closed, wait_until_idle, xdotool

RED = 224, 32, 32, 255
MENU_PATHS = {
    "Apply Skin": "a",
    "Color Key": "mc",
    "Map from Key": "mk",
    "Skin Template": "pt",
    "Paint Back": "pp",
}
READY = r"^\d+ frames of"
PROGRESS = "^(Making the|Rendering the|Exporting|Applying the|Tracing the|Matching colors)"


def wait_for_clear_status(main):
    main.activate()
    wait_for(lambda: not main.find_text(PROGRESS), "the progress text to go")


def run_dialog(main, title, picture):
    """Accept a dialog as it opens, and return the layer that it adds to some image."""

    def layers():
        return [layer for image in Gimp.get_images() for layer in image.get_layers()]

    before = layers()
    choose_from_menu(main, *MENU_PATHS[title])
    dialog = Window(f"^{title}$")
    dialog.settle()
    dialog.screenshot(picture)
    dialog.key("alt+o")
    wait_until_closed(f"^{title}$")
    wait_for(lambda: set(layers()) - set(before), "a new layer")
    wait_until_idle()
    wait_for_clear_status(main)
    return next(layer for layer in layers() if layer not in before)


def paint(layer, pixels):
    buffer = layer.get_buffer()
    buffer.set(buffer.get_extent(), "R'G'B'A u8", pixels.tobytes())
    buffer.flush()
    layer.update(0, 0, layer.get_width(), layer.get_height())
    Gimp.displays_flush()


def count_blue(pixels):
    return ((pixels[..., 2] > 150) & (pixels[..., :2] < 90).all(axis=-1)).sum()


@pytest.mark.slow
@needs_models
def test_from_the_sample_to_a_game(tmp_path):
    scrap = new_layer(np.zeros((8, 8, 4), np.uint8)).get_image()
    main = show(scrap)

    def accept(dialog):
        dialog.key("alt+o")
        wait_until_closed("^Character$")
        wait_until_idle()
        wait_for_clear_status(main)

    choose_from_menu(main, "c")
    dialog = Window("^Character$")
    dialog.key("alt+s")
    dialog.wait_for_text(READY)
    dialog.key("alt+2", "alt+g", "Home", "Down", "Down", "space", "alt+4", "alt+x")
    dialog.settle_size()
    dialog.wait_for_text(READY)
    wait_for(lambda: find(dialog, TUNIC, np.s_[:, 600:])[0].size, "the preview")
    dialog.key("alt+1")
    dialog.screenshot("tutorial-character")
    accept(dialog)
    hero = Character(Gimp.get_images()[0].get_layer_by_name("hero"))
    assert "Axe" in hero.recipe["gear"] and hero.recipe["gear-off"] == ["Sword"]

    Gimp.context_set_foreground(Gegl.Color.new("#2030e0"))
    with live_preview(main) as preview:
        spot(preview, TUNIC)
        preview.key("b", "Home")  # a tool pauses it
        preview.settle()
        preview.click(*spot(preview, TUNIC))
        wait_for(lambda: not find(preview, TUNIC)[0].size, "the blue tunic")
        preview.screenshot("tutorial-paint")
        assert count_blue(hero.frames("walk")[0]) < 20
        width, height = geometry(preview)[2:]
        preview.click(width - 360, height - 28)  # Update Sheet
        wait_for(lambda: count_blue(hero.frames("walk")[0]) > 20, "the sheet to follow")

    hero.touch("walk", 0, 0, 0, -20, RED)
    choose_from_menu(main, "c")
    dialog = Window("^Character$")
    dialog.wait_for_text(READY)
    dialog.key("alt+d")
    dialog.type("4\r")
    accept(dialog)

    main.key("ctrl+s")
    dialog = Window("^Save Image")
    dialog.settle()
    dialog.key("ctrl+a")
    dialog.type(str(tmp_path / "hero.xcf"))
    dialog.settle()
    dialog.key("Return")
    wait_for(hero.image.get_xcf_file, "the saved image")
    wait_until_idle()

    choose_from_menu(main, "e", "e")
    dialog = Window("^Export for Game Engine$")
    dialog.wait_for_text("^Clips: 3")
    dialog.key("alt+o")
    output = tmp_path / "hero-export"
    wait_for((output / "hero_map.txt").exists, "the export")
    wait_for_clear_status(main)

    atlas = Atlas(output / "hero-default.json")
    walk = atlas.frames("walk_s")
    x, y = hero.stored["pivot"]
    assert len(atlas.names) == 3 * 4
    assert all(count_blue(frame) > 20 for frame in walk)
    assert [tuple(frame[y - 20, x]) == RED for frame in walk[:2]] == [True, False]
    assert (output / "hero-default_godot4.tscn").exists()


@pytest.mark.slow
def test_the_menu_starts_with_apply_skin_and_groups_the_rest():
    main = show(load(SOURCE / "sample/walker-map.png").get_image())
    for keys, title in [
        ([], "Apply Skin"),
        (["Down"], "UV Gradient"),
        (["Down"] * 2, "Character"),
        (["Down"] * 3 + ["Right", "End"], "Map from Key"),
        (["Down"] * 4 + ["Right", "Down"], "Skin Template"),
        (["Down"] * 5 + ["Right"], "Export for Game Engine"),
    ]:
        choose_from_menu(main, *keys, "Return")
        Window(f"^{title}$").key("Escape")
        wait_until_closed(f"^{title}$")
        wait_until_idle()


@pytest.mark.slow
def test_from_blank_skin_to_finished_sheet():
    ranger = load(SOURCE / "sample/skins/ranger.png")
    colors = read(ranger).copy()
    ranger.get_image().delete()
    placement = load(SOURCE / "sample/walker-map.png")
    main = show(placement.get_image())

    guide = run_dialog(main, "Skin Template", "template-dialog")
    skin = guide.get_image().get_layer_by_name("Skin")
    main.activate()
    main.key("3")
    photograph("tutorial-template")

    with live_preview(main) as window:
        blank = window.screenshot()[90:330]
        paint(skin, colors * (np.arange(128) < 64)[:, None, None].astype(np.uint8))
        wait_for(lambda: (window.screenshot()[90:330] != blank).any(), "the paint")
        guide.set_opacity(50)
        Gimp.displays_flush()
        xdotool("mousemove", "--window", window.id, 200, 200)
        photograph("tutorial-preview")
        paint(skin, colors)

    sprite = run_dialog(main, "Apply Skin", "tutorial-apply")
    before = read(sprite).copy()
    strokes = np.zeros_like(before)
    strokes[82:86, 30:100] = RED
    add_layer(sprite.get_image(), strokes, "Sash")
    Gimp.displays_flush()
    main.activate()
    main.key("alt+1", "2")
    photograph("tutorial-stroke")

    layer = run_dialog(main, "Paint Back", "paint-back-dialog")
    assert layer.get_image() == skin.get_image()
    skin = skin.get_image().merge_down(layer, Gimp.MergeType.CLIP_TO_IMAGE)
    for old in sprite.get_image().get_layers()[:2]:
        sprite.get_image().remove_layer(old)
    sheet = read(run_dialog(main, "Apply Skin", None))
    photograph("tutorial-sheet")

    red = (sheet == RED).all(axis=2)
    assert red.reshape(2, 128, 4, 128).any(axis=(1, 3)).all()
    assert np.array_equal(sheet[~red], before[~red])


def test_pixel_art_with_a_key():
    parts = [(3, 1, 6, 6), (3, 8, 6, 7), (0, 8, 2, 6), (10, 8, 2, 6), (3, 16, 2, 6), (7, 16, 2, 6)]
    silhouette = np.zeros((24, 12, 4), np.uint8)
    for x, y, width, height in parts:
        silhouette[y : y + height, x : x + width] = 40, 40, 40, 255
    main = show(new_layer(silhouette, "Parts").get_image())
    key = read(run_dialog(main, "Color Key", "color-key-dialog"))

    frames = np.zeros((24, 64, 4), np.uint8)
    for frame, lift in enumerate((0, 1, 0, -1)):
        moves = [
            (0, 2),
            (0, 1),
            (1, 1 - lift),
            (-1, 1 + lift),
            (0, -max(lift, 0)),
            (0, min(lift, 0)),
        ]
        for (x, y, width, height), (dx, dy) in zip(parts, moves, strict=True):
            target = frames[y + dy :, 16 * frame + 2 + x + dx :]
            target[:height, :width] = key[y : y + height, x : x + width]
    main = show(new_layer(frames, "Walk").get_image())
    placement = run_dialog(main, "Map from Key", "map-from-key-dialog")

    assert placement.get_name() == "Walk map"
    assert read(placement)[3, 5].tolist() == [3, 1, 255, 255]
    assert np.array_equal(read(placement)[..., 3], frames[..., 3])
