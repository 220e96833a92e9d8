"""Members that commute, as generators: the relations among them, and any other member as a sum of their multiples."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from permcalc import effort
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.abelian.normal_forms import Row, hermite, identity, plus, reduced
from permcalc.algebra.abelian.vectors import Ambient, Vector
from permcalc.algebra.kernel import packed
from permcalc.algebra.permutation import Permutation, product

Sum = tuple[Row, bytes]  # how often each generator is taken, and the member that comes of it


class Sums:
    def __init__(self, members: Sequence[Permutation]) -> None:
        self.members = list(members)

    @property
    def relations(self) -> list[Row]:
        """The sums that give the identity, in Hermite's form."""
        raise NotImplementedError

    def of(self, member: Permutation) -> Row | None:
        """Return a sum that gives a member, if any does."""
        raise NotImplementedError

    def value(self, row: Sequence[int]) -> Permutation:
        return product([each**times for each, times in zip(self.members, row, strict=True) if times])


def sums_of(members: Sequence[Permutation]) -> Sums:
    home = next((each.home for each in members if isinstance(each, Vector)), None)
    return _OfVectors(members, home) if home else _OnPoints(members)


class _OfVectors(Sums):
    def __init__(self, members: Sequence[Permutation], home: Ambient) -> None:
        super().__init__(members)
        self._home = home

    @cached_property
    def _rows(self) -> list[Row]:
        """Each member's coordinates, with a record beside them of what row reduction has made of it."""
        marks, unmarked = identity(len(self.members)), [0] * len(self.members)
        own = ([*self._home.coordinates(each), *mark] for each, mark in zip(self.members, marks, strict=True))
        return hermite([*([*row, *unmarked] for row in self._home.relations), *own])

    @cached_property
    def relations(self) -> list[Row]:
        if len(self.members) == 1:
            # A unit's order needs no logarithm.
            return [] if (order := self.members[0].order()) is INFINITE else [[order]]
        return [row[self._home.width :] for row in self._rows if not any(row[: self._home.width])]

    def of(self, member: Permutation) -> Row | None:
        if not self._home.holds(member):
            return None
        width = self._home.width
        rest = reduced([*(-x for x in self._home.coordinates(member)), *[0] * len(self.members)], self._rows)
        return None if any(rest[:width]) else rest[width:]


class _OnPoints(Sums):
    """This is a chain of stabilisers. The generators are replaced by sums that fix one more point each time."""

    def __init__(self, members: Sequence[Permutation]) -> None:
        super().__init__(members)
        self._labels = packed.Labels({point for each in members for point in each.moved()})
        nothing = self._labels.identity
        self._left: list[Sum] = list(zip(identity(len(members)), map(self._labels.pack, members), strict=True))
        self._levels: list[tuple[int, dict[int, Sum]]] = []
        for base in nothing:
            if any(each[base] != base for _, each in self._left):
                reach: dict[int, Sum] = {base: ([0] * len(members), nothing)}
                self._left = [each if each[1][base] == base else _fixing(base, reach, *each) for each in self._left]
                self._levels.append((base, reach))

    @cached_property
    def relations(self) -> list[Row]:
        return hermite(row for row, _ in self._left)

    def of(self, member: Permutation) -> Row | None:
        if isinstance(member, Vector) or not member.moved() <= self._labels.place.keys():
            return None
        total, rest = [0] * len(self.members), self._labels.pack(member)
        for base, reach in self._levels:
            if rest[base] not in reach:
                return None
            row, part = reach[rest[base]]
            total, rest = plus(total, 1, row), rest.translate(packed.inverse_table(part))
        return total if rest == self._labels.identity else None


def _fixing(base: int, reach: dict[int, Sum], row: Row, member: bytes) -> Sum:
    """Widen the base's orbit by a member's powers. Return the first that comes back, less what it comes back to."""
    known, times, power = list(reach.values()), 1, packed.table(member)
    while power[base] not in reach:
        effort.spend(len(known) * (5 + len(row)))
        reach.update((power[each[base]], (plus(other, times, row), each.translate(power))) for other, each in known)
        times, power = times + 1, power.translate(packed.table(member))
    other, each = reach[power[base]]
    return plus([-x for x in other], times, row), packed.inverse(each).translate(power)
