"""Stores what release db71897 writes, for test_release.py. Run it with that release's build:

    tests/run-in-gimp --gui RELEASE-BUILD/plugin/skinmap tests/release/make_db71897.py

The stored files stand for what users have on their disks. Never remake them with a later build.
Pairings name the files of their images, so no image here has one until all are saved.
"""

import numpy as np
from export_support import picture, render_hero, run
from release.making import set_grid_in_preview, store_settings
from release_support import SECOND as STORED
from release_support import accept, on, outcome, second_calls

from gimp_support import SOURCE, Gimp, add_layer, call, load, new_layer, pdb, read, save
from gui_support import drive

SMALL = {"width": 24, "height": 24, "clip_frames": 2, "directions": 2}
HERO_SKIN = SOURCE / "sample/hero-skins/panda.png"


def dress(map, skin, **options):
    """The pixels of each layer of the result."""
    layer, _ = run("apply", map, skin=skin, destination="new-image", **options)
    return np.stack([read(each) for each in layer.get_image().get_layers()])


def shrink(pixels):
    return np.ascontiguousarray(pixels[::4, ::4])


def make_characters(results):
    passes = {"shading": True, "normals": True, "shadow": True}
    hero = render_hero(**SMALL, **passes, gear_off=["Shield"], open_skin=True)
    (skin,) = (image for image in Gimp.get_images() if image != hero.get_image())
    save(hero.get_image(), STORED / "hero.xcf")
    save(skin, STORED / "hero-skin.xcf")
    results["paired"] = read(drive("apply", "^Apply Skin$", accept, **on(hero))[0])

    walk = SMALL | {"clips": ["Walk"], "play_once": [], "gear": ["Sword"]}
    save(render_hero(**walk, layout="layers").get_image(), STORED / "layers.xcf")
    walk |= {"directions": 1}
    save(render_hero(**walk, style="pixel-art").get_image(), STORED / "pixel-art.xcf")
    flat = render_hero(**SMALL, gear=[], supersample=2).get_image()
    options = {"include_comment": True, "include_thumbnail": False}
    pdb("file-png-export", run_mode=1, image=flat, file=STORED / "map.png", **options)


def make_learned():
    """The walker in two skins, and then a correction that erases a piece of one frame."""
    map = new_layer(picture(SOURCE / "sample/walker-map.png"))
    body, outfit = (
        shrink(dress(map, new_layer(picture(SOURCE / f"sample/skins/{name}.png")))[0])
        for name in ("panda", "ranger")
    )
    sheet = new_layer(body, "body")
    add_layer(sheet.get_image(), outfit, "ranger")
    grid = {"frame_width": 32, "frame_height": 32, "key_frames": "0,4"}
    before = Gimp.get_images()
    learned, _ = call("learn", image=sheet.get_image(), sheets=sheet, all_layers=True, **grid)
    image = learned.get_image()
    (skin,) = (each for each in Gimp.get_images() if each not in [*before, image])

    mended = outfit.copy()
    mended[14:18, 46:50] = 0
    correction = add_layer(image, mended, "mended")
    examples = image.get_layer_by_name("Examples")
    call("learn", image=image, sheets=examples, correction=correction, **grid)
    image.remove_layer(correction)
    buffer = skin.get_layer_by_name("Skin").get_buffer()
    buffer.set(buffer.get_extent(), "R'G'B'A u8", outfit.tobytes())
    buffer.flush()
    save(image, STORED / "learned.xcf")
    save(skin, STORED / "learned-skin.xcf")


def make_drawn():
    """A map with no record, whose grid is set in Live Preview."""
    map = new_layer(shrink(picture(SOURCE / "sample/walker-map.png")), "map")
    skin = add_layer(map.get_image(), picture(SOURCE / "sample/skins/robot.png"), "skin")
    set_grid_in_preview(map, skin, "alt+p", "alt+w")
    save(map.get_image(), STORED / "all.xcf")


def find(path, name):
    return load(path).get_image().get_layer_by_name(name)


def test_store_files(tmp_path):
    results = {}
    make_characters(results)
    make_learned()
    make_drawn()
    call(
        "vat-bake",
        model=SOURCE / "sample/walker.glb",
        output=STORED / "vat",
        fps=3.0,
        format="png16",
    )
    hero = load(STORED / "hero.xcf")
    run("export", hero, skins=HERO_SKIN, output=STORED / "export", contents="both", engine="web")

    for name in second_calls(tmp_path):
        values = call(name, **second_calls(tmp_path / name)[name])
        results[name] = outcome(name, values[0], tmp_path / name)
    for clip in "Walk", "Wave":
        layer, _ = call("vat-play", vat=STORED / "vat/walker.glb", clip=clip, width=24, height=24)
        results[f"vat {clip}"] = read(layer, np.uint16)

    skin = load(HERO_SKIN)
    named = hero.get_image().get_layer_by_name
    results["hero.xcf"] = dress(hero, skin)
    results["shaded"] = dress(hero, skin, shading=named("Body: Shading"))
    named("Shield").set_visible(True)
    named("Helmet").set_visible(False)
    results["other gear"] = dress(hero, skin)
    for name in "layers.xcf", "pixel-art.xcf", "map.png":
        results[name] = dress(load(STORED / name), skin)
    results["unstyled"] = dress(load(STORED / "pixel-art.xcf"), skin, style="plain")
    learned = find(STORED / "learned.xcf", "body map")
    results["learned"] = dress(learned, find(STORED / "learned-skin.xcf", "Skin"))
    np.savez_compressed(STORED / "results.npz", **results)


def test_store_settings(tmp_path):
    (STORED / "settings").mkdir(exist_ok=True)
    for name in second_calls(tmp_path):
        store_settings(STORED, name, second_calls(tmp_path / name)[name], tmp_path / name)
