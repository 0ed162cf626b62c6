"""No dialog loses a key, however soon it is pressed."""

import numpy as np
from export_support import needs_models
from learn_support import learn, puppet

from gimp_support import SOURCE, Gimp, add_layer, load, new_layer, read
from gui_support import active_title, drive

APPLY = "^Apply Skin$"


def test_the_preview_leaves_the_keyboard_with_the_dialog():
    """A skin of several layers is read through a private image, whose end raises GIMP's window."""
    placement = learn(new_layer(puppet(1), "body"))[0]
    (image,) = (image for image in Gimp.get_images() if image.get_layer_by_name("Skin"))
    for shown in placement.get_image(), image:
        Gimp.Display.new(shown)
    paint = add_layer(image, puppet(2), "paint")
    before = Gimp.get_images()

    def actions(window):
        for key in "Down", "Up":
            window.settle()
            window.key("alt+y", key)
            window.settle()
            assert active_title() == "Apply Skin"
        window.key("alt+o")

    drive("apply", APPLY, actions, image=image, drawables=[paint])
    assert Gimp.get_images() == before


def test_enter_accepts_a_dialog_as_it_opens():
    skin = load(SOURCE / "sample/skins/ranger.png")
    placement = load(SOURCE / "sample/walker-map.png")
    start = {"image": skin.get_image(), "drawables": [skin]}
    layer, _ = drive("apply", APPLY, lambda window: window.key("Return"), **start)
    assert layer.get_image() == placement.get_image()


def test_ok_counts_straight_after_an_error_is_mended():
    gray = Gimp.Image.new(2, 2, Gimp.ImageBaseType.GRAY)
    wrong = Gimp.Layer.new(gray, "gray", 2, 2, Gimp.ImageType.GRAY_IMAGE, 100, 0)
    gray.insert_layer(wrong, None, 0)
    skin = new_layer(np.full((4, 4, 4), (10, 200, 30, 255), np.uint8), "skin")
    placement = new_layer(np.full((2, 2, 4), (1, 1, 255, 255), np.uint8), "map")

    def actions(window):
        window.settle()
        assert not window.find_text("^Ready")
        with window.paused():
            window.key("alt+m", "Home", "alt+o")

    layer, _ = drive("apply", APPLY, actions, image=gray, map=wrong, skin=skin)
    assert layer.get_image() == placement.get_image()
    assert (read(layer) == (10, 200, 30, 255)).all()


def test_ok_takes_a_number_that_was_just_typed():
    def actions(window):
        with window.paused():
            window.key("alt+w", "3", "2", "alt+o")

    layer, _ = drive("gradient", "^UV Gradient$", actions)
    assert layer.get_width() == 32


@needs_models
def test_enter_waits_for_a_model_to_load():
    def actions(window):
        with window.paused():
            window.key("alt+e")
            window.type(str(SOURCE / "sample/walker.glb"))
            window.key("Return")

    layer, _ = drive("render", "^Render Model$", actions, width=16, height=16)
    assert layer.get_image().get_height() % 16 == 0 and read(layer)[..., 2].any()
