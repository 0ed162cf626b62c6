"""What the tests that run inside GIMP share. Pixels are NumPy arrays of [row, column, RGBA]."""

import os
from pathlib import Path

import gi
import numpy as np
import pytest

gi.require_version("Gimp", "3.0")
gi.require_version("Gegl", "0.4")
from gi.repository import Gegl, Gimp, Gio  # noqa: E402

SOURCE = Path(__file__).resolve().parent.parent
BABL_TYPES = {"uint8": "u8", "uint16": "u16", "float32": "float"}
PRECISIONS = {
    "uint8": Gimp.Precision.U8_NON_LINEAR,
    "uint16": Gimp.Precision.U16_NON_LINEAR,
    "float32": Gimp.Precision.FLOAT_LINEAR,
}


class CallError(Exception):
    """A procedure failed; the text is its message."""


def corpus(name):
    """Return a path in the third-party data, or skip the test if that is absent."""
    root = SOURCE / os.environ.get("SKINMAP_CORPUS", "../shared")
    if not (root / name).exists():
        pytest.skip(f"SKINMAP_CORPUS has no {name}")
    return (root / name).resolve()


def pdb(name, **arguments):
    """Run any procedure and return its values. Underscores in names stand for hyphens."""
    procedure = Gimp.get_pdb().lookup_procedure(name)
    config = procedure.create_config()
    for key, value in arguments.items():
        key = key.replace("_", "-")
        if key == "drawables":
            config.set_core_object_array(key, value)
        elif isinstance(value, Path):
            config.set_property(key, Gio.File.new_for_path(str(value)))
        else:
            config.set_property(key, value)
    values = procedure.run(config)
    if values.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise CallError(Gimp.get_pdb().get_last_error())
    return [values.index(i) for i in range(1, values.length())]


def call(name, run_mode=Gimp.RunMode.NONINTERACTIVE, **arguments):
    """Run plug-in-skinmap-NAME and return its values, the report last."""
    return pdb(f"plug-in-skinmap-{name}", run_mode=run_mode, **arguments)


def load(path):
    """Open a file and return its top layer."""
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(str(path)))
    if len(image.get_layers()) == 1:
        image.get_layers()[0].set_name(Path(path).name)  # As File > Open does.
    return image.get_layers()[0]


def save(image, path):
    assert Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(str(path)))


def encoding(dtype):
    """Integers are sRGB-encoded and floats linear, as in the files that hold them."""
    name = np.dtype(dtype).name
    return f"RGBA {BABL_TYPES[name]}" if name == "float32" else f"R'G'B'A {BABL_TYPES[name]}"


def add_layer(image, pixels, name="layer", offset=(0, 0), parent=None):
    height, width = pixels.shape[:2]
    layer = Gimp.Layer.new(
        image, name, width, height, Gimp.ImageType.RGBA_IMAGE, 100, Gimp.LayerMode.NORMAL
    )
    image.insert_layer(layer, parent, 0)
    layer.set_offsets(*offset)
    buffer = layer.get_buffer()
    buffer.set(Gegl.Rectangle.new(0, 0, width, height), encoding(pixels.dtype), pixels.tobytes())
    buffer.flush()
    layer.update(0, 0, width, height)
    return layer


def new_layer(pixels, name="layer"):
    """Return the one layer of a new image of the pixels' size and precision."""
    height, width = pixels.shape[:2]
    precision = PRECISIONS[pixels.dtype.name]
    image = Gimp.Image.new_with_precision(width, height, Gimp.ImageBaseType.RGB, precision)
    return add_layer(image, pixels, name)


def read(drawable, dtype=np.uint8):
    """Return a drawable's color in sRGB: for an image with no profile, its stored values."""
    width, height = drawable.get_width(), drawable.get_height()
    area = Gegl.Rectangle.new(0, 0, width, height)
    data = drawable.get_buffer().get(area, 1.0, encoding(dtype), Gegl.AbyssPolicy.NONE)
    return np.frombuffer(data, dtype).reshape(height, width, 4)


def over_gray(pixels):
    alpha = pixels[..., 3:] / 255
    return pixels[..., :3] * alpha + 128 * (1 - alpha)


def psnr(result, truth):
    """Score 8-bit pixels over gray, dividing the whole error by the truth's covered pixels."""
    error = np.square(over_gray(result) - over_gray(truth)).sum() / 3 / (truth[..., 3] > 0).sum()
    return 10 * np.log10(255**2 / error) if error else np.inf
