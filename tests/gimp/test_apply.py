"""Apply Skin on layers of every kind. Expected pixels come from NumPy indexing or by hand."""

import cv2
import numpy as np
import pytest

from gimp_support import SOURCE, CallError, Gimp, Gio, add_layer, call, load, new_layer, read, save

RED, GREEN, BLUE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]
CLEAR = [0, 0, 0, 0]
WALKER, RANGER = SOURCE / "sample/walker-map.png", SOURCE / "sample/skins/ranger.png"


def random_skin(width=64, height=48):
    return np.random.default_rng(1).integers(0, 256, (height, width, 4), np.uint8)


def opaque_skin(width=64, height=48):
    return random_skin(width, height) | np.uint8([0, 0, 0, 255])


def random_map(width=70, height=50):
    return np.random.default_rng(2).integers(
        [0, 0, 1, 255], [64, 48, 256, 256], (height, width, 4), np.uint8
    )


def classic(placement, skin):
    result = skin[placement[..., 1], placement[..., 0]]
    result[..., 3] = (result[..., 3].astype(int) * placement[..., 2] + 127) // 255
    result[placement[..., 2] == 0] = 0
    return result


def apply(placement, skin, **options):
    """Take arrays or layers; return the new layer and the report."""
    placement = new_layer(placement, "map") if isinstance(placement, np.ndarray) else placement
    skin = new_layer(skin, "skin") if isinstance(skin, np.ndarray) else skin
    return call("apply", image=placement.get_image(), map=placement, skin=skin, **options)


def pixels(placement, skin, **options):
    return read(apply(placement, skin, **options)[0])


def row(*colors):
    return np.uint8([colors])


def float_map(*coordinates, v=0.5):
    return np.float32([[[u, v, 1, 1] for u in coordinates]])


def profile(kind):
    return getattr(Gimp.ColorProfile, f"new_rgb_{kind}")()


def test_classic_lookup_is_bit_exact_on_defaults():
    layer, report = apply(random_map(), random_skin())
    assert np.array_equal(read(layer), classic(random_map(), random_skin()))
    assert layer.get_name() == "map + skin"
    assert "pixel numbers" in report and "Warning" not in report


@pytest.mark.parametrize(
    "precision",
    [
        "U16_NON_LINEAR",
        "U16_LINEAR",
        "U32_NON_LINEAR",
        "HALF_LINEAR",
        "FLOAT_NON_LINEAR",
        "FLOAT_LINEAR",
    ],
)
def test_promoted_map_is_still_that_map(precision):
    placement = new_layer(random_map())
    placement.get_image().convert_precision(getattr(Gimp.Precision, precision))
    layer, _ = apply(placement, random_skin(), destination="new-image")
    assert np.array_equal(read(layer), classic(random_map(), random_skin()))


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
@pytest.mark.parametrize(("width", "depth"), [(256, "8"), (300, "16"), (37, "float")])
def test_gradient_returns_the_skin(dtype, width, depth):
    skin = np.random.default_rng(3).random((20, width, 4))
    skin = (skin if dtype == np.float32 else skin * np.iinfo(dtype).max).astype(dtype)
    skin[3:9, :, 3] = 0
    gradient, _ = call("gradient", width=width, height=20, depth=depth)
    assert np.array_equal(read(apply(gradient, skin)[0], dtype), skin)


def test_indexed_inputs_without_alpha():
    placement, skin = random_map(12, 12), opaque_skin(64, 48) & np.uint8([192, 192, 192, 255])
    placement[..., 2] = 255
    layers = [new_layer(placement), new_layer(skin)]
    for layer in layers:
        layer.flatten()
        layer.get_image().convert_indexed(
            0, Gimp.ConvertPaletteType.GENERATE, 256, False, False, ""
        )
    result, _ = apply(*layers)
    assert np.array_equal(read(result), classic(placement, skin))
    assert result.get_image() != layers[0].get_image()


def test_a_profile_does_not_touch_a_map():
    placement = new_layer(random_map())
    placement.get_image().set_color_profile(profile("adobe"))
    assert np.array_equal(pixels(placement, random_skin()), classic(random_map(), random_skin()))


def test_a_skin_is_color():
    skin = new_layer(row([100, 150, 100, 255]))
    skin.get_image().set_color_profile(profile("adobe"))
    # By Adobe RGB's gamma of 2.2 and its matrix to sRGB.
    assert np.abs(pixels(row(BLUE), skin)[0, 0] - np.array([66, 151, 97, 255])).max() <= 1


def test_result_lies_above_the_map_at_its_offset():
    image = Gimp.Image.new(200, 100, Gimp.ImageBaseType.RGB)
    placement = add_layer(image, random_map(), "walk.png", (30, -7))
    skin = add_layer(image, random_skin(), "<b>ünï & %s", (101, 9))
    layer, _ = call("apply", image=image, drawables=[placement], skin=skin)
    assert np.array_equal(read(layer), classic(random_map(), random_skin()))
    assert layer.get_offsets()[1:] == (30, -7)
    assert layer.get_name() == "walk + <b>ünï & %s"
    assert [(each, each.get_visible()) for each in image.get_layers()] == [
        (skin, False),
        (layer, True),
        (placement, False),
    ]


def test_inputs_can_stay_visible():
    placement = new_layer(random_map())
    apply(placement, random_skin(), hide_inputs=False)
    assert placement.get_visible()


def open_as_layer(image, path):
    layer = Gimp.file_load_layer(
        Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(str(path))
    )
    image.insert_layer(layer, None, 0)
    return layer


@pytest.mark.parametrize("alpha", [True, False])
@pytest.mark.parametrize("offset", [(0, 0), (192, 64)])
def test_open_as_layers_then_grown_to_the_canvas(offset, alpha):
    expected = classic(read(load(WALKER)), read(load(RANGER)))
    placement = load(WALKER)
    skin = open_as_layer(placement.get_image(), RANGER)
    skin.set_offsets(*offset)
    skin.add_alpha() if alpha else skin.flatten()
    assert np.array_equal(pixels(placement, skin), expected)
    skin.resize_to_image_size()
    assert np.array_equal(pixels(placement, skin), expected)


def test_map_opened_as_a_layer_of_a_profiled_image_is_flagged():
    skin = load(RANGER)
    skin.get_image().set_color_profile(profile("adobe"))
    _, report = apply(open_as_layer(skin.get_image(), WALKER), skin)
    assert "Open as Layers" in report and "Fit Canvas" in report


def test_skin_bounds():
    image = Gimp.Image.new(3, 1, Gimp.ImageBaseType.RGB)
    cropped = add_layer(image, row(RED, GREEN), offset=(1, 0))
    cropped.flatten()
    placement = row([0, 0, 255, 255], [1, 0, 255, 255])
    assert pixels(placement, cropped).tolist() == [[CLEAR, RED]]
    assert pixels(placement, cropped, skin_bounds="layer").tolist() == [[RED, GREEN]]


@pytest.mark.parametrize("mode", ["NORMAL", "PASS_THROUGH"])
def test_a_hidden_group_serves_as_a_skin(mode):
    image = Gimp.Image.new(2, 1, Gimp.ImageBaseType.RGB)
    outfit = Gimp.GroupLayer.new(image, "outfit")
    outfit.set_mode(getattr(Gimp.LayerMode, mode))
    image.insert_layer(outfit, None, 0)
    add_layer(image, row(RED, RED), "body", parent=outfit)
    add_layer(image, row(GREEN), "hat", (1, 0), outfit)
    outfit.set_visible(False)
    assert pixels(row([1, 0, 255, 255], [0, 0, 255, 255]), outfit).tolist() == [[GREEN, RED]]


def test_a_skin_counts_as_it_shows():
    skin = new_layer(row(RED, RED))
    skin.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 1, 0, 1, 1)
    skin.add_mask(skin.create_mask(Gimp.AddMaskType.SELECTION))
    Gimp.Selection.none(skin.get_image())
    skin.set_opacity(40)
    skin.append_filter(Gimp.DrawableFilter.new(skin, "gegl:invert-gamma", "invert"))
    result = pixels(row([0, 0, 255, 255], [1, 0, 255, 255]), skin)
    assert result[0, 0, 3] == 0 and result[0, 1].tolist() == [0, 255, 255, 102]
    assert len(skin.get_filters()) == 1


def test_selection_limits_the_result():
    image = Gimp.Image.new(200, 100, Gimp.ImageBaseType.RGB)
    placement = add_layer(image, random_map(), "map", (10, 20))
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 15, 0, 10, 30)
    expected = np.zeros((50, 70))
    expected[:10, 5:15] = classic(random_map(), random_skin())[:10, 5:15, 3]
    assert np.array_equal(pixels(placement, random_skin())[..., 3], expected)

    image.select_rectangle(Gimp.ChannelOps.REPLACE, 150, 0, 10, 10)
    with pytest.raises(CallError, match="selection misses the map “map”"):
        apply(placement, random_skin())


def test_each_layer_keeps_names_and_order():
    image = Gimp.Image.new(70, 50, Gimp.ImageBaseType.RGB)
    maps = [np.roll(random_map(), shift, 0) for shift in range(3)]
    frames = [add_layer(image, each, f"step {i} (80ms)") for i, each in enumerate(maps)]
    layer, _ = apply(frames[1], add_layer(image, random_skin(), "skin"), each_layer=True)
    results = layer.get_image().get_layers()[::-1]
    assert [each.get_name() for each in results] == [each.get_name() for each in frames]
    for result, placement in zip(results, maps, strict=True):
        assert np.array_equal(read(result), classic(placement, random_skin()))


def test_destination():
    placement = new_layer(random_map())
    home, deep = placement.get_image(), random_skin().astype(np.uint16) * 256
    assert apply(placement, random_skin())[0].get_image() == home
    assert apply(placement, random_skin(), destination="new-image")[0].get_image() != home
    assert apply(placement, random_skin(), downscale=2)[0].get_image().get_width() == 35
    assert apply(placement, deep)[0].get_image().get_precision() == Gimp.Precision.U16_NON_LINEAR
    layer, report = apply(placement, deep, destination="new-layer")
    assert layer.get_image() == home and "cannot hold" in report


@pytest.mark.parametrize(
    ("wrap", "expected"),
    [("transparent", CLEAR), ("clamp", BLUE), ("repeat", RED), ("mirror", BLUE)],
)
def test_wrap(wrap, expected):
    result = pixels(row([3, 0, 255, 255]), row(RED, GREEN, BLUE), coordinates="texel", wrap=wrap)
    assert result.tolist() == [[expected]]


@pytest.mark.parametrize(
    ("coverage", "alpha"), [("auto", 51), ("blue", 102), ("alpha", 128), ("none", 255)]
)
def test_coverage(coverage, alpha):
    assert pixels(row([0, 0, 102, 128]), row(RED), coverage=coverage)[0, 0, 3] == alpha


def test_map_without_blue_goes_by_alpha():
    assert pixels(row([1, 0, 0, 255], CLEAR), row(RED, GREEN)).tolist() == [[GREEN, CLEAR]]


def test_gradient_size_scales_a_small_map():
    skin = opaque_skin(12, 6)
    options = dict(coordinates="scaled", gradient_width=4, gradient_height=2, sampling="nearest")
    assert np.array_equal(pixels(row([2, 1, 255, 255]), skin, **options)[0, 0], skin[4, 7])


def test_upscaled_skin_and_bare_skin_are_flagged():
    big = read(load(RANGER)).repeat(2, 0).repeat(2, 1)
    assert "stays below 128" in apply(load(WALKER), big)[1]
    assert "skin is transparent" in apply(load(WALKER), np.zeros((128, 128, 4), np.uint8))[1]


def test_one_texel_skin():
    result = pixels(load(WALKER), row(GREEN))
    assert np.array_equal(result[..., 3], read(load(WALKER))[..., 2])
    assert (result[result[..., 3] > 0] == GREEN).all()


def test_missing_deleted_and_gray_maps():
    placement, skin = new_layer(random_map(), "walk"), new_layer(random_skin())
    image = placement.get_image()
    with pytest.raises(CallError, match="“map” input is missing"):
        call("apply", image=image, skin=skin)
    with pytest.raises(CallError, match="“skin” input is missing"):
        call("apply", image=image, map=placement)
    image.convert_grayscale()
    with pytest.raises(CallError, match="“walk” is grayscale"):
        apply(placement, skin)
    with pytest.raises(CallError, match="“map” has been deleted, or is in no image"):
        call("apply", image=image, map=placement.copy(), skin=skin)
    image.remove_layer(placement)
    with pytest.raises(CallError):  # libgimp refuses this one before the plug-in starts.
        call("apply", image=image, map=placement, skin=skin)


def test_shading_multiplies_in_linear_light():
    gray = new_layer(row([188, 188, 188, 255], CLEAR), "lit")
    result = pixels(row(BLUE, BLUE), row([188, 255, 0, 255]), shading=gray)
    # 188 is 0.503 in linear light, and 0.253 is 138.
    assert result.tolist() == [[[138, 188, 0, 255], [188, 255, 0, 255]]]
    with pytest.raises(CallError, match="Layer “lit”: The shading is 2 × 1"):
        apply(random_map(), random_skin(), shading=gray)


class TestKnownFaults:
    def test_half_texel_shift(self):
        skin = row(*[[level] * 3 + [255] for level in (0, 255, 0, 255)])
        gradient, _ = call("gradient", width=4, height=1, depth="float")
        assert np.array_equal(pixels(gradient, skin, sampling="bilinear"), skin)

    def test_origin(self):
        skin = opaque_skin(64, 64)
        result = pixels(row([10, 60, 255, 255]), skin, origin="bottom-left")
        assert np.array_equal(result[0, 0], skin[3, 10])

    def test_coordinates_do_not_fade_with_coverage(self):
        skin = opaque_skin(3, 3)
        result = pixels(np.float32([[[0.25, 0.25, 0.5, 1]]]), skin, edges="premultiplied")
        assert result[0, 0].tolist() == [*skin[1, 1, :3], 128]

    @pytest.mark.parametrize("repair", ["on", "off"])
    @pytest.mark.parametrize("sampling", ["auto", "nearest", "bilinear", "anisotropic"])
    def test_seam_does_not_sample_mid_skin(self, sampling, repair):
        skin = row(RED, GREEN, BLUE).repeat(10, 1)
        result = pixels(float_map(0.1, 0.1, 0.9, 0.9), skin, sampling=sampling, repair=repair)
        assert result.tolist() == [[RED, RED, BLUE, BLUE]]

    def test_gamma_chunk_is_not_applied(self, tmp_path):
        from PIL import Image, PngImagePlugin

        chunks = PngImagePlugin.PngInfo()
        chunks.add(b"gAMA", (45455).to_bytes(4, "big"))
        Image.fromarray(row([128, 0, 255, 255], [9, 0, 255, 255])).save(
            tmp_path / "map.png", pnginfo=chunks
        )
        skin = opaque_skin(256, 1)
        assert np.array_equal(pixels(load(tmp_path / "map.png"), skin), skin[:, [128, 9]])

    def test_no_dark_fringe(self):
        result = pixels(float_map(0.5), row([255] * 4, CLEAR), sampling="bilinear")
        assert result.tolist() == [[[255, 255, 255, 128]]]

    @pytest.mark.parametrize("sampling", ["nearest", "bilinear", "anisotropic"])
    def test_bad_coordinates(self, sampling):
        placement = float_map(0.25, np.nan, 0.25, np.inf, 0.75, 1e30)
        layer, report = apply(placement, row(RED, GREEN), sampling=sampling, wrap="clamp")
        assert read(layer).tolist() == [[RED, CLEAR, RED, CLEAR, GREEN, CLEAR]]
        assert "3 pixels have invalid" in report

    def test_result_has_the_size_of_the_map(self, tmp_path):
        layer, _ = apply(random_map(), random_skin(20, 4), destination="new-image")
        save(layer.get_image(), tmp_path / "sprite.png")
        assert cv2.imread(str(tmp_path / "sprite.png")).shape[:2] == (50, 70)
