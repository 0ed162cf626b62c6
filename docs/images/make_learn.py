"""Draws the picture of Learn Map's results. Run it with tests/run-in-gimp."""

import numpy as np
from learn_support import cell, draft, learn, only, rendered_map, score
from PIL import Image

from gimp_support import SOURCE, call, load, new_layer, over_gray, read

SIZE = 64, 64


def test_take() -> None:
    truth = rendered_map()
    skins = [load(SOURCE / f"sample/skins/{name}.png") for name in ("ranger", "robot")]
    body, outfit = (
        read(call("apply", image=truth.get_image(), map=truth, skin=s)[0]) for s in skins
    )
    map, keys, _ = learn(new_layer(body), key_count=12)
    result = draft(map, outfit, keys, *SIZE)

    def quality(frame: int) -> float:
        return float(score(only(result, [frame], *SIZE), only(outfit, [frame], *SIZE), [], *SIZE))

    ranked = sorted(set(range(64)) - set(keys), key=quality, reverse=True)
    frames = ranked[4], ranked[12], ranked[-6], ranked[-1]
    rows = [np.hstack([cell(sheet, f, *SIZE) for f in frames]) for sheet in (body, outfit, result)]
    picture = over_gray(np.vstack(rows)).astype(np.uint8).repeat(3, axis=0).repeat(3, axis=1)
    Image.fromarray(picture).save(SOURCE / "docs/images/learn.png", optimize=True)
