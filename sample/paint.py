# SPDX-License-Identifier: CC0-1.0
"""The walker's three skins, painted by where on the model each texel lies."""

from collections.abc import Callable

import numpy as np
from shape import PADDING, PARTS, SKIN_SIZE, Part

FINE = 4  # dabs per texel, each way
SHADOW_TINT = np.array([0.50, 0.48, 0.66])
# Where neighboring parts keep light away: the height of the deepest shadow, and its reach.
CREASES = {"body": (1.0, 0.13), "leg": (0.5, 0.13), "arm": (1.05, 0.08), "ear": (1.72, 0.1)}


class Canvas:
    """One part's island with its padding. x, y and z are each dab's place on the model."""

    def __init__(self, part: Part) -> None:
        _, _, width, height = part.island
        across, down = np.meshgrid(
            *(
                ((np.arange((size + 2 * PADDING) * FINE) + 0.5) / FINE - PADDING) / size
                for size in (width, height)
            )
        )
        down = down.clip(0.005, 0.995)
        points = part.surface(across, down)
        normals = np.cross(
            part.surface(across, down + 0.09) - part.surface(across, down - 0.09),
            part.surface(across + 0.03, down) - part.surface(across - 0.03, down),
        )
        self.name = part.name
        self.normals = normals / np.linalg.norm(normals, axis=-1, keepdims=True)
        self.x, self.y, self.z = np.moveaxis(points, -1, 0)
        self.side = abs(self.x)
        self.front = abs(across - 0.5) < 0.34
        self.color = np.zeros(points.shape)
        self.glow = np.zeros(across.shape, bool)

    def fill(self, color: str, where: np.ndarray | bool = True, glow: bool = False) -> None:
        where = np.broadcast_to(where, self.glow.shape)
        self.color[where] = list(bytes.fromhex(color))
        self.glow[where] = glow

    def band(self, low: float, high: float) -> np.ndarray:
        return (self.z >= low) & (self.z <= high)

    def spot(
        self, x: float, z: float, width: float, height: float, power: float = 2, lean: float = 0
    ) -> np.ndarray:
        """An ellipse, boxier at a higher power, seen from the front and mirrored left to right."""
        rise = self.z - z
        run = self.side - x + lean * rise
        return self.front & (abs(run / width) ** power + abs(rise / height) ** power < 1)

    def shaded(self) -> np.ndarray:
        """Lit from above and in front, with cool shadows."""
        light = 0.62 + 0.52 * self.normals @ (0, -0.45, 0.89)
        if self.name in CREASES:
            height, reach = CREASES[self.name]
            light *= 1 - 0.8 * np.exp(-(((self.z - height) / reach) ** 2))
        light = np.where(self.glow, 1, light)[..., None]
        color = self.color * (SHADOW_TINT + (1 - SHADOW_TINT) * light.clip(0, 1) ** 0.8)
        return color + (255 - color) * (light - 1).clip(0, 1) * 1.3

    def shaded_texels(self) -> np.ndarray:
        rows, columns, _ = self.color.shape
        return self.shaded().reshape(rows // FINE, FINE, columns // FINE, FINE, 3).mean((1, 3))

    def flat_texels(self) -> np.ndarray:
        """Unlit and unblended, for a renderer that brings its own light."""
        return self.color[FINE // 2 :: FINE, FINE // 2 :: FINE]


def eyes(c: Canvas, color: str, size: float) -> None:
    c.fill(color, c.spot(0.215, 1.52, 0.066 * size, 0.088 * size), glow=True)
    glint = np.hypot(c.x - np.sign(c.x) * 0.215 + 0.016, c.z - 1.552) < 0.024
    c.fill("ffffff", c.front & glint, glow=True)


def snout(c: Canvas, fur: str, dark: str) -> None:
    c.fill(fur)
    c.fill(dark, c.spot(0, 1.41, 0.068, 0.04, lean=-0.3) | c.spot(0, 1.36, 0.009, 0.04, 4))
    smile = c.spot(0.045, 1.345, 0.06, 0.045) & ~c.spot(0.045, 1.355, 0.052, 0.036)
    c.fill(dark, smile & (c.z < 1.338))


def ranger(c: Canvas) -> None:
    fur, cream, dark, coat, leather = "e58a3c", "fff0d2", "3a2420", "4f9d55", "7a4a2c"
    if c.name == "head":
        c.fill(fur)
        c.fill(cream, c.spot(0.2, 1.27, 0.24, 0.17, lean=-0.3) | c.spot(0.2, 1.665, 0.06, 0.03))
        c.fill("c4642a", (c.z > 1.74 + c.side * 0.6) & (np.cos(c.x * 52) > 0.1) & (c.side < 0.16))
        c.fill("ffb09a", c.spot(0.34, 1.375, 0.06, 0.035))
        eyes(c, dark, 1)
    elif c.name == "ear":
        c.fill("b4582a")
        c.fill(cream, c.spot(0.375, 1.87, 0.1, 0.1))
    elif c.name == "muzzle":
        snout(c, cream, dark)
    elif c.name == "scarf":
        c.fill("e5483f")
        c.fill("ffd9a8", c.band(1.055, 1.085))
    elif c.name == "body":
        c.fill(coat)
        c.fill("37773f", c.spot(0, 0.8, 0.014, 0.4, 6))
        c.fill("ffd45e", c.spot(0, 0.88, 0.028, 0.028) | c.spot(0, 0.77, 0.028, 0.028))
        c.fill(leather, (abs(c.side - 0.19) < 0.032) & (c.z > 0.65) | c.band(0.59, 0.68))
        c.fill("ffd45e", c.spot(0, 0.635, 0.07, 0.058, 5) & ~c.spot(0, 0.635, 0.035, 0.025, 5))
        c.fill("c9b27c", c.z < 0.52)
    elif c.name == "arm":
        c.fill(coat)
        c.fill(cream, c.z < 0.77)
        c.fill(fur, c.z < 0.705)
    elif c.name == "leg":
        c.fill("c9b27c")
        c.fill(leather, c.z < 0.262)
        c.fill("a8703f", c.band(0.2, 0.262))
        c.fill(dark, c.z < 0.035)
    else:
        c.fill("b9854c")
        c.fill("96622f", c.z > 0.88)
        c.fill(leather, abs(c.side - 0.12) < 0.03)
        c.fill("ffd45e", (abs(c.side - 0.12) < 0.04) & c.band(0.82, 0.88))


def robot(c: Canvas) -> None:
    shell, blue, dark, lamp, orange = "e8f0fa", "3f86e0", "1c2440", "62f4ff", "ff9c33"
    c.fill(shell)
    if c.name == "head":
        c.fill(blue, (c.side < 0.09) & (c.z > 1.6) | (c.z < 1.2))
        c.fill("8fa1bd", c.spot(0, 1.47, 0.425, 0.25, 4))
        c.fill(dark, c.spot(0, 1.47, 0.395, 0.22, 4), glow=True)
        c.fill("23608a", c.spot(0.2, 1.535, 0.085, 0.105, 3), glow=True)
        c.fill(lamp, c.spot(0.2, 1.535, 0.058, 0.08, 3), glow=True)
        dial = np.hypot(c.y - 0.04, c.z - 1.48)
        c.fill(blue, dial < 0.135)
        c.fill(orange, dial < 0.07)
    elif c.name == "ear":
        c.fill(blue)
        c.fill(orange, c.spot(0.375, 1.87, 0.09, 0.09), glow=True)
    elif c.name == "muzzle":
        c.fill(dark, glow=True)
        c.fill("3a4a78", c.z > 1.44, glow=True)
        c.fill(lamp, c.spot(0, 1.39, 0.105, 0.075) & ~c.spot(0, 1.43, 0.13, 0.075), glow=True)
    elif c.name == "scarf":
        c.fill("46526f")
    elif c.name == "body":
        c.fill(blue, c.z < 0.66)
        c.fill(dark, c.band(0.63, 0.665) | c.spot(0, 0.82, 0.15, 0.095, 5))
        pulse = 0.82 + 0.055 * np.sin(c.x * 48) * np.exp(-((c.x / 0.08) ** 2))
        c.fill(lamp, c.spot(0, 0.82, 0.125, 0.08, 5) & (abs(c.z - pulse) < 0.02), glow=True)
    elif c.name == "arm":
        c.fill(blue, c.z > 0.89)
        c.fill("46526f", c.band(0.8, 0.85) | (c.z < 0.715))
        c.fill(orange, c.z < 0.67)
    elif c.name == "leg":
        c.fill("46526f", c.band(0.262, 0.36))
        c.fill(blue, c.z < 0.262)
        c.fill(shell, (c.z < 0.16) & (c.y < -0.15))
        c.fill(orange, c.z < 0.04)
    else:
        c.fill(orange)
        c.fill(dark, c.band(0.68, 0.8) & (np.sin((c.x + c.y + c.z) * 40) > 0))
        c.fill(lamp, c.band(0.92, 0.97), glow=True)


def panda(c: Canvas) -> None:
    white, black, silk, gold = "fffaf0", "383447", "d9304a", "ffc845"
    if c.name == "head":
        c.fill(white)
        c.fill(black, c.spot(0.23, 1.49, 0.105, 0.125, lean=0.3))
        c.fill("ffb9c0", c.spot(0.36, 1.33, 0.06, 0.035))
        c.fill(white, c.spot(0.215, 1.52, 0.066, 0.078), glow=True)
        eyes(c, "17141f", 0.68)
        c.fill(silk, c.band(1.68, 1.77))
        c.fill(gold, c.spot(0, 1.725, 0.06, 0.058))
    elif c.name == "ear":
        c.fill(black)
        c.fill("5c566e", c.spot(0.375, 1.87, 0.09, 0.09))
    elif c.name == "muzzle":
        snout(c, "ffffff", black)
    elif c.name == "scarf":
        c.fill(gold)
    elif c.name == "body":
        c.fill(silk)
        lapel = c.side - (c.z - 0.7) * 0.5
        c.fill(gold, c.front & (lapel < 0.05) & (c.z > 0.66))
        c.fill(white, c.front & (lapel < 0))
        c.fill(gold, c.z < 0.53)
        c.fill(black, c.band(0.6, 0.69) | c.spot(0.07, 0.56, 0.032, 0.09, 4, lean=0.5))
    elif c.name == "arm":
        c.fill(silk)
        c.fill(gold, c.z < 0.83)
        c.fill(black, c.z < 0.785)
    elif c.name == "leg":
        c.fill(black)
        c.fill(white, c.band(0.16, 0.3))
        c.fill(silk, c.band(0.21, 0.24))
        c.fill("e0c48a", c.z < 0.035)
    else:
        c.fill("dcb765")
        c.fill("b58a3e", np.sin(c.z * 55) * np.sin((c.side + c.y) * 36) > 0)
        c.fill("69b052", c.z > 1.02)


def paint(
    outfit: Callable[[Canvas], None],
    parts: list[Part] = PARTS,
    height: int = SKIN_SIZE,
    finish: Callable[[Canvas], np.ndarray] = Canvas.shaded_texels,
) -> np.ndarray:
    """An 8-bit RGBA skin."""
    skin = np.full((height, SKIN_SIZE, 4), 255, np.uint8)
    for part in parts:
        canvas = Canvas(part)
        outfit(canvas)
        texels = finish(canvas).round()
        left, top = part.island[0] - PADDING, part.island[1] - PADDING
        skin[top : top + texels.shape[0], left : left + texels.shape[1], :3] = texels
    return skin


OUTFITS = (ranger, robot, panda)
