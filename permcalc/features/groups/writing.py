"""A group's members and subgroups, as the answers give them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pydantic import BaseModel, Field

from permcalc.algebra.group import Group
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.algebra.points import can_run_together
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import has_room_for, optional
from permcalc.features.models import Count


class Subgroup(BaseModel):
    order: Count
    name: str | None = Field(description="Null where no name is known for its structure, or `omitted` says why.")
    generators: list[str]
    labels: list[str] = Field(description="The generators, in the group's own names.")


def labels(group: Group, members: Iterable[Permutation]) -> list[str]:
    return list(map(group.names.write, members))


def summary(given: GivenGroup, subgroup: Group, omitted: list[str]) -> Subgroup:
    return summaries(given, [subgroup], omitted)[0]


def summaries(given: GivenGroup, subgroups: Sequence[Group], omitted: list[str]) -> list[Subgroup]:
    found = []
    for subgroup in subgroups:
        # Neither few generators nor a name is worth the loss of a subgroup that has been found.
        generators = optional("", [], subgroup.few_generators) or list(
            subgroup.generators if subgroup.order() > 1 else ()
        )
        texts, order = list(map(str, generators)), str(subgroup.order())
        found.append(Subgroup(order=order, name=None, generators=texts, labels=labels(subgroup, generators)))
    for subgroup, each in sorted(zip(subgroups, found, strict=True), key=lambda pair: pair[0].order()):
        # A name is a courtesy, so a large subgroup gets only one that needs no search.
        name = given.given_name if subgroup is given.group else None
        what = f"the name of the subgroup of order {each.order}"
        each.name = name or optional(what, omitted, partial(subgroup.name, searches_large=False))
    return found


def generator_texts(group: Group, omitted: list[str]) -> list[str]:
    """Return the generators as text, or fewer where a short text repeats long ones."""
    if has_room_for(group, 10 * len(group.generators)):
        return list(map(str, group.generators))
    omitted.append("The generators are too many to write out, so fewer are given that make the same group.")
    return list(map(str, group.few_generators()))


def subgroup_text(group: Group, generators: Iterable[Permutation]) -> str:
    """Write a subgroup's generators so that they read back without a note."""
    if not group.names.has_points:
        return ", ".join(map(group.names.write, generators)) or group.names.write(IDENTITY)
    separator = "" if can_run_together(group.points()) else " "
    return ", ".join(each.written(separator) for each in generators) or "I"


def set_writer(group: Group) -> Callable[[list[Elements] | None], list[list[str]] | None]:
    """Return a function that writes sets of a small group's elements. However many hold one, it is written once."""
    texts: dict[bytes, str] = {}

    def write(sets: list[Elements] | None) -> list[list[str]] | None:
        if not sets:
            return None
        if not texts:
            texts.update(zip(group.elements().packed, map(str, group.elements()), strict=True))
        return [list(map(texts.__getitem__, members.packed)) for members in sets]

    return write
