"""A figure whose sockets, boxes and events can be worked out by hand."""

import json

from document_support import Character
from motion_support import make_dummy

# One unit is one pixel, and the camera is level. Of 21 frames, the sword is up in frame 12, level
# in 13 and down in 14. Its tip is 22 from the shoulder, which is at (8, 16).
PLAIN = {
    "name": "dummy",
    "pixels-per-unit": 1,
    "pitch": 0,
    "directions": 4,
    "steady": False,
    "skin-size": 128,
    "gear": ["Sword"],
    "clips": {
        "idle": {"source": "Idle", "frames": 2, "loop": True},
        "slash": {"source": "Slash", "frames": 21, "loop": False, "timing": "even"},
    },
}


def make(folder, clips=None, **recipe):
    """`clips` are laid over those of PLAIN."""
    merged = {name: PLAIN["clips"].get(name, {}) | clip for name, clip in (clips or {}).items()}
    source = make_dummy().save(folder / "dummy.gltf")
    return Character.make(source, PLAIN, clips=PLAIN["clips"] | merged, **recipe)


def read_entries(path):
    """Return the JSON's entries for the frames of each animation."""
    page = json.loads(path.read_text())
    return {
        name: [page["frames"][key] for key in keys] for name, keys in page["animations"].items()
    }


def export_entries(character, folder, **arguments):
    character.export(folder, **arguments)
    return read_entries(folder / f"{character.recipe['name']}-default.json")


def frames_with(entries, event):
    return [i for i, entry in enumerate(entries) if event in entry["events"]]


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}
