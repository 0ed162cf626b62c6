"""What release 42b35fe stored still opens, and scripts written against it still run."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from release_support import (
    PREFIX,
    STORED,
    calls,
    expected,
    frames_of,
    open_layers,
    outcome,
    released_settings,
    released_signatures,
    signature,
)

from gimp_support import Gimp, add_layer, call, load, pdb, read

RELEASED = released_signatures()


def assert_as_released(name, pixels):
    """Rendered coordinates are rounded from floats, whose last bit the compiler decides."""
    rendered = name == "render" or name.startswith(("vat-play", "openvat/", "classic/"))
    np.testing.assert_allclose(pixels.astype(int), expected(name), atol=int(rendered), rtol=0)


@pytest.mark.parametrize("name", RELEASED)
def test_signature_only_grows(name):
    released, present = RELEASED[name], signature(name)
    assert present["returns"] == released["returns"]
    assert len(present["arguments"]) >= len(released["arguments"])
    for old, new in zip(released["arguments"], present["arguments"], strict=False):
        assert [new.get(key) for key in ("name", "type", "default")] == [
            old.get(key) for key in ("name", "type", "default")
        ]
        assert set(new.get("choices", ())) >= set(old.get("choices", ()))
        if "range" in old:
            assert new["range"][0] <= old["range"][0] and new["range"][1] >= old["range"][1]


def scheme(value, kind):
    if isinstance(value, list):
        opening = "(list" if kind == "GStrv" else "(vector"
        return " ".join([opening, *(scheme(item, None) for item in value), ")"])
    if value is None:
        return {"GFile": '""', "GStrv": "'()", "GimpRunMode": "RUN-NONINTERACTIVE"}.get(kind, "-1")
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, Gimp.Image | Gimp.Item):
        return str(value.get_id())
    return json.dumps(str(value) if isinstance(value, Path) else value, ensure_ascii=False)


@pytest.mark.parametrize("name", RELEASED)
def test_call_by_position_from_script_fu(name, tmp_path):
    given, returns = calls(open_layers(), tmp_path)[name], RELEASED[name]["returns"]
    words = [
        scheme(given.get(argument["name"], argument.get("default")), argument["type"])
        for argument in RELEASED[name]["arguments"]
    ]
    script = f"""
        (let ((values ({PREFIX}{name} {" ".join(words)})))
          (call-with-output-file {scheme(tmp_path / "values", None)}
            (lambda (port)
              (write (map (lambda (value) (if (string? value) 'text value)) values) port))))"""
    pdb("plug-in-script-fu-eval", run_mode=Gimp.RunMode.NONINTERACTIVE, script=script)

    values = (tmp_path / "values").read_text().strip("()").split()
    assert len(values) == len(returns) and values[-1] == "text"
    layer = Gimp.Layer.get_by_id(int(values[0])) if returns[0]["name"] == "layer" else None
    assert_as_released(name, outcome(name, layer, tmp_path))
    if returns[0]["name"] == "written":
        assert values[0] == "1"


@pytest.mark.parametrize("name", [name for name in RELEASED if name != "preview"])
def test_repeat_uses_the_saved_settings(name, tmp_path):
    """Live Preview always opens its window, so tests/gui tries its settings."""
    layers_only = {
        key: value
        for key, value in calls(open_layers(), tmp_path)[name].items()
        if key in ("image", "drawables") or isinstance(value, Gimp.Item)
    }
    with released_settings(name, tmp_path):
        values = call(name, Gimp.RunMode.WITH_LAST_VALS, **layers_only)
    assert_as_released(name, outcome(name, values[0], tmp_path))


def test_xcf_map_gives_the_result_stored_beside_it():
    layers = open_layers()
    image = layers["map"].get_image()
    image.detach_parasite("gimp-comment")  # which would stand in for the layer's record
    result, _ = call("apply", image=image, map=layers["map"], skin=layers["skin"])
    assert read(result).shape == (24, 4 * 32, 4)
    assert np.array_equal(read(result), read(layers["result"]))


@pytest.mark.parametrize(
    ("name", "frames", "size", "milliseconds"),
    [("map", 4, (32, 24), 125), ("drawn", 3, (8, 5), 83)],
)
def test_xcf_keeps_its_grids(tmp_path, name, frames, size, milliseconds):
    """The map has a record. The drawn layer has only the grid that was set in Live Preview."""
    layers = open_layers()
    image, path = layers[name].get_image(), tmp_path / "played.gif"
    call("preview", image=image, map=layers[name], skin=layers["skin"], animation=path)
    with Image.open(path) as gif:
        assert (gif.n_frames, gif.size) == (frames, size)
        assert gif.info["duration"] == pytest.approx(milliseconds, abs=10)


def test_xcf_keeps_its_key_and_its_result_apart_from_the_frames():
    layers = open_layers()
    image = layers["key"].get_image()
    for name in ("map", "shading", "stroke", "drawn", "skin", "silhouette"):
        image.remove_layer(layers[name])

    # Were the key not marked, the smallest layer would be taken for it.
    decoy = add_layer(image, read(layers["key"])[:2, :2].copy(), "decoy")
    found, _ = call(
        "map-from-key", Gimp.RunMode.WITH_LAST_VALS, image=image, drawables=[layers["frames"]]
    )
    assert_as_released("map-from-key", read(found, np.uint16))

    image.remove_layer(decoy)
    if found.get_image() == image:
        image.remove_layer(found)
    inputs = {"frames": layers["frames"], "key": layers["key"]}
    converted, _ = call("map-from-key", image=image, **inputs, each_layer=True)
    assert len(converted.get_image().get_layers()) == 1


@pytest.mark.parametrize("name", ["map.png", "layers.xcf"])
def test_map_file_is_dressed_as_before(name):
    source, skin = load(STORED / name), load(STORED / "skin.png")
    each_layer = name == "layers.xcf"
    layer, _ = call("apply", image=source.get_image(), map=source, skin=skin, each_layer=each_layer)
    assert_as_released(name, np.stack([read(each) for each in layer.get_image().get_layers()]))


def test_batch_reads_the_record_of_a_png(tmp_path):
    call("batch", maps=STORED / "map.png", skins=STORED / "skin.png", output=tmp_path)
    assert_as_released("map.png", frames_of(tmp_path / "map-skin.png"))


@pytest.mark.parametrize("clip", ["Slide", "Turn"])
@pytest.mark.parametrize("name", ["openvat/flag.glb", "classic/flag.fbx"])
def test_baked_set_plays_as_before(name, clip):
    layer, _ = call("vat-play", vat=STORED / name, clip=clip, width=32, height=24)
    assert_as_released(f"{name} {clip}", read(layer, np.uint16))


@pytest.mark.parametrize(
    ("folder", "options"),
    [("openvat", {}), ("classic", {"format": "classic", "mesh_format": "fbx"})],
)
def test_baking_again_replaces_the_released_set(tmp_path, folder, options):
    output = shutil.copytree(STORED / folder, tmp_path / folder)
    call("vat-bake", model=STORED / "flag.gltf", output=output, fps=16.0, **options)
    assert not list(output.glob("*_baked*"))
    assert (output / "flag_vat.txt").read_text() != (STORED / folder / "flag_vat.txt").read_text()
