# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the users' script in Blender on a scene whose every setting would spoil a map.

Leaves the renders and facts.json in the current folder.
"""

import json
import runpy
from pathlib import Path

import bpy
from mathutils import Matrix

SCRIPT = Path(__file__).resolve().parents[2] / "blender/skinmap_setup.py"


def settings_of(scene):
    groups = [scene, scene.render, scene.render.image_settings, scene.cycles, scene.view_settings]
    groups += [scene.view_layers[0], scene.world, *scene.objects]
    groups += [slot for each in scene.objects for slot in each.material_slots]
    scene.view_layers[0].update()
    return [
        {name: str(getattr(group, name)) for name in {*group.bl_rna.properties.keys()} - {"users"}}
        for group in groups
    ]


def make_scene():
    """A red square, tiled twice across, that fills the middle half of a 16 x 16 frame."""
    scene = bpy.context.scene
    red = bpy.data.materials["Material"]
    red.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (1, 0, 0, 1)
    bpy.data.objects.remove(scene.objects["Cube"])
    bpy.ops.mesh.primitive_plane_add(size=2)
    square = bpy.context.object
    square.data.materials.append(red)
    for loop in square.data.uv_layers[0].data:
        loop.uv.x *= 2
    for frame in 0, 1, 2:
        square.location.x = frame - 1
        square.keyframe_insert("location", frame=frame)
    scene.frame_set(1)

    scene.camera.location, scene.camera.rotation_euler = (0, 0, 5), (0, 0, 0)
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 4
    light = scene.objects["Light"]
    light.rotation_euler = (0, 0, 0)
    light.data.type = "SUN"
    light.data.energy = 3.14159 / 2
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 0

    render = scene.render
    render.resolution_x = render.resolution_y = 33
    render.resolution_percentage = 50
    render.use_motion_blur = render.use_stamp = True
    render.dither_intensity = 2
    render.image_settings.file_format = "JPEG"
    scene.cycles.pixel_filter_type = "BOX"
    scene.view_layers[0].samples = 16
    scene.view_settings.look = "AgX - Punchy"
    scene.view_settings.gamma = 2
    scene.view_settings.exposure = 1
    scene.view_settings.keyframe_insert("exposure")
    scene.use_nodes = True
    nodes, links = scene.node_tree.nodes, scene.node_tree.links
    invert = nodes.new("CompositorNodeInvert")
    links.new(nodes["Render Layers"].outputs[0], invert.inputs["Color"])
    links.new(invert.outputs[0], nodes["Composite"].inputs[0])
    return scene


def main():
    scene = make_scene()
    facts = {"before": settings_of(scene)}
    for _ in range(2):
        script = runpy.run_path(str(SCRIPT), run_name="__main__")
    facts["after"] = settings_of(scene)
    facts["scenes"] = bpy.data.scenes.keys()
    facts["materials"] = [each.name for each in bpy.data.materials if "Skinmap" in each.name]

    bpy.ops.wm.save_as_mainfile(filepath=str(Path.cwd() / "scene.blend"))
    bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)
    scene = bpy.data.scenes["Scene"]
    for kind in "Map", "Normals", "Shading":
        made = bpy.data.scenes[f"Skinmap {kind} (Scene)"]
        made.frame_end = 2
        bpy.ops.render.render(animation=True, scene=made.name)

    # The plane stays as it lies, under a camera that tips up and swings to the right.
    camera = scene.camera
    camera.matrix_world = (
        Matrix.Rotation(0.5, 4, "Y") @ Matrix.Rotation(0.3, 4, "X") @ camera.matrix_world
    )
    turned = bpy.data.scenes["Skinmap Normals (Scene)"]
    turned.render.filepath = "//turned"
    bpy.ops.render.render(write_still=True, scene=turned.name)

    facts["no problems"] = script["find_problems"](scene)
    scene.camera.data.dof.use_dof = True
    uv_layers = scene.objects["Plane"].data.uv_layers
    uv_layers.remove(uv_layers[0])
    facts["problems"] = script["find_problems"](scene)
    Path("facts.json").write_text(json.dumps(facts))


main()
