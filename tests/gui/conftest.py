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


@pytest.fixture(autouse=True)
def park_pointer():
    """Over a dialog it would raise a tooltip, which covers what tests look at."""
    xdotool("mousemove", 0, 0)


@pytest.fixture(autouse=True)
def close_any_message():
    """With no image on display GIMP tells news in a window, which would cover later dialogs."""
    yield
    wait_until_idle()
    if is_open(MESSAGE):
        close_message()


@pytest.fixture(autouse=True)
def close_dialogs():
    """A test that fails may leave one open, which the next would take for its own."""
    yield
    for window in xdotool("search", "--onlyvisible", "--classname", "^skinmap$").split():
        xdotool("windowactivate", "--sync", window, "key", "Escape")


@pytest.fixture(autouse=True)
def close_images():
    """Leave no image for the next test's pickers to list."""
    yield
    for image in Gimp.get_images():
        image.clean_all()
    for number in range(1, 200):
        if Gimp.Display.id_is_valid(number):
            Gimp.Display.get_by_id(number).delete()
    for image in Gimp.get_images():
        image.delete()
