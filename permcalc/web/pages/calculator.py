"""The front page."""

from __future__ import annotations

from dataclasses import dataclass

from permcalc.answers.calculator import Calculation, PairQuery, calculate
from permcalc.answers.models import validate
from permcalc.web.page import Page, Typed


@dataclass(slots=True)
class View:
    answer: Calculation
    asked: Typed


def build(typed: Typed) -> View | None:
    if "a" not in typed and "b" not in typed:
        return None
    asked = {"a": "", "b": "", **typed}
    return View(calculate(validate(PairQuery, asked)), asked)


PAGE = Page("calculator.html", ("a", "b"), build, options=("compose",), aliases={"aText": "a", "bText": "b"})
