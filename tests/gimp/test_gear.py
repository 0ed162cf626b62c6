"""A character with gear, in every command, against a direct render of the same outfit."""

from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageSequence

from gimp_support import (
    SOURCE,
    CallError,
    Gimp,
    add_layer,
    call,
    corpus,
    load,
    read,
    save,
)

GEAR = "Helmet", "Sword", "Shield"
SKINS = SOURCE / "sample/hero-skins"
RED = 255, 0, 0, 255
# Filters are fitted to the rows that are read, so only plain lookups are equal on part of a sheet.
NEAREST = {"sampling": "nearest"}
HERO = {
    "model": SOURCE / "sample/hero.glb",
    "width": 48,
    "height": 48,
    "clips": ["Walk", "Attack"],
    "loop": ["Attack"],  # played once, its two frames would be the same
    "clip_frames": 2,
    "directions": 4,
    "pivot": "feet",
    "pivot_x": 24,
    "pivot_y": 42,
    "pixels_per_unit": 15.0,
}


def render(parts=("Walker",), **options):
    return call("render", **{**HERO, **options}, parts=list(parts))[0]


def run(name, placement, **arguments):
    return call(name, image=placement.get_image(), map=placement, **arguments)


def dressed(placement, skin, **options):
    layer = run("apply", placement, skin=skin, destination="new-image", **options)[0]
    return visible(read(layer))


def visible(pixels):
    return pixels * (pixels[..., 3:] > 0)


def piece(character, name):
    return next(layer for layer in character.get_children() if layer.get_name() == name)


def wear(character, gear, worn):
    for name in gear:
        piece(character, name).set_visible(name in worn)


def agreement(result, truth):
    """The share of the truth's or the result's covered pixels that are equal."""
    covered = (result[..., 3] > 0) | (truth[..., 3] > 0)
    return (result == truth).all(axis=2)[covered].mean()


def shading_of(placement):
    def search(layers):
        for layer in layers:
            tag = layer.get_parasite("skinmap-pass")
            if tag and b'"shading"' in bytes(value % 256 for value in tag.get_data()):
                yield layer
            elif layer.is_group():
                yield from search(layer.get_children())

    return next(search(placement.get_image().get_layers()))


@pytest.fixture
def skin():
    return load(sorted(SKINS.glob("*.png"))[0])


@pytest.fixture
def hero():
    return render(gear=list(GEAR), supersample=2)


@pytest.mark.parametrize("supersample", [1, pytest.param(4, marks=pytest.mark.slow)])
def test_outfits_equal_direct_renders(skin, supersample):
    character = render(gear=list(GEAR), supersample=supersample, shading=True)
    for worn in (), ("Helmet", "Shield"), GEAR:
        direct = render(("Walker", *worn), supersample=supersample, shading=True)
        wear(character, GEAR, worn)
        result = dressed(character, skin, shading=shading_of(character))
        assert agreement(result, dressed(direct, skin, shading=shading_of(direct))) >= 0.999


@pytest.mark.slow
def test_the_knights_wardrobe():
    body = [
        f"Knight_{part}" for part in ["ArmLeft", "ArmRight", "Body", "Head", "LegLeft", "LegRight"]
    ]
    gear = ["Knight_Helmet", "Knight_Cape", "1H_Sword", "Round_Shield"]
    job = {"model": corpus("characters/Knight.glb"), "clips": ["1H_Melee_Attack_Chop"]}
    job |= {"supersample": 4, "pixels_per_unit": 14.0, "loop": job["clips"]}
    character = render(body, gear=gear, open_skin=True, **job)
    skin = Gimp.get_images()[0].get_layers()[-1]
    for worn in [gear, *combinations(gear, 2)]:
        wear(character, gear, worn)
        direct = render([*body, *worn], **job)
        assert agreement(dressed(character, skin), dressed(direct, skin)) >= 0.999


def test_a_clear_piece_shows_what_is_behind_it(skin):
    character = render(gear=["Helmet"], supersample=1)
    texels = read(piece(character, "Helmet"), np.uint16)
    columns, rows = (texels[texels[..., 3] > 0][:, :2] / 65536 * (128, 160)).T.astype(int)
    pixels = read(skin).copy()
    pixels[rows.min() - 1 : rows.max() + 2, max(columns.min() - 1, 0) : columns.max() + 2] = 0
    cut = add_layer(skin.get_image(), pixels)

    bare = dressed(render(supersample=1), cut, sampling="nearest")
    assert np.array_equal(dressed(character, cut, sampling="nearest"), bare)
    assert not np.array_equal(dressed(character, skin, sampling="nearest"), bare)


def test_apply_keeps_the_outfit_and_adds_the_shadow(skin):
    character = render(gear=list(GEAR), supersample=1, shadow=True)
    wear(character, GEAR, ["Sword"])
    sprites = run("apply", character, skin=skin)[0]
    _, shadow, group = sprites.get_image().get_layers()

    assert group == character and not character.get_visible()
    assert [piece(character, name).get_visible() for name in GEAR] == [False, True, False]
    direct = run("apply", render(("Walker", "Sword"), supersample=1, shadow=True), skin=skin)[0]
    assert read(shadow)[..., 3].any()
    assert np.array_equal(read(shadow), read(direct.get_image().get_layers()[1]))

    for layer in character.get_children():
        layer.set_visible(False)
    with pytest.raises(CallError, match="Every piece of .* is hidden"):
        run("apply", character, skin=skin)


def test_frames_as_layers(skin, hero):
    layered = render(gear=list(GEAR), supersample=2, layout="layers")
    frames = run("apply", layered, skin=skin, **NEAREST)[0].get_image().get_layers()[::-1]
    sheet = dressed(hero, skin, **NEAREST)
    cells = sheet.reshape(-1, 48, sheet.shape[1] // 48, 48, 4).swapaxes(1, 2).reshape(-1, 48, 48, 4)
    assert agreement(np.vstack([visible(read(frame)) for frame in frames]), np.vstack(cells)) == 1


def test_batch_takes_a_character(skin, tmp_path):
    character = render(gear=list(GEAR), supersample=2, shading=True)
    wear(character, GEAR, ["Helmet"])
    file = tmp_path / "hero.xcf"
    save(character.get_image(), file)
    skins = sorted(SKINS.glob("*.png"))[0]

    flat = {"rendered_shading": False}
    for folder, light in ("flat", flat), ("lit", {}), ("named", {"shading": file}):
        call("batch", maps=file, skins=skins, output=tmp_path / folder, **light)
        (written,) = (tmp_path / folder).glob("*.png")
        same = flat if light == flat else {"shading": shading_of(character)}
        expected = dressed(character, skin, **same)
        assert np.array_equal(visible(np.asarray(Image.open(written).convert("RGBA"))), expected)


def test_preview_plays_a_clip_by_name(skin, hero, tmp_path):
    def played(**names):
        run("preview", hero, skin=skin, animation=tmp_path / "clip.webp", **NEAREST, **names)
        with Image.open(tmp_path / "clip.webp") as file:
            return [
                visible(np.asarray(each.convert("RGBA"))) for each in ImageSequence.Iterator(file)
            ]

    # Rows: Walk facing s, w, n and e, then Attack likewise.
    cells = dressed(hero, skin, **NEAREST).reshape(8, 48, 2, 48, 4).swapaxes(1, 2)
    assert agreement(np.vstack(played(clip="Attack", direction="n")), np.vstack(cells[6])) == 1
    assert np.array_equal(played(direction="e"), cells[3])
    around = np.vstack([np.hstack(cells[4:6, 1]), np.hstack(cells[6:8, 1])])
    assert np.array_equal(played(clip="Attack", direction="all")[1], around)

    with pytest.raises(CallError, match="no clip “Run”.*Walk, Attack"):
        played(clip="Run")
    with pytest.raises(CallError, match="no direction “ne”.*s, w, n, e, all"):
        played(direction="ne")


def test_template_covers_the_gear(hero):
    def used(placement):
        return read(run("template", placement, width=128, height=160)[0])[..., 3] == 128

    assert np.array_equal(used(hero), used(render(("Walker", *GEAR), supersample=2)))
    armed = used(hero)
    wear(hero, GEAR, ())
    assert (armed & ~used(hero)).sum() > 100


def test_a_stroke_goes_to_the_piece_under_it(skin):
    character = render(gear=["Shield"], supersample=1, shading=True)
    lit = {"shading": shading_of(character), **NEAREST}
    flat = {"rendered_shading": False, **NEAREST}
    sprites = run("apply", character, skin=skin, destination="new-image", **lit)[0]
    pixels = read(sprites).copy()
    wear(character, ["Shield"], ())
    bare = dressed(character, skin, **flat)
    shield = (visible(pixels) != dressed(character, skin, **lit)).any(axis=2)
    shield[48:] = shield[:, 48:] = False
    pixels[shield] = RED
    wear(character, ["Shield"], ["Shield"])

    painting = add_layer(sprites.get_image(), pixels)
    run("paint-back", character, painting=painting, skin=skin, **lit)
    assert shield.any()
    assert (dressed(character, skin, follow="image", **flat)[shield] == RED).all()
    wear(character, ["Shield"], ())
    assert np.array_equal(dressed(character, skin, follow="image", **flat), bare)
