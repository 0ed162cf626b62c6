"""Sockets of a map from another program, which Export places from the map alone."""

import numpy as np
import pytest
from export_support import run
from game_support import read_entries

from gimp_support import CallError, corpus, load, new_layer, read

SKIN = np.full((256, 256, 4), 255, np.uint8)


def find(folder, pixels, sockets, skin=SKIN, **arguments):
    """Export frames of 16 x 16, whose pivot is their middle. Return the places and the report."""
    grid = {"frame_width": 16, "frame_height": 16} | arguments
    inputs = {"skin": new_layer(skin, "skin"), "output": folder, "engine": "web", "prefix": "a"}
    report = run("export", new_layer(pixels), sockets=sockets, **inputs, **grid)[-1]
    entries = read_entries(folder / "a-skin.json")["default"]
    places = [{name: (s["x"], s["y"]) for name, s in e["sockets"].items()} for e in entries]
    return places, report


def drawn_map():
    """Four frames in two rows. Texel (5, 6) is a pixel, absent, a block, and in two places."""
    pixels = np.zeros((32, 32, 4), np.uint8)
    patch = [[(u, v, 255, 255) for u in (0, 1, 2, 3, 4, 6)] for v in range(4, 9)]
    for x, y in (0, 0), (16, 0), (0, 16), (16, 16):
        pixels[y + 11 : y + 16, x : x + 6] = patch
    pixels[3, 10] = pixels[18:24, 4:10] = pixels[17, 17] = pixels[25, 30] = 5, 6, 255, 255
    return pixels


def rendered_map(factor=1):
    """A square of 12 pixels that shows 10 texels in each: upright, turned, and with a hole."""
    y, x = (np.mgrid[: 12 * factor, : 12 * factor] + 0.5) / factor
    square = np.dstack([(20 + 10 * x) / 256, (40 + 10 * y) / 256, 1 + 0 * x, 1 + 0 * x])
    covered = square.copy()
    covered[:, 3 * factor : 6 * factor, 0] += 120 / 256
    margin = (2 * factor, 2 * factor), (2 * factor, 2 * factor), (0, 0)
    frames = [np.pad(each, margin) for each in (square, np.rot90(square), covered)]
    return np.round(np.hstack(frames) * 65535).astype(np.uint16)


def test_a_socket_is_left_out_of_frames_that_do_not_show_its_texel(tmp_path):
    places, report = find(tmp_path, drawn_map(), ["a=b <c> = 5, 6", "lost=9,9"], SKIN[:16, :16])

    assert [each.get("a=b <c>") for each in places] == [(2.5, -4.5), None, (-1, -3), (-6.5, -6.5)]
    assert "socket “lost”" in report and "socket “a=b" not in report


@pytest.mark.parametrize("factor, origin", [(1, "top-left"), (2, "bottom-left")])
def test_a_texel_is_found_between_the_pixels_of_a_render(tmp_path, factor, origin):
    socket = "a=62,67" if origin == "top-left" else "a=62,188"
    grid = {"frame_width": 16 * factor, "frame_height": 16 * factor, "downscale": factor}
    places, _ = find(tmp_path, rendered_map(factor), [socket], origin=origin, **grid)

    # The texel's middle is 4.25 and 2.75 pixels into the square, which starts at (-6, -6).
    assert places[0]["a"] == pytest.approx((-1.75, -3.25), abs=0.05)
    assert places[1]["a"] == pytest.approx((-3.25, 1.75), abs=0.05)
    assert places[2] == {}


@pytest.mark.slow
@pytest.mark.parametrize("name, side", [("antialiased-16bit", 1024), ("hard-256", 256)])
def test_sockets_on_a_blender_render_agree_with_a_larger_one(tmp_path, name, side):
    large = read(load(corpus("renders/maps/quadruple-16bit.png")), np.uint16) / 65535
    frames = large.reshape(2, 512, 4, 640, 4).swapaxes(1, 2).reshape(8, 512, 640, 4)
    texels = large[large[..., 2] * large[..., 3] > 0.999][:, :2] * side
    texels = np.random.default_rng(7).choice(texels, 40).astype(int)
    sockets = [f"{i}={u},{v}" for i, (u, v) in enumerate(texels)]
    pixels = read(load(corpus(f"renders/maps/{name}.png")), np.uint16 if side > 256 else np.uint8)
    skin = np.full((side, side, 4), 255, np.uint8)
    places, _ = find(tmp_path, pixels, sockets, skin, frame_width=160, frame_height=128)

    errors, missed = [], 0
    for frame, found in zip(frames, places, strict=True):
        rows, columns = np.nonzero(frame[..., 2] * frame[..., 3] > 0.999)
        spots = np.column_stack([(columns + 0.5) / 4 - 80, (rows + 0.5) / 4 - 64])
        for i, texel in enumerate(texels):
            gaps = np.hypot(*(frame[rows, columns, :2] - (texel + 0.5) / side).T) * 256
            if str(i) in found:
                assert gaps.min() < 4
                errors.append(np.hypot(*(spots[gaps <= gaps.min() + 0.1] - found[str(i)]).T).min())
            else:
                missed += gaps.min() < 0.6

    print(f"{len(errors)} found, {missed} missed;", np.percentile(errors, [50, 90, 100]).round(2))
    assert np.percentile(errors, 90) < 0.7 and missed < 0.1 * len(errors)


@pytest.mark.parametrize(
    "sockets, words",
    [
        (["hand"], "“hand” is not a socket"),
        (["hand=1,-1"], "is not a socket"),
        (["hand=1,1", "hand=2,2"], "“hand” is one too many"),
        ([f"s{i}=1,1" for i in range(65)], "“s64” is one too many"),
        (["hand=1,256"], "“hand” lies outside the skin of 256 × 256"),
    ],
)
def test_a_wrong_socket_is_refused(tmp_path, sockets, words):
    with pytest.raises(CallError, match=words):
        find(tmp_path, drawn_map(), sockets)
    assert not list(tmp_path.iterdir())
