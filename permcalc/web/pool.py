"""Runs short requests to cheap routes inline, and the rest in worker processes that a deadline kills."""

from __future__ import annotations

import time

import anyio
import anyio.to_process
import anyio.to_thread

from permcalc import effort
from permcalc.errors import PermcalcError
from permcalc.features.routes import Page, Question
from permcalc.settings import Settings
from permcalc.web import jobs, page, worker
from permcalc.web.submission import Reply, Submission

# Together these keep an inline job to a few milliseconds.
_INLINE_BYTES = 600
_INLINE_STEPS = 4_000

# The share of the deadline after which a job stops by itself, to leave time for a partial answer.
_WRAP_UP = 0.88


class Pool:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._slots = anyio.Semaphore(settings.pool_size)
        self._processes = anyio.CapacityLimiter(settings.pool_size)
        self._admitted = 0

    async def warm_up(self) -> None:
        """Start a worker now, so that the first heavy request does not wait for Python to load."""
        async with self._slots:
            await anyio.to_process.run_sync(
                worker.prepare_worker, self._settings.worker_memory_mb, cancellable=True, limiter=self._processes
            )

    async def run(self, route: Page | Question, submission: Submission) -> Reply:
        if route.stateful:
            return await anyio.to_thread.run_sync(jobs.run, route, submission)
        is_cheap = route.cheap or (isinstance(route, Page) and page.is_blank(route, submission))
        if is_cheap and len(submission.query) + len(submission.body) <= _INLINE_BYTES:
            try:
                with effort.allow(steps=_INLINE_STEPS):
                    return jobs.run(route, submission)
            except effort.TooMuchWork:
                pass
        try:
            return await self._queue(route, submission)
        except PermcalcError as error:
            return jobs.refuse(route, submission, error)

    async def _queue(self, route: Page | Question, submission: Submission) -> Reply:
        settings = self._settings
        if self._admitted >= settings.pool_size + settings.queue_length:
            raise _busy()
        self._admitted += 1
        try:
            with anyio.move_on_after(settings.deadline) as waiting:
                await self._slots.acquire()
            if waiting.cancelled_caught:
                raise _busy()
            try:
                return await self._in_worker(route, submission)
            finally:
                self._slots.release()
        finally:
            self._admitted -= 1

    async def _in_worker(self, route: Page | Question, submission: Submission) -> Reply:
        deadline, memory_mb = self._settings.deadline, self._settings.worker_memory_mb
        arguments = (route.name, submission, time.monotonic() + _WRAP_UP * deadline, memory_mb)
        try:
            with anyio.fail_after(deadline):
                return await anyio.to_process.run_sync(
                    worker.run_in_worker, *arguments, cancellable=True, limiter=self._processes
                )
        except (TimeoutError, effort.OutOfTime):
            message = f"This work would not finish within the time limit of {deadline:g} s, so it was stopped."
            raise PermcalcError("time_limit", message, hint="Try a smaller input.") from None
        except MemoryError:
            message = f"This work needs more than the memory limit of {memory_mb:,} MB."
            raise PermcalcError("limit_exceeded", message, hint="Try a smaller input.") from None
        except (anyio.BrokenWorkerProcess, OSError):
            message = "The worker process stopped before it could answer."
            raise PermcalcError("worker_stopped", message, hint="Try again.") from None


def _busy() -> PermcalcError:
    return PermcalcError("busy", "Every worker is busy with other large requests.", hint="Try again in a few seconds.")
