"""Sockets, boxes and events, as the exported JSON has them."""

import itertools
import json

import numpy as np
import pytest
from document_support import COMPASS, HERO, MAGENTA, Character
from export_support import needs_models, picture, visible
from game_support import PLAIN, box, export_entries, find_joint, frames_with, make, read_entries
from motion_support import BLACK, BLUE, TIMES, Figure, make_dummy, rises, turns
from PIL import Image

from gimp_support import SOURCE, CallError, corpus, read

pytestmark = needs_models

TINY = {"height": 24, "directions": 1, "skin-size": 128, "steady": False}
KIT = ["Pistol", "Axe", "Spear"], ["Dagger", "Buckler"]


def place(entry, name):
    return pytest.approx((entry["sockets"][name]["x"], entry["sockets"][name]["y"]), abs=0.1)


def skin_of(character):
    return read(character.layer("Skins").get_children()[0])


@pytest.fixture
def plain(tmp_path):
    return make(tmp_path, {"slash": {"frames": 2}}, directions=1)


def test_ok_alone_gives_a_character_that_can_fight(tmp_path):
    entries = export_entries(make(tmp_path), tmp_path / "out")
    slash = entries["slash_s"]

    assert frames_with(slash, "hit") in ([13], [14])
    assert [i for i, e in enumerate(slash) if "blade" in e["boxes"]] == frames_with(slash, "hit")
    assert all(entry["events"] == [] for entry in entries["idle_s"])
    assert slash[0]["boxes"] == {"hurt": box(-8, -32, 16, 32)}
    assert entries["slash_e"][0]["boxes"] == {"hurt": box(-6, -32, 13, 32)}  # with the eyes


def test_a_tip_has_its_place_its_angle_and_its_side(tmp_path):
    entries = export_entries(make(tmp_path), tmp_path / "out")
    front, back = entries["slash_s"], entries["slash_n"]

    assert [place(front[i], "tip") for i in (12, 13, 14)] == [(8, -38), (30, -16), (8, 6)]
    assert [front[i]["sockets"]["tip"]["angle"] for i in (12, 13, 14)] == [-90, 0, 90]
    assert place(back[13], "tip") == (-30, -16)
    assert abs(back[13]["sockets"]["tip"]["angle"]) == 180

    # The sword is on the figure's left, which faces the viewer when the figure faces west.
    assert [entries[f"slash_{way}"][13]["sockets"]["tip"]["front"] for way in "we"] == [True, False]


def test_sockets_on_bones_take_a_pitch_and_an_offset(tmp_path):
    sockets = {
        "shoulder": {"on": "Arm"},
        "beside": {"on": "Arm", "offset": [0, 25, 50]},  # of a height of 32
        "crown": {"on": "Head", "at": "tip"},
    }
    slash = export_entries(make(tmp_path, sockets=sockets, pitch=30), tmp_path / "out")["slash_s"]
    up = np.cos(np.radians(30))

    assert set(slash[0]["sockets"]) == set(sockets)
    assert place(slash[0], "shoulder") == (8, -16 * up)
    assert place(slash[0], "beside") == (8, -24 * up + 8)
    assert place(slash[13], "beside") == (16, -16 * up + 8)
    assert place(slash[0], "crown") == (0, -32 * up)


@pytest.mark.parametrize(
    "name, clip, bones",
    [
        ("", "Attack", ["Hand.R", "Foot.L", "Head"]),
        ("characters/Knight.glb", "1H_Melee_Attack_Chop", ["hand.r", "foot.l", "head"]),
    ],
    ids=["sample", "knight"],
)
def test_sockets_agree_with_the_file_s_own_keys(tmp_path, name, clip, bones):
    path = corpus(name) if name else HERO
    slash = {"source": clip, "frames": 7, "timing": "even", "loop": False}
    recipe = {"directions": 8, "steady": False, "in-place": False, "skin-layout": "model"}
    character = Character.make(
        path,
        recipe | {"pixels-per-unit": 24, "style": "plain", "clips": {"slash": slash}},
        sockets={bone: {"on": bone} for bone in bones},
    )
    entries = export_entries(character, tmp_path)
    pitch, errors = np.radians(30), []
    for frame, bone in itertools.product(range(7), bones):
        x, y, z = 24 * find_joint(path, clip, frame / 6, bone)
        for way, yaw in zip(COMPASS, np.radians(np.arange(0, 360, 45)), strict=True):
            across, near = x * np.cos(yaw) - z * np.sin(yaw), x * np.sin(yaw) + z * np.cos(yaw)
            socket = entries[f"slash_{way}"][frame]["sockets"][bone]
            down = near * np.sin(pitch) - y * np.cos(pitch)
            errors.append(np.hypot(socket["x"] - across, socket["y"] - down))

    print(f"at most {max(errors):.2f} px in {len(errors)} places")
    assert max(errors) < 0.05


def test_a_blade_s_box_covers_its_arc(tmp_path):
    clips = {"slash": {"frames": 3, "events": {"hit": [2]}}}
    boxes = {
        "blade": {"on": "Sword", "during": "hit"},
        "held": {"on": "Sword"},
        "head": {"on": "Head"},
    }
    last = export_entries(make(tmp_path, clips, boxes=boxes), tmp_path / "out")["slash_s"][2][
        "boxes"
    ]

    # It is up in one frame and down in the next, and only between them does it reach out.
    assert last["held"] == box(7, -14, 2, 20)
    assert last["head"] == box(-8, -32, 16, 14)
    blade = last["blade"]
    assert (blade["x"], blade["y"], blade["y"] + blade["h"]) == (7, -38, 6)
    assert 27 <= blade["x"] + blade["w"] <= 31


def test_a_texel_s_socket_is_where_that_texel_shows_and_holds_when_hidden(tmp_path):
    character = make(tmp_path, style="plain")
    rows, columns = np.nonzero((skin_of(character)[..., :3] == BLACK).all(-1))
    left = columns < columns.mean()
    texel = [int(np.median(columns[left])), int(np.median(rows[left]))]
    region = [int(columns.min()), int(rows.min()), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1]
    character.change(sockets={"eye": {"texel": texel}}, boxes={"eyes": {"region": region}})
    entries = export_entries(character, tmp_path / "out")
    front, back = (entries[f"slash_{way}"][0]["sockets"]["eye"] for way in "sn")

    assert (front["x"], front["y"], front["front"]) == pytest.approx((-3.4, -24.3, True), abs=0.5)
    assert (back["x"], back["y"], back["front"]) == pytest.approx((3.4, -24.3, False), abs=0.5)
    assert entries["slash_s"][0]["boxes"]["eyes"] == pytest.approx(box(-5, -26, 10, 4), abs=1)


def test_a_socket_follows_a_steadied_part(tmp_path):
    clips = {"walk": {"source": "Walk", "frames": 8}}
    character = make(tmp_path, clips, steady=True, sockets={"crown": {"on": "Head", "at": "tip"}})
    walk = export_entries(character, tmp_path / "out")["walk_s"]
    middle = character.stored["pivot"][0]
    tops = [np.nonzero(frame[:, middle, 3])[0][0] for frame in character.frames("walk")]
    heights = [entry["sockets"]["crown"]["y"] for entry in walk]

    assert np.ptp(tops) >= 2
    assert np.ptp(np.subtract(heights, tops)) < 0.1


def test_an_event_keeps_its_moment(tmp_path):
    character = make(tmp_path, {"slash": {"frames": 5, "events": {"hit": [3], "shout": [0, 1]}}})

    def find(event, **clip):
        character.change(clips={"slash": clip})
        return frames_with(export_entries(character, tmp_path / "out")["slash_e"], event)

    assert find("hit", frames=9) == [6]
    assert find("hit", frames=2) == [1]
    assert find("shout", frames=13, events={"land": [12]}) == [0, 3]
    assert find("hit", events={"shout": None}) == [9]
    assert set(character.recipe["clips"]["slash"]["moments"]) == {"hit", "land"}
    assert find("hit", events=None) == []


def test_steps_are_where_a_foot_lands(tmp_path):
    figure = Figure().add("Hips", at=(0, 10, 0))
    figure.box("Trunk", "Hips", (0, 0, 0), (-5, 0, -3), (5, 20, 3), BLUE)
    lifts = {}
    for name, x, start in ("LeftFoot", 3, 0), ("RightFoot", -3, 0.5):
        figure.add(name, "Hips", (x, -10, 0))
        figure.box(f"Shoe{x}", name, (0, 0, 0), (-2, 0, -2), (2, 3, 4), BLACK)
        height = np.interp(TIMES, start + np.array([0, 0.2, 0.25]), [0, 4, 0])
        lifts[name] = rises(height) + np.array([x, -10, 0])
    source = figure.clip("Walk", **lifts).save(tmp_path / "walker.gltf")
    clips = {"walk": {"frames": 8, "loop": True}}
    character = Character.make(
        source, clips=clips, bones={"left-foot": "LeftFoot", "right-foot": "RightFoot"}
    )

    assert frames_with(export_entries(character, tmp_path / "out")["walk_s"], "step") == [2, 6]


@pytest.mark.parametrize("travel", [(0, 0, 1), (0, 0, -1), (1, 0, 0)])
def test_a_foot_that_brushes_the_ground_as_it_swings_makes_no_step(tmp_path, travel):
    figure = Figure().add("Hips", at=(0, 10, 0))
    figure.box("Trunk", "Hips", (0, 0, 0), (-5, 0, -3), (5, 20, 3), BLUE)
    moves = {}
    for name, x, start in ("LeftFoot", 3, 0), ("RightFoot", -3, 0.5):
        figure.add(name, "Hips", (x, -10, 0))
        figure.box(f"Shoe{x}", name, (0, 0, 0), (-2, 0, -2), (2, 3, 4), BLACK)
        phase = (TIMES - start) % 1
        height = np.interp(phase, [0, 0.1, 0.2, 0.3, 0.4, 0.5], [0, 4, 0, 4, 4, 0])
        reach = np.interp(phase, [0, 0.5, 1], [-5, 5, -5])
        moves[name] = rises(height) + np.outer(reach, travel) + np.array([x, -10, 0])
    source = figure.clip("Walk", **moves).save(tmp_path / "walker.gltf")
    bones = {"left-foot": "LeftFoot", "right-foot": "RightFoot"}
    clips = {"walk": {"frames": 10, "loop": True}}
    character = Character.make(source, clips=clips, bones=bones, directions=1)

    assert frames_with(export_entries(character, tmp_path / "out")["walk"], "step") == [0, 5]


@pytest.mark.parametrize(
    "clip, role, name", [("Punch", "right-hand", "right_fist"), ("Kick", "left-foot", "left_foot")]
)
def test_a_limb_hits_when_it_has_reached_out(tmp_path, clip, role, name):
    figure = Figure().add("Hips").add("Limb", "Hips", (6, 10, 0))
    figure.box("Trunk", "Hips", (0, 0, 0), (-5, 0, -3), (5, 30, 3), BLUE)
    figure.box("End", "Limb", (0, 0, 0), (-1, -1, -1), (1, 1, 1), BLACK)
    reach = np.interp(TIMES, [0.2, 0.3, 0.5, 0.6, 1], [6, 14, 24, 24, 6])
    moves = np.column_stack([reach, 10 + 0 * reach, 0 * reach])
    source = figure.clip(clip, Limb=moves).save(tmp_path / "boxer.gltf")
    clips = {"blow": {"source": clip, "frames": 11, "loop": False, "timing": "even"}}
    character = Character.make(source, PLAIN, gear=[], clips=clips, bones={role: "Limb"})
    blow = export_entries(character, tmp_path / "out")["blow_s"]

    assert frames_with(blow, "hit") == [5]
    assert blow[5]["boxes"][name] == box(18, -11, 7, 2)


def test_a_kick_that_is_added_strikes_with_the_foot_and_not_the_sword(tmp_path):
    figure = make_dummy().add("Leg", "Hips", (-3, 4, 0))
    figure.box("Shoe", "Leg", (0, 0, 0), (-1, -4, -1), (1, -2, 1), BLACK)
    figure.clip("Kick", Leg=turns(2, np.interp(TIMES, [0.3, 0.5], [0, -90])))
    source = figure.save(tmp_path / "dummy.gltf")
    clips = {"slash": {"source": "Slash", "frames": 2}}
    character = Character.make(source, TINY, clips=clips, bones={"right-foot": "Leg"})
    character.change(clips={"kick": {"source": "Kick", "frames": 3, "timing": "even"}})
    entries = export_entries(character, tmp_path / "out")

    assert [entry["events"] for entry in entries["kick"]] == [[], ["kick"], []]
    assert {"right_foot", "blade"} & set(entries["kick"][1]["boxes"]) == {"right_foot"}
    assert set(entries["slash"][1]["boxes"]) == {"hurt", "blade"}


def make_kit(folder, side="Right", clip="Slash", arms=None):
    """Make a character whose hands hold all its `arms` at once, and one of which swings."""
    figure = Figure().add("Hips", at=(0, 10, 0))
    figure.box("Trunk", "Hips", (0, 0, 0), (-5, -10, -3), (5, 20, 3), BLUE)
    for name, x in ("Left", 8), ("Right", -8):
        figure.add(f"{name}ForeArm", "Hips", (x, 8, 0))
        figure.add(f"{name}Hand", f"{name}ForeArm", (0, 4, 0))
        figure.box(f"Skin{x}", f"{name}Hand", (0, -4, 0), (-1, 0, -1), (1, 3, 1), BLUE)
    other = "Left" if side == "Right" else "Right"
    for hand, names in zip((side, other), arms or KIT, strict=True):
        for name in names:
            figure.box(name, f"{hand}Hand", (0, 0, 0), (-1, 0, -1), (1, 16, 1), BLACK)

    # Only what hangs on a skin's bones can be a choice.
    joints = [figure.nodes[name] for name in ("LeftHand", "RightHand")]
    figure.skin("Trunk", [figure.nodes["Hips"], *joints])
    figure.clip(clip, **{f"{side}ForeArm": turns(0, np.interp(TIMES, [0.4, 0.6], [0, 120]))})
    bones = {
        f"{name.lower()}-{role}": name + bone
        for name in (side, other)
        for role, bone in (("lower-arm", "ForeArm"), ("hand", "Hand"))
    }
    return Character.make(figure.save(folder / "kit.gltf"), TINY, bones=bones)


def worn_arms(character):
    return set(character.recipe["gear"]) - set(character.recipe["gear-off"])


@pytest.mark.parametrize(
    "side, clip, arms, worn, blade",
    [
        ("Right", "Slash", KIT, {"Axe", "Buckler"}, "Axe"),
        ("Left", "Slash", KIT, {"Axe", "Buckler"}, "Axe"),
        ("Right", "Spear_Thrust", KIT, {"Spear", "Buckler"}, "Spear"),
        ("Right", "Dual_Slash", KIT, {"Axe", "Dagger"}, "Axe"),
        ("Right", "Shoot", KIT, {"Pistol", "Buckler"}, None),
        ("Left", "Slash", (["Pistol", "Axe"], ["Katana"]), {"Axe"}, "Axe"),
        ("Left", "Slash", (["Axe"], ["Dagger"]), {"Axe", "Dagger"}, "Axe"),
    ],
)
def test_the_suggested_arms_suit_the_attack(tmp_path, side, clip, arms, worn, blade):
    character = make_kit(tmp_path, side, clip, arms)

    assert worn_arms(character) == worn
    assert set(character.recipe["gear"]) == {*arms[0], *arms[1]}
    assert not blade or character.recipe["boxes"]["blade"]["on"] == blade
    assert character.recipe["sockets"]["tip"]["on"] == (blade or "Pistol")


def test_a_fist_strikes_where_the_weapon_is_in_the_other_hand(tmp_path):
    character = make_kit(tmp_path, "Right", "Punch", ([], ["Torch"]))
    punch = export_entries(character, tmp_path / "out")["punch"]

    [frame] = frames_with(punch, "hit")
    assert "right_fist" in punch[frame]["boxes"]


def test_the_blade_is_the_weapon_that_was_taken_up(tmp_path):
    character = make_kit(tmp_path)
    character.change(gear_off=["Pistol", "Axe", "Dagger"])
    boxes, sockets = character.recipe["boxes"], character.recipe["sockets"]

    assert (boxes["blade"]["on"], sockets["tip"]["on"]) == ("Spear", "Spear")
    assert (boxes["axe_blade"]["on"], sockets["axe_tip"]["on"]) == ("Axe", "Axe")
    assert "spear_blade" not in boxes


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, worn",
    [
        ("Knight", ["1H_Sword", "Badge_Shield", "Knight_Helmet", "Knight_Cape"]),
        ("Rogue", ["Knife", "Rogue_Cape"]),
    ],
)
def test_a_downloaded_character_can_fight(tmp_path, name, worn):
    character = Character.make(corpus(f"characters/{name}.glb"), TINY)
    attack = export_entries(character, tmp_path / "out")["attack"]
    [frame] = frames_with(attack, "hit")

    assert worn_arms(character) == set(worn)
    assert character.recipe["boxes"]["blade"]["on"] == worn[0]
    assert set(attack[frame]["boxes"]) == {"hurt", "blade"}

    character.change(props={"Axe": {"file": str(SOURCE / "sample/axe.glb")}})
    assert worn_arms(character) == {"Axe", *worn[1:]}
    assert character.recipe["boxes"]["blade"]["on"] == "Axe"


def test_the_suggested_attack_swings_the_right_hand(tmp_path):
    figure = make_dummy()
    for name in "kick-left", "melee-left", "melee-right", "kick-right":
        figure.clip(f"attack-{name}", Arm=turns(0, 90 * TIMES))
    del figure.document["animations"][4:6]  # the slash and the chop
    figure.clip("Wave", Arm=turns(2, 90 * TIMES))
    character = Character.make(figure.save(tmp_path / "dummy.gltf"), TINY)

    assert character.recipe["clips"]["attack"]["source"] == "attack-melee-right"


def test_gear_that_is_off_strikes_nothing(tmp_path):
    character = make(tmp_path, gear_off=["Sword"])
    worn = export_entries(character, tmp_path / "worn")["slash_s"]
    apart = export_entries(character, tmp_path / "apart", gear="separate")["slash_s"]

    assert not any(entry["sockets"] or "blade" in entry["boxes"] for entry in worn)
    assert place(apart[13], "tip") == (30, -16)


def test_sockets_come_and_go_with_a_prop(tmp_path):
    character = Character.make(sockets={}, boxes={})
    character.change(props={"Axe": {"file": str(SOURCE / "sample/axe.glb")}})
    assert character.recipe["sockets"] == {"tip": {"on": "Axe", "at": "tip", "offset": [0, 0, 0]}}
    assert character.recipe["boxes"] == {"blade": {"on": "Axe", "during": "hit"}}

    character.change(props={"Axe": None})
    assert character.recipe["sockets"] == character.recipe["boxes"] == {}
    assert "“tip” was removed" in character.report


@pytest.mark.parametrize(
    "patch, words",
    [
        ({"sockets": {"a": {"on": "Tail"}}}, "sockets/a/on.*Tail.*Sword"),
        ({"sockets": {"a": {}}}, "sockets/a.*one place"),
        ({"sockets": {"a": {"texel": [4000, 4000]}}}, "sockets/a.*does not use"),
        ({"boxes": {"a": {"on": "Body", "during": "bang"}}}, "bang.*hit"),
        ({"boxes": {"a": {"region": [0, 0, 0, 4]}}}, "is empty"),
        ({"clips": {"idle": {"events": {"hit": [2]}}}}, "frame 2.*idle.*0 to 1"),
    ],
)
def test_a_wrong_place_is_refused(plain, patch, words):
    with pytest.raises(CallError, match=words):
        plain.change(**patch)


def test_strips_are_untrimmed_and_have_the_same_data(tmp_path):
    character = make(tmp_path, {"wait / see": {"source": "Idle", "frames": 2}})
    character.touch("slash", 0, 1, -9, -9, MAGENTA)
    atlas = export_entries(character, tmp_path / "web")
    character.run("export", output=tmp_path / "out", engine="strips")
    described = json.loads((tmp_path / "out/dummy_default.json").read_text())
    strips = read_entries(tmp_path / "out/dummy_default.json")

    assert all(path.stem.isidentifier() for path in (tmp_path / "out").iterdir())
    assert len(list((tmp_path / "out").glob("*.png"))) == 12
    assert described["strips"]["slash_s"]["image"] == "dummy_default_slash_s_strip21.png"
    strip = visible(picture(tmp_path / "out/dummy_default_slash_s_strip21.png"))
    assert np.array_equal(strip, np.hstack(character.frames("slash")))
    assert list(described["meta"]["origin"].values()) == character.stored["pivot"]
    for name, entries in strips.items():
        assert entries == [{key: entry[key] for key in entries[0]} for entry in atlas[name]]
    assert set(strips["slash_s"][0]) == {"duration", "sockets", "boxes", "events"}

    character.run("export", output=tmp_path / "all")
    assert not list((tmp_path / "all").glob("*strip*"))
    with pytest.raises(CallError, match="Strips have no shaders"):
        character.run("export", output=tmp_path / "both", engine="strips", contents="both")


def test_drawings_have_them_too(tmp_path):
    sheet = np.zeros((16, 48, 4), np.uint8)
    for cell in range(3):
        sheet[4:16, 16 * cell + 6 : 16 * cell + 10] = MAGENTA
    sheet[6, 16 + 10 : 16 + 15] = sheet[2, 32 + 8] = MAGENTA
    Image.fromarray(sheet).save(tmp_path / "stick.png")
    clips = {"poke": {"cells": [0, 1, 2, 1], "loop": False, "events": {"hit": [2]}}}
    grid = {"frame": [16, 16], "pivot": [8, 16], "background": "none"}
    character = Character.make(tmp_path / "stick.png", grid, clips=clips)
    swept = {"on": "Body", "during": "hit"}
    character.change(
        sockets={"tip": {"texel": [30, 6]}},
        boxes={"arm": {"region": [26, 0, 6, 16]}, "swept": swept},
    )
    poke = export_entries(character, tmp_path / "out")["poke"]

    assert frames_with(poke, "hit") == [2]
    assert [bool(entry["sockets"]) for entry in poke] == [False, True, False, True]
    assert place(poke[3], "tip") == (6.5, -9.5)
    assert poke[0]["boxes"] == {"hurt": box(-2, -12, 4, 12)}
    assert poke[1]["boxes"] == {"hurt": box(-2, -12, 9, 12), "arm": box(2, -10, 5, 1)}
    assert poke[2]["boxes"]["swept"] == box(-2, -14, 9, 14)
    with pytest.raises(CallError, match="needs bones"):
        character.change(sockets={"hat": {"on": "head"}})
