"""Run in Blender: import glTF files, and save the corners of their triangles at rest.

Usage: blender -b --factory-startup -P import_gltf.py -- '{"files": [...], "folder": ...}'
Each gives NUMBER.npy, with rows of x, y, z, u, v in glTF's axes, as the base color uses them.
"""

import json
import sys

import bpy
import numpy as np
from mathutils import Matrix

JOB = json.loads(sys.argv[-1])


def texture_matrix(material):
    """The Mapping node before the base color's image, if there is one."""
    for node in material.node_tree.nodes if material and material.node_tree else []:
        if node.type == "TEX_IMAGE" and node.label == "BASE COLOR" and node.inputs[0].links:
            source = node.inputs[0].links[0].from_node
            if source.type == "MAPPING":
                place, turn, scale = (each.default_value for each in source.inputs[1:])
                return np.array(Matrix.LocRotScale(place, turn, scale))
    return np.eye(4)


def list_corners(thing):
    mesh = thing.data
    points = (
        np.array([(*vertex.co, 1) for vertex in mesh.vertices]) @ np.array(thing.matrix_world).T
    )
    loops = np.zeros(len(mesh.loops), np.int32)
    mesh.loops.foreach_get("vertex_index", loops)
    uvs = np.tile([0.0, 1, 0, 1], (len(loops), 1))
    if mesh.uv_layers:
        uvs[:, :2] = [each.uv for each in mesh.uv_layers[0].data]
        uvs = uvs @ texture_matrix(thing.active_material).T
    x, y, z, _ = points[loops].T
    return np.column_stack([x, z, -y, uvs[:, 0], 1 - uvs[:, 1]])


for number, file in enumerate(JOB["files"]):
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.actions])
    bpy.ops.import_scene.gltf(
        filepath=file, disable_bone_shape=True, guess_original_bind_pose=False
    )
    bpy.data.batch_remove(list(bpy.data.actions))
    graph = bpy.context.evaluated_depsgraph_get()
    things = [each.evaluated_get(graph) for each in bpy.data.objects if each.type == "MESH"]
    rows = [list_corners(each) for each in things if each.data.polygons]
    np.save(f"{JOB['folder']}/{number}.npy", np.concatenate(rows) if rows else np.zeros((0, 5)))
