"""Real renders against Blender's own picture, with no options but those that a case lists."""

import json

import numpy as np
import pytest

from gimp_support import SOURCE, call, corpus, load, over_gray, psnr, read

OWN = SOURCE / "tests/renders"
MARGIN = 0.3  # dB; the limits in our own cases.json lie this far below the scores too

# The fox's scores in docs/quality.md, by map and skin.
FOX = {
    ("maps/antialiased-256.png", "skins/256.png"): 33.7,
    ("maps/dithered-256.png", "skins/256.png"): 32.8,
    ("maps/double-256.png", "skins/256.png"): 39.9,
    ("maps/quadruple-256.png", "skins/256.png"): 45.4,
}


def dress(folder, case):
    placement = load(folder / case["map"])
    inputs = {name: load(folder / case[name]) for name in ("skin", "shading") if name in case}
    options = case.get("options", {})
    layer, report = call("apply", image=placement.get_image(), map=placement, **inputs, **options)
    return read(layer), report


def failure(folder, case):
    """Return how a case falls short, or None."""
    result, report = dress(folder, case)
    if "report-names" in case:
        return None if case["report-names"] in report else report
    truth = read(load(folder / case["truth"]))
    if case.get("exact"):
        return None if np.array_equal(over_gray(result), over_gray(truth)) else "not exact"
    score = psnr(result, truth)
    print(f"\n{case['map']} in {case['skin']}: {score:.1f} dB")
    return None if score >= case["min-psnr"] and "Warning" not in report else (score, report)


@pytest.mark.parametrize(
    "case", json.loads((OWN / "cases.json").read_text()), ids=lambda case: case["map"]
)
def test_own_render(case):
    assert failure(OWN, case) is None


def test_fox():
    folder = corpus("renders")
    cases = json.loads((folder / "cases.json").read_text())
    by_files = {(case["map"], case["skin"]): case for case in cases}
    for files, figure in FOX.items():
        by_files[files]["min-psnr"] = figure - MARGIN
    assert [(case, found) for case in cases if (found := failure(folder, case))] == []


def test_fox_frames_skinned_one_by_one():
    folder = corpus("renders")
    frames = [
        dress(folder, {"map": f"blender-frames/walk-{i}.png", "skin": "skins/256.png"})[0]
        for i in range(8)
    ]
    sheet = np.vstack([np.hstack(frames[:4]), np.hstack(frames[4:])])
    assert psnr(sheet, read(load(folder / "truth/256.png"))) >= 30
