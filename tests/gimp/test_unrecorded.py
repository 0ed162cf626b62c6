"""What Apply Skin makes of maps with no record. True pictures come from mending/recipe.py."""

import cv2
import numpy as np
import pytest
from mending.make_set import take_samples
from mending.recipe import SUPERSAMPLE, store, true_picture
from unrecorded_support import (
    SIDE,
    grid,
    lens_pair,
    opaque,
    render,
    shape,
    swatch_model,
    swatch_skin,
)

from gimp_support import call, corpus, load, new_layer, psnr, read

# Decibels. A wrong curve scores under 20.
RIGHT = 26
CURVES = {"srgb": "“sRGB”", "srgb-edges": "“sRGB on edges”"}
SWATCHES = {
    "spread": [(0, 6), (5, 1), (2, 2), (7, 5), (1, 0), (4, 7)],
    "pale": [(4, 7), (7, 3), (5, 5), (7, 7), (3, 6), (6, 2)],
}


def apply(placement, skin, **options):
    placement = new_layer(placement) if isinstance(placement, np.ndarray) else placement
    layer, report = call(
        "apply", image=placement.get_image(), map=placement, skin=new_layer(skin), **options
    )
    return read(layer), report


def noise(width=256, height=256):
    return opaque(np.random.default_rng(1).integers(0, 256, (height, width, 3), np.uint8))


def assert_right_or_offered(placement, skin, truth, way):
    """Either the result is right, or the curve that the warning names makes it so."""
    result, report = apply(placement, opaque(skin))
    assert (psnr(result, truth) > RIGHT) != (f"set Tone curve to {CURVES[way]}" in report)

    result, report = apply(placement, opaque(skin), transfer=way)
    assert psnr(result, truth) > RIGHT and "Warning" not in report


@pytest.fixture(scope="module", params=SWATCHES)
def swatches(request):
    samples = swatch_model(SWATCHES[request.param])
    return samples, true_picture(samples, swatch_skin())


@pytest.mark.parametrize("way", CURVES)
@pytest.mark.parametrize("transparent", [False, True])
def test_flat_swatches_are_right_or_offer_the_other_curve(swatches, way, transparent):
    samples, truth = swatches
    assert_right_or_offered(render(samples, way, transparent), swatch_skin(), truth, way)


@pytest.mark.parametrize("transparent", [False, True])
def test_raw_swatches_are_not_warned_of(swatches, transparent):
    samples, truth = swatches
    result, report = apply(render(samples, "none", transparent), opaque(swatch_skin()))
    assert psnr(result, truth) > RIGHT and "Warning" not in report


@pytest.mark.slow
def test_knight_through_a_curve():
    samples, skin = take_samples(
        corpus("characters/Knight.glb"), directions=1, pitch=20, open_skin=True
    )
    skin = cv2.resize(skin, (256, 256), interpolation=cv2.INTER_AREA)
    truth = true_picture(samples, skin)
    for way in CURVES:
        assert_right_or_offered(render(samples, way), skin, truth, way)
    assert "set Tone curve to Linearized" in apply(render(samples, "linearized"), opaque(skin))[1]


@pytest.mark.parametrize("way", CURVES)
def test_a_layout_that_tells_is_read_without_a_warning(way):
    samples = shape("card")
    result, report = apply(render(samples, way), opaque(swatch_skin()))
    assert psnr(result, true_picture(samples, swatch_skin())) > RIGHT and "Warning" not in report


@pytest.mark.parametrize("name", ["card", "tube", "ball"])
def test_seamless_render_on_transparency_is_filtered(name):
    samples, skin = shape(name), cv2.GaussianBlur(noise()[..., :3], (0, 0), 0.5)
    placement, truth = render(samples, "none", transparent=True), true_picture(samples, skin)
    result, report = apply(placement, opaque(skin))
    plain = opaque(skin)[placement[..., 1], placement[..., 0]]
    plain[..., 3] = placement[..., 3]
    assert psnr(result, truth) > psnr(plain, truth) + 6 and "Warning" not in report


@pytest.mark.parametrize(("name", "way"), [("sword_1handed", "none"), ("staff", "srgb-edges")])
def test_thin_parts_are_no_damage(name, way):
    view = {"directions": 4, "yaw": 10, "pitch": 20, "open_skin": False}
    samples, _ = take_samples(corpus(f"props/{name}.gltf"), **view)
    report = apply(render(samples[::2, ::2], way), noise())[1]
    assert "cannot be undone" not in report and "premultiplied edges" in report


@pytest.mark.parametrize("name", ["gradient", "enlarged", "card", "tube", "ball"])
@pytest.mark.parametrize("channel", [2, 3])
def test_soft_cutout_keeps_the_classic_lookup(name, channel):
    if name in ("gradient", "enlarged"):
        rows, columns = np.mgrid[:SIDE, :SIDE] // (3 if name == "enlarged" else 1)
        placement = np.uint8(np.dstack([columns, rows, 255 * (np.hypot(*grid(0, SIDE)) < 0.8)]))
    else:
        middle = slice(SUPERSAMPLE // 2, None, SUPERSAMPLE)
        placement = np.uint8(shape(name)[middle, middle] >> 8)
    soft = store(2 * cv2.GaussianBlur(placement[..., 2] / 255, (0, 0), 0.8) - 1)
    placement = opaque(placement)
    placement[..., channel] = soft

    result, _ = apply(placement, noise())
    assert np.array_equal(result[..., 3], soft)
    assert np.array_equal(
        result[soft > 0, :3], noise()[placement[..., 1], placement[..., 0]][soft > 0, :3]
    )


@pytest.mark.parametrize("stored", ["8-bit", "16-bit", "float", "exr"])
def test_second_map_in_blue_and_alpha(stored, tmp_path):
    placement = lens_pair({"8-bit": np.uint8, "16-bit": np.uint16}.get(stored, np.float32))
    if stored == "exr":
        assert cv2.imwrite(str(tmp_path / "lens.exr"), placement[..., [2, 1, 0, 3]])
        placement = load(tmp_path / "lens.exr")
    rows, columns = np.mgrid[:256, :256]
    skin = opaque(np.uint8(np.dstack([columns, rows, rows])))
    assert "set Coverage to None" in apply(placement, skin)[1]

    result, report = apply(placement, skin, coverage="none")
    assert "Warning" not in report and (result[..., 3] == 255).all()
    assert np.abs(result[..., :2] - 255 * lens_pair()[..., :2]).max() < 2


@pytest.mark.parametrize("channels", [[2], [3], [2, 3]])
def test_a_fade_is_no_second_map(channels):
    placement = lens_pair()
    placement[..., 2:] = 1
    placement[..., channels] = placement[..., :1]
    assert "Warning" not in apply(placement, noise())[1]


@pytest.mark.parametrize(("width", "height"), [(128, 128), (192, 64), (576, 256), (1024, 512)])
@pytest.mark.parametrize("margin", [0, 20])
def test_gradient_of_a_sheets_size(width, height, margin):
    sheet = noise(width, height)
    rows, columns = np.mgrid[:height, :width] % 64
    sheet[np.hypot(rows - 32, columns - 32) > 12] = 0
    gradient, _ = call("gradient", width=width, height=height)
    gradient.resize(width + margin, height, 0, 0)
    gradient.get_image().resize_to_layers()

    result, report = apply(gradient, sheet)
    assert np.array_equal(result[:, :width], sheet) and "Warning" not in report
    assert "100% of the map lands where the skin is transparent" in apply(gradient, 0 * sheet)[1]


def test_empty_texels_are_counted_all_over_the_map():
    """Only the skin's columns that begin a block of the survey are empty."""
    rows, columns = np.mgrid[:512, :512]
    placement = np.uint8(np.dstack([columns % 256, rows % 256, np.full_like(rows, 255)]))
    placement[480:] = 0
    skin = noise()
    skin[:, ::32] = 0
    assert "Warning" not in apply(opaque(placement), skin)[1]
