"""No writer loses a file of the user's, and no reader takes half a file for a whole one."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from release_support import FIRST as STORED

from gimp_support import SOURCE, CallError, Gimp, add_layer, call, load, new_layer, read, save

FLAG, MAP, SKIN = STORED / "flag.gltf", STORED / "map.png", STORED / "skin.png"
WALKER, ROBOT = SOURCE / "sample/walker-map.png", SOURCE / "sample/skins/robot.png"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def rgba(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def bake(folder, model=FLAG, **options):
    return call("vat-bake", model=model, output=folder, **options)[0]


def export(folder, placement=MAP, skin=SKIN, **options):
    layer = load(placement)
    inputs = {"image": layer.get_image(), "map": layer, "skin": load(skin)}
    return call("export", **inputs, output=folder, prefix="flag", **options)[0]


def put_own(path):
    """Save a file as another program would."""
    if path.suffix == ".png":
        Image.new("RGBA", (6, 14), "red").save(path)
    else:
        path.write_text(f"the artist's own {path.name}")
    return path.read_bytes()


@pytest.fixture
def baked(tmp_path):
    folder = tmp_path / "мои файлы"
    bake(folder)
    return folder


@pytest.mark.parametrize(
    ("own", "clashing"),
    [("flag.fbx", {"mesh_format": "fbx"}), ("flag_vat.png", {"format": "png8"})],
)
def test_own_file_beside_a_bake_is_neither_replaced_nor_a_leftover(baked, own, clashing):
    put_own(baked / own)
    before = contents(baked)
    report = bake(baked, **clashing)
    assert own in report and "“flag_baked”" in report
    assert contents(baked).items() > before.items()

    report = bake(baked, fps=16.0)
    assert own not in report and "_baked" not in report
    assert (baked / own).read_bytes() == before[own]
    assert (baked / "flag_vat.exr").read_bytes() != before["flag_vat.exr"]
    call("vat-play", vat=baked / "flag_vat.txt", width=8, height=8)


def test_leftovers_are_named_until_they_are_gone(baked):
    for _ in range(2):
        report = bake(baked, format="png8", mesh_format="fbx")
        assert all(f"“flag{end}” is left" in report for end in (".glb", "_vat.exr", "_vnrm.exr"))
    assert "“flag.fbx” is left" in bake(baked)


@pytest.mark.parametrize("name", ["flag_vat.exr", "flag_vat.vert", "flag_vat.txt"])
def test_an_edited_file_is_the_users(baked, name):
    (baked / name).write_bytes((baked / name).read_bytes() + b"// mine\n")
    before = contents(baked)
    assert "“flag_baked”" in bake(baked)
    assert contents(baked).items() > before.items()


def test_line_ends_from_git_on_windows_are_no_edit(baked):
    for path in baked.iterdir():
        if path.suffix not in (".glb", ".exr"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert "_baked" not in bake(baked)


@pytest.mark.parametrize(
    "own", [["flag_map.png", "flag_skin.png", "flag_map.txt"], ["flag_map.frag"]]
)
def test_export_keeps_own_files(tmp_path, own):
    before = {name: put_own(tmp_path / name) for name in own}
    for _ in range(2):
        assert "“flag_export”" in export(tmp_path)
    assert contents(tmp_path).items() > before.items()
    assert not list(tmp_path.glob("*_export_export*"))


def test_export_at_8_bits_replaces_one_at_16_and_names_its_exr(tmp_path):
    export(tmp_path)
    assert "“flag_map.exr” is left" in export(tmp_path, WALKER, ROBOT)
    assert np.array_equal(rgba(tmp_path / "flag_skin.png"), rgba(ROBOT))


@pytest.mark.parametrize(
    ("stored", "write", "name"),
    [("openvat", bake, "“flag_baked”"), ("export", export, "“flag_export”")],
)
def test_a_set_whose_note_has_no_list_is_the_users(tmp_path, stored, write, name):
    folder = shutil.copytree(STORED / stored, tmp_path / "out")
    before = contents(folder)
    assert name in write(folder)
    assert contents(folder).items() > before.items()


@pytest.fixture
def small_disk(tmp_path):
    """A file system of 4 MiB, which only a process of ours has mounted."""
    script = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && read -r _'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not mount a file system")
        yield Path(f"/proc/{holder.pid}/root{tmp_path}")


def batch_to(extension):
    def write(folder):
        call("batch", maps=WALKER, skins=ROBOT, output=folder, name_pattern=f"a.{extension}")

    return write


def preview_to(extension):
    def write(folder):
        layer = load(WALKER)
        inputs = {"image": layer.get_image(), "map": layer, "skin": load(ROBOT)}
        call("preview", **inputs, frame_width=128, animation=folder / f"a.{extension}")

    return write


WRITERS = {
    **{f"batch {e}": batch_to(e) for e in ("png", "tga", "exr", "dds", "qoi", "tiff", "pam")},
    **{f"preview {e}": preview_to(e) for e in ("webp", "gif")},
    "export shaders": lambda folder: export(folder, WALKER, ROBOT),
    "export sprites": lambda folder: export(folder, WALKER, ROBOT, contents="sprites"),
    "bake": lambda folder: bake(folder, SOURCE / "sample/walker.glb", fps=6.0),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_full_disk_is_an_error_and_keeps_the_old_files(small_disk, writer):
    folder = small_disk / "out"
    WRITERS[writer](folder)
    before = contents(folder)

    room = shutil.disk_usage(small_disk).free
    (small_disk / "ballast").write_bytes(bytes(room - sum(map(len, before.values())) // 2))
    with pytest.raises(CallError, match="cannot be written|cannot export"):
        WRITERS[writer](folder)
    assert contents(folder) == before


def test_cut_skins_are_named_and_whole_ones_are_not(tmp_path):
    skins, picture = tmp_path / "skins", Image.open(ROBOT).convert("RGB")
    skins.mkdir()
    kinds = {
        "a.tga": {},
        "rle.tga": {"compression": "tga_rle"},
        "b.bmp": {},
        "c.jpg": {},
        "progressive.jpg": {"progressive": True},
        "d.tiff": {},
        "lzw.tiff": {"compression": "tiff_lzw"},
        "e.gif": {},
        "profile.png": {"icc_profile": bytes(Gimp.ColorProfile.new_rgb_adobe().get_icc_profile())},
    }
    for name, options in kinds.items():
        picture.save(skins / name, **options)
    for name in ("f.xcf", "g.tga", "h.bmp"):
        save(load(ROBOT).get_image(), skins / name)

    whole = sorted(path.name for path in skins.iterdir())
    for name in whole:
        data = (skins / name).read_bytes()
        (skins / f"cut-{name}").write_bytes(data[: len(data) // 2])

    with pytest.raises(CallError, match=f"written: {len(whole)} of {2 * len(whole)}") as caught:
        call("batch", maps=WALKER, skins=skins, output=tmp_path / "out")
    lines = str(caught.value).splitlines()
    for name in whole:
        assert any(f"“cut-{name}”" in line and "ends too early" in line for line in lines), name


def test_batch_reads_a_record_that_follows_the_pixels(tmp_path):
    data = MAP.read_bytes()
    start = data.index(b"Comment\0") - 8
    end = start + 12 + int.from_bytes(data[start : start + 4], "big")
    assert end < data.index(b"IDAT")
    (tmp_path / "late.png").write_bytes(data[:start] + data[end:-12] + data[start:end] + data[-12:])

    call("batch", maps=tmp_path / "late.png", skins=SKIN, output=tmp_path, name_pattern="a.png")
    assert Image.open(tmp_path / "a.png").size == (128, 48)  # the map is supersampled twice


def test_batch_finds_the_map_that_apply_skin_hid(tmp_path):
    placement, _ = call("render", model=FLAG, width=16, height=16)
    image = placement.get_image()
    skin = add_layer(image, rgba(SKIN), "skin")
    result, _ = call("apply", image=image, map=placement, skin=skin, destination="new-layer")
    save(image, tmp_path / "work.xcf")

    call("batch", maps=tmp_path / "work.xcf", skins=SKIN, output=tmp_path)
    assert np.abs(rgba(tmp_path / "work-skin.png") - read(result).astype(int)).max() <= 1


def test_frames_in_files_share_their_colors(tmp_path):
    """Each frame shows another part of a skin of many colors."""
    (tmp_path / "maps").mkdir()
    for number, width in enumerate((8, 6, 8)):
        rows, columns = np.mgrid[:8, :width]
        frame = np.dstack([columns + 8 * number, rows, np.full_like(rows, 255)]).astype("u1")
        Image.fromarray(frame).save(tmp_path / f"maps/{number}.png")
    colors = np.random.default_rng(2).integers([0, 0, 0, 255], 256, (8, 24, 4), "u1")
    save(new_layer(colors).get_image(), tmp_path / "skin.png")

    files = {"maps": tmp_path / "maps", "skins": tmp_path / "skin.png", "output": tmp_path / "out"}
    assert call("batch", **files, maps_are_frames=True, colors=5)[0] == 3
    frames = [rgba(tmp_path / f"out/{number}-skin.png") for number in range(3)]
    assert [frame.shape[1] for frame in frames] == [8, 6, 8]
    assert len(np.unique(np.hstack(frames).reshape(-1, 4), axis=0)) == 5
