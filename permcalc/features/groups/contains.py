"""Membership, and a member as a word in the generators."""

from typing import Annotated

from pydantic import Field

from permcalc.errors import blame
from permcalc.features.fields import Fields
from permcalc.features.groups.given import NOT_SMALL, GivenGroup, GroupQuery, Omitted, in_time, topic
from permcalc.features.models import ComposedAnswer, text


class ContainsQuery(GroupQuery):
    a: Annotated[str, text("The permutation to look for.", "(134)")]


class Membership(ComposedAnswer):
    a: str
    result: bool
    word: str | None = Field(
        description="A shortest word in the generators and their inverses, as an expression that evaluates to a.",
        examples=["a = (12); b = (1234); b^-1 a"],
    )
    word_length: int | None
    omitted: Omitted


def contains(query: ContainsQuery, given: GivenGroup) -> Membership:
    """Whether a is in the group; for a small one, a shortest word for it."""
    group, fields = given.group, Fields(query.compose, given.read.names, a=query.a)
    with blame("a"):
        inside = fields["a"] in group
    omitted: list[str] = []
    word = None
    if inside and group.is_small():
        word = in_time("a shortest word", omitted, lambda: group.word(fields["a"], compose=query.compose))
    elif inside:
        omitted.append(f"A shortest word is found {NOT_SMALL}")
    return Membership(
        notes=given.notes + fields.notes,
        compose=query.compose,
        a=str(fields["a"]),
        result=inside,
        word=None if word is None else str(word),
        word_length=None if word is None else len(word),
        omitted=omitted,
    )


TOPIC = topic("contains", "Membership", contains)
