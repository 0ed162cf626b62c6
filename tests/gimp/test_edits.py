"""A rendered map keeps its sprites, clips and pivot through GIMP's ordinary edits."""

import numpy as np
import pytest
from edit_support import (
    CELL,
    RUNS,
    SIDE,
    assert_same_frames,
    export,
    find_layer,
    find_map,
    grow_canvas,
    render_small,
    reopen_png,
    reopen_xcf,
)
from export_support import apply, needs_models, picture, run, skin_file, visible

from gimp_support import Gimp, add_layer, call, load, new_layer, read, save

pytestmark = needs_models
SKIN = skin_file(0)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Gives a new copy of a render and its export, both made once."""
    folder, made = tmp_path_factory.mktemp("renders"), {}

    def open_render(gear=False, **changes):
        key = (gear, *changes.items())
        if key not in made:
            image, path = render_small(gear, **changes).get_image(), folder / f"{len(made)}.xcf"
            save(image, path)
            made[key] = (path, *export(image, folder))
        path, animations, pivot, warnings = made[key]
        assert (list(animations), warnings) == (RUNS, "")
        return load(path).get_image(), animations, pivot

    return open_render


def assert_exports(image, folder, animations, pivot):
    found, anchor, warnings = export(image, folder)
    assert_same_frames(found, animations)
    assert (anchor, warnings) == (pivot, "")


@pytest.mark.parametrize(
    ("gear", "precision"),
    [(True, "FLOAT_LINEAR"), (False, "FLOAT_LINEAR"), (True, "U32_PERCEPTUAL")],
)
def test_a_higher_precision_changes_nothing(saved, tmp_path, gear, precision):
    image, animations, pivot = saved(gear, style="pixel-art")
    image.convert_precision(getattr(Gimp.Precision, precision))
    assert_exports(image, tmp_path, animations, pivot)


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_LINEAR", "HALF_NON_LINEAR"])
def test_a_lower_precision_is_named(saved, tmp_path, precision):
    image, animations, pivot = saved()
    image.convert_precision(getattr(Gimp.Precision, precision))
    found, anchor, warnings = export(image, tmp_path)
    assert "precision that cannot hold" in warnings
    assert (list(found), anchor) == (RUNS, pivot)
    # Read with the wrong curve, the mean difference is over 10.
    assert np.abs(found["Walk_s"].astype(int) - animations["Walk_s"]).mean() < 1


@pytest.mark.parametrize("gear", [False, True])
@pytest.mark.parametrize(
    ("style", "cells", "runs", "frames"),
    [
        ("pixel-art", (3, 2, 0, 0), RUNS[:2], slice(0, 3)),
        ("plain", (2, 2, 1, 1), RUNS[1:3], slice(1, 3)),
    ],
)
def test_whole_cells_keep_their_clips_through_a_crop(
    saved, tmp_path, gear, style, cells, runs, frames
):
    image, animations, pivot = saved(gear, style=style)
    image.crop(*(CELL * number for number in cells))
    assert_exports(image, tmp_path, {name: animations[name][frames] for name in runs}, pivot)


def test_a_larger_canvas_only_adds_room(saved, tmp_path):
    image, animations, pivot = saved(True, style="pixel-art")
    sheet = apply(find_map(image), SKIN)
    grow_canvas(image, 12, 8, 20, 4)
    assert_exports(image, tmp_path, animations, pivot)
    expected = np.pad(sheet, ((2, 1), (3, 5), (0, 0)))
    np.testing.assert_array_equal(apply(find_map(image), SKIN), expected)


def test_a_crop_through_cells_keeps_what_is_left(saved):
    image, _, _ = saved(style="pixel-art")
    sheet = apply(find_map(image), SKIN)
    image.crop(3 * CELL - 8, 2 * CELL, 4, 4)
    np.testing.assert_array_equal(apply(find_map(image), SKIN), sheet[1 : 2 * SIDE + 1, 1:-1])


def test_a_scaled_map_keeps_its_supersampling(saved, tmp_path):
    image, _, _ = saved()
    image.scale(6 * CELL, 8 * CELL)
    sprites, report = run("apply", find_map(image), skin=load(SKIN))
    assert (sprites.get_width(), sprites.get_height()) == (6 * SIDE, 8 * SIDE)
    assert "clips, pivot and normals are lost" in report


def test_a_png_needs_no_comment(saved, tmp_path):
    image, animations, pivot = saved()
    for _ in range(2):
        image = reopen_png(image, tmp_path, comment=False)
        assert not image.get_parasite("gimp-comment")
    assert_exports(image, tmp_path, animations, pivot)

    save(image, tmp_path / "bare.png")
    call("batch", maps=tmp_path / "bare.png", skins=SKIN, output=tmp_path / "out")
    sheet = picture(tmp_path / f"out/bare-{SKIN.stem}.png")
    np.testing.assert_array_equal(
        visible(sheet), np.vstack([np.hstack(animations[n]) for n in RUNS])
    )


def test_a_cropped_png_without_its_comment_keeps_its_frames(saved, tmp_path):
    image, animations, _ = saved()
    image.crop(3 * CELL, CELL, 0, CELL)
    found, _, warnings = export(reopen_png(image, tmp_path, comment=False), tmp_path)
    assert "lost its clips, directions and pivot" in warnings
    assert_same_frames(found, {"default": animations["Walk_n"]})


def test_a_png_of_pixel_art_names_its_lost_normals(saved, tmp_path):
    image, _, pivot = saved(style="pixel-art")
    found, anchor, warnings = export(reopen_png(image, tmp_path, comment=True), tmp_path)
    assert (list(found), anchor) == (RUNS, pivot)
    assert "lost the normals" in warnings


def flatten(image, folder):
    image.flatten()
    return image


def flatten_and_export(image, folder):
    return reopen_png(flatten(image, folder), folder, comment=False)


def merge_helmet(image, folder):
    image.merge_down(find_layer(image, "Helmet"), Gimp.MergeType.EXPAND_AS_NECESSARY)
    return image


@pytest.mark.parametrize(
    "edit",
    [
        lambda image, folder: reopen_png(image, folder, comment=True),
        lambda image, folder: reopen_png(image, folder, comment=False),
        flatten,
        flatten_and_export,
        merge_helmet,
    ],
)
def test_merged_gear_keeps_clips_pivot_and_outline(saved, tmp_path, edit):
    image, animations, pivot = saved(True)
    found, anchor, warnings = export(edit(image, tmp_path), tmp_path)
    assert (list(found), anchor) == (RUNS, pivot)
    assert "merged" in warnings
    assert "depth" in warnings
    assert "flipped" not in warnings
    for name in RUNS:
        np.testing.assert_array_equal(found[name][..., 3], animations[name][..., 3])


def merge_sword(image):
    image.merge_down(find_layer(image, "Sword"), Gimp.MergeType.EXPAND_AS_NECESSARY)


def move_helmet(image):
    find_layer(image, "Helmet").set_offsets(0, 2)
    find_layer(image, "Helmet").resize_to_image_size()


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (merge_sword, "merged into “Helmet”"),
        (move_helmet, "“Helmet” was moved"),
        (lambda image: image.remove_layer(find_layer(image, "Sword: Normals")), "“Sword” has lost"),
        (lambda image: image.remove_layer(find_layer(image, "Body")), "lost its piece “Body”"),
    ],
)
def test_a_piece_apart_from_its_passes_is_named(saved, tmp_path, edit, words):
    image, _, _ = saved(True, style="pixel-art")
    edit(image)
    assert words in export(image, tmp_path)[2]


def test_a_deleted_piece_is_one_taken_off(saved, tmp_path):
    image, _, pivot = saved(True, style="pixel-art")
    find_layer(image, "Helmet").set_visible(False)
    bare = export(image, tmp_path)[0]
    image.remove_layer(find_layer(image, "Helmet"))
    assert_exports(image, tmp_path, bare, pivot)


@pytest.mark.parametrize("gear", [False, True])
def test_a_frame_knows_its_clip(saved, tmp_path, gear):
    image, animations, pivot = saved(gear, layout="layers")
    parent = find_layer(image, "Body") if gear else None
    frames = (parent.get_children() if gear else image.get_layers())[::-1]
    image.remove_layer(frames[0])
    image.insert_layer(frames[4].copy(), parent, image.get_item_position(frames[4]))
    image.reorder_item(frames[6], parent, 0)

    taken = {"Walk_s": [1, 2], "Walk_n": [0, 1, 1, 2], "Attack_s": [1, 2, 0], "Attack_n": [0, 1, 2]}
    expected = {name: animations[name][frames] for name, frames in taken.items()}
    assert_exports(reopen_xcf(image, tmp_path), tmp_path, expected, pivot)


def test_batch_takes_every_frame_of_an_xcf(saved, tmp_path):
    image, animations, _ = saved(layout="layers")
    save(image, tmp_path / "frames.xcf")
    call("batch", maps=tmp_path / "frames.xcf", skins=SKIN, output=tmp_path / "out")
    sheet = visible(picture(tmp_path / f"out/frames-{SKIN.stem}.png"))
    np.testing.assert_array_equal(sheet, np.vstack([f for name in RUNS for f in animations[name]]))


def test_stamps_are_the_same_each_time_and_only_where_needed():
    first, second = (read(render_small(False), np.uint16) for _ in range(2))
    np.testing.assert_array_equal(first, second)
    assert first[0, :2].tolist() == [[10 * 257, 5 * 257, 0, 65535], [5 * 257, 257, 0, 65535]]

    bare = read(render_small(False, clips=["Walk"], play_once=[], directions=1, supersample=1))
    assert not bare[bare[..., 2] == 0][:, :2].any()


def test_clips_named_on_a_foreign_map_follow_a_crop(tmp_path):
    """It has no stamps, so its place is found from its pixels."""
    rng = np.random.default_rng(5)
    pixels = np.zeros((32, 32, 4), np.uint8)
    for row, column in np.ndindex(2, 2):
        figure = rng.integers(1, 60, (10, 8, 4), np.uint8) | np.uint8([0, 0, 255, 255])
        pixels[16 * row + 3 : 16 * row + 13, 16 * column + 4 : 16 * column + 12] = figure
    map = new_layer(pixels)
    named = {"clips": ["a=0-1", "b=2-3"], "frame_width": 16, "frame_height": 16}
    run("export", map, skins=SKIN, output=tmp_path / "named", **named)
    animations, pivot, _ = export(map.get_image(), tmp_path)

    map.get_image().crop(32, 18, 0, 14)
    found, anchor, _ = export(map.get_image(), tmp_path)
    assert_same_frames(found, {"b": animations["b"]})
    assert anchor == pivot

    run("export", map, skins=SKIN, output=tmp_path / "renamed", clips=["c=2-3"])
    assert_same_frames(export(map.get_image(), tmp_path)[0], {"c": animations["b"]})


def test_a_pasted_map_brings_its_record(saved):
    image, _, _ = saved()
    other = new_layer(np.zeros((8, 8, 4), np.uint16)).get_image()
    pasted = add_layer(other, read(find_map(image), np.uint16))
    np.testing.assert_array_equal(apply(pasted, SKIN), apply(find_map(image), SKIN))


def test_paint_back_finds_the_cells_of_a_cropped_map(saved):
    def paint_back(image, offset):
        skin = load(SKIN)
        sprite = run("apply", find_map(image), skin=skin)[0]
        stroke = add_layer(sprite.get_image(), np.full((3, 3, 4), 255, np.uint8), offset=offset)
        return read(run("paint-back", find_map(image), skin=skin, painting=stroke)[0])

    image = saved()[0]
    image.crop(3 * CELL, 2 * CELL, 0, 0)
    expected = paint_back(image, (SIDE + 10, 10))
    assert expected.any()
    image = saved()[0]
    image.crop(3 * CELL - 8, 2 * CELL, 8, 0)
    np.testing.assert_array_equal(paint_back(image, (SIDE + 8, 10)), expected)
