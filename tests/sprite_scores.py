"""How clean and how steady pixel art is. Frames are arrays of [frame, row, column, RGBA]."""

import numpy as np


def differ(a, b):
    return (abs(a.astype(int) - b) > 12).any(axis=-1)


def colors(pixels):
    return {tuple(color) for color in np.unique(pixels[pixels[..., 3] > 0][:, :3], axis=0).tolist()}


def lone_share(frames):
    """Of the covered pixels, those that differ from all eight neighbors."""
    covered = frames[..., 3] > 0
    lone = covered.copy()
    for shift in {(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1)} - {(0, 0)}:
        lone &= differ(frames, np.roll(frames, shift, (1, 2)))
    return lone.sum() / covered.sum()


def blink_share(frames):
    """Pixels that differ from the frames before and after in a loop, where those two agree."""
    before, after = np.roll(frames, 1, 0), np.roll(frames, -1, 0)
    blinks = differ(frames, before) & differ(frames, after) & ~differ(before, after)
    return blinks.sum() / (frames[..., 3] > 0).sum()


def split_frames(sheet, side):
    """A sheet with a row for each direction, as frames in which the directions are stacked."""
    return np.stack(np.hsplit(sheet, sheet.shape[1] // side))


def oklab(pixels):
    color = pixels[..., :3] / 255
    linear = np.where(color <= 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)
    to_cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
    to_lab = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
    return np.cbrt(linear @ np.transpose(to_cones)) @ np.transpose(to_lab)


def wrong_hue_share(art, plain):
    """Of the pixels where unlit plain sprites are even, those whose tint in unlit art is off."""
    ours, true = oklab(art), oklab(plain)
    beside = (np.roll(true, step, axis) for step in (-1, 1) for axis in (0, 1))
    even = np.max([np.linalg.norm(true - other, axis=2) for other in beside], axis=0) < 0.05
    counted = even & (art[..., 3] == 255) & (plain[..., 3] == 255)
    return (np.linalg.norm((ours - true)[..., 1:], axis=2)[counted] > 0.02).mean()
