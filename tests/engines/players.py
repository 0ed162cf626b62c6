"""Has real engines draw an export. Each job gives a picture with the pivot in its middle.

A job names a `stem`, an `animation`, a `frame` and the `pieces` worn. `light` places a lamp.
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
import threading
from pathlib import Path

import numpy as np
from engine_support import run_godot_script
from PIL import Image

HERE = Path(__file__).parent
PATIENCE = 300  # seconds


def install_packages():
    subprocess.run([HERE / "install"], check=True)


def to_pixels(file):
    return np.asarray(Image.open(file).convert("RGB"))


def draw_in_browser(folder, jobs):
    install_packages()
    (folder / "jobs.json").write_text(json.dumps(jobs))
    site = folder.with_name("site")
    site.mkdir()
    (site / "out").symlink_to(folder)
    (site / "node_modules").symlink_to(HERE / "node_modules")
    shutil.copy(HERE / "play.html", site)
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

    assert "error" not in result, result["error"]
    return [
        to_pixels(io.BytesIO(base64.b64decode(url.split(",")[1]))) for url in result["pictures"]
    ]


def draw_in_godot(folder, jobs):
    (folder / "jobs.json").write_text(json.dumps(jobs, ensure_ascii=False))
    run_godot_script(folder, HERE / "play.gd")
    return [to_pixels(folder / f"drawn-{i}.png") for i in range(len(jobs))]


def read_aseprite(path):
    install_packages()
    return json.loads(subprocess.check_output(["node", HERE / "read-aseprite.js", path]))
