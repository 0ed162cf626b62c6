"""Learn Map as an artist meets it."""

import json

import numpy as np
from document_support import Character, paint
from learn_support import HEIGHT, WIDTH, learn, only, puppet
from preview_support import live_preview, show

from gimp_support import Gimp, add_layer, call, new_layer, read
from gui_support import Window, close_message, drive, wait_for

TITLE = "^Learn Map$"
BODY, OUTFIT = puppet(1), puppet(2, hat=True)


def accept(picture):
    def actions(window):
        window.settle()
        assert window.screenshot(picture).shape[0] < 700
        window.key("alt+o")

    return actions


def share_of(window, channel):
    """Of the picture, in which that channel is much the strongest."""
    pixels = window.screenshot()[170:480].astype(int)
    return (pixels[..., channel] - np.delete(pixels, channel, 2).max(axis=2) > 60).mean()


def test_learn_draw_apply_and_mend_with_nothing_but_ok():
    body = new_layer(BODY, "body")
    shirt = add_layer(body.get_image(), puppet(3, [1]), "shirt")
    start = {"image": body.get_image(), "drawables": [shirt]}
    map, report = drive("learn", TITLE, accept("learn"), **start)
    close_message("learn-message")
    assert "Body: “body”. Outfits: 1." in report and "“shirt” is predicted" in report
    keys = report.split("Key frames: ")[1].split(".")[0]

    (image,) = (image for image in Gimp.get_images() if image.get_layer_by_name("Skin"))
    paint = add_layer(image, OUTFIT, "paint")
    sprite, _ = drive("apply", "^Apply Skin$", accept(None), image=image, drawables=[paint])
    assert sprite.get_image() == map.get_image()
    assert (read(sprite)[..., 3] == OUTFIT[..., 3]).mean() > 0.995

    home, count = map.get_image(), len(Gimp.get_images())
    again, report = drive("learn", TITLE, accept("learn-again"), image=home, drawables=[sprite])
    close_message()
    assert f"Key frames: {keys}." in report and "Outfits: 2." in report
    assert again.get_image() == home and len(Gimp.get_images()) == count

    Gimp.Display.new(home)
    Window("GIMP$").key("ctrl+z")
    wait_for(lambda: map in home.get_layers() and again not in home.get_layers(), "the undo")
    assert len(home.get_layer_by_name("Examples").get_children()) == 2


def test_old_frames_become_the_keys_with_one_click():
    body = new_layer(np.vstack([BODY, BODY[:HEIGHT]]), "body")
    add_layer(body.get_image(), only(OUTFIT, range(10)), "outfit")

    def actions(window):
        window.settle()
        with window.changing("the error"):
            window.key("alt+k")
            window.type("4")
        window.settle()
        window.screenshot("learn-error")
        window.key("alt+a")
        window.settle()
        window.key("alt+o")

    _, report = drive("learn", TITLE, actions, image=body.get_image(), drawables=[body])
    close_message()
    assert "Key frames: 0-3, 5-8." in report


def test_live_preview_shows_the_outfit_on_its_body():
    blue = np.where(BODY[..., 3:], np.uint8([0, 0, 255, 255]), 0)
    learn(new_layer(blue, "body"), frame_width=WIDTH, frame_height=HEIGHT)
    (image,) = (image for image in Gimp.get_images() if image.get_layer_by_name("Skin"))

    with live_preview(show(image)) as window:
        wait_for(lambda: share_of(window, 2) > 0.05, "the body")
        add_layer(image, np.where(puppet(1, [1])[..., 3:], np.uint8([255, 0, 0, 255]), 0))
        Gimp.displays_flush()
        wait_for(lambda: share_of(window, 0) > 0.02, "the shirt")
        assert 0.05 < share_of(window, 2) < 0.3
        window.screenshot("preview-learned")


def test_a_click_adds_a_key_to_a_character():
    recipe = json.dumps({"frame": [WIDTH, HEIGHT], "margin": 0, "spacing": 0})
    hero = Character(*call("character", sheet=new_layer(BODY), recipe=recipe))
    hero.add_skin("hat", only(OUTFIT, [0, 5]))

    def actions(window):
        window.wait_for_text("Keys: 2")
        window.settle()
        rows, columns = np.nonzero((window.screenshot("learn-keys") == (255, 170, 0)).all(axis=2))
        # The two keys fill the sheet's first column, and their line is at its right.
        height = np.ptp(rows) // 2
        window.click(columns.max() + height * WIDTH // HEIGHT * 3 // 2, rows.min() + height // 2)
        window.wait_for_text("Keys: 3")
        window.settle()
        window.screenshot("learn-clicked")
        window.key("alt+o")

    group, report = drive("learn", TITLE, actions, image=hero.image, drawables=[hero.sprites])
    close_message()
    assert group == hero.group and "Key frames: 0, 2, 5." in report

    Gimp.Display.new(hero.image)
    gimp = Window("GIMP$")
    gimp.settle()
    gimp.screenshot("learn-character")
    gimp.key("ctrl+z")
    wait_for(lambda: "learned" not in hero.stored, "the undo")
    assert not read(hero.layer("Guide")).any() and not hero.group.get_parasite("skinmap-layout")


def test_live_preview_plays_a_characters_outfit_on_its_body():
    blue = np.where(BODY[..., 3:], np.uint8([0, 0, 255, 255]), 0)
    recipe = json.dumps({"frame": [WIDTH, HEIGHT], "clips": {"walk": {"cells": [1, 2]}}})
    hero = Character(*call("character", sheet=new_layer(blue), recipe=recipe))
    learn(hero.group, key_frames="0,5")

    with live_preview(show(hero.image)) as window:
        wait_for(lambda: share_of(window, 2) > 0.02, "the body")
        paint(hero.image.get_selected_layers()[0], 15, 20, (255, 0, 0, 255), (10, 11))
        Gimp.displays_flush()
        wait_for(lambda: share_of(window, 0) > 0.005, "the shirt")
        assert share_of(window, 2) > 0.01
