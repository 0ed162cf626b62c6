"""Runs the scripts of the manual as they stand, and those of release db71897's manual."""

import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from character_support import children, record
from export_support import Atlas, needs_models
from PIL import Image
from release_support import SECOND

from gimp_support import SOURCE, Gimp, load, pdb, read

SHELL = r"^## ([^\n]+)\n(?:(?!^## ).)*?^```sh\n(.*?)^```"


def find(page, pattern):
    return re.findall(pattern, (SOURCE / f"docs/{page}.md").read_text(), re.M | re.S)


PRESENT = {heading.lower().replace(" ", "-"): text for heading, text in find("scripting", SHELL)}
PRESENT["rendering-a-model"] = find("models", r"^(?:    [^\n]*\n)+")[0]
for language in "python", "scheme":
    PRESENT[f"reference-{language}"] = find("reference", rf"^```{language}\n(.*?)^```")[0]
RELEASED = {path.stem: path.read_text() for path in SECOND.glob("scripts/*")}


def scripts(*names):
    """Give a test each script of those names. One that both manuals show runs once."""
    texts = {PRESENT[name]: name for name in names}
    texts |= {RELEASED[name]: f"{name}-db71897" for name in names if name in RELEASED}
    return pytest.mark.parametrize("script", texts, ids=texts.values())


@pytest.fixture
def shell(tmp_path):
    shutil.copytree(SOURCE / "sample", tmp_path / "sample")

    def run(command):
        words = ["xvfb-run", "-a"] if "gimp -i" in command else []
        environment = os.environ | {"PWD": str(tmp_path)}
        return subprocess.run(
            [*words, "bash", "-ec", command],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            timeout=300,
        )

    return run


def is_walker_as_robot(pixels):
    placement = np.asarray(Image.open(SOURCE / "sample/walker-map.png").convert("RGB"))
    texels = np.asarray(Image.open(SOURCE / "sample/skins/robot.png").convert("RGBA"))
    expected = texels[placement[..., 1], placement[..., 0]] * (placement[..., 2:] == 255)
    return np.array_equal(pixels, expected)


@scripts("apply-skin-from-script-fu", "apply-skin-from-python")
def test_apply(shell, tmp_path, script):
    finished = shell(script)
    assert finished.returncode == 0, finished.stderr
    assert is_walker_as_robot(Image.open(tmp_path / "robot.png").convert("RGBA"))


@scripts("apply-skin-from-script-fu", "apply-skin-from-python")
def test_a_bad_call_exits_with_its_cause(shell, tmp_path, script):
    Image.new("L", (8, 8)).save(tmp_path / "sample/walker-map.png")
    finished = shell(script)
    assert finished.returncode != 0 and "is grayscale" in finished.stderr
    assert not (tmp_path / "robot.png").exists()


@scripts("a-whole-wardrobe", "splitting-a-job-with-make", "splitting-a-job-with-gnu-parallel")
def test_batch(shell, tmp_path, script):
    finished = shell(script)
    assert finished.returncode == 0, finished.stderr
    assert is_walker_as_robot(Image.open(tmp_path / "sprites/walker-map-robot.png").convert("RGBA"))


@scripts("uv-gradient")
def test_gradient(shell, tmp_path, script):
    assert shell(script).returncode == 0
    assert Image.open(tmp_path / "gradient.png").getpixel((127, 5))[:3] == (127, 5, 255)


@needs_models
@scripts("rendering-a-model")
def test_render(shell, tmp_path, script):
    shutil.copy(SOURCE / "sample/hero.glb", tmp_path)
    (tmp_path / "hero.scm").write_text(
        f'(gimp-file-save RUN-NONINTERACTIVE (car (gimp-item-get-image (car {script}))) "hero.xcf")'
    )
    finished = shell(
        'gimp-console -d -f --batch-interpreter=plug-in-script-fu-eval --quit -b "$(cat hero.scm)"'
    )
    assert finished.returncode == 0, finished.stderr

    hero = load(tmp_path / "hero.xcf")
    assert set(children(hero)) == {"Body", "Helmet", "Sword", "Passes"}
    assert (hero.get_width(), hero.get_height()) == (8 * 128, 3 * 8 * 128)
    clips = [(clip["name"], clip["frame-count"], "loop" in clip) for clip in record(hero)["clips"]]
    assert clips == [("Idle", 8, True), ("Walk", 8, True), ("Attack", 8, False)]
    assert all(value == round(value) for value in record(hero)["pivot"])


@needs_models
@scripts("a-character")
def test_character(shell, tmp_path, script):
    finished = shell(script)
    assert finished.returncode == 0, finished.stderr
    assert (tmp_path / "hero.xcf").exists()
    names = Atlas(tmp_path / "game/hero-default.json").names
    assert {name for name in names if "walk" in name} == {f"walk_{side}" for side in "senw"}


@pytest.fixture
def layers():
    return load(SOURCE / "sample/walker-map.png"), load(SOURCE / "sample/skins/robot.png")


@scripts("reference-python")
def test_reference_in_python(layers, script):
    names = {"Gimp": Gimp, "map_layer": layers[0], "skin_layer": layers[1]}
    exec(script, names)
    assert names["status"] == Gimp.PDBStatusType.SUCCESS and names["report"]
    assert is_walker_as_robot(read(names["layer"]))


@scripts("reference-scheme")
def test_reference_in_script_fu(layers, script):
    image = layers[0].get_image()
    names = "(image {}) (map-layer {}) (skin-layer {})"
    names = names.format(*(each.get_id() for each in (image, *layers)))
    pdb("plug-in-script-fu-eval", run_mode=1, script=f"(let ({names}) {script})")
    assert is_walker_as_robot(read(image.get_layers()[0]))
