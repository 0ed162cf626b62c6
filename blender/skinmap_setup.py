# SPDX-License-Identifier: GPL-3.0-or-later
"""Sets Blender up to render placement maps for Skinmap.

Open this file in Blender's Text Editor and press Run Script. It adds three scenes that share the
current scene's objects, camera and animation: they render the map, its normals and a shading pass.
Your own scene, its settings and its materials stay as they are. Running it again replaces them.
"""

import bpy

# The map is this many times the size of the sprite: give Apply Skin the same number as Downscale.
SUPERSAMPLE = 4

# A custom property that leads from a scene made here to the scene that it was made from.
SOURCE = "skinmap_source"
# A custom property that marks the materials made here.
MADE_HERE = "skinmap"


def new_material(name: str) -> bpy.types.Material:
    """A material with nothing but its output node."""
    material = bpy.data.materials.new(name)
    material[MADE_HERE] = True
    material.use_nodes = True
    material.node_tree.nodes.clear()
    material.node_tree.nodes.new("ShaderNodeOutputMaterial")
    return material


def gradient_material() -> bpy.types.Material:
    """Emits (u, 1 - v, 1). Unlike an image, nodes have no color space to get wrong."""
    material = new_material("Skinmap Gradient")
    nodes, links = material.node_tree.nodes, material.node_tree.links
    output = nodes[0]
    coordinates = nodes.new("ShaderNodeTexCoord")
    tile = nodes.new("ShaderNodeVectorMath")
    tile.operation = "FRACTION"
    flip = nodes.new("ShaderNodeVectorMath")
    flip.operation = "MULTIPLY_ADD"
    flip.inputs[1].default_value = (1, -1, 0)
    flip.inputs[2].default_value = (0, 1, 1)
    emission = nodes.new("ShaderNodeEmission")

    links.new(coordinates.outputs["UV"], tile.inputs[0])
    links.new(tile.outputs[0], flip.inputs[0])
    links.new(flip.outputs[0], emission.inputs[0])
    links.new(emission.outputs[0], output.inputs[0])
    for column, node in enumerate((coordinates, tile, flip, emission, output)):
        node.location = (200 * column, 0)
    return material


def normals_material() -> bpy.types.Material:
    """Emits (n + 1) / 2 in the camera's axes: x right, y up, z to the viewer."""
    material = new_material("Skinmap Normals")
    nodes, links = material.node_tree.nodes, material.node_tree.links
    output = nodes[0]
    geometry = nodes.new("ShaderNodeNewGeometry")
    turn = nodes.new("ShaderNodeVectorTransform")
    turn.vector_type, turn.convert_from, turn.convert_to = "NORMAL", "WORLD", "CAMERA"
    encode = nodes.new("ShaderNodeVectorMath")
    encode.operation = "MULTIPLY_ADD"
    encode.inputs[1].default_value = (0.5, 0.5, -0.5)  # a shader's camera looks along +z
    encode.inputs[2].default_value = (0.5, 0.5, 0.5)
    emission = nodes.new("ShaderNodeEmission")

    links.new(geometry.outputs["Normal"], turn.inputs[0])
    links.new(turn.outputs[0], encode.inputs[0])
    links.new(encode.outputs[0], emission.inputs[0])
    links.new(emission.outputs[0], output.inputs[0])
    for column, node in enumerate((geometry, turn, encode, emission, output)):
        node.location = (200 * column, 0)
    return material


def white_material() -> bpy.types.Material:
    material = new_material("Skinmap White")
    nodes = material.node_tree.nodes
    output = nodes[0]
    diffuse = nodes.new("ShaderNodeBsdfDiffuse")
    diffuse.inputs[0].default_value = (1, 1, 1, 1)
    diffuse.location = (-200, 0)
    material.node_tree.links.new(diffuse.outputs[0], output.inputs[0])
    return material


def copy_scene(
    source: bpy.types.Scene, kind: str, material: bpy.types.Material, view_transform: str
) -> bpy.types.Scene:
    """A linked copy that draws everything in one material and saves it with no effect added."""
    scene = source.copy()
    scene.name = f"Skinmap {kind} ({source.name})"
    scene[SOURCE] = source
    scene.use_fake_user = True  # a copy has no user, and Blender shows it in red as unused
    # Keys on the scene's own settings, such as exposure, would undo what is set below.
    scene.animation_data_clear()
    for layer in scene.view_layers:
        layer.material_override = material
        layer.samples = 0

    render = scene.render
    render.engine = "CYCLES"  # EEVEE ignores the material override
    render.dither_intensity = 0
    render.use_compositing = render.use_sequencer = render.use_freestyle = False
    render.use_motion_blur = render.use_stamp = False
    render.film_transparent = True
    render.filepath = f"//skinmap/{bpy.path.clean_name(source.name)}/{kind.lower()}/"
    render.use_overwrite = render.use_file_extension = True

    image = render.image_settings
    if hasattr(image, "media_type"):  # from Blender 5 on, this limits the formats
        image.media_type = "IMAGE"
    image.file_format = "PNG"
    image.color_mode = "RGBA"
    image.color_depth = "16"
    image.color_management = "FOLLOW_SCENE"

    scene.display_settings.display_device = "sRGB"
    view = scene.view_settings
    view.view_transform = view_transform
    view.look = "None"
    view.exposure = 0
    view.gamma = 1
    view.use_curve_mapping = False
    if hasattr(view, "use_white_balance"):  # from Blender 4.3 on
        view.use_white_balance = False
    return scene


def make_data_scene(
    source: bpy.types.Scene, kind: str, material: bpy.types.Material, supersample: int
) -> bpy.types.Scene:
    """A scene that stores what the material emits, unblended and unchanged."""
    scene = copy_scene(source, kind, material, "Raw")
    scene.world = None  # a world's fog would tint the coordinates

    render = scene.render
    # Rounded as Blender rounds the sprite's size, so that the map is a whole multiple of it.
    render.resolution_x = render.resolution_x * render.resolution_percentage // 100 * supersample
    render.resolution_y = render.resolution_y * render.resolution_percentage // 100 * supersample
    render.resolution_percentage = 100

    # One ray through the middle of each pixel never blends two coordinates.
    cycles = scene.cycles
    cycles.samples = 1
    cycles.pixel_filter_type = "BLACKMAN_HARRIS"  # the box filter ignores the width
    cycles.filter_width = 0.01
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    cycles.film_exposure = 1
    cycles.sample_clamp_direct = 0
    return scene


def make_map_scene(source: bpy.types.Scene, supersample: int = SUPERSAMPLE) -> bpy.types.Scene:
    return make_data_scene(source, "Map", gradient_material(), supersample)


def make_shading_scene(source: bpy.types.Scene) -> bpy.types.Scene:
    scene = copy_scene(source, "Shading", white_material(), "Standard")
    # Light that bounced off a white model would be too bright for any real skin.
    scene.cycles.diffuse_bounces = 0
    scene.cycles.samples = min(scene.cycles.samples, 128)
    if not has_denoiser():
        scene.cycles.use_denoising = False
    return scene


def has_denoiser() -> bool:
    """Some Linux distributions build Cycles without one, and then a denoised render fails."""
    import _cycles

    return bool(_cycles.with_openimagedenoise)


def remove_earlier_scenes(source: bpy.types.Scene) -> None:
    for scene in [scene for scene in bpy.data.scenes if scene.get(SOURCE) == source]:
        bpy.data.scenes.remove(scene)
    for material in [each for each in bpy.data.materials if each.get(MADE_HERE)]:
        if material.users == 0:
            bpy.data.materials.remove(material)


def find_problems(scene: bpy.types.Scene) -> list[str]:
    """What would spoil the map, and cannot be mended without changing the user's own objects."""
    problems = []
    if scene.camera is None:
        problems.append("The scene has no camera. Add one and run this again.")
    elif scene.camera.type == "CAMERA" and scene.camera.data.dof.use_dof:
        problems.append(f"Turn off Depth of Field on “{scene.camera.name}”: it scatters the map.")
    for each in scene.objects:
        if each.hide_render or not each.visible_camera or each.is_holdout:
            continue
        if each.type == "MESH" and not each.data.uv_layers:
            problems.append(f"“{each.name}” has no UV map. Unwrap it, or hide it in renders.")
        elif each.type == "LIGHT" and each.data.type == "AREA":
            problems.append(f"Turn off Ray Visibility ▸ Camera on the light “{each.name}”.")
    return problems


def tell(lines: list[str]) -> None:
    def draw(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
        for line in lines:
            menu.layout.label(text=line, translate=False)

    print(*lines, sep="\n")
    if not bpy.app.background:
        bpy.context.window_manager.popup_menu(draw, title="Skinmap")


def main() -> None:
    source = bpy.context.scene.get(SOURCE) or bpy.context.scene
    window = bpy.context.window
    if window:
        window.scene = source
    remove_earlier_scenes(source)
    map_scene = make_map_scene(source)
    normals_scene = make_data_scene(source, "Normals", normals_material(), SUPERSAMPLE)
    shading_scene = make_shading_scene(source)
    if window:
        window.scene = map_scene
    tell(
        [
            f"Render “{map_scene.name}”, and “{shading_scene.name}” if you want lighting.",
            f"For pixel art whose light you can aim, render “{normals_scene.name}”.",
            f"In GIMP's Apply Skin, set Downscale to {SUPERSAMPLE}.",
            *find_problems(source),
        ]
    )


if __name__ == "__main__":
    main()
