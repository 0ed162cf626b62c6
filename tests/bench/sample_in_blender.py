"""Samples offsets and normals in Blender at 24 frames a second, and prints the seconds taken.

Arguments: a model, and JSON that gives each clip's number of frames.
"""

import json
import statistics
import sys
import time

import bpy
import numpy as np

path, counts = sys.argv[-2], json.loads(sys.argv[-1])
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=path)
armature = next(o for o in bpy.data.objects if o.type == "ARMATURE")
body = next(o for o in bpy.data.objects if o.type == "MESH" and o.modifiers)
rest = [vertex.co.copy() for vertex in body.data.vertices]
rest_array = np.array(rest, "f4").ravel()


def by_vertex(mesh):
    offsets, normals = [], []
    for vertex, origin in zip(mesh.vertices, rest, strict=True):
        offsets.extend(vertex.co - origin)
        normals.extend(vertex.normal)
    return offsets, normals


def by_array(mesh):
    positions, normals = np.empty((2, rest_array.size), "f4")
    mesh.vertices.foreach_get("co", positions)
    mesh.vertex_normals.foreach_get("vector", normals)
    return positions - rest_array, normals


def sample(read):
    start, frames = time.perf_counter(), []
    for name, count in counts.items():
        armature.animation_data.action = next(
            a for a in bpy.data.actions if a.name.startswith(name)
        )
        for frame in range(count):
            bpy.context.scene.frame_set(frame)
            frames.append(read(body.evaluated_get(bpy.context.evaluated_depsgraph_get()).data))
    seconds = time.perf_counter() - start
    assert not np.allclose(frames[0][0], frames[-1][0])
    return seconds


loops = {"a loop over vertices": by_vertex, "foreach_get into NumPy": by_array}
print("RESULT" + json.dumps({k: statistics.median(map(sample, [v] * 5)) for k, v in loops.items()}))
