"""Character… on drawings."""

import json

import numpy as np
from document_support import HERO, MAGENTA, Character, paint
from export_support import needs_models, picture
from PIL import Image

from gimp_support import SOURCE, load
from gui_support import drive, wait_for, xdotool

TITLE = "^Character$"
SPROUT = SOURCE / "sample/sprout.png"
CAP, CAP_WIDTH = (216, 68, 60), 12


def run(actions, **arguments):
    return Character(*drive("character", TITLE, actions, **arguments))


def fill(window, mnemonic, text):
    window.key(f"alt+{mnemonic}", "ctrl+a")
    window.type(text.replace("\n", "\r"))


def find_runs(flags):
    """Return where each run of true flags starts, and where it has ended."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


class Art:
    """The sample as the dialog shows it. It is found by its caps, left of the preview's."""

    def __init__(self, window):
        def look():
            red = (window.screenshot() == CAP).all(axis=2)
            return (red,) if len(find_runs(red.any(axis=0))) > 6 else None

        (red,) = wait_for(look, "the art and the preview")
        left, right = find_runs(red.any(axis=0))[1]
        top = find_runs(red[:, left:right].any(axis=1))[0, 0]
        self.window, self.zoom = window, (right - left) / CAP_WIDTH
        self.corner = np.array([left, top]) - self.zoom * np.array([24 + 6, 4])

    def point(self, cell, x=12, y=12):
        place = self.corner + self.zoom * np.array([cell % 6 * 24 + x, cell // 6 * 24 + y])
        xdotool("mousemove", "--window", self.window.id, *place.round().astype(int))

    def click(self, cell, x=12, y=12, button=1):
        self.point(cell, x, y)
        xdotool("click", button)

    def drag(self, first, last):
        self.point(first)
        xdotool("mousedown", 1)
        self.point(last)
        xdotool("mouseup", 1)


def cut(*cells):
    sheet = picture(SPROUT).copy()
    sheet[(sheet == sheet[0, 0]).all(axis=2)] = 0
    return sheet.reshape(3, 24, 6, 24, 4).swapaxes(1, 2).reshape(18, 24, 24, 4)[list(cells)]


def test_the_tutorial(tmp_path):
    def actions(window):
        window.wait_for_text("^18 frames of 24 × 24")
        art = Art(window)
        window.screenshot("drawn-start")
        fill(window, "g", "walk\n")
        art.drag(0, 14)
        window.wait_for_text("^12 frames")
        window.key("alt+b")
        fill(window, "u", "150\n")
        window.wait_for_text("^16 frames")
        window.screenshot("drawn-walk")
        window.key("alt+a")
        window.type("poke\r")
        art.drag(3, 17)
        fill(window, "u", "120 200 80\n")
        window.wait_for_text("^28 frames")
        window.key("alt+t", "End", "Right", "Right", "Right", "space", "alt+2")
        art.click(7, 12, 21)
        window.wait_for_text("^28 frames")
        window.screenshot("drawn-grid")
        window.key("alt+o")

    sheet = load(SPROUT)
    hero = run(actions, image=sheet.get_image(), drawables=[sheet])
    atlas = hero.export(tmp_path)
    clips = hero.recipe["clips"]

    assert (hero.recipe["name"], hero.recipe["pivot"]) == ("sprout", [12, 21])
    assert np.array_equal(atlas.frames("walk_n"), cut(12, 13, 14, 13))
    assert np.array_equal(atlas.frames("poke_w"), cut(9, 10, 11)[:, :, ::-1])
    assert [(name, clip["durations"], clip["loop"]) for name, clip in clips.items()] == [
        ("walk", [150] * 4, True),
        ("poke", [120, 200, 80], False),
    ]


def test_a_stored_character_is_picked_anew_by_clicks_and_keeps_its_touch_ups(tmp_path):
    hero = Character.make(SPROUT, {}, clips={"walk": {"cells": {"e": [6, 7]}}})
    paint(hero.sprites, 24 + 1, 1, MAGENTA)

    def actions(window):
        window.wait_for_text("^2 frames")
        art = Art(window)
        art.click(8)
        art.click(6, button=3)
        art.click(7)
        window.key("alt+f", "Home", "Down")
        fill(window, "l", "2 1 99\n")
        window.wait_for_text("0 to 17")
        fill(window, "l", "2 1 0\n")
        window.key("alt+f", "Down", "Down", "alt+i", "End")
        window.wait_for_text("^9 frames")
        fill(window, "g", "stroll\n")
        window.screenshot("drawn-stored")
        window.key("alt+o")

    changed = run(actions, image=hero.image, drawables=[hero.sprites])
    clip = changed.recipe["clips"]["stroll"]

    assert changed.group == hero.group
    assert (clip["cells"], clip["mirror"]) == ({"s": [2, 1, 0], "e": [7, 8, 7]}, {"w": "e"})
    frames = changed.export(tmp_path).frames("stroll_e")
    assert [tuple(frame[1, 1]) == MAGENTA for frame in frames] == [True, False, False]


def test_an_unsure_guess_opens_the_grid_until_it_is_corrected(tmp_path):
    blots = np.zeros((40, 97, 4), np.uint8)
    for x, y, side in ((2, 3, 9), (30, 20, 19), (52, 4, 7), (75, 22, 12)):
        blots[y : y + side, x : x + side] = MAGENTA
    Image.fromarray(blots).save(tmp_path / "blots.png")

    def actions(window):
        window.type(str(tmp_path / "blots.png"))
        window.wait_for_text("unsure guess")
        window.screenshot("drawn-unsure")
        fill(window, "f", "45\t40\n")
        fill(window, "a", "0\n")
        fill(window, "p", "0\n")
        window.wait_for_text("^2 frames of 45 × 40")
        assert not window.find_text("unsure")
        window.key("alt+o")

    hero = run(actions)
    assert hero.recipe["clips"]["default"]["cells"] == [0, 1] and "unsure" not in hero.report


def test_a_socket_a_box_and_an_event_are_set(tmp_path):
    def actions(window):
        window.wait_for_text("^2 frames")
        window.key("alt+4", "alt+b")
        window.wait_for_text("^Mark event$")
        window.settle_size()
        window.key("alt+a")
        window.settle()
        red = (window.screenshot() == CAP).all(axis=2)
        x = np.flatnonzero(red.any(axis=0))[-1]
        window.click(x - 2, np.flatnonzero(red[:, x])[0] + 2)
        window.key("alt+k", "shift+Tab", "Left", "Right", "space")
        window.settle()
        window.screenshot("drawn-game")
        window.key("alt+o")

    recipe = json.dumps({"clips": {"idle": {"cells": [1, 1]}}})
    frames = run(actions, source=SPROUT, recipe=recipe).export(tmp_path).pages[0]["frames"]
    first, second = frames.values()

    # The cap's rightmost red is the pixel at 17, 7 in a frame whose pivot is at 12, 22.
    assert [first["sockets"]["socket"][axis] for axis in "xy"] == [5.5, -14.5]
    assert first["boxes"]["box"] == {"x": -7, "y": -19, "w": 14, "h": 19}
    assert (first.get("events", []), second["events"]) == ([], ["hit"])


@needs_models
def test_a_folder_takes_the_place_of_a_model_once_it_is_confirmed(tmp_path):
    (tmp_path / "sprout").mkdir()
    for index, frame in enumerate(cut(6, 7, 8)):
        Image.fromarray(frame).save(tmp_path / f"sprout/walk_{index}.png")

    def actions(window):
        window.wait_for_text("frames of")
        fill(window, "m", str(tmp_path / "sprout"))
        window.wait_for_text("Press Enter")
        window.key("Return")
        window.wait_for_text("^3 frames of 24 × 24")
        window.screenshot("drawn-folder")
        window.key("alt+o")

    hero = run(actions, source=HERO, recipe=json.dumps({"directions": 1, "height": 16}))
    assert np.array_equal(hero.export(tmp_path / "out").frames("walk"), cut(6, 7, 8))
