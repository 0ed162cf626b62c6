"""The demo's game, played by its keys in Chromium and in Godot 3."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from engines.players import TICKS_PER_SECOND, film_in_browser, film_in_godot
from export_support import needs_models
from game_support import frames_with, read_entries

from gimp_support import SOURCE

pytestmark = [needs_models, pytest.mark.slow]

WAYS = {
    "n": (0, -1),
    "s": (0, 1),
    "nw": (-1, -1),
    "se": (1, 1),
    "sw": (-1, 1),
    "ne": (1, -1),
    "w": (-1, 0),
    "e": (1, 0),
}
PIXELS_PER_TICK = 50 / TICKS_PER_SECOND
STROLL = 6  # ticks
MARGIN = 3  # pixels, by which one swing falls short and the other reaches


class Page:
    film = {"engine": "page", "lines": "window.notes = [];"}
    play = staticmethod(film_in_browser)
    state = """return hero.eval(
        "({ animation: hero.animation, at: [hero.x, hero.y], enemy: enemy.x })")"""
    watch = """const score = hero.document.querySelector("output");
        const watch = () => {
          const { x, y } = hero.eval("hero.entry().frame");
          notes.push([Number(score.value), x, y]);
          requestAnimationFrame(watch);
        };
        watch();"""
    notes = "return notes.splice(0)"

    @staticmethod
    def key(name, down):
        code = "Space" if name == "accept" else f"Arrow{name.title()}"
        kind = "keydown" if down else "keyup"
        return f'hero.dispatchEvent(new KeyboardEvent("{kind}", {{ code: "{code}" }}))'


class Godot:
    film = {
        "lines": """get_viewport().size = Vector2(320, 180)
var hero = load(ProjectSettings.get_setting("application/run/main_scene")).instance()
add_child(hero)""",
        "functions": """func watch():
    var body = made.get_node("Hero")
    var corner = body.frames.get_frame(body.animation, body.frame).region.position
    notes.append([made.hits, corner.x, corner.y])
""",
    }
    play = staticmethod(film_in_godot)
    state = """var body = hero.get_node("Hero")
var at = [body.position.x, body.position.y]
return {"animation": body.animation, "at": at, "enemy": hero.get_node("Enemy").position.x}"""
    watch = 'VisualServer.connect("frame_pre_draw", self, "watch")'
    notes = "var taken = notes\nnotes = []\nreturn taken"

    @staticmethod
    def key(name, down):
        return f'Input.action_{"press" if down else "release"}("ui_{name}")'


def hold(engine, keys, ticks):
    """Gives a picture, and the state before the keys are let go."""
    down, up = ([engine.key(key, state) for key in keys] for state in (True, False))
    return [*down, ticks, engine.state, *up]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    runpy.run_path(str(SOURCE / "build-aux/demo-game/write.py"))["write_game"](folder)
    return folder


@pytest.fixture(scope="module", params=["web", "godot"])
def game(request, folder):
    """Stroll each way, come near the enemy and swing, then come a little nearer and swing."""
    engine = {"web": Page, "godot": Godot}[request.param]
    entries = read_entries(folder / "web/hero-default.json")
    slash = entries["slash_e"]
    [hit] = frames_with(slash, "hit")
    blade = slash[hit]["boxes"]["blade"]
    edges = [entry["boxes"]["hurt"]["x"] for entry in entries["idle_w"]]
    gap = 200 - 80 - blade["x"] - blade["w"]
    near = int((gap + min(edges) - MARGIN) / PIXELS_PER_TICK)
    nearer = int((gap + max(edges) + MARGIN) / PIXELS_PER_TICK) - near
    length = sum(entry["duration"] for entry in slash) * TICKS_PER_SECOND // 1000 + 10

    steps = [2, engine.state, engine.watch]
    for x, y in WAYS.values():
        keys = ["left"] * (x < 0) + ["right"] * (x > 0) + ["up"] * (y < 0) + ["down"] * (y > 0)
        steps += hold(engine, keys, STROLL)
    for ticks in near, nearer:
        steps += [*hold(engine, ["right"], ticks), engine.notes]
        steps += [*hold(engine, ["accept"], 2), int(length), engine.state, engine.notes]

    [taken] = engine.play(folder / request.param, [engine.film | {"steps": steps}])
    assert not isinstance(taken, str), taken
    pictures, states, notes = (
        [each for each in taken if isinstance(each, kind)] for kind in (np.ndarray, dict, list)
    )
    corner = [slash[hit]["frame"][axis] for axis in "xy"]
    return SimpleNamespace(pictures=pictures, states=states, swings=notes[1::2], corner=corner)


def test_the_hero_walks_in_eight_directions(game):
    for before, after, (name, way) in zip(game.states, game.states[1:], WAYS.items(), strict=False):
        wanted = np.multiply(way, STROLL * PIXELS_PER_TICK / np.hypot(*way))
        assert after["animation"] == f"walk_{name}"
        assert np.subtract(after["at"], before["at"]) == pytest.approx(wanted, abs=0.1)


def test_the_enemy_is_the_hero_in_other_colors(game):
    def has(half, color):
        return (half == color).all(-1).any()

    hero, enemy = np.hsplit(game.pictures[0], 2)
    green, purple = (0x4F, 0x9D, 0x55), (0x7A, 0x3F, 0xB0)
    assert has(hero, green) and not has(hero, purple)
    assert has(enemy, purple) and not has(enemy, green)


def test_a_swing_from_too_far_misses(game):
    assert [0, *game.corner] in game.swings[0], "the frame of the hit was shown"
    assert game.swings[0][-1][0] == 0


def test_a_hit_lands_once_as_its_frame_begins(game):
    swing = game.swings[1]
    first = [tick[1:] for tick in swing].index(game.corner)

    assert [tick[0] for tick in swing] == [0] * first + [1] * (len(swing) - first)
    assert (game.states[-1]["animation"], game.states[-1]["enemy"]) == ("idle_e", 210)
