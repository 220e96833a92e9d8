"""Chains that are filled with random elements of a group whose order is known.

The seed is fixed, and a chain is complete once it reaches that order, so chance decides only the time.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator, Sequence

from permcalc import effort
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Level, size, take

# After so many random elements in a row have added nothing, the levels are probably complete.
_PATIENCE = 12


def uniform(levels: Sequence[Level], identity: bytes, seed: int = 152) -> Iterator[bytes]:
    """Yield elements at random: one from each of these complete levels, multiplied together."""
    draw = random.Random(seed).random
    rows = [(level.base, level.reach, len(level.reach), level.back) for level in levels]
    while True:
        effort.spend(10 + 7 * len(rows))
        undone = identity
        for base, reach, length, back in rows:
            undone = undone.translate(back[reach[int(draw() * length)][base]])
        yield packed.inverse(undone)


def filled(elements: Iterator[bytes], order: int) -> list[Level]:
    """Return complete levels, from an endless supply of a group's elements."""
    levels: list[Level] = []
    reached = 1
    while reached < order:
        effort.spend(30 + 3 * len(levels))
        if take(levels, next(elements)):
            reached = size(levels)
    return levels


def generated(generators: Sequence[bytes], order: int) -> list[Level]:
    return filled(itertools.chain(generators, packed.random_elements(generators)), order)


def reaches(levels: list[Level], elements: Iterator[bytes], order: int) -> bool:
    """Fill levels until that seems to be done, and say whether they reached an order. False proves nothing."""
    idle = 0
    while idle < _PATIENCE:
        effort.spend(30 + 3 * len(levels))
        idle = 0 if take(levels, next(elements)) else idle + 1
        if not idle and size(levels) == order:
            return True
    return False


def thinned(generators: Sequence[bytes], order: int) -> list[bytes]:
    """Leave out generators that the earlier ones are seen to make."""
    levels: list[Level] = []
    kept: list[bytes] = []
    for generator in generators:
        if size(levels) < order and take(levels, generator):
            kept.append(generator)
            reaches(levels, packed.random_elements(kept), order)
    return kept
