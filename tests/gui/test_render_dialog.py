import numpy as np
import pytest
from character_support import KNIGHT_CLIPS, KNIGHT_GEAR, KNIGHT_OUTFIT, children, record
from export_support import Atlas
from model.builders import Gltf

from gimp_support import SOURCE, Gimp, call, corpus, read
from gui_support import drive, wait_for, xdotool

pytestmark = pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-render"), reason="built without models"
)

TITLE = "^Render Model$"


def preview(window):
    """Return the part of the window that only the canvas covers."""
    pixels = window.screenshot()
    return pixels[40:360, -360:-40].astype(int)


def shows_color(window):
    return np.ptp(preview(window), axis=2).max() > 50


def colorful(pixels):
    """Return the set of colors, but for the grays of the window and its checks."""
    return {tuple(color) for color in np.unique(pixels.reshape(-1, 3), axis=0) if np.ptp(color) > 0}


def fill(window, mnemonic, text):
    window.key(f"alt+{mnemonic}", "ctrl+a")
    window.type(text)


def toggle_clips(window, *names):
    for name in names:
        fill(window, "d", name)
        window.key("Return")


def open_model(window, path):
    fill(window, "e", f"{path}x")
    wait_for(lambda: not shows_color(window), "the last model to go")
    window.key("BackSpace")
    wait_for(lambda: shows_color(window), "the model")


def test_sample_plays_and_renders_as_a_plain_map():
    def actions(window):
        window.screenshot("render-empty")
        assert not shows_color(window)
        window.key("alt+m")
        wait_for(lambda: shows_color(window), "the sample")
        first = preview(window)
        wait_for(lambda: (preview(window) != first).any(), "the next frame")

        toggle_clips(window, "walk", "attack")
        fill(window, "f", "8\t")
        window.key("alt+v", "End", "Up", "Up")
        fill(window, "n", "4\t")
        window.screenshot("render")
        with window.resizing():
            window.key("alt+p")
        unfolded = window.screenshot("render-unfolded")
        assert len(unfolded) < 768 - 40 and unfolded.shape[1] < 1366
        window.key("alt+o")

    layer, _ = drive("render", TITLE, actions)
    assert not layer.is_group(), "the sample brings no gear"
    clips = [(clip["name"], clip["frame-count"], "loop" in clip) for clip in record(layer)["clips"]]
    assert clips == [("Idle", 8, True), ("Walk", 8, True), ("Attack", 8, False)]
    assert layer.get_image().get_height() == 3 * 4 * 128
    assert len(Gimp.get_images()) == 1, "no skin opens"


def test_typed_model_clip_and_drag(tmp_path):
    model = Gltf()
    red = {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "doubleSided": True}
    model.document["materials"] = [red]
    model.primitive["material"] = 0
    for name in "First", "<Second> & last":
        model.animate("translation", [0, 1], [(0, 0, 0), (0, 0, 0.001)], name=name)
    path = model.save(tmp_path / "flag.gltf")

    def actions(window):
        open_model(window, path)
        toggle_clips(window, "first", "& LAST")
        fill(window, "n", "1\t")

        # Half a degree a pixel: this turns the triangle's back to the camera.
        x = window.screenshot().shape[1] - 380
        xdotool("mousemove", "--window", window.id, x, 200, "mousedown", 1)
        xdotool("mousemove", "--window", window.id, x + 360, 200, "mouseup", 1)
        window.key("alt+o")

    layer, _ = drive("render", TITLE, actions)
    assert [clip["name"] for clip in record(layer)["clips"]] == ["<Second> & last"]
    frame = read(layer)[:, : layer.get_height(), 2]
    middle = len(frame) // 2
    assert frame[:middle, middle:].any()
    assert not frame[: middle - 1, : middle - 1].any()


def test_dialog_and_script_make_the_same_on_their_defaults(tmp_path):
    model = Gltf().animate("translation", [0, 1, 2], [(0, 0, 0), (1, 0, 0), (0, 0, 0)], name="Hit")
    del model.primitive["attributes"]["TEXCOORD_0"]
    path = model.save(tmp_path / "a.gltf")
    scripted, _ = call("render", model=path)
    count = record(scripted)["frame-count"]

    def actions(window):
        fill(window, "e", str(path))
        window.wait_for_text(f"^{count} frames")
        window.key("alt+o")

    layer, _ = drive("render", TITLE, actions)
    assert len(Gimp.get_images()) == 2, "no skin opens"
    assert np.array_equal(read(layer, np.uint16), read(scripted, np.uint16))
    assert record(layer) | {"id": ""} == record(scripted) | {"id": ""}


def test_loop_ticks_overrule_the_rule():
    def actions(window):
        window.wait_for_text("3 clips")
        window.key("alt+d", "Tab", "Home", "Right", "Right", "space", "End", "space")
        window.screenshot("render-loops")
        window.key("alt+o")

    start = {"model": SOURCE / "sample/hero.glb", "clips": ["Walk", "Idle", "Attack"]}
    layer, _ = drive("render", TITLE, actions, clip_frames=8, **start)
    loops = {clip["name"]: "loop" in clip for clip in record(layer)["clips"]}
    assert loops == {"Walk": False, "Idle": True, "Attack": True}


def test_pixel_art_in_all_directions_is_previewed_in_its_final_colors():
    sheet = {"width": 48, "height": 48, "directions": 4, "clip_frames": 8}
    model = {"model": SOURCE / "sample/walker.glb", "clips": ["Walk"], "open_skin": True}
    map, _ = call("render", style="pixel-art", **model, **sheet)
    (skin,) = (image.get_layers()[0] for image in Gimp.get_images() if image != map.get_image())
    sprites = read(call("apply", image=map.get_image(), map=map, skin=skin)[0])
    palette = colorful(sprites[sprites[..., 3] > 0][:, :3])

    def figures(window):
        used = (np.ptp(preview(window), axis=2) > 50).any(axis=0)
        return (np.diff(np.flatnonzero(used)) > 20).sum() + 1

    def actions(window):
        open_model(window, model["model"])
        for mnemonic, text in ("w", 48), ("g", 48), ("n", 4), ("f", 8):
            fill(window, mnemonic, f"{text}\t")
        assert not colorful(preview(window)) <= palette
        window.key("alt+t", "End")
        wait_for(lambda: set() < colorful(preview(window)) <= palette, "the final palette")

        assert figures(window) == 1
        window.key("alt+x", "alt+x", "Tab", "space")  # All directions comes next
        wait_for(lambda: figures(window) == 2, "two columns of directions")
        window.screenshot("render-directions")
        window.key("alt+o")

    drive("render", TITLE, actions)


def test_fixed_framing_outlasts_clips_from_another_file():
    seen = []

    def actions(window):
        open_model(window, SOURCE / "sample/walker.glb")
        window.key("alt+x")
        window.settle_size()
        seen.extend(window.wait_for_text(r"Scale (\S+), feet (\d+), (\d+)").groups())

        window.key("alt+e", "Tab", "Tab", "Tab")  # past File and Sample, to Clips from
        window.type(str(SOURCE / "sample/hero.glb"))
        window.settle_size()
        window.wait_for_text("8 frames")
        toggle_clips(window, "attack")
        window.wait_for_text("2 clips")
        assert window.find_text(f"Scale {seen[0]}, feet {seen[1]}, {seen[2]}$")
        window.screenshot("render-fixed")
        window.key("alt+o")

    layer, _ = drive("render", TITLE, actions, pivot="feet", clip_frames=8)
    assert [clip["name"] for clip in record(layer)["clips"]] == ["Walk", "Attack"]
    assert record(layer)["pivot"] == [int(at) for at in seen[1:]]


@pytest.mark.slow
def test_knight_with_a_wardrobe_takes_one_dialog_and_his_export_another(tmp_path):
    """A 64 px hero in 8 directions and 3 clips, with a choice of helmet, swords and shields."""
    knight = corpus("characters/Knight.glb")
    at_first = {"Knight_Helmet"}

    def actions(window):
        window.key("alt+v", "Home", "Down", "Down", "Down", "Down", "Down")
        open_model(window, knight)
        window.screenshot("render-knight-opened")
        for mnemonic, text in ("w", 64), ("g", 64), ("n", 8), ("f", 8):
            fill(window, mnemonic, f"{text}\t")
        toggle_clips(window, *KNIGHT_CLIPS[1:])

        # Enter takes a part from off to worn, and from there to gear.
        window.key("alt+a")
        for name in KNIGHT_GEAR:
            window.type(name)
            window.key(*["Return"] * (1 if name in at_first else 2))
        window.screenshot("render-knight")
        window.key("alt+o")

    start = {"pivot": "feet", "open_skin": True, "skin_layout": "paintable"}
    layer, report = drive("render", TITLE, actions, **start)
    assert "Warning" not in report
    pieces = children(layer)
    assert set(pieces) == {"Body", "Passes", *KNIGHT_GEAR}
    worn = {name for name, piece in pieces.items() if piece.get_visible()}
    assert worn == {"Body", *KNIGHT_OUTFIT}

    recorded = record(layer)
    clips = [(clip["name"], clip["frame-count"], "loop" in clip) for clip in recorded["clips"]]
    assert clips == [(name, 8, "Attack" not in name) for name in KNIGHT_CLIPS]
    (skin,) = (image for image in Gimp.get_images() if image != layer.get_image())
    (selected,) = skin.get_selected_layers()
    assert selected.get_parent().get_children()[0] == selected, "a stroke lands over all parts"
    assert not selected.is_group() and not read(selected).any()
    assert all(value == round(value) for value in recorded["pivot"])
    assert (layer.get_image().get_width(), layer.get_image().get_height()) == (8 * 64, 24 * 64)

    def export(window):
        window.key("alt+w", "Down", "Down")
        fill(window, "d", str(tmp_path))
        window.key("alt+o")

    drive("export", "^Export for Game Engine$", export, image=skin, drawables=[selected])
    walk = Atlas(tmp_path / "Knight-skin.json").frames("Walking_A_se")
    assert walk.shape == (8, 64, 64, 4) and (walk[..., 3] > 0).sum(axis=(1, 2)).min() > 300
