# SPDX-License-Identifier: GPL-3.0-or-later
"""Fits the limits in core/lookup/mending.c, and rewrites that file after each sweep.

Usage: fit.py SCORE-MAPS SET SWEEPS

It raises the mean PSNR of the models that models.json marks "fit", and never opens the others.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

HERE = Path(__file__).resolve().parent
LIMITS = HERE.parents[1] / "core/lookup/mending.c"
FIELD = re.compile(r"\.(\w+) = ([-\d.e]+)f")

# To save time, each way is scored on a few of a sheet's eight frames.
CASES = [("antialiased", "skin", (0, 3)), ("dithered", "skin", (5,)), ("16-bit", "bare-skin", (6,))]

# In dB. A smaller gain is as likely to be an accident of these models.
WORTHWHILE = 0.002


def write_cases(folder, scratch):
    """Yield the scorer's arguments, with the frames to score moved to the top of each sheet."""
    models = json.loads((HERE / "models.json").read_text())
    for name in (name for name, entry in models.items() if entry["use"] == "fit"):
        for way, skin, frames in CASES:
            order = [*frames, *(frame for frame in range(8) if frame not in frames)]
            for source, wanted in (way, order), ("truth", frames):
                sheet = np.vsplit(cv2.imread(str(folder / name / f"{source}.png"), -1), 8)
                path = scratch / f"{name}-{way}-{source}.png"
                cv2.imwrite(str(path), np.vstack([sheet[frame] for frame in wanted]))
                yield path
                if source == way:
                    yield folder / name / f"{skin}.png"


def sweep(score, limits, factors):
    """Scale each limit up or down for as long as that helps."""
    best = score(limits)
    for name, factor in factors.items():
        for trying in factor, 1 / factor:
            start = best
            while (found := score(limits | {name: limits[name] * trying})) > best + WORTHWHILE:
                limits[name], best = float(f"{limits[name] * trying:.3g}"), found
            if best > start:
                factors[name] = trying
                break
        else:
            factors[name] = factor**0.6
    return best


def main(scorer, folder, sweeps):
    limits = {name: float(value) for name, value in FIELD.findall(LIMITS.read_text())}
    factors = dict.fromkeys(limits, 1.35)
    with tempfile.TemporaryDirectory() as scratch:
        command = [scorer, *write_cases(Path(folder), Path(scratch))]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:

            def score(trial):
                print(*trial.values(), file=process.stdin, flush=True)
                return np.mean([float(word) for word in process.stdout.readline().split()])

            print(f"{score(limits):.3f} dB", flush=True)
            for _ in range(int(sweeps)):
                print(f"{sweep(score, limits, factors):.3f} dB", flush=True)
                text = LIMITS.read_text()
                LIMITS.write_text(FIELD.sub(lambda at: f".{at[1]} = {limits[at[1]]}f", text))


if __name__ == "__main__":
    main(*sys.argv[1:])
