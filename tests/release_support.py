"""The files that releases stored, one call of each procedure on them, and what came of it."""

from contextlib import contextmanager
from pathlib import Path

import numpy as np
from export_support import Atlas
from PIL import Image, ImageSequence

from gimp_support import SOURCE, Gimp, load, read

FIRST, SECOND = SOURCE / "tests/release/42b35fe", SOURCE / "tests/release/db71897"
PREFIX = "plug-in-skinmap-"
# GIMP keeps a window's settings in the XCF too, and prefers those to the profile's.
PREVIEW_PARASITE = f"GimpProcedureConfigRun-{PREFIX}preview-last"
LOOKUP = {"origin": "bottom-left", "repair": "off", "sampling": "nearest", "wrap": "clamp"}
VIEW = {"width": 24, "height": 16, "directions": 2, "yaw": 20.0, "pitch": 10.0}


def open_layers(path):
    """Open a stored XCF, and return its layers by name."""
    return {layer.get_name(): layer for layer in load(path).get_image().get_layers()}


def on(layer):
    return {"image": layer.get_image(), "drawables": [layer]}


def accept(window):
    window.settle()
    window.key("alt+o")


def first_calls(output):
    layers = open_layers(FIRST / "all.xcf")
    pair = on(layers["map"]) | {"map": layers["map"], "skin": layers["skin"]} | LOOKUP
    return {
        "apply": pair | {"shading": layers["shading"], "destination": "new-image"},
        "batch": LOOKUP
        | {"maps": FIRST / "map.png", "skins": FIRST / "skin.png", "output": output}
        | {"shading": FIRST / "shading.png", "name-pattern": "{skin} on {map}.png"}
        | {"existing": "skip"},
        "color-key": on(layers["silhouette"]) | {"silhouette": layers["silhouette"]},
        "export": pair | {"output": output, "engine": "glsl", "prefix": "flag"},
        "gradient": on(layers["map"])
        | {"width": 12, "height": 7, "depth": "16", "origin": "bottom-left"},
        "map-from-key": on(layers["frames"]) | {"frames": layers["frames"], "key": layers["key"]},
        "paint-back": pair
        | on(layers["stroke"])
        | {"painting": layers["stroke"], "fill-gaps": False},
        "preview": pair | {"frame-count": 3, "fps": 5.0, "animation": output / "a.gif"},
        "render": VIEW | {"model": FIRST / "flag.gltf", "clip": "Turn", "frame-count": 3},
        "template": on(layers["map"]) | LOOKUP | {"map": layers["map"], "width": 6, "height": 4},
        "vat-bake": {"model": FIRST / "flag.gltf", "output": output, "clips": ["Turn"]}
        | {"fps": 6.0, "format": "png8", "normals": False},
        "vat-play": VIEW
        | {"vat": FIRST / "openvat/flag.glb", "clip": "Turn", "start": 1, "end": 3, "scale": 0.5},
    }


def second_calls(output):
    """Only the procedures that had gained arguments."""
    layers = open_layers(SECOND / "all.xcf")
    pair = on(layers["map"]) | {"map": layers["map"], "skin": layers["skin"]} | LOOKUP
    drawn = open_layers(SECOND / "learned.xcf")["Examples"].get_children()[-1]
    return {
        "apply": pair | {"style": "plain", "frame-width": 32, "destination": "new-image"},
        "export": pair
        | {"output": output, "engine": "web", "prefix": "flag", "contents": "sprites"}
        | {"frame-width": 32, "frame-height": 32},
        "learn": on(drawn)
        | {"sheets": drawn, "frame-width": 32, "frame-height": 32, "key-frames": "1,3"}
        | {"mirror": False, "open-skin": False},
        "render": VIEW
        | {"model": SOURCE / "sample/hero.glb", "clips": ["Attack", "Walk"], "clip-frames": 3}
        | {"loop": ["Attack"], "play-once": ["Walk"], "parts": ["Walker", "Sword"]}
        | {"pivot": "feet", "in-place": True},
    }


CALLS = {FIRST: first_calls, SECOND: second_calls}


def frames_of(path):
    with Image.open(path) as picture:
        return np.stack([frame.convert("RGBA") for frame in ImageSequence.Iterator(picture)])


def outcome(name, layer, output):
    """The pixels that a call made: of its layer, or else of the main file that it wrote."""
    if (output / "flag-skin.json").exists():
        atlas = Atlas(output / "flag-skin.json")
        return atlas.frames(atlas.names[0])
    written = {
        "batch": "skin on map.png",
        "export": "flag_map.png",
        "preview": "a.gif",
        "vat-bake": "flag_vat.png",
    }
    return frames_of(output / written[name]) if name in written else read(layer, np.uint16)


def expected(release, name):
    with np.load(release / "results.npz") as results:
        return results[name]


def settings_file(name):
    """Where GIMP keeps the values that a procedure was last run with."""
    return Path(Gimp.directory(), "plug-in-settings", f"GimpProcedureConfigRun-{PREFIX}{name}.last")


def stand_ins(release, output):
    """What the paths in the stored settings begin with, and the folders that are meant."""
    folders = {"stored": release, "output": output, "sample": SOURCE / "sample"}
    return {f"file:///{name}": folder.as_uri() for name, folder in folders.items()}


@contextmanager
def released_settings(release, name, output):
    """Put the release's saved settings in the profile, for a while."""
    text = (release / f"settings/{name}.last").read_text()
    for stand_in, uri in stand_ins(release, output).items():
        text = text.replace(stand_in, uri)
    settings_file(name).parent.mkdir(exist_ok=True)
    settings_file(name).write_text(text)
    try:
        yield
    finally:
        settings_file(name).unlink()
