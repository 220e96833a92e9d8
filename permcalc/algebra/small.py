"""What coursework asks of a group small enough to list."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import groupby

from permcalc import effort
from permcalc.algebra import tables
from permcalc.algebra.group import Group
from permcalc.algebra.permutation import Compose, Permutation

# Sorting by order reads best, but costs a pass over every element's cycles.
_SORTED_BY_ORDER_UP_TO = 1_000


class SmallGroup:
    """A listed group. Elements are known by their index, and 0 is the identity.

    >>> s3 = SmallGroup(Group("S3"))
    >>> [[str(s3.element(index)) for index in members] for members in s3.classes()]
    [['I'], ['(12)', '(13)', '(23)'], ['(123)', '(132)']]
    """

    def __init__(self, group: Group, compose: Compose = "rtl") -> None:
        self.group = group
        self.compose = compose
        self._elements = group.packed_elements()
        if len(self._elements) <= _SORTED_BY_ORDER_UP_TO:
            self._elements.sort(key=self._reading_order)
        self._index = {element: index for index, element in enumerate(self._elements)}

    def _reading_order(self, element: bytes) -> tuple[int, int, list[tuple[int, ...]]]:
        value = self.group.labels.unpack(element)
        return value.order(), len(value.moved()), value.cycles()

    def __len__(self) -> int:
        return len(self._elements)

    def element(self, index: int) -> Permutation:
        return self.group.labels.unpack(self._elements[index])

    def names(self) -> list[str]:
        """Return every element as text, by index."""
        return [str(self.element(index)) for index in range(len(self))]

    def index(self, element: Permutation) -> int:
        return self._index[self.group.labels.pack(element)]

    def _times(self, x: bytes, y: bytes) -> bytes:
        return y.translate(tables.table(x)) if self.compose == "rtl" else x.translate(tables.table(y))

    def times(self, x: int, y: int) -> int:
        return self._index[self._times(self._elements[x], self._elements[y])]

    def table(self) -> list[list[int]]:
        """Return the Cayley table: row times column."""
        return [[self.times(row, column) for column in range(len(self))] for row in range(len(self))]

    @cached_property
    def _generators(self) -> list[bytes]:
        return self.group.chain.generators()

    def centre(self) -> list[int]:
        central = list(range(len(self)))
        for generator in self._generators:
            effort.check_time()
            central = [index for index in central if tables.commute(self._elements[index], generator)]
        return central

    def classes(self) -> list[list[int]]:
        def conjugates(element: bytes) -> set[bytes]:
            found, seen = [element], {element}
            for member in found:
                fresh = {tables.conjugate(member, by) for by in self._generators} - seen
                seen |= fresh
                found += fresh
            return seen

        return self._partition(conjugates)

    def cosets(self, subgroup: Group) -> tuple[list[list[int]], list[list[int]]]:
        """Return the left cosets gH and the right cosets Hg."""
        packed = list(map(self.group.labels.pack, subgroup))
        left = self._partition(lambda g: (self._times(g, h) for h in packed))
        right = self._partition(lambda g: (self._times(h, g) for h in packed))
        return left, right

    def _partition(self, part_of: Callable[[bytes], Iterable[bytes]]) -> list[list[int]]:
        parts = []
        placed: set[int] = set()
        for index, element in enumerate(self._elements):
            if index not in placed:
                effort.check_time()
                parts.append(sorted(self._index[member] for member in part_of(element)))
                placed.update(parts[-1])
        return parts

    def shortest_word(self, target: Permutation) -> list[tuple[int, int]]:
        """Return (generator's position, exponent) pairs. A generator or its inverse counts as one letter."""
        pack = self.group.labels.pack
        letters: dict[bytes, tuple[int, int]] = {}
        for sign in (1, -1):
            for position, generator in enumerate(self.group.generators):
                letters.setdefault(pack(generator**sign), (position, sign))
        goal, identity = pack(target), self._elements[0]
        last_letter = {identity: identity}
        frontier = [identity]
        for element in frontier:
            effort.check_time()
            if goal in last_letter:
                break
            for letter in letters:
                if (longer := self._times(element, letter)) not in last_letter:
                    last_letter[longer] = letter
                    frontier.append(longer)
        backwards = []
        while goal != identity:
            backwards.append(letters[last_letter[goal]])
            goal = self._times(goal, tables.inverse(last_letter[goal]))
        return [(position, sign * len(list(run))) for (position, sign), run in groupby(reversed(backwards))]
