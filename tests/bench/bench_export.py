"""The time and memory of Export for Game Engine. Runs inside GIMP."""

import math
import subprocess
from pathlib import Path

import numpy as np
import pytest
from bench.knight import GEAR, make_knight
from bench.measuring import processor_seconds, watched
from export_support import KNIGHT_PARTS, run
from PIL import Image

from gimp_support import SOURCE, corpus, load, new_layer, read

SKINS, FRAMES = 100, 192
CLIPS = ["Idle", "Walking_A", "1H_Melee_Attack_Chop"]


def measure(map, **arguments):
    """Return the seconds of an export, and the plug-in's peak memory in MiB."""
    return watched(lambda: run("export", map, **arguments))[1:]


def time_frame_in_cycles(side, result):
    script = Path(__file__).with_name("time_frames_in_blender.py")
    job = [corpus("characters/Knight.glb"), ",".join(KNIGHT_PARTS + GEAR), str(side), result]
    blender = ["blender", "-b", "--factory-startup", "-P", script, "--", *job]
    subprocess.run(blender, check=True, capture_output=True)
    return np.array(result.read_text().split(), float)


def save_skins(skin, folder):
    """Save the skin in as many hues as there are to be skins."""
    picture = Image.fromarray(skin)
    folder.mkdir()
    for number in range(SKINS):
        turned = np.asarray(picture.convert("HSV")) + np.uint8([number * 256 // SKINS, 0, 0])
        colors = np.asarray(Image.fromarray(turned, "HSV").convert("RGB"))
        Image.fromarray(np.dstack([colors, skin[..., 3]])).save(folder / f"{number}.png")


def timed(name, work):
    """Return the work's value, and its seconds on the clock and on the processors."""
    before = processor_seconds()
    value, seconds, memory = watched(work)
    used = processor_seconds() - before
    print(f"\n{name}: {seconds:.1f} s, {used:.1f} s of processor time, {memory:.0f} MiB")
    return value, np.array([seconds, used])


def list_variants(skin):
    """Recolor the skin's commonest color in as many ways as there are to be skins."""
    colors, counts = np.unique(skin[skin[..., 3] == 255, :3], axis=0, return_counts=True)
    commonest = "#" + colors[counts.argmax()].tobytes().hex()
    return {f"v{n}": {commonest: f"#{2 * n:02x}60{255 - 2 * n:02x}"} for n in range(SKINS)}


@pytest.mark.parametrize("kind", ["skins", "variants"])
def test_wardrobe_against_cycles(tmp_path, kind):
    knight, making = timed("Character", lambda: make_knight(CLIPS, 8))
    skin, more = read(knight.layer("default")), {}
    if kind == "skins":
        more["skins"] = tmp_path / "skins"
        save_skins(skin, more["skins"])
    else:
        knight.change(variants=list_variants(skin))
    _, exporting = timed("Export", lambda: knight.run("export", output=tmp_path / "out", **more))
    assert len(list((tmp_path / "out").glob("*.aseprite"))) >= SKINS

    # A square of the cell's own area, and of the area that the style is picked from.
    cell = round(math.sqrt(math.prod(knight.stored["cell"])))
    for side in (cell, 4 * cell):
        cycles = time_frame_in_cycles(side, tmp_path / "seconds") * FRAMES * SKINS
        by_clock, by_processor = cycles / (making + exporting)
        print(
            f"Cycles at {side} px, scaled: {cycles[0]:.0f} s, {by_clock:.0f} times as long as both,"
            f" and {by_processor:.0f} times the processor time"
        )


def test_variants_against_skins(tmp_path):
    knight = make_knight(CLIPS, 8)
    save_skins(read(knight.layer("default")), tmp_path / "skins")

    def export(name, **more):
        output = tmp_path / f"{name}-out"
        _, took = timed(name, lambda: knight.run("export", engine="web", output=output, **more))
        assert len(list(output.glob("*-*.json"))) == SKINS + 1
        return took

    skins = export("Skins", skins=tmp_path / "skins")
    dyes = np.random.default_rng(1).integers(0, 1 << 24, SKINS)
    knight.change(variants={f"v{n}": {"#d82a38": f"#{dye:06x}"} for n, dye in enumerate(dyes)})
    by_clock, by_processor = export("Variants") / skins
    print(f"Variants take {by_clock:.2f} of the time, and {by_processor:.2f} of the processor time")


def test_memory_for_a_large_map(tmp_path):
    map = new_layer(np.tile(read(load(SOURCE / "sample/walker-map.png")), (32, 16, 1)))
    skin = SOURCE / "sample/skins/robot.png"
    seconds, memory = measure(map, contents="shaders", skins=skin, output=tmp_path)
    print(f"\nShaders for a map of {map.get_width()} squared: {seconds:.1f} s in {memory:.0f} MiB")
    assert Image.open(tmp_path / "layer_map.png").size == (8192, 8192)
