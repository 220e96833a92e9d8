"""A group acting on numbered objects: its orbits, stabilisers and kernel."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Generic, Protocol, Self, TypeVar

from permcalc import effort
from permcalc.algebra.counting.objects import Mover, Objects, on_sets
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import Point
from permcalc.algebra.structure import subgroups
from permcalc.errors import PermcalcError


class Acting(Protocol):
    """What an action needs of the `Group` that acts."""

    def element(self, source: Permutation | str) -> Permutation: ...
    def _with_my_names(self, subgroup: PackedGroup) -> Self: ...
    def _in_my_order(self, generators: Iterable[Permutation]) -> Self: ...


G = TypeVar("G", bound=Acting)


class Action(Generic[G]):
    """The objects are numbered from 1."""

    def __init__(self, group: G, whole: PackedGroup, objects: Objects) -> None:
        self.group = group
        self.objects = objects
        self.degree = len(objects.members)
        self._whole = whole

    def __repr__(self) -> str:
        return f"<an action on {self.degree:,} objects>"

    def labels(self) -> list[str]:
        """Return each object's name."""
        return list(map(self.objects.label, self.objects.members))

    @cached_property
    def generators(self) -> list[Permutation]:
        """What each of the group's generators does to the objects."""
        images = {each: self.objects.permutation(each) for each in set(self._whole.given)}
        return [images[each] for each in self._whole.given]

    def image(self) -> G:
        """Return the group of permutations of the objects. Raises `PermcalcError` past 256 moved ones."""
        return self.group._in_my_order(self.generators)

    def orbits(self) -> list[list[int]]:
        """Return the objects' numbers, orbit by orbit."""
        maps = list(map(self.objects.images, self._whole.few_permutations()))
        return [sorted(at + 1 for at in orbit) for orbit in packed.orbits_under(maps, range(self.degree))]

    def stabilizer(self, number: int) -> G:
        """Return the subgroup that fixes one object."""
        if type(number) is not int or not 1 <= number <= self.degree:
            raise PermcalcError("bad_parameter", f"The objects are numbered from 1 to {self.degree}.")
        group, member = self._whole, self.objects.members[number - 1]
        if isinstance(member, frozenset):
            found = set_stabilizer(group, member)
        elif self.objects.kind == "points":
            found = subgroups.stabilizer(group, member)
        elif self.objects.kind == "ordered pairs":
            found = subgroups.stabilizer(subgroups.stabilizer(group, member[0]), member[1])
        else:
            found = _stabilizer(group, member, self.objects.mover)
        return self.group._with_my_names(found)

    def kernel(self) -> G:
        """Return the subgroup that fixes every object."""
        kernel = self._whole
        if kernel.giant_index() and kernel.degree > 4:
            # Its only normal subgroups are itself, Aₙ and the trivial one.
            normal = (kernel, kernel.derived_subgroup, PackedGroup())
            return self.group._with_my_names(next(each for each in normal if self._first_moved(each) is None))
        while (moved := self._first_moved(kernel)) is not None:
            kernel = _stabilizer(kernel, self.objects.members[moved], self.objects.mover)
        return self.group._with_my_names(kernel)

    def _first_moved(self, group: PackedGroup) -> int | None:
        movers = list(map(self.objects.mover, group.few_permutations()))
        moved = (at for at, each in enumerate(self.objects.members) if any(move(each) != each for move in movers))
        return next(moved, None)

    def fixed(self, element: Permutation | str) -> list[int]:
        """Return the numbers of the objects that a member fixes."""
        images = self.objects.images(self.group.element(element))
        return [at + 1 for at, image in enumerate(images) if at == image]


def set_stabilizer(group: PackedGroup, points: frozenset[Point]) -> PackedGroup:
    if group.is_small() and not group.giant_index():
        return _stabilizer(group, points, on_sets)
    return subgroups.set_stabilizer(group, points)


def _stabilizer(group: PackedGroup, seed: Hashable, mover: Callable[[Permutation], Mover]) -> PackedGroup:
    """Take Schreier generators until the subgroup has the order that the orbit's size gives."""
    moves = [(packed.table(each), mover(group.labels.unpack(each))) for each in group.few_generators]
    reach, orbit = {seed: group.labels.identity}, [seed]
    for member in orbit:
        effort.spend(50 * len(moves))
        for then, move in moves:
            if (image := move(member)) not in reach:
                reach[image] = reach[member].translate(then)
                orbit.append(image)
    chain, order = Chain(group.degree), group.order() // len(orbit)
    for member in orbit:
        if chain.order() == order:
            break
        for then, move in moves:
            chain.add(reach[member].translate(then).translate(packed.inverse_table(reach[move(member)])))
    return group.generated_by(chain.generators())
