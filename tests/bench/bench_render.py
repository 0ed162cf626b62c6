"""Render Model against Cycles, on the same maps. Runs inside GIMP."""

import statistics
import time

import numpy as np
from bench.measuring import watched
from character_support import KNIGHT_BODY, KNIGHT_CLIPS, KNIGHT_OUTFIT, children, covered, record
from model import blender

from gimp_support import call, corpus, load, read

SIZE, SUPERSAMPLE, ROUNDS = 64, 4, 5
FRAME = {"width": SIZE, "height": SIZE, "supersample": SUPERSAMPLE, "pivot": "feet"}


def knight():
    shot = {"model": corpus("characters/Knight.glb"), "clips": KNIGHT_CLIPS, "clip_frames": 8}
    return shot | {"yaw": 0, "pitch": 30, "directions": 8, "parts": KNIGHT_BODY + KNIGHT_OUTFIT}


def time_calls(**arguments):
    """Return the median seconds of a call, and the last call's map."""
    times, layer = [], None
    for _ in range(ROUNDS):
        if layer:
            layer.get_image().delete()
        start = time.perf_counter()
        layer, _ = call("render", **arguments)
        times.append(time.perf_counter() - start)
    return statistics.median(times), layer


def measure_memory(**arguments):
    return watched(lambda: call("render", **arguments))[2]


def test_knight_against_cycles(tmp_path):
    ours, layer = time_calls(**knight(), **FRAME)
    side = SIZE * SUPERSAMPLE
    framing = {
        "pivot": [SUPERSAMPLE * each for each in record(layer)["pivot"]],
        "pixels_per_unit": SUPERSAMPLE * record(layer)["pixels-per-unit"],
    }
    start = time.perf_counter()
    cycles = blender.render(tmp_path, **knight(), **framing, size=side, kept=[[3, 5]])
    whole = time.perf_counter() - start

    cell = read(layer, np.uint16)[3 * side : 4 * side, 5 * side : 6 * side].astype(int)
    theirs = read(load(tmp_path / "3-5.png"), np.uint16)
    either = (cell[..., 2] > 0) | (theirs[..., 3] > 0)
    agreeing = (np.abs(cell - theirs)[either, :3].max(axis=1) < 65535 / 1024).mean()

    print(f"\nSkinmap {ours:.3f} s; Blender {whole:.2f} s, {cycles:.2f} s of it in Cycles")
    print(f"Times faster, loading counted on both sides: {whole / ours:.1f}")
    print(f"Pixels that agree within 1/1024: {agreeing:.2%}")
    print(f"The plug-in's peak: {measure_memory(**knight(), **FRAME):.0f} MiB")
    assert agreeing > 0.98, "the two did not render the same map"


def test_cost_of_gear():
    print(f"\n{'Gear':46}Seconds  Plug-in MiB  Share of the sheet covered")
    for count in range(1, len(KNIGHT_OUTFIT) + 1):
        gear = KNIGHT_OUTFIT[:count]
        seconds, group = time_calls(**knight(), **FRAME, gear=gear)
        share = covered(children(group)[gear[-1]]).mean()
        group.get_image().delete()
        peak = measure_memory(**knight(), **FRAME, gear=gear)
        print(f"{', '.join(gear):46}{seconds:7.3f} {peak:12.0f}  {share:.1%} by the last")
