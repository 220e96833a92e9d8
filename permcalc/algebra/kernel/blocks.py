"""The systems of blocks that a transitive group keeps."""

from __future__ import annotations

from collections.abc import Sequence

from permcalc import effort
from permcalc.algebra.primes import PRIMES


def is_primitive(generators: Sequence[bytes], degree: int) -> bool:
    """Say whether a transitive group keeps no partition of its points but the two trivial ones."""
    systems = (blocks_joining(generators, degree, partner) for partner in range(1, degree))
    return degree in PRIMES or all(len(set(block_of)) == 1 for block_of in systems)


def blocks_joining(generators: Sequence[bytes], degree: int, partner: int) -> bytearray:
    """Return each point's block, in the finest system that has 0 with `partner` (Atkinson's method)."""
    effort.spend(degree * (1 + len(generators)))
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
