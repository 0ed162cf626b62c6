"""Skin Template and Paint Back."""

import numpy as np
import pytest

from gimp_support import SOURCE, CallError, Gimp, add_layer, call, corpus, load, new_layer, read

RED = 255, 0, 0, 255


@pytest.fixture(params=["walker", "fox"])
def character(request):
    """A hard-edged 8-bit map and a 128 x 128 skin."""
    if request.param == "fox":
        return load(corpus("renders/maps/hard-128.png")), load(corpus("renders/skins/128.png"))
    return load(SOURCE / "sample/walker-map.png"), load(SOURCE / "sample/skins/ranger.png")


def apply(placement, skin, **options):
    image = placement.get_image()
    return call("apply", image=image, map=placement, skin=skin, hide_inputs=False, **options)[0]


def paint_back(placement, painting, skin, **options):
    image = painting.get_image()
    return call("paint-back", image=image, map=placement, painting=painting, skin=skin, **options)


def visible(layer):
    pixels = read(layer)
    return pixels * (pixels[..., 3:] > 0)


def flatten(image):
    return image.merge_visible_layers(Gimp.MergeType.CLIP_TO_IMAGE)


def test_template_shows_the_texels_in_use(character):
    placement, skin = character
    guide, report = call("template", image=skin.get_image(), map=placement)
    pixels = read(placement)
    used = np.zeros((128, 128), bool)
    used[tuple(pixels[pixels[..., 2] > 0][:, 1::-1].T)] = True

    assert np.array_equal(read(guide)[..., 3] == 128, used)
    assert f"Pixels used: {used.sum()} " in report
    assert skin.get_image().get_layers() == [guide, skin]
    assert skin.get_image().get_selected_layers() == [skin]


def test_template_on_the_map_starts_a_skin(character):
    placement, _ = character
    guide, _ = call("template", image=placement.get_image(), map=placement)
    image = guide.get_image()

    assert (image.get_width(), image.get_height()) == (128, 128)
    assert [layer.get_name() for layer in image.get_selected_layers()] == ["Skin"]
    assert placement.get_image().get_layers() == [placement]

    guide, _ = call("template", image=image, map=placement, width=512, height=256)
    assert read(guide).shape == (256, 512, 4)


def test_template_of_an_empty_map():
    blank = new_layer(np.zeros((4, 4, 4), np.uint8), "blank")
    with pytest.raises(CallError, match="“blank”.*no pixel"):
        call("template", image=blank.get_image(), map=blank)


def test_sprite_to_skin_to_sprite(character):
    placement, skin = character
    sprite = apply(placement, skin)
    blank = new_layer(np.zeros((128, 128, 4), np.uint8))
    layer, _ = paint_back(placement, sprite, blank)

    assert blank.get_image().get_layers() == [layer, blank]
    assert np.array_equal(visible(apply(placement, layer)), visible(sprite))


def test_one_painted_frame_covers_most_of_the_others(character):
    placement, skin = character
    covered = read(placement)[..., 2] > 0
    painting = np.zeros((*covered.shape, 4), np.uint8)
    painting[:128, : covered.shape[1] // 4] = RED
    others = covered & (painting[..., 3] == 0)

    def share(fill):
        layer, _ = paint_back(placement, new_layer(painting), skin, fill_gaps=fill)
        return (read(apply(placement, layer))[others] == RED).all(axis=1).mean()

    bare, filled = share(False), share(True)
    print(f"other frames' pixels reached: {bare:.0%} bare, {filled:.0%} filled")
    assert filled > max(bare, 0.82)


def test_strokes_on_the_sprite_itself_outvote_the_other_frames(character):
    placement, skin = character
    painted = read(apply(placement, skin)).copy()
    stroke = np.zeros(painted.shape[:2], bool)
    stroke[56:64, :128] = painted[56:64, :128, 3] > 0
    painted[stroke] = RED
    layer, _ = paint_back(placement, new_layer(painted), skin)
    strokes = read(layer)

    assert (strokes[strokes[..., 3] > 0] == RED).all()
    again = (read(apply(placement, flatten(skin.get_image()))) == RED).all(axis=2)
    assert again[stroke].all()
    assert again[128:].sum() > stroke.sum()


def test_layers_keep_their_places_in_one_image():
    image = Gimp.Image.new(40, 40, Gimp.ImageBaseType.RGB)
    pixels = np.array([[(x, y, 255, 255) for x in (3, 2, 1, 0)] for y in range(4)], np.uint8)
    placement = add_layer(image, pixels, "map", (10, 20))
    outfit = Gimp.GroupLayer.new(image, "outfit")
    image.insert_layer(outfit, None, 0)
    add_layer(image, np.full((4, 4, 4), 255, np.uint8), "skin", (30, 5), outfit)
    painting = add_layer(image, np.array([[(0, 255, 0, 128)]], np.uint8), "dot", (10, 22))
    layer, _ = paint_back(placement, painting, outfit)

    assert layer.get_parent() == outfit
    assert layer.get_offsets()[1:] == (30, 5)
    assert np.argwhere(read(layer)[..., 3]).tolist() == [[2, 3]]
    assert read(layer)[2, 3].tolist() == [0, 255, 0, 128]


def test_supersampled_map_takes_strokes_at_the_size_of_its_result():
    placement = load(corpus("renders/maps/quadruple-16bit.png"))
    skin = load(corpus("renders/skins/1024.png"))
    sprite = read(apply(placement, skin, downscale=4))
    painting = np.zeros_like(sprite)
    painting[50:70, 60:100] = RED
    paint_back(placement, new_layer(painting), skin, downscale=4)
    again = read(apply(placement, flatten(skin.get_image()), downscale=4)).astype(int)

    inside = again[52:68, 62:98][sprite[52:68, 62:98, 3] == 255]
    assert len(inside) > 200
    assert np.abs(inside - RED).mean() < 4


def test_unusable_paintings(character):
    placement, skin = character
    blank = np.zeros((placement.get_height(), placement.get_width(), 4), np.uint8)
    for painting, cause in [
        (new_layer(blank), "Nothing on it"),
        (new_layer(blank[:9, :7].copy()), "7 × 9"),
        (placement, "cannot also be"),
    ]:
        with pytest.raises(CallError, match=cause):
            paint_back(placement, painting, skin)
    assert skin.get_image().get_layers() == [skin]
