"""The lines that the manual and an export print, run in PixiJS, Phaser and Godot 3."""

import base64
import json
import re
import shutil
import textwrap
from types import SimpleNamespace

import numpy as np
import pytest
from engines.players import TICKS_PER_SECOND, film_in_browser, film_in_godot, read_aseprite
from export_support import (
    GEAR,
    ODD_CLIP,
    SKINS,
    Atlas,
    apply,
    cell,
    needs_models,
    record_of,
    render_hero,
    run,
    stack,
    visible,
)
from PIL import Image

from gimp_support import SOURCE, load, over_gray

pytestmark = [needs_models, pytest.mark.slow]

MANUAL = (SOURCE / "docs/engines.md").read_text()
RENDERS = SOURCE / "tests/renders"
SIDE = 200
LAMPS = [(400, 100), (-200, 100), (100, -200), (100, 400)]  # right, left, above, below
PIXI, PHASER, GODOT = "pixi.js", "phaser", "godot"
PHASERS = ["phaser-3.70", PHASER, "phaser-4"]
HEADINGS = {PIXI: "PixiJS 8", GODOT: "Godot 3"} | dict.fromkeys(PHASERS, "Phaser 3.70 or later")

# Each frame is filmed in its middle, which is 3 ticks from its ends: a clip at twice, or half, or
# any other clip's rate shows other frames.
FPS = 10
FRAME = TICKS_PER_SECOND // FPS


def lines_in_manual(engine):
    return re.search(rf"### {HEADINGS[engine]}\n\n```\w+\n(.*?)```", MANUAL, re.S)[1]


def line_in_table(engine, purpose):
    cells = re.search(rf"^\| {purpose} \|(.*)\|$", MANUAL, re.M)[1].split("|")
    own = cells[{PIXI: 0, GODOT: 2}.get(engine, 1)]
    return re.search("`(.*?)`", cells[0] if own.strip() == "The same" else own)[1]


def lines_in_note(path, engine):
    found = re.search(rf"^{HEADINGS[engine]}\n\n((?:    .*\n|\n)+)", path.read_text(), re.M)
    return found and textwrap.dedent(found[1])


def lines_in_header(path):
    return "\n".join(re.findall(r"^//   (.*)", path.read_text(), re.M))


def placed(frame, pivot):
    picture = np.zeros((SIDE, SIDE, 4), np.uint8)
    x, y = (SIDE // 2 - round(at) for at in pivot)
    picture[y : y + frame.shape[0], x : x + frame.shape[1]] = frame
    return picture


def doubled(picture):
    return picture[SIDE // 4 : -SIDE // 4, SIDE // 4 : -SIDE // 4].repeat(2, 0).repeat(2, 1)


class Film:
    """Steps for an engine, and the pictures that they must give, in named scenes."""

    def __init__(self, engine, lines):
        self.engine, self.lines = engine, lines
        self.steps, self.expected = [], []

    def scene(self, name, *lines):
        self.name = name
        self.steps += lines

    def see(self, pictures, first=FRAME, then=FRAME):
        for i, picture in enumerate(pictures):
            self.steps.append(then if i else first)
            self.expected.append((self.name, picture))

    def taken_in(self, scene):
        assert not isinstance(self.pictures, str), self.pictures
        pairs = zip(self.expected, self.pictures, strict=True)
        return [(wanted, picture) for (name, wanted), picture in pairs if name == scene]

    def check(self, scene, share=0):
        pairs = self.taken_in(scene)
        wrong = [int((np.abs(got - over_gray(want)).max(-1) > 3).sum()) for want, got in pairs]
        assert max(wrong) <= share * (pairs[0][0][..., 3] > 0).sum(), wrong


def shading_of(map):
    def is_shading(layer):
        tag = layer.get_parasite("skinmap-pass")
        return tag and b'"shading"' in bytes(tag.get_data())

    layers = list(map.get_image().get_layers())
    for layer in layers:
        layers += layer.get_children() if layer.is_group() else []
    return next(layer for layer in layers if is_shading(layer))


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """One folder of exports, on pages so small that clips go on from one to the next."""
    folder = tmp_path_factory.mktemp("engines") / "out"
    skins = shutil.copytree(SKINS, folder.with_name("skins"), ignore=lambda *_: ["ranger.png"])
    common = {"output": folder, "sampling": "nearest", "fps": FPS}
    apart = {"skins": skins, "gear": "separate", "page_size": 64, **common}

    hero = render_hero(normals=True, shadow=True)
    run("export", hero, prefix="hero", contents="sprites", **apart)

    # From the side, the pivot is far from the middle of the frame.
    side = render_hero(directions=1, yaw=90, shadow=True, shading=True)
    own_rates = apart | {"fps": 0, "page_size": 48}
    run("export", side, prefix="side", contents="both", shading=shading_of(side), **own_rates)
    shutil.copy(skins / "robot.png", folder)

    map, shading = load(RENDERS / "maps/hard-256.png"), load(RENDERS / "maps/shading.png")
    lit = {"shading": shading, "coordinates": "scaled", "frame_width": 40, "frame_height": 64}
    clips = {"clips": ["first=0-3", f"{ODD_CLIP}=4-7"], "page_size": 100, "contents": "both"}
    dressed = {}
    for name, size in ("lit", 256), ("wide", 700):
        plain, skin = tmp_path_factory.mktemp(name) / "plain.png", folder / f"{name}-plaid.png"
        Image.new("RGB", (size, size), "gray").save(plain)
        Image.open(RENDERS / "skins/plaid.png").resize((size, size)).save(skin)
        run("export", map, skins=plain, prefix=name, **clips, **lit, **common)
        sheet = apply(map, skin, **lit, sampling="nearest")
        dressed[name] = [placed(cell(sheet, i, 40, 64), (20, 32)) for i in range(8)]
    grid = {"output": folder, "sampling": "nearest", "contents": "shaders"}
    run("export", map, skin=load(skin), prefix="grid #1", **lit, **grid)
    run(
        "export",
        map,
        skins=skin,
        prefix="odd",
        **clips | {"clips": clips["clips"][1:]},
        **lit,
        **common,
    )

    (folder / "in").mkdir()
    for path in [*folder.glob("hero-panda*"), *folder.glob("hero_normal*")]:
        shutil.copy(path, folder / "in")

    records = {"hero": record_of(hero), "side": record_of(side)}
    atlases = {}

    def frames(stem, animation, numbers, pieces=(*GEAR, "shadow")):
        if stem not in atlases:
            atlases[stem] = Atlas(folder / f"{stem}.json")
        pictures = atlases[stem].outfit(animation, pieces)
        return [placed(pictures[i], records[stem.split("-")[0]]["pivot"]) for i in numbers]

    return SimpleNamespace(folder=folder, frames=frames, records=records, dressed=dressed)


def film_of_manual(exported, engine):
    def line(purpose):
        return line_in_table(engine, purpose)

    def walk(*numbers, stem="hero-panda", **more):
        return exported.frames(stem, "Walk_e", numbers, **more)

    def attack(*numbers):
        return exported.frames("hero-panda", "Attack_w", numbers)

    def scale(x, y):
        return {
            PIXI: f"hero.scale.set({x}, {y})",
            GODOT: f"hero.flip_h = false\nhero.scale = Vector2({x}, {y})",
        }.get(engine, f"hero.setScale({x}, {y})")

    film, half = Film(engine, lines_in_manual(engine)), FRAME // 2
    play = line("Play a clip, or let it go on")
    film.scene("loops at its rate")
    film.see(walk(0, 1, 2, 3, 0, 1), half)
    film.see(walk(1), 12 * FRAME)
    film.scene("plays once", play)
    film.see(attack(0, 1), half)
    film.scene("plays once", play)
    film.see(attack(2, 3, 3, 3))
    if engine != GODOT:
        film.scene("loops on request", line("Loop a clip that plays once"))
        film.see(attack(0, 1, 2, 3, 0), half)
    film.scene("tells of its end", 'hero.play("Walk_n")', play, line("Walk when a clip ends"))
    film.see(attack(0, 1, 2, 3) + walk(0, 1), half)
    film.scene("starts from a frame", line("Start from a frame"))
    film.see(walk(2, 3), half)
    film.scene("changes its skin", line("Change the skin in mid-clip"))
    film.see(walk(3, stem="hero-robot"), 1)
    film.see(walk(0, 1, stem="hero-robot"))
    film.scene("changes its speed", line("Double the speed"), line("Start from a frame"))
    film.see(walk(2, 0, 2, stem="hero-robot"), 1)
    film.scene("stops", line("Stop"))
    film.see(walk(2, 2, stem="hero-robot"))
    film.scene("takes off gear", line("Take off gear"))
    (unarmed,) = walk(2, stem="hero-robot", pieces=["Helmet", "Shield", "shadow"])
    film.see([unarmed], 1)
    film.scene("turns about its pivot", line("Face the other way"))
    film.see([unarmed[:, ::-1]], 1)
    film.scene("is crisp", scale(2, 2))
    film.see([doubled(unarmed)], 1)

    normals = Atlas(exported.folder / "hero-panda.json", "normalMap").frames("Walk_e")[2]
    normals = placed(normals, exported.records["hero"]["pivot"])
    film.scene("normals", scale(1, 1))
    if engine == PIXI:
        show = f"app.stage.addChild(new PIXI.Sprite({line('Use the normals')}))"
        film.scene("normals", "hero.visible = false", f"{show}.position.set(100, 100)")
        film.see([normals], 1)
    else:
        if engine == GODOT:
            lamp = '$"../Lamp".show()\n$"../Lamp".position = Vector2({}, {})'
            film.steps += [f'hero.get_node("{piece}").hide()' for piece in GEAR]
        else:
            lamp = "Object.assign(scene.lights.lights[0], {{ x: {}, y: {} }})"
            film.steps += [f"hero.pieces.{piece}.visible = false" for piece in GEAR]
            film.steps += [line("Use the normals"), "scene.lights.enable().addLight(0, 0, 1000)"]
        mirrored = normals[:, ::-1] ^ np.uint8([255, 0, 0, 0])
        for name, expected in ("normals", normals), ("mirrored normals", mirrored):
            for place in LAMPS:
                film.scene(name, lamp.format(*place))
                film.see([expected], 1)
            film.steps.append(line("Face the other way"))

    film.scene(
        "can be removed",
        "hero.queue_free()" if engine == GODOT else "hero.play('Walk_n').destroy()",
    )
    if engine == PIXI:
        film.scene("can be removed", "app.stage.removeChildren()")
    film.see([np.zeros_like(normals)], 2 * FRAME)
    return film


def ticks_of_side(exported):
    """How long a frame of its first clip lasts, which is not at FPS."""
    ticks = TICKS_PER_SECOND / exported.records["side"]["clips"][0]["fps"]
    assert ticks > 1.5 * FRAME
    return {"first": round(ticks / 2), "then": round(ticks)}


def film_of_note(exported, engine):
    film = Film(engine, lines_in_note(exported.folder / "side_map.txt", engine))
    film.scene("plays")
    film.see(exported.frames("side-panda", "Walk", [0, 1, 2, 3, 0]), **ticks_of_side(exported))
    return film


def film_of_odd_note(exported, engine):
    film = Film(engine, lines_in_note(exported.folder / "odd_map.txt", engine))
    film.scene("plays")
    film.see(exported.dressed["wide"][4:], FRAME // 2)
    return film


def film_of_map(exported, engine, name):
    """The map in a shader, whose skin is swapped."""
    skin = "robot.png" if name == "side" else f"{name}-plaid.png"
    if engine == PIXI:
        film = Film(engine, lines_in_header(exported.folder / f"{name}_map_web.js"))
        film.scene("plays", f'hero.setSkin(await PIXI.Assets.load("{skin}"))')
    else:
        film = Film(engine, godot_lines(f"{name}_map"))
        film.scene("plays", f'hero.material.set_shader_param("skin", load("res://{skin}"))')

    if name == "side":
        film.see(exported.frames("side-robot", "Walk", range(4), GEAR), **ticks_of_side(exported))
    else:
        film.see(exported.dressed[name][:4], FRAME // 2)
        film.scene("plays", f"hero.play({json.dumps(ODD_CLIP, ensure_ascii=False)})")
        film.see(exported.dressed[name][4:], FRAME // 2)
    return film


def film_of_mishaps(exported, engine):
    """Files in a folder, a second load, a slow tick and mistakes. A wrong answer throws."""

    def refuses(code, words):
        caught = f"let said = ''; try {{ {code} }} catch (error) {{ said = error.message }}"
        return f"{caught} if (!said.includes({json.dumps(words)})) throw Error(`Said: ${{said}}`)"

    lines = lines_in_manual(engine)
    if engine == PIXI:
        load_again = 'await loadCharacter(PIXI, "./in/hero-panda.json")'
        lines = lines.replace('"hero-panda', '"./in/hero-panda') + load_again
        other = 'await loadCharacter(PIXI, "side-panda.json")'
        missing = refuses('await loadCharacter(PIXI, "films.json")', "films.json is not an atlas")
    else:
        panda = 'loadCharacter(this, "panda", "hero-panda.json");'
        moved = f'this.load.setPath("in"); {panda} {panda} this.load.setPath("");'
        lines = lines.replace(panda, moved).replace('"hero-robot', '"side-panda')
        other, missing = (
            '"robot"',
            refuses('addCharacter(scene, 0, 0, "elf")', '"elf" is not loaded'),
        )

    film = Film(engine, lines)
    film.scene("plays", refuses('hero.play("Fly")', 'no animation "Fly". It has: Walk_s,'), missing)
    film.scene("plays", refuses(f"hero.setSkin({other})", "Use a skin of the same export"))
    film.scene("plays", 'window.seen = 0; hero.on("frame", () => seen++)', "hero.speed = 39")
    # One tick is now 650 ms, or six frames and a half.
    film.see(exported.frames("hero-panda", "Walk_e", [2]), 1)
    film.scene("plays", "if (seen !== 6) throw Error(`${seen} frames were seen`)")
    return film


def film_without_module(exported):
    """The JSON still serves Phaser's own loader, as the manual of db71897 told."""
    film = Film(
        PHASER,
        """class Level extends Phaser.Scene {
          preload() {
            const key = "odd-wide-plaid";
            this.load.atlas(key, `${key}.png`, `${key}.json`).animation("any", `${key}.json`);
          }
          create() { this.add.sprite(100, 100).play(%s); }
        }""".replace("%s", json.dumps(f"odd-wide-plaid/{ODD_CLIP}")),
    )
    film.scene("plays")
    film.see(exported.dressed["wide"][4:], FRAME // 2)
    return film


def godot_lines(stem, before_adding=""):
    lines = lines_in_manual(GODOT).replace("hero-panda", stem).replace('hero.play("Walk_e")', "")
    return lines.replace("add_child", f"{before_adding}\nadd_child")


def run_films(films, shoot, folder):
    """A film whose lines are missing fails alone."""
    films = {key: film for key, film in films.items() if film.lines}
    results = shoot(folder, [vars(film) for film in films.values()])
    for film, pictures in zip(films.values(), results, strict=True):
        film.pictures = pictures
    return films


@pytest.fixture(scope="module")
def web(exported):
    films = {(engine, "manual"): film_of_manual(exported, engine) for engine in [PIXI, *PHASERS]}
    films |= {(engine, "note"): film_of_note(exported, engine) for engine in (PIXI, PHASER)}
    films |= {(engine, "odd"): film_of_odd_note(exported, engine) for engine in (PIXI, PHASER)}
    films |= {(PIXI, name): film_of_map(exported, PIXI, name) for name in ("side", "wide")}
    films |= {(engine, "mishaps"): film_of_mishaps(exported, engine) for engine in (PIXI, PHASER)}
    films[PHASER, "bare"] = film_without_module(exported)

    grid = films[PIXI, "grid"] = Film(PIXI, lines_in_header(exported.folder / "grid #1_map_web.js"))
    grid.scene("plays")
    grid.see([np.roll(exported.dressed["wide"][0], (32, 20), (0, 1))], 1)
    return run_films(films, film_in_browser, exported.folder)


@pytest.fixture(scope="module")
def godot(exported):
    films = {"manual": film_of_manual(exported, GODOT), "note": film_of_note(exported, GODOT)}
    films |= {"odd": film_of_odd_note(exported, GODOT)}
    films |= {name: film_of_map(exported, GODOT, name) for name in ("side", "lit")}
    ticks = ticks_of_side(exported)
    walk = exported.frames("side-panda", "Walk", range(4))

    flip = films["flip"] = Film(GODOT, godot_lines("side-panda"))
    flip.scene("plays", line_in_table(GODOT, "Face the other way"))
    flip.see([picture[:, ::-1] for picture in walk], **ticks)
    flip.scene("plays", "hero.flip_v = true")
    flip.see([walk[3][::-1, ::-1]], 1)

    swap = line_in_table(GODOT, "Change the skin in mid-clip").replace("hero-", "side-")
    early = films["early"] = Film(GODOT, godot_lines("side-panda", swap))
    early.scene("plays")
    early.see(exported.frames("side-robot", "Walk", range(4)), **ticks)

    (exported.folder / "own.gd").write_text("extends AnimatedSprite\n")
    own = films["own"] = Film(
        GODOT, godot_lines("side-panda", 'hero.set_script(load("res://own.gd"))')
    )
    own.scene("plays")
    own.see(walk, **ticks)

    films = run_films(films, film_in_godot, exported.folder)
    return {(GODOT, name): film for name, film in films.items()}


@pytest.fixture
def film(request):
    """Finds a film, and starts only the program that shoots it."""
    return lambda engine, name: request.getfixturevalue("godot" if engine == GODOT else "web")[
        engine, name
    ]


SCENES = [
    "loops at its rate",
    "plays once",
    "tells of its end",
    "starts from a frame",
    "changes its skin",
    "changes its speed",
    "stops",
    "takes off gear",
    "turns about its pivot",
    "is crisp",
    "can be removed",
]


def test_clips_of_these_films_go_on_across_pages(exported):
    for stem, name in ("hero-panda", "Walk_e"), ("side_map", "Walk"):
        assert Atlas(exported.folder / f"{stem}.json").names.count(name) > 1, stem
    assert (exported.folder / "lit_light-page2.png").exists()


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("engine", HEADINGS)
def test_lines_of_the_manual(film, engine, scene):
    film(engine, "manual").check(scene)


@pytest.mark.parametrize("engine", [PIXI, *PHASERS])
def test_a_clip_that_plays_once_loops_on_request(film, engine):
    film(engine, "manual").check("loops on request")


@pytest.mark.parametrize("name", ["note", "odd"])
@pytest.mark.parametrize("engine", [PIXI, PHASER, GODOT])
def test_lines_of_the_note(film, engine, name):
    film(engine, name).check("plays")


@pytest.mark.parametrize("engine", [PIXI, PHASER])
def test_modules_meet_folders_slow_ticks_and_mistakes(film, engine):
    film(engine, "mishaps").check("plays")


def test_phaser_plays_the_json_without_the_module(film):
    film(PHASER, "bare").check("plays")


def test_pixi_has_the_normals(film):
    film(PIXI, "manual").check("normals")


@pytest.mark.parametrize("scene", ["normals", "mirrored normals"])
@pytest.mark.parametrize("engine", [*PHASERS, GODOT])
def test_a_lamp_brightens_most_what_faces_it(film, engine, scene):
    pairs = film(engine, "manual").taken_in(scene)
    right, left, above, below = (picture.sum(-1, dtype=int) for _, picture in pairs)
    normals = pairs[0][0]
    body = normals[..., 3] > 0
    for axis, gain in enumerate([right - left, above - below]):
        assert np.corrcoef(normals[body][:, axis], gain[body])[0, 1] > 0.6, "xy"[axis]


# Godot's runner cannot read the EXR file of a 16-bit map.
@pytest.mark.parametrize(
    ("engine", "name"),
    [(PIXI, "side"), (PIXI, "wide"), (PIXI, "grid"), (GODOT, "side"), (GODOT, "lit")],
)
def test_shader_dresses_every_page_in_its_own_light(film, engine, name):
    film(engine, name).check("plays", share=0.005)


def test_godot_flips_about_a_pivot_that_is_off_center(exported, film):
    assert abs(exported.records["side"]["pivot"][0] - 24) >= 3
    film(GODOT, "flip").check("plays")


def test_godot_takes_a_skin_before_it_is_added(film):
    film(GODOT, "early").check("plays")


def test_godot_keeps_gear_in_step_under_the_users_script(film):
    film(GODOT, "own").check("plays")


def test_aseprite(exported):
    file = read_aseprite(exported.folder / "hero-panda.aseprite")
    atlas = Atlas(exported.folder / "hero-panda.json")
    layers = [layer["name"] for layer in file["layers"]]
    assert layers[0] == "shadow" and set(layers[2:]) == set(GEAR)
    assert [tag["name"] for tag in file["tags"]] == list(atlas.meta["drawOrder"])
    assert [tag["repeat"] for tag in file["tags"]] == [0] * 4 + [1] * 4

    entries = [entry for page in atlas.pages for entry in page["frames"].values()]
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

    tags = read_aseprite(exported.folder / "lit-plain.aseprite")["tags"]
    assert [tag["name"] for tag in tags] == ["first", ODD_CLIP]
