"""Filtering stays inside an island, however small the sprite and however close the islands."""

import json
import struct

import cv2
import numpy as np
import pytest

from gimp_support import SOURCE, Gimp, add_layer, call, corpus, load, new_layer, read

SIDE = 1024
RED = 255, 0, 0, 255
needs_models = pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-render"), reason="built without models"
)


def uv_triangles(path):
    data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    gltf = json.loads(data[20 : 20 + length])

    def values(index, width):
        accessor = gltf["accessors"][index]
        view = gltf["bufferViews"][accessor["bufferView"]]
        kind = np.dtype({5121: "u1", 5123: "u2", 5125: "u4", 5126: "f4"}[accessor["componentType"]])
        start = 28 + length + view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        strides = view.get("byteStride", width * kind.itemsize), kind.itemsize
        return np.ndarray((accessor["count"], width), kind, data, start, strides)

    for part in (part for mesh in gltf["meshes"] for part in mesh["primitives"]):
        uvs = values(part["attributes"]["TEXCOORD_0"], 2)
        yield from uvs[values(part["indices"], 1).reshape(-1, 3)]


def islands(path):
    """The texels within 4 of any triangle."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    for triangle in uv_triangles(path):
        cv2.fillConvexPoly(mask, np.int32((triangle * SIDE - 0.5) * 16), 1, shift=4)
    return cv2.distanceTransform(1 - mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) <= 4


def gray(levels):
    return np.dstack([levels] * 3 + [np.full_like(levels, 255)]).astype(np.uint8)


def dress(placement, skin):
    return read(call("apply", image=placement.get_image(), map=placement, skin=skin)[0])


def render(model, **options):
    size = {"width": 64, "height": 64, "frame_count": 1, "directions": 8, "pitch": 20}
    return call("render", model=model, materials="shared", **size | options)[0]


@needs_models
@pytest.mark.parametrize("name", ["Knight.glb", "kenney/character-soldier.glb"])
def test_nothing_comes_from_between_islands(name):
    model = corpus("characters") / name
    skin = new_layer(gray(np.where(islands(model), 0, 255)))
    sprites = dress(render(model), skin)
    assert (sprites[..., 3] == 255).sum() > 2000
    assert ((sprites[..., 0] > 32) & (sprites[..., 3] > 0)).sum() == 0


def paint_lines(model, **options):
    """Red pencil lines, painted back on a white skin: where they were, the sprite, the report."""
    placement = render(model, directions=1, **options)
    image = placement.get_image()
    skin = new_layer(gray(np.full((SIDE, SIDE), 255)))
    stroke = np.zeros((64, 64, 4), np.uint8)
    stroke[22:48:6] = stroke[:, 30] = RED
    stroke[read(placement)[..., 2] == 0] = 0
    drawn = stroke[..., 3] > 0
    assert drawn.sum() > 40

    painting = add_layer(image, stroke)
    layer, report = call("paint-back", image=image, map=placement, skin=skin, painting=painting)
    painted = read(layer)
    merged = np.where(painted[..., 3:] > 0, painted, read(skin))
    return drawn, dress(placement, new_layer(merged)), report


@needs_models
@pytest.mark.parametrize("name", ["walker.glb", "hero.glb", "Knight.glb"])
@pytest.mark.parametrize("layout", ["model", "paintable"])
def test_pencil_stroke_comes_back_as_drawn(name, layout):
    folder = corpus("characters") if name == "Knight.glb" else SOURCE / "sample"
    drawn, sprite, report = paint_lines(folder / name, skin_layout=layout)
    tinted = ~drawn & (sprite[..., 3] > 0) & (sprite[..., 1] < 255 - 32)

    assert (sprite[drawn] == RED).all()
    if (name, layout) == ("Knight.glb", "model"):
        assert "UVs overlap" in report
    else:
        assert tinted.sum() <= drawn.sum() / 20
        assert "UVs overlap" not in report


@needs_models
@pytest.mark.parametrize("name", ["walker.glb", "Knight.glb"])
def test_template_follows_the_islands(name):
    model = (corpus("characters") if name == "Knight.glb" else SOURCE / "sample") / name
    placement = render(model)
    guide, _ = call("template", image=placement.get_image(), map=placement, width=SIDE, height=SIDE)
    used, inside = read(guide)[..., 3] == 128, islands(model)

    assert used.sum() > inside.sum() / 10
    assert not (used & ~inside).any()


def test_blue_that_is_only_noise_is_no_coverage():
    placement = load(corpus("renders/maps/faint-blue.exr"))
    assert (dress(placement, new_layer(gray(np.full((64, 64), 90)))) == (90, 90, 90, 255)).all()
