"""Render Model's parts, gear and passes."""

import numpy as np
import pytest
from character_support import (
    KNIGHT_BODY,
    KNIGHT_CLIPS,
    KNIGHT_GEAR,
    KNIGHT_OUTFIT,
    children,
    covered,
    dress,
    record,
    wear,
)
from model import blender
from model.builders import Gltf

from gimp_support import CallError, Gimp, Gio, call, corpus, load, new_layer, psnr, read, save

pytestmark = pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-render"), reason="built without models"
)

HERO = Gio.File.new_for_uri("resource:///org/skinmap/hero.glb")
FIXED = {"width": 32, "height": 32, "pixels_per_unit": 8.0, "pivot_x": 4, "pivot_y": 24}


@pytest.fixture
def trio(tmp_path):
    """Three unit triangles in a row, each half a unit nearer than the last."""
    model = Gltf().animate("scale", [0, 1], [(1, 1, 1)] * 2)
    model.document["nodes"] = [
        {"mesh": 0, "name": name, "translation": [i, 0, i / 2]}
        for i, name in enumerate(["Torso", "Body", "<Hat>"])
    ]
    model.document["scenes"][0]["nodes"] = [0, 1, 2]
    return {"model": model.save(tmp_path / "trio.gltf"), "frame_count": 1, **FIXED}


def drawn(layer):
    return [i for i in range(3) if covered(layer)[22, 5 + 8 * i]]


def test_parts_and_gear_go_to_their_layers(trio):
    assert drawn(call("render", parts=["Torso", "<Hat>"], **trio)[0]) == [0, 2]

    group, _ = call("render", parts=["Torso"], gear=["<Hat>", "Body"], gear_off=["Body"], **trio)
    layers = children(group)
    assert {name: drawn(layer) for name, layer in layers.items() if name != "Passes"} == {
        "Other parts": [0],
        "Body": [1],
        "<Hat>": [2],
    }
    assert {name for name in layers if layers[name].get_visible()} == {"Other parts", "<Hat>"}
    assert ((read(layers["<Hat>"])[..., 3] > 0) == covered(layers["<Hat>"])).all()


@pytest.mark.parametrize("argument", ["parts", "gear"])
def test_unknown_part(trio, argument):
    with pytest.raises(CallError, match="no part named “Cape”. Its parts are: Torso, Body, <Hat>"):
        call("render", **trio, **{argument: ["Cape"]})


@pytest.mark.parametrize("depth", ["8", "16"])
def test_depth_and_normals(trio, depth):
    layer, _ = call("render", normals=True, depth=depth, **trio)
    passes = {each.get_name(): each for each in layer.get_image().get_layers()}
    codes = read(passes["Depth"])[22, [5, 13, 21], :3].astype(int) @ [1 << 16, 1 << 8, 1]
    assert np.diff(codes) / 2**24 * record(layer)["depth-range"] == pytest.approx(0.5, abs=1e-4)

    # With the camera 30° to the right and 30° up, a face turned to +Z looks left and down.
    layer, _ = call("render", normals=True, depth=depth, yaw=30, pitch=30, **trio)
    (normals,) = (each for each in layer.get_image().get_layers() if each.get_name() == "Normals")
    stored = read(normals)
    assert ((stored[..., 3] > 0) == covered(layer)).all()
    assert np.abs(stored[covered(layer), :3] / 127.5 - 1 - [-0.5, -0.433, 0.75]).max() < 0.01


def test_shadow_lies_straight_below(tmp_path):
    """A level triangle, two units up, seen from 30° above."""
    model = Gltf()
    turn = [0.5**0.5, 0, 0, 0.5**0.5]
    model.document["nodes"][0] |= {"rotation": turn, "translation": [0, 2, 0]}
    shot = {"model": model.save(tmp_path / "a.gltf"), "frame_count": 1, "pitch": 30, **FIXED}
    layer, _ = call("render", shadow=True, **shot)
    shadow = read(layer.get_image().get_layers()[-1])
    rows, columns = np.nonzero(shadow[..., 3])
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (24, 27, 4, 10)
    assert not shadow[..., :3].any() and np.nonzero(covered(layer))[0].min() == 10


def test_pixel_art_style_brings_its_passes(trio):
    recorded = record(call("render", style="pixel-art", depth="8", **trio)[0])
    assert (recorded["style"], recorded["supersample"]) == ("pixel-art", 4)
    assert recorded["passes"] == ["depth", "normals"]


def compare_with_direct_renders(shot, body, gear, outfits):
    texels = np.random.default_rng(1).integers(0, 256, (16, 16, 4), np.uint8)
    texels[..., 3] = 255
    skin = new_layer(texels.repeat(8, 0).repeat(8, 1))
    group, _ = call("render", parts=body, gear=gear, **shot)
    x, y = map(int, record(group)["pivot"])
    same = {"pivot_x": x, "pivot_y": y, "pixels_per_unit": record(group)["pixels-per-unit"]}

    for outfit in outfits:
        wear(group, gear, outfit)
        stacked = dress(group, skin)
        direct = dress(call("render", parts=body + outfit, **shot, **same)[0], skin)
        equal = (stacked == direct).all(axis=2)[(stacked[..., 3] | direct[..., 3]) > 0].mean()
        print(f"{outfit}: {equal:.4%} of covered pixels are equal")
        assert equal >= 0.999


@pytest.mark.parametrize("supersample", [1, 3])
def test_stacked_gear_equals_a_direct_render(supersample):
    shot = {"model": HERO, "clip": "Attack", "clip_frames": 3, "directions": 3, "pivot": "feet"}
    shot |= {"width": 48, "height": 48, "pitch": 20, "supersample": supersample}
    gear = ["Helmet", "Sword", "Shield"]
    compare_with_direct_renders(shot, ["Walker"], gear, [gear, ["Shield"]])


def test_knight_stacks_as_he_renders():
    shot = {"model": corpus("characters/Knight.glb"), "clips": KNIGHT_CLIPS, "clip_frames": 2}
    shot |= {"width": 64, "height": 64, "directions": 4, "pitch": 30, "supersample": 2}
    shot["pivot"] = "feet"
    compare_with_direct_renders(shot, KNIGHT_BODY, KNIGHT_GEAR, [KNIGHT_OUTFIT])


@pytest.mark.slow
def test_stacked_knight_matches_blender(tmp_path):
    shot = {"model": corpus("characters/Knight.glb"), "clips": KNIGHT_CLIPS[1:], "clip_frames": 2}
    shot |= {"yaw": 20, "pitch": 30, "directions": 3}
    frame = {"width": 64, "height": 64, "supersample": 4, "pivot": "feet"}
    frame["loop"] = shot["clips"]  # Blender's script spaces the frames as in a loop.
    group, _ = call("render", parts=KNIGHT_BODY, gear=KNIGHT_GEAR, open_skin=True, **shot, **frame)
    (skin,) = set(Gimp.get_images()) - {group.get_image()}
    save(skin, tmp_path / "skin.png")
    wear(group, KNIGHT_GEAR, KNIGHT_OUTFIT)
    ours = dress(group, skin.get_layers()[0])

    cells = [[direction, index] for direction in range(3) for index in range(4)]
    shot |= {"pivot": record(group)["pivot"], "pixels_per_unit": record(group)["pixels-per-unit"]}
    shot |= {"parts": KNIGHT_BODY + KNIGHT_OUTFIT, "skin": tmp_path / "skin.png"}
    blender.render(tmp_path, **shot, size=64, kept=cells)
    theirs = np.zeros_like(ours)
    for direction, index in cells:
        y, x = 64 * (index // 2 * 3 + direction), 64 * (index % 2)
        theirs[y : y + 64, x : x + 64] = read(load(tmp_path / f"{direction}-{index}.png"))

    print(f"PSNR against Cycles: {psnr(ours, theirs):.1f} dB")
    assert psnr(ours, theirs) >= 35


def test_gear_as_layers_holds_the_cells_of_the_sheet(trio):
    shot = {**trio, "gear": ["<Hat>"], "directions": 2, "pivot_x": 16, "pixels_per_unit": 4.0}
    sheet = children(call("render", **shot)[0])["<Hat>"]
    frames = children(call("render", layout="layers", **shot)[0])["<Hat>"].get_children()
    assert covered(sheet).any()
    assert (np.vstack([read(frame) for frame in frames[::-1]]) == read(sheet)).all()
