"""What the tests of rendered characters share."""

import json

from gimp_support import call, read

KNIGHT_BODY = [
    f"Knight_{name}" for name in ("ArmLeft", "ArmRight", "Body", "Head", "LegLeft", "LegRight")
]
KNIGHT_GEAR = ["Knight_Helmet", "2H_Sword", "1H_Sword", "Spike_Shield", "Round_Shield"]
KNIGHT_OUTFIT = ["Knight_Helmet", "1H_Sword", "Round_Shield"]
KNIGHT_CLIPS = ["Idle", "Walking_A", "1H_Melee_Attack_Chop"]


def record(layer):
    """Return the record that a render left in its image's comment."""
    comment = bytes(layer.get_image().get_parasite("gimp-comment").get_data()).decode()
    return json.loads(comment.removeprefix("skinmap-sheet ").replace("\n ", "").rstrip("\0"))


def children(group):
    return {layer.get_name(): layer for layer in group.get_children()}


def covered(layer):
    return read(layer)[..., 2] > 0


def wear(group, gear, worn):
    for name in gear:
        children(group)[name].set_visible(name in worn)


def dress(layer, skin):
    arguments = {"map": layer, "skin": skin, "destination": "new-image"}
    return read(call("apply", image=layer.get_image(), **arguments)[0])
