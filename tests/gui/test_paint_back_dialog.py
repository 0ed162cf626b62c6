"""Paint Back, run again and again with nothing but OK."""

import numpy as np
import pytest
from painting_support import BLUE, GREEN, MAGENTA, draw, identity, painted, speckled

from gimp_support import Gimp, add_layer, call, new_layer
from gui_support import Window, drive, wait_for


def paint_back(sprite):
    def actions(window):
        window.settle()
        window.key("alt+o")

    start = {"image": sprite.get_image(), "drawables": [sprite]}
    return drive("paint-back", "^Paint Back$", actions, **start)[0]


@pytest.mark.slow
@pytest.mark.parametrize("apart", [True, False])
def test_only_new_and_undone_strokes_are_carried(apart):
    placement = new_layer(np.hstack([identity(), identity()]), "map")
    image = placement.get_image()
    skin = new_layer(speckled(), "skin") if apart else add_layer(image, speckled(), "skin")
    sprite, _ = call("apply", image=image, map=placement, skin=skin)
    Gimp.Display.new(skin.get_image())

    draw(sprite, np.s_[2, 1:6], GREEN)
    assert painted(paint_back(sprite)) == {GREEN}
    draw(sprite, np.s_[9, 3:12], MAGENTA)
    second = paint_back(sprite)
    assert painted(second) == {MAGENTA}

    name = second.get_name()
    main = Window("GIMP$|GNU Image")
    main.activate()
    main.key("ctrl+z")
    wait_for(lambda: not skin.get_image().get_layer_by_name(name), "the undo")
    draw(skin, np.s_[9], BLUE)
    assert painted(paint_back(sprite)) == {MAGENTA}
