# SPDX-License-Identifier: GPL-3.0-or-later
"""Renders one object with Cycles, in the right and wrong ways that people make maps."""

import tempfile
from pathlib import Path

import bpy
import cv2
import numpy as np

FRAME_SIZE = 128


def emission(texture, *, space="sRGB", interpolation="Linear", lit=False):
    """Shows an image file. Where that is transparent, so is the render: nothing behind shows."""
    material = bpy.data.materials.new("Texture")
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    image = nodes.new("ShaderNodeTexImage")
    image.image = bpy.data.images.load(str(texture))
    image.image.colorspace_settings.name = space
    image.interpolation = interpolation
    surface = nodes.new("ShaderNodeBsdfDiffuse" if lit else "ShaderNodeEmission")
    mix = nodes.new("ShaderNodeMixShader")
    links.new(image.outputs["Color"], surface.inputs[0])
    links.new(image.outputs["Alpha"], mix.inputs[0])
    links.new(nodes.new("ShaderNodeHoldout").outputs[0], mix.inputs[1])
    links.new(surface.outputs[0], mix.inputs[2])
    links.new(mix.outputs[0], nodes["Material Output"].inputs[0])
    return material


def gradient(size, **settings):
    """What UV Gradient makes, as a texture."""
    y, x = np.mgrid[:size, :size]
    with tempfile.TemporaryDirectory() as folder:
        cv2.imwrite(f"{folder}/gradient.png", np.dstack([0 * x + 255, y, x]).astype(np.uint8))
        material = emission(f"{folder}/gradient.png", **settings)
        material.node_tree.nodes["Image Texture"].image.pack()
    return material


class Studio:
    """The current scene, with the frames that go side by side on each sheet."""

    def __init__(self, frames):
        self.frames = frames
        self.scene = scene = bpy.context.scene
        scene.render.engine = "CYCLES"
        scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
        scene.cycles.diffuse_bounces = 0

        scene.world = bpy.data.worlds.new("World")
        scene.world.use_nodes = True
        self.sky = scene.world.node_tree.nodes["Background"].inputs["Color"]
        sun = bpy.data.objects.new("Sun", bpy.data.lights.new("Sun", "SUN"))
        sun.data.energy = 2
        sun.rotation_euler = (0.9, 0, 0.5)
        scene.collection.objects.link(sun)

        scene.view_layers[0].use_pass_uv = True
        scene.use_nodes = True
        nodes = scene.node_tree.nodes
        scene.node_tree.links.new(
            nodes["Render Layers"].outputs["UV"], nodes["Composite"].inputs[0]
        )

    def render(
        self,
        material,
        *,
        view="Raw",
        hard=False,
        scale=1,
        depth="8",
        transparent=False,
        dither=0,
        samples=64,
        seed=0,
        uv_pass=False,
    ):
        """A sheet in OpenCV's channel order."""
        scene, image = self.scene, self.scene.render.image_settings
        scene.view_layers[0].material_override = material
        scene.view_settings.view_transform = view
        scene.cycles.samples = 1 if hard else samples
        scene.cycles.filter_width = 0.01 if hard else 1.5
        scene.cycles.seed = seed
        scene.render.resolution_x = scene.render.resolution_y = FRAME_SIZE * scale
        scene.render.film_transparent = transparent
        scene.render.dither_intensity = dither
        scene.render.use_compositing = uv_pass
        self.sky.default_value = (0.3, 0.3, 0.3, 1) if transparent else (0, 0, 0, 1)
        image.file_format = "OPEN_EXR" if uv_pass else "PNG"
        image.color_mode = "RGBA" if transparent else "RGB"
        image.color_depth = "32" if uv_pass else depth

        frames = []
        with tempfile.TemporaryDirectory() as folder:
            for frame in self.frames:
                scene.frame_set(frame)
                scene.render.filepath = str(Path(folder, "frame" + scene.render.file_extension))
                bpy.ops.render.render(write_still=True)
                frames.append(cv2.imread(scene.render.filepath, cv2.IMREAD_UNCHANGED))
        return np.hstack(frames)

    def truth(self, material, **settings):
        """With a seed of its own, so that a map does not share its noise."""
        settings = {"samples": 512, "seed": 1} | settings
        return self.render(material, view="Standard", transparent=True, **settings)
