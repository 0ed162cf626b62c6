"""Paint Back carries the new strokes, as they were drawn, whatever has changed since Apply Skin."""

import numpy as np
import pytest
from painting_support import BLUE, GREEN, MAGENTA, SIDE, draw, identity, painted, speckled

from gimp_support import SOURCE, CallError, Gimp, Gio, add_layer, call, load, new_layer, read, save

FIRST, SECOND = np.s_[2, 1:6], np.s_[9, 3:12]
needs_models = pytest.mark.skipif(
    not Gimp.get_pdb().lookup_procedure("plug-in-skinmap-render"), reason="built without models"
)


def apply(placement, skin, **options):
    options = {"destination": "new-image", "follow": "image"} | options
    return call("apply", image=placement.get_image(), map=placement, skin=skin, **options)[0]


def back(placement, painting, skin, **options):
    options = {"map": placement, "painting": painting, "skin": skin, "follow": "image"} | options
    return call("paint-back", image=painting.get_image(), **options)[0]


def blank_over(sprite):
    image = sprite.get_image()
    return add_layer(image, np.zeros((image.get_height(), image.get_width(), 4), np.uint8))


def only(place, color):
    pixels = np.zeros((SIDE, SIDE, 4), np.uint8)
    pixels[place] = color
    return pixels


def merge(layer):
    return layer.get_image().merge_down(layer, Gimp.MergeType.EXPAND_AS_NECESSARY)


def reopen(layer, path):
    save(layer.get_image(), path)
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(str(path)))
    return image.get_layer_by_tattoo(layer.get_tattoo())


@pytest.fixture
def scene():
    """Two frames that each show the whole skin, that skin, and their sprite."""
    placement = new_layer(np.hstack([identity(), identity()]), "map")
    skin = new_layer(speckled(), "skin")
    return placement, skin, apply(placement, skin)


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("between", ["nothing", "merge", "repaint", "reopen", "layer alone"])
def test_second_run_carries_only_the_new_stroke(scene, over, between, tmp_path):
    placement, skin, sprite = scene
    painting = blank_over(sprite) if over else sprite
    follow = "layer" if between == "layer alone" else "image"
    draw(painting, FIRST, GREEN)
    first = back(placement, painting, skin, follow=follow)
    assert np.array_equal(read(first), only(FIRST, GREEN))

    if between in ("merge", "repaint"):
        skin = merge(first)
    if between == "repaint":
        draw(skin, np.s_[:5], BLUE)
    if between == "reopen":
        painting, skin = reopen(painting, tmp_path / "a.xcf"), reopen(skin, tmp_path / "b.xcf")

    draw(painting, SECOND, MAGENTA)
    second = back(placement, painting, skin, follow=follow)
    assert np.array_equal(read(second), only(SECOND, MAGENTA))
    assert skin.get_image().get_layers()[0] == second


def test_a_pixel_painted_three_times(scene):
    placement, skin, sprite = scene
    for color in GREEN, MAGENTA, GREEN:
        draw(sprite, FIRST, color)
        assert np.array_equal(read(back(placement, sprite, skin)), only(FIRST, color))


def test_strokes_merged_into_the_sprite_are_not_new(scene):
    placement, skin, sprite = scene
    over = blank_over(sprite)
    draw(over, FIRST, GREEN)
    back(placement, over, skin)
    sprite = merge(over)
    draw(sprite, SECOND, MAGENTA)
    assert np.array_equal(read(back(placement, sprite, skin)), only(SECOND, MAGENTA))


def test_deleted_strokes_and_other_skins_get_the_stroke_again(scene):
    placement, skin, sprite = scene
    draw(sprite, FIRST, GREEN)
    skin.get_image().remove_layer(back(placement, sprite, skin))
    beside = add_layer(skin.get_image(), speckled(2))
    for target in skin, beside, new_layer(speckled(3)):
        layer = back(placement, sprite, target, follow="layer")
        assert np.array_equal(read(layer), only(FIRST, GREEN))


@pytest.mark.parametrize("how", ["sprite", "copy", "moved", "grown", "deeper", "erased"])
def test_work_on_the_skin_is_not_painted_out(scene, how):
    placement, skin, sprite = scene
    draw(skin, np.s_[:5], BLUE)
    painting = add_layer(sprite.get_image(), read(sprite)) if how == "copy" else sprite
    if how == "erased":
        draw(painting, np.s_[12], read(painting)[12] // np.uint8([1, 1, 1, 2]))
    draw(painting, SECOND, MAGENTA)
    if how == "moved":
        painting.set_offsets(3, -2)
    if how == "grown":
        painting.resize(3 * SIDE, 2 * SIDE, 4, 5)
    if how == "deeper":
        painting.get_image().convert_precision(Gimp.Precision.FLOAT_LINEAR)
    assert np.array_equal(read(back(placement, painting, skin)), only(SECOND, MAGENTA))


def test_a_large_sheet_keeps_its_skin_and_stays_small():
    pixels = np.zeros((1040, 1024, 4), np.uint8)
    pixels[:SIDE, :SIDE] = pixels[-SIDE:, :SIDE] = identity()
    placement, skin = new_layer(pixels), new_layer(speckled())
    sprite = apply(placement, skin)
    draw(skin, np.s_[:5], BLUE)
    draw(sprite, SECOND, MAGENTA)
    assert np.array_equal(read(back(placement, sprite, skin)), only(SECOND, MAGENTA))
    assert len(sprite.get_parasite("skinmap-sprite").get_data()) < 2000


@pytest.mark.parametrize("changed", [False, True])
def test_an_unpainted_sprite_is_not_carried_back(scene, changed):
    placement, skin, sprite = scene
    if changed:
        draw(skin, np.s_[:5], BLUE)
    with pytest.raises(CallError, match="no new strokes.*Changes only"):
        back(placement, sprite, skin)
    assert skin.get_image().get_layers() == [skin]
    assert np.array_equal(read(back(placement, sprite, skin, changes_only=False)), speckled())


@pytest.mark.parametrize("stored", [None, b"{}", b'{"version":1}\0'])
def test_a_sprite_with_no_usable_record(scene, stored):
    placement, skin, sprite = scene
    sprite.detach_parasite("skinmap-sprite")
    if stored:
        sprite.attach_parasite(Gimp.Parasite.new("skinmap-sprite", 1, list(stored)))
    inputs = {"image": sprite.get_image(), "map": placement, "painting": sprite, "skin": skin}
    draw(sprite, FIRST, GREEN)
    assert "does not record" in call("paint-back", **inputs)[1]
    draw(sprite, SECOND, MAGENTA)
    assert np.array_equal(read(back(placement, sprite, skin)), only(SECOND, MAGENTA))


def test_the_sprite_gives_its_own_lookup_shading_and_place():
    image = Gimp.Image.new(40, 40, Gimp.ImageBaseType.RGB)
    placement, skin = add_layer(image, identity(), "map", (7, 9)), new_layer(speckled())
    shading = new_layer(np.full((SIDE, SIDE, 4), (188, 188, 188, 255), np.uint8))
    sprite = apply(placement, skin, origin="bottom-left", shading=shading)
    draw(sprite, SECOND, MAGENTA)
    assert np.array_equal(read(back(placement, sprite, skin)), only(SECOND, MAGENTA)[::-1])


@pytest.mark.parametrize("over", [False, True])
def test_a_stroke_goes_through_the_layer_of_its_frame(over):
    placement = new_layer(identity(), "first")
    add_layer(placement.get_image(), identity()[::-1].copy(), "second")
    add_layer(placement.get_image(), identity()[:, ::-1].copy(), "third")
    skin = new_layer(speckled())
    third, second, _ = apply(placement, skin, each_layer=True).get_image().get_layers()
    second.set_name("renamed")
    third.set_visible(False)
    painting = blank_over(second) if over else second
    draw(painting, SECOND, MAGENTA)
    assert np.array_equal(read(back(placement, painting, skin)), only(SECOND, MAGENTA)[::-1])


def render_hero(**options):
    options = {"width": 48, "height": 48, "clips": ["Walk"], "clip_frames": 2} | options
    return call("render", model=SOURCE / "sample/hero.glb", directions=1, **options)[0]


def hero_skin():
    return load(sorted((SOURCE / "sample/hero-skins").glob("*.png"))[0])


@needs_models
@pytest.mark.parametrize(("style", "layout"), [("plain", "sheet"), ("pixel-art", "layers")])
def test_two_runs_on_a_character_with_gear(style, layout):
    hero = render_hero(style=style, layout=layout, parts=["Walker"], gear=["Helmet", "Shield"])
    skin = hero_skin()
    sprite = apply(hero, skin).get_image().get_layers()[0]
    rows = np.flatnonzero(read(sprite)[:, :48, 3].any(axis=1))
    head, trunk = np.s_[rows[0] + 5, 21:27], np.s_[rows[len(rows) // 2], 21:27]

    draw(sprite, trunk, GREEN)
    assert painted(back(hero, sprite, skin)) == {GREEN}
    draw(sprite, head, MAGENTA)
    helmet = next(layer for layer in hero.get_children() if layer.get_name() == "Helmet")
    helmet.set_visible(False)
    second = back(hero, sprite, skin)
    assert painted(second) == {MAGENTA}

    # The stroke was drawn on the helmet, so it went there.
    def shown():
        sprites = apply(hero, second, follow="layer", style="plain").get_image()
        return read(sprites.get_layers()[0])[..., 3]

    assert not shown().any()
    helmet.set_visible(True)
    assert shown()[head].all()


def line_comes_back(placement, side, ground, ink, **options):
    """Return the mean errors on two pencil lines and two pixels from them, in 8-bit steps."""
    skin = new_layer(np.full((side, side, 4), ground, np.uint8))
    sprite = apply(placement, skin, **options)
    before = read(sprite)
    solid = before[..., 3] == 255
    y, x = np.mgrid[: solid.shape[0], : solid.shape[1]]
    middle = np.median(np.argwhere(solid[:, : options.get("frame_width", 999)]), axis=0)
    distance = np.where(x < options.get("frame_width", 999), np.abs(y - int(middle[0])), 9)
    over = blank_over(sprite)
    draw(over, solid & (distance == 0), ink)
    assert painted(back(placement, over, skin, **options)) == {ink}

    after = read(apply(placement, skin, **options)).astype(int)
    on = np.abs(after - ink)[solid & (distance == 0)].max(axis=1).mean()
    beside = np.abs(after - before)[solid & (distance == 2)].max(axis=1).mean()
    return on, beside


WHITE, RED, BLACK = (255, 255, 255, 255), (255, 0, 0, 255), (0, 0, 0, 255)
# Red with 5% of white in linear light. A quarter of the downscale's filter lies outside a pixel, so
# a line on its own texels alone is off by 135.
PALE = 63


@pytest.mark.parametrize("side", [64, 256])
@pytest.mark.parametrize(("ground", "ink"), [(WHITE, RED), (BLACK, WHITE)])
def test_thin_stroke_on_a_supersampled_map(side, ground, ink):
    y, x = (np.mgrid[:64, :64] + 0.5) / 64 - 0.5
    u, v, full = 0.5 + 0.6 * x + 0.2 * y, 0.5 + 0.6 * y - 0.2 * x, np.ones_like(x)
    placement = new_layer((np.dstack([u, v, full, full]) * 65535).round().astype(np.uint16))
    on, beside = line_comes_back(placement, side, ground, ink, downscale=4)
    assert on < PALE and beside < 4


@pytest.mark.parametrize("side", [128, 512])
def test_thin_stroke_on_an_antialiased_map(side):
    placement = load(SOURCE / "tests/renders/maps/sphere-16bit.png")
    assert line_comes_back(placement, side, WHITE, RED)[0] < PALE


@needs_models
@pytest.mark.parametrize(("style", "most"), [("plain", PALE), ("pixel-art", 0)])
def test_thin_stroke_on_a_render(style, most):
    hero = render_hero(style=style, supersample=4, parts=["Walker"])
    on, beside = line_comes_back(hero, 256, WHITE, RED, frame_width=48, bands=1, outline="none")
    assert on <= most and beside < 4
