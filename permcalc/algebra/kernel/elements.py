"""A list of elements: a small group, one of its cosets, or a conjugacy class."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import overload

from permcalc import effort, limits
from permcalc.algebra.kernel.packed import Labels
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import Point, require_points

# Sorting by order reads best, but costs a pass over every element's cycles.
_SORTED_BY_ORDER_UP_TO = 1_000


class Elements(Sequence[Permutation]):
    """A list of elements that stay packed until one is asked for."""

    def __init__(self, members: Iterable[bytes], labels: Labels) -> None:
        self._packed = tuple(members)
        self._labels = labels

    @property
    def packed(self) -> tuple[bytes, ...]:
        return self._packed

    @staticmethod
    def of(members: list[Permutation]) -> Elements:
        labels = Labels(set[Point]().union(*(each.moved() for each in members)))
        require_points(len(labels.points))
        return in_reading_order(sorted(map(labels.pack, members)), labels)

    def at(self, indices: Iterable[int]) -> Elements:
        return Elements(map(self.packed.__getitem__, indices), self._labels)

    def like(self, members: Iterable[Permutation]) -> Elements:
        """Return a list of other members, which move no further points."""
        return Elements(map(self._labels.pack, members), self._labels)

    def _repr_latex_(self) -> str | None:
        if len(self) > limits.TABLE_ELEMENTS:
            return None
        return "$\\{" + ", ".join(each.latex() for each in self) + "\\}$"

    def __len__(self) -> int:
        return len(self.packed)

    def __iter__(self) -> Iterator[Permutation]:
        return map(self._labels.unpack, self.packed)

    @overload
    def __getitem__(self, index: int) -> Permutation: ...
    @overload
    def __getitem__(self, index: slice) -> Elements: ...
    def __getitem__(self, index: int | slice) -> Permutation | Elements:
        if isinstance(index, slice):
            return Elements(self.packed[index], self._labels)
        return self._labels.unpack(self.packed[index])

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Elements | list) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(self))

    @property
    def position(self) -> Mapping[bytes, int]:
        return MappingProxyType(self._position)

    @cached_property
    def _position(self) -> dict[bytes, int]:
        return {element: index for index, element in enumerate(self.packed)}

    def partition(self, part_of: Callable[[bytes], Iterable[bytes]]) -> list[Elements]:
        """Split these into parts, each in this list's order, given how to find an element's part."""
        parts = []
        placed: set[bytes] = set()
        for element in self.packed:
            if element not in placed:
                part = sorted(part_of(element), key=self._position.__getitem__)
                effort.spend(50 + 20 * len(part))
                placed.update(part)
                parts.append(Elements(part, self._labels))
        return parts


def in_reading_order(members: list[bytes], labels: Labels) -> Elements:
    """Arrange members by their order and then by their cycles, where they are few."""

    def key(element: bytes) -> tuple[int, int, list[list[int]]]:
        value = labels.unpack(element)
        places = [[labels.place[point] for point in cycle] for cycle in value.cycles()]
        return math.lcm(*map(len, places)), sum(map(len, places)), places

    return Elements(sorted(members, key=key) if len(members) <= _SORTED_BY_ORDER_UP_TO else members, labels)
