"""What two groups have in common."""

from typing import Annotated

from permcalc.errors import blame
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted
from permcalc.features.groups.queries import Generators, GroupQuery
from permcalc.features.groups.topics import question
from permcalc.features.groups.writing import Subgroup, summary
from permcalc.features.models import ComposedAnswer, text


class IntersectionQuery(GroupQuery):
    other: Annotated[Generators, text("A second group. It may use the first one's names.", "(1234), (13)")]
    subgroup: Annotated[Generators | None, text("A subgroup, to take the whole group's place.", "A4")] = None


class Intersection(Subgroup, ComposedAnswer):
    omitted: Omitted


def intersection(query: IntersectionQuery, given: GivenGroup) -> Intersection:
    """The members of the group, or of its `subgroup`, that lie in `other` too."""
    first = given.group if query.subgroup is None else given.subgroup(query.subgroup)
    other = given.other(query.other, parent=given.group)
    with blame("other"):
        found = given.group.subgroup(first & other.group)
    omitted: list[str] = []
    return Intersection(**dict(summary(given, found, omitted)), **given.how_read, omitted=omitted)


ROUTE = question("/api/group/intersection", intersection)
