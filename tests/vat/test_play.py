"""The decoder and the player: on sets made by hand, on real ones and on broken ones."""

import json
import shutil

import numpy as np
import pytest
from model.builders import TRIANGLE, Gltf
from PIL import Image
from vat.support import ToolError, bake, cv2, openvat, play, slider, write_png16

from gimp_support import corpus

REMAP = {"Min": [0, 0, 0], "Max": [10, 20, 30], "Frames": 3}
CLIP = {"startFrame": 1, "endFrame": 3}


def near(expected, tolerance=1e-3):
    return pytest.approx(np.array(expected, float), abs=tolerance)


def write_set(folder, texels, order=(0, 1, 2), remap=REMAP, node=None, **extra):
    """A triangle whose vertex i is moved by column i, with its vertices stored in any order."""
    height, width = np.shape(texels)[:2]
    model = Gltf()
    model.document["nodes"][0].update(node or {})
    model.primitive["attributes"]["POSITION"] = model.accessor([TRIANGLE[i] for i in order])
    anchors = [((i + 0.5) / width, 0.5 / height) for i in order]
    model.primitive["attributes"]["TEXCOORD_1"] = model.accessor(anchors)
    write_png16(folder / "m_vat.png", texels)
    (folder / "m-remap_info.json").write_text(json.dumps({"os-remap": remap, **extra}))
    return model.save(folder / "m.gltf")


@pytest.fixture
def texels():
    return np.random.default_rng(7).random((3, 3, 3)) / 4


def test_vertex_order_does_not_matter(tmp_path, texels):
    expected = TRIANGLE + (texels * (10, 20, 30))[..., [0, 2, 1]] * (1, 1, -1)
    poses = play(write_set(tmp_path, texels, order=(2, 0, 1))).positions
    assert poses[:, [1, 2, 0]] == near(expected)


def test_offsets_are_in_the_axes_of_their_node(tmp_path):
    mesh = write_set(tmp_path, np.full((3, 3, 3), (0.1, 0, 0)), node={"scale": [2, 1, 1]})
    assert play(mesh).positions[0, 1] == near([4, 0, 0])


def test_packed_normals_lie_half_the_height_lower(tmp_path):
    texels = np.zeros((6, 4, 3))
    texels[3:] = (1, 0.5, 0.5)
    texels[3, 1] = (0.5, 0.5, 1)
    result = play(write_set(tmp_path, texels))
    assert result.normals[0] == near([(1, 0, 0), (0, 1, 0), (1, 0, 0)])
    assert result.normals[1, 1] == near([1, 0, 0])
    assert "lower half holds normals" in result.report


def test_padding_is_passed_over_with_a_warning(tmp_path):
    result = play(write_set(tmp_path, np.zeros((8, 4, 3))))
    assert (result.count, result.fps) == (3, 30)
    assert "padding" in result.report


def test_damaged_texel_moves_nothing_and_spares_its_neighbors(tmp_path):
    texels = np.full((3, 3, 3), 0.1, "f4")
    mesh = write_set(tmp_path, texels)
    texels[1, 0], texels[1, 1] = np.nan, 1e30
    cv2.imwrite(str(tmp_path / "m_vat.exr"), texels)
    moved = play(mesh.with_name("m_vat.exr")).positions - TRIANGLE
    assert moved[0] == near([(1, 3, -2)] * 3)
    assert moved[1] == near([(0, 0, 0), (0, 0, 0), (1, 3, -2)])


@pytest.fixture(scope="module", params=["exr", "classic"])
def two_clips(request, tmp_path_factory):
    """Vertex 0 is at X = 0, 1, 4 in clip A, and at 10, 20 in clip B."""
    folder = tmp_path_factory.mktemp("clips")
    model = slider(folder / "m.gltf", *([(x, 0, 0) for x in xs] for xs in ([0, 1, 4], [10, 20])))
    bake(model, folder / "out", fps=1, format=request.param)
    return folder / "out/m.glb"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({}, [0, 1, 4, 10, 20]),
        ({"clip": "B"}, [10, 20]),
        ({"start": 1, "end": 3}, [1, 4, 10]),
        ({"clip": "A", "start": 1}, [1, 4]),
        ({"clip": "A", "speed": 0.5}, [0, 0.5, 1, 2.5, 4, 2]),
        ({"speed": 0.5}, [0, 0.5, 1, 2.5, 4, 4, 10, 15, 20, 20]),
        ({"speed": 2}, [0, 4, 20]),
        ({"clip": "A", "speed": -1}, [0, 4, 1]),
        ({"clip": "B", "speed": 0}, [10]),
        ({"clip": "A", "mode": "ping-pong"}, [0, 1, 4, 1]),
        ({"clip": "A", "mode": "scrub", "scrub": 0.75}, [2.5]),
        ({"mode": "scrub", "scrub": 1, "scale": 0.5}, [10]),
    ],
)
def test_frames_played(two_clips, arguments, expected):
    assert play(two_clips, **arguments).positions[:, 0, 0] == near(expected, 20 / 254)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"clip": "C"}, "no clip “C”. Its clips are: A, B"),
        ({"end": 5}, "from 0 to 4"),
        ({"start": 3, "end": 2}, "3 to 2"),
        ({"speed": 1e-9}, "Raise the speed"),
    ],
)
def test_impossible_playback_is_refused(two_clips, arguments, cause):
    with pytest.raises(ToolError, match=cause):
        play(two_clips, **arguments)


def test_any_file_opens_the_set(two_clips):
    files = [path for path in two_clips.parent.iterdir() if path.suffix != ".raw"]
    assert len(files) >= 9
    assert {play(path).count for path in files} == {5}


def test_classic_texture_plays_after_an_editor_saved_it(tmp_path):
    bake(
        slider(tmp_path / "m.gltf", [(0, 0, 0), (256, 0, 0)]),
        tmp_path / "out",
        fps=1,
        format="classic",
    )
    texture = next(tmp_path.glob("out/*scale*"))
    pixels = np.array(Image.open(texture))
    Image.fromarray(pixels).save(texture)
    result = play(texture)
    assert (result.fps, result.positions[1, 0, 0]) == (30, 256)

    pixels[pixels[..., 3] == 0] = 0
    Image.fromarray(pixels).save(texture)
    assert "unlike its name" in play(texture).report


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n }", ",\n }").replace("30\n", "30,\n"),
        lambda text: text.replace('"Frames": 3', '"Frames": 3.0, "Other": [{}]'),
    ],
)
def test_sidecar_as_people_save_it(tmp_path, texels, change):
    mesh = write_set(tmp_path, texels)
    clean = play(mesh).positions
    text = json.dumps({"os-remap": REMAP, "animations": {"a, }": CLIP}}, indent=1)
    (tmp_path / "m-remap_info.json").write_text(change(text))
    assert (play(mesh, clip="a, }").positions == clean).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"remap": None}, "no “os-remap”"),
        ({"remap": {**REMAP, "Min": [0, 0]}}, "“Min” must be a list of three"),
        ({"remap": {**REMAP, "Max": [1, "2", 3]}}, "“Max” must be a list of three"),
        ({"remap": {**REMAP, "Min": [11, 0, 0]}}, "not be above"),
        ({"remap": {**REMAP, "Frames": 2.5}}, "whole number"),
        ({"remap": {**REMAP, "Frames": 4}}, "is 4, which does not fit the 3 × 3"),
        ({"remap": {**REMAP, "Frames": 2}}, "is 2, which does not fit"),
        ({"animations": {"Run": {**CLIP, "endFrame": 4}}}, "“Run” needs .* from 1 to 3"),
        ({"animations": {"Run": {**CLIP, "framerate": 0}}}, "“framerate” of the clip “Run”"),
        ({"animations": [CLIP]}, "by name"),
    ],
)
def test_bad_sidecar_names_the_cause(tmp_path, texels, arguments, cause):
    with pytest.raises(ToolError, match=cause):
        play(write_set(tmp_path, texels, **arguments))


def test_half_the_frames_are_not_taken_for_packed_normals(tmp_path):
    with pytest.raises(ToolError, match="does not fit"):
        play(write_set(tmp_path, np.full((6, 3, 3), 0.5)))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda f: (f / "m-remap_info.json").unlink(), "“m-remap_info.json” is missing"),
        (lambda f: (f / "m-remap_info.json").write_text('{"os-'), "info.json” is malformed"),
        (lambda f: (f / "m-remap_info.json").write_text(""), "info.json” is malformed"),
        (lambda f: (f / "m-remap_info.json").write_text("8"), "info.json” is malformed"),
        (lambda f: (f / "m-remap_info.json").write_text("[" * 500000), "info.json” is malformed"),
        (lambda f: (f / "m-remap_info.json").write_text(" " * 2**21), "larger than 1 MiB"),
        (lambda f: (f / "m.gltf").unlink(), "mesh “m.glb” or “m.fbx” is missing"),
        (lambda f: (f / "m_vat.png").unlink(), "“m_vat.png” is missing"),
        (lambda f: Gltf().save(f / "m.gltf"), "no second UV set"),
        (lambda f: write_png16(f / "m_vat.png", np.zeros((6, 6, 3))), "resized"),
        (lambda f: write_png16(f / "m_vat.png", np.zeros((1, 16385, 3))), "past the limit"),
    ],
)
def test_broken_set_names_the_cause(tmp_path, texels, damage, cause):
    write_set(tmp_path, texels)
    damage(tmp_path)
    with pytest.raises(ToolError, match=cause):
        play(min(tmp_path.iterdir()))


@pytest.mark.parametrize("name", ["cube", "jello"])
def test_real_samples_agree_with_the_independent_decoder(tmp_path, name):
    folder = shutil.copytree(corpus(f"vat/openvat-{name}"), tmp_path / name)
    folder.chmod(0o700)
    decoder = openvat()
    ours, theirs = play(next(folder.glob("*.glb"))), decoder.decode(folder)
    assert len(ours.positions) == len(theirs)
    worst = max(map(decoder.pose_error, ours.positions, theirs))
    print(f"{name}: {worst:.2g} of the diagonal")
    assert worst < 1e-6
    assert ("holds normals" in ours.report) == (name == "jello")


def test_real_sidecars_are_read(tmp_path):
    paths = list(corpus("vat/sidecars").glob("*.json"))
    for prefix, frames, clip, count, fps in [
        ("Can", 121, "Crush", 121, 30),
        ("Collection", 248, "Attack", 59, 12),
        ("VAT_Glass", 120, "Break", 95, 24),
    ]:
        mesh = write_set(tmp_path, np.zeros((frames, 3, 3)))
        text = next(path for path in paths if path.name.startswith(prefix)).read_bytes()
        (tmp_path / "m-remap_info.json").write_bytes(text)
        result = play(mesh, clip=clip)
        assert (result.count, result.fps) == (count, fps)


@pytest.mark.parametrize("format", ["exr", "classic"])
def test_a_cycle_loops_without_its_repeated_end(tmp_path, format):
    model = slider(tmp_path / "m.gltf", *([(x, 0, 0) for x in xs] for xs in ([9, 7], [0, 2, 6, 0])))
    bake(model, tmp_path / "out", fps=1, format=format)

    def played(**arguments):
        return play(tmp_path / "out/m.glb", **arguments).positions[:, 0, 0]

    assert played(clip="B") == near([0, 2, 6], 0.04)
    assert played(start=2, speed=0.5) == near([0, 1, 2, 4, 6, 3], 0.04)
    assert played(clip="B", mode="ping-pong") == near([0, 2, 6, 0, 6, 2], 0.04)


@pytest.mark.parametrize(("last", "looping", "count"), [(0, True, 2), (0, False, 3), (2, True, 3)])
def test_a_cycle_both_loops_and_repeats_its_start(tmp_path, texels, last, looping, count):
    mesh = write_set(tmp_path, texels[[0, 1, last]], animations={"A": CLIP | {"looping": looping}})
    assert play(mesh, clip="A").count == count


def test_z_up_fbx_moves_as_its_glb_does(tmp_path):
    """The two files order and split their vertices differently, so each finds its nearest."""
    glb, fbx = (
        play(shutil.copytree(corpus(f"vat/{name}"), tmp_path / name) / "Cylinder_vat.exr")
        for name in ("openvat-jello", "openvat-jello-fbx")
    )
    for frame in (0, 7, 15, 22):
        apart = np.linalg.norm(fbx.positions[frame, ::9, None] - glb.positions[frame], axis=2)
        assert apart.min(axis=1).max() < 0.01


@pytest.mark.parametrize("low", [(-0.6, -2, -6), (0, 0, 0)])
def test_no_remap_plays(tmp_path, low):
    """OpenVAT then maps every texel into the range, packed normals too, and keeps its sidecar."""
    high, texels = np.array([0.6, 0.4, 0.8]), np.random.default_rng(3).random((6, 3, 3))
    texels[0, :2], texels[3:] = [[0] * 3, [1] * 3], (1, 0.5, 0.5)
    mesh = write_set(tmp_path, texels, remap={"Min": low, "Max": high.tolist(), "Frames": 3})
    usual = play(mesh.with_name("m_vat.png"))

    for name, stored in (("No Remap", low + texels * (high - low)), ("remapped", texels)):
        cv2.imwrite(str(tmp_path / "m_vat.exr"), stored[..., ::-1].astype("f4"))
        result = play(mesh.with_name("m_vat.exr"))
        assert result.positions == near(usual.positions) and result.normals == near(usual.normals)
        assert ("No Remap" in result.report) == (name == "No Remap")
