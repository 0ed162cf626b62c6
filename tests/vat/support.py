"""Runs the core's baker and player, and reads what they write by other means."""

import importlib.util
import json
import os
import struct
import subprocess
from types import SimpleNamespace

import numpy as np
from model.builders import Gltf

from gimp_support import SOURCE, corpus

os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"
import cv2  # noqa: E402

WALKER = SOURCE / "sample/walker.glb"


class ToolError(Exception):
    """The core refused; the text is its message."""


def tool(command, *times, **arguments):
    words = [f"{key.replace('_', '-')}={value}" for key, value in arguments.items()]
    run = subprocess.run(
        [os.environ["SKINMAP_VAT_TOOL"], command, *words, *map(str, times)],
        capture_output=True,
        timeout=120,
    )
    assert run.returncode == 0 and not run.stderr, run.stderr
    result = SimpleNamespace(**json.loads(run.stdout))
    if result.error:
        raise ToolError(result.error)
    return result


def bake(model, output, **arguments):
    return tool("bake", model=model, output=output, **arguments).report


def play(vat, *times, **arguments):
    """Positions and normals come as [frame, vertex, axis]."""
    for path in vat.parent.glob("*.exr"):
        pixels = read_image(path)
        np.append(pixels.shape[1::-1], pixels).astype("f4").tofile(f"{path}.raw")
    result = tool("play", *times, vat=vat, **arguments)
    result.positions = np.reshape(result.positions, (result.count, -1, 3))
    result.normals = np.reshape(result.normals, (result.count, -1, 3))
    return result


def read_image(path):
    """Return RGBA from 0 to 1."""
    pixels = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    pixels = cv2.cvtColor(
        pixels, cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGBA
    )
    return pixels / {"uint8": 255, "uint16": 65535}.get(pixels.dtype.name, 1)


def write_png16(path, rgb):
    cv2.imwrite(str(path), np.round(np.array(rgb)[..., 2::-1] * 65535).astype("u2"))


def read_mesh(path):
    """Return a GLB file's attributes by name, with all primitives joined, and its document."""
    data = path.read_bytes()
    (size,) = struct.unpack_from("<I", data, 12)
    document, binary = json.loads(data[20 : 20 + size]), data[28 + size :]

    def values(index):
        accessor = document["accessors"][index]
        view = document["bufferViews"][accessor["bufferView"]]
        offset = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        dtype = {5126: "<f4", 5125: "<u4", 5123: "<u2"}[accessor["componentType"]]
        width = 1 if accessor["type"] == "SCALAR" else int(accessor["type"][3])
        return np.frombuffer(binary, dtype, accessor["count"] * width, offset).reshape(-1, width)

    primitives = [
        {**primitive["attributes"], "indices": primitive["indices"]}
        for mesh in document["meshes"]
        for primitive in mesh["primitives"]
    ]
    mesh = {key: np.concatenate([values(p[key]) for p in primitives]) for key in primitives[0]}
    return mesh, document


def openvat():
    """The independent decoder."""
    spec = importlib.util.spec_from_file_location("openvat", corpus("vat/openvat.py"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def slider(path, *clips, points=None, faces=None):
    """A mesh that is moved through each clip's translations, one a second."""
    model = Gltf()
    if points is not None:
        model.primitive["attributes"] = {
            "POSITION": model.accessor(points),
            "TEXCOORD_0": model.accessor(np.array(points)[:, :2] / 8),
        }
        model.primitive["indices"] = model.accessor(np.ravel(faces), "<u2")
    for name, keys in zip("ABC", clips, strict=False):
        model.animate("translation", range(len(keys)), keys, name=name)
    return model.save(path)


def blender(script, *arguments):
    """Return the JSON that a script prints on a line of its own after "RESULT"."""
    command = [
        "blender",
        "-b",
        "--factory-startup",
        "--python-exit-code",
        "1",
        "-P",
        SOURCE / script,
    ]
    run = subprocess.run([*command, "--", *arguments], capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout[-1000:] + run.stderr
    return json.loads(run.stdout.split("RESULT")[1].splitlines()[0])
