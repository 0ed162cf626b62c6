"""Characters that are made from drawings."""

import json
import shutil
import struct
import zlib

import numpy as np
import pytest
from document_support import MAGENTA, Character, paint
from export_support import Atlas, picture, visible
from PIL import Image, ImageSequence

from gimp_support import SOURCE, CallError, Gimp, add_layer, call, corpus, load, new_layer, read

DURATIONS = [200, 80, 80, 200, 80, 80]


def draw(column, row, size=16):
    """A figure that touches the top and the bottom of its cell, and differs in every one."""
    frame = np.zeros((size, size, 4), np.uint8)
    frame[0:6, 5:11] = (230, 180, 140, 255)
    frame[6:12, 3:13] = (40 + 30 * row, 90, 200, 255)
    frame[12:16, 4 + column % 3 : 6 + column % 3] = (60, 40, 30, 255)
    frame[12 : 14 + column % 2, 9:11] = (60, 40, 30, 255)
    frame[2, 6 + row] = (10, 10, 10 * column, 255)
    return frame


FRAMES = np.array([draw(column, row) for row in range(4) for column in range(6)])


def lay_out(frames, columns, margin=0, spacing=0, ground=(0, 0, 0, 0), lines=None):
    height, width = frames.shape[1:3]
    rows = len(frames) // columns
    size = [
        2 * margin + n * (side + spacing) - spacing
        for n, side in ((rows, height), (columns, width))
    ]
    sheet = np.full((*size, 4), lines or ground, np.uint8)
    for index, frame in enumerate(frames):
        y, x = (
            margin + i * (side + spacing)
            for i, side in zip(divmod(index, columns), (height, width), strict=True)
        )
        sheet[y : y + height, x : x + width] = np.where(frame[..., 3:] > 0, frame, ground)
    return sheet


def write(path, pixels):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path)
    return path


def make(source, **recipe):
    return Character.make(source, base={}, **recipe)


def decode(path):
    """A GIF's palette may have changed some colors, so Pillow tells what the file holds."""
    return np.array(
        [visible(np.asarray(x.convert("RGBA"))) for x in ImageSequence.Iterator(Image.open(path))]
    )


def durations(atlas, name):
    page = atlas.pages[0]
    return [page["frames"][key]["duration"] for key in page["animations"][name]]


@pytest.fixture
def sheet(tmp_path):
    return write(tmp_path / "walker.png", lay_out(FRAMES, 6))


@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"spacing": 1},
        {"margin": 5, "spacing": 3},
        {"margin": 2},
        {"ground": MAGENTA},
        {"margin": 1, "spacing": 2, "ground": (0, 128, 128, 255)},
        {"margin": 1, "spacing": 1, "ground": MAGENTA, "lines": (0, 0, 0, 255)},
        {"spacing": 2, "lines": (255, 0, 0, 255)},
    ],
)
def test_a_sheet_gives_its_frames_however_it_was_saved(layout, tmp_path):
    hero = make(write(tmp_path / "walker.png", lay_out(FRAMES, 6, **layout)))

    assert "unsure" not in hero.report
    assert np.array_equal(visible(read(hero.sprites)), lay_out(FRAMES, 6))
    assert np.array_equal(hero.export(tmp_path / "out").frames("default"), FRAMES)
    assert hero.recipe["pivot"] == [8, 16]


@pytest.mark.parametrize("outfit", ["body", "suit"])
def test_the_shared_sheets_give_the_frames_of_their_clean_twin(outfit, tmp_path):
    folder = corpus("sheets/as-saved")
    twin = visible(picture(folder / f"tight-{outfit}.png"))
    frames = np.array(
        [twin[y : y + 16, x : x + 16] for y in range(0, 64, 16) for x in range(0, 96, 16)]
    )
    expected = {"strip-walk": frames[12:18], "strip-idle": frames[:2], "walk": frames[12:18]}

    for path in folder.glob(f"*-{outfit}*"):
        kind = "walk" if path.is_dir() else path.stem.removesuffix(f"-{outfit}")
        atlas = make(path).export(tmp_path / path.name)
        wanted = decode(path) if path.suffix == ".gif" else expected.get(kind, frames)
        assert np.array_equal(atlas.frames(atlas.names[0]), wanted), path.name
        assert path.suffix != ".gif" or durations(atlas, "default") == DURATIONS


@pytest.mark.parametrize(
    ("pattern", "side"), [("puny/*.png", 32), ("examples/*.png", 64), ("outfits/*.png", 64)]
)
def test_the_frame_size_of_real_sheets_is_guessed(pattern, side):
    for path in corpus("sheets").glob(pattern):
        recipe = make(path).recipe
        assert (recipe["frame"], recipe["margin"], recipe["spacing"]) == ([side, side], 0, 0), (
            path.name
        )


def test_sprites_that_touch_their_cells_on_all_sides_are_told_apart(tmp_path):
    body = picture(corpus("sheets/examples/body.png"))
    walks = [
        body[y + 17 : y + 60, x + 21 : x + 42]
        for y in range(512, 768, 64)
        for x in range(0, 576, 64)
    ]

    assert make(write(tmp_path / "tight.png", lay_out(np.array(walks), 9))).recipe["frame"] == [
        21,
        43,
    ]


def test_a_guess_that_is_unsure_says_so_and_can_be_put_right(tmp_path):
    blots = np.zeros((40, 97, 4), np.uint8)
    for x, y, side in ((2, 3, 9), (30, 20, 19), (52, 4, 7), (75, 22, 12)):
        blots[y : y + side, x : x + side] = MAGENTA
    hero = make(write(tmp_path / "blots.png", blots))

    assert "unsure" in hero.report
    assert len(hero.change(frame=[45, 40]).export(tmp_path / "out").frames("default")) == 2
    assert hero.recipe["pivot"][0] == 22


def test_a_folder_of_strips_or_of_numbered_frames_makes_the_clips(tmp_path):
    write(tmp_path / "strips/Hero-Idle-Sheet.png", lay_out(FRAMES[:2], 2))
    write(tmp_path / "strips/Hero-Attack1-Sheet.png", lay_out(FRAMES[6:12], 6))
    write(tmp_path / "strips/Hero-Attack2-Sheet.png", lay_out(FRAMES[12:16], 4))
    hero = make(tmp_path / "strips")
    atlas = hero.export(tmp_path / "a")
    assert sorted(atlas.names) == ["Attack1", "Attack2", "Idle"]
    assert np.array_equal(atlas.frames("Attack2"), FRAMES[12:16])
    assert [hero.recipe["clips"][name]["loop"] for name in ("Idle", "Attack1")] == [True, False]

    for index in range(12):
        write(tmp_path / f"frames/run ({index + 1}).png", FRAMES[index])
    for index in range(3):
        write(tmp_path / f"frames/jump/{index:04}.png", FRAMES[20 + index])
    (tmp_path / "frames/Thumbs.db").write_text("no picture")
    atlas = make(tmp_path / "frames").export(tmp_path / "b")
    assert np.array_equal(atlas.frames("run"), FRAMES[:12])
    assert np.array_equal(atlas.frames("jump"), FRAMES[20:23])


def test_strips_of_several_sizes_stand_on_one_pivot(tmp_path):
    wide = np.pad(FRAMES[6:10], ((0, 0), (8, 0), (8, 8), (0, 0)))
    write(tmp_path / "strips/idle_strip3.png", lay_out(FRAMES[:3], 3))
    write(tmp_path / "strips/swing.png", lay_out(wide, 4))
    atlas = make(tmp_path / "strips").export(tmp_path / "out")

    assert np.array_equal(atlas.frames("swing"), wide)
    assert np.array_equal(atlas.frames("idle")[:, 8:, 8:24], FRAMES[:3])


@pytest.mark.parametrize(
    ("name", "options"), [("a.gif", {"disposal": 2}), ("a.webp", {"lossless": True})]
)
def test_an_animation_keeps_its_durations(name, options, tmp_path):
    first, *others = (Image.fromarray(frame) for frame in FRAMES[:6])
    first.save(tmp_path / name, save_all=True, append_images=others, duration=DURATIONS, **options)
    atlas = make(tmp_path / name).export(tmp_path / "out")

    assert np.array_equal(atlas.frames("default"), decode(tmp_path / name))
    assert np.array_equal(atlas.frames("default")[..., 3], FRAMES[:6, ..., 3])
    assert durations(atlas, "default") == DURATIONS


def test_a_gif_that_stores_only_what_changes_is_put_together(tmp_path):
    first, *others = (
        Image.fromarray(lay_out(frame[None], 1, ground=MAGENTA)).convert("RGB")
        for frame in FRAMES[:6]
    )
    first.save(tmp_path / "a.gif", save_all=True, append_images=others, duration=90, disposal=1)

    assert np.array_equal(
        make(tmp_path / "a.gif").export(tmp_path / "out").frames("default"), FRAMES[:6]
    )


def test_a_layer_is_a_sheet_and_a_group_is_frames(tmp_path):
    layer = new_layer(lay_out(FRAMES, 6, spacing=1), "walker")
    layer.get_image().convert_indexed(
        Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 255, False, False, ""
    )
    hero = Character(*call("character", sheet=layer))
    assert np.array_equal(hero.export(tmp_path / "a").frames("default"), FRAMES)

    image = Gimp.Image.new(16, 16, Gimp.ImageBaseType.RGB)
    group = Gimp.GroupLayer.new(image, "film")
    image.insert_layer(group, None, 0)
    for index in range(4):
        add_layer(image, FRAMES[index][:, 3:], f"pose {'abcd'[index]}", (3, 0), group).set_visible(
            index == 3
        )
    hero = Character(*call("character", sheet=group))
    assert np.array_equal(hero.export(tmp_path / "b").frames("default"), FRAMES[:4])


def text(value):
    return struct.pack("<H", len(value.encode())) + value.encode()


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def ase_layer(name, flags=1, kind=0, level=0, blend=0, opacity=255):
    return chunk(
        0x2004, struct.pack("<6HB3x", flags, kind, level, 0, 0, blend, opacity) + text(name)
    )


def ase_cel(layer, pixels=None, x=0, y=0, link=None):
    head = struct.pack("<HhhBHh5x", layer, x, y, 255, 1 if pixels is None else 2, 0)
    if pixels is None:
        return chunk(0x2005, head + struct.pack("<H", link))
    return chunk(
        0x2005, head + struct.pack("<HH", *pixels.shape[1::-1]) + zlib.compress(pixels.tobytes())
    )


def ase_tags(*tags):
    rows = [struct.pack("<HHBH10x", *numbers) + text(name) for name, *numbers in tags]
    return chunk(0x2018, struct.pack("<H8x", len(tags)) + b"".join(rows))


def ase_file(frames, bits=32):
    """Each frame is its milliseconds and its chunks."""
    body = b""
    for milliseconds, chunks in frames:
        data = b"".join(chunks)
        body += (
            struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), milliseconds, len(chunks))
            + data
        )
    head = struct.pack("<I5HIH", len(body) + 128, 0xA5E0, len(frames), 16, 16, bits, 1, 100)
    return head.ljust(128, b"\0") + body


def test_an_aseprite_file_keeps_its_tags_layers_and_durations(tmp_path):
    hat = np.full((2, 8, 4), (200, 0, 0, 255), np.uint8)
    layers = [
        ase_layer("body"),
        ase_layer("hat"),
        ase_layer("notes", 0, 1),
        ase_layer("ink", level=1),
    ]
    tags = ase_tags(("walk", 0, 2, 2, 0), ("back", 3, 5, 1, 1))
    frames = [
        (
            DURATIONS[0],
            [*layers, tags, ase_cel(0, FRAMES[0]), ase_cel(1, hat, 4, -1), ase_cel(3, hat)],
        )
    ]
    frames += [(DURATIONS[i], [ase_cel(0, FRAMES[i]), ase_cel(1, link=0)]) for i in range(1, 6)]
    (tmp_path / "hero.aseprite").write_bytes(ase_file(frames))
    hero = make(tmp_path / "hero.aseprite")
    atlas = hero.export(tmp_path / "out")

    expected = FRAMES[:6].copy()
    expected[:, 0, 4:12] = hat[0]
    assert np.array_equal(atlas.frames("walk"), expected[[0, 1, 2, 1]])
    assert np.array_equal(atlas.frames("back"), expected[[5, 4, 3]])
    assert durations(atlas, "back") == [80, 80, 200]
    assert [clip["loop"] for clip in hero.recipe["clips"].values()] == [True, False]


def test_an_indexed_aseprite_file_has_its_palette(tmp_path):
    colors = b"".join(struct.pack("<H4B", 0, *color) for color in ((9, 9, 9, 255), MAGENTA))
    palette = chunk(0x2019, struct.pack("<3I8x", 2, 0, 1) + colors)
    cel = ase_cel(0, np.array([[0, 1]], np.uint8))
    (tmp_path / "a.ase").write_bytes(ase_file([(50, [palette, ase_layer("a"), cel]), (50, [])], 8))

    assert visible(read(make(tmp_path / "a.ase").sprites))[0, :2].tolist() == [
        [0] * 4,
        list(MAGENTA),
    ]


def test_what_cannot_be_read_is_named(tmp_path, sheet):
    whole = ase_file([(50, [ase_layer("a"), ase_cel(0, FRAMES[0])])])
    (tmp_path / "cut.aseprite").write_bytes(whole[:-9])
    (tmp_path / "hue.aseprite").write_bytes(
        ase_file([(50, [ase_layer("tint", blend=12), ase_cel(0, FRAMES[0])])])
    )
    (tmp_path / "cut.png").write_bytes(sheet.read_bytes()[:100])
    (tmp_path / "empty").mkdir()
    Image.new("1", (17000, 2)).save(tmp_path / "wide.png")
    cases = {
        "cut.aseprite": "damaged",
        "hue.aseprite": "tint",
        "cut.png": "",
        "empty": "no drawings",
        "gone.png": "",
        "wide.png": "too large",
    }

    for name, words in cases.items():
        with pytest.raises(CallError, match=f"{name}.*{words}"):
            make(tmp_path / name)
    for recipe, words in (
        ({"height": 48}, "height.*drawn"),
        ({"frame": [200, 16]}, "frame"),
        ({"clips": {"a": {"cells": [24]}}}, "0 to 23"),
        ({"clips": {"a": {"cells": {"up": [0]}}}}, "cells/up"),
        ({"clips": {"a": {"cells": [0, 1], "durations": [50]}}}, "durations"),
        ({"clips": {"a": {"cells": {"s": [0]}, "mirror": {"w": "e"}}}}, "mirrors"),
    ):
        with pytest.raises(CallError, match=words):
            make(sheet, **recipe)
    assert not Gimp.get_images()


WALK = {"cells": {"s": [0, 1, 2, 1], "e": [18, 19, 20, 19]}, "mirror": {"w": "e"}}


@pytest.mark.parametrize("pivot", [8, 5])
def test_clips_take_cells_in_any_order_and_mirror_about_the_pivot(pivot, sheet, tmp_path):
    clips = {"walk": WALK | {"durations": [50, 60, 70, 80]}, "fall": {"cells": [6, 7]}}
    hero = make(sheet, clips=clips, pivot=[pivot, 16])
    atlas = hero.export(tmp_path / "out")
    room = hero.stored["pivot"][0] - pivot

    assert np.array_equal(atlas.frames("walk_s")[:, :, room : room + 16], FRAMES[[0, 1, 2, 1]])
    assert np.array_equal(atlas.frames("walk_w"), atlas.frames("walk_e")[:, :, ::-1])
    assert hero.stored["cell"][0] == 2 * hero.stored["pivot"][0]
    assert np.array_equal(atlas.frames("fall_w"), atlas.frames("fall_s"))
    assert durations(atlas, "walk_w") == [50, 60, 70, 80]


def test_frames_are_trimmed_to_what_any_skin_draws(sheet, tmp_path):
    hero = make(sheet)
    caped = lay_out(FRAMES, 6)
    caped[8, 1] = MAGENTA
    hero.add_skin("caped", caped, shown=False)
    entries = hero.export(tmp_path / "out").pages[0]["frames"].values()

    assert sorted({entry["frame"]["w"] for entry in entries}) == [10, 12]
    assert tuple(Atlas(tmp_path / "out/walker-caped.json").frames("default")[0, 8, 1]) == MAGENTA


def test_other_sheets_that_were_saved_alike_are_skins(tmp_path):
    layout = {"margin": 1, "spacing": 2, "ground": MAGENTA}
    hero = make(write(tmp_path / "walker.png", lay_out(FRAMES, 6, **layout)))
    recolored = FRAMES[..., [2, 0, 1, 3]]
    write(tmp_path / "skins/green.png", lay_out(recolored, 6, **layout))
    write(tmp_path / "skins/tight.png", lay_out(recolored, 6))

    assert np.array_equal(
        hero.export(tmp_path / "out", "green", skins=tmp_path / "skins").frames("default"),
        recolored,
    )
    assert "96 × 64 does not fit" in hero.report


def test_a_drawn_character_is_changed_and_touched_up_like_any_other(sheet, tmp_path):
    hero = make(sheet, clips={"walk": WALK})
    paint(hero.sprites, 3 * 16 + 1, 1, MAGENTA)
    paint(hero.layer("Paint here"), 18 + 5, 7, (0, 255, 0, 255))
    hero = hero.reopened(tmp_path / "walker.xcf")
    sheet.unlink()

    hero.change(
        clips={"idle": {"cells": [3]}, "walk": {"cells": {"s": [1, 2, 1, 0]}}},
        order=["idle", "walk"],
    )
    frames = hero.export(tmp_path / "out").frames("walk_s")
    assert [tuple(frame[1, 1]) == MAGENTA for frame in frames] == [False, False, True, False]
    assert tuple(frames[0, 7, 7]) == (0, 255, 0, 255)

    hero.change(clips={"walk": {"cells": {"s": [0, 2]}}})
    assert "set aside" in hero.report


def test_the_manuals_recipe_gives_a_variant_with_its_touch_ups_sockets_and_boxes(tmp_path):
    manual = (SOURCE / "docs/drawings.md").read_text()
    recipe = json.loads(manual.partition("## In a recipe\n\n")[2].partition("\n\n")[0])
    hero = make(SOURCE / "sample/sprout.png", **recipe, boxes={"hurt": {"on": "Body"}})
    red, blue = (216, 68, 60, 255), (60, 100, 216, 255)
    paint(hero.sprites, 1, 1, MAGENTA)
    first = hero.export(tmp_path)
    plain, dyed = first.frames("walk_s"), Atlas(tmp_path / "sprout-blue.json").frames("walk_s")
    is_cap = (plain == red).all(axis=3)

    assert [tuple(frame[1, 1]) == MAGENTA for frame in dyed] == [True, False, False, False]
    assert is_cap.any() and (dyed[is_cap] == blue).all()
    assert np.array_equal(dyed[1, 10:], plain[1, 10:]), "all below the cap is as it was"

    page = first.pages[0]
    right, left = (page["frames"][page["animations"][f"walk_{way}"][1]] for way in "ew")
    assert [
        (each["sockets"]["hand"]["x"], each["sockets"]["hand"]["y"]) for each in (right, left)
    ] == [(-0.5, -5.5), (0.5, -5.5)]
    assert right["boxes"]["hurt"] == {"x": -7, "y": -19, "w": 14, "h": 19}


def test_new_drawings_keep_the_clips_and_the_old_skin(sheet, tmp_path):
    hero = make(sheet, clips={"walk": {"cells": [0, 1]}})
    recolored = FRAMES[..., [2, 0, 1, 3]]
    hero.change(write(tmp_path / "new.png", lay_out(recolored, 6, spacing=1)))

    assert np.array_equal(hero.export(tmp_path / "out").frames("walk"), recolored[:2])
    assert np.array_equal(
        visible(read(hero.layer("default, before the change")))[:64, :96], lay_out(FRAMES, 6)
    )


def test_a_large_sheet_comes_out_pixel_for_pixel(tmp_path):
    shutil.copy(corpus("sheets/puny/Warrior-Red.png"), tmp_path / "puny.png")
    art = visible(read(load(tmp_path / "puny.png")))
    hero = make(tmp_path / "puny.png")

    assert np.array_equal(visible(read(hero.run("apply", destination="new-image"))), art)
    hero.run("export", output=tmp_path / "out")
    entries = json.loads((tmp_path / "out/puny-default.json").read_text())["frames"].values()
    assert np.mean([entry["frame"]["w"] * entry["frame"]["h"] for entry in entries]) < 400
    assert {path.suffix for path in (tmp_path / "out").iterdir()} >= {".json", ".tres", ".aseprite"}
