"""vat-bake and vat-play as scripts call them. tests/vat checks the values in depth."""

import numpy as np
import pytest

from gimp_support import SOURCE, CallError, Gimp, call, corpus, load, new_layer, read

WALKER = SOURCE / "sample/walker.glb"
VIEW = {"width": 48, "height": 64, "yaw": 60.0, "pitch": 20.0}

pytestmark = pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-vat-bake"), reason="built without models"
)


def play(vat, **arguments):
    return read(call("vat-play", vat=vat, **VIEW, **arguments)[0], np.uint16).astype(int)


def differing(a, b):
    """The share of covered pixels that are more than a texel of a 256 x 256 skin apart."""
    return (np.abs(a - b).max(axis=2) > 256).sum() / (b[..., 2] > 0).sum()


@pytest.fixture(scope="module")
def baked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("baked")
    call("vat-bake", model=WALKER, output=folder, format="png16")
    return folder / "walker_vat.png"


def test_default_bake_writes_the_whole_set_and_opens_nothing(tmp_path):
    (report,) = call("vat-bake", model=WALKER, output=tmp_path / "new/folder")
    endings = [".glb", "_vat.exr", "_vnrm.exr", "-remap_info.json", "_vat.txt", "_vat.vert"]
    endings += ["_vat.frag", "_vat_unity.shader", "_vat_godot3.gdshader", "_vat_godot4.gdshader"]
    assert {p.name for p in tmp_path.glob("new/folder/*")} == {f"walker{e}" for e in endings}
    assert "Worst position error" in report
    assert not Gimp.get_images()


@pytest.mark.parametrize(
    ("format", "mesh", "allowed"),
    [("exr", "glb", 0.001), ("png16", "fbx", 0.005), ("classic", "glb", 0.3)],
)
def test_playing_a_bake_gives_the_map_that_the_model_renders(tmp_path, format, mesh, allowed):
    call("vat-bake", model=WALKER, output=tmp_path, format=format, mesh_format=mesh)
    rendered = read(call("render", model=WALKER, clip="Walk", frame_count=16, **VIEW)[0], np.uint16)
    assert differing(play(tmp_path / f"walker.{mesh}", clip="Walk"), rendered) <= allowed
    assert len(Gimp.get_images()) == 2


def test_scrub_gives_one_frame_in_the_framing_of_the_range(baked):
    sheet = play(baked, clip="Wave", start=2, end=6)
    assert sheet.shape == (64, 5 * 48, 4)
    frame = play(baked, clip="Wave", start=2, end=6, mode="scrub", scrub=0.75)
    assert (frame == sheet[:, 3 * 48 : 4 * 48]).all()


def test_ping_pong_makes_a_layer_for_each_frame_there_and_back(baked):
    layer, _ = call("vat-play", vat=baked, end=3, mode="ping-pong", layout="layers", **VIEW)
    frames = [read(frame) for frame in reversed(layer.get_image().get_layers())]
    assert len(frames) == 6
    assert (frames[1] == frames[5]).all() and (frames[1] != frames[3]).any()


def test_a_layer_stands_in_for_the_texture(baked):
    pixels = read(load(baked), np.uint16).copy()
    pixels[[0, 4]] = pixels[[4, 0]]
    edited = play(baked, end=4, texture=new_layer(pixels))
    assert (edited[:, :48] == play(baked, end=4)[:, -48:]).all()
    with pytest.raises(CallError, match="“small” is 2 × 2, but the baked texture"):
        play(baked, texture=new_layer(pixels[:2, :2], "small"))


def test_damaged_exr_is_named(tmp_path):
    call("vat-bake", model=WALKER, output=tmp_path)
    texture = tmp_path / "walker_vat.exr"
    texture.write_bytes(texture.read_bytes()[:5000])
    with pytest.raises(CallError, match="cannot open “walker_vat.exr”"):
        play(texture)


@pytest.mark.parametrize(
    ("name", "count"), [("cube/Cube_vnrm.exr", 20), ("jello/Cylinder.glb", 23)]
)
def test_real_samples_play(name, count):
    sheet = play(corpus(f"vat/openvat-{name}"))
    frames = np.split(sheet[..., 2] > 0, count, axis=1)
    assert sheet.shape == (64, count * 48, 4)
    assert (frames[0] != frames[count // 3]).sum() > 20
