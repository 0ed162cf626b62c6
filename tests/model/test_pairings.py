"""Clips of two makers on the rigs of six, against poses that are worked out without the core."""

import functools

import numpy as np
import pytest
from model.bodies import Body, Reference, degrees_between

from gimp_support import SOURCE, corpus

LIBRARY, KNIGHT = "rigs/AnimationLibrary_Godot_Standard.gltf", "characters/Knight.glb"
CLIPS = {
    LIBRARY: ["Walk_Loop", "Jog_Fwd_Loop", "Sword_Attack", "Death01"],
    KNIGHT: ["Walking_A", "Running_A", "1H_Melee_Attack_Chop", "Death_A"],
}
T_POSES = {LIBRARY: "A_TPose", KNIGHT: "T-Pose"}
MOST_DEGREES = {LIBRARY: 5, KNIGHT: 8.5}
MOST_HOVER = {LIBRARY: 0.012, KNIGHT: 0.02}  # of the height
SHARES = np.linspace(0, 1, 12)

# The joints of an arm and of a leg, from the top. An axis is that along which the last bone runs.
KAYKIT = "l r", "upperarm.? lowerarm.? hand.?", "upperleg.? lowerleg.? foot.?"
RIGS = {
    LIBRARY: ("L R", "DEF-upper_arm.? DEF-forearm.? DEF-hand.?",
              "DEF-thigh.? DEF-shin.? DEF-foot.?"),
    KNIGHT: KAYKIT,
    "characters/Rogue.glb": KAYKIT,
    "characters/kenney/character-soldier.glb": ("left right", "arm-? out", "leg-? -y"),
    "rigs/RobotExpressive.glb": ("L R", "UpperArm.? LowerArm.? Palm2.?",
                                 "UpperLeg.? LowerLeg.? LowerLeg.?_end"),
    "rigs/kenney-maya.fbx": ("Left Right", "?Arm ?ForeArm ?Hand", "?UpLeg ?Leg ?Foot"),
    "rigs/m2m-male.glb": ("l r", "upperarm_? lowerarm_? hand_?", "thigh_? calf_? foot_?"),
    "sample/hero.glb": ("L R", "Arm.? Forearm.? Hand.?", "Thigh.? Shin.? Foot.?"),
}  # fmt: skip
GEAR = "Sword", "Shield", "Crossbow", "Knife", "Throwable", "Cape", "Helmet"


def locate(name):
    return SOURCE / name if name.startswith("sample") else corpus(name)


def moments(source):
    return [(T_POSES[source], 0), *((clip, share) for clip in CLIPS[source] for share in SHARES)]


@functools.cache
def reference(source):
    return Reference(locate(source), moments(source))


def limbs(body, rig):
    """For each limb, its bones as [bone, pose, axis]."""
    sides, *chains = RIGS[rig]
    for outward, side in zip((1, -1), sides.split(), strict=True):
        axes = {"out": (outward, 0, 0), "-y": (0, -1, 0)}
        for chain in chains:
            *names, end = chain.replace("?", side).split()
            places = [body.place(name) for name in names]
            last = body.worlds[:, body.nodes.index(names[-1]), :, :3]
            places.append(places[-1] + last @ axes[end] if end in axes else body.place(end))
            yield np.diff(places, axis=0)


def hand_turns(body, rig):
    """How each hand is turned from the T pose, as [side, pose, 3, 3]."""
    sides, arm, _ = RIGS[rig]
    for side in sides.split():
        axes = body.worlds[:, body.nodes.index(arm.split()[2].replace("?", side)), :, :3]
        yield axes[2:] @ np.linalg.inv(axes[1])


def heights(points):
    """Over the ground, as shares of the height at rest: of each sole, and of the lowest point."""
    rest = points[1]
    rises = (points[..., 1] - points[0, :, 1].min()) / np.ptp(rest[:, 1])
    low = rises[1] < 0.05
    across = rest[:, 0] - (rest[low, 0].min() + rest[low, 0].max()) / 2
    soles = [rises[2:, low & (side * across > 0)].min(axis=1) for side in (1, -1)]
    return np.transpose(soles), rises[2:].min(axis=1)


def find_standing(source):
    """A foot stands if its sole is on the ground, unless it only trails its toes there."""
    truth, (sides, _, leg) = reference(source), RIGS[source]
    ankles = np.transpose(
        [truth.place(leg.split()[2].replace("?", side))[2:, 1] for side in sides.split()]
    )
    trailing = (
        ankles - ankles[:, ::-1] > 0.2 * truth.place(leg.split()[0].replace("?", sides[0]))[0, 1]
    )
    standing = (np.abs(heights(truth.points)[0]) < 0.01) & ~trailing
    standing[-len(SHARES) :] = False
    assert standing.sum() > 30
    return standing


def measure(body, rig, source):
    """The worst bone's mean angle in any clip, the worst standing foot, and the death's end."""
    truth = reference(source)
    angles = []
    for ours, theirs in zip(limbs(body, rig), limbs(truth, source), strict=True):
        angles.extend(degrees_between(ours, theirs if len(ours) == 2 else theirs.sum(axis=0)))
    means = np.array(angles)[:, 2:].reshape(len(angles), -1, len(SHARES)).mean(axis=2)

    worn = [part for name, part in body.parts.items() if not any(word in name for word in GEAR)]
    soles, lowest = heights(np.concatenate([body.points[:, part] for part in worn], axis=1))
    return means.max(), np.abs(soles[find_standing(source)]).max(), lowest[-1]


@pytest.mark.parametrize(
    ("rig", "source"),
    [(rig, source) for rig in RIGS for source in CLIPS if RIGS[rig] != RIGS[source]],
)
def test_limbs_point_alike_and_feet_stand(rig, source):
    body = Body(locate(rig), "clips", locate(source), moments=moments(source))
    assert not body.error
    angle, hover, lying = measure(body, rig, source)
    print(f"{rig} {source}: {angle:.1f}°, foot {hover:.1%}, death {lying:.1%}")
    assert angle < MOST_DEGREES[source]
    assert hover < MOST_HOVER[source]
    assert abs(lying) < 0.03

    # A hand that turns otherwise points its sword the wrong way.
    if "left-hand" in body.roles:
        theirs = np.array([*hand_turns(reference(source), source)])
        assert degrees_between(np.array([*hand_turns(body, rig)]), theirs).max() < 5


def test_equal_skeletons_play_the_keys_as_they_are():
    body = Body(locate("characters/Rogue.glb"), "clips", locate(KNIGHT))
    adopted = body.clips[76 + body.clips.index("Death_A")]
    body = Body(locate("characters/Rogue.glb"), "clips", locate(KNIGHT), moments=[(adopted, 1)])
    assert "fitted" not in body.report
    for name in "hips", "head", "hand.r", "toes.l":
        assert body.place(name)[1] == pytest.approx(reference(KNIGHT).place(name)[-1], abs=1e-4)
