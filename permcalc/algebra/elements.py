"""The elements of a group small enough to list: its centre, classes, cosets and table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

from permcalc import effort
from permcalc.algebra import packed
from permcalc.algebra.chain import Chain
from permcalc.algebra.packed import Labels, Times
from permcalc.algebra.permutation import Permutation

# Sorting by order reads best, but costs a pass over every element's cycles.
_SORTED_BY_ORDER_UP_TO = 1_000


class Elements(Sequence[Permutation]):
    """A list of elements that stay packed until one is asked for."""

    def __init__(self, members: list[bytes], labels: Labels) -> None:
        self.packed = members
        self._labels = labels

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

    @cached_property
    def position(self) -> dict[bytes, int]:
        return {element: index for index, element in enumerate(self.packed)}

    def partition(self, part_of: Callable[[bytes], Iterable[bytes]]) -> list[Elements]:
        """Split these into parts, each in this list's order, given how to find an element's part."""
        parts = []
        placed: set[bytes] = set()
        for element in self.packed:
            if element not in placed:
                effort.check_time()
                part = sorted(part_of(element), key=self.position.__getitem__)
                placed.update(part)
                parts.append(Elements(part, self._labels))
        return parts


def in_reading_order(members: list[bytes], labels: Labels) -> Elements:
    def key(element: bytes) -> tuple[int, int, list[list[int]]]:
        value = labels.unpack(element)
        places = [[labels.place[point] for point in cycle] for cycle in value.cycles()]
        return value.order(), len(value.moved()), places

    return Elements(sorted(members, key=key) if len(members) <= _SORTED_BY_ORDER_UP_TO else members, labels)


def centre(members: list[bytes], generators: Sequence[bytes]) -> list[bytes]:
    """Return generators of the centre."""
    for generator in generators:
        effort.check_time()
        members = [each for each in members if packed.commute(each, generator)]
    chain = Chain(len(members[0]))
    return [each for each in members if chain.order() < len(members) and chain.add(each)]


@dataclass(frozen=True)
class CayleyTable(Sequence[Elements]):
    """`table[i][j]` is `elements[i]` times `elements[j]`, and `indices[i][j]` is its index."""

    elements: Elements
    indices: list[list[int]]

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, row: int) -> Elements:  # type: ignore[override]
        return Elements([self.elements.packed[index] for index in self.indices[row]], self.elements._labels)


def cayley_table(elements: Elements, times: Times) -> CayleyTable:
    position = elements.position
    return CayleyTable(elements, [[position[times(row, column)] for column in position] for row in position])
