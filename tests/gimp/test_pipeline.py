"""What every command shares: shading, frames that are layers, and a skin that is a whole image."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from gimp_support import SOURCE, CallError, Gimp, add_layer, call, load, new_layer, read

RED, GREEN, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (255, 255, 255, 255)
CYAN = 0, 255, 255, 255


def flat(color, side=16):
    return np.full((side, side, 4), color, np.uint8)


def quarter(index):
    """A 16 x 16 map that shows one quarter of a 32 x 32 skin."""
    rows, columns = np.mgrid[:16, :16]
    full = np.full_like(rows, 255)
    return np.dstack([columns + index % 2 * 16, rows + index // 2 * 16, full, full]).astype("u1")


def run(name, placement, **arguments):
    return call(name, image=placement.get_image(), map=placement, **arguments)


def played(placement, skin, folder, **arguments):
    run("preview", placement, skin=skin, animation=folder / "played.webp", **arguments)
    with Image.open(folder / "played.webp") as animation:
        return [np.asarray(frame.convert("RGBA")) for frame in ImageSequence.Iterator(animation)]


def group_of(image, pictures):
    group = Gimp.GroupLayer.new(image, "group")
    image.insert_layer(group, None, 0)
    for pixels in pictures:
        add_layer(image, pixels, parent=group)
    return group


def test_preview_is_shaded(tmp_path):
    placement, skin = new_layer(quarter(0)), new_layer(flat((255, 188, 0, 255), 32))
    shading = new_layer(flat((188, 188, 188, 255)))  # 0.503 in linear light
    assert (played(placement, skin, tmp_path, shading=shading)[0] == (188, 138, 0, 255)).all()

    with pytest.raises(CallError, match="Layer “small”: The shading is 4 × 4"):
        played(placement, skin, tmp_path, shading=new_layer(flat(WHITE, 4), "small"))


def test_preview_shades_each_frame_with_its_own_layer(tmp_path):
    image = new_layer(flat(WHITE)).get_image()
    frames, shading = (
        group_of(image, [quarter(0), quarter(1)]),
        group_of(image, [flat(RED), flat(GREEN)]),
    )
    shown = played(frames, new_layer(flat(WHITE, 32)), tmp_path, shading=shading, each_layer=True)
    assert [tuple(frame[5, 5]) for frame in shown] == [RED, GREEN]


def test_template_and_export_take_a_group_of_frames(tmp_path):
    frames = group_of(new_layer(flat(WHITE)).get_image(), map(quarter, (0, 1, 3)))
    assert "Pixels used: 768 " in run("template", frames, width=32, height=32)[1]

    run("export", frames, skin=new_layer(flat(RED, 32)), output=tmp_path, prefix="all")
    exported = np.asarray(Image.open(tmp_path / "all_map.png").convert("RGBA"))
    assert np.array_equal(exported, np.vstack([quarter(0), quarter(1), quarter(3)]))


def test_maps_side_by_side_are_frames_only_when_asked():
    first = new_layer(quarter(0), "first")
    add_layer(first.get_image(), quarter(1))

    report = run("template", first, width=32, height=32)[1]
    assert "Pixels used: 256 " in report and "Only “first” was used" in report
    report = run("template", first, width=32, height=32, each_layer=True)[1]
    assert "Pixels used: 512 " in report and "Only" not in report


def test_rendered_layers_give_the_template_of_the_sheet():
    settings = {"model": SOURCE / "sample/walker.glb", "width": 24, "height": 24, "frame_count": 3}
    sheet, layers = (call("render", layout=way, **settings)[0] for way in ("sheet", "layers"))
    guides = [run("template", each, width=128, height=128)[0] for each in (sheet, layers)]
    assert np.array_equal(*map(read, guides))


def test_skin_can_be_what_its_image_shows(tmp_path):
    placement, skin = new_layer(quarter(0)), new_layer(flat(RED, 32))
    stroke = add_layer(skin.get_image(), flat(GREEN, 2), offset=(3, 4))
    call("template", image=skin.get_image(), map=placement)
    expected = flat(RED)
    assert np.array_equal(read(run("apply", placement, skin=skin)[0]), expected)

    expected[4:6, 3:5] = GREEN
    for layer in skin, stroke:
        assert np.array_equal(
            read(run("apply", placement, skin=layer, follow="image")[0]), expected
        )

    run("export", placement, skin=stroke, follow="image", output=tmp_path, prefix="all")
    exported = np.asarray(Image.open(tmp_path / "all_skin.png").convert("RGBA"))
    assert np.array_equal(exported[:16, :16], expected)


def inverted(layer):
    layer.append_filter(Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", ""))
    return layer


def test_live_filters_count_on_shading_and_painting():
    placement, skin = new_layer(quarter(0)), new_layer(flat(WHITE, 32))
    shading = inverted(new_layer(flat(RED)))
    assert (read(run("apply", placement, skin=skin, shading=shading)[0]) == CYAN).all()

    strokes = run("paint-back", placement, skin=skin, painting=inverted(new_layer(flat(RED))))[0]
    assert (read(strokes)[:16, :16] == CYAN).all()


def test_live_filter_on_a_map_is_warned_of():
    placement, skin = new_layer(quarter(0), "walk"), new_layer(flat(RED, 32))
    assert "filters" not in run("apply", placement, skin=skin)[1]
    assert "The filters on the map “walk”" in run("apply", inverted(placement), skin=skin)[1]


def test_swapped_inputs_are_warned_of():
    placement = load(SOURCE / "sample/walker-map.png")
    for file in (SOURCE / "sample/skins").glob("*.png"):
        assert "swapped" in run("apply", load(file), skin=placement)[1]
    assert "swapped" not in run("apply", placement, skin=load(file))[1]


@pytest.mark.parametrize("mirrored", [False, True])
def test_paint_back_warns_of_overlapping_uvs(mirrored):
    placement = new_layer(np.hstack([quarter(0), quarter(0)[:, ::-1] if mirrored else quarter(1)]))
    painting = np.zeros((16, 32, 4), np.uint8)
    painting[4:10, 2:5] = RED
    skin = new_layer(flat(WHITE, 32))
    report = run("paint-back", placement, skin=skin, painting=new_layer(painting))[1]
    assert ("paintable" in report) == mirrored


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
def test_layers_without_alpha_read_the_same(dtype):
    top = 1 if dtype == np.float32 else np.iinfo(dtype).max
    pixels = (np.random.default_rng(3).random((32, 32, 4)) * top).astype(dtype)
    pixels[..., 3] = top
    placement, skin = new_layer(quarter(3)), new_layer(pixels)
    placement.flatten()
    skin.flatten()
    assert not placement.has_alpha() and not skin.has_alpha()
    sprite = run("apply", placement, skin=skin)[0]
    assert np.array_equal(read(sprite, dtype), read(skin, dtype)[16:, 16:])
