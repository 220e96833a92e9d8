"""The automorphism group."""

from pydantic import Field

from permcalc import limits
from permcalc.algebra.homomorphism import Homomorphism
from permcalc.algebra.structure.maps import all_automorphisms
from permcalc.errors import blame
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted, optional
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import topic
from permcalc.features.models import ComposedAnswer, Count, Listing, listing


class Automorphisms(ComposedAnswer):
    order: Count
    inner_order: Count
    outer_order: Count
    name: str | None
    maps: Listing | None = Field(description="Each by the images of generators, where they are few enough to find.")
    omitted: Omitted


def automorphisms(query: GroupQuery, given: GivenGroup) -> Automorphisms:
    """How many automorphisms there are, and how many of them are inner."""
    with blame("generators"):
        found = given.group.automorphisms()
    omitted: list[str] = []
    return Automorphisms(
        **given.how_read,
        order=str(found.order),
        inner_order=str(found.inner_order),
        outer_order=str(found.order if found.inner_order == 1 else found.order // found.inner_order),
        name=optional("its name", omitted, found.group.name) if found.group else None,
        maps=optional("the maps", omitted, lambda: _maps(given, found.order, omitted)),
        omitted=omitted,
    )


def _maps(given: GivenGroup, count: int, omitted: list[str]) -> Listing | None:
    group = given.group
    if count > limits.LISTING_ITEMS or group.order() > limits.LISTING_ITEMS:
        omitted.append(f"Maps are listed where they and the elements number up to {limits.LISTING_ITEMS:,}.")
        return None
    members = list(group.presentation_generators().values())
    found = sorted(
        all_automorphisms(group.names.span(members)),
        key=lambda images: (images != members, *map(group.names.rank, images)),
    )
    return listing(count, (Homomorphism(group, group, list(zip(members, each, strict=True))) for each in found))


TOPIC = topic("automorphisms", "Automorphisms", automorphisms, own_view=True)
