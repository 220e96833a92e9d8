"""Whether a group is abelian, cyclic, nilpotent, solvable or primitive, and its abelian invariants."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

from permcalc.algebra.abelian.decomposition import Decomposition
from permcalc.algebra.abelian.span import Span
from permcalc.algebra.catalog.small_groups import invariant_factors
from permcalc.algebra.kernel import blocks, packed
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.closure import derived_subgroup
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.primes import factorise
from permcalc.errors import PermcalcError


def all_commute(generators: Sequence[bytes]) -> bool:
    return all(packed.commute(x, y) for x, y in combinations(generators, 2))


def generate_cyclic(generators: Sequence[bytes], order: int) -> bool:
    """Say whether generators of a group of this order make it cyclic."""
    return all_commute(generators) and math.lcm(*map(packed.order, generators)) == order


def is_abelian(group: PackedGroup) -> bool:
    return not group.has_points or (not group.jordan_index and all_commute(group.few_generators))


def decomposition(group: PackedGroup) -> Decomposition:
    if not is_abelian(group):
        raise PermcalcError("wrong_kind", "This group is not abelian, so it is no direct product of cyclic groups.")
    return group.decomposition if isinstance(group, Span) else Decomposition.of(group.few_permutations())


def abelianized(group: PackedGroup) -> list[int]:
    """Return the invariant factors of the largest abelian quotient."""
    if is_abelian(group):
        return decomposition(group).orders
    return invariant_factors(abelian_invariants(group.few_generators, group.chain))


def is_cyclic(group: PackedGroup) -> bool:
    return not group.jordan_index and generate_cyclic(group.few_generators, group.order())


def is_primitive(group: PackedGroup) -> bool:
    if len(group.orbits) > 1:
        return False
    return bool(group.jordan_index) or blocks.is_primitive(group.few_generators, group.degree)


def is_solvable(group: PackedGroup) -> bool:
    order = group.order()
    # A group of odd order is solvable (Feit and Thompson), and so is one whose order has two primes (Burnside).
    if order % 2 or len(factorise(order)) < 3:
        return True
    # A solvable group on n points has at most 24^((n-1)/3) elements (Dixon).
    if order**3 > 24 ** (group.degree - 1):
        return False
    return group.derived_subgroup.order() < order and is_solvable(group.derived_subgroup)


def is_nilpotent(group: PackedGroup) -> bool:
    """A group is nilpotent just where its generators' parts for each prime generate p-groups that commute."""
    if group.jordan_index:
        return False
    order = group.order()
    parts = [
        [packed.power(each, order // prime**power) for each in group.few_generators]
        for prime, power in factorise(order).items()
    ]
    if not all(packed.commute(x, y) for xs, ys in combinations(parts, 2) for x in xs for y in ys):
        return False
    return len(parts) < 2 or all(len(factorise(Chain(group.degree, each).order())) == 1 for each in parts)


def abelian_invariants(generators: Sequence[bytes], chain: Chain) -> list[int]:
    """Return the prime-power orders of the cyclic factors of the largest abelian quotient."""
    derived = derived_subgroup(generators, chain)
    invariants: list[int] = []
    for prime in factorise(chain.order() // derived.order()):
        factors: list[int] = []  # largest first
        powers, size = generators, chain.order()
        # Taking p-th powers divides the order by p once for each factor that p still divides.
        while size // derived.order() % prime == 0:
            powers = [packed.power(each, prime) for each in powers]
            before, size = size, Chain(chain.degree, [*derived.generators(), *powers]).order()
            rank = factorise(before // size)[prime]
            factors += [1] * (rank - len(factors))
            factors[:rank] = [factor * prime for factor in factors[:rank]]
        invariants += factors
    return invariants
