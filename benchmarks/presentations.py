"""The order of a presentation's group, from its text, beside GAP's `Size`."""

from functools import partial
from itertools import combinations
from random import Random
from statistics import geometric_mean, median

from benchmarks.measuring import Rows, duration, require, timed, timed_in_gap, verdict
from permcalc import Group

ROUNDS = 5


def _coxeter(*labels: int) -> list[str]:
    """Return the relators for a diagram that is a path."""
    letters = "abcdeg"[: len(labels) + 1]
    pairs = combinations(enumerate(letters), 2)
    return [*(f"{x}^2" for x in letters), *(f"({x}*{y})^{labels[i] if j == i + 1 else 2}" for (i, x), (j, y) in pairs)]


SMALL = [
    ["a^8", "b^2", "b*a*b*a^-3"],
    ["a^7", "b^3", "b*a*b^-1*a^-2"],
    ["a^2", "b^3", "(a*b)^5"],
    ["a^2*(a*b)^-5", "b^3*(a*b)^-5", "a^4"],
    ["a^2", "b^3", "(a*b)^7", "(a*b*a^-1*b^-1)^4"],
    ["a^2", "b^4", "(a*b)^5", "(a*b^2)^5"],
    _coxeter(3, 3, 3, 3),
    ["a^500", "b^2", "(a*b)^2"],
]
SETS = {"orders 16 to 1,000": (SMALL, 0.8), "Coxeter": ([_coxeter(3, 3, 3, 3, 3), _coxeter(5, 3, 3)], 2)}


def _order(text: str) -> int:
    return Group(text).order()


def measure(rng: Random) -> Rows:
    yield ["order", "permcalc", "GAP", "ratio"]
    for name, (presentations, target) in SETS.items():
        ratios = []
        for relators in presentations:
            letters = sorted(set(filter(str.isalpha, "".join(relators))))
            ours = [timed(partial(_order, f"<{', '.join(letters)} | {', '.join(relators)}>")) for _ in range(ROUNDS)]
            prelude = f"F := FreeGroup({len(letters)});;" + "".join(
                f"{x} := F.{at};;" for at, x in enumerate(letters, 1)
            )
            gap = timed_in_gap("relators -> Size(F / relators)", [f"[[{', '.join(relators)}]]"] * ROUNDS, prelude)
            require({found for _, found in ours} == {int(found) for _, (found,) in gap}, str(relators))
            times = median(each[0] for each in ours), median(each[0] for each in gap)
            ratios.append(times[0] / times[1])
            yield [f"{ours[0][1]:,}", *map(duration, times), f"{ratios[-1]:.2f}"]
        mean = geometric_mean(ratios)
        yield [f"{name}: geometric mean", "", "", f"{mean:.2f} (≤ {target}), {verdict(mean <= target)}"]
