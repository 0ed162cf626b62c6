# SPDX-License-Identifier: CC0-1.0
"""The hero: the walker with a helmet, a sword and a shield, and the clips that use them."""

from collections.abc import Callable
from math import pi, radians, sin

import bpy
import numpy as np
from mathutils import Euler, Matrix
from paint import Canvas, paint
from rig import (
    FPS,
    WALK_FRAMES,
    Bone,
    Point,
    Pose,
    add_clip,
    bones,
    make_armature,
    make_mesh,
    walk,
)
from shape import PARTS, Part, Ring, blob

SKIN_HEIGHT = 160
IDLE_FRAMES = 32
ATTACK_FRAMES = 16
RIGHT_HAND = (-0.43, 0, 0.62)
HAND_BONES: list[Bone] = [
    ("Hand.R", "Forearm.R", RIGHT_HAND, (-0.43, -0.3, 0.62)),
    ("Hand.L", "Forearm.L", (0.43, 0, 0.62), (0.43, -0.3, 0.62)),
]


def stack(*rows: tuple[float, float, float]) -> list[Ring]:
    """Rings around the Z axis, from their height, half width and half depth."""
    return [(0, 0, z, width, depth) for z, width, depth in rows]


DOME = stack(
    (2.0, 0, 0),
    (1.97, 0.2, 0.2),
    (1.88, 0.38, 0.36),
    (1.76, 0.48, 0.45),
    (1.755, 0.52, 0.49),
    (1.67, 0.54, 0.51),
    (1.67, 0.3, 0.3),
)
PLUME = blob((0, 0.1, 2.06), (0.085, 0.3, 0.16), 6, 1)
BLADE = stack((0.92, 0, 0), (0.77, 0.05, 0.105), (0.16, 0.05, 0.095), (0.16, 0, 0))
HILT = stack(
    (0.2, 0, 0),
    (0.2, 0.065, 0.21),
    (0.11, 0.065, 0.21),
    (0.11, 0.045, 0.045),
    (-0.11, 0.045, 0.045),
    (-0.15, 0.07, 0.07),
    (-0.21, 0, 0),
)
DISC = stack(
    (0.14, 0, 0),
    (0.12, 0.07, 0.07),
    (0.065, 0.11, 0.11),
    (0.03, 0.27, 0.27),
    (0.05, 0.28, 0.28),
    (0.03, 0.35, 0.35),
    (-0.03, 0.35, 0.35),
    (-0.03, 0, 0),
)


def placed(location: Point, degrees: Point) -> Matrix:
    return Matrix.LocRotScale(location, Euler([radians(angle) for angle in degrees]), None)


# Each piece is shaped upright, and then put in its place.
GEAR = {
    "Helmet": (
        [
            Part("dome", (2, 130, 44, 16), 16, DOME, [(0, "Head")], 2.35),
            Part("plume", (2, 150, 44, 8), 8, PLUME, [(0, "Head")]),
        ],
        placed((0, -0.02, 0), (0, 0, 0)),
    ),
    "Sword": (
        [
            Part("blade", (50, 130, 12, 28), 4, BLADE, [(0, "Hand.R")]),
            Part("hilt", (66, 130, 12, 28), 8, HILT, [(0, "Hand.R")]),
        ],
        placed(RIGHT_HAND, (90, 0, 0)),
    ),
    "Shield": (
        [Part("disc", (82, 130, 44, 28), 16, DISC, [(0, "Forearm.L")])],
        placed((0.55, 0, 0.66), (0, 90, 0)),
    ),
}
GEAR_PARTS = [part for parts, _ in GEAR.values() for part in parts]

# Metal, trim, cloth and blade, for each outfit.
GEAR_COLORS = {
    "ranger": ("aebccb", "ffd45e", "e5483f", "e4eef5"),
    "robot": ("46526f", "ff9c33", "3f86e0", "62f4ff"),
    "panda": ("d9304a", "ffc845", "383447", "e4eef5"),
}


def paint_gear(c: Canvas, metal: str, trim: str, cloth: str, blade: str) -> None:
    if c.name == "dome":
        c.fill(metal)
        c.fill(trim, c.z < 1.757)
    elif c.name == "plume":
        c.fill(cloth)
    elif c.name == "blade":
        c.fill(blade)
    elif c.name == "hilt":
        c.fill(trim)
        c.fill("7a4a2c", c.band(-0.11, 0.105))
    else:
        radius = np.hypot(c.x, c.y)
        c.fill(cloth)
        c.fill(trim, radius < 0.11)
        c.fill(metal, radius > 0.27)
        c.fill("7a4a2c", c.z < -0.029)


def paint_hero(outfit: Callable[[Canvas], None]) -> np.ndarray:
    gear_names = {part.name for part in GEAR_PARTS}

    def with_gear(c: Canvas) -> None:
        if c.name in gear_names:
            paint_gear(c, *GEAR_COLORS[outfit.__name__])
        else:
            outfit(c)

    return paint(with_gear, PARTS + GEAR_PARTS, SKIN_HEIGHT, Canvas.flat_texels)


def on_guard(swing: float = 0) -> Pose:
    """Arms that hold the sword and the shield clear of the head."""
    return {
        "Arm.R": (-8 - swing, 24, 0),
        "Forearm.R": (-40, 0, 0),
        "Hand.R": (8, 0, -30),
        "Arm.L": (-22 + swing, -14, -22),
        "Forearm.L": (-45, 0, 0),
    }


def idle(phase: float) -> Pose:
    return on_guard(4 * sin(phase - 0.5)) | {
        "Chest": (2 + 2.5 * sin(phase), 0, 0),
        "Head": (-4 + 2 * sin(phase - 0.8), 0, 0),
        "Ear.L": (6 * sin(phase - 1.4), 0, 0),
        "Ear.R": (6 * sin(phase - 1.4), 0, 0),
    }


def march(phase: float) -> Pose:
    return walk(phase) | on_guard(16 * sin(phase + pi / 2))


WOUND_UP: Pose = {
    "Hips": (0, 0, -14),
    "Chest": (-10, 0, -26),
    "Head": (2, 0, 28),
    "Arm.R": (-62, -8, -62),
    "Forearm.R": (-30, 0, 0),
    "Hand.R": (-10, 0, -22),
    "Arm.L": (-45, -14, -22),
    "Forearm.L": (-45, 0, 0),
    "Thigh.L": (-14, 0, 0),
    "Shin.L": (10, 0, 0),
    "Thigh.R": (8, 0, 0),
}
STRUCK: Pose = {
    "Hips": (5, 0, 16),
    "Chest": (12, 0, 24),
    "Head": (-14, 0, -30),
    "Arm.R": (-68, 22, -25),
    "Forearm.R": (-8, 0, 0),
    "Hand.R": (66, 0, 0),
    "Arm.L": (14, -24, 0),
    "Forearm.L": (-45, 0, 0),
    "Thigh.R": (-42, 0, 0),
    "Shin.R": (34, 0, 0),
    "Thigh.L": (20, 0, 0),
    "Shin.L": (14, 0, 0),
    "Foot.L": (-18, 0, 0),
}
ATTACK = [(0, idle(0)), (0.31, WOUND_UP), (0.5, STRUCK), (0.66, STRUCK), (1, idle(0))]


def attack(phase: float) -> Pose:
    times, poses = zip(*ATTACK, strict=True)
    place = float(np.interp(phase / (2 * pi), times, range(len(times))))
    index = min(int(place), len(poses) - 2)
    eased = sin((place - index) * pi / 2) ** 2
    before, after = poses[index : index + 2]
    pose: Pose = {}
    for bone in before | after:
        start, end = (np.array(key.get(bone, (0, 0, 0))) for key in (before, after))
        x, y, z = start + eased * (end - start)
        pose[bone] = x, y, z
    return pose


def make_hero() -> list[bpy.types.Object]:
    """Adds the hero to the current scene, and returns its mesh objects."""
    bpy.context.scene.render.fps = FPS
    armature = make_armature([*bones(), *HAND_BONES])
    meshes = [make_mesh(armature, "Walker", PARTS, SKIN_HEIGHT)]
    for name, (parts, place) in GEAR.items():
        meshes.append(make_mesh(armature, name, parts, SKIN_HEIGHT))
        meshes[-1].data.transform(place)
        meshes[-1].data.set_sharp_from_angle(angle=radians(50))

    add_clip(meshes[0], "Attack", attack, ATTACK_FRAMES)
    add_clip(meshes[0], "Walk", march, WALK_FRAMES)
    add_clip(meshes[0], "Idle", idle, IDLE_FRAMES)
    return meshes
