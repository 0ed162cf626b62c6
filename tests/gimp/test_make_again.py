"""A map that is made again keeps what the artist set, and made maps serve the other commands."""

import json

import numpy as np
import pytest
from learn_support import draft, dress, learn, only, puppet
from painting_support import GREEN, SIDE, draw, identity, speckled
from PIL import Image

from gimp_support import Gimp, add_layer, call, new_layer, read


def run(name, placement, **arguments):
    return call(name, image=placement.get_image(), map=placement, **arguments)


def export_clips(placement, skin, folder, **arguments):
    """Return the name, length and frame duration of each exported clip."""
    arguments |= {"contents": "sprites", "engine": "web", "prefix": "a"}
    run("export", placement, skin=skin, output=folder, **arguments)
    sheets = [json.loads(path.read_text()) for path in folder.glob("a*.json")]
    sheet = next(sheet for sheet in sheets if "frameTags" in sheet.get("meta", {}))
    frames = list(sheet["frames"].values() if type(sheet["frames"]) is dict else sheet["frames"])
    return [
        (tag["name"], tag["to"] - tag["from"] + 1, frames[tag["from"]]["duration"])
        for tag in sheet["meta"]["frameTags"]
    ]


@pytest.fixture
def learned():
    placement, _, _ = learn(new_layer(puppet(1)), key_frames="1,7", open_skin=False, mirror=False)
    return placement, placement.get_image().get_layer_by_name("Examples")


def test_learning_again_keeps_clips_and_settings(learned, tmp_path):
    placement, examples = learned
    image, skin = placement.get_image(), new_layer(puppet(2))
    export_clips(placement, skin, tmp_path / "1", clips=["walk=0-3", "nod=5-6"], fps=5.0)
    placement.set_color_tag(Gimp.ColorTag.RED)
    placement.attach_parasite(Gimp.Parasite.new("theirs", 1, [7]))
    tattoo, pixels, count = placement.get_tattoo(), read(placement), len(image.get_layers())

    again, keys, report = learn(examples, open_skin=False)
    assert export_clips(again, skin, tmp_path / "2") == [("walk", 4, 200), ("nod", 2, 200)]
    assert keys == [1, 7] and np.array_equal(read(again), pixels)
    assert again.get_color_tag() == Gimp.ColorTag.RED and again.get_parasite("theirs")
    assert again.get_tattoo() == tattoo  # which names Live Preview's grid
    assert len(image.get_layers()) == count and "by hand" not in report


def test_learning_again_keeps_the_rate_of_live_preview(learned, tmp_path):
    placement, examples = learned
    grid = {"version": 2, "width": 200, "height": 96, "fps": 4}
    text = f"skinmap-sheet {json.dumps(grid)}\0".encode()
    name = f"skinmap-grid-{placement.get_tattoo()}"
    placement.get_image().attach_parasite(Gimp.Parasite.new(name, 1, list(text)))

    again, _, _ = learn(examples, key_frames="0,5", open_skin=False)
    run("preview", again, skin=new_layer(puppet(2)), animation=tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as animation:
        assert animation.info["duration"] == 250


def test_another_frame_size_names_the_lost_clips(learned):
    assert "clips no longer fit" in learn(learned[1], frame_width=200, open_skin=False)[2]


def test_a_map_that_was_edited_by_hand_is_kept(learned):
    placement, examples = learned
    draw(placement, np.s_[20, 20], GREEN)
    edited = read(placement)
    assert "“Edited map”" in learn(examples, open_skin=False)[2]
    assert np.array_equal(read(examples.get_image().get_layer_by_name("Edited map")), edited)


def test_a_correction_on_a_layer_over_the_outfit():
    placement, keys, _ = learn(new_layer(puppet(1)), key_frames="0,5", open_skin=False)
    image, worn, later = placement.get_image(), puppet(4), puppet(5)
    dress(placement, only(worn, keys))
    # A piece of the key's trunk, beside the head in frame 2.
    trunk, beside = np.s_[22:26, 17:22], np.s_[13:17, 109:114]
    strokes = np.zeros_like(worn)
    strokes[beside] = worn[trunk]

    examples, correction = image.get_layer_by_name("Examples"), add_layer(image, strokes)
    again, _, _ = learn(examples, key_frames="0,5", correction=correction, open_skin=False)
    assert np.array_equal(draft(again, later, keys)[beside], later[trunk])


def map_from(frames, key, **options):
    return call("map-from-key", image=frames.get_image(), frames=frames, key=key, **options)[0]


def test_map_from_key_again_keeps_clips(tmp_path):
    key, frames = new_layer(speckled()), new_layer(np.hstack([speckled()] * 3))
    first = map_from(frames, key)
    export_clips(first, key, tmp_path / "1", clips=["nod=1-2"], fps=5.0, frame_width=SIDE)
    again = map_from(frames, key)
    assert export_clips(again, key, tmp_path / "2") == [("nod", 2, 200)]
    assert frames.get_image().get_layers() == [again, first, frames]


def test_layers_from_a_key_are_one_animation():
    key = new_layer(speckled())
    frames = new_layer(speckled()[:8].copy(), "top")
    map_from(frames, key)
    add_layer(frames.get_image(), speckled()[8:].copy(), "bottom")
    placement = map_from(frames, key, each_layer=True)

    assert [layer.get_name() for layer in placement.get_image().get_layers()] == ["bottom", "top"]
    assert f"Pixels used: {SIDE * SIDE} " in run("template", placement)[1]


def test_template_for_a_wide_key_has_its_size():
    silhouette = new_layer(np.full((2, 300, 4), 255, np.uint8))
    key, _ = call("color-key", image=silhouette.get_image(), silhouette=silhouette)
    guide, _ = run("template", map_from(new_layer(read(key)), key))
    assert read(guide).shape == (2, 300, 4)


def test_template_on_the_sprites_starts_a_skin():
    placement = new_layer(np.hstack([identity()] * 3))
    sprite, _ = run("apply", placement, skin=new_layer(speckled()), destination="new-image")
    guide, _ = call("template", image=sprite.get_image(), map=placement)
    assert read(guide).shape == (SIDE, SIDE, 4)
    assert sprite.get_image().get_layers() == [sprite]
