"""A group on packed elements, with what several topics need of it. It has no names and no order of products."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cached_property

from permcalc import limits
from permcalc.algebra.kernel import closure, giants, packed, sampling
from permcalc.algebra.kernel.chain import FEW, Chain
from permcalc.algebra.kernel.elements import Elements, in_reading_order
from permcalc.algebra.kernel.stabilizers import Tree
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.algebra.points import Point, require_points
from permcalc.algebra.primes import factorise
from permcalc.errors import PermcalcError


class PackedGroup:
    """Its places are the points that it moves. `given` are the generators as they came, repeats and all.

    A subgroup that was found by a search comes with its `order`, which saves proving that again.
    """

    has_points = True

    def __init__(self, generators: Iterable[Permutation] = (), order: int | None = None) -> None:
        self.given, self._order = tuple(generators), order
        if order is None:
            require_points(self.degree)

    @cached_property
    def labels(self) -> packed.Labels:
        return packed.Labels(self._points)

    @cached_property
    def _points(self) -> set[Point]:
        return set[Point]().union(*(each.moved() for each in self.given))

    @cached_property
    def degree(self) -> int:
        return len(self._points)

    @cached_property
    def generators(self) -> list[bytes]:
        return list(dict.fromkeys(self.labels.pack(each) for each in self.given if each != IDENTITY))

    def __contains__(self, element: Permutation) -> bool:
        if type(element) is not Permutation or not element.moved() <= self.labels.place.keys():
            return False
        if self.jordan_index:
            return self.jordan_index == 1 or element.sign() == 1
        return self.labels.pack(element) in self.chain

    @cached_property
    def chain(self) -> Chain:
        if self._order:
            return Chain.of(self.degree, sampling.generated(self.generators, self._order))
        return Chain(self.degree, self.generators)

    @cached_property
    def tree(self) -> Tree:
        if self.jordan_index:
            return Tree.generated(self.generators, self.order(), self.labels.identity)
        return Tree.of(self.chain.levels, self.labels.identity)

    @cached_property
    def orbits(self) -> list[list[int]]:
        return packed.orbits(self.generators, self.degree)

    @cached_property
    def jordan_index(self) -> int | None:
        """The index in the symmetric group, where Jordan's theorem shows it to be 1 or 2 without a chain."""
        if len(self.orbits) > 1 or not giants.proves_giant(self.generators, self.degree):
            return None
        return 1 if any(each.sign() < 0 for each in self.given) else 2

    @cached_property
    def few_generators(self) -> list[bytes]:
        if self._order and len(self.generators) > 2:
            return sampling.thinned(self.generators, self._order)
        if len(self.generators) < FEW or self.jordan_index:
            return self.generators
        return self.chain.generators()

    def few_permutations(self) -> list[Permutation]:
        return list(map(self.labels.unpack, self.few_generators))

    def order(self) -> int:
        if self._order:
            return self._order
        return math.factorial(self.degree) // self.jordan_index if self.jordan_index else self.chain.order()

    def giant_index(self) -> int | None:
        """Return 1 if this is Sₙ on its n > 2 points, and 2 if it is Aₙ."""
        index = math.factorial(self.degree) // self.order()
        return index if index <= 2 < self.degree else None

    def is_small(self) -> bool:
        return self.order() <= limits.SMALL_GROUP_ELEMENTS

    def require_small(self) -> None:
        if not self.is_small():
            message = f"This group has more than the limit of {limits.SMALL_GROUP_ELEMENTS:,} elements to list."
            raise PermcalcError("limit_exceeded", message)

    def spanned(self, generators: Iterable[Permutation], order: int | None = None) -> PackedGroup:
        """Return the subgroup that some members generate, held as this group is."""
        return PackedGroup(generators, order)

    def generated_by(self, generators: Iterable[bytes], order: int | None = None) -> PackedGroup:
        return self.spanned(map(self.labels.unpack, generators), order)

    def least_in_coset(self, element: Permutation) -> Permutation:
        """Return a member of a coset to name it by. On points, no other is simpler than the one that was given."""
        return IDENTITY if element in self else element

    def coset_order(self, member: Permutation) -> int:
        """Return the least power of a permutation that lies in this group. It divides its own order."""
        order = member.order()
        for p in factorise(order):
            while order % p == 0 and member ** (order // p) in self:
                order //= p
        return order

    def tree_of(self, subgroup: PackedGroup) -> Tree:
        """Return a subgroup's tree on this group's places."""
        return Tree.generated(list(map(self.labels.pack, subgroup.given)), subgroup.order(), self.labels.identity)

    def generators_of(self, subgroup: PackedGroup) -> list[bytes]:
        """Return a subgroup's generators on this group's places."""
        return list(map(self.labels.pack, subgroup.few_permutations()))

    def sorted_elements(self) -> list[bytes]:
        self.require_small()
        return sorted(self.chain.elements())

    @cached_property
    def elements(self) -> Elements:
        return in_reading_order(self.sorted_elements(), self.labels)

    @property
    def listed(self) -> Elements:
        """The elements, for whoever does not need them as bytes."""
        return self.elements

    @cached_property
    def conjugacy_classes(self) -> list[Elements]:
        listed, generators = self.elements, self.chain.generators()
        return listed.partition(lambda element: packed.orbit(element, generators, packed.conjugate))

    @cached_property
    def derived_subgroup(self) -> PackedGroup:
        if self.jordan_index:
            return PackedGroup(giants.alternating_generators(self.labels.points))
        chain = closure.derived_subgroup(self.few_generators, self.chain)
        derived = self.generated_by(chain.generators())
        if derived.degree == self.degree:
            derived.chain = chain
        return derived
