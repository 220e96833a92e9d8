"""The stabiliser of any points, one after another, with little work for each.

The points of one orbit have conjugate stabilisers. So a group needs only one chain for each of its orbits,
each of those stabilisers one for each of its own, and so on. That tree grows as it is walked.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from operator import ne

from permcalc import effort
from permcalc.algebra.kernel import packed, sampling
from permcalc.algebra.kernel.chain import Level, absorb, size
from permcalc.algebra.kernel.packed import ALL, SINGLE

# For each of some points in turn: its place in a tree, and the `back` of its level, or None where it is fixed already.
Sieve = list[tuple[int, list[bytes | None] | None]]


def joined(orbit_of: bytes, images: bytes) -> bytes:
    """Merge each point's orbit with that of its image. An orbit goes by its least point, in a table."""
    if not orbit_of.startswith(images.translate(orbit_of)):
        for point, image in enumerate(images):
            x, y = orbit_of[point], orbit_of[image]
            if x < y:
                orbit_of = orbit_of.replace(SINGLE[y], SINGLE[x])
            elif y < x:
                orbit_of = orbit_of.replace(SINGLE[x], SINGLE[y])
    return orbit_of


class Tree:
    """A group, as the first level of a complete chain and the tree of that level's stabiliser."""

    def __init__(self, identity: bytes, first: tuple[Level, Tree] | None = None) -> None:
        self.identity, self._first = identity, first
        self.order = 1
        self.orbit_of = ALL
        self.moves = bytes(len(identity))  # for each point, whether it is moved
        self._branches: dict[int, tuple[Level, Tree]] = {}  # by orbit
        if first:
            level, below = first
            effort.spend(len(identity) * (1 + len(level.generators)))
            self.order, self.orbit_of = len(level.reach) * below.order, below.orbit_of
            for generator in level.generators:
                self.orbit_of = joined(self.orbit_of, generator[: len(identity)])
            self._branches[self.orbit_of[level.base]] = first
            moves = bytearray(map(ne, self.orbit_of, identity))
            for least in set(compress(self.orbit_of, moves)):
                moves[least] = True
            self.moves = bytes(moves)

    @staticmethod
    def of(levels: Sequence[Level], identity: bytes) -> Tree:
        return Tree(identity)._under(levels)

    @staticmethod
    def generated(generators: Sequence[bytes], order: int, identity: bytes) -> Tree:
        return Tree.of(sampling.generated(generators, order), identity)

    def _under(self, levels: Sequence[Level]) -> Tree:
        tree = self
        for level in reversed(levels):
            if len(level.reach) > 1:
                tree = Tree(self.identity, (level, tree))
        return tree

    @cached_property
    def levels(self) -> list[Level]:
        found, tree = [], self
        while tree._first:
            level, tree = tree._first
            found.append(level)
        return found

    @cached_property
    def generators(self) -> list[bytes]:
        tables = dict.fromkeys(each for level in self.levels for each in level.generators)
        return [each[: len(self.identity)] for each in tables]

    @cached_property
    def orbits(self) -> dict[int, bytes]:
        """The orbits of more than one point, by their least points."""
        found: dict[int, list[int]] = {}
        for point in self.identity:
            found.setdefault(self.orbit_of[point], []).append(point)
        return {least: bytes(orbit) for least, orbit in found.items() if len(orbit) > 1}

    def __contains__(self, element: bytes) -> bool:
        for level in self.levels:
            if (undo := level.back[element[level.base]]) is None:
                return False
            element = element.translate(undo)
        return element == self.identity

    def random_elements(self, seed: int = 152) -> Iterator[bytes]:
        return sampling.uniform(self.levels, self.identity, seed)

    def branch(self, point: int) -> tuple[Level, Tree]:
        """Return a level for a moved point's orbit, and the stabiliser of that level's base."""
        least = self.orbit_of[point]
        if least not in self._branches:
            self._branches[least] = self._based_at(least)
        return self._branches[least]

    def _based_at(self, point: int) -> tuple[Level, Tree]:
        # The levels that fix the point stay as they are.
        old, tail = [], self
        while tail._first and tail.moves[point]:
            level, tail = tail._first
            old.append(level)
        levels = [Level(base, self.identity) for base in (point, *(level.base for level in old))]
        for element in sampling.uniform(old, self.identity):
            if absorb(levels, element) is None and size(levels) * tail.order == self.order:
                break
        return levels[0], tail._under(levels[1:])


class Stabilizer:
    """The subgroup that fixes some points. It is a `tree`, once the member `undo` has relabelled the points.

    Where a member of the group takes one list of points to another, it carries the one's `orbit_of` to the other's.
    """

    __slots__ = ("tree", "undo")

    def __init__(self, tree: Tree, undo: bytes | None = None) -> None:
        self.tree, self.undo = tree, undo or tree.identity

    def fixing(self, *points: int, sieve: Sieve | None = None) -> Stabilizer:
        """Fix further points. A `sieve` gains what tells whether a member takes them to some others."""
        tree, undo = self.tree, self.undo
        for point in points:
            place, back = undo[point], None
            if tree.moves[place]:
                level, tree = tree.branch(place)
                back, undo = level.back, undo.translate(level.back[place])
            if sieve is not None:
                sieve.append((place, back))
        return self if tree is self.tree else Stabilizer(tree, undo)

    @property
    def orbit_of(self) -> bytes:
        """A number for each point's orbit."""
        return self.undo.translate(self.tree.orbit_of)

    def orbits(self) -> dict[int, bytes]:
        """Return the orbits of more than one point, by their numbers."""
        redo = packed.inverse_table(self.undo)
        return {number: orbit.translate(redo) for number, orbit in self.tree.orbits.items()}

    def generators(self) -> list[bytes]:
        redo = packed.inverse(self.undo)
        return [packed.conjugate(each, redo) for each in self.tree.generators]
