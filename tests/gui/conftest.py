from pathlib import Path

import pytest
from release_support import settings_file

from gimp_support import Gimp
from gui_support import MESSAGE, close_message, is_open, wait_until_idle, xdotool


@pytest.fixture(autouse=True)
def first_use():
    """Dialogs remember their settings, which would tie each test to those before it."""
    pattern = settings_file("*")
    for file in pattern.parent.glob(pattern.name):
        file.unlink()
    Path(Gimp.directory(), "skinmap-exports.json").unlink(missing_ok=True)


@pytest.fixture(autouse=True)
def park_pointer():
    """Over a dialog it would raise a tooltip, which covers what tests look at."""
    xdotool("mousemove", 0, 0)


def close_windows():
    """Close what the next test would take for its own: a message, or a failed test's dialog."""
    if is_open(MESSAGE):
        close_message()
    for window in xdotool("search", "--onlyvisible", "--classname", "^skinmap$").split():
        xdotool("windowactivate", "--sync", window, "key", "Escape")


def close_images():
    """Leave no image for the next test's pickers to list."""
    for image in Gimp.get_images():
        image.clean_all()
    numbers = filter(Gimp.Display.id_is_valid, range(1, 200))
    displays = [Gimp.Display.get_by_id(number) for number in numbers]
    # GIMP 3.0 may crash after a plug-in closes the tab in front, unless that is the last.
    if len(displays) > 1:
        displays[0].present()
    for display in reversed(displays):
        display.delete()
    for image in Gimp.get_images():
        image.delete()


@pytest.fixture(autouse=True)
def clean_up():
    yield
    wait_until_idle()
    close_windows()
    close_images()
