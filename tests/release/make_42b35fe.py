"""Stores what release 42b35fe writes, for test_release.py. Run it with that release's build:

    tests/run-in-gimp --gui RELEASE-BUILD/plugin/skinmap tests/release/make_42b35fe.py

The stored files stand for what users have on their disks. Never remake them with a later build.
"""

import numpy as np
from model.builders import Gltf
from PIL import Image
from release.making import set_grid_in_preview, store_settings
from release_support import FIRST as STORED
from release_support import first_calls, open_layers, outcome

from gimp_support import Gimp, add_layer, call, load, pdb, read, save

FRAME = {"width": 32, "height": 24}


def make_model():
    """A square with two clips that go one way, and a cycle of four frames."""
    model = Gltf()
    corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
    model.primitive["attributes"] = {
        "POSITION": model.accessor([(x, y, 0) for x, y in corners]),
        "TEXCOORD_0": model.accessor([(x, 1 - y) for x, y in corners]),
    }
    model.document["accessors"][2] |= {"min": [0, 0, 0], "max": [1, 1, 0]}
    model.primitive["material"] = 0
    model.document["materials"] = [{"doubleSided": True}]
    times = np.arange(5) / 8
    model.animate("translation", times[:4], [(t, 0, 0) for t in times[:4]], name="Slide")
    model.animate("rotation", times, [(0, 0, np.sin(t), np.cos(t)) for t in times], name="Turn")
    model.animate("translation", times, [(0, y, 0) for y in (0, 0.2, 0, -0.2, 0)], name="Sway")
    return model.save(STORED / "flag.gltf")


def make_skin():
    pixels = np.random.default_rng(1).integers(0, 256, (4, 4, 4), np.uint8)
    pixels[..., 3] = 255
    Image.fromarray(pixels).save(STORED / "skin.png")
    return pixels


def make_images(model):
    layer, _ = call("render", model=model, supersample=2, shading=True, **FRAME)
    image = layer.get_image()
    image.get_layer_by_name("Shading").set_name("shading")
    layer.set_name("map")

    alone, _ = call("render", model=model, directions=2, yaw=20.0, supersample=2, **FRAME)
    pdb(
        "file-png-export",
        run_mode=Gimp.RunMode.NONINTERACTIVE,
        image=alone.get_image(),
        file=STORED / "map.png",
        include_comment=True,
    )
    Image.linear_gradient("L").resize((128, 48)).save(STORED / "shading.png")
    frame, _ = call("render", model=model, layout="layers", depth="8", **FRAME)
    save(frame.get_image(), STORED / "layers.xcf")

    skin = add_layer(image, make_skin(), "skin")
    stroke = np.zeros((24, 128, 4), np.uint8)
    stroke[8:16, 8:16] = 255, 0, 0, 255
    add_layer(image, stroke, "stroke")
    figure = np.full((8, 6, 4), 255, np.uint8)
    silhouette = add_layer(image, figure, "silhouette")
    key, _ = call("color-key", image=image, silhouette=silhouette)
    key.set_name("key")
    add_layer(image, np.concatenate([read(key), read(key)[:, ::-1]], axis=1), "frames")
    result, _ = call(
        "apply", image=image, map=layer, skin=skin, destination="new-layer", hide_inputs=False
    )
    result.set_name("result")

    rows, columns = np.mgrid[:5, :24]
    full = np.full_like(rows, 255)
    drawn = np.dstack([(columns + columns // 6) % 4, rows % 4, full, full]).astype(np.uint8)
    set_grid_in_preview(add_layer(image, drawn, "drawn"), skin, "alt+t", "Tab", "space", "alt+w")
    save(image, STORED / "all.xcf")


def test_store_files(tmp_path):
    (STORED / "settings").mkdir(parents=True)
    model = make_model()
    make_images(model)
    call("vat-bake", model=model, output=STORED / "openvat")
    call("vat-bake", model=model, output=STORED / "classic", format="classic", mesh_format="fbx")
    layers = open_layers(STORED / "all.xcf")
    pair = {"image": layers["map"].get_image(), "map": layers["map"], "skin": layers["skin"]}
    call("export", **pair, output=STORED / "export", prefix="flag")

    results = {}
    for name in first_calls(tmp_path):
        values = call(name, **first_calls(tmp_path / name)[name])
        results[name] = outcome(name, values[0], tmp_path / name)
    for name in ("map.png", "layers.xcf"):
        source = load(STORED / name)
        layer, _ = call(
            "apply",
            image=source.get_image(),
            map=source,
            skin=load(STORED / "skin.png"),
            each_layer=name == "layers.xcf",
        )
        results[name] = np.stack([read(each) for each in layer.get_image().get_layers()])
    for name in ("openvat/flag.glb", "classic/flag.fbx"):
        for clip in ("Slide", "Turn"):
            layer, _ = call("vat-play", vat=STORED / name, clip=clip, **FRAME)
            results[f"{name} {clip}"] = read(layer, np.uint16)
    np.savez_compressed(STORED / "results.npz", **results)


def test_store_settings(tmp_path):
    for name in first_calls(tmp_path):
        store_settings(STORED, name, first_calls(tmp_path / name)[name], tmp_path / name)
