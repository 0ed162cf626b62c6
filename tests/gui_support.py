"""Drives dialogs with xdotool, from inside the GIMP that shows them."""

import os
import re
import signal
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from gimp_support import Gimp, call

PATIENCE = int(os.environ.get("SKINMAP_PATIENCE", 60))  # seconds
POLL_INTERVAL = 0.05
# Longer than any timer by which a dialog puts off its answer to typing.
QUIET_SPELL = 0.3
MESSAGE = "^GIMP Message$"


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout


def active_title():
    """Return the title of the window that keys go to."""
    return xdotool("getactivewindow", "getwindowname").strip()


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}, in “{active_title()}”"
        time.sleep(POLL_INTERVAL)
    return result


def is_working(pid):
    """Whether a thread of a process or of its descendants, these tests aside, wants to run."""
    if pid == os.getpid():
        return False
    with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
        for thread in Path(f"/proc/{pid}/task").iterdir():
            state = (thread / "stat").read_text().rpartition(")")[2].split()[0]
            children = map(int, (thread / "children").read_text().split())
            if state in "RD" or any(map(is_working, children)):
                return True
    return False


def wait_until_idle():
    """Wait until X, GIMP and its plug-ins have done all that they were given.

    On a busy machine a playing animation leaves them no pause: wait for what it shows instead.
    """
    runner = int(os.environ["SKINMAP_RUNNER_PID"])
    # Work passes from one process to another, so a single look could miss it.
    wait_for(lambda: not any(is_working(runner) for _ in range(3)), "GIMP to be idle")


def is_open(title):
    return bool(xdotool("search", "--onlyvisible", "--name", title))


def wait_until_closed(title):
    wait_for(lambda: not is_open(title), f"{title} to close")


class Label(NamedTuple):
    page: int  # of a notebook, from 1; 0 outside any
    mnemonic: str
    text: str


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
        """Wait until nothing is at work and the window, which must not play, stays as it is."""
        picture, since = None, 0

        def still():
            nonlocal picture, since
            quiet = time.monotonic() - since
            wait_until_idle()
            if np.array_equal(picture, now := self.screenshot()):
                return quiet > QUIET_SPELL
            picture, since = now, time.monotonic()

        wait_for(still, "the window to settle")

    def settle_size(self):
        """Wait until the window, which may be playing, has kept its size and labels for a spell."""
        state, since = None, 0

        def still():
            nonlocal state, since
            quiet = time.monotonic() - since
            # The window answers only once it has done what was waiting. A frame counter runs on.
            texts = [label.text for label in self.labels() if not label.text.isdigit()]
            if state == (now := (texts, self.screenshot().shape)):
                return quiet > QUIET_SPELL
            state, since = now, time.monotonic()

        wait_for(still, "the window's size to settle")

    def ask_probe(self, key):
        answer = Path(os.environ["SKINMAP_PROBE"])
        answer.unlink(missing_ok=True)
        xdotool("key", key)
        wait_for(answer.exists, "the probe's answer")
        rows = (line.split("\t") for line in answer.read_text().splitlines())
        return [Label(int(page), mnemonic, text) for page, mnemonic, text in rows]

    def labels(self):
        """Return the active window's labels, folded ones too, as gui/probe.c lists them."""
        return self.ask_probe("F12")

    def unfold(self):
        """Open More Options, in any language."""
        self.ask_probe("shift+F12")

    def find_text(self, pattern):
        """Return the first match of a regular expression among the labels, or None."""
        return next(filter(None, (re.search(pattern, each.text) for each in self.labels())), None)

    def wait_for_text(self, pattern):
        return wait_for(lambda: self.find_text(pattern), f"the text {pattern}")

    @contextmanager
    def paused(self):
        """Stop the window's plug-in, so that it gets the block's keys with no time between them."""
        plug_in = int(xdotool("getwindowpid", self.id))
        os.kill(plug_in, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(plug_in, signal.SIGCONT)

    @contextmanager
    def changing(self, what, part=np.s_[:]):
        """After the block, wait until a part of the window looks different from before it."""
        before = self.screenshot()[part]
        yield
        wait_for(lambda: not np.array_equal(self.screenshot()[part], before), what)

    @contextmanager
    def resizing(self):
        """After the block, wait until the window has another size, as when a fold opens."""
        before = self.screenshot().shape
        yield
        wait_for(lambda: self.screenshot().shape != before, "the window to change its size")

    def screenshot(self, name=None):
        """Return the window's RGB pixels. Named ones are kept in SKINMAP_SCREENSHOTS, if set."""
        # If the window has closed, import waits for a click on another one.
        grab = f"timeout {PATIENCE} import -silent -window {self.id} -depth 8 ppm:-".split()
        with subprocess.Popen(grab, stdout=subprocess.PIPE) as process:
            picture = Image.open(process.stdout).convert("RGB")
        if name and (folder := os.environ.get("SKINMAP_SCREENSHOTS")):
            picture.save(Path(folder) / f"{name}.png", optimize=True)
        return np.asarray(picture)


def close_message(picture=None):
    """Wait for GIMP's message, and close it."""
    wait_for(lambda: is_open(MESSAGE), "a message")
    wait_until_idle()  # as in drive()
    message = Window(MESSAGE)
    if picture:
        message.screenshot(picture)
    message.key("Escape")
    wait_until_closed(MESSAGE)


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
            wait_until_closed(title)
        except BaseException as failure:
            failures.append(failure)
            if window and is_open(title):
                window = Window(title)  # the actions may have opened another
                window.activate()
                with suppress(OSError):  # it may have closed
                    window.screenshot(os.environ["PYTEST_CURRENT_TEST"].split("::")[1].split()[0])
                window.key("Escape", "Escape")

    # GIMP raises a new display once it has nothing else to do, which would take the dialog's keys.
    wait_until_idle()
    thread = threading.Thread(target=work)
    thread.start()
    try:
        return call(name, Gimp.RunMode.INTERACTIVE, **arguments)
    finally:
        thread.join()
        if failures:
            raise failures[0]
