"""Run in Blender: build an awkward rig, export it in each format, and save its true poses.

Usage: blender -b --factory-startup -P export_rig.py -- FOLDER
"""

import json
import sys
from pathlib import Path

import bpy

FOLDER = Path(sys.argv[-1])
FRAMES = range(1, 14)


def key(owner, path, values):
    for frame, value in values.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def add_skeleton():
    bpy.ops.object.armature_add(location=(1, 2, 0.5), rotation=(0.2, 0, 0.7))
    skeleton = bpy.context.object
    skeleton.scale = (1.5, 1.5, 1.5)
    bpy.ops.object.mode_set(mode="EDIT")
    upper = skeleton.data.edit_bones.new("Upper")
    upper.head, upper.tail = (0, 0, 1), (0.2, 0, 2)
    upper.parent = skeleton.data.edit_bones["Bone"]
    bpy.ops.object.mode_set(mode="OBJECT")
    bones = skeleton.pose.bones
    key(bones["Bone"], "location", {1: (0, 0, 0), 13: (0.3, 0.1, -0.2)})
    key(bones["Upper"], "rotation_quaternion", {1: (1, 0, 0, 0), 13: (0.8, 0.6, 0, 0)})
    key(bones["Upper"], "scale", {1: (1, 1, 1), 13: (1.3, 1.3, 1.3)})
    return skeleton


def add_body(skeleton):
    bpy.ops.mesh.primitive_cylinder_add(vertices=6, radius=0.3, location=(0.1, 0, 1))
    body = bpy.context.object
    body.rotation_euler = (0.1, 0.2, 0.3)
    body.parent = skeleton
    body.modifiers.new("Skin", "ARMATURE").object = skeleton
    lower, upper = body.vertex_groups.new(name="Bone"), body.vertex_groups.new(name="Upper")
    for vertex in body.data.vertices:
        # These add up to less than 1.
        lower.add([vertex.index], 0.1 if vertex.co.z > 0 else 0.6, "REPLACE")
        upper.add([vertex.index], 0.7 if vertex.co.z > 0 else 0.1, "REPLACE")


def add_blob():
    bpy.ops.mesh.primitive_cube_add(size=0.5, location=(-1, 0, 0))
    blob = bpy.context.object
    blob.shape_key_add(name="Basis")
    for axis, weights in enumerate(({1: 0, 7: 1, 13: -0.5}, {1: 0.2, 13: 0.9})):
        shape = blob.shape_key_add(from_mix=False)
        shape.slider_min = -1
        shape.data[axis].co[axis] += 0.6
        key(shape, "value", weights)


def add_mirrored_child():
    bpy.ops.object.empty_add(location=(0, -1, 0))
    arm = bpy.context.object
    key(arm, "location", {1: (0, -1, 0), 7: (0.5, -1, 1), 13: (0, -2, 0)})
    bpy.ops.mesh.primitive_cone_add(vertices=5, depth=0.5, radius1=0.2, location=(0.4, 0, 0))
    bpy.context.object.scale = (-1, 2, 1)
    bpy.context.object.parent = arm


def pose(frame):
    bpy.context.scene.frame_set(frame)
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [each.evaluated_get(graph) for each in bpy.data.objects if each.type == "MESH"]
    points = [each.matrix_world @ vertex.co for each in meshes for vertex in each.data.vertices]
    return [(x, z, -y) for x, y, z in points]


bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.frame_end = FRAMES[-1]
add_body(add_skeleton())
add_blob()
add_mirrored_child()
(FOLDER / "truth.json").write_text(json.dumps([pose(frame) for frame in FRAMES]))
bpy.context.scene.frame_set(1)

gltf = {"export_animation_mode": "ACTIVE_ACTIONS"}
bpy.ops.export_scene.gltf(filepath=str(FOLDER / "rig.glb"), **gltf)
bpy.ops.export_scene.gltf(
    filepath=str(FOLDER / "my rig é.gltf"), export_format="GLTF_SEPARATE", **gltf
)
fbx = {
    "bake_anim_use_all_actions": False,
    "bake_anim_use_nla_strips": False,
    "bake_anim_simplify_factor": 0,
}
bpy.ops.export_scene.fbx(filepath=str(FOLDER / "rig.fbx"), **fbx)
bpy.ops.export_scene.fbx(
    filepath=str(FOLDER / "Z-UP.FBX"),
    axis_up="Z",
    axis_forward="Y",
    apply_scale_options="FBX_SCALE_ALL",
    **fbx,
)
bpy.ops.wm.obj_export(
    filepath=str(FOLDER / "rig.obj"),
    export_animation=True,
    start_frame=FRAMES[0],
    end_frame=FRAMES[-1],
)
bpy.ops.export_scene.fbx(filepath=str(FOLDER / "shown.fbx"), bake_anim=False)
bpy.data.objects["Cone"].hide_viewport = True
bpy.ops.export_scene.fbx(filepath=str(FOLDER / "hidden.fbx"), bake_anim=False)
bpy.data.objects["Cone"].hide_viewport = False  # export_options.py goes on with this scene
