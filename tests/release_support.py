"""One call of each procedure on the files that release 42b35fe stored, and what came of it."""

import json
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

from gimp_support import SOURCE, Gimp, load, read

STORED = SOURCE / "tests/release/42b35fe"
PREFIX = "plug-in-skinmap-"
# GIMP keeps a window's settings in the XCF too, and prefers those to the profile's.
PREVIEW_PARASITE = f"GimpProcedureConfigRun-{PREFIX}preview-last"
# What the paths in the stored settings begin with.
STORED_URI, OUTPUT_URI = "file:///stored", "file:///output"


def open_layers():
    """Open the stored XCF, and return its layers by name."""
    return {layer.get_name(): layer for layer in load(STORED / "all.xcf").get_image().get_layers()}


def calls(layers, output):
    """Arguments by procedure. Neighbors of one type differ, so that a changed order shows."""

    def on(name):
        return {"image": layers[name].get_image(), "drawables": [layers[name]]}

    pair = on("map") | {"map": layers["map"], "skin": layers["skin"]}
    lookup = {"origin": "bottom-left", "repair": "off", "sampling": "nearest", "wrap": "clamp"}
    view = {"width": 24, "height": 16, "directions": 2, "yaw": 20.0, "pitch": 10.0}
    return {
        "apply": pair | lookup | {"shading": layers["shading"], "destination": "new-image"},
        "batch": lookup
        | {"maps": STORED / "map.png", "skins": STORED / "skin.png", "output": output}
        | {
            "shading": STORED / "shading.png",
            "name-pattern": "{skin} on {map}.png",
            "existing": "skip",
        },
        "color-key": on("silhouette") | {"silhouette": layers["silhouette"]},
        "export": pair | lookup | {"output": output, "engine": "glsl", "prefix": "flag"},
        "gradient": on("map") | {"width": 12, "height": 7, "depth": "16", "origin": "bottom-left"},
        "map-from-key": on("frames") | {"frames": layers["frames"], "key": layers["key"]},
        "paint-back": pair
        | on("stroke")
        | lookup
        | {"painting": layers["stroke"], "fill-gaps": False},
        "preview": pair | lookup | {"frame-count": 3, "fps": 5.0, "animation": output / "a.gif"},
        "render": view | {"model": STORED / "flag.gltf", "clip": "Turn", "frame-count": 3},
        "template": on("map") | lookup | {"map": layers["map"], "width": 6, "height": 4},
        "vat-bake": {"model": STORED / "flag.gltf", "output": output, "clips": ["Turn"]}
        | {"fps": 6.0, "format": "png8", "normals": False},
        "vat-play": view
        | {"vat": STORED / "openvat/flag.glb", "clip": "Turn", "start": 1, "end": 3, "scale": 0.5},
    }


def frames_of(path):
    with Image.open(path) as picture:
        return np.stack([frame.convert("RGBA") for frame in ImageSequence.Iterator(picture)])


def outcome(name, layer, output):
    """The pixels that a call made: of its layer, or else of the main file that it wrote."""
    written = {
        "batch": "skin on map.png",
        "export": "flag_map.png",
        "preview": "a.gif",
        "vat-bake": "flag_vat.png",
    }
    return frames_of(output / written[name]) if name in written else read(layer, np.uint16)


def expected(name):
    with np.load(STORED / "results.npz") as results:
        return results[name]


def describe(spec):
    """What a script relies on in an argument or a return value."""
    facts = {"name": spec.name, "type": spec.value_type.name}
    if spec.__gtype__.name == "GimpParamChoice":
        facts["choices"] = Gimp.param_spec_choice_get_choice(spec).list_nicks()
        facts["default"] = Gimp.param_spec_choice_get_default(spec)
    elif spec.value_type.name in ("gint", "gdouble", "gboolean", "gchararray"):
        facts["default"] = spec.get_default_value()
    if spec.value_type.name in ("gint", "gdouble"):
        facts["range"] = [spec.minimum, spec.maximum]
    return facts


def signature(name):
    procedure = Gimp.get_pdb().lookup_procedure(PREFIX + name)
    return {
        "arguments": [describe(spec) for spec in procedure.get_arguments()],
        "returns": [describe(spec) for spec in procedure.get_return_values()],
    }


def released_signatures():
    return json.loads((STORED / "signatures.json").read_text())


def settings_file(name):
    """Where GIMP keeps the values that a procedure was last run with."""
    return Path(Gimp.directory(), "plug-in-settings", f"GimpProcedureConfigRun-{PREFIX}{name}.last")


@contextmanager
def released_settings(name, output):
    """Put the release's saved settings in the profile, for a while."""
    text = (STORED / f"settings/{name}.last").read_text()
    text = text.replace(STORED_URI, STORED.as_uri()).replace(OUTPUT_URI, output.as_uri())
    settings_file(name).parent.mkdir(exist_ok=True)
    settings_file(name).write_text(text)
    try:
        yield
    finally:
        settings_file(name).unlink()
