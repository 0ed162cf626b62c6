"""Runs this folder's Blender scripts."""

import json
import subprocess
from pathlib import Path


def run_script(name, argument):
    script = Path(__file__).with_name(name)
    command = ["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", script]
    run = subprocess.run([*command, "--", argument], capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout[-1000:] + run.stderr


def render(folder, **job):
    """Return the seconds that Cycles took. render_in_blender.py describes the job."""
    run_script("render_in_blender.py", json.dumps({**job, "folder": folder}, default=str))
    return float((folder / "seconds").read_text())
