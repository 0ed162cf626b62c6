"""Props of boxes on a stick figure in a T pose, whose hands are at x = ±0.72 and y = 1.44."""

from pathlib import Path

import numpy as np
import pytest
from model.bodies import Body, rotation
from model.builders import Gltf
from model.figures import add_box, quaternion, write_figure

HEIGHT = 1.84
RIGHT_HAND, LEFT_HAND = (-0.72, 1.44, 0), (0.72, 1.44, 0)

# A grip around the origin, a guard and a blade.
SWORD = [
    ((-0.02, -0.1, -0.02), (0.02, 0.1, 0.02)),
    ((-0.12, 0.1, -0.02), (0.12, 0.13, 0.02)),
    ((-0.04, 0.13, -0.01), (0.04, 0.9, 0.01)),
]


def write_prop(path, boxes, **node):
    model = Gltf()
    model.document["meshes"] = [{"primitives": [add_box(model, *box) for box in boxes]}]
    model.document["nodes"][0] |= node
    return model.save(path)


def wear(folder, name, boxes, on="", figure=None, **node):
    """The prop's boxes on the figure, as [box, corner, axis]."""
    prop = write_prop(folder / f"{name}.gltf", boxes, **node)
    body = Body(write_figure(folder / "a.gltf", "unreal", **(figure or {})), "prop", prop, on)
    assert not body.error
    return body.points[0, body.parts[prop.name]].reshape(-1, 8, 3)


def test_sword_of_the_right_size_keeps_it(tmp_path):
    grip, guard, blade = wear(tmp_path, "sword", SWORD)
    assert grip.mean(axis=0) == pytest.approx(RIGHT_HAND, abs=1e-4)
    assert blade[:, 2].max() == pytest.approx(0.9, abs=1e-4)
    assert np.ptp(guard, axis=0) == pytest.approx((0.24, 0.04, 0.03), abs=1e-4)


@pytest.mark.parametrize(
    "node",
    [
        {"scale": [100, 100, 100]},
        {"scale": [-0.01, 0.01, 0.01], "rotation": quaternion("X", -90).tolist()},
        {"scale": [9, 9, 9], "rotation": quaternion("Z", 180).tolist(), "translation": [0, 3.6, 0]},
        {"scale": [9, 9, 9], "rotation": quaternion("Z", 90).tolist(), "translation": [50, 0, 7]},
    ],
)
def test_sword_in_other_units_and_axes(node, tmp_path):
    grip, _, blade = wear(tmp_path, "sword", SWORD, **node)
    assert grip.mean(axis=0) == pytest.approx(RIGHT_HAND, abs=0.03)
    assert blade[:, 2].max() - grip[:, 2].min() == pytest.approx(0.6 * HEIGHT, abs=1e-3)


def test_sword_follows_a_hand_that_rests_elsewhere(tmp_path):
    lowered = {"armL": (-60, 0, 0), "armR": (60, 0, 0)}
    grip, _, blade = wear(tmp_path, "thing", SWORD, "left-hand", {"rest": lowered, "heading": 90})
    facing = rotation(quaternion("Y", 90))
    hand = np.array((0.18, 1.44, 0)) + rotation(quaternion("Z", -60)) @ (0.54, 0, 0)
    assert grip.mean(axis=0) == pytest.approx(facing @ hand, abs=1e-4)
    assert blade.mean(axis=0) == pytest.approx(facing @ (hand + (0, 0, 0.515)), abs=1e-4)


def test_shield_lies_on_the_back_of_the_left_hand(tmp_path):
    (disc,) = wear(tmp_path, "RoundShield", [((-0.3, -0.3, 0), (0.3, 0.3, 0.05))])
    assert disc.min(axis=0) == pytest.approx(np.add(LEFT_HAND, (-0.3, 0, -0.3)), abs=1e-4)
    assert np.ptp(disc, axis=0) == pytest.approx((0.6, 0.05, 0.6), abs=1e-4)


def test_gun_points_along_the_arm(tmp_path):
    boxes = [((-0.01, -0.05, -0.03), (0.01, 0.05, 0.02)), ((-0.01, 0.05, -0.3), (0.01, 0.08, 0.03))]
    grip, barrel = wear(tmp_path, "pistol", boxes)
    assert barrel.mean(axis=0) - grip.mean(axis=0) == pytest.approx((-0.13, 0, 0.065), abs=1e-4)


def test_hat_sits_on_the_crown(tmp_path):
    (hat,) = wear(tmp_path, "wizard_hat", [((-20, 0, -20), (20, 30, 20))])
    assert hat.min(axis=0) == pytest.approx((-0.16, HEIGHT - 0.06, -0.16), abs=1e-4)


def test_hat_that_was_modeled_on_the_head_stays(tmp_path):
    (hat,) = wear(tmp_path, "hat", [((-0.1, 1.8, 0), (0.2, 1.9, 0.2))])
    assert hat.min(axis=0) == pytest.approx((-0.1, 1.8, 0), abs=1e-4)


def test_quiver_hangs_aslant_on_the_back(tmp_path):
    (quiver,) = wear(tmp_path, "quiver", [((-0.05, 0, -0.05), (0.05, 0.6, 0.05))])
    assert quiver[:, 2].max() == pytest.approx(-0.04, abs=1e-4)
    assert quiver[quiver[:, 1].argmax(), 0] < 0 and 1.1 < quiver[:, 1].mean() < 1.44


def test_quiver_hangs_behind_the_samples_pack(tmp_path):
    quiver = write_prop(tmp_path / "quiver.gltf", [((-0.05, 0, -0.05), (0.05, 0.6, 0.05))])
    body = Body(Path(__file__).parents[2] / "sample/hero.glb", "prop", quiver, "")
    pack, prop = (body.points[0, body.parts[name], 2] for name in ("Walker", "quiver.gltf"))
    assert prop.max() == pytest.approx(pack.min(), abs=1e-4)


def test_model_without_a_skeleton_carries_a_prop(tmp_path):
    crate = write_prop(
        tmp_path / "crate.gltf", [((0, 0, 0), (1, 2, 1))], name="Crate", translation=[5, 0, 0]
    )
    body = Body(crate, "prop", write_prop(tmp_path / "sword.gltf", SWORD), "")
    assert body.points[0, body.parts["sword.gltf"]][:8].mean(axis=0) == pytest.approx((5, 0, 0))
