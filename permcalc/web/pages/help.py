"""Each accepted form, read afresh by the real reader."""

from __future__ import annotations

from functools import cache

from permcalc.answers.expressions import Evaluation, ExpressionQuery, evaluate
from permcalc.notation.examples import EXAMPLES, Example
from permcalc.web.page import Page, Typed

Sections = dict[str, list[tuple[Example, Evaluation]]]


@cache
def _sections() -> Sections:
    return {
        title: [(example, evaluate(ExpressionQuery(expr=example.text))) for example in examples]
        for title, examples in EXAMPLES.items()
    }


def build(typed: Typed) -> Sections:
    return _sections()


PAGE = Page("help.html", build=build)
