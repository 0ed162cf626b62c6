"""Render Model's clips and its pivot."""

import json

import numpy as np
import pytest
from character_support import covered, record
from model.builders import Gltf
from model.figures import write_capture, write_figure

from gimp_support import CallError, Gimp, call, corpus, read

pytestmark = pytest.mark.skipif(
    not Gimp.get_pdb().procedure_exists("plug-in-skinmap-render"), reason="built without models"
)

# The unit triangle is 4 pixels wide and high, and its corner at the origin lands on 4, 16.
FIXED = {"width": 32, "height": 20, "pixels_per_unit": 4.0, "pivot_x": 4, "pivot_y": 16}


def along_x(*places):
    return [(x, 0, 0) for x in places]


def places(layer, row=0):
    """Return where the triangle's corner is in each frame of a row, in units from the origin."""
    strip = covered(layer)[20 * row : 20 * row + 20]
    frames = [np.nonzero(frame) for frame in np.hsplit(strip, strip.shape[1] // 32)]
    return [((xs.min() - 4) / 4, (15 - ys.max()) / 4) for ys, xs in frames if len(xs)]


def xs(layer, row=0):
    return [x for x, _ in places(layer, row)]


def clips(layer):
    return [
        (clip["name"], clip["frame-count"], clip["fps"], "loop" in clip)
        for clip in record(layer)["clips"]
    ]


@pytest.fixture
def mover(tmp_path):
    model = Gltf().animate("translation", [0, 1], along_x(0, 3), name="Slide")
    model.animate("translation", [0, 1, 2], along_x(0, 2, 0), name="Cycle")
    return model.save(tmp_path / "mover.gltf")


def test_clips_share_a_sheet_in_the_order_given(mover):
    layer, _ = call("render", model=mover, clip="Slide", clips=["Cycle", "Slide"], fps=2, **FIXED)
    assert (xs(layer, 0), xs(layer, 1)) == ([0, 1, 2, 1], [0, 1.5, 3])
    assert clips(layer) == [("Cycle", 4, 2, True), ("Slide", 3, 2, False)]
    assert [clip["first-cells"] for clip in record(layer)["clips"]] == [[0], [4]]


def test_clip_frames_keep_the_length_and_loop_evenly(mover):
    shot = {"model": mover, "clip_frames": 4, "fps": 30, **FIXED}
    layer, _ = call("render", clips=["Cycle", "Slide"], **shot)
    assert (xs(layer, 0), xs(layer, 1)) == ([0, 1, 2, 1], [0, 1, 2, 3])
    assert clips(layer) == [("Cycle", 4, 2, True), ("Slide", 4, 4, False)]

    shot |= {"clips": ["Cycle", "Slide"], "clip_frames": 3}
    layer, _ = call("render", play_once=["Cycle"], loop=["Slide"], **shot)
    assert (xs(layer, 0), xs(layer, 1)) == ([0, 2, 0], [0, 1, 2])
    assert [looping for *_, looping in clips(layer)] == [False, True]


def test_a_clip_loops_by_its_name_or_else_by_its_ending(tmp_path):
    returning = {"Sway": True, "Sword_Attack": False, "hitLeft": False, "Jumping": False}
    returning |= {"Jump_Idle": True, "Shooting": True, "PickaxeAction": True}
    leaving = {"Slide": False, "Walking_A": True, "run2": True, "RuneAction": False}
    model = Gltf()
    for name in returning | leaving:
        model.animate("translation", [0, 1, 2], along_x(0, 1, 2 * (name in leaving)), name=name)
    shot = {"model": model.save(tmp_path / "a.gltf"), "fps": 1, **FIXED}

    layer, _ = call("render", clips=[*returning, *leaving], **shot)
    assert {name: looping for name, *_, looping in clips(layer)} == returning | leaving
    assert (xs(layer, 0), xs(layer, 1)) == ([0, 1], [0, 1, 0]), "only a loop drops its end"

    overruled = {"loop": ["Sword_Attack"], "play_once": ["run2"]}
    layer, _ = call("render", clips=["Sword_Attack", "run2"], **overruled, **shot)
    assert clips(layer) == [("Sword_Attack", 2, 1, True), ("run2", 3, 1, False)]


def test_cycle_saved_without_its_repeated_end_loops_evenly(tmp_path):
    steps = [0, 0.5, 1, 1.5, 2, 1.5, 1, 0.5]
    model = Gltf().animate("translation", np.arange(8) / 8, along_x(*steps), name="Walk")
    layer, _ = call("render", model=model.save(tmp_path / "a.gltf"), clip_frames=4, **FIXED)
    assert xs(layer) == [0, 1, 2, 1]
    assert clips(layer) == [("Walk", 4, 4, True)]


def test_combined_clips_keep_their_own_times(tmp_path):
    model = Gltf()
    model.document["nodes"] = [{"mesh": 0}, {"children": [0]}]
    model.document["scenes"][0]["nodes"] = [1]
    model.animate("translation", [0, 1], along_x(0, 1), name="Right")
    model.animate("translation", [1, 2], [(0, 0, 0), (0, 2, 0)], node=1, name="Up")
    layer, _ = call(
        "render", model=model.save(tmp_path / "a.gltf"), combine_clips=True, fps=1, **FIXED
    )
    assert places(layer) == [(0, 0), (1, 0), (1, 2)]


def test_in_place_keeps_bob_and_surge_but_not_a_dash(tmp_path):
    walk = [(0, 0, 0), (2.25, 1, 0), (4, 0, 0), (6, 1, 0), (8, 0, 0)]
    model = Gltf().animate("translation", np.arange(5) / 4, walk, name="Walk")
    model.animate("translation", [0, 0.25, 1], along_x(0, 6, 6), name="Dash")
    shot = {"model": model.save(tmp_path / "a.gltf"), "clips": ["Walk", "Dash"], "clip_frames": 4}
    layer, report = call("render", in_place=True, **shot, **FIXED)
    assert places(layer, 0) == [(0, 0), (0.25, 1), (0, 0), (0, 1)]
    assert xs(layer, 1) == [0] * 4
    assert clips(layer)[0] == ("Walk", 4, 4, True) and "Warning" not in report


def clip_file(path, bone, name="mixamo.com", parent=None, to=(2, 0, 0)):
    model = Gltf().animate("translation", [0, 1], [(0, 0, 0), to], name=name)
    model.document["nodes"] = [{"name": bone}, {"children": [0], **(parent or {})}]
    model.document["scenes"][0]["nodes"] = [1]
    del model.document["meshes"]
    return model.save(path)


@pytest.fixture
def statue(tmp_path):
    model = Gltf()
    model.document["nodes"][0]["name"] = "mixamorig:Hips"
    return model.save(tmp_path / "statue.gltf")


def test_clips_in_a_folder_are_named_for_their_files(statue, tmp_path):
    clip_file(tmp_path / "Run Fast.gltf", "mixamorig1:Hips")
    clip_file(tmp_path / "b.gltf", "Hips", name="Hop", to=(0, 1, 0))
    clip_file(tmp_path / "dog.gltf", "Tail")
    (tmp_path / "notes.txt").write_text("no clip")
    shot = {"model": statue, "animations": tmp_path, "fps": 1, **FIXED}
    layer, report = call("render", clips=["Run Fast", "Hop"], **shot)
    assert (places(layer, 0), places(layer, 1)) == ([(0, 0), (2, 0)], [(0, 0), (0, 1)])
    assert "“dog.gltf” is for another skeleton" in report


def test_clip_file_with_another_up_axis(statue, tmp_path):
    z_up = {"rotation": [-(0.5**0.5), 0, 0, 0.5**0.5]}
    path = clip_file(tmp_path / "jump.gltf", "Hips", parent=z_up, to=(0, 0, 2))
    layer, _ = call("render", model=statue, animations=path, fps=1, **FIXED)
    assert places(layer) == [(0, 0), (0, 2)]


def test_capture_plays_on_another_skeleton(tmp_path):
    lying = {"hips": (90, 0, 0)}, (0, -0.9, 0)
    capture = write_capture(tmp_path / "fall.bvh", [({}, (0, 0, 0))] * 10 + [lying] * 2)
    figure = write_figure(tmp_path / "a.gltf", "unreal", legs=0.5)
    shot = FIXED | {
        "width": 80,
        "height": 40,
        "pixels_per_unit": 20.0,
        "pivot_x": 40,
        "pivot_y": 36,
    }
    layer, report = call("render", model=figure, animations=capture, fps=30, **shot)
    standing, *_, fallen = (np.nonzero(frame) for frame in np.hsplit(covered(layer), 12))

    # With half its legs the figure is 1.405 tall. It stands, and then lies on its side.
    assert (standing[0].min(), standing[0].max()) == (8, 35)
    assert np.ptp(fallen[1]) + 1 == pytest.approx(28, abs=2)
    assert "fitted" in report


def test_refusals_name_the_cause(statue, mover, tmp_path):
    dog = clip_file(tmp_path / "dog.gltf", "Tail")
    (tmp_path / "empty").mkdir()
    for arguments, cause in [
        ({"model": statue, "animations": dog}, "another skeleton.*such as Tail"),
        ({"model": statue, "animations": tmp_path / "empty"}, "“empty” has no clips"),
        ({"model": mover, "clips": ["Slide", "Jump"]}, "“Jump”. Its clips are: Slide, Cycle"),
        ({"model": mover, "play_once": ["Jump"]}, "“Jump”. Its clips are: Slide, Cycle"),
        ({"model": mover, "pivot": "feet", "pivot_y": 200}, "pivot lies outside"),
        ({"model": mover, "clips": ["Slide", "Cycle"], "clip_frames": 1024, "width": 4096,
          "height": 256}, "2048 megapixels"),
    ]:  # fmt: skip
        with pytest.raises(CallError, match=cause):
            call("render", **arguments)
    assert not Gimp.get_images()


def test_feet_land_on_one_pixel_corner_in_every_direction(mover):
    shot = {"model": mover, "clip": "Cycle", "fps": 1, "directions": 2, "pivot": "feet"}
    layer, _ = call("render", width=27, height=20, **shot)

    # Three units on either side of column 13 or 14, less a margin of 1.
    assert record(layer)["pixels-per-unit"] == pytest.approx(4)
    x, y = map(int, record(layer)["pivot"])
    assert [x, y] == record(layer)["pivot"] and x in (13, 14)
    front, back = np.nonzero(covered(layer)[:20, :27]), np.nonzero(covered(layer)[20:, :27])
    assert (front[1].min(), front[0].max() + 1) == (x, y) == (back[1].max() + 1, back[0].max() + 1)


def test_report_names_the_clips_that_are_cut_off(mover):
    _, report = call("render", model=mover, clips=["Cycle", "Slide"], **{**FIXED, "width": 18})
    assert "cuts off Slide." in report


def test_render_that_covers_no_pixel_warns(mover):
    assert "covers no pixel" in call("render", model=mover, yaw=90, width=9, height=9)[1]
    assert "Warning" not in call("render", model=mover, width=9, height=9)[1]


def test_cases_of_the_corpus():
    folder = corpus("models")
    for case in json.loads((folder / "character-cases.json").read_text()):
        options = {"width": 32, "height": 32, "frame-count": 1, **case["options"]}
        if "animations" in options:
            options["animations"] = folder / options["animations"]
        others = set(Gimp.get_images())
        layer, _ = call("render", model=folder / case["model"], open_skin=True, **options)
        (skin,) = set(Gimp.get_images()) - others - {layer.get_image()}
        result, _ = call("apply", image=layer.get_image(), map=layer, skin=skin.get_layers()[-1])
        pixels = read(result)
        assert list(pixels.shape[1::-1]) == case.get("size", list(pixels.shape[1::-1])), case
        for place, color in case.get("pixels", {}).items():
            x, y = map(int, place.split(","))
            assert list(pixels[y, x]) == {"red": [255, 0, 0, 255]}[color], case
