"""Opens Live Preview as an artist does, which leaves the test free to call GIMP meanwhile."""

import os
import re
import subprocess
from contextlib import contextmanager

from gimp_support import Gimp
from gui_support import Window, wait_until_closed, wait_until_idle, xdotool

MAIN_WINDOW = "– GIMP$"


def geometry(window):
    """Return x, y, width and height."""
    text = xdotool("getwindowgeometry", "--shell", window.id)
    return [
        int(re.search(rf"^{key}=(-?\d+)", text, re.M)[1]) for key in ("X", "Y", "WIDTH", "HEIGHT")
    ]


def show(image):
    """Display an image in a main window that fills the screen, and return that window."""
    Gimp.Display.new(image)
    Gimp.displays_flush()
    main = Window(MAIN_WINDOW)
    xdotool("windowmove", main.id, 0, 0, "windowsize", "--sync", main.id, 1366, 740)
    return main


def choose_from_menu(main, *mnemonics):
    """Run an item of Filters > Skinmap, which is that menu's last."""
    main.activate()
    main.key("alt+r", "End", "Right", *mnemonics)


def photograph(name):
    """Keep a picture of the whole screen in SKINMAP_SCREENSHOTS, if that is set."""
    if folder := os.environ.get("SKINMAP_SCREENSHOTS"):
        wait_until_idle()
        subprocess.run(["import", "-silent", "-window", "root", f"{folder}/{name}.png"], check=True)


@contextmanager
def live_preview(main):
    choose_from_menu(main, "p", "l")
    window = Window("^Live Preview$")
    xdotool("windowmove", "--sync", window.id, 1366 - geometry(window)[2], 0)
    try:
        yield window
    finally:
        window.activate()
        window.key("Escape")
        wait_until_closed("^Live Preview$")
