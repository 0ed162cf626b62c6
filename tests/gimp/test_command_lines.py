"""Runs the command lines of the docs as they stand, each in a GIMP of its own."""

import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from gimp_support import SOURCE

PAGE = (SOURCE / "docs/scripting.md").read_text()
EXAMPLES = dict(re.findall(r"^## ([^\n]+)\n(?:(?!^## ).)*?^```sh\n(.*?)^```", PAGE, re.M | re.S))


@pytest.fixture
def shell(tmp_path):
    shutil.copytree(SOURCE / "sample", tmp_path / "sample")

    def run(command):
        words = ["xvfb-run", "-a"] if "gimp -i" in command else []
        environment = os.environ | {"PWD": str(tmp_path)}
        return subprocess.run(
            [*words, "bash", "-ec", command],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            timeout=300,
        )

    return run


def is_walker_in(skin, path):
    placement = np.asarray(Image.open(SOURCE / "sample/walker-map.png").convert("RGB"))
    texels = np.asarray(Image.open(SOURCE / f"sample/skins/{skin}.png").convert("RGBA"))
    expected = texels[placement[..., 1], placement[..., 0]] * (placement[..., 2:] == 255)
    return np.array_equal(Image.open(path).convert("RGBA"), expected)


@pytest.mark.parametrize(
    ("heading", "output"),
    [
        ("Apply Skin from Script-Fu", "robot.png"),
        ("Apply Skin from Python", "robot.png"),
        ("A whole wardrobe", "sprites/walker-map-robot.png"),
        ("Splitting a job with make", "sprites/walker-map-robot.png"),
        ("Splitting a job with GNU parallel", "sprites/walker-map-robot.png"),
    ],
)
def test_example(shell, tmp_path, heading, output):
    finished = shell(EXAMPLES[heading])
    assert finished.returncode == 0, finished.stderr
    assert is_walker_in("robot", tmp_path / output)


def test_gradient_example(shell, tmp_path):
    assert shell(EXAMPLES["UV Gradient"]).returncode == 0
    assert Image.open(tmp_path / "gradient.png").getpixel((127, 5))[:3] == (127, 5, 255)


@pytest.mark.parametrize("heading", ["Apply Skin from Script-Fu", "Apply Skin from Python"])
def test_a_bad_call_exits_with_its_cause(shell, tmp_path, heading):
    Image.new("L", (8, 8)).save(tmp_path / "sample/walker-map.png")
    finished = shell(EXAMPLES[heading])
    assert finished.returncode != 0 and "is grayscale" in finished.stderr
    assert not (tmp_path / "robot.png").exists()
