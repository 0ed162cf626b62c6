"""Meson runs these once for each catalogue, with SKINMAP_TEST_LANG set."""

import os

import cv2
import gi
import numpy as np
import pytest

from gimp_support import SOURCE, call, load, new_layer
from gui_support import drive

gi.require_version("GimpUi", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import GimpUi, Gtk  # noqa: E402

LANGUAGE = os.environ["LANG"][:2]
TITLE = {"de": "^Skin anwenden$", "ru": "^Применить скин$"}
UNFOLD = {"de": "alt+w", "ru": "alt+Cyrillic_shcha"}
# One label each from plugin, ui and core.
LABELS = {
    "Each layer is a frame": {"de": "Jede Ebene ist ein Frame", "ru": "Каждый слой — кадр"},
    "Show repairs": {"de": "Reparaturen zeigen", "ru": "Показать исправления"},
    "Repair seams": {"de": "Nähte reparieren", "ru": "Исправлять швы"},
}
SAME_TEXT = 0.9


def lettering(text):
    """Return the pixels of a label as GIMP's theme draws it."""
    GimpUi.init("lettering")
    window = Gtk.OffscreenWindow(child=Gtk.Label(label=text))
    window.show_all()
    while Gtk.events_pending():
        Gtk.main_iteration()
    _, png = window.get_pixbuf().save_to_bufferv("png", [], [])
    window.destroy()
    return cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE)


def best_match(screenshot, text):
    gray = cv2.cvtColor(screenshot, cv2.COLOR_RGB2GRAY)
    return np.abs(cv2.matchTemplate(gray, lettering(text), cv2.TM_CCOEFF_NORMED)).max()


@pytest.fixture
def sheet():
    layer = load(SOURCE / "sample/walker-map.png")
    return {"image": layer.get_image(), "map": layer}


def test_apply_skin_is_translated_and_fits_the_screen(sheet):
    shots = []

    def actions(window):
        window.settle()
        with window.resizing():
            window.key(UNFOLD[LANGUAGE])
        window.settle()
        shots.append(window.screenshot(f"apply-{LANGUAGE}"))
        window.key("alt+o")

    drive("apply", TITLE[LANGUAGE], actions, skin=load(SOURCE / "sample/skins/ranger.png"), **sheet)

    # A screenshot ends where the screen does, so a window that is too large shows as a full one.
    height, width = shots[0].shape[:2]
    assert width < 1366 and height < 740
    for english, translations in LABELS.items():
        assert best_match(shots[0], translations[LANGUAGE]) > SAME_TEXT, english
        assert best_match(shots[0], english) < SAME_TEXT, english


def test_counts_from_the_core_take_their_plural_form():
    outside = new_layer(np.full((1, 3, 4), (9, 9, 255, 255), np.uint8))
    skin = new_layer(np.full((4, 4, 4), 255, np.uint8))
    options = {"map": outside, "skin": skin, "coordinates": "texel", "wrap": "transparent"}
    _, report = call("apply", image=outside.get_image(), **options)
    assert {"de": "3 Pixel zeigen", "ru": "3 пикселя указывают"}[LANGUAGE] in report
