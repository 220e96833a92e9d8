"""Runs a request where it belongs: inline, in a thread, or in a worker process."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import anyio
import anyio.to_thread

from permcalc import limits
from permcalc.errors import PermcalcError
from permcalc.features.routes import Page, Question
from permcalc.settings import Settings
from permcalc.web import inline, jobs
from permcalc.web.processes import Forker, Spawner
from permcalc.web.slot import Slot
from permcalc.web.submission import Reply, Submission
from permcalc.web.waiting import Job, Waiting, busy

# Old Maid has threads of its own, so that a locked database holds up nothing else.
_STATEFUL_THREADS = 4
_STATEFUL_WAIT_SECONDS = 4
# Most jobs take less time to finish than a worker takes to replace, even when their clients have gone.
_GRACE_SECONDS = 0.1


class Pool:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._waiting = Waiting()
        self._slots: list[Slot] = []
        self._source: Forker | Spawner | None = None
        self._jobs: set[Job] = set()
        self._stateful = anyio.Semaphore(_STATEFUL_THREADS)
        self._refusing = anyio.Semaphore(1)

    def start(self) -> None:
        """Return once the workers are ready, so that no request waits for Python to load."""
        if self._source is None:
            # A trial that is too short ends its worker, so trials need workers that are cheap to replace.
            self._source, kinds = (Forker(), (False, True)) if hasattr(os, "fork") else (Spawner(), (False,))
            self._slots = [
                Slot(self._waiting, self._source, self._settings, for_trials)
                for for_trials in kinds * self._settings.pool_size
            ]
            for slot in self._slots:
                slot.has_started.wait()

    def stop(self) -> None:
        self._waiting.close()
        for job in self._jobs:
            job.abandon()
        for slot in self._slots:
            slot.join()
        if self._source:
            self._source.close()
        self._waiting, self._slots, self._source = Waiting(), [], None

    async def run(self, route: Page | Question, submission: Submission, gone: Callable[[], Awaitable[None]]) -> Reply:
        """`gone` returns once the client has left."""
        size = len(submission.query) + len(submission.body)
        if reply := inline.answer(route, submission):
            return reply
        try:
            if route.stateful:
                return await self._in_thread(route, submission)
            return await self._queue(Job(route.name, submission), gone)
        except PermcalcError as error:
            refusal = error.with_traceback(None)  # which would hold the body until the next collection
        if not isinstance(route, Page) or size <= limits.SMALL_BODY_BYTES:
            return jobs.refuse(route, submission, refusal)
        # Showing long input again is work too. Where no worker is free for it, such pages take turns in one thread.
        if refusal.code != "busy":
            with suppress(PermcalcError):
                return await self._queue(Job(route.name, submission, refusal), gone)
        async with self._refusing:
            return await anyio.to_thread.run_sync(jobs.refuse, route, submission, refusal)

    async def _in_thread(self, route: Page | Question, submission: Submission) -> Reply:
        with anyio.move_on_after(_STATEFUL_WAIT_SECONDS) as waiting:
            await self._stateful.acquire()
        if waiting.cancelled_caught:
            raise PermcalcError("unavailable", "Old Maid's database is busy.", hint="Try again in a few seconds.")
        try:
            return await anyio.to_thread.run_sync(jobs.run, route, submission)
        finally:
            self._stateful.release()

    async def _queue(self, job: Job, gone: Callable[[], Awaitable[None]]) -> Reply:
        settings = self._settings
        if len(self._jobs) >= settings.pool_size + settings.queue_length:
            raise busy()
        self.start()
        self._jobs.add(job)
        job.outcome.set_running_or_notify_cancel()  # so that only a worker or the queue can settle it
        self._waiting.put(job)
        outcome, leaving = asyncio.wrap_future(job.outcome), asyncio.ensure_future(gone())
        either: list[asyncio.Future[Any]] = [outcome, leaving]
        try:
            await asyncio.wait(either, timeout=settings.longest_wait, return_when=asyncio.FIRST_COMPLETED)
            if not outcome.done():
                self._waiting.end_wait(job)
                # The deadline counts processor time, so only this ends work that gets too little of that.
                await asyncio.wait(either, timeout=settings.deadline, return_when=asyncio.FIRST_COMPLETED)
            if leaving.done():
                await asyncio.wait([outcome], timeout=_GRACE_SECONDS)
                return Reply(204, b"", None)  # Nobody would see a refusal.
            if not outcome.done():
                raise busy()
            return outcome.result()
        finally:
            # This also keeps asyncio from logging a refusal that nobody took.
            if outcome.cancel():
                self._waiting.end_wait(job)
                job.abandon()
            leaving.cancel()
            self._jobs.remove(job)
