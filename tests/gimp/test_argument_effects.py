"""Arguments that work in modes which could have passed them over."""

import json

import numpy as np
import pytest
from argument_support import PALETTE, Stage, idle, noise, soft_map
from character_support import record
from export_support import Atlas, needs_models, picture, run, visible
from PIL import Image
from sprite_scores import colors

from gimp_support import Gimp, add_layer, call, new_layer, read, save


@pytest.fixture
def stage(tmp_path):
    return Stage(tmp_path)


def dressed(map, skin, **options):
    return visible(read(run("apply", map, skin=skin, destination="new-image", **options)[0]))


def shaded_render(stage, **options):
    """Return one frame's map, and the body's shading."""
    map = stage.render(shading=True, clip_frames=1, **options)
    name = "Body: Shading" if "gear" in options else "Shading"
    shading = map.get_image().get_layer_by_name(name)
    shading.set_name("renamed")
    return map, shading


@needs_models
@pytest.mark.parametrize("gear", [{}, {"gear": ["Sword"]}], ids=["bare", "gear"])
def test_rendered_shading_is_used_unless_turned_down(stage, gear):
    map, shading = shaded_render(stage, model=stage.hero, **gear)
    white = np.full((8, 8, 4), 255, np.uint8)
    skin, file = new_layer(white, "white"), stage.file("white.png", white)
    save(map.get_image(), stage.folder / "map.xcf")
    lit = dressed(map, skin, shading=shading)
    assert len(colors(lit)) > 4
    assert np.array_equal(dressed(map, skin), lit)

    def written(**options):
        out = stage.folder / str(len(options))
        call("batch", maps=stage.folder / "map.xcf", skins=file, output=out, **options)
        run("export", map, skin=skin, output=out, prefix="a", contents="sprites", **options)
        run("preview", map, skin=skin, animation=out / "a.webp", **options)
        atlas = Atlas(out / "a-white.json")
        pictures = [picture(out / "map-white.png"), picture(out / "a.webp")]
        return [*(visible(each) for each in pictures), atlas.frames(atlas.names[0])[0]]

    assert all(np.array_equal(each, lit) for each in written())
    flat = dressed(map, skin, rendered_shading=False)
    assert colors(flat) == {(255, 255, 255)}
    assert all(np.array_equal(each, flat) for each in written(rendered_shading=False))


@needs_models
def test_paint_back_does_not_take_rendered_shading_for_strokes(stage):
    map, shading = shaded_render(stage)
    sprite = dressed(map, stage.skin, shading=shading, sampling="nearest").copy()
    row, column = np.argwhere(sprite[..., 3] == 255)[20]
    sprite[row, column] = 255, 0, 255, 255
    options = {"skin": stage.skin, "sampling": "nearest", "fill_gaps": False}
    strokes = read(run("paint-back", map, painting=new_layer(sprite), **options)[0])
    assert colors(strokes) == {(255, 0, 255)}


def test_a_skins_own_shading_layer_is_no_pass():
    map = new_layer(soft_map(), "map")
    image = map.get_image()
    skin = Gimp.GroupLayer.new(image, "skin")
    image.insert_layer(skin, None, 0)
    layer = add_layer(image, noise(1, 64), "Shading", parent=skin)
    result = dressed(map, skin)
    layer.set_name("paint")
    assert np.array_equal(result, dressed(map, skin))


@needs_models
def test_frame_count_takes_the_first_of_the_even_frames(stage):
    whole = read(stage.render(clip_frames=4))
    first = stage.render(clip_frames=4, frame_count=3)
    assert np.array_equal(read(first), whole[:, : 3 * 24])
    assert record(first)["clips"][0]["frame-count"] == 3
    again = read(stage.render(clip_frames=4, frame_count=5))
    assert np.array_equal(again, np.hstack([whole, whole[:, :24]]))


@needs_models
def test_a_pivot_on_the_frames_edge_is_kept(stage):
    assert record(stage.render(pivot_x=0, pixels_per_unit=8.0))["pivot"][0] == 0


@needs_models
def test_preview_plays_any_clip_at_the_rate_that_is_given(stage):
    model = stage.render(clips=["Walk", "Wave"])
    walk, wave = (clip["fps"] for clip in record(model)["clips"])
    report = run("preview", model, skin=stage.skin, clip="Wave", fps=float(record(model)["fps"]))[0]
    assert walk != wave and f"Frame rate: {walk:g}." in report


def test_each_layer_keeps_the_frames_within_its_layers(stage):
    options = {"frame_width": 8, "frame_height": 16, "outline": "outer", "sampling": "nearest"}
    options |= {"edges": "premultiplied", "transfer": "none", "repair": "off"}
    top = stage.layered_map
    alone = [dressed(layer, stage.skin, **options) for layer in top.get_image().get_layers()]
    result, report = run("apply", top, skin=stage.skin, each_layer=True, **options)
    assert np.array_equal([visible(read(each)) for each in result.get_image().get_layers()], alone)
    assert not idle(report)
    assert not np.array_equal(alone[0], dressed(top, stage.skin, **options | {"frame_width": 0}))


def shaders(stage, **options):
    inputs = {"map": "@map", "skin": "@skin", "output": "@out", "engine": "glsl"}
    return stage.call("export", {"contents": "shaders"} | inputs | options)[0]


def test_shaders_get_a_skin_within_the_palette(stage):
    near = np.array([[(10, 5, 0, 255), (190, 50, 30, 255)], [(50, 30, 210, 128), (0, 0, 0, 0)]])
    skin = new_layer(near.astype(np.uint8))
    report = shaders(stage, skin=skin, palette="@palette")
    expected = [[(*PALETTE[0], 255), (*PALETTE[1], 255)], [(*PALETTE[2], 128), (0, 0, 0, 0)]]
    assert np.array_equal(visible(picture(stage.out / "map_skin.png")), expected)
    assert not idle(report)

    report = shaders(stage, colors=5, shading="@shading")
    assert len(colors(picture(stage.out / "map_skin.png"))) == 5
    assert "(colors) applies only in part" in report


def test_shaders_keep_clips_in_the_record_and_the_note(stage):
    clips = {"clips": ["walk=0-2", "hit=3"], "play-once": ["hit"], "fps": 7.5}
    report = shaders(stage, **clips, downscale=2, frame_width=32, frame_height=32)
    assert not idle(report)
    with Image.open(stage.out / "map_map.png") as map:
        text = map.text["Comment"].removeprefix("skinmap-sheet ").replace("\n ", "")
    stored = json.loads(text)
    assert (stored["frame-width"], stored["frame-height"]) == (16, 16)
    assert stored["clips"] == [
        {"name": "walk", "fps": 7.5, "loop": True, "frame-count": 3, "first-cells": [0]},
        {"name": "hit", "fps": 7.5, "frame-count": 1, "first-cells": [3]},
    ]
    note = (stage.out / "map_map.txt").read_text()
    assert "walk: 0-2, loops, 7.5 frames a second\n   hit: 3-3, once, 7.5 frames" in note
