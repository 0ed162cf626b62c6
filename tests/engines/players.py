"""Has real engines run printed lines, and films the character that those lines make.

A film has an `engine`, the `lines` that make `hero`, and `steps`. A step is a line of code, or a
number of ticks, after which a picture is taken. Only the display is simulated, at 60 ticks a
second; each engine's own loop moves the character. What a line returns is kept among the pictures.
"""

import base64
import functools
import http.server
import io
import json
import os
import queue
import shutil
import subprocess
import textwrap
import threading
from pathlib import Path

import numpy as np
from engine_support import run_godot_script
from PIL import Image

HERE = Path(__file__).parent
PATIENCE = 600  # seconds
TICKS_PER_SECOND = 60


def install_packages():
    subprocess.run([HERE / "install"], check=True)


def to_pixels(file):
    return np.asarray(Image.open(file).convert("RGB"))


def write_module(path, film):
    steps = [
        f"async (hero, scene) => {{ {step} }}" if isinstance(step, str) else str(step)
        for step in film["steps"]
    ]
    made = {"pixi.js": "hero", "page": "null"}.get(film["engine"], "Level")
    ending = f"export const made = {made};\nexport const steps = [{', '.join(steps)}];\n"
    path.write_text(f"{film['lines']}\n{ending}")


def film_in_browser(folder, films):
    """Return each film's pictures, or else the text of its error."""
    install_packages()
    site = shutil.copytree(folder, folder.with_name("site"))
    (site / "films.json").write_text(json.dumps([film["engine"] for film in films]))
    for i, film in enumerate(films):
        write_module(site / f"film-{i}.js", film)
    (site / "node_modules").symlink_to(HERE / "node_modules")
    shutil.copy(HERE / "play.html", site)
    shutil.copy(HERE / "film.html", site)
    results = queue.Queue()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self):
            results.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *arguments):
            pass

    handler = functools.partial(Handler, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        options = ["--headless", "--no-proxy-server"]
        options += ["--no-sandbox"] if os.geteuid() == 0 else []  # or it does not start as root
        options += ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        options += ["--disable-background-networking"]
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        page = f"http://127.0.0.1:{server.server_port}/play.html"
        browser = subprocess.Popen(
            ["chromium", *options, offline, f"--user-data-dir={site}/profile", page],
            stderr=subprocess.DEVNULL,
            env={**os.environ, "HOME": str(site)},
        )
        try:
            result = results.get(timeout=PATIENCE)
        finally:
            browser.terminate()
            browser.wait()
            server.shutdown()

    def decode(taken):
        if isinstance(taken, dict):
            return taken["note"]
        return to_pixels(io.BytesIO(base64.b64decode(taken.split(",")[1])))

    return [each if isinstance(each, str) else list(map(decode, each)) for each in result]


def write_script(path, film):
    def function(head, code):
        return f"func {head}:\n{textwrap.indent(code, '    ')}\n"

    steps = film["steps"]
    ticks = [None if isinstance(step, str) else step for step in steps]
    parts = ["extends Node2D", f"var steps = {json.dumps(ticks)}", "var made", "var notes = []"]
    parts += [film.get("functions", "")]
    parts += [function("_ready()", f"{film['lines']}\nmade = hero")]
    parts += [function(f"step_{i}(hero)", s) for i, s in enumerate(steps) if isinstance(s, str)]
    path.write_text("\n".join(parts))


def film_in_godot(folder, films):
    """Return each film's pictures."""
    project = shutil.copytree(folder, folder.with_name("project"))
    for i, film in enumerate(films):
        write_script(project / f"film-{i}.gd", film)
    options = ["--fixed-fps", str(TICKS_PER_SECOND), "--resolution", "64x64"]
    run_godot_script(project, HERE / "play.gd", *options)

    def decode(path):
        return to_pixels(path) if path.suffix == ".png" else json.loads(path.read_text())

    return [list(map(decode, sorted(project.glob(f"film-{i}-*")))) for i in range(len(films))]


def read_aseprite(path):
    install_packages()
    return json.loads(subprocess.check_output(["node", HERE / "read-aseprite.js", path]))
