# SPDX-License-Identifier: CC0-1.0
"""Builds the sample's models, map and skins: blender --background --python sample/build.py"""

import struct
import sys
import tempfile
import zlib
from math import radians
from pathlib import Path

import bpy
import numpy as np
from mathutils import Euler, Vector

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE), str(HERE.parent / "blender")]

from axe import make_axe  # noqa: E402
from hero import make_hero, paint_hero  # noqa: E402
from paint import OUTFITS, paint  # noqa: E402
from rig import FPS, WALK_FRAMES, add_object, make_walker  # noqa: E402
from shape import SKIN_SIZE  # noqa: E402
from skinmap_setup import make_map_scene  # noqa: E402

FRAME_SIZE = 128
COLUMNS, ROWS = 4, 2
FRAME_STEP = WALK_FRAMES // (COLUMNS * ROWS)


def write_png(path: Path, pixels: np.ndarray, comment: str = "") -> None:
    """Writes 8-bit RGB or RGBA without the color chunks that Blender's own writer adds."""
    height, width, channels = pixels.shape
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2 if channels == 3 else 6, 0, 0, 0)),
        *([(b"tEXt", b"Comment\0" + comment.encode())] if comment else []),
        (b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels), 9)),
        (b"IEND", b""),
    ]
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + b"".join(
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
            for kind, data in chunks
        )
    )


def dress(meshes: list[bpy.types.Object], skin: Path) -> None:
    material = bpy.data.materials.new("Skin")
    material.use_nodes = True
    surface = material.node_tree.nodes["Principled BSDF"]
    surface.inputs["Roughness"].default_value = 1
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(str(skin))
    material.node_tree.links.new(texture.outputs["Color"], surface.inputs["Base Color"])
    for mesh in meshes:
        mesh.data.materials.append(material)


def add_camera(scene: bpy.types.Scene) -> None:
    """A three-quarter view, in which the walker heads to the right."""
    camera = scene.camera = add_object("Camera", bpy.data.cameras.new("Camera"))
    camera.data.type = "ORTHO"
    camera.data.ortho_scale = 2.28
    camera.rotation_euler = turn = Euler((radians(79), 0, radians(-45)))
    camera.location = Vector((0, 0, 0.99)) + turn.to_quaternion() @ Vector((0, 0, 10))
    scene.render.resolution_x = scene.render.resolution_y = FRAME_SIZE


def render_texel_map(scene: bpy.types.Scene, frame: int) -> np.ndarray:
    scene.frame_set(frame)
    with tempfile.TemporaryDirectory() as folder, bpy.context.temp_override(scene=scene):
        scene.render.filepath = f"{folder}/frame.exr"
        scene.render.image_settings.file_format = "OPEN_EXR"
        scene.render.image_settings.color_depth = "32"
        bpy.ops.render.render(write_still=True)
        pixels = np.array(bpy.data.images.load(scene.render.filepath).pixels)
    pixels = pixels.reshape(FRAME_SIZE, FRAME_SIZE, 4)[::-1, :, :3]
    return (pixels * (SKIN_SIZE, SKIN_SIZE, 255)).astype(np.uint8)


def write_map(path: Path) -> None:
    scene = make_map_scene(bpy.context.scene, supersample=1)
    frames = [render_texel_map(scene, frame) for frame in range(0, WALK_FRAMES, FRAME_STEP)]
    sheet = np.vstack([np.hstack(frames[row * COLUMNS :][:COLUMNS]) for row in range(ROWS)])
    record = (
        f"skinmap-sheet version=1 width={sheet.shape[1]} height={sheet.shape[0]} "
        f"frame-width={FRAME_SIZE} frame-height={FRAME_SIZE} frame-count={len(frames)} "
        f"supersample=1 fps={FPS / FRAME_STEP:g}"
    )
    write_png(path, sheet, record)


def build_walker() -> None:
    skins = [HERE / "skins" / f"{outfit.__name__}.png" for outfit in OUTFITS]
    for path, outfit in zip(skins, OUTFITS, strict=True):
        write_png(path, paint(outfit))

    bpy.ops.wm.read_factory_settings(use_empty=True)
    dress([make_walker()], skins[0])
    add_camera(bpy.context.scene)
    write_map(HERE / "walker-map.png")
    bpy.ops.export_scene.gltf(filepath=str(HERE / "walker.glb"), use_active_scene=True)


def build_hero() -> None:
    skins = [HERE / "hero-skins" / f"{outfit.__name__}.png" for outfit in OUTFITS]
    for path, outfit in zip(skins, OUTFITS, strict=True):
        write_png(path, paint_hero(outfit))

    bpy.ops.wm.read_factory_settings(use_empty=True)
    dress(make_hero(), skins[0])
    bpy.ops.export_scene.gltf(filepath=str(HERE / "hero.glb"), use_active_scene=True)


def build_axe() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    make_axe()
    bpy.ops.export_scene.gltf(filepath=str(HERE / "axe.glb"), use_active_scene=True)


if __name__ == "__main__":
    build_walker()
    build_hero()
    build_axe()
