"""Follows docs/painting.md and docs/color-key.md through GIMP's menus, and takes their pictures."""

import numpy as np
import pytest
from preview_support import live_preview, photograph, search, show

from gimp_support import SOURCE, Gimp, add_layer, load, new_layer, read
from gui_support import Window, wait_for, wait_until_closed, wait_until_idle, xdotool

RED = 224, 32, 32, 255


def run_dialog(main, title, picture):
    """Accept a dialog as it opens, and return the layer that it adds to some image."""

    def layers():
        return [layer for image in Gimp.get_images() for layer in image.get_layers()]

    before = layers()
    search(main, title)
    dialog = Window(f"^{title}$")
    dialog.settle()
    dialog.screenshot(picture)
    dialog.key("alt+o")
    wait_until_closed(f"^{title}$")
    wait_for(lambda: set(layers()) - set(before), "a new layer")
    wait_until_idle()
    return next(layer for layer in layers() if layer not in before)


def paint(layer, pixels):
    buffer = layer.get_buffer()
    buffer.set(buffer.get_extent(), "R'G'B'A u8", pixels.tobytes())
    buffer.flush()
    layer.update(0, 0, layer.get_width(), layer.get_height())
    Gimp.displays_flush()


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
