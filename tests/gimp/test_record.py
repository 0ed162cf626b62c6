"""What becomes of a map's record when the map is saved, exported or edited."""

import re

import numpy as np
import pytest

from gimp_support import SOURCE, Gimp, Gio, call, load, read, save

pytestmark = pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-render"), reason="built without models"
)

AS_RECORDED = "read as recorded"


@pytest.fixture
def rendered():
    """Four frames in two directions, 32 pixels a side once shrunk."""
    model = Gio.File.new_for_uri("resource:///org/skinmap/walker.glb")
    size = {"width": 32, "height": 32, "supersample": 2}
    return call("render", model=model, frame_count=4, directions=2, yaw=30, **size)[0]


def apply(layer):
    skin = load(SOURCE / "sample/skins/ranger.png")
    result, report = call("apply", image=layer.get_image(), drawables=[layer], map=layer, skin=skin)
    return read(result), report


@pytest.mark.parametrize("name", ["map.xcf", "map.png"])
def test_record_survives_a_file(rendered, name, tmp_path):
    # As File > Overwrite, this takes the settings that the export dialog would start on.
    file = Gio.File.new_for_path(str(tmp_path / name))
    assert Gimp.file_save(Gimp.RunMode.WITH_LAST_VALS, rendered.get_image(), file)
    pixels, report = apply(load(tmp_path / name))
    assert AS_RECORDED in report
    assert pixels.shape == (64, 128, 4)
    np.testing.assert_array_equal(pixels, apply(rendered)[0])


def test_export_after_reopening_the_xcf(rendered, tmp_path):
    save(rendered.get_image(), tmp_path / "map.xcf")
    file = Gio.File.new_for_path(str(tmp_path / "map.png"))
    assert Gimp.file_save(Gimp.RunMode.WITH_LAST_VALS, load(tmp_path / "map.xcf").get_image(), file)
    assert AS_RECORDED in apply(load(tmp_path / "map.png"))[1]


def test_touch_ups_and_copies_keep_it(rendered):
    layer = rendered.get_image().duplicate().get_layers()[0]
    layer.set_name("Renamed")
    Gimp.context_set_brush_size(6)
    Gimp.pencil(layer, [30, 10, 34, 50])
    assert not np.array_equal(read(layer), read(rendered))
    assert AS_RECORDED in apply(layer)[1]


def scale_and_back(image):
    image.scale(300, 150)
    image.scale(256, 128)


@pytest.mark.parametrize(
    ("edit", "words", "shape"),
    [
        (lambda image: image.scale(128, 64), "scaled, turned or cut", (32, 64)),
        (lambda image: image.flip(Gimp.OrientationType.HORIZONTAL), "flipped", (64, 128)),
        (lambda image: image.flip(Gimp.OrientationType.VERTICAL), "flipped", (64, 128)),
        (lambda image: image.rotate(Gimp.RotationType.DEGREES180), "flipped", (64, 128)),
        (lambda image: image.rotate(Gimp.RotationType.DEGREES90), "turned", (128, 64)),
        (scale_and_back, "values have changed|redrawn", (64, 128)),
    ],
)
def test_edits_leave_no_record_that_lies(rendered, edit, words, shape):
    edit(rendered.get_image())
    pixels, report = apply(rendered)
    assert re.search(f"Warning: .*({words})", report)
    assert pixels.shape[:2] == shape


@pytest.mark.parametrize(
    ("text", "words"), [('{"version":2,"wid', "damaged"), ('{"version":9}', "later version")]
)
def test_unreadable_record_gets_a_warning(rendered, text, words):
    rendered.attach_parasite(
        Gimp.Parasite.new("skinmap-sheet", 1, f"skinmap-sheet {text}".encode())
    )
    pixels, report = apply(rendered)
    assert words in report
    assert pixels.shape == (64, 128, 4)  # Its stamps still know the supersampling.
