"""A paintable skin fits every frame size, and a warning names any layout that it does not fit."""

import numpy as np
import pytest
from export_support import needs_models, run
from model.builders import Gltf
from model.looks import add_card, render
from PIL import Image

from gimp_support import SOURCE, call, load, new_layer, pdb, read, save

pytestmark = needs_models

HERO = SOURCE / "sample/hero.glb"
PAINTABLE = {"skin_layout": "paintable"}


def report_of(map, skin):
    return run("apply", map, skin=skin, destination="new-image")[1]


def forget_layout(map):
    """Make it a map as older releases stored it."""
    parasite = map.get_parasite("skinmap-sheet")
    text = bytes(parasite.get_data()).replace(b"\n ", b"").replace(b'"layout"', b'"unused"')
    map.attach_parasite(parasite.new("skinmap-sheet", parasite.get_flags(), list(text)))
    return map


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """Maps and skins of the sample at two skin sizes."""
    folder = tmp_path_factory.mktemp("layouts")
    for side in 128, 256:
        map, skin, _ = render(HERO, skin_size=side, directions=2, **PAINTABLE)
        save(map.get_image(), folder / f"map-{side}.xcf")
        save(skin.get_image(), folder / f"skin-{side}.xcf")
        options = {"include_comment": True, "include_thumbnail": False}
        path = folder / f"skin-{side}.png"
        pdb("file-png-export", run_mode=1, image=skin.get_image(), file=path, **options)
        # With the guide, as it was exported, but with no comment.
        bare = Image.fromarray(np.asarray(Image.open(path)))
        bare.save(folder / f"bare-{side}.png")
        white = Image.new("RGBA", bare.size, "white")
        flat = Image.alpha_composite(white, Image.fromarray(read(skin)))
        flat.convert("RGB").save(folder / f"flat-{side}.png")
    return folder


def bottom(path):
    return load(path).get_image().get_layers()[-1]


def test_a_skin_fits_a_render_of_another_frame_size():
    _, skin, _ = render(HERO, width=64, height=64, **PAINTABLE)
    map, own, _ = render(HERO, width=96, height=96, **PAINTABLE)
    sprites, report = run("apply", map, skin=skin, destination="new-image")
    assert np.array_equal(read(sprites), read(run("apply", map, skin=own)[0]))
    assert "Warning" not in report


@pytest.mark.parametrize("name", ["skin-{}.xcf", "skin-{}.png", "bare-{}.png", "flat-{}.png"])
def test_a_skin_of_another_size_is_offered_that_size(name, stored, tmp_path):
    map = load(stored / "map-256.xcf")
    for side in 128, 256:
        path = stored / name.format(side)
        reports = [
            report_of(map, bottom(path)),
            run("preview", map, skin=bottom(path))[0],
            call("batch", maps=stored / "map-256.xcf", skins=path, output=tmp_path / "batch")[-1],
            run("export", map, skins=path, output=tmp_path / f"{side}", engine="web")[-1],
        ]
        for report in reports:
            assert ("Warning" in report) == (side == 128), report
            assert ("again with Skin size 128" in report and "for 256" in report) == (side == 128)


def test_a_map_that_records_no_layout_is_judged_by_its_holes(stored):
    map = forget_layout(load(stored / "map-256.xcf"))
    assert "with Skin size 128" in report_of(map, bottom(stored / "skin-128.xcf"))
    assert "Warning" not in report_of(map, bottom(stored / "skin-256.xcf"))


def test_a_scaled_erased_or_freely_painted_skin_is_no_other_layout(stored):
    map = load(stored / "map-256.xcf")
    own = read(bottom(stored / "skin-256.xcf"))
    erased, daubed = own.copy(), np.zeros_like(own)
    erased[:, :40] = 0
    daubed[:70] = 200, 0, 0, 255
    noise = np.random.default_rng(1).integers(1, 256, (64, 64, 4), np.uint8)
    for pixels in own.repeat(2, 0).repeat(2, 1), erased, daubed, noise:
        assert "laid out" not in report_of(map, new_layer(pixels))

    scaled = bottom(stored / "skin-256.xcf")
    scaled.get_image().scale(512, 512)
    assert "Warning" not in report_of(map, scaled)


def test_a_mesh_that_was_added_is_named(tmp_path):
    model = Gltf(empty=True)
    add_card(model, name="body", scale=[1, 2, 1])
    before = model.save(tmp_path / "before.gltf")
    add_card(model, name="wings", scale=[3, 1, 1], translation=[-1, 2, 0])
    _, skin, _ = render(before, skin_size=64, **PAINTABLE)
    map, own, _ = render(model.save(tmp_path / "after.gltf"), skin_size=64, **PAINTABLE)

    report = report_of(map, skin)
    assert "(parts: 1, triangles: 2, Skin size: 64) than the map (parts: 2, triangles: 4," in report
    assert "seems to be laid out for another shape" in report_of(map, new_layer(read(skin)))
    assert "Warning" not in report_of(map, own)
