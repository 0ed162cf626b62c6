"""A character's motion: key poses, steady parts, faces, thin lines, smears and shadows."""

import json

import numpy as np
import pytest
from document_support import HERO, Character
from export_support import GEAR, SKINS, picture, visible
from motion_support import (
    BLACK,
    BLUE,
    GREEN,
    PEACH,
    TIMES,
    WAVE,
    Figure,
    count_groups,
    find_groups,
    find_heads,
    head_change,
    make_dummy,
    make_walker,
    paint_head,
    rises,
    trace_nodes,
    turns,
)

from gimp_support import CallError, corpus, read

FRONT = {"pixels-per-unit": 1, "directions": 1, "pitch": 0, "skin-size": 256}
REACH = 64  # of figures: the pivot is at this row and column


@pytest.fixture(name="dummy")
def fixture_dummy(tmp_path):
    return make_dummy().save(tmp_path / "dummy.gltf")


def play(model, source, recipe=None, **clip):
    """Make a character with one clip, called "clip"."""
    clips = {"clip": {"source": source, "frames": 6, **clip}}
    return Character.make(model, FRONT | {"gear": ["Sword"], "clips": clips} | (recipe or {}))


def figures(character, direction=0):
    return character.figures("clip", direction, REACH).astype(int)


def settled(character):
    return character.recipe["clips"]["clip"]


def is_blue(pixels):
    return (pixels[..., 2] > pixels[..., 0] + 20) & (pixels[..., 2] > pixels[..., 1])


def bounds(mask):
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def exported_durations(character, folder):
    character.export(folder)
    atlas = json.loads((folder / f"{character.recipe['name']}-default.json").read_text())
    frames = atlas["frames"]
    return [each["duration"] for each in (frames.values() if isinstance(frames, dict) else frames)]


def test_key_poses_hold_the_pauses_and_show_the_strike(dummy, tmp_path):
    character = play(dummy, "Slash", frames=3)
    clip = settled(character)

    assert clip["timing"] == "key-poses"
    assert clip["poses"][0] <= 0.6 < clip["poses"][1] < 0.7 < clip["poses"][2] == 1
    assert sum(clip["durations"]) == 1000
    assert 600 <= clip["durations"][0] <= 640
    assert 40 <= clip["durations"][1] <= 60
    assert exported_durations(character, tmp_path / "out") == clip["durations"]


def test_loops_and_even_timing_store_no_poses(dummy):
    for clip in settled(play(dummy, "Walk")), settled(play(dummy, "Slash", timing="even")):
        assert clip["timing"] == "even"
        assert not {"poses", "durations"} & set(clip)


def test_poses_and_durations_can_be_given(dummy, tmp_path):
    clips = {"clip": {"source": "Slash", "poses": [0, 0.65, 1]}}
    character = Character.make(dummy, FRONT, clips=clips)
    assert settled(character)["durations"] == [325, 500, 175]

    # Halfway through its sweep, the sword lies level from the shoulder at (8, 16).
    assert bounds(is_blue(figures(character)[1]))[1:] == (REACH - 18, REACH + 31, REACH - 14)

    character.change(clips={"clip": {"durations": [200, 40, 300], "speed": 2}})
    assert settled(character)["poses"] == [0, 0.65, 1]
    assert exported_durations(character, tmp_path / "out") == [100, 20, 150]

    character.change(clips={"clip": {"frames": 4}})
    assert len(settled(character)["poses"]) == 4
    assert sum(settled(character)["durations"]) == 1000


@pytest.mark.parametrize(
    ("clip", "message"),
    [
        ({"durations": [100, 100]}, "“durations” lists 2"),
        ({"poses": [0, 1]}, "“poses” lists 2"),
        ({"poses": [0, 0, 0, 0, 0, 1.5]}, "poses"),
        ({"durations": [0] * 6}, "durations"),
        ({"smear": "Axe"}, "Axe.*Sword"),
    ],
)
def test_wrong_timing_and_smears_are_refused(dummy, clip, message):
    with pytest.raises(CallError, match=message):
        play(dummy, "Slash", **clip)


@pytest.mark.parametrize("frames", [1, 2, 48, 49])
def test_any_number_of_frames_keeps_the_length(dummy, frames):
    clip = settled(play(dummy, "Slash", {"pixels-per-unit": 0.25}, frames=frames))

    assert sum(clip.get("durations", [1000])) == 1000
    assert clip.get("poses", [1])[-1] == 1


def test_key_poses_of_the_knights_attacks():
    knight = corpus("characters/Knight.glb")
    names = [f"1H_Melee_Attack_{x}" for x in ("Chop", "Slice_Diagonal", "Slice_Horizontal", "Stab")]
    names += [f"2H_Melee_Attack_{x}" for x in ("Chop", "Slice", "Stab")]
    clips = {name: {"source": name, "frames": 6} for name in names}
    recipe = Character.make(knight, {"height": 8, "directions": 1}, clips=clips).recipe
    points = dict.fromkeys(["hand.l", "hand.r", "foot.l", "foot.r", "head"], (0, 0, 0))
    moments = (np.arange(200) + 0.5) / 200

    def measure_error(name, poses, durations):
        ends = np.cumsum(durations) / np.sum(durations)
        shown = np.array(poses)[np.searchsorted(ends, moments)]
        true, drawn = (
            trace_nodes(knight, name, points | {"1H_Sword": (0, 1.4, 0)}, at)
            for at in (moments, shown)
        )
        return np.sqrt(((true - drawn) ** 2).sum(axis=2).mean())

    # Even frames show the start of each sixth, or run from the first pose to the last. Against the
    # latter, no six poses of the two-handed chop and slice do better than 0.53.
    for even, most in (np.arange(6) / 6, 0.45), (np.arange(6) / 5, 0.65):
        ratios = [
            measure_error(name, clip["poses"], clip["durations"])
            / measure_error(name, even, np.ones(6))
            for name, clip in recipe["clips"].items()
        ]
        print(dict(zip(recipe["clips"], np.round(ratios, 3).tolist(), strict=True)))
        assert max(ratios) <= most


def test_a_head_keeps_its_pixels_and_the_limbs_their_swing(dummy):
    recipe = {"directions": 3, "pitch": 30, "gear-off": ["Sword"]}
    steady, free = (play(dummy, "Walk", recipe | {"steady": on}) for on in (True, False))

    for direction in range(3):
        held, loose = (each.frames("clip", direction) for each in (steady, free))

        assert head_change(held, find_heads(held)) == 0
        assert head_change(loose, find_heads(loose)) > 0.05

    side = {"yaw": 90}
    steady, free = (figures(play(dummy, "Walk", side | {"steady": on})) for on in (True, False))
    tips = [[bounds(is_blue(frame))[::2] for frame in frames] for frames in (steady, free)]
    assert np.abs(np.subtract(*tips)).max() <= 1
    assert np.ptp(tips[0], axis=0).min() >= 10


def test_the_neck_stays_closed_and_a_slight_bob_shows(dummy):
    for source, bob in ("Walk", (2, 3)), ("Idle", (1,)):
        frames = figures(play(dummy, source, {"outline": "none", "gear-off": ["Sword"]}, frames=8))

        assert all(count_groups(frame[..., 3] > 0) == 1 for frame in frames)
        assert np.ptp([bounds(frame[..., 3])[1] for frame in frames]) in bob


def walk(folder, source, **recipe):
    model = make_walker().save(folder / "walker.gltf")
    recipe = {"gear": [], "outline": "none"} | recipe
    return figures(play(model, source, recipe, frames=8, loop=True))


def count_emblems(frames):
    """Return how many different pictures the emblem is drawn as."""
    frames = frames[:, REACH - 26 : REACH - 14]
    red = frames[..., 0] > frames[..., 1] + 60
    boxes = map(bounds, red)
    return len({f[t:b, x:r].tobytes() for f, (x, t, r, b) in zip(frames, boxes, strict=True)})


def test_a_chest_keeps_its_emblem_unless_it_really_turns(tmp_path):
    assert count_emblems(walk(tmp_path, "Walk")) == 1
    assert count_emblems(walk(tmp_path, "Walk", steady=False)) > 2
    assert count_emblems(walk(tmp_path, "Dance")) > 2


def test_limbs_swing_as_far_from_a_steady_trunk(tmp_path):
    def measure_reach(frames):
        limbs = is_blue(frames), (frames[..., 3] > 0) & (frames[..., :3].max(axis=3) < 70)
        return np.array([[bounds(frame)[::2] for frame in limb] for limb in limbs])

    held, free = (measure_reach(walk(tmp_path, "Walk", yaw=90, steady=x)) for x in (True, False))

    assert np.abs(held - free).max() <= 1
    assert np.ptp(held, axis=1).min() >= 5


def test_a_trunk_breathes_on_legs_that_stand(tmp_path):
    frames = walk(tmp_path, "Idle")
    _, tops, _, bottoms = np.array([bounds(frame[..., 3]) for frame in frames]).T

    assert (np.ptp(tops), set(bottoms)) == (1, {REACH})
    assert all(count_groups(frame[..., 3] > 0) == 1 for frame in frames)


@pytest.mark.parametrize(("axis", "travel"), [(0, 0.95), (0, 1.9), (1, 0.3), (1, 1.4)])
def test_the_wrist_stays_closed(tmp_path, axis, travel):
    """A steady hand only touches the end of a forearm, which twists and so cannot be held."""
    along, across = np.eye(3)[axis], 1 - np.eye(3)[axis]
    figure = Figure().add("Root").add("Forearm", "Root").add("Hand", "Forearm", -10 * along)
    figure.box("Sleeve", "Forearm", (0, 0, 0), -10 * along - 2 * across, 2 * across, BLUE)
    figure.box("Fist", "Hand", (0, 0, 0), -6 * along - 3 * across, 3 * across, PEACH)
    for step in range(4):
        path = (0, 20, 0) + np.outer(step / 4 + travel * WAVE / 2, along)
        figure.clip(
            f"{step}", Root=path, Forearm=turns(axis, 40 * WAVE), Hand=turns(axis, -40 * WAVE)
        )
    clips = {f"{step}": {"source": f"{step}", "frames": 8, "loop": True} for step in range(4)}
    recipe = FRONT | {"outline": "none", "in-place": False}
    character = Character.make(figure.save(tmp_path / "arm.gltf"), recipe, clips=clips)

    for clip in clips:
        assert [count_groups(frame[..., 3] > 0) for frame in character.frames(clip)] == [1] * 8


def test_a_head_turns_when_the_clip_turns_it(dummy):
    frames = figures(play(dummy, "Look", {"outline": "none", "gear-off": ["Sword"]}, frames=4))
    eyes = [np.nonzero(find_eyes(frame))[1].mean() + 0.5 - REACH for frame in frames]

    # Turned by 60°, the eyes are 6 sin 60° = 5.2 to the side.
    assert eyes == pytest.approx([0, 5.2, 0, -5.2], abs=1)


@pytest.mark.parametrize(("degrees", "held"), [(8, True), (40, False)])
def test_an_ear_is_held_unless_it_flaps(tmp_path, degrees, held):
    figure = make_dummy().box("Ear", "Head", (4, 14, 0), (-1, 0, -1), (1, 10, 1), PEACH)
    figure.clip("Trot", Ear=turns(2, degrees * WAVE), Arm=turns(0, 40 * WAVE))
    frames = figures(play(figure.save(tmp_path / "ear.gltf"), "Trot", loop=True))

    assert (frames[:, : REACH - 33] == frames[0, : REACH - 33])[:, :, : REACH + 6].all() == held


def test_a_clip_that_plays_once_ends_on_its_true_head(tmp_path):
    figure = make_dummy().clip("Fall", Head=turns(2, 90 * TIMES))
    recipe = {"outline": "none", "gear-off": ["Sword"]}
    last = figures(play(figure.save(tmp_path / "fall.gltf"), "Fall", recipe))[-1]
    skull = (last[..., 0] > last[..., 1]) & (last[..., 0] > last[..., 2])

    # On its side, the skull is 14 wide and 14.6 high. Any tilt would widen it.
    left, top, right, bottom = bounds(skull)
    assert (right - left, bottom - top) in [(14, 14), (14, 15)]


def test_a_half_turn_on_the_spot_is_no_travel(tmp_path):
    figure = Figure().box("Crate", None, (0, 0, 0), (-5, 0, -3), (5, 10, 3), GREEN)
    model = figure.clip("Turn", Crate=turns(1, 180 * TIMES)).save(tmp_path / "crate.gltf")
    frames = figures(play(model, "Turn", {"gear": [], "outline": "none"}, loop=False))

    assert all(abs(sum(bounds(frame[..., 3])[::2]) - 2 * REACH) <= 1 for frame in frames)


def test_steady_is_on_only_in_pixel_art(dummy):
    character = play(dummy, "Idle", frames=1)

    assert character.recipe["steady"] is True
    assert character.change(style="plain").recipe["steady"] is False


def find_eyes(frame):
    dark = (frame[..., 3] > 0) & (frame[..., :3].max(axis=2) < 90)
    return dark & (np.arange(len(frame)) < REACH - 20)[:, None]


@pytest.mark.parametrize(
    ("radii", "at"),
    [((0.6, 0.7), (3.0, 6.0)), ((1.15, 1.45), (3.5, 6.5)), ((1.4, 1.2), (2.8, 7.3))],
)
def test_two_eyes_are_two_equal_marks_in_every_frame(tmp_path, radii, at):
    model = make_dummy(radii, at).save(tmp_path / "face.gltf")
    shapes = set()

    for frame in figures(play(model, "Walk", {"outline": "none", "gear-off": ["Sword"]})):
        left, right = sorted(map(bounds, find_groups(find_eyes(frame))))
        assert (left[1], left[3], left[2] - left[0]) == (right[1], right[3], right[2] - right[0])
        assert find_eyes(frame).sum() == 2 * (left[2] - left[0]) * (left[3] - left[1])
        shapes.add((left[2] - left[0], left[3] - left[1], right[0] - left[0]))
    assert len(shapes) == 1


def make_face(size):
    """Return a figure with a face of this `size`, on which the mouth lies close under the eyes."""
    figure = Figure().add("Hips").add("Head", "Hips", (0, 18, 0), scale=[size] * 3)
    figure.box("Trunk", "Hips", (0, 0, 0), (-5, 0, -3), (5, 18, 3), GREEN)
    figure.box("Skull", "Head", (0, 0, 0), (-7, 0, -6), (7, 16, 6), PEACH)
    for side, x in ("Left", 2.9), ("Right", -2.9):
        figure.disk(f"{side}_Eye", "Head", (x, 10.6, 6.05), (0.9, 0.9), BLACK)
    figure.box("Mouth", "Head", (0, 8.5, 6), (-2, -0.35, 0), (2, 0.35, 0.05), BLACK)
    return figure.clip("Idle", Hips=rises(0 * TIMES))


def find_marks(frame):
    """Return the bounds of what is dark on the face, the tallest first. All must be rectangles."""
    groups = list(find_groups(find_eyes(frame)))
    boxes = [bounds(group) for group in groups]
    assert [(r - x) * (b - t) for x, t, r, b in boxes] == [group.sum() for group in groups]
    return sorted(boxes, key=lambda box: box[1] - box[3])


@pytest.mark.parametrize("size", [1, 1.15, 1.4])
@pytest.mark.parametrize("yaw", [0, 40])
def test_eyes_keep_clear_of_the_mouth(tmp_path, size, yaw):
    model = make_face(size).save(tmp_path / "face.gltf")
    recipe = {"gear": [], "outline": "none", "pitch": 30, "yaw": yaw}
    frame = figures(play(model, "Idle", recipe, frames=1))[0]
    *eyes, mouth = ((r - x, b - t) for x, t, r, b in find_marks(np.roll(frame, -10, axis=0)))

    assert len(eyes) == 2
    assert eyes[0] == eyes[1]
    assert mouth[1] == 1


@pytest.mark.parametrize("height", [11.5, 12.2, 12.9])
def test_eyes_keep_clear_of_a_brim(tmp_path, height):
    figure = make_face(1).box(
        "Hat", "Head", (0, height, 0), (-8, 0, -9), (8, 5, 10), (230, 230, 240)
    )
    frame = figures(play(figure.save(tmp_path / "hat.gltf"), "Idle", {"gear": []}, frames=1))[0]
    face = frame[REACH - 34 : REACH - 21, REACH - 6 : REACH + 6]
    dark = face[..., :3].max(axis=2) < 130

    assert sorted(group.sum() for group in find_groups(dark))[:2] == [2, 2]
    assert count_groups(dark) == 3


def draw_face(folder, ground, ring, eye):
    """Return a face from the front, whose eyes have the color `eye` and lie in a `ring`."""
    figure = Figure().add("Hips").add("Head", "Hips", (0, 18, 0))
    figure.box("Trunk", "Hips", (0, 0, 0), (-5, 0, -3), (5, 18, 3), GREEN)
    figure.box("Skull", "Head", (0, 0, 0), (-8, 0, -6), (8, 14, 6), ground)
    for side, x in ("Left", 3.7), ("Right", -3.4):
        figure.disk(f"{side}_Ring", "Head", (x, 6.3, 6.05), (1.75, 2.0), ring)
        figure.disk(f"{side}_Eye", "Head", (x, 6.3, 6.1), (1.15, 1.45), eye)
    model = figure.clip("Idle", Hips=rises(0 * TIMES)).save(folder / "face.gltf")
    recipe = {"gear": [], "outline": "none", "bands": 1}
    return figures(play(model, "Idle", recipe, frames=1))[0]


def test_glowing_eyes_outshine_their_halos(tmp_path):
    face = draw_face(tmp_path, BLACK, (30, 90, 130), (90, 240, 255))

    assert [group.sum() for group in find_groups(face[..., 2] > 220)] == [6, 6]


def test_a_pandas_eyes_keep_their_patches():
    clips = {"clip": {"source": "Idle", "frames": 1}}
    panda = Character.make(
        base={"directions": 1, "pitch": 15, "skin-layout": "model"}, clips=clips, gear_off=GEAR
    )
    panda.add_skin("panda", picture(SKINS / "panda.png"))
    panda.run("apply")
    face = figures(panda)[0, REACH - 38 : REACH - 28, REACH - 9 : REACH + 9]
    eyes = [eye for eye in find_groups(face[..., :3].max(axis=2) < 45) if eye.sum() > 8]

    assert len(eyes) == 2
    assert np.array_equal(*(np.argwhere(eye) - np.argwhere(eye)[0] for eye in eyes))


def spin_a_rod(folder, width, color, backed=False):
    """Return the frames of a rod 28 long that turns about its middle, clear of a small block."""
    figure = Figure().add("Root").add("Wheel", "Root", (0.3, 25.2, 0))
    figure.box("Trunk", "Root", (0, 0, 0), (-3, 0, -3), (3, 5, 3), GREEN)
    half = width / 2
    figure.box("Rod", "Wheel", (0, 0, 0), (-half, -14, -0.01), (half, 14, 0.01), color)
    if backed:
        figure.box("Plate", "Root", (0, 25, 0), (-17, -17, -2), (17, 17, -0.2), PEACH)
    model = figure.clip("Spin", Wheel=turns(2, 180 * TIMES)).save(folder / "rod.gltf")
    recipe = {"gear": [], "outline": "none", "bands": 1, "in-place": False, "skin-size": 1024}
    return figures(play(model, "Spin", recipe, frames=11, loop=True))[:, : REACH - 8]


@pytest.mark.parametrize("width", [0.05, 0.4, 0.9])
def test_a_thin_rod_is_one_unbroken_line(tmp_path, width):
    for frame in spin_a_rod(tmp_path, width, BLUE):
        left, top, right, bottom = bounds(frame[..., 3])

        assert count_groups(frame[..., 3] > 0) == 1
        assert np.hypot(right - left, bottom - top) >= 26


@pytest.mark.parametrize(("width", "counts"), [(0.1, {0, 1}), (0.35, {0, 1}), (0.7, {1})])
def test_trim_is_a_line_or_nothing(tmp_path, width, counts):
    frames = spin_a_rod(tmp_path, width, BLACK, backed=True)

    assert {count_groups((f[..., 3] > 0) & (f[..., 0] < 100)) for f in frames} <= counts


def test_a_smear_trails_only_the_strike(dummy):
    poses = {"poses": [0, 0.5, 0.68, 0.9, 1], "frames": 5}
    plain, smeared = (figures(play(dummy, "Slash", **poses, smear=x)) for x in (None, "Sword"))
    changed = (plain != smeared).any(axis=3)

    assert changed.any(axis=(1, 2)).tolist() == [False, False, True, False, False]

    # It lies along the arc of the tip, 22 from the shoulder, and behind the blade at 144°.
    added = changed[2] & (plain[2, ..., 3] == 0)
    y, x = np.nonzero(added)
    right, up = x + 0.5 - REACH - 8, REACH - y - 0.5 - 16
    assert count_groups(added) == 1
    assert added.sum() > 100
    assert 9 < np.hypot(right, up).min() < np.hypot(right, up).max() < 24
    assert 0 <= np.degrees(np.arctan2(right, up)).min() < 45
    assert 130 < np.degrees(np.arctan2(right, up)).max() < 148
    assert is_blue(smeared[2][added]).all()


def test_a_strike_between_even_frames_smears_the_next(dummy):
    plain, smeared = (
        figures(play(dummy, "Slash", frames=5, timing="even", smear=x)) for x in (None, "Sword")
    )

    assert (plain != smeared).any(axis=(1, 2, 3)).tolist() == [False, False, False, True, False]


def test_a_suggested_blow_smears_the_weapon_that_strikes(tmp_path):
    figure = make_dummy().box("Dagger", "Hips", (-8, 9, 0), (-1, 0, -1), (1, 8, 1), BLUE)
    character = Character.make(figure.save(tmp_path / "armed.gltf"), FRONT)
    smears = {name: clip.get("smear") for name, clip in character.recipe["clips"].items()}

    assert {name: x for name, x in smears.items() if x} == {"slash": "Sword", "chop": "Sword"}
    assert "smear" not in settled(play(tmp_path / "armed.gltf", "Slash"))

    figure = make_dummy()
    figure.document["nodes"][figure.nodes["Sword"]]["name"] = "Stick"
    character.change(figure.save(tmp_path / "disarmed.gltf"))
    assert "smear" not in character.recipe["clips"]["slash"]


def test_the_smear_and_the_blade_pass_to_a_weapon_that_takes_over():
    def wielded():
        recipe = hero.recipe
        return {recipe["clips"]["slash"]["smear"], recipe["boxes"]["blade"]["on"]}

    clips = {"slash": {"source": "Attack", "frames": 3, "smear": "Sword"}}
    hero = Character.make(clips=clips, directions=1, gear=GEAR).change(gear_off=["Sword"])
    assert wielded() == {"Sword"}
    hero.change(props={"Axe": {"file": str(HERO.with_name("axe.glb"))}})
    assert wielded() == {"Axe"}
    hero.change(gear_off=["Axe"])
    assert wielded() == {"Sword"}

    hero.change(clips={"slash": {"smear": "Axe"}}).change(height=24)
    assert hero.recipe["clips"]["slash"]["smear"] == "Axe"

    hero.change(gear_off=["Sword"]).change(props={"Axe": None}, gear_off=[])
    assert wielded() == {"Sword"}


def test_a_slow_swing_has_no_smear(dummy):
    plain, smeared = (figures(play(dummy, "Walk", smear=x)) for x in (None, "Sword"))

    assert np.array_equal(plain, smeared)


def test_the_body_hides_a_smear_or_is_hidden(tmp_path):
    figure = make_dummy().box("Wall", "Hips", (0, 0, 0), (-2, -9, -30), (2, 45, 30), GREEN)
    model = figure.save(tmp_path / "wall.gltf")
    recipe = {"directions": 2, "yaw": 90, "outline": "none"}
    plain, smeared = (
        play(model, "Chop", recipe, frames=1, poses=[0.68], smear=x) for x in (None, "Sword")
    )

    assert is_blue(figures(smeared, 0)).sum() > is_blue(figures(plain, 0)).sum() + 100
    assert np.array_equal(figures(smeared, 1), figures(plain, 1))


def test_a_smear_goes_with_its_piece_in_any_skin(dummy, tmp_path):
    character = play(dummy, "Slash", frames=1, poses=[0.68], smear="Sword")
    plain = play(dummy, "Slash", frames=1, poses=[0.68])
    arc = (figures(character)[0, ..., 3] > 0) & (figures(plain)[0, ..., 3] == 0)

    smeared, bare = (
        each.export(tmp_path / name, gear="separate")
        for each, name in ((character, "smeared"), (plain, "plain"))
    )
    for layer in smeared.meta["layers"]:
        run = next(name for name in smeared.meta["drawOrder"])
        counts = [(x.frames(layer["prefix"] + run)[..., 3] > 0).sum() for x in (smeared, bare)]
        assert counts[0] - counts[1] == (arc.sum() if layer["name"] == "Sword" else 0)

    size = character.stored["skin"]
    character.add_skin("red", np.full((size[1], size[0], 4), (200, 30, 30, 255), np.uint8))
    character.run("apply")
    red = figures(character)[0][arc]
    assert (red[:, 0] > red[:, 2] + 60).all()

    character.change(gear_off=["Sword"])
    assert not figures(character)[0][arc].any()


def shadows(character, direction=0):
    return character.frames("clip", direction, read(character.layer("Shadow")))[..., 3]


def test_the_oval_is_an_ellipse_that_shrinks_in_a_jump(dummy):
    recipe = {"shadow": "oval", "pitch": 30, "directions": 3}
    character = play(dummy, "Jump", recipe, frames=3, poses=[0, 0.15, 0.5])
    ovals = shadows(character)
    boxes = np.array([bounds(oval) for oval in ovals])
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T

    assert set(np.unique(ovals)) == {0, 102}
    assert widths[0] > widths[1] > widths[2]
    assert heights[0] == pytest.approx(widths[0] * np.sin(np.radians(30)), abs=1)
    assert ((boxes[:, :2] + boxes[:, 2:]) / 2 == character.stored["pivot"]).all()
    assert (ovals[0] > 0).sum() == pytest.approx(np.pi / 4 * widths[0] * heights[0], rel=0.06)
    assert np.array_equal(ovals, shadows(character, 1))


def test_a_cast_shadow_has_a_clean_edge():
    character = Character.make(HERO, shadow="cast", clips={"clip": {"source": "Walk", "frames": 4}})
    shaded = np.array([shadows(character, direction) for direction in range(4)]) > 0
    sides = sum(np.roll(shaded, step, axis).astype(int) for step in (1, -1) for axis in (2, 3))

    assert shaded.sum(axis=(2, 3)).min() > 40
    assert not (shaded & (sides < 2)).any()
    assert not (~shaded & (sides > 2)).any()


# The file, its idle and walk, and the gear on its head. The robot looks around in its idle.
CAST = {
    "sample": (None, "Idle", "Walk", ["Helmet"]),
    "knight": ("characters/Knight.glb", "Idle", "Walking_A", ["Knight_Helmet"]),
    "rogue": ("characters/Rogue.glb", "Idle", "Walking_A", []),
    "soldier": ("characters/kenney/character-soldier.glb", "idle", "walk", []),
    "robot": ("rigs/RobotExpressive.glb", None, "Walking", []),
}


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[] if x == "sample" else pytest.mark.slow) for x in CAST]
)
@pytest.mark.parametrize(
    "height", [32, *(pytest.param(x, marks=pytest.mark.slow) for x in (48, 64))]
)
def test_real_heads_are_steady(tmp_path, name, height):
    path, *sources, worn = CAST[name]
    model = corpus(path) if path else HERO
    clips = {source: {"source": source, "frames": 8} for source in sources if source}
    recipe = Character.make(model, {"height": 8, "directions": 1}, clips=clips).recipe
    recipe = {"height": height, "clips": clips, "gear": worn, "parts": recipe["parts"]}
    character = Character.make(model, recipe)
    painted = Character.make(paint_head(model, tmp_path / "painted.gltf"), recipe, bands=1)
    sheets = [visible(read(each.sprites)) for each in (character, painted)]

    def measure(clip, way):
        frames, marked = (character.frames(clip, way, sheet) for sheet in sheets)
        return head_change(frames, find_heads(marked))

    assert np.array_equal(sheets[0][..., 3], sheets[1][..., 3])
    changes = [np.mean([measure(clip, way) for way in range(8)]) for clip in clips]
    print(f"{name} at {height}:", " / ".join(f"{change:.2%}" for change in changes))
    assert max(changes) <= 0.012
