"""Exported sprites, read back from their JSON and held against Apply Skin."""

import itertools
import json
import shutil

import numpy as np
import pytest
from export_support import (
    GEAR,
    KNIGHT_GEAR,
    ODD_CLIP,
    SKINS,
    Atlas,
    animations_of,
    apply,
    cell,
    needs_models,
    picture,
    record_of,
    render_hero,
    render_knight,
    run,
    skin_file,
    visible,
    wear,
)
from PIL import Image

from gimp_support import SOURCE, CallError, call, load, new_layer, read

WALKER = SOURCE / "sample/walker-map.png"
RANGER = SOURCE / "sample/skins/ranger.png"


def export(map, output, **arguments):
    defaults = {"contents": "sprites", "engine": "web", "prefix": "hero"}
    return run("export", map, output=output, **defaults | arguments)[-1]


def fill_of(page):
    places = {tuple(entry["frame"].values()) for entry in page["frames"].values()}
    size = page["meta"]["size"]
    return sum((w + 1) * (h + 1) for _, _, w, h in places) / (size["w"] * size["h"])


@needs_models
@pytest.mark.parametrize("style", ["plain", "pixel-art"])
def test_every_skin_has_apply_skins_sprites_in_one_layout(tmp_path, style):
    map = render_hero(style=style, supersample=2, directions=8, normals=True, shadow=True)
    export(map, tmp_path, skins=SKINS)
    layouts = set()
    for skin in skin_file(0), skin_file(-1):
        atlas = Atlas(tmp_path / f"hero-{skin.stem}.json")
        expected = animations_of(map, apply(map, skin))
        assert atlas.names == [*expected, *(f"shadow/{name}" for name in expected)]
        for name, frames in expected.items():
            np.testing.assert_array_equal(atlas.frames(name), frames)
        (page,) = atlas.pages
        layouts.add(json.dumps(list(page["frames"].values())))

    assert len(layouts) == 1
    assert fill_of(page) > 0.8
    assert picture(tmp_path / "hero_normal.png").shape == atlas.pictures[0].shape
    assert {anim["key"][-4:]: anim["repeat"] for anim in page["anims"]}["lk_s"] == -1
    assert {anim["key"][-4:]: anim["repeat"] for anim in page["anims"]}["ck_s"] == 0
    anchor = next(iter(page["frames"].values()))["anchor"]
    assert [anchor["x"] * 48, anchor["y"] * 48] == pytest.approx(record_of(map)["pivot"])


def wrong_share(map, atlas, skin, outfit):
    wear(map, outfit)
    wrong = covered = 0
    for name, frames in animations_of(map, apply(map, skin)).items():
        wrong += (np.abs(atlas.outfit(name, outfit) - frames.astype(int)).max(-1) > 12).sum()
        covered += (frames[..., 3] > 0).sum()
    return wrong / covered


@needs_models
def test_stacked_gear_is_what_apply_skin_composes(tmp_path):
    map = render_hero()
    wear(map, ["Sword"])
    export(map, tmp_path, skins=skin_file(0), gear="separate")
    atlas = Atlas(tmp_path / f"hero-{skin_file(0).stem}.json")
    assert {layer["name"] for layer in atlas.meta["layers"] if not layer["visible"]} == {
        "Helmet",
        "Shield",
    }
    for outfit in GEAR, GEAR[1:], []:
        assert wrong_share(map, atlas, skin_file(0), outfit) < 0.005


@needs_models
@pytest.mark.slow
def test_every_outfit_of_the_knight_stacks(tmp_path):
    map = render_knight()
    skin = tmp_path / "noise.png"
    colors = np.random.default_rng(1).integers(0, 256, (64, 64, 3), np.uint8)
    Image.fromarray(colors).resize((256, 256), Image.NEAREST).save(skin)
    export(map, tmp_path / "out", skins=skin, gear="separate")

    atlas = Atlas(tmp_path / "out/hero-noise.json")
    outfits = [o for count in range(5) for o in itertools.combinations(KNIGHT_GEAR, count)]
    worst = max(wrong_share(map, atlas, skin, outfit) for outfit in outfits)
    print(f"worst outfit: {worst:.3%} wrong; the page is {fill_of(atlas.pages[0]):.1%} full")
    assert worst < 0.005


def test_named_ranges_are_kept_by_the_record(tmp_path):
    map = new_layer(read(load(WALKER)))
    clips = [f"{ODD_CLIP}=0-2", " twin = 3 ", "twin=4-7", "twin_normal=0-7"]
    export(map, tmp_path / "a", skins=RANGER, clips=clips, fps=30, play_once=[ODD_CLIP])
    export(map, tmp_path / "b", skins=RANGER)

    atlas, sheet = Atlas(tmp_path / "a/hero-ranger.json"), apply(map, RANGER)
    assert atlas.names == [ODD_CLIP, "twin", "twin_2", "twin_normal_2"]
    np.testing.assert_array_equal(atlas.frames("twin_2")[1], visible(cell(sheet, 5, 128, 128)))
    (page,) = atlas.pages
    assert [frame["duration"] for frame in page["anims"][0]["frames"]] == [33, 34, 33]
    assert [anim["repeat"] for anim in page["anims"]] == [0, -1, -1, -1]
    assert len({tuple(entry["frame"].values()) for entry in page["frames"].values()}) == 8
    for file in (tmp_path / "a").iterdir():
        assert file.read_bytes() == (tmp_path / "b" / file.name).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"clips": ["walk"]}, "“walk” is not a clip"),
        ({"clips": ["walk=5-2"]}, "is not a clip"),
        ({"clips": ["walk=0-8"]}, "last cell of 128 × 128 is 7"),
        ({"clips": ["walk=0-3"], "play_once": ["run"]}, "“run”.*are: walk"),
        ({"page_size": 32}, "does not fit on a page"),
        ({"skins": None}, "No skin"),
    ],
)
def test_mistakes_are_named(tmp_path, arguments, words):
    with pytest.raises(CallError, match=words):
        export(load(WALKER), tmp_path, **{"skins": RANGER} | arguments)
    assert not list(tmp_path.iterdir())


def test_further_pages_keep_each_clip_whole(tmp_path):
    map = load(WALKER)
    clips = [f"c{i}={2 * i}-{2 * i + 1}" for i in range(4)]
    export(map, tmp_path / "a", skins=RANGER, clips=clips, page_size=170)
    report = export(map, tmp_path / "b", skins=RANGER, clips=["c=0-7"], page_size=170)
    assert "page size" not in report

    whole, split = Atlas(tmp_path / "a/hero-ranger.json"), Atlas(tmp_path / "b/hero-ranger.json")
    assert len(whole.pages) > 1 and whole.names == ["c0", "c1", "c2", "c3"]
    assert all(max(page.shape[:2]) <= 170 for page in whole.pictures + split.pictures)
    expected = [visible(cell(apply(map, RANGER), i, 128, 128)) for i in (0, 7)]
    np.testing.assert_array_equal(split.frames("c")[[0, 7]], expected)
    np.testing.assert_array_equal(whole.frames("c3")[1], expected[1])


def test_skins_with_odd_names_are_kept_apart_and_a_broken_one_is_left_out(tmp_path):
    skins = tmp_path / "skins"
    skins.mkdir()
    for name in "Red.png", "red.png", 'a"{b}#.png', "騎士.png":
        shutil.copy(RANGER, skins / name)
    (skins / "Cut.png").write_bytes(RANGER.read_bytes()[:300])
    Image.open(RANGER).resize((100, 300)).save(skins / "tall.tga")

    report = export(load(WALKER), tmp_path / "out", skins=skins, skin=load(RANGER), engine="all")
    assert "Cut.png" in report and "6 skins" in report
    stems = {path.stem.removeprefix("hero-") for path in (tmp_path / "out").glob("*.aseprite")}
    assert {s.lower() for s in stems} == {"ranger", "red", "red_2", "a__b__", "騎士", "tall"}
    tall = Atlas(tmp_path / "out/hero-tall.json").frames("default")[3]
    expected = cell(apply(load(WALKER), skins / "tall.tga"), 3, 128, 128)
    np.testing.assert_array_equal(tall, visible(expected))


def test_a_skin_that_shows_more_than_the_first_gets_room(tmp_path):
    pixels = np.zeros((4, 8, 4), np.uint8)
    pixels[1, 1] = pixels[1, 5] = 0, 0, 255, 255
    pixels[2, 2] = 5, 5, 255, 255
    (tmp_path / "skins").mkdir()
    Image.new("RGBA", (2, 2), "red").save(tmp_path / "skins/a.png")
    Image.new("RGBA", (8, 8), "blue").save(tmp_path / "skins/b.png")

    map = new_layer(pixels)
    export(map, tmp_path / "out", skins=tmp_path / "skins", frame_width=4, coordinates="texel")
    frames = Atlas(tmp_path / "out/hero-b.json").frames("default")
    assert np.argwhere(frames[..., 3]).tolist() == [[0, 1, 1], [0, 2, 2], [1, 1, 1]]


@needs_models
def test_frames_that_are_layers(tmp_path):
    size = {"width": 32, "height": 32, "frame_count": 3, "directions": 2}
    model = SOURCE / "sample/walker.glb"
    for layout in "sheet", "layers":
        map = call("render", model=model, layout=layout, **size)[0]
        export(map, tmp_path / layout, skins=RANGER)
    sheet, layers = (Atlas(tmp_path / name / "hero-ranger.json") for name in ("sheet", "layers"))
    assert len(sheet.names) == 2 and sheet.pages == layers.pages
    np.testing.assert_array_equal(sheet.pictures, layers.pictures)
