"""Live Preview with no window: what it would play, as saved and read back by Pillow."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from gimp_support import SOURCE, CallError, Gimp, add_layer, call, corpus, load, new_layer, read

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)


def preview(placement, skin, **options):
    return call("preview", image=placement.get_image(), map=placement, skin=skin, **options)[0]


def frames_of(path):
    with Image.open(path) as animation:
        return [
            (np.asarray(frame.convert("RGBA")), frame.info.get("duration"))
            for frame in ImageSequence.Iterator(animation)
        ]


def shown(placement, skin, folder, **options):
    """The color of the first frame's first pixel."""
    preview(placement, skin, animation=folder / "shown.webp", **options)
    return tuple(frames_of(folder / "shown.webp")[0][0][0, 0])


def flat(color, side=4):
    return np.full((side, side, 4), color, np.uint8)


@pytest.fixture
def walker():
    return load(SOURCE / "sample/walker-map.png"), load(SOURCE / "sample/skins/robot.png")


def test_webp_holds_the_frames_of_apply_skin(walker, tmp_path):
    placement, skin = walker
    images = Gimp.get_images()
    report = preview(placement, skin, animation=tmp_path / "wälk 1.WEBP")
    assert Gimp.get_images() == images
    sheet = read(call("apply", image=placement.get_image(), map=placement, skin=skin)[0])
    frames = frames_of(tmp_path / "wälk 1.WEBP")

    assert "Frames: 8. Frame size: 128 × 128. Frame rate: 12." in report
    assert len(frames) == 8
    assert sum(delay for _, delay in frames) == 667
    for i, (pixels, _) in enumerate(frames):
        cell = sheet[i // 4 * 128 :, i % 4 * 128 :][:128, :128]
        assert np.array_equal(pixels * (pixels[..., 3:] > 0), cell * (cell[..., 3:] > 0))


def test_gif_frames_replace_each_other(walker, tmp_path):
    placement, skin = walker
    preview(placement, skin, frame_count=3, fps=30.0, animation=tmp_path / "walk.gif")
    frames = frames_of(tmp_path / "walk.gif")

    assert [delay for _, delay in frames] == [30, 40, 30]
    assert np.array_equal(frames[2][0][..., 3] > 0, read(placement)[:128, 256:384, 2] > 0)
    assert [path.name for path in tmp_path.iterdir()] == ["walk.gif"]


@pytest.mark.parametrize(
    "name", ["hard-128.png", "jpeg-256.png", "transparent-film-256.png", "uv-pass.exr"]
)
def test_grid_of_a_real_sheet_is_guessed(name):
    report = preview(load(corpus(f"renders/maps/{name}")), new_layer(flat(RED, 256)))
    assert "Frames: 8. Frame size: 160 × 128." in report


@pytest.mark.parametrize("layout", ["sheet", "layers"])
def test_a_rendered_map_needs_no_settings(layout, walker, tmp_path):
    if not Gimp.get_pdb().procedure_exists("plug-in-skinmap-render"):
        pytest.skip("built without models")
    settings = {"width": 40, "height": 48, "supersample": 2, "fps": 7.0, "frame_count": 5}
    placement, _ = call("render", model=SOURCE / "sample/walker.glb", layout=layout, **settings)
    report = preview(placement, walker[1], animation=tmp_path / "walk.webp")

    assert "Frames: 5. Frame size: 80 × 96. Frame rate: 7." in report
    assert [pixels.shape for pixels, _ in frames_of(tmp_path / "walk.webp")] == [(48, 40, 4)] * 5


def test_layers_play_from_the_bottom_in_their_places(tmp_path):
    image = Gimp.Image.new(8, 8, Gimp.ImageBaseType.RGB)
    layers = [add_layer(image, flat((i, 0, 255, 255), 1), f"{i}", (2 + i, 3)) for i in range(3)]
    skin = add_layer(image, np.array([[RED, GREEN, BLUE]], np.uint8), "skin")
    preview(layers[1], skin, each_layer=True, animation=tmp_path / "a.webp")

    for i, (pixels, _) in enumerate(frames_of(tmp_path / "a.webp")):
        assert tuple(pixels[0, i]) == (RED, GREEN, BLUE)[i]
        assert pixels[0, :, 3].sum() == 255
    assert i == 2


def test_follows_the_image_or_the_layer(tmp_path):
    placement = new_layer(flat((1, 1, 255, 255)))
    skin = new_layer(flat(RED))
    add_layer(skin.get_image(), flat(GREEN), "coat")

    assert shown(placement, skin, tmp_path) == RED
    assert shown(placement, skin, tmp_path, follow="auto") == GREEN

    call("template", image=skin.get_image(), map=placement)
    assert shown(placement, skin, tmp_path, follow="auto") == GREEN


def test_follows_a_group_in_the_maps_image(tmp_path):
    placement = new_layer(flat((1, 1, 255, 255), 8))
    image = placement.get_image()
    outfit = Gimp.GroupLayer.new(image, "outfit")
    image.insert_layer(outfit, None, 0)
    add_layer(image, flat(RED), "body", (3, 3), outfit)
    add_layer(image, flat(BLUE, 1), "badge", (4, 4), outfit)

    assert shown(placement, outfit, tmp_path) == BLUE


@pytest.mark.parametrize("follow", ["image", "layer"])
def test_shows_non_destructive_filters(follow, tmp_path):
    skin = new_layer(flat(RED))
    skin.append_filter(Gimp.DrawableFilter.new(skin, "gegl:invert-gamma", ""))

    color = shown(new_layer(flat((1, 1, 255, 255))), skin, tmp_path, follow=follow)
    assert color == (0, 255, 255, 255)


def test_map_with_a_profile_is_read_as_stored(tmp_path):
    placement = new_layer(flat((100, 3, 255, 255)))
    placement.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    skin = flat(RED, 128)
    skin[3, 100] = GREEN

    assert shown(placement, new_layer(skin), tmp_path) == GREEN


def test_failures_name_their_cause(walker, tmp_path):
    placement, skin = walker
    with pytest.raises(CallError, match="Choose a skin"):
        preview(placement, None)
    with pytest.raises(CallError, match="“walk.mp4” must end in"):
        preview(placement, skin, animation=tmp_path / "walk.mp4")
    with pytest.raises(CallError, match="At most 4096"):
        preview(placement, skin, frame_width=2, frame_height=2, animation=tmp_path / "walk.gif")
    assert not list(tmp_path.iterdir())
