"""Equations in Sₙ."""

from typing import Annotated

from pydantic import Field

from permcalc import effort, limits
from permcalc.algebra import equations
from permcalc.answers.calculator import ListingAnswer, OneQuery, PairQuery
from permcalc.answers.fields import Fields
from permcalc.answers.models import Degree, listing, whole_number
from permcalc.errors import PermcalcError

_LARGEST_EXPONENT = 10**limits.EXPONENT_DIGITS - 1


class RootsQuery(OneQuery):
    k: Annotated[
        int,
        whole_number(-_LARGEST_EXPONENT, _LARGEST_EXPONENT, range_text=f"of up to {limits.EXPONENT_DIGITS:,} digits"),
        Field(description="The exponent: any whole number.", examples=[3]),
    ]
    n: Degree = None


class ConjugatorsQuery(PairQuery):
    n: Degree = None


class Solution(ListingAnswer):
    n: int
    a: str = Field(description="a as it was read.")
    b: str | None
    reason: str | None = Field(description="Why there is no solution, or null where there is one.")


def roots(query: RootsQuery) -> Solution:
    """Every x in Sₙ with xᵏ = a."""
    fields = Fields(query.compose, a=query.a)
    points = _points(fields, query.n)
    return _solution(equations.roots(fields["a"], query.k, points), fields, points)


def conjugators(query: ConjugatorsQuery) -> Solution:
    """Every x in Sₙ with x a x⁻¹ = b. Where b is a, that is the centraliser."""
    fields = Fields(query.compose, a=query.a, b=query.b)
    points = _points(fields, query.n)
    solutions = equations.conjugators(fields["a"], fields["b"], points, query.compose)
    return _solution(solutions, fields, points)


def _points(fields: Fields, n: int | None) -> range:
    points = fields.points(n, *fields.values.values())
    if len(points) > limits.DEGREE:
        message = f"The points written make n = {len(points):,}, past the limit of {limits.DEGREE:,}."
        raise PermcalcError("limit_exceeded", message, hint="Number the points from 1.", field="n")
    effort.expect(len(points) ** 2)
    return points


def _solution(solutions: equations.Solutions, fields: Fields, points: range) -> Solution:
    return Solution(
        notes=fields.notes,
        compose=fields.compose,
        result=listing(solutions.count, solutions.items, 3 * len(points)),
        n=len(points),
        a=str(fields["a"]),
        b=str(fields["b"]) if "b" in fields.values else None,
        reason=solutions.reason,
    )
