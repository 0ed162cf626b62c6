"""Run in Blender: render a glTF clip with Cycles, framed by the rule in docs/models.md.

Usage: blender -b --factory-startup -P render_in_blender.py -- JSON
With a "skin", the model is unlit and anti-aliased; without, the result is a hard-edged map.
Saves the "kept" cells in "folder", and beside them the seconds that rendering alone took.
"""

import json
import sys
import time
from pathlib import Path

import bpy
import numpy as np
from mathutils import Euler, Vector

JOB = json.loads(sys.argv[-1])
FOLDER = Path(JOB["folder"])


def import_clip():
    bpy.ops.import_scene.gltf(filepath=JOB["model"], disable_bone_shape=True)
    (skeleton,) = (each for each in bpy.data.objects if each.type == "ARMATURE")
    (action,) = (each for each in bpy.data.actions if each.name.startswith(JOB["clip"]))
    skeleton.animation_data.action = action
    skeleton.animation_data.use_nla = False
    (body,) = (each for each in bpy.data.objects if each.type == "MESH")
    return body, range(round(action.frame_range[1]) + 1)


def dress(body):
    material = bpy.data.materials.new("Unlit")
    material.use_nodes = True
    material.cycles.emission_sampling = "NONE"
    nodes = material.node_tree.nodes
    if "skin" in JOB:
        color = nodes.new("ShaderNodeTexImage")
        color.image = bpy.data.images.load(JOB["skin"])
        color.extension = "EXTEND"
    else:
        color = nodes.new("ShaderNodeVectorMath")
        color.operation = "MULTIPLY_ADD"
        color.inputs[1].default_value = (1, -1, 0)
        color.inputs[2].default_value = (0, 1, 1)
        material.node_tree.links.new(nodes.new("ShaderNodeUVMap").outputs[0], color.inputs[0])
    material.node_tree.links.new(color.outputs[0], nodes["Material Output"].inputs[0])
    body.data.materials[0] = material


def set_up(scene):
    scene.render.engine = "CYCLES"
    scene.render.resolution_x = scene.render.resolution_y = JOB["size"]
    scene.render.use_persistent_data = True
    scene.render.film_transparent = True
    scene.render.dither_intensity = 0
    scene.render.use_compositing = False
    scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
    scene.cycles.max_bounces = 0
    if "skin" in JOB:
        scene.cycles.samples = 128
        scene.view_settings.view_transform = "Standard"
    else:
        scene.cycles.samples, scene.cycles.filter_width = 1, 0.01
        scene.view_settings.view_transform = "Raw"
        scene.render.image_settings.color_depth = "16"


def points(scene, body, frame):
    scene.frame_set(frame)
    posed = body.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return [posed.matrix_world @ vertex.co for vertex in posed.data.vertices]


def middle(values):
    return (values.min(axis=0) + values.max(axis=0)) / 2


def add_cameras(scene, cloud):
    """Return one camera for each direction."""
    yaws = JOB["yaw"] + 360 * np.arange(JOB["directions"]) / JOB["directions"]
    turns = [Euler(np.radians([90 - JOB["pitch"], 0, yaw])) for yaw in yaws]
    pivot = middle(cloud)
    seen = np.concatenate([(cloud - pivot) @ np.array(turn.to_matrix()) for turn in turns])
    extent = np.ptp(seen, axis=0)
    lens = bpy.data.cameras.new("Lens")
    lens.type, lens.clip_end = "ORTHO", 4 * extent.max()
    lens.ortho_scale = extent[:2].max() * JOB["size"] / (JOB["size"] - 2)
    cameras = [bpy.data.objects.new("Camera", lens) for _ in turns]
    for camera, turn in zip(cameras, turns, strict=True):
        camera.rotation_euler = turn
        camera.location = Vector(pivot) + turn.to_matrix() @ Vector(
            (*middle(seen)[:2], 2 * extent.max())
        )
        scene.collection.objects.link(camera)
    return cameras


def main():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    body, frames = import_clip()
    dress(body)
    set_up(scene)
    cameras = add_cameras(scene, np.concatenate([points(scene, body, each) for each in frames]))

    seconds = 0
    for frame in JOB["frames"]:
        scene.frame_set(frame)
        for direction, scene.camera in enumerate(cameras):
            start = time.perf_counter()
            bpy.ops.render.render()
            seconds += time.perf_counter() - start
            if [direction, frame] in JOB["kept"]:
                bpy.data.images["Render Result"].save_render(
                    str(FOLDER / f"{direction}-{frame}.png")
                )
    (FOLDER / "seconds").write_text(str(seconds))


main()
