"""Poses against hand calculation, Blender and Maya, and what bad files are told."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from model import blender
from model.builders import Gltf
from model.support import corners, load, near, pose_error, poses

from gimp_support import corpus

TOLERANCE = 6e-7  # of the bounding box's diagonal
HALF = np.sqrt(0.5)


def read_obj(path):
    lines = path.read_text().splitlines()
    return np.array([line.split()[1:4] for line in lines if line.startswith("v ")], float)


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rig")
    blender.run_script("export_rig.py", folder)
    return folder


@pytest.mark.parametrize("clip", ["Walk", "Run"])
@pytest.mark.parametrize("frame", [0, 5, 11])
def test_fox_matches_blender(clip, frame):
    (ours,) = poses(corpus("renders/Fox.glb"), frame / 24, clip=clip)
    error = pose_error(ours, read_obj(corpus(f"vat/fox-poses/{clip}_{frame}.obj")))
    print(f"fox: {error:.2g}")
    assert error < TOLERANCE


# The wiggle starts at frame 1 of Maya's timeline.
@pytest.mark.parametrize(
    ("clip", "number", "frame"),
    [("wiggle", 10, 9), ("wiggle", 18, 17), ("spin", 7, 7), ("spin", 15, 15)],
)
def test_sausage_matches_maya(clip, number, frame):
    stem = corpus("vat/maya") / "maya_game_sausage"
    (ours,) = poses(f"{stem}_7500_binary_combined.fbx", frame / 24, clip=clip)
    centimeters = read_obj(Path(f"{stem}_{clip}_{number}.obj"))
    error = pose_error(ours, centimeters / 100)
    print(f"sausage: {error:.2g}")
    assert error < TOLERANCE


@pytest.mark.parametrize("name", ["rig.glb", "my rig é.gltf", "rig.fbx", "Z-UP.FBX", "rig0005.obj"])
def test_rig_matches_blender(rig, name):
    truth = np.array(json.loads((rig / "truth.json").read_text()))
    result = load(rig / name)
    (clip,) = result["clips"]
    assert "Warning" not in result["report"]
    assert clip["fps"] == (30 if name.endswith("obj") else 24)
    ours = poses(rig / name, *np.arange(len(truth)) / clip["fps"])
    assert max(map(pose_error, ours, truth)) < TOLERANCE


@pytest.mark.parametrize("name", ["rig.glb", "my rig é.gltf", "rig.fbx"])
@pytest.mark.parametrize("share", [0.001, 0.3, 0.6, 0.95])
def test_truncated_file_is_named(rig, tmp_path, name, share):
    data = (rig / name).read_bytes()
    (tmp_path / name).write_bytes(data[: int(len(data) * share)])
    error = load(tmp_path / name)["error"]
    assert name in error
    assert "truncated" in error


def test_missing_buffer_is_named(rig, tmp_path):
    (tmp_path / "a.gltf").write_bytes((rig / "my rig é.gltf").read_bytes())
    assert ".bin” beside it" in load(tmp_path / "a.gltf")["error"]


def test_clip_starts_at_its_first_key_and_holds(tmp_path):
    model = Gltf().animate("translation", [2, 4], [(1, 0, 0), (5, 0, 0)])
    assert poses(model.save(tmp_path / "a.gltf"), -1, 0, 0.5, 9)[:, 0, 0] == near([1, 1, 2, 5])


def test_step_track(tmp_path):
    # As a float, 1 / 3 is a little later than the frame that it is meant for.
    model = Gltf().animate("translation", [0, 1 / 3], [(0, 0, 0), (6, 0, 0)], curve="STEP")
    assert poses(model.save(tmp_path / "a.gltf"), 0.3, 1 / 3)[:, 0, 0] == near([0, 6])


def test_cubic_track(tmp_path):
    keys = [(x, 0, 0) for x in (9, 1, 4, -2, 3, 9)]
    model = Gltf().animate("translation", [0, 2], keys, curve="CUBICSPLINE")
    # Hermite weights at a quarter: 27/32, 9/64, 5/32 and -3/64; tangents count for 2 seconds.
    expected = 27 / 32 * 1 + 9 / 64 * 8 + 5 / 32 * 3 - 3 / 64 * -4
    assert poses(model.save(tmp_path / "a.gltf"), 0.5)[0, 0, 0] == near(expected)


def test_rotation_takes_the_short_way_after_scaling(tmp_path):
    model = Gltf().animate("rotation", [0, 3], [(0, 0, 0, 1), (0, 0, -HALF, -HALF)])
    model.document["nodes"][0]["scale"] = [2, 1, 1]
    assert poses(model.save(tmp_path / "a.gltf"), 1)[0, 1] == near([np.sqrt(3), 1, 0])


def test_rotation_in_whole_numbers(tmp_path):
    model = Gltf().animate(
        "rotation", [0, 1], [(0, 0, 0, 32767), (0, 0, -23170, 23170)], dtype="<i2"
    )
    assert poses(model.save(tmp_path / "a.gltf"), 1)[0, 1] == near([0, -1, 0])


def test_sparse_track(tmp_path):
    model = Gltf().animate("translation", [0, 1], [(0, 0, 0), (0, 0, 0)])
    accessor = model.document["accessors"][-1]
    del accessor["bufferView"]
    accessor["sparse"] = {
        "count": 1,
        "indices": {"bufferView": model.view(np.array([1], "<u2")), "componentType": 5123},
        "values": {"bufferView": model.view(np.array([2, 4, 6], "<f4"))},
    }
    assert poses(model.save(tmp_path / "a.gltf"), 0.5)[0, 0] == near([1, 2, 3])


def test_morphs_with_negative_weights_and_empty_normals(tmp_path):
    model = Gltf().animate("weights", [0, 1], [0, 0, -1, 0.5])
    model.primitive["attributes"]["NORMAL"] = model.accessor([(0, 0, 1)] * 3)
    model.document["accessors"].append({"componentType": 5126, "count": 3, "type": "VEC3"})
    zeros = len(model.document["accessors"]) - 1
    model.primitive["targets"] = [
        {"POSITION": model.accessor([offset] * 3), "NORMAL": zeros}
        for offset in [(1, 0, 0), (0, 0, 4)]
    ]
    assert poses(model.save(tmp_path / "a.gltf"), 1)[0, 0] == near([-1, 0, 2])


@pytest.mark.parametrize("name", ["", "Bone"])
def test_joints_need_no_names_of_their_own(tmp_path, name):
    model = Gltf().animate("translation", [0, 1], [(0, 0, 0), (0, 0, 8)], node=2)
    # glTF ignores where a skinned mesh's own node is.
    mesh = {"mesh": 0, "skin": 0, "translation": [50, 0, 0]}
    model.document["nodes"] = [mesh, {"name": name}, {"name": name}]
    model.document["scenes"] = [{"nodes": [0, 1, 2]}]
    matrices = model.accessor([np.eye(4)] * 2)
    model.document["skins"] = [{"joints": [1, 2], "inverseBindMatrices": matrices}]
    model.primitive["attributes"] |= {
        "JOINTS_0": model.accessor([(0, 1, 0, 0)] * 3, "<u2"),
        "WEIGHTS_0": model.accessor([(1, 0, 0, 0), (0.3, 0.1, 0, 0), (0, 1, 0, 0)]),
    }
    assert poses(model.save(tmp_path / "a.gltf"), 1)[0] == near([(0, 0, 0), (1, 0, 2), (0, 1, 8)])


def test_clips_get_names_and_rates(tmp_path):
    model = Gltf()
    for name, times in ("Run", [0, 1 / 12, 1]), ("Run", [0, 1, 2]), ("", [1, 1.02, 2]):
        model.animate("scale", times, [(1, 1, 1)] * 3, name=name)
    path = model.save(tmp_path / "a.gltf")
    clips = [(clip["name"], clip["fps"]) for clip in load(path)["clips"]]
    assert clips == [("Run", 12), ("Run (2)", 30), ("Clip 3", 50)]
    assert "Run, Run (2), Clip 3" in load(path, "Jump")["error"]


def test_track_with_too_few_values(tmp_path):
    model = Gltf().animate("translation", [0, 1], [(0, 0, 0), (1, 1, 1)])
    model.document["accessors"][-1]["count"] = 1
    assert "animations[0].channels[0]" in load(model.save(tmp_path / "a.gltf"))["error"]


def test_too_many_triangles(tmp_path):
    model = Gltf()
    model.primitive["indices"] = model.accessor([0, 1, 2] * 2001, "<u2")
    model.document["nodes"] *= 1000
    model.document["scenes"] = [{"nodes": list(range(1000))}]
    assert "limit of 2000000" in load(model.save(tmp_path / "copies.gltf"))["error"]
    (tmp_path / "a.obj").write_text("v 0 0 0\n" + "f 1 1 1 1\n" * 1000001)
    assert "limit of 2000000" in load(tmp_path / "a.obj")["error"]


def test_file_that_is_too_large(tmp_path):
    with (tmp_path / "a.fbx").open("wb") as file:
        file.truncate(513 << 20)
    assert "limit of 512 MiB" in load(tmp_path / "a.fbx")["error"]


def test_binary_fbx_hides_objects(rig):
    assert "shows them: Cone" in load(rig / "hidden.fbx")["report"]
    assert "hides" not in load(rig / "shown.fbx")["report"]


def test_collada_is_one_timeline_in_y_up_meters():
    path = Path(__file__).with_name("two-sliders.dae")
    assert [clip["duration"] for clip in load(path)["clips"]] == [2]
    # Z-up (2, 0, 0) and (0, 0, 3), in half meters.
    assert poses(path, 1)[0, ::3] == near([(1, 0, 0), (0, 1.5, 0)])


def test_collada_joins_the_animations_of_one_node():
    path = Path(__file__).with_name("slide-and-turn.dae")
    assert [clip["duration"] for clip in load(path)["clips"]] == [2]
    assert poses(path, 1, 2)[:, 1] == near([(3, 0, 0), (2, 1, 0)])


def test_collada_channel_written_twice(tmp_path):
    text = Path(__file__).with_name("slide-and-turn.dae").read_text()
    piece = re.search(r"<animation[ >].*?</animation>", text, re.S)[0]
    (tmp_path / "a.dae").write_text(text.replace(piece, piece * 2))
    assert [clip["duration"] for clip in load(tmp_path / "a.dae")["clips"]] == [2]
    assert poses(tmp_path / "a.dae", 1, 2)[:, 1] == near([(3, 0, 0), (2, 1, 0)])


@pytest.mark.parametrize(
    ("smoothing", "degrees", "expected"),
    [("", 90, 0), ("", 30, 15), ("s off", 30, 0), ("s 1", 90, 45)],
)
def test_edge_without_normals(tmp_path, smoothing, degrees, expected):
    x, z = np.cos(np.radians(degrees)), -np.sin(np.radians(degrees))
    points = f"v 0 0 0\nv 0 1 0\nv -1 0 0\nv {x} 0 {z}\n"
    (tmp_path / "a.obj").write_text(f"{points}{smoothing}\nf 1 2 3\nf 2 1 4\n")
    normal = corners(tmp_path / "a.obj")[0, 0, 5:]
    assert normal == near([np.sin(np.radians(expected)), 0, np.cos(np.radians(expected))])


def write_frame(path, x, extra=""):
    path.write_text(f"\ufeffv {x} 0 0\r\nv 1 0 0\r\nv 0 1 0\r\n{extra}f 1 2 3\r\n")
    return path


def test_sequence_goes_by_number(tmp_path):
    for number in 8, 9, 10, 12:
        path = write_frame(tmp_path / f"take2_cloth.{number}.obj", number)
    write_frame(tmp_path / "take3_cloth.11.obj", -1)
    assert poses(path, *np.arange(4) / 30, clip="take2_cloth")[:, 0, 0] == near([8, 9, 10, 12])
    assert "from “take2_cloth.8.obj” to “take2_cloth.12.obj”" in load(path)["report"]
    assert "gap before “take2_cloth.12.obj”" in load(path)["report"]


def test_sequence_whose_mesh_changes(tmp_path):
    first = write_frame(tmp_path / "a1.obj", 0)
    write_frame(tmp_path / "a2.obj", 0, "v 1 1 1\n")
    assert "vertex count changes from 3 in “a1.obj” to 4 in “a2.obj”" in load(first, "")["error"]
    write_frame(tmp_path / "a2.obj", 0, "f 3 2 1\n")
    assert "faces of “a2.obj” differ" in load(first, "")["error"]


def test_levels_of_detail_are_no_sequence(tmp_path):
    write_frame(tmp_path / "hero_lod0.obj", 0, "v 1 1 1\nf 2 3 4\n")
    result = load(write_frame(tmp_path / "hero_lod1.obj", -5), "--mesh")
    assert result["corners"][::8] == [-5, 1, 0]
    assert "“hero_lod1.obj” is used alone" in result["report"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.blend", "BLENDER", "supported format"),
        ("a.glb", "", "empty"),
        ("a.obj", "v 0 0", "truncated"),
    ],
)
def test_unusable_file(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    assert cause in load(tmp_path / name)["error"]


@pytest.mark.parametrize(
    ("library", "lacks"),
    [
        (b"newmtl Red coat \r\nKd 1 0 0\r\n", False),
        (b"newmtl Red hat\nKd 1 0 0\n", True),
        ("newmtl Red coat\nKd 1 0 0\n".encode("utf-16"), True),
    ],
)
def test_a_material_that_the_library_lacks_is_named(tmp_path, library, lacks):
    (tmp_path / "a.mtl").write_bytes(library)
    (tmp_path / "a.obj").write_text(
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Red coat\nf 1 2 3\n"
    )
    report = load(tmp_path / "a.obj")["report"]
    assert "lacks the material “Red coat”" in report if lacks else not report


@pytest.mark.parametrize(
    "name", ["OBJ/box.obj", "glTF2/cameras/Cameras.gltf", "Collada/sphere.dae"]
)
def test_utf_16_is_named(tmp_path, name):
    source = Path("/usr/share/assimp/models", name)
    (tmp_path / source.name).write_text(source.read_text(), encoding="utf-16")
    result = load(tmp_path / source.name)
    assert "not saved as UTF-8" in result["error"] + result["report"]
