"""Frames of unequal length, as animations and engines get them."""

import json
import re
import struct

import numpy as np
import pytest
from engine_support import run_godot_script
from export_support import run
from PIL import Image, ImageSequence

from gimp_support import Gimp, new_layer

DURATIONS = [142, 302, 36, 320]


def make_chop():
    """Four frames of 4 pixels that differ, and a skin for them."""
    pixels = np.full((4, 16, 4), 255, np.uint8)
    pixels[..., 0], pixels[..., 1] = np.arange(16) // 4, 0
    skin = np.full((4, 4, 4), 255, np.uint8)
    skin[..., 0] = np.arange(4) * 60
    clip = {"name": "chop", "fps": 5, "frame-count": 4, "first-cells": [0], "durations": DURATIONS}
    grid = {"width": 16, "height": 4, "frame-width": 4, "frame-height": 4, "frame-count": 4}
    record = {"version": 2, **grid, "fps": 5, "encoding": "texel", "clips": [clip]}
    map = new_layer(pixels)
    text = f"skinmap-sheet {json.dumps(record)}\0"
    map.attach_parasite(Gimp.Parasite.new("skinmap-sheet", 1, text.encode()))
    return map, new_layer(skin)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    chop = make_chop()
    folder = tmp_path_factory.mktemp("durations")
    run("export", chop[0], skin=chop[1], output=folder, prefix="hero", contents="sprites")
    return folder


@pytest.mark.parametrize("kind, expected", [("webp", DURATIONS), ("gif", [140, 300, 40, 320])])
def test_an_animation_has_them(kind, expected, tmp_path):
    chop = make_chop()
    run("preview", chop[0], skin=chop[1], clip="chop", animation=tmp_path / f"chop.{kind}")
    with Image.open(tmp_path / f"chop.{kind}") as animation:
        frames = [frame.convert("RGBA") for frame in ImageSequence.Iterator(animation)]
    assert [frame.info["duration"] for frame in frames] == expected


def test_the_json_has_them(folder):
    page = json.loads(next(folder.glob("hero-*.json")).read_text())
    assert [frame["duration"] for frame in page["frames"].values()] == DURATIONS
    assert [frame["duration"] for frame in page["anims"][0]["frames"]] == DURATIONS


def test_unity_has_them(folder):
    data, at, found = next(folder.glob("hero-*.aseprite")).read_bytes(), 128, []
    while at < len(data):
        size, _, _, duration = struct.unpack_from("<IHHH", data, at)
        found.append(duration)
        at += size
    assert found == DURATIONS


def test_godot_4_has_them(folder):
    text = next(folder.glob("hero-*_godot4.tres")).read_text()
    speed = float(re.search(r'"speed": ([\d.]+)', text)[1])
    seconds = [float(number) / speed for number in re.findall(r'"duration": ([\d.]+)', text)]
    assert seconds == pytest.approx(np.divide(DURATIONS, 1000), abs=1e-4)


@pytest.mark.slow
def test_godot_3_repeats_frames(folder):
    frames = next(folder.glob("hero-*_godot3.tres"))
    (folder / "time.gd").write_text(f"""extends SceneTree
func _init():
	var page = ImageTexture.new()
	page.take_over_path("res://{frames.name.removesuffix("_godot3.tres")}.png")
	var frames = load("res://{frames.name}")
	var times = {{}}
	for i in frames.get_frame_count("chop"):
		var frame = frames.get_frame("chop", i)
		times[frame] = times.get(frame, 0) + 1000.0 / frames.get_animation_speed("chop")
	var file = File.new()
	file.open("res://times.txt", File.WRITE)
	file.store_string(to_json(times.values()))
	file.close()
	quit()
""")
    run_godot_script(folder, folder / "time.gd")
    assert json.loads((folder / "times.txt").read_text()) == pytest.approx([140, 300, 40, 320])
