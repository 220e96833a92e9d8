"""An upper bound on a group's order. A chain that reaches it is complete, with no further check."""

from __future__ import annotations

import math
from collections.abc import Sequence

from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.blocks import blocks_joining


def order_bound(generators: Sequence[bytes], degree: int) -> int:
    """Bound the order by the group of everything that keeps the same orbits and blocks.

    That group is a product of iterated wreath products of symmetric groups. Each layer of each
    has its own sign, and patterns of signs that the generators cannot make are ruled out too.

    >>> order_bound([bytes([1, 2, 3, 0]), bytes([2, 1, 0, 3])], 4)
    8
    """
    order, layers = 1, 0
    signs = [0] * len(generators)  # for each generator, a bit for each layer
    for orbit in packed.orbits(generators, degree):
        action = _action_on(generators, [[point] for point in orbit])
        while (points := len(action[0])) > 1:
            signs = [2 * bits + packed.is_odd(each) for bits, each in zip(signs, action, strict=True)]
            layers += 1
            blocks = _finest_blocks(action, points)
            order *= math.factorial(len(blocks[0])) ** len(blocks)
            action = _action_on(action, blocks)
    return order >> (layers - _rank(signs))


def _finest_blocks(generators: Sequence[bytes], degree: int) -> list[list[int]]:
    systems = (blocks_joining(generators, degree, partner) for partner in range(1, degree))
    finest = min(systems, key=lambda block_of: block_of.count(block_of[0]))
    return [[point for point in range(degree) if finest[point] == block] for block in set(finest)]


def _action_on(generators: Sequence[bytes], blocks: list[list[int]]) -> list[bytes]:
    place = {point: index for index, block in enumerate(blocks) for point in block}
    return [bytes(place[generator[block[0]]] for block in blocks) for generator in generators]


def _rank(vectors: list[int]) -> int:
    """Return the dimension that these bit vectors span."""
    basis: list[int] = []
    for vector in vectors:
        for each in basis:
            vector = min(vector, vector ^ each)
        if vector:
            basis.append(vector)
    return len(basis)
