"""The glTF reader against the specification, worked by hand, and against gltfpack's output."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from model.builders import TRIANGLE, Gltf
from model.support import corners, load, near, pose_error, poses

from gimp_support import SOURCE

ASSIMP = Path("/usr/share/assimp/models")
SQUARE = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]
HIDDEN = {"KHR_node_visibility": {"visible": False}}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.gltf"


def area(triangles):
    sides = triangles[:, 1:, :3] - triangles[:, :1, :3]
    return np.cross(sides[:, 0], sides[:, 1]) / 2


@pytest.mark.parametrize(
    ("dtype", "stored", "normalized", "value"),
    [
        ("u1", 51, True, 0.2),
        ("<u2", 13107, True, 0.2),
        ("i1", -128, True, -1),
        ("<i2", -3, False, -3),
    ],
)
def test_whole_numbers(path, dtype, stored, normalized, value):
    model = Gltf()
    for name, width in ("POSITION", 3), ("TEXCOORD_0", 2):
        values = stored * np.array(TRIANGLE)[:, :width]
        model.primitive["attributes"][name] = model.accessor(values, dtype)
        model.document["accessors"][-1]["normalized"] = normalized
    assert corners(model.save(path))[0, 1, :5] == near([value, 0, 0, value, 0])


def test_interleaved_and_sparse_vertices(path):
    model = Gltf()
    view = model.view(np.array([(*corner, 7, 8) for corner in TRIANGLE], "<f4"))
    model.document["bufferViews"][view]["byteStride"] = 20
    positions, uvs = model.document["accessors"]
    uvs |= {"bufferView": view, "byteOffset": 12}
    positions["bufferView"] = view
    positions["sparse"] = {
        "count": 1,
        "indices": {"bufferView": model.view(np.array([2], "u1")), "componentType": 5121},
        "values": {"bufferView": model.view(np.array([0, 5, 0], "<f4"))},
    }
    assert corners(model.save(path))[0, 1:, :5] == near([(1, 0, 0, 7, 8), (0, 5, 0, 7, 8)])


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 2, 3]), (6, [0, 1, 3, 2])])
def test_strips_and_fans_keep_their_winding(path, mode, order):
    model = Gltf()
    model.primitive |= {"mode": mode, "indices": model.accessor(order, "u1")}
    model.primitive["attributes"] = {"POSITION": model.accessor(SQUARE)}
    assert area(corners(model.save(path))) == near([(0, 0, 0.5)] * 2)


def test_faces_without_normals_are_flat(path):
    model = Gltf()
    model.primitive["indices"] = model.accessor([0, 1, 2, 0, 2, 3], "u1")
    model.primitive["attributes"] = {"POSITION": model.accessor([*TRIANGLE, (0, 0, 1)])}
    assert corners(model.save(path))[..., 5:] == near([[(0, 0, 1)] * 3, [(1, 0, 0)] * 3])


def test_second_set_of_joints_and_no_bind_matrices(path):
    model = Gltf()
    model.document["nodes"] = [{"mesh": 0, "skin": 0}, {}, {"translation": [0, 0, 10]}]
    model.document["skins"] = [{"joints": [1, 2]}]
    for number, weight in enumerate([204, 51]):
        model.primitive["attributes"] |= {
            f"JOINTS_{number}": model.accessor([(number, 0, 0, 0)] * 3, "u1"),
            f"WEIGHTS_{number}": model.accessor([(weight, 0, 0, 0)] * 3, "u1"),
        }
    assert corners(model.save(path))[0, 1, :3] == near([1, 0, 2])


def test_transform_of_another_uv_set(path):
    model = Gltf()
    model.primitive["attributes"]["TEXCOORD_2"] = model.accessor([(0, 0), (1, 0), (0, 1)])
    model.primitive["attributes"]["TEXCOORD_0"] = model.accessor([(0, 0)] * 3)
    transform = {"texCoord": 2, "offset": [0, 1], "rotation": np.pi / 2, "scale": [0.5, 0.25]}
    use = {"index": 0, "extensions": {"KHR_texture_transform": transform}}
    model.paint({"pbrMetallicRoughness": {"baseColorTexture": use}}, np.zeros((1, 1, 4)))
    assert corners(model.save(path))[0, :, 3:5] == near([(0, 1), (0, 0.5), (0.25, 1)])


def test_instances(path):
    model = Gltf()
    copies = {"attributes": {"TRANSLATION": model.accessor([(0, 0, 1), (0, 0, 2)])}}
    model.document["nodes"][0] |= {
        "name": "Tree",
        "scale": [1, 1, 3],
        "extensions": {"EXT_mesh_gpu_instancing": copies},
    }
    assert corners(model.save(path))[:, 0, 2] == near([3, 6])
    assert load(path, "--mesh")["parts"] == ["Tree", "Tree (2)"]


def test_visibility_is_inherited_and_animated(path):
    model = Gltf().animate("pointer", [0, 1], [0, 1], curve="STEP", dtype="u1")
    pointer = {"pointer": "/nodes/0/extensions/KHR_node_visibility/visible"}
    target = {"path": "pointer", "extensions": {"KHR_animation_pointer": pointer}}
    model.document["animations"][0]["channels"][0]["target"] = target
    model.document["nodes"] = [{"children": [1], "extensions": HIDDEN}, {"mesh": 0}]
    hidden, shown = poses(model.save(path), 0.5, 1)
    assert np.ptp(hidden, axis=0) == near([0, 0, 0])
    assert shown == near(TRIANGLE)


def test_materials_keep_the_order_that_released_skins_were_painted_for(path):
    model = Gltf()
    model.document["materials"] = [{"name": name} for name in "ABCD"]
    uses = [{}, {"material": 0}, {"material": 3}, {"material": 1}]
    model.document["meshes"] = [{"primitives": [model.primitive | use]} for use in uses]
    model.document["nodes"] = [{"mesh": 0}, {"mesh": 1, "children": [2]}, {"mesh": 2}, {"mesh": 3}]
    model.document["scenes"] = [{"nodes": [0, 1, 3]}]
    assert load(model.save(path), "--mesh")["materials"] == ["D", "A", "B", "Unnamed"]


def test_layout_of_the_text_does_not_matter(path):
    model = Gltf()
    model.document["nodes"][0]["extras"] = [None, "text"]
    expected = corners(model.save(path))
    del model.document["scene"], model.document["scenes"]
    text = json.dumps(model.document, sort_keys=True, indent=1).replace(
        '"count": 3', '"count": 3.0'
    )
    renamed = path.with_name("B É.GLB")
    renamed.write_text("\ufeff" + text, newline="\r\n")
    assert corners(renamed) == near(expected)


@pytest.mark.parametrize("options", ["", "-c", "-cc", "-cf", "-cc -vpf -vtf", "-noq -c"])
def test_packed_by_gltfpack(tmp_path, options):
    plain, packed = SOURCE / "sample/walker.glb", tmp_path / "packed.glb"
    subprocess.run(
        ["gltfpack", "-i", plain, "-o", packed, "-af", "96", *options.split()], check=True
    )
    at_rest = [corners(each)[..., :5].reshape(-1, 5) for each in (packed, plain)]
    moved = [poses(each, 0.25, clip="Walk")[0] for each in (packed, plain)]
    # gltfpack keeps 14 bits of a position and 12 of a rotation or a UV.
    assert pose_error(*at_rest) < 1e-3
    assert pose_error(*moved) < 2e-3


def test_draco_matches_the_plain_file():
    packed = corners(ASSIMP / "glTF2/draco/2CylinderEngine.gltf")
    plain = corners(ASSIMP / "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb")
    assert (
        pose_error(*(np.unique(each[..., :3].reshape(-1, 3), axis=0) for each in (packed, plain)))
        < 1e-3
    )
    sizes = [np.linalg.norm(area(each), axis=1).sum() for each in (packed, plain)]
    assert sizes[0] == pytest.approx(sizes[1], rel=0.01)


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"nodes": [{"mesh": 0, "children": [1]}, {"children": [0]}]}, "nodes["),
        ({"nodes": [{"mesh": 5}]}, "nodes[0]"),
        ({"meshes": [{"primitives": [{"attributes": {"POSITION": 1}}]}]}, "accessors[1]"),
        ({"bufferViews": [{"buffer": 0, "byteLength": 999}]}, "bufferViews[0]"),
    ],
)
def test_damage_is_located(path, change, place):
    model = Gltf()
    model.document |= change
    error = load(model.save(path))["error"]
    assert "damaged" in error and place in error


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"extensionsRequired": ["ACME_nurbs"]}, "extension ACME_nurbs"),
        ({"nodes": [{}]}, "animation but no mesh"),
        ({"nodes": [{}], "animations": []}, "no faces"),
        ({"asset": {"version": "1.0"}}, "not glTF 2"),
    ],
)
def test_whole_gltf_file_is_not_called_damaged(path, change, cause):
    model = Gltf().animate("translation", [0, 1], [(0, 0, 0), (1, 0, 0)])
    model.document |= change
    error = load(model.save(path))["error"]
    assert cause in error and "truncated" not in error


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("a.fbx", "<!DOCTYPE html>\n<html></html>\n", "web page"),
        (
            "a.fbx",
            "; FBX 6.1.0\nFBXHeaderExtension: {\nFBXVersion: 6100\n}\n",
            "older than FBX 2011",
        ),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n", "no faces"),
    ],
)
def test_whole_file_of_another_kind_is_not_called_damaged(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    error = load(tmp_path / name)["error"]
    assert cause in error and "truncated" not in error
