"""The jobs that wait for a worker, and which of them goes next.

Nobody can tell beforehand how long a job will take, a class shares one address, and a visitor can make any request
look like another. Only the work that a job has done says anything. So the main workers take jobs in the order in
which they came. For each that is held up by long work, another gives jobs a short trial, and then a longer one.
Short work ends in its trial. Long work keeps its place, and starts afresh in its turn.
"""

from __future__ import annotations

import threading
import time
from bisect import insort
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from permcalc.errors import PermcalcError
from permcalc.web.submission import Reply, Submission

# Seconds of processor time. The first is enough for most pages, and the second is the most that one waits for.
TRIALS = (0.04, 0.16)
# While jobs take less than this, the queue moves anyway, and trials would only take the processor from it.
_LONG_SECONDS = 0.25
_arrivals = count()


@dataclass(eq=False)
class Job:
    route: str
    submission: Submission
    refusal: PermcalcError | None = None  # to show on the page, in place of its answer
    outcome: Future[Reply] = field(default_factory=Future)
    number: int = field(default_factory=_arrivals.__next__)
    trials: int = 0  # that it has outlasted
    may_wait: bool = True
    is_abandoned: bool = False
    _stop: Callable[[], None] | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def abandon(self) -> None:
        """Stop the work, whether it has begun or is about to."""
        with self._lock:
            self.is_abandoned = True
            if self._stop:
                self._stop()

    @contextmanager
    def stopped_by(self, stop: Callable[[], None]) -> Iterator[None]:
        """Let `abandon` call `stop`, but never once the worker may have another job."""
        with self._lock:
            self._stop = stop
            if self.is_abandoned:
                stop()
        try:
            yield
        finally:
            with self._lock:
                self._stop = None


def busy() -> PermcalcError:
    return PermcalcError("busy", "The server is too busy to answer this now.", hint="Try again in a few seconds.")


class Waiting:
    def __init__(self) -> None:
        lock = threading.Lock()
        self._for_main, self._for_trial = threading.Condition(lock), threading.Condition(lock)
        self._jobs: list[Job] = []  # oldest first
        self._idle = 0  # main workers
        self._began: dict[int, float] = {}  # when each of the others took its job, by its thread
        self._in_trials: set[int] = set()  # threads
        self.is_closed = False

    def put(self, job: Job) -> None:
        with self._for_main:
            if not job.may_wait or self.is_closed:
                job.outcome.set_exception(busy())
                return
            insort(self._jobs, job, key=lambda each: each.number)
            self._for_main.notify()
            if len(self._jobs) > self._idle:
                self._for_trial.notify()

    def end_wait(self, job: Job) -> None:
        """Refuse a job that is waiting. One that is in a trial will be refused if it outlasts that."""
        with self._for_main:
            job.may_wait = False
            if job in self._jobs:
                self._jobs.remove(job)
                job.outcome.set_exception(busy())

    def take(self) -> Job | None:
        """Return the oldest job, or None once the queue is closed."""
        with self._for_main:
            self._began.pop(threading.get_ident(), None)
            self._idle += 1
            self._for_main.wait_for(lambda: self.is_closed or self._jobs)
            self._idle -= 1
            self._began[threading.get_ident()] = time.monotonic()
            return None if self.is_closed else self._jobs.pop(0)

    def take_for_trial(self) -> Job | None:
        """Return the job that has done the least work, and of those the newest.

        So a burst of long jobs does not hold up one that comes after it.
        """
        with self._for_trial:
            self._in_trials.discard(threading.get_ident())
            while not self.is_closed and not (self._triable() and len(self._in_trials) < self._held_up()):
                self._for_trial.wait(_LONG_SECONDS / 5 if self._triable() else None)
            self._in_trials.add(threading.get_ident())
            if self.is_closed:
                return None
            chosen = min(self._triable(), key=lambda job: (job.trials, -job.number))
            self._jobs.remove(chosen)
            return chosen

    def _held_up(self) -> int:
        return sum(time.monotonic() - began > _LONG_SECONDS for began in self._began.values())

    def _triable(self) -> list[Job]:
        """A job that an idle main worker is about to take needs no trial."""
        return [job for job in self._jobs[self._idle :] if job.trials < len(TRIALS)]

    def close(self) -> None:
        with self._for_main:
            self.is_closed = True
            self._for_main.notify_all()
            self._for_trial.notify_all()
