"""The glTF reader against Blender's exporter and importer."""

import json
import shutil
from pathlib import Path

import numpy as np
from model import blender
from model.support import corners, load, pose_error, poses

ASSIMP = Path("/usr/share/assimp/models/glTF2")

# What that package keeps for their faults, and two that Debian's Blender refuses.
UNUSUAL = ("BoxWithInfinites", "Incorrect", "IndexOutOfRange", "MissingBin", "Recursive", "Schema")
UNUSUAL += ("TestNoRootNode", "wrongTypes", "issue_3269", "draco", "techniqueWebGL")


def test_each_export_option(tmp_path):
    blender.run_script("export_options.py", tmp_path)
    truth = np.array(json.loads((tmp_path / "truth.json").read_text()))
    errors = {}
    for path in sorted(tmp_path.glob("options/*.gl*")):
        result = load(path)
        assert not result["error"] and "Warning" not in result["report"], path.name
        # Where each object has a clip of its own, each clip matches for that object.
        times = np.arange(len(truth)) / 24
        rest = poses(path, 0, clip=result["clips"][0]["name"])
        ours = rest + sum(poses(path, *times, clip=clip["name"]) - rest for clip in result["clips"])
        if "yup" in path.name:
            ours = ours[..., [0, 2, 1]] * [1, 1, -1]
        errors[path.stem] = max(map(pose_error, ours, truth))

    print(len(errors), "files; worst:", sorted(errors.items(), key=lambda each: -each[1])[:4])
    assert len(errors) == 36
    assert {name: error for name, error in errors.items() if error > 6e-7} == {}


def test_ordinary_files_of_assimp(tmp_path):
    copies = shutil.copytree(ASSIMP, tmp_path / "models")
    files = [each for each in sorted(copies.rglob("*.gl[tb]*")) if each.is_file()]
    files = [each for each in files if each.suffix != ".glsl"]
    ordinary = [each for each in files if not any(word in str(each) for word in UNUSUAL)]
    # Blender leaves an animated file on a frame of its clip, not at rest.
    for path in (each for each in ordinary if each.suffix == ".gltf"):
        document = json.loads(path.read_text())
        document.pop("animations", None)
        path.write_text(json.dumps(document))
    job = json.dumps({"files": ordinary, "folder": tmp_path}, default=str)
    blender.run_script("import_gltf.py", job)

    errors = {}
    for number, path in enumerate(ordinary):
        theirs = np.load(tmp_path / f"{number}.npy")
        if len(theirs) == 0:
            assert "no faces" in load(path)["error"]
        else:
            ours = corners(path)[..., :5].reshape(-1, 5)
            errors[path.name] = pose_error(np.unique(ours, axis=0), np.unique(theirs, axis=0))

    print(len(errors), "files; worst:", sorted(errors.items(), key=lambda each: -each[1])[:4])
    assert len(errors) >= 15
    assert {name: error for name, error in errors.items() if error > 1e-5} == {}

    for path in set(files) - set(ordinary):
        error = load(path)["error"]
        assert not error or path.name in error
