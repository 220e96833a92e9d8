"""The Schreier–Sims stabiliser chain.

Each level holds the orbit of one base point under the group that fixes the earlier ones. By
Schreier's lemma the chain is complete once every Schreier generator of every level sifts to the
identity, and `_close` checks them all. It is also complete once its order meets a proven upper
bound, which `_fill` tries for. Nothing is left to chance.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice, pairwise, product

from permcalc import effort
from permcalc.algebra.kernel.order_bound import order_bound
from permcalc.algebra.kernel.packed import ALL, random_elements, table, well_mixed

FEW = 20  # generators that are not worth thinning out
GUESSES = 10  # well-mixed elements that nearly always generate the group that they come from
_SHALLOW = 48  # levels; past these, checking every Schreier generator costs more than trying a bound
# `_fill` gives up after this many elements in a row have added nothing. An orbit that lacks
# just one of 256 points shows that only once in 256 tries.
_PATIENCE = 3_000


class _TooDeep(Exception):
    """The chain needs more levels than it was allowed."""


class Level:
    __slots__ = ("back", "base", "generators", "reach")

    def __init__(self, base: int, identity: bytes) -> None:
        self.base = base
        self.generators: list[bytes] = []  # as tables
        self.reach = [identity]  # an element taking the base to each point of its orbit
        self.back: list[bytes | None] = [None] * len(identity)  # their inverses' tables, by point
        self.back[base] = ALL

    def grow(self, new: bytes) -> None:
        """Add a generator, as a table, and grow the orbit."""
        base, reach, back, generators = self.base, self.reach, self.back, self.generators
        generators.append(new)
        known, identity = len(reach), reach[0]
        for index, element in enumerate(reach):
            point = element[base]
            for generator in generators if index >= known else (new,):
                if back[generator[point]] is None:
                    moved = element.translate(generator)
                    back[generator[point]] = bytes.maketrans(moved, identity)
                    reach.append(moved)
        effort.spend(3 * known + (len(reach) - known) * (10 + len(generators)))


def absorb(levels: Iterable[Level], element: bytes) -> bytes | None:
    """Sift an element, and return what is left. Where an orbit is too short for that, grow it and return None."""
    for level in levels:
        if (undo := level.back[element[level.base]]) is None:
            level.grow(table(element))
            return None
        element = element.translate(undo)
    return element


def take(levels: list[Level], element: bytes) -> bool:
    """Absorb an element, with a new level if it needs one. Say whether anything grew."""
    if (rest := absorb(levels, element)) is None:
        return True
    if ALL.startswith(rest):
        return False
    levels.append(Level(next(point for point, image in enumerate(rest) if point != image), ALL[: len(rest)]))
    levels[-1].grow(table(rest))
    return True


def size(levels: Iterable[Level]) -> int:
    """Return the product of the orbits' lengths. Where it meets the group's order, the levels are complete."""
    return math.prod([len(level.reach) for level in levels])


def coset_mover(levels: Sequence[Level]) -> Callable[[bytes, bytes], bytes]:
    """Return the action on a subgroup's cosets, each held as its one element with the least images of the base."""

    def move(coset: bytes, by: bytes) -> bytes:
        element = coset.translate(table(by))
        for level in levels:
            base = level.base
            element = min(level.reach, key=lambda each: element[each[base]]).translate(table(element))
        return element

    return move


class Chain:
    """A complete chain for the group that some permutations of 0..degree-1 generate.

    However it was built, the generators of each level generate the whole subgroup that fixes the
    earlier base points. Its base starts with `base`. Giving the `order`, where known, saves time.

    >>> chain = Chain(4, [bytes([1, 2, 3, 0]), bytes([1, 0, 2, 3])], base=[3, 2])
    >>> chain.order(), [list(each) for each in chain.generators(2)]
    (24, [[1, 0, 2, 3]])
    """

    def __init__(
        self, degree: int, generators: Iterable[bytes] = (), base: Sequence[int] = (), order: int | None = None
    ) -> None:
        self.degree = degree
        self.identity = ALL[:degree]
        self._base = base
        generators = list(generators)
        if order is None and self._build(generators, deepest=max(_SHALLOW, len(base))):
            return
        few = generators if len(generators) < FEW else list(islice(well_mixed(generators), GUESSES))
        if few and self._fill(few, order or order_bound(few, degree)) and all(each in self for each in generators):
            return
        self._build(generators)

    def _reset(self, deepest: int = 256) -> None:
        self._deepest = deepest
        self.levels: list[Level] = []
        self._sieve: list[tuple[int, list[bytes | None]]] = []
        for point in self._base:
            self._new_level(point)

    def _build(self, generators: list[bytes], deepest: int = 256) -> bool:
        self._reset(deepest)
        try:
            for generator in generators:
                self.add(generator)
        except _TooDeep:
            return False
        self._deepest = 256
        return True

    def copy(self) -> Chain:
        """Return a chain that can grow without changing this one."""
        copied = Chain(self.degree)
        for level in self.levels:
            copied._new_level(level.base)
            twin = copied.levels[-1]
            twin.generators[:], twin.reach[:], twin.back[:] = level.generators, level.reach, level.back
        return copied

    @property
    def is_deep(self) -> bool:
        return len(self.levels) > _SHALLOW

    def order(self, depth: int = 0) -> int:
        return size(self.levels[depth:])

    def generators(self, depth: int = 0) -> list[bytes]:
        """Return few generators of the subgroup that fixes the first `depth` base points."""
        tables = self.levels[depth].generators if depth < len(self.levels) else []
        found = [generator[: self.degree] for generator in tables]
        if len(found) >= FEW and self.is_deep:
            guesses = list(islice(well_mixed(found), GUESSES))
            if Chain(self.degree)._fill(guesses, self.order(depth)):
                return guesses
        return found

    def elements(self) -> list[bytes]:
        found = [self.identity]
        for level in reversed(self.levels):
            found = [element.translate(then) for then in map(table, level.reach) for element in found]
        return found

    def each(self) -> Iterator[bytes]:
        """Yield the elements one by one."""
        for tables in product(*([table(each) for each in level.reach] for level in self.levels)):
            yield reduce(bytes.translate, reversed(tables), self.identity)

    def __contains__(self, element: bytes) -> bool:
        return self._holds(element, self._sieve)

    def add(self, element: bytes) -> bool:
        """Grow the group by an element. Return whether it was new."""
        if element in self:
            return False
        self._close(0, element)
        return True

    def _fill(self, generators: list[bytes], bound: int) -> bool:
        """Start again from random elements of a group of order at most `bound`. Say whether it was reached."""
        self._reset()
        idle = 0
        for element in random_elements(generators):
            effort.spend(30 + 3 * len(self.levels))
            idle = 0 if take(self.levels, element) else idle + 1
            if idle == _PATIENCE or (not idle and self.order() == bound):
                break
        self._seal()
        return self.order() == bound

    @classmethod
    def of(cls, degree: int, levels: list[Level]) -> Chain:
        """Make a chain of complete levels, each of which has only its own generators so far."""
        chain = cls(degree)
        chain.levels = levels
        chain._seal()
        return chain

    def _seal(self) -> None:
        for deeper, level in pairwise(reversed(self.levels)):
            level.generators += deeper.generators
        self._sieve = [(level.base, level.back) for level in self.levels]

    def _level_for(self, depth: int, element: bytes) -> Level:
        if depth == self._deepest:
            raise _TooDeep
        if depth == len(self.levels):
            self._new_level(next(point for point, image in enumerate(element) if point != image))
        return self.levels[depth]

    def _holds(self, element: bytes, sieve: list[tuple[int, list[bytes | None]]]) -> bool:
        for base, back in sieve:
            if (image := element[base]) != base:
                if (undo := back[image]) is None:
                    return False
                element = element.translate(undo)
        return element == self.identity

    def _new_level(self, base: int) -> None:
        level = Level(base, self.identity)
        self.levels.append(level)
        self._sieve.append((base, level.back))

    def _close(self, depth: int, element: bytes) -> None:
        """Add a generator to one level, then complete that level and those below."""
        schreier = self._extend_orbit(self._level_for(depth, element), table(element))
        sieve = self._sieve[depth + 1 :]
        effort.spend(100 + len(schreier) * (10 + len(sieve)))
        for generator in schreier:
            if not self._holds(generator, sieve):
                self._close(depth + 1, generator)
                sieve = self._sieve[depth + 1 :]

    def _extend_orbit(self, level: Level, new: bytes) -> list[bytes]:
        """Grow the orbit, and return the Schreier generators that the new generator brings."""
        base, reach, back, identity = level.base, level.reach, level.back, self.identity
        level.generators.append(new)
        known = len(reach)
        schreier: dict[bytes, None] = {}
        for index, element in enumerate(reach):
            for generator in level.generators if index >= known else (new,):
                moved = element.translate(generator)
                if (undo := back[moved[base]]) is None:
                    back[moved[base]] = bytes.maketrans(moved, identity)
                    reach.append(moved)
                else:
                    schreier[moved.translate(undo)] = None
        schreier.pop(identity, None)
        return list(schreier)
