"""The Windows plug-in under Wine, answering GIMP. tests/windows/run-in-wine starts these."""

import json
import shutil
from urllib.parse import quote

import cv2
import numpy as np
import pytest
from document_support import Character

from gimp_support import SOURCE, Gio, call, load, new_layer, over_gray, read

RENDERS = SOURCE / "tests/renders"


def windows(path):
    """The file that a Windows GIMP would pass, which the plug-in sees as Z:\\tmp\\..."""
    return Gio.File.new_for_uri("file:///Z:" + quote(str(path)))


@pytest.fixture
def folder(tmp_path):
    home = tmp_path / "Мои спрайты"
    shutil.copytree(SOURCE / "sample/skins", home / "скины героя")
    shutil.copy(SOURCE / "sample/walker-map.png", home / "карта ходьбы.png")
    shutil.copy(SOURCE / "sample/hero.glb", home / "мой герой.glb")
    return home


def rgba(path):
    pixels = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_UNCHANGED)
    return cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGBA)


def classic(placement, skin):
    result = skin[placement[..., 1], placement[..., 0]]
    result[..., 3] = (result[..., 3].astype(int) * placement[..., 2] + 127) // 255
    return np.where(placement[..., 2:3] > 0, result, 0)


def written_twice(output, procedure, **arguments):
    """Run into an empty folder and then over its files, which must keep their names."""
    call(procedure, output=windows(output), **arguments)
    first = {path: path.stat().st_mtime_ns for path in output.iterdir()}
    report = call(procedure, output=windows(output), **arguments)[-1]
    assert set(output.iterdir()) == set(first), report
    assert all(path.stat().st_mtime_ns > time for path, time in first.items())


def test_apply_skin_is_exact_on_every_code():
    random = np.random.default_rng(1)
    placement = random.integers(0, 256, (200, 300, 4), np.uint8)
    placement[..., 3] = 255
    skin = random.integers(0, 256, (256, 256, 4), np.uint8)
    layer = new_layer(placement)
    options = {"edges": "straight", "repair": "off", "sampling": "nearest", "transfer": "none"}
    result, _ = call("apply", image=layer.get_image(), map=layer, skin=new_layer(skin), **options)
    assert np.array_equal(read(result), classic(placement, skin))


def test_apply_skin_on_defaults_gives_blenders_pixels():
    layer, skin = load(RENDERS / "maps/hard-128.png"), load(RENDERS / "skins/128.png")
    result, _ = call("apply", image=layer.get_image(), map=layer, skin=skin)
    assert np.array_equal(over_gray(read(result)), over_gray(rgba(RENDERS / "truth/hard-128.png")))


def test_batch(folder):
    maps, skins, output = folder / "карта ходьбы.png", folder / "скины героя", folder / "го тово"
    written_twice(output, "batch", maps=windows(maps), skins=windows(skins))
    (robot,) = output.glob("*robot.png")
    assert np.array_equal(rgba(robot), classic(rgba(maps), rgba(skins / "robot.png")))


@pytest.mark.parametrize("mesh", ["glb", "fbx"])
def test_bake(folder, mesh):
    output, model = folder / "го тово", windows(folder / "мой герой.glb")
    written_twice(output, "vat-bake", model=model, format="png16", mesh_format=mesh)
    sidecar = json.loads((output / "мой герой-remap_info.json").read_text())
    assert set(sidecar["animations"]) == {"Attack", "Idle", "Walk"}
    played, _ = call("vat-play", vat=windows(output / f"мой герой.{mesh}"), clip="Walk", end=1)
    assert read(played)[..., 2].any()


def test_model_to_pixel_art_atlases(folder):
    shutil.copytree(SOURCE / "sample/hero-skins", folder / "наряды")
    view = {"width": 32, "height": 32, "clips": ["Walk"], "clip_frames": 4, "gear": ["Sword"]}
    hero, _ = call("render", model=windows(folder / "мой герой.glb"), style="pixel-art", **view)
    output = folder / "го тово"
    inputs = {"image": hero.get_image(), "map": hero, "skins": windows(folder / "наряды")}
    written_twice(output, "export", prefix="герой", contents="sprites", engine="web", **inputs)
    assert len(json.loads((output / "герой-robot.json").read_text())["animations"]["Walk"]) == 4
    assert set(np.unique(rgba(output / "герой-robot.png")[..., 3])) == {0, 255}


def test_a_character_is_made_changed_and_exported(folder):
    hero = Character.make(windows(folder / "мой герой.glb"), name="герой").change(directions=8)
    output = folder / "го тово"
    written_twice(output, "export", image=hero.image, map=hero.group, engine="web")
    animations = json.loads((output / "герой-default.json").read_text())["animations"]
    assert sorted(map(len, animations.values())) == [3] * 8 + [4] * 8
    assert set(np.unique(rgba(output / "герой-default.png")[..., 3])) == {0, 255}
