"""Takes the picture of Play Vertex Animation. Run it with tests/run-in-gimp --gui."""

import shutil

from PIL import Image

from gimp_support import SOURCE, call
from gui_support import Window, drive, xdotool

# Typed as a relative path, so that the picture shows nobody's folders.
FOLDER = "baked"


def actions(window: Window) -> None:
    xdotool("mousemove", 0, 0)
    window.key("alt+b")
    window.type(f"{FOLDER}/walker_vat.exr\t")
    window.wait_for_text("50 frames")
    window.key("alt+i", "Down", "Down")
    window.settle_size()
    Image.fromarray(window.screenshot()).save(SOURCE / "docs/images/vat-play.png", optimize=True)
    window.key("alt+o")


def test_take() -> None:
    (SOURCE / FOLDER).mkdir()
    try:
        call("vat-bake", model=SOURCE / "sample/walker.glb", output=SOURCE / FOLDER)
        drive("vat-play", "^Play Vertex Animation$", actions, yaw=25.0, pitch=10.0, supersample=2)
    finally:
        shutil.rmtree(SOURCE / FOLDER)
