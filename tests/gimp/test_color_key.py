"""Color Key and Map from Key."""

import numpy as np
import pytest

from gimp_support import CallError, Gimp, add_layer, call, new_layer, read


def silhouette():
    """A 6 x 8 figure: a head of 4 pixels on a body of 20, in flat colors."""
    pixels = np.zeros((8, 6, 4), np.uint8)
    pixels[0:2, 2:4] = 200, 150, 100, 255
    pixels[2:7, 1:5] = 20, 60, 200, 255
    return pixels


def make_key(pixels=None):
    layer = new_layer(silhouette() if pixels is None else pixels)
    return call("color-key", image=layer.get_image(), silhouette=layer)[0]


def map_from(frames, key, **options):
    return call("map-from-key", image=frames.get_image(), frames=frames, key=key, **options)


def to_indexed(layer):
    assert layer.get_image().convert_indexed(
        Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 256, False, False, ""
    )


def marked(image, name):
    return np.argwhere(read(image.get_layer_by_name(name))[..., 3]).tolist()


def test_key_covers_the_silhouette_in_unique_colors():
    layer = add_layer(Gimp.Image.new(20, 20, Gimp.ImageBaseType.RGB), silhouette(), offset=(3, 5))
    key, report = call("color-key", image=layer.get_image(), drawables=[layer])
    pixels = read(key)

    assert np.array_equal(pixels[..., 3], silhouette()[..., 3])
    assert len(np.unique(pixels[pixels[..., 3] > 0], axis=0)) == 24
    assert key.get_offsets()[1:] == (3, 5)
    assert report == "Colors: 24. Parts: 2."
    assert np.array_equal(read(layer), silhouette())


def test_indexed_silhouette_gets_an_rgb_image():
    layer = new_layer(silhouette())
    to_indexed(layer)
    key, _ = call("color-key", image=layer.get_image(), silhouette=layer)

    assert key.get_image() != layer.get_image()
    assert np.array_equal(read(key), read(make_key()))


@pytest.mark.parametrize(
    ("pixels", "cause"),
    [(np.zeros((4, 4, 4), np.uint8), "empty"), (np.full((257, 256, 4), 255, np.uint8), "65536")],
)
def test_unusable_silhouette(pixels, cause):
    with pytest.raises(CallError, match=f"“layer”.*{cause}"):
        make_key(pixels)


@pytest.mark.parametrize("mode", ["rgb", "indexed", "16-bit", "linear", "faded"])
def test_any_skin_dresses_frames_drawn_in_the_key(mode):
    def animate(pixels):
        return np.concatenate([pixels, pixels[:, ::-1], np.roll(pixels, 1, 0)], axis=1)

    key = make_key()
    frames = new_layer(animate(read(key)))
    if mode == "indexed":
        key = new_layer(read(key))
        to_indexed(key)
        to_indexed(frames)
    elif mode == "16-bit":
        frames.get_image().convert_precision(Gimp.Precision.U16_NON_LINEAR)
    elif mode == "linear":
        frames.get_image().convert_precision(Gimp.Precision.FLOAT_LINEAR)
    elif mode == "faded":
        frames.set_opacity(40)
    skin = np.random.default_rng(1).integers(0, 256, (8, 6, 4), np.uint8)
    skin[..., 3] = 255
    expected = animate(skin * (silhouette()[..., 3:] > 0))

    placement, report = map_from(frames, key)
    result, _ = call("apply", image=placement.get_image(), map=placement, skin=new_layer(skin))

    assert report == "Pixels matched: 72 of 72."
    assert read(placement)[6, 1].tolist() == [1, 6, 255, 255]
    assert np.array_equal(read(result) * (read(result)[..., 3:] > 0), expected)


def test_faults_are_counted_located_and_shown():
    a, b, c = (9, 9, 9, 255), (7, 7, 7, 255), (1, 2, 3, 100)
    key = new_layer(np.array([[a, b], [b, c]], np.uint8), "key")
    frames = np.array([[a, b, c, (1, 2, 3, 101), (9, 9, 9, 0), (9, 9, 8, 255)]], np.uint8)
    placement, report = map_from(new_layer(frames, "walk"), key)

    empty = [0, 0, 0, 0]
    assert read(placement)[0].tolist() == [[0, 0, 255, 255], empty, [1, 1, 255, 255], *[empty] * 3]
    assert "2 pixels of the key “key” share their colors, at (1, 0), (0, 1)." in report
    assert "1 pixel of “walk” has a duplicate key color, at (1, 0)." in report
    assert "2 pixels of “walk” match no key color, at (3, 0), (5, 0)." in report
    assert marked(placement.get_image(), "Unmatched pixels") == [[0, 3], [0, 5]]
    assert marked(placement.get_image(), "Ambiguous pixels") == [[0, 1]]
    assert marked(key.get_image(), "Duplicate key colors") == [[0, 1], [1, 0]]


def test_each_layer_keeps_names_order_and_places():
    key = make_key()
    image = Gimp.Image.new(10, 10, Gimp.ImageBaseType.RGB)
    layers = [add_layer(image, read(key), f"step {i}", (i, 0)) for i in range(3)]
    placement, _ = map_from(layers[1], key, each_layer=True)

    assert placement.get_name() == "step 1"
    assert [(x.get_name(), x.get_offsets()[1]) for x in placement.get_image().get_layers()] == [
        (f"step {i}", i) for i in (2, 1, 0)
    ]


def test_key_wider_than_256_makes_a_16_bit_map():
    key = make_key(np.full((2, 300, 4), 255, np.uint8))
    placement, _ = map_from(new_layer(read(key)[:, ::-1].copy()), key)
    result, _ = call("apply", image=placement.get_image(), map=placement, skin=key)

    assert placement.get_image().get_precision() == Gimp.Precision.U16_NON_LINEAR
    assert np.array_equal(read(result), read(key)[:, ::-1])


def test_empty_inputs_are_named():
    blank = new_layer(np.zeros((2, 2, 4), np.uint8), "blank")
    for frames, key in (blank, make_key()), (make_key(), blank):
        with pytest.raises(CallError, match="“blank”.*empty"):
            map_from(frames, key)


def test_other_tools_maps_apply_on_defaults():
    placement = new_layer(np.array([[(2, 1, 0, 255), (0, 0, 0, 255), (0, 0, 0, 0)]], np.uint8))
    skin = np.random.default_rng(2).integers(0, 256, (2, 3, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    result, _ = call("apply", image=placement.get_image(), map=placement, skin=new_layer(skin))

    assert np.array_equal(read(result)[0, :2], [skin[1, 2], skin[0, 0]])
    assert read(result)[0, 2, 3] == 0
