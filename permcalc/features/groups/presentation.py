"""A short presentation."""

from pydantic import Field

from permcalc.errors import blame
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import question
from permcalc.features.models import ComposedAnswer


class Presentation(ComposedAnswer):
    presentation: str = Field(examples=["⟨r, s | r^4 = 1, s^2 = 1, (r s)^2 = 1⟩"])
    labels: dict[str, str] = Field(description="The member that each letter stands for.")


def presentation(query: GroupQuery, given: GivenGroup) -> Presentation:
    """Generators and relations for a small group, which read back as an isomorphic group."""
    group = given.group
    with blame("generators"):
        found = group.presentation()
    labels = {letter: group.label(each) for letter, each in group.presentation_generators().items()}
    return Presentation(**given.how_read, presentation=found, labels=labels)


ROUTE = question("/api/group/presentation", presentation)
