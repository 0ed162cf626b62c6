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


def list_plug_ins():
    return Path(f"/proc/{os.getppid()}/task/{os.getppid()}/children").read_text().split()


def processor_seconds():
    """What GIMP and its plug-ins, but for this one, have used so far."""
    ticks = 0
    for pid in {os.getppid(), *map(int, list_plug_ins())} - {os.getpid()}:
        with suppress(OSError):  # it has just ended
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def watched(work):
    """Return the work's value, its seconds, and the plug-in process's peak resident MiB."""
    peaks, done = [], threading.Event()

    def watch():
        while not done.wait(0.02):
            for pid in list_plug_ins():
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
