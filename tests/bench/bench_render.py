"""Render Model against Cycles, on the same maps. Runs inside GIMP."""

import statistics
import time

import numpy as np
from model import blender

from gimp_support import call, corpus, load, read

SIZE, FRAMES, DIRECTIONS = 256, 16, 8


def time_calls(**arguments):
    """Return the median seconds of a call, and the last call's map."""
    times = []
    for _ in range(7):
        start = time.perf_counter()
        layer, _ = call("render", **arguments)
        times.append(time.perf_counter() - start)
        pixels = read(layer, np.uint16)
        layer.get_image().delete()
    return statistics.median(times), pixels


def test_render_against_cycles(tmp_path):
    shot = {"model": corpus("renders/Fox.glb"), "clip": "Walk", "yaw": 0, "pitch": 30}
    start_up, _ = time_calls(**shot, width=1, height=1, frame_count=1)
    shot["directions"] = DIRECTIONS
    ours, sheet = time_calls(**shot, width=SIZE, height=SIZE, frame_count=FRAMES)

    start = time.perf_counter()
    cycles = blender.render(tmp_path, **shot, size=SIZE, frames=list(range(FRAMES)), kept=[[3, 5]])
    whole = time.perf_counter() - start

    cell = sheet[3 * SIZE : 4 * SIZE, 5 * SIZE : 6 * SIZE].astype(int)
    theirs = read(load(tmp_path / "3-5.png"), np.uint16)
    covered = (cell[..., 2] > 0) | (theirs[..., 3] > 0)
    agreeing = (np.abs(cell - theirs)[covered, :3].max(axis=1) < 65535 / 1024).mean()

    print(f"\n{'':36}Skinmap  Blender  Ratio")
    for label, a, b in [
        ("With start-up and loading", ours, whole),
        ("Without, on both sides", ours - start_up, cycles),
        ("Without, on Blender's side only", ours, cycles),
    ]:
        print(f"{label:36}{a:5.3f} s {b:6.2f} s {b / a:6.1f}")
    print(f"Pixels that agree within 1/1024: {agreeing:.2%}")
    assert agreeing > 0.98, "the two did not render the same map"
