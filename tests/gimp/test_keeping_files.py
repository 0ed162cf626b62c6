"""One character never takes another's files, a batch loses no work, and no file tells of a path."""

import hashlib
import json
import re
import shutil
import zlib

import numpy as np
import pytest
from export_support import needs_models, picture, run
from model.builders import Gltf
from PIL import Image
from release_support import SECOND

from gimp_support import SOURCE, CallError, Gimp, call, load, new_layer, save

RED, BLUE = (200, 0, 0, 255), (0, 0, 200, 255)
SIDE = 8
BACKUP = ".skinmap-backup"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def put_skin(path, color=RED):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", (SIDE, SIDE), color).save(path)
    return path


def placement(rows=SIDE):
    y, x = np.mgrid[:SIDE, :SIDE]
    return np.dstack([x, y, 255 * (y < rows), np.full_like(x, 255)]).astype("u1")


def put_map(path, rows=SIDE):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(placement(rows)).save(path)
    return path


def put_model(path, seed=0, triangles=20, color=(1, 1, 1, 1)):
    """Random triangles that slide. With one seed, more triangles are an edit that adds some."""
    corners = np.random.default_rng(seed).random((3 * triangles, 5))
    model = Gltf()
    model.primitive["attributes"] = {
        "POSITION": model.accessor(corners[:, :3].tolist()),
        "TEXCOORD_0": model.accessor(corners[:, 3:].tolist()),
    }
    model.primitive["material"] = 0
    model.document["materials"] = [{"pbrMetallicRoughness": {"baseColorFactor": color}}]
    model.animate("translation", [0, 1], [(0, 0, 0), (1, 0, 0)])
    path.parent.mkdir(parents=True, exist_ok=True)
    return model.save(path)


def export(map, folder, **options):
    skin = new_layer(np.full((SIDE, SIDE, 4), RED, np.uint8))
    return run("export", map, skin=skin, output=folder, engine="glsl", **options)[0]


def render_and_export(model, folder, **options):
    map, _ = call("render", model=model, width=SIDE, height=SIDE, frame_count=1)
    map.set_name("scene")
    return export(map, folder, **options)


def bake(model, folder):
    return call("vat-bake", model=model, output=folder, fps=1.0)[0]


def sets(folder):
    return sorted(re.sub("_(map|vat).txt", "", path.name) for path in folder.glob("*.txt"))


@needs_models
@pytest.mark.slow
@pytest.mark.parametrize("write", [render_and_export, bake])
def test_a_model_replaces_only_its_own_set(tmp_path, write):
    out, project = tmp_path / "out", tmp_path / "project"
    write(put_model(project / "knight/scene.gltf"), out)
    knight = contents(out)

    assert "“scene_2”" in write(put_model(project / "mage/scene.gltf", seed=1), out)
    assert contents(out).items() > knight.items()
    mage = contents(out).items() - knight.items()

    # Edited; then moved; then moved with its project and edited at once.
    report = write(put_model(project / "knight/scene.gltf", triangles=24), out)
    assert re.search(r"Replaced: .*scene_(map.png|vat.exr)", report)
    assert not contents(out).items() >= knight.items()
    write((project / "knight").rename(project / "hero") / "scene.gltf", out)
    moved = shutil.move(project, tmp_path / "disk/project")
    write(put_model(moved / "hero/scene.gltf", triangles=28), out)
    assert sets(out) == ["scene", "scene_2"] and contents(out).items() > mage


@needs_models
def test_a_recolored_copy_and_a_new_download_are_other_models(tmp_path):
    out = tmp_path / "out"
    bake(put_model(tmp_path / "white/source/scene.gltf"), out)
    red = put_model(tmp_path / "red/source/scene.gltf", color=(1, 0, 0, 1))
    bake(red, out)
    bake(put_model(tmp_path / "white/source/scene.gltf", seed=1, triangles=21), out)
    assert sets(out) == ["scene", "scene_2", "scene_3"]

    # A set keeps its name when the one before it is deleted.
    for path in out.iterdir():
        if not re.match(r"scene_\d", path.name):
            path.unlink()
    bake(red, out)
    assert sets(out) == ["scene_2", "scene_3"]


def open_map(path, rows=SIDE):
    """An XCF, since GIMP does not note the file of a PNG that a script opens."""
    path.parent.mkdir(exist_ok=True)
    save(new_layer(placement(rows)).get_image(), path)
    return load(path)


def test_maps_with_no_record_replace_only_their_own_sets(tmp_path):
    out = tmp_path / "out"
    export(open_map(tmp_path / "a/walk.xcf"), out)
    first = contents(out)
    assert "“walk_2”" in export(open_map(tmp_path / "b/walk.xcf", 4), out, contents="sprites")
    assert contents(out).items() > first.items()

    assert "Replaced: " in export(open_map(tmp_path / "a/walk.xcf", 6), out)
    assert (picture(out / "walk_map.png")[..., 2] > 0).sum() == 6 * SIDE
    export(load((tmp_path / "a").rename(tmp_path / "c") / "walk.xcf"), out)
    assert sets(out) == ["walk", "walk_2"]


def test_unsaved_maps_are_told_apart_and_known_after_an_edit(tmp_path):
    first, second = new_layer(placement(), "map"), new_layer(placement(4), "map")
    export(first, tmp_path)
    export(second, tmp_path)
    second.transform_flip_simple(Gimp.OrientationType.HORIZONTAL, True, 0)
    assert "Replaced: map_2_map" in export(second, tmp_path)
    assert sets(tmp_path) == ["map", "map_2"]


def test_a_name_that_ends_in_a_number_is_another_sets(tmp_path):
    map = new_layer(placement())
    for name in "hero_2", "hero":
        map.set_name(name)
        assert "Replaced" not in export(map, tmp_path)
    assert sets(tmp_path) == ["hero", "hero_2"]


def test_a_typed_name_replaces_and_says_so(tmp_path):
    export(new_layer(placement()), tmp_path, prefix="hero")
    report = export(new_layer(placement(4)), tmp_path, prefix="hero")
    assert "from another model or map, and were replaced" in report and "hero_map.png" in report
    assert sets(tmp_path) == ["hero"]


def test_a_set_of_unknown_source_is_backed_up_once(tmp_path):
    out = shutil.copytree(SECOND / "export", tmp_path / "out")
    assert "version 1" in (out / "hero_map.txt").read_text()
    map = new_layer(placement(), "hero")
    assert BACKUP in export(map, out)
    assert BACKUP not in export(map, out)
    kept = {
        name: (SECOND / "export" / name).read_bytes() for name in ("hero_map.png", "hero_skin.png")
    }
    assert contents(out / BACKUP) == kept and sets(out) == ["hero"]


def touch_up(path):
    pixels = picture(path).copy()
    pixels[0, 0, 1] += 50
    Image.fromarray(pixels).save(path)
    return path.read_bytes()


@pytest.mark.parametrize("extension", ["png", pytest.param("tga", marks=pytest.mark.slow)])
def test_batch_backs_up_what_is_not_its_own(tmp_path, extension):
    out, name = tmp_path / "out", f"walk-skin.{extension}"
    files = {"maps": put_map(tmp_path / "walk.png"), "output": out}

    def batch(color):
        skin = put_skin(tmp_path / "skin.png", color)
        report = call("batch", **files, skins=skin, name_pattern="{map}-{skin}." + extension)[1]
        assert (picture(out / name) == color).all()
        return report

    batch(RED)
    assert "backup" not in batch(BLUE)
    assert [path.name for path in out.iterdir()] == [name]

    first = touch_up(out / name)
    assert re.search(f"Warning: “{name}”.*{BACKUP}/{name}", batch(RED))
    second = touch_up(out / name)
    batch(RED)
    assert contents(out / BACKUP) == {name: first, f"walk-skin.2.{extension}": second}


def chunks_of(png):
    at = 8
    while at < len(png):
        end = at + 12 + int.from_bytes(png[at : at + 4], "big")
        yield png[at:end]
        at = end


def test_an_editor_that_keeps_the_seal_does_not_pass_for_batch(tmp_path):
    files = {"maps": put_map(tmp_path / "a.png"), "skins": put_skin(tmp_path / "b.png")}
    result = tmp_path / "out/a-b.png"
    call("batch", **files, output=result.parent)
    *before, seal, _ = chunks_of(result.read_bytes())
    checksum = zlib.crc32(b"".join(chunk[-4:] for chunk in before))
    assert seal[4:-4] == b"skMP\1" + checksum.to_bytes(4, "big")

    edited = touch_up(result)
    result.write_bytes(edited := edited[:-12] + seal + edited[-12:])
    call("batch", **files, output=result.parent)
    assert contents(result.parent / BACKUP) == {result.name: edited}


def test_batch_keeps_a_file_that_it_cannot_back_up(tmp_path):
    files = {"maps": put_map(tmp_path / "a.png"), "skins": put_skin(tmp_path / "b.png")}
    own = put_skin(tmp_path / "out/a-b.png", BLUE)
    (own.parent / BACKUP).touch()
    with pytest.raises(CallError, match=f"{BACKUP}” cannot be made"):
        call("batch", **files, output=own.parent)
    assert (picture(own) == BLUE).all()


def test_batch_leaves_an_export_alone(tmp_path):
    out, map = tmp_path / "out", put_map(tmp_path / "walk.png")
    skins = put_skin(tmp_path / "skins/red.png").parent
    run("export", load(map), skins=skins, output=out, engine="web")
    before = contents(out)

    put_skin(skins / "blue.png", BLUE)
    written, report = call("batch", maps=map, skins=skins, output=out)
    assert written == 1 and "Warning: “walk-red.png” belongs to an export" in report
    assert contents(out).items() > before.items()


def test_names_that_windows_reserves_are_avoided(tmp_path):
    usable = {"aux": "aux_", "COM1.x": "COM1_.x", "lpt² ": "lpt²_", "a?": "a_", "com10": "com10"}
    for name in usable:
        put_skin(tmp_path / f"skins/{name}.png")
    files = {"maps": put_map(tmp_path / "nul.png"), "skins": tmp_path / "skins"}
    _, report = call("batch", **files, output=tmp_path / "a", name_pattern="{skin}/{map}.png")
    written = {path.relative_to(tmp_path / "a").parts for path in tmp_path.glob("a/*/*")}
    assert written == {(name, "nul_.png") for name in usable.values()} and "“aux_”" in report

    for prefix in "nul.x", "con":
        export(load(files["maps"]), tmp_path / "b", prefix=prefix)
    assert sets(tmp_path / "b") == ["con", "nul_.x"]


@needs_models
def test_a_bake_avoids_them_too(tmp_path):
    bake(put_model(tmp_path / "prn.gltf"), tmp_path / "out")
    assert sets(tmp_path / "out") == ["prn_"]
    call("vat-play", vat=tmp_path / "out/prn_.glb", width=SIDE, height=SIDE)


def telling(folder, secret):
    """The files that hold a folder's name."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert files
    return [path.name for path in files if secret.name.encode() in path.read_bytes()]


def test_an_xcf_tells_of_no_folder(tmp_path):
    secret = tmp_path / "secret"
    map, skin = open_map(secret / "map.xcf"), open_map(secret / "skin.xcf")
    result, _ = run("apply", map, skin=skin, destination="new-image")
    for number, layer in enumerate((map, skin, result)):
        save(layer.get_image(), secret / f"{number}.xcf")
    assert telling(secret, secret) == []


def test_paths_of_a_release_are_dropped_on_the_next_change(tmp_path):
    secret = tmp_path / "secret"
    map, skin = load(put_map(secret / "map.png")), load(put_skin(secret / "skin.png"))
    image, uri = map.get_image(), (secret / "old skin.png").as_uri()
    settings = "GimpProcedureConfigRun-plug-in-skinmap-export-last"
    pairing = {"map": {"token": "t", "tattoo": map.get_tattoo()}, "skin": {"file": uri}}
    for name, text in {
        "skinmap-pairings": json.dumps({"version": 1, "token": "t", "pairings": [pairing]}),
        settings: f'(output "{secret.as_uri()}")\n(engine "web")\n',
        settings.replace(
            "export", "template"
        ): f'(palette "GimpPalette" "Mine" "{secret}/a.gpl")\n',
    }.items():
        image.attach_parasite(Gimp.Parasite.new(name, 1, list(text.encode() + b"\0")))

    run("apply", map, skin=skin)
    save(image, secret / "map.xcf")
    assert telling(secret, secret) == []
    saved = (secret / "map.xcf").read_bytes()
    assert hashlib.sha256(uri.encode()).hexdigest().encode() in saved and b'(engine "web")' in saved


@needs_models
@pytest.mark.slow
def test_no_written_file_tells_of_a_folder(tmp_path):
    secret = tmp_path / "secret"
    skin, out = put_skin(secret / "skin.png"), secret / "out"
    model = secret / "walker.glb"
    shutil.copy(SOURCE / "sample/walker.glb", model)
    for mesh in "glb", "fbx":
        call("vat-bake", model=model, output=out / mesh, fps=1.0, mesh_format=mesh)
    map, _ = call("render", model=model, width=SIDE, height=SIDE, frame_count=1, open_skin=True)
    run("export", map, skins=skin, output=out, contents="both")
    save(map.get_image(), out / "map.xcf")
    for extension in "png", "tiff", "xcf", "psd", "xpm", "webp":
        call(
            "batch",
            maps=put_map(secret / "a.png"),
            skins=skin,
            output=out,
            name_pattern=f"a.{extension}",
        )
    assert telling(out, secret) == []
