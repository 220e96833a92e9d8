"""Many expressions, or answers to them, in one call."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from permcalc import limits
from permcalc.errors import PermcalcError
from permcalc.features.explain import Check, CheckQuery, Exercise, check
from permcalc.features.expressions import Evaluation, ExpressionQuery, evaluate
from permcalc.features.models import ComposedAnswer, NamingQuery, Refused, refused, validate
from permcalc.features.routes import Question


class BatchQuery(NamingQuery):
    items: list[Any] = Field(
        description="Each has the parameters of evaluate or, with an `answer`, of check. The batch gives defaults.",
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
    defaults = {"compose": query.compose, "dihedral": query.dihedral}
    return Batch(notes=[], compose=query.compose, items=[evaluate_item(item, defaults) for item in query.items])


def evaluate_item(item: object, defaults: Mapping[str, object]) -> Evaluation | Check | Refused:
    try:
        if not isinstance(item, dict):
            raise PermcalcError("bad_parameter", 'An item must be an object, such as {"expr": "(12)(23)"}.')
        if "answer" in item or "ask" in item:
            query = validate(CheckQuery, {**defaults, **item})
            return check(query, Exercise(query))
        return evaluate(validate(ExpressionQuery, {**defaults, **item}))
    except PermcalcError as error:
        if error.choices and isinstance(item, dict):
            error.offer_for(str(item.get(error.field, "")))
        return refused(error)


ROUTES = [Question("/api/batch", batch, "Expressions", methods=("POST",))]
