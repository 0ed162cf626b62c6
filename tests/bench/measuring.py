"""Time and memory of the plug-in, seen from a benchmark that runs inside GIMP."""

import os
import re
import threading
import time
from contextlib import suppress
from pathlib import Path


def say(text):
    print(f"\nRESULT {text}", flush=True)


def milliseconds(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def watched(work):
    """Return the work's value, its seconds, and the plug-in process's peak resident MiB."""
    children = Path(f"/proc/{os.getppid()}/task/{os.getppid()}/children")
    peaks, done = [], threading.Event()

    def watch():
        while not done.wait(0.01):
            for pid in children.read_text().split():
                with suppress(OSError):  # it has just ended
                    status = Path(f"/proc/{pid}/status").read_text()
                    if status.startswith("Name:\tskinmap\n"):
                        peaks.extend(int(k) / 1024 for k in re.findall(r"VmHWM:\s*(\d+)", status))

    watcher = threading.Thread(target=watch)
    watcher.start()
    start = time.perf_counter()
    try:
        return work(), time.perf_counter() - start, max(peaks)
    finally:
        done.set()
        watcher.join()
