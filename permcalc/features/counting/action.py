"""A group acting on some objects."""

import re
from typing import Annotated

from pydantic import BaseModel, Field

from permcalc import limits
from permcalc.algebra.counting.objects import KINDS, Points
from permcalc.algebra.group import Group
from permcalc.algebra.points import Point
from permcalc.errors import blame
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted, optional, require_room_for_generators
from permcalc.features.groups.queries import Generators, GroupQuery
from permcalc.features.groups.topics import question
from permcalc.features.groups.writing import Subgroup, summary
from permcalc.features.models import ComposedAnswer, Count, text, within
from permcalc.notation.reader import check_length, read_point

_STABILIZERS = 30
_OBJECT_CHARACTERS = len(f"{limits.OBJECTS} ")  # in a cycle


class ObjectsQuery(GroupQuery):
    on: Annotated[str, text(f"What the group acts on: {KINDS}.", "pairs")] = "points"
    n: Annotated[
        int | None,
        within(1, limits.OBJECTS, optional=True),
        Field(description="The points are 1..n. By default, up to the largest written."),
    ] = None
    subgroup: Annotated[Generators | None, text("The subgroup, to act on its cosets.", "(123)")] = None


class ActionQuery(ObjectsQuery):
    set: Annotated[str | None, text("Some points, whose stabiliser as a set is wanted.", "1, 2")] = None


class OrbitStabilizer(Subgroup):
    object: int
    equation: str = Field(description="The orbit's size times the stabiliser's order is the group's order.")


class Fixed(BaseModel):
    element: str
    label: str
    objects: list[int]


class ActionAnswer(ComposedAnswer):
    degree: int
    objects: list[str] = Field(description="They are numbered from 1.")
    generators: list[str] = Field(description="Each of the group's generators, on 1..degree.")
    orbits: list[list[int]]
    stabilizers: list[OrbitStabilizer] | None = Field(description="That of each orbit's first object.")
    kernel_order: Count | None
    kernel: Subgroup | None
    image_order: Count | None
    set_stabilizer: Subgroup | None
    fixed: list[Fixed] | None = Field(description="For a small group, the objects that each element fixes.")
    omitted: Omitted


def action_arguments(query: ObjectsQuery, given: GivenGroup) -> tuple[Points, Group | None]:
    """Return `n` and `subgroup` as a `Group`'s methods take them."""
    inner = None if query.subgroup is None else given.subgroup(query.subgroup)
    if given.named and query.n is None and not given.read.written:
        return None, inner
    with blame("n"):
        return given.points(query.n, limits.OBJECTS), inner


def action(query: ActionQuery, given: GivenGroup) -> ActionAnswer:
    """The numbered objects, each generator on them, the orbits with their stabilisers, and the kernel."""
    group = given.group
    found = group.action(query.on, *action_arguments(query, given))
    require_room_for_generators(group, _OBJECT_CHARACTERS * found.degree)
    omitted: list[str] = []
    orbits = found.orbits()
    with blame("set"):
        chosen = summary(given, group.set_stabilizer(_points(query.set)), omitted) if query.set else None
    kernel = optional("the kernel", omitted, found.kernel)

    def stabilizer(orbit: list[int]) -> OrbitStabilizer:
        fixing = summary(given, found.stabilizer(orbit[0]), omitted)
        return OrbitStabilizer(
            **dict(fixing), object=orbit[0], equation=f"{len(orbit)} · {fixing.order} = {group.order()}"
        )

    stabilizers = optional("the stabilisers", omitted, lambda: list(map(stabilizer, orbits[:_STABILIZERS])))
    if len(orbits) > _STABILIZERS:
        omitted.append(f"Stabilisers are given for the first {_STABILIZERS} orbits.")
    fixed = None
    if group.order() <= limits.TABLE_ELEMENTS and found.degree <= limits.LISTING_ITEMS:
        fixed = [
            Fixed(element=str(each), label=group.label(each), objects=found.fixed(each)) for each in group.elements()
        ]
    return ActionAnswer(
        **given.how_read,
        degree=found.degree,
        objects=found.labels(),
        generators=list(map(str, found.generators)),
        orbits=orbits,
        stabilizers=stabilizers,
        kernel_order=str(kernel.order()) if kernel else None,
        kernel=summary(given, kernel, omitted) if kernel else None,
        image_order=str(group.order() // kernel.order()) if kernel else None,
        set_stabilizer=chosen,
        fixed=fixed,
        omitted=omitted,
    )


def _points(text: str) -> list[Point]:
    check_length(text)
    return list(map(read_point, re.findall(r"[^\s,;{}\[\]]+", text)))


ROUTE = question("/api/group/action", action)
