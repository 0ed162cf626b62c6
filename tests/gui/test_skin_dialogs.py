"""Floating selections and paintable layouts, as the dialogs meet them."""

import numpy as np
from export_support import needs_models, visible
from model.looks import render
from preview_support import live_preview, show
from skin_support import PICTURE, SIDE, lift

from gimp_support import SOURCE, Gimp, add_layer, new_layer, read
from gui_support import drive, wait_for

TITLE = "^Apply Skin$"


def identity():
    y, x = np.mgrid[:SIDE, :SIDE]
    return np.dstack([x, y, np.full_like(x, 255), np.full_like(x, 255)]).astype(np.uint8)


def test_a_selected_floating_selection_stands_for_its_layer():
    image = new_layer(identity(), "map").get_image()
    shown = lift(add_layer(image, PICTURE, "skin"))

    def actions(window):
        window.wait_for_text("Ready")
        window.key("alt+o")

    sprites, _ = drive("apply", TITLE, actions, image=image, drawables=[image.get_floating_sel()])
    assert np.array_equal(visible(read(sprites)), shown)


def test_live_preview_follows_a_floating_selection():
    image = new_layer(identity(), "map").get_image()
    pixels = np.full_like(PICTURE, (0, 255, 0, 255))
    pixels[:16] = 255, 0, 0, 255
    lift(add_layer(image, pixels, "skin"))

    with live_preview(show(image)) as window:

        def shows(color):
            return (window.screenshot()[90:] == color).all(axis=2).sum() > 500

        wait_for(lambda: shows((255, 0, 0)) and shows((0, 255, 0)), "both halves")
        image.get_floating_sel().set_offsets(0, 16)
        Gimp.displays_flush()
        wait_for(lambda: shows((255, 0, 0)) and not shows((0, 255, 0)), "one half over the other")


@needs_models
def test_apply_skin_names_both_layouts():
    hero = SOURCE / "sample/hero.glb"
    _, skin, _ = render(hero, skin_layout="paintable", skin_size=128)
    map, _, _ = render(hero, skin_layout="paintable", skin_size=256)

    def actions(window):
        window.wait_for_text("Skin size of 128, and the map for 256")
        assert not window.find_text("fits the map")
        window.screenshot("apply-layouts")
        window.key("alt+o")

    drive("apply", TITLE, actions, image=map.get_image(), drawables=[map], map=map, skin=skin)
