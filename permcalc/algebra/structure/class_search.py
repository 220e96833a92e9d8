"""The conjugacy classes of a group that is too large to list.

Members are drawn at random from the centralisers of the classes that are known, which meets a small class about as
often as a large one (Jerrum's Burnside process). Each new class is proven new, and its size is its centraliser's
index. So the list is complete once the sizes add up to the order, and chance decides only the time.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from permcalc import effort, limits
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.backtrack import Found, Search
from permcalc.algebra.kernel.patterns import Conjugated
from permcalc.algebra.kernel.stabilizers import Stabilizer, Tree
from permcalc.algebra.primes import factorise
from permcalc.errors import PermcalcError

_DRAWS = 4  # from one centraliser in each round
_MOST_POWERS = 2_000  # that are sorted into classes together. Those of a larger order are met by chance.


def too_many_classes() -> PermcalcError:
    return PermcalcError(
        "limit_exceeded", f"This group has more conjugacy classes than the limit of {limits.CLASSES:,}."
    )


@dataclass
class _Family:
    """The classes of the members that generate one cyclic subgroup. They share a centraliser."""

    element: bytes
    search: Search
    centralizer: Found

    @cached_property
    def draws(self) -> Iterator[bytes]:
        return packed.random_elements(self.centralizer.generators or [self.element])


class _Classes:
    def __init__(self, group: Tree) -> None:
        self._group, self.missing = group, group.order
        self.found: list[tuple[bytes, int]] = []
        self.families: list[_Family] = []
        self._by_look: dict[Hashable, list[tuple[bytes, _Family]]] = {}
        self._tests: Counter[Hashable] = Counter()
        # For each point, the orbit of the pair that it makes with each other point.
        self._orbitals = [packed.table(Stabilizer(group).fixing(point).orbit_of) for point in group.identity]
        self._is_told_by_lengths = len(set(self._orbitals[0][: len(group.identity)])) <= 2 and len(group.orbits) == 1

    def _look(self, element: bytes) -> Hashable:
        """Return something that conjugates share: how each cycle lies among the orbits on pairs of points."""
        effort.spend(4 * len(element))
        if self._is_told_by_lengths:
            return tuple(sorted(packed.cycle_lengths(element)))
        marks, firsts = [0] * len(element), []
        for start, point in enumerate(element):
            if not marks[start]:
                cycle = [start]
                while point != start:
                    cycle.append(point)
                    point = element[point]
                mark = hash((self._group.orbit_of[start], *bytes(cycle).translate(self._orbitals[start]))) | 1
                for each in cycle:
                    marks[each] = mark
                firsts.append(start)
        effort.spend(len(firsts) * len(element))
        seen = (hash((marks[each], *sorted(zip(self._orbitals[each], marks, strict=False)))) for each in firsts)
        return tuple(sorted(seen))

    def consider(self, element: bytes, tests: int) -> None:
        """Add a member's class if it is new. Members of one look get only so many tests of conjugacy."""
        alike = self._by_look.get(look := self._look(element), [])
        if alike and self._tests[look] >= tests:
            return
        self._tests[look] += bool(alike)
        search = Search(self._group, Conjugated([element]))
        family = _Family(element, search, search.subgroup())
        for other, theirs in alike:
            if theirs.centralizer.order == family.centralizer.order and (
                other == element or search.carrier(Conjugated([other]), symmetries=theirs.search)
            ):
                return
        self.families.append(family)
        for each in self._powers_apart(family):
            self._by_look.setdefault(self._look(each), []).append((each, family))
            self.found.append((each, size := self._group.order // family.centralizer.order))
            self.missing -= size
        if len(self.found) > limits.CLASSES:
            raise too_many_classes()
        for p in factorise(packed.order(element)):
            if self.missing:
                self.consider(packed.power(element, p), 0)

    def _powers_apart(self, family: _Family) -> Iterator[bytes]:
        """Yield a generator of the cyclic subgroup from each class. The exponents that keep one form a group."""
        element, order = family.element, packed.order(family.element)
        units = [k for k in range(1, order + 1) if math.gcd(k, order) == 1] if order <= _MOST_POWERS else [1]
        own, kept, firsts = self._look(element), {1}, [1]

        def apart(k: int) -> bool:
            return all(k * pow(first, -1, order) % order not in kept for first in firsts)

        for k in filter(apart, units[1:]):
            power = packed.power(element, k)
            if self._look(power) == own and family.search.carrier(Conjugated([power]), symmetries=family.search):
                while more := {each * k % order for each in kept} - kept:
                    kept |= more
            else:
                firsts.append(k)
        taken: set[int] = set()
        for k in units:
            if k not in taken:
                taken.update(k * each % order for each in kept)
                yield packed.power(element, k)


def classes(group: Tree) -> list[tuple[bytes, int]]:
    """Return a member and the size of each class."""
    known, tests = _Classes(group), 0
    known.consider(group.identity, tests)
    while known.missing:
        count = len(known.found)
        for family in known.families:
            for element in islice(family.draws, _DRAWS):
                known.consider(element, tests)
                if not known.missing:
                    return known.found
        tests += len(known.found) == count
    return known.found
