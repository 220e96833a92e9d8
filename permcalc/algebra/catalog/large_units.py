"""U(n) where the units are too many to be points. It gets a ring of points for each prime-power cyclic factor."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate, pairwise

from permcalc import limits
from permcalc.algebra.abelian.factors import Multiplicative
from permcalc.algebra.catalog import families
from permcalc.algebra.permutation import Permutation, from_cycles, from_map
from permcalc.algebra.points import require_points
from permcalc.algebra.primes import totient


@dataclass(frozen=True, kw_only=True)
class LargeUnits(families.Units):
    numbers: Multiplicative
    rings: tuple[range, ...]

    def member(self, unit: int) -> Permutation:
        turns = zip(self.rings, self.numbers.coordinates(unit), strict=True)
        return from_map({point: ring[(at + by) % len(ring)] for ring, by in turns for at, point in enumerate(ring)})

    def residue(self, element: Permutation) -> int:
        return self.numbers.value([int(element(ring[0])) - ring[0] for ring in self.rings])


def units(n: int) -> families.Units:
    if totient(n) <= limits.GROUP_POINTS:
        return families.units(n)
    numbers = Multiplicative(n)
    require_points(degree := sum(numbers.orders))
    rings = tuple(range(*each) for each in pairwise(accumulate(numbers.orders, initial=1)))
    return LargeUnits(None, tuple(map(from_cycles, rings)), degree, n=n, numbers=numbers, rings=rings)
