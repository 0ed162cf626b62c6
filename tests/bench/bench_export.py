"""The time and memory of Export for Game Engine. Runs inside GIMP."""

import io
import subprocess
import time
from pathlib import Path

import numpy as np
from bench.measuring import watched
from export_support import KNIGHT_GEAR, KNIGHT_PARTS, render_knight, run
from PIL import Image

from gimp_support import SOURCE, corpus, load, new_layer, read

SKINS, FRAMES = 100, 192


def measure(map, **arguments):
    """Return the seconds of an export, and the plug-in's peak memory in MiB."""
    return watched(lambda: run("export", map, **arguments))[1:]


def time_frame_in_cycles(side, result):
    script = Path(__file__).with_name("time_frames_in_blender.py")
    job = [corpus("characters/Knight.glb"), ",".join(KNIGHT_PARTS + KNIGHT_GEAR), str(side), result]
    blender = ["blender", "-b", "--factory-startup", "-P", script, "--", *job]
    subprocess.run(blender, check=True, capture_output=True)
    return float(result.read_text())


def test_wardrobe_against_cycles(tmp_path):
    model = corpus("characters/Knight.glb").read_bytes()
    texture = Image.open(io.BytesIO(model[model.index(b"\x89PNG") :]))
    texture = texture.convert("RGB").convert("HSV").resize((256, 256))
    (tmp_path / "skins").mkdir()
    for number in range(SKINS):
        turned = np.asarray(texture) + np.uint8([number * 256 // SKINS, 0, 0])
        Image.fromarray(turned, "HSV").convert("RGB").save(tmp_path / f"skins/{number}.png")

    start = time.perf_counter()
    map = render_knight(style="pixel-art")
    rendering = time.perf_counter() - start
    seconds, memory = measure(
        map, contents="sprites", skins=tmp_path / "skins", output=tmp_path / "out"
    )
    assert len(list((tmp_path / "out").glob("*.aseprite"))) == SKINS

    print(f"\nRender Model {rendering:.1f} s, export {seconds:.1f} s in {memory:.0f} MiB")

    # The sprites' own size, and the size that the style is picked from.
    for side in (64, 256):
        cycles = time_frame_in_cycles(side, tmp_path / "seconds") * FRAMES * SKINS
        print(
            f"Cycles at {side} px, scaled: {cycles:.0f} s, {cycles / seconds:.0f} times as long as"
            f" the export, and {cycles / (rendering + seconds):.0f} times as long as both"
        )


def test_memory_for_a_large_map(tmp_path):
    map = new_layer(np.tile(read(load(SOURCE / "sample/walker-map.png")), (32, 16, 1)))
    skin = SOURCE / "sample/skins/robot.png"
    seconds, memory = measure(map, contents="shaders", skins=skin, output=tmp_path)
    print(f"\nShaders for a map of {map.get_width()} squared: {seconds:.1f} s in {memory:.0f} MiB")
    assert Image.open(tmp_path / "layer_map.png").size == (8192, 8192)
