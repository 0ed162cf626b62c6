"""A figure whose sockets, boxes and events can be worked out by hand."""

import json
import struct

import numpy as np
from document_support import Character
from motion_support import make_dummy

# One unit is one pixel, and the camera is level. Of 21 frames, the sword is up in frame 12, level
# in 13 and down in 14. Its tip is 22 from the shoulder, which is at (8, 16).
PLAIN = {
    "name": "dummy",
    "pixels-per-unit": 1,
    "pitch": 0,
    "directions": 4,
    "steady": False,
    "skin-size": 128,
    "gear": ["Sword"],
    "clips": {
        "idle": {"source": "Idle", "frames": 2, "loop": True},
        "slash": {"source": "Slash", "frames": 21, "loop": False, "timing": "even"},
    },
}


def make(folder, clips=None, **recipe):
    """`clips` are laid over those of PLAIN."""
    merged = {name: PLAIN["clips"].get(name, {}) | clip for name, clip in (clips or {}).items()}
    source = make_dummy().save(folder / "dummy.gltf")
    return Character.make(source, PLAIN, clips=PLAIN["clips"] | merged, **recipe)


def read_entries(path):
    """Return the JSON's entries for the frames of each animation."""
    page = json.loads(path.read_text())
    return {
        name: [page["frames"][key] for key in keys] for name, keys in page["animations"].items()
    }


def export_entries(character, folder, **arguments):
    character.export(folder, **arguments)
    return read_entries(folder / f"{character.recipe['name']}-default.json")


def frames_with(entries, event):
    return [i for i, entry in enumerate(entries) if event in entry["events"]]


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def find_joint(path, clip, moment, name):
    """Return where a node of a .glb is at a fraction of a clip, with no help from Skinmap."""
    data = path.read_bytes()
    [length] = struct.unpack_from("<I", data, 12)
    gltf = json.loads(data[20 : 20 + length])
    nodes = gltf["nodes"]

    def floats(number):
        accessor = gltf["accessors"][number]
        start = 28 + length + gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        shape = accessor["count"], {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        start += accessor.get("byteOffset", 0)
        return np.frombuffer(data, "<f4", np.prod(shape), start).reshape(shape)

    # The keys are so close that blending them in a line is as good as on an arc.
    animation = next(each for each in gltf["animations"] if each["name"] == clip)
    times = np.concatenate([floats(sampler["input"]) for sampler in animation["samplers"]])
    time = times.min() + moment * np.ptp(times)
    for channel in animation["channels"]:
        sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
        keys, values = floats(sampler["input"])[:, 0], floats(sampler["output"])
        nodes[target["node"]][target["path"]] = [np.interp(time, keys, each) for each in values.T]

    parents = {child: i for i, node in enumerate(nodes) for child in node.get("children", [])}
    point, number = np.zeros(3), [node.get("name") for node in nodes].index(name)
    while number is not None:
        node, number = nodes[number], parents.get(number)
        turn = node.get("rotation", [0, 0, 0, 1])
        *axis, w = turn / np.linalg.norm(turn)
        point = point * node.get("scale", 1)
        point += 2 * np.cross(axis, np.cross(axis, point) + w * point) + node.get("translation", 0)
    return point
