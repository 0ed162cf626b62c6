"""Prints the seconds that Blender takes for a 64 x 64 frame of a model, at its quickest.

Cycles takes one sample with no bounce, and keeps the scene between frames. The first frame, which
loads everything, is left out.
"""

import math
import sys
import time

import bpy

FRAMES = 8

model, folder = sys.argv[sys.argv.index("--") + 1 :]
bpy.data.objects.remove(bpy.data.objects["Cube"])
bpy.ops.import_scene.gltf(filepath=model)

scene = bpy.context.scene
scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 3
scene.camera.location, scene.camera.rotation_euler = (0, -8, 5.8), (math.radians(60), 0, 0)
scene.render.engine = "CYCLES"
scene.render.resolution_x = scene.render.resolution_y = 64
scene.render.film_transparent = scene.render.use_persistent_data = True
scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 1, 0, False
scene.render.filepath = f"{folder}/blender/"

ends = []
bpy.app.handlers.render_write.append(lambda *_: ends.append(time.perf_counter()))
scene.frame_start, scene.frame_end = 0, FRAMES
bpy.ops.render.render(animation=True)
print("RESULT", (ends[-1] - ends[0]) / FRAMES)
