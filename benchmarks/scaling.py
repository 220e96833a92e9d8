"""What ten times the input costs."""

import tracemalloc
from collections.abc import Callable
from random import Random
from statistics import geometric_mean, median

from benchmarks.measuring import Rows, duration, require, timed, verdict
from permcalc import Permutation
from permcalc.features.batch import BatchQuery, batch
from permcalc.permutecalc import Inverse
from tests.support.samples import random_permutation, times

ROUNDS = 9
# The work, and what it must return.
Case = tuple[Callable[[], object], object]


def _long_cycle(rng: Random, size: int) -> Case:
    points = rng.sample(range(100_000, 1_000_000), size)
    start = points.index(min(points))
    text = f"({' '.join(map(str, points))})"
    backwards = points[start::-1] + points[:start:-1]
    return lambda: Inverse(text), f"({' '.join(map(str, backwards))})"


def _transpositions(rng: Random, size: int, sign: str = "") -> Case:
    points = range(10_000, 10_000 + size // 2)
    swaps = [rng.sample(points, 2) for _ in range(size)]
    text = sign.join(f"({x} {y})" for x, y in swaps)
    images = {point: point for point in points}
    for x, y in reversed(swaps):
        images[x], images[y] = images[y], images[x]
    return lambda: Inverse(text), str(Permutation(images))


def _batch(rng: Random, size: int) -> Case:
    pairs = [(random_permutation(rng, 9), random_permutation(rng, 9)) for _ in range(size)]
    query = BatchQuery(items=[{"expr": "a*b", "a": str(a), "b": str(b)} for a, b in pairs])
    return lambda: [dict(item)["result"] for item in batch(query).items], [str(times(a, b)) for a, b in pairs]


CASES: list[tuple[str, Callable[[Random, int], Case], int]] = [
    ("one long cycle", _long_cycle, 10_000),
    ("overlapping transpositions", _transpositions, 7_000),
    ("the same with `*`, through the tokeniser", lambda rng, size: _transpositions(rng, size, "*"), 7_000),
    ("a batch", _batch, 1_000),
]


def _seconds(case: Case) -> float:
    seconds, result = timed(case[0])
    require(result == case[1], "scaling")
    return seconds


def _peak(case: Case) -> int:
    tracemalloc.start()
    case[0]()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(rng: Random) -> Rows:
    yield ["input", "size", "time", "time ratio (≤ 15)", "memory ratio (≤ 12)", "mean over four sizes"]
    for name, make, size in CASES:
        rounds = [(_seconds(make(rng, size)), _seconds(make(rng, 10 * size))) for _ in range(ROUNDS)]
        small, large = map(median, zip(*rounds, strict=True))
        # A dict doubles its table, so one ratio depends on where its two sizes fall. These span a doubling.
        sizes = [round(size / 2 ** (step / 4)) for step in range(4)]
        growths = [_peak(make(rng, 10 * each)) / _peak(make(rng, each)) for each in sizes]
        growth = growths[0]
        yield [
            name,
            f"{size:,} → {10 * size:,}",
            f"{duration(small)} → {duration(large)}",
            f"{large / small:.1f}, {verdict(large / small <= 15)}",
            f"{growth:.1f}, {verdict(growth <= 12)}",
            f"{geometric_mean(growths):.1f}",
        ]
