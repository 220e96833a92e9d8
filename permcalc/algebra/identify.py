"""Names for a group's structure, given only where they are certain."""

from __future__ import annotations

import math
from collections.abc import Sequence

from permcalc.algebra import packed, structure
from permcalc.algebra.chain import Chain
from permcalc.algebra.primes import factorise


def identify(generators: Sequence[bytes], degree: int, order: int) -> str | None:
    """Return a name such as C6, C2 × C4, S5 or D4 (of order 8), or None. Every point must be moved."""
    if structure.is_abelian(generators):
        return " × ".join(f"C{factor}" for factor in invariant_factors(generators, degree, order) or [1])
    if order == math.factorial(degree):
        return f"S{degree}"
    if 2 * order == math.factorial(degree):
        return f"A{degree}"
    if _is_dihedral(generators, degree, order):
        return "S3" if order == 6 else f"D{order // 2}"
    # Up to order 15, only three groups are neither abelian nor dihedral.
    if order == 8:
        return "Q8"
    if order == 12:
        return "A4" if structure.derived_subgroup(generators, Chain(degree, generators)).order() == 4 else "Dic3"
    return None


def invariant_factors(generators: Sequence[bytes], degree: int, order: int) -> list[int]:
    """Return the orders of an abelian group's cyclic factors, each dividing the next."""
    factors: list[int] = []  # largest first
    for prime in factorise(order):
        powers, size = generators, order
        # Taking p-th powers divides the order by p once for each factor that p still divides.
        while size % prime == 0:
            powers = [packed.power(each, prime) for each in powers]
            before, size = size, Chain(degree, powers).order()
            rank = factorise(before // size)[prime]
            factors += [1] * (rank - len(factors))
            factors[:rank] = [factor * prime for factor in factors[:rank]]
    return factors[::-1]


def _is_dihedral(generators: Sequence[bytes], degree: int, order: int) -> bool:
    """Test a non-abelian group. In a dihedral one, the flips are the involutions outside the centre."""
    flips = [x for x in generators if packed.inverse(x) == x and not all(packed.commute(x, y) for y in generators)]
    if not flips:
        return False
    turns = [x.translate(packed.table(flips[0])) if x in flips else x for x in generators]
    if any(packed.conjugate(turn, flips[0]) != packed.inverse(turn) for turn in turns):
        return False
    return structure.is_cyclic(turns, order // 2) and 2 * Chain(degree, turns).order() == order
