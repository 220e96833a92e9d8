"""The one search for the members of a group that keep a pattern, or carry it to another.

This is partition backtrack (Leon, J. Symbolic Computation 12, 1991). The points are coloured so that a solution
must keep their colours. On the left, points are singled out one by one and the colours refined, until only one
member of the group is left. On the right, each choice of their images repeats those steps, and is dropped as soon
as the colours come out differently. Colours only prune: every solution passes an exact test.

Most searches are easy, so refinement starts light. A trial that meets many dead ends starts again with thorough
refinement, and takes first the points at which it failed.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count, zip_longest
from operator import truediv
from typing import NamedTuple

from permcalc import effort
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.block_action import block_systems
from permcalc.algebra.kernel.packed import ALL, table
from permcalc.algebra.kernel.patterns import Column, Conjugated, Normalised, Partition, Pattern
from permcalc.algebra.kernel.stabilizers import Sieve, Stabilizer, Tree, joined
from permcalc.algebra.primes import factorise

_DEAD_ENDS = 12  # that a trial may meet before it first starts again
_COSTLY = 4  # dead ends, after which it pays to find the choices that are equivalent to one that failed
_MOST_POWERS = 400
_ONLY = [bytes(colour) + b"\1" + bytes(255 - colour) for colour in ALL]  # tables that pick out one colour
_Colouring = dict[tuple[Hashable, ...], int]  # a new colour for all that is known of a point


class Found(NamedTuple):
    generators: list[bytes]
    order: int


class _Thrashing(Exception):
    """A trial has met more dead ends than it may."""


@dataclass(slots=True)
class _Node:
    """One side, once the points in `taken` are singled out. `undo` is as for a `Stabilizer`."""

    colours: bytes
    undo: bytes
    pattern: Pattern
    taken: bytes


@dataclass(slots=True)
class _Step:
    """Some points that the left side singles out together, and what came of that."""

    before: _Node
    points: bytes
    is_forced: bool  # each of the points already has a colour of its own
    sieve: Sieve
    after: Stabilizer
    rounds: list[tuple[_Colouring, list[int]]] = field(default_factory=list)  # each with all its colours, sorted
    solutions: int = 1  # how many images the first point has, in any solutions that agree on the earlier points


@dataclass
class _Solutions:
    """A subgroup that is known to keep a pattern. Its tree is seldom needed."""

    found: list[bytes]
    given: Stabilizer
    order: int

    @cached_property
    def tree(self) -> Tree:
        return Tree.generated(self.found + self.given.generators(), self.order, self.given.tree.identity)


class Search:
    _left: _Solutions
    _right: _Solutions

    def __init__(self, group: Tree, pattern: Pattern, is_thorough: bool = False) -> None:
        self._group, self._pattern = group, pattern
        self._partitions = _blocks(group) if is_thorough else None  # the group's blocks, once refinement is thorough
        self._blame = [1] * len(group.identity)  # for each point, the dead ends that its choice has met
        self._dead_ends = self._last_dead_end = 0
        # The first step singles out nothing, and so gives the colours that the pattern has by itself.
        start = _Node(bytes(len(group.identity)), group.identity, pattern, b"")
        self._steps = [_Step(start, b"", True, [], Stabilizer(group))]
        self._plan()

    # The left side

    def _plan(self) -> None:
        while (step := self._steps[-1]).after.tree.order > 1:
            self._steps.append(self._next_step(self._refine(step), step.after))

    def _next_step(self, node: _Node, above: Stabilizer) -> _Step:
        sizes = list(map(node.colours.count, node.colours))
        free = above.tree.identity
        if not node.pattern.learns_from_fixed_points:
            free = bytes(compress(free, above.undo.translate(table(above.tree.moves))))
        free = free.translate(None, node.taken)
        points = bytes([point for point in free if sizes[point] == 1])
        is_forced = bool(points)
        if not is_forced:
            costs = list(map(truediv, sizes, self._blame))
            points = node.pattern.following(min(self._nearest(free, node), key=costs.__getitem__))
        sieve: Sieve = []
        return _Step(node, points, is_forced, sieve, above.fixing(*points, sieve=sieve))

    def _nearest(self, free: bytes, node: _Node) -> bytes:
        """Finish one block or orbit before the next, so that a mistake in it is found before others build on it."""
        if self._partitions is None or not node.taken:
            return free
        free, last = node.pattern.unfinished(free), node.taken[-1]
        blocks = [each.cells.get(each.number_of[last], b"") for each in self._partitions]
        for cell in (*blocks, self._group.orbits.get(self._group.orbit_of[last], b"")):
            if near := bytes(filter(cell.__contains__, free)):
                return near
        return free

    def _refine(self, step: _Step) -> _Node:
        node, undo = step.before, step.after.undo
        pattern, colours = node.pattern.fixing(step.points), node.colours
        columns, step.rounds = _marks(step, step.points, undo, pattern), []
        while True:
            effort.spend(len(colours) * (10 + len(columns)))
            keys = list(zip(colours, *columns, strict=True))
            colouring = dict(zip(dict.fromkeys(keys), count()))
            is_settled = bool(step.rounds) and len(colouring) == len(step.rounds[-1][0])
            colours = bytes(map(colouring.__getitem__, keys))
            step.rounds.append((colouring, sorted(colours)))
            if is_settled or self._partitions is None:
                return _Node(colours, undo, pattern, node.taken + step.points)
            columns = self._neighbours(colours, pattern, pattern)

    def _neighbours(self, colours: bytes, pattern: Pattern, left: Pattern) -> list[Column]:
        lookup = table(colours)
        return [*pattern.neighbours(lookup, left), *(each.contents(lookup) for each in self._partitions or ())]

    def _plan_again(self, depth: int) -> None:
        if self._partitions is None:
            self._partitions = _blocks(self._group)
        del self._steps[depth + 1 :]
        self._plan()
        known = Stabilizer(self._left.tree).fixing(*self._steps[depth].before.taken, *self._steps[depth].points)
        for step in self._steps[depth + 1 :]:
            step.solutions = known.orbit_of.count(known.orbit_of[step.points[0]])
            known = known.fixing(*step.points)

    # The right side

    def _trial(self, depth: int, images: bytes, node: _Node) -> bytes | None:
        """Return a solution that gives one step's points these images, if there is one."""
        allowed = _DEAD_ENDS
        while True:
            self._last_dead_end = self._dead_ends + allowed
            try:
                return self._descend(depth, images, node)
            except _Thrashing:
                self._plan_again(depth)
                allowed *= 2

    def _descend(self, depth: int, images: bytes, node: _Node) -> bytes | None:
        step, undo = self._steps[depth], node.undo
        if len(images) != len(step.points):
            return None
        for image, (place, back) in zip(images, step.sieve, strict=True):
            if back is None:
                if undo[image] != place:
                    return None
            elif (then := back[undo[image]]) is None:
                return None
            else:
                undo = undo.translate(then)
        if step.after.tree.order == 1:
            member = step.after.undo.translate(packed.inverse_table(undo))
            return member if self._pattern.is_carried(member, node.pattern) else None
        pattern, colours = node.pattern.fixing(images), node.colours
        left = self._steps[depth + 1].before.pattern
        for at, (colouring, expected) in enumerate(step.rounds):
            try:
                columns = self._neighbours(colours, pattern, left) if at else _marks(step, images, undo, pattern)
                effort.spend(len(colours) * (2 + len(columns)))
                colours = bytes(map(colouring.__getitem__, zip(colours, *columns, strict=True)))
            except KeyError:
                return None
            if sorted(colours) != expected:
                return None
        return self._choose(depth + 1, _Node(colours, undo, pattern, node.taken + images))

    def _choose(self, depth: int, node: _Node) -> bytes | None:
        step = self._steps[depth]
        if step.is_forced:
            colours = step.points.translate(table(step.before.colours))
            return self._descend(depth, bytes(map(node.colours.index, colours)), node)
        untried = _candidates(step, node)
        # If one candidate works then `solutions` of them do, so the last few need no trial.
        while len(untried) >= step.solutions:
            image, dead_ends = untried.pop(0), self._dead_ends
            if member := self._descend(depth, node.pattern.following(image), node):
                return member
            if self._dead_ends - dead_ends >= _COSTLY and len(untried) >= step.solutions:
                orbit_of = Stabilizer(self._right.tree).fixing(*node.taken).orbit_of
                untried = [each for each in untried if orbit_of[each] != orbit_of[image]]
        self._dead_ends += 1
        self._blame[step.points[0]] += 1
        if self._dead_ends > self._last_dead_end:
            raise _Thrashing
        return None

    # The two questions

    def subgroup(self, known: Tree | None = None) -> Found:
        """Return the subgroup that keeps the pattern. With part of it `known`, only further generators are given."""
        steps = self._steps.copy()
        stabilizers = [Stabilizer(known or Tree(self._group.identity))]
        for step in steps[:-1]:
            stabilizers.append(stabilizers[-1].fixing(*step.points) if known else stabilizers[0])
        found: list[bytes] = []
        order, orbit_of = 1, ALL
        # From the deepest step up, so that each has the whole stabiliser of its point to prune with.
        for depth in reversed(range(len(steps))):
            step, given = steps[depth], stabilizers[depth]
            if step.is_forced:
                continue
            node, point = step.before, step.points[0]
            if given.tree.order > 1:
                orbit_of = joined(orbit_of, given.orbit_of.translate(packed.inverse_table(given.undo)))
            self._left = self._right = _Solutions(found.copy(), given, order * orbit_of.count(orbit_of[point]))
            settled = bytearray([orbit_of[point]])
            for image in _candidates(step, node):
                if orbit_of[image] in settled:
                    continue
                settled.append(orbit_of[image])
                if member := self._trial(depth, node.pattern.following(image), node):
                    found.append(member)
                    orbit_of = joined(orbit_of, member)
                    settled = settled.translate(orbit_of)
                    self._left = self._right = _Solutions(found.copy(), given, order * orbit_of.count(orbit_of[point]))
            step.solutions = orbit_of.count(orbit_of[point])
            order *= step.solutions
        self._left = self._right = _Solutions(found, stabilizers[0], order)
        return Found(found[::-1], order)

    def carrier(self, target: Pattern, symmetries: Search | None = None) -> bytes | None:
        """Return a member that carries the pattern to another, if there is one. `subgroup` must have been found.

        `symmetries` is a search that has found the target's subgroup, where there is one already.
        """
        if symmetries is None:
            (symmetries := Search(self._group, target)).subgroup()
        if symmetries._left.order != self._left.order:
            return None
        self._right = symmetries._left
        start = self._steps[0].before
        return self._trial(0, b"", _Node(start.colours, start.undo, target, b""))


def _blocks(group: Tree) -> list[Partition]:
    """Return the group's systems of blocks, finest first, with those of all its orbits side by side."""
    layers = zip_longest(*(block_systems(group, point)[1:] for point in group.orbits), fillvalue=[])
    return [Partition.of([block for system in layer for block in system], group.identity) for layer in layers]


def _marks(step: _Step, points: bytes, undo: bytes, pattern: Pattern) -> list[Column]:
    """Return what singling out some points says of each point: its turn among them, its orbit, and the rest."""
    turns = [-1] * len(undo)
    for turn, point in enumerate(points):
        turns[point] = turn
    return [turns, undo.translate(step.after.tree.orbit_of), *pattern.marks]


def _candidates(step: _Step, node: _Node) -> list[int]:
    """Return the possible images of a step's first point. Trying itself first gives solutions that move little."""
    point = step.points[0]
    wanted = step.before.colours[point]
    found = list(compress(ALL, node.colours.translate(_ONLY[wanted])))
    if node.colours[point] == wanted:
        found.remove(point)
        found.insert(0, point)
    return found


def centralizer(group: Tree, elements: Sequence[bytes]) -> Found:
    return Search(group, Conjugated(elements)).subgroup()


def normalizer(group: Tree, subgroup: Tree, generators: Sequence[bytes]) -> Found:
    """`generators` are the subgroup's, and stand first among those that are returned."""
    if len(generators) == 1:
        return _cyclic_normalizer(group, generators[0])
    found = Search(group, Normalised(subgroup, generators), is_thorough=True).subgroup(known=subgroup)
    return Found([*generators, *found.generators], found.order)


def _cyclic_normalizer(group: Tree, element: bytes) -> Found:
    """Extend the centraliser by members that take the element to its other generating powers.

    An element of large order has too many of those to try, so its parts of coprime orders are taken in turn.
    """
    order = part = packed.order(element)
    if order > _MOST_POWERS and len(primes := factorise(order)) > 1:
        part = max(prime**exponent for prime, exponent in primes.items())
    generator = packed.power(element, order // part)
    search = Search(group, Conjugated([generator]))
    found, size = search.subgroup()
    reached, failed = {1}, set[int]()
    for power in range(2, part):
        if math.gcd(power, part) > 1 or power in reached or any(power * each % part in failed for each in reached):
            continue
        if member := search.carrier(Conjugated([packed.power(generator, power)]), symmetries=search):
            found.append(member)
            while more := {each * power % part for each in reached} - reached:
                reached |= more
        else:
            failed.add(power)
    size *= len(reached)
    if part < order:
        found, size = _cyclic_normalizer(Tree.generated(found, size, group.identity), packed.power(element, part))
    return Found(list(dict.fromkeys([element, *found])), size)
