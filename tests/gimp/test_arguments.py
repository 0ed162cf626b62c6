"""Each argument that is set has its effect, or gets a warning that names it."""

import pytest
from argument_support import STYLE, Stage, idle
from export_support import needs_models
from reference import PREFIX, STANDARD_ARGUMENTS
from release_support import settings_file

from gimp_support import Gimp, call

pytestmark = needs_models


def case(value, **needs):
    """Another value for an argument, and what else a call needs for it to matter."""
    return value, {name.replace("_", "-"): each for name, each in needs.items()}


LOOKUP = {
    "coordinates": case("scaled"),
    "skin-bounds": case("layer", skin="@patch"),
    "gradient-width": case(200, coordinates="scaled"),
    "gradient-height": case(200, coordinates="scaled"),
    "origin": case("bottom-left"),
    "coverage": case("none"),
    "edges": case("straight"),
    "transfer": case("srgb"),
    "repair": case("off"),
    "sampling": case("nearest"),
    "wrap": case("repeat", coordinates="texel", skin="@small_skin"),
    "downscale": case(2),
    "frame-width": case(4),
    "frame-height": case(4),
}
LOOK = {
    "style": case("pixel-art"),
    "outline": case("outer"),
    "bands": case(2, normals="@normals"),
    "light-angle": case(0.0, normals="@normals", bands=3),
    "light-height": case(10.0, normals="@normals", bands=3),
    "palette": case("@palette"),
    "colors": case(3),
    "shading": case("@shading"),
    "rendered-shading": case(False, map="@rendered"),
}
DRESSING = (LOOKUP | LOOK) | {
    "map": case("@other_map"),
    "skin": case("@other_skin"),
    "normals": case("@normals", bands=3),
    "each-layer": case(True, map="@layered_map"),
    "follow": case("image", skin="@patch"),
}
CAMERA = {
    "width": case(12),
    "height": case(12),
    "directions": case(2),
    "yaw": case(30.0),
    "pitch": case(30.0),
    "supersample": case(2),
    "depth": case("8"),
    "layout": case("layers"),
    "shading": case(True),
}
CASES = {
    "apply": DRESSING | {"destination": case("new-image"), "hide-inputs": case(False)},
    "batch": (LOOKUP | LOOK)
    | {
        "maps": case("@map_folder"),
        "skins": case("@small_skin_file"),
        "output": case("@elsewhere"),
        "name-pattern": case("{skin}.png"),
        "existing": case("skip", output="@used_folder"),
        "maps-are-frames": case(True, maps="@map_folder"),
        "skin-bounds": case("layer"),
        "wrap": case("repeat", coordinates="texel", skins="@small_skin_file"),
        "shading": case("@shading_file"),
        "rendered-shading": case(False, maps="@rendered_file"),
        "normals": case("@normals_file", bands=3),
        "bands": case(2, normals="@normals_file"),
        "light-angle": case(0.0, normals="@normals_file", bands=3),
        "light-height": case(10.0, normals="@normals_file", bands=3),
    },
    "character": {
        "source": case("@hero"),
        "character": case("@character"),
        "sheet": case("@drawn", source=None, sheet="@mirrored", recipe=""),
        "recipe": case('{"directions": 1, "height": 20}'),
    },
    "color-key": {"silhouette": case("@key_frames")},
    "export": DRESSING
    | {
        "output": case("@elsewhere"),
        "engine": case("godot"),
        "prefix": case("hero"),
        "contents": case("both"),
        "skins": case("@skin_file"),
        "clips": case(["walk=0-1"], frame_width=32, frame_height=32),
        "fps": case(5.0),
        "play-once": case(["default"]),
        "sockets": case(["hand=1,1"]),
        "cast": case("@cast"),
        "gear": case("separate", map="@geared"),
        "page-size": case(40, frame_width=32, frame_height=32),
    },
    "gradient": {
        "width": case(5),
        "height": case(5),
        "depth": case("16"),
        "origin": case("bottom-left"),
        "destination": case("new-image"),
    },
    "learn": {
        "sheets": case("@drawn_group"),
        "frame-width": case(100),
        "frame-height": case(96),
        "key-frames": case("1"),
        "key-count": case(5),
        "all-layers": case(True, key_frames="0"),
        "mirror": case(False, sheets="@mirrored", frame_width=40, key_frames="0"),
        "correction": case("@correction"),
        "open-skin": case(False),
    },
    "map-from-key": {
        "frames": case("@other_key"),
        "key": case("@other_key"),
        "each-layer": case(True),
    },
    "paint-back": LOOKUP
    | {name: (LOOK[name][0], {"painting": "@touched_up"}) for name in (*STYLE, "shading")}
    | {
        "map": case("@other_map"),
        "painting": case("@other_painting"),
        "skin": case("@small_skin"),
        "fill-gaps": case(False),
        "changes-only": case(False, painting="@touched_up"),
        "follow": case("image", skin="@patch", painting="@touched_up"),
        "bands": case(2, shading="@shading", painting="@touched_up"),
        "rendered-shading": case(False, map="@rendered", painting="@touched_up"),
    },
    "preview": DRESSING
    | {
        "frame-count": case(3, frame_width=32, frame_height=32),
        "fps": case(5.0, map="@rendered"),
        "animation": case("@other_gif"),
        "clip": case("Wave", map="@rendered"),
        "direction": case("n", map="@rendered"),
    },
    "render": CAMERA
    | {
        "model": case("@walker"),
        "clip": case("Up"),
        "fps": case(3.0, clip_frames=0),
        "frame-count": case(1),
        "clips": case(["Up"]),
        "play-once": case(["Walk"], model="@walker", clip="Walk"),
        "combine-clips": case(True),
        "clip-frames": case(3),
        "animations": case("@hero", model="@walker"),
        "in-place": case(True),
        "loop": case(["Right"]),
        "materials": case("shared"),
        "fit": case("all-clips"),
        "parts": case(["Sword"], model="@hero"),
        "gear": case(["Sword"], model="@hero"),
        "gear-off": case(["Sword"], model="@hero", gear=["Sword"]),
        "pivot": case("feet"),
        "pivot-x": case(0),
        "pivot-y": case(7),
        "pixels-per-unit": case(2.0),
        "open-skin": case(True),
        "skin-layout": case("paintable"),
        "skin-size": case(32, skin_layout="paintable", open_skin=True),
        "sequence": case(False, model="@numbered"),
        "normals": case(True),
        "shadow": case(True),
        "style": case("pixel-art"),
    },
    "template": LOOKUP
    | {
        "map": case("@other_map"),
        "width": case(40),
        "height": case(40),
        "each-layer": case(True, map="@layered_map"),
        "skin-bounds": case("layer"),
        "wrap": case("repeat", coordinates="texel", width=48, height=48),
    },
    "vat-bake": {
        "model": case("@numbered"),
        "output": case("@elsewhere"),
        "clips": case(["Up"]),
        "fps": case(3.0),
        "format": case("png8"),
        "mesh-format": case("fbx"),
        "normals": case(False),
        "max-width": case(2),
    },
    "vat-play": CAMERA
    | {
        "vat": case("@other_vat"),
        "clip": case("Turn"),
        "start": case(1),
        "end": case(2),
        "mode": case("ping-pong"),
        "speed": case(2.0),
        "scrub": case(0.5, mode="scrub"),
        "scale": case(0.5),
        "materials": case("shared", vat="@two_materials"),
        "texture": case("@texture", vat="@two_materials"),
    },
}

PAIR = {"map": "@map", "skin": "@skin"}
SMALL = {"width": 10, "height": 10}
CALLS = {
    "apply": PAIR,
    "batch": {"maps": "@map_file", "skins": "@skin_file", "output": "@out"},
    "character": {"image": "@canvas", "source": "@walker", "recipe": '{"directions": 1}'},
    "color-key": {"silhouette": "@key"},
    "export": PAIR | {"output": "@out", "engine": "web"},
    "gradient": {"image": "@canvas", "width": 4, "height": 4},
    "learn": {"sheets": "@drawn", "frame-width": 40, "frame-height": 48},
    "map-from-key": {"frames": "@key_frames", "key": "@key"},
    "paint-back": PAIR | {"painting": "@painting"},
    "preview": PAIR | {"animation": "@gif"},
    "render": SMALL | {"model": "@slider", "clip-frames": 2},
    "template": {"map": "@map"},
    "vat-bake": {"model": "@slider", "output": "@out"},
    "vat-play": SMALL | {"vat": "@vat"},
}

# A procedure, a mode, and the arguments whose cases are warned of in it.
MODES = [
    ("apply", {}, ""),
    ("apply", {"style": "pixel-art", "outline": "none", "sampling": "nearest"}, ""),
    ("batch", {}, "skin-bounds"),
    ("character", {}, ""),
    ("color-key", {}, ""),
    ("export", {"contents": "sprites"}, ""),
    ("export", {"contents": "shaders"}, "skins sockets gear page-size"),
    ("gradient", {}, ""),
    ("learn", {}, ""),
    ("map-from-key", {}, ""),
    ("paint-back", {}, "downscale light-angle light-height"),
    ("preview", {}, ""),
    ("render", {}, "animations"),
    ("template", {}, "skin-bounds"),
    ("vat-bake", {}, ""),
    ("vat-play", {}, ""),
]

# A procedure, a mode, and arguments that cannot apply in it.
GRADIENT = {"gradient-width": 100, "gradient-height": 100}
AIM = {"light-angle": 10.0, "light-height": 10.0}
FRAME = {"frame-width": 24, "frame-height": 24}
LAYERS = {"map": "@layered_map", "each-layer": True}
VOID = [
    ("apply", {"style": "pixel-art", "repair": "off"}, {"sampling": "bilinear"}),
    ("apply", {"coordinates": "texel"}, GRADIENT | {"normals": "@normals"}),
    ("apply", {"map": "@deep_map"}, GRADIENT | AIM | {"bands": 3}),
    (
        "apply",
        {"bands": 1, "normals": "@normals", "outline": "full"},
        AIM | {"shading": "@shading"},
    ),
    ("apply", {"normals": "@normals", "light-height": 90.0}, {"light-angle": 5.0}),
    ("apply", {"normals": "@normals", "light-angle": 5.0}, {"shading": "@shading"}),
    ("apply", {"shading": "@shading", "bands": 3}, {"normals": "@normals"}),
    ("apply", {"skin": "@patch", "follow": "image"}, {"skin-bounds": "layer"}),
    ("apply", {"map": "@geared"}, {"each-layer": True}),
    ("apply", LAYERS, FRAME),
    ("batch", {}, {"normals": "@normals_file", "skin-bounds": "layer"}),
    ("batch", {"bands": 1}, {"shading": "@shading_file"}),
    ("batch", {"maps": "@map_folder", "maps-are-frames": True, "colors": 4}, FRAME),
    ("export", {}, {"page-size": 16, "gear": "separate", "normals": "@normals"}),
    ("export", {"contents": "shaders"}, {"skins": "@small_skin_file"}),
    ("export", {"skin": None, "skins": "@skin_file"}, {"follow": "image", "gear": "separate"}),
    ("export", LAYERS | {"contents": "sprites"}, {"frame-width": 32, "frame-height": 32}),
    ("learn", {"sheets": "@drawn_group", "key-frames": "0"}, {"key-count": 3, "all-layers": True}),
    (
        "paint-back",
        {"changes-only": False},
        {"shading": "@shading", "colors": 3, "palette": "@palette"},
    ),
    ("preview", LAYERS, FRAME | {"frame-count": 1}),
    ("preview", {"map": "@rendered", "clip": "Wave"}, {"frame-count": 20}),
    ("render", {"clips": ["Up"]}, {"clip": "Right", "fps": 5.0, "combine-clips": True}),
    ("render", {}, {"loop": ["Up"], "play-once": ["Up"], "skin-size": 64, "sequence": False}),
    ("render", {"play-once": ["Right"]}, {"loop": ["Right"]}),
    ("render", {"model": "@hero"}, {"gear-off": ["Sword"]}),
    ("render", {"style": "pixel-art"}, {"supersample": 2, "depth": "8"}),
    ("render", {"skin-layout": "paintable"}, {"materials": "shared"}),
    ("render", {"pivot-x": 2, "pivot-y": 8, "pixels-per-unit": 2.0}, {"fit": "all-clips"}),
    (
        "render",
        {"model": "@still", "clip-frames": 0},
        {"clip": "a", "clip-frames": 3, "in-place": True, "combine-clips": True},
    ),
    ("vat-play", {}, {"scrub": 0.5}),
    ("vat-play", {"mode": "scrub"}, {"speed": 2.0}),
]


def name_mode(value):
    return "+".join(value) if isinstance(value, dict) else value


def test_every_argument_has_a_case():
    database = Gimp.get_pdb()
    registered = {
        name.removeprefix(PREFIX): {s.name for s in database.lookup_procedure(name).get_arguments()}
        - set(STANDARD_ARGUMENTS)
        for name in database.query_procedures(f"^{PREFIX}", *[".*"] * 7)
    }
    assert registered == {procedure: set(cases) for procedure, cases in CASES.items()}
    assert set(registered) == {procedure for procedure, _, _ in MODES}


def dressing_for(name, usual, changed):
    """How the sprite was dressed, so that just one of two calls of Paint Back knows its look."""
    known = usual if name == "rendered-shading" else changed
    return {key: known[key] for key in (*STYLE, "map", "skin", "shading", "follow") if key in known}


@pytest.mark.slow
@pytest.mark.parametrize(("procedure", "mode", "warned"), MODES, ids=name_mode)
def test_each_argument_changes_the_outcome_or_is_warned_of(tmp_path, procedure, mode, warned):
    base = CALLS[procedure] | mode
    known = {repr(base): Stage(tmp_path).outcome(procedure, base)[0]}
    again, report = Stage(tmp_path).outcome(procedure, base)
    assert again == known[repr(base)], "any argument would seem to have an effect"
    assert not idle(report)

    ignored, named = [], set()
    for name, (value, needs) in CASES[procedure].items():
        usual = base | needs
        if usual.get(name) == value:
            continue
        changed = usual | {name: value}
        dressing = dressing_for(name, usual, changed)
        if repr(usual) not in known or usual.get("painting") == "@touched_up":
            known[repr(usual)] = Stage(tmp_path, dressing).outcome(procedure, usual)[0]
        outcome, report = Stage(tmp_path, dressing).outcome(procedure, changed)
        if name in idle(report):
            named.add(name)
        elif outcome == known[repr(usual)]:
            ignored.append(name)
    assert (ignored, named) == ([], set(warned.split()))


@pytest.mark.parametrize(("procedure", "mode", "void"), VOID, ids=name_mode)
def test_arguments_that_cannot_apply_are_named(tmp_path, procedure, mode, void):
    usual = CALLS[procedure] | mode
    expected, quiet = Stage(tmp_path).outcome(procedure, usual)
    outcome, report = Stage(tmp_path).outcome(procedure, usual | void)
    assert (idle(quiet), idle(report)) == (set(), set(void))
    assert outcome == expected, "the warning is untrue"


@pytest.mark.parametrize(
    ("procedure", "partial"),
    [
        ("apply", {"outline": "full"}),
        ("export", {"sampling": "anisotropic", "colors": 4}),
    ],
    ids=name_mode,
)
def test_arguments_that_apply_in_part_are_named(tmp_path, procedure, partial):
    report = Stage(tmp_path).outcome(procedure, CALLS[procedure] | {"outline": "outer"} | partial)[
        1
    ]
    assert idle(report) == set(partial) and "does not apply" not in report


def test_values_behind_hidden_or_gray_widgets_are_not_warned_of(tmp_path):
    """The rate is gray, the sequence's box is hidden and the clip has none. The size shows."""
    model = Stage(tmp_path).slider.as_uri()
    remembered = f'''(model "{model}") (width 8) (height 8) (clip-frames 2) (clips 1 "Up")
        (fps 5) (sequence no) (clip "Right") (loop 1 "Right") (skin-size 64)'''
    settings_file("render").parent.mkdir(exist_ok=True)
    settings_file("render").write_text(remembered)
    try:
        report = call("render", Gimp.RunMode.WITH_LAST_VALS)[1]
    finally:
        settings_file("render").unlink()
    assert idle(report) == {"skin-size"}
