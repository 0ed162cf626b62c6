# SPDX-License-Identifier: GPL-3.0-or-later
"""Has Blender render one scene both as the recipe's samples and for real, for test_recipe.py."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "renders"))

import bpy  # noqa: E402
import cv2  # noqa: E402
from make import gradient, gradient_material, skin, stage_shape  # noqa: E402

studio = stage_shape(bpy.ops.mesh.primitive_monkey_add, subdivisions=1)
studio.frames = (1,)
data = gradient(256, space="Non-Color")
for name, pixels in {
    "samples": studio.render(gradient_material(), hard=True, scale=8, depth="16"),
    "antialiased": studio.render(data),
    "dithered": studio.render(data, dither=1),
    "truth": studio.truth(skin("256")),
}.items():
    assert cv2.imwrite(f"{sys.argv[-1]}/{name}.png", pixels)
