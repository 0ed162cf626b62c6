"""Learn Map, on a puppet whose parts move as wholes, on renders and on real drawn sheets."""

import re

import numpy as np
import pytest
from export_support import record_of
from learn_support import (
    HEIGHT,
    WIDTH,
    cell,
    draft,
    dress,
    group_of,
    learn,
    only,
    puppet,
    score,
    solid,
)
from PIL import Image

from gimp_support import (
    CallError,
    Gimp,
    add_layer,
    call,
    new_layer,
    read,
    save,
)

BODY, OUTFIT = puppet(1), puppet(2, hat=True)


def test_one_key_for_each_facing_gives_every_frame():
    map, keys, report = learn(new_layer(BODY, "hero.png"))

    assert sorted(key // 5 for key in keys) == [0, 1]
    assert "Frames: 8. Frame size: 40 × 48." in report and "Warning" not in report
    assert map.get_name() == "hero map" and read(map).shape == BODY.shape
    # The hat stands up to six pixels out from the head.
    assert np.array_equal(draft(map, OUTFIT, keys), OUTFIT)


def test_rows_that_end_early_are_clips_named_for_their_frames():
    map, _, _ = learn(new_layer(BODY), key_frames="0,5")
    assert [clip["name"] for clip in record_of(map)["clips"]] == ["Frames 0-3", "Frames 5-8"]


def test_skin_opens_with_guides_that_are_no_part_of_it():
    map, _, _ = learn(new_layer(BODY), key_frames="1, 5")
    (image,) = (image for image in Gimp.get_images() if image.get_layer_by_name("Skin"))
    names = [layer.get_name() for layer in image.get_layers()]
    veil = read(image.get_layer_by_name("Key frames"))

    assert names == ["Unsure", "Key frames", "Skin", "Body"]
    assert image.get_selected_layers()[0].get_name() == "Skin"
    assert [number for number in range(10) if not cell(veil, number).any()] == [1, 5]
    assert np.array_equal(read(image.get_layer_by_name("Body")), BODY)

    paint = add_layer(image, only(OUTFIT, [1, 5]))
    sprite, _ = call("apply", image=map.get_image(), map=map, skin=paint, follow="image")
    assert np.array_equal(solid(read(sprite)), draft(map, OUTFIT, [1, 5]))


def test_a_hat_alone_gets_no_warning():
    map, keys, _ = learn(new_layer(BODY), key_frames="0,5")
    hat = new_layer(only(puppet(2, [0], hat=True), keys))
    assert "Warning" not in call("apply", image=map.get_image(), map=map, skin=hat)[1]


def test_mirrored_key_serves_the_other_side():
    def both_ways(sheet):
        flipped = np.hstack([cell(sheet, number)[:, ::-1] for number in range(5)])
        return np.vstack([sheet[:HEIGHT], flipped])

    body, outfit = new_layer(both_ways(BODY)), both_ways(OUTFIT)
    assert np.array_equal(draft(learn(body, key_frames="0")[0], outfit, [0]), outfit)
    assert score(draft(learn(body, key_frames="0", mirror=False)[0], outfit, [0]), outfit, [0]) < 60


def test_indexed_sheet_on_a_background_color():
    def on_pink(sheet):
        return np.where(sheet[..., 3:] > 0, sheet, np.uint8([255, 0, 255, 255]))

    image = new_layer(on_pink(BODY)).get_image()
    layer = image.flatten()
    image.convert_indexed(0, Gimp.ConvertPaletteType.GENERATE, 256, False, False, "")
    map, _, report = learn(layer, key_frames="0,5")

    assert "Frames: 8. Frame size: 40 × 48." in report
    assert np.array_equal(read(dress(map, on_pink(only(OUTFIT, [0, 5])))), on_pink(OUTFIT))


def test_large_frames_in_a_16_bit_map():
    body, outfit = (sheet.repeat(4, axis=0).repeat(4, axis=1) for sheet in (BODY, OUTFIT))
    size = 4 * WIDTH, 4 * HEIGHT
    map, keys, _ = learn(new_layer(body), key_frames="0 5")
    result = draft(map, outfit, keys, *size)

    assert np.array_equal(only(result, keys, *size), only(outfit, keys, *size))
    assert score(result, outfit, keys, *size) > 95


@pytest.mark.parametrize("scale", [1, 2])
def test_old_outfits_extend_to_a_new_animation_in_a_batch(tmp_path, scale):
    def grown(sheet):
        new_row = np.roll(sheet[:HEIGHT], (2, 3), axis=(0, 1))
        return np.vstack([sheet, new_row]).repeat(scale, axis=0).repeat(scale, axis=1)

    old = np.s_[: 2 * HEIGHT * scale]
    sheets = group_of({"body": grown(BODY), "shirt": grown(puppet(3, [1, 2, 3]))[old]})
    map, keys, report = learn(sheets, key_frames="0-9")
    assert keys == [0, 1, 2, 3, 5, 6, 7, 8] and "could not be tested" in report

    save(map.get_image(), tmp_path / "map.xcf")
    Image.fromarray(grown(OUTFIT)[old]).save(tmp_path / "old.png")
    call("batch", maps=tmp_path / "map.xcf", skins=tmp_path / "old.png", output=tmp_path / "out")
    (written,) = (tmp_path / "out").glob("*.png")
    assert score(np.asarray(Image.open(written).convert("RGBA")), grown(OUTFIT), []) == 100


def test_new_limb_is_unsure_and_its_frame_the_next_key():
    body = BODY.copy()
    cell(body, 7)[2:12, 28:38] = 10, 250, 10, 255
    map, _, report = learn(new_layer(body), key_frames="0,5")
    unsure = read(map.get_image().get_layer_by_name("Unsure"))[..., 3] > 0

    assert "Frame 7 (row 1, column 2, counted from 0) would help most" in report
    assert cell(unsure, 7)[3:11, 29:37].all() and unsure.sum() < 200


def test_left_out_score_is_that_of_a_map_that_never_saw_the_outfit():
    shirt = puppet(3, [1])
    cell(shirt, 2)[20:31, 16:26, :3] = 1  # one of six frames cannot be predicted
    _, _, report = learn(group_of({"body": BODY, "shirt": shirt}), key_frames="0,5")
    assert "“shirt” is predicted exactly in 83% of its pixels, over 6 frames" in report


def test_all_layers_finds_the_body_among_them():
    layer = new_layer(puppet(3, [1]), "shirt")
    add_layer(layer.get_image(), BODY, "body")
    assert "Body: “shirt”. Outfits: 0." in learn(layer, frame_width=40, frame_height=48)[2]
    assert "Body: “body”. Outfits: 1." in learn(layer, all_layers=True)[2]


def mended(outfit, frame):
    """Put a piece of the key's trunk beside the head, and cut a hole in the trunk."""
    result = outfit.copy()
    cell(result, frame)[13:17, 29:34] = cell(outfit, frame // 5 * 5)[22:26, 17:22]
    cell(result, frame)[25:28, 18:21] = 0
    return result


def test_correction_in_a_group_reaches_later_outfits():
    sheets = group_of({"body": BODY, "first": mended(puppet(4), 2)})
    map, keys, _ = learn(sheets, key_frames="0,5")
    assert score(draft(map, OUTFIT, keys), mended(OUTFIT, 2), [0, 1, 3, 5, 6, 7, 8]) > 97


def test_corrections_add_up_in_the_maps_own_image():
    map, keys, _ = learn(new_layer(BODY), key_frames="0,5")
    image, count = map.get_image(), len(Gimp.get_images())
    examples = image.get_layer_by_name("Examples")
    first, second = mended(puppet(4), 2), mended(mended(puppet(5), 2), 6)

    for outfit in first, second:
        correction = add_layer(image, outfit, "outfit")
        map, _, _ = learn(examples, key_frames="0,5", correction=correction)
        image.remove_layer(correction)

    assert len(Gimp.get_images()) == count and map.get_image() == image
    assert [layer.get_name() for layer in examples.get_children()] == ["outfit, corrected", "layer"]
    assert np.array_equal(draft(map, puppet(5), keys), second)
    assert score(draft(map, OUTFIT, keys), mended(mended(OUTFIT, 2), 6), [0, 1, 3, 5, 7, 8]) > 97


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"frame_width": 30}, "width of 30 does not divide the sheet’s width of 200"),
        ({"frame_height": 500}, "height of 500 does not divide"),
        ({"key_frames": "0,4"}, "Key frame 4 is empty in “body”"),
        ({"key_frames": "8-10"}, "Key frame 10 is out of range: the sheet has frames 0 to 9"),
        ({"key_frames": "99999999999999999999999"}, "out of range"),
        ({"key_frames": "1,-2"}, "“-2” is not a key frame"),
        ({"key_frames": "0,5"}, "“hat” is too small to hold key frame 5"),
        ({"key_count": 9}, "9 key frames are too many"),
        ({"frame_width": 200, "frame_height": 96}, "single frame"),
        ({"frame_width": 1, "frame_height": 1}, "the limit is 2048"),
    ],
)
def test_bad_input_is_named_and_leaves_no_image(arguments, message):
    sheets = group_of({"body": BODY, "hat": puppet(2, [0], hat=True)[:HEIGHT]})
    with pytest.raises(CallError, match=re.escape(message)):
        learn(sheets, **arguments)
    assert len(Gimp.get_images()) == 1


def test_empty_sheet_is_refused():
    with pytest.raises(CallError, match="“blank” is empty"):
        learn(new_layer(np.zeros_like(BODY), "blank"))


def test_order_of_arguments():
    names = [
        a.name for a in Gimp.get_pdb().lookup_procedure("plug-in-skinmap-learn").get_arguments()
    ]
    assert names[3:8] == ["sheets", "frame-width", "frame-height", "key-frames", "key-count"]


def test_a_weapon_comes_from_a_key_that_faces_another_way():
    def armed(sheet, blade):
        sheet = sheet.copy()
        cell(sheet, 0)[2:8, 1:3] = blade
        cell(sheet, 7)[44:46, 30:38] = blade
        return sheet

    map, keys, _ = learn(new_layer(armed(BODY, (9, 250, 9, 255))), key_frames="0,5")
    outfit = armed(OUTFIT, (250, 9, 9, 255))
    assert np.array_equal(draft(map, outfit, keys), outfit)


@pytest.mark.parametrize("scale", [1, 4])
def test_a_corrected_frame_comes_back_exactly(scale):
    def enlarged(sheet):
        return sheet.repeat(scale, axis=0).repeat(scale, axis=1)

    size = scale * WIDTH, scale * HEIGHT
    body, outfit = new_layer(enlarged(BODY)), enlarged(OUTFIT)
    cell(outfit, 5, *size)[1, 1] = 1, 2, 3, 255  # a color that only the key of the back has
    cell(outfit, 2, *size)[20 * scale : 25 * scale : 2, 18 * scale] = 1, 2, 3, 255
    cell(outfit, 2, *size)[27 * scale, 19 * scale] = 0
    settings = {"key_frames": "0,5", "frame_width": size[0], "frame_height": size[1]}

    map, keys, report = learn(body, correction=add_layer(body.get_image(), outfit), **settings)
    assert np.array_equal(draft(map, outfit, keys, *size), outfit) and "Warning" not in report

    cell(outfit, 2, *size)[22 * scale, 20 * scale] = 7, 7, 7, 255
    report = learn(body, correction=add_layer(body.get_image(), outfit), **settings)[2]
    assert "In frame 2, 1 corrected pixel has a color that is on none" in report
