"""Sockets, boxes and events in PixiJS, Phaser and Godot 3, and in an Aseprite file.

The figure's sword is level in frame 13 of 21, with its tip at (30, -16). A frame is 6 ticks long.
"""

import re
import struct
from types import SimpleNamespace

import numpy as np
import pytest
from engines.players import film_in_browser, film_in_godot, read_aseprite
from export_support import needs_models
from game_support import make
from motion_support import BLUE

from gimp_support import SOURCE

pytestmark = [needs_models, pytest.mark.slow]

MANUAL = (SOURCE / "docs/game-data.md").read_text()
ODD = '2 "é"/$x:\\'
SHOUTS = ["start", ODD, "hit", "whoosh", "end"]
WEB = ["pixi.js", "phaser-3.70", "phaser", "phaser-4"]
TO_THE_HIT, TO_THE_END = 13 * 6 + 3, 23 * 6  # ticks


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fighters")
    events = {"start": [0], ODD: [5], "hit": [13], "whoosh": [13], "end": [20]}
    clips = {
        "idle": {"durations": [100, 200], "events": {"breath": [1]}},
        "slash": {"durations": [100] * 21, "events": events},
    }
    sockets = {"tip": {"on": "Sword", "at": "tip"}, ODD: {"on": "Arm"}}
    variants = {"red": {"#{:02x}{:02x}{:02x}".format(*BLUE): "#c03030"}}
    character = make(folder, clips, sockets=sockets, variants=variants)
    character.run("export", output=folder / "out", gear="separate")
    return folder / "out"


def in_manual(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.S)[1]


def film_scenes(play, folder, films, scenes):
    """Return for each film what the lines of each scene returned."""
    steps = [step for name, scene in scenes.items() for step in (f'return "{name}"', *scene)]
    results = []
    for taken in play(folder, [film | {"steps": steps} for film in films]):
        assert not isinstance(taken, str), taken
        results.append({})
        for each in taken:
            if isinstance(each, str):
                notes = results[-1][each] = []
            elif not isinstance(each, np.ndarray):
                notes.append(each)
    return [SimpleNamespace(**result) for result in results]


LISTEN = f"""window.notes = [];
window.enemy = enemy;
hero.on("event", (name) => notes.push(name));
enemy.takeDamage = () => notes.push("damage");
{in_manual("js")}"""

PIXI_LINES = f"""import {{ loadCharacter, createCharacter }} from "./dummy_pixi.js";
const atlas = await loadCharacter(PIXI, "dummy-default.json");
const world = app.stage.addChild(new PIXI.Container({{ x: 10, y: 20 }}));
const [hero, enemy] = [90, 127].map((x) => {{
  const character = world.addChild(createCharacter(atlas));
  character.position.set(x, 80);
  return character;
}});
window.setScale = (x, y) => hero.scale.set(x, y);
{LISTEN}"""

PHASER_LINES = f"""import {{ loadCharacter, addCharacter }} from "./dummy_phaser.js";
class Level extends Phaser.Scene {{
  preload() {{ loadCharacter(this, "dummy", "dummy-default.json"); }}
  create() {{
    const [hero, enemy] = [100, 137].map((x) => addCharacter(this, x, 100, "dummy"));
    window.setScale = (x, y) => hero.setScale(x, y);
    {LISTEN}
  }}
}}"""


@pytest.fixture(scope="module")
def browser(folder):
    swing, told = 'notes.length = 0; hero.play("slash_s", { from: 0 })', "return notes"
    places = 'return [hero.socket("tip"), hero.box("hurt"), hero.box("blade")]'
    scenes = {
        "plain": [swing, TO_THE_HIT, places, TO_THE_END - TO_THE_HIT, told, places],
        "mirrored": ["setScale(-2, 2)", swing, TO_THE_HIT, places, "setScale(1, 1)"],
        "far": ["enemy.x += 2", swing, TO_THE_END, told, "enemy.x -= 2"],
        "slow": [swing, "hero.speed = 50", 5, "hero.speed = 1", told],
        "stopped": [swing, TO_THE_HIT, "hero.stop()", places],
        "unarmed": [swing, "hero.pieces.Sword.visible = false", TO_THE_HIT, places, told],
        "loop": ['notes.length = 0; hero.play("idle_s")', 18 * 3, told],
        "wrong": ['try { hero.box("blad") } catch (error) { return [error.message] }'],
    }
    films = [{"engine": e, "lines": PIXI_LINES if e == "pixi.js" else PHASER_LINES} for e in WEB]
    return dict(zip(WEB, film_scenes(film_in_browser, folder, films, scenes), strict=True))


@pytest.fixture(params=WEB)
def web(request, browser):
    return browser[request.param]


def rect(x, y, width, height):
    return pytest.approx({"x": x, "y": y, "width": width, "height": height}, abs=0.01)


def test_modules_give_places_in_the_world(web):
    (tip, hurt, blade), _, (_, _, blade_after) = web.plain
    assert (tip["x"], tip["y"], tip["angle"]) == pytest.approx((130, 84, 0), abs=0.01)
    assert hurt == rect(92, 68, 16, 32)
    assert blade == rect(107, 62, 23, 23) and blade_after is None

    [(tip, hurt, blade)] = web.mirrored
    assert (tip["x"], tip["y"], abs(tip["angle"])) == pytest.approx((40, 68, 180), abs=0.01)
    assert hurt == rect(84, 36, 32, 64) and blade == rect(40, 24, 46, 46)


def test_modules_fire_each_event_once_and_hit_within_reach(web):
    with_damage = [*SHOUTS[:3], "damage", *SHOUTS[3:]]
    assert web.plain[1] == with_damage and web.slow == [with_damage]
    assert web.far == [SHOUTS]
    assert web.loop == [["breath"] * 3]


def test_modules_leave_no_blade_on(web):
    assert web.stopped[0][2] is None
    (tip, hurt, blade), told = web.unarmed
    assert (tip, blade) == (None, None) and hurt and "damage" not in told
    assert re.search("blad.*hurt, blade", web.wrong[0][0])


GODOT_LINES = f"""var hero = load("res://dummy-default_godot3.tscn").instance()
var own = GDScript.new()
own.source_code = "extends AnimatedSprite\\nfunc _ready(): position = Vector2(100, 100)"
own.reload()
hero.set_script(own)
add_child(hero)
enemy = load("res://dummy-red_godot3.tscn").instance()
enemy.position = Vector2(137, 100)
add_child(enemy)
{in_manual("gdscript")}"""

GODOT_FUNCTIONS = """var enemy
func on_event(event):
    notes.append(event)
func on_struck(box, area):
    notes.append([box, area.name, area.get_parent() == enemy, made.frame])
func swing():
    notes = []
    made.play("idle_s")
    made.play("slash_s")
func find_box(area):
    var shape = area.get_node("Shape")
    var box = shape.global_transform.xform(Rect2(-shape.shape.extents, 2 * shape.shape.extents))
    return null if shape.disabled else [box.position.x, box.position.y, box.size.x, box.size.y]
func places():
    var tip = made.get_node("tip")
    var way = tip.global_transform.x.normalized()
    var at = tip.global_position
    var socket = [at.x, at.y, way.x, way.y] if tip.visible else null
    return [socket, find_box(made.get_node("hurt")), find_box(made.get_node("blade"))]
"""
BLOW = [*SHOUTS[:4], ["blade", "hurt", True, 13], "end"]


@pytest.fixture(scope="module")
def godot(folder):
    swing, told, places = "swing()", "return notes", "return places()"
    hit, rest = [swing, TO_THE_HIT], TO_THE_END - TO_THE_HIT
    reskin = 'hero.frames = load("res://dummy-red_godot3.tres")'
    scenes = {
        "plain": [3, *hit, places, rest, told, places],
        "flipped": ["hero.flip_h = true", *hit, places, "hero.flip_h = false"],
        "scaled": ["hero.scale.x = -1", *hit, places, "hero.scale.x = 1"],
        "far": ["enemy.position.x += 2", swing, TO_THE_END, told],
        "late": [swing, TO_THE_HIT - 2, "enemy.position.x -= 2", rest, told],
        "slow": [swing, "hero.speed_scale = 50", 9, "hero.speed_scale = 1", told],
        "reskinned": [swing, 31, reskin, TO_THE_HIT - 30, places, rest, told],
        "interrupted": [*hit, 'hero.play("idle_s")', 1, places, *hit, "hero.stop()", 1, places],
        "unarmed": ['hero.get_node("Sword").hide()', *hit, places, rest, told],
        "loop": ['notes = []\nhero.play("idle_s")', 18 * 3, told],
        "shapes": ['enemy.play("idle_e")', 2, places],
    }
    film = {"lines": GODOT_LINES, "functions": GODOT_FUNCTIONS}
    return film_scenes(film_in_godot, folder, [film], scenes)[0]


def are(places, wanted):
    return np.allclose(places, wanted, atol=0.01)


def test_godot_s_nodes_follow_and_mirror_under_a_user_s_script(godot):
    assert are(godot.plain[0], [(130, 84, 1, 0), (92, 68, 16, 32), (107, 62, 23, 23)])
    assert godot.reskinned[0] == godot.plain[0]
    for [places] in godot.flipped, godot.scaled:
        assert are(places, [(70, 84, -1, 0), (92, 68, 16, 32), (70, 62, 23, 23)])
    assert godot.shapes[0][1][2] == 16, "the enemy's box, which is narrower, is its own"


def test_godot_fires_each_event_once_and_strikes_within_reach(godot):
    assert godot.plain[1] == BLOW
    assert godot.reskinned[1] == BLOW
    assert godot.slow == [BLOW]
    assert godot.late == [BLOW], "an enemy walks into the blade"
    assert godot.far == [SHOUTS]
    assert godot.loop == [["breath"] * 3]


def test_godot_leaves_no_blade_on(godot):
    assert [places[2] for places in (godot.plain[2], *godot.interrupted)] == [None] * 3
    (tip, hurt, blade), told = godot.unarmed
    assert (tip, blade, told) == (None, None, SHOUTS) and hurt


def test_aseprite_has_slices_and_unity_s_events(folder):
    file = read_aseprite(folder / "dummy-default.aseprite")
    slices = {each["name"]: each["keys"] for each in file["slices"]}
    first = next(tag["from"] for tag in file["tags"] if tag["name"] == "slash_s")
    pivot = slices["pivot"][0]["pivot"]

    def at(name, frame):
        key = [key for key in slices[name] if key["frameNumber"] <= first + frame][-1]
        return key["width"] and (key["x"] - pivot["x"], key["y"] - pivot["y"], *size(key))

    def size(key):
        return key["width"], key["height"]

    assert set(slices) == {"pivot", "tip", ODD, "hurt", "blade"}
    assert [at("blade", frame) for frame in (0, 12, 13, 14)] == [0, 0, (7, -38, 23, 23), 0]
    assert at("hurt", 0) == (-8, -32, 16, 32)
    assert at("tip", 13) == pytest.approx((30, -16, 1, 1), abs=1)

    texts = read_cel_texts((folder / "dummy-default.aseprite").read_bytes())[first : first + 21]
    assert {frame: each for frame, each in enumerate(texts) if each} == {
        0: ["event:start"],
        5: ["event:_2__e___x__"],
        13: ["event:hit", "event:whoosh"],
        20: ["event:end"],
    }


def read_cel_texts(data):
    """Return the user data that follows cels, for each frame. ase-parser skips it."""
    frames, at = [], 128
    while at < len(data):
        end, before = at + int.from_bytes(data[at : at + 4], "little"), None
        at += 16
        frames.append([])
        while at < end:
            size, kind, flags, length = struct.unpack_from("<IHIH", data, at)
            if (before, kind, flags) == (0x2005, 0x2020, 1):
                frames[-1].append(data[at + 12 : at + 12 + length].decode("ascii"))
            at, before = at + size, kind
    return frames
