"""The Cayley table."""

from pydantic import Field

from permcalc.errors import blame
from permcalc.features.groups.given import GivenGroup, GroupQuery, topic
from permcalc.features.models import ComposedAnswer


class Table(ComposedAnswer):
    elements: list[str]
    table: list[list[int]] = Field(description="Indices into `elements`: row times column.")


def table(query: GroupQuery, given: GivenGroup) -> Table:
    """The Cayley table."""
    with blame("generators"):
        found = given.group.cayley_table(compose=query.compose)
    return Table(notes=given.notes, compose=query.compose, elements=list(map(str, found.elements)), table=found.indices)


TOPIC = topic("table", "Cayley table", table)
