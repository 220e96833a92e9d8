"""Whether two groups are isomorphic."""

from typing import Annotated

from pydantic import Field

from permcalc.errors import blame
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import require_room_for_generators
from permcalc.features.groups.queries import Generators, GroupQuery
from permcalc.features.groups.topics import topic
from permcalc.features.groups.writing import labels
from permcalc.features.models import ComposedAnswer, text


class IsomorphismQuery(GroupQuery):
    other: Annotated[Generators, text("A second group, written as `generators` is.", "cube")]


class Isomorphism(ComposedAnswer):
    result: bool
    generators: list[str]
    labels: list[str]
    images: list[str] | None = Field(description="Where a verified isomorphism takes each generator.")
    image_labels: list[str] | None
    reason: str | None = Field(description="The invariant that differs, or that a full search found no map.")


def isomorphism(query: IsomorphismQuery, given: GivenGroup) -> Isomorphism:
    """Whether the two groups are isomorphic, with a map or a reason."""
    other = given.other(query.other)
    with blame("generators"):
        found = given.group.isomorphism(other.group)
    require_room_for_generators(given.group)
    return Isomorphism(
        **given.how_read,
        result=found.images is not None,
        generators=list(map(str, given.group.generators)),
        labels=labels(given.group, given.group.generators),
        images=None if found.images is None else list(map(str, found.images)),
        image_labels=None if found.images is None else labels(other.group, found.images),
        reason=found.reason,
    )


TOPIC = topic("isomorphism", "Isomorphism", isomorphism, own_view=True, opened_by="other")
