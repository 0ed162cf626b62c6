import os
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from gimp_support import SOURCE, CallError, Gimp, add_layer, call, load, new_layer, read, save

WALKER, SKINS = SOURCE / "sample/walker-map.png", SOURCE / "sample/skins"
RENDERS = SOURCE / "tests/renders"


def rgba(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def names(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def looked_up(placement, skin):
    return skin[placement[..., 1], placement[..., 0]] * (placement[..., 2:3] == 255)


@pytest.fixture
def folders(tmp_path):
    """Folders for maps, skins and output; only the first two exist."""
    for name in ("maps", "skins"):
        (tmp_path / name).mkdir()
    return dict(maps=tmp_path / "maps", skins=tmp_path / "skins", output=tmp_path / "out")


def test_every_map_times_every_skin(folders):
    for name in ("Walk.PNG", "бег 走 {skin}.png"):
        shutil.copy(WALKER, folders["maps"] / name)
    for name in ("panda.png", "robot.png"):
        shutil.copy(SKINS / name, folders["skins"])
    for name in ("Thumbs.db", ".DS_Store", "notes.txt", "._panda.png"):
        (folders["skins"] / name).write_text("stray")

    written, report = call("batch", **folders, name_pattern="{skin}/{map}.png")
    assert written == 4
    assert names(folders["output"]) == [
        f"{skin}/{name}.png" for skin in ("panda", "robot") for name in ("Walk", "бег 走 {skin}")
    ]
    expected = looked_up(rgba(WALKER), rgba(SKINS / "robot.png"))
    assert np.array_equal(rgba(folders["output"] / "robot/Walk.png"), expected)
    assert all(name in report for name in ("Thumbs.db", ".DS_Store", "notes.txt", "._panda.png"))


def test_one_map_saved_every_way_gives_one_result(folders):
    placement = np.random.default_rng(5).integers([0, 0, 255], [128, 128, 256], (12, 16, 3), "u1")
    picture, maps = Image.fromarray(placement), folders["maps"]
    gamma = PngImagePlugin.PngInfo()
    gamma.add(b"gAMA", (100000).to_bytes(4, "big"))
    adobe = bytes(Gimp.ColorProfile.new_rgb_adobe().get_icc_profile())

    picture.save(maps / "plain.png")
    picture.save(maps / "gamma.png", pnginfo=gamma)
    picture.save(maps / "profile.png", icc_profile=adobe)
    picture.save(maps / "tiff.TIF", icc_profile=adobe)
    picture.save(maps / "webp.webp", lossless=True)
    picture.save(maps / "tga.tga")
    picture.save(maps / "bmp.bmp")
    cv2.imwrite(str(maps / "deep.png"), placement[..., ::-1] * np.uint16(257))
    subprocess.run(
        ["convert", maps / "plain.png", "-interlace", "PNG", maps / "a7.png"], check=True
    )
    subprocess.run(["convert", maps / "plain.png", f"PNG8:{maps}/indexed.png"], check=True)
    save(load(maps / "plain.png").get_image(), maps / "xcf.xcf")

    assert call("batch", **folders | dict(skins=SKINS / "robot.png"))[0] == 11
    expected = looked_up(placement, rgba(SKINS / "robot.png"))
    results = folders["output"].iterdir()
    assert [path.name for path in results if not np.array_equal(rgba(path), expected)] == []


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("antialiased-256.png", {}),
        ("uv-pass.exr", dict(origin="bottom-left")),
        ("quadruple-16bit.png", dict(downscale=4, shading=RENDERS / "maps/shading.png")),
    ],
)
def test_pixels_equal_apply_skin(tmp_path, name, options):
    files = dict(maps=RENDERS / "maps" / name, skins=RENDERS / "skins/256.png")
    call("batch", **files, output=tmp_path, name_pattern="out.png", **options)
    placement = load(files["maps"])
    options = {key: load(v) if isinstance(v, Path) else v for key, v in options.items()}
    options |= dict(map=placement, skin=load(files["skins"]), destination="new-image")
    layer, _ = call("apply", image=placement.get_image(), **options)
    assert np.array_equal(rgba(tmp_path / "out.png"), read(layer))


def test_skins_with_layers_a_profile_or_floats(folders):
    def flat(*color, dtype=np.uint8):
        return np.full((128, 128, 4), color, dtype)

    layered = new_layer(flat(255, 0, 0, 255)).get_image()
    add_layer(layered, flat(0, 0, 255, 255))
    add_layer(layered, flat(9, 9, 9, 255)).set_visible(False)
    save(layered, folders["skins"] / "layered.xcf")
    save(new_layer(flat(0.2158, 0, 1, 1, dtype="f4")).get_image(), folders["skins"] / "float.exr")
    adobe = bytes(Gimp.ColorProfile.new_rgb_adobe().get_icc_profile())
    Image.fromarray(flat(100, 150, 100, 255)).save(folders["skins"] / "wide.png", icc_profile=adobe)

    call("batch", **folders | dict(maps=WALKER), name_pattern="{skin}.png")
    covered = rgba(WALKER)[..., 2] == 255
    for name, color in dict(layered=[0, 0, 255], float=[128, 0, 255], wide=[66, 151, 97]).items():
        assert np.abs(rgba(folders["output"] / f"{name}.png")[covered] - [*color, 255]).max() <= 1


@pytest.mark.parametrize("extension", ["webp", "TGA", "tiff"])
def test_extension_picks_the_format(tmp_path, extension):
    skin = SKINS / "panda.png"
    call("batch", maps=WALKER, skins=skin, output=tmp_path, name_pattern=f"a.{extension}")
    assert names(tmp_path) == [f"a.{extension}"]
    assert Image.open(tmp_path / f"a.{extension}").format == extension.upper()
    result = rgba(tmp_path / f"a.{extension}")
    assert np.array_equal(result * (result[..., 3:] > 0), looked_up(rgba(WALKER), rgba(skin)))


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("{map}.png", "would both be named"),
        ("{skin}.png", "is an input"),
        ("../{skin}.png", "outside the output folder"),
        ("{name}.png", "unknown field"),
        ("{map}-{skin}", "must end in"),
    ],
)
def test_bad_names_are_refused_before_any_work(tmp_path, pattern, message):
    shutil.copytree(SKINS, tmp_path / "skins")
    (tmp_path / "link").symlink_to("skins")
    inputs = dict(maps=WALKER, skins=tmp_path / "skins", output=tmp_path / "link")
    with pytest.raises(CallError, match=message):
        call("batch", **inputs, name_pattern=pattern)
    assert names(tmp_path / "skins") == names(SKINS)


def test_broken_files_are_listed_and_the_rest_is_done(folders):
    shutil.copy(WALKER, folders["maps"] / "walk.png")
    Image.new("L", (4, 4)).save(folders["maps"] / "gray.png")
    shutil.copy(SKINS / "panda.png", folders["skins"])
    (folders["skins"] / "cut.png").write_bytes((SKINS / "robot.png").read_bytes()[:500])
    (folders["skins"] / "empty.bmp").touch()
    with pytest.raises(CallError) as caught:
        call("batch", **folders)
    assert all(f"“{name}”" in str(caught.value) for name in ("gray.png", "cut.png", "empty.bmp"))
    assert names(folders["output"]) == ["walk-panda.png"]


def test_frames_share_their_settings(folders):
    for name, red in dict(near=1, far=200).items():
        Image.new("RGB", (2, 2), (red, 0, 255)).save(folders["maps"] / f"{name}.png")
    Image.fromarray(np.uint8([[[10, 0, 0], [20, 0, 0]]])).save(folders["skins"] / "two.png")
    for shared, red in {False: 20, True: 10}.items():
        call("batch", **folders, maps_are_frames=shared)
        assert rgba(folders["output"] / "near-two.png")[0, 0, 0] == red


def test_a_kill_leaves_no_partial_file_and_skip_resumes(folders):
    Image.fromarray(np.tile(rgba(WALKER), (4, 2, 1))).save(folders["maps"] / "walk.png")
    for number in range(150):
        shutil.copy(SKINS / "panda.png", folders["skins"] / f"{number}.png")
    plugin = Path(os.environ["GIMP3_DIRECTORY"], "plug-ins/skinmap/skinmap")

    def kill_once_started():
        deadline = time.monotonic() + 60
        while not list(folders["output"].glob("walk*")) and time.monotonic() < deadline:
            time.sleep(0.002)
        for program in Path("/proc").glob("[0-9]*/exe"):
            if os.path.realpath(program) == str(plugin):
                os.kill(int(program.parent.name), signal.SIGKILL)

    killer = threading.Thread(target=kill_once_started)
    killer.start()
    with pytest.raises(CallError):
        call("batch", **folders)
    killer.join()

    whole = list(folders["output"].glob("walk*"))
    assert whole and all(rgba(path).shape == (1024, 1024, 4) for path in whole)
    for draft in folders["output"].glob(".skinmap-*"):
        os.utime(draft, (time.time() - 25 * 3600,) * 2)
    assert call("batch", **folders, existing="skip")[0] == 150 - len(whole)
    assert len(names(folders["output"])) == 150
