"""A job turns a submission into a reply, in the serving process or in a worker. Refusals are caught here."""

from __future__ import annotations

import gc
import os
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from permcalc import effort
from permcalc.answers.models import Answer, Query, refused, validate
from permcalc.errors import PermcalcError
from permcalc.web.submission import Reply, Submission

JSON = "application/json"

# Every other code is a 422.
_STATUSES = {
    "bad_request": 400,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "conflict": 409,
    "address_too_long": 413,
    "body_too_large": 413,
    "internal_error": 500,
    "busy": 503,
    "unavailable": 503,
    "worker_stopped": 503,
}


def status_of(error: PermcalcError) -> int:
    return _STATUSES.get(error.code, 422)


def json_refusal(error: PermcalcError) -> Reply:
    return Reply(status_of(error), refused(error).model_dump_json().encode(), JSON)


class Job(Protocol):
    def answer(self, submission: Submission) -> Reply: ...

    def refuse(self, submission: Submission, error: PermcalcError) -> Reply: ...


@dataclass(frozen=True)
class Question:
    """The job of a JSON route."""

    function: Callable[[Any], Answer]
    query: type[Query]

    def answer(self, submission: Submission) -> Reply:
        answer = self.function(validate(self.query, submission.parameters()))
        return Reply(200, answer.__pydantic_serializer__.to_json(answer), JSON)

    def refuse(self, submission: Submission, error: PermcalcError) -> Reply:
        return json_refusal(error)


def run(job: Job, submission: Submission) -> Reply:
    try:
        return job.answer(submission)
    except PermcalcError as error:
        return job.refuse(submission, error)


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


def run_in_worker(job: Job, submission: Submission, wrap_up_at: float, memory_mb: int) -> Reply:
    """Run a job until `wrap_up_at` on the monotonic clock, when it gives what it has or raises OutOfTime."""
    prepare_worker(memory_mb)
    seconds = wrap_up_at - time.monotonic()
    # Should the serving process die first, this ends the work in its place.
    alarm = getattr(signal, "alarm", lambda seconds: 0)
    alarm(2 * max(0, int(seconds)) + 10)
    gc.disable()  # collections over a large text's tokens cost a third of the time, and free nothing
    try:
        with effort.allow(seconds=seconds):
            return run(job, submission)
    finally:
        gc.enable()
        alarm(0)
