"""Live Preview on a character: its materials, its variants, and painting through its sprites."""

import numpy as np
import pytest
from document_support import Character
from preview_support import live_preview, show
from sprite_scores import colors

from gimp_support import Gegl, Gimp, read
from gui_support import Window, wait_for, wait_until_closed, xdotool

TUNIC, SCARF, STEEL = (79, 157, 85), (229, 72, 63), (174, 188, 203)
MAGENTA, BLUE = (255, 0, 255), (48, 80, 208)
CANVAS, PANEL = np.s_[:, :380], np.s_[:, 380:]


@pytest.fixture
def hero():
    clips = {"idle": {"source": "Idle", "frames": 1}}
    character = Character.make(height=48, clips=clips)
    character.main = show(character.image)
    Gimp.context_set_foreground(Gegl.Color.new("#ff00ff"))
    return character


def find(window, color, part=CANVAS):
    """Return the rows and columns of the window that have a color, below its pickers."""
    found = np.zeros(window.screenshot().shape[:2], bool)
    found[part] = (window.screenshot()[part] == color).all(axis=2)
    found[:110] = False
    return np.nonzero(found)


def spot(window, color, part=CANVAS):
    """Wait for a color, and return a point of it near its middle."""
    wait_for(lambda: find(window, color, part)[0].size, f"the color {color}")
    rows, columns = find(window, color, part)
    middle = np.argmin(np.hypot(rows - rows.mean(), columns - columns.mean()))
    return int(columns[middle]), int(rows[middle])


def count(layer, color):
    return (read(layer) == (*color, 255)).all(axis=2).sum()


def choose_color(text):
    dialog = Window("^Color of")
    dialog.key("alt+n")
    dialog.type(text)
    dialog.key("alt+o")
    wait_until_closed("^Color of")


def undo(hero):
    hero.main.activate()
    hero.main.key("ctrl+z")


def test_bucket_picker_and_a_locked_layer(hero):
    paint = hero.layer("Paint here")
    tunic = count(hero.layer("default"), TUNIC)
    with live_preview(hero.main) as window:
        at = spot(window, TUNIC)
        window.screenshot("studio")
        window.key("b")
        window.click(*at)
        spot(window, MAGENTA)
        assert count(paint, MAGENTA) >= tunic > 500 and count(hero.layer("default"), TUNIC) == 0
        assert count(hero.layer("default"), SCARF) > 0

        undo(hero)
        spot(window, TUNIC)
        assert not read(paint).any()

        window.activate()
        window.key("o")
        window.click(*spot(window, SCARF))
        wait_for(lambda: Gimp.context_get_foreground().get_rgba()[2] < 0.1, "the picked color")

        paint.set_lock_content(True)
        window.key("p")
        window.click(*at)
        window.wait_for_text("Paint here.*locked")
        window.key("Escape")
        assert not read(paint).any()


def test_pencil_stays_on_its_part_and_mirrors(hero):
    with live_preview(hero.main) as window:
        spot(window, STEEL)
        rows, columns = find(window, STEEL)
        x, y = int(columns[rows == rows.min()].min()) + 7, int(rows.min()) + 22
        scarf = len(find(window, SCARF)[0])
        window.key("n", "f")

        # From the helmet down over the face and the scarf.
        xdotool("mousemove", "--window", window.id, x, y, "mousedown", 1)
        xdotool("mousemove", "--window", window.id, x, y + 150, "mouseup", 1)
        wait_for(lambda: count(hero.layer("Paint here"), MAGENTA), "the stroke")
        window.settle()
        window.screenshot("studio-stroke")
        assert len(find(window, SCARF)[0]) == scarf

    views = read(hero.run("apply", bands=1, destination="new-image"))
    front = hero.frames("idle", 0, views)[0]
    rows, columns = np.nonzero((front == (*MAGENTA, 255)).all(axis=2))
    pivot = hero.stored["pivot"][0]
    assert rows.max() < len(front) * 0.45 and len(set(columns)) <= 4
    assert len(set(rows[columns < pivot]) & set(rows[columns >= pivot])) >= 0.75 * len(set(rows))


def test_materials_and_variants(hero):
    with live_preview(hero.main) as window:
        mnemonics = [x.mnemonic for x in window.labels() if x.mnemonic and x.page == 0]
        assert len(mnemonics) == len(set(mnemonics)), "".join(mnemonics)

        spot(window, STEEL)
        x, y = spot(window, TUNIC, PANEL)
        xdotool("mousemove", "--window", window.id, x, y)
        wait_for(lambda: not find(window, STEEL)[0].size, "the rest to fade")
        assert find(window, TUNIC)[0].size
        window.screenshot("studio-pointing")

        window.click(x - 130, y)
        window.key("alt+l")
        window.type("tunic")
        window.key("Return")
        wait_for(lambda: "tunic" in hero.recipe.get("materials", {}), "the name")

        window.key("alt+o")
        choose_color("3050d0")
        spot(window, BLUE)
        xdotool("mousemove", "--window", window.id, 2, 2)
        spot(window, STEEL)
        assert hero.recipe["variants"] == {"blue": {"tunic": "#3050d0"}}
        window.screenshot("studio-variant")

        undo(hero)
        spot(window, TUNIC)
        assert "variants" not in hero.recipe

        window.activate()
        window.click(*spot(window, SCARF, PANEL))
        choose_color("ff00ff")
        wait_for(lambda: count(hero.sprites, MAGENTA), "the sheet to follow")
        undo(hero)
        wait_for(lambda: list(hero.recipe["materials"]) == ["tunic"], "one undo step")
        assert count(hero.sprites, SCARF) and not count(hero.sprites, MAGENTA)


def test_the_preview_has_the_colors_of_the_sheet(hero):
    with live_preview(hero.main) as window:
        spot(window, TUNIC)
        shown = {tuple(color) for color in window.screenshot()[CANVAS].reshape(-1, 3).tolist()}
    assert len(shown) > 20 and colors(hero.frames("idle")) <= shown


def test_merge_split_and_a_removed_skin(hero):
    with live_preview(hero.main) as window:
        at = spot(window, TUNIC)
        (x, first), (_, second) = spot(window, SCARF, PANEL), spot(window, TUNIC, PANEL)
        window.click(x - 130, first)
        xdotool("keydown", "ctrl")
        window.click(x - 130, second)
        xdotool("keyup", "ctrl")
        window.key("alt+r")
        wait_for(lambda: "materials" in hero.recipe, "the merge")
        assert len(hero.recipe["materials"]["red"]["colors"]) == 2
        assert count(hero.sprites, TUNIC) == 0

        window.click(*at)
        window.key("x")
        window.click(*at)
        wait_for(lambda: len(hero.recipe["materials"]) == 2, "the split")
        window.settle()
        window.screenshot("studio-split")

        window.key("n")
        hero.image.remove_layer(hero.layer("default"))
        window.click(*at)
        window.wait_for_text("Nothing was changed")
        window.wait_for_text("has no skin|removed|deleted")
        window.key("Escape")
