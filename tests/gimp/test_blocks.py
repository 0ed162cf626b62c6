"""Sheets that are too large to be dressed at once give what their parts give."""

import json

import numpy as np
import pytest
from export_support import apply, needs_models, render_hero, run, skin_file
from PIL import Image

from gimp_support import add_layer, call, new_layer, read

# An 8-bit map of more than 64 MiB is dressed in several blocks.
WIDTH, FRAME_HEIGHT, ROWS = 4096, 1024, 5
SKIN = np.random.default_rng(3).integers(0, 256, (16, 16, 4), np.uint8) | np.uint8([0, 0, 0, 255])


@pytest.fixture
def tall_map():
    """Each row of frames shows the skin's row of that number, in its top left corner."""
    pixels = np.zeros((ROWS * FRAME_HEIGHT, WIDTH, 4), np.uint8)
    for row in range(ROWS):
        for column in range(16):
            pixels[row * FRAME_HEIGHT : row * FRAME_HEIGHT + 4, column] = column, row, 255, 255
    return new_layer(pixels)


def colors(pixels):
    return {tuple(pixel) for pixel in pixels[pixels[..., 3] > 0][:, :3]}


def test_every_block_is_dressed_in_one_palette(tall_map):
    arguments = {"skin": new_layer(SKIN), "frame_height": FRAME_HEIGHT, "destination": "new-image"}
    sprites = read(run("apply", tall_map, **arguments)[0])
    assert np.array_equal(sprites[::FRAME_HEIGHT, :16], SKIN[:ROWS])
    assert (sprites[..., 3] > 0).sum() == ROWS * 4 * 16

    few = read(run("apply", tall_map, colors=6, **arguments)[0])
    assert len(colors(few)) == 6


def test_painting_tools_reach_every_block(tall_map):
    grid = {"frame_height": FRAME_HEIGHT}
    assert f"Pixels used: {ROWS * 16} " in run("template", tall_map, width=16, height=16, **grid)[1]

    strokes = np.zeros((ROWS * FRAME_HEIGHT, WIDTH, 4), np.uint8)
    strokes[0, 2] = 1, 2, 3, 255
    strokes[(ROWS - 1) * FRAME_HEIGHT, 9] = 4, 5, 6, 255
    painting = add_layer(tall_map.get_image(), strokes)
    arguments = {"skin": new_layer(SKIN), "painting": painting, "fill_gaps": False}
    painted = read(run("paint-back", tall_map, **arguments, **grid)[0])
    assert np.argwhere(painted[..., 3]).tolist() == [[0, 2], [ROWS - 1, 9]]
    assert painted[ROWS - 1, 9].tolist() == [4, 5, 6, 255]


@needs_models
def test_separate_gear_shares_a_palette_in_the_plain_style(tmp_path):
    arguments = {"contents": "sprites", "gear": "separate", "engine": "web", "prefix": "a"}
    run("export", render_hero(), skins=skin_file(0), output=tmp_path, colors=8, **arguments)
    assert len(colors(np.asarray(Image.open(tmp_path / f"a-{skin_file(0).stem}.png")))) == 8


@needs_models
def test_pixel_art_in_many_blocks_is_the_same_through_every_command(tmp_path):
    hero = render_hero(style="pixel-art", width=96, height=96, directions=8, shadow=False)
    sheet = apply(hero, skin_file(0))
    arguments = {"contents": "sprites", "engine": "web", "prefix": "a"}
    run("export", hero, skins=skin_file(0), output=tmp_path, **arguments)

    page = np.asarray(Image.open(tmp_path / f"a-{skin_file(0).stem}.png"))
    frames = json.loads((tmp_path / f"a-{skin_file(0).stem}.json").read_text())["frames"]
    assert len(frames) == 64
    for number, frame in enumerate(frames.values()):
        x, y, width, height = (frame["frame"][key] for key in "xywh")
        left = number % 4 * 96 + frame["spriteSourceSize"]["x"]
        top = number // 4 * 96 + frame["spriteSourceSize"]["y"]
        cell = sheet[top : top + height, left : left + width]
        assert np.array_equal(page[y : y + height, x : x + width], cell)


@needs_models
def test_live_preview_reads_only_the_clip_that_plays(tmp_path):
    hero = render_hero(gear=[], parts=["Walker"], depth="8")

    # On a skin of one texel, the report counts every covered pixel that was read.
    small = new_layer(SKIN[:1, :1].copy())
    outside = {"skin": small, "coordinates": "texel", "direction": "s"}
    reports = {clip: run("preview", hero, clip=clip, **outside)[0] for clip in ("Walk", "Attack")}
    whole = call("preview", image=hero.get_image(), map=hero, skin=small, coordinates="texel")[0]

    covered = read(hero)[..., 2] > 0
    for report, rows in ((reports["Walk"], 0), (reports["Attack"], 4), (whole, slice(None))):
        assert f"{covered.reshape(8, -1)[rows].sum()} pixels point outside" in report
