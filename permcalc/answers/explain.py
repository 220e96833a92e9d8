"""An expression with its working, and the marking of an answer to it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from permcalc import effort, limits
from permcalc.answers.expressions import Evaluation, ExpressionQuery, evaluation
from permcalc.answers.fields import Fields
from permcalc.answers.models import ComposedAnswer, Count, Degree, text
from permcalc.notation.write import formats
from permcalc.teaching import properties
from permcalc.teaching.check import Astray, Mistake, diagnose, first_astray, verdict
from permcalc.teaching.steps import Step, Working, is_disjoint_cycles


class ExplainQuery(ExpressionQuery):
    n: Degree = None


class CheckQuery(ExpressionQuery):
    answer: Annotated[str, text("The answer to mark.", "(132)")]


class Formats(BaseModel):
    """Each reads back as the same permutation. One that cannot hold it is null."""

    cycles: str
    one_line: str | None
    two_line: str | None
    latex: str
    gap: str | None
    sympy: str
    sage: str | None
    mathematica: str | None


class Explanation(Evaluation):
    n: int
    order: Count
    sign: int = Field(examples=[1])
    cycle_type: list[int] = Field(description="Cycle lengths, longest first, without fixed points.")
    fixed_points: list[int] | None
    inversions: Count | None
    class_size: Count | None
    transpositions: str = Field(description="A product that multiplies back under `compose`.")
    reasons: dict[str, str] = Field(description="Why each property has its value.")
    steps: list[Step]
    formats: Formats


class Check(ComposedAnswer):
    correct: bool
    simplified: bool = Field(description="Whether the answer is written as disjoint cycles.")
    mistake: Mistake | None
    message: str
    answer: str = Field(description="The answer as it was read.")
    astray: Astray | None = Field(description="Where the mistake is `different`, the first point that goes wrong.")


@dataclass(frozen=True)
class Lesson:
    """An explanation, with what a page needs to draw it."""

    explanation: Explanation
    fields: Fields
    working: Working
    points: range


def explain(query: ExplainQuery) -> Explanation:
    """An expression's value with its working, its properties and their reasons, and copyable forms."""
    return lesson(query).explanation


def lesson(query: ExplainQuery) -> Lesson:
    fields = Fields(query.compose, a=query.a, b=query.b, expr=query.expr)
    value = fields["expr"]
    points = fields.points(query.n, value)
    every = points if len(points) <= limits.DEGREE else None
    effort.expect(20 * fields.expressions["expr"].length)
    working = Working(fields.expressions["expr"], query.compose, fields.names)
    shortcut = working.shortcut()
    explanation = Explanation(
        **dict(evaluation(fields)),
        n=len(points),
        order=str(value.order()),
        sign=value.sign(),
        cycle_type=value.cycle_type(),
        fixed_points=[point for point in every if value(point) == point] if every else None,
        inversions=str(properties.inversions(value, every)) if every else None,
        class_size=str(properties.class_size(value, every)) if every else None,
        transpositions=properties.transpositions(value, query.compose),
        reasons=properties.reasons(value, every),
        steps=[*working.steps, shortcut] if shortcut else working.steps,
        formats=Formats.model_validate(formats(value, every)),
    )
    return Lesson(explanation, fields, working, points)


def check(query: CheckQuery) -> Check:
    """Mark an answer by value, and name the slip, without giving the solution."""
    fields = Fields(query.compose, a=query.a, b=query.b, expr=query.expr, answer=query.answer)
    right, answer, written = fields["expr"], fields["answer"], fields.expressions["answer"]
    mistake = diagnose(answer, right, fields.in_other_order("expr"))
    simplified = not written.definitions and is_disjoint_cycles(written.tree)
    astray = None
    if mistake == "different":
        astray = first_astray(answer, right, Working(fields.expressions["expr"], query.compose, fields.names).factors)
    return Check(
        notes=fields.notes,
        compose=query.compose,
        correct=mistake is None,
        simplified=simplified,
        mistake=mistake,
        message=verdict(mistake, simplified, query.compose),
        answer=str(answer),
        astray=astray,
    )
