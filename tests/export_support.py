"""Characters to export, and an atlas read back from its JSON."""

import json

import numpy as np
import pytest
from PIL import Image

from gimp_support import SOURCE, Gimp, Gio, call, corpus, load, read

SKINS = SOURCE / "sample/hero-skins"
GEAR = ["Helmet", "Sword", "Shield"]
KNIGHT_GEAR = ["Knight_Helmet", "Knight_Cape", "1H_Sword", "Round_Shield"]
KNIGHT_PARTS = ["Knight_Body", "Knight_Head"] + [
    f"Knight_{limb}{side}" for limb in ("Arm", "Leg") for side in ("Left", "Right")
]
# Names that would end a string, a path or a pattern in some format.
ODD_CLIP = 'a"b\\c/{d} é騎'

needs_models = pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-render"), reason="built without models"
)


def run(name, map, **arguments):
    return call(name, image=map.get_image(), drawables=[map], map=map, **arguments)


def skin_file(index):
    return sorted(SKINS.glob("*.png"))[index]


def apply(map, skin, **arguments):
    """Return Apply Skin's pixels, and leave the map's image as it was."""
    layer = run("apply", map, skin=load(skin), destination="new-image", **arguments)[0]
    return read(layer)


def render_hero(**changes):
    """Walk and Attack, four frames each in four directions: a row for each."""
    settings = {
        "model": Gio.File.new_for_uri("resource:///org/skinmap/hero.glb"),
        "width": 48,
        "height": 48,
        "clips": ["Walk", "Attack"],
        "play_once": ["Attack"],
        "clip_frames": 4,
        "directions": 4,
        "pitch": 20,
        "pivot": "feet",
        "gear": GEAR,
    }
    return call("render", **settings | changes)[0]


def render_knight(**changes):
    """192 frames of 64 pixels."""
    clips = ["Idle", "Walking_A", "1H_Melee_Attack_Chop"]
    model = {"model": corpus("characters/Knight.glb"), "parts": KNIGHT_PARTS, "gear": KNIGHT_GEAR}
    frames = {"clips": clips, "play_once": clips[2:], "clip_frames": 8, "directions": 8}
    return render_hero(**model | frames | {"width": 64, "height": 64} | changes)


def record_of(map):
    text = bytes(map.get_parasite("skinmap-sheet").get_data()).decode().rstrip("\0")
    return json.loads(text.removeprefix("skinmap-sheet ").replace("\n ", ""))


def cell(sheet, index, width, height):
    row, column = divmod(index, sheet.shape[1] // width)
    return sheet[row * height : (row + 1) * height, column * width : (column + 1) * width]


def picture(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def visible(pixels):
    """Without whatever color clear pixels hold."""
    return pixels * (pixels[..., 3:] > 0)


def stack(layers):
    """Lay 8-bit pictures over each other, the first at the bottom."""
    result = Image.new("RGBA", layers[0].shape[1::-1])
    for layer in layers:
        result.alpha_composite(Image.fromarray(np.ascontiguousarray(layer)))
    return np.asarray(result)


class Atlas:
    def __init__(self, path, image="image"):
        first = json.loads(path.read_text())
        self.meta = first["meta"]
        others = self.meta.get("related_multi_packs", [])
        self.pages = [first] + [json.loads((path.parent / name).read_text()) for name in others]
        self.pictures = [picture(path.parent / page["meta"][image]) for page in self.pages]
        self.names = [name for page in self.pages for name in page["animations"]]

    def frames(self, animation):
        """Return its untrimmed frames."""
        result = []
        for page, pixels in zip(self.pages, self.pictures, strict=True):
            for key in page["animations"].get(animation, []):
                entry = page["frames"][key]
                x, y, w, h = (entry["frame"][k] for k in "xywh")
                left, top = entry["spriteSourceSize"]["x"], entry["spriteSourceSize"]["y"]
                whole = np.zeros((entry["sourceSize"]["h"], entry["sourceSize"]["w"], 4), np.uint8)
                whole[top : top + h, left : left + w] = pixels[y : y + h, x : x + w]
                result.append(visible(whole))
        return np.array(result)

    def outfit(self, animation, pieces):
        """Return its frames with the body and those pieces stacked in their order."""
        prefixes = {layer["name"]: layer["prefix"] for layer in self.meta["layers"]}
        worn = [n for n in self.meta["drawOrder"][animation] if n in pieces or not prefixes[n]]
        tracks = [self.frames(prefixes[name] + animation) for name in worn]
        return np.array([visible(stack(layers)) for layers in zip(*tracks, strict=True)])


def animations_of(map, sheet):
    """Return each animation's frames on a finished sheet, by the name that it should have."""
    record = record_of(map)
    size = [record[f"frame-{side}"] // record["supersample"] for side in ("width", "height")]
    compass = dict(
        zip(range(0, 360, 45), ["s", "sw", "w", "nw", "n", "ne", "e", "se"], strict=True)
    )
    return {
        f"{clip['name']}_{compass[yaw]}": np.array(
            [visible(cell(sheet, first + i, *size)) for i in range(clip["frame-count"])]
        )
        for clip in record["clips"]
        for yaw, first in zip(record["yaws"], clip["first-cells"], strict=True)
    }


def wear(map, pieces):
    """Show those pieces of gear, and hide the others."""
    for child in map.get_children():
        if child.get_name() in record_of(map)["pieces"][1:]:
            child.set_visible(child.get_name() in pieces)
