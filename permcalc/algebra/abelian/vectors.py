"""The members of an abelian group that is held by its relations.

By Cayley's theorem each is a permutation of the group, so it stands wherever a `Permutation` does. But there are too
many points to hold, and whatever would need them is refused.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NoReturn

from permcalc import limits
from permcalc.algebra.abelian.factors import Additive, Factor
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.abelian.normal_forms import Row, hermite, identity, leading, plus, reduced, require_short
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.algebra.primes import factorise
from permcalc.errors import PermcalcError


def needs_points(*_: object, **__: object) -> NoReturn:
    message = (
        "This needs permutations of points, and this abelian group is held by its relations, "
        f"since it is past the limit of {limits.GROUP_POINTS} points."
    )
    raise PermcalcError("limit_exceeded", message)


@dataclass(frozen=True)
class Ambient:
    """A direct product of factors, divided by what the rows of `kernel` generate."""

    factors: tuple[Factor, ...]
    kernel: tuple[tuple[int, ...], ...] = ()

    @cached_property
    def _ends(self) -> list[int]:
        ends = list(accumulate((len(each.orders) for each in self.factors), initial=0))
        if ends[-1] > limits.CYCLIC_FACTORS:
            message = f"This group has more cyclic factors than the limit of {limits.CYCLIC_FACTORS}."
            raise PermcalcError("limit_exceeded", message)
        return ends

    @property
    def width(self) -> int:
        return self._ends[-1]

    @cached_property
    def relations(self) -> list[Row]:
        """The coordinates that stand for the identity, in Hermite's form."""
        orders = (order for each in self.factors for order in each.orders)
        own = ([order * x for x in row] for order, row in zip(orders, identity(self.width), strict=True))
        return hermite([*own, *self.kernel])

    @cached_property
    def primes(self) -> set[int]:
        """The primes of the factors' orders. Their product could be too hard to take apart again."""
        return {prime for each in self.factors for order in each.orders if order for prime in factorise(order)}

    @property
    def is_additive(self) -> bool:
        return all(isinstance(each, Additive) for each in self.factors)

    def divided_by(self, rows: Iterable[Sequence[int]]) -> Ambient:
        return Ambient(self.factors, tuple(map(tuple, hermite([*self.relations, *rows]))))

    def at(self, coordinates: Sequence[int]) -> Permutation:
        if not any(least := reduced(coordinates, self.relations)):
            return IDENTITY
        require_short(max(map(abs, least)).bit_length())
        parts = (each.value(least[slice(*span)]) for each, span in zip(self.factors, pairwise(self._ends), strict=True))
        return Vector(self, tuple(parts), least)

    def member(self, parts: Iterable[int]) -> Permutation:
        """Return the member with a number in each factor. Those in U(n) must be units."""
        values = tuple(each.power(x, 1) for each, x in zip(self.factors, parts, strict=True))
        if self.kernel or self.is_additive:
            return self.at(Vector(self, values).coordinates)
        return IDENTITY if values == self.parts(IDENTITY) else Vector(self, values)

    def holds(self, element: Permutation) -> bool:
        return element.home == self if isinstance(element, Vector) else element == IDENTITY

    def parts(self, member: Permutation) -> tuple[int, ...]:
        return member.parts if isinstance(member, Vector) else tuple(each.identity for each in self.factors)

    def coordinates(self, member: Permutation) -> Row:
        return member.coordinates if isinstance(member, Vector) else [0] * self.width


class Vector(Permutation):
    """Any member but the identity, which is `IDENTITY` here as everywhere. `Ambient` makes them."""

    home: Ambient
    parts: tuple[int, ...]

    def __init__(self, home: Ambient, parts: tuple[int, ...], coordinates: Row | None = None) -> None:
        vars(self).update(home=home, parts=parts)
        if coordinates:
            vars(self)["coordinates"] = coordinates

    _images = property(needs_points)

    @cached_property
    def coordinates(self) -> Row:
        """In U(n) these are discrete logarithms, so they are found only where they are needed, and then handed on."""
        return [k for each, x in zip(self.home.factors, self.parts, strict=True) for k in each.coordinates(x)]

    def __mul__(self, other: Permutation) -> Permutation:
        if not isinstance(other, Permutation):
            return NotImplemented
        if not self.home.holds(other):
            raise PermcalcError("not_a_member", f"{self} and {other} do not lie in one group.")
        if not isinstance(other, Vector):
            return self
        if "coordinates" in vars(self) and "coordinates" in vars(other):
            return self.home.at(plus(self.coordinates, 1, other.coordinates))
        parts = zip(self.home.factors, self.parts, other.parts, strict=True)
        return self.home.member(each.times(x, y) for each, x, y in parts)

    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> Permutation:
        if "coordinates" in vars(self):
            return self.home.at([exponent * x for x in self.coordinates])
        return self.home.member(each.power(x, exponent) for each, x in zip(self.home.factors, self.parts, strict=True))

    def inverse(self) -> Permutation:
        return self**-1

    def conjugate(self, by: Permutation | str) -> Permutation:
        return self

    def powers(self) -> Iterator[Permutation]:
        power: Permutation = self
        while power != IDENTITY:
            yield power
            power *= self
        yield power

    def order(self) -> int:
        if self.home.kernel:
            return order_modulo(self.coordinates, self.home.relations)
        orders = [each.order(x) for each, x in zip(self.home.factors, self.parts, strict=True)]
        return INFINITE if math.inf in orders else math.lcm(*orders)

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.parts))})" if self.parts[1:] else str(self.parts[0])

    __repr__ = latex = __str__

    def _repr_latex_(self) -> str:
        return f"${self}$"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector) and self.parts == other.parts and self.home == other.home

    def __lt__(self, other: Permutation) -> bool:
        return isinstance(other, Vector) and self.parts < other.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Vector, (self.home, self.parts)


def order_modulo(row: Sequence[int], lattice: Sequence[Row]) -> int:
    """Return the least multiple of a row that lies in a lattice in Hermite's form."""
    order, rest = 1, list(row)
    for other in lattice:
        column = leading(other)
        times = other[column] // math.gcd(rest[column], other[column])
        order, rest = order * times, [times * x for x in rest]
        rest = plus(rest, -(rest[column] // other[column]), other)
    return INFINITE if any(rest) else order
