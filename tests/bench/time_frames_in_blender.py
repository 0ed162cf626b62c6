"""Run in Blender: save the median seconds, and processor seconds, of a frame in Cycles.

Arguments: the model, the meshes to draw with commas between, the frame's side, a file to write.
Blender is given every advantage: one sample a pixel, no bounces, and nothing saved.
"""

import statistics
import sys
import time
from pathlib import Path

import bpy

model, parts, side, result = sys.argv[-4:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=model, disable_bone_shape=True)
for each in bpy.data.objects:
    each.hide_render = each.type == "MESH" and each.name not in parts.split(",")

scene = bpy.context.scene
bpy.ops.object.light_add(type="SUN")
bpy.ops.object.camera_add(location=(0, -10, 1.2), rotation=(1.5708, 0, 0))
scene.camera = bpy.context.object
scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 3
scene.render.engine = "CYCLES"
scene.render.resolution_x = scene.render.resolution_y = int(side)
scene.render.use_persistent_data = scene.render.film_transparent = True
scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 1, 0, False

times, processor_times = [], []
for frame in range(25):
    start, used = time.perf_counter(), time.process_time()
    scene.frame_set(frame)
    bpy.ops.render.render()
    times.append(time.perf_counter() - start)
    processor_times.append(time.process_time() - used)
Path(result).write_text(f"{statistics.median(times)} {statistics.median(processor_times)}")
