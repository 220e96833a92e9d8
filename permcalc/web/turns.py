"""Keeps each pass of the event loop short, however many requests are ready.

The loop accepts one connection in a pass, and a request takes several passes. If each pass also answered
others, a newcomer behind a few hundred connections would wait for seconds before anyone saw what it wants.
"""

from __future__ import annotations

import asyncio
import math
import time
from collections import deque

_PASS_SECONDS = 0.005


class Turns:
    """Work goes ahead at once while a pass has time left. The rest waits, and then each pass lets one go."""

    def __init__(self) -> None:
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._ordinary: deque[asyncio.Future[None]] = deque()
        self._pass_ends: float | None = None
        self._last_turn = 0.0
        self._has_accepted = False

    def note_connection(self) -> None:
        """More may be waiting to be accepted, and they go before work."""
        self._has_accepted = True
        self._watch()

    def take(self, is_urgent: bool = False) -> asyncio.Future[None] | None:
        """Return what to wait for, or None to go ahead."""
        queue = self._urgent if is_urgent else self._ordinary
        if not queue and time.monotonic() < self._watch():
            return None
        queue.append(turn := asyncio.get_running_loop().create_future())
        return turn

    def _watch(self) -> float:
        if self._pass_ends is None:
            self._pass_ends = time.monotonic() + _PASS_SECONDS
            asyncio.get_running_loop().call_soon(self._next_pass)
        return self._pass_ends

    def _next_pass(self) -> None:
        now, is_accepting = time.monotonic(), self._has_accepted
        self._pass_ends, self._has_accepted = None, False
        _let_one_go(self._urgent)
        if not is_accepting or now > self._last_turn + _PASS_SECONDS:
            self._last_turn = now
            _let_one_go(self._ordinary)
        if is_accepting or self._urgent or self._ordinary:
            self._watch()
        if is_accepting:
            self._pass_ends = -math.inf


def _let_one_go(queue: deque[asyncio.Future[None]]) -> None:
    if queue and not (turn := queue.popleft()).cancelled():
        turn.set_result(None)
