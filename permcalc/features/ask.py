"""Any question of the course on one line: its answer and working, or the mark for an answer to it."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from permcalc.asking.meaning.values import Kind
from permcalc.features.models import ComposedAnswer, Count, NamingQuery, as_text, digits, listing, text
from permcalc.features.routes import Question
from permcalc.teaching import replies
from permcalc.teaching.marking.answer import Mistake, Verdict
from permcalc.teaching.working.steps import Step


class AskQuery(NamingQuery):
    question: Annotated[str, text("A question about permutations or finite groups.", "order of (8,10) in Z12 x Z18")]
    answer: Annotated[
        str | None, BeforeValidator(as_text), Field(description="An answer to mark. The solution is then left out.")
    ] = None


class Reply(ComposedAnswer):
    """A field that does not apply is null."""

    read_as: str = Field(description="The question as it was understood.")
    kind: Kind
    value: str | None = Field(description="The answer, as text that can be typed back.", examples=["9"])
    order: Count | None
    name: str | None = Field(description="Of a group's structure, where that is certain.")
    count: Count | None
    items: list[str] | None = Field(description="Those of a set or list. They may stop short of `count`.")
    steps: list[Step] | None
    verdict: Verdict | None
    mistake: Mistake | None
    message: str | None


def ask(query: AskQuery) -> Reply:
    """Answer a one-line question with its working, or mark an answer to it without giving the solution."""
    found = replies.ask(query.question, query.compose, query.dihedral, query.answer)
    return Reply(
        notes=found.notes,
        compose=query.compose,
        read_as=found.read_as,
        kind=found.kind,
        value=found.value,
        order=None if found.order is None else digits(found.order),
        name=found.name,
        count=None if found.count is None else digits(found.count),
        items=None if found.items is None else listing(len(found.items), found.items).items,
        steps=found.steps,
        verdict=found.verdict,
        mistake=found.mistake,
        message=found.message,
    )


ROUTES = [Question("/api/ask", ask, "Expressions")]
