"""For the tests of motion: a figure of boxes whose every move is known, and measures."""

import functools
import itertools
import json

import numpy as np
from model.builders import Gltf

GREEN, PEACH, BLUE, BLACK = (40, 160, 60), (240, 190, 150), (70, 110, 230), (15, 15, 20)
RED = (200, 30, 30)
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

    def skin(self, name, joints):
        """Bind a shape to the first of these nodes, and make bones of them all."""
        node = self.document["nodes"][self.nodes[name]]
        attributes = self.document["meshes"][node["mesh"]]["primitives"][0]["attributes"]
        count = self.document["accessors"][attributes["POSITION"]]["count"]
        attributes["JOINTS_0"] = self.accessor(np.zeros((count, 4)), "u1")
        attributes["WEIGHTS_0"] = self.accessor(np.tile([1.0, 0, 0, 0], (count, 1)))
        self.document["skins"], node["skin"] = [{"joints": joints}], 0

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


def make_walker():
    """Return a figure 40 high with four limbs, and a red emblem on its chest."""
    figure = Figure().add("Hips", at=(0, 12, 0)).add("Chest", "Hips", (0, 4, 0))
    figure.box("Belly", "Hips", (0, 0, 0), (-6, 0, -3), (6, 5, 3), GREEN)
    figure.box("Ribs", "Chest", (0, 0, 0), (-6, 0, -3), (6, 12, 3), GREEN)
    figure.disk("Emblem", "Chest", (0.7, 5.3, 3.05), (2.4, 2.7), RED)
    figure.add("Head", "Chest", (0, 12, 0))
    figure.box("Skull", "Head", (0, 0, 0), (-6, 0, -5), (6, 12, 5), PEACH)
    for side, sign in ("Left", 1), ("Right", -1):
        figure.add(f"{side}Arm", "Chest", (7 * sign, 10, 0))
        figure.box(f"{side}_Sleeve", f"{side}Arm", (0, 0, 0), (-2, -11, -1), (2, 1, 1), BLUE)
        figure.add(f"{side}Leg", "Hips", (3 * sign, 0, 0))
        figure.box(f"{side}_Boot", f"{side}Leg", (0, 0, 0), (-2, -12, -2), (2, 0, 2), BLACK)

    swings = {"LeftArm": 50, "RightArm": -50, "LeftLeg": -35, "RightLeg": 35}
    limbs = {name: turns(0, degrees * WAVE) for name, degrees in swings.items()}
    figure.clip("Walk", Hips=rises(12 + 0.8 * WAVE), Chest=turns(1, 12 * WAVE), **limbs)
    figure.clip("Dance", Chest=turns(1, 40 * WAVE))
    return figure.clip("Idle", Chest=rises(4.25 + 0.25 * WAVE))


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


def head_change(loop, heads):
    """Return the share of a head's pixels that differ in the next frame, after the best shift.

    `heads` is true on the head and its outline. What is body in either frame is left out.
    """
    frames = np.pad(np.array(loop, int), ((0, 0), (4, 4), (4, 4), (0, 0)))
    heads = np.pad(heads, ((0, 0), (4, 4), (4, 4)))
    bodies = (frames[..., 3] > 0) & ~heads

    def compare(now, shift):
        then, head, body = (np.roll(x[now - 1], shift, (0, 1)) for x in (frames, heads, bodies))
        counted = (head | heads[now]) & ~body & ~bodies[now]
        return (np.abs(then[counted] - frames[now][counted]).max(axis=1) > 12).mean()

    shifts = list(itertools.product(range(-4, 5), repeat=2))
    return np.mean([min(compare(now, shift) for shift in shifts) for now in range(len(frames))])


def find_heads(painted):
    """Return the pixels, outline included, that are more red than anything else."""
    return (painted[..., 3] > 0) & (painted[..., 0] > painted[..., 1:3].max(axis=-1))


def rotate(quaternions, points):
    axis, real = quaternions[:, :3], quaternions[:, 3:]
    return points + 2 * np.cross(axis, np.cross(axis, points) + real * points)


def read_glb(path):
    data = path.read_bytes()
    size = int.from_bytes(data[12:16], "little")
    return json.loads(data[20 : 20 + size]), data[28 + size :]


def read_accessor(document, buffer, index):
    accessor = document["accessors"][index]
    view = document["bufferViews"][accessor["bufferView"]]
    kind = np.dtype({5121: "u1", 5123: "<u2", 5126: "<f4"}[accessor["componentType"]])
    width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
    start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
    strides = view.get("byteStride", width * kind.itemsize), kind.itemsize
    return np.ndarray((accessor["count"], width), kind, buffer, start, strides)


def paint_head(glb, path):
    """Save a copy of a model that is red where its head's bones move it, and blue elsewhere."""
    document, buffer = read_glb(glb)
    nodes = document["nodes"]
    head = [i for i, node in enumerate(nodes) if node.get("name", "").lower() == "head"]
    for index in head:
        head += nodes[index].get("children", [])

    for index, node in enumerate(nodes):
        for primitive in document["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
            given = primitive["attributes"]
            red = np.full(document["accessors"][given["POSITION"]]["count"], index in head)
            if "skin" in node:
                joints, weights = (
                    read_accessor(document, buffer, given[key]) for key in ("JOINTS_0", "WEIGHTS_0")
                )
                moved = np.isin(document["skins"][node["skin"]]["joints"], head)[joints]
                red = (weights * moved).sum(axis=1) > weights.sum(axis=1) / 2
            colors = np.column_stack([red, 0 * red, ~red]).astype("<f4").tobytes()
            view = {"buffer": 0, "byteOffset": len(buffer), "byteLength": len(colors)}
            accessor = {"componentType": 5126, "type": "VEC3", "count": len(red)}
            given["COLOR_0"] = len(document["accessors"])
            document["accessors"].append(accessor | {"bufferView": len(document["bufferViews"])})
            document["bufferViews"].append(view)
            buffer += colors

    path.with_suffix(".bin").write_bytes(buffer)
    document["buffers"] = [{"uri": path.with_suffix(".bin").name, "byteLength": len(buffer)}]
    plain = [{"doubleSided": each.get("doubleSided", False)} for each in document["materials"]]
    path.write_text(json.dumps(document | {"materials": plain, "images": [], "textures": []}))
    return path


def trace_nodes(glb, clip, points, moments):
    """Return where a point of each named node is, at shares of a clip with dense linear keys."""
    document, buffer = read_glb(glb)
    nodes, load = document["nodes"], functools.partial(read_accessor, document, buffer)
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
