"""The derived series and a composition series."""

from pydantic import BaseModel, Field

from permcalc.features.groups.given import GivenGroup, GroupQuery, Omitted, Subgroup, in_time, topic
from permcalc.features.models import ComposedAnswer, Count


class Factor(BaseModel):
    order: Count
    name: str | None


class Series(ComposedAnswer):
    derived: list[Subgroup] = Field(description="It reaches the trivial group just where the group is solvable.")
    composition: list[Subgroup] | None
    factors: list[Factor] | None = Field(description="The simple quotient at each step of `composition`.")
    omitted: Omitted


def series(query: GroupQuery, given: GivenGroup) -> Series:
    """The derived series, and a composition series with its factors."""
    group = given.group
    omitted: list[str] = []
    derived = group.derived_series()
    composition = in_time("a composition series", omitted, group.composition_series)
    factors = (
        [Factor(order=str(order), name=name) for order, name in group.composition_factors()] if composition else None
    )
    return Series(
        notes=given.notes,
        compose=query.compose,
        derived=list(map(given.summary, derived)),
        composition=list(map(given.summary, composition)) if composition else None,
        factors=factors,
        omitted=omitted,
    )


TOPIC = topic("series", "Series", series, own_view=True)
