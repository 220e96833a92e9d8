"""Equations: k asks for roots, and b for conjugators."""

from __future__ import annotations

from dataclasses import dataclass

from permcalc.answers.models import validate
from permcalc.answers.solve import ConjugatorsQuery, RootsQuery, Solution, conjugators, roots
from permcalc.errors import PermcalcError
from permcalc.web.page import Page, Typed, filled


@dataclass
class Solved:
    answer: Solution
    asked: Typed
    k: int | None = None


def build(typed: Typed) -> list[Solved] | None:
    if not typed.keys() & {"a", "k", "b"}:
        return None
    common = {"a": typed.get("a", ""), **filled(typed, "n", "compose")}
    solved = []
    if exponent := filled(typed, "k"):
        query = validate(RootsQuery, common | exponent)
        solved.append(Solved(roots(query), common | exponent, query.k))
    if target := filled(typed, "b"):
        solved.append(Solved(conjugators(validate(ConjugatorsQuery, common | target)), common | target))
    if not solved:
        raise PermcalcError("missing_parameter", "Give k to find roots, or b to find conjugators.", field="k")
    return solved


PAGE = Page("solve.html", ("a", "k", "b", "n"), build, options=("compose",))
