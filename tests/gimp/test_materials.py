"""Models in their own skins look as their authors see them."""

import base64
import json

import numpy as np
import pytest
from model.builders import Fbx, Gltf
from model.looks import BLACK, BLUE, CLEAR, RED, WHITE, add_card, dress, render
from PIL import Image

from gimp_support import corpus

COLORS = {"red": RED, "blue": BLUE, "black": BLACK, "clear": CLEAR}
TEXTURE = {"index": 0}
TEXTURED = {"pbrMetallicRoughness": {"baseColorTexture": TEXTURE}}
CARD = "v 0 0 {z}\nv 1 0 {z}\nv 1 1 {z}\nv 0 1 {z}\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
CARD += "usemtl {name}\nf -4/-4 -3/-3 -2/-2 -1/-1\n"


def flat(*color):
    return {"pbrMetallicRoughness": {"baseColorFactor": [*color, 1]}}


def across(path, **options):
    """The colors in the middle of each quarter of the picture's width."""
    return [tuple(pixel) for pixel in dress(*render(path, **options)[:2])[16, 4::8]]


@pytest.mark.parametrize("folder", ["models", "models/exported"])
def test_shared_cases(folder):
    failures = []
    for case in json.loads(corpus(f"{folder}/cases.json").read_text()):
        options = case.get("options", {})
        if "animations" in options:
            options["animations"] = corpus(folder) / options["animations"]
        layer, skin, _ = render(corpus(folder) / case["model"], **options)
        pixels, report = dress(layer, skin, with_report=True)
        for place, color in case.get("pixels", {}).items():
            x, y = map(int, place.split(","))
            if tuple(pixels[y, x]) != COLORS[color]:
                failures.append((case["model"], place, tuple(pixels[y, x])))
        if "size" in case and list(pixels.shape[1::-1]) != case["size"]:
            failures.append((case["model"], pixels.shape))
        if case.get("quiet") and ("Warning" in report or "repaired" in report):
            failures.append((case["model"], report))
    assert failures == []


@pytest.mark.parametrize("layout", ["model", "paintable"])
@pytest.mark.parametrize(
    ("material", "texels", "expected"),
    [
        (TEXTURED, [(255, 0, 0, 0), (0, 0, 255, 90)], [RED, RED, BLUE, BLUE]),
        (
            TEXTURED | {"alphaMode": "MASK"},
            [(255, 0, 0, 140), (0, 0, 255, 120)],
            [RED, RED, WHITE, WHITE],
        ),
        (TEXTURED | {"alphaMode": "BLEND"}, [RED, (0, 0, 255, 20)], [RED, RED, WHITE, WHITE]),
        (
            {
                "pbrMetallicRoughness": {
                    "baseColorTexture": TEXTURE,
                    "baseColorFactor": [1, 0, 0.5, 1],
                }
            },
            [WHITE, RED],
            [(255, 0, 188, 255)] * 2 + [RED] * 2,
        ),
        (
            {"emissiveTexture": TEXTURE, "emissiveFactor": [1, 0, 1]},
            [RED, BLUE],
            [RED, RED, BLUE, BLUE],
        ),
        (flat(0, 0, 0) | {"emissiveFactor": [0, 0, 1]}, [RED], [BLUE] * 4),
    ],
)
def test_card_before_a_white_one(tmp_path, layout, material, texels, expected):
    model = Gltf(empty=True)
    model.paint(material, [texels], primitive=add_card(model, z=0.1))
    model.paint(flat(1, 1, 1), primitive=add_card(model))
    assert across(model.save(tmp_path / "a.gltf"), skin_layout=layout) == expected


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        (10497, [RED, BLUE, RED, BLUE]),
        (33071, [RED, BLUE, BLUE, BLUE]),
        (33648, [RED, BLUE, BLUE, RED]),
    ],
)
def test_wrap_modes_of_a_webp_texture(tmp_path, mode, expected):
    model = Gltf(empty=True)
    model.paint(TEXTURED, [[RED, BLUE]], primitive=add_card(model, repeats=2), kind="webp")
    model.document["samplers"] = [{"wrapS": mode}]
    model.document["textures"] = [{"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 0}}}]
    assert across(model.save(tmp_path / "a.gltf")) == expected


def test_one_side_of_a_mirrored_card(tmp_path):
    model = Gltf(empty=True)
    model.paint(flat(1, 0, 0), primitive=add_card(model, scale=[-1, 1, 1]))
    path = model.save(tmp_path / "a.gltf")
    assert across(path) == [RED] * 4
    assert across(path, yaw=180) == [CLEAR] * 4


@pytest.mark.parametrize(
    "hiding",
    [
        {"scale": [0, 0, 0]},
        {"scale": [1e-4] * 3},
        {"extensions": {"KHR_node_visibility": {"visible": False}}},
    ],
)
def test_hidden_part_does_not_count_for_framing(tmp_path, hiding):
    model = Gltf(empty=True)
    model.paint(flat(1, 0, 0), primitive=add_card(model))
    add_card(model, translation=[40, 0, 0], **hiding)
    assert across(model.save(tmp_path / "a.gltf")) == [RED] * 4


@pytest.mark.parametrize(
    ("lines", "texels", "expected"),
    [
        ("Kd 0.8 0.8 0.8\nmap_Kd C:\\art\\a.png", [RED, BLUE], [RED, RED, BLUE, BLUE]),
        ("Kd 1 0 0\nmap_Kd a.png", [WHITE, BLUE], [RED, RED, BLACK, BLACK]),
        ("map_Kd -s 2 1 1 -o 0.5 0 0 a.png", [RED, BLUE], [BLUE, RED, BLUE, RED]),
        ("map_Kd a.png", [RED, CLEAR], [RED, RED, WHITE, WHITE]),
        ("map_Kd a.png", [(255, 0, 0, 90), (0, 0, 255, 140)], [RED, RED, BLUE, BLUE]),
        ("Kd 0 0 1\nmap_d a.png", [BLACK, WHITE], [WHITE, WHITE, BLUE, BLUE]),
        ("map_Kd a.png\nmap_d a.png", [BLACK, WHITE], [BLACK, BLACK, WHITE, WHITE]),
        ("Kd 0 0 1\nmap_d a.png", [RED, BLUE], [BLUE] * 4),
        ('map_Kd "A.png" ', [RED, BLUE], [RED, RED, BLUE, BLUE]),
        ("Kd 0 0 0\nmap_Ke a.png", [RED, BLUE], [RED, RED, BLUE, BLUE]),
    ],
)
def test_obj_materials(tmp_path, lines, texels, expected):
    (tmp_path / "textures").mkdir()
    Image.fromarray(np.array([texels], np.uint8)).save(tmp_path / "textures/a.png")
    (tmp_path / "a.mtl").write_text(
        f"newmtl Front\n{lines}\nnewmtl Back\nKd 1 1 1\n", newline="\r\n"
    )
    cards = CARD.format(z=0.1, name="Front") + CARD.format(z=0, name="Back")
    (tmp_path / "a.obj").write_text("mtllib a.mtl\n" + cards)
    assert across(tmp_path / "a.obj") == expected


def test_a_library_with_a_byte_order_mark_keeps_its_first_material(tmp_path):
    (tmp_path / "a.mtl").write_text("newmtl Front\nKd 1 0 0\n", encoding="utf-8-sig")
    (tmp_path / "a.obj").write_text("mtllib a.mtl\n" + CARD.format(z=0, name="Front"))
    assert across(tmp_path / "a.obj") == [RED] * 4


def save_image(path, *texels):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.array([texels], np.uint8)).save(path)
    return path


def add_texture(model, material, slot, path):
    body = f'RelativeFilename: "{path}"'
    return model.add("Texture", "Texture::", "", body, material, slot)


@pytest.mark.parametrize(
    ("stated", "actual"),
    [
        ("D:\\art\\Coat.psd", "Textures/coat.png"),
        ("COAT.PNG", "coat.png"),
        ("old/coat.png", "a.fbm/coat.png"),
        ("coat.tga", "../textures/Coat.png"),
    ],
)
def test_fbx_texture_is_found(tmp_path, stated, actual):
    (tmp_path / "models").mkdir()
    save_image(tmp_path / "models" / actual, RED, BLUE)
    model = Fbx()
    node = model.node("Card", {})
    model.card(node)
    add_texture(model, model.material(node, {}), "DiffuseColor", stated)
    assert across(model.save(tmp_path / "models/a.fbx")) == [RED, RED, BLUE, BLUE]


def test_fbx_texture_without_a_name_that_is_linked_to_everything(tmp_path):
    content = base64.b64encode(save_image(tmp_path / "unused.png", RED, BLUE).read_bytes())
    model = Fbx()
    node = model.node("Card", {})
    model.card(node)
    material = model.material(node, {"EmissiveFactor": 0})
    texture = add_texture(model, material, "DiffuseColor", "")
    model.link(texture, material, "TransparencyFactor")
    model.add("Video", "Video::", "Clip", f'Content: ,\n"{content.decode()}"', texture)
    add_texture(model, material, "EmissiveColor", save_image(tmp_path / "glow.png", WHITE).name)
    assert across(model.save(tmp_path / "a.fbx")) == [RED, RED, BLUE, BLUE]


def test_fbx_instances_keep_their_materials(tmp_path):
    model = Fbx()
    left = model.node("Left", {"Lcl Scaling": (1, 2, 1)})
    right = model.node("Right", {"Lcl Scaling": (1, 2, 1), "Lcl Translation": (1, 0, 0)})
    model.link(model.card(left), right)
    model.material(left, {"DiffuseColor": (1, 0, 0)})
    model.material(right, {"DiffuseColor": (0, 0, 1)})
    assert across(model.save(tmp_path / "a.fbx")) == [RED, RED, BLUE, BLUE]


@pytest.mark.parametrize("layout", ["model", "paintable"])
def test_fbx_object_that_only_a_clip_shows(tmp_path, layout):
    model = Fbx()
    body = model.node("Body", {})
    flash = model.node("Flash", {"Visibility": 0, "Lcl Translation": (0, 0, 0.1)})
    for node, slot in (body, "a.png"), (flash, "b.png"):
        model.card(node)
        add_texture(model, model.material(node, {}), "DiffuseColor", slot)
    save_image(tmp_path / "a.png", WHITE)
    save_image(tmp_path / "b.png", RED, BLUE)
    model.animate(flash, "Visibility", "Visibility", [0, 1, 1], flags=2)
    path = model.save(tmp_path / "a.fbx")
    colors = across(path, skin_layout=layout, fps=1, frame_count=2)
    assert colors == [WHITE] * 4 + [RED, RED, BLUE, BLUE]


def test_faint_pane_shows_only_where_nothing_is_behind_it(tmp_path):
    model = Gltf(empty=True)
    pane = {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 0.4]}, "alphaMode": "BLEND"}
    model.paint(pane, primitive=add_card(model, z=0.1))
    model.paint(flat(1, 0, 0), primitive=add_card(model, scale=[0.5, 1, 1]))
    assert across(model.save(tmp_path / "a.gltf")) == [RED, RED] + [(0, 0, 255, 102)] * 2


@pytest.mark.parametrize(("sampler", "is_crisp"), [({"magFilter": 9728}, True), ({}, False)])
def test_pixel_texture_stays_crisp_when_supersampled(tmp_path, sampler, is_crisp):
    model = Gltf(empty=True).paint(TEXTURED, [[RED, BLUE]])
    add_card(model)["material"] = 0
    model.document["samplers"] = [sampler]
    model.document["textures"][0]["sampler"] = 0
    colors = across(model.save(tmp_path / "a.gltf"), supersample=4)
    assert (colors == [RED, RED, BLUE, BLUE]) == is_crisp


@pytest.mark.parametrize(("extension", "yaw"), [("VRM", 180), ("VRMC_vrm", 0)])
def test_avatar_faces_the_viewer(tmp_path, extension, yaw):
    model = Gltf(empty=True)
    model.paint(flat(1, 0, 0), primitive=add_card(model))
    model.document |= {"extensions": {extension: {}}, "extensionsRequired": [extension]}
    path = model.save(tmp_path / "a.vrm")
    assert across(path, yaw=yaw) == [RED] * 4
    assert across(path, yaw=180 - yaw) == [CLEAR] * 4


def test_fbx_flat_color_without_uvs(tmp_path):
    model = Fbx()
    node = model.node("Sail", {})
    layers = 'LayerElementMaterial: 0 {\nMappingInformationType: "AllSame"\n'
    layers += f'ReferenceInformationType: "IndexToDirect"\n{model.array("Materials", [0])}}}\n'
    layers += 'Layer: 0 {\nLayerElement: {\nType: "LayerElementMaterial"\nTypedIndex: 0\n}\n}'
    square = model.array("Vertices", [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0])
    square += model.array("PolygonVertexIndex", [0, 1, 2, -4])
    model.add("Geometry", "Geometry::", "Mesh", square + layers, node)
    color = 'ShadingModel: "phong"\nProperties70: {\nP: "DiffuseColor", "Color", "", "A",0,0,1\n}'
    model.add("Material", "Material::Cloth", "", color, node)
    assert across(model.save(tmp_path / "a.fbx")) == [BLUE] * 4


@pytest.mark.parametrize("kind", ["png", "jpg", "tga", "bmp", "gif", "tif", "webp"])
def test_texture_cut_in_half_is_named(tmp_path, kind):
    texture = tmp_path / f"a.{kind}"
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (64, 64, 3), np.uint8)).save(texture)
    (tmp_path / "a.mtl").write_text(f"newmtl Coat\nmap_Kd {texture.name}\n")
    (tmp_path / "a.obj").write_text("mtllib a.mtl\n" + CARD.format(z=0, name="Coat"))
    assert "cannot be read" not in render(tmp_path / "a.obj")[2]
    texture.write_bytes(texture.read_bytes()[: texture.stat().st_size // 2])
    assert "texture of “Coat” cannot be read" in render(tmp_path / "a.obj")[2]


def test_what_is_dropped_is_named(tmp_path):
    model = Gltf(empty=True)
    card = add_card(model)
    card["attributes"]["COLOR_0"] = model.accessor([(1, 0, 0)] * 6)
    glass = {"KHR_materials_transmission": {"transmissionFactor": 1}}
    model.paint({"name": "Visor", "extensions": glass}, primitive=card)
    add_card(model)["mode"] = 1
    report = render(model.save(tmp_path / "a.gltf"))[2]
    for cause in "vertex colors", "“Visor” is glass", "lines are not drawn":
        assert cause in report


def test_numbered_obj_file_alone(tmp_path):
    (tmp_path / "crate1.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    (tmp_path / "crate2.obj").write_text("v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n")
    assert "frames of one clip" in render(tmp_path / "crate2.obj", frame_count=0)[2]
    for sequence, expected in (True, [255, 255, 0, 0]), (False, [0, 0, 255, 255]):
        covered = [pixel[3] for pixel in across(tmp_path / "crate2.obj", sequence=sequence)]
        assert covered == expected
