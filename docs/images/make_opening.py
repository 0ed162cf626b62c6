"""Draws the README's animation. Run it with tests/run-in-gimp, which hands it to pytest."""

import numpy as np
from document_support import Character
from export_support import SKINS, picture
from PIL import Image

from gimp_support import SOURCE, read

WIDTH, HEIGHT, GROUND, ZOOM = 72, 88, 76, 2
TICK, LENGTH = 40, 1280  # in milliseconds
PAPER = (104, 128, 148, 255)
GEAR = ["Helmet", "Sword", "Shield"]
CLIPS = {
    "idle": {"source": "Idle", "frames": 8, "durations": [160] * 8},
    "walk": {"source": "Walk", "frames": 8, "durations": [80] * 8},
    "attack": {"source": "Attack", "frames": 6, "smear": "Sword"},
}
RECIPE = {"height": 52, "directions": 1, "pitch": 15, "shadow": "oval", "skin-layout": "model"}

# Skin, gear, clip and yaw, and how many milliseconds late it starts.
CAST = [
    ("ranger", [], "walk", -25, 0),
    ("ranger", GEAR, "attack", 35, 80),
    ("robot", ["Helmet", "Shield"], "idle", 0, 0),
    ("robot", ["Sword"], "walk", -35, 0),
    ("panda", ["Sword"], "attack", 8, 600),
    ("panda", ["Sword", "Shield"], "walk", -15, 0),
]


def dress(skin: str, worn: list[str], clip: str, yaw: int) -> Character:
    off = [piece for piece in GEAR if piece not in worn]
    character = Character.make(
        base=RECIPE, clips={clip: CLIPS[clip]}, gear=GEAR, gear_off=off, yaw=yaw
    )
    character.add_skin(skin, picture(SKINS / f"{skin}.png"))
    character.run("apply")
    return character


def test_draw() -> None:
    times = range(0, LENGTH, TICK)
    pages = [Image.new("RGBA", (len(CAST) * WIDTH, HEIGHT), PAPER) for _ in times]

    for place, (skin, worn, clip, yaw, delay) in enumerate(CAST):
        character = dress(skin, worn, clip, yaw)
        played, (x, y) = character.recipe["clips"][clip], character.stored["pivot"]
        ends = np.cumsum(played["durations"])
        corner = place * WIDTH + WIDTH // 2 - x, GROUND - y
        for layer in character.layer("Shadow"), character.sprites:
            frames = character.frames(clip, 0, read(layer))
            for page, time in zip(pages, times, strict=True):
                moment = (time - delay) % (ends[-1] if played["loop"] else LENGTH)
                frame = frames[np.searchsorted(ends[:-1], moment, side="right")]
                page.alpha_composite(Image.fromarray(frame), corner)

    size = (ZOOM * pages[0].width, ZOOM * pages[0].height)
    first, *rest = (page.convert("RGB").resize(size, Image.Resampling.NEAREST) for page in pages)
    first.save(
        SOURCE / "docs/images/opening.gif", save_all=True, append_images=rest, duration=TICK, loop=0
    )
