"""The dialogs of Bake and Play Vertex Animation, and of Export for Game Engine."""

import json

import numpy as np
import pytest

from gimp_support import SOURCE, Gimp, call, load, read
from gui_support import Window, close_message, drive, wait_for, xdotool

SAMPLE = SOURCE / "sample"
PLAY = "^Play Vertex Animation$"
CANVAS = np.s_[80:380, -360:-40]  # the part of the player that only its canvas covers

needs_models = pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-vat-bake"), reason="built without models"
)


def wait_for_walker(window):
    wait_for(lambda: np.ptp(window.screenshot()[CANVAS], axis=2).max() > 50, "the textured walker")


@needs_models
def test_bake_takes_the_checked_clips_and_opens_the_texture(tmp_path):
    def actions(window):
        window.key("alt+m")
        window.type(f"{SAMPLE}/walker.glb\t")
        window.key("alt+d")
        window.type(f"{tmp_path}\t")
        window.settle()
        window.screenshot("vat-bake")
        window.key("alt+i", "space", "alt+o")

    drive("vat-bake", "^Bake Vertex Animation$", actions)
    close_message("vat-baked")
    clips = json.loads((tmp_path / "walker-remap_info.json").read_text())["animations"]
    (image,) = Gimp.get_images()
    assert list(clips) == ["Wave"]
    assert (image.get_layers()[0].get_name(), image.get_height()) == ("walker_vat.exr", 33)


@needs_models
def test_player_plays_turns_and_renders_the_chosen_frames(tmp_path):
    call("vat-bake", model=SAMPLE / "walker.glb", output=tmp_path)

    def actions(window):
        window.key("alt+b")
        window.type(f"{tmp_path}/nothing.glb\t")
        window.settle()
        window.screenshot("vat-play-missing")
        window.key("alt+b")
        window.type(f"{tmp_path}/walker_vat.exr\t")
        wait_for_walker(window)
        first = window.screenshot()[CANVAS]
        wait_for(lambda: (window.screenshot()[CANVAS] != first).any(), "the next frame")

        window.key("alt+i", "Down", "alt+m", "End")
        window.settle()
        with window.changing("the turn", CANVAS):
            xdotool("mousemove", "--window", window.id, 560, 200, "mousedown", 1)
            xdotool("mousemove_relative", "--", -70, 30)
        xdotool("mouseup", 1)
        window.key("alt+m", "Home", "Down", "alt+t")
        window.type("4\t")
        assert len(window.screenshot("vat-play")) < 720
        window.key("alt+o")

    layer, _ = drive("vat-play", PLAY, actions)
    expected, _ = call(
        "vat-play",
        vat=tmp_path / "walker.glb",
        clip="Walk",
        end=4,
        mode="ping-pong",
        yaw=35.0,
        pitch=15.0,
    )
    assert read(layer).shape == (128, 8 * 128, 4)
    assert (read(layer) == read(expected)).all()


@needs_models
def test_player_follows_the_open_texture(tmp_path):
    call("vat-bake", model=SAMPLE / "walker.glb", output=tmp_path, format="png16")
    layer = load(tmp_path / "walker_vat.png")
    layer.set_name("walker_vat.png")
    Gimp.Display.new(layer.get_image())

    def actions(window):
        window.key("alt+b")
        window.type(f"{tmp_path}/walker.glb\t")
        wait_for_walker(window)
        window.key("alt+m", "End")
        window.settle()
        with window.changing("the edit", CANVAS):
            Window("GIMP$").key("ctrl+comma")  # fills with the foreground color
            window.activate()
        window.key("alt+m", "Home", "alt+o")

    sheet, report = drive("vat-play", PLAY, actions)
    frames = np.split(read(sheet), sheet.get_width() // 128, axis=1)
    assert "in place of the texture" in report and len(frames) > 1
    assert frames[0][..., 2].any() and all((frame == frames[0]).all() for frame in frames)


def test_export_needs_only_a_folder(tmp_path):
    load(SAMPLE / "skins/robot.png")
    map = load(SAMPLE / "walker-map.png")
    map.set_name("hero.png")

    def actions(window):
        window.key("alt+d")
        window.type(f"{tmp_path}\t")
        window.screenshot("export-defaults")
        window.key("alt+o")

    drive("export", "^Export for Game Engine$", actions, image=map.get_image(), drawables=[map])
    assert load(tmp_path / "hero_map.png").get_width() == map.get_width()
