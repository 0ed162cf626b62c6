"""A character's props, its choice of bones, and clips from other skeletons."""

import shutil

import numpy as np
import pytest
from document_support import HERO, MAGENTA, Character, paint
from export_support import needs_models, visible

from gimp_support import SOURCE, CallError, corpus, read

pytestmark = needs_models

AXE = str(SOURCE / "sample/axe.glb")
WALKER = SOURCE / "sample/walker.glb"
UNARMED = ["Helmet", "Sword", "Shield"]


def test_a_prop_becomes_gear_and_changes_no_painted_texel():
    hero = Character.make(gear_off=UNARMED)
    paint(hero.layer("Paint here"), 10, 10, MAGENTA, (40, 40))
    hero.run("apply")
    skin, bare = visible(read(hero.layer("Skins"))), hero.figures("walk", 1)

    hero.change(props={"Axe": {"file": AXE}})
    assert hero.recipe["props"]["Axe"] == {
        "file": "axe.glb", "on": "right-hand", "offset": [0, 0, 0], "turn": [0, 0, 0], "scale": 1
    }  # fmt: skip
    assert "Axe" in hero.recipe["gear"] and hero.recipe["gear-off"] == UNARMED
    grown = visible(read(hero.layer("Skins")))
    assert grown.size > skin.size
    assert np.array_equal(grown[: skin.shape[0], : skin.shape[1]], skin)
    assert (hero.figures("walk", 1)[..., 3] > bare[..., 3]).sum(axis=(1, 2)).min() > 20

    hero.change(props={"Axe": None})
    assert "Axe" not in hero.recipe["gear"] and "no longer" not in hero.report
    assert np.array_equal(hero.figures("walk", 1)[..., 3], bare[..., 3])


def test_offset_turn_and_scale_move_the_prop_and_not_its_texels(tmp_path):
    shutil.copy(AXE, tmp_path)
    props = {"Axe": {"file": str(tmp_path / "axe.glb"), "on": "Hips", "offset": [100, 0, 0]}}
    still = {"rest": {"source": "Idle", "frames": 1}}
    hero = Character.make(
        props=props, clips=still, height=40, pitch=0, outline="none", gear_off=UNARMED
    )
    (tmp_path / "axe.glb").unlink()
    hero = hero.reopened(tmp_path / "hero.xcf")
    skin = read(hero.layer("Skins"))

    def measure(**changes):
        """The axe's left, top, width and height, from the pivot."""
        hero.change(props={"Axe": changes})
        rows, columns = np.nonzero(hero.figures("rest", reach=150)[0, :, 170:, 3])
        return columns.min() + 20, rows.min() - 150, np.ptp(columns) + 1, np.ptp(rows) + 1

    # The hero is 2 units tall, with its hips at 0.55. The axe is 0.52 by 1.12, held at 0.12, 0.22.
    assert measure() == pytest.approx((38, -29, 10, 22), abs=1.5)
    assert measure(offset=[150, 25, 0]) == pytest.approx((58, -39, 10, 22), abs=1.5)
    assert measure(scale=2) == pytest.approx((55, -57, 21, 45), abs=1.5)
    assert measure(turn=[0, 0, -90]) == pytest.approx((51, -26, 45, 21), abs=1.5)
    assert np.array_equal(read(hero.layer("Skins")), skin)


def test_bones_correct_the_match():
    clips = {"slash": {"file": str(HERO), "source": "Attack", "frames": 3}}
    walker = Character.make(WALKER, clips=clips, props={"Axe": {"file": AXE}})
    before = walker.figures("slash")
    walker.change(bones={"right-hand": "Ear.R"})
    assert not np.array_equal(walker.figures("slash"), before)
    walker.change(bones=None)
    assert np.array_equal(walker.figures("slash"), before)


def test_refusals_list_what_there_is():
    hero = Character.make()
    before = hero.snapshot()
    for patch, cause in [
        ({"bones": {"tail": "Pack"}}, "tail.*hips, spine, chest"),
        ({"bones": {"head": "Skull"}}, "Skull.*Hips, Chest"),
        ({"bones": {"head": "Pack", "neck": "Pack"}}, "“Pack” is chosen for both"),
        ({"props": {"Axe": {"on": "head"}}}, "“Axe” needs a name and a “file”"),
        ({"props": {"Axe": {"file": AXE, "on": "paw"}}}, "paw.*right-hand"),
        ({"props": {"Axe": {"file": AXE}, "Tag": {"file": AXE, "on": "Axe"}}}, "props/Tag/on"),
        ({"props": {"Sword": {"file": AXE}}}, "already has a part named “Sword”"),
        ({"props": {"Axe": {"file": AXE, "scale": 0}}}, "props/Axe/scale"),
        ({"props": {"Axe": {"file": AXE, "turn": [90]}}}, "props/Axe/turn"),
    ]:
        with pytest.raises(CallError, match=cause):
            hero.change(**patch)
    assert hero.snapshot() == before


@pytest.mark.parametrize("layout", ["paintable", "model"])
def test_character_clips_and_props_from_three_packs(layout):
    library = str(corpus("rigs/AnimationLibrary_Godot_Standard.gltf"))
    clips = {"die": {"file": library, "source": "Death01", "frames": 3}}
    soldier = Character.make(
        corpus("characters/kenney/character-soldier.glb"),
        clips=clips,
        skin_layout=layout,
        steady=False,
        pitch=0,
    )
    bare = soldier.figures("die", 1)
    rows = [np.flatnonzero(frame[..., 3].any(axis=1)) for frame in bare]
    assert len(rows[-1]) < 0.8 * len(rows[0]) and abs(rows[-1][-1] - 96) <= 1

    soldier.change(props={"Spear": {"file": str(corpus("props/Spear.glb"))}})
    assert (soldier.figures("die", 1)[0, ..., 3] > bare[0, ..., 3]).sum() > 10
