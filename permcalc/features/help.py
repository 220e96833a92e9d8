"""Each accepted form, read by the real reader; and the page on which to try the API."""

from __future__ import annotations

from functools import cache

from permcalc import limits
from permcalc.algebra.compose import Compose
from permcalc.asking.examples import FORMS
from permcalc.features.expressions import Evaluation, ExpressionQuery, evaluate
from permcalc.features.models import ComposedQuery
from permcalc.features.routes import Page
from permcalc.notation.examples import EXAMPLES, FOLDED, Example


@cache
def sections(compose: Compose) -> dict[str, list[tuple[Example, Evaluation]]]:
    return {
        title: [(example, evaluate(ExpressionQuery(expr=example.text, compose=compose))) for example in examples]
        for title, examples in EXAMPLES.items()
    }


ROUTES = [
    Page(
        "/help",
        "help",
        "help.html",
        queries=[ComposedQuery],
        constants={"sections": sections, "folded": FOLDED, "questions": FORMS},
        body_bytes=limits.SMALL_BODY_BYTES,
    ),
    Page("/docs", "docs", "docs.html", queries=[ComposedQuery], body_bytes=limits.SMALL_BODY_BYTES),
]
