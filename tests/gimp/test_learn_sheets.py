"""Learn Map on whole sheets: real drawn ones, and renders whose true map is known."""

import numpy as np
import pytest
from document_support import Character
from export_support import visible
from learn_support import (
    MARGIN,
    cell,
    draft,
    drawn_sheets,
    group_of,
    learn,
    only,
    paste,
    rendered_map,
    score,
)

from gimp_support import SOURCE, call, corpus, load, new_layer, read

pytestmark = pytest.mark.slow
SIZE = 64, 64


# The figures are for the hair, helmet, leather, pants, shirt and sleeves.
@pytest.mark.parametrize(
    ("count", "figures"),
    [(1, [99.3, 98.7, 80.4, 84.8, 88.9, 63.1]), (4, [99.9, 99.5, 85.5, 85.6, 90.8, 66.0])],
)
def test_drawn_outfits_from_twelve_keys(count, figures):
    examples = dict(list(drawn_sheets("examples").items())[:count])
    map, keys, report = learn(group_of(examples), key_count=12)
    # Rows face up, left, down and right in turn.
    assert len(keys) == 12 and {key // 9 % 4 for key in keys} == {0, 1, 2, 3}
    assert "Frames: 120. Frame size: 64 × 64. Body: “body”." in report

    scores = {}
    for name, outfit in drawn_sheets("outfits").items():
        result = draft(map, outfit, keys, *SIZE)
        assert np.array_equal(only(result, keys, *SIZE), only(outfit, keys, *SIZE))
        scores[name] = round(float(score(result, outfit, keys, *SIZE)), 1)
    print(f"\nRESULT {np.mean(list(scores.values())):.1f} {scores}\n{report}")
    assert np.subtract(list(scores.values()), figures).min() > -MARGIN


def test_small_sprites_with_weapons_from_24_keys():
    outfits = drawn_sheets("puny")
    body = new_layer(outfits.pop("Character-Base"))
    map, keys, _ = learn(body, key_count=24, frame_width=32, frame_height=32)
    scores = {
        name: round(float(score(draft(map, outfit, keys, 32, 32), outfit, keys, 32, 32)), 1)
        for name, outfit in outfits.items()
    }
    pasted = paste(read(body), outfits, keys, 32, 32)
    baseline = np.mean([score(pasted[name], outfits[name], keys, 32, 32) for name in outfits])
    print(f"\nRESULT {np.mean(list(scores.values())):.1f} {scores}, {baseline:.1f} pasted")
    assert np.mean(list(scores.values())) > 90.7 - MARGIN
    assert baseline == pytest.approx(77.7, abs=MARGIN)


def compare_with_pasting(body, outfit, size, count):
    """Return the scores of the learned map, and of pasting whole keys."""
    map, keys, _ = learn(
        new_layer(body), key_count=count, frame_width=size[0], frame_height=size[1]
    )
    results = draft(map, outfit, keys, *size), paste(body, {"": outfit}, keys, *size)[""]
    ours, pasted = (score(result, outfit, keys, *size) for result in results)
    print(f"\nRESULT {ours:.1f} learned, {pasted:.1f} pasted")
    return ours, pasted


def test_a_tiny_walker_that_it_was_not_tuned_on():
    sheets = drawn_sheets("as-saved")
    ours, pasted = compare_with_pasting(sheets["tight-body"], sheets["tight-suit"], (16, 16), 4)
    assert ours > 99.8 - MARGIN and pasted == pytest.approx(92.3, abs=MARGIN)


@pytest.mark.parametrize(
    ("name", "height", "figures"), [("Knight", 24, (85.9, 85.6)), ("Rogue", 40, (91.0, 84.7))]
)
def test_pixel_art_that_it_was_not_tuned_on(name, height, figures):
    """The body is the character with no gear, and the outfit is the same with its gear on."""
    sources = {"idle": "Idle", "walk": "Walking_A", "run": "Running_A"}
    clips = {clip: {"source": source, "frames": 8} for clip, source in sources.items()}
    hero = Character.make(
        corpus(f"characters/{name}.glb"), height=height, clips=clips, skin_layout="model"
    )
    outfit = visible(read(hero.sprites))
    body = visible(read(hero.change(gear_off=hero.recipe["gear"]).sprites))

    # The sheets follow the style, so the scores move a little whenever that is changed.
    assert compare_with_pasting(body, outfit, hero.stored["cell"], 12) == pytest.approx(
        figures, abs=1.5
    )


def test_rendered_sheet_finds_the_true_surface():
    truth = rendered_map()
    skin = load(SOURCE / "sample/skins/ranger.png")
    body = read(call("apply", image=truth.get_image(), map=truth, skin=skin)[0])
    map, keys, _ = learn(new_layer(body), key_count=12)

    texels = read(truth) * (read(truth)[..., 2:3] > 0)
    others = (texels - only(texels, keys, *SIZE))[..., 3] > 0

    def share_near(sheet):
        """Of the true surface, the percentage that is shown within 4 texels of its place."""
        errors = np.abs(sheet[..., :3].astype(int) - texels[..., :3]).max(axis=2)
        return 100 * (errors[others] <= 4).mean()

    # The best that whole keys can do, chosen with the truth at hand.
    unmoved = np.zeros_like(texels)
    for frame in range(texels[..., 0].size // 64**2):
        true = cell(texels, frame, *SIZE).astype(int)
        near = [(np.abs(cell(texels, key, *SIZE) - true).max(axis=2) <= 4).sum() for key in keys]
        cell(unmoved, frame, *SIZE)[:] = cell(texels, keys[np.argmax(near)], *SIZE)

    learned = share_near(draft(map, texels, keys, *SIZE))
    print(f"\nRESULT {learned:.1f}% learned, {share_near(unmoved):.1f}% by the best whole key")
    assert learned > 74.1 - MARGIN and share_near(unmoved) == pytest.approx(66.6, abs=MARGIN)
