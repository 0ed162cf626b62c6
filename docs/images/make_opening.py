"""Draws the README's animation. Run it with tests/run-in-gimp, which hands it to pytest."""

import numpy as np
from PIL import Image

from gimp_support import SOURCE, call, load, read

SIDE, ZOOM, FRAMES = 72, 2, 12
CLIPS = ["Idle", "Walk", "Attack"]
GEAR = ["Helmet", "Sword", "Shield"]
PAPER = (104, 128, 148, 255)

# Skin, gear and clip.
CAST = [
    ("ranger", [], "Walk"),
    ("ranger", GEAR, "Attack"),
    ("robot", ["Sword"], "Walk"),
    ("robot", ["Helmet", "Shield"], "Idle"),
    ("panda", GEAR, "Walk"),
    ("panda", ["Sword"], "Attack"),
]


def test_draw() -> None:
    character, _ = call(
        "render",
        model=SOURCE / "sample/hero.glb",
        clips=CLIPS,
        clip_frames=FRAMES,
        gear=GEAR,
        width=SIDE,
        height=SIDE,
        yaw=-35.0,
        pitch=15.0,
        pivot="feet",
        shadow=True,
        style="pixel-art",
    )
    pages = [Image.new("RGBA", (len(CAST) * SIDE, SIDE + 8), PAPER) for _ in range(FRAMES)]

    for place, (name, worn, clip) in enumerate(CAST):
        for piece in GEAR:
            character.get_image().get_layer_by_name(piece).set_visible(piece in worn)
        skin = load(SOURCE / f"sample/hero-skins/{name}.png")
        sprites, _ = call("apply", image=character.get_image(), map=character, skin=skin)
        top = CLIPS.index(clip) * SIDE
        for layer in reversed(sprites.get_image().get_layers()):
            for page, frame in zip(
                pages, np.hsplit(read(layer)[top : top + SIDE], FRAMES), strict=True
            ):
                page.alpha_composite(Image.fromarray(frame.copy()), (place * SIDE, 4))

    size = (ZOOM * pages[0].width, ZOOM * pages[0].height)
    first, *rest = (page.convert("RGB").resize(size, Image.Resampling.NEAREST) for page in pages)
    first.save(
        SOURCE / "docs/images/opening.gif", save_all=True, append_images=rest, duration=80, loop=0
    )
