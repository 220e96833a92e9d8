"""Equations in Sₙ."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from permcalc import limits
from permcalc.algebra.equations import Solutions
from permcalc.algebra.permutation import Permutation
from permcalc.errors import PermcalcError
from permcalc.features.calculator import ListingAnswer, OneQuery, PairQuery
from permcalc.features.fields import Fields
from permcalc.features.models import Degree, FormValues, from_form, given, listing, whole_number
from permcalc.features.routes import Page, Question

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


class Equation(Fields):
    """The permutations of an equation, and the points of the Sₙ in which it is solved."""

    def __init__(self, query: RootsQuery | ConjugatorsQuery) -> None:
        super().__init__(query.compose, a=query.a, b=query.b if isinstance(query, ConjugatorsQuery) else None)
        self.domain = self.points(query.n, *self.values.values())
        if len(self.domain) > limits.DEGREE:
            message = f"The points written make n = {len(self.domain):,}, past the limit of {limits.DEGREE:,}."
            raise PermcalcError("limit_exceeded", message, hint="Number the points from 1.", field="n")

    def solved(self, solutions: Solutions[Permutation], b: Permutation | None = None) -> Solution:
        return Solution(
            notes=self.notes,
            compose=self.compose,
            result=listing(solutions.count, solutions),
            n=len(self.domain),
            a=str(self["a"]),
            b=None if b is None else str(b),
            reason=solutions.reason,
        )


def roots(query: RootsQuery, equation: Equation) -> Solution:
    """Every x in Sₙ with xᵏ = a."""
    return equation.solved(equation["a"].roots(query.k, equation.domain))


def conjugators(query: ConjugatorsQuery, equation: Equation) -> Solution:
    """Every x in Sₙ with x a x⁻¹ = b. Where b is a, that is the centraliser."""
    b = equation["b"]
    return equation.solved(equation["a"].conjugators(b, equation.domain, compose=query.compose), b)


@dataclass
class Solved:
    answer: Solution
    asked: FormValues
    k: int | None = None


def page(values: FormValues) -> list[Solved]:
    """k asks for roots, and b for conjugators. Asked together, they are solved in one Sₙ."""
    for_roots = from_form(RootsQuery, values) if values.get("k", "").strip() else None
    for_conjugators = from_form(ConjugatorsQuery, values) if values.get("b", "").strip() else None
    if not (query := for_conjugators or for_roots):
        raise PermcalcError("missing_parameter", "Give k to find roots, or b to find conjugators.", field="k")
    equation = Equation(query)
    n = {"n": str(len(equation.domain))}
    solved = []
    if for_roots:
        solved.append(Solved(roots(for_roots, equation), given(RootsQuery, values | n), for_roots.k))
    if for_conjugators:
        solved.append(Solved(conjugators(for_conjugators, equation), given(ConjugatorsQuery, values | n)))
    return solved


ROUTES = [
    Page("/solve", "solve", "solve.html", page, [RootsQuery, ConjugatorsQuery]),
    Question("/api/roots", roots, "Equations", read=Equation),
    Question("/api/conjugators", conjugators, "Equations", read=Equation),
]
