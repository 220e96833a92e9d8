"""One worker process, and the thread that feeds it jobs and replaces it as soon as it ends.

Threads and plain pipes work under every event loop, which asyncio's subprocesses do not on Windows.
"""

from __future__ import annotations

import pickle
import threading
from contextlib import suppress

from permcalc.errors import PermcalcError
from permcalc.settings import Settings
from permcalc.web.processes import Forker, Spawner, Worker
from permcalc.web.submission import Reply
from permcalc.web.waiting import TRIALS, Job, Waiting
from permcalc.web.worker import OUT_OF_TIME

# This leaves long work about a third of a core that it shares with the serving process or with a trial.
_NICENESS = 3
_TRIAL_MEMORY_MB = 32
_LEAST_SECONDS_TO_REFUSE = 5
_BROKEN = (OSError, EOFError, pickle.UnpicklingError)


class Slot:
    """A slot `for_trials` gives each job only a little time and memory, and puts it back if that is not enough."""

    def __init__(self, waiting: Waiting, source: Forker | Spawner, settings: Settings, for_trials: bool) -> None:
        self._waiting, self._source, self._settings, self._for_trials = waiting, source, settings, for_trials
        self._worker: Worker | None = None
        self.has_started = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def join(self) -> None:
        """Wait for the worker to end, once the queue is closed."""
        self._thread.join()

    def _serve(self) -> None:
        while not self._waiting.is_closed:
            with suppress(*_BROKEN):
                self._start()
            self.has_started.set()
            if (job := self._waiting.take_for_trial() if self._for_trials else self._waiting.take()) is None:
                break
            try:
                reply = self._run(job)
            except Exception as error:
                job.outcome.set_exception(error)
            else:
                if reply is None:
                    job.trials += 1
                    self._waiting.put(job)
                else:
                    job.outcome.set_result(reply)
                del reply
            del job
        self._end()

    def _start(self) -> Worker:
        if self._worker is None:
            limits = (_TRIAL_MEMORY_MB, 0) if self._for_trials else (self._settings.worker_memory_mb, _NICENESS)
            self._worker = self._source.start(*limits)
            try:
                self._worker.receive()
            except _BROKEN:
                self._end()
                raise
        return self._worker

    def _end(self) -> int | None:
        worker, self._worker = self._worker, None
        return worker.end() if worker else None

    def _run(self, job: Job) -> Reply | None:
        """Return None where a trial was not enough."""
        seconds = max(self._settings.deadline, _LEAST_SECONDS_TO_REFUSE if job.refusal else 0)
        outcome = self._exchange(job, min(seconds, TRIALS[job.trials]) if self._for_trials else seconds)
        if isinstance(outcome, Reply):
            return outcome
        # What the job has left in the worker's memory, whole or not, goes with the worker.
        status = self._end()
        if self._for_trials or job.is_abandoned:
            return None
        if isinstance(outcome, MemoryError):
            message = f"This work needs more than the memory limit of {self._settings.worker_memory_mb:,} MB."
            raise PermcalcError("limit_exceeded", message, hint="Try a smaller input.")
        if status == OUT_OF_TIME:
            message = f"This work would not finish within the time limit of {seconds:g} s, so it was stopped."
            raise PermcalcError("time_limit", message, hint="Try a smaller input.")
        message = "The worker process stopped before it could answer."
        raise outcome or PermcalcError("worker_stopped", message, hint="Try again.")

    def _exchange(self, job: Job, seconds: float) -> Reply | Exception | None:
        """Return None where the worker ended first."""
        outcome = None
        with suppress(*_BROKEN):
            request = job.route, job.submission, job.refusal, seconds
            try:
                worker = self._start()
                worker.send(request)
            except ConnectionError:  # It died while idle.
                self._end()
                worker = self._start()
                worker.send(request)
            with job.stopped_by(worker.kill):
                outcome = worker.receive()
        return None if job.is_abandoned else outcome
