"""Bakes against hand calculation, true poses, an independent decoder and Blender."""

import json
import re
import shutil

import numpy as np
import pytest
from model.builders import TRIANGLE, Gltf
from vat.support import (
    WALKER,
    ToolError,
    bake,
    blender,
    openvat,
    play,
    read_image,
    read_mesh,
    slider,
)

from gimp_support import corpus

REST = (0, 0, 0)
FIVE = {
    "points": [(0, 0, 0), (1, 0, 0), (0, 1, 0), (2, 2, 0), (3, 2, 1)],
    "faces": [0, 1, 2, 2, 3, 4],
}


def near(expected, tolerance=1e-5):
    return pytest.approx(np.array(expected, float), abs=tolerance)


def sidecar(folder):
    return json.loads(next(folder.glob("*-remap_info.json")).read_text())


def stated_error(report):
    return float(re.search(r"error: (\S+) model units", report)[1])


def test_rest_is_the_middle_of_even_bounds(tmp_path):
    bake(slider(tmp_path / "m.gltf", [REST, (1, 1, 1), (-1, -1, -1)]), tmp_path / "out", fps=1)
    assert read_image(tmp_path / "out/m_vat.exr")[0, :, :3].tolist() == [[0.5] * 3] * 3
    assert sidecar(tmp_path / "out")["os-remap"] == {"Min": [-1] * 3, "Max": [1] * 3, "Frames": 3}


def test_offsets_and_normals_are_stored_z_up(tmp_path):
    bake(slider(tmp_path / "m.gltf", [REST, (1, 3, -2)]), tmp_path / "out", fps=1)
    assert sidecar(tmp_path / "out")["os-remap"]["Max"] == [1, 2, 3]
    assert read_image(tmp_path / "out/m_vnrm.exr")[1, 0, :3] == near([0.5, 0, 0.5])
    assert play(tmp_path / "out/m.glb").positions[1] == near(np.add(TRIANGLE, (1, 3, -2)))


@pytest.mark.parametrize("mesh", ["glb", "fbx"])
def test_wrapped_vertices_decode_in_every_frame(tmp_path, mesh):
    keys = [(1, 1, 1), (2, 3, 4), (-1, 5, 0.5)]
    model = Gltf()
    model.primitive["attributes"] = {"POSITION": model.accessor(FIVE["points"])}
    model.primitive["indices"] = model.accessor(FIVE["faces"], "<u2")
    model.animate("scale", range(3), keys).save(tmp_path / "m.gltf")
    bake(tmp_path / "m.gltf", tmp_path / "out", fps=1, max_width=4, mesh_format=mesh)

    assert read_image(tmp_path / "out/m_vat.exr").shape[:2] == (6, 4)
    for pose, key in zip(play(tmp_path / f"out/m.{mesh}").positions, keys, strict=True):
        expected = np.unique(np.multiply(FIVE["points"], key), axis=0)
        assert np.unique(pose.round(4), axis=0) == near(expected)


def test_clips_follow_each_other_in_the_order_asked(tmp_path):
    model = slider(tmp_path / "m.gltf", [REST, (1, 0, 0)], [REST, (0, 2, 0), REST], [REST, REST])
    bake(model, tmp_path / "out", fps=2, clips="B,A,B")
    assert list(sidecar(tmp_path / "out")["animations"].items()) == [
        ("B", {"startFrame": 1, "endFrame": 5, "framerate": 2, "looping": True}),
        ("A", {"startFrame": 6, "endFrame": 8, "framerate": 2, "looping": False}),
    ]
    assert re.search(r"5 +7 +2 +no +A", (tmp_path / "out/m_vat.txt").read_text())


@pytest.mark.parametrize(
    ("scale", "pixels"),
    [(2.5, [[0, 0, 0, 2], [128, 0, 0, 255]]), (768.25, [[0, 0, 3, 0], [64, 0, 0, 255]])],
)
def test_classic_texture_holds_its_scale(tmp_path, scale, pixels):
    model = slider(tmp_path / "m.gltf", [(0, 0, scale / 5), (-scale, 0, 0)])
    bake(model, tmp_path / "out", fps=1, format="classic", normals=0)
    texture = tmp_path / f"out/m_vat_scale{scale:.6f}.png"
    stored = np.round(read_image(texture) * 255)

    assert stored.shape[:2] == (3, 3)
    assert stored[2, :2].tolist() == pixels
    assert stored[:2, 0].tolist() == [[128, 102, 128, 255], [0, 128, 128, 255]]
    assert not list(texture.parent.glob("*.json")) + list(texture.parent.glob("*vnrm*"))
    assert play(texture).positions[1] == near(np.add(TRIANGLE, (-scale, 0, 0)), scale / 254)


@pytest.mark.parametrize("format", ["png16", "png8", "classic"])
def test_report_gives_the_true_error(tmp_path, format):
    bake(WALKER, tmp_path / "exact", clips="Walk")
    report = bake(WALKER, tmp_path / "out", clips="Walk", format=format)
    exact, rough = (play(tmp_path / f / "walker.glb").positions for f in ("exact", "out"))
    worst = np.linalg.norm(exact - rough, axis=2).max()
    assert stated_error(report) == pytest.approx(worst, rel=0.03)


def test_flat_shading_and_first_uvs_survive(tmp_path):
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    faces = [(axis, side) for axis in range(3) for side in (0, 1)]
    points = [np.roll((side, *c), axis) for axis, side in faces for c in corners]
    normals = [np.roll((2 * side - 1, 0, 0), axis) for axis, side in faces for _ in corners]
    uvs = [(i / 32, 0.25) for i in range(24)]
    model = Gltf()
    model.primitive["attributes"] = {
        "POSITION": model.accessor(points),
        "NORMAL": model.accessor(normals),
        "TEXCOORD_0": model.accessor(uvs),
    }
    indices = [4 * face + i for face in range(6) for i in (0, 1, 2, 0, 2, 3)]
    model.primitive["indices"] = model.accessor(indices, "<u2")
    model.animate("translation", [0, 1], [REST, (1, 0, 0)]).save(tmp_path / "m.gltf")
    bake(tmp_path / "m.gltf", tmp_path / "out", fps=1)

    mesh, _ = read_mesh(tmp_path / "out/m.glb")
    order = mesh["TEXCOORD_0"][:, 0].argsort()
    assert mesh["TEXCOORD_0"][order] == near(uvs)
    assert mesh["NORMAL"][order] == near(normals)
    assert play(tmp_path / "out/m.glb").normals[1][order] == near(normals)


def test_mirrored_part_still_faces_out(tmp_path):
    model = Gltf().animate("translation", [0, 1], [REST, (1, 0, 0)])
    model.document["nodes"][0]["scale"] = [-1, 1, 1]
    bake(model.save(tmp_path / "m.gltf"), tmp_path / "out", fps=1)
    mesh, _ = read_mesh(tmp_path / "out/m.glb")
    a, b, c = mesh["POSITION"][mesh["indices"].ravel()]
    assert np.cross(b - a, c - a) == near([0, 0, 1])


def test_model_in_the_output_folder_is_never_replaced(tmp_path):
    model = shutil.copy(WALKER, tmp_path)
    for source in (model, model, WALKER):
        assert "walker_baked" in bake(source, tmp_path, clips="Walk")
    assert (tmp_path / "walker.glb").read_bytes() == WALKER.read_bytes()
    assert sorted(p.name for p in tmp_path.glob("*.glb")) == ["walker.glb", "walker_baked.glb"]


def test_leftovers_are_named_and_not_played(tmp_path):
    out = tmp_path / "out"
    bake(slider(tmp_path / "m.gltf", [REST, (1, 0, 0), REST]), out, fps=1)
    report = bake(slider(tmp_path / "m.gltf", [REST, (0, 2, 0)]), out, fps=1, format="png16")
    assert "“m_vat.exr” is left from an earlier bake" in report
    assert play(out / "m.glb").positions[1, 0] == near([0, 2, 0])
    assert not list(out.glob(".*"))


def test_names_stay_text(tmp_path):
    name = 'a "b" \\ }, ] @MIN@ é'
    model = Gltf().animate("translation", [0, 1], [REST, (1, 0, 0)], name=name)
    bake(model.save(tmp_path / 'x" {(@MIN@ é.v2.gltf'), tmp_path / "out", fps=1)
    shader = tmp_path / "out/x_ {(@MIN@ é.v2_vat_unity.shader"

    assert list(sidecar(tmp_path / "out")["animations"]) == [name]
    assert 'Shader "Skinmap/VAT/x_____MIN__é_v2"' in shader.read_text()
    assert play(shader, clip=name).count == 2


@pytest.mark.parametrize(
    ("keys", "arguments", "cause"),
    [
        (None, {}, "no animation"),
        ([REST, REST], {"clips": "Jump"}, "Jump"),
        ([REST, REST], {"format": "classic", "max_width": 2}, "cannot wrap.*width of 3"),
        ([REST] * 30, {"fps": 240, "max_width": 1}, "1 × 20883, past the limit"),
        ([REST, (1e20, 0, 0)], {}, "infinity"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(tmp_path, keys, arguments, cause):
    with pytest.raises(ToolError, match=cause):
        bake(slider(tmp_path / "m.gltf", *[keys] if keys else []), tmp_path / "out", **arguments)
    assert not list(tmp_path.glob("out/*"))


@pytest.mark.parametrize(("format", "most"), [("exr", 6e-7), ("png16", 6e-6), ("png8", 1.5e-3)])
def test_fox_decodes_to_its_true_poses(tmp_path, format, most):
    decoder = openvat()
    bake(corpus("renders/Fox.glb"), tmp_path, fps=24, format=format, max_width=1000)
    poses, description = decoder.decode(tmp_path), sidecar(tmp_path)
    half_step = np.subtract(description["os-remap"]["Max"], description["os-remap"]["Min"]) / 510

    worst = 0
    for path in corpus("vat/fox-poses").glob("*.obj"):
        clip, frame = path.stem.split("_")
        lines = path.read_text().splitlines()
        truth = np.array([line.split()[1:] for line in lines if line.startswith("v ")], float)
        pose = poses[description["animations"][clip]["startFrame"] - 1 + int(frame)]
        worst = max(worst, decoder.pose_error(pose, truth))
        if format == "png8":
            steps = np.abs(pose[:, np.newaxis] - truth) / half_step[[0, 2, 1]]
            assert steps.max(axis=2).min(axis=1).max() < 1.002
    print(f"{format}: {worst:.2g} of the diagonal")
    assert 0 < worst < most


def test_blender_imports_both_meshes(tmp_path):
    for mesh in ("glb", "fbx"):
        bake(WALKER, tmp_path, clips="Walk", mesh_format=mesh, max_width=100)
    written, _ = read_mesh(tmp_path / "walker.glb")
    height, width = read_image(tmp_path / "walker_vat.exr").shape[:2]

    def texel_numbers(uvs):
        texels = uvs * (width, height) - 0.5
        assert texels == near(texels.round(), 0.01)
        return (texels.round() @ (1, width)).astype(int)

    vertex_at = {number: v for v, number in enumerate(texel_numbers(written["TEXCOORD_1"]))}
    meshes = (tmp_path / "walker.glb", tmp_path / "walker.fbx")
    for imported in blender("tests/vat/import_in_blender.py", *meshes):
        corners = np.array(imported["corners"])
        corners[:, [4, 6]] = 1 - corners[:, [4, 6]]
        vertices = [vertex_at[number] for number in texel_numbers(corners[:, 5:])]
        assert len(corners) == len(written["indices"])
        assert corners[:, :3] == near(written["POSITION"][vertices])
        assert corners[:, 3:5] == near(written["TEXCOORD_0"][vertices])
        assert [128, 128] in imported["images"]


def test_folder_in_a_files_place_is_kept(tmp_path):
    (tmp_path / "walker.glb/inside").mkdir(parents=True)
    assert "“walker_baked”" in bake(WALKER, tmp_path)
    assert (tmp_path / "walker.glb/inside").is_dir() and (tmp_path / "walker_baked.glb").is_file()


def test_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(ToolError, match="taken"):
        bake(WALKER, tmp_path / "taken")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_objects_of_one_material_become_one_mesh(tmp_path):
    """The second is mirrored, and must still face the front."""
    model = Gltf().animate("translation", [0, 1], [(0, 0, 0), (0, 0, 3)])
    model.document["nodes"].append({"mesh": 0, "translation": [5, 0, 0], "scale": [-1, 1, 1]})
    model.document["scenes"][0]["nodes"].append(1)
    bake(model.save(tmp_path / "m.gltf"), tmp_path / "out", fps=1)

    mesh, document = read_mesh(tmp_path / "out/m.glb")
    a, b, c = mesh["POSITION"][mesh["indices"].reshape(2, 3).T]
    assert len(document["meshes"]) == 1 and len(document["meshes"][0]["primitives"]) == 1
    assert np.cross(b - a, c - a).tolist() == [[0, 0, 1], [0, 0, 1]]
    assert sorted(mesh["POSITION"][:, 0]) == [0, 0, 1, 4, 5, 5]
