"""A stick figure in any maker's names and habits, and a motion capture of it, worked out here."""

import itertools

import numpy as np
from model.bodies import rotation
from model.builders import Gltf

TRUNK = ["hips", "spine", "chest", "neck", "head"]
LIMBS = ["collar", "arm", "forearm", "hand", "thigh", "shin", "foot", "toes"]

# Each joint's parent, and its place from there in a T pose. These are the left limbs.
JOINTS = {
    "hips": (None, (0, 1, 0)),
    "spine": ("hips", (0, 0.12, 0)),
    "chest": ("spine", (0, 0.16, 0)),
    "neck": ("chest", (0, 0.22, 0)),
    "head": ("neck", (0, 0.1, 0)),
    "collar": ("chest", (0.05, 0.16, 0)),
    "arm": ("collar", (0.13, 0, 0)),
    "forearm": ("arm", (0.28, 0, 0)),
    "hand": ("forearm", (0.26, 0, 0)),
    "thigh": ("hips", (0.1, -0.04, 0)),
    "shin": ("thigh", (0, -0.44, 0)),
    "foot": ("shin", (0, -0.43, 0)),
    "toes": ("foot", (0, -0.06, 0.14)),
}
BODY = {name: JOINTS[name] for name in TRUNK} | {
    name + side: (parent + side * (parent in LIMBS), (x * out, y, z))
    for side, out in (("L", 1), ("R", -1))
    for name, (parent, (x, y, z)) in JOINTS.items()
    if name in LIMBS
}

# The words for the sides, and then the names of TRUNK and LIMBS with "?" for the side.
MAKERS = {
    "mixamo": "Left Right mixamorig:Hips mixamorig:Spine mixamorig:Spine1 mixamorig:Neck "
    "mixamorig:Head ?Shoulder ?Arm ?ForeArm ?Hand ?UpLeg ?Leg ?Foot ?ToeBase",
    "unreal": "l r pelvis spine_01 spine_02 neck_01 head "
    "clavicle_? upperarm_? lowerarm_? hand_? thigh_? calf_? foot_? ball_?",
    "rigify": "L R DEF-spine DEF-spine.001 DEF-spine.003 DEF-spine.004 DEF-spine.006 "
    "DEF-shoulder.? DEF-upper_arm.? DEF-forearm.? DEF-hand.? "
    "DEF-thigh.? DEF-shin.? DEF-foot.? DEF-toe.?",
    "biped": "L R Bip01~Pelvis Bip01~Spine Bip01~Spine1 Bip01~Neck Bip01~Head Bip01~?~Clavicle "
    "Bip01~?~UpperArm Bip01~?~Forearm Bip01~?~Hand "
    "Bip01~?~Thigh Bip01~?~Calf Bip01~?~Foot Bip01~?~Toe0",
    "cmu": "l r root lowerback thorax lowerneck head "
    "?clavicle ?humerus ?radius ?wrist ?femur ?tibia ?foot ?toes",
    "joints": "Left Right Hips Chest Chest2 Neck Head "
    "?Collar ?Shoulder ?Elbow ?Wrist ?Hip ?Knee ?Ankle ?Toe",
    "daz": "l r hip abdomen chest neck head ?Collar ?Shldr ?ForeArm ?Hand ?Thigh ?Shin ?Foot ?Toe",
    "nameless": "1 2 a b c d e f? g? h? i? j? k? m? n?",
}


def names_of(maker):
    left, right, *names = (word.replace("~", " ") for word in MAKERS[maker].split())
    limbs = [name.replace("?", side) for side in (left, right) for name in names[len(TRUNK) :]]
    return dict(zip(BODY, names[: len(TRUNK)] + limbs, strict=True))


def quaternion(axis, degrees):
    half = np.radians(degrees) / 2
    return np.append(np.sin(half) * np.eye(3)["XYZ".index(axis)], np.cos(half))


def pose(angles, start=(0, 0, 0), legs=1):
    """The joints' matrices in the world. Their angles are about Z, X and Y, as in BVH."""
    worlds = {None: np.eye(4)}
    worlds[None][:3, 3] = np.add(start, (0, 0.87 * (legs - 1), 0))
    for name, (parent, place) in BODY.items():
        local = np.eye(4)
        local[:3, 3] = np.multiply(place, legs if name[:-1] in ("shin", "foot") else 1)
        for axis, degrees in zip("ZXY", angles.get(name, (0, 0, 0)), strict=True):
            local[:3, :3] = local[:3, :3] @ rotation(quaternion(axis, degrees))
        worlds[name] = worlds[parent] @ local
    return worlds


def add_box(model, low, high):
    corners = list(itertools.product(*zip(low, high, strict=True)))
    sides = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    indices = [side[i] for side in sides for i in (0, 1, 2, 0, 2, 3)]
    attributes = {"POSITION": model.accessor(corners), "NORMAL": model.accessor([(0, 1, 0)] * 8)}
    return {"attributes": attributes, "indices": model.accessor(indices, "<u2")}


def write_figure(path, maker, *, rest=None, parents=None, unit=1, legs=1, heading=0, bound=None):
    """Each bone has a box, and axes at random. The boxes are bound in the pose `bound`, if any."""
    model, names, random = Gltf(empty=True), names_of(maker), np.random.default_rng(1)
    parents = {name: parent for name, (parent, _) in BODY.items()} | (parents or {})
    whole, rolls = np.eye(4), {name: np.eye(4) for name in BODY}
    whole[:3, :3] = unit * rotation(quaternion("Y", heading))
    for roll in rolls.values():
        roll[:3, :3] = rotation(random.normal(size=4)) / unit
    posed = pose(rest or {}, legs=legs)
    bind = posed if bound is None else pose(bound, legs=legs)
    worlds = {None: np.eye(4)} | {name: whole @ posed[name] @ rolls[name] for name in BODY}

    nodes, primitives = [], []
    for index, name in enumerate(BODY):
        local = np.linalg.inv(worlds[parents[name]]) @ worlds[name]
        children = [i for i, child in enumerate(BODY) if parents[child] == name]
        nodes.append(
            {"name": names[name], "matrix": local.T.ravel().tolist(), "children": children}
        )
        low, high = {
            "shin": ((-0.04, -0.43 * legs, -0.04), (0.04, 0, 0.04)),
            "foot": ((-0.04, -0.09, -0.06), (0.04, 0, 0.14)),
            "toes": ((-0.04, -0.03, 0), (0.04, 0.02, 0.08)),
            "head": ((-0.1, 0, -0.1), (0.1, 0.24, 0.1)),
        }.get(name[:4], ((-0.04, -0.04, -0.04), (0.04, 0.04, 0.04)))
        box = add_box(model, low, high)
        corners = np.array(list(itertools.product(*zip(low, high, strict=True), [1])))
        box["attributes"] |= {
            "POSITION": model.accessor((corners @ (whole @ bind[name]).T)[:, :3]),
            "JOINTS_0": model.accessor([(index, 0, 0, 0)] * 8, "u1"),
            "WEIGHTS_0": model.accessor([(1, 0, 0, 0)] * 8),
        }
        primitives.append(box)

    binds = [np.linalg.inv(whole @ bind[name] @ rolls[name]).T.ravel() for name in BODY]
    roots = [i for i, name in enumerate(BODY) if parents[name] is None]
    model.document |= {
        "nodes": [*nodes, {"name": "Rig", "children": roots}, {"mesh": 0, "skin": 0}],
        "meshes": [{"primitives": primitives}],
        "skins": [{"joints": list(range(len(BODY))), "inverseBindMatrices": model.accessor(binds)}],
        "scenes": [{"nodes": [len(BODY), len(BODY) + 1]}],
    }
    return model.save(path)


def write_capture(path, frames, maker="joints", unit=100):
    """Each frame is the angles and the start that pose() takes."""
    names, order = names_of(maker), []

    def describe(name):
        order.append(name)
        offset = " ".join(str(unit * x) for x in BODY[name][1]) if name != "hips" else "0 0 0"
        moves = "6 Xposition Yposition Zposition" if name == "hips" else "3"
        below = [describe(child) for child, (parent, _) in BODY.items() if parent == name]
        return "\n".join(
            [
                f"{'ROOT' if name == 'hips' else 'JOINT'} {names[name]}\n{{\n\tOFFSET {offset}",
                f"\tCHANNELS {moves} Zrotation Xrotation Yrotation",
                *(below or ["End Site\n{\n\tOFFSET 0 0 0\n}"]),
                "}",
            ]
        )

    lines = ["HIERARCHY", describe("hips"), "MOTION", f"Frames: {len(frames)}", "Frame Time: .0333"]
    for angles, start in frames:
        turns = [x for name in order for x in angles.get(name, (0, 0, 0))]
        lines.append(" ".join(f"{x:g}" for x in [*(unit * np.add(start, (0, 1, 0))), *turns]))
    path.write_text("\n".join(lines) + "\n", newline="\r\n")
    return path
