"""The subgroup that some vectors generate."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from permcalc import limits
from permcalc.algebra.abelian.decomposition import Decomposition
from permcalc.algebra.abelian.infinity import INFINITE, needs_a_finite_group
from permcalc.algebra.abelian.normal_forms import Row, hermite, identity, leading, reduced
from permcalc.algebra.abelian.sums import sums_of
from permcalc.algebra.abelian.vectors import Ambient, needs_points, order_modulo
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import IDENTITY, Permutation


class Span(PackedGroup):
    """It is the lattice of its members' coordinates. A small one can be packed too, for tables and searches."""

    has_points = False

    def __init__(self, home: Ambient, generators: Iterable[Permutation]) -> None:
        self.home, self.given, self._order = home, tuple(generators), None
        if not all(map(home.holds, self.given)):
            needs_points()

    def spanned(self, generators: Iterable[Permutation], order: int | None = None) -> Span:
        return Span(self.home, generators)

    @cached_property
    def lattice(self) -> list[Row]:
        return hermite([*self.home.relations, *map(self.home.coordinates, self.given)])

    def few_permutations(self) -> list[Permutation]:
        found = [each for each in dict.fromkeys(self.given) if each != IDENTITY]
        return found if len(found) <= max(self.home.width, 4) else self.echelon

    @property
    def echelon(self) -> list[Permutation]:
        """The generators that row reduction leaves."""
        return [each for each in map(self.home.at, self.lattice) if each != IDENTITY]

    @cached_property
    def decomposition(self) -> Decomposition:
        return Decomposition.of(self.few_permutations(), self.home.primes)

    def order(self) -> int:
        return self.decomposition.order

    @cached_property
    def is_everything(self) -> bool:
        return len(self.given) >= self.home.width and self.lattice == identity(self.home.width)

    def __contains__(self, element: Permutation) -> bool:
        if not self.home.holds(element):
            return False
        # These need no logarithm.
        if element == IDENTITY or element in self.given or self.is_everything:
            return True
        return not any(reduced(self.home.coordinates(element), self.lattice))

    def least_in_coset(self, element: Permutation) -> Permutation:
        return self.home.at(reduced(self.home.coordinates(element), self.lattice))

    def coset_order(self, member: Permutation) -> int:
        return order_modulo(self.home.coordinates(member), self.lattice)

    def index(self, inner: Span) -> int:
        if self.order() is not INFINITE:
            return self.order() // inner.order()
        if len(inner.lattice) < len(self.lattice):
            return INFINITE
        theirs, ours = (math.prod(row[leading(row)] for row in each.lattice) for each in (inner, self))
        return theirs // ours

    def __and__(self, other: Span) -> Span:
        """By Zassenhaus's method, the sum stands on the left and the intersection on the right."""
        width = self.home.width
        rows = hermite([*(row + row for row in self.lattice), *(row + [0] * width for row in other.lattice)])
        common = (self.home.at(row[width:]) for row in rows if not any(row[:width]))
        return self.spanned(each for each in common if each != IDENTITY)

    @cached_property
    def listed(self) -> Elements:
        self.require_small()
        return Elements(self.decomposition, _AsTheyAre())  # type: ignore[arg-type]

    def require_small(self) -> None:
        if self.order() is INFINITE:
            needs_a_finite_group()
        super().require_small()

    # As bytes

    @cached_property
    def labels(self) -> packed.Labels:
        if self.order() is INFINITE:
            needs_a_finite_group()
        return _Rings(self.decomposition.prime_powers)

    @cached_property
    def degree(self) -> int:
        return len(self.labels.points)

    @cached_property
    def jordan_index(self) -> int | None:
        return None

    def giant_index(self) -> int | None:
        return None

    @cached_property
    def elements(self) -> Elements:
        return Elements(self.sorted_elements(), self.labels)


class _AsTheyAre(packed.Labels):
    """Vectors are short, so a list of them needs no packing."""

    def __init__(self) -> None:
        super().__init__(())

    def pack(self, permutation: Any) -> Any:
        return permutation

    def unpack(self, element: Any) -> Any:
        return element


class _Rings(packed.Labels):
    """Each cyclic factor turns a ring of places."""

    def __init__(self, factors: list[tuple[int, Permutation]]) -> None:
        ends = list(accumulate((order for order, _ in factors), initial=0))
        if ends[-1] > limits.GROUP_POINTS:
            needs_points()
        super().__init__(range(1, ends[-1] + 1))
        self._rings = [packed.ALL[start:end] for start, end in pairwise(ends)]
        self._sums = sums_of([each for _, each in factors])

    def pack(self, permutation: Permutation) -> bytes:
        turns = zip(self._rings, self._sums.of(permutation) or (), strict=True)
        return b"".join(ring[by % len(ring) :] + ring[: by % len(ring)] for ring, by in turns)

    def unpack(self, element: bytes) -> Permutation:
        return self._sums.value([element[ring[0]] - ring[0] for ring in self._rings])


@dataclass(frozen=True, kw_only=True)
class Abelian(Construction):
    """A group of vectors in the catalog. A direct product has the `homes` of its factors."""

    home: Ambient
    homes: tuple[Ambient, ...] = ()

    has_points = False

    def span(self, generators: Iterable[Permutation]) -> Span:
        return Span(self.home, generators)

    @cached_property
    def packed(self) -> Span:
        return self.span(self.generators)

    def has_a_name_for(self, element: Permutation) -> bool:
        """5 is no member of 3Z, but it is written as they are."""
        return self.home.holds(element)

    def is_alike(self, other: Construction) -> bool:
        return isinstance(other, Abelian) and self.home == other.home

    # As Zn or U(n)

    @property
    def n(self) -> int:
        return self.home.factors[0].n

    @property
    def is_additive(self) -> bool:
        return self.home.is_additive

    def member(self, number: int) -> Permutation:
        return self.home.member([number])

    def residue(self, member: Permutation) -> int:
        return self.home.parts(member)[0]

    # As a direct product

    def element(self, parts: Iterable[Permutation]) -> Permutation:
        pairs = list(zip(self.homes, parts, strict=True))
        if all(part == IDENTITY or "coordinates" in vars(part) for _, part in pairs):
            return self.home.at([x for home, part in pairs for x in home.coordinates(part)])
        return self.home.member(x for home, part in pairs for x in home.parts(part))

    def part(self, element: Permutation, factor: int) -> Permutation:
        start = sum(len(each.factors) for each in self.homes[:factor])
        return self.homes[factor].member(self.home.parts(element)[start : start + len(self.homes[factor].factors)])


def whole_of(home: Ambient, name: str | None = None) -> Abelian:
    generators = (each for each in map(home.at, identity(home.width)) if each != IDENTITY)
    return Abelian(name, tuple(generators), 0, home=home)


def product_of(factors: list[Abelian]) -> Abelian:
    homes = tuple(each.home for each in factors)
    ends = list(accumulate((each.width for each in homes), initial=0))
    kernel = (
        (0,) * start + row + (0,) * (ends[-1] - end)
        for each, (start, end) in zip(homes, pairwise(ends), strict=True)
        for row in each.kernel
    )
    home = Ambient(tuple(factor for each in homes for factor in each.factors), tuple(kernel))
    bare = Abelian(None, (), 0, home=home, homes=homes)
    generators = tuple(
        bare.element(x if other == at else IDENTITY for other in range(len(factors)))
        for at, each in enumerate(factors)
        for x in each.generators
    )
    name = " × ".join(str(each.name) for each in factors) if all(each.name for each in factors) else None
    return Abelian(name, generators, 0, home=home, homes=homes)
