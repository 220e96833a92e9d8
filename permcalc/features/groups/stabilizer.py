"""The subgroup that fixes a point."""

from permcalc.algebra.points import Point
from permcalc.features.groups.given import GivenGroup, GroupQuery, topic
from permcalc.features.groups.order import Order, factorised
from permcalc.features.models import OnePoint, point_fits


class StabilizerQuery(GroupQuery):
    point: OnePoint


class Stabilizer(Order):
    point: Point
    generators: list[str]
    orbit: list[Point]


def stabilizer(query: StabilizerQuery, given: GivenGroup) -> Stabilizer:
    """The subgroup that fixes a point."""
    group = given.group
    with point_fits():
        orbit = group.orbit(query.point)
    order = group.order() // len(orbit)
    return Stabilizer(
        notes=given.notes,
        compose=query.compose,
        order=str(order),
        factorised=factorised(order),
        point=query.point,
        generators=given.generators([])
        if len(orbit) == 1
        else list(map(str, group.stabilizer(query.point).generators)),
        orbit=orbit,
    )


TOPIC = topic("stabilizer", "Stabiliser", stabilizer)
