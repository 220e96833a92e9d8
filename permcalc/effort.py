"""Lets long work notice that it is in the wrong place or out of time. Outside `allow`, nothing is limited."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar


class TooMuchWork(Exception):
    """The work is larger than the steps allowed here."""


class OutOfTime(Exception):
    """The time allowed has passed."""


class allow:
    """A context that limits the work inside it to some seconds, or to some steps in all."""

    def __init__(self, seconds: float = math.inf, steps: float = math.inf) -> None:
        self.deadline = time.monotonic() + seconds
        self.steps = steps

    def __enter__(self) -> None:
        self._token = _current.set(self)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)


_current: ContextVar[allow | None] = ContextVar("effort", default=None)


def expect(steps: float) -> None:
    """Announce work that a short request to a cheap route can make large.

    A step is about one point followed through one permutation.
    """
    if allowance := _current.get():
        allowance.steps -= steps
        if allowance.steps < 0:
            raise TooMuchWork


def check_time() -> None:
    if (allowance := _current.get()) and time.monotonic() > allowance.deadline:
        raise OutOfTime


@contextmanager
def spare(seconds: float) -> Iterator[None]:
    """Where time is limited at all, give what is inside at most this much of it."""
    allowance = _current.get()
    with allow(min(seconds, allowance.deadline - time.monotonic())) if allowance else nullcontext():
        yield
