"""What runs in a worker process."""

from __future__ import annotations

import gc
import os
import signal
import sys
import time

from permcalc import effort
from permcalc.web import jobs
from permcalc.web.site import ROUTES
from permcalc.web.submission import Reply, Submission

_is_prepared = False


def prepare_worker(memory_mb: int) -> None:
    """Make this worker give way to the serving process, stay within its memory, and outlast a group's SIGTERM."""
    global _is_prepared
    if _is_prepared or sys.platform == "win32":
        return
    _is_prepared = True
    import resource

    # Higher, and small requests wait out a worker's time slice. Lower, and a busy neighbour starves the work.
    os.nice(13)
    # The serving process stops its workers once their requests have been answered.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > memory_mb << 20:
            resource.setrlimit(resource.RLIMIT_AS, (memory_mb << 20, hard))


def run_in_worker(name: str, submission: Submission, wrap_up_at: float, memory_mb: int) -> Reply:
    """Run a job until `wrap_up_at` on the monotonic clock, when it gives what it has or raises OutOfTime."""
    prepare_worker(memory_mb)
    seconds = wrap_up_at - time.monotonic()
    # Should the serving process die first, this ends the work in its place.
    alarm = getattr(signal, "alarm", lambda seconds: 0)
    alarm(2 * max(0, int(seconds)) + 10)
    gc.disable()  # collections over a large text's tokens cost a third of the time, and free nothing
    try:
        with effort.allow(seconds=seconds):
            return jobs.run(ROUTES[name], submission)
    finally:
        gc.enable()
        alarm(0)
