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
