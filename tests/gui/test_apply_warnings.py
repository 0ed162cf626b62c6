"""The remedies of Apply Skin's warnings, and which warnings are told again after OK."""

import numpy as np
from unrecorded_support import lens_pair, opaque, render, swatch_model, swatch_skin

from gimp_support import SOURCE, call, load, new_layer, read
from gui_support import MESSAGE, close_message, drive, is_open, wait_until_idle

TITLE = "^Apply Skin$"


def ask(placement, skin, actions):
    return drive("apply", TITLE, actions, image=placement.get_image(), map=placement, skin=skin)


def test_fix_offers_both_curves():
    samples = swatch_model([(4, 7), (7, 3), (5, 5), (7, 7), (3, 6), (6, 2)])
    placement, skin = new_layer(render(samples, "srgb-edges")), new_layer(opaque(swatch_skin()))

    def actions(window):
        window.wait_for_text("two ways")
        window.screenshot("apply-two-curves")
        window.key("alt+x")
        window.wait_for_text("^Ready")
        for _ in range(2):
            window.settle()
            with window.changing("the other reading", np.s_[150:300]):
                window.key("alt+x")
        window.key("alt+o")

    layer, report = ask(placement, skin, actions)
    expected, _ = call(
        "apply", image=placement.get_image(), map=placement, skin=skin, transfer="srgb-edges"
    )
    assert "Warning" not in report and np.array_equal(read(layer), read(expected))


def test_fix_ignores_a_second_map():
    def actions(window):
        window.wait_for_text("second map")
        window.screenshot("apply-second-map")
        window.key("alt+x")
        window.wait_for_text("^Ready")
        window.key("alt+o")

    layer, report = ask(new_layer(lens_pair()), new_layer(opaque(swatch_skin())), actions)
    assert "Warning" not in report and (read(layer)[..., 3] == 255).all()


def test_a_warning_that_was_shown_is_not_repeated():
    def actions(window):
        window.wait_for_text("second map")
        # Two quiet spells outlast the glance that the dialog allows for.
        window.settle()
        window.settle()
        window.key("alt+o")

    _, report = ask(new_layer(lens_pair()), new_layer(opaque(swatch_skin())), actions)
    wait_until_idle()
    assert "second map" in report and not is_open(MESSAGE)


def test_ok_before_the_preview_tells_the_warning():
    new_layer(np.zeros((128, 128, 4), np.uint8), "bare")
    placement = load(SOURCE / "sample/walker-map.png")

    def actions(window):
        window.wait_for_text("^Ready")
        with window.paused():
            window.key("alt+k", "End", "alt+o")

    _, report = ask(placement, load(SOURCE / "sample/skins/ranger.png"), actions)
    assert "skin is transparent" in report
    close_message()


def test_a_warning_from_beyond_the_preview_is_told():
    pixels = np.full((2, 4200, 4), [0.5, 0.5, 1, 1], np.float32)
    pixels[:, -1, 0] = np.nan

    def actions(window):
        window.wait_for_text("^Ready")
        window.key("alt+o")

    _, report = ask(new_layer(pixels), new_layer(opaque(swatch_skin())), actions)
    assert "2 pixels have invalid" in report
    close_message()
