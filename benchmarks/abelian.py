"""Invariant factors beside GAP, and questions about a large abelian group beside the same about a small one."""

import math
from functools import partial
from random import Random
from statistics import geometric_mean, median

from benchmarks.measuring import Rows, duration, require, timed, timed_in_gap, verdict
from permcalc import ask
from permcalc.algebra.abelian.normal_forms import Row, hermite, invariant_factors

ROUNDS, MATRICES = 5, 10
SIZES = (3, 5, 10, 20, 30)
QUESTIONS = [
    "order of (5, 12) in {}",
    "number of elements of order 20 in {}",
    "elements of order 4 in {}",
    "number of cyclic subgroups of order 10 in {}",
    "number of subgroups of {}",
    "index of <(4, 6), (10, 2)> in {}",
    "({})/<(2, 4)>",
    "Is (4, 8) in <(2, 6)> in {}?",
    "number of homomorphisms from {} to Z6",
    "Is {} isomorphic to Z8 x Z100?",
]


def _of_each(matrices: list[list[Row]]) -> list[list[int]]:
    return [invariant_factors(each, len(each)) for each in matrices]


def normal_forms(rng: Random) -> Rows:
    yield ["matrix", "permcalc", "GAP", "ratio", "the longest entry ÷ the determinant, in bits"]
    ratios = []
    for size in SIZES:
        rounds = [
            [[[rng.randrange(-99, 100) for _ in range(size)] for _ in range(size)] for _ in range(MATRICES)]
            for _ in range(ROUNDS)
        ]
        ours = [timed(partial(_of_each, each)) for each in rounds]
        gap = timed_in_gap("m -> Maximum(ElementaryDivisorsMat(m))", list(map(str, rounds)))
        largest = [[max(each, default=1) for each in found] for _, found in ours]
        require(largest == [list(map(int, found)) for _, found in gap], f"{size} × {size}")
        times = median(each[0] for each in ours) / MATRICES, median(each[0] for each in gap) / MATRICES
        ratios.append(times[0] / times[1])
        longest = max(x.bit_length() for row in hermite(rounds[0][0]) for x in row)
        growth = longest / math.prod(ours[0][1][0]).bit_length()
        yield [f"{size} × {size}", *map(duration, times), f"{ratios[-1]:.2f}", f"{growth:.2f}"]
    mean = geometric_mean(ratios)
    yield ["geometric mean", "", "", f"{mean:.2f} (≤ 2), {verdict(mean <= 2)}", ""]


def sizes(rng: Random) -> Rows:
    yield ["Z20 x Z40, median", "Z2000000 x Z4000000, median", "largest ratio", "target"]
    small, large = (
        [median(timed(partial(ask, each.format(group)))[0] for _ in range(ROUNDS)) for each in QUESTIONS]
        for group in ("Z20 x Z40", "Z2000000 x Z4000000")
    )
    worst = max(y / x for x, y in zip(small, large, strict=True))
    yield [duration(median(small)), duration(median(large)), f"{worst:.2f}", f"≤ 2, {verdict(worst <= 2)}"]
