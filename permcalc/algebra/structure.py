"""Theorems and tests on generators held as bytes: giants, blocks and derived subgroups."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, islice

from permcalc import effort
from permcalc.algebra import tables
from permcalc.algebra.chain import Chain
from permcalc.algebra.primes import PRIMES


def proves_giant(generators: Sequence[bytes], degree: int) -> bool:
    """Look for a proof that a transitive group holds the alternating group. False proves nothing.

    An element with a cycle of prime length p, n/2 < p < n-2, has a power that is a p-cycle. That
    forces the group to be primitive, and by Jordan's theorem it then holds the alternating group.
    """
    lengths = PRIMES.intersection(range(degree // 2 + 1, degree - 2))
    if not lengths:
        return False
    # The more points, the more a miss costs in the chain, so the longer the search.
    for element in islice(tables.stirred(generators), degree + 2 * len(generators) + degree**2 // 64):
        length, point = 1, element[0]
        while point:
            length, point = length + 1, element[point]
        if length in lengths:
            return True
    return False


def is_primitive(generators: Sequence[bytes], degree: int) -> bool:
    """Say whether a transitive group keeps no partition of its points but the two trivial ones."""
    systems = (blocks_joining(generators, degree, partner) for partner in range(1, degree))
    return degree in PRIMES or all(len(set(block_of)) == 1 for block_of in systems)


def blocks_joining(generators: Sequence[bytes], degree: int, partner: int) -> bytearray:
    """Return each point's block, in the finest system that has 0 with `partner` (Atkinson's method)."""
    effort.check_time()
    block_of = bytearray(range(degree))
    block_of[partner] = 0
    joined = [(0, partner)]
    for left, right in joined:
        for generator in generators:
            x, y = generator[left], generator[right]
            if block_of[x] != block_of[y]:
                block_of = block_of.replace(block_of[x : x + 1], block_of[y : y + 1])
                joined.append((x, y))
    return block_of


def derived_chain(generators: Sequence[bytes], degree: int) -> Chain:
    """Return the normal closure of the generators' commutators."""
    chain = Chain(degree)
    pending = [tables.commutator(x, y) for x, y in combinations(generators, 2)]
    for element in pending:
        effort.check_time()
        if chain.add(element):
            pending += [tables.conjugate(element, by) for by in generators]
    return chain
