"""A drawn character for Learn Map's tests, and the score of an outfit."""

import itertools

import numpy as np
from PIL import Image

from gimp_support import SOURCE, Gimp, add_layer, call, corpus, new_layer, read

MARGIN = 0.5  # points by which a score may fall short of its figure in docs/quality.md
WIDTH, HEIGHT, COLUMNS = 40, 48, 5
# For each frame of a row: how far the head, the trunk, both arms and both legs move.
POSES = [
    [(0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0)],
    [(0, 1), (0, 1), (-1, -2), (1, 3), (0, 0), (0, 2)],
    [(2, -1), (1, 0), (0, -5), (3, -4), (-2, 1), (2, 0)],
    [(-2, 0), (-1, 0), (-3, 2), (0, -1), (-1, 3), (1, 1)],
]
PARTS = [(15, 9, 10, 9), (15, 20, 10, 11), (9, 21, 4, 10), (27, 21, 4, 10)]
PARTS += [(14, 34, 4, 9), (22, 34, 4, 9)]


def puppet(seed, parts=range(6), hat=False):
    """Return two rows of four frames, a front and a back, whose parts move as wholes.

    Each seed paints the parts anew, so a sheet of another seed is the truth for an outfit.
    """
    random = np.random.default_rng(seed)
    sheet = np.zeros((2 * HEIGHT, COLUMNS * WIDTH, 4), np.uint8)
    for row in range(2):
        for part in parts:
            x, y, width, height = (12, 3, 16, 9) if hat and part == 0 else PARTS[part]
            paint = random.integers(0, 4, (height, width, 4)) * 60 + 40
            paint[..., 3] = 255
            for column, pose in enumerate(POSES):
                left, top = column * WIDTH + x + pose[part][0], row * HEIGHT + y + pose[part][1]
                sheet[top : top + height, left : left + width] = paint
    return sheet


def drawn_sheets(folder):
    paths = sorted(corpus(f"sheets/{folder}").glob("*.png"))
    return {path.stem: solid(np.asarray(Image.open(path).convert("RGBA"))) for path in paths}


def rendered_map():
    """Return the sample's map: two clips of 8 frames in 4 directions, 64 pixels a side."""
    settings = {"width": 64, "height": 64, "directions": 4, "pitch": 15.0, "clip_frames": 8}
    return call("render", model=SOURCE / "sample/walker.glb", clips=["Walk", "Wave"], **settings)[0]


def cell(sheet, number, width=WIDTH, height=HEIGHT):
    row, column = divmod(number, sheet.shape[1] // width)
    return sheet[row * height :, column * width :][:height, :width]


def only(sheet, cells, *size):
    kept = np.zeros_like(sheet)
    for number in cells:
        cell(kept, number, *size)[:] = cell(sheet, number, *size)
    return kept


def group_of(sheets):
    """Return a group of hidden layers, from a dictionary of names and pixels, bottom first."""
    image = new_layer(next(iter(sheets.values()))).get_image()
    group = Gimp.GroupLayer.new(image, "sheets")
    image.insert_layer(group, None, 0)
    for name, pixels in sheets.items():
        add_layer(image, pixels, name, parent=group).set_visible(False)
    return group


def learn(sheets, **arguments):
    """Return the map, its key frames and the report."""
    map, report = call("learn", image=sheets.get_image(), drawables=[sheets], **arguments)
    keys = []
    for word in report.split("Key frames: ")[1].split(".")[0].split(", "):
        first, _, last = word.partition("-")
        keys += range(int(first), int(last or first) + 1)
    return map, keys, report


def dress(map, skin):
    return call("apply", image=map.get_image(), map=map, skin=new_layer(skin))[0]


def solid(pixels):
    return np.where(pixels[..., 3:] < 128, 0, pixels)


def score(result, truth, keys, *size):
    """Of the pixels that either covers, outside the key frames, the percentage that are equal."""
    result, truth = (solid(sheet - only(sheet, keys, *size)) for sheet in (result, truth))
    covered = (result[..., 3] > 0) | (truth[..., 3] > 0)
    return 100 * (result == truth).all(axis=2)[covered].mean()


def draft(map, outfit, keys, *size):
    """Return the whole outfit as the map makes it from the keys alone."""
    return solid(read(dress(map, only(outfit, keys, *size))))


def paste(body, outfits, keys, *size):
    """Return the outfits with, in each frame, the whole key whose body differs least from its own.

    A key may be flipped, and shifted by up to 4 pixels.
    """
    moves = list(itertools.product(keys, (1, -1), range(-4, 5), range(-4, 5)))

    def moved(sheet, key, flip, x, y):
        return np.roll(cell(sheet, key, *size)[:, ::flip], (y, x), (0, 1))

    bodies = np.array([moved(body, *move) for move in moves]).view("u4")
    results = {name: only(outfit, keys, *size) for name, outfit in outfits.items()}
    for frame in range(body[..., 0].size // (size[0] * size[1])):
        own = cell(body, frame, *size).copy().view("u4")
        if frame not in keys and own.any():
            move = moves[np.argmin((bodies != own).sum(axis=(1, 2, 3)))]
            for name, outfit in outfits.items():
                cell(results[name], frame, *size)[:] = moved(outfit, *move)
    return results
