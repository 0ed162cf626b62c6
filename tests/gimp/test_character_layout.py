"""A character's skins keep fitting, whatever becomes of its height, its parts and its model."""

import numpy as np
import pytest
from document_support import CLEAR, HERO, Character, paint, parasite
from export_support import needs_models, picture, visible
from model.builders import Gltf
from PIL import Image

from gimp_support import CallError, Gimp, call, load, new_layer, read, save

pytestmark = needs_models

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
YELLOW, CYAN, WHITE = (255, 255, 0, 255), (0, 255, 255, 255), (255, 255, 255, 255)

# Flat colors from the front at 16 pixels to a unit, so that each pixel can be foretold.
FLAT = {"style": "plain", "outline": "none", "bands": 0, "pitch": 0, "directions": 1}
FLAT |= {"pixels-per-unit": 16, "skin-size": 128}
LAYOUTS = pytest.mark.parametrize("layout", ["paintable", "model"])

# Each is its color, its left, bottom, width and height, and its number of columns.
BODY = {"body": (RED, -1, 0, 2, 2, 1)}
HEAD = {"head": (GREEN, -0.5, 2, 1, 1, 1)}
HAT = {"hat": (BLUE, -0.5, 3, 1, 1, 1)}
NEW_HEAD = {"head": (GREEN, -0.6, 2, 1.2, 1, 3)}


@pytest.fixture
def cards(tmp_path):
    """Write a model of upright cards."""

    def write(meshes):
        model = Gltf(empty=True)
        document = model.document
        for name, (color, left, bottom, width, height, columns) in meshes.items():
            corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
            uvs = [((i + x) / columns, y) for i in range(columns) for x, y in corners]
            points = [(left + u * width, bottom + v * height, 0) for u, v in uvs]
            attributes = {"POSITION": model.accessor(points), "TEXCOORD_0": model.accessor(uvs)}
            primitive = {"attributes": attributes}
            look = {"pbrMetallicRoughness": {"baseColorFactor": [c / 255 for c in color]}}
            model.paint(look | {"name": name}, primitive=primitive)
            document["scenes"][0]["nodes"].append(len(document["nodes"]))
            document["nodes"].append({"name": name, "mesh": len(document["meshes"])})
            document["meshes"].append({"primitives": [primitive]})
        return model.save(tmp_path / "doll.gltf")

    return write


def make(source, **recipe):
    return Character.make(source, FLAT, **recipe)


def worn(sheet):
    """The colors down the middle of the figure, from its feet: two of the body, then one a card."""
    rows, columns = np.nonzero(sheet[..., 3])
    middle = (columns.min() + columns.max()) // 2
    return [tuple(sheet[y, middle]) for y in range(rows.max() - 8, rows.min(), -16)]


def shown(doll):
    """What the sheet shows, which must be what the skins now give."""
    before = visible(read(doll.sprites))
    assert np.array_equal(visible(read(doll.run("apply", destination="new-image"))), before)
    return worn(before)


def skin_of(doll, name="default"):
    return read(doll.layer(name))


def paint_over(doll, old, new):
    """Cover all of one color of the model on the layer for strokes."""
    for y, row in enumerate((skin_of(doll, "Model’s colors") == old).all(axis=2)):
        edges = np.flatnonzero(np.diff(row, prepend=False, append=False))
        for start, end in edges.reshape(-1, 2).tolist():
            paint(doll.layer("Paint here"), start, y, new, (end - start, 1))


def names(group):
    return [layer.get_name() for layer in group.get_children()]


def test_a_new_height_or_part_leaves_the_skin_alone():
    hero = Character.make(clips={"slash": None, "walk": {"source": "Walk", "frames": 1}})
    paint(hero.layer("Paint here"), 10, 10, YELLOW, (40, 40))
    before = skin_of(hero), read(hero.layer("Guide")), parasite(hero.group, "skinmap-layout")

    hero.change(height=96, gear=["Sword"])
    hero.change(source=HERO)

    assert np.array_equal(skin_of(hero), before[0])
    assert np.array_equal(read(hero.layer("Guide")), before[1])
    assert parasite(hero.group, "skinmap-layout") == before[2]
    assert not hero.layer("Earlier skins")


@LAYOUTS
def test_a_new_mesh_makes_every_skin_grow(cards, layout, tmp_path):
    doll = make(cards(BODY | HEAD), skin_layout=layout)
    paint_over(doll, GREEN, YELLOW)
    before = skin_of(doll)
    height, width = before.shape[:2]
    doll.add_skin("white", np.full_like(before, 255), shown=False)
    opaque = doll.add_skin("opaque", np.full_like(before, CYAN), shown=False)
    opaque.flatten()

    doll = doll.reopened(tmp_path / "doll.xcf").change(cards(HAT | BODY | HEAD))

    assert "has grown" in doll.report
    assert doll.stored["skin"][1] > height
    assert np.array_equal(skin_of(doll)[:height, :width], before)
    assert names(doll.layer("default")) == ["Paint here", "Model’s colors"]
    assert doll.layer("Paint here").get_height() == doll.stored["skin"][1]
    assert not doll.layer("Earlier skins")
    assert shown(doll) == [RED, RED, YELLOW, BLUE]
    for name, color in ("white", WHITE), ("opaque", CYAN):
        sheet = read(doll.run("apply", skin=doll.layer(name), destination="new-image"))
        assert worn(sheet) == [color, color, color, BLUE]


def test_a_group_of_the_artists_own_gets_the_new_colors_on_a_layer(cards):
    doll = make(cards(BODY | HEAD))
    white = doll.add_skin("white", np.full_like(skin_of(doll), 255))
    group = Gimp.GroupLayer.new(doll.image, "ghost")
    doll.image.insert_layer(group, doll.layer("Skins"), 0)
    doll.image.reorder_item(white, group, 0)

    doll.change(cards(BODY | HEAD | HAT))

    assert names(group) == ["white", "Colors of new parts"]
    assert shown(doll) == [WHITE, WHITE, WHITE, BLUE]


def test_a_paste_that_floats_on_a_skin_survives_the_growth(cards):
    doll = make(cards(BODY | HEAD))
    Gimp.edit_copy([new_layer(np.full_like(skin_of(doll), YELLOW))])
    Gimp.edit_paste(doll.layer("Model’s colors"), False)[0].set_offsets(0, 0)

    doll.change(cards(BODY | HEAD | HAT))

    assert shown(doll) == [YELLOW, YELLOW, YELLOW, BLUE]


@LAYOUTS
@pytest.mark.parametrize("scale", [1, 2])
def test_a_skin_that_was_saved_before_the_growth_still_fits(cards, layout, scale, tmp_path):
    doll = make(cards(BODY | HEAD), skin_layout=layout)
    paint_over(doll, GREEN, YELLOW)
    old = tmp_path / "old.png"
    Image.fromarray(skin_of(doll).repeat(scale, 0).repeat(scale, 1)).save(old)
    doll.change(cards(BODY | HEAD | HAT))
    save(doll.image, tmp_path / "doll.xcf")

    assert worn(read(doll.run("apply", skin=load(old)))) == [RED, RED, YELLOW, BLUE]
    assert "model’s own colors" in doll.report and "wrong places" not in doll.report

    call("batch", maps=tmp_path / "doll.xcf", skins=old, output=tmp_path / "batch")
    assert worn(picture(tmp_path / "batch/doll-old.png")) == [RED, RED, YELLOW, BLUE]

    doll.run("export", skins=old, engine="web", output=tmp_path / "atlas")
    assert worn(picture(tmp_path / "atlas/doll-old.png")) == [RED, RED, YELLOW, BLUE]


def test_such_a_skin_fits_as_a_layer_among_the_skins_too(cards, tmp_path):
    doll = make(cards(BODY | HEAD))
    paint_over(doll, GREEN, YELLOW)
    old = skin_of(doll).copy()
    doll.change(cards(BODY | HEAD | HAT))
    doll.add_skin("old", old)

    doll.run("apply")
    assert shown(doll) == [RED, RED, YELLOW, BLUE]
    doll.export(tmp_path, "old")
    assert worn(picture(tmp_path / "doll-old.png")) == [RED, RED, YELLOW, BLUE]

    doll.change(cards(BODY | HEAD | HAT | {"plume": (CYAN, -0.5, 4, 1, 1, 1)}))
    assert shown(doll) == [RED, RED, YELLOW, BLUE, CYAN]
    doll.change(skin_size=256)
    assert shown(doll) == [RED, RED, YELLOW, BLUE, CYAN]


def test_another_characters_skin_is_told_of_unless_it_fits(cards):
    doll, twin, other = (make(cards(meshes)) for meshes in (BODY | HEAD, BODY | HEAD, BODY))
    doll.run("apply", skin=twin.layer("Skins"))
    assert "another character" not in doll.report
    doll.run("apply", skin=other.layer("Skins"))
    assert "laid out for another character" in doll.report


def test_each_character_of_a_batch_completes_a_skin_with_its_own_colors(cards, tmp_path):
    (tmp_path / "cast").mkdir()
    for name, color in ("a", BLUE), ("b", CYAN):
        doll = make(cards(BODY | HEAD), name=name)
        Image.fromarray(np.full_like(skin_of(doll), 255)).save(tmp_path / "old.png")
        doll.change(cards(BODY | HEAD | {"hat": (color, *HAT["hat"][1:])}))
        save(doll.image, tmp_path / f"cast/{name}.xcf")

    call("batch", maps=tmp_path / "cast", skins=tmp_path / "old.png", output=tmp_path / "out")

    assert worn(picture(tmp_path / "out/a-old.png"))[2:] == [WHITE, BLUE]
    assert worn(picture(tmp_path / "out/b-old.png"))[2:] == [WHITE, CYAN]


def test_a_skin_of_render_model_fits_until_a_mesh_changes(cards):
    source = cards(BODY | HEAD)
    doll = make(source)
    before = Gimp.get_images()
    options = {"skin_layout": "paintable", "skin_size": 128, "open_skin": True, "frame_count": 1}
    map = call("render", model=source, **options)[0]
    (image,) = (each for each in Gimp.get_images() if each not in [*before, map.get_image()])
    skin = image.get_layers()[-1]

    doll.change(cards(BODY | HEAD | HAT))
    assert worn(read(doll.run("apply", skin=skin))) == [RED, RED, GREEN, BLUE]
    assert "wrong places" not in doll.report

    doll.change(cards(BODY | NEW_HEAD | HAT))
    doll.run("apply", skin=skin)
    assert "wrong places" in doll.report


@LAYOUTS
def test_a_mesh_that_returns_finds_its_paint(cards, layout):
    doll = make(cards(BODY | HEAD), skin_layout=layout)
    paint_over(doll, GREEN, YELLOW)
    size = doll.stored["skin"]

    assert shown(doll.change(cards(BODY))) == [RED, RED]
    assert shown(doll.change(cards(HEAD | BODY))) == [RED, RED, YELLOW]
    assert doll.stored["skin"] == size


@LAYOUTS
def test_a_changed_mesh_takes_its_paint_along_and_the_old_layers_are_kept(cards, layout):
    doll = make(cards(BODY | HEAD), skin_layout=layout)
    paint_over(doll, GREEN, YELLOW)
    before = skin_of(doll)

    doll.change(cards(BODY | NEW_HEAD | HAT))

    assert "head" in doll.report and "“Earlier skins”" in doll.report
    assert not doll.layer("Earlier skins").get_visible()
    assert np.array_equal(skin_of(doll, "default, before the change"), before)
    assert names(doll.layer("Skins")) == ["default"]
    assert names(doll.layer("default")) == ["Paint here", "Model’s colors"]
    assert shown(doll) == [RED, RED, YELLOW, BLUE]

    doll.layer("Paint here").set_visible(False)
    assert worn(read(doll.run("apply"))) == [RED, RED, GREEN, BLUE]


@pytest.mark.parametrize(
    "change", [{"skin_size": 256}, {"skin_size": 64}, {"skin_layout": "model"}]
)
def test_another_size_or_kind_of_skin_carries_the_paint(cards, change):
    doll = make(cards(BODY | HEAD))
    paint_over(doll, GREEN, YELLOW)

    doll.change(**change)

    assert "laid out anew" in doll.report
    assert skin_of(doll).shape[1::-1] == tuple(doll.stored["skin"])
    assert doll.sprites.get_offsets()[1] >= doll.stored["skin"][0]
    assert shown(doll) == [RED, RED, YELLOW]


def test_a_skin_with_a_mask_is_carried_as_it_shows(cards):
    doll = make(cards(BODY | HEAD))
    paint_over(doll, GREEN, YELLOW)
    strokes = doll.layer("Paint here")
    strokes.add_mask(strokes.create_mask(Gimp.AddMaskType.ALPHA_TRANSFER))

    doll.change(skin_size=256)

    assert strokes.get_parent() == doll.layer("default, before the change")
    assert shown(doll) == [RED, RED, YELLOW]


@LAYOUTS
def test_the_models_new_colors_show_where_the_artist_has_left_the_old(cards, layout):
    doll = make(cards(BODY | HEAD), skin_layout=layout)
    colors = doll.layer("Model’s colors")
    for y, x in np.argwhere((read(colors) == GREEN).all(axis=2))[[0, -1]].tolist():
        paint(colors, x, y, CLEAR)
    doll.add_skin("red", np.full_like(read(colors), RED), shown=False)
    kept = (read(colors)[..., 3] == 0), skin_of(doll, "red")

    doll.change(cards({"body": (CYAN, *BODY["body"][1:]), "head": (BLUE, *HEAD["head"][1:])}))

    assert "new colors" in doll.report
    assert shown(doll) == [CYAN, CYAN, BLUE]
    assert np.array_equal(read(colors)[..., 3] == 0, kept[0])
    assert np.array_equal(skin_of(doll, "red"), kept[1])


def test_a_damaged_layout_is_named_and_made_again(cards):
    doll = make(cards(BODY | HEAD))
    paint_over(doll, GREEN, YELLOW)
    cut = np.frombuffer(parasite(doll.group, "skinmap-layout")[:-9], np.int8).tolist()
    flags = doll.group.get_parasite("skinmap-layout").get_flags()
    doll.group.attach_parasite(Gimp.Parasite.new("skinmap-layout", flags, cut))

    with pytest.raises(CallError, match="layout.*damaged"):
        doll.run("apply")

    assert "made anew" in doll.change().report
    assert shown(doll) == [RED, RED, YELLOW]
