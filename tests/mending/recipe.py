# SPDX-License-Identifier: GPL-3.0-or-later
"""What Cycles would write, worked out from 16-bit samples of u, v and coverage."""

import cv2
import numpy as np

SUPERSAMPLE = 8
GOLDEN_RATIO = (1 + 5**0.5) / 2

# Samples a pixel, as in tests/renders.
MAP_RAYS = 64
TRUTH_RAYS = 512


def decode(value):
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def encode(value):
    return np.where(value <= 0.0031308, value * 12.92, 1.055 * value ** (1 / 2.4) - 0.055)


def store(pixels, dtype=np.uint8):
    return np.floor(np.clip(pixels, 0, 1) * np.iinfo(dtype).max + 0.5).astype(dtype)


def window():
    """Blackman-Harris, 3 pixels wide: a weight for each sample."""
    phase = 2 * np.pi * (np.arange(3 * SUPERSAMPLE) + 0.5) / (3 * SUPERSAMPLE)
    weights = np.cos(np.outer(phase, range(4))) @ [0.35875, -0.48829, 0.14128, -0.01168]
    return weights / weights.sum()


def film(samples, shade, rays):
    """Average shade(uv) over rays spread evenly by the window, differently in each pixel."""
    height, width = np.array(samples.shape[:2]) // SUPERSAMPLE
    touched = samples[..., 2].reshape(height, SUPERSAMPLE, width, SUPERSAMPLE).any((1, 3))
    rows, columns = np.nonzero(cv2.dilate(touched.astype(np.uint8), np.ones((3, 3))))
    padded = np.pad(samples, [(SUPERSAMPLE, SUPERSAMPLE)] * 2 + [(0, 0)])
    offsets = np.searchsorted(np.cumsum(window()), (np.arange(4096) + 0.5) / 4096)
    shift_y, shift_x = np.random.default_rng(rays).integers(4096, size=(2, len(rows)))

    # There are more rays than samples, so each sample is shaded once. Row 0 is for a miss.
    covered = padded[..., 2] > 0
    hits = padded[covered] / np.float32(65535)
    shaded = np.pad(np.float32(shade(hits[:, :2]) * hits[:, 2:]), [(1, 0), (0, 0)])
    numbers = np.cumsum(covered, dtype=np.int32) * covered.ravel()
    stride = padded.shape[1]
    corners = (rows * stride + columns) * SUPERSAMPLE

    total = np.zeros((len(rows), shaded.shape[1]), np.float32)
    for ray in range(rays):
        y = np.roll(offsets, -(ray * 4096 // rays)).take(shift_y)
        x = np.roll(offsets, -int(ray * 4096 * GOLDEN_RATIO)).take(shift_x)
        total += shaded.take(numbers.take(corners + y * stride + x), axis=0)

    pixels = np.zeros((height, width, total.shape[1]), np.float32)
    pixels[rows, columns] = total / rays
    return pixels


def neighbors(position, size):
    """The two texels of linear interpolation, repeating, and the second's share."""
    first = np.floor(position * size - 0.5)
    return first.astype(int), (first.astype(int) + 1) % size, position * size - 0.5 - first


def ramp(uv, levels):
    first, second, share = neighbors(uv, len(levels))
    return levels[first] * (1 - share) + levels[second] * share


def straighten(pixels):
    return pixels[..., :-1] / np.maximum(pixels[..., -1:], 1e-9)


def true_picture(samples, skin):
    texels = np.dstack([decode(skin / 255), np.ones(skin.shape[:2])]).astype(np.float32)

    def shade(uv):
        places = np.resize(uv * skin.shape[1::-1] - 0.5, (len(uv) // 1024 + 1, 1024, 2))
        colors = cv2.remap(
            texels, np.float32(places), None, cv2.INTER_LINEAR, None, cv2.BORDER_WRAP
        )
        return colors.reshape(-1, 4)[: len(uv)]

    pixels = film(samples, shade, TRUTH_RAYS)
    return store(np.dstack([encode(straighten(pixels)), pixels[..., 3]]))


def bare_skin(samples, skin):
    """The skin with only what shows painted, and 3 texels more."""
    shown = np.zeros(skin.shape[:2], np.uint8)
    columns, rows = (samples[samples[..., 2] > 0][:, :2] / 65536 * skin.shape[1::-1]).astype(int).T
    shown[rows, columns] = 255
    return np.dstack([skin, cv2.dilate(shown, np.ones((7, 7)))])


def spoil(samples):
    """A map in each right and wrong way, by name."""
    codes = np.arange(256, dtype=np.float32) / 255
    pixels = film(
        samples,
        lambda uv: np.hstack(
            [uv, ramp(uv, codes), ramp(uv, decode(codes)), np.ones_like(uv[:, :1])]
        ),
        MAP_RAYS,
    )
    exact, data, color = (pixels[..., [first, first + 1, 6]] for first in (0, 2, 4))
    film_colors = np.dstack([straighten(data), data[..., 2] > 0])

    # Blender 4.3 adds one triangular noise, which is not centered on 0, to all three channels.
    noise = (np.random.default_rng(1).random((2, *data.shape[:2], 1)).sum(0) - 0.5) * 0.0033

    return {
        "antialiased": store(data),
        "dithered": store(data + noise),
        "dithered-film": store(np.dstack([film_colors + noise, data[..., 2]])),
        "16-bit": store(exact, np.uint16),
        "transparent-film": store(np.dstack([film_colors, data[..., 2]])),
        "srgb-edges": store(encode(color)),
        "srgb-view": store(encode(data)),
        "linearized": store(color),
    }


def clean_maps(samples):
    """Maps that must be left alone, by name."""
    hard = samples[SUPERSAMPLE // 2 :: SUPERSAMPLE, SUPERSAMPLE // 2 :: SUPERSAMPLE]
    codes = (hard >> 8).astype(np.uint8)
    return {
        "exact": codes,
        "exact-16-bit": hard,
        "drawn": codes // np.uint8([4, 4, 1]),
        "warped": store((hard / 65535) ** [1.6, 0.7, 1]),
        "translucent": store(codes / 255 * [1, 1, 0.6]),
    }
