import numpy as np
from document_support import MAGENTA, Character
from export_support import SKINS, Atlas, needs_models, render_hero
from game_support import read_entries

from gimp_support import SOURCE, load, new_layer, save
from gui_support import Window, drive, wait_until_closed, xdotool

TITLE = "^Export for Game Engine$"


def export(map, actions, **arguments):
    return drive("export", TITLE, actions, image=map.get_image(), drawables=[map], **arguments)


def test_clips_are_named_on_a_plain_sheet(tmp_path):
    load(SOURCE / "sample/skins/ranger.png")
    map = load(SOURCE / "sample/walker-map.png")

    def actions(window):
        window.key("alt+d")
        window.type(str(tmp_path))
        window.settle()
        window.key("alt+a")
        window.settle()
        window.type("step")
        # Over the second to the fourth cell, which also ends the typing
        left = window.screenshot().shape[1] - 422
        xdotool("mousemove", "--window", window.id, left + 66, 35, "mousedown", 1)
        xdotool("mousemove", "--window", window.id, left + 154, 35, "mouseup", 1)
        window.settle()
        window.screenshot("export")
        with window.resizing():
            window.key("alt+p")
        window.settle()
        height, width = window.screenshot("export-more").shape[:2]
        assert width < 1366 and height < 730
        window.key("alt+o")

    export(map, actions)
    atlas = Atlas(tmp_path / "walker-map-ranger.json")
    assert {name: len(atlas.frames(name)) for name in atlas.names} == {"default": 8, "step": 3}


def test_a_click_on_the_skin_places_a_socket_that_the_map_keeps(tmp_path):
    skin = np.full((8, 8, 4), 255, np.uint8)
    skin[6, 5] = MAGENTA
    pixels = np.zeros((16, 32, 4), np.uint8)
    pixels[3, 10], pixels[3, 26] = (5, 6, 255, 255), (4, 6, 255, 255)
    map = new_layer(pixels, "map")
    inputs = {"skin": new_layer(skin, "skin"), "output": tmp_path}

    def place(window):
        window.wait_for_text("^Sockets…$")
        window.key("alt+t")
        picker = Window("^Sockets$")
        picker.settle()
        rows, columns = np.nonzero((picker.screenshot() == MAGENTA[:3]).all(axis=2))
        picker.type("hand")
        picker.click(int(columns.mean()), int(rows.mean()))
        picker.settle()
        picker.screenshot("export-sockets")
        picker.key("alt+o")
        wait_until_closed("^Sockets$")
        window.activate()
        confirm(window)

    def confirm(window):
        window.wait_for_text(r"^Sockets \(1\)…$")
        window.screenshot("export-with-sockets")
        window.key("alt+o")

    for actions in place, confirm:
        export(map, actions, frame_width=16, frame_height=16, **inputs)
        [first, second] = read_entries(tmp_path / "map-skin.json")["default"]
        assert (first["sockets"]["hand"]["x"], first["sockets"]["hand"]["y"]) == (2.5, -4.5)
        assert second["sockets"] == {}
        (tmp_path / "map-skin.json").unlink()


@needs_models
def test_a_character_needs_only_its_folders(tmp_path):
    def actions(window):
        window.key("alt+i")
        window.type(str(SKINS))
        window.key("alt+d")
        window.type(str(tmp_path))
        window.settle()
        window.screenshot("export-character")
        window.key("alt+o")

    export(render_hero(), actions)
    (path,) = tmp_path.glob("*-panda.json")
    assert Atlas(path).names[:2] == ["Walk_s", "Walk_w"]


def test_a_cast_needs_no_image(tmp_path):
    sprout = Character.make(SOURCE / "sample/sprout.png", {})
    save(sprout.image, tmp_path / "sprout.xcf")
    sprout.image.delete()

    def actions(window):
        window.key("alt+d")
        window.type(str(tmp_path / "out"))
        window.wait_for_text("Every character")
        window.screenshot("export-cast")
        window.key("alt+o")

    drive("export", TITLE, actions, cast=tmp_path)
    assert (tmp_path / "out/sprout-default.png").exists()


def test_the_suggested_folder_follows_the_character_that_is_picked(tmp_path):
    for name in "first", "second":
        sprout = Character.make(SOURCE / "sample/sprout.png", {"name": name})
        save(sprout.image, tmp_path / f"{name}.xcf")
        sprout.image.delete()
    first, second = (Character.open(tmp_path / f"{name}.xcf") for name in ("first", "second"))

    def actions(window):
        window.wait_for_text("^Clips: 1")
        window.key("alt+m", "Up")
        window.settle()
        window.key("alt+o")

    export(first.group, actions)
    assert (tmp_path / "second-export/second-default.png").exists()
    assert not (tmp_path / "first-export").exists()
