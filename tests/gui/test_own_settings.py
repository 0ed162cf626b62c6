"""A dialog starts on what belongs to the picture at hand, and leaves no path in it."""

import json

import numpy as np
import pytest
from export_support import needs_models, render_hero
from PIL import Image
from release_support import accept, on

from gimp_support import CallError, Gimp, add_layer, call, load, new_layer, read, save
from gui_support import drive, is_open

EXPORT = "^Export for Game Engine$"
SIDE = 16
GREEN, ORANGE = (10, 200, 30, 255), (250, 120, 10, 255)


def put_map(path, rows):
    y, x = np.mgrid[:SIDE, :SIDE]
    pixels = np.dstack([x, y, np.full_like(x, 255)]) * (y < rows)[..., None]
    Image.fromarray(pixels.astype("u1")).save(path)
    return path


def put_skin(path, color):
    Image.new("RGBA", (SIDE, SIDE), color).save(path)
    return path


def saved_bytes(layer, folder):
    save(layer.get_image(), folder / "saved.xcf")
    return (folder / "saved.xcf").read_bytes()


def hint_of(selected, picture):
    """Return what the Export dialog asks for, or None."""
    found = []

    def actions(window):
        window.settle()
        window.screenshot(picture)
        found.append(window.find_text("^Choose a.*"))
        window.key("Escape")

    with pytest.raises(CallError):
        drive("export", EXPORT, actions, **on(selected))
    return found[0] and found[0][0]


@pytest.mark.slow
def test_export_settings_belong_to_the_character(tmp_path):
    secret = tmp_path / "secret"
    secret.mkdir()
    load(put_skin(secret / "green.png", GREEN))
    knight = load(put_map(secret / "knight.png", 8))
    more = put_skin(secret / "orange.png", ORANGE)
    drive("export", EXPORT, accept, **on(knight), output=secret / "a", skins=more, prefix="sir")
    first = sorted(path.name for path in (secret / "a").iterdir())
    assert "sir-orange.png" in first

    def type_folder(window):
        window.settle()
        window.screenshot("export-second")
        assert window.find_text("Choose an output folder")
        window.key("alt+d")
        window.type(str(secret / "b"))
        accept(window)

    drive("export", EXPORT, type_folder, **on(load(put_map(secret / "mage.png", 12))))
    assert (secret / "b/mage_map.png").exists() and not list(secret.glob("b/*orange*"))

    # Saved under another name and reopened, the first still has all three.
    assert b"secret" not in saved_bytes(knight, tmp_path)
    knight.get_image().delete()
    (secret / "a").rename(secret / "gone")
    knight = load(tmp_path / "saved.xcf")
    drive("export", EXPORT, accept, **on(knight))
    assert sorted(path.name for path in (secret / "a").iterdir()) == first

    report = call("export", Gimp.RunMode.WITH_LAST_VALS, **on(knight))[0]
    assert "Replaced: sir-" in report


@pytest.mark.slow
def test_another_map_in_the_dialog_brings_its_own_folder(tmp_path):
    load(put_skin(tmp_path / "green.png", GREEN))
    knight = load(put_map(tmp_path / "knight.png", 8))
    drive("export", EXPORT, accept, **on(knight), output=tmp_path / "a", prefix="sir")
    load(put_map(tmp_path / "mage.png", 12))

    def actions(window):
        window.key("alt+m", "Home", "Down")  # The list starts with None.
        window.wait_for_text("Choose an output folder")
        window.key("Down")
        accept(window)

    assert "Replaced: sir_map" in drive("export", EXPORT, actions, **on(knight))[0]


def test_live_preview_leaves_no_path(tmp_path):
    load(put_skin(tmp_path / "green.png", GREEN))
    map = load(put_map(tmp_path / "map.png", 8))
    arguments = on(map) | {"animation": tmp_path / "secret.gif"}
    drive("preview", "^Live Preview$", lambda window: window.key("Escape"), **arguments)
    saved = saved_bytes(map, tmp_path)
    assert b"plug-in-skinmap-preview-last" in saved and b"secret" not in saved


@pytest.mark.slow
def test_a_pairing_of_version_1_finds_its_skin_by_the_file(tmp_path):
    """Without it, the decoy would win by its name."""
    save(new_layer(np.full((SIDE, SIDE, 4), ORANGE, np.uint8)).get_image(), tmp_path / "other.xcf")
    Gimp.get_images()[0].delete()
    skin = load(tmp_path / "other.xcf")
    map = load(put_map(tmp_path / "hero.png", SIDE))
    load(put_skin(tmp_path / "hero skin.png", GREEN))
    pairing = {
        "map": {"token": "t", "tattoo": map.get_tattoo()},
        "skin": {"file": (tmp_path / "other.xcf").as_uri(), "tattoo": skin.get_tattoo()},
    }
    text = json.dumps({"version": 1, "token": "t", "pairings": [pairing]})
    map.get_image().attach_parasite(Gimp.Parasite.new("skinmap-pairings", 1, list(text.encode())))

    assert (read(drive("apply", "^Apply Skin$", accept, **on(map))[0]) == ORANGE).all()
    assert tmp_path.name.encode() not in saved_bytes(map, tmp_path)


@needs_models
@pytest.mark.slow
def test_a_skin_is_not_a_map():
    options = {"clips": ["Walk"], "play_once": [], "clip_frames": 1, "directions": 1, "gear": []}
    render_hero(**options, open_skin=True, skin_layout="paintable").get_image().delete()
    (image,) = Gimp.get_images()
    new_layer(np.full((SIDE, SIDE, 4), GREEN, np.uint8))
    assert hint_of(image.get_layer_by_name("Paint here"), "export-skin").startswith(
        "Choose a character"
    )


def test_nor_is_a_lone_picture():
    image = new_layer(np.full((SIDE, SIDE, 4), GREEN, np.uint8)).get_image()
    strokes = add_layer(image, np.full((4, 4, 4), ORANGE, np.uint8))
    assert hint_of(strokes, None).startswith("Choose a character")


def test_the_gradient_starts_on_a_new_image():
    picture = new_layer(np.full((300, 400, 4), GREEN, np.uint8))

    def actions(window):
        window.settle()
        window.screenshot("gradient-new-image")
        window.key("alt+o")

    layer, _ = drive("gradient", "^UV Gradient$", actions, **on(picture))
    assert (layer.get_image().get_width(), layer.get_image().get_height()) == (256, 256)
    assert picture.get_image().get_layers() == [picture]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["apply", "template", "paint-back"])
def test_other_dialogs_open_with_no_map(name):
    skin = new_layer(np.full((SIDE, SIDE, 4), GREEN, np.uint8))
    title = {"apply": "^Apply Skin$", "template": "^Skin Template$", "paint-back": "^Paint Back$"}

    def actions(window):
        window.settle()
        window.key("alt+o")
        window.settle()
        assert is_open(title[name])
        window.screenshot(f"{name}-no-map")
        window.key("Escape")

    with pytest.raises(CallError):
        drive(name, title[name], actions, **on(skin))
