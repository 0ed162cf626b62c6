"""What releases stored that only a window reads."""

import shutil

import numpy as np
from PIL import Image
from release_support import (
    FIRST,
    PREVIEW_PARASITE,
    SECOND,
    accept,
    expected,
    on,
    open_layers,
    released_settings,
    settings_file,
)

from gimp_support import load, read
from gui_support import drive


def test_live_preview_keeps_the_released_settings(tmp_path):
    layers = open_layers(FIRST / "all.xcf")
    inputs = {"image": layers["map"].get_image(), "map": layers["map"], "skin": layers["skin"]}
    inputs["image"].detach_parasite(PREVIEW_PARASITE)
    with released_settings(FIRST, "preview", tmp_path):
        before = settings_file("preview").stat().st_mtime_ns
        drive("preview", "^Live Preview$", lambda window: window.key("Escape"), **inputs)

        # GIMP writes back the values with which the window closed.
        assert settings_file("preview").stat().st_mtime_ns != before
        saved = settings_file("preview").read_text()
    assert '(origin "bottom-left")' in saved and '(wrap "clamp")' in saved


def test_map_finds_the_skin_that_it_was_paired_with(tmp_path):
    """Without the pairing, the decoy would win by its name and folder."""
    hero = load(shutil.copy(SECOND / "hero.xcf", tmp_path))
    load(shutil.copy(SECOND / "hero-skin.xcf", tmp_path / "renamed.xcf"))
    Image.new("RGB", (64, 64), "red").save(tmp_path / "hero.png")
    load(tmp_path / "hero.png")

    sprite, _ = drive("apply", "^Apply Skin$", accept, **on(hero))
    assert np.array_equal(read(sprite), expected(SECOND, "paired"))
