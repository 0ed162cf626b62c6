# SPDX-License-Identifier: GPL-3.0-or-later
"""Draws the pictures of rendering-maps.md from the test renders, in a real GIMP.

build-aux/enter --test tests/run-in-gimp _build/plugin/skinmap docs/images/make_mistakes.py
"""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gimp_support import SOURCE, call, load, read

RENDERS = SOURCE / "tests/renders"
PANEL_SIZE = (176, 256)
CAPTION_HEIGHT = 24
PLAIN_LOOKUP = {"edges": "straight", "transfer": "none", "repair": "off", "sampling": "nearest"}
MISTAKES = ("antialiased", "dithered", "srgb-edges", "srgb-view", "linearized", "agx", "jpeg")


def picture(name: str) -> np.ndarray:
    return read(load(RENDERS / f"{name}.png"))


def skinned(name: str, **options: object) -> np.ndarray:
    layer, skin = load(RENDERS / f"{name}.png"), load(RENDERS / "skins/256.png")
    result, _ = call("apply", image=layer.get_image(), drawables=[layer], skin=skin, **options)
    return read(result)


def draw(name: str, panels: dict[str, np.ndarray]) -> None:
    """The first frame of each sheet, enlarged and captioned."""
    width, height = PANEL_SIZE
    strip = Image.new("RGB", (width * len(panels), height + CAPTION_HEIGHT), "#96a5b4")
    font = ImageFont.truetype("DejaVuSans.ttf", 14)
    for column, (caption, pixels) in enumerate(panels.items()):
        size = len(pixels)
        margin = size * (height - width) // height // 2
        frame = Image.fromarray(pixels[:, margin : size - margin])
        frame = frame.resize(PANEL_SIZE, Image.Resampling.NEAREST)
        strip.paste(frame, (column * width, 0), frame)
        middle = ((column + 0.5) * width, height + CAPTION_HEIGHT / 2)
        ImageDraw.Draw(strip).text(middle, caption, "black", font, anchor="mm")
    strip.save(SOURCE / f"docs/images/{name}.png", optimize=True)


def test_draw_pictures() -> None:
    """Named so that tests/run-in-gimp runs it."""
    for mistake in MISTAKES:
        name = f"maps/{mistake}-256"
        panels = {
            "Map": picture(name),
            "Plain lookup": skinned(name, **PLAIN_LOOKUP),
            "Apply Skin": skinned(name),
            "True render": picture("truth/256"),
        }
        draw(f"mistake-{mistake}", panels)

    name, shading = "maps/quadruple-16bit", load(RENDERS / "maps/shading.png")
    panels = {
        "4x map": picture(name),
        "Apply Skin": skinned(name, downscale=4),
        "Shading pass": read(shading),
        "With shading": skinned(name, downscale=4, shading=shading),
        "True render, lit": picture("truth/lit-256"),
    }
    draw("perfect-map", panels)
