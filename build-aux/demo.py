"""Dresses the sample in each skin, animates it, and exports it for games. Runs inside GIMP."""

import os
from pathlib import Path

from gi.repository import Gimp, Gio

OUTPUT = Path(os.environ["SKINMAP_DEMO"])
FRAME, COLUMNS, FRAMES, MILLISECONDS = 128, 4, 8, 80
BATCH = Gimp.RunMode.NONINTERACTIVE


def run(name: str, **arguments: object) -> Gimp.ValueArray:
    procedure = Gimp.get_pdb().lookup_procedure(name)
    config = procedure.create_config()
    for key, value in (arguments | {"run_mode": BATCH}).items():
        given = Gio.File.new_for_path(str(value.resolve())) if isinstance(value, Path) else value
        config.set_property(key.replace("_", "-"), given)
    values = procedure.run(config)
    if values.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise RuntimeError(Gimp.get_pdb().get_last_error())
    return values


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


run(
    "plug-in-skinmap-batch",
    maps=Path("sample/walker-map.png"),
    skins=Path("sample/skins"),
    output=OUTPUT,
)
files = [Gio.File.new_for_path(str(path)) for path in sorted(OUTPUT.glob("*.png"))]
dressed = [Gimp.file_load(BATCH, file) for file in files]
animation = Gimp.Image.new(FRAME * len(dressed), FRAME, Gimp.ImageBaseType.RGB)
for index in range(FRAMES):
    add_frame(animation, dressed, index)
run("file-gif-export", image=animation, file=OUTPUT / "walk.gif", as_animation=True, loop=True)

hero = run(
    "plug-in-skinmap-render",
    model=Path("sample/hero.glb"),
    width=64,
    height=64,
    clips=["Idle", "Walk", "Attack"],
    clip_frames=8,
    directions=8,
    pitch=25,
    pivot="feet",
    gear=["Helmet", "Sword", "Shield"],
    shadow=True,
    style="pixel-art",
).index(1)
run(
    "plug-in-skinmap-export",
    image=hero.get_image(),
    map=hero,
    skins=Path("sample/hero-skins"),
    output=OUTPUT.with_name("game"),
    prefix="hero",
    contents="sprites",
)
