import json
import shutil

import numpy as np
import pytest
from document_support import HERO, MAGENTA, SMALL, Character
from export_support import needs_models

from gimp_support import SOURCE, CallError, Gegl, Gimp, read
from gui_support import Window, drive, wait_for, wait_until_closed, xdotool

pytestmark = needs_models

TITLE = "^Character$"
READY = r"^(\d+) frames of"


def make(actions, **recipe):
    """Work the dialog on the sample, with few frames."""
    text = json.dumps(SMALL | recipe)
    return Character(*drive("character", TITLE, actions, source=HERO, recipe=text))


def edit(hero, actions):
    start = {"image": hero.image, "drawables": [hero.sprites]}
    return Character(*drive("character", TITLE, actions, **start))


def fill(window, mnemonic, text):
    window.key(f"alt+{mnemonic}", "ctrl+a")
    window.type(text.replace("\n", "\r"))


def preview(window):
    """Return the part of the window that only the canvas covers."""
    return window.screenshot()[50:-150, -520:-10]


def colors(pixels):
    """Return the set of colors, but for the grays of the window and its checks."""
    return {tuple(each) for each in np.unique(pixels.reshape(-1, 3), axis=0) if np.ptp(each) > 8}


def choose_file(window, mnemonic, path):
    window.key(f"alt+{mnemonic}")
    chooser = Window("^Choose ")
    chooser.key("ctrl+l")
    chooser.type(str(path))
    chooser.settle()
    chooser.key("Return")
    wait_until_closed("^Choose ")
    window.activate()


def test_a_model_and_ok_give_what_a_script_gets():
    def actions(window):
        window.screenshot("character-empty")
        with window.paused():
            window.type(str(HERO))
            window.key("alt+o")

    hero = Character(*drive("character", TITLE, actions))
    scripted = Character.make(base={})
    assert hero.recipe == scripted.recipe
    assert np.array_equal(read(hero.sprites), read(scripted.sprites))


def test_the_preview_plays_the_sheets_own_pixels():
    """Each picture that shows is one frame of the result, enlarged."""
    shots = []

    def actions(window):
        window.wait_for_text(READY)
        wait_for(lambda: colors(preview(window)), "the sprites")
        first = preview(window)
        wait_for(lambda: (preview(window) != first).any(), "the next frame")
        shots.append(preview(window))
        window.key("alt+o")

    frames = make(actions, directions=1).frames("walk")

    def cropped(pixels, shown):
        rows, columns = np.nonzero(shown)
        return np.where(shown[..., None], pixels, 0)[
            rows.min() : rows.max() + 1, columns.min() : columns.max() + 1
        ]

    seen = cropped(shots[0], np.ptp(shots[0], axis=2) > 8)
    for frame in frames:
        made = cropped(frame[..., :3], (np.ptp(frame[..., :3], axis=2) > 8) & (frame[..., 3] > 0))
        zoom = len(seen) // len(made)
        if np.array_equal(seen, made.repeat(zoom, 0).repeat(zoom, 1)):
            return
    pytest.fail("the preview showed no frame of the sheet")


def test_clips_are_added_renamed_timed_moved_and_removed():
    def actions(window):
        window.wait_for_text(READY)
        fill(window, "i", "idle\n")
        fill(window, "g", "stand\n")
        fill(window, "g", "walk\n")  # taken, so it stays "stand"
        fill(window, "f", "2\n")
        fill(window, "p", "0.5\n")
        window.key("alt+t", "alt+Up", "alt+Up", "Down", "Delete")
        window.wait_for_text("^20 frames")
        window.key("alt+t", "End", "Right", "Right", "Right", "space")
        fill(window, "n", "Sir <b>&")
        fill(window, "e", "40")  # OK takes what is being typed
        window.screenshot("character-clips")
        window.key("alt+o")

    recipe = make(actions).recipe
    assert (recipe["name"], recipe["height"]) == ("Sir <b>&", 40)
    assert recipe["order"] == ["stand", "slash"]
    stand = recipe["clips"]["stand"]
    assert (stand["source"], stand["frames"], stand["speed"]) == ("Idle", 2, 0.5)
    assert recipe["clips"]["slash"]["loop"]


def test_touch_ups_show_and_follow_two_quick_renamings():
    hero = Character.make()
    for frame in range(4):
        hero.touch("walk", 0, frame, 0, -16)

    def actions(window):
        wait_for(lambda: MAGENTA[:3] in colors(preview(window)), "the touch-ups")
        fill(window, "e", "36\n")
        window.wait_for_text("4 touched-up frames will be changed")
        fill(window, "e", "32\n")
        with window.paused():
            fill(window, "g", "step\n")
            fill(window, "g", "stroll\n")
            window.key("alt+o")

    changed = edit(hero, actions)
    assert changed.group == hero.group and "Warning" not in changed.report
    assert changed.recipe["order"] == ["stroll", "slash"]
    assert changed.pixel("stroll", 0, 2, 0, -16) == MAGENTA


def test_cancel_changes_nothing_and_a_new_one_can_be_started():
    hero = Character.make()
    before = hero.snapshot()

    def cancel(window):
        fill(window, "e", "20\n")
        window.key("Escape")

    def start_anew(window):
        window.wait_for_text("^28 frames")
        window.key("alt+s")
        wait_for(lambda: not xdotool("getwindowname", window.id), "the first dialog to go")
        window = Window(TITLE)
        window.settle()
        window.activate()
        fill(window, "d", "1\n")
        window.key("alt+s")
        window.wait_for_text(READY)
        window.key("alt+o")

    with pytest.raises(CallError):
        edit(hero, cancel)
    other = edit(hero, start_anew)
    assert other.image != hero.image and len(other.recipe["order"]) == 3
    assert hero.snapshot() == before


def test_parts_style_and_palette():
    palette = Gimp.Palette.new("zz last")
    for color in "#102030", "#c04020", "#f0e0a0":
        palette.add_entry("", Gegl.Color.new(color))
    row = 1 + Gimp.palettes_get_list("").index(palette)

    def actions(window):
        window.wait_for_text(READY)
        # The rows are Helmet, Shield, Sword and Walker.
        window.key("alt+2", "alt+g", "Home", "space", "Down", "space", "Right", "space")
        window.screenshot("character-parts")
        window.key("alt+3", "alt+w", "End", "alt+p", *["Down"] * row)
        allowed = {(16, 32, 48), (192, 64, 32), (240, 224, 160)}
        wait_for(lambda: set() < colors(preview(window)) <= allowed, "the palette")
        window.screenshot("character-look")
        window.key("alt+o")

    try:
        recipe = make(actions).recipe
    finally:
        palette.delete()
    assert recipe["gear-off"] == ["Helmet"] and set(recipe["gear"]) == {"Helmet", "Sword"}
    assert "Shield" not in recipe["parts"]
    assert recipe["palette"] == ["#102030", "#c04020", "#f0e0a0"] and recipe["shadow"] == "cast"


def test_an_error_shows_and_keeps_ok_off_until_it_is_mended(tmp_path):
    broken = tmp_path / "broken.glb"
    broken.write_bytes(HERO.read_bytes()[:300])

    def actions(window):
        fill(window, "d", "1\n")
        fill(window, "m", str(broken))
        window.wait_for_text("broken.glb")
        window.screenshot("character-error")
        window.key("alt+o")
        fill(window, "m", str(HERO))
        window.wait_for_text(READY)
        fill(window, "m", str(SOURCE / "sample/walker.glb"))
        window.key("alt+o")

    recipe = Character(*drive("character", TITLE, actions)).recipe
    assert (recipe["name"], recipe["directions"], recipe["gear"]) == ("walker", 1, [])


def test_clips_come_from_another_file_and_a_bad_one_is_taken_back(tmp_path):
    (tmp_path / "bad.glb").write_bytes(b"no model")

    def actions(window):
        window.wait_for_text(READY)
        choose_file(window, "a", tmp_path / "bad.glb")
        window.wait_for_text("The file was not added")
        window.key("Escape")
        window.activate()
        window.wait_for_text(READY)
        choose_file(window, "a", HERO)
        window.settle_size()
        window.wait_for_text(READY)
        fill(window, "i", "attack (hero\n")
        window.key("alt+o")

    recipe = json.dumps({"directions": 1, "height": 24})
    walker = SOURCE / "sample/walker.glb"
    made = Character(*drive("character", TITLE, actions, source=walker, recipe=recipe)).recipe
    assert made["clip-files"] == ["hero.glb"]
    assert made["clips"]["attack"]["file"] == "hero.glb"


def test_a_model_that_has_changed_on_disk_is_offered_again(tmp_path):
    path = shutil.copy(SOURCE / "sample/walker.glb", tmp_path / "model.glb")
    hero = Character.make(path, clips={"walk": {"source": "Walk", "frames": 2}})
    shutil.copy(HERO, path)

    def actions(window):
        window.wait_for_text("Changed on disk: model.glb")
        window.screenshot("character-reload")
        window.key("alt+l")
        wait_for(lambda: not window.find_text("Changed on disk"), "the offer to go")
        window.key("alt+o")

    assert hero.recipe["gear"] == []
    assert "Sword" in edit(hero, actions).recipe["gear"]


def test_a_prop_is_added_and_set_while_the_preview_plays():
    def actions(window):
        window.wait_for_text(READY)
        window.key("alt+4")
        choose_file(window, "a", SOURCE / "sample/axe.glb")
        window.settle_size()
        window.wait_for_text(READY)
        window.key("alt+b", "Home")
        fill(window, "f", "5\t-10\n")
        fill(window, "t", "90\n")
        fill(window, "z", "1.5\n")
        window.wait_for_text(READY)
        window.screenshot("character-props")
        window.key("alt+o")

    recipe = make(actions, directions=1).recipe
    wanted = {"on": "hips", "offset": [5, -10, 0], "turn": [90, 0, 0], "scale": 1.5}
    assert recipe["props"] == {"Axe": {"file": "axe.glb"} | wanted}
    assert "Axe" in recipe["gear"]


def test_bones_are_corrected_and_found_again():
    def actions(window):
        window.wait_for_text(READY)
        # The list of bones starts with Automatic and None.
        window.key("alt+5", "alt+t", "Down", "alt+b", "Home")
        window.wait_for_text(READY)
        window.key("alt+t", "Down", "alt+b", "End")
        window.wait_for_text(READY)
        window.key("Home", "Down")  # the list has been filled anew, and still has the keyboard
        window.wait_for_text(READY)
        window.screenshot("character-bones")
        window.key("alt+o")

    assert make(actions, directions=1, bones={"spine": ""}).recipe["bones"] == {"chest": ""}


def test_a_pose_is_dragged_and_its_duration_typed():
    def actions(window):
        window.wait_for_text(READY)
        wait_for(lambda: colors(preview(window)), "the sprites")
        window.key("alt+u", "shift+Tab", "Right")
        fill(window, "u", "500\n")

        # Far to the left of the last mark, and dragged past the strip's start.
        height, width = window.screenshot().shape[:2]
        x, y = width - 310, height - 135
        xdotool("mousemove", "--window", window.id, x, y, "mousedown", 1)
        xdotool("mousemove", "--window", window.id, x - 400, y, "mouseup", 1)
        window.key("alt+p", "Tab", "Tab", "End")
        window.wait_for_text(READY)
        window.screenshot("character-timing")
        window.key("alt+o")

    clips = {"walk": {"source": "Walk", "frames": 4, "speed": 2}}
    walk = make(actions, directions=1, clips=clips).recipe["clips"]["walk"]
    assert walk["poses"] == [0, 0.25, 0.5, 0.5], "it stops at its neighbor"
    assert walk["durations"][1] == 1000 and max(walk["durations"][2:]) < 500
    assert walk["smear"]
