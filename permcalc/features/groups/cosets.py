"""A subgroup's index, whether it is normal, and its cosets."""

from typing import Annotated

from pydantic import Field

from permcalc.algebra.group import Group
from permcalc.algebra.permutation import conjugator
from permcalc.features.groups.given import (
    NOT_SMALL,
    TOO_LONG,
    Generators,
    GivenGroup,
    GroupQuery,
    Omitted,
    in_time,
    topic,
)
from permcalc.features.models import ComposedAnswer, Count, text


class CosetsQuery(GroupQuery):
    subgroup: Annotated[Generators, text("The subgroup, written as `generators` is.", "(123)")]


class Cosets(ComposedAnswer):
    subgroup: list[str]
    subgroup_order: Count
    index: Count
    normal: bool
    witness: str | None = Field(description="A conjugate g h g⁻¹ that leaves the subgroup, where it is not normal.")
    witness_g: str | None
    witness_h: str | None
    left: list[list[str]] | None = Field(description="The cosets gH.")
    right: list[list[str]] | None = Field(description="The cosets Hg.")
    omitted: Omitted


def cosets(query: CosetsQuery, given: GivenGroup) -> Cosets:
    """A subgroup's index and whether it is normal; for a small group, its left and right cosets."""
    inner = given.subgroup(query.subgroup)
    group, subgroup = given.group, inner.group
    witness = witness_g = witness_h = None
    if pair := group.normality_witness(subgroup):
        h, g = pair
        witness, witness_g, witness_h = str(h.conjugate(g)), str(conjugator(g, query.compose)), str(h)
    omitted: list[str] = []
    left, right = in_time("the cosets", omitted, lambda: _listed(given, subgroup, omitted)) or (None, None)
    return Cosets(
        notes=given.notes + inner.notes,
        compose=query.compose,
        subgroup=list(map(str, subgroup.generators)),
        subgroup_order=str(subgroup.order()),
        index=str(group.index(subgroup)),
        normal=pair is None,
        witness=witness,
        witness_g=witness_g,
        witness_h=witness_h,
        left=left,
        right=right,
        omitted=omitted,
    )


def _listed(given: GivenGroup, subgroup: Group, omitted: list[str]) -> list[list[list[str]]] | None:
    group = given.group
    if not group.is_small():
        omitted.append(f"Cosets are listed {NOT_SMALL}")
        return None
    if not given.has_room_for(2 * group.order()):
        omitted.append(f"The cosets are not listed: {TOO_LONG}")
        return None
    written = dict(zip(group.elements().packed, map(str, group.elements()), strict=True))
    sides = (side(subgroup, compose=given.compose) for side in (group.left_cosets, group.right_cosets))
    return [[[written[element] for element in coset.packed] for coset in side] for side in sides]


TOPIC = topic("cosets", "The subgroup H", cosets)
