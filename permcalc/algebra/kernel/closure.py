"""Normal closures, of which the derived subgroup is one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, islice

from permcalc import effort
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import GUESSES, Chain


def derived_subgroup(generators: Sequence[bytes], chain: Chain) -> Chain:
    """Return the normal closure of the generators' commutators, in the group of this chain."""
    pending = [packed.commutator(x, y) for x, y in combinations(generators, 2)]
    if chain.is_deep:
        # Growing a deep chain by single elements is slow, so try to find it whole, and check it.
        mixed = packed.well_mixed(generators)
        guesses = list(islice(map(packed.commutator, mixed, mixed), GUESSES))
        guess = Chain(chain.degree, guesses)
        conjugates = [packed.conjugate(each, by) for each in guesses for by in generators]
        if all(each in guess for each in pending + conjugates):
            return guess
    return normal_closure(pending, generators, chain.degree)


def normal_closure(elements: Sequence[bytes], generators: Sequence[bytes], degree: int) -> Chain:
    """Return the least subgroup that holds the elements and is normalised by the generators."""
    closure, pending = Chain(degree), list(elements)
    for element in pending:
        effort.spend(10 + 2 * len(closure.levels))
        if closure.add(element):
            pending += [packed.conjugate(element, by) for by in generators]
    return closure
