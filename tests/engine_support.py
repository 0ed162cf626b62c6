"""Executes exported shaders: on Mesa's software renderer, and in Godot 3.

Textures are arrays of [row, column, RGBA] from 0 to 1, top row first.
"""

import ctypes
import functools
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np

os.environ.update(PYOPENGL_PLATFORM="egl", EGL_PLATFORM="surfaceless", LIBGL_ALWAYS_SOFTWARE="1")
from OpenGL import EGL, GL  # noqa: E402
from OpenGL.GL.shaders import compileShader  # noqa: E402

# What the shaders take from Unity, for a camera and an object that transform nothing.
UNITY_INCLUDE = """
#define UNITY_COLORSPACE_GAMMA
float3 GammaToLinearSpace(float3 c) {
    return lerp(c / 12.92, pow((c + 0.055) / 1.055, 2.4), step(0.04045, c));
}
float3 LinearToGammaSpace(float3 c) {
    return lerp(c * 12.92, 1.055 * pow(c, 1 / 2.4) - 0.055, step(0.0031308, c));
}
#define CBUFFER_START(name)
#define CBUFFER_END
float4 _Time;
float4 UnityObjectToClipPos(float3 position) { return float4(position, 1); }
float3 UnityObjectToWorldNormal(float3 normal) { return normal; }
"""


@functools.cache
def open_context():
    display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
    EGL.eglInitialize(display, None, None)
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    wanted = (EGL.EGLint * 5)(
        EGL.EGL_CONTEXT_MAJOR_VERSION, 4, EGL.EGL_CONTEXT_MINOR_VERSION, 3, EGL.EGL_NONE
    )
    context = EGL.eglCreateContext(display, EGL.EGLConfig(), EGL.EGL_NO_CONTEXT, wanted)
    EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)


def make_texture(pixels):
    texture = GL.glGenTextures(1)
    GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
    for name in (GL.GL_TEXTURE_MIN_FILTER, GL.GL_TEXTURE_MAG_FILTER):
        GL.glTexParameteri(GL.GL_TEXTURE_2D, name, GL.GL_NEAREST)
    height, width = pixels.shape[:2]
    data = np.ascontiguousarray(pixels, "f4")
    GL.glTexImage2D(
        GL.GL_TEXTURE_2D, 0, GL.GL_RGBA32F, width, height, 0, GL.GL_RGBA, GL.GL_FLOAT, data
    )
    return texture


class Program:
    def __init__(self, vertex, fragment, captured=()):
        """`captured` names outputs of the vertex shader for transform()."""
        open_context()
        self.id = GL.glCreateProgram()
        GL.glAttachShader(self.id, compileShader(vertex, GL.GL_VERTEX_SHADER))
        GL.glAttachShader(self.id, compileShader(fragment, GL.GL_FRAGMENT_SHADER))
        names = (ctypes.c_char_p * len(captured))(*(name.encode() for name in captured))
        pointer = ctypes.cast(names, ctypes.POINTER(ctypes.POINTER(ctypes.c_char)))
        GL.glTransformFeedbackVaryings(self.id, len(captured), pointer, GL.GL_INTERLEAVED_ATTRIBS)
        GL.glLinkProgram(self.id)
        assert GL.glGetProgramiv(self.id, GL.GL_LINK_STATUS), GL.glGetProgramInfoLog(self.id)
        GL.glUseProgram(self.id)
        GL.glBindVertexArray(GL.glGenVertexArrays(1))
        count = GL.glGetProgramiv(self.id, GL.GL_ACTIVE_UNIFORMS)
        self.uniforms = [GL.glGetActiveUniform(self.id, i) for i in range(count)]
        self.units = 0

    def set(self, **values):
        for key, value in values.items():
            # SPIRV-Cross puts uniforms in a struct, and joins textures to their samplers.
            pattern = rf"(\w+\.)?{key}|SPIRV_Cross_Combined{key}(SPIRV|sampler)\w+"
            found = [u for u in self.uniforms if re.fullmatch(pattern, u[0].decode())]
            assert found, f"no uniform {key} in {self.uniforms}"
            for name, _, kind in found:
                self.set_uniform(GL.glGetUniformLocation(self.id, name), kind, value)

    def set_uniform(self, place, kind, value):
        if kind == GL.GL_SAMPLER_2D:
            self.units += 1
            GL.glActiveTexture(GL.GL_TEXTURE0 + self.units)
            make_texture(value)
            GL.glUniform1i(place, self.units)
        elif kind in (GL.GL_INT, GL.GL_BOOL):
            GL.glUniform1i(place, int(value))
        elif np.ndim(value) == 2:
            getattr(GL, f"glUniformMatrix{len(value)}fv")(place, 1, True, value)
        else:
            getattr(GL, f"glUniform{np.size(value)}f")(place, *np.ravel(value))

    def set_attributes(self, *arrays):
        for place, array in enumerate(arrays):
            GL.glBindBuffer(GL.GL_ARRAY_BUFFER, GL.glGenBuffers(1))
            GL.glBufferData(
                GL.GL_ARRAY_BUFFER, np.ascontiguousarray(array, "f4"), GL.GL_STATIC_DRAW
            )
            GL.glVertexAttribPointer(place, np.shape(array)[1], GL.GL_FLOAT, False, 0, None)
            GL.glEnableVertexAttribArray(place)
        self.count = len(arrays[0])

    def aim(self, width, height):
        GL.glActiveTexture(GL.GL_TEXTURE0)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, GL.glGenFramebuffers(1))
        target = make_texture(np.zeros((height, width, 4)))
        GL.glFramebufferTexture(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, target, 0)
        GL.glViewport(0, 0, width, height)

    def transform(self, floats):
        """Return that many captured floats for each vertex."""
        buffer, size = GL.GL_TRANSFORM_FEEDBACK_BUFFER, 4 * floats * self.count
        self.aim(1, 1)
        GL.glBindBufferBase(buffer, 0, GL.glGenBuffers(1))
        GL.glBufferData(buffer, size, None, GL.GL_STATIC_READ)
        GL.glBeginTransformFeedback(GL.GL_POINTS)
        GL.glDrawArrays(GL.GL_POINTS, 0, self.count)
        GL.glEndTransformFeedback()
        return np.frombuffer(GL.glGetBufferSubData(buffer, 0, size), "f4").reshape(-1, floats)

    def draw(self, width, height):
        """Return the picture of a triangle strip."""
        self.aim(width, height)
        GL.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, self.count)
        pixels = GL.glReadPixels(0, 0, width, height, GL.GL_RGBA, GL.GL_FLOAT)
        return np.reshape(pixels, (height, width, 4))[::-1]


def glsl_program(stem, captured=()):
    program = Program(Path(f"{stem}.vert").read_text(), Path(f"{stem}.frag").read_text(), captured)
    program.set(model_view_projection=np.eye(4))
    return program


def unity_program(stem, captured=()):
    """Compile a Unity shader's HLSL, and give it its properties' defaults."""
    text = Path(f"{stem}_unity.shader").read_text()
    code = re.search("CGPROGRAM(.*)ENDCG", text, re.S)[1]
    source, binary = Path(f"{stem}.hlsl"), f"{stem}.spv"
    source.write_text(code.replace('#include "UnityCG.cginc"', UNITY_INCLUDE))

    def translate(stage):
        options = ["-D", "-V", "--amb", "--aml", "-S", stage, "-e", stage, "-o", binary]
        run = subprocess.run(["glslangValidator", *options, source], capture_output=True, text=True)
        assert run.returncode == 0, run.stdout
        options = ["--version", "430", "--no-es", "--glsl-emit-ubo-as-plain-uniforms"]
        return subprocess.check_output(["spirv-cross", *options, binary], text=True)

    program = Program(translate("vert"), translate("frag"), captured)
    for name, numbers in re.findall(r'(_\w+) \(".*\) = \(?([-\d., ]+)\)?$', text, re.M):
        program.set(**{name: [float(number) for number in numbers.split(",")]})
    return program


def set_unity_texture(program, name, pixels, with_size=False):
    """Unity's rows run from the bottom."""
    height, width = pixels.shape[:2]
    program.set(**{name: pixels[::-1]})
    if with_size:
        program.set(**{f"{name}_TexelSize": (1 / width, 1 / height, width, height)})


def run_godot_script(folder, script, *options):
    if not (folder / "project.godot").exists():
        (folder / "project.godot").write_text("config_version=4\n")
    godot = ["godot3-runner", "--video-driver", "GLES3", "--audio-driver", "Dummy"]
    run = subprocess.run(
        ["xvfb-run", "-a", *godot, *options, "--path", folder, "-s", script],
        capture_output=True,
        text=True,
        timeout=300,
        env={**os.environ, "XDG_DATA_HOME": str(folder), "XDG_CACHE_HOME": str(folder)},
    )
    assert run.returncode == 0 and not re.search("(SHADER|SCRIPT) ERROR", run.stderr), run.stderr


def run_godot(folder, jobs):
    """Return a picture for each job. godot_draw.gd describes them."""

    def encode(value):
        if isinstance(value, np.ndarray) and value.ndim == 3:
            path = folder / f"{id(value)}.floats"
            value.astype("f4").tofile(path)
            return {"file": str(path), "width": value.shape[1], "height": value.shape[0]}
        return value.tolist()

    (folder / "jobs.json").write_text(json.dumps(jobs, default=encode))
    run_godot_script(folder, Path(__file__).with_name("godot_draw.gd"))
    return [
        np.fromfile(folder / f"{i}.picture", "f4").reshape(job["height"], job["width"], 4)
        for i, job in enumerate(jobs)
    ]
