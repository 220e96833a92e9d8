"""What runs in a worker process: it answers pickled jobs, until the serving process has gone."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from permcalc.errors import PermcalcError
from permcalc.web import jobs
from permcalc.web.site import ROUTES, WARM_UP
from permcalc.web.submission import Reply, Submission
from permcalc.web.templating import load_templates

# The exit status of a worker whose job has used up its time.
OUT_OF_TIME = -signal.SIGPROF if sys.platform != "win32" else 124


def load() -> None:
    """Do once what would otherwise cost each worker's first requests."""
    # The serving process stops its workers once their requests have been answered.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    load_templates()
    for name, query in WARM_UP.items():
        jobs.run(ROUTES[name], Submission("", query))
    # A collection writes to every object that it visits, and a forked worker would then need its own copy.
    gc.freeze()


def main(memory_mb: int, niceness: int) -> None:
    """Work on standard input and output, where a worker cannot be forked."""
    sys.stdout = sys.stderr
    load()
    # Standard output itself is unbuffered under PYTHONUNBUFFERED, and may then write only a part.
    with open(1, "wb", closefd=False) as replies:
        work(sys.stdin.buffer, replies, memory_mb, niceness)
        os._exit(0)


def work(requests: BinaryIO, replies: BinaryIO, memory_mb: int, niceness: int) -> None:
    _confine(memory_mb, niceness)
    outcome: Reply | Exception | None = None  # The first says that this worker is ready.
    with suppress(EOFError, OSError, MemoryError, pickle.UnpicklingError):
        while True:
            pickle.dump(outcome, replies)
            replies.flush()
            outcome = None
            outcome = _run(*pickle.load(requests))


def _confine(memory_mb: int, niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
    if sys.platform == "linux":
        import resource

        loaded = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > loaded + (memory_mb << 20):
            resource.setrlimit(resource.RLIMIT_AS, (loaded + (memory_mb << 20), hard))


def _run(name: str, submission: Submission, refusal: PermcalcError | None, seconds: float) -> Reply | Exception:
    gc.disable()  # collections over a large text's tokens cost a third of the time, and free nothing
    try:
        with _ending_after(seconds):
            route = ROUTES[name]
            return jobs.refuse(route, submission, refusal) if refusal else jobs.run(route, submission)
    except MemoryError:
        return MemoryError()
    except Exception:
        return RuntimeError(f"A worker failed.\n{traceback.format_exc()}")
    finally:
        gc.enable()


@contextmanager
def _ending_after(seconds: float) -> Iterator[None]:
    """End this process once the work inside has had so much processor time. Windows can count only the clock's."""
    if sys.platform == "win32":
        timer = threading.Timer(seconds, os._exit, [OUT_OF_TIME])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
    else:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
