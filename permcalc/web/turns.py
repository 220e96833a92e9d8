"""Keeps each pass of the event loop short, however many requests are ready.

The loop accepts one connection in a pass, and a request takes several passes. If each pass also answered
others, a newcomer behind a few hundred connections would wait for seconds before anyone saw what it wants.
"""

from __future__ import annotations

import asyncio
import time
from collections import deque

_PASS_SECONDS = 0.005
_LARGEST_BATCH = 8


class Turns:
    """Work goes ahead at once while a pass has time left. The rest waits, and then each pass lets some go."""

    def __init__(self) -> None:
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._ordinary: deque[asyncio.Future[None]] = deque()
        self._began: float | None = None  # when this pass did, if it is being watched
        self._last_turn = 0.0
        self._batch = 1  # how many fit in a pass
        self._has_accepted = self._is_accepting = False  # in this pass, and in the last

    def note_connection(self) -> None:
        """More may be waiting to be accepted, and they go before work."""
        self._has_accepted = True
        self._watch()

    def take(self, is_urgent: bool = False) -> asyncio.Future[None] | None:
        """Return what to wait for, or None to go ahead."""
        queue = self._urgent if is_urgent else self._ordinary
        if self._watch() < _PASS_SECONDS and not queue and not self._is_accepting:
            return None
        queue.append(turn := asyncio.get_running_loop().create_future())
        return turn

    def _watch(self) -> float:
        """Return how long this pass has taken."""
        if self._began is None:
            self._began = time.monotonic()
            asyncio.get_running_loop().call_soon(self._next_pass)
        return time.monotonic() - self._began

    def _next_pass(self) -> None:
        self._is_accepting, self._has_accepted = self._has_accepted, False
        has_room = self._watch() < _PASS_SECONDS and not self._is_accepting
        self._batch = min(self._batch + 1, _LARGEST_BATCH) if has_room else max(self._batch // 2, 1)
        self._began, now = None, time.monotonic()
        _let_go(self._urgent, self._batch)
        if not self._is_accepting or now > self._last_turn + _PASS_SECONDS:
            self._last_turn = now
            _let_go(self._ordinary, self._batch)
        if self._is_accepting or self._urgent or self._ordinary:
            self._watch()


def _let_go(queue: deque[asyncio.Future[None]], most: int) -> None:
    for _ in range(min(most, len(queue))):
        if not (turn := queue.popleft()).cancelled():
            turn.set_result(None)
