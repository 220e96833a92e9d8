"""Which request the event loop answers next. The tests keep the clock."""

import asyncio
from types import SimpleNamespace

import pytest

from permcalc.web import turns


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def answered(clock, names, seconds_each):
    """Return the order in which requests are answered, when all are ready in one pass."""
    order, queue = [], turns.Turns()

    async def request(name):
        if turn := queue.take(is_urgent=name == "probe"):
            await turn
        clock.now += seconds_each
        order.append(name)

    async def run():
        await asyncio.gather(*map(request, names))

    asyncio.run(run())
    return order


def test_nobody_waits_while_the_pass_has_time(clock):
    assert answered(clock, [1, 2, 3, "probe"], 0.0001) == [1, 2, 3, "probe"]


def test_a_probe_overtakes_a_crowd_that_keeps_its_order(clock):
    assert answered(clock, [*range(300), "probe"], 1) == [0, "probe", *range(1, 300)]


def test_new_connections_go_before_work_but_not_for_ever(clock):
    async def run():
        queue = turns.Turns()

        async def accept(count):
            for _ in range(count):
                queue.note_connection()
                await asyncio.sleep(0)

        await accept(2)
        turn = queue.take()
        await accept(300)
        assert not turn.done()
        clock.now += 1
        await accept(2)
        assert turn.done()

    asyncio.run(run())
