"""One skin gives the same pixels in every command, however it is stored."""

import numpy as np
import pytest
import skin_support
from export_support import Atlas, animations_of, needs_models, picture, render_hero, run, visible
from learn_support import HEIGHT, learn, puppet
from PIL import Image, ImageSequence
from skin_support import ADOBE, PICTURE, PINK, SIDE, WAYS, add_guide, group_of, lift

from gimp_support import SOURCE, Gimp, add_layer, call, load, new_layer, read, save

STYLES = ["plain", "pixel-art"]


def identity():
    y, x = np.mgrid[:SIDE, :SIDE]
    return np.dstack([x, y, np.full_like(x, 255), np.full_like(x, 255)]).astype(np.uint8)


def applied(map, skin, **options):
    return visible(read(run("apply", map, skin=skin, destination="new-image", **options)[0]))


def previewed(map, skin, folder, **options):
    """The frames side by side."""
    run("preview", map, skin=skin, animation=folder / "shown.webp", **options)
    with Image.open(folder / "shown.webp") as animation:
        frames = [np.asarray(each.convert("RGBA")) for each in ImageSequence.Iterator(animation)]
    return visible(np.hstack(frames))


def exported(path):
    atlas = Atlas(path)
    return np.hstack(atlas.frames(atlas.names[0]))


def distance(first, second):
    return np.abs(first.astype(int) - second).max()


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A folder with a map and every skin, and what Batch Apply and Export make of them."""
    folder = tmp_path_factory.mktemp("stored")
    (folder / "skins").mkdir()
    shown = {name: store(folder / "skins" / name) for name, store in WAYS.items()}
    shot = {"width": 32, "height": 32, "frame_count": 2, "style": "pixel-art"}
    map, _ = call("render", model=SOURCE / "sample/walker.glb", **shot)
    save(map.get_image(), folder / "map.xcf")
    for style in STYLES:
        files = {"skins": folder / "skins", "style": style}
        call("batch", maps=folder / "map.xcf", output=folder / f"batch-{style}", **files)
        run("export", map, output=folder / f"export-{style}", prefix="map", engine="web", **files)
    return folder, shown


@needs_models
@pytest.mark.slow
@pytest.mark.parametrize("name", WAYS)
def test_every_command_gives_the_same_pixels(name, stored, tmp_path):
    folder, shown = stored
    map, skin = load(folder / "map.xcf"), load(folder / "skins" / name)
    stem = name.rpartition(".")[0]
    # Only rounding to 8 bits may differ, and only for a skin that has more.
    slack = int(skin.get_image().get_precision() != Gimp.Precision.U8_NON_LINEAR)

    as_shown = applied(new_layer(identity()), skin, follow="image")
    assert distance(as_shown, visible(shown[name])) <= 1

    for style in STYLES:
        options = {"follow": "image", "style": style}
        sprites = applied(map, skin, **options)
        output = tmp_path / style
        run("export", map, skin=skin, output=output, contents="sprites", engine="web", **options)
        # Pillow would truncate 16 bits, where all else rounds.
        batched = folder / f"batch-{style}/map-{stem}.png"
        others = {
            "preview": previewed(map, skin, tmp_path, **options),
            "batch": visible(read(load(batched)) if slack else picture(batched)),
            "export of the file": exported(folder / f"export-{style}/map-{stem}.json"),
            "export of the image": exported(*output.glob(f"*-{stem}.json")),
        }
        assert (sprites[..., 3] > 0).sum() > 100
        distances = {command: distance(pixels, sprites) for command, pixels in others.items()}
        assert max(distances.values()) <= slack, f"{style}: {distances}"


@pytest.mark.parametrize("grouped", [False, True])
def test_batch_leaves_out_the_guide_of_skin_template(grouped, tmp_path):
    map, skin = new_layer(identity()), new_layer(PICTURE)
    guide, _ = call("template", image=skin.get_image(), map=map)
    if grouped:
        group_of(skin.get_image(), guide)
    save(skin.get_image(), tmp_path / "skin.xcf")
    Image.fromarray(identity()).save(tmp_path / "map.png")

    call("batch", maps=tmp_path / "map.png", skins=tmp_path / "skin.xcf", output=tmp_path / "out")
    assert np.array_equal(picture(tmp_path / "out/map-skin.png"), PICTURE)


def test_export_leaves_out_the_guides_of_learn_map(tmp_path):
    map, _, _ = learn(new_layer(puppet(1)), key_frames="0,5")
    (image,) = (image for image in Gimp.get_images() if image.get_layer_by_name("Skin"))
    outfit = puppet(2, [0], hat=True)
    add_layer(image, outfit)
    save(image, tmp_path / "guided.xcf")
    Image.fromarray(outfit).save(tmp_path / "bare.png")

    run("export", map, skins=tmp_path, output=tmp_path / "out", prefix="a", engine="web")
    bare, guided = (exported(tmp_path / f"out/a-{name}.json") for name in ("bare", "guided"))
    assert bare.any() and np.array_equal(guided, bare)


def test_an_image_of_nothing_but_a_result_is_a_skin():
    map = new_layer(identity())
    result, _ = run("apply", map, skin=new_layer(PICTURE), destination="new-image")
    assert np.array_equal(applied(map, result, follow="image"), PICTURE)


@pytest.mark.parametrize(
    "change", ["floating", "filtered_in_group", "guided_in_group", "floating_under_guide"]
)
def test_a_hidden_layer_or_group_alone_is_read_as_it_would_show(change, tmp_path):
    layer = new_layer(PICTURE)
    image = layer.get_image()
    shown = getattr(skin_support, change)(image, layer)
    skin, map = image.get_layers()[-1], new_layer(identity())
    skin.set_visible(False)
    floating, images = image.get_floating_sel(), Gimp.get_images()

    assert np.array_equal(
        previewed(map, skin, tmp_path, frame_width=SIDE, frame_height=SIDE), shown
    )
    assert Gimp.get_images() == images
    assert np.array_equal(applied(map, skin), shown)
    assert image.get_floating_sel() == floating


def test_a_floating_selection_on_the_mask_counts():
    skin = new_layer(PICTURE)
    mask = skin.create_mask(Gimp.AddMaskType.WHITE)
    skin.add_mask(mask)
    Gimp.edit_copy([new_layer(np.full((4, 8, 4), (0, 0, 0, 255), np.uint8))])
    Gimp.edit_paste(mask, False)
    skin.get_image().get_floating_sel().set_offsets(2, 6)
    shown = PICTURE.copy()
    shown[6:10, 2:10] = 0
    assert np.array_equal(applied(new_layer(identity()), skin), shown)


def test_a_floating_selection_on_the_shading_counts():
    white = np.full_like(PINK, 255)
    shading = new_layer(PINK)
    lit = lift(shading, PINK)[..., 3:] > 0
    sprites = applied(new_layer(identity()), new_layer(white), shading=shading)
    assert np.array_equal(sprites, np.where(lit, PINK, white))


def test_a_guide_in_a_skin_that_shares_the_maps_image_is_left_out():
    map = new_layer(identity())
    image = map.get_image()
    skin = group_of(image, add_layer(image, PICTURE), add_guide(image))
    assert np.array_equal(applied(map, skin), PICTURE)


@pytest.mark.parametrize("options", [{}, {"style": "pixel-art"}, {"colors": 2}], ids=str)
def test_a_profile_that_the_map_shares_changes_no_color(options, tmp_path):
    map = new_layer(identity(), "map")
    skin = add_layer(map.get_image(), PICTURE, "skin")
    map.get_image().set_color_profile(ADOBE)
    apart = new_layer(PICTURE)
    apart.get_image().set_color_profile(ADOBE)
    options = options | {"frame_width": SIDE, "frame_height": SIDE}
    sprites = applied(new_layer(identity()), apart, **options)

    assert np.array_equal(applied(map, skin, **options), sprites)
    assert np.array_equal(previewed(map, skin, tmp_path, **options), sprites)
    run("export", map, skin=skin, output=tmp_path, contents="sprites", engine="web", **options)
    assert distance(exported(tmp_path / "map-skin.json"), sprites) <= 1


def test_an_outfit_cropped_to_its_content_has_not_moved(tmp_path):
    map, _, _ = learn(new_layer(puppet(1)), key_frames="0,5")
    outfit = puppet(2, hat=True)
    skin = add_layer(map.get_image(), outfit)
    sprites, frames = applied(map, skin), previewed(map, skin, tmp_path)

    rows, columns = np.nonzero(outfit[..., 3])
    left, top = int(columns.min()), int(rows.min())
    skin.resize(int(columns.max()) + 1 - left, int(rows.max()) + 1 - top, -left, -top)
    assert left > 0 and top > 0 and sprites.any()
    assert np.array_equal(applied(map, skin), sprites)
    assert np.array_equal(previewed(map, skin, tmp_path), frames)


def test_an_outfit_beside_its_sheet_or_centered_on_it_is_its_own_layer():
    map, _, _ = learn(new_layer(puppet(1)), key_frames="0,5")
    outfit = puppet(2, hat=True)
    for pixels, offset in (outfit, (7, 300)), (outfit[:HEIGHT], (0, HEIGHT // 2)):
        skin = add_layer(map.get_image(), pixels, offset=offset)
        assert np.array_equal(applied(map, skin), applied(map, new_layer(pixels)))


@needs_models
def test_a_clip_plays_in_the_colors_of_the_whole_sheet(tmp_path):
    options = {"colors": 4}
    map = render_hero(width=24, height=24, clip_frames=3, directions=2, gear=[], supersample=2)
    # The character's back shows other parts of this gradient than its front.
    skin = new_layer(identity() * np.uint8([8, 8, 0, 1]))
    attack = previewed(map, skin, tmp_path, clip="Attack", direction="n", **options)
    sheet = applied(map, skin, **options)
    assert np.array_equal(attack, np.hstack(animations_of(map, sheet)["Attack_n"]))


def test_a_clip_is_mended_as_the_whole_sheet_is(tmp_path):
    """The islands of the lower frame are stretched, and blended where they meet."""
    y, x = np.mgrid[:256, :128]
    scale = np.where(y < 128, 1, 3)
    island = ((x + y // 3) // 22) % 3
    u, v = (x % 22 * scale + 80 * island) / 256, (y % 128 * scale / 2 + 10 * island) / 256
    fine = (
        np.dstack([u, v, np.ones_like(u), np.ones_like(u)])
        * (abs(x - 64 + y % 128 / 9) < 45)[..., None]
    )
    fine[..., 3] = 1
    map = new_layer(np.uint16(65535 * fine.reshape(64, 4, 32, 4, 4).mean((1, 3))))
    skin = new_layer(PICTURE.repeat(2, 0).repeat(2, 1))
    grid = {"frame_width": 32, "frame_height": 32, "repair": "on"}
    run("export", map, skin=skin, output=tmp_path, engine="web", clips=["a=0-0", "b=1-1"], **grid)

    clips = [previewed(map, skin, tmp_path, clip=name, **grid) for name in "ab"]
    assert np.array_equal(np.vstack(clips), applied(map, skin, **grid))
