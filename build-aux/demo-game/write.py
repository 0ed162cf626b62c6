"""Writes a small game twice, as a web page and for Godot 3, from an export. Runs inside GIMP."""

import json
import shutil
from pathlib import Path

from gi.repository import Gimp, Gio

HERE = Path(__file__).resolve().parent

# The hurt box, the blade's box and the moment of the hit are left to Skinmap.
RECIPE = {
    "name": "hero",
    "shadow": "oval",
    "clips": {
        "idle": {"source": "Idle", "frames": 4},
        "walk": {"source": "Walk", "frames": 8},
        "slash": {"source": "Attack", "frames": 6},
    },
    "variants": {"enemy": {"#4f9d55": "#7a3fb0", "#e5483f": "#f0c030"}},
}


def run(name: str, **arguments: object) -> Gimp.Layer:
    procedure = Gimp.get_pdb().lookup_procedure(f"plug-in-skinmap-{name}")
    config = procedure.create_config()
    for key, value in (arguments | {"run-mode": Gimp.RunMode.NONINTERACTIVE}).items():
        given = Gio.File.new_for_path(str(value)) if isinstance(value, Path) else value
        config.set_property(key, given)
    values = procedure.run(config)
    if values.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise RuntimeError(Gimp.get_pdb().get_last_error())
    return values.index(1)


def write_game(folder: Path) -> None:
    hero = run("character", source=HERE.parents[1] / "sample/hero.glb", recipe=json.dumps(RECIPE))
    for engine in "web", "godot":
        shutil.copytree(HERE / engine, folder / engine, dirs_exist_ok=True)
        where = {"output": folder / engine, "prefix": "hero"}
        run("export", image=hero.get_image(), map=hero, engine=engine, **where)

    # A page that is opened from the disk may load scripts, but not JSON.
    hero_json, enemy_json = (
        (folder / f"web/hero-{skin}.json").read_text("utf-8") for skin in ("default", "enemy")
    )
    script = f"const HERO = {hero_json};\nconst ENEMY = {enemy_json};\n"
    (folder / "web/atlases.js").write_text(script, "utf-8")
