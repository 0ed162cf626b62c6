"""Imports meshes in Blender, and prints each corner's Y-up position and UV sets."""

import json
import sys

import bpy

results = []
for path in sys.argv[sys.argv.index("--") + 1 :]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    (bpy.ops.import_scene.fbx if path.endswith("fbx") else bpy.ops.import_scene.gltf)(filepath=path)
    corners = []
    for thing in (o for o in bpy.data.objects if o.type == "MESH"):
        for loop in thing.data.loops:
            x, y, z = thing.matrix_world @ thing.data.vertices[loop.vertex_index].co
            uvs = [c for layer in thing.data.uv_layers for c in layer.data[loop.index].uv]
            corners.append([x, z, -y, *uvs])
    results.append({"corners": corners, "images": [list(i.size) for i in bpy.data.images]})
print("RESULT" + json.dumps(results))
