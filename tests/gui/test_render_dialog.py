import numpy as np
import pytest
from model.builders import Gltf

from gimp_support import Gimp, read
from gui_support import drive, wait_for, xdotool

pytestmark = pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-render"), reason="built without models"
)

TITLE = "^Render Model$"


def preview(window):
    """Return the part of the window that only the canvas covers."""
    pixels = window.screenshot()
    return pixels[80:380, -360:-40].astype(int)


def shows_color(window):
    return np.ptp(preview(window), axis=2).max() > 50


def test_sample_plays_and_renders_with_its_skin():
    def actions(window):
        xdotool("mousemove", 0, 0)
        height = len(window.screenshot("render-empty"))
        assert not shows_color(window)
        window.key("alt+m")
        wait_for(lambda: shows_color(window), "the sample")
        first = preview(window)
        wait_for(lambda: (preview(window) != first).any(), "the next frame")

        window.key("alt+v", "End", "Up", "Up", "alt+n")
        window.type("8\t")
        window.key("alt+u")
        window.type("2\t")
        window.screenshot("render")
        with window.resizing():
            window.click(80, height - 130)
        assert height < len(window.screenshot("render-unfolded")) < 768 - 40
        window.key("alt+o")

    layer, _ = drive("render", TITLE, actions)
    assert layer.get_height() == 8 * 2 * 128
    names = [image.get_layers()[0].get_name() for image in Gimp.get_images()]
    assert "walker skin" in names


def test_typed_model_clip_and_drag(tmp_path):
    model = Gltf()
    model.document["materials"] = [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}]
    model.primitive["material"] = 0
    for name in "First", "<Second> & last":
        model.animate("translation", [0, 1], [(0, 0, 0), (0, 0, 0.001)], name=name)
    path = model.save(tmp_path / "flag.gltf")

    def actions(window):
        window.key("alt+e", "ctrl+a")
        window.type(f"{path}x")
        wait_for(lambda: not shows_color(window), "the last model to go")
        window.screenshot("render-error")
        window.key("BackSpace")
        wait_for(lambda: shows_color(window), "the model")
        window.key("alt+i", "Down", "alt+v", "Home", "alt+n")
        window.type("1\t")

        # Half a degree a pixel: this turns the triangle's back to the camera.
        x = window.screenshot().shape[1] - 380
        xdotool("mousemove", "--window", window.id, x, 200, "mousedown", 1)
        xdotool("mousemove", "--window", window.id, x + 360, 200, "mouseup", 1)
        window.key("alt+o")

    layer, report = drive("render", TITLE, actions)
    assert "“<Second> & last”" in report
    frame = read(layer)[:, : layer.get_height(), 2]
    middle = len(frame) // 2
    assert frame[:middle, middle:].any()
    assert not frame[: middle - 1, : middle - 1].any()
