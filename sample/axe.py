# SPDX-License-Identifier: CC0-1.0
"""An axe in a file of its own, upright and with its origin in the grip, to try as a prop."""

import bmesh
import bpy
from mathutils import Matrix
from rig import add_object

# Linear colors.
MATERIALS = {"Wood": (0.19, 0.07, 0.025), "Iron": (0.42, 0.5, 0.6), "Edge": (0.78, 0.86, 0.91)}

# The head, from its back to its edge: how far out, its bottom, its top and half its thickness.
PROFILE = [
    (-0.12, 0.6, 0.78, 0.065),
    (0.1, 0.6, 0.78, 0.065),
    (0.28, 0.44, 0.9, 0.04),
    (0.4, 0.46, 0.88, 0.012),
]


def make_axe() -> None:
    mesh = bmesh.new()
    bmesh.ops.create_cone(
        mesh,
        cap_ends=True,
        segments=8,
        radius1=0.05,
        radius2=0.05,
        depth=1.1,
        matrix=Matrix.Translation((0, 0, 0.33)),
    )

    rings = [
        [mesh.verts.new((x, y * half, z)) for y, z in ((-1, low), (1, low), (1, top), (-1, top))]
        for x, low, top, half in PROFILE
    ]
    mesh.faces.new(rings[0]).material_index = 1
    mesh.faces.new(rings[-1]).material_index = 2
    for near, far, material in zip(rings[:-1], rings[1:], (1, 1, 2), strict=True):
        for i in range(4):
            mesh.faces.new((near[i - 1], near[i], far[i], far[i - 1])).material_index = material
    bmesh.ops.recalc_face_normals(mesh, faces=mesh.faces)

    axe = add_object("Axe", bpy.data.meshes.new("Axe"))
    for name, color in MATERIALS.items():
        axe.data.materials.append(bpy.data.materials.new(name))
        axe.data.materials[-1].diffuse_color = (*color, 1)
    mesh.to_mesh(axe.data)
