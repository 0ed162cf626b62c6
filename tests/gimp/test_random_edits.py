"""Seeded runs of ordinary edits end in the right sprites, or in a warning that names the loss."""

import os
import random
import re
from dataclasses import dataclass, field

import pytest
from edit_support import (
    CELL,
    FRAMES,
    RUNS,
    assert_same_frames,
    export,
    find_map,
    grow_canvas,
    render_small,
    reopen_png,
    reopen_xcf,
)
from export_support import needs_models

from gimp_support import Gimp, load, save

pytestmark = needs_models
SEEDS = range(int(os.environ.get("SKINMAP_EDIT_SEEDS", "24")))
EDITS_PER_RUN = 4


@dataclass
class Session:
    """An image, and what a person who made its edits knows of it."""

    image: object
    folder: object
    random: random.Random
    pixel_art: bool
    rows: range = range(len(RUNS))
    columns: range = range(FRAMES)
    margin: tuple = (0, 0)  # from the canvas's corner to the first cell that is left
    losses: list = field(default_factory=list)  # each as a pattern that a warning may match

    def pieces(self):
        map = find_map(self.image)
        return [layer for layer in map.get_children() if not layer.is_group()]

    def lose_passes(self):
        if self.pieces():
            self.losses.append("pieces were merged")
        if self.pixel_art:
            self.losses.append("lost the normals")


def rename(session):
    for layer in [find_map(session.image), *session.pieces()]:
        layer.set_name(f"Layer {session.random.randrange(1000)}")


def reorder(session):
    for layer in session.random.sample(session.pieces(), len(session.pieces())):
        session.image.raise_item_to_top(layer)


def duplicate(session):
    layer = session.random.choice(session.pieces() or [find_map(session.image)])
    session.image.insert_layer(layer.copy(), layer.get_parent(), 0)


def duplicate_image(session):
    session.image = session.image.duplicate()


def delete_normals(session):
    layer = session.image.get_layer_by_name("Sword: Normals")
    if layer := layer or session.image.get_layer_by_name("Normals"):
        session.image.remove_layer(layer)
        session.losses.append("lost (the normals|its layer “Normals”)")


def merge(session):
    if len(session.pieces()) > 1:
        session.image.merge_down(session.pieces()[0], Gimp.MergeType.EXPAND_AS_NECESSARY)
        session.losses.append("merged|lost its piece")


def flatten(session):
    session.lose_passes()
    session.image.flatten()


def pick_part(session, whole):
    first = session.random.randrange(len(whole))
    return whole[first : session.random.randrange(first, len(whole)) + 1]


def crop(session):
    """Pixel art draws each frame after its neighbors, so it keeps whole runs."""
    columns = session.columns if session.pixel_art else pick_part(session, session.columns)
    rows = pick_part(session, session.rows)
    left = session.margin[0] + CELL * (columns[0] - session.columns[0])
    top = session.margin[1] + CELL * (rows[0] - session.rows[0])
    if any("flipped" in loss for loss in session.losses):
        return
    session.image.crop(CELL * len(columns), CELL * len(rows), left, top)
    session.columns, session.rows, session.margin = columns, rows, (0, 0)


def canvas_size(session):
    sides = [session.random.choice([0, 1, 7, CELL, 70]) for _ in range(4)]
    grow_canvas(session.image, *sides)
    session.margin = (session.margin[0] + sides[0], session.margin[1] + sides[1])


def flip(session):
    session.image.flip(Gimp.OrientationType(session.random.randrange(2)))
    session.losses.append("flipped|scaled, turned or cut")


def precision(session):
    name = session.random.choice(
        ["FLOAT_LINEAR", "FLOAT_NON_LINEAR", "U8_NON_LINEAR", "U16_LINEAR"]
    )
    if session.image.get_precision() != getattr(Gimp.Precision, name):
        session.image.convert_precision(getattr(Gimp.Precision, name))
    if not name.startswith("FLOAT"):
        session.losses.append("precision")


def select(session):
    session.image.select_rectangle(Gimp.ChannelOps.REPLACE, 5, 5, 20, 30)


def xcf(session):
    session.image = reopen_xcf(session.image, session.folder)


def png(session):
    session.lose_passes()
    session.image = reopen_png(session.image, session.folder, session.random.random() < 0.5)


EDITS = [rename, reorder, duplicate, duplicate_image, delete_normals, merge, flatten]
EDITS += [crop, crop, canvas_size, flip, precision, select, xcf, png]


@pytest.fixture(scope="module")
def renders(tmp_path_factory):
    folder, made = tmp_path_factory.mktemp("renders"), []
    for gear, style in [(g, s) for g in (False, True) for s in ("plain", "pixel-art")]:
        image, path = render_small(gear, style=style).get_image(), folder / f"{len(made)}.xcf"
        save(image, path)
        made.append((path, style == "pixel-art", *export(image, folder)[:2]))
    return made


@pytest.mark.parametrize("seed", SEEDS)
def test_edits_end_in_the_right_sprites_or_a_warning(renders, tmp_path, seed):
    path, pixel_art, animations, pivot = renders[seed % len(renders)]
    session = Session(load(path).get_image(), tmp_path, random.Random(seed), pixel_art)
    for edit in session.random.choices(EDITS, k=EDITS_PER_RUN):
        print(edit.__name__)
        edit(session)

    found, anchor, warnings = export(session.image, tmp_path)
    cropped = (session.rows, session.columns) != (Session.rows, Session.columns)
    if cropped and not session.image.get_parasite("gimp-comment"):
        session.losses.append("lost its clips")
    if warnings:
        assert any(re.search(loss, warnings) for loss in session.losses), warnings
    else:
        columns = slice(session.columns.start, session.columns.stop)
        assert_same_frames(found, {RUNS[i]: animations[RUNS[i]][columns] for i in session.rows})
        assert anchor == pivot
