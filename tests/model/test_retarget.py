"""A motion capture on stick figures of many makes, whose poses are worked out in figures.py."""

import json
from pathlib import Path

import numpy as np
import pytest
from model.bodies import Body, degrees_between, rotation
from model.builders import Gltf
from model.figures import BODY, MAKERS, names_of, pose, quaternion, write_capture, write_figure

SAMPLE = Path(__file__).parents[2] / "sample"
STAND = {"armL": (-70, 0, 0), "armR": (70, 0, 0)}
KICK = {
    "spine": (0, 15, 10),
    "head": (0, 10, 40),
    "armL": (-30, 20, -50),
    "forearmL": (0, 0, -70),
    "armR": (-50, 0, 20),
    "forearmR": (0, 35, 40),
    "handR": (25, 0, 0),
    "thighL": (10, -70, 0),
    "shinL": (0, 50, 0),
}
LIE = STAND | {"hips": (0, -90, 0)}
FRAMES = [(STAND, (0, 0, 0))] * 6 + [(KICK, (0, 0, 0)), (STAND, (0, 0.5, 0)), (LIE, (0, -0.9, -1))]
KICKING, JUMPING, LYING = 1, 2, 3
MOMENTS = [("clips", frame / 8) for frame in (6, 7, 8)]

A_POSE = {"armL": (-45, 0, 0), "armR": (45, 0, 0), "forearmL": (0, 0, -35), "forearmR": (0, 0, 35)}
ON_ROOT = {"footL": None, "footR": None}
HABITS = {
    "A pose": ("unreal", {"rest": A_POSE, "unit": 100}),
    "short legs": ("mixamo", {"legs": 0.4, "unit": 0.01}),
    "feet on the root": ("mixamo", {"parents": ON_ROOT, "legs": 1.3}),
    "limbs on the root": ("rigify", {"parents": dict.fromkeys(["thighL", "thighR", "armL", "armR",
                                                               "collarL", "collarR"])}),
    "legs on the spine": ("biped", {"parents": {"thighL": "spine", "thighR": "spine",
                                                "collarL": "neck", "collarR": "neck"}}),
    "facing back": ("daz", {"heading": 180}),
    "saved in a kick": ("cmu", {"rest": KICK, "bound": {}}),
    "nameless in an A pose": ("nameless", {"rest": A_POSE}),
    "nameless from the side": ("nameless", {"heading": -90}),
    "nameless with loose feet": ("nameless", {"parents": ON_ROOT}),
}  # fmt: skip
CASES = {maker: (maker, {}) for maker in MAKERS} | HABITS
BONES = [("arm", "forearm"), ("forearm", "hand"), ("thigh", "shin"), ("shin", "foot")]


@pytest.fixture
def capture(tmp_path):
    return write_capture(tmp_path / "capture.bvh", FRAMES)


def check_kick(body, maker, heading=0):
    names, truth, facing = names_of(maker), pose(KICK), rotation(quaternion("Y", heading))
    for start, end in ((start + side, end + side) for start, end in BONES for side in "LR"):
        ours = body.place(names[end]) - body.place(names[start])
        assert degrees_between(ours[KICKING], facing @ (truth[end] - truth[start])[:3, 3]) < 1, (
            start
        )
        lengths = np.linalg.norm(ours, axis=1)
        assert lengths == pytest.approx(lengths[0], rel=1e-3), start

    # A box shows the twist that the direction of a bone does not.
    for name in "head", "handR", "forearmL", "footL":
        box = body.points[KICKING, 8 * list(BODY).index(name) :]
        edges = box[[4, 2, 1]] - box[0]
        assert degrees_between(edges, (facing @ truth[name][:3, :3]).T).max() < 1, name


@pytest.mark.parametrize("case", CASES)
def test_any_figure_kicks_jumps_and_lies_down(case, capture, tmp_path):
    maker, habits = CASES[case]
    figure = write_figure(tmp_path / "figure.gltf", maker, **habits)
    body = Body(figure, "clips", capture, moments=MOMENTS)
    assert not body.error
    check_kick(body, maker, habits.get("heading", 0))

    lows = body.points[..., 1].min(axis=1) / habits.get("unit", 1)
    assert lows[KICKING] == pytest.approx(0, abs=0.01)
    assert lows[JUMPING] == pytest.approx(0.5 * min(habits.get("legs", 1), 1.2), abs=0.08)
    assert abs(body.place(names_of(maker)["hips"])[LYING, 1]) < 0.12 * habits.get("unit", 1)


@pytest.mark.parametrize("maker", ["biped", "cmu", "mixamo", "nameless"])
def test_capture_in_any_names_and_heading_faces_the_front(maker, tmp_path):
    frames = [(angles | {"hips": (0, 0, 130)}, (3, 0, -2)) for angles, _ in FRAMES[:7]]
    capture = write_capture(tmp_path / "a.bvh", frames, maker, unit=17)
    body = Body(
        write_figure(tmp_path / "a.gltf", "unreal"), "clips", capture, moments=[("clips", 1)]
    )
    check_kick(body, "unreal")
    assert body.place("pelvis")[KICKING] == pytest.approx((0, 1, 0), abs=0.01)


def test_t_pose_before_a_capture_is_left_out(tmp_path):
    capture = write_capture(tmp_path / "a.bvh", [({}, (0, 0, 0))] + [(KICK, (0, 0, 0))] * 12)
    body = Body(write_figure(tmp_path / "a.gltf", "daz"), "clips", capture, moments=[("clips", 0)])
    check_kick(body, "daz")


def test_chosen_bones_overrule_the_names(capture, tmp_path):
    figure = write_figure(tmp_path / "a.gltf", "unreal")
    body = Body(figure, "bone", "head", "neck_01", "bone", "left-hand", "", "clips", capture)
    assert body.roles["head"] == "neck_01"
    assert "left-hand" not in body.roles and body.roles["right-hand"] == "hand_r"


def test_table_of_a_vrm_file_overrules_names_and_shape(tmp_path):
    figure = write_figure(tmp_path / "a.gltf", "nameless")
    table = '"extensions": {"VRMC_vrm": {"humanoid": {"humanBones": {"head": {"node": 3}}}}}, '
    assert Body(figure).roles["head"] == "e"
    figure.write_text("{" + table + figure.read_text()[1:])
    assert Body(figure).roles["head"] == "d"


def rework(figure, change):
    """Lets `change` alter a figure's document. It also gets the nodes' numbers by name."""
    document = json.loads(figure.read_text())
    change(document, {node.get("name"): index for index, node in enumerate(document["nodes"])})
    figure.write_text(json.dumps(document))
    return figure


def add_node(document, parent, **node):
    document["nodes"][parent]["children"].append(len(document["nodes"]))
    document["nodes"].append({"children": []} | node)
    return len(document["nodes"]) - 1


def test_hand_on_a_wrist_is_the_hand(tmp_path):
    def add_hand(document, index):
        hand = add_node(document, index["LeftWrist"], name="LeftHand")
        document["skins"][0]["joints"][index["LeftWrist"]] = hand

    roles = Body(rework(write_figure(tmp_path / "a.gltf", "joints"), add_hand)).roles
    assert (roles["left-hand"], roles["right-hand"]) == ("LeftHand", "RightWrist")


def test_control_that_carries_the_limbs_is_not_the_hips(capture, tmp_path):
    def add_control(document, index):
        nodes, limbs = document["nodes"], document["nodes"][index["Rig"]]["children"][1:]
        del nodes[index["Rig"]]["children"][1:]
        add_node(document, index["Rig"], name="torso", translation=[0, 1, 0], children=limbs)
        for limb in limbs:
            nodes[limb]["matrix"][13] -= 1

    loose = dict.fromkeys(["thighL", "thighR", "collarL", "collarR"])
    figure = rework(write_figure(tmp_path / "a.gltf", "rigify", parents=loose), add_control)
    body = Body(figure, "clips", capture, moments=MOMENTS)
    assert (body.roles["hips"], body.roles["chest"]) == ("DEF-spine", "DEF-spine.003")
    check_kick(body, "rigify")


def test_named_meshes_on_nameless_bones_are_no_joints(tmp_path):
    def hang_meshes(document, index):
        for bone, name in ("g1", "Arm.L"), ("g2", "Arm.R"), ("e", "Head"):
            add_node(document, index[bone], name=name, mesh=0, scale=[0.01] * 3)
            document["skins"][0]["joints"][index[bone]] = index["c"]

    roles = Body(rework(write_figure(tmp_path / "a.gltf", "nameless"), hang_meshes)).roles
    wanted = {"left-upper-arm": "g1", "left-lower-arm": "h1", "right-hand": "i2", "head": "e"}
    assert wanted.items() <= roles.items()


def test_refusal_names_the_missing_roles(capture, tmp_path):
    on_all_fours = {"hips": (0, 90, 0), "thighL": (0, -90, 0), "thighR": (0, -90, 0),
                    "armL": (0, 0, -90), "armR": (0, 0, 90)}  # fmt: skip
    dog = write_figure(tmp_path / "dog.gltf", "nameless", rest=on_all_fours)
    assert "“dog.gltf” has no bone for these roles: hips, left-upper-arm, right-upper-arm" in (
        Body(dog, "clips", capture).error
    )

    figure = write_figure(tmp_path / "a.gltf", "unreal")
    error = Body(figure, "bone", "right-upper-leg", "", "clips", capture).error
    assert "roles: hips, right-upper-leg" not in error and "roles: right-upper-leg." in error

    wag = Gltf().animate("translation", [0, 1], [(0, 0, 0), (1, 0, 0)]).save(tmp_path / "wag.gltf")
    assert "which has no bone for these roles: hips" in Body(figure, "clips", wag).error


def test_clips_of_the_sample_play_on_a_figure(tmp_path):
    moments = [("Attack", 0.5)]
    hero = Body(SAMPLE / "hero.glb", moments=moments)
    figure = write_figure(tmp_path / "a.gltf", "unreal")
    body = Body(figure, "clips", SAMPLE / "hero.glb", moments=moments)
    for ours, theirs in [
        ("upperarm_r lowerarm_r", "Arm.R Forearm.R"),
        ("lowerarm_l hand_l", "Forearm.L Hand.L"),
    ]:
        steps = [
            np.subtract(*map(each.place, names.split()))[1]
            for each, names in ((body, ours), (hero, theirs))
        ]
        assert degrees_between(*steps) < 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("HIERARCHY", "<html>", "not what its extension says"),
        ("Frames: 9", "Frames: 10", "truncated or damaged"),
        ("Frames: 9", "Frames: 99999", "more frames than the limit of 16384"),
        ("Time: .0333", "Time: 0", "truncated or damaged"),
        ("Xrotation", "Wrotation", "expected a channel"),
        ("OFFSET 0 0 0", "OFFSET 0 nan 0", "expected a number"),
        ("}\nMOTION", "MOTION", "expected a joint"),
    ],
)
def test_bad_captures_are_refused(old, new, cause, capture):
    capture.write_text(capture.read_text().replace(old, new, 1))
    error = Body(SAMPLE / "hero.glb", "clips", capture).error
    assert "“capture.bvh”" in error and cause in error


def test_capture_is_no_model(capture):
    assert "holds animation but no mesh" in Body(capture).error


def write_tail(path, names, step, first=0, bend=None):
    """Three bones in a row along the world's x, and a triangle at the end of the last."""
    model = Gltf()
    if bend:
        model.animate("rotation", [0, 1], [quaternion("Z", 0), quaternion("Z", bend)], node=2)
        for node in 1, 2, 3:
            model.animate("translation", [0, 1], [np.multiply(step, node > 1)] * 2, node=node)
        whole, *others = model.document["animations"]
        for other in others:
            whole["channels"].append(other["channels"][0] | {"sampler": len(whole["samplers"])})
            whole["samplers"] += other["samplers"]
        model.document["animations"] = [whole]
    model.document["nodes"] += [
        {"name": names[0], "children": [2], "rotation": quaternion("Z", first).tolist()},
        {"name": names[1], "children": [3], "translation": step},
        {"name": names[2], "children": [0], "translation": step},
    ]
    model.document["scenes"][0]["nodes"] = [1]
    return model.save(path)


@pytest.mark.parametrize(
    ("names", "step", "first", "end"),
    [
        (["Base", "Mid", "Tip"], [1, 0, 0], 0, (1, 1, 0)),
        (["rig:Base_01", "rig:Mid_02", "rig:Tip_03"], [3, 0, 0], 0, (3, 3, 0)),
        (["Base", "Mid", "Tip"], [0, 2, 0], -90, (2, 2, 0)),
    ],
)
def test_any_creature_plays_clips_of_its_own_bones(names, step, first, end, tmp_path):
    clip = write_tail(tmp_path / "wag.gltf", ["Base", "Mid", "Tip"], [1, 0, 0], bend=90)
    tail = write_tail(tmp_path / "tail.gltf", names, step, first)
    body = Body(tail, "clips", clip, moments=[("clips", 1)])
    assert body.place(names[2])[1] == pytest.approx(end, abs=1e-5)


def test_bones_that_are_joined_otherwise_are_refused(tmp_path):
    clip = write_tail(tmp_path / "wag.gltf", ["Base", "Mid", "Tip"], [1, 0, 0], bend=90)
    tail = write_tail(tmp_path / "tail.gltf", ["Base", "Tip", "Mid"], [1, 0, 0])
    assert "its bones are not joined as those of “tail.gltf” are" in Body(tail, "clips", clip).error
