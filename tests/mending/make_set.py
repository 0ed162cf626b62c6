# SPDX-License-Identifier: GPL-3.0-or-later
"""Makes the set that fit.py tunes the repair on, in the folder SKINMAP_MENDING_SET.

Render Model takes 8 x 8 samples a pixel. They are textured, filtered and stored as Cycles does it;
test_recipe.py holds that against Blender.
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import cv2
import numpy as np
import pytest

from gimp_support import SOURCE, call, corpus, read

from gi.repository import Gimp  # isort: skip
from mending.recipe import SUPERSAMPLE, bare_skin, clean_maps, spoil, true_picture

HERE = Path(__file__).resolve().parent
MODELS = json.loads((HERE / "models.json").read_text())
ASSIMP = Path("/usr/share/assimp/models")
SKIN_SIDE = 256


@pytest.fixture(scope="module")
def folder():
    path = Path(os.environ["SKINMAP_MENDING_SET"])
    path.mkdir(parents=True, exist_ok=True)
    return path


def locate(name, folder):
    place, path = name.split(":")
    if place == "shape":
        if not (folder / path).exists():
            blender = ["blender", "--background", "--python", HERE / "shapes.py", "--", folder]
            subprocess.run(blender, check=True, capture_output=True)
        return folder / path
    return corpus(path) if place == "corpus" else {"own": SOURCE, "assimp": ASSIMP}[place] / path


def take_samples(model, **options):
    """Return u, v and coverage at each sample, and the model's own skin."""
    before = {image.get_id() for image in Gimp.get_images()}
    layer = call("render", model=model, frame_count=1, supersample=SUPERSAMPLE, **options)[0]
    samples = read(layer, np.uint16)[..., :3]
    skin = None
    for image in Gimp.get_images():
        if image.get_id() not in before:
            if image != layer.get_image():
                skin = read(image.flatten())[..., :3]
            image.delete()
    return samples, skin


def save(path, pixels):
    assert cv2.imwrite(str(path), pixels[..., [2, 1, 0, 3][: pixels.shape[2]]])


def make(name, folder):
    entry = MODELS[name]
    model = locate(entry["model"], folder)
    options = {"directions": 8, "yaw": 10, "pitch": 20, "open_skin": "skin" not in entry}
    with tempfile.TemporaryDirectory() as scratch:
        if model.suffix.lower() not in (".glb", ".dae", ".obj"):
            converted = Path(scratch, "model.obj")
            subprocess.run(["assimp", "export", model, converted], check=True, capture_output=True)
            model = converted
        samples, skin = take_samples(model, **options | entry.get("options", {}))

    if "skin" in entry:
        skin = cv2.imread(str(locate(entry["skin"], folder)))[..., ::-1]
    skin = cv2.resize(skin, (SKIN_SIDE, SKIN_SIDE), interpolation=cv2.INTER_AREA)

    (folder / name).mkdir(exist_ok=True)
    save(folder / name / "skin.png", skin)
    save(folder / name / "bare-skin.png", bare_skin(samples, skin))
    save(folder / name / "truth.png", true_picture(samples, skin))
    for way, pixels in (spoil(samples) | clean_maps(samples)).items():
        save(folder / name / f"{way}.png", pixels)


@pytest.mark.parametrize("name", [name for name in MODELS if MODELS[name]["use"] == "fit"])
def test_make(name, folder):
    make(name, folder)
