"""The character that the benchmarks share: KayKit's Knight with three pieces of gear."""

import json

from document_support import Character
from export_support import KNIGHT_PARTS

from gimp_support import corpus

GEAR = ["Knight_Helmet", "1H_Sword", "Round_Shield"]


def list_clips(count):
    model = corpus("characters/Knight.glb").read_bytes()
    document = json.loads(model[20 : 20 + int.from_bytes(model[12:16], "little")])
    clips = [animation["name"] for animation in document["animations"]][:count]
    assert len(clips) == count
    return clips


def make_knight(clips, frames):
    """As pixel art, 64 pixels tall, in 8 directions."""
    recipe = {"height": 64, "directions": 8, "parts": KNIGHT_PARTS, "gear": GEAR, "gear-off": []}
    wanted = {clip.lower(): {"source": clip, "frames": frames} for clip in clips}
    return Character.make(corpus("characters/Knight.glb"), recipe, clips=wanted)
