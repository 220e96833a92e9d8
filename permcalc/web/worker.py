"""What runs in a worker process: it takes pickled jobs on standard input, until that ends."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
import time
import traceback

from permcalc import effort
from permcalc.errors import PermcalcError
from permcalc.web import jobs
from permcalc.web.site import ROUTES, WARM_UP
from permcalc.web.submission import Reply, Submission


def main(memory_mb: int) -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    _prepare(memory_mb)
    outcome: Reply | Exception | None = None
    try:
        while True:
            pickle.dump((outcome, time.process_time()), replies)
            replies.flush()
            outcome = None
            outcome = _run(*pickle.load(sys.stdin.buffer))
    except (EOFError, OSError, pickle.UnpicklingError):
        os._exit(0)  # the serving process has gone


def _prepare(memory_mb: int) -> None:
    """Make this worker give way to the serving process, stay within its memory, and outlast a group's SIGTERM."""
    # The serving process stops its workers once their requests have been answered.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name, query in WARM_UP.items():
        jobs.run(ROUTES[name], Submission("", query))
    gc.freeze()
    if sys.platform != "win32":
        import resource

        # This leaves a worker about a third of a core that it shares with a busy serving process.
        os.nice(3)
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if sys.platform == "linux" and (soft == resource.RLIM_INFINITY or soft > memory_mb << 20):
            resource.setrlimit(resource.RLIMIT_AS, (memory_mb << 20, hard))


def _run(name: str, submission: Submission, refusal: PermcalcError | None, seconds: float) -> Reply | Exception:
    """Run a job for some seconds, after which it gives what it has or runs out of time."""
    # Should the serving process die first, this ends the work in its place.
    alarm = getattr(signal, "alarm", lambda seconds: 0)
    alarm(2 * int(seconds) + 10)
    gc.disable()  # collections over a large text's tokens cost a third of the time, and free nothing
    try:
        with effort.allow(seconds=seconds):
            route = ROUTES[name]
            return jobs.refuse(route, submission, refusal) if refusal else jobs.run(route, submission)
    except (effort.OutOfTime, MemoryError) as error:
        return type(error)()
    except Exception:
        return RuntimeError(f"A worker failed.\n{traceback.format_exc()}")
    finally:
        gc.enable()
        alarm(0)
