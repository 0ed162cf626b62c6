"""Maps with no record, worked out from shapes whose coordinates are known."""

import numpy as np
from mending.recipe import SUPERSAMPLE, decode, encode, film, ramp, store, straighten

SIDE = 96


def grid(turn, side=SIDE * SUPERSAMPLE):
    """Two axes from -1 to 1, turned by an angle."""
    y, x = (np.mgrid[:side, :side].astype(np.float32) + 0.5) / (side / 2) - 1
    return x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)


def as_samples(u, v, covered):
    return store(np.dstack([u, v, np.ones_like(u)]) * covered[..., None], np.uint16)


def swatch_model(swatches):
    """Overlapping discs. Each is squeezed into one of a skin's 8 x 8 swatches."""
    x, y = grid(0.4)
    u, v, covered = np.zeros_like(x), np.zeros_like(x), np.zeros(x.shape, bool)
    for i, (column, row) in enumerate(swatches):
        angle = 2 * np.pi * i / len(swatches)
        across, down = (x - 0.45 * np.cos(angle)) / 0.45, (y - 0.45 * np.sin(angle)) / 0.45
        disc = np.hypot(across, down) < 1
        u[disc], v[disc] = (column + 0.5 + across[disc] / 8) / 8, (row + 0.5 + down[disc] / 4) / 8
        covered |= disc
    return as_samples(u, v, covered)


def swatch_skin():
    colors = np.random.default_rng(4).integers(0, 256, (8, 8, 3), np.uint8)
    return colors.repeat(32, 0).repeat(32, 1)


def shape(name):
    """One surface with no seam."""
    x, y = grid(0.7)
    if name == "card":
        return as_samples(0.5 + x / 1.5, 0.5 + y / 1.5, np.maximum(abs(x), abs(y)) < 0.65)
    if name == "tube":
        around = np.arcsin(np.clip(x / 0.45, -1, 1))
        return as_samples(0.5 + around / 5, 0.5 + y / 1.7, (abs(x) < 0.45) & (abs(y) < 0.75))
    around = np.arctan2(x, np.sqrt(np.maximum(0.8 - x * x - y * y, 0)))
    up = np.arcsin(np.clip(y / 0.8**0.5, -1, 1))
    return as_samples(0.5 + around / 6.3, 0.5 + up / 3.3, x * x + y * y < 0.8)


def opaque(pixels):
    return np.dstack([pixels, np.full_like(pixels[..., 0], 255)])


def render(samples, way, transparent=False):
    """An anti-aliased 8-bit map, with the curve that Apply Skin's option of that name undoes."""
    codes = np.arange(256, dtype=np.float32) / 255
    texture = decode(codes) if way in ("srgb-edges", "linearized") else codes
    view = encode if way in ("srgb", "srgb-edges") else np.asarray
    pixels = film(samples, lambda uv: np.hstack([ramp(uv, texture), np.ones_like(uv[:, :1])]), 64)
    if transparent:
        return store(np.dstack([view(straighten(pixels)), pixels[..., 2] > 0, pixels[..., 2]]))
    return opaque(store(view(pixels)))


def lens_pair(dtype=np.float32):
    """An ST map that bulges, with one that pinches in blue and alpha."""
    x, y = grid(0, SIDE)
    bulge = 1 + 0.05 * (x * x + y * y - 2)
    pixels = 0.5 + np.dstack([x * bulge, y * bulge, x / bulge, y / bulge]) / 2
    return np.float32(pixels) if dtype == np.float32 else store(pixels, dtype)
