"""Ordinary edits of a rendered map, and what its export shows afterwards."""

import itertools

import numpy as np
from export_support import Atlas, render_hero, run, skin_file

from gimp_support import Gimp, Gio, load, pdb, save

SIDE, SUPERSAMPLE, FRAMES = 24, 4, 3
CELL = SIDE * SUPERSAMPLE
RUNS = ["Walk_s", "Walk_n", "Attack_s", "Attack_n"]
PIECES = ["Helmet", "Sword"]
numbers = itertools.count()


def render_small(gear, **changes):
    """Walk and Attack, three frames each in two directions: a row for each of RUNS."""
    size = {"width": SIDE, "height": SIDE, "supersample": SUPERSAMPLE}
    frames = {"clip_frames": FRAMES, "directions": 2, "gear": PIECES if gear else []}
    return render_hero(**size | frames | changes)


def find_map(image):
    """The character's group, or else the top layer that is no pass."""
    return next(layer for layer in image.get_layers() if not layer.get_parasite("skinmap-pass"))


def find_layer(image, name):
    return image.get_layer_by_name(name)


def export(image, folder):
    """Return each animation's frames, the pivot as a share of the frame, and the warnings."""
    folder = folder / f"export{next(numbers)}"
    arguments = {"skins": skin_file(0), "output": folder, "prefix": "m", "engine": "web"}
    report = run("export", find_map(image), contents="sprites", **arguments)[-1]
    atlas = Atlas(folder / f"m-{skin_file(0).stem}.json")
    anchor = next(iter(atlas.pages[0]["frames"].values()))["anchor"]
    warnings = "\n".join(line for line in report.splitlines() if line.startswith("Warning"))
    return {name: atlas.frames(name) for name in atlas.names}, (anchor["x"], anchor["y"]), warnings


def assert_same_frames(animations, expected):
    assert list(animations) == list(expected)
    for name, frames in expected.items():
        np.testing.assert_array_equal(animations[name], frames, name)


def grow_canvas(image, left, top, right, bottom):
    """As Canvas Size does with "Resize layers" on all."""
    image.resize(image.get_width() + left + right, image.get_height() + top + bottom, left, top)
    pending = list(image.get_layers())
    while pending:
        layer = pending.pop()
        if layer.is_group():
            pending += layer.get_children()
        else:
            layer.resize_to_image_size()


def reopen_xcf(image, folder):
    path = folder / f"map{next(numbers)}.xcf"
    save(image, path)
    return load(path).get_image()


def reopen_png(image, folder, comment):
    path = folder / f"map{next(numbers)}.png"
    file = Gio.File.new_for_path(str(path))
    arguments = {"run_mode": Gimp.RunMode.NONINTERACTIVE, "image": image, "file": file}
    pdb("file-png-export", include_comment=comment, **arguments)
    return load(path).get_image()
