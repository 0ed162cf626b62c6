# SPDX-License-Identifier: GPL-3.0-or-later
"""The set-up script and the sample's scripts, in real Blender."""

import json
import shutil
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]


def run_blender(script, folder):
    if not shutil.which("blender"):
        pytest.skip("Blender is not installed")
    command = ["blender", "--background", "--factory-startup", "--python-exit-code", "1"]
    subprocess.run([*command, "--python", script], cwd=folder, check=True, timeout=200)


def load(path):
    return cv2.cvtColor(cv2.imread(str(path), cv2.IMREAD_UNCHANGED), cv2.COLOR_BGRA2RGBA)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("setup")
    run_blender(HERE / "try_setup.py", folder)
    return folder


@pytest.fixture
def facts(folder):
    return json.loads((folder / "facts.json").read_text())


@pytest.mark.parametrize(("frame", "left"), [(1, 16), (2, 32)])
def test_map_holds_exact_coordinates(folder, frame, left):
    rendered = load(folder / f"skinmap/Scene/map/{frame:04}.png") / 65535
    y, x = np.mgrid[:32, :32] + 0.5
    expected = np.zeros((64, 64, 4))
    expected[16:48, left : left + 32] = np.dstack([x / 16 % 1, y / 32, x**0, x**0])

    assert np.array_equal(rendered[..., 2:], expected[..., 2:])
    # Cycles' narrowest filter lets a ray stray by a hundredth of a pixel.
    assert abs(rendered - expected).max() < 0.01 / 16


def test_shading_is_the_light_on_white(folder):
    shading = load(folder / "skinmap/Scene/shading/0001.png") / 65535
    assert shading.shape == (16, 16, 4)
    # A sun of strength pi / 2 lights white to 0.5, which sRGB stores as 0.7354.
    assert np.allclose(shading[5:11, 5:11], (0.7354, 0.7354, 0.7354, 1), atol=0.005)
    assert not shading[:3, :, 3].any()


def test_normals_are_in_the_cameras_axes(folder):
    facing = load(folder / "skinmap/Scene/normals/0001.png") / 65535
    assert np.array_equal(facing[..., 3], load(folder / "skinmap/Scene/map/0001.png")[..., 3] > 0)
    assert np.allclose(facing[32, 32], (0.5, 0.5, 1, 1), atol=0.001)

    turned = load(folder / "turned.png") / 65535
    normal = np.array([-np.sin(0.5), np.cos(0.5) * np.sin(0.3), np.cos(0.5) * np.cos(0.3)])
    assert np.allclose(np.median(turned[turned[..., 3] == 1], 0)[:3], (normal + 1) / 2, atol=0.001)


def test_users_scene_is_untouched(facts):
    assert facts["after"] == facts["before"]


def test_second_run_replaces_the_first(facts):
    assert facts["scenes"] == ["Scene"] + [
        f"Skinmap {kind} (Scene)" for kind in ("Map", "Normals", "Shading")
    ]
    assert facts["materials"] == ["Skinmap Gradient", "Skinmap Normals", "Skinmap White"]


def test_problems_name_their_objects(facts):
    assert facts["no problems"] == []
    blur, unwrapped = facts["problems"]
    assert "Depth of Field on “Camera”" in blur
    assert "“Plane” has no UV map" in unwrapped


def test_sample_is_what_its_scripts_make(tmp_path):
    for name in "sample", "blender":
        made = shutil.ignore_patterns("*.png", "*.glb")
        shutil.copytree(SOURCE / name, tmp_path / name, ignore=made)
    run_blender(tmp_path / "sample/build.py", tmp_path)

    assert (tmp_path / "sample/walker.glb").read_bytes().startswith(b"glTF")
    for name in "walker-map", "skins/ranger", "skins/robot", "skins/panda":
        built, committed = (load(root / f"sample/{name}.png") for root in (tmp_path, SOURCE))
        # Another processor may round a few values the other way.
        assert (built != committed).mean() < 0.001, name
