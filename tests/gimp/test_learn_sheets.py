"""Learn Map on whole sheets: real drawn ones, and renders whose true map is known."""

import numpy as np
import pytest
from learn_support import cell, draft, drawn_sheets, group_of, learn, only, rendered_map, score

from gimp_support import SOURCE, call, load, new_layer, read

pytestmark = pytest.mark.slow
SIZE = 64, 64


@pytest.mark.parametrize(("count", "least"), [(1, 81), (4, 86)])
def test_drawn_outfits_from_twelve_keys(count, least):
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
    assert np.mean(list(scores.values())) >= least


def test_small_sprites_with_weapons_from_24_keys():
    outfits = drawn_sheets("puny")
    body = new_layer(outfits.pop("Character-Base"))
    map, keys, _ = learn(body, key_count=24, frame_width=32, frame_height=32)
    scores = {
        name: round(float(score(draft(map, outfit, keys, 32, 32), outfit, keys, 32, 32)), 1)
        for name, outfit in outfits.items()
    }
    print(f"\nRESULT {np.mean(list(scores.values())):.1f} {scores}")
    assert np.mean(list(scores.values())) >= 89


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
    assert 100 - learned < 0.8 * (100 - share_near(unmoved))
