"""A search for the slowest request that the serving process keeps: the slowest so far are changed at random."""

import time
from dataclasses import dataclass, field
from random import Random
from urllib.parse import urlencode

from benchmarks.measuring import Rows, duration
from permcalc.features.routes import Page
from permcalc.web import inline
from permcalc.web.site import ROUTES
from permcalc.web.submission import Submission
from permcalc.web.templating import load_templates

SECONDS = 60
KEPT = 40
SEPARATORS = ["", " ", ","]


@dataclass(order=True)
class Request:
    route: str = field(compare=False)
    values: dict[str, str] = field(compare=False)
    seconds: float = 0.0

    def run(self) -> float:
        """Time is lost too where the serving process starts on a request and then hands it on."""
        submission = Submission("", urlencode(self.values, safe="(),[]").encode())
        start = time.thread_time()
        inline.answer(ROUTES[self.route], submission)
        return time.thread_time() - start


def _text(rng: Random) -> str:
    separator, largest = rng.choice(SEPARATORS), rng.choice([3, 9, 30, 99, 999_999_999])
    cycles = [[rng.randint(1, largest) for _ in range(rng.randint(1, 9))] for _ in range(rng.randint(1, 30))]
    if rng.random() < 0.5:
        cycles = [list(dict.fromkeys(cycle)) for cycle in cycles]
    if rng.random() < 0.1:
        return f"[{','.join(map(str, rng.sample(range(1, size := rng.randint(3, 99)), size - 1)))}]"
    return "".join(f"({separator.join(map(str, cycle))})" for cycle in cycles)


def _changed(rng: Random, text: str) -> str:
    cycles = text.replace(")(", ")\n(").split("\n")
    at = rng.randrange(len(cycles))
    new = _text(rng).partition(")")[0] + ")"
    return "".join(
        rng.choice([cycles * 2, [*cycles, new], [*cycles, cycles[at]], cycles[:at] + cycles[at + 1 :], [new]])
    )


def _new(rng: Random) -> Request:
    name = rng.choice([name for name, route in ROUTES.items() if route.cheap])
    fields = [each for each in ("a", "b", "expr") if ROUTES[name].takes(each)]
    return Request(name, {each: _text(rng) for each in fields} | ({"point": "1"} if name == "api_apply" else {}))


def measure(rng: Random) -> Rows:
    yield ["requests tried", "the slowest", "which was"]
    load_templates()
    slowest = [Request(name, {}) for name, route in ROUTES.items() if isinstance(route, Page)]
    for request in slowest:
        request.seconds = min(request.run() for _ in range(5))
    tried, end = 0, time.monotonic() + SECONDS
    while time.monotonic() < end:
        tried += 1
        request, parent = _new(rng), rng.choice(slowest)
        if parent.values and rng.random() < 0.7:
            name = rng.choice(list(parent.values))
            request = Request(parent.route, parent.values | {name: _changed(rng, parent.values[name])})
        if request.run() > min(slowest).seconds:
            request.seconds = min(request.run() for _ in range(5))
            slowest = sorted([*slowest, request])[-KEPT:]
    worst = max(slowest)
    yield [f"{tried:,}", duration(worst.seconds), f"`{ROUTES[worst.route].path}` with {str(worst.values)[:200]}"]
