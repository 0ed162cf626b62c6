"""What the artist paints and erases on a character's sprites."""

import re

import numpy as np
import pytest
from document_support import CLEAR, MAGENTA, Character, paint
from export_support import Atlas, needs_models, visible
from PIL import Image

from gimp_support import SOURCE, Gimp, add_layer, call, read

pytestmark = needs_models

CYAN = (0, 255, 255, 255)
RED, BLUE = (200, 40, 40, 255), (40, 60, 200, 255)
CHEST = ("walk", 0, 1, 0, -13)
LEG = ("walk", 0, 2, -2, -3)
BARE = ["Helmet", "Sword", "Shield"]


def exported(hero, atlas, clip, direction, frame, x, y):
    left, top = hero.stored["pivot"]
    return tuple(atlas.frames(f"{clip}_{'swne'[direction]}")[frame, top + y, left + x])


def flat_skin(hero, color):
    return np.full((*hero.stored["skin"][::-1], 4), color, np.uint8)


def count(layer, color):
    return (read(layer) == color).all(axis=-1).sum()


def own_layer(hero, name="mine"):
    size = (hero.sprites.get_height(), hero.sprites.get_width(), 4)
    offset = hero.sprites.get_offsets()[1:]
    return add_layer(hero.image, np.zeros(size, np.uint8), name, offset, hero.group)


@pytest.mark.parametrize("style", ["pixel-art", "plain"])
def test_paint_and_erasure_show_everywhere_and_in_every_skin(style, tmp_path):
    hero = Character.make(style=style, gear_off=BARE)
    hero.add_skin("red", flat_skin(hero, RED), shown=False)
    assert hero.pixel(*LEG)[3] > 0
    hero.touch(*CHEST)
    hero.touch(*LEG, color=CLEAR)
    sheet = visible(read(hero.sprites))
    hero = hero.reopened(tmp_path / "hero.xcf")

    assert np.array_equal(visible(read(hero.run("apply", destination="new-image"))), sheet)
    for atlas in (hero.export(tmp_path / "out"), Atlas(tmp_path / "out/hero-red.json")):
        assert exported(hero, atlas, *CHEST) == MAGENTA
        assert exported(hero, atlas, *LEG) == CLEAR

    hero.run("preview", animation=tmp_path / "walk.webp", clip="walk", direction="s")
    film = Image.open(tmp_path / "walk.webp")
    film.seek(1)
    assert np.array_equal(visible(np.asarray(film.convert("RGBA"))), hero.frames("walk")[1])


def test_painting_the_skin_leaves_touch_ups_alone_and_adds_none():
    hero = Character.make()
    hero.touch(*CHEST)
    for color in (RED, BLUE):
        paint(hero.layer("Paint here"), 0, 0, color, hero.stored["skin"])
        hero.run("apply")
        differing = (read(hero.sprites) != read(hero.layer("As dressed"))).any(axis=-1)
        assert differing.sum() == 1 and hero.pixel(*CHEST) == MAGENTA


def test_painting_a_pixel_back_as_it_was_removes_the_touch_up():
    hero = Character.make(style="plain")
    original = hero.pixel(*CHEST)
    hero.touch(*CHEST)
    hero.run("apply")
    hero.touch(*CHEST, color=original)
    paint(hero.layer("Paint here"), 0, 0, RED, hero.stored["skin"])
    hero.run("apply")

    assert hero.pixel(*CHEST) == RED


def test_paint_in_a_materials_shade_takes_that_shade_in_other_skins(tmp_path):
    hero = Character.make(gear_off=BARE)
    hero.add_skin("blue", flat_skin(hero, BLUE))
    hero.run("apply")
    blue = hero.frames("walk")[1]
    hero.add_skin("red", flat_skin(hero, RED))
    hero.run("apply")
    red = hero.frames("walk")[1]

    # Any other shade of the frame will do. The blue frame has its counterpart in the same place.
    y, x = np.argwhere((red[..., 3] > 0) & (red != hero.pixel(*CHEST)).any(axis=-1))[-20]
    hero.touch(*CHEST, color=tuple(red[y, x]))
    hero.export(tmp_path)

    assert exported(hero, Atlas(tmp_path / "hero-blue.json"), *CHEST) == tuple(blue[y, x])
    hero.layer("red").set_visible(False)
    hero.run("apply")
    assert hero.pixel(*CHEST) == tuple(blue[y, x])


def test_touch_ups_follow_their_frames_when_the_sheet_is_laid_out_anew():
    hero = Character.make(clips={"walk": {"source": "Walk", "frames": 4}})
    hero.touch(*CHEST)
    hero.touch("walk", 1, 2, 0, -13, color=CYAN)

    hero.change(clips={"slash": {"source": "Attack"}}, order=["slash", "walk"], directions=8)
    assert hero.pixel(*CHEST) == MAGENTA and hero.pixel("walk", 2, 2, 0, -13) == CYAN

    # Every second one of eight frames is one of the four.
    hero.change(clips={"walk": None, "stroll": {"was": "walk", "frames": 8, "speed": 2}})
    assert hero.pixel("stroll", 0, 2, 0, -13) == MAGENTA
    assert hero.pixel("stroll", 2, 4, 0, -13) == CYAN
    assert count(hero.sprites, MAGENTA) == count(hero.sprites, CYAN) == 1
    assert hero.layer("Touch-ups set aside") is None and "set aside" not in hero.report


@pytest.mark.parametrize(
    "change",
    [
        {"height": 40},
        {"pitch": 10},
        {"yaw": 20},
        {"clips": {"walk": {"frames": 5}}},
        {"clips": {"walk": {"source": "Idle"}}},
        {"clips": {"walk": None}},
    ],
)
def test_a_touch_up_is_set_aside_when_its_frame_changes(change):
    hero = Character.make()
    hero.touch(*CHEST)
    hero.change(**change)
    aside = hero.layer("Touch-ups set aside")

    assert count(hero.sprites, MAGENTA) == 0
    assert count(aside, MAGENTA) == 1 and not aside.get_visible()
    assert "Touch-ups set aside" in hero.report and "walk_s frame 1" in hero.report


def test_only_the_frames_that_change_lose_theirs():
    hero = Character.make()
    hero.touch(*CHEST)
    hero.touch("slash", 0, 1, 0, -13, color=CYAN)
    hero.change(clips={"walk": {"frames": 5}}, outline="none", light_angle=10)

    assert hero.pixel("slash", 0, 1, 0, -13) == CYAN
    assert count(hero.layer("Touch-ups set aside"), CYAN) == 0


def test_a_touch_up_on_gear_goes_and_comes_with_its_piece(tmp_path):
    hero = Character.make()
    worn, bare = hero.figures("walk")[1], hero.change(gear_off=["Sword"]).figures("walk")[1]
    y, x = np.argwhere((worn[..., 3] > 0) & (bare[..., 3] == 0)).T - 96
    tip = ("walk", 0, 1, int(x[len(x) // 2]), int(y[len(y) // 2]))
    hero.change(gear_off=[]).touch(*tip)

    atlas = hero.export(tmp_path / "apart", gear="separate")
    prefixes = {layer["name"]: layer["prefix"] for layer in atlas.meta["layers"]}
    touched = [
        name
        for name, prefix in prefixes.items()
        if (atlas.frames(prefix + "walk_s") == MAGENTA).all(axis=-1).any()
    ]
    assert touched == ["Sword"]

    assert count(hero.change(gear_off=["Sword"]).sprites, MAGENTA) == 0
    hero = hero.reopened(tmp_path / "hero.xcf")
    assert hero.change(gear_off=[]).pixel(*tip) == MAGENTA


def test_a_layer_of_the_artists_own_counts_and_is_kept(tmp_path):
    hero = Character.make()
    mine, hidden = own_layer(hero), own_layer(hero, "sketch")
    hero.touch(*CHEST, layer=mine)
    hero.touch(*LEG, color=CYAN, layer=hidden)
    hidden.set_visible(False)
    hero.sprites.set_opacity(40)
    atlas = hero.export(tmp_path)

    expected = hero.frames("walk")
    expected[1, hero.stored["pivot"][1] - 13, hero.stored["pivot"][0]] = MAGENTA
    assert np.array_equal(atlas.frames("walk_s"), expected)

    hero.change(order=["slash", "walk"])
    assert hero.pixel(*CHEST) == MAGENTA and count(hero.sprites, CYAN) == 0
    assert mine.get_parent() is None and hidden.get_parent() is None and not mine.get_visible()
    assert "“mine” was merged" in hero.report and "“sketch”" in hero.report


def test_a_mask_erases_and_hiding_the_sprites_does_not(tmp_path):
    hero = Character.make(gear_off=BARE)
    expected = hero.frames("walk")
    hero.sprites.set_visible(False)
    assert np.array_equal(hero.export(tmp_path).frames("walk_s"), expected)

    mask = hero.sprites.create_mask(Gimp.AddMaskType.WHITE)
    hero.sprites.add_mask(mask)
    hero.touch(*LEG, color=(0, 0, 0, 255), layer=mask)
    assert exported(hero, hero.export(tmp_path), *LEG) == CLEAR
    hero.run("apply")
    assert hero.pixel(*LEG) == CLEAR and hero.sprites.get_mask() is None


def test_a_paste_that_still_floats_counts(tmp_path):
    hero = Character.make()
    patch = add_layer(hero.image, np.full((1, 1, 4), MAGENTA, np.uint8))
    Gimp.edit_copy([patch])
    hero.image.remove_layer(patch)
    floating = Gimp.edit_paste(hero.sprites, False)[0]
    x, y = np.add(hero.place("walk", 0, 1), hero.sprites.get_offsets()[1:])
    floating.set_offsets(int(x), int(y) - 13)

    assert exported(hero, hero.export(tmp_path), *CHEST) == MAGENTA
    hero.run("apply")
    assert hero.pixel(*CHEST) == MAGENTA and hero.image.get_floating_sel() is None


@pytest.mark.parametrize(
    "edit",
    [
        lambda hero: hero.sprites.resize_to_image_size(),
        lambda hero: hero.sprites.transform_translate(3, 5),
        lambda hero: hero.image.convert_precision(Gimp.Precision.U16_LINEAR),
        lambda hero: hero.image.remove_layer(hero.layer("As dressed")),
        lambda hero: hero.image.remove_layer(hero.layer("Guide")),
        lambda hero: hero.layer("As dressed").set_visible(True),
        lambda hero: hero.image.reorder_item(hero.sprites, None, 0),
        lambda hero: hero.image.merge_down(own_layer(hero), Gimp.MergeType.EXPAND_AS_NECESSARY),
    ],
)
def test_ordinary_edits_of_the_layers_lose_no_touch_up_and_add_none(edit, tmp_path):
    hero = Character.make()
    hero.touch(*CHEST)
    expected = hero.frames("walk")
    edit(hero)

    assert np.array_equal(hero.export(tmp_path).frames("walk_s"), expected)
    hero.change(order=["slash", "walk"])
    assert np.array_equal(hero.frames("walk"), expected)
    assert hero.layer("As dressed") and hero.layer("Guide")


def test_deleted_sprites_are_named_and_made_again_with_their_touch_ups():
    hero = Character.make()
    hero.touch(*CHEST)
    hero.run("apply")
    hero.image.remove_layer(hero.sprites)
    hero.run("apply")

    assert "“Sprites” has been deleted" in hero.report and hero.pixel(*CHEST) == MAGENTA


def test_paint_that_cannot_be_told_from_the_sprites_is_kept_on_a_layer():
    hero = Character.make()
    hero.touch(*CHEST)
    hero.image.remove_layer(hero.layer("As dressed"))
    paint(hero.layer("Paint here"), 0, 0, RED, hero.stored["skin"])
    hero.run("apply")

    assert "“As dressed” has been deleted" in hero.report
    assert count(hero.layer("Earlier sprites"), MAGENTA) == 1


def test_export_says_when_a_touched_up_frame_is_now_drawn_differently(tmp_path):
    hero = Character.make()
    hero.touch(*CHEST)
    hero.export(tmp_path)
    assert "differently" not in hero.report

    # An earlier version that drew this pixel otherwise would have left it in both layers.
    hero.layer("As dressed").set_lock_content(False)
    for frame in (1, 3):
        for layer in (hero.sprites, hero.layer("As dressed")):
            hero.touch("walk", 0, frame, 1, -15, color=CYAN, layer=layer)
    hero.export(tmp_path)
    assert "differently" in hero.report
    assert "walk_s frame 1" in hero.report and "frame 3" not in hero.report


def is_reddish(frames):
    return (frames[..., 0] > 120) & (frames[..., 1] < 70) & (frames[..., 2] < 90)


@pytest.mark.parametrize("on_own_layer", [False, True])
def test_paint_back_moves_a_new_stroke_into_the_skin(on_own_layer):
    hero = Character.make(gear_off=BARE, style="plain")
    hero.add_skin("blue", flat_skin(hero, BLUE))
    hero.touch(*LEG, color=CYAN)
    hero.run("apply")
    x, y = hero.place("walk", 0, 1)
    layer = own_layer(hero) if on_own_layer else hero.sprites
    paint(layer, x - 2, y - 15, RED, (4, 4))
    hero.touch("walk", 0, 1, -14, -30, layer=layer)

    strokes = call("paint-back", image=hero.image, drawables=[layer])[0]
    assert strokes.get_parent().get_name() == "blue"
    assert all(is_reddish(frame).sum() >= 8 for frame in hero.frames("walk"))

    # The older touch-up stays one, and so does the dot that lies beside the figure.
    touched = (read(hero.sprites) != read(hero.layer("As dressed"))).any(axis=-1)
    assert touched.sum() == 2
    assert hero.pixel(*LEG) == CYAN and hero.pixel("walk", 0, 1, -14, -30) == MAGENTA


def test_paint_back_moves_what_is_selected():
    hero = Character.make(gear_off=BARE)
    x, y = hero.place("walk", 0, 1)
    paint(hero.sprites, x - 2, y - 15, MAGENTA, (4, 4))
    hero.touch(*LEG, color=CYAN)
    hero.run("apply")
    left, top = hero.sprites.get_offsets()[1:]
    hero.image.select_rectangle(Gimp.ChannelOps.REPLACE, left + x - 3, top + y - 16, 6, 6)
    strokes = hero.run("paint-back")

    assert count(strokes, MAGENTA) > 0 and count(strokes, CYAN) == 0
    assert hero.pixel(*LEG) == CYAN


def test_paint_that_shows_but_is_in_no_group_of_the_character_is_told_of(tmp_path):
    hero = Character.make(SOURCE / "sample/sprout.png", {})
    size = (hero.image.get_height(), hero.image.get_width(), 4)
    backdrop = add_layer(hero.image, np.full(size, RED, np.uint8), "backdrop")
    hero.image.reorder_item(backdrop, None, len(hero.image.get_layers()))
    stray = add_layer(hero.image, np.zeros(size, np.uint8), "stray")
    hero.image.reorder_item(stray, None, 0)

    def left_out():
        hero.export(tmp_path)
        return re.findall(r"“(\w+)” has paint over the (\w+)", hero.report)

    assert left_out() == []
    paint(stray, size[1] - 1, size[0] - 1, CYAN)
    assert left_out() == [("stray", "sprites")]
    paint(stray, 5, 5, CYAN)
    assert left_out() == [("stray", "sprites"), ("stray", "skin")]
    hero.image.reorder_item(stray, hero.layer("default"), 0)
    assert left_out() == [("stray", "sprites")]
    hero.run("apply")
    assert "“stray” has paint over the sprites" in hero.report
    stray.set_visible(False)
    assert left_out() == []


def test_a_skin_that_lies_elsewhere_is_told_of(tmp_path):
    hero = Character.make(SOURCE / "sample/sprout.png", {})
    red = hero.add_skin("red", flat_skin(hero, RED))
    hero.export(tmp_path)
    assert "“red”" not in hero.report

    red.set_offsets(80, 0)
    hero.export(tmp_path)
    assert "set the offsets to 0 and 0" in hero.report and "touch-up" not in hero.report
