import numpy as np

from gimp_support import SOURCE, Gimp, call, load, new_layer, read
from gui_support import Window, drive, wait_for

TITLE = "^Apply Skin$"
GREEN, ORANGE = [10, 200, 30], [250, 120, 10]


def plain_skin(color, name, side=128):
    return new_layer(np.full((side, side, 4), [*color, 255], np.uint8), name)


def shows(window, color):
    return (window.screenshot() == color).all(axis=2).sum() > 2000


def walker():
    return load(SOURCE / "sample/walker-map.png")


def test_pick_a_skin_press_ok_then_repeat():
    plain_skin(ORANGE, "orange")
    placement = walker()
    green = plain_skin(GREEN, "green")

    def actions(window):
        wait_for(lambda: shows(window, GREEN), "the selected skin in the preview")
        window.key("alt+k", "End")
        wait_for(lambda: shows(window, ORANGE), "the picked skin in the preview")
        window.key("alt+o")

    layer, _ = drive("apply", TITLE, actions, image=green.get_image(), drawables=[green])
    covered = read(placement)[..., 2] == 255
    assert layer.get_image() == placement.get_image()
    assert (read(layer)[covered] == [*ORANGE, 255]).all() and not read(layer)[~covered].any()

    other = walker()
    again, _ = call(
        "apply", Gimp.RunMode.WITH_LAST_VALS, image=other.get_image(), drawables=[other]
    )
    assert again.get_image() == other.get_image()
    assert np.array_equal(read(again), read(layer))


def test_one_undo_step():
    placement = walker()
    image = placement.get_image()
    Gimp.Display.new(image)
    call("apply", image=image, map=placement, skin=plain_skin(GREEN, "green"))
    Window("GIMP$|GNU Image").key("ctrl+z")
    wait_for(lambda: image.get_layers() == [placement], "the undo")
    assert placement.get_visible()


def test_all_options_fit_a_small_screen():
    placement = load(SOURCE / "tests/renders/maps/antialiased-128.png")
    skin = load(SOURCE / "sample/skins/ranger.png")

    def actions(window):
        window.settle()
        folded = window.screenshot("apply")
        window.key("alt+p")
        window.settle()
        height, width, _ = window.screenshot("apply-options").shape
        assert folded.shape[1] < width <= 1300 and height <= 700
        window.key("alt+o")

    layer, _ = drive("apply", TITLE, actions, image=skin.get_image(), drawables=[skin])
    assert layer.get_image() == placement.get_image()


def test_remedy_is_one_click_away():
    placement = walker()
    texels = np.full((256, 256, 4), [*ORANGE, 255], np.uint8)
    texels[:128, :128, :3] = GREEN
    skin = new_layer(texels, "upscaled")

    def actions(window):
        wait_for(lambda: shows(window, GREEN), "the preview")
        window.screenshot("apply-warning")
        window.key("alt+x")
        wait_for(lambda: shows(window, ORANGE), "the whole skin")
        window.key("alt+o")

    _, report = drive("apply", TITLE, actions, image=skin.get_image(), map=placement, skin=skin)
    assert "scaled coordinates" in report and "Warning" not in report

    # The settings are remembered, so the next dialog shows them unfolded; Reset clears them.
    def reset(window):
        window.settle()
        assert window.screenshot().shape[1] > 900
        window.key("alt+r")
        window.settle()
        window.key("Tab", "Return")
        wait_for(lambda: not shows(window, ORANGE) and shows(window, GREEN), "the defaults")
        window.key("alt+o")

    _, report = drive("apply", TITLE, reset, image=skin.get_image(), drawables=[skin])
    assert "pixel numbers" in report


def test_swap_is_offered_when_map_and_skin_are_exchanged():
    placement, skin = walker(), load(SOURCE / "sample/skins/ranger.png")

    def actions(window):
        window.wait_for_text("seem to be swapped")
        window.screenshot("apply-swapped")
        window.key("alt+x")
        window.wait_for_text("^Ready")
        window.key("alt+o")

    layer, report = drive("apply", TITLE, actions, image=skin.get_image(), map=skin, skin=placement)
    expected, _ = call("apply", image=placement.get_image(), map=placement, skin=skin)
    assert "Warning" not in report and np.array_equal(read(layer), read(expected))


def test_a_tall_sheet_is_previewed_at_its_own_size():
    pixels = np.zeros((2000, 100, 4), np.uint8)
    pixels[:50] = 1, 1, 255, 255
    inputs = {"map": new_layer(pixels, "map"), "skin": plain_skin(GREEN, "green", 4)}

    def actions(window):
        wait_for(lambda: (window.screenshot()[110:] == GREEN).all(axis=2).sum() == 5000, "a frame")
        window.key("alt+o")

    drive("apply", TITLE, actions, image=inputs["map"].get_image(), **inputs)
