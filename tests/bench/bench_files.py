"""Costs that must grow no faster than the work."""

import shutil

import numpy as np
import pytest
from bench.bench_lookup import DEEP, HARD, SKINS, bgra, cv2, sheet, stored
from bench.measuring import milliseconds, say, watched
from model.builders import Gltf

from gimp_support import call, load


def test_bake_of_many_objects(tmp_path):
    times = {}
    for count in (1000, 10000):
        model = Gltf().animate("translation", [0, 1], [(0, 0, 0), (1, 0, 0)])
        model.document["nodes"] = [{"mesh": 0, "translation": [n, 0, 0]} for n in range(count)]
        model.document["scenes"] = [{"nodes": list(range(count))}]
        files = {"model": model.save(tmp_path / f"{count}.gltf"), "output": tmp_path / "out"}
        times[count] = milliseconds(lambda files=files: call("vat-bake", **files, fps=4.0))
    say(f"bake: {times[1000]:.0f} ms for 1000 objects, {times[10000]:.0f} ms for 10000")


def test_long_report(tmp_path):
    """Each file that is no image is a line of the report."""
    times, placement = {}, stored(tmp_path / "map.png", np.uint8([[[255, 0, 1]]]))
    for count in (4000, 40000):
        skins = tmp_path / str(count)
        skins.mkdir()
        shutil.copy(SKINS[0], skins)
        for number in range(count):
            (skins / f".{number}").touch()
        (_, report), times[count], _ = watched(
            lambda skins=skins: call("batch", maps=placement, skins=skins, output=tmp_path / "out")
        )
        assert f"{count - 20} more" in report
    say(f"report: {times[4000]:.2f} s for 4000 lines, {times[40000]:.2f} s for 40000")


def test_batch_of_large_filtered_skins(tmp_path):
    placement = stored(tmp_path / "map.png", sheet(DEEP, 1024))
    skin = stored(tmp_path / "0/0.png", cv2.resize(bgra(SKINS[0]), (4096, 4096)))
    for count in (1, 10):
        for number in range(1, count):
            shutil.copy(skin, skin.with_stem(str(number)))
        (written, _), seconds, peak = watched(
            lambda: call("batch", maps=placement, skins=skin.parent, output=tmp_path / "out")
        )
        assert written == count
        say(f"{count} filtered skins of 4096: {seconds:.1f} s, peak {peak:.0f} MiB")


@pytest.mark.parametrize("side", [1024, 3072])
def test_map_without_alpha(tmp_path, side):
    skin = load(SKINS[0])
    for channels in (4, 3):
        placement = load(stored(tmp_path / "map.png", sheet(HARD, side)[..., :channels]))
        inputs = {"image": placement.get_image(), "map": placement, "skin": skin}
        _, seconds, peak = watched(lambda inputs=inputs: call("apply", **inputs))
        say(f"a map of {side} with {channels} channels: {seconds:.2f} s, peak {peak:.0f} MiB")
