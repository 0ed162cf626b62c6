"""Small maps, skins and strokes for the tests of Paint Back."""

import numpy as np

from gimp_support import Gegl, read

SIDE = 16
GREEN, MAGENTA, BLUE = (0, 255, 0, 255), (255, 0, 255, 255), (0, 0, 255, 255)


def identity():
    y, x = np.mgrid[:SIDE, :SIDE]
    return np.dstack([x, y, *np.full((2, SIDE, SIDE), 255)]).astype(np.uint8)


def speckled(seed=1):
    """An opaque skin that has none of the strokes' colors."""
    pixels = np.random.default_rng(seed).integers(40, 200, (SIDE, SIDE, 4), np.uint8)
    pixels[..., 3] = 255
    return pixels


def draw(layer, place, color):
    pixels = read(layer).copy()
    pixels[place] = color
    height, width = pixels.shape[:2]
    buffer = layer.get_buffer()
    buffer.set(Gegl.Rectangle.new(0, 0, width, height), "R'G'B'A u8", pixels.tobytes())
    buffer.flush()
    layer.update(0, 0, width, height)


def painted(layer):
    """Return the set of a layer's colors."""
    pixels = read(layer)
    return {tuple(color) for color in pixels[pixels[..., 3] > 0].tolist()}
