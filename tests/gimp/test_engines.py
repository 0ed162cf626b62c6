"""Exported sprites in Phaser, PixiJS, Godot 3 and a reader of Aseprite's files."""

import base64
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from engines.players import draw_in_browser, draw_in_godot, read_aseprite
from export_support import (
    GEAR,
    ODD_CLIP,
    SKINS,
    Atlas,
    animations_of,
    apply,
    cell,
    needs_models,
    record_of,
    render_hero,
    run,
    skin_file,
    stack,
    visible,
    wear,
)
from PIL import Image

from gimp_support import SOURCE, load, over_gray

pytestmark = [needs_models, pytest.mark.slow]

RENDERS = SOURCE / "tests/renders"
SIDE = 192
LAMPS = {"right": (300, 0), "left": (-300, 0), "above": (0, -300), "below": (0, 300)}


def placed(frame, pivot):
    picture = np.zeros((SIDE, SIDE, 4), np.uint8)
    x, y = (SIDE // 2 - round(at) for at in pivot)
    picture[y : y + frame.shape[0], x : x + frame.shape[1]] = frame
    return picture


def job(stem, animation, frame, pieces=(), **more):
    return {"stem": stem, "animation": animation, "frame": frame, "pieces": list(pieces), **more}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """A folder of exports, and cases: jobs with the pictures that they must give."""
    folder = tmp_path_factory.mktemp("engines") / "out"
    whole_texels = {"sampling": "nearest"}
    both = {"output": folder, "contents": "both", **whole_texels}

    hero = render_hero(normals=True, shadow=True)
    run("export", hero, skins=SKINS, prefix="hero", gear="separate", **both)
    pivot, outfit = record_of(hero)["pivot"], ["Sword", "Shield"]
    wear(hero, outfit)
    sheet = apply(hero, skin_file(1), **whole_texels)
    armed = animations_of(hero, sheet)
    stem = f"hero-{skin_file(1).stem}"
    shadow = Atlas(folder / f"{stem}.json").frames("shadow/Walk_n")[3]
    assert shadow.any()
    shutil.copy(skin_file(1), folder / "other.png")

    map, shading = load(RENDERS / "maps/hard-256.png"), load(RENDERS / "maps/shading.png")
    plaid = Image.open(RENDERS / "skins/plaid.png")
    plaid.resize((256, 256)).save(folder / "plaid.png")
    plaid.resize((700, 700)).save(folder / "wide-plaid.png")
    lit = {"shading": shading, "coordinates": "scaled", "frame_width": 40, "frame_height": 64}
    clips = ["first=0-3", f"{ODD_CLIP}=4-7"]
    cases = {}
    for name, skin in ("lit", "plaid.png"), ("wide", "wide-plaid.png"):
        plain = tmp_path_factory.mktemp(name) / "plain.png"
        Image.new("RGB", Image.open(folder / skin).size, "gray").save(plain)
        run("export", map, skins=plain, prefix=name, clips=clips, **lit, **both)
        frame = cell(apply(map, folder / skin, **lit, **whole_texels), 6, 40, 64)
        textures = {"skin": f"{name}_skin.png", "light": f"{name}_light.png"}
        textures |= {"low": "wide_map_low.png"} if name == "wide" else {}
        swapped = job(f"{name}_map", ODD_CLIP, 2, textures=textures, swap=skin)
        cases[name] = swapped, placed(frame, (20, 32))

    paged = {"prefix": "paged", "page_size": 100, **both, "contents": "sprites"}
    run("export", map, skins=folder / "plaid.png", **lit, **paged)
    assert (folder / "paged-plaid-page2.json").exists()
    cases["pages"] = job("paged-plaid", ODD_CLIP, 2), cases["lit"][1]
    for name in "Attack_e", "Attack_w":
        cases[name] = job(stem, name, 2, outfit), placed(armed[name][2], pivot)
    cases["shadow"] = (
        job(stem, "Walk_n", 3, [*outfit, "shadow"]),
        placed(stack([shadow, armed["Walk_n"][3]]), pivot),
    )
    cases["gear in a shader"] = (
        job(
            "hero_map", "Attack_e", 2, outfit, textures={"skin": "hero_skin.png"}, swap="other.png"
        ),
        cases["Attack_e"][1],
    )
    normals = Atlas(folder / f"{stem}.json", "normalMap").frames("Walk_s")[0]
    return SimpleNamespace(folder=folder, cases=cases, stem=stem, normals=placed(normals, pivot))


def assert_drawn(cases, pictures):
    for (name, (_, expected)), picture in zip(cases.items(), pictures, strict=False):
        wrong = np.abs(picture - over_gray(expected)).max(-1) > 3
        # Stacked gear is allowed this much.
        assert wrong.sum() <= 0.005 * (expected[..., 3] > 0).sum(), name


def lamp_jobs(exported):
    return [job(exported.stem, "Walk_s", 0, light=place) for place in LAMPS.values()]


def assert_lit(exported, pictures):
    """A lamp brightens most what faces it."""
    right, left, above, below = (picture.sum(-1, dtype=int) for picture in pictures)
    body = exported.normals[..., 3] > 0
    for axis, gain in enumerate([right - left, above - below]):
        assert np.corrcoef(exported.normals[body][:, axis], gain[body])[0, 1] > 0.6, "xy"[axis]


def test_pixi_and_phaser(exported):
    sprites = {name: case for name, case in exported.cases.items() if "textures" not in case[0]}
    jobs = [each | {"engine": "pixi"} for each, _ in exported.cases.values()]
    jobs += [each | {"engine": "phaser"} for each, _ in sprites.values()]
    pictures = draw_in_browser(exported.folder, jobs + lamp_jobs(exported))
    assert_drawn(exported.cases, pictures)
    assert_drawn(sprites, pictures[len(exported.cases) :])
    assert_lit(exported, pictures[len(jobs) :])


def test_godot(exported):
    # The runner cannot read the EXR file of a 16-bit map.
    cases = {name: case for name, case in exported.cases.items() if name != "wide"}
    first, (armed, picture) = f"hero-{skin_file(0).stem}", cases["Attack_w"]
    cases["other frames"] = armed | {"stem": first, "swap": f"{exported.stem}_godot3.tres"}, picture
    jobs = [each for each, _ in cases.values()]
    pictures = draw_in_godot(exported.folder, jobs + lamp_jobs(exported))
    assert_drawn(cases, pictures)
    assert_lit(exported, pictures[len(jobs) :])


def test_aseprite(exported):
    file = read_aseprite(exported.folder / f"{exported.stem}.aseprite")
    atlas = Atlas(exported.folder / f"{exported.stem}.json")
    layers = [layer["name"] for layer in file["layers"]]
    assert layers[0] == "shadow" and set(layers[2:]) == set(GEAR)
    assert [tag["name"] for tag in file["tags"]] == atlas.names[:8]
    assert [tag["repeat"] for tag in file["tags"]] == [0] * 4 + [1] * 4

    (page,) = atlas.pages
    entries = list(page["frames"].values())
    pivot = file["slices"][0]["keys"][0]["pivot"]
    assert {axis: at / 48 for axis, at in pivot.items()} == pytest.approx(entries[0]["anchor"])
    assert [f["frameDuration"] for f in file["frames"]] == [e["duration"] for e in entries[:32]]

    def draw(cel):
        whole = np.zeros((file["height"], file["width"], 4), np.uint8)
        pixels = np.frombuffer(base64.b64decode(cel["rawCelData"]), np.uint8)
        x, y, w, h = cel["xpos"], cel["ypos"], cel["w"], cel["h"]
        whole[y : y + h, x : x + w] = pixels.reshape(h, w, 4)
        return whole

    for tag in file["tags"]:
        expected = atlas.outfit(tag["name"], layers)
        for frame, picture in zip(
            file["frames"][tag["from"] : tag["to"] + 1], expected, strict=True
        ):
            cels = sorted(frame["cels"], key=lambda cel: cel["layerIndex"] + cel["zIndex"])
            np.testing.assert_array_equal(visible(stack([draw(cel) for cel in cels])), picture)

    tags = read_aseprite(exported.folder / "paged-plaid.aseprite")["tags"]
    assert [tag["name"] for tag in tags] == ["first", ODD_CLIP]
