"""A character's materials and variants."""

from pathlib import Path

import numpy as np
import pytest
from document_support import HERO, MAGENTA, SMALL, Character, paint
from export_support import Atlas, picture, visible
from PIL import Image
from sprite_scores import colors, oklab, wrong_hue_share

from gimp_support import SOURCE, CallError, call, corpus, read, save

TUNIC, SCARF = "#4f9d55", "#e5483f"
BLUE = (48, 80, 208)


def rgb(text):
    return tuple(bytes.fromhex(text[1:]))


def text(color):
    return "#" + bytes(map(int, color)).hex()


def where(pixels, color):
    return (pixels == (*color[:3], 255)).all(axis=-1)


def dressed(character, **options):
    return visible(read(character.run("apply", destination="new-image", **options)))


def sheets(character, folder, **options):
    """Return the sheet in each skin and variant, by name."""
    character.run("export", output=folder, contents="sheet", **options)
    files = folder.glob("*_sheet.png")
    return {file.stem.split("-", 1)[1][: -len("_sheet")]: visible(picture(file)) for file in files}


def near(mask, reach):
    steps = range(-reach, reach + 1)
    return np.any([np.roll(mask, (y, x), (0, 1)) for y in steps for x in steps], axis=0)


def repaint(character, old, new, rows=np.s_[:]):
    """Paint over a color of the skin."""
    layer = character.layer("Paint here")
    skin = read(character.layer("default"))
    chosen = np.zeros(skin.shape[:2], bool)
    chosen[rows] = np.abs(skin[rows].astype(int) - (*rgb(old), 255)).max(axis=2) < 12
    pixels = read(layer).copy()
    pixels[chosen] = new
    paint(layer, 0, 0, pixels, pixels.shape[1::-1])


ASSIMP = Path("/usr/share/assimp/models")


# The figures are percentages. The plain sprite blends the robot's thin joints into hues that its
# skin does not have. The style was not tuned on the duck or the spider; keep it so.
@pytest.mark.parametrize(
    ("model", "layout", "figure"),
    [
        (HERO, "paintable", 0.7),
        ("characters/Rogue.glb", "paintable", 0.4),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("characters/Rogue.glb", "model", 0.5),
                ("characters/Knight.glb", "paintable", 0.3),
                ("characters/Knight.glb", "model", 0.4),
                ("characters/kenney/character-soldier.glb", "paintable", 1.96),
                ("characters/kenney/character-soldier.glb", "model", 0.9),
                ("rigs/RobotExpressive.glb", "paintable", 3.7),
                (ASSIMP / "Collada/duck.dae", "paintable", 0.5),
                (ASSIMP / "OBJ/spider.obj", "paintable", 1.2),
            ]
        ),
    ],
)
def test_hues_are_true(model, layout, figure):
    source = model if isinstance(model, Path) else corpus(model)
    character = Character.make(source, {"directions": 4}, skin_layout=layout)
    art = dressed(character, bands=1, outline="none")
    share = wrong_hue_share(art, dressed(character, style="plain", bands=1))
    print(model, layout, f"{share:.2%}", len(colors(read(character.sprites))))
    assert 100 * share < figure + 0.25
    assert len(colors(read(character.sprites))) <= 48


def test_paint_changes_no_pixel_elsewhere():
    character = Character.make(height=48)
    before = dressed(character), dressed(character, style="plain")
    repaint(character, SCARF, MAGENTA)
    after = dressed(character), dressed(character, style="plain")

    changed, painted = ((a != b).any(axis=2) for a, b in zip(before, after, strict=True))
    assert where(after[0], MAGENTA).any()

    # A pixel that could go either way follows the frames around it, which share its rows.
    by_frame = (len(changed), -1, character.stored["cell"][0])
    swept = near(painted.reshape(by_frame).any(axis=1), 2)
    assert not (changed.reshape(by_frame).any(axis=1) & ~swept).any()


def test_gear_and_clips_recolor_nothing():
    character = Character.make(height=48)
    before = character.figures("walk")
    character.change(clips={"idle": {"source": "Idle", "frames": 2}, "slash": None})
    assert np.array_equal(character.figures("walk"), before)

    def plain():
        return character.frames("walk", 0, dressed(character, style="plain"))

    worn = character.frames("walk"), plain()
    character.change(gear_off=["Helmet"])
    changed = (character.frames("walk") != worn[0]).any(axis=(0, 3))
    assert changed.any() and not (changed & ~near((plain() != worn[1]).any(axis=(0, 3)), 6)).any()


@pytest.mark.parametrize("pitch", [0, 30])
def test_a_flat_front_keeps_its_color(pitch):
    recipe = {"directions": 1, "height": 24, "pitch": pitch, "outline": "none"}
    card = Character.make(corpus("models/vertex-red.gltf"), recipe)
    assert colors(read(card.sprites)) == {(255, 0, 0)}


def test_a_variant_dyes_one_ramp_and_the_touch_ups_in_it(tmp_path):
    character = Character.make(variants={"blue": {TUNIC: "#3050d0"}})
    y, x = np.argwhere(where(read(character.sprites), rgb(TUNIC)))[0]
    shade = next(
        color
        for color in colors(read(character.sprites))
        if color[1] > 1.4 * max(color[0], color[2]) and 80 < color[1] < rgb(TUNIC)[1] - 20
    )
    paint(character.sprites, x, y, (*shade, 255))
    character.touch("walk", 0, 1, 0, -10, (0, 4, 41, 255))  # the first code of a stencil

    found = sheets(character, tmp_path)
    plain, blue = found["default"], found["blue"]
    changed = (plain != blue).any(axis=2)
    assert np.array_equal(plain, visible(read(character.sprites)))
    assert where(blue, BLUE).sum() >= where(plain, rgb(TUNIC)).sum() > 50
    assert (oklab(plain)[changed][:, 1] < 0.03).all() and (oklab(blue)[changed][:, 2] < 0).all()
    assert changed[y, x] and not where(blue, BLUE)[y, x] and len(colors(blue)) <= 48

    # An atlas is colored from a stencil, and a sheet is not.
    atlas = character.export(tmp_path / "web", "blue")
    assert where(blue, (0, 4, 41)).sum() == 1 and (tmp_path / "web/hero-default.png").exists()
    assert np.array_equal(visible(atlas.frames("walk_s")), character.frames("walk", 0, blue))


def test_a_variant_in_the_plain_style_and_in_a_batch(tmp_path):
    character = Character.make(style="plain", variants={"blue": {TUNIC: "#3050d0"}})
    character.touch("walk", 0, 0, 12, -2, (*rgb(TUNIC), 255))
    found = sheets(character, tmp_path / "sheets")
    tunic = where(found["default"], rgb(TUNIC))
    assert tunic.sum() > 50 and np.abs(found["blue"][tunic] - [*BLUE, 255]).max() <= 2
    scarf = where(found["default"], rgb(SCARF))
    assert scarf.any() and np.abs(found["blue"][scarf] - [*rgb(SCARF), 255]).max() <= 2

    character.reopened(tmp_path / "hero.xcf")
    call("batch", maps=tmp_path / "hero.xcf", output=tmp_path / "batch")
    assert np.array_equal(visible(picture(tmp_path / "batch/hero-blue.png")), found["blue"])


def test_choices_outlive_paint_and_a_new_layout(tmp_path):
    character = Character.make(
        materials={"tunic": {"colors": [TUNIC], "finish": "flat"}},
        variants={"blue": {"tunic": "#3050d0"}, "white": {SCARF: "#f0f0f0"}},
    )
    flat = where(read(character.sprites), rgb(TUNIC)).sum()
    assert flat > 1.5 * where(read(Character.make().sprites), rgb(TUNIC)).sum()

    repaint(character, TUNIC, MAGENTA)
    repaint(character, SCARF, (0, 200, 200, 255))
    character = character.change(skin_size=384).reopened(tmp_path / "hero.xcf")
    found = sheets(character, tmp_path / "out")
    assert where(found["default"], MAGENTA).sum() == pytest.approx(flat, rel=0.15)
    assert np.array_equal(where(found["blue"], BLUE), where(found["default"], MAGENTA))
    assert where(found["default"], (0, 200, 200)).any()
    assert not where(found["white"], (0, 200, 200)).any()


def test_shades_and_merges():
    plain = read(Character.make().sprites)
    materials = {"cloth": {"colors": [TUNIC, SCARF], "shades": {"-1": "#ff00ff"}}}
    sprites = read(Character.make(materials=materials).sprites)
    assert where(plain, rgb(SCARF)).any() and not where(sprites, rgb(SCARF)).any()
    assert where(sprites, MAGENTA).any() and where(sprites, rgb(TUNIC)).any()


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ({"variants": {"red": {"cloak": "#c03030"}}}, f"variants/red.*cloak.*{TUNIC}"),
        ({"variants": {"red": {"#0000ff": "#c03030"}}}, "#0000ff.*matches nothing"),
        ({"variants": {"red": {TUNIC: "red"}}}, "Give a color"),
        ({"materials": {"cloak": {"finish": "flat"}}}, "cloak.*colors"),
        ({"materials": {"cloak": {"colors": ["#0000ff"]}}}, "materials/cloak.*matches nothing"),
        ({"materials": {"cloak": {"texels": "4 4 20 1"}}}, "cloak.*where it is on the skin"),
        ({"materials": {TUNIC: {"shades": {"9": "#000000"}}}}, "unknown key"),
    ],
)
def test_what_matches_nothing_is_refused(recipe, message):
    with pytest.raises(CallError, match=message):
        Character.make(base=SMALL | {"directions": 1}, **recipe)


def test_ten_exact_recolors_of_drawings(tmp_path):
    character = Character.make(SOURCE / "sample/sprout.png", {})
    own = sorted(colors(read(character.sprites)))
    rng = np.random.default_rng(1)
    swaps = {
        f"v{n}": {old: tuple(rng.integers(0, 256, 3)) for old in own[n % 4 :]} for n in range(10)
    }
    swaps["v0"] = {own[0]: own[1], own[1]: own[0]}
    character.change(
        variants={
            name: {text(old): text(new) for old, new in pairs.items()}
            for name, pairs in swaps.items()
        }
    )
    paint(character.sprites, 0, 0, (*own[-1], 255))

    art = visible(read(character.sprites))
    found = sheets(character, tmp_path / "sheets")
    character.export(tmp_path / "web")
    for name, pairs in swaps.items():
        expected = art.copy()
        for old, new in pairs.items():
            expected[where(art, old)] = (*new, 255)
        assert np.array_equal(found[name], expected)
        assert colors(picture(tmp_path / f"web/sprout-{name}.png")) == colors(expected)


def test_a_cast_shares_one_palette_and_outlives_a_broken_member(tmp_path):
    cast = tmp_path / "cast"
    cast.mkdir()
    hero = Character.make(variants={"blue": {TUNIC: "#3050d0"}})
    save(hero.image, cast / "a.xcf")
    (cast / "broken.xcf").write_bytes((cast / "a.xcf").read_bytes()[:4000])
    save(Character.make(SOURCE / "sample/walker.glb", {"directions": 1}).image, cast / "c.xcf")
    panda = np.asarray(Image.open(SOURCE / "sample/hero-skins/panda.png").convert("RGBA"))
    other = Character.make(skin_layout="model")
    size = other.layer("Guide").get_width(), other.layer("Guide").get_height()
    other.add_skin("panda", np.asarray(Image.fromarray(panda).resize(size, Image.NEAREST)))
    save(other.image, cast / "d.xcf")

    for limit in (0, 16):
        out = tmp_path / str(limit)
        (report,) = call("export", cast=cast, output=out, engine="web", colors=limit)
        atlases = [file for file in out.glob("*-*.png") if "_normal" not in file.name]
        assert len(atlases) == 5 and "left out" in report and "broken.xcf" in report
        assert "called “hero” too" in report
        used = set().union(*(colors(picture(file)) for file in atlases))
        assert 0.8 * (limit or 48) < len(used) <= (limit or 48)

    # A pixel moves by less than a quarter of the step between two shades.
    shared = Atlas(tmp_path / "0/hero-default.json").frames("walk_s")
    distance = np.linalg.norm(oklab(shared) - oklab(hero.frames("walk")), axis=-1)
    assert distance[shared[..., 3] > 0].mean() < 0.13 / 4

    for file in cast.glob("?.xcf"):
        file.unlink()
    with pytest.raises(CallError, match="broken.xcf"):
        call("export", cast=cast, output=tmp_path / "none")
