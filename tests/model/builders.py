"""Small glTF and FBX files whose poses can be worked out by hand."""

import base64
import io
import json

import numpy as np
from PIL import Image

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
COMPONENTS = {"<f4": 5126, "<i2": 5122, "<u2": 5123, "i1": 5120, "u1": 5121}


class Gltf:
    """One triangle on node 0, to which a test adds what it needs."""

    def __init__(self, empty=False):
        self.data = b""
        self.document = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "accessors": [],
            "bufferViews": [],
        }
        attributes = {
            "POSITION": self.accessor(TRIANGLE),
            "TEXCOORD_0": self.accessor([(0, 0), (1, 0), (0, 1)]),
        }
        self.primitive = {"attributes": attributes}
        self.document["meshes"] = [{"primitives": [self.primitive]}]
        if empty:
            self.document |= {"scenes": [{"nodes": []}], "nodes": []}

    def view(self, array):
        views = self.document["bufferViews"]
        views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": array.nbytes})
        self.data += array.tobytes() + bytes(-array.nbytes % 4)
        return len(views) - 1

    def accessor(self, values, dtype="<f4"):
        array = np.array(values, dtype).reshape(len(values), -1)
        shape = {1: "SCALAR", 16: "MAT4"}.get(array.shape[1], f"VEC{array.shape[1]}")
        accessor = {"componentType": COMPONENTS[dtype], "count": len(array), "type": shape}
        self.document["accessors"].append({**accessor, "bufferView": self.view(array)})
        return len(self.document["accessors"]) - 1

    def animate(self, path, times, values, *, node=0, curve="LINEAR", dtype="<f4", name=""):
        sampler = {"input": self.accessor(times), "output": self.accessor(values, dtype)}
        self.document.setdefault("animations", []).append(
            {
                "name": name,
                "samplers": [{**sampler, "interpolation": curve}],
                "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
            }
        )
        return self

    def paint(self, material, *images, primitive=None, kind="png"):
        """Give a primitive a new material. Each image becomes the next texture."""
        for pixels in images:
            encoded = io.BytesIO()
            Image.fromarray(np.array(pixels, np.uint8)).save(encoded, kind, lossless=True)
            sources = self.document.setdefault("images", [])
            self.document.setdefault("textures", []).append({"source": len(sources)})
            sources.append({"bufferView": self.view(np.frombuffer(encoded.getvalue(), "u1"))})
        materials = self.document.setdefault("materials", [])
        (primitive or self.primitive)["material"] = len(materials)
        materials.append(material)
        return self

    def save(self, path):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        self.document["buffers"] = [{"byteLength": len(self.data), "uri": uri}]
        path.write_text(json.dumps(self.document))
        return path


class Fbx:
    """An ASCII file in meters, at 24 frames a second, with one clip."""

    SECOND = 46186158000

    def __init__(self):
        self.objects = []
        self.links = []
        self.stack = self.add("AnimationStack", "AnimStack::Take", "")
        self.layer = self.add("AnimationLayer", "AnimLayer::Base", "", parent=self.stack)

    def add(self, element, name, kind, body="", parent=None, slot=None):
        number = 100 + len(self.objects)
        self.objects.append(f'{element}: {number}, "{name}", "{kind}" {{\n{body}\n}}')
        if parent is not None:
            self.link(number, parent, slot)
        return number

    def link(self, child, parent, slot=None):
        self.links.append(
            f'C: "OP",{child},{parent}, "{slot}"' if slot else f'C: "OO",{child},{parent}'
        )

    @staticmethod
    def array(name, values):
        values = np.ravel(values)
        return f"{name}: *{len(values)} {{\na: {','.join(map(str, values))}\n}}\n"

    @staticmethod
    def properties(values):
        lines = [
            f'P: "{key}", "enum", "", "",{value}'
            if np.isscalar(value)
            else f'P: "{key}", "Vector3D", "Vector", "",{",".join(map(str, value))}'
            for key, value in values.items()
        ]
        return "Properties70: {\n" + "\n".join(lines) + "\n}\n"

    def node(self, name, properties, parent=0, kind="Mesh"):
        body = "Version: 232\n" + self.properties(properties)
        return self.add("Model", f"Model::{name}", kind, body, parent)

    def card(self, node):
        """A unit square that faces +Z, with UVs."""
        body = self.array("Vertices", [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0])
        body += self.array("PolygonVertexIndex", [0, 1, 2, -4])
        body += 'LayerElementUV: 0 {\nMappingInformationType: "ByPolygonVertex"\n'
        body += 'ReferenceInformationType: "Direct"\n'
        body += self.array("UV", [0, 0, 1, 0, 1, 1, 0, 1]) + "}\n"
        body += 'Layer: 0 {\nLayerElement: {\nType: "LayerElementUV"\nTypedIndex: 0\n}\n}'
        return self.add("Geometry", "Geometry::", "Mesh", body, node)

    def material(self, node, properties):
        return self.add("Material", "Material::Coat", "", self.properties(properties), node)

    def slider(self, mesh, name, offsets, weights=(100,), percent=0):
        """A blend shape for each of the offsets, which moves all of a triangle."""
        morph = self.add("Deformer", "Deformer::", "BlendShape", parent=mesh)
        body = f"DeformPercent: {percent}\n" + self.array("FullWeights", weights)
        channel = self.add("Deformer", f"SubDeformer::{name}", "BlendShapeChannel", body, morph)
        for offset in offsets:
            shape = self.array("Indexes", [0, 1, 2]) + self.array("Vertices", [offset] * 3)
            self.add("Geometry", "Geometry::", "Shape", shape, channel)
        return channel

    def triangle(self, node):
        body = self.array("Vertices", TRIANGLE) + self.array("PolygonVertexIndex", [0, 1, -3])
        return self.add("Geometry", "Geometry::", "Mesh", body, node)

    def animate(self, node, slot, axis, values, flags=4, data=(0, 0, 0, 0)):
        """Key one axis at each second."""
        curves = self.add("AnimationCurveNode", "AnimCurveNode::", "", parent=self.layer)
        self.link(curves, node, slot)
        body = self.array("KeyTime", np.arange(len(values)) * self.SECOND)
        body += self.array("KeyValueFloat", values) + self.array("KeyAttrFlags", [flags])
        body += self.array("KeyAttrDataFloat", data) + self.array("KeyAttrRefCount", [len(values)])
        self.add("AnimationCurve", "AnimCurve::", "", body, curves, f"d|{axis}")

    def save(self, path):
        sections = {
            "FBXHeaderExtension": ["FBXHeaderVersion: 1003", "FBXVersion: 7500"],
            "GlobalSettings": [
                "Properties70: {",
                'P: "UnitScaleFactor", "double", "Number", "",100',
                'P: "TimeMode", "enum", "", "",11',
                "}",
            ],
            "Objects": self.objects,
            "Connections": self.links,
        }
        parts = ["\n".join([f"{name}: {{", *lines, "}"]) for name, lines in sections.items()]
        path.write_text("\n".join(["; FBX 7.5.0 project file", *parts, ""]))
        return path
