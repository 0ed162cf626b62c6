"""Run in Blender: export the awkward rig as glTF, once with each option that changes its data.

Usage: blender -b --factory-startup -P export_options.py -- FOLDER
"""

import runpy
import sys
from pathlib import Path

import bpy

# The two that flatten the hierarchy are left out: they change how this rig moves in the file.
OPTIONS = {
    "export_animation_mode": ["ACTIONS", "SCENE"],
    "export_format": ["GLTF_SEPARATE"],
    "export_image_format": ["JPEG", "WEBP", "NONE"],
    "export_image_add_webp": [True],
    "export_materials": ["PLACEHOLDER", "NONE"],
    "export_texcoords": [False],
    "export_normals": [False],
    "export_tangents": [True],
    "export_vertex_color": ["ACTIVE"],
    "export_attributes": [True],
    "use_mesh_edges": [True],
    "use_mesh_vertices": [True],
    "export_shared_accessors": [True],
    "export_extras": [True],
    "export_cameras": [True],
    "export_lights": [True],
    "export_gpu_instances": [True],
    "export_hierarchy_full_collections": [True],
    "export_def_bones": [True],
    "export_leaf_bone": [True],
    "export_rest_position_armature": [False],
    "export_all_influences": [True],
    "export_morph_normal": [False],
    "export_morph_tangent": [True],
    "export_try_sparse_sk": [False],
    "export_try_omit_sparse_sk": [True],
    "export_force_sampling": [False],
    "export_optimize_animation_size": [False],
    "export_anim_slide_to_zero": [True],
    "export_bake_animation": [True],
    "export_pointer_animation": [True],
    "export_yup": [False],
}

runpy.run_path(str(Path(__file__).with_name("export_rig.py")))

material = bpy.data.materials.new("Painted")
material.use_nodes = True
image = material.node_tree.nodes.new("ShaderNodeTexImage")
image.image = bpy.data.images.new("Paint", 4, 4)
material.node_tree.links.new(
    image.outputs[0], material.node_tree.nodes["Principled BSDF"].inputs[0]
)
for mesh in bpy.data.meshes:
    mesh.materials.append(material)
    mesh.color_attributes.active_color = mesh.color_attributes.new("Tint", "BYTE_COLOR", "CORNER")
    mesh["note"] = "custom"

folder = Path(sys.argv[-1]) / "options"
folder.mkdir()
for name, values in OPTIONS.items():
    for value in values:
        options = {"export_animation_mode": "ACTIVE_ACTIONS", name: value}
        bpy.ops.export_scene.gltf(filepath=str(folder / f"{name}={value}"), **options)
