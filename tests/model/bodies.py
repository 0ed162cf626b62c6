"""Runs the core on a model as a body, and poses glTF files without the core, to compare."""

import base64
import json
import os
import struct
import subprocess
from pathlib import Path

import numpy as np


class Body:
    """What dump-body prints. Pose 0 is the rest pose, and the others are the moments asked for."""

    def __init__(self, model, *words, moments=()):
        asked = [word for clip, share in moments for word in ("at", clip, share)]
        command = [os.environ["SKINMAP_DUMP_BODY"], *map(str, [model, *words, *asked])]
        run = subprocess.run(command, capture_output=True, check=True, timeout=120)
        assert not run.stderr
        line, numbers = run.stdout.split(b"\n", 1)
        facts = json.loads(line)
        self.error, self.report = facts["error"], facts["report"]
        if not numbers:
            return
        self.nodes, self.clips = facts["nodes"], facts["clips"]
        self.roles = {role: self.nodes[node] for role, node in facts["roles"].items()}
        ends = facts["part_ends"]
        self.parts = dict(zip(ends, map(slice, [0, *ends.values()], ends.values()), strict=True))
        self.triangles = np.frombuffer(numbers, "u4", 3 * facts["n_triangles"]).reshape(-1, 3)
        layout = [
            ("worlds", "f8", (len(self.nodes), 3, 4)),
            ("points", "f4", (facts["n_vertices"], 3)),
        ]
        poses = np.frombuffer(numbers, layout, offset=self.triangles.nbytes)
        self.worlds, self.points = poses["worlds"], poses["points"]

    def place(self, name):
        return self.worlds[:, self.nodes.index(name), :, 3]


def rotation(quaternion):
    x, y, z, w = quaternion / np.linalg.norm(quaternion)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def degrees_between(a, b):
    cosine = (a * b).sum(-1) / np.linalg.norm(a, axis=-1) / np.linalg.norm(b, axis=-1)
    return np.degrees(np.arccos(np.clip(cosine, -1, 1)))


class Reference:
    """The same for a glTF file with dense keys, by the specification. It has the skinned meshes."""

    def __init__(self, path, moments):
        data = Path(path).read_bytes()
        if data[:4] == b"glTF":
            (size,) = struct.unpack("<I", data[12:16])
            self.file, self.data = json.loads(data[20 : 20 + size]), data[28 + size :]
        else:
            self.file = json.loads(data)
            uri = self.file["buffers"][0]["uri"]
            inline = uri.startswith("data:")
            self.data = (
                base64.b64decode(uri.split(",")[1]) if inline else (path.parent / uri).read_bytes()
            )
        self.nodes = [node.get("name") for node in self.file["nodes"]]
        worlds = np.array([self.pose(*moment) for moment in [(None, 0), *moments]])
        self.worlds, self.points = worlds[:, :, :3], self.skin(worlds)

    place = Body.place

    def read(self, index):
        accessor = self.file["accessors"][index]
        view = self.file["bufferViews"][accessor["bufferView"]]
        kind = np.dtype({5121: "u1", 5123: "<u2", 5126: "<f4"}[accessor["componentType"]])
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[accessor["type"]]
        start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        strides = view.get("byteStride", width * kind.itemsize), kind.itemsize
        return np.ndarray((accessor["count"], width), kind, self.data, start, strides)

    def pose(self, name, share):
        nodes = [dict(node) for node in self.file["nodes"]]
        for clip in (clip for clip in self.file["animations"] if clip["name"] == name):
            end = max(self.read(sampler["input"]).max() for sampler in clip["samplers"])
            for channel in clip["channels"]:
                sampler, target = clip["samplers"][channel["sampler"]], channel["target"]
                times, keys = self.read(sampler["input"])[:, 0], self.read(sampler["output"])
                index, part = divmod(np.interp(share * end, times, range(len(times))), 1)
                a, b = keys[int(index)], keys[min(int(index) + 1, len(keys) - 1)]
                b = -b if target["path"] == "rotation" and a @ b < 0 else b
                nodes[target["node"]][target["path"]] = a + part * (b - a)

        worlds = np.zeros((len(nodes), 4, 4))
        waiting = [(root, np.eye(4)) for root in self.file["scenes"][0]["nodes"]]
        for index, parent in waiting:
            node, local = nodes[index], np.eye(4)
            local[:3, :3] = rotation(np.array(node.get("rotation", [0, 0, 0, 1]))) * node.get(
                "scale", 1
            )
            local[:3, 3] = node.get("translation", 0)
            worlds[index] = parent @ local
            waiting.extend((child, worlds[index]) for child in node.get("children", []))
        return worlds

    def skin(self, worlds):
        points = []
        for node in (node for node in self.file["nodes"] if "skin" in node):
            skin = self.file["skins"][node["skin"]]
            binds = self.read(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
            bones = (worlds[:, skin["joints"]] @ binds)[:, :, :3].astype("f4")
            for primitive in self.file["meshes"][node["mesh"]]["primitives"]:
                at, joints, weights = (
                    self.read(primitive["attributes"][name])
                    for name in ("POSITION", "JOINTS_0", "WEIGHTS_0")
                )
                at = np.pad(at, ((0, 0), (0, 1)), constant_values=1)
                points.append(np.einsum("tvbij,vj,vb->tvi", bones[:, joints], at, weights))
        return np.concatenate(points, axis=1)
