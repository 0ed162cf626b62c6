"""Render Model, called as a script calls it."""

import base64
import io
from pathlib import Path

import numpy as np
import pytest
from character_support import record
from model import blender
from model.builders import Gltf
from PIL import Image

from gimp_support import CallError, Gimp, Gio, call, corpus, load, new_layer, pdb, psnr, read

pytestmark = pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-render"), reason="built without models"
)

SMALL = {"width": 10, "height": 10}
SAMPLE = "resource:///org/skinmap/walker.glb"


@pytest.fixture
def slider(tmp_path):
    """A unit triangle that slides one unit right in a second, and three in its other clip."""
    model = Gltf().animate("translation", [0, 1], [(0, 0, 0), (1, 0, 0)], name="Slide <b>")
    model.animate("translation", [0, 0.5, 1], [(0, 0, 0), (3, 0, 0), (0, 0, 0)], name="Cycle")
    return model.save(tmp_path / "slider.gltf")


def covered_columns(pixels):
    columns = np.flatnonzero(pixels[..., 2].any(axis=0))
    return columns.min(), columns.max()


def test_sheet_has_one_framing_and_a_record(slider):
    layer, _ = call("render", model=slider, fps=2, directions=2, supersample=4, **SMALL)
    pixels = read(layer, np.uint16)
    assert pixels.shape == (80, 120, 4)
    assert set(np.unique(pixels[..., 2])) == {0, 65535}
    assert (pixels[..., 3] == 65535).all()

    # Two units span 32 pixels, after a margin of 4.
    cells = [pixels[y : y + 40, x : x + 40] for y in (0, 40) for x in (0, 40, 80)]
    assert [covered_columns(cell)[0] for cell in cells[:3]] == [4, 12, 20]
    assert [covered_columns(cell)[1] for cell in cells[3:]] == [35, 27, 19]
    assert cells[0][27, 6, :2] / 65535 == pytest.approx([2.5 / 16, 0.5 / 16], abs=1e-5)

    expected = {"frame-width": 40, "frame-height": 40, "frame-count": 6, "supersample": 4, "fps": 2}
    expected |= {"encoding": "scaled", "yaws": [0, 180], "pivot": [5, 7], "pixels-per-unit": 4}
    assert expected.items() <= record(layer).items()
    assert record(layer)["clips"] == [
        {"name": "Slide <b>", "fps": 2, "frame-count": 3, "first-cells": [0, 3]}
    ]


def test_layers_hold_the_cells_of_the_sheet(slider):
    shot = {"model": slider, "fps": 2, "directions": 2, "depth": "8", "shading": True, **SMALL}
    sheet, _ = call("render", **shot)
    first, _ = call("render", layout="layers", **shot)
    assert first.get_image().get_precision() == Gimp.Precision.U8_NON_LINEAR

    group, *layers = reversed(first.get_image().get_layers())
    assert layers[0] == first
    assert layers[4].get_name() == "slider Slide <b> 180° 001 (500ms) (replace)"
    shading = sheet.get_image().get_layers()[1]
    assert not group.get_visible() and not shading.get_visible()
    for whole, parts in (sheet, layers), (shading, group.get_children()[::-1]):
        cells = [read(part) for part in parts]
        assert (read(whole) == np.vstack([np.hstack(cells[:3]), np.hstack(cells[3:])])).all()


def test_cycle_drops_its_repeated_frame_and_starts_again(slider):
    whole, report = call("render", model=slider, clip="Cycle", fps=4, **SMALL)
    assert whole.get_width() == 40
    assert "cycle" in report and record(whole)["clips"][0]["loop"]
    twice, _ = call("render", model=slider, clip="Cycle", fps=4, frame_count=8, **SMALL)
    assert (read(twice) == np.hstack([read(whole)] * 2)).all()


def test_fewer_frames_keep_the_framing(slider):
    whole, _ = call("render", model=slider, fps=2, **SMALL)
    first, _ = call("render", model=slider, fps=2, frame_count=1, **SMALL)
    assert (read(first) == read(whole)[:, :10]).all()


def test_all_clips_share_a_framing(slider):
    shot = {"model": slider, "fps": 2, "frame_count": 1, "fit": "all-clips", "width": 34}
    slide, report = call("render", **shot)
    assert "One unit is 8 pixels" in report
    assert (read(slide) == read(call("render", clip="Cycle", **shot)[0])).all()


def test_each_obj_file_is_a_frame_at_any_rate(tmp_path):
    for number in range(3):
        text = f"v 0 0 0\nv 1 0 0\nv {number % 2} 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
        (tmp_path / f"flag_{number}.obj").write_text(text)
    layer, _ = call("render", model=tmp_path / "flag_1.obj", fps=12, **SMALL)
    assert [read(layer)[2, x, 2] for x in (1, 8, 11, 18, 21, 28)] == [255, 0, 0, 255, 255, 0]
    assert record(layer)["fps"] == 12


def test_own_textures_fill_their_regions(tmp_path):
    texture = np.arange(32, dtype=np.uint8).reshape(2, 4, 4) * 8
    encoded = io.BytesIO()
    Image.fromarray(texture).save(encoded, "png")
    (tmp_path / "my coat.png").write_bytes(encoded.getvalue())
    inline = "data:image/png;base64," + base64.b64encode(encoded.getvalue()).decode()

    model = Gltf().animate("scale", [0, 1], [(1, 1, 1), (2, 2, 2)])
    model.document["images"] = [{"uri": uri} for uri in (inline, "my%20coat.png", "lost.png")]
    model.document["textures"] = [{"source": i} for i in range(3)]
    looks = [{"baseColorTexture": {"index": i}} for i in range(3)]
    looks[2]["baseColorFactor"] = [1, 0.5, 0, 1]
    model.document["materials"] = [
        {"name": name, "pbrMetallicRoughness": look, "alphaMode": "BLEND"}
        for name, look in zip("ABC", looks, strict=True)
    ]
    model.document["meshes"][0]["primitives"] = [
        {**model.primitive, "material": i} for i in range(3)
    ]

    layer, report = call("render", model=model.save(tmp_path / "a.gltf"), open_skin=True, **SMALL)
    (image,) = (each for each in Gimp.get_images() if each != layer.get_image())
    skin = read(image.get_layers()[0])
    assert (skin[:2] == np.hstack([texture, texture])).all()
    assert (skin[2:, :4] == [255, 188, 0, 255]).all()
    assert "Column 0, row 1: “C”" in report
    assert "texture of “C” cannot be read" in report


@pytest.mark.parametrize(
    ("options", "frames"),
    [({}, 1), ({"clip_frames": 8, "fit": "all-clips"}, 1), ({"frame_count": 3}, 3)],
)
def test_model_with_no_animation_stands_still(tmp_path, options, frames):
    path = Gltf().save(tmp_path / "statue.gltf")
    layer, report = call("render", model=path, directions=4, **options, **SMALL)
    assert (layer.get_width(), layer.get_height()) == (10 * frames, 40)
    assert covered_columns(read(layer)[:10, :10])[0] == 1
    assert "statue.gltf” has no animation" in report
    with pytest.raises(CallError, match="statue.gltf” has no animation"):
        call("render", model=path, clips=["Walk"])


def test_model_without_uvs(tmp_path):
    model = Gltf().animate("scale", [0, 1], [(1, 1, 1), (2, 2, 2)])
    del model.primitive["attributes"]["TEXCOORD_0"]
    path = model.save(tmp_path / "a.gltf")
    assert "no UV" in call("render", model=path, **SMALL)[1]
    assert "Warning" not in call("render", model=path, skin_layout="paintable", **SMALL)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"clip": "Jump"}, "Slide <b>, Cycle"),
        ({"width": 4096, "supersample": 8}, "at most 16384 pixels"),
        ({"width": 4096, "height": 4096, "directions": 16}, "megapixels"),
        ({"frame_count": 5000, "layout": "layers"}, "4096 layers"),
        ({"frame_count": 5000, "directions": 2}, "524288 pixels"),
    ],
)
def test_refusal_leaves_no_image(slider, arguments, cause):
    with pytest.raises(CallError, match=cause):
        call("render", model=slider, **arguments)
    assert not Gimp.get_images()


@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        ("Collada/anims_with_full_rotations_between_keys.DAE", None),
        ("Collada/box_nested_animation.dae", None),
        ("Collada/library_animation_clips.dae", None),
        ("FBX/animation_with_skeleton.fbx", None),
        ("FBX/huesitos.fbx", None),
        ("glTF2/glTF-Sample-Models/AnimatedMorphCube-glTF/AnimatedMorphCube.gltf", None),
        ("glTF2/simple_skin/simple_skin.gltf", None),
        ("glTF/CesiumMilkTruck/CesiumMilkTruck.gltf", "not glTF 2"),
        ("X/Testwuson.X", "supported format"),
        ("MD2/sydney.md2", "supported format"),
    ],
)
def test_animated_models_of_assimp(name, refusal):
    shot = {"model": Path("/usr/share/assimp/models") / name, "width": 200, "height": 200, "fps": 5}
    if refusal:
        with pytest.raises(CallError, match=refusal):
            call("render", **shot)
    else:
        pixels = read(call("render", yaw=30, pitch=30, frame_count=4, **shot)[0])
        frames = np.hsplit(pixels, pixels.shape[1] // 200)
        assert all(frame[..., 2].any() for frame in frames)
        assert any((frame != frames[0]).any() for frame in frames)


def test_sample_is_built_in():
    layer, report = call("render", model=Gio.File.new_for_uri(SAMPLE), open_skin=True)
    assert record(layer)["frame-count"] > 1
    assert read(layer)[..., 2].any()
    assert "Warning" not in report


def test_record_survives_png(slider, tmp_path):
    layer, _ = call("render", model=slider, fps=2, supersample=4, **SMALL)
    path = tmp_path / "map.png"
    options = {"include_comment": True, "include_thumbnail": False}
    pdb("file-png-export", run_mode=1, image=layer.get_image(), file=path, **options)
    reopened = load(path)
    skin = new_layer(np.full((4, 4, 4), 255, np.uint8))
    sprite, _ = call("apply", image=reopened.get_image(), drawables=[reopened], skin=skin)
    assert (sprite.get_width(), sprite.get_height()) == (30, 10)


@pytest.mark.slow
def test_skinned_fox_matches_blender(tmp_path):
    shot = {"model": corpus("renders/Fox.glb"), "clip": "Walk", "yaw": 50, "pitch": 25}
    skin = corpus("renders/skins/1024.png")
    blender.render(tmp_path, **shot, skin=skin, size=160, frames=[5], directions=1, kept=[[0, 5]])

    layer, _ = call("render", **shot, width=160, height=160, supersample=4, frame_count=6)
    sprite, _ = call("apply", image=layer.get_image(), drawables=[layer], skin=load(skin))
    score = psnr(read(sprite)[:, 800:], read(load(tmp_path / "0-5.png")))
    print(f"PSNR against Cycles: {score:.1f} dB")
    assert score >= 40


@pytest.mark.parametrize("side", [128, 256, 512])
def test_eight_bit_map_of_a_corner_of_the_skin_is_not_taken_for_texel_numbers(tmp_path, side):
    corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.3 0.6\nvt 0.4 0.6\nvt 0.3 0.7\nf 1/1 2/2 3/3\n"
    (tmp_path / "corner.obj").write_text(corners)
    placement, _ = call("render", model=tmp_path / "corner.obj", frame_count=1, depth="8")
    texels = np.zeros((side, side, 4), np.uint8)
    patch = slice(side // 4, side * 7 // 16)
    texels[patch, patch] = 10, 200, 30, 255

    sprite, report = call(
        "apply", image=placement.get_image(), map=placement, skin=new_layer(texels)
    )
    covered = read(placement)[..., 2] > 0
    assert covered.any() and (read(sprite)[covered] == [10, 200, 30, 255]).all()
    assert "Warning" not in report
