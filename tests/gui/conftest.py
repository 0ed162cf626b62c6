import pytest

from gimp_support import Gimp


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
