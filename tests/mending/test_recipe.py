"""The measuring set is made as Blender would make it."""

import subprocess

import cv2
import numpy as np
import pytest
from mending.recipe import spoil, true_picture

from gimp_support import SOURCE, call, load, new_layer, psnr, read

SKIN = SOURCE / "tests/renders/skins/256.png"
HERE = SOURCE / "tests/mending"

pytestmark = pytest.mark.slow


def rgba(pixels):
    opaque = np.full_like(pixels[..., :1], np.iinfo(pixels.dtype).max)
    return np.ascontiguousarray(np.dstack([pixels, opaque])[..., :4])


def dress(pixels):
    placement = new_layer(rgba(pixels))
    return read(call("apply", image=placement.get_image(), map=placement, skin=load(SKIN))[0])


def test_recipe_scores_as_blender_does(tmp_path):
    script = ["--python-exit-code", "1", "--python", HERE / "render_both.py", "--", tmp_path]
    subprocess.run(["blender", "--background", *script], check=True, capture_output=True)

    def blenders(name):
        pixels = cv2.imread(str(tmp_path / f"{name}.png"), cv2.IMREAD_UNCHANGED)
        return pixels[..., [2, 1, 0, 3][: pixels.shape[2]]]

    samples = blenders("samples")
    truth = true_picture(samples, cv2.imread(str(SKIN))[..., ::-1])
    maps = spoil(samples)
    assert psnr(truth, blenders("truth")) > 42
    for way in "antialiased", "dithered":
        real, made = psnr(dress(blenders(way)), blenders("truth")), psnr(dress(maps[way]), truth)
        print(f"{way}: {real:.2f} dB in Blender, {made:.2f} by the recipe")
        assert made == pytest.approx(real, abs=1)
