"""What releases 42b35fe and db71897 stored still opens whole."""

import shutil

import numpy as np
import pytest
from export_support import SKINS, Atlas, run
from PIL import Image
from release_support import (
    CALLS,
    FIRST,
    SECOND,
    expected,
    frames_of,
    open_layers,
    outcome,
    released_settings,
)

from gimp_support import SOURCE, Gimp, add_layer, call, load, read

HERO_SKIN = SKINS / "panda.png"
# The upgrade step: scripts used to leave a rendered shading pass out.
UNSHADED = {"rendered_shading": False}
# Live Preview always opens its window, so tests/gui tries its settings.
SETTINGS = [
    pytest.param(release, path.stem, id=f"{release.name}-{path.stem}")
    for release in CALLS
    for path in sorted(release.glob("settings/*.last"))
    if path.stem != "preview"
]


def assert_as_released(release, name, pixels):
    """Rendered coordinates are rounded from floats, whose last bit the compiler decides."""
    rendered = name == "render" or name.startswith(("vat-play", "vat ", "openvat/", "classic/"))
    truth = expected(release, name)
    if rendered:
        # Stamps lie in the red and green of pixels with no coverage.
        pixels = np.where(pixels[..., 2:3] > 0, pixels, pixels * [0, 0, 1, 1])
    np.testing.assert_allclose(pixels.astype(int), truth, atol=int(rendered), rtol=0)


def dress(map, skin, **options):
    """The pixels of each layer of the result."""
    layer, _ = run("apply", map, skin=skin, destination="new-image", **options)
    return np.stack([read(each) for each in layer.get_image().get_layers()])


@pytest.mark.parametrize(("release", "name"), SETTINGS)
def test_repeat_uses_the_saved_settings(release, name, tmp_path):
    layers_only = {
        key: value
        for key, value in CALLS[release](tmp_path)[name].items()
        if key in ("image", "drawables") or isinstance(value, Gimp.Item)
    }
    with released_settings(release, name, tmp_path):
        values = call(name, Gimp.RunMode.WITH_LAST_VALS, **layers_only)
    pixels = outcome(name, values[0], tmp_path)

    # A map that is learned afresh has today's drafts, so the same settings are given outright.
    if name == "learn":
        given, _ = call(name, **CALLS[release](tmp_path)[name])
        assert np.array_equal(pixels, outcome(name, given, tmp_path))
    else:
        assert_as_released(release, name, pixels)


def test_xcf_map_gives_the_result_stored_beside_it():
    layers = open_layers(FIRST / "all.xcf")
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
    layers = open_layers(FIRST / "all.xcf")
    image, path = layers[name].get_image(), tmp_path / "played.gif"
    call("preview", image=image, map=layers[name], skin=layers["skin"], animation=path)
    with Image.open(path) as gif:
        assert (gif.n_frames, gif.size) == (frames, size)
        assert gif.info["duration"] == pytest.approx(milliseconds, abs=10)


def test_xcf_keeps_its_key_and_its_result_apart_from_the_frames():
    layers = open_layers(FIRST / "all.xcf")
    image = layers["key"].get_image()
    for name in ("map", "shading", "stroke", "drawn", "skin", "silhouette"):
        image.remove_layer(layers[name])

    # Were the key not marked, the smallest layer would be taken for it.
    decoy = add_layer(image, read(layers["key"])[:2, :2].copy(), "decoy")
    found, _ = call(
        "map-from-key", Gimp.RunMode.WITH_LAST_VALS, image=image, drawables=[layers["frames"]]
    )
    assert_as_released(FIRST, "map-from-key", read(found, np.uint16))

    image.remove_layer(decoy)
    if found.get_image() == image:
        image.remove_layer(found)
    inputs = {"frames": layers["frames"], "key": layers["key"]}
    converted, _ = call("map-from-key", image=image, **inputs, each_layer=True)
    assert len(converted.get_image().get_layers()) == 1


@pytest.mark.parametrize("name", ["map.png", "layers.xcf"])
def test_map_file_is_dressed_as_before(name):
    source, skin = load(FIRST / name), load(FIRST / "skin.png")
    each_layer = name == "layers.xcf"
    layer, _ = call("apply", image=source.get_image(), map=source, skin=skin, each_layer=each_layer)
    assert_as_released(
        FIRST, name, np.stack([read(each) for each in layer.get_image().get_layers()])
    )


def test_batch_reads_the_record_of_a_png(tmp_path):
    call("batch", maps=FIRST / "map.png", skins=FIRST / "skin.png", output=tmp_path)
    assert_as_released(FIRST, "map.png", frames_of(tmp_path / "map-skin.png"))


@pytest.mark.parametrize("clip", ["Slide", "Turn"])
@pytest.mark.parametrize("name", ["openvat/flag.glb", "classic/flag.fbx"])
def test_baked_set_plays_as_before(name, clip):
    layer, _ = call("vat-play", vat=FIRST / name, clip=clip, width=32, height=24)
    assert_as_released(FIRST, f"{name} {clip}", read(layer, np.uint16))


def test_character_keeps_its_gear_and_passes():
    hero, skin = load(SECOND / "hero.xcf"), load(HERO_SKIN)
    find = hero.get_image().get_layer_by_name
    assert_as_released(SECOND, "hero.xcf", dress(hero, skin, **UNSHADED))
    assert_as_released(SECOND, "shaded", dress(hero, skin))
    assert_as_released(SECOND, "shaded", dress(hero, skin, shading=find("Body: Shading")))

    find("Shield").set_visible(True)
    find("Helmet").set_visible(False)
    assert_as_released(SECOND, "other gear", dress(hero, skin, **UNSHADED))


@pytest.mark.parametrize("name", ["layers.xcf", "map.png"])
def test_rendered_map_is_dressed_as_before(name):
    assert_as_released(SECOND, name, dress(load(SECOND / name), load(HERO_SKIN)))


def test_pixel_art_keeps_its_style_and_silhouettes():
    hero, skin = load(SECOND / "pixel-art.xcf"), load(HERO_SKIN)
    assert np.array_equal(dress(hero, skin)[..., 3], expected(SECOND, "pixel-art.xcf")[..., 3])
    assert_as_released(SECOND, "unstyled", dress(hero, skin, style="plain"))


@pytest.mark.parametrize("name", ["hero.xcf", "map.png"])
def test_record_keeps_its_clips_directions_and_pivot(tmp_path, name):
    files = {"skins": HERO_SKIN, "output": tmp_path, "prefix": "hero", "contents": "sprites"}
    run("export", load(SECOND / name), **files, **UNSHADED)
    atlas, before = (Atlas(each / "hero-panda.json") for each in (tmp_path, SECOND / "export"))
    assert {"Walk_s", "Walk_n", "Attack_s", "Attack_n"} <= set(atlas.names)

    # Only the XCF has the shadow that the stored export has.
    if name == "hero.xcf":
        assert atlas.names == before.names and anchors(atlas) == anchors(before)
        assert all(np.array_equal(atlas.frames(each), before.frames(each)) for each in atlas.names)


def anchors(atlas):
    return {name: frame["anchor"] for name, frame in atlas.pages[0]["frames"].items()}


def test_learned_map_drafts_as_before_and_keeps_its_correction():
    layers = open_layers(SECOND / "learned.xcf")
    image, skin = layers["Examples"].get_image(), open_layers(SECOND / "learned-skin.xcf")["Skin"]
    assert_as_released(SECOND, "learned", dress(layers["body map"], skin))

    again, _ = call("learn", image=image, sheets=layers["Examples"], key_frames="0,4")
    assert again.get_image() == image and len(image.get_layers()) == len(layers)
    draft = dress(again, skin)[0]
    assert read(skin)[14:18, 46:50, 3].all() and not draft[14:18, 46:50, 3].any()


def test_grid_of_live_preview_is_remembered():
    """The sprites are 32 pixels wide, so no guess would give 8."""
    layers = open_layers(SECOND / "all.xcf")
    assert "Frame size: 8 × 32" in run("preview", layers["map"], skin=layers["skin"])[0]


@pytest.mark.parametrize("clip", ["Walk", "Wave"])
def test_baked_sample_plays_as_before(clip):
    layer, _ = call("vat-play", vat=SECOND / "vat/walker.glb", clip=clip, width=24, height=24)
    assert_as_released(SECOND, f"vat {clip}", read(layer, np.uint16))


def test_baking_again_replaces_the_listed_set(tmp_path):
    output = shutil.copytree(SECOND / "vat", tmp_path / "vat")
    call("vat-bake", model=SOURCE / "sample/walker.glb", output=output, fps=6.0, format="png16")
    assert not list(output.glob("*_baked*"))
    before, now = (frames_of(each / "walker_vat.png") for each in (SECOND / "vat", output))
    assert now.shape[1] > before.shape[1]


@pytest.mark.parametrize("edited", [False, True])
def test_file_list_tells_an_exports_files_from_the_users(tmp_path, edited):
    output = shutil.copytree(SECOND / "export", tmp_path / "export")
    atlas = output / "hero-panda.json"
    before = atlas.read_text() + " " * edited
    atlas.write_text(before)

    hero = load(SECOND / "hero.xcf")
    run("export", hero, skins=HERO_SKIN, output=output, contents="both", engine="web", fps=3.0)
    assert bool(list(output.glob("hero_export*"))) == edited
    assert (atlas.read_text() == before) == edited
