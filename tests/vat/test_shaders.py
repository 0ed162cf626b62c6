"""Each engine's shader is executed, and must put every vertex where the core does."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from engine_support import glsl_program, run_godot, set_unity_texture, unity_program
from vat.support import WALKER, bake, play, read_image, read_mesh

MODES = ["loop", "ping-pong", "scrub"]
FPS = 6  # The clips are then frames 0 to 4 and 5 to 13.
TOLERANCE = 2e-6  # model units; the walker is about 2 high

# What differs from the defaults, and a time in frames
CASES = [
    ({}, 2.3),
    ({}, 4.5),
    ({}, 13.4),
    ({"start": 5, "end": 11, "speed": 1.5, "scale": 0.5}, 4.3),
    ({"start": 7, "speed": -1}, 30.2),
    ({"end": 4}, 7.6),
    ({"start": 5}, 8.5),
    ({"start": 3, "end": 3}, 1.5),
    ({"mode": "ping-pong"}, 17.7),
    ({"mode": "ping-pong", "start": 1, "end": 3, "speed": 0.7}, 9.1),
    ({"mode": "ping-pong", "start": 2, "end": 2}, 0.5),
    ({"mode": "scrub", "scrub": 0.63}, 5.0),
    ({"mode": "scrub", "scrub": 1.0, "start": 5, "end": 9, "scale": 2}, 0.0),
]


@pytest.fixture(scope="module", params=["exr", "classic"])
def baked(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    wrapping = {"max_width": 100} if request.param == "exr" else {}
    bake(WALKER, folder, fps=FPS, format=request.param, **wrapping)
    texture = next(p for p in folder.glob("walker_vat*") if p.suffix in (".exr", ".png"))
    return SimpleNamespace(
        stem=folder / "walker_vat",
        mesh=read_mesh(folder / "walker.glb")[0],
        positions=read_image(texture),
        normals=read_image(folder / f"walker_vnrm{texture.suffix}"),
        truths=[play(texture, time / FPS, **settings) for settings, time in CASES],
    )


def uniforms(settings):
    return {
        "speed": settings.get("speed", 1.0),
        "scale": settings.get("scale", 1.0),
        "start_frame": settings.get("start", 0),
        "end_frame": settings.get("end", 0),
        "play_mode": MODES.index(settings.get("mode", "loop")),
        "scrub": settings.get("scrub", 0.0),
    }


def check(baked, positions, normals):
    error = np.abs(positions - np.concatenate([t.positions for t in baked.truths])).max(axis=(1, 2))
    print(f"worst position error {error.max():.2g}")
    assert error == pytest.approx(np.zeros(len(CASES)), abs=TOLERANCE)
    assert np.abs(normals - np.concatenate([t.normals for t in baked.truths])).max() < 2e-3


def test_glsl(baked):
    program = glsl_program(baked.stem, ["gl_Position", "world_normal"])
    program.set(animation_texture=baked.positions, normal_texture=baked.normals)
    program.set(normal_matrix=np.eye(3))
    program.set_attributes(
        *(baked.mesh[k] for k in ("POSITION", "NORMAL", "TEXCOORD_0", "TEXCOORD_1"))
    )

    results = []
    for settings, time in CASES:
        program.set(time=time / FPS, **uniforms(settings))
        results.append(program.transform(7))
    check(baked, np.array(results)[..., :3], np.array(results)[..., 4:])

    program.set(use_normal_texture=False)
    assert (program.transform(7)[:, 4:] == baked.mesh["NORMAL"]).all()


def test_classic_scale_survives_a_fixed_alpha_border(tmp_path):
    """On import, Godot gives each nearly clear pixel the color of the nearest opaque one."""
    bake(WALKER, tmp_path, fps=FPS, format="classic")
    (texture,) = tmp_path.glob("walker_vat_scale*")
    mesh, program = (
        read_mesh(tmp_path / "walker.glb")[0],
        glsl_program(tmp_path / "walker_vat", ["gl_Position"]),
    )
    program.set_attributes(*(mesh[k] for k in ("POSITION", "NORMAL", "TEXCOORD_0", "TEXCOORD_1")))
    for neighbor in ((-2, 0), (-1, 1)):
        pixels = read_image(texture)
        pixels[-1, 0, :3] = pixels[neighbor][:3]
        program.set(animation_texture=pixels, time=2 / FPS)
        assert np.abs(program.transform(4)[:, :3] - play(texture).positions[2]).max() < TOLERANCE


def one_pass(stem, light_mode):
    """Write the Unity shader with one of its passes, whose functions become vert and frag."""
    text = stem.with_name(f"{stem.name}_unity.shader").read_text()
    properties, code, passes = re.split("CGINCLUDE|ENDCG", text, maxsplit=2)
    chosen = passes[passes.index(f'"LightMode" = "{light_mode}"') :] if light_mode else passes
    entries = {
        re.search(rf"#pragma {stage}\w+ (\w+)", chosen)[1]: stage for stage in ("vert", "frag")
    }
    code = re.sub(r"\b(vert|frag)\w*", lambda name: entries.get(name[0], f"{name[0]}_"), code)
    bias = "float4 UnityApplyLinearShadowBias(float4 position) { return position; }"
    stem.with_name("pass_unity.shader").write_text(f"{properties}CGPROGRAM\n{bias}{code}ENDCG")
    return stem.with_name("pass")


@pytest.mark.parametrize("light_mode", [None, "ShadowCaster", "DepthOnly", "DepthNormals"])
def test_unity(baked, light_mode):
    """Unity's importers mirror X and turn V upside down. Every pass must move the mesh."""
    mirror = (-1, 1, 1)
    program = unity_program(
        one_pass(baked.stem, light_mode), ["gl_Position", "_entryPointOutput_normal"]
    )
    set_unity_texture(program, "_AnimationTex", baked.positions, with_size=True)
    set_unity_texture(program, "_NormalTex", baked.normals)
    program.set_attributes(
        *(baked.mesh[key] * mirror for key in ("POSITION", "NORMAL")),
        *(baked.mesh[key] * (1, -1) + (0, 1) for key in ("TEXCOORD_0", "TEXCOORD_1")),
    )

    results = []
    for settings, time in CASES:
        program.set(_Time=np.multiply(time / FPS, (0.05, 1, 2, 3)))
        program.set(**{"_" + k.title().replace("_", ""): v for k, v in uniforms(settings).items()})
        results.append(program.transform(7))
    check(baked, np.array(results)[..., :3] * mirror, np.array(results)[..., 4:] * mirror)


def probe(code, value):
    """Make each vertex a pixel, placed by its first UV, that shows an expression."""
    code = code.replace("spatial;", "spatial;\nrender_mode unshaded;\nvarying vec3 probe;")
    ending = f"probe = {value};\nPOSITION = vec4(UV, 0.0, 1.0);\nPOINT_SIZE = 1.0;\n}}\n"
    return code[: code.index("}\n\nvoid fragment")] + ending + "void fragment() { ALBEDO = probe; }"


def test_godot(baked, tmp_path):
    """Godot draws in half floats, so its shader shows the magnified distance from the truth."""
    code = baked.stem.with_name("walker_vat_godot3.gdshader").read_text()
    count = len(baked.mesh["POSITION"])
    places = [((2 * v + 1) / count - 1, 0) for v in range(count)]
    textures = {"animation_texture": baked.positions, "normal_texture": baked.normals}

    def job(code, case):
        (settings, time), truth = CASES[case], baked.truths[case].positions[0]
        points = {0: baked.mesh["POSITION"], 1: baked.mesh["NORMAL"], 4: places}
        points |= {3: np.pad(truth, ((0, 0), (0, 1))), 5: baked.mesh["TEXCOORD_1"]}
        parameters = {**textures, **uniforms(settings), "time_offset": time / FPS}
        return {
            "width": count,
            "height": 3,
            "code": code,
            "parameters": parameters,
            "points": points,
        }

    probes = ["(VERTEX - COLOR.rgb) * 500.0 + vec3(0.5)", "NORMAL * 0.5 + vec3(0.5)"]
    jobs = [job(probe(code, value), case) for value in probes for case in range(len(CASES))]
    *pictures, _ = run_godot(tmp_path, [*jobs, job(code, 0)])
    misses, normals = np.reshape(pictures, (2, len(CASES), 3, count, 4))[:, :, 1, :, :3] - 0.5
    check(baked, np.concatenate([t.positions for t in baked.truths]) + misses / 500, 2 * normals)
