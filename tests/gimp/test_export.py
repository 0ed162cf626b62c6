"""The exported map, and each engine's shader, against Apply Skin."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from engine_support import glsl_program, run_godot, set_unity_texture, unity_program

from gimp_support import SOURCE, CallError, call, load, new_layer, over_gray, psnr, read

SAMPLE = SOURCE / "sample"
QUAD = np.array([(-1, -1, 0), (1, -1, 0), (-1, 1, 0), (1, 1, 0)])
RENDERS = SOURCE / "tests/renders"


def run(name, map, skin, **arguments):
    return call(name, image=map.get_image(), drawables=[map], map=map, skin=skin, **arguments)


def stored(path):
    return read(load(path), np.uint16) / 65535


def draw_glsl(stem, map, skin, **more):
    program = glsl_program(stem)
    program.set(map=map, skin=skin, **more)
    program.set_attributes(QUAD, QUAD, QUAD[:, :2] * (0.5, -0.5) + 0.5)
    return program.draw(*map.shape[1::-1])


def draw_unity(stem, map, skin, light=None):
    program = unity_program(stem)
    set_unity_texture(program, "_MainTex", map)
    if light is not None:
        set_unity_texture(program, "_Light", light)
    set_unity_texture(program, "_Skin", skin)
    program.set_attributes(QUAD, np.ones((4, 4)), QUAD[:, :2] * 0.5 + 0.5)
    return program.draw(*map.shape[1::-1])


def draw_godot(stem, map, skin, **more):
    code = stem.with_name(f"{stem.name}_godot3.gdshader").read_text()
    job = {"width": map.shape[1], "height": map.shape[0], "sprite": map, "code": code}
    return run_godot(stem.parent, [{**job, "parameters": {"skin": skin, **more}}])[0]


@pytest.mark.parametrize("draw", [draw_glsl, draw_unity, draw_godot])
@pytest.mark.parametrize(("width", "height", "dtype"), [(256, 40, np.uint8), (700, 300, np.uint16)])
def test_shader_dresses_the_map_in_another_skin(tmp_path, draw, width, height, dtype):
    random = np.random.default_rng(3)
    first, second = random.integers(0, 256, (2, height, width, 4), np.uint8)
    x, y = random.integers(0, width, (24, 32)), random.integers(0, height, (24, 32))
    x[0, :2], y[0, :2] = (0, width - 1), (0, height - 1)
    coverage = random.choice([0, 0.4, 1, 1], x.shape)
    place = (x / 255, y / 255) if dtype == np.uint8 else ((x + 0.5) / width, (y + 0.5) / height)
    pixels = (np.dstack([*place, coverage, np.ones_like(x)]) * np.iinfo(dtype).max).round()

    plain = {"sampling": "nearest", "repair": "off", "edges": "straight", "transfer": "none"}
    run(
        "export",
        new_layer(pixels.astype(dtype), "hero"),
        new_layer(first),
        output=tmp_path,
        **plain,
    )
    assert (read(load(tmp_path / "hero_skin.png")) == first).all()
    assert (tmp_path / "hero_map.exr").exists() == (dtype == np.uint16)

    picture = draw(tmp_path / "hero_map", stored(tmp_path / "hero_map.png"), second / 255)
    expected = second[y, x] * np.dstack([np.ones((24, 32, 3)), coverage])
    assert np.abs(over_gray(picture * 255) - over_gray(expected)).max() < 1.5


@pytest.mark.parametrize("draw", [draw_glsl, draw_unity, draw_godot])
def test_shader_shows_the_shading(tmp_path, draw):
    map, skin = load(RENDERS / "maps/hard-256.png"), load(RENDERS / "skins/256.png")
    options = {"shading": load(RENDERS / "maps/shading.png"), "sampling": "nearest"}
    run("export", map, skin, output=tmp_path, prefix="lit", **options)
    light = stored(tmp_path / "lit_light.png")
    picture = draw(
        tmp_path / "lit_map", stored(tmp_path / "lit_map.png"), read(skin) / 255, light=light
    )
    expected = read(run("apply", map, skin, **options)[0])
    assert np.abs(over_gray(picture * 255) - over_gray(expected)).max() < 3
    assert psnr(read(run("apply", map, skin, sampling="nearest")[0]), expected) < 25


def test_sample_map_keeps_its_texels_and_its_grid(tmp_path):
    map, skin = load(SAMPLE / "walker-map.png"), load(SAMPLE / "skins/robot.png")
    run("export", map, skin, output=tmp_path, engine="unity", prefix="walker-map")
    endings = ["map.png", "map.txt", "map_unity.shader", "skin.png"]
    assert sorted(p.name for p in tmp_path.iterdir()) == [f"walker-map_{e}" for e in endings]
    assert "frames of 128 x 128" in (tmp_path / "walker-map_map.txt").read_text()

    again = run("apply", load(tmp_path / "walker-map_map.png"), skin)[0]
    assert (over_gray(read(again)) == over_gray(read(run("apply", map, skin)[0]))).all()


@pytest.mark.parametrize(("name", "gain"), [("antialiased-256", 3), ("srgb-view-256", 3)])
def test_cleaning_helps_a_plain_lookup(tmp_path, name, gain):
    map, skin = load(RENDERS / f"maps/{name}.png"), load(RENDERS / "skins/256.png")
    run("export", map, skin, output=tmp_path, engine="glsl", prefix=name)
    truth, texels, raw = read(load(RENDERS / "truth/256.png")), read(skin), read(map)

    before = texels[raw[..., 1], raw[..., 0]] * np.dstack(
        [np.ones_like(raw[..., :3]), raw[..., 2] / 255]
    )
    stem = tmp_path / f"{name}_map"
    after = draw_glsl(stem, stored(f"{stem}.png"), texels / 255) * 255
    print(f"{name}: {psnr(before, truth):.1f} dB as rendered, {psnr(after, truth):.1f} cleaned")
    assert psnr(after, truth) > psnr(before, truth) + gain


def test_only_an_earlier_export_is_replaced(tmp_path):
    skin = shutil.copy(SAMPLE / "skins/robot.png", tmp_path / "hero_skin.png")
    for _ in range(2):
        run("export", load(SAMPLE / "walker-map.png"), load(skin), output=tmp_path, prefix="hero")
    assert skin.read_bytes() == (SAMPLE / "skins/robot.png").read_bytes()
    assert {p.name for p in tmp_path.glob("*_skin.png")} == {skin.name, "hero_export_skin.png"}


def test_supersampled_map_shrinks_without_blending_islands(tmp_path):
    pixels = np.zeros((2, 4, 4), np.uint8)
    pixels[..., 3] = 255
    pixels[:, :2, :3] = (10, 20, 255)
    pixels[1, 1, :2] = (200, 90)
    pixels[0, 3, :3] = (7, 8, 255)
    skin = new_layer(np.full((256, 256, 4), 255, np.uint8))
    run(
        "export",
        new_layer(pixels, "m"),
        skin,
        output=tmp_path,
        downscale=2,
        sampling="nearest",
        repair="off",
    )
    assert read(load(tmp_path / "m_map.png")).tolist() == [[[10, 20, 255, 255], [7, 8, 64, 255]]]


@pytest.mark.parametrize("draw", [draw_glsl, draw_unity, draw_godot])
def test_layer_name_cannot_leave_the_folder_or_break_a_shader(tmp_path, draw):
    pixels = np.full((2, 2, 4), (1, 1, 255, 255), np.uint8)
    skin = np.zeros((2, 2, 4), np.uint8)
    skin[1, 1] = 255, 0, 0, 255
    run("export", new_layer(pixels, '../a"\n}*/'), new_layer(skin), output=tmp_path / "out")
    assert [p.name for p in tmp_path.iterdir()] == ["out"]
    assert all(p.name.startswith("_") for p in (tmp_path / "out").iterdir())

    (map,) = (tmp_path / "out").glob("*_map.png")
    stem = map.with_suffix("")
    assert np.abs(draw(stem, stored(map), skin / 255) - (1, 0, 0, 1)).max() < 0.01
    # Only Unity reads the lines around its shader's program, and the name is in one of them.
    assert re.search(r'^Shader "[\w/]+"$', Path(f"{stem}_unity.shader").read_text(), re.M)


def test_output_that_is_a_file_is_refused(tmp_path):
    pixels = np.full((2, 2, 4), (1, 1, 255, 255), np.uint8)
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(CallError, match="taken"):
        run("export", new_layer(pixels), new_layer(pixels), output=tmp_path / "taken")
    assert (tmp_path / "taken").read_text() == "mine"
