"""Sockets, boxes and events in the Character dialog and in Live Preview."""

import json

import numpy as np
import pytest
from document_support import Character
from export_support import needs_models
from game_support import PLAIN, box, export_entries, frames_with, make
from motion_support import BLACK, make_dummy
from preview_support import live_preview, show

from gui_support import drive, wait_for, xdotool

pytestmark = needs_models

READY = r"^\d+ frames of"
SOCKET, BOX, EVENT = (255, 230, 0), (0, 204, 255), (255, 77, 128)
CLIPS = {"slash": PLAIN["clips"]["slash"] | {"frames": 4, "events": {"hit": [2]}}}


def edit(folder, actions, clips=CLIPS):
    source = make_dummy().save(folder / "dummy.gltf")
    recipe = json.dumps(PLAIN | {"directions": 1, "clips": clips})
    return Character(*drive("character", "^Character$", actions, source=source, recipe=recipe))


def find(window, color):
    """Return the columns and rows of the window that have a color."""
    return np.nonzero((np.abs(window.screenshot() - np.array(color)) <= 1).all(axis=2))[::-1]


def wait_for_color(window, color):
    return wait_for(lambda: (found := find(window, color))[0].size and found, f"the color {color}")


def open_page(window):
    window.wait_for_text(READY)
    assert not find(window, BOX)[0].size
    window.key("alt+6")
    wait_for_color(window, BOX)


def test_a_click_places_a_socket(tmp_path):
    def actions(window):
        open_page(window)
        window.key("alt+a")
        window.settle()

        # The hurt box is 16 x 32, and stands on the pivot.
        columns, rows = find(window, BOX)
        zoom = (np.ptp(rows) - 1) / 32
        window.click(int(columns.mean() - 3.5 * zoom), int(rows.max() - 24.5 * zoom))
        window.wait_for_text(READY)
        window.settle()
        window.screenshot("character-game")
        window.key("alt+o")

    character = edit(tmp_path, actions)
    socket = export_entries(character, tmp_path / "out")["slash"][0]["sockets"]["socket"]
    assert "texel" in character.recipe["sockets"]["socket"]
    assert np.allclose((socket["x"], socket["y"]), (-3.5, -24.5), atol=0.5)


def test_boxes_and_events_are_edited(tmp_path):
    def actions(window):
        open_page(window)
        wait_for_color(window, EVENT)

        window.key("alt+k", "ctrl+a")
        window.type("a <b>")
        height = window.screenshot().shape[0]
        first_frame = 700, height - 140
        window.click(*first_frame)
        window.key("Right", "space", "Right", "Right", "space")
        window.click(*first_frame)
        window.wait_for_text(READY)

        window.key("alt+b")
        window.settle()
        window.click(500, height - 236)
        window.key("ctrl+a")
        window.type("kick\t")
        window.key("Tab", "End")
        window.wait_for_text(READY)
        window.screenshot("character-boxes")
        window.key("alt+o")

    character = edit(tmp_path, actions)
    slash = export_entries(character, tmp_path / "out")["slash"]
    assert (frames_with(slash, "a <b>"), frames_with(slash, "hit")) == ([1, 3], [2])
    assert character.recipe["boxes"]["kick"] == {"on": "Body", "during": "a <b>"}
    assert [i for i, entry in enumerate(slash) if "kick" in entry["boxes"]] == [1, 3]


def test_the_page_has_its_own_choice_of_clip(tmp_path):
    def actions(window):
        open_page(window)
        window.click(window.screenshot().shape[1] - 210, 22)
        window.key("Down", "Return")
        wait_for_color(window, EVENT)
        window.key("alt+o")

    edit(tmp_path, actions, {"idle": PLAIN["clips"]["idle"]} | CLIPS)


def test_live_preview_draws_them_on_request(tmp_path):
    clips = {"idle": {"frames": 1, "events": {"hit": [0]}}, "slash": {"frames": 2}}
    character = make(tmp_path, clips, directions=1)
    with live_preview(show(character.image)) as window:
        window.wait_for_text("^Boxes$")
        assert not find(window, BOX)[0].size
        window.key("alt+x")
        columns, rows = wait_for_color(window, BOX)
        tip = np.mean(wait_for_color(window, SOCKET), axis=1)
        wait_for_color(window, EVENT)
        window.screenshot("live-boxes")

        # The sword's tip is above the right edge of the hurt box, by 6 of its 32 pixels.
        assert np.allclose(tip, (columns.max(), rows.min() - np.ptp(rows) * 6 / 32), atol=6)
        window.key("alt+x")
        wait_for(lambda: not find(window, BOX)[0].size, "the boxes to go")


def test_a_drag_over_the_skin_gives_a_box_its_region(tmp_path):
    def actions(window):
        open_page(window)
        window.key("alt+b")
        window.wait_for_text(READY)
        window.key("alt+g")
        wait_for(lambda: not find(window, BOX)[0].size, "the skin")

        # Only the eyes are black.
        columns, rows = find(window, BLACK)
        xdotool("mousemove", "--window", window.id, columns.max(), rows.max(), "mousedown", 1)
        xdotool("mousemove", "--window", window.id, columns.min(), rows.min())
        wait_for_color(window, BOX)
        window.screenshot("character-region")
        xdotool("mouseup", 1)
        wait_for_color(window, SOCKET)
        window.wait_for_text(READY)
        window.screenshot("character-region-box")
        window.key("alt+o")

    character = edit(tmp_path, actions)
    found = export_entries(character, tmp_path / "out")["slash"][0]["boxes"]["box"]
    assert set(character.recipe["boxes"]["box"]) == {"region"}
    assert found == pytest.approx(box(-5, -26, 10, 4), abs=1)
