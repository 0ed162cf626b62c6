"""Draws the README's picture. Run it with tests/run-in-gimp, which hands it to pytest."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gimp_support import SOURCE, call, load, read

SIDE, GAP, CAPTION, FRAMES = 128, 16, 26, 3
INK, PAPER = (225, 228, 235), (44, 48, 58)


def paste(page: Image.Image, pixels: np.ndarray, x: int, y: int, caption: str = "") -> None:
    page.alpha_composite(Image.fromarray(pixels), (x, y))
    font = ImageFont.truetype("DejaVuSans.ttf", 14)
    ImageDraw.Draw(page).text((x, y - 20), caption, INK, font)


def test_draw() -> None:
    placement = load(SOURCE / "sample/walker-map.png")
    size = (6 * SIDE + 8 * GAP, CAPTION + 3 * (SIDE + GAP) + 4)
    page = Image.new("RGBA", size, PAPER)
    column = np.vstack(np.hsplit(read(placement)[:SIDE, : 3 * SIDE], 3))
    gradient, _ = call("gradient", width=SIDE, height=SIDE)
    paste(page, read(gradient), GAP, CAPTION + 4, "The UV gradient")
    paste(page, column, SIDE + 3 * GAP, CAPTION + 4, "One map")

    for row, name in enumerate(["ranger", "robot", "panda"]):
        skin = load(SOURCE / f"sample/skins/{name}.png")
        sprite, _ = call("apply", image=placement.get_image(), map=placement, skin=skin)
        top = CAPTION + 4 + row * (SIDE + GAP)
        paste(page, read(skin), 2 * SIDE + 5 * GAP, top, "" if row else "Three skins")
        frames = read(sprite)[:SIDE, : FRAMES * SIDE]
        paste(page, frames, 3 * SIDE + 7 * GAP, top, "" if row else "Three animations")

    page.convert("RGB").save(SOURCE / "docs/images/title.png", optimize=True)
