"""Sylow subgroups, and how many there are.

A group is cut down through its actions on orbits and blocks, and a primitive one through the centraliser of
an element of order p (after Cannon, Cox and Holt, J. Symbolic Computation 24, 1997).
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from permcalc import limits
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.backtrack import centralizer, normalizer
from permcalc.algebra.kernel.block_action import BlockAction, block_systems
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.kernel.stabilizers import Tree
from permcalc.algebra.permutation import Permutation, cycle_product
from permcalc.algebra.points import Point
from permcalc.algebra.primes import divisors, is_prime, p_part
from permcalc.algebra.structure.partitions import even_part
from permcalc.errors import PermcalcError

_TRIES = 6  # elements of order p, of which one usually lies in the centre of a Sylow subgroup


def sylow(group: PackedGroup, p: int) -> PackedGroup:
    require_prime(p)
    order = p_part(group.order(), p)
    if order == group.order():
        return group
    if index := group.giant_index():
        return PackedGroup(_of_giant(group.labels.points, p, index), order)
    return group.generated_by(sylow_tree(group.tree, p).generators, order)


def sylow_count(group: PackedGroup, p: int) -> int:
    require_prime(p)
    if index := group.giant_index():
        return _count_in_giant(group.degree, p, index)
    finder = _Finder(p, counts=True)
    finder.find(group.tree)
    return int(finder.count)


def sylow_tree(group: Tree, p: int) -> Tree:
    return _Finder(p, counts=False).find(group)


def require_prime(p: int) -> None:
    if type(p) is not int or p > limits.LARGEST_POINT or not is_prime(p):
        raise PermcalcError("bad_parameter", "p must be a prime.")


def possible_sylow_counts(index: int, p: int) -> list[int]:
    """Return the numbers of Sylow p-subgroups that Sylow's third theorem allows, given the index of one."""
    return [each for each in divisors(index) if each % p == 1]


def _of_giant(points: Sequence[Point], p: int, index: int) -> list[Permutation]:
    """In Sₙ it is a product of wreath products of cyclic groups: one on p^k points for each p^k in n, in base p."""
    generators = []
    while len(points) >= p:
        width = 1
        while width * p <= len(points):
            generators.append(cycle_product([list(points[start : width * p : width]) for start in range(width)]))
            width *= p
        points = points[width:]
    return generators if index == 1 else even_part(generators)


def _count_in_giant(n: int, p: int, index: int) -> int:
    """In the normaliser, each layer of a wreath product has p - 1 multipliers, and like products change places."""
    if p > n:
        return 1
    if (p, index) == (2, 2) and n < 6:
        return 5 if n == 5 else 1  # Every other Aₙ has as many as Sₙ.
    count, layers = math.factorial(n) // p_part(math.factorial(n), p), 0
    while n:
        n, digit = divmod(n, p)
        count //= (p - 1) ** (layers * digit) * math.factorial(digit)
        layers += 1
    return count


class _Finder:
    """Finds one Sylow subgroup. If it `counts`, each step multiplies `count` by the choices that it had."""

    def __init__(self, p: int, counts: bool) -> None:
        self._p, self._counts = p, counts
        self.count = Fraction(1)

    def find(self, group: Tree) -> Tree:
        p = self._p
        order = p_part(group.order, p)
        if order in (1, group.order):
            return Tree(group.identity) if order == 1 else group
        orbits = list(group.orbits.values())
        if len(orbits) == 1 and (index := math.factorial(len(orbits[0])) // group.order) <= 2:
            self.count *= _count_in_giant(len(orbits[0]), p, index)
            generators = map(packed.Labels(group.identity).pack, _of_giant(list(orbits[0]), p, index))
            return Tree.generated(list(generators), order, group.identity)
        if order == p:
            return self._counted(group, Tree.generated([next(_p_elements(group, p))], p, group.identity))
        for orbit in orbits:
            if len(orbit) % p:
                # Each point's stabiliser holds as many Sylow subgroups, and each of those fixes as many points.
                found = self.find(group.branch(orbit[0])[1])
                self.count *= Fraction(len(orbit), sum(not found.moves[point] for point in orbit))
                return found
        if len(orbits) > 1:
            for orbit in orbits:
                if group.order > order:
                    group = self._narrowed(group, BlockAction(group, [bytes([point]) for point in orbit]))
            return group
        systems = block_systems(group, orbits[0][0])
        if len(systems) == 1:
            return self._counted(group, _of_primitive(group, p))
        action = BlockAction(group, systems[-1])
        if action.image.order != p:
            return self.find(self._narrowed(group, action))
        return self._extended(group, action.kernel)

    def _narrowed(self, group: Tree, action: BlockAction) -> Tree:
        """Return the subgroup that acts as one Sylow subgroup of the image does."""
        found = self.find(action.image)
        return group if found.order == action.image.order else action.preimage(found)

    def _extended(self, group: Tree, kernel: Tree) -> Tree:
        """The kernel has index p. By Frattini's argument, a p-element outside it normalises its Sylow subgroup."""
        p, below = self._p, self.find(kernel)
        movers = group.generators if self._counts else [each for each in group.generators if each not in kernel][:1]
        if not all(packed.conjugate(each, by) in below for by in movers for each in below.generators):
            movers, order = normalizer(group, below, below.generators)
            group = Tree.generated(movers, order, group.identity) if self._counts else group
        mover = _p_part_of(next(each for each in movers if each not in kernel), p)
        return self._counted(group, Tree.generated([*below.generators, mover], p * below.order, group.identity))

    def _counted(self, group: Tree, found: Tree) -> Tree:
        if self._counts and found.order < group.order:
            self.count *= group.order // normalizer(group, found, found.generators).order
        return found


def _of_primitive(group: Tree, p: int) -> Tree:
    """No centraliser is the whole group, and no p-subgroup that is normal can be made larger for ever."""
    order = p_part(group.order, p)
    centralizers = []
    for element in islice(_p_elements(group, p), _TRIES):
        centralizers.append(centralizer(group, [packed.power(element, packed.order(element) // p)]))
        if centralizers[-1].order % order == 0:
            break
    best = max(centralizers, key=lambda each: p_part(each.order, p))
    found = sylow_tree(Tree.generated(*best, group.identity), p)
    # A p-subgroup that is not yet a Sylow subgroup is smaller than one of its normaliser.
    while found.order < order:
        larger = normalizer(group, found, found.generators)
        if larger.order < group.order:
            found = sylow_tree(Tree.generated(*larger, group.identity), p)
        else:
            element = power = next(each for each in _p_elements(group, p) if each not in found)
            index = 1
            while power not in found:
                power, index = packed.power(power, p), index * p
            found = Tree.generated([*found.generators, element], index * found.order, group.identity)
    return found


def _p_part_of(element: bytes, p: int) -> bytes:
    order = packed.order(element)
    return packed.power(element, order // p_part(order, p))


def _p_elements(group: Tree, p: int) -> Iterator[bytes]:
    parts = (_p_part_of(each, p) for each in group.random_elements())
    return (each for each in parts if each != group.identity)
