"""Counts work in steps, so that what an answer holds never depends on the machine or the clock.

A step is about one point followed through a permutation, or one product of packed elements.
Outside `allow` and `reserve`, nothing is limited.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

# What one optional part may take of the steps that are left, so that a costly part does not cost the later ones.
_SHARE = 0.75


class OutOfSteps(Exception):
    """The work is larger than the steps allowed here."""


@dataclass(slots=True)
class _Budget:
    steps: int


_allowed: ContextVar[_Budget | None] = ContextVar("allowed", default=None)
_reserved: ContextVar[_Budget | None] = ContextVar("reserved", default=None)


def spend(steps: int) -> None:
    """Announce work. Whatever outlives the call must be whole at this point, since the work may end here."""
    if budget := _allowed.get():
        if steps > budget.steps:
            raise OutOfSteps
        budget.steps -= steps


def allow(steps: int) -> AbstractContextManager[None]:
    """Limit all the work inside."""
    return _setting(_allowed, _Budget(steps))


def reserve(steps: int) -> AbstractContextManager[None]:
    """Limit the `optional` parts inside, together."""
    return _setting(_reserved, _Budget(steps))


@contextmanager
def optional() -> Iterator[None]:
    """Mark a part that an answer can do without. The caller catches `OutOfSteps`."""
    if (whole := _allowed.get() or _reserved.get()) is None:
        yield
        return
    part = _Budget(int(whole.steps * _SHARE))
    whole.steps -= part.steps
    try:
        with _setting(_allowed, part):
            yield
    finally:
        whole.steps += part.steps


@contextmanager
def _setting(variable: ContextVar[_Budget | None], budget: _Budget) -> Iterator[None]:
    token = variable.set(budget)
    try:
        yield
    finally:
        variable.reset(token)
