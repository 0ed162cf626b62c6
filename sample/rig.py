# SPDX-License-Identifier: CC0-1.0
"""The walker as Blender objects: its mesh, armature and clips."""

from collections.abc import Callable
from math import cos, pi, radians, sin

import bmesh
import bpy
import numpy as np
from mathutils import Euler, Vector
from shape import PARTS, SKIN_SIZE, Part

FPS = 24
WALK_FRAMES = 16
WAVE_FRAMES = 32

Point = tuple[float, float, float]
Bone = tuple[str, str, Point, Point]  # name, parent, head and tail
Pose = dict[str, Point]  # each bone's turn about the model's X, Y and Z, in degrees


def bones() -> list[Bone]:
    rows: list[Bone] = [
        ("Hips", "", (0, 0, 0.55), (0, 0, 0.75)),
        ("Chest", "Hips", (0, 0, 0.75), (0, 0, 1.12)),
        ("Head", "Chest", (0, 0, 1.12), (0, 0, 1.85)),
        ("Pack", "Chest", (0, 0.22, 1.05), (0, 0.37, 0.65)),
    ]
    for side, x in ("L", 1), ("R", -1):
        rows += [
            (f"Ear.{side}", "Head", (0.3 * x, 0, 1.75), (0.42 * x, 0, 2)),
            (f"Arm.{side}", "Chest", (0.31 * x, 0, 0.98), (0.385 * x, 0, 0.82)),
            (f"Forearm.{side}", f"Arm.{side}", (0.385 * x, 0, 0.82), (0.43 * x, 0, 0.56)),
            (f"Thigh.{side}", "Hips", (0.15 * x, 0, 0.57), (0.16 * x, 0, 0.34)),
            (f"Shin.{side}", f"Thigh.{side}", (0.16 * x, 0, 0.34), (0.16 * x, 0, 0.14)),
            (f"Foot.{side}", f"Shin.{side}", (0.16 * x, 0, 0.14), (0.16 * x, -0.22, 0.05)),
        ]
    return rows


def walk(phase: float) -> Pose:
    pose: Pose = {
        "Hips": (0, 2.5 * sin(phase), -6 * cos(phase)),
        "Chest": (4, -1 * sin(phase), 12 * cos(phase)),
        "Head": (-6 + 2.5 * sin(2 * phase), -3.5 * sin(phase - 0.6), -5 * cos(phase)),
        "Pack": (5 + 5 * sin(2 * phase - 0.8), 0, 0),
    }
    for side, x, step in ("L", 1, phase), ("R", -1, phase + pi):
        lift = max(0, -sin(step + 0.45))
        thigh = -33 * cos(step) - 20 * lift
        shin = 4 + 62 * lift**1.5
        pose |= {
            f"Thigh.{side}": (thigh, 0, 0),
            f"Shin.{side}": (shin, 0, 0),
            f"Foot.{side}": (-(thigh + shin) * 0.55 * (1 - lift), 0, 0),
            f"Arm.{side}": (40 * cos(step), -10 * x, 0),
            f"Forearm.{side}": (-26 + 18 * cos(step - 0.5), 0, 0),
            f"Ear.{side}": (9 * sin(2 * phase - 1.2), 0, 0),
        }
    return pose


def wave(phase: float) -> Pose:
    return {
        "Hips": (0, 2 * sin(phase), 0),
        "Chest": (0, 6 + 2 * sin(phase), 0),
        "Head": (-5, 8 + 4 * sin(phase - 0.7), 0),
        "Thigh.L": (0, -2 * sin(phase), 0),
        "Thigh.R": (0, -2 * sin(phase), 0),
        "Arm.R": (-25, 78 + 10 * sin(2 * phase), 0),
        "Forearm.R": (0, 22 + 26 * sin(2 * phase - 0.7), 0),
        "Arm.L": (0, -14, 0),
        "Forearm.L": (-18, 0, 0),
        "Ear.L": (0, 8 * sin(2 * phase), 0),
        "Ear.R": (0, 8 * sin(2 * phase - 1), 0),
    }


def add_object(name: str, data: bpy.types.ID) -> bpy.types.Object:
    added = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(added)
    return added


def make_armature(rows: list[Bone]) -> bpy.types.Object:
    armature = add_object("Armature", bpy.data.armatures.new("Armature"))
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for name, parent, head, tail in rows:
        bone = armature.data.edit_bones.new(name)
        bone.head, bone.tail = head, tail
        bone.parent = armature.data.edit_bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def add_part(
    mesh: bmesh.types.BMesh, part: Part, groups: bpy.types.VertexGroups, skin_height: int
) -> None:
    uvs, weights = mesh.loops.layers.uv.verify(), mesh.verts.layers.deform.verify()
    left, top, width, height = part.island
    across, down = np.meshgrid(np.linspace(0, 1, part.sides + 1), part.ring_places())
    points = part.surface(across, down)
    heights, names = zip(*part.bones, strict=True)

    vertices = {}
    for index in np.ndindex(across.shape):
        vertex = vertices[index] = mesh.verts.new(points[index])
        for name in dict.fromkeys(names):
            weight = np.interp(vertex.co.z, heights, [each == name for each in names])
            if weight > 0:
                vertex[weights][groups[name].index] = weight

    for ring, side in np.ndindex(len(part.rings) - 1, part.sides):
        corners = [(ring, side), (ring + 1, side), (ring + 1, side + 1), (ring, side + 1)]
        face = mesh.faces.new(vertices[corner] for corner in corners)
        face.smooth = True
        for loop, corner in zip(face.loops, corners, strict=True):
            loop[uvs].uv = (
                (left + width * across[corner]) / SKIN_SIZE,
                1 - (top + height * down[corner]) / skin_height,
            )
    bmesh.ops.remove_doubles(mesh, verts=list(vertices.values()), dist=1e-5)


def make_mesh(
    armature: bpy.types.Object, name: str, parts: list[Part], skin_height: int = SKIN_SIZE
) -> bpy.types.Object:
    walker = add_object(name, bpy.data.meshes.new(name))
    for bone in armature.data.bones:
        walker.vertex_groups.new(name=bone.name)
    mesh = bmesh.new()
    for part in parts:
        add_part(mesh, part, walker.vertex_groups, skin_height)
    mesh.to_mesh(walker.data)
    walker.parent = armature
    walker.modifiers.new("Armature", "ARMATURE").object = armature
    return walker


def add_clip(
    walker: bpy.types.Object, name: str, pose_at: Callable[[float], Pose], frames: int
) -> None:
    """Keys every frame; the last repeats the first, so that the clip loops."""
    armature = walker.parent
    armature.animation_data_create().action = bpy.data.actions.new(name)
    armature.animation_data.action.use_fake_user = True
    hips = armature.pose.bones["Hips"]
    for frame in range(frames + 1):
        bpy.context.scene.frame_set(frame)
        pose = pose_at(2 * pi * frame / frames)
        for bone in armature.pose.bones:
            rest = bone.bone.matrix_local.to_quaternion()
            turn = Euler([radians(angle) for angle in pose.get(bone.name, (0, 0, 0))])
            bone.rotation_quaternion = rest.inverted() @ turn.to_quaternion() @ rest
            bone.keyframe_insert("rotation_quaternion")

        # Stand the lower foot on the ground. A bone's Y runs along it, which here is up.
        posed = walker.evaluated_get(bpy.context.evaluated_depsgraph_get())
        hips.location -= Vector((0, min(vertex.co.z for vertex in posed.data.vertices), 0))
        hips.keyframe_insert("location")


def make_walker() -> bpy.types.Object:
    """Adds the walker to the current scene, walking, and returns its mesh object."""
    bpy.context.scene.render.fps = FPS
    walker = make_mesh(make_armature(bones()), "Walker", PARTS)
    add_clip(walker, "Wave", wave, WAVE_FRAMES)
    add_clip(walker, "Walk", walk, WALK_FRAMES)
    return walker
