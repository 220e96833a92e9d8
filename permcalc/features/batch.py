"""Many expressions, or answers to them, in one call."""

from typing import Any

from pydantic import Field

from permcalc import limits
from permcalc.algebra.compose import Compose
from permcalc.errors import PermcalcError
from permcalc.features.explain import Check, CheckQuery, Exercise, check
from permcalc.features.expressions import Evaluation, ExpressionQuery, evaluate
from permcalc.features.models import ComposedAnswer, ComposedQuery, Refused, refused, validate
from permcalc.features.routes import Question


class BatchQuery(ComposedQuery):
    items: list[Any] = Field(
        description="Each has the parameters of evaluate or, with an `answer`, of check. `compose` sets their default.",
        examples=[[{"expr": "(12)(23)"}, {"expr": "a^2", "a": "(1234)"}]],
        json_schema_extra={"maxItems": limits.BATCH_ITEMS},
    )


class Batch(ComposedAnswer):
    items: list[Evaluation | Check | Refused]


def batch(query: BatchQuery) -> Batch:
    """Many expressions in one call. A bad item gets its own error, and the rest are answered."""
    if len(query.items) > limits.BATCH_ITEMS:
        message = f"This batch has {len(query.items):,} items, past the limit of {limits.BATCH_ITEMS:,}."
        raise PermcalcError("limit_exceeded", message, field="items")
    return Batch(notes=[], compose=query.compose, items=[evaluate_item(item, query.compose) for item in query.items])


def evaluate_item(item: object, compose: Compose) -> Evaluation | Check | Refused:
    try:
        if not isinstance(item, dict):
            raise PermcalcError("bad_parameter", 'An item must be an object, such as {"expr": "(12)(23)"}.')
        if "answer" in item or "ask" in item:
            query = validate(CheckQuery, {"compose": compose, **item})
            return check(query, Exercise(query))
        return evaluate(validate(ExpressionQuery, {"compose": compose, **item}))
    except PermcalcError as error:
        return refused(error)


ROUTES = [Question("/api/batch", batch, "Expressions", methods=("POST",))]
