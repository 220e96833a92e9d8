"""One worker process, and the thread that feeds it jobs and replaces it as soon as it ends.

Threads and plain pipes work under every event loop, which asyncio's subprocesses do not on Windows.
"""

from __future__ import annotations

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from permcalc import effort
from permcalc.errors import PermcalcError
from permcalc.settings import Settings
from permcalc.web.submission import Reply, Submission

# The share of the deadline after which a job stops by itself, to leave time for a partial answer.
_WRAP_UP = 0.88
# A job that timed out with less than this share of a core was starved, not too large.
_FAIR_SHARE = 0.55
_LEAST_SECONDS_TO_REFUSE = 5
_START = "import sys; sys.path[:] = sys.argv[2:]; from permcalc.web.worker import main; main(int(sys.argv[1]))"


@dataclass
class Job:
    route: str
    submission: Submission
    refusal: PermcalcError | None = None  # to show on the page, in place of its answer
    outcome: Future[Reply] = field(default_factory=Future)
    stop: Callable[[], None] = lambda: None


class Slot:
    def __init__(self, jobs: queue.SimpleQueue[Job | None], settings: Settings) -> None:
        self._jobs = jobs
        self._settings = settings
        self._process: subprocess.Popen[bytes] | None = None
        self._used = 0.0  # the worker's processor time when it last answered
        self._is_closed = False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._is_closed = True
        if process := self._process:
            process.kill()
        self._thread.join()

    def _serve(self) -> None:
        while not self._is_closed:
            with suppress(OSError, EOFError):
                self._start()
            if (job := self._jobs.get()) is None:
                break
            if job.outcome.set_running_or_notify_cancel():
                try:
                    job.outcome.set_result(self._run(job))
                except Exception as error:
                    job.outcome.set_exception(error)
            del job
        self._end()

    def _start(self) -> None:
        if self._process is None:
            command = [sys.executable, "-c", _START, str(self._settings.worker_memory_mb), *sys.path]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._receive()

    def _receive(self) -> Any:
        assert self._process
        assert self._process.stdout
        outcome, self._used = pickle.load(self._process.stdout)
        return outcome

    def _end(self) -> float | None:
        """Kill the worker. Return all the processor time that it used, where the system tells."""
        process, self._process, used = self._process, None, None
        if process:
            used = _processor_seconds(process.pid)
            process.kill()
            with suppress(OSError):
                process.communicate()
        return used

    def _run(self, job: Job) -> Reply:
        if self._process and self._process.poll() is not None:
            self._end()  # it died while idle
        deadline = max(self._settings.deadline, _LEAST_SECONDS_TO_REFUSE if job.refusal else 0)
        try:
            self._start()
            before, began = self._used, time.monotonic()
            outcome = self._exchange(job, deadline)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end()
            message = "The worker process stopped before it could answer."
            raise PermcalcError("worker_stopped", message, hint="Try again.") from None
        if isinstance(outcome, effort.OutOfTime):
            if self._used - before < _FAIR_SHARE * (time.monotonic() - began):
                message = "The server was too busy to finish this work in time."
                raise PermcalcError("busy", message, hint="Try again in a few seconds.")
            message = f"This work would not finish within the time limit of {deadline:g} s, so it was stopped."
            raise PermcalcError("time_limit", message, hint="Try a smaller input.")
        if isinstance(outcome, MemoryError):
            message = f"This work needs more than the memory limit of {self._settings.worker_memory_mb:,} MB."
            raise PermcalcError("limit_exceeded", message, hint="Try a smaller input.")
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _exchange(self, job: Job, deadline: float) -> Reply | Exception:
        process = self._process
        assert process
        assert process.stdin
        used_at_stop: list[float] = []

        def stop() -> None:
            used_at_stop.append(_processor_seconds(process.pid) or self._used + deadline)
            process.kill()

        job.stop, timer = stop, threading.Timer(deadline, stop)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump((job.route, job.submission, job.refusal, _WRAP_UP * deadline), process.stdin)
            process.stdin.flush()
            outcome: Reply | Exception = self._receive()
        except (OSError, EOFError, pickle.UnpicklingError):
            if not used_at_stop:
                raise
            self._used, outcome = used_at_stop[0], effort.OutOfTime()
        finally:
            timer.cancel()
            job.stop = lambda: None
        if used_at_stop:
            self._end()
        return outcome


def _processor_seconds(pid: int) -> float | None:
    """Only Linux tells this of another process."""
    if sys.platform != "linux":
        return None
    try:
        with open(f"/proc/{pid}/stat", encoding="ascii", errors="replace") as status:
            fields = status.read().rpartition(")")[2].split()
    except OSError:
        return None
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
