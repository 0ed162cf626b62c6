"""GIMP's canvas while Live Preview looks at the same image."""

import subprocess
import sys

import numpy as np
import pytest
from preview_support import live_preview, show

from gimp_support import SOURCE, Gegl, Gimp, load, new_layer
from gui_support import wait_for, xdotool

RED, GREEN = (255, 0, 0), (0, 255, 0)
TRIES = 50


@pytest.fixture
def busy_cores():
    loops = [subprocess.Popen([sys.executable, "-c", "while 1: pass"]) for _ in range(2)]
    yield
    for loop in loops:
        loop.kill()
        loop.wait()


@pytest.mark.slow
def test_strokes_and_their_undo_always_show(request):
    load(SOURCE / "sample/walker-map.png")
    skin = new_layer(np.full((128, 128, 4), (*GREEN, 255), np.uint8), "skin")
    main = show(skin.get_image())
    main.key("ctrl+shift+j", "n")
    Gimp.context_set_foreground(Gegl.Color.new("red"))

    def canvas_is_stroked():
        grab = ["import", "-silent", "-window", main.id, "-crop", f"40x40+{x - 10}+{y - 20}"]
        pixels = subprocess.run([*grab, "-depth", "8", "rgb:-"], capture_output=True, check=True)
        return (np.frombuffer(pixels.stdout, np.uint8).reshape(-1, 3) == RED).all(axis=1).any()

    with live_preview(main):
        main.activate()
        rows, columns = np.nonzero((main.screenshot()[:, :850] == GREEN).all(axis=2))
        x, y = int(np.median(columns)), int(np.median(rows))
        request.getfixturevalue("busy_cores")

        # Nothing here calls GIMP, which might flush the canvas and so hide the fault.
        for turn in range(TRIES):
            start = "mousemove", "--window", main.id, x + turn % 2 * 8, y, "mousedown", 1
            xdotool(*start, "mousemove_relative", 20, 5, "mouseup", 1)
            wait_for(canvas_is_stroked, f"stroke {turn} to show")
            xdotool("key", "ctrl+z")
            wait_for(lambda: not canvas_is_stroked(), f"stroke {turn} to go")
