from gimp_support import read
from gui_support import drive


def test_typed_size_makes_the_gradient():
    def actions(window):
        window.key("alt+w")
        window.type("32\t")
        window.screenshot("gradient")
        window.key("alt+o")

    layer, _ = drive("gradient", "^UV Gradient$", actions)
    assert read(layer).shape == (256, 32, 4)
    assert read(layer)[200, 31].tolist() == [31, 200, 255, 255]
