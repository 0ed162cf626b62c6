"""Times a bake of the fox against Blender Python loops that only sample the same frames."""

import json
import statistics
import tempfile
from pathlib import Path

from vat.support import blender, tool

from gimp_support import corpus

ROUNDS = 9


def main():
    fox = corpus("renders/Fox.glb")
    with tempfile.TemporaryDirectory() as scratch:
        runs = [tool("bake", model=fox, output=f"{scratch}/{i}", fps=24) for i in range(ROUNDS)]
        clips = json.loads(Path(scratch, "0/Fox-remap_info.json").read_text())["animations"]

    counts = {name: clip["endFrame"] - clip["startFrame"] + 1 for name, clip in clips.items()}
    loops = blender("tests/bench/sample_in_blender.py", fox, json.dumps(counts))
    baking = statistics.median(run.baking for run in runs)
    loading = statistics.median(run.loading for run in runs)

    print(f"{sum(counts.values())} frames; the median of several rounds")
    print(f"Skinmap: {1000 * baking:.1f} ms to bake and write, {1000 * loading:.1f} ms to load")
    for name, seconds in loops.items():
        print(
            f"Blender, {name}: {1000 * seconds:.0f} ms, {seconds / baking:.1f} times the bake, "
            f"{seconds / (baking + loading):.1f} times with Skinmap's loading"
        )


main()
