# SPDX-License-Identifier: GPL-3.0-or-later
"""Exports the measuring set's shapes. make_set.py runs it in Blender, with a folder after --."""

import sys

import bpy


def export(name, add, *, subdivisions=0, unwrap_angle=None):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add()
    if subdivisions:
        bpy.context.object.modifiers.new("Smooth", "SUBSURF").levels = subdivisions
        bpy.ops.object.modifier_apply(modifier="Smooth")
    if unwrap_angle:
        bpy.ops.object.mode_set(mode="EDIT")
        bpy.ops.mesh.select_all(action="SELECT")
        bpy.ops.uv.smart_project(angle_limit=unwrap_angle, island_margin=0.02)
        bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.export_scene.gltf(filepath=f"{sys.argv[-1]}/{name}.glb")


def add_chain():
    for link in range(3):
        bpy.ops.mesh.primitive_torus_add(
            location=(0, 0, 1.4 * link), rotation=(1.57, 0, 1.57 * link), minor_radius=0.28
        )
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.join()


export("suzanne", bpy.ops.mesh.primitive_monkey_add, subdivisions=2)
export("suzanne-projected", bpy.ops.mesh.primitive_monkey_add, subdivisions=1, unwrap_angle=1.15)
export("chain", add_chain, unwrap_angle=1.15)
export("cylinder", bpy.ops.mesh.primitive_cylinder_add)
