"""Names for a group's structure, given only where they are certain."""

from __future__ import annotations

import math

from permcalc.algebra.group import Group
from permcalc.algebra.primes import factorise


def identify(group: Group) -> str | None:
    """Return a name such as C6, C2 × C4, S5 or D4 (of order 8), or None."""
    order, degree = group.order(), len(group.points())
    if group.is_abelian():
        return " × ".join(f"C{factor}" for factor in invariant_factors(group) or [1])
    if order == math.factorial(degree):
        return f"S{degree}"
    if 2 * order == math.factorial(degree):
        return f"A{degree}"
    if _is_dihedral(group):
        return "S3" if order == 6 else f"D{order // 2}"
    # Up to order 15, only three groups are neither abelian nor dihedral.
    if order == 8:
        return "Q8"
    if order == 12:
        return "A4" if group.derived_subgroup().order() == 4 else "Dic3"
    return None


def invariant_factors(group: Group) -> list[int]:
    """Return the orders of an abelian group's cyclic factors, each dividing the next."""
    factors: list[int] = []  # largest first
    for prime in factorise(group.order()):
        current = group
        # Taking p-th powers divides the order by p once for each factor that p still divides.
        while current.order() % prime == 0:
            powers = Group(generator**prime for generator in current.few_generators())
            rank = factorise(current.order() // powers.order())[prime]
            factors += [1] * (rank - len(factors))
            factors[:rank] = [factor * prime for factor in factors[:rank]]
            current = powers
    return factors[::-1]


def _is_dihedral(group: Group) -> bool:
    """Test a non-abelian group. In a dihedral one, the flips are the involutions outside the centre."""
    generators = group.few_generators()
    flips = [x for x in generators if x.order() == 2 and any(x * y != y * x for y in generators)]
    if not flips:
        return False
    turns = [flips[0] * x if x in flips else x for x in generators]
    if any(turn.conjugate(flips[0]) != turn.inverse() for turn in turns):
        return False
    rotations = Group(turns)
    return rotations.is_cyclic() and 2 * rotations.order() == group.order()
