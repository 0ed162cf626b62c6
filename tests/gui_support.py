"""Drives dialogs with xdotool, from inside the GIMP that shows them."""

import os
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
from PIL import Image

from gimp_support import Gimp, call

PATIENCE = 60


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


class Window:
    def __init__(self, title):
        """Wait for the window whose title matches a regular expression."""
        found = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", title), title)
        self.id = found.split()[-1]
        self.activate()

    def activate(self):
        xdotool("windowactivate", "--sync", self.id)

    def key(self, *keys):
        xdotool("key", "--delay", 120, *keys)

    def type(self, text):
        xdotool("type", "--delay", 5, "--", text)

    def click(self, x, y):
        xdotool("mousemove", "--window", self.id, x, y, "click", 1)

    def settle(self):
        """Wait until the window has stopped changing."""

        def still():
            before = self.screenshot()
            time.sleep(0.5)
            return np.array_equal(before, self.screenshot())

        wait_for(still, "the window to settle")

    def screenshot(self, name=None):
        """Return the window's RGB pixels. Named ones are kept in SKINMAP_SCREENSHOTS, if set."""
        grab = ["import", "-silent", "-window", self.id, "-depth", "8", "ppm:-"]
        with subprocess.Popen(grab, stdout=subprocess.PIPE) as process:
            picture = Image.open(process.stdout).convert("RGB")
        if name and (folder := os.environ.get("SKINMAP_SCREENSHOTS")):
            picture.save(Path(folder) / f"{name}.png", optimize=True)
        return np.asarray(picture)


def drive(name, title, actions, **arguments):
    """Run a procedure with its dialog while actions(window) works it; return its values.

    The actions run in a thread, so they must not call GIMP, and they must close the dialog.
    """
    failures = []

    def work():
        window = None
        try:
            window = Window(title)
            actions(window)
        except BaseException as failure:
            failures.append(failure)
            if window:
                window.activate()
                window.key("Escape", "Escape")

    thread = threading.Thread(target=work)
    thread.start()
    try:
        return call(name, Gimp.RunMode.INTERACTIVE, **arguments)
    finally:
        thread.join()
        if failures:
            raise failures[0]
