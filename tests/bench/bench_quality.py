"""Prints the rows of the tables in docs/quality.md."""

import json

import pytest

from gimp_support import SOURCE, call, corpus, load, psnr, read

PLAIN = dict(edges="straight", transfer="none", repair="off", sampling="nearest")


@pytest.mark.parametrize("own", [False, True])
def test_table(own):
    folder = SOURCE / "tests/renders" if own else corpus("renders")
    for case in json.loads((folder / "cases.json").read_text()):
        if "min-psnr" not in case:
            continue
        names = [name for name in ("map", "skin", "shading") if name in case]
        given = {name: load(folder / case[name]) for name in names} | case.get("options", {})
        truth, image = read(load(folder / case["truth"])), given["map"].get_image()
        plain, ours = (
            psnr(read(call("apply", image=image, **given, **extra)[0]), truth)
            for extra in (PLAIN, {})
        )
        assert ours >= case["min-psnr"]
        skin = case["skin"][6:-4] + (", shaded" if "shading" in case else "")
        print(f"\n| `{case['map'][5:]}` | {skin} | {plain:.1f} | {ours:.1f} |", flush=True)
