# SPDX-License-Identifier: GPL-3.0-or-later
"""Renders the maps, skins and true pictures that cases.json lists.

build-aux/enter --test blender --background --python tests/renders/make.py
"""

import os
import sys
from pathlib import Path

os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"
HERE = Path(__file__).resolve().parent
SAMPLE = HERE.parents[1] / "sample"
sys.path += [str(HERE), str(SAMPLE)]

import bpy  # noqa: E402
import cv2  # noqa: E402
import numpy as np  # noqa: E402
from build import add_camera  # noqa: E402
from rig import make_walker  # noqa: E402
from skinmap_setup import gradient_material, white_material  # noqa: E402
from studio import Studio, emission, gradient  # noqa: E402


def save(name, pixels):
    path = HERE / name
    path.parent.mkdir(exist_ok=True)
    assert cv2.imwrite(str(path), pixels, [cv2.IMWRITE_PNG_COMPRESSION, 9])


def skin(name, **settings):
    return emission(HERE / "skins" / f"{name}.png", **settings)


def make_skins():
    save("skins/128.png", cv2.imread(str(SAMPLE / "skins/ranger.png")))
    robot = cv2.imread(str(SAMPLE / "skins/robot.png"))
    save("skins/256.png", cv2.resize(robot, (256, 256), interpolation=cv2.INTER_CUBIC))

    random = np.random.default_rng(1)
    yarns = np.array([(40, 30, 190), (70, 110, 20), (90, 30, 20), (225, 240, 250), (40, 200, 240)])
    threads = yarns[np.repeat(random.integers(0, 5, 1024), random.integers(2, 14, 1024))[:1024]]
    save("skins/plaid.png", ((threads[:, None] + threads[None]) // 2).astype(np.uint8))

    y, x = np.mgrid[:256, :256]
    row, column = y // 64, (x + y // 64 % 2 * 64) % 256 // 128
    bricks = random.integers((30, 60, 150), (110, 150, 250), (4, 2, 3))[row, column]
    bricks[(y % 64 < 10) | ((x + row % 2 * 64) % 128 < 10)] = (215, 225, 230)
    save("skins/bricks.png", bricks.astype(np.uint8))

    # Opaque, half clear and clear stripes; the green under the clear ones must never show.
    glass = np.dstack([255 - y, x // 2 + 60, y, np.choose((x + y) // 32 % 4, (255, 128, 255, 0))])
    glass[glass[..., 3] == 0] = (0, 255, 0, 0)
    save("skins/glass.png", glass.astype(np.uint8))


def render_walker():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    make_walker()
    add_camera(bpy.context.scene)
    studio = Studio(frames=(0, 5))
    data, color = gradient(256, space="Non-Color"), gradient(256, space="sRGB")
    exact = gradient_material()

    for size in 128, 256:
        texels = gradient(size, space="Non-Color", interpolation="Closest")
        save(f"maps/hard-{size}.png", studio.render(texels, hard=True))
        texels = skin(size, interpolation="Closest")
        save(f"truth/hard-{size}.png", studio.truth(texels, hard=True, seed=0))
        save(f"maps/antialiased-{size}.png", studio.render(gradient(size, space="Non-Color")))

    for name, material, settings in (
        ("transparent-film-256", data, {"transparent": True}),
        ("srgb-edges-256", color, {"view": "Standard"}),
        ("srgb-view-256", data, {"view": "Standard"}),
        ("linearized-256", color, {}),
        ("dithered-256", data, {"dither": 1}),
        ("agx-256", color, {"view": "AgX"}),
        ("filmic-256", color, {"view": "Filmic"}),
        ("antialiased-16bit", exact, {"depth": "16"}),
        ("double-256", data, {"hard": True, "scale": 2}),
        ("quadruple-256", data, {"hard": True, "scale": 4}),
        ("quadruple-16bit", exact, {"hard": True, "scale": 4, "depth": "16"}),
    ):
        save(f"maps/{name}.png", studio.render(material, **settings))

    film = cv2.imread(str(HERE / "maps/transparent-film-256.png"), cv2.IMREAD_UNCHANGED)
    save("maps/straight-coverage-256.png", film[..., [3, 1, 2]])
    plain = cv2.imread(str(HERE / "maps/antialiased-256.png"))
    _, jpeg = cv2.imencode(".jpg", plain, [cv2.IMWRITE_JPEG_QUALITY, 90])
    save("maps/jpeg-256.png", cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    cv2.imwrite(str(HERE / "maps/uv-pass.exr"), studio.render(exact, uv_pass=True))
    save("maps/shading.png", studio.truth(white_material(), seed=2))

    for name in "128", "256", "plaid":
        save(f"truth/{name}.png", studio.truth(skin(name)))
    save("truth/lit-256.png", studio.truth(skin("256", lit=True)))


def stage_shape(add, *, tiles=(1, 1), subdivisions=0):
    """A shape in two attitudes."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add(location=(0, 0, 1))
    shape = bpy.context.object
    shape.scale = (0.8,) * 3
    shape.modifiers.new("Smooth", "SUBSURF").render_levels = subdivisions
    for loop in shape.data.uv_layers[0].data:
        loop.uv = np.multiply(loop.uv, tiles)
    for frame, turn in enumerate([(0.5, 0, 0), (-0.3, 0.6, -1.9)]):
        shape.rotation_euler = turn
        shape.keyframe_insert("rotation_euler", frame=frame)
    add_camera(bpy.context.scene)
    return Studio(frames=(0, 1))


def render_shape(name, add, skins, *, tiles=(1, 1), subdivisions=0):
    studio = stage_shape(add, tiles=tiles, subdivisions=subdivisions)
    save(f"maps/{name}-256.png", studio.render(gradient(256, space="Non-Color")))
    save(f"maps/{name}-16bit.png", studio.render(gradient_material(), depth="16"))
    if tiles != (1, 1):
        cv2.imwrite(str(HERE / f"maps/{name}-uv-pass.exr"), studio.render(None, uv_pass=True))
    for each in skins:
        save(f"truth/{name}-{each}.png", studio.truth(skin(each)))


def render_cube():
    """Few faces, and a curve that the edges do not give away."""
    studio = stage_shape(lambda **place: bpy.ops.mesh.primitive_cube_add(size=1.5, **place))
    data = gradient(256, space="Non-Color")
    save("maps/cube-srgb-film-256.png", studio.render(data, view="Standard", transparent=True))
    save("truth/cube-256.png", studio.truth(skin("256")))


def render_shards():
    """Each face is an island."""
    studio = stage_shape(bpy.ops.mesh.primitive_monkey_add)
    bpy.ops.uv.lightmap_pack(PREF_CONTEXT="ALL_FACES")
    save("maps/shards-256.png", studio.render(gradient(256, space="Non-Color")))


def main():
    make_skins()
    render_walker()
    mesh = bpy.ops.mesh
    render_shape("suzanne", mesh.primitive_monkey_add, ["256", "plaid"], subdivisions=2)
    render_shape("torus", mesh.primitive_torus_add, ["bricks"], tiles=(4, 1), subdivisions=1)
    render_shape("sphere", mesh.primitive_uv_sphere_add, ["glass", "plaid"], subdivisions=1)
    render_cube()
    render_shards()


if __name__ == "__main__":
    main()
