"""Costs that must grow no faster than the work, and the wardrobe of a real character."""

import shutil
import subprocess

import numpy as np
import pytest
from bench.bench_lookup import (
    DEEP,
    SKINS,
    bgra,
    cv2,
    milliseconds,
    say,
    sheet,
    stored,
    watched,
)
from model.builders import Gltf

from gimp_support import SOURCE, call, corpus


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


@pytest.mark.skipif(not shutil.which("blender"), reason="needs Blender")
def test_knight_wardrobe(tmp_path):
    knight, frames, variants = corpus("characters/Knight.glb"), 192, 100
    (placement, _), rendering, _ = watched(
        lambda: call(
            "render",
            model=knight,
            clips=["Idle", "Walking_A", "1H_Melee_Attack_Chop"],
            clip_frames=8,
            directions=8,
            width=64,
            height=64,
            pitch=30.0,
            style="pixel-art",
        )
    )
    texture = cv2.imdecode(np.frombuffer(embedded_png(knight), np.uint8), cv2.IMREAD_COLOR)
    for number in range(variants):
        stored(tmp_path / f"skins/{number}.png", texture + np.uint8([number, 2 * number, 0]))

    inputs = {"image": placement.get_image(), "map": placement, "skins": tmp_path / "skins"}
    _, exporting, peak = watched(
        lambda: call("export", **inputs, output=tmp_path / "out", contents="sprites", engine="web")
    )
    assert len(list(tmp_path.glob("out/*.json"))) == variants

    script = SOURCE / "tests/bench/render_frames_in_blender.py"
    command = ["blender", "-b", "--factory-startup", "-P", script, "--", knight, tmp_path]
    each = float(subprocess.check_output(command, text=True).split("RESULT")[1].split()[0])
    peer = each * frames * variants
    say(
        f"Knight, {frames} frames in {variants} skins: {rendering:.1f} s to render and"
        f" {exporting:.1f} s to export, peak {peak:.0f} MiB; Blender {1000 * each:.0f} ms a frame,"
        f" {peer:.0f} s in all ({peer / (rendering + exporting):.0f}x)"
    )


def embedded_png(model):
    data = model.read_bytes()
    return data[data.index(b"\x89PNG") : data.index(b"IEND") + 8]
