"""Run in Blender: render a glTF clip with Cycles, framed by the rule in docs/models.md.

Usage: blender -b --factory-startup -P render_in_blender.py -- JSON
With a "skin", the model is unlit and anti-aliased; without, the result is a hard-edged map.
A character has "parts", "clips" that loop in "clip_frames" each, a "pivot" and "pixels_per_unit".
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


def import_model():
    bpy.ops.import_scene.gltf(filepath=JOB["model"], disable_bone_shape=True)
    (skeleton,) = (each for each in bpy.data.objects if each.type == "ARMATURE")
    skeleton.animation_data.use_nla = False
    for each in list(bpy.data.objects):
        if each.type == "MESH" and each.name not in JOB.get("parts", [each.name]):
            bpy.data.objects.remove(each)
    return skeleton, [each for each in bpy.data.objects if each.type == "MESH"]


def find_action(skeleton, clip):
    names = clip, f"{clip}_{skeleton.name}"
    (action,) = (each for each in bpy.data.actions if each.name in names)
    return action


def list_moments(skeleton):
    """Return the action and the frame of each picture."""
    if "clip" in JOB:
        return [(find_action(skeleton, JOB["clip"]), frame) for frame in JOB["frames"]]
    actions = [find_action(skeleton, clip) for clip in JOB["clips"]]
    shares = np.arange(JOB["clip_frames"]) / JOB["clip_frames"]
    return [(action, share * action.frame_range[1]) for action in actions for share in shares]


def dress(meshes):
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
    for mesh in meshes:
        mesh.data.materials[0] = material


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


def fit_clip(scene, skeleton, body, turns):
    """Return the pivot, the frame's middle from there, its width, and the model's size."""
    action = skeleton.animation_data.action = find_action(skeleton, JOB["clip"])
    frames = range(round(action.frame_range[1]) + 1)
    cloud = np.concatenate([points(scene, body, each) for each in frames])
    pivot = middle(cloud)
    seen = np.concatenate([(cloud - pivot) @ np.array(turn.to_matrix()) for turn in turns])
    extent = np.ptp(seen, axis=0)
    width = extent[:2].max() * JOB["size"] / (JOB["size"] - 2)
    return pivot, middle(seen)[:2], width, extent.max()


def stand_on_pivot():
    offset = (JOB["size"] / 2 - np.array(JOB["pivot"])) * (1, -1) / JOB["pixels_per_unit"]
    width = JOB["size"] / JOB["pixels_per_unit"]
    return (0, 0, 0), offset, width, width


def add_cameras(scene, skeleton, meshes):
    """Return one camera for each direction."""
    yaws = JOB["yaw"] + 360 * np.arange(JOB["directions"]) / JOB["directions"]
    turns = [Euler(np.radians([90 - JOB["pitch"], 0, yaw])) for yaw in yaws]
    pivot, offset, width, size = (
        stand_on_pivot() if "pivot" in JOB else fit_clip(scene, skeleton, meshes[0], turns)
    )
    lens = bpy.data.cameras.new("Lens")
    lens.type, lens.clip_end, lens.ortho_scale = "ORTHO", 4 * size, width
    cameras = [bpy.data.objects.new("Camera", lens) for _ in turns]
    for camera, turn in zip(cameras, turns, strict=True):
        camera.rotation_euler = turn
        camera.location = Vector(pivot) + turn.to_matrix() @ Vector((*offset, 2 * size))
        scene.collection.objects.link(camera)
    return cameras


def main():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    skeleton, meshes = import_model()
    dress(meshes)
    set_up(scene)
    cameras = add_cameras(scene, skeleton, meshes)

    seconds = 0
    for index, (action, moment) in enumerate(list_moments(skeleton)):
        skeleton.animation_data.action = action
        scene.frame_set(int(moment), subframe=moment % 1)
        frame = moment if "clip" in JOB else index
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
