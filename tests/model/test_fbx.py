"""What is read of FBX files, against hand calculation."""

import struct

import numpy as np
import pytest
from model.bodies import Body
from model.builders import TRIANGLE, Fbx, Gltf
from model.support import corners, load, near, poses

STEPPED, CUBIC, STATED_SLOPES, NO_OVERSHOOT = 0x2, 0x8, 0x400, 0x4000
TAKES_NEXT = AUTOMATIC = 0x100
WEIGHTED = 0x3000000


def bits(number):
    return struct.unpack("<i", struct.pack("<f", number))[0]


def areas(points):
    """Twice the area of each triangle."""
    a, b, c = np.reshape(points, (-1, 3, 3)).transpose(1, 0, 2)
    return np.linalg.norm(np.cross(b - a, c - a), axis=1)


def test_pivot(tmp_path):
    model = Fbx()
    door = model.node("Door", {"RotationPivot": (1, 0, 0), "Lcl Translation": (0, 0, 5)})
    model.triangle(door)
    model.animate(door, "Lcl Rotation", "Z", [0, 90])
    assert poses(model.save(tmp_path / "a.fbx"), 1)[0] == near([(1, -1, 5), (1, 0, 5), (0, -1, 5)])


def test_pre_rotation_applies_once(tmp_path):
    model = Fbx()
    joint = model.node("Joint", {"PreRotation": (0, 0, 90), "Lcl Translation": (0, 0, 5)})
    model.triangle(joint)
    model.animate(joint, "Lcl Rotation", "Z", [0, 90])
    assert poses(model.save(tmp_path / "a.fbx"), 1)[0] == near([(0, 0, 5), (-1, 0, 5), (0, -1, 5)])


def test_geometric_offset_spares_children(tmp_path):
    model = Fbx()
    box = model.node("Box", {"GeometricTranslation": (0, 3, 0)})
    model.triangle(box)
    model.triangle(model.node("Lid", {}, box))
    model.animate(box, "Lcl Translation", "X", [0, 2])
    assert poses(model.save(tmp_path / "a.fbx"), 1)[0, ::3] == near([(2, 3, 0), (2, 0, 0)])


def test_scale_compensation(tmp_path):
    model = Fbx()
    arm = model.node("Arm", {})
    model.triangle(model.node("Hand", {"InheritType": 2, "Lcl Translation": (1, 0, 0)}, arm))
    model.animate(arm, "Lcl Scaling", "X", [1, 3])
    assert poses(model.save(tmp_path / "a.fbx"), 1)[0] == near(np.add(TRIANGLE, (3, 0, 0)))


def test_scale_inherited_along_own_axes(tmp_path):
    model = Fbx()
    arm = model.node("Arm", {"Lcl Scaling": (3, 1, 1)})
    turned = {"InheritType": 0, "Lcl Translation": (1, 0, 0), "Lcl Rotation": (0, 0, 90)}
    model.triangle(model.node("Hand", turned, arm))
    assert corners(model.save(tmp_path / "a.fbx"))[0, :, :3] == near(
        [(3, 0, 0), (3, 3, 0), (2, 0, 0)]
    )


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({}, (0, 0, -1)),
        ({"RotationOrder": 3}, (0, 1, 0)),
        ({"RotationOrder": 3, "RotationActive": 0}, (0, 0, -1)),
        ({"PostRotation": (0, 0, 90)}, (-1, 0, 0)),
    ],
)
def test_order_of_rotations(tmp_path, properties, expected):
    model = Fbx()
    model.triangle(model.node("Top", {"Lcl Rotation": (90, 90, 0), **properties}))
    assert corners(model.save(tmp_path / "a.fbx"))[0, 1, :3] == near(expected)


def test_whole_turn_between_two_keys(tmp_path):
    model = Fbx()
    wheel = model.node("Wheel", {})
    model.triangle(wheel)
    model.animate(wheel, "Lcl Rotation", "Z", [0, 360])
    assert poses(model.save(tmp_path / "a.fbx"), 0.25, 0.5)[:, 1] == near([(0, 1, 0), (-1, 0, 0)])


@pytest.mark.parametrize(
    ("flags", "data", "expected"),
    [
        (STEPPED, (0, 0, 0, 0), {0: 0, 0.99: 0, 1: 8, 1.5: 8, 2: 2}),
        (STEPPED | TAKES_NEXT, (0, 0, 0, 0), {0: 0, 0.01: 8, 1: 8, 1.5: 2}),
        # Hermite weights at a quarter: 27/32, 9/64, 5/32 and -3/64.
        (CUBIC | STATED_SLOPES, (bits(4), bits(-2), 0, 0), {0.25: 36 / 64 + 40 / 32 + 6 / 64}),
        (CUBIC | AUTOMATIC | NO_OVERSHOOT, (0, 0, 0, 0), {0.25: 40 / 32, 1.5: 5}),
        # With weights of 1 and 0, half of the curve has passed after 7/8 of the time.
        (CUBIC | STATED_SLOPES | WEIGHTED, (0, 0, 9999 + (1 << 16), 0), {0.875: 4}),
    ],
)
def test_curves(tmp_path, flags, data, expected):
    model = Fbx()
    node = model.node("Card", {})
    model.triangle(node)
    model.animate(node, "Lcl Translation", "X", [0, 8, 2], flags, data)
    path = model.save(tmp_path / "a.fbx")
    assert poses(path, *expected)[:, 0, 0] == pytest.approx(list(expected.values()), abs=1e-3)
    assert load(path)["clips"] == [{"name": "Take", "duration": 2, "fps": 24}]


def test_loose_edges_are_left_out(tmp_path):
    model = Fbx()
    points = model.array("Vertices", [*TRIANGLE, (9, 9, 9)])
    for name, polygons in ("Wire", [0, -4]), ("Both", [0, -4, 0, 1, -3]):
        node = model.node(name, {})
        body = points + model.array("PolygonVertexIndex", polygons)
        model.add("Geometry", "Geometry::", "Mesh", body, node)
    model.animate(node, "Lcl Translation", "X", [0, 2])
    assert poses(model.save(tmp_path / "a.fbx"), 0)[0] == near(TRIANGLE)
    assert "lines are not drawn" in load(tmp_path / "a.fbx")["report"]


def test_nodes_with_one_name(tmp_path):
    model = Fbx()
    twins = [model.node("Twin", {}) for _ in range(2)]
    for twin in twins:
        model.triangle(twin)
    model.animate(twins[1], "Lcl Translation", "X", [0, 2])
    assert poses(model.save(tmp_path / "a.fbx"), 1)[0, ::3, 0] == near([0, 2])


def test_mesh_is_bound_where_its_cluster_says(tmp_path):
    model = Fbx()
    bone = model.node("Bone", {"Lcl Translation": (0, 5, 0)}, kind="LimbNode")
    mesh = model.triangle(model.node("Body", {"GeometricTranslation": (0, 0, 1)}))
    skin = model.add("Deformer", "Deformer::", "Skin", parent=mesh)
    body = model.array("Indexes", [1, 2]) + model.array("Weights", [1, 0.5])
    body += model.array("Transform", [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1])
    body += model.array("TransformLink", [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1])
    model.link(bone, model.add("Deformer", "SubDeformer::", "Cluster", body, skin))
    assert corners(model.save(tmp_path / "a.fbx"))[0, :, :3] == near(
        [(0, 0, 1), (1, 3, 1), (0, 4, 1)]
    )


def test_shapes_at_rest_and_with_a_mask(tmp_path):
    model = Fbx()
    mesh = model.triangle(model.node("Face", {}))
    model.slider(mesh, "Up", [(0, 0, 4)], percent=25)
    model.slider(mesh, "Masked", [(0, 0, 8)], weights=[0, 50, 100], percent=100)
    assert corners(model.save(tmp_path / "a.fbx"))[0, :, 2] == near([1, 5, 9])


def test_shapes_in_between(tmp_path):
    model = Fbx()
    mesh = model.triangle(model.node("Face", {}))
    slider = model.slider(mesh, "Smile", [(4, 0, 0), (0, 0, 6)], weights=[25, 100])
    model.animate(slider, "DeformPercent", "DeformPercent", [0, 100])
    assert poses(model.save(tmp_path / "a.fbx"), 0.125, 0.25, 0.625, 1)[:, 0] == near(
        [(2, 0, 0), (4, 0, 0), (2, 0, 3), (0, 0, 6)]
    )


def test_hidden_objects(tmp_path):
    model = Fbx()
    model.triangle(model.node("Body", {}))
    blade = model.node("Blade", {"Visibility": 0})
    model.triangle(blade)
    model.triangle(model.node("Glint", {}, blade))
    bag = model.node("Bag", {"Visibility": 0})
    model.triangle(bag)
    model.triangle(model.node("Coin", {"Visibility Inheritance": 0}, bag))
    model.animate(blade, "Visibility", "Visibility", [0, 1], STEPPED)
    path = model.save(tmp_path / "a.fbx")
    result = load(path, "--mesh")
    assert result["parts"] == ["Body", "Blade", "Bag", "Glint", "Coin"]
    assert "shows them: Blade, Glint, Bag." in result["report"]
    assert [list(areas(pose)) for pose in poses(path, 0.9, 1)] == [[1, 0, 0, 0, 1], [1, 1, 0, 1, 1]]


def test_one_level_of_detail(tmp_path):
    model = Fbx()
    group = model.node("Hero", {}, kind="LodGroup")
    for name in "Near", "Far":
        model.triangle(model.node(name, {}, group))
    assert list(areas(corners(model.save(tmp_path / "a.fbx"))[..., :3])) == [1, 0]


def test_file_that_hides_everything_is_shown(tmp_path):
    model = Fbx()
    model.triangle(model.node("Hat", {"Visibility": 0}))
    assert list(areas(corners(model.save(tmp_path / "a.fbx"))[..., :3])) == [1]


def test_names_what_it_cannot_evaluate(tmp_path):
    model = Fbx()
    node = model.node("Card", {})
    model.triangle(node)
    model.animate(node, "Lcl Translation", "X", [0, 2])
    assert load(model.save(tmp_path / "a.fbx"))["report"] == ""

    model.add("Deformer", "Deformer::Cloth", "VertexCacheDeformer")
    model.add("Constraint", "Constraint::Look", "Aim")
    model.layer = model.add("AnimationLayer", "AnimLayer::Additive", "", parent=model.stack)
    model.animate(node, "Lcl Translation", "X", [0, 1])
    report = load(model.save(tmp_path / "a.fbx"))["report"]
    for cause in "point cache", "layers", "Constraints":
        assert cause in report


def test_model_that_is_its_own_ancestor(tmp_path):
    model = Fbx()
    top = model.node("Top", {})
    model.triangle(top)
    model.link(top, model.node("Below", {}, top))
    assert "damaged" in load(model.save(tmp_path / "a.fbx"))["error"]


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8, 0.98])
def test_text_that_is_cut_short(tmp_path, share):
    model = Fbx()
    model.triangle(model.node("Card", {}))
    text = model.save(tmp_path / "a.fbx").read_text()
    (tmp_path / "a.fbx").write_text(text[: int(len(text) * share)])
    assert "truncated" in load(tmp_path / "a.fbx")["error"]


@pytest.mark.parametrize("mesh_name", ["Face", "Other"])
def test_shapes_and_visibility_from_a_file_of_clips(tmp_path, mesh_name):
    model = Fbx()
    mesh = model.triangle(model.node("Face", {}))
    model.slider(mesh, "Frown", [(1, 0, 0)])
    model.slider(mesh, "Smile", [(0, 0, 4)])
    model.triangle(model.node("Tear", {}))

    clips = Fbx()
    smile = clips.slider(clips.triangle(clips.node(mesh_name, {})), "Smile", [(9, 9, 9)])
    clips.animate(smile, "DeformPercent", "DeformPercent", [0, 100])
    clips.animate(clips.node("Tear", {}), "Visibility", "Visibility", [1, 0, 0], STEPPED)
    files = model.save(tmp_path / "a.fbx"), "clips", clips.save(tmp_path / "clips.fbx")
    points = Body(*files, moments=[("clips", 0.25), ("clips", 0.75)]).points
    assert points[:, 0] == near([(0, 0, 0), (0, 0, 2), (0, 0, 4)])
    assert [areas(pose)[1] for pose in points] == [1, 1, 0]


def test_shapes_from_a_gltf_file_of_clips(tmp_path):
    model = Fbx()
    model.slider(model.triangle(model.node("Face", {})), "Smile", [(0, 0, 4)])
    clips = Gltf().animate("weights", [0, 1], [0, 0, 1, 0.5])
    clips.primitive["targets"] = [{"POSITION": clips.accessor([(1, 0, 0)] * 3)}] * 2
    clips.document["meshes"][0]["extras"] = {"targetNames": ["Frown", "Smile"]}
    files = model.save(tmp_path / "a.fbx"), "clips", clips.save(tmp_path / "clips.gltf")
    assert Body(*files, moments=[("clips", 1)]).points[1, 0] == near((0, 0, 2))
