"""What holds for each dialog. Meson runs this in every language."""

import json
import os
from collections import defaultdict

import pytest
from document_support import SMALL, Character
from export_support import render_hero
from preview_support import geometry

from gimp_support import SOURCE, CallError, Gimp, call, load
from gui_support import drive

LANGUAGE = os.environ["LANG"][:2].strip(".")
# What a title bar and a frame leave of the screen.
MAX_WIDTH, MAX_HEIGHT = 1360, 740


def on_map():
    skin = load(SOURCE / "sample/skins/ranger.png")
    placement = load(SOURCE / "sample/walker-map.png")
    return {"image": placement.get_image(), "drawables": [placement]}, placement, skin


def on_sheet(folder):
    return on_map()[0]


def with_warning(folder):
    start, placement, skin = on_map()
    skin.get_image().scale(256, 256)
    return start | {"map": placement, "skin": skin}


def on_character(folder):
    hero = render_hero(open_skin=True)
    return {"image": hero.get_image(), "drawables": [hero]}


def on_model(folder):
    return {"model": SOURCE / "sample/hero.glb"}


def on_source(folder):
    return {"source": SOURCE / "sample/hero.glb", "recipe": json.dumps(SMALL)}


def on_drawings(folder):
    return {"source": SOURCE / "sample/sprout.png"}


def on_document(folder):
    hero = Character.make()
    return {"image": hero.image, "drawables": [hero.sprites]}


def on_bake(folder):
    call("vat-bake", model=SOURCE / "sample/walker.glb", output=folder)
    return {"vat": folder / "walker.glb"}


DIALOGS = [
    ("apply", with_warning),
    ("gradient", None),
    ("character", on_source),
    ("character", on_drawings),
    ("character", on_document),
    ("render", on_model),
    ("learn", on_sheet),
    ("color-key", on_sheet),
    ("map-from-key", on_sheet),
    ("preview", with_warning),
    ("preview", on_character),
    ("preview", on_document),
    ("template", on_sheet),
    ("paint-back", on_sheet),
    ("export", on_sheet),
    ("export", on_character),
    ("export", on_document),
    ("batch", None),
    ("vat-bake", on_model),
    ("vat-play", on_bake),
]


def title_of(name):
    procedure = Gimp.get_pdb().lookup_procedure(f"plug-in-skinmap-{name}")
    if not procedure:
        pytest.skip("built without models")
    return "^" + procedure.get_menu_label().replace("_", "").rstrip("…") + "$"


def find_clashes(labels):
    """Return the sets of labels that answer to one key while some page shows."""
    answering = defaultdict(set)
    for shown in {label.page for label in labels}:
        for label in labels:
            if label.mnemonic and label.page in (0, shown):
                answering[shown, label.mnemonic].add(label.text)
    return {frozenset(texts) for texts in answering.values() if len(texts) > 1}


@pytest.mark.parametrize(("name", "prepare"), DIALOGS)
def test_fits_the_screen_and_has_distinct_mnemonics(name, prepare, tmp_path):
    title = title_of(name)
    picture = "-".join(["every", LANGUAGE, name, *([prepare.__name__] if prepare else [])])
    sizes, labels = [], []

    def actions(window):
        for state in "folded", "unfolded":
            window.settle_size()
            sizes.append(geometry(window)[2:])
            window.screenshot(f"{picture}-{state}")
            window.unfold()
        labels.extend(window.labels())
        window.key("Escape")

    try:
        drive(name, title, actions, **prepare(tmp_path) if prepare else {})
    except CallError:
        assert len(sizes) == 2  # it was canceled

    assert all(width <= MAX_WIDTH and height <= MAX_HEIGHT for width, height in sizes), sizes
    assert sum(bool(label.mnemonic) for label in labels) > 3
    if LANGUAGE == "C":
        assert not find_clashes(labels)
