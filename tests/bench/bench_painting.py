"""How Skin Template grows with its input, and what a missing alpha channel costs. Prints ratios."""

import time

import numpy as np

from gimp_support import SOURCE, call, load, new_layer, read


def seconds(name, placement, **options):
    times = []
    for _ in range(2):
        start = time.perf_counter()
        result = call(name, image=placement.get_image(), map=placement, **options)[0]
        times.append(time.perf_counter() - start)
        result.get_image().delete()
    return min(times)


def compare(what, first, second):
    print(f"\n{what}: {first:.2f} s and {second:.2f} s, {second / first:.1f} times")


def test_template_on_noise():
    def noise(side):
        pixels = np.random.default_rng(1).integers(0, 256, (side, side, 4), np.uint8)
        pixels[..., 2:] = 255
        return new_layer(pixels)

    compare("Noise, 256 and 810 a side", *(seconds("template", noise(n)) for n in (256, 810)))


def test_template_on_many_frames():
    model = {"model": SOURCE / "sample/walker.glb", "width": 64, "height": 64, "supersample": 1}
    sheet = read(call("render", **model, directions=16, clip_frames=8)[0], np.uint16)
    maps = new_layer(sheet), new_layer(np.tile(sheet, (1, 10, 1)))
    times = (seconds("template", each, width=4096, height=4096) for each in maps)
    compare("A 4096 skin, 128 and 1280 frames", *times)


def test_map_without_alpha():
    skin = load(SOURCE / "sample/skins/robot.png")
    for copies in 1, 10:
        pixels = np.tile(read(load(SOURCE / "sample/walker-map.png")), (copies, 1, 1))
        maps = new_layer(pixels), new_layer(pixels)
        maps[1].flatten()
        times = (seconds("apply", each, skin=skin, destination="new-image") for each in maps)
        compare(f"The sample {copies} times, with and without alpha", *times)
