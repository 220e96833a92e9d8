"""Whether two members are conjugate, and by what."""

from typing import Annotated

from pydantic import Field

from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import question
from permcalc.features.models import ComposedAnswer, text


class ConjugatorQuery(GroupQuery):
    a: Annotated[str, text("A member.", "(12)")]
    b: Annotated[str, text("Another member.", "(34)")]


class Conjugator(ComposedAnswer):
    a: str
    b: str
    result: bool
    conjugator: str | None = Field(description="A member g with g a g⁻¹ = b.")
    label: str | None = Field(description="That member, in the group's own names.")


def conjugator(query: ConjugatorQuery, given: GivenGroup) -> Conjugator:
    """Whether a and b are conjugate in the group, with a member that shows it."""
    a, b = given.member(query.a), given.member(query.b, "b")
    found = given.group.conjugator(a, b)
    return Conjugator(
        **given.how_read,
        a=str(a),
        b=str(b),
        result=found is not None,
        conjugator=None if found is None else str(found),
        label=None if found is None else given.group.label(found),
    )


ROUTE = question("/api/group/conjugator", conjugator)
