"""The list of all a group's subgroups."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from permcalc import limits
from permcalc.algebra.abelian.decomposition import Decomposition
from permcalc.algebra.abelian.normal_forms import hermite, identity
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.primes import divisors
from permcalc.algebra.structure import properties, subgroup_search
from permcalc.algebra.structure.identify import identify
from permcalc.errors import PermcalcError

G = TypeVar("G")


@dataclass(frozen=True)
class SubgroupClass:
    members: range  # places in the lattice
    order: int
    is_maximal: bool

    @property
    def is_normal(self) -> bool:
        return len(self.members) == 1


class Lattice(Sequence[G]):
    """A list of every subgroup, in which each conjugacy class stands together."""

    def __init__(
        self, group: G, whole: PackedGroup, as_subgroup: Callable[[PackedGroup], G], notation: Notation
    ) -> None:
        if whole.order() > limits.LATTICE_ELEMENTS:
            message = f"Subgroups are listed for groups of up to the limit of {limits.LATTICE_ELEMENTS:,} elements."
            raise PermcalcError("limit_exceeded", message)
        numbered, classes = subgroup_search.subgroup_classes(whole.chain)
        self.group = group
        self._as_subgroup = as_subgroup
        self._notation = notation
        self._labels = whole.labels
        self._elements = numbered.elements
        self._names: dict[object, str | None] = {}
        self._classes: list[SubgroupClass] = []
        self._subgroups: list[tuple[subgroup_search.Members, list[int]]] = []
        for each in classes:
            start = len(self._subgroups)
            self._subgroups += each.subgroups.items()
            self._classes.append(SubgroupClass(range(start, len(self._subgroups)), each.order, each.is_maximal))

    @property
    def classes(self) -> list[SubgroupClass]:
        return self._classes.copy()

    def __len__(self) -> int:
        return len(self._subgroups)

    def __getitem__(self, index: int) -> G:  # type: ignore[override]
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return self._as_subgroup(self._held(index))

    def _held(self, index: int) -> PackedGroup:
        return PackedGroup(self.generators(index))

    def generators(self, index: int) -> list[Permutation]:
        """Return generators of one subgroup: a single one where it is cyclic."""
        members, generators = self._subgroups[index]
        if cyclic := [each for each in members if self._orders[each] == len(members) > 1]:
            generators = [min(cyclic)]
        found = [self._elements[each] for each in reversed(generators)]
        if len(found) > 2:  # Drop each one that those before it generate.
            found = list(filter(Chain(len(found[0])).add, found))
        return list(map(self._labels.unpack, found))

    def name(self, index: int) -> str | None:
        """Name one subgroup. Abelian groups with the same numbers of elements of each order are isomorphic."""
        members, generators = self._subgroups[index]
        key: object = index
        if properties.all_commute([self._elements[each] for each in generators]):
            key = frozenset(Counter(map(self._orders.__getitem__, members)).items())
        if key not in self._names:
            subgroup = PackedGroup(self.generators(index))
            self._names[key] = identify(subgroup.few_generators, subgroup.degree, len(members))
        return self._notation.group_name(self._names[key])

    @cached_property
    def _orders(self) -> list[int]:
        return list(map(packed.order, self._elements))

    def __repr__(self) -> str:
        return f"<{len(self):,} subgroups in {len(self.classes):,} conjugacy classes>"

    @property
    def covers(self) -> list[tuple[int, int]]:
        """Each pair (i, j) where subgroup i is maximal in subgroup j."""
        return self._covers.copy()

    @cached_property
    def _covers(self) -> list[tuple[int, int]]:
        return subgroup_search.covers(self._subgroups)

    def _repr_svg_(self: Lattice[Any]) -> str | None:
        # Deferred, because pictures are built on this package.
        from permcalc.drawing.lattice import notebook_svg

        return notebook_svg(self)


class AbelianLattice(Lattice[G]):
    """An abelian group's subgroups need no search, so only their number is limited."""

    def __init__(
        self, group: G, whole: PackedGroup, as_subgroup: Callable[[PackedGroup], G], notation: Notation
    ) -> None:
        self.group, self._whole, self._as_subgroup = group, whole, as_subgroup
        found = properties.decomposition(whole)
        found.require_few_subgroups()
        self._primes = found.factorise(found.exponent)
        self._listed = [
            (order, each) for order in divisors(found.order, self._primes) for each in found.subgroups(order)
        ]
        self._classes = [
            SubgroupClass(range(at, at + 1), order, found.order // order in self._primes)
            for at, (order, _) in enumerate(self._listed)
        ]

    def __len__(self) -> int:
        return len(self._listed)

    def _held(self, index: int) -> PackedGroup:
        return self._whole.spanned(self._listed[index][1], self._listed[index][0])

    def generators(self, index: int) -> list[Permutation]:
        generators = self._listed[index][1]
        return min(generators, Decomposition.of(generators).basis, key=len) if generators[1:] else generators

    def name(self, index: int) -> str | None:
        return repr(Decomposition.of(self._listed[index][1]))

    @cached_property
    def _covers(self) -> list[tuple[int, int]]:
        """A maximal subgroup has prime index. Subgroups are known by their echelon forms in the group's basis."""
        whole = properties.decomposition(self._whole)
        relations = [
            [order * x for x in row] for order, row in zip(whole.orders, identity(len(whole.orders)), strict=True)
        ]

        def form(generators: list[Permutation]) -> str:
            return str(hermite([*relations, *map(whole.sum_for, generators)]))

        place = {form(generators): at for at, (_, generators) in enumerate(self._listed)}
        parts = (Decomposition.of(generators) for _, generators in self._listed)
        return sorted(
            (place[form(inner)], at)
            for at, each in enumerate(parts)
            for p in self._primes
            for inner in each.subgroups(index=p)
        )
