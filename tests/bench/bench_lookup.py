"""Skinmap beside its peers, in one run. It prints ratios, and asserts only that pixels agree."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from bench.measuring import milliseconds, say, watched

from gimp_support import SOURCE, Gegl, Gimp, call, new_layer, over_gray, pdb, read, save

cv2 = pytest.importorskip("cv2")

TIME_PLAN = Path(os.environ["SKINMAP_PLUGIN"]).parents[1] / "tests/bench/time-plan"
HARD = SOURCE / "sample/walker-map.png"
SOFT = SOURCE / "tests/renders/maps/antialiased-128.png"
DEEP = SOURCE / "tests/renders/maps/antialiased-16bit.png"
SKINS = sorted((SOURCE / "sample/skins").glob("*.png"))


@pytest.fixture(autouse=True)
def close_images():
    yield
    for image in Gimp.get_images():
        image.delete()


def bgra(path):
    pixels = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    return cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA) if pixels.shape[2] == 3 else pixels


def sheet(path, side):
    """Tile a map, every other copy mirrored, so that a compressor finds no repeat nearby."""
    pixels = np.hstack([bgra(path), bgra(path)[:, ::-1]])
    return np.tile(pixels, (side // pixels.shape[0], side // pixels.shape[1], 1))


def swapped(pixels):
    return cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA)


def stored(path, pixels):
    path.parent.mkdir(exist_ok=True)
    cv2.imwrite(str(path), pixels)
    return path


def best(work, times):
    return min(milliseconds(work) for _ in range(times))


def time_plan(folder, sampling, placement, skin):
    """Return the result, and the milliseconds to compile, to run and to memcpy."""
    files = [stored(folder / "map.png", placement), stored(folder / "skin.png", skin)]
    output = subprocess.check_output([TIME_PLAN, sampling, *files, folder / "result.png"])
    return bgra(folder / "result.png"), *map(float, output.split())


def ready_map(placement):
    """OpenCV's fastest form. Empty pixels point outside, so no coverage pass is needed."""
    return np.where(placement[..., :1] > 0, placement[..., [2, 1]], np.int16(-1)).copy()


@pytest.mark.parametrize("side", [1024, 4096])
def test_nearest_plan(tmp_path, side):
    cv2.setNumThreads(1)
    placement, skin = sheet(HARD, side), bgra(SKINS[0])
    ours, compiling, running, copying = time_plan(tmp_path, "nearest", placement, skin)
    ready, theirs = ready_map(placement), np.empty_like(ours)
    peer = best(lambda: cv2.remap(skin, ready, None, cv2.INTER_NEAREST, theirs), 30)
    assert np.array_equal(ours, theirs)
    say(
        f"nearest {side}: run {running:.2f} ms, compile {compiling:.0f} ms, cv::remap {peer:.2f} ms"
        f" ({peer / running:.1f}x), memcpy {copying:.2f} ms ({copying / running:.0%} of its rate)"
    )


@pytest.mark.parametrize("side", [256, 2048])
def test_bilinear_plan(tmp_path, side):
    cv2.setNumThreads(1)
    placement, skin = sheet(DEEP, 1024), cv2.resize(bgra(SKINS[0]), (side, side))
    ours, compiling, running, _ = time_plan(tmp_path, "bilinear", placement, skin)

    blue = np.maximum(placement[..., :1], 1).astype(np.float32)
    ready = cv2.convertMaps(placement[..., [2, 1]] / blue * side - 0.5, None, cv2.CV_16SC2)
    coverage = np.full_like(ours, 255)
    coverage[..., 3] = np.round(placement[..., 0] / 257)

    def opencv():
        texels = cv2.cvtColor(skin, cv2.COLOR_RGBA2mRGBA)
        result = cv2.remap(texels, *ready, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return cv2.multiply(cv2.cvtColor(result, cv2.COLOR_mRGBA2RGBA), coverage, scale=1 / 255)

    peer = best(opencv, 30)
    assert np.abs(over_gray(ours) - over_gray(opencv())).mean() < 0.5
    say(
        f"bilinear, {side} skin: run {running:.2f} ms, compile {compiling:.0f} ms,"
        f" OpenCV {peer:.2f} ms ({peer / running:.1f}x)"
    )


def test_compile_against_export(tmp_path):
    placement = sheet(SOFT, 1024)
    _, compiling, running, _ = time_plan(tmp_path, "auto", placement, bgra(SKINS[0]))
    image = new_layer(swapped(placement)).get_image()
    export = best(lambda: save(image, tmp_path / "export.png"), 3)
    assert np.array_equal(bgra(tmp_path / "export.png"), placement)
    say(
        f"anti-aliased 1024: compile {compiling:.0f} ms, run {running:.1f} ms,"
        f" GIMP's PNG export {export:.0f} ms ({compiling / export:.2f} of it)"
    )


def wardrobe(folder, count):
    for number in range(count):
        skin = bgra(SKINS[number % 3])
        skin[..., :3] += np.uint8([number, 2 * number % 256, 0]) if number < 256 else np.uint8(1)
        stored(folder / f"{number}.png", skin)
    return folder


def folder_size(folder):
    return sum(path.stat().st_size for path in folder.iterdir())


def test_batch(tmp_path):
    cv2.setNumThreads(-1)
    placement = stored(tmp_path / "map.png", sheet(HARD, 1024))
    speck = stored(tmp_path / "speck.png", np.uint8([[[255, 0, 1]]]))
    skins, ours, theirs = wardrobe(tmp_path / "skins", 100), tmp_path / "ours", tmp_path / "theirs"

    def opencv():
        ready = ready_map(bgra(placement))
        for skin in skins.iterdir():
            stored(theirs / f"map-{skin.name}", cv2.remap(bgra(skin), ready, None, 0))

    def skinmap():
        call("batch", maps=placement, skins=skins, output=ours)

    def start_up():
        call("batch", maps=speck, skins=SKINS[0], output=tmp_path / "speck")

    rounds = [[milliseconds(work) for work in (skinmap, opencv, start_up)] for _ in range(5)]
    own, peer, starting = np.median(rounds, axis=0)
    assert np.array_equal(bgra(ours / "map-7.png"), bgra(theirs / "map-7.png"))
    say(
        f"100 skins: {own:.0f} ms, OpenCV loop {peer:.0f} ms ({peer / own:.1f}x,"
        f" {min(theirs / ours for ours, theirs, _ in rounds):.1f}x in the worst round;"
        f" {peer / (own - starting):.1f}x without the plug-in's {starting:.0f} ms of start-up),"
        f" files {folder_size(ours) / folder_size(theirs):.0%} of OpenCV's"
    )


def test_whole_call():
    placement, skin = new_layer(swapped(sheet(HARD, 4096))), new_layer(swapped(bgra(SKINS[0])))
    image = placement.get_image()

    def timed(work):
        elapsed = milliseconds(work)
        image.remove_layer(image.get_layers()[0])
        return elapsed

    def apply():
        return call("apply", image=image, map=placement, skin=skin)[0]

    def copy():
        pdb("plug-in-copy-layer", image=image, drawables=[placement])

    def map_absolute():
        layer = placement.copy()
        image.insert_layer(layer, None, 0)
        effect = Gimp.DrawableFilter.new(layer, "gegl:map-absolute", "")
        effect.set_aux_input("aux", placement)
        layer.merge_filter(effect)

    rounds = [[timed(apply), timed(copy), timed(map_absolute)] for _ in range(15)]
    own, floor, gegl = np.median(rounds, axis=0)
    assert np.array_equal(read(apply())[..., 3], read(placement)[..., 2])
    say(
        f"Apply Skin 4096: {own:.0f} ms, copy {floor:.0f} ms ({own / floor:.2f}x),"
        f" gegl:map-absolute {gegl:.0f} ms"
    )


def tiled_layer(path, side):
    band = swapped(np.tile(sheet(path, 1024)[:512], (1, side // 1024, 1)))
    image = Gimp.Image.new(side, side, Gimp.ImageBaseType.RGB)
    layer = Gimp.Layer.new(image, "map", side, side, Gimp.ImageType.RGBA_IMAGE, 100, 0)
    image.insert_layer(layer, None, 0)
    buffer = layer.get_buffer()
    for top in range(0, side, 512):
        buffer.set(Gegl.Rectangle.new(0, top, side, 512), "R'G'B'A u8", band.tobytes())
    buffer.flush()
    return layer


@pytest.mark.parametrize(("path", "kind"), [(HARD, "nearest"), (SOFT, "repaired")])
@pytest.mark.parametrize("side", [5120, 16384])
def test_memory(path, kind, side):
    placement, skin = tiled_layer(path, side), new_layer(swapped(bgra(SKINS[0])))
    (_, report), seconds, peak = watched(
        lambda: call("apply", image=placement.get_image(), map=placement, skin=skin)
    )
    assert kind in report
    image = placement.get_image()
    image.remove_layer(image.get_layers()[0])
    copy = milliseconds(lambda: pdb("plug-in-copy-layer", image=image, drawables=[placement]))
    say(
        f"Apply Skin {side}, {kind}: {seconds:.1f} s, peak {peak:.0f} MiB, copy {copy / 1000:.1f} s"
    )


def test_batch_memory(tmp_path):
    placement = stored(tmp_path / "map.png", sheet(HARD, 16384))
    (written, _), seconds, peak = watched(
        lambda: call("batch", maps=placement, skins=SKINS[0], output=tmp_path / "out")
    )
    assert written == 1
    say(f"batch 16384: {seconds:.1f} s, peak {peak:.0f} MiB")


@pytest.mark.parametrize("count", [100, 1000])
def test_batch_growth(tmp_path, count):
    placement = stored(tmp_path / "map.png", sheet(HARD, 1024))
    skins = wardrobe(tmp_path / "skins", count)
    (written, _), seconds, peak = watched(
        lambda: call("batch", maps=placement, skins=skins, output=tmp_path / "out")
    )
    assert written == count
    say(f"batch of {count} skins: {seconds:.1f} s, peak {peak:.0f} MiB")
