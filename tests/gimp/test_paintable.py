"""The paintable skin layout."""

import re

import numpy as np
import pytest
from model.builders import Gltf
from model.looks import BLUE, RED, add_card, dress, render

from gimp_support import SOURCE, call, corpus, new_layer, psnr, read

HERO = SOURCE / "sample/hero.glb"
PAINTABLE = {"skin_layout": "paintable", "skin_size": 512}
SHOT = {"width": 64, "height": 64, "supersample": 4, "directions": 8, "pitch": 20}
GREEN = (0, 255, 0, 255)
BODY = ["Knight_" + name for name in ["ArmLeft", "ArmRight", "Body", "Head", "LegLeft", "LegRight"]]

# Each with its parts, and the height of its chest as a share of the frame from the top.
CHARACTERS = {
    "sample": (lambda: HERO, {"parts": ["Walker"], "clip": "Idle"}, 0.58),
    "knight": (lambda: corpus("characters/Knight.glb"), {"parts": BODY, "clip": "Idle"}, 0.62),
    "soldier": (lambda: corpus("characters/kenney/character-soldier.glb"), {"clip": "idle"}, 0.66),
}


def texels_of(layer, side=512):
    """Return the texel that each pixel of a map shows, or -1."""
    pixels = read(layer, np.uint16).astype(int)
    x, y = (np.minimum(pixels[..., i] * side // 65535, side - 1) for i in (0, 1))
    return np.where(pixels[..., 2] > 0, y * side + x, -1)


@pytest.mark.parametrize(
    ("name", "figure"), [("sample", 41.3), ("knight", 46.1), ("soldier", 42.4)]
)
def test_skin_has_the_look_of_the_model(name, figure):
    path = CHARACTERS[name][0]()
    own = dress(*render(path, **SHOT)[:2])
    score = psnr(dress(*render(path, **SHOT, **PAINTABLE)[:2]), own)
    print(f"{name}: {score:.1f} dB")
    assert score > figure - 0.5


@pytest.mark.parametrize("name", CHARACTERS)
def test_emblem_is_on_the_chest_and_nowhere_else(name):
    find, outfit, height = CHARACTERS[name]
    shot = {"width": 128, "height": 128, "directions": 4, **outfit, **PAINTABLE}
    layer, skin, _ = render(find(), **shot)
    front, _, back, _ = np.vsplit(texels_of(layer), 4)
    row = round(128 * height)
    y, x = divmod(front[row, 64], 512)
    painted = read(skin).copy()
    painted[y - 4 : y + 5, x - 4 : x + 5] = GREEN

    green = (dress(layer, new_layer(painted)) == GREEN).all(axis=2)
    rows, columns = np.nonzero(green[:128])
    assert len(rows) >= 9 and not green[256:384].any()
    assert abs(rows - row).max() <= 6 and abs(columns - 64).max() <= 6
    # From the sides, at most the chest's edge shows.
    assert (abs(np.nonzero(green)[0] % 128 - row) <= 6).all()
    assert len(set(front.flat) & set(back.flat) - {-1}) < 0.01 * (front >= 0).sum()


def test_skin_depends_on_the_model_and_its_size_alone():
    _, first, _ = render(HERO, **PAINTABLE)
    _, second, _ = render(HERO, clip="Attack", parts=["Sword"], yaw=70, width=48, **PAINTABLE)
    assert (read(first) == read(second)).all()
    assert {each.get_name() for each in second.get_children()} == {
        "Paint here",
        "Walker",
        "Helmet",
        "Sword",
        "Shield",
    }


def test_recoloring_a_layer_changes_its_part_alone():
    shot = {"width": 96, "height": 96, "directions": 4, **PAINTABLE}
    layer, skin, _ = render(HERO, **shot)
    shown = texels_of(layer)
    (shield,) = (each for each in skin.get_children() if each.get_name() == "Shield")
    on_its_layer = (read(shield)[..., 3] > 0).flat[shown] & (shown >= 0)

    bare = texels_of(render(HERO, parts=["Walker", "Helmet", "Sword"], **shot)[0])
    assert on_its_layer.sum() > 100
    assert not (read(shield)[..., 3] > 0).flat[bare[bare >= 0]].any()
    assert (read(skin)[..., 3].flat[shown[shown >= 0]] == 255).all()


def test_hidden_surface_has_texels_of_its_own_at_the_same_density(tmp_path):
    model = Gltf(empty=True)
    for color, node in (RED, {}), (BLUE, {"scale": [0.4, 0.4, 1], "translation": [0.3, 0.3, 0.2]}):
        card = add_card(model, name=str(color), **node)
        card["attributes"]["COLOR_0"] = model.accessor([color] * 6, "u1")
    path = model.save(tmp_path / "a.gltf")

    layer, skin, _ = render(
        path, width=200, height=200, parts=[str(RED)], **PAINTABLE | {"skin_size": 64}
    )
    pixels = dress(layer, skin)
    assert (pixels[1:-1, 1:-1] == RED).all()
    red, blue = ((read(skin) == color).all(axis=2).sum() for color in (RED, BLUE))
    assert blue / red == pytest.approx(0.16, abs=0.04)


def test_front_view_is_an_upright_picture():
    layer, report = call("render", model=HERO, frame_count=1, parts=["Walker"], **PAINTABLE)
    shown = texels_of(layer)
    rows, columns = np.nonzero(shown >= 0)
    y, x = np.divmod(shown[rows, columns], 512)
    texels, pixels = (
        float(re.search(each, report)[1])
        for each in (r"([\d.]+) pixels to a", r"is ([\d.]+) pixels")
    )
    scale = texels / pixels
    astray = np.hypot(
        *(a - scale * b - np.median(a - scale * b) for a, b in ((x, columns), (y, rows)))
    )
    assert np.median(astray) < 8
