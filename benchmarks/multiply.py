"""Multiply, from text to text. Each system reads and writes its own usual notation."""

import json
import re
from functools import partial
from random import Random
from statistics import median

from sympy.combinatorics import Permutation as SymPyPermutation

from benchmarks.measuring import Rows, duration, require, timed, timed_in_gap, verdict
from permcalc import Permutation
from permcalc.features.calculator import PairQuery, multiply
from permcalc.notation import read
from permcalc.permutecalc import Multiply
from tests.support.samples import random_permutation

ROUNDS = 7
# The degree, the pairs in a round, and the most that the route may take in units of GAP's time.
SIZES = [(9, 2000, 1), (1000, 30, 1), (100_000, 1, 1.5)]
Pairs = list[tuple[str, str]]


def _ours(pairs: Pairs) -> list[str]:
    return [Multiply(a, b) for a, b in pairs]


def _route(pairs: Pairs) -> list[str]:
    return [multiply(PairQuery(a=a, b=b)).result for a, b in pairs]


def _sympy(pairs: Pairs, degree: int) -> list[str]:
    def read(text: str) -> SymPyPermutation:
        cycles = [list(map(int, cycle.split(","))) for cycle in re.findall(r"\((.+?)\)", text)]
        return SymPyPermutation(cycles, size=degree + 1)

    products = ((read(b) * read(a)).cyclic_form for a, b in pairs)
    return ["".join(f"({','.join(map(str, cycle))})" for cycle in cycles) or "()" for cycles in products]


def _commas(value: Permutation) -> str:
    return value.written(",").replace("I", "()")


def measure(rng: Random) -> Rows:
    yield ["degree", "`Multiply`", "the route", "SymPy", "GAP", "SymPy ÷ `Multiply` (≥ 20)", "the route ÷ GAP"]
    for degree, count, allowed in SIZES:
        times = []
        for _ in range(ROUNDS):
            values = [(random_permutation(rng, degree), random_permutation(rng, degree)) for _ in range(count)]
            theirs = [(_commas(a), _commas(b)) for a, b in values]
            ours, results = timed(partial(_ours, [(str(a), str(b)) for a, b in values]))
            route, route_results = timed(partial(_route, [(str(a), str(b)) for a, b in values]))
            require(route_results == results, "the route")
            sympy, sympy_results = timed(partial(_sympy, theirs, degree))
            # The first round warms GAP up.
            rounds = ['[["(1,2)", "(2,3)"]]', json.dumps(theirs)]
            _, (gap, gap_results) = timed_in_gap("p -> String(EvalString(p[2]) * EvalString(p[1]))", rounds)
            require([_commas(Permutation(each)) for each in results] == sympy_results == gap_results, "Multiply")
            times.append((ours / count, route / count, sympy / count, gap / count))
        ours, route, sympy, gap = map(median, zip(*times, strict=True))
        yield [
            f"{degree:,}",
            *map(duration, (ours, route, sympy, gap)),
            f"{sympy / ours:.1f}, {verdict(sympy / ours >= 20)}",
            f"{route / gap:.2f} (≤ {allowed}), {verdict(route / gap <= allowed)}",
        ]


def forms(rng: Random) -> Rows:
    """Reading other everyday forms, at degree 9, against the compact one."""
    yield ["form", "to read", "÷ compact"]
    writers = {
        "`(123)(45)`": str,
        "`(1, 2, 3)(4, 5)`": lambda value: value.written(", "),
        "`(1 2 3) (4 5)`": lambda value: value.written(" ").replace(")(", ") ("),
        "`[2, 3, 1]`": lambda value: str(value.one_line()),
    }
    rounds = []
    for _ in range(ROUNDS):
        values = [value for _ in range(2000) if (value := random_permutation(rng, 9)).moved()]
        found = [timed(partial(list, map(read, list(map(write, values))))) for write in writers.values()]
        require(all(results == values for _, results in found), "reading")
        rounds.append([seconds / len(values) for seconds, _ in found])
    times = list(map(median, zip(*rounds, strict=True)))
    for name, seconds in zip(writers, times, strict=True):
        yield [name, duration(seconds), f"{seconds / times[0]:.2f} (≤ 2), {verdict(seconds <= 2 * times[0])}"]
