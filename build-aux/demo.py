"""Makes a character of the sample and exports it, then dresses a ready map. Runs inside GIMP."""

import json
import os
import runpy
from pathlib import Path

from gi.repository import Gimp, Gio

OUTPUT = Path(os.environ["SKINMAP_DEMO"])
BATCH = Gimp.RunMode.NONINTERACTIVE

# The sample's skins were painted for the model's own layout.
RECIPE = {"skin-layout": "model", "shadow": "oval"}

# A later change, after which every skin still fits.
AXE = {"file": str(Path("sample/axe.glb").resolve()), "on": "right-hand"}
CHANGE = {"props": {"Axe": AXE}, "gear-off": ["Sword"]}

# The frames of sample/walker-map.png
FRAME, COLUMNS, FRAMES, MILLISECONDS = 128, 4, 8, 80


def file(path: Path) -> Gio.File:
    return Gio.File.new_for_path(str(path.resolve()))


def run(name: str, **arguments: object) -> Gimp.ValueArray:
    procedure = Gimp.get_pdb().lookup_procedure(name)
    config = procedure.create_config()
    for key, value in (arguments | {"run_mode": BATCH}).items():
        given = file(value) if isinstance(value, Path) else value
        config.set_property(key.replace("_", "-"), given)
    values = procedure.run(config)
    if values.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise RuntimeError(Gimp.get_pdb().get_last_error())
    return values


def make_hero() -> Gimp.Layer:
    hero: Gimp.Layer = run(
        "plug-in-skinmap-character", source=Path("sample/hero.glb"), recipe=json.dumps(RECIPE)
    ).index(1)
    image = hero.get_image()
    for name in "panda", "robot":
        skin = Gimp.file_load_layer(BATCH, image, file(Path(f"sample/hero-skins/{name}.png")))
        image.insert_layer(skin, image.get_layer_by_name("Skins"), 0)
        skin.set_name(name)
        skin.set_visible(False)
    run("plug-in-skinmap-character", character=hero, recipe=json.dumps(CHANGE))
    Gimp.file_save(BATCH, image, file(OUTPUT / "hero.xcf"))
    return hero


def add_frame(image: Gimp.Image, sheets: list[Gimp.Image], number: int) -> None:
    frame = Gimp.Layer.new(
        image, "", image.get_width(), FRAME, Gimp.ImageType.RGBA_IMAGE, 100, Gimp.LayerMode.NORMAL
    )
    image.insert_layer(frame, None, 0)
    for place, sheet in enumerate(sheets):
        cell = Gimp.Layer.new_from_drawable(sheet.get_layers()[0], image)
        image.insert_layer(cell, None, 0)
        cell.resize(FRAME, FRAME, -(number % COLUMNS) * FRAME, -(number // COLUMNS) * FRAME)
        cell.set_offsets(place * FRAME, 0)
        frame = image.merge_down(cell, Gimp.MergeType.CLIP_TO_IMAGE)
    frame.set_name(f"{number + 1} ({MILLISECONDS}ms) (replace)")


def dress_walker(folder: Path) -> None:
    run(
        "plug-in-skinmap-batch",
        maps=Path("sample/walker-map.png"),
        skins=Path("sample/skins"),
        output=folder,
    )
    dressed = [Gimp.file_load(BATCH, file(path)) for path in sorted(folder.glob("*.png"))]
    animation = Gimp.Image.new(FRAME * len(dressed), FRAME, Gimp.ImageBaseType.RGB)
    for index in range(FRAMES):
        add_frame(animation, dressed, index)
    run("file-gif-export", image=animation, file=folder / "walk.gif", as_animation=True, loop=True)


hero = make_hero()
run("plug-in-skinmap-export", image=hero.get_image(), map=hero, output=OUTPUT / "game")
runpy.run_path("build-aux/demo-game/write.py")["write_game"](OUTPUT / "play")
dress_walker(OUTPUT / "sprites")
