"""Tiny inputs for every procedure, and all that a call leaves behind.

In a call's arguments, "@name" stands for that property of a Stage.
"""

import re
import shutil
from functools import cached_property

import numpy as np
from export_support import picture
from learn_support import group_of, puppet
from model.builders import Gltf
from PIL import Image

from gimp_support import SOURCE, Gegl, Gimp, add_layer, call, new_layer, read, save

SIDE = 64
STYLE = ("style", "outline", "bands", "light-angle", "light-height", "palette", "colors")
PALETTE = [(0, 0, 0), (200, 40, 40), (40, 40, 200), (240, 240, 240)]
TAKE_NO_IMAGE = ("batch", "render", "vat-bake", "vat-play")


def noise(seed, side=128):
    pixels = np.random.default_rng(seed).integers(0, 256, (side, side, 4), np.uint8)
    pixels[..., 3] = 255
    return pixels


def soft_map(column=0):
    """One anti-aliased frame, for skins of 128."""
    sheet = picture(SOURCE / "tests/renders/maps/antialiased-128.png")
    return sheet[:SIDE, column * SIDE : (column + 1) * SIDE].copy()


def ramps(blue):
    """Red rises to the right and green downward."""
    rows, columns = np.indices((SIDE, SIDE)) * 4
    opaque = np.full_like(rows, 255)
    return np.dstack([columns, rows, np.full_like(rows, blue), opaque]).astype(np.uint8)


def idle(report):
    """The arguments that a report says do not apply, or only in part."""
    return set(re.findall(r"^Warning: .*” \(([a-z-]+)\) (?:does not apply|applies)", report, re.M))


def describe(layer):
    record = layer.get_parasite("skinmap-sheet")
    text = bytes(value % 256 for value in record.get_data()).replace(b"\n ", b"") if record else b""
    pixels = [describe(c) for c in layer.get_children()] if layer.is_group() else read(layer)
    content = pixels if layer.is_group() else (pixels.shape, pixels.tobytes())
    return layer.get_name(), layer.get_visible(), content, re.sub(rb'"id":"[^"]*"', b"", text)


class Stage:
    """Makes each input when it is first named."""

    def __init__(self, folder, dressing=None):
        self.folder = folder
        self.dressing = dressing or {}
        self.out, self.elsewhere = folder / "out/a", folder / "out/b"
        self.gif, self.other_gif = self.out / "a.gif", self.out / "b.gif"
        self.walker, self.hero = SOURCE / "sample/walker.glb", SOURCE / "sample/hero.glb"
        self.vat = SOURCE / "tests/release/42b35fe/openvat/flag.glb"
        self.other_vat = SOURCE / "tests/release/db71897/vat/walker.glb"

    def resolve(self, arguments):
        return {
            name: getattr(self, value[1:]) if str(value).startswith("@") else value
            for name, value in arguments.items()
        }

    def call(self, procedure, arguments, **more):
        given = self.resolve(arguments) | more
        if procedure not in TAKE_NO_IMAGE and "image" not in given:
            given["image"] = next(v for v in given.values() if isinstance(v, Gimp.Item)).get_image()
        self.out.mkdir(parents=True, exist_ok=True)
        return call(procedure, **given)

    def outcome(self, procedure, arguments):
        """Return the files and images that a call makes, and its report. Clears the stage."""
        inputs = [v for v in self.resolve(arguments).values() if isinstance(v, Gimp.Item)]
        before = set(Gimp.get_images())
        *values, report = self.call(procedure, arguments)
        images = [image for image in Gimp.get_images() if image not in before]
        made = [[describe(layer) for layer in image.get_layers()] for image in images]
        made.append([image.get_precision() for image in images])
        if values and isinstance(values[0], Gimp.Layer) and values[0].get_image() in before:
            made += [describe(values[0])[2:], [layer.get_visible() for layer in inputs[:1]]]
        root = self.out.parent
        files = {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}
        # A note's list of files names their source, and each unsaved map is another.
        files = {path: data.split(b"Skinmap file list")[0] for path, data in files.items()}
        shutil.rmtree(root)
        for image in Gimp.get_images():
            image.delete()
        return (made, files), report

    def file(self, name, pixels):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        Image.fromarray(pixels).save(path)
        return path

    def render(self, **arguments):
        shot = {"model": self.walker, "width": 24, "height": 24, "clip_frames": 2}
        return call("render", **shot | arguments)[0]

    @cached_property
    def map(self):
        return new_layer(soft_map(), "map")

    @cached_property
    def other_map(self):
        return new_layer(soft_map(1), "map")

    @cached_property
    def layered_map(self):
        return add_layer(new_layer(soft_map(1), "first").get_image(), soft_map(), "map")

    @cached_property
    def deep_map(self):
        pixels = ramps(255).astype(np.uint16) * 257
        pixels[..., :2] += noise(5, SIDE)[..., :2]
        return new_layer(pixels, "map")

    @cached_property
    def rendered(self):
        return self.render(clips=["Walk", "Wave"], directions=2, shading=True)

    @cached_property
    def geared(self):
        return self.render(model=self.hero, gear=["Sword"])

    @cached_property
    def skin(self):
        return new_layer(noise(1), "skin")

    @cached_property
    def other_skin(self):
        return new_layer(noise(2), "skin")

    @cached_property
    def small_skin(self):
        return new_layer(noise(1, 48), "skin")

    @cached_property
    def patch(self):
        """A layer that covers only a part of its image."""
        return add_layer(self.skin.get_image(), noise(2, 96), "patch", (8, 8))

    @cached_property
    def shading(self):
        return new_layer(ramps(90))

    @cached_property
    def normals(self):
        return new_layer(ramps(220))

    @cached_property
    def palette(self):
        palette = Gimp.Palette.get_by_name("arguments")
        if not palette:
            palette = Gimp.Palette.new("arguments")
            for color in PALETTE:
                palette.add_entry("", Gegl.Color.new("#{:02x}{:02x}{:02x}".format(*color)))
        return palette

    @cached_property
    def painting(self):
        return new_layer(noise(3, SIDE))

    @cached_property
    def other_painting(self):
        return new_layer(noise(4, SIDE))

    @cached_property
    def touched_up(self):
        """The sprite as self.dressing makes it, with a stroke on it."""
        inputs = {"map": "@map", "skin": "@skin", "destination": "new-image"}
        pixels = read(self.call("apply", inputs | self.dressing)[0]).copy()
        pixels[[len(pixels) // 8, len(pixels) // 2]] = (255, 0, 255, 255)
        return new_layer(pixels)

    @cached_property
    def map_file(self):
        return self.file("map.png", soft_map())

    @cached_property
    def map_folder(self):
        self.file("maps/0.png", soft_map())
        return self.file("maps/1.png", ramps(255)).parent

    @cached_property
    def rendered_file(self):
        save(self.rendered.get_image(), self.folder / "rendered.xcf")
        return self.folder / "rendered.xcf"

    @cached_property
    def character(self):
        return call("character", source=self.walker, recipe='{"directions": 2, "height": 16}')[0]

    @cached_property
    def cast(self):
        if not (self.folder / "cast").exists():
            (self.folder / "cast").mkdir()
            group, _ = call("character", source=self.walker, recipe='{"directions": 1}')
            save(group.get_image(), self.folder / "cast/walker.xcf")
        return self.folder / "cast"

    @cached_property
    def skin_file(self):
        return self.file("first.png", noise(1))

    @cached_property
    def small_skin_file(self):
        return self.file("small.png", noise(1, 48))

    @cached_property
    def shading_file(self):
        return self.file("shading.png", ramps(90))

    @cached_property
    def normals_file(self):
        return self.file("normals.png", ramps(220))

    @cached_property
    def used_folder(self):
        self.out.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.small_skin_file, self.out / "map-first.png")
        return self.out

    @cached_property
    def still(self):
        return Gltf().save(self.folder / "still.gltf")

    @cached_property
    def slider(self):
        """Two triangles of two materials, which slide right in one clip and up in the other."""
        model = Gltf().animate("translation", [0, 1], [(0, 0, 0), (1, 0, 0)], name="Right")
        model.animate("translation", [0, 1], [(0, 0, 0), (0, 3, 0)], name="Up")
        second = dict(model.primitive)
        model.document["meshes"][0]["primitives"].append(second)
        model.paint({"name": "a"}).paint({"name": "b"}, primitive=second)
        return model.save(self.folder / "slider.gltf")

    @cached_property
    def two_materials(self):
        call("vat-bake", model=self.slider, output=self.folder / "baked", fps=2.0, format="png16")
        return self.folder / "baked/slider.glb"

    @cached_property
    def numbered(self):
        for number in 1, 2:
            corners = f"v 0 0 0\nv {number} 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
            (self.folder / f"pose{number}.obj").write_text(corners + "f 1/1 2/2 3/3\n")
        return self.folder / "pose1.obj"

    @cached_property
    def texture(self):
        height, width = picture(self.two_materials.with_name("slider_vat.png")).shape[:2]
        return new_layer(noise(6, max(width, height))[:height, :width].copy())

    @cached_property
    def drawn(self):
        return add_layer(new_layer(puppet(2), "outfit").get_image(), puppet(1), "body")

    @cached_property
    def mirrored(self):
        """A frame, and the same facing the other way."""
        frame = puppet(1)[:48, :40]
        return new_layer(np.hstack([frame, frame[:, ::-1]]))

    @cached_property
    def drawn_group(self):
        return group_of({"body": puppet(3)})

    @cached_property
    def correction(self):
        return new_layer(puppet(4, hat=True))

    @cached_property
    def key(self):
        return new_layer(noise(7, 4))

    @cached_property
    def other_key(self):
        return new_layer(noise(7, 4)[::-1].copy())

    @cached_property
    def key_frames(self):
        return add_layer(new_layer(noise(7, 4)).get_image(), noise(7, 4)[:2].copy())

    @cached_property
    def canvas(self):
        return new_layer(noise(8, 8)).get_image()
