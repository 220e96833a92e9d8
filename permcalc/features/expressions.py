"""Whole expressions, one at a time or a class's worth."""

from typing import Annotated, Any

from pydantic import Field

from permcalc import limits
from permcalc.algebra.compose import Compose
from permcalc.errors import PermcalcError
from permcalc.features.fields import Fields
from permcalc.features.models import ComposedAnswer, ComposedQuery, Refused, refused, text, validate
from permcalc.features.routes import Question


class ExpressionQuery(ComposedQuery):
    expr: Annotated[str, text("An expression in any accepted notation.", "(12)(23)^-1")]
    a: Annotated[str | None, text("What the name a stands for.", "(1236)(45)")] = None
    b: Annotated[str | None, text("What the name b stands for.", "(123)(457)")] = None


class Evaluation(ComposedAnswer):
    result: str = Field(examples=["(123)"])
    other_order: str | None = Field(
        description="The result under the other convention, or null where it is the same.", examples=["(132)"]
    )
    value: str | None = Field(
        description="The order, sign or image that the text asks for. `result` is then the permutation asked about.",
        examples=[None],
    )
    other_value: str | None = Field(description="`value` under the other convention, or null where it is the same.")


class BatchQuery(ComposedQuery):
    items: list[Any] = Field(
        description="Each is an object with the parameters of evaluate. `compose` sets their default.",
        examples=[[{"expr": "(12)(23)"}, {"expr": "a^2", "a": "(1234)"}]],
        json_schema_extra={"maxItems": limits.BATCH_ITEMS},
    )


class Batch(ComposedAnswer):
    items: list[Evaluation | Refused]


def evaluate(query: ExpressionQuery) -> Evaluation:
    """The value of an expression: products, powers, conjugates, commutators and definitions."""
    return evaluation(Fields(query.compose, a=query.a, b=query.b, expr=query.expr))


def evaluation(fields: Fields) -> Evaluation:
    result, (other, other_value) = fields["expr"], fields.in_other_order
    return Evaluation(
        notes=fields.notes,
        compose=fields.compose,
        result=str(result),
        other_order=None if other == result else str(other),
        value=fields.asked,
        other_value=None if other_value == fields.asked else other_value,
    )


def batch(query: BatchQuery) -> Batch:
    """Many expressions in one call. A bad item gets its own error, and the rest are answered."""
    if len(query.items) > limits.BATCH_ITEMS:
        message = f"This batch has {len(query.items):,} items, past the limit of {limits.BATCH_ITEMS:,}."
        raise PermcalcError("limit_exceeded", message, field="items")
    return Batch(notes=[], compose=query.compose, items=[evaluate_item(item, query.compose) for item in query.items])


def evaluate_item(item: object, compose: Compose) -> Evaluation | Refused:
    try:
        if not isinstance(item, dict):
            raise PermcalcError("bad_parameter", 'An item must be an object, such as {"expr": "(12)(23)"}.')
        return evaluate(validate(ExpressionQuery, {"compose": compose, **item}))
    except PermcalcError as error:
        return refused(error)


ROUTES = [
    Question("/api/evaluate", evaluate, "Expressions", cheap=True),
    Question("/api/batch", batch, "Expressions", methods=("POST",)),
]
