# SPDX-License-Identifier: CC0-1.0
"""The walker's shape and UV layout, in Blender's axes: Z is up and the face looks along -Y.

Every part is a stack of rings, unwrapped as one rectangle with its front in the middle.
"""

from dataclasses import dataclass

import numpy as np

SKIN_SIZE = 128
PADDING = 2

Ring = tuple[float, float, float, float, float]  # center x, y, z; half width; half depth


@dataclass
class Part:
    name: str
    island: tuple[int, int, int, int]  # left, top, width and height in texels
    sides: int
    rings: list[Ring]  # from top to bottom
    bones: list[tuple[float, str]]  # by rising height; weights blend from one to the next
    squareness: float = 2.0  # 2 is an ellipse; more is boxier

    def ring_places(self) -> np.ndarray:
        """How far down the island each ring lies, with most room for upright faces."""
        steps = np.linalg.norm(np.diff(self.rings, axis=0)[:, 1:4] * (0.45, 1, 0.45), axis=1)
        return np.append(0, np.cumsum(steps)) / steps.sum()

    def surface(self, across: np.ndarray, down: np.ndarray) -> np.ndarray:
        """The points at places on the island, which spans 0 to 1 both ways."""
        x, y, z, width, depth = (
            np.interp(down, self.ring_places(), column) for column in np.transpose(self.rings)
        )
        turn = 2 * across - 1
        # The front, which is looked at most, gets more texels than the back.
        angle = np.pi * turn - 0.55 * np.sin(np.pi * turn)
        sin, cos = np.sin(angle), np.cos(angle)
        radius = (abs(sin) ** self.squareness + abs(cos) ** self.squareness) ** (
            -1 / self.squareness
        )
        return np.stack([x + width * radius * sin, y - depth * radius * cos, z], axis=-1)


def blob(
    center: tuple[float, float, float], radii: tuple[float, float, float], bands: int, power: float
) -> list[Ring]:
    """The rings of an ellipsoid, which a power below 1 makes boxier."""
    x, y, z = center
    rings = []
    for angle in np.linspace(0, np.pi, bands + 1):
        girth = round(np.sin(angle), 9) ** power
        rise = np.sign(np.cos(angle)) * abs(np.cos(angle)) ** power
        rings.append((x, y, z + radii[2] * rise, radii[0] * girth, radii[1] * girth))
    return rings


def limbs(side: str, sign: int, column: int) -> list[Part]:
    arm = [
        (0.27, 0, 1.05, 0, 0),
        (0.30, 0, 1.02, 0.075, 0.085),
        (0.345, 0, 0.93, 0.095, 0.10),
        (0.385, 0, 0.82, 0.09, 0.095),
        (0.41, 0, 0.72, 0.095, 0.10),
        (0.415, 0, 0.70, 0.075, 0.08),
        (0.425, 0, 0.63, 0.10, 0.105),
        (0.43, 0, 0.56, 0.07, 0.075),
        (0.43, 0, 0.535, 0, 0),
    ]
    leg = [
        (0.15, 0, 0.66, 0, 0),
        (0.15, 0, 0.58, 0.135, 0.15),
        (0.155, 0, 0.44, 0.125, 0.135),
        (0.16, 0, 0.33, 0.108, 0.115),
        (0.16, 0, 0.26, 0.105, 0.11),
        (0.16, 0, 0.25, 0.125, 0.13),
        (0.16, -0.005, 0.17, 0.115, 0.125),
        (0.16, -0.055, 0.115, 0.13, 0.185),
        (0.16, -0.065, 0.04, 0.135, 0.20),
        (0.16, -0.065, 0, 0.12, 0.185),
        (0.16, -0.065, 0, 0, 0),
    ]

    def placed(rings: list) -> list[Ring]:
        return [(sign * x, y, z, width, depth) for x, y, z, width, depth in rings]

    arm_bones = [(0.76, f"Forearm.{side}"), (0.88, f"Arm.{side}")]
    leg_bones = [(0.11, "Foot"), (0.22, "Shin"), (0.28, "Shin"), (0.42, "Thigh")]
    ear = blob((sign * 0.37, 0.02, 1.86), (0.17, 0.075, 0.17), 6, 1)
    return [
        Part("ear", (82 + 24 * column, 58, 20, 12), 8, ear, [(0, f"Ear.{side}")]),
        Part("arm", (2 + 24 * column, 98, 20, 28), 8, placed(arm), arm_bones),
        Part(
            "leg",
            (50 + 28 * column, 98, 24, 28),
            8,
            placed(leg),
            [(height, f"{bone}.{side}") for height, bone in leg_bones],
            2.3,
        ),
    ]


BODY: list[Ring] = [
    (0, 0, 1.14, 0, 0),
    (0, 0, 1.10, 0.20, 0.17),
    (0, 0, 0.98, 0.28, 0.23),
    (0, -0.015, 0.82, 0.32, 0.275),
    (0, -0.02, 0.66, 0.335, 0.29),
    (0, -0.01, 0.53, 0.31, 0.255),
    (0, 0, 0.46, 0.20, 0.17),
    (0, 0, 0.44, 0, 0),
]
SCARF: list[Ring] = [
    (0, 0, 1.17, 0.20, 0.18),
    (0, -0.01, 1.14, 0.31, 0.28),
    (0, -0.02, 1.07, 0.33, 0.30),
    (0, -0.02, 1.01, 0.29, 0.265),
    (0, 0, 1.01, 0.20, 0.17),
]
HEAD = blob((0, -0.02, 1.49), (0.50, 0.43, 0.40), 10, 0.8)
MUZZLE = blob((0, -0.40, 1.355), (0.175, 0.125, 0.12), 6, 0.9)
PACK = blob((0, 0.37, 0.84), (0.25, 0.17, 0.26), 6, 0.5)

PARTS = [
    Part("head", (2, 2, 124, 52), 16, HEAD, [(0, "Head")], 2.35),
    Part("body", (2, 58, 76, 26), 12, BODY, [(0.6, "Hips"), (0.9, "Chest")], 2.2),
    Part("scarf", (2, 88, 76, 6), 12, SCARF, [(0, "Chest")]),
    Part("muzzle", (82, 74, 44, 20), 10, MUZZLE, [(0, "Head")]),
    Part("pack", (106, 98, 20, 28), 8, PACK, [(0, "Pack")], 3.5),
    *limbs("R", -1, 0),
    *limbs("L", 1, 1),
]
