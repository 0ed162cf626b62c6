"""Makes a character with Character…, and works on its image as an artist would."""

import json

import numpy as np
from export_support import Atlas, visible

from gimp_support import SOURCE, Gegl, Gimp, Gio, call, encoding, read, save

HERO = SOURCE / "sample/hero.glb"
SMALL = {
    "height": 32,
    "directions": 4,
    "skin-size": 256,
    "clips": {"walk": {"source": "Walk", "frames": 4}, "slash": {"source": "Attack", "frames": 3}},
}
MAGENTA = (255, 0, 255, 255)
CLEAR = (0, 0, 0, 0)
COMPASS = ["s", "sw", "w", "nw", "n", "ne", "e", "se"]


def all_layers(layers):
    for layer in layers:
        yield layer
        if layer.is_group():
            yield from all_layers(layer.get_children())


def paint(layer, x, y, color, size=(1, 1)):
    """Set pixels of a layer, counted from its own corner."""
    pixels = np.full((size[1], size[0], 4), color, np.uint8)
    buffer = layer.get_buffer()
    buffer.set(Gegl.Rectangle.new(x, y, *size), encoding(np.uint8), pixels.tobytes())
    buffer.flush()
    layer.update(x, y, *size)


def parasite(item, name):
    return bytes(value & 255 for value in item.get_parasite(name).get_data())


class Character:
    def __init__(self, group, report=""):
        self.group, self.image, self.report = group, group.get_image(), report

    @classmethod
    def make(cls, source=HERO, base=SMALL, **recipe):
        """Underscores in the recipe's keys stand for hyphens."""
        recipe = base | {key.replace("_", "-"): value for key, value in recipe.items()}
        return cls(*call("character", source=source, recipe=json.dumps(recipe)))

    @classmethod
    def open(cls, path):
        image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(str(path)))
        return cls(next(x for x in image.get_layers() if x.get_parasite("skinmap-character")))

    def reopened(self, path):
        save(self.image, path)
        return Character.open(path)

    def change(self, source=None, **recipe):
        patch = json.dumps({key.replace("_", "-"): value for key, value in recipe.items()})
        more = {"source": source} if source else {}
        self.report = call("character", character=self.group, recipe=patch, **more)[1]
        return self

    def run(self, name, **arguments):
        """Run a command with the character as its map, and nothing else picked."""
        values = call(name, image=self.image, map=self.group, **arguments)
        self.report = values[-1]
        return values[0]

    def export(self, folder, skin="default", **arguments):
        self.run("export", output=folder, engine="web", **arguments)
        return Atlas(folder / f"{self.recipe['name']}-{skin}.json")

    def layer(self, name):
        return self.image.get_layer_by_name(name)

    @property
    def stored(self):
        return json.loads(parasite(self.group, "skinmap-character").rstrip(b"\0"))

    @property
    def recipe(self):
        return self.stored["recipe"]

    @property
    def sprites(self):
        return self.layer("Sprites")

    def add_skin(self, name, pixels, shown=True):
        height, width = pixels.shape[:2]
        layer = Gimp.Layer.new(
            self.image, name, width, height, Gimp.ImageType.RGBA_IMAGE, 100, Gimp.LayerMode.NORMAL
        )
        self.image.insert_layer(layer, self.layer("Skins"), 0)
        layer.set_offsets(*self.layer("Guide").get_offsets()[1:])
        buffer = layer.get_buffer()
        buffer.set(Gegl.Rectangle.new(0, 0, width, height), encoding(np.uint8), pixels.tobytes())
        buffer.flush()
        layer.update(0, 0, width, height)
        layer.set_visible(shown)
        return layer

    def place(self, clip, direction=0, frame=0):
        """Return where a frame's pivot lies on the sheet. Each run of frames starts a row."""
        stored, recipe = self.stored, self.recipe
        (width, height), (x, y) = stored["cell"], stored["pivot"]
        row = recipe["order"].index(clip) * recipe["directions"] + direction
        return frame * width + x, row * height + y

    def frames(self, clip, direction=0, sheet=None):
        """Return a clip's frames as the layer Sprites, or another sheet, has them."""
        sheet = visible(read(self.sprites)) if sheet is None else sheet
        (width, height), pivot = self.stored["cell"], self.stored["pivot"]
        corners = [
            np.subtract(self.place(clip, direction, frame), pivot)
            for frame in range(self.recipe["clips"][clip]["frames"])
        ]
        return np.array([sheet[y : y + height, x : x + width] for x, y in corners])

    def figures(self, clip, direction=0, reach=96):
        """The same in cells of one size, around the pivot, whatever the character's own cell."""
        (width, height), (x, y) = self.stored["cell"], self.stored["pivot"]
        room = ((0, 0), (reach - y, reach + y - height), (reach - x, reach + x - width), (0, 0))
        return np.pad(self.frames(clip, direction), room)

    def touch(self, clip, direction, frame, x, y, color=MAGENTA, layer=None):
        """Paint a pixel, counted from a frame's pivot."""
        left, top = self.place(clip, direction, frame)
        paint(layer or self.sprites, left + x, top + y, color)

    def pixel(self, clip, direction, frame, x, y):
        left, top = self.place(clip, direction, frame)
        return tuple(visible(read(self.sprites))[top + y, left + x])

    def snapshot(self):
        """Return all that a run which fails must leave as it is."""
        layers = [
            (
                layer.get_name(),
                layer.get_offsets()[1:],
                layer.get_visible(),
                read(layer).tobytes(),
                sorted(layer.get_parasite_list()),
            )
            for layer in all_layers(self.image.get_layers())
        ]
        return self.image.get_width(), self.image.get_height(), layers, self.stored
