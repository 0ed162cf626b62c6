"""A character's image in GIMP's window: undo, and the commands with nothing to pick."""

import numpy as np
import pytest
from document_support import MAGENTA, Character, all_layers, paint
from export_support import Atlas, needs_models
from preview_support import live_preview, show

from gimp_support import SOURCE, Gimp, read
from gui_support import drive, wait_for

pytestmark = needs_models

RED = (200, 30, 30, 255)


@pytest.fixture
def hero():
    character = Character.make(clips={"idle": {"source": "Idle", "frames": 1}}, style="plain")
    character.main = show(character.image)
    return character


def shows(window, color):
    return (window.screenshot()[110:] == color[:3]).all(axis=2).any()


def describe(hero):
    layers = [
        (x.get_name(), x.get_offsets(), x.get_width()) for x in all_layers(hero.image.get_layers())
    ]
    return hero.stored, layers, hero.image.get_height(), sorted(hero.group.get_parasite_list())


def test_a_change_is_one_undo_step_with_its_recipe_and_its_touch_ups(hero):
    hero.touch("idle", 0, 0, 0, -13)
    hero.image.select_rectangle(Gimp.ChannelOps.REPLACE, 3, 4, 5, 6)
    before, pixels = describe(hero), hero.snapshot()
    hero.change(height=44, shadow="oval", clips={"walk": {"source": "Walk", "frames": 2}})
    after = hero.snapshot()
    Gimp.displays_flush()

    hero.main.activate()
    hero.main.key("ctrl+z")
    wait_for(lambda: hero.recipe["height"] == 32, "the undo")
    assert describe(hero) == before and hero.snapshot() == pixels
    assert Gimp.Selection.bounds(hero.image)[1:] == (True, 3, 4, 8, 10)

    hero.main.key("ctrl+y")
    wait_for(lambda: hero.recipe["height"] == 44, "the redo")
    assert hero.snapshot() == after


def test_apply_skin_and_export_need_nothing_picked(hero, tmp_path):
    start = {"image": hero.image, "drawables": [hero.layer("Paint here")]}
    paint(hero.layer("Paint here"), 0, 0, RED, hero.stored["skin"])

    def confirm(window):
        window.settle()
        window.screenshot("apply-character")
        window.key("alt+o")

    assert drive("apply", "^Apply Skin$", confirm, **start)[0] == hero.sprites
    assert (read(hero.sprites) == RED).all(axis=2).any()

    def export(window):
        window.key("alt+d")
        window.type(str(tmp_path))
        window.wait_for_text("^Clips: 1")
        window.screenshot("export-character")
        window.key("alt+o")

    drive("export", "^Export for Game Engine$", export, **start)
    assert np.array_equal(
        Atlas(tmp_path / "hero-default.json").frames("idle_s"), hero.frames("idle")
    )


def test_export_offers_a_folder_beside_the_saved_image(hero, tmp_path):
    saved = hero.reopened(tmp_path / "my hero.xcf")

    def accept(window):
        window.wait_for_text("^Clips: 1")
        window.key("alt+o")

    drive("export", "^Export for", accept, image=saved.image, drawables=[saved.sprites])
    assert (tmp_path / "my hero-export/hero-default.png").exists()

    # A copy under another name must not be written over the first.
    copy = saved.reopened(tmp_path / "villain.xcf")
    drive("export", "^Export for", accept, image=copy.image, drawables=[copy.sprites])
    assert (tmp_path / "villain-export/hero-default.png").exists()


def test_a_character_that_has_lent_its_skin_is_still_the_one_to_be_dressed():
    lender, other = (Character.make(SOURCE / "sample/sprout.png", {}) for _ in range(2))
    other.run("apply", skin=lender.layer("Skins"))

    def confirm(window):
        window.settle()
        window.key("alt+o")

    start = {"image": lender.image, "drawables": [lender.layer("Paint here")]}
    assert drive("apply", "^Apply Skin$", confirm, **start)[0] == lender.sprites


def test_live_preview_follows_touch_ups_skins_gear_and_the_recipe(hero):
    with live_preview(hero.main) as window:
        window.wait_for_text("^Equip")
        window.screenshot("live-character")
        x, y = hero.place("idle")
        paint(hero.sprites, x - 2, y - 14, MAGENTA, (3, 3))
        wait_for(lambda: shows(window, MAGENTA), "the touch-up")

        red = hero.add_skin("red", np.full((*hero.stored["skin"][::-1], 4), RED, np.uint8))
        wait_for(lambda: shows(window, RED), "the new skin")
        red.set_visible(False)
        wait_for(lambda: not shows(window, RED), "the skin below")

        window.activate()
        window.key("alt+q")
        window.wait_for_text("^Helmet$")
        window.screenshot("live-gear")
        window.key("space")
        wait_for(lambda: len(hero.recipe["gear-off"]) == 1, "the gear to come off")
        window.key("Escape")

        hero.change(height=20)
        wait_for(lambda: not shows(window, MAGENTA), "the touch-up to be set aside")
