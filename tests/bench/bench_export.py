"""The time and memory of Export for Game Engine. Runs inside GIMP."""

import io
import os
import re
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
from export_support import KNIGHT_GEAR, KNIGHT_PARTS, render_knight, run
from PIL import Image

from gimp_support import SOURCE, corpus, load, new_layer, read

SKINS, FRAMES = 100, 192


def measure(map, **arguments):
    """Return the seconds of an export, and the plug-in's peak memory in MiB."""
    done, peaks = threading.Event(), []

    def watch():
        children = Path(f"/proc/{os.getppid()}/task/{os.getppid()}/children")
        while not done.wait(0.02):
            for pid in children.read_text().split():
                with suppress(OSError):
                    status = Path(f"/proc/{pid}/status").read_text()
                    if status.startswith("Name:\tskinmap"):
                        peaks.extend(int(k) / 1024 for k in re.findall(r"VmHWM:\s*(\d+)", status))

    watcher = threading.Thread(target=watch)
    watcher.start()
    start = time.perf_counter()
    try:
        run("export", map, **arguments)
        return time.perf_counter() - start, max(peaks)
    finally:
        done.set()
        watcher.join()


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

    script = Path(__file__).with_name("time_frames_in_blender.py")
    job = [
        corpus("characters/Knight.glb"),
        ",".join(KNIGHT_PARTS + KNIGHT_GEAR),
        "64",
        tmp_path / "t",
    ]
    blender = ["blender", "-b", "--factory-startup", "-P", script, "--", *job]
    subprocess.run(blender, check=True, capture_output=True)
    cycles = float((tmp_path / "t").read_text()) * FRAMES * SKINS

    print(f"\nRender Model {rendering:.1f} s, export {seconds:.1f} s in {memory:.0f} MiB")
    print(f"Cycles, scaled: {cycles:.0f} s, {cycles / seconds:.0f} times as long as the export,")
    print(f"and {cycles / (rendering + seconds):.0f} times as long as both")


def test_memory_for_a_large_map(tmp_path):
    map = new_layer(np.tile(read(load(SOURCE / "sample/walker-map.png")), (32, 16, 1)))
    seconds, memory = measure(map, skins=SOURCE / "sample/skins/robot.png", output=tmp_path)
    print(f"\nShaders for a map of {map.get_width()} squared: {seconds:.1f} s in {memory:.0f} MiB")
    assert Image.open(tmp_path / "layer_map.png").size == (8192, 8192)
