"""What a backtrack search may be asked to keep: a set, some elements, a second group's cosets, or a subgroup."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from permcalc import effort
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.packed import ALL, SINGLE, table
from permcalc.algebra.kernel.stabilizers import Sieve, Stabilizer, Tree

Column = Iterable[Hashable]  # something about each point, on which it must agree with its image


class Partition(NamedTuple):
    """Cells that a solution may permute among themselves. A point may be in none."""

    number_of: Sequence[int]
    cells: dict[int, bytes]

    @staticmethod
    def of(cells: Sequence[bytes], points: bytes) -> Partition:
        numbers = {point: number for number, cell in enumerate(cells) for point in cell}
        return Partition([numbers.get(point, -1) for point in points], dict(enumerate(cells)))

    def contents(self, colours: bytes) -> Column:
        """Return all the colours in each point's cell."""
        effort.spend(len(self.number_of) + 6 * len(self.cells))
        found = {number: bytes(sorted(cell.translate(colours))) for number, cell in self.cells.items()}
        return map(found.get, self.number_of)


class Pattern:
    marks: Sequence[Column] = ()
    learns_from_fixed_points = False  # even from those that the searched group no longer moves

    def following(self, point: int) -> bytes:
        """Return a point, then those whose images follow from its image, in an order that solutions keep."""
        return SINGLE[point]

    def fixing(self, points: bytes) -> Pattern:
        """Return the pattern once these points are singled out."""
        return self

    def neighbours(self, colours: bytes, left: Pattern) -> list[Column]:
        """Return what each point sees of the others' colours, which are given as a table.

        `left` is the left side's pattern at the same step. Raises `KeyError` if it cannot be carried to this one.
        """
        return []

    def unfinished(self, free: bytes) -> bytes:
        """Return those of some points that it is best to single out next."""
        return free

    def is_carried(self, member: bytes, target: Pattern) -> bool:
        raise NotImplementedError


class Subset(Pattern):
    def __init__(self, is_inside: bytes) -> None:
        self._is_inside = is_inside
        self.marks = [is_inside]

    def is_carried(self, member: bytes, target: Pattern) -> bool:
        assert isinstance(target, Subset)
        return member.translate(table(target._is_inside)) == self._is_inside


class Conjugated(Pattern):
    """Elements under conjugation: what keeps them is their centraliser."""

    def __init__(self, elements: Sequence[bytes]) -> None:
        self._elements, self._tables = elements, list(map(table, elements))
        self._cycles = list(map(_cycle_from_each_point, elements))
        self.marks = [list(map(len, cycles)) for cycles in self._cycles]

    def following(self, point: int) -> bytes:
        if len(self._elements) == 1:
            return self._cycles[0][point]
        found = bytearray([point])
        for each in found:
            for element in self._elements:
                if element[each] not in found:
                    found.append(element[each])
        return bytes(found)

    def neighbours(self, colours: bytes, left: Pattern) -> list[Column]:
        return [each.translate(colours) for each in self._elements]

    def is_carried(self, member: bytes, target: Pattern) -> bool:
        assert isinstance(target, Conjugated)
        then = table(member)
        return [x.translate(then) for x in self._elements] == list(map(member.translate, target._tables))


def _cycle_from_each_point(element: bytes) -> list[bytes]:
    found = [b""] * len(element)
    for start, point in enumerate(element):
        if not found[start]:
            cycle = [start]
            while point != start:
                cycle.append(point)
                point = element[point]
            twice, length = bytes(cycle) * 2, len(cycle)
            for at, point in enumerate(cycle):
                found[point] = twice[at : at + length]
    return found


class Inside(Pattern):
    """Membership of a second group: what keeps it is the intersection."""

    learns_from_fixed_points = True

    def __init__(self, group: Tree, stabilizer: Stabilizer | None = None) -> None:
        self._group, self._stabilizer = group, stabilizer or Stabilizer(group)
        self.marks = [self._stabilizer.orbit_of]

    def fixing(self, points: bytes) -> Pattern:
        return Inside(self._group, self._stabilizer.fixing(*points))

    def is_carried(self, member: bytes, target: Pattern) -> bool:
        return member in self._group


class _Orbitals(NamedTuple):
    """The orbits on pairs (p, q) of one stabiliser in a subgroup, for p in one of its orbits."""

    group: Stabilizer
    orbit: int
    rows: tuple[bytes, ...]  # for some p that are singled out, a number for each q's orbit on pairs
    named: int  # how many of those orbits hold a pair of points that are both singled out


class Normalised(Pattern):
    """A subgroup under conjugation: what keeps it is its normaliser.

    A solution permutes the subgroup's orbits, and carries the stabiliser of some points to that of their images.
    It permutes their orbits on pairs too, and where it takes one is known once it is known for one pair in it
    (Theißen's refinement).
    """

    learns_from_fixed_points = True

    def __init__(self, group: Tree, generators: Sequence[bytes], stabilizer: Stabilizer | None = None) -> None:
        self._group, self._generators = group, generators
        self._stabilizer = stabilizer or Stabilizer(group)
        self._partitions = [Partition(self._stabilizer.orbit_of, self._stabilizer.orbits())]
        self.marks = [list(map(self._partitions[0].number_of.count, self._stabilizer.orbit_of))]
        self._taken = b""
        self._sieve: Sieve = []
        self._conjugates: list[bytes] | None = None
        self._orbitals: list[_Orbitals] = []

    def fixing(self, points: bytes) -> Pattern:
        if not points:
            return self
        stabilizer, sieve, orbitals = self._stabilizer, self._sieve.copy(), self._orbitals.copy()
        marks: list[Column] = []
        for at, each in enumerate(orbitals):
            if each.group.orbit_of[points[0]] == each.orbit:
                row = each.group.fixing(points[0]).orbit_of
                orbitals[at] = each._replace(rows=(*each.rows, row), named=0)
                marks.append(list(map(row.count, row)))
        for point in points:
            below = stabilizer.fixing(point, sieve=sieve)
            # Where only the point itself leaves its orbit, the pairs tell nothing more.
            if len(set(below.orbit_of)) > len(set(stabilizer.orbit_of)) + 1:
                orbitals.append(_Orbitals(stabilizer, stabilizer.orbit_of[point], (below.orbit_of,), 0))
            stabilizer = below
        found = Normalised(self._group, self._generators, stabilizer)
        found._taken, found._sieve, found._orbitals = self._taken + points, sieve, orbitals
        found._partitions.append(self._partitions[-1])
        for at, each in enumerate(orbitals):
            met = bytes(dict.fromkeys(b"".join(found._taken.translate(table(row)) for row in each.rows)))
            if len(met) != each.named:
                orbitals[at] = each._replace(named=len(met))
                # Each is named by its turn in `met`, and the rest share the last name.
                names = bytes.maketrans(ALL + met, b"\xff" * 256 + ALL[: len(met)])
                marks += [row.translate(names) for row in each.rows]
        found.marks = [*found.marks, *marks]
        effort.spend(len(self._group.identity) * (10 + len(points) + len(orbitals)))
        return found

    def neighbours(self, colours: bytes, left: Pattern) -> list[Column]:
        assert isinstance(left, Normalised)
        if self._conjugates is None:
            image_of = dict(zip(left._taken, self._taken, strict=True))
            found = (self._conjugate(left._taken.translate(table(each)), image_of) for each in self._generators)
            self._conjugates = list(filter(None, found))
        cells = [each.contents(colours) for each in self._partitions]
        return [*cells, *(each.translate(colours) for each in self._conjugates)]

    def unfinished(self, free: bytes) -> bytes:
        orbit_of = self._group.orbit_of
        begun = self._taken.translate(orbit_of)
        return bytes(point for point in free if orbit_of[point] in begun) or free

    def _conjugate(self, moved: bytes, image_of: dict[int, int]) -> bytes | None:
        """Return a generator's conjugate, if the images of the points that are singled out settle it (Holt's test).

        The generator takes those points to `moved`. Its conjugate lies in the subgroup, so what is known of it sifts.
        """
        undo = self._group.identity
        for point, (place, back) in zip(moved, self._sieve, strict=True):
            if (image := image_of.get(point)) is None:
                if back:
                    return None
            elif back and (then := back[undo[image]]):
                undo = undo.translate(then)
            elif back or undo[image] != place:
                raise KeyError(point)
        return self._stabilizer.undo.translate(packed.inverse_table(undo)) if self._stabilizer.tree.order == 1 else None

    def is_carried(self, member: bytes, target: Pattern) -> bool:
        return all(packed.conjugate(each, member) in self._group for each in self._generators)
