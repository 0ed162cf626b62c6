"""Character…: making one, changing it, and using it with nothing to pick."""

import json
import shutil

import numpy as np
import pytest
from document_support import COMPASS, HERO, MAGENTA, SMALL, Character, paint
from export_support import Atlas, needs_models, picture, visible
from PIL import Image

from gimp_support import SOURCE, CallError, Gimp, call, corpus, new_layer, read, save

pytestmark = needs_models

RED = (200, 30, 30, 255)


def names(layers):
    return [layer.get_name() for layer in layers]


def flat_skin(hero, color):
    width, height = hero.stored["skin"]
    return np.full((height, width, 4), color, np.uint8)


def test_a_model_and_ok_give_sprites_with_their_skin_beside_them():
    hero = Character.make(base={})
    recipe = hero.recipe

    assert names(hero.image.get_layers()) == ["Guide", "Skins", "hero"]
    assert names(hero.group.get_children()) == ["Sprites", "As dressed"]
    assert hero.image.get_precision() == Gimp.Precision.U8_NON_LINEAR
    assert hero.sprites.get_offsets()[1] >= hero.layer("Skins").get_width()
    assert not hero.layer("As dressed").get_visible()
    assert hero.layer("As dressed").get_lock_content()
    assert names(hero.image.get_selected_layers()) == ["Paint here"]

    assert (recipe["height"], recipe["directions"], recipe["style"]) == (48, 8, "pixel-art")
    assert sorted(recipe["order"]) == ["attack", "idle", "walk"]
    assert [recipe["clips"][name]["loop"] for name in ("walk", "attack")] == [True, False]
    assert {"Helmet", "Sword", "Shield"} <= set(recipe["gear"])
    assert np.array_equal(read(hero.sprites), read(hero.layer("As dressed")))


@pytest.mark.parametrize("height", [24, 64])
def test_the_height_is_the_bodys_and_the_cell_holds_every_frame(height):
    recipe = {"clips": {"rest": {"source": "Idle", "frames": 1}}, "pitch": 0, "outline": "none"}
    hero = Character.make(height=height, gear_off=["Helmet", "Sword", "Shield"], **recipe)
    rows = np.flatnonzero(hero.frames("rest")[0, ..., 3].any(axis=1))

    # Idle bends the knees a little.
    assert height - 2 <= len(rows) <= height + 1
    assert abs(rows[-1] + 1 - hero.stored["pivot"][1]) <= 1
    assert hero.stored["cell"][0] == 2 * hero.stored["pivot"][0]

    hero.change(gear_off=[], clips={"slash": {"source": "Attack", "frames": 6}})
    for direction in range(4):
        covered = hero.frames("slash", direction)[..., 3] > 0
        assert not covered[:, [0, -1]].any() and not covered[:, :, [0, -1]].any()


@pytest.mark.parametrize("style", [{}, {"style": "plain"}, {"style": "plain", "colors": 12}])
def test_adding_removing_and_reordering_clips_changes_no_pixel_of_the_others(style):
    hero = Character.make(clips={"walk": {"source": "Walk", "frames": 4}}, **style)
    before = [hero.figures("walk", direction) for direction in range(4)]
    cell = hero.stored["cell"]

    hero.change(clips={"slash": {"source": "Attack", "frames": 7}}, order=["slash", "walk"])
    assert hero.stored["cell"] != cell
    assert np.array_equal([hero.figures("walk", direction) for direction in range(4)], before)

    hero.change(clips={"slash": None})
    assert hero.recipe["order"] == ["walk"]
    assert np.array_equal([hero.figures("walk", direction) for direction in range(4)], before)
    assert hero.image.get_width() == hero.sprites.get_offsets()[1] + hero.sprites.get_width()


def test_the_xcf_alone_is_enough_and_tells_of_no_folder(tmp_path):
    secret = tmp_path / "secret-project"
    secret.mkdir()
    shutil.copy(HERO, secret / "hero.glb")
    palette = ["#000000", "#ffffff", "#c03030", "#3050a0", "#508040", "#d0a070"]
    hero = Character.make(secret / "hero.glb", palette=palette)
    hero.export(secret / "game")
    sprites = visible(read(hero.sprites))
    save(hero.image, tmp_path / "moved.xcf")
    shutil.rmtree(secret)

    assert b"secret-project" not in (tmp_path / "moved.xcf").read_bytes()
    moved = Character.open(tmp_path / "moved.xcf")
    assert np.array_equal(visible(read(moved.run("apply", destination="new-image"))), sprites)
    moved.run("preview", animation=tmp_path / "walk.gif", clip="walk", direction="s")
    assert Image.open(tmp_path / "walk.gif").n_frames == 4

    moved.change(clips={"idle": {"source": "Idle", "frames": 2}})
    frames = moved.export(tmp_path / "out").frames("idle_s")
    colors = {"#" + bytes(color[:3]).hex() for color in frames[frames[..., 3] > 0]}
    assert len(colors) > 2 and colors <= set(palette)


def test_export_writes_every_skin_with_the_sheets_own_pixels(tmp_path):
    hero = Character.make()
    hero.add_skin("red", flat_skin(hero, RED), shown=False)
    atlas = hero.export(tmp_path)
    red = Atlas(tmp_path / "hero-red.json")

    for clip in SMALL["clips"]:
        for direction in range(4):
            name = f"{clip}_{COMPASS[2 * direction]}"
            assert np.array_equal(atlas.frames(name), hero.frames(clip, direction))

    hero.layer("red").set_visible(True)
    assert hero.run("apply") == hero.sprites
    assert np.array_equal(red.frames("walk_s"), hero.frames("walk"))
    assert not np.array_equal(red.frames("walk_s"), atlas.frames("walk_s"))


def test_export_offers_the_plain_sheet_separate_gear_and_shaders(tmp_path):
    hero = Character.make(gear_off=["Helmet"])
    hero.run("export", output=tmp_path / "sheet", contents="sheet")
    sheet = picture(tmp_path / "sheet/hero-default_sheet.png")
    assert np.array_equal(visible(sheet), visible(read(hero.sprites)))

    atlas = hero.export(tmp_path / "apart", gear="separate")
    pieces = {layer["name"]: layer["prefix"] for layer in atlas.meta["layers"]}
    assert set(pieces) == {"Body", "Helmet", "Sword", "Shield"}
    assert atlas.frames(pieces["Helmet"] + "walk_s").any()

    hero.run("export", output=tmp_path / "shaders", contents="shaders", engine="glsl")
    covered = picture(tmp_path / "shaders/hero_map.png")[..., 2] > 0
    assert np.array_equal(covered, sheet[..., 3] > 0)


def test_apply_skin_refreshes_the_sheet_in_place_whatever_is_selected_or_locked():
    hero = Character.make(style="plain")
    paint(hero.layer("Paint here"), 0, 0, RED, hero.stored["skin"])
    hero.image.select_rectangle(Gimp.ChannelOps.REPLACE, 3, 4, 5, 6)
    hero.sprites.set_lock_alpha(True)
    hero.group.set_lock_content(True)
    layers = hero.image.get_layers()

    call("apply", image=hero.image, drawables=[hero.layer("Paint here")])
    sprites = read(hero.sprites)
    assert set(map(tuple, sprites[sprites[..., 3] == 255])) == {RED}
    assert hero.image.get_layers() == layers and not hero.image.get_channels()
    assert Gimp.Selection.bounds(hero.image)[1:] == (True, 3, 4, 8, 10)
    assert hero.sprites.get_lock_alpha() and hero.group.get_lock_content()
    assert names(hero.image.get_selected_layers()) == ["Paint here"]


def test_another_skin_or_look_leaves_the_characters_image_alone():
    hero = Character.make()
    before = hero.snapshot()
    outside = read(hero.run("apply", skin=new_layer(flat_skin(hero, RED)), style="plain"))

    assert outside.shape == read(hero.sprites).shape
    assert set(map(tuple, outside[outside[..., 3] == 255])) == {RED}
    assert hero.run("apply", outline="none").get_image() != hero.image
    assert hero.snapshot() == before


def test_a_paste_that_floats_on_a_skin_is_part_of_it():
    hero = Character.make(style="plain")
    hero.add_skin("green", flat_skin(hero, (0, 200, 0, 255)))
    skin = hero.add_skin("blue", flat_skin(hero, (0, 0, 200, 255)))
    Gimp.edit_copy([new_layer(flat_skin(hero, RED)[:100])])
    Gimp.edit_paste(skin, False)[0].set_offsets(0, 0)
    colors = set(map(tuple, read(hero.run("apply", destination="new-image")).reshape(-1, 4)))

    assert {RED, (0, 0, 200, 255)} <= colors and (0, 200, 0, 255) not in colors


def test_a_layer_of_the_canvas_size_does_not_move_the_skin():
    hero = Character.make()
    before = read(hero.sprites)
    hero.layer("Paint here").resize_to_image_size()
    hero.image.resize(hero.image.get_width() + 20, hero.image.get_height() + 20, 7, 9)

    assert np.array_equal(read(hero.run("apply")), before)


def test_batch_apply_takes_characters_in_their_own_skins_or_in_others(tmp_path):
    hero = Character.make()
    hero.add_skin("red/blue", flat_skin(hero, RED), shown=False)
    hero.touch("walk", 0, 1, 0, -10)
    (tmp_path / "cast").mkdir()
    save(hero.image, tmp_path / "cast/hero.xcf")
    Image.fromarray(flat_skin(hero, RED)).save(tmp_path / "red.png")

    assert call("batch", maps=tmp_path / "cast", output=tmp_path / "own")[0] == 2
    own = picture(tmp_path / "own/hero-default.png")
    assert np.array_equal(visible(own), visible(read(hero.sprites)))

    call("batch", maps=tmp_path / "cast", skins=tmp_path / "red.png", output=tmp_path / "other")
    other = picture(tmp_path / "other/hero-red.png")
    assert np.array_equal(other, picture(tmp_path / "own/hero-red_blue.png"))
    assert (
        tuple(other[hero.place("walk", 0, 1)[::-1][0] - 10, hero.place("walk", 0, 1)[0]]) == MAGENTA
    )

    with pytest.raises(CallError, match="“skins” input is missing"):
        call("batch", maps=SOURCE / "sample/walker-map.png", output=tmp_path / "none")


def test_skin_template_lies_on_the_characters_skin():
    hero = Character.make()
    guide = hero.run("template")
    used = read(guide)[..., 3] > 0

    assert guide.get_image() == hero.image
    assert list(used.shape[::-1]) == hero.stored["skin"]
    assert used.any() and (read(hero.layer("Model’s colors"))[used, 3] > 0).mean() > 0.8


def test_the_shadow_is_a_layer_of_its_own_and_no_touch_up():
    hero = Character.make(shadow="cast")
    assert read(hero.layer("Shadow"))[..., 3].any()
    assert np.array_equal(read(hero.sprites), read(hero.layer("As dressed")))
    assert hero.change(shadow="none").layer("Shadow") is None


@pytest.mark.parametrize(
    ("patch", "words"),
    [
        ('{"hieght": 3}', "hieght.*height"),
        ('{"height": "tall"}', "height"),
        ('{"height": 100000}', "height"),
        ('{"clips": {"run": {"source": "Sprint"}}}', "Sprint.*Walk"),
        ('{"clips": {"walk": {"frames": 0}}}', "clips/walk/frames"),
        ('{"clips": {"walk": null, "slash": null}}', "at least one clip"),
        ('{"clips": {"a": {"file": "gone.glb"}}}', "gone.glb"),
        ('{"gear": ["Hat"]}', "Hat.*Helmet"),
        ('{"order": ["jump"]}', "jump.*walk"),
        ('{"palette": ["red"]}', "palette"),
        ('{"height": ', "recipe"),
        ("[]", "recipe"),
    ],
)
def test_a_broken_recipe_names_its_key_and_changes_nothing(patch, words):
    hero = Character.make(directions=1, height=16, skin_size=64)
    before = hero.snapshot()

    with pytest.raises(CallError, match=f"(?is){words}"):
        call("character", character=hero.group, recipe=patch)
    assert hero.snapshot() == before


def test_a_source_that_cannot_be_used_is_named_and_leaves_no_image(tmp_path):
    (tmp_path / "cut.glb").write_bytes(HERO.read_bytes()[:5000])
    with (tmp_path / "huge.glb").open("wb") as huge:
        huge.truncate(300 << 20)

    for name, words in (("gone.glb", ""), ("cut.glb", ""), ("huge.glb", ".*too large")):
        with pytest.raises(CallError, match=name + words):
            Character.make(tmp_path / name)
    with pytest.raises(CallError, match="needs a “source”"):
        call("character")
    assert not Gimp.get_images()


def overwrite(item, name, data):
    item.attach_parasite(
        Gimp.Parasite.new(name, Gimp.PARASITE_PERSISTENT, np.frombuffer(data, np.int8).tolist())
    )


def test_a_damaged_source_is_named_and_can_be_chosen_again():
    hero = Character.make()
    hero.touch("walk", 0, 1, 0, -10)
    name = next(x for x in hero.group.get_parasite_list() if x.startswith("skinmap-source-"))
    overwrite(hero.group, name, b"SMSOURCE")

    with pytest.raises(CallError, match="“hero.glb” is missing or damaged.*choose that file"):
        hero.run("apply")
    assert hero.change(HERO).pixel("walk", 0, 1, 0, -10) == MAGENTA
    assert hero.run("apply") == hero.sprites


@pytest.mark.parametrize("command", ["apply", "template", "preview", "character"])
def test_a_later_version_is_refused_unchanged(command):
    hero = Character.make(directions=1)
    overwrite(hero.group, "skinmap-character", json.dumps(hero.stored | {"version": 2}).encode())
    before = hero.snapshot()

    with pytest.raises(CallError, match="later version"):
        hero.change(height=20) if command == "character" else hero.run(command)
    assert hero.snapshot() == before


def test_a_path_in_a_stored_recipe_is_never_followed():
    hero = Character.make(directions=1)
    stored = hero.stored
    stored["recipe"]["clips"]["walk"]["file"] = str(HERO)
    overwrite(hero.group, "skinmap-character", json.dumps(stored).encode())

    for use in (lambda: hero.run("apply"), hero.change):
        with pytest.raises(CallError, match="which it does not store"):
            use()


def test_clips_of_another_file_are_stored_with_the_character(tmp_path):
    shutil.copy(SOURCE / "sample/walker.glb", tmp_path / "moves.glb")
    hero = Character.make()
    hero.change(clips={"wave": {"source": "Wave", "file": str(tmp_path / "moves.glb")}})
    wave = hero.figures("wave")
    (tmp_path / "moves.glb").unlink()

    assert hero.recipe["clips"]["wave"]["file"] == "moves.glb"
    hero = hero.reopened(tmp_path / "hero.xcf")
    hero.change(clips={"stroll": {"source": "Walk", "file": "moves.glb", "frames": 4}})
    assert np.array_equal(hero.figures("wave"), wave)
    assert hero.figures("stroll").any() and not np.array_equal(hero.figures("stroll"), wave[:4])


def crop_to_sheet(hero):
    _, x, y = hero.sprites.get_offsets()
    hero.image.crop(hero.sprites.get_width(), hero.sprites.get_height(), x, y)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda hero: hero.image.scale(100, 100), "scaled"),
        (lambda hero: hero.image.rotate(Gimp.RotationType.DEGREES90), "rotated"),
        (lambda hero: hero.image.flatten(), "flattened"),
        (lambda hero: hero.group.merge(), "merged"),
        (crop_to_sheet, "no skin"),
        (lambda hero: hero.image.remove_layer(hero.layer("Skins")), "no skin"),
        (lambda hero: hero.image.convert_grayscale(), "RGB"),
    ],
)
@pytest.mark.parametrize("shadow", ["none", "cast"])
def test_an_image_that_was_spoiled_is_refused_with_the_advice_to_undo(
    edit, words, shadow, tmp_path
):
    hero = Character.make(directions=1, shadow=shadow)
    edit(hero)

    with pytest.raises(CallError, match=f"{words}.*Undo"):
        call("export", image=hero.image, output=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_flipped_image_is_refused(tmp_path):
    for way in (Gimp.OrientationType.HORIZONTAL, Gimp.OrientationType.VERTICAL):
        hero = Character.make(directions=1)
        hero.image.flip(way)

        with pytest.raises(CallError, match="flipped.*Undo"):
            hero.run("export", output=tmp_path)


def test_renamed_layers_are_still_found(tmp_path):
    hero = Character.make()
    before = hero.frames("walk")
    for name in ("Guide", "Skins", "Sprites", "As dressed", "hero"):
        hero.layer(name).set_name(name[::-1])

    assert np.array_equal(hero.export(tmp_path).frames("walk_s"), before)


def test_two_characters_keep_apart(tmp_path):
    first, second = Character.make(), Character.make(height=20)
    first.export(tmp_path)
    second.run("export", output=tmp_path, engine="web")

    assert np.array_equal(
        Atlas(tmp_path / "hero-default.json").frames("walk_s"), first.frames("walk")
    )
    assert len(list(tmp_path.glob("*-default.json"))) == 2
    first.change(height=24).export(tmp_path)
    assert len(list(tmp_path.glob("*-default.json"))) == 2


@pytest.mark.parametrize("name", ["Knight", "Rogue"])
def test_a_downloaded_character_gets_clean_clips_and_one_weapon_a_hand(name):
    hero = Character.make(corpus(f"characters/{name}.glb"), base={"directions": 1})
    recipe = hero.recipe
    worn = set(recipe["gear"]) - set(recipe["gear-off"])

    assert recipe["order"][:3] == ["idle", "walk", "run"] and len(recipe["order"]) <= 8
    assert recipe["gear-off"] and 1 <= len(worn) <= 4
    assert all(hero.frames(clip).any() for clip in recipe["order"])
