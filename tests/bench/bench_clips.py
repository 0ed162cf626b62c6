"""How time and memory grow with the number of clips. Runs inside GIMP."""

import os
import re
from pathlib import Path

import numpy as np
import pytest
from bench.knight import list_clips, make_knight
from bench.measuring import processor_seconds, say, watched
from export_support import render_knight, run
from PIL import Image

from gimp_support import add_layer, call, new_layer, save


def knight_with(count, **settings):
    return render_knight(clips=list_clips(count), play_once=[], fit="all-clips", **settings)


def swatches():
    colors = np.random.default_rng(1).integers(0, 256, (4, 8, 4), np.uint8)
    colors[..., 3] = 255
    return new_layer(colors.repeat(64, 0).repeat(32, 1))


def measure(label, name, map, **arguments):
    values, seconds, memory = watched(lambda: run(name, map, **arguments))
    say(f"{label}, {name}: {seconds:.1f} s in {memory:.0f} MiB")
    return values


def megabytes_of_pages(folder):
    pages = [Image.open(page) for page in folder.glob("*.png") if "godot3" not in page.name]
    return sum(page.width * page.height for page in pages) * 4 / 2**20


def gimps_peak():
    """In MiB, since it started."""
    status = Path(f"/proc/{os.getppid()}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


# This comes first, so that GIMP's peak is its own.
def test_a_character_of_twenty_clips(tmp_path):
    def timed(name, work):
        before = processor_seconds()
        value, seconds, memory = watched(work)
        say(
            f"{name}: {seconds:.1f} s, {processor_seconds() - before:.1f} s of processor time,"
            f" {memory:.0f} MiB; GIMP so far {gimps_peak():.0f} MiB"
        )
        return value

    knight = timed("Character", lambda: make_knight(list_clips(20), 12))
    save(knight.image, tmp_path / "knight.xcf")
    megabytes = (tmp_path / "knight.xcf").stat().st_size / 1e6
    say(f"1920 frames of {knight.stored['cell']}: an XCF of {megabytes:.1f} MB")

    timed("Apply Skin", lambda: knight.run("apply"))
    timed("Export", lambda: knight.run("export", output=tmp_path / "atlas"))
    timed("Another clip", lambda: knight.change(clips={"more": {"source": "Walking_A"}}))
    assert len(knight.recipe["order"]) == 21


@pytest.mark.parametrize("style", ["pixel-art", "plain"])
@pytest.mark.parametrize("count", [2, 20])
def test_ten_times_the_clips(tmp_path, count, style):
    map = knight_with(count, style=style, supersample=4, directions=4)
    label, skin = f"{count} clips, {style}", swatches()
    measure(label, "apply", map, skin=skin, destination="new-image")
    measure(label, "export", map, skin=skin, contents="sprites", output=tmp_path)
    say(f"{label}: {megabytes_of_pages(tmp_path):.0f} MiB of pages")


def test_every_command_takes_a_full_hero(tmp_path):
    size = {"width": 96, "height": 96, "clip_frames": 12, "gear": ["Knight_Helmet"]}
    map = knight_with(20, style="pixel-art", **size)
    label, skin = "1920 frames of 96 px", swatches()

    sheet = measure(label, "apply", map, skin=skin, destination="new-image")[0]
    assert (sheet.get_width(), sheet.get_height()) == (12 * 96, 160 * 96)
    measure(label, "export", map, skin=skin, contents="sprites", output=tmp_path / "atlas")
    measure(label, "preview", map, skin=skin, direction="s", animation=tmp_path / "clip.gif")
    measure(label, "template", map, width=256, height=256)

    stroke = add_layer(sheet.get_image(), np.full((4, 96, 4), 255, np.uint8), offset=(0, 9650))
    measure(label, "paint-back", map, skin=skin, painting=stroke)

    save(map.get_image(), tmp_path / "hero.xcf")
    save(skin.get_image(), tmp_path / "skin.png")
    files = {
        "maps": tmp_path / "hero.xcf",
        "skins": tmp_path / "skin.png",
        "output": tmp_path / "b",
    }
    _, seconds, memory = watched(lambda: call("batch", **files))
    say(f"{label}, batch: {seconds:.1f} s in {memory:.0f} MiB")
    assert Image.open(tmp_path / "b/hero-skin.png").size == (12 * 96, 160 * 96)
