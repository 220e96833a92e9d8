"""A `Group` of vectors: Z, Zn and U(n) of any size, with their products, subgroups and quotients.

It has the same methods. Those that are not here go through the packed form, which only a small group has.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import Self

from permcalc.algebra.abelian.infinity import INFINITE, needs_a_finite_group
from permcalc.algebra.abelian.span import Span
from permcalc.algebra.abelian.vectors import needs_points
from permcalc.algebra.compose import ComposeOrOwn
from permcalc.algebra.group import Element, Group, GroupLike
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.members import Members, in_book_order
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.algebra.primes import is_prime, p_part
from permcalc.algebra.structure import cayley, series, sylow


class AbelianGroup(Group):
    _packed: Span
    _is_on_points = False

    points = orbits = orbit = is_transitive = is_primitive = stabilizer = set_stabilizer = needs_points
    action = word = to_sympy = needs_points

    def _span(self, source: GroupLike) -> Span:
        """Read a subgroup, which may be the trivial group of permutations."""
        inner = self._inside(source)
        return inner if isinstance(inner, Span) else self._packed.spanned(inner.given)

    def _from(self, generators: list[Permutation]) -> Self:
        return self._with_my_names(self._packed.spanned(generators))

    # Python's habits

    def __repr__(self) -> str:
        return f"⟨{', '.join(map(self.names.write, self.generators or [IDENTITY]))}⟩"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Group):
            return NotImplemented
        return all(each in self for each in other.generators) and all(each in other for each in self.generators)

    def __hash__(self) -> int:
        return hash((self.order(),))

    def __contains__(self, element: Element) -> bool:
        return self.element(element) in self._packed

    def __iter__(self) -> Iterator[Permutation]:
        return iter(self._members if self.is_small() else self.decomposition())

    def __and__(self, other: GroupLike) -> Self:
        return self._with_my_names(self._packed & self._packed.spanned(self._other(other).generators))

    def _product_with(self, other: Group) -> Self:
        return self._from([*self.generators, *other.generators])

    def _coset(self, element: Permutation, is_left: bool) -> Elements:
        members = self._packed.listed
        return in_book_order(members.like(element * each for each in members), self.names)

    # Members and generators

    def fewest_generators(self) -> list[Permutation]:
        span, factors = self._packed, len(self.decomposition().orders)
        if span.home.is_additive and len(span.echelon) == factors:
            return span.echelon
        if len(span.few_permutations()) == factors:
            return span.few_permutations()
        if factors == len(span.home.factors) == 1 and span.is_everything and not span.home.kernel:
            # A book would give the least primitive root.
            units = (span.home.member([each]) for each in count(2) if math.gcd(each, span.home.factors[0].n) == 1)
            return [next(each for each in units if each.order() == self.order())]
        return self.decomposition().basis.copy()

    @cached_property
    def _members(self) -> Elements:
        return in_book_order(self._packed.listed, self.names)

    def cayley_table(self, *, compose: ComposeOrOwn = "own") -> cayley.CayleyTable:
        cayley.require_room(self.order(), "This group has more elements")
        return cayley.cayley_table(in_book_order(self._packed.elements, self.names), self.names)

    def is_abelian(self) -> bool:
        return True

    is_solvable = is_nilpotent = is_abelian

    def is_cyclic(self) -> bool:
        return len(self.decomposition().orders) <= 1

    def is_simple(self) -> bool:
        return self.order() is not INFINITE and is_prime(self.order())

    # Subgroups, of which each is normal

    def centre(self) -> Self:
        return self

    center = centre

    def centralizer(self, of: GroupLike) -> Self:
        self._inside(of)
        return self

    normalizer = centralizer  # type: ignore[assignment]

    def normal_closure(self, of: GroupLike) -> Self:
        return self._with_my_names(self._span(of))

    def conjugates(self, subgroup: GroupLike, most: int | None = None) -> list[Self]:
        return [self.normal_closure(subgroup)]

    def normality_witness(self, subgroup: GroupLike) -> tuple[Permutation, Permutation] | None:
        self._inside(subgroup)
        return None

    def normal_subgroups(self) -> list[Self]:
        return list(self.subgroups())

    def derived_subgroup(self) -> Self:
        return self._from([])

    def derived_series(self) -> list[Self]:
        return [self, self._from([])] if self.order() > 1 else [self]

    @cached_property
    def _composition(self) -> series.Composition:
        """Each step takes a multiple of one generator by a prime."""
        if self.order() is INFINITE:
            needs_a_finite_group()
        factors = self.decomposition()
        generators, found = factors.basis.copy(), series.Composition([self._packed], [])
        for at, order in enumerate(factors.orders):
            for p in Counter(factors.factorise(order)).elements():
                generators[at] **= p
                found.series.append(self._packed.spanned(each for each in generators if each != IDENTITY))
                found.factors.append((p, f"C{p}"))
        return found

    def sylow(self, p: int) -> Self:
        sylow.require_prime(p)
        return self._from(self.decomposition().killed_by(p_part(self.order(), p)).basis)

    def sylow_count(self, p: int) -> int:
        self.sylow(p)
        return 1

    # Cosets and classes

    def index(self, subgroup: GroupLike) -> int:
        return self._packed.index(self._span(subgroup))

    def left_cosets(self, subgroup: GroupLike, *, compose: ComposeOrOwn = "own") -> list[Elements]:
        members, inner = self._members, self._span(subgroup)
        cosets: dict[Permutation, list[Permutation]] = {}
        for each in members:
            cosets.setdefault(inner.least_in_coset(each), []).append(each)
        return [Members(members.like(each), self.names) for each in cosets.values()]

    right_cosets = double_cosets = left_cosets

    def quotient(self, subgroup: GroupLike) -> Self:
        return self / subgroup

    def quotient_table(self, subgroup: GroupLike) -> list[list[int]]:
        cayley.require_room(self.index(subgroup), "This quotient has more cosets")
        cosets = self.left_cosets(subgroup)
        number = {member: at for at, each in enumerate(cosets) for member in each}
        return [[number[row[0] * column[0]] for column in cosets] for row in cosets]

    def conjugacy_classes(self) -> list[Elements]:
        return self.left_cosets([])

    def conjugator(self, a: Element, b: Element) -> Permutation | None:
        return IDENTITY if self.member(a) == self.member(b) else None

    def class_sizes(self) -> list[int]:
        return [1] * len(self._members)
