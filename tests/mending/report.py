# SPDX-License-Identifier: GPL-3.0-or-later
"""Prints the first table of docs/quality.md, from the models that nothing was fitted on.

Usage: report.py SCORE-MAPS SET
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

MODELS = json.loads((Path(__file__).resolve().parent / "models.json").read_text())
WAYS = [
    "antialiased",
    "dithered",
    "transparent-film",
    "dithered-film",
    "16-bit",
    "srgb-edges",
    "srgb-view",
    "linearized",
]
CLEAN = ["exact", "exact-16-bit", "drawn", "warped", "translucent"]


def scores(scorer, folders, way, *flags):
    paths = [folder / f"{name}.png" for folder in folders for name in (way, "skin", "truth")]
    done = subprocess.run(
        [scorer, *flags, *paths], input="\n", capture_output=True, text=True, check=True
    )
    return np.array([float(word) for word in done.stdout.split()])


def main(scorer, folder):
    names = [name for name, entry in MODELS.items() if entry["use"] == "report"]
    folders = [Path(folder, name) for name in names]
    print(f"| Map | Plain, mean | Mean | Worst | {' | '.join(names)} |")
    for way in WAYS:
        plain, ours = (scores(scorer, folders, way, *flags) for flags in (["--plain"], []))
        row = plain.mean(), ours.mean(), ours.min(), *ours
        print(f"| {way} | {' | '.join(f'{value:.1f}' for value in row)} |", flush=True)

    print("\nMaps that should be left alone, and are not:")
    for way in CLEAN:
        changed = scores(scorer, folders, way, "--changed")
        print(f"{way}: {', '.join(np.array(names)[changed > 0]) or 'none'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
