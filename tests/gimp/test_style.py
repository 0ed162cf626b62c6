"""Styles: light, outlines, palettes and pixel art."""

import numpy as np
import pytest
from export_support import SKINS, animations_of, picture, render_hero, run, wear
from PIL import Image
from sprite_scores import blink_share, colors, lone_share, split_frames

from gimp_support import (
    SOURCE,
    CallError,
    Gegl,
    Gimp,
    call,
    corpus,
    load,
    new_layer,
    read,
    save,
)

GOLD, BLUE, BLACK = (230, 175, 40), (40, 90, 220), (5, 5, 5)
PIXEL_ART = {"style": "pixel-art"}


def two_colors(left=GOLD, right=BLUE):
    return new_layer(np.array([[(*left, 255), (*right, 255)]], np.uint8), "skin")


def map_of(covered, right=False):
    """A map that shows the skin's left texel where covered, and its right one where right."""
    pixels = np.zeros((*covered.shape, 4), np.uint8)
    pixels[..., 0], pixels[..., 2], pixels[..., 3] = right, 255 * covered, 255
    return new_layer(pixels, "map")


def ball(side=48):
    """Return a disc's map and the normals of a sphere."""
    y, x = (np.mgrid[:side, :side] + 0.5 - side / 2) / (side / 2 - 3)
    covered = np.hypot(x, y) < 1
    normals = np.dstack([x, -y, np.sqrt(np.maximum(1 - x * x - y * y, 0)), 2 * covered - 1])
    pixels = np.rint(np.clip(normals + 1, 0, 2) * 127.5).astype(np.uint8)
    return map_of(covered), new_layer(pixels, "normals")


def apply(placement, skin, **options):
    image = placement.get_image()
    return read(call("apply", image=image, map=placement, skin=skin, **options)[0])


def beside(mask):
    return np.any([np.roll(mask, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)


def palette_of(*entries):
    palette = Gimp.Palette.new("test")
    for entry in entries:
        palette.add_entry("", Gegl.Color.new("#{:02x}{:02x}{:02x}".format(*entry)))
    return palette


@pytest.mark.parametrize("style", ["plain", "pixel-art"])
def test_outline_touches_by_sides_and_closes_at_a_cells_edge(style):
    covered = np.zeros((12, 24), bool)
    covered[3:9, 4:12] = True  # up to the first cell's right edge
    sprite = apply(
        map_of(covered), two_colors(), style=style, outline="outer", frame_width=12, frame_height=12
    )

    line = beside(covered) & ~covered
    line[:, 12:] = False
    line[3:9, 11] = True
    assert np.array_equal(sprite[..., 3], 255 * (covered | line))
    assert sprite[line][:, :3].mean(axis=1).max() < 96
    assert colors(sprite[covered & ~line]) == {GOLD}


@pytest.mark.parametrize("bands", [1, 2, 4, 6])
@pytest.mark.parametrize("style", ["plain", "pixel-art"])
def test_bands_of_light(style, bands):
    placement, normals = ball()
    options = {"style": style, "bands": bands, "outline": "none"}
    shades = colors(apply(placement, two_colors(), normals=normals, **options))
    assert len(shades) == bands and GOLD in shades
    assert (max(map(sum, shades)) > sum(GOLD)) == (bands > 2)
    assert all(red > green > blue for red, green, blue in shades)  # gold stays gold


@pytest.mark.parametrize("style", ["plain", "pixel-art"])
def test_light_comes_from_where_it_is_aimed(style):
    placement, normals = ball()
    aim = {"normals": normals, "style": style, "light_height": 0.0}
    from_right = apply(placement, two_colors(), light_angle=0.0, **aim)[..., 1]
    from_above = apply(placement, two_colors(), light_angle=90.0, **aim)[..., 1]
    assert from_right[24, 43] > GOLD[1] > from_right[24, 8]
    assert from_above[4, 24] > GOLD[1] > from_above[40, 24]
    assert (len(np.unique(from_right)) > 20) == (style == "plain")


def test_plain_is_unlit_and_a_light_with_no_normals_is_reported():
    placement, normals = ball()
    assert colors(apply(placement, two_colors(), normals=normals)) == {GOLD}
    arguments = {"image": placement.get_image(), "map": placement, "skin": two_colors()}
    assert "no normals" in call("apply", light_angle=45.0, **arguments)[1]


def test_shading_is_banded():
    ramp = np.broadcast_to(np.linspace(40, 255, 64).astype(np.uint8)[:, None], (8, 64, 4)).copy()
    ramp[..., 3] = 255
    placement = map_of(np.ones((8, 64), bool))
    sprite = apply(placement, two_colors(), shading=new_layer(ramp), outline="none", **PIXEL_ART)
    assert len(colors(sprite)) == 4 and (np.diff(sprite[4, :, 1].astype(int)) >= 0).all()


def test_an_eye_and_a_blade_survive_wherever_they_fall():
    covered, eye = np.zeros((2, 4, 4, 64, 64), bool)
    for down, right in np.ndindex(4, 4):
        covered[down, right, 8:40, 8:40] = True
        covered[down, right, 48 + down : 50 + down, 8:56] = True  # half a pixel wide
        eye[down, right, 20 + down : 23 + down, 20 + right : 23 + right] = True  # 9/16 of a pixel
    placement = map_of(*(np.hstack(each.reshape(16, 64, 64)) for each in (covered, eye)))
    grid = {"frame_width": 64, "frame_height": 64, "downscale": 4, "outline": "none"}

    for frame in np.hsplit(apply(placement, two_colors(right=BLACK), **grid, **PIXEL_ART), 16):
        assert colors(frame) == {GOLD, BLACK}
        assert 1 <= (frame[..., :3] == BLACK).all(axis=2).sum() <= 2
        assert set((frame[11:, 2:14, 3] == 255).sum(axis=0)) == {1}


def test_opaque_skins_have_one_silhouette():
    placement, _ = render(SOURCE / "sample/hero.glb", "Walk", frames=8, directions=2)
    skins = sorted((SOURCE / "sample/hero-skins").glob("*.png"))
    noise = np.random.default_rng(1).integers(0, 256, (160, 128, 4), np.uint8)
    noise[..., 3] = 255
    shape = apply(placement, new_layer(noise))[..., 3]
    assert shape.any() and skins
    for skin in skins:
        assert np.array_equal(apply(placement, load(skin))[..., 3], shape)


def test_a_palette_keeps_shades_apart():
    placement, normals = ball()
    golds = [(90, 50, 20), (150, 100, 30), (215, 165, 50), (255, 235, 150)]
    palette = palette_of(*golds, BLUE, (20, 10, 20))
    sprite = apply(placement, two_colors(), normals=normals, palette=palette, **PIXEL_ART)
    assert colors(sprite) == {*golds, (20, 10, 20)}

    with pytest.raises(CallError, match="palette has no colors"):
        apply(placement, two_colors(), palette=palette_of())


def test_colors_are_limited_on_any_map():
    placement = load(SOURCE / "tests/renders/maps/antialiased-128.png")
    skin = load(SOURCE / "tests/renders/skins/128.png")
    plain = apply(placement, skin)
    few = apply(placement, skin, colors=12)
    assert len(colors(few)) == 12 and np.array_equal(few[..., 3], plain[..., 3])
    assert abs(few.astype(int) - plain)[plain[..., 3] == 255].mean() < 16

    art = apply(placement, skin, colors=8, **PIXEL_ART)
    assert len(colors(art)) <= 8 and set(np.unique(art[..., 3])) == {0, 255}


def render(model, clip, frames=16, directions=8, parts=None):
    """Return the map and the model's own skin."""
    size = {"width": 64, "height": 64, "directions": directions, "pitch": 25.0}
    options = {"parts": parts} if parts else {}
    placement, _ = call(
        "render", model=model, clip=clip, clip_frames=frames, open_skin=True, **size, **options,
        **PIXEL_ART,
    )  # fmt: skip
    skin = max(Gimp.get_images(), key=Gimp.Image.get_id).get_layers()[-1]
    return placement, skin


def test_every_command_draws_the_same(tmp_path):
    placement, skin = render(SOURCE / "sample/hero.glb", "Walk", frames=4, directions=2)
    save(placement.get_image(), tmp_path / "hero.xcf")
    save(skin.get_image(), tmp_path / "skin.png")
    arguments = {"image": placement.get_image(), "map": placement, "skin": skin}
    call("preview", animation=tmp_path / "walk.gif", **arguments)
    sheet = apply(placement, skin)
    assert 8 < len(colors(sheet)) <= 48 < len(colors(apply(placement, skin, style="plain")))

    call("batch", maps=tmp_path / "hero.xcf", skins=tmp_path / "skin.png", output=tmp_path / "out")
    assert np.array_equal(Image.open(tmp_path / "out/hero-skin.png").convert("RGBA"), sheet)

    played = np.asarray(Image.open(tmp_path / "walk.gif").convert("RGBA"))
    assert np.array_equal(played * (played[..., 3:] > 0), sheet[:64, :64])


FIXED = {"pixels_per_unit": 19.0, "pivot_x": 32, "pivot_y": 56, "width": 64, "height": 64}
NEAR = 6  # pixels: a shadow, its line, and the neighbors that follow them


@pytest.mark.parametrize("count", [0, 8])
def test_adding_a_clip_changes_no_other(count):
    skin = load(SKINS / "ranger.png")
    few, more = (
        render_hero(clips=clips, play_once=[], gear=[], **FIXED, **PIXEL_ART)
        for clips in (["Walk"], ["Attack", "Walk"])
    )
    alone, among = (animations_of(each, apply(each, skin, colors=count)) for each in (few, more))
    assert len(among) == 2 * len(alone) == 8
    for name, frames in alone.items():
        assert frames.any() and np.array_equal(frames, among[name])


def test_taking_off_the_helmet_changes_nothing_away_from_it():
    clips = {"clips": ["Idle", "Walk", "Attack"], "clip_frames": 8}
    hero = render_hero(gear=["Helmet"], **clips, **FIXED, **PIXEL_ART)
    skin = load(SKINS / "ranger.png")
    sheets = []
    for outfit in ["Helmet"], []:
        wear(hero, outfit)
        sheets.append([apply(hero, skin, style=style) for style in ("plain", "pixel-art")])

    # A row of the sheet is a run. The plain sprites show how far down its helmet ever reaches.
    plain, art = ((a != b).any(axis=(1, 2)).reshape(-1, 64) for a, b in zip(*sheets, strict=True))
    for helmet, changed, rows in zip(
        plain, art, sheets[0][1].reshape(len(art), 64, -1), strict=True
    ):
        away = np.flatnonzero(helmet).max() + NEAR
        assert changed[:away].any() and rows[away:].any() and not changed[away:].any()


def test_separate_gear_shares_the_colors(tmp_path):
    options = {"contents": "sprites", "engine": "web", "gear": "separate", "colors": 8}
    hero = render_hero(**PIXEL_ART)
    run("export", hero, skins=SKINS / "ranger.png", output=tmp_path, prefix="hero", **options)
    assert 7 <= len(colors(picture(tmp_path / "hero-ranger.png"))) <= 8


def test_a_speck_on_a_large_clear_skin_keeps_its_color():
    skin = np.zeros((2048, 2048, 4), np.uint8)
    skin[0, :2] = (*GOLD, 255), (*BLUE, 255)
    placement = map_of(np.ones((4, 4), bool), np.arange(4) >= 2)
    sprite = apply(placement, new_layer(skin), coordinates="texel", outline="none", **PIXEL_ART)
    assert colors(sprite[:, :2]) == {GOLD} and colors(sprite[:, 2:]) == {BLUE}


@pytest.mark.slow
def test_a_sheet_of_more_than_16_million_pixels():
    covered = np.zeros((4224, 4096), bool)
    covered[-100:-28, -100:-28] = True
    grid = {"frame_width": 128, "frame_height": 128}
    sprite = apply(map_of(covered), two_colors(), outline="none", **grid, **PIXEL_ART)
    assert np.array_equal(sprite[..., 3] > 0, covered) and colors(sprite) == {GOLD}


KNIGHT = ["Knight_Body", "Knight_Head", "Knight_Helmet", "Knight_Cape", "1H_Sword", "Round_Shield"]
KNIGHT += [f"Knight_{limb}{side}" for limb in ("Arm", "Leg") for side in ("Left", "Right")]
SOLDIER = "kenney/character-soldier.glb"


# The percentages of lone pixels, and of blinking pixels in each clip, as docs/quality.md has them.
@pytest.mark.parametrize(
    ("model", "parts", "lone", "blinks"),
    [
        ("hero", None, 1.1, {"Idle": 0.01, "Walk": 0.38}),
        pytest.param(
            "Knight.glb", KNIGHT, 0.5, {"Idle": 0.00, "Walking_A": 0.48}, marks=pytest.mark.slow
        ),
        pytest.param(SOLDIER, None, 0.3, {"idle": 0.04, "walk": 1.01}, marks=pytest.mark.slow),
    ],
)
def test_characters_are_clean_and_steady(model, parts, lone, blinks):
    path = SOURCE / "sample/hero.glb" if model == "hero" else corpus(f"characters/{model}")
    for clip in blinks:
        sheet = apply(*render(path, clip, parts=parts))
        frames = split_frames(sheet, 64)
        print(model, clip, len(colors(sheet)), lone_share(frames), blink_share(frames))

        covered = sheet[..., 3] > 0
        assert set(np.unique(sheet[..., 3])) == {0, 255}
        assert sheet[covered & beside(~covered)][:, :3].mean(axis=1).max() < 96
        assert len(colors(sheet)) <= 48
        assert 100 * lone_share(frames) < lone + 0.15
        assert 100 * blink_share(frames) < 1.1 * blinks[clip] + 0.02
