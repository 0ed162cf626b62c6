"""The repair of anti-aliased maps, on the models of models.json that it was not tuned on.

Each is eight views of 128 x 128 in a skin of 256. Never tune a constant to pass these tests: the
figures of docs/quality.md would then no longer tell how other models fare.
"""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from mending.make_set import MODELS, make

pytestmark = pytest.mark.slow

SCORER = Path(os.environ["SKINMAP_PLUGIN"]).parents[1] / "tests/mending/score-maps"
MARGIN = 0.3  # dB

# The mean of a plain lookup, and the mean and the worst of Apply Skin's defaults.
FIGURES = {
    "antialiased": (20.3, 32.8, 28.4),
    "dithered": (20.2, 32.6, 27.4),
    "transparent-film": (21.8, 32.9, 28.6),
    "dithered-film": (21.7, 32.8, 27.7),
    "16-bit": (20.3, 32.4, 29.7),
    "srgb-edges": (19.6, 32.4, 28.6),
    "srgb-view": (12.8, 32.8, 27.6),
    "linearized": (11.4, 24.8, 8.9),
}


@pytest.fixture(scope="module")
def score(tmp_path_factory):
    """Return a function that gives score-maps' answer for one kind of map of each model."""
    folder = tmp_path_factory.mktemp("set")
    names = [name for name, entry in MODELS.items() if entry["use"] == "report"]
    for name in names:
        make(name, folder)

    def score(way, *flags):
        paths = [folder / name / f"{part}.png" for name in names for part in (way, "skin", "truth")]
        answer = subprocess.check_output([SCORER, *flags, *paths], input="\n", text=True)
        return np.array(answer.split(), float)

    return score


@pytest.mark.parametrize("way", FIGURES)
def test_spoiled_maps_are_repaired(score, way):
    plain, ours = score(way, "--plain"), score(way)
    print(f"\n{way}: plain {plain.mean():.1f}, mean {ours.mean():.1f}, worst {ours.min():.1f}")
    plain_mean, mean, worst = FIGURES[way]
    assert plain.mean() == pytest.approx(plain_mean, abs=MARGIN)
    assert ours.mean() > mean - MARGIN
    assert ours.min() > worst - MARGIN


@pytest.mark.parametrize("way", ["exact", "exact-16-bit", "drawn", "warped", "translucent"])
def test_sound_maps_are_left_alone(score, way):
    assert list(score(way, "--changed")) == [0] * 7
