"""Ways of storing one skin. Each writes a file, and returns what it shows, in 8-bit sRGB."""

import struct
import zlib

import numpy as np
from PIL import Image

from gimp_support import Gimp, add_layer, new_layer, save

SIDE = 32
COLORS = np.uint8([[200, 40, 40, 255], [40, 160, 60, 255], [50, 70, 210, 255], [230, 210, 90, 255]])
INDICES = (
    np.random.default_rng(1).integers(4, size=(8, 8), dtype=np.uint8).repeat(4, 0).repeat(4, 1)
)
PICTURE = COLORS[INDICES]
HOLED = PICTURE * (INDICES != 3)[..., None]
GRAY = PICTURE[..., [1, 1, 1, 3]]
PINK = np.full((SIDE, SIDE, 4), (255, 0, 255, 255), np.uint8)
WAYS = {}


def decode(pixels):
    value = pixels / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def encode(light):
    """An opaque picture of linear red, green and blue."""
    light = light.clip(0, 1)
    value = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return np.dstack([np.rint(255 * value), np.full(light.shape[:2], 255)]).astype(np.uint8)


def from_adobe(pixels):
    """By Adobe RGB's gamma and its matrix to sRGB."""
    matrix = [[1.3984, -0.3984, 0], [0, 1, 0], [0, -0.0429, 1.0429]]
    return encode((pixels[..., :3] / 255) ** 2.2 @ np.transpose(matrix))


def write_png(path, samples, color_type, *chunks):
    height, width = samples.shape[:2]
    rows = b"".join(b"\0" + row.astype(row.dtype.newbyteorder(">")).tobytes() for row in samples)
    header = struct.pack(">IIBBBBB", width, height, 8 * samples.itemsize, color_type, 0, 0, 0)
    data = b"\x89PNG\r\n\x1a\n"
    for kind, body in (b"IHDR", header), *chunks, (b"IDAT", zlib.compress(rows)), (b"IEND", b""):
        data += struct.pack(">I", len(body)) + kind + body
        data += struct.pack(">I", zlib.crc32(kind + body))
    path.write_bytes(data)


def png(name, shown, samples, color_type, *chunks):
    WAYS[f"{name}.png"] = lambda path: write_png(path, samples, color_type, *chunks) or shown


def profile_chunk(profile):
    return b"iCCP", b"p\0\0" + zlib.compress(bytes(profile.get_icc_profile()))


ADOBE = Gimp.ColorProfile.new_rgb_adobe()
LINEAR_GAMMA = b"gAMA", struct.pack(">I", 100000)

png("8-bit", HOLED, HOLED, 6)
png("16-bit", HOLED, HOLED.astype(np.uint16) * 257, 6)
png("no-alpha", PICTURE, PICTURE[..., :3], 2)
png("indexed", HOLED, INDICES, 3, (b"PLTE", COLORS[:, :3].tobytes()), (b"tRNS", b"\xff\xff\xff\0"))
png("color-key", HOLED, PICTURE[..., :3], 2, (b"tRNS", struct.pack(">3H", *COLORS[3, :3])))
png("gray", GRAY, GRAY[..., 0], 0)
png("gray-16-bit", GRAY, GRAY[..., 2:].astype(np.uint16) * 257, 4)
png("gamma", encode(PICTURE[..., :3] / 255), PICTURE, 6, LINEAR_GAMMA)
png("gamma-2.2", encode((PICTURE[..., :3] / 255) ** 2.2), PICTURE, 6, (b"gAMA", b"\0\0\xb1\x8f"))
png("adobe", from_adobe(PICTURE), PICTURE, 6, profile_chunk(ADOBE))
png(
    "gray-profile",
    encode(GRAY[..., :3] / 255),
    GRAY[..., 0],
    0,
    profile_chunk(Gimp.ColorProfile.new_d65_gray_linear()),
)
SHIFTED = np.zeros_like(PICTURE)
SHIFTED[4:, 8:] = PICTURE[:-4, :-8]
png("offset", SHIFTED, PICTURE, 6, (b"oFFs", struct.pack(">iiB", 8, 4, 0)))

for extension in "webp", "tga", "tiff":
    WAYS[f"{extension}.{extension}"] = lambda path: (
        Image.fromarray(HOLED).save(path, lossless=True) or HOLED
    )


def xcf(name):
    """The function changes an image of PICTURE, and returns what that then shows."""

    def register(change):
        def store(path):
            layer = new_layer(PICTURE, "skin")
            shown = change(layer.get_image(), layer)
            save(layer.get_image(), path)
            return shown

        WAYS[f"{name}.xcf"] = store
        return change

    return register


def group_of(image, *layers):
    group = Gimp.GroupLayer.new(image, "group")
    image.insert_layer(group, None, 0)
    for layer in layers:
        image.reorder_item(layer, group, 0)
    return group


def add_guide(image):
    """Marked as docs/formats.md says."""
    guide = add_layer(image, PINK, "guide")
    mark = list(b"skinmap-result version=1\0")
    guide.attach_parasite(Gimp.Parasite.new("skinmap-result", Gimp.PARASITE_PERSISTENT, mark))
    guide.set_lock_content(True)
    return guide


def invert(layer):
    layer.append_filter(Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", ""))
    return np.dstack([255 - PICTURE[..., :3], PICTURE[..., 3]])


def mask_out(layer):
    mask = layer.create_mask(Gimp.AddMaskType.WHITE)
    layer.add_mask(mask)
    buffer = mask.get_buffer()
    buffer.set(buffer.get_extent(), "Y u8", HOLED[..., 3].tobytes())
    buffer.flush()
    mask.update(0, 0, SIDE, SIDE)
    return HOLED


def lift(layer, pixels=PICTURE):
    """Float the top half of a layer, and move it to the right."""
    layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, SIDE, 16)
    Gimp.Selection.float(layer.get_image(), [layer], 4, 0)
    shown = pixels.copy()
    shown[:16] = 0
    shown[:16, 4:] = pixels[:16, :-4]
    return shown


@xcf("layers")
def layers(image, layer):
    add_layer(image, PINK[:8, :12], offset=(4, 8))
    add_layer(image, PINK).set_visible(False)
    shown = PICTURE.copy()
    shown[8:16, 4:16] = PINK[0, 0]
    return shown


@xcf("mask")
def masked(image, layer):
    return mask_out(layer)


@xcf("masked-group")
def masked_group(image, layer):
    return mask_out(group_of(image, layer))


@xcf("opacity")
def faded(image, layer):
    layer.set_opacity(80)
    return np.dstack([PICTURE[..., :3], np.full((SIDE, SIDE), 204, np.uint8)])


@xcf("mode")
def multiplied(image, layer):
    add_layer(image, PINK).set_mode(Gimp.LayerMode.MULTIPLY)
    return PICTURE * np.uint8([1, 0, 1, 1])


@xcf("filter")
def filtered(image, layer):
    return invert(layer)


@xcf("filter-in-group")
def filtered_in_group(image, layer):
    group_of(image, layer)
    return invert(layer)


@xcf("smaller")
def smaller(image, layer):
    layer.resize(SIDE - 8, SIDE - 4, 0, 0)
    layer.set_offsets(8, 4)
    layer.flatten()
    return SHIFTED


@xcf("larger")
def larger(image, layer):
    layer.resize(SIDE + 9, SIDE + 7, 5, 3)
    return PICTURE


@xcf("guide")
def guided(image, layer):
    add_guide(image)
    return PICTURE


@xcf("guide-in-group")
def guided_in_group(image, layer):
    return mask_out(group_of(image, group_of(image, layer, add_guide(image))))


@xcf("guide-over-layers")
def guided_layers(image, layer):
    shown = layers(image, layer)
    group_of(image, add_guide(image))
    return shown


@xcf("floating")
def floating(image, layer):
    return lift(layer)


@xcf("floating-under-guide")
def floating_under_guide(image, layer):
    group_of(image, layer, add_guide(image))
    return lift(layer)


@xcf("linear-float")
def linear(image, layer):
    image.convert_precision(Gimp.Precision.FLOAT_LINEAR)
    return PICTURE


@xcf("indexed-layers")
def indexed(image, layer):
    shown = layers(image, layer)
    image.convert_indexed(
        Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 8, False, False, ""
    )
    return shown


@xcf("adobe-layers")
def adobe(image, layer):
    shown = layers(image, layer)
    image.set_color_profile(ADOBE)
    return from_adobe(shown)
