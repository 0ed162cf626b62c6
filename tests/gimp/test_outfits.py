"""Learn Map on a drawn character, whose skins are then its outfits."""

import json
import struct
import zlib

import numpy as np
import pytest
from document_support import MAGENTA, Character, paint, parasite
from export_support import Atlas, visible
from learn_support import (
    HEIGHT,
    MARGIN,
    POSES,
    WIDTH,
    cell,
    drawn_sheets,
    learn,
    only,
    paste,
    puppet,
    score,
)
from PIL import Image

from gimp_support import CallError, Gimp, call, new_layer, read

# Without the empty column, the sprites lie as the art does.
BODY, HAT, CAP, SUIT = (
    sheet[:, : 4 * WIDTH].copy()
    for sheet in (puppet(1), puppet(2, [0], hat=True), puppet(4, [0], hat=True), puppet(3, [1, 2]))
)
KEYS = [0, 4]


def over(outfit, body=BODY):
    return np.where(outfit[..., 3:] > 0, outfit, body)


def frames(sheet):
    return np.array([cell(sheet, number) for number in range(8)])


def make(art=BODY, **recipe):
    recipe = {"name": "hero", "frame": [WIDTH, HEIGHT], "margin": 0, "spacing": 0} | recipe
    return Character(*call("character", sheet=new_layer(art), recipe=json.dumps(recipe)))


def learned(art=BODY, **recipe):
    hero = make(art, **recipe)
    learn(hero.group, key_frames="0,4", open_skin=False)
    return hero


def shown(hero):
    hero.run("apply")
    return visible(read(hero.sprites))


def store(hero, name, data):
    hero.group.attach_parasite(Gimp.Parasite.new(name, 1, np.frombuffer(data, np.int8).tolist()))


def test_the_map_goes_into_the_character():
    hero = make()
    count = len(Gimp.get_images())
    group, keys, report = learn(hero.group, key_count=2)

    assert group == hero.group and len(Gimp.get_images()) == count and "Warning" not in report
    assert [key // 4 for key in keys] == [0, 1]
    assert np.array_equal(visible(read(hero.sprites)), BODY)
    guide = read(hero.layer("Guide"))
    assert [n for n in range(8) if cell(guide, n)[9, 9, 3] == 0] == keys

    (selected,) = hero.image.get_selected_layers()
    assert selected.get_parent() == hero.layer("outfit")
    paint(selected, 18 + keys[0] * WIDTH, 24, MAGENTA)
    dots = (frames(shown(hero)) == MAGENTA).all(axis=3).sum(axis=(1, 2))
    assert list(dots) == [1, 1, 1, 1, 0, 0, 0, 0]


def test_outfits_come_out_over_the_body_or_apart(tmp_path):
    hero = learned()
    hero.add_skin("suit", only(SUIT, KEYS))
    hero.add_skin("hat", only(HAT, KEYS))
    hero = hero.reopened(tmp_path / "hero.xcf")

    assert np.array_equal(shown(hero), over(HAT))
    for gear, dress in [("worn", over), ("separate", lambda outfit: outfit)]:
        hero.export(tmp_path / gear, gear=gear)
        assert "Warning" not in hero.report
        for name, outfit in {"default": BODY, "hat": HAT, "suit": SUIT}.items():
            atlas = Atlas(tmp_path / gear / f"hero-{name}.json")
            assert np.array_equal(atlas.frames("default"), frames(dress(outfit))), (gear, name)


def test_a_stiff_outfit_moves_as_a_whole_and_cloth_with_the_limbs(tmp_path):
    # Without the head, a whole key fits best where its trunk does.
    body, cloth = (puppet(seed, range(1, 6))[:, : 4 * WIDTH].copy() for seed in (1, 5))
    keys, shell = [0, 1, 2, 4, 5, 6], np.zeros_like(body)
    plates = np.random.default_rng(6).integers(0, 256, (2, 20, 26, 4)) | [0, 0, 0, 255]
    for number in range(8):
        x, y = POSES[number % 4][1]
        cell(shell, number)[19 + y : 39 + y, 7 + x : 33 + x] = plates[number // 4]

    hero = make(body)
    learn(hero.group, key_frames="0-2,4-6", open_skin=False)
    hero = hero.reopened(tmp_path / "hero.xcf")
    for name, outfit in {"shell": shell, "cloth": cloth}.items():
        hero.add_skin(name, only(outfit, keys))
        assert np.array_equal(shown(hero), over(outfit, body)), name


def test_an_outfit_from_elsewhere_is_completed_too(tmp_path):
    hero = learned()
    skin = new_layer(only(HAT, KEYS), "hat")
    assert np.array_equal(visible(read(hero.run("apply", skin=skin))), over(HAT))

    hero.run("export", output=tmp_path / "out", engine="web", skin=skin, gear="separate")
    (path,) = (tmp_path / "out").glob("*hat.json")
    assert np.array_equal(Atlas(path).frames("default"), frames(HAT))


def test_margins_a_background_and_mirrored_clips():
    def spread(sheet):
        art = np.full((2 * HEIGHT + 7, 4 * WIDTH + 13, 4), MAGENTA, np.uint8)
        for number, frame in enumerate(frames(sheet)):
            y, x = 2 + number // 4 * (HEIGHT + 3), 2 + number % 4 * (WIDTH + 3)
            art[y : y + HEIGHT, x : x + WIDTH] = over(frame, np.uint8(MAGENTA))
        return art

    clips = {"walk": {"cells": {"w": [1, 2, 6, 2]}, "mirror": {"e": "w"}}}
    hero = learned(spread(BODY), margin=2, spacing=3, background="#ff00ff", clips=clips)
    hero.add_skin("hat", spread(only(HAT, KEYS)))

    walk = frames(over(HAT))[[1, 2, 6, 2]]
    assert np.array_equal(frames(shown(hero)), [*walk, *walk[:, :, ::-1]])


def test_an_outfit_may_be_painted_on_a_copy_of_the_body():
    hero = learned()
    hero.add_skin("hat", over(only(HAT, KEYS)))
    assert np.array_equal(shown(hero), over(HAT))


def test_the_body_follows_its_skin_and_shows_only_once():
    body = BODY.copy()
    cell(body, 2)[45, 10:30] = 0, 0, 0, 100
    hero = learned(body)
    assert np.array_equal(shown(hero), body)

    paint(hero.layer("Paint here"), WIDTH + 20, 25, MAGENTA)
    body[25, WIDTH + 20] = MAGENTA
    hero.add_skin("hat", only(HAT, KEYS))
    assert np.array_equal(shown(hero), over(HAT, body))


@pytest.mark.parametrize("place", [(20, 25), (3, 44)], ids=["color", "outline"])
def test_repainting_the_body_is_not_blamed_on_another_version(tmp_path, place):
    hero = learned()
    body_layer = hero.layer("Paint here")
    hero.add_skin("hat", only(HAT, KEYS))
    expected = shown(hero)
    for layer, (x, y) in [(hero.sprites, (3, 4)), (body_layer, place)]:
        paint(layer, WIDTH + x, y, MAGENTA)
        expected[y, WIDTH + x] = MAGENTA

    assert np.array_equal(hero.export(tmp_path, "hat").frames("default"), frames(expected))
    assert "Warning" not in hero.report


def test_corrected_frames_come_back_exactly_and_mend_other_outfits():
    hero = learned()
    hat, truth, cap = only(HAT, [*KEYS, 2]), HAT.copy(), CAP.copy()
    for sheet in (hat, truth, cap):
        cell(sheet, 2)[:] = np.roll(cell(sheet, 2), -1, axis=0)
    for sheet in (hat, truth):
        cell(sheet, 7)[1, 1] = MAGENTA  # a stroke on the draft, in a color that no key has

    hero.add_skin("hat", hat)
    assert np.array_equal(shown(hero), over(truth))
    assert learn(hero.group)[1] == KEYS
    assert np.array_equal(visible(read(hero.sprites)), over(truth))

    hero.add_skin("cap", only(CAP, KEYS))
    mended, wanted = cell(shown(hero), 2), cell(over(cap), 2)
    assert (mended != wanted).sum() < (cell(over(CAP), 2) != wanted).sum() / 2


def test_learning_again_keeps_clips_touch_ups_and_skins(tmp_path):
    clips = {"front": {"cells": [0, 1, 2, 3]}, "back": {"cells": [4, 5, 6, 7], "loop": False}}
    hero = make(clips=clips)
    hat = hero.add_skin("hat", only(HAT, KEYS))
    assert learn(hero.group, mirror=False)[1] == KEYS and not hero.layer("outfit")
    recipe, expected = hero.recipe, over(HAT)
    paint(hero.sprites, WIDTH + 3, 4, MAGENTA)
    expected[4, WIDTH + 3] = MAGENTA

    _, keys, report = learn(hero.group, key_frames="2,7")
    assert keys == [2, 7] and "New keys" in report and "Warning" not in report
    assert np.array_equal(visible(read(hero.sprites)), expected) and hero.recipe == recipe
    assert np.array_equal(read(hat), only(HAT, KEYS))
    assert np.array_equal(read(hero.layer("New keys")), only(HAT, [2, 7]))
    assert struct.unpack_from("<I", parasite(hero.group, "skinmap-layout"), 12) == (0,)

    hero.change(clips={"front": {"speed": 2}})
    assert np.array_equal(visible(read(hero.sprites)), expected)
    assert np.array_equal(hero.export(tmp_path, "hat").frames("back"), frames(expected)[4:])


def test_paint_back_moves_a_touch_up_into_one_outfit(tmp_path):
    hero = learned()
    hero.add_skin("hat", only(HAT, KEYS))
    expected = shown(hero)
    paint(hero.sprites, 2 * WIDTH + 20, 25, MAGENTA)
    expected[25, 2 * WIDTH + 20] = MAGENTA

    hero.run("paint-back", painting=hero.sprites)
    assert np.array_equal(hero.export(tmp_path, "hat").frames("default"), frames(expected))
    assert np.array_equal(Atlas(tmp_path / "hero-default.json").frames("default"), frames(BODY))


def test_a_variant_recolors_the_drafts(tmp_path):
    def flat(sheet, color):
        return np.where(sheet[..., 3:] > 0, np.uint8([*color, 255]), 0)

    body = flat(BODY, (230, 180, 140))
    hero = learned(body)
    hero.add_skin("hat", only(flat(HAT, (200, 30, 30)), KEYS))
    hero.change(variants={"blue": {"#c81e1e": "#1e1ec8"}})

    red = hero.export(tmp_path, "hat").frames("default")
    is_hat = (red == (200, 30, 30, 255)).all(axis=3, keepdims=True)
    assert is_hat.any(axis=(1, 2, 3)).all()
    blue = Atlas(tmp_path / "hero-blue.json").frames("default")
    assert np.array_equal(blue, np.where(is_hat, (30, 30, 200, 255), red))


def test_a_socket_on_a_key_follows_the_map(tmp_path):
    hero = learned(pivot=[0, 0], sockets={"crown": {"texel": [19, 10]}})
    page = hero.export(tmp_path).pages[0]
    sockets = [page["frames"][key]["sockets"]["crown"] for key in page["animations"]["default"][:4]]
    assert [(s["x"], s["y"]) for s in sockets] == [
        (19.5, 10.5),
        (19.5, 11.5),
        (21.5, 9.5),
        (17.5, 10.5),
    ]


def test_new_drawings_of_another_size_drop_the_map(tmp_path):
    hero = learned()
    Image.fromarray(BODY[:HEIGHT]).save(tmp_path / "front.png")
    hero.change(tmp_path / "front.png")

    assert "Run Learn Map again" in hero.report and "learned" not in hero.stored
    assert not read(hero.layer("Guide"))[..., 3].any()
    assert np.array_equal(shown(hero), BODY[:HEIGHT])


@pytest.mark.parametrize("word", [None, 0, 2, 43])
def test_a_damaged_map_is_refused_and_can_be_learned_again(word):
    hero = learned()
    stored = parasite(hero.group, "skinmap-layout")
    words = np.frombuffer(zlib.decompress(stored[20:]), "<u4").copy()
    words[word or 0] = 1 << 30
    damaged = stored[:30] if word is None else stored[:20] + zlib.compress(words.tobytes())
    store(hero, "skinmap-layout", damaged)

    with pytest.raises(CallError, match="learned map is missing or damaged. Run Learn Map"):
        hero.run("apply")
    hero.add_skin("hat", only(HAT, KEYS))
    learn(hero.group)
    assert np.array_equal(shown(hero), over(HAT))


def test_a_refusal_changes_nothing():
    hero = learned()
    before = hero.snapshot()
    with pytest.raises(CallError, match="Key frame 8 is out of range"):
        learn(hero.group, key_frames="8")
    assert hero.snapshot() == before

    with pytest.raises(CallError, match="needs no learned map"):
        learn(Character.make(directions=1, clips={"walk": {"source": "Walk", "frames": 2}}).group)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folder", "size", "count", "least"), [("puny", 32, 24, 90.5), ("outfits", 64, 12, 97)]
)
def test_real_outfits(folder, size, count, least):
    outfits = drawn_sheets(folder)
    body = outfits.pop("Character-Base") if folder == "puny" else drawn_sheets("examples")["body"]
    hero = make(body, frame=[size, size])
    keys = learn(hero.group, key_count=count, open_skin=False)[1]

    scores = {}
    for name, outfit in outfits.items():
        hero.add_skin(f"{name}, finished", outfit)
        whole = shown(hero)
        hard = np.isin(outfit[..., 3], (0, 255))
        assert np.array_equal(whole[hard], over(outfit, body)[hard]), name
        hero.add_skin(name, only(outfit, keys, size, size))
        scores[name] = round(float(score(shown(hero), whole, keys, size, size)), 1)
    print(f"\nRESULT {np.mean(list(scores.values())):.1f} {scores}")
    assert np.mean(list(scores.values())) >= least


@pytest.mark.slow
def test_no_real_outfit_is_worse_than_pasting_whole_keys(tmp_path):
    body, outfits, size = drawn_sheets("examples")["body"], drawn_sheets("outfits"), (64, 64)
    hero = make(body, frame=size)
    keys = learn(hero.group, key_count=12, open_skin=False)[1]
    for name, outfit in outfits.items():
        hero.add_skin(name, only(outfit, keys, *size))
    hero.export(tmp_path, gear="separate")

    figures = {
        "hair": (99.3, 97.6),
        "helmet": (98.7, 98.3),
        "leather": (85.8, 85.8),
        "pants": (84.8, 66.4),
        "shirt": (88.9, 73.7),
        "sleeves": (63.1, 54.9),
    }
    for name, pasted in paste(body, outfits, keys, *size).items():
        drafted = np.zeros_like(body)
        for number, frame in enumerate(Atlas(tmp_path / f"hero-{name}.json").frames("default")):
            cell(drafted, number, *size)[:] = frame
        ours, theirs = (score(sheet, outfits[name], keys, *size) for sheet in (drafted, pasted))
        print(f"\nRESULT {name}: {ours:.1f} drafted, {theirs:.1f} pasted")
        # Of two keys that fit equally well, either may be pasted.
        assert ours >= theirs - 0.1, name
        assert (ours, theirs) == pytest.approx(figures[name], abs=MARGIN), name
