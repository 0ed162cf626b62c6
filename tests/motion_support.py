"""For the tests of motion: a figure of boxes whose every move is known, and measures."""

import itertools
import json

import numpy as np
from model.builders import Gltf

GREEN, PEACH, BLUE, BLACK = (40, 160, 60), (240, 190, 150), (70, 110, 230), (15, 15, 20)
TIMES = np.linspace(0, 1, 61)
WAVE = np.sin(2 * np.pi * TIMES)

# Of the corners of a box, in the order of itertools.product.
SIDES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def turns(axis, degrees):
    """Return quaternions about the axis of that number."""
    half = np.radians(np.atleast_1d(degrees)) / 2
    return np.column_stack([np.sin(half) * (axis == i) for i in range(3)] + [np.cos(half)])


class Figure(Gltf):
    """A tree of named nodes, some of which are shapes of one color."""

    def __init__(self):
        super().__init__(empty=True)
        self.document["meshes"] = []
        self.nodes = {}

    def add(self, name, parent=None, at=(0, 0, 0), *, color=None, triangles=None, **more):
        node = {"name": name, "translation": list(at), **more}
        if color:
            points = np.reshape(triangles, (-1, 3))
            primitive = {"attributes": {"POSITION": self.accessor(points)}}
            linear = [((c / 255 + 0.055) / 1.055) ** 2.4 for c in color]
            material = {"pbrMetallicRoughness": {"baseColorFactor": [*linear, 1]}}
            self.paint(material, primitive=primitive)
            node["mesh"] = len(self.document["meshes"])
            self.document["meshes"].append({"primitives": [primitive]})

        nodes = self.document["nodes"]
        self.nodes[name] = len(nodes)
        if parent:
            nodes[self.nodes[parent]].setdefault("children", []).append(len(nodes))
        else:
            self.document["scenes"][0]["nodes"].append(len(nodes))
        nodes.append(node)
        return self

    def box(self, name, parent, at, low, high, color, **more):
        corners = np.array(list(itertools.product(*zip(low, high, strict=True))))
        triangles = [corners[[a, b, c, a, c, d]] for a, b, c, d in SIDES]
        return self.add(name, parent, at, color=color, triangles=triangles, **more)

    def disk(self, name, parent, at, radii, color):
        """Add an ellipse that faces the front."""
        angles = np.linspace(0, 2 * np.pi, 17)
        rim = np.column_stack([radii[0] * np.cos(angles), radii[1] * np.sin(angles), 0 * angles])
        triangles = [[(0, 0, 0), a, b] for a, b in itertools.pairwise(rim)]
        return self.add(name, parent, at, color=color, triangles=triangles)

    def clip(self, name, **tracks):
        """Add a clip of one second. A track has a place or a quaternion for each of TIMES."""
        clip = {"name": name, "samplers": [], "channels": []}
        for node, values in tracks.items():
            path = "rotation" if len(values[0]) == 4 else "translation"
            target = {"node": self.nodes[node], "path": path}
            clip["channels"].append({"sampler": len(clip["samplers"]), "target": target})
            clip["samplers"].append(
                {"input": self.accessor(TIMES), "output": self.accessor(values)}
            )
        self.document.setdefault("animations", []).append(clip)
        return self


def rises(heights):
    return np.column_stack([0 * heights, heights, 0 * heights])


def make_dummy(eye=(1.15, 1.45), eye_at=(3.4, 6.3)):
    """Return a figure 32 high, with a sword that points up from a shoulder at (8, 16)."""
    figure = Figure().add("Hips")
    figure.box("Trunk", "Hips", (0, 0, 0), (-5, 0, -3), (5, 18, 3), GREEN)
    figure.add("Head", "Hips", (0, 18, 0))
    figure.box("Skull", "Head", (0, 0, 0), (-7.3, 0, -6), (7.3, 14, 6), PEACH)
    for name, side in ("Left_Eye", 1), ("Right_Eye", -1):
        figure.disk(name, "Head", (side * eye_at[0], eye_at[1], 6.05), eye, BLACK)
    figure.add("Arm", "Hips", (8, 16, 0))
    figure.box("Sword", "Arm", (0, 0, 0), (-1, 2, -1), (1, 22, 1), BLUE)

    figure.clip(
        "Walk", Hips=rises(1.3 + 1.3 * WAVE), Head=turns(2, 6 * WAVE), Arm=turns(0, 40 * WAVE)
    )
    figure.clip("Idle", Hips=rises(0.25 + 0.25 * WAVE))
    figure.clip("Look", Head=turns(1, 60 * WAVE))
    figure.clip("Jump", Hips=rises(30 * np.sin(np.pi * TIMES)))

    # The sword waits, sweeps through a half turn from 0.6 s to 0.7 s, and waits again.
    sweep = np.interp(TIMES, [0.6, 0.7], [0, 180])
    return figure.clip("Slash", Arm=turns(2, -sweep)).clip("Chop", Arm=turns(0, sweep))


def find_groups(mask):
    """Yield a mask for each group of pixels that touch by a side or a corner."""
    left = set(zip(*np.nonzero(mask), strict=True))
    while left:
        group, found = np.zeros(mask.shape, bool), [left.pop()]
        for y, x in found:
            group[y, x] = True
            near = left & set(itertools.product((y - 1, y, y + 1), (x - 1, x, x + 1)))
            left -= near
            found += near
        yield group


def count_groups(mask):
    return len(list(find_groups(mask)))


def head_change(loop, top):
    """Return the share of pixels that differ from the next frame, after the best whole shift.

    Only the share `top` of the figure's height counts.
    """
    frames, shares = np.pad(np.array(loop, int), ((0, 0), (4, 4), (4, 4), (0, 0))), []
    for now, then in zip(frames, np.roll(frames, -1, axis=0), strict=True):
        rows = np.nonzero(now[..., 3].any(axis=1))[0]
        chin = rows[0] + int(top * (rows[-1] - rows[0] + 1))
        shifts = itertools.product(range(-4, 5), repeat=2)
        shares.append(
            min(
                (np.abs(moved - now[:chin]).max(axis=2) > 12).sum()
                / ((moved[..., 3] | now[:chin, :, 3]) > 0).sum()
                for moved in (np.roll(then, shift, (0, 1))[:chin] for shift in shifts)
            )
        )
    return np.mean(shares)


def rotate(quaternions, points):
    axis, real = quaternions[:, :3], quaternions[:, 3:]
    return points + 2 * np.cross(axis, np.cross(axis, points) + real * points)


def trace_nodes(glb, clip, points, moments):
    """Return where a point of each named node is, at shares of a clip with dense linear keys."""
    data = glb.read_bytes()
    size = int.from_bytes(data[12:16], "little")
    document, buffer = json.loads(data[20 : 20 + size]), data[28 + size :]
    nodes = document["nodes"]

    def load(index):
        accessor = document["accessors"][index]
        start = document["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        start += accessor.get("byteOffset", 0)
        return np.frombuffer(buffer, "<f4", accessor["count"] * width, start).reshape(-1, width)

    animation = next(each for each in document["animations"] if each["name"] == clip)
    times = moments * max(load(sampler["input"]).max() for sampler in animation["samplers"])
    samplers = {
        (channel["target"]["node"], channel["target"]["path"]): channel["sampler"]
        for channel in animation["channels"]
    }

    def sample(node, path, rest):
        if (node, path) not in samplers:
            return np.tile(nodes[node].get(path, rest), (len(times), 1))
        sampler = animation["samplers"][samplers[node, path]]
        keys, values = load(sampler["input"])[:, 0], load(sampler["output"]).copy()
        if path == "rotation":
            values[1:] *= np.cumprod(np.sign((values[1:] * values[:-1]).sum(axis=1)))[:, None]
        return np.column_stack([np.interp(times, keys, column) for column in values.T])

    parents = {child: i for i, node in enumerate(nodes) for child in node.get("children", [])}
    paths = []
    for name, point in points.items():
        node, path = [each.get("name") for each in nodes].index(name), np.array(point)
        while node is not None:
            turn = sample(node, "rotation", (0, 0, 0, 1))
            turn = turn / np.linalg.norm(turn, axis=1, keepdims=True)
            path = rotate(turn, path * sample(node, "scale", (1, 1, 1)))
            path = path + sample(node, "translation", (0, 0, 0))
            node = parents.get(node)
        paths.append(path)
    return np.array(paths)
