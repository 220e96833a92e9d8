"""The proven order of each benchmark group, with its points relabelled afresh for every round."""

import signal
from functools import partial
from random import Random
from statistics import geometric_mean, median

from sympy.combinatorics import Permutation as SymPyPermutation
from sympy.combinatorics import PermutationGroup

from benchmarks.measuring import Rows, duration, require, timed, timed_in_gap, verdict
from permcalc import Group, Permutation
from tests.support.samples import data, random_permutation

ROUNDS = 5
CUT_OFF = 30


def _ours(generators: list[Permutation]) -> int:
    return Group(generators).order()


def _give_up(*_: object) -> None:
    raise TimeoutError


def _sympy_seconds(generators: list[Permutation], degree: int, order: int) -> float:
    theirs = [SymPyPermutation([each(point) - 1 for point in range(1, degree + 1)]) for each in generators]
    signal.signal(signal.SIGALRM, _give_up)
    signal.alarm(CUT_OFF)
    try:
        seconds, found = timed(lambda: PermutationGroup(theirs).order())
    except TimeoutError:
        return CUT_OFF
    finally:
        signal.alarm(0)
    require(found == order, "SymPy's order")
    return seconds


def measure(rng: Random) -> Rows:
    yield ["group", "permcalc", "SymPy", "GAP"]
    times = {}
    for case in (case for case in data("groups")["cases"] if case["benchmark"]):
        order, given = int(case["order"]), list(map(Permutation, case["generators"]))
        degree = max(max(each.moved()) for each in given)
        labels = [random_permutation(rng, degree) for _ in range(ROUNDS)]
        rounds = [[each.conjugate(by) for each in given] for by in labels]
        ours = [timed(partial(_ours, generators)) for generators in rounds]
        in_gap = [f"[[{','.join(each.written(',') for each in generators)}]]" for generators in rounds]
        gap = timed_in_gap("generators -> Size(Group(generators))", in_gap)
        require({found for _, found in ours} == {int(found) for _, (found,) in gap} == {order}, case["name"])
        row = (
            median(each[0] for each in ours),
            _sympy_seconds(rounds[0], degree, order),
            median(each[0] for each in gap),
        )
        times[case["name"]] = row
        yield [case["name"], *("cut off" if each == CUT_OFF else duration(each) for each in row)]

    mean, sympy_mean, gap_mean = map(geometric_mean, zip(*times.values(), strict=True))
    yield ["geometric mean", *map(duration, (mean, sympy_mean, gap_mean))]
    faster, giant = sympy_mean / mean, times["S100"][0] / times["Rubik"][0]
    yield [
        "targets",
        f"S100 ÷ Rubik {giant:.2f} (≤ 1), {verdict(giant <= 1)}",
        f"{faster:.0f} × ours (≥ 15), {verdict(faster >= 15)}",
        f"{gap_mean / mean:.1f} × ours (≥ 1), {verdict(gap_mean >= mean)}",
    ]
