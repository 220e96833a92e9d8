"""The derived series and a composition series."""

from pydantic import BaseModel, Field

from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted, optional
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import topic
from permcalc.features.groups.writing import Subgroup, summaries
from permcalc.features.models import ComposedAnswer, Count


class Factor(BaseModel):
    order: Count
    name: str | None


class Series(ComposedAnswer):
    derived: list[Subgroup] | None = Field(description="It reaches the trivial group just where the group is solvable.")
    composition: list[Subgroup] | None
    factors: list[Factor] | None = Field(description="The simple quotient at each step of `composition`.")
    omitted: Omitted


def series(query: GroupQuery, given: GivenGroup) -> Series:
    """The derived series, and a composition series with its factors."""
    group = given.group
    omitted: list[str] = []
    composition = optional("a composition series", omitted, group.composition_series)
    derived = optional("the derived series", omitted, group.derived_series)
    factors = (
        [Factor(order=str(order), name=name) for order, name in group.composition_factors()] if composition else None
    )
    terms = summaries(given, [*(derived or []), *(composition or [])], omitted)
    return Series(
        **given.how_read,
        derived=terms[: len(derived)] if derived else None,
        composition=terms[-len(composition) :] if composition else None,
        factors=factors,
        omitted=list(dict.fromkeys(omitted)),
    )


TOPIC = topic("series", "Series", series, own_view=True)
