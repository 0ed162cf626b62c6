"""Runs the core's loader, and measures how far its result is from another."""

import json
import os
import subprocess

import numpy as np
import pytest


def load(path, *words):
    """The words are a clip and times in it, or "--mesh"."""
    command = [os.environ["SKINMAP_DUMP_POSES"], path, *map(str, words)]
    run = subprocess.run(command, capture_output=True, check=True, timeout=120)
    assert not run.stderr
    return json.loads(run.stdout)


def poses(path, *times, clip=""):
    result = load(path, clip, *times)
    assert not result["error"]
    return np.reshape(result["poses"], (len(times), -1, 3))


def corners(path):
    """Return [triangle, corner] as x, y, z, u, v, and the normal's x, y, z, at rest."""
    result = load(path, "--mesh")
    assert not result["error"]
    return np.reshape(result["corners"], (-1, 3, 8))


def farthest(points, others):
    """The greatest distance from one of the points to the nearest of the others."""
    squares = np.square(others).sum(axis=1)
    chunks = np.array_split(points, len(points) // 500 + 1)
    nearest = np.concatenate([(squares - 2 * each @ others.T).argmin(axis=1) for each in chunks])
    return np.linalg.norm(points - others[nearest], axis=1).max()


def pose_error(ours, theirs):
    """Both ways, as a share of the bounding box's diagonal. Large sets are sampled."""
    worst = max(farthest(a[:: len(a) // 2000 + 1], b) for a, b in ((ours, theirs), (theirs, ours)))
    return worst / np.linalg.norm(np.ptp(theirs, axis=0))


def near(expected):
    return pytest.approx(np.array(expected, float), abs=1e-5)
