"""Times Live Preview from outside, by watching the screen. Run it with tests/run-in-gimp --gui."""

import json
import statistics
import subprocess
import time

import gi
import numpy as np
import pytest
from bench.knight import list_clips, make_knight
from bench.measuring import processor_seconds
from document_support import MAGENTA, paint
from export_support import KNIGHT_GEAR, KNIGHT_PARTS, record_of, render_hero
from gui.conftest import close_images  # noqa: F401
from preview_support import choose_from_menu, geometry, live_preview, show

from gimp_support import Gegl, Gimp, add_layer, call, corpus, new_layer
from gui_support import Window, wait_until_closed, wait_until_idle, xdotool

gi.require_version("Gdk", "3.0")
from gi.repository import Gdk  # noqa: E402

SKIN = 256
STROKES = 40

# The median delays on a plain sheet, with which those of pixel art are compared.
plain_delays = {}


def screen_color(x, y):
    return Gdk.pixbuf_get_from_window(Gdk.get_default_root_window(), x, y, 1, 1).get_pixels()[:3]


def screen_pixels(x, y, width, height):
    pixbuf = Gdk.pixbuf_get_from_window(Gdk.get_default_root_window(), x, y, width, height)
    data = np.frombuffer(pixbuf.get_pixels(), np.uint8)
    return np.ndarray((height, width, 3), np.uint8, data, strides=(pixbuf.get_rowstride(), 3, 1))


def sheet():
    """1024 x 1024, in 16 frames that each show the skin shifted further, at 60 frames a second."""
    rows, columns = np.mgrid[:1024, :1024]
    frame = rows // SKIN * 4 + columns // SKIN
    full = np.full_like(rows, 255)
    layer = new_layer(np.dstack([columns + 2 * frame, rows, full, full]).astype(np.uint8), "map")
    record = (
        b"skinmap-sheet version=1 width=1024 height=1024 frame-width=256 frame-height=256 fps=60"
    )
    layer.attach_parasite(Gimp.Parasite.new("skinmap-sheet", 1, record))
    return layer


def frames_a_second(look, seconds=4):
    changes, last, end = 0, look(), time.monotonic() + seconds
    while time.monotonic() < end:
        seen = look()
        changes += seen != last
        last = seen
        time.sleep(0.002)
    return changes / seconds


def idle_share(seconds=10):
    before = processor_seconds()
    time.sleep(seconds)
    return (processor_seconds() - before) / seconds


def stroke_delays(brush, place):
    """Return milliseconds from a click of the Pencil until the preview shows its color."""
    delays = []
    for i in range(STROKES):
        color = bytes([4 * i, 255, 200])
        Gimp.context_set_foreground(Gegl.Color.new("#" + color.hex()))
        time.sleep(0.3 + 0.1 * i / STROKES)  # lands on every part of the polling interval
        start = time.monotonic()
        xdotool("mousemove", *brush, "mousedown", 1, "mouseup", 1)
        while screen_color(*place) != color:
            assert time.monotonic() - start < 10
            time.sleep(0.002)
        delays.append(1000 * (time.monotonic() - start))
    return delays


@pytest.mark.parametrize("follow", ["image", "layer", "layer and guide", "2 layers and guide"])
def test_timings(follow):
    Gdk.init([])
    placement = sheet()
    rows, columns = np.mgrid[:SKIN, :SKIN]
    pixels = np.dstack([columns, 5 * rows, rows + columns, rows * 0 + 255]).astype(np.uint8)
    if follow == "layer":
        skin = add_layer(placement.get_image(), pixels, "skin", (384, 384))
    else:
        skin = new_layer(pixels, "skin")
    if follow.startswith("2"):
        skin = add_layer(skin.get_image(), pixels, "coat")
    if follow.endswith("guide"):
        call("template", image=skin.get_image(), map=placement)
    main = show(skin.get_image())
    main.key("n", "backslash", *["braceright"] * 12)  # a Pencil that covers the middle of the skin

    with live_preview(main) as window:
        x, y, width, height = geometry(window)
        place = x + width // 2, y + height // 3
        rate = frames_a_second(lambda: screen_color(*place))
        window.key("Home")
        main.activate()
        delays = stroke_delays((683, 400), place)
        xdotool("mousemove", 0, 0)
        time.sleep(6)
        idle = idle_share()

    plain_delays[follow] = statistics.median(delays)
    print(
        f"\n{follow}: {rate:.1f} frames a second; a stroke shows after "
        f"{statistics.median(delays):.0f} ms (median), {max(delays):.0f} ms (worst); "
        f"paused, {idle:.1%} of a core"
    )


def character(name):
    """Return a pixel-art map of 192 frames whose first clip is a walk, and the model's own skin."""
    options = {"width": 64, "height": 64, "clip_frames": 8, "directions": 8, "play_once": []}
    options |= {"clips": ["Walk", "Idle", "Attack"], "style": "pixel-art", "open_skin": True}
    if name == "knight":
        options |= {"model": corpus("characters/Knight.glb"), "parts": KNIGHT_PARTS}
        options |= {"gear": KNIGHT_GEAR, "clips": ["Walking_A", "Idle", "1H_Melee_Attack_Chop"]}
    placement = render_hero(**options)

    record = record_of(placement)
    for clip in record["clips"]:
        clip["fps"] = 60
    text = "skinmap-sheet " + json.dumps(record)
    placement.attach_parasite(Gimp.Parasite.new("skinmap-sheet", 1, text.encode()))
    return placement, max(Gimp.get_images(), key=Gimp.Image.get_id)


def greenness(area):
    """Green pixels less magenta ones, whatever light has made of them."""
    red, green, blue = screen_pixels(*area).astype(int).transpose(2, 0, 1)
    return (green > np.maximum(red, blue) + 40).sum() - (np.minimum(red, blue) > green + 40).sum()


def styled_stroke_delays(brush, area):
    """Return milliseconds from a click until the sprites turn from green to magenta, or back."""
    delays = []
    for i in range(STROKES + 1):
        Gimp.context_set_foreground(Gegl.Color.new("#20d020" if i % 2 else "#e020e0"))
        time.sleep(0.2 + 0.6 * i / STROKES)  # before, while and after the whole sheet is drawn
        before, start = greenness(area), time.monotonic()
        xdotool("mousemove", *brush, "mousedown", 1, "mouseup", 1)
        while (greenness(area) - before) * (1 if i % 2 else -1) < 20:
            assert time.monotonic() - start < 10
            time.sleep(0.002)
        delays.append(1000 * (time.monotonic() - start))
    return delays[1:]


def seconds_to_first_frame(main):
    """From the menu until the window shows the magenta sprite: on the clock and the processors."""
    wait_until_idle()
    choose_from_menu(main, "p")
    start, used = time.monotonic(), processor_seconds()
    xdotool("key", "l")
    window = Window("^Live Preview$")
    x, y, width, height = geometry(window)
    while greenness((x, y + height // 4, width, height // 2)) > -200:
        assert time.monotonic() - start < 60
        time.sleep(0.01)
    seconds = time.monotonic() - start, processor_seconds() - used

    window.activate()
    window.key("Escape")
    wait_until_closed("^Live Preview$")
    return seconds


@pytest.mark.parametrize("count", [1, 20])
def test_first_frame_of_a_character(count):
    Gdk.init([])
    knight = make_knight(list_clips(count), 12)
    paint(knight.layer("Paint here"), 0, 0, MAGENTA, knight.stored["skin"])

    # The canvas must show no magenta of its own.
    knight.layer("Skins").set_visible(False)
    main = show(knight.image)
    times = [seconds_to_first_frame(main) for _ in range(5)]

    seconds, used = np.median(times, axis=0)
    print(
        f"\n{8 * count} clips and directions: first frame after {seconds:.2f} s,"
        f" and {used:.2f} s of processor time"
    )


# The window remembers its direction, so "all" comes last.
@pytest.mark.parametrize("name", ["hero", "knight"])
@pytest.mark.parametrize("directions", ["one", "all"])
def test_pixel_art(name, directions):
    Gdk.init([])
    _, skin = character(name)
    main = show(skin)
    main.key("ctrl+shift+j", "n")
    Gimp.context_set_foreground(Gegl.Color.new("#20d020"))
    main.key("backslash", *["braceright"] * (skin.get_width() // 30))

    with live_preview(main) as window:
        window.activate()
        if directions == "all":
            window.key("alt+g", *["Down"] * 8)
        x, y, width, height = geometry(window)
        area = x + 20, y + 180, width - 40, height // 3
        main.activate()
        window.screenshot(f"bench-{name}-{directions}")

        def silhouette():
            """Paint changes only colors, so this changes only with the frame."""
            return (
                screen_pixels(area[0], area[1] + area[3] * 2 // 3, area[2], 24).max(axis=2) < 70
            ).tobytes()

        playing = frames_a_second(silhouette)
        sweep = [
            word for i in range(120) for word in ("mousemove", 400 + 3 * i, 400, "sleep", 0.04)
        ]
        with subprocess.Popen(
            [
                "xdotool",
                "mousemove",
                "400",
                "400",
                "mousedown",
                "1",
                *map(str, sweep),
                "mouseup",
                "1",
            ]
        ):
            painting = frames_a_second(silhouette)

        window.activate()
        window.key("Home")
        main.activate()
        delays = styled_stroke_delays((600, 400), area)

    print(
        f"\n{name}, a {skin.get_width()} skin, {directions}: {playing:.1f} frames a second, "
        f"{painting:.1f} during a stroke; a stroke shows after {statistics.median(delays):.0f} ms "
        f"(median), {max(delays):.0f} ms (worst)"
    )
    if "image" in plain_delays:
        print(f"{statistics.median(delays) / plain_delays['image']:.2f} times a plain sheet's")
