"""What an export tells engines and their users, as far as it can be read without them."""

import json
import re

import numpy as np
import pytest
from export_support import needs_models, record_of, render_hero, run, skin_file

from gimp_support import SOURCE, load, new_layer

RANGER = SOURCE / "sample/skins/ranger.png"
SMALL = {"clips": ["Attack"], "clip_frames": 2, "directions": 1, "yaw": 90, "supersample": 1}


def export(map, folder, **arguments):
    settings = {"skins": skin_file(0), "prefix": "hero", "contents": "sprites"}
    run("export", map, output=folder, **settings, **arguments)
    return (folder / "hero_map.txt").read_text()


@needs_models
def test_the_body_has_one_name(tmp_path):
    map = render_hero(**SMALL, gear=["Sword"], shadow=True)
    next(child for child in map.get_children() if child.get_name() == "Body").set_name("Körper")
    shadow, sword = ("shadow", "shadow", "shadow/"), ("Sword", "gear", "Sword/")
    for gear, others in ("worn", [shadow]), ("separate", [sword, shadow]):
        export(map, tmp_path / gear, gear=gear, engine="web")
        meta = json.loads((tmp_path / gear / "hero-panda.json").read_text())["meta"]
        assert meta["drawOrder"]["Attack"][:2] == ["shadow", "Body"]
        layers = [(layer["name"], layer["kind"], layer["prefix"]) for layer in meta["layers"]]
        assert layers == [("Body", "body", ""), *others]

    next(child for child in map.get_children() if child.get_name() == "Sword").set_name("Body")
    export(map, tmp_path, gear="separate", engine="web")
    page = json.loads((tmp_path / "hero-panda.json").read_text())
    assert page["meta"]["drawOrder"]["Attack"] == ["shadow", "Other parts", "Body"]
    assert "Body/Attack" in page["animations"]


@needs_models
def test_the_note_gives_unity_the_pivot_and_the_layers(tmp_path):
    map = render_hero(**SMALL, width=40, gear=["Sword"])
    x, y = record_of(map)["pivot"]
    for gear in "worn", "separate":
        note = export(map, tmp_path / gear, gear=gear, engine="unity")
        pivot = re.search(r"Custom, at X (\S+) and Y (\S+)", note).groups()
        assert [float(at) for at in pivot] == pytest.approx([x / 40, (48 - y) / 48], abs=1e-6)
        assert ("Individual Layers" in note) == (gear == "separate")
        assert not list((tmp_path / gear).glob("*.js"))


def test_the_note_states_phasers_version_and_how_normals_are_used(tmp_path):
    note = export(new_layer(np.full((4, 4, 4), 255, np.uint8)), tmp_path, engine="web")
    assert "Phaser 3.80" in note and "useLights()" in note
    for module in "pixi", "phaser":
        assert "CC0" in (tmp_path / f"hero_{module}.js").read_text().splitlines()[0]


def test_the_note_plays_a_skin_that_was_written(tmp_path):
    (tmp_path / "skins").mkdir()
    (tmp_path / "skins/a.png").write_bytes(RANGER.read_bytes()[:300])
    (tmp_path / "skins/b.png").write_bytes(RANGER.read_bytes())
    map = load(SOURCE / "sample/walker-map.png")
    settings = {"skins": tmp_path / "skins", "prefix": "hero", "contents": "sprites"}
    run("export", map, output=tmp_path / "out", **settings)
    note = (tmp_path / "out/hero_map.txt").read_text()
    named = set(re.findall(r'"(?:res://|\./)?(hero[-_][^"]*)"', note))
    assert len(named) == 5 and all((tmp_path / "out" / name).exists() for name in named)


def test_installing_covers_both_series_of_gimp_and_arm():
    page = (SOURCE / "docs/installing.md").read_text()
    assert all(words in page for words in ("GIMP/3.0", "GIMP/3.2", "Windows on ARM"))
