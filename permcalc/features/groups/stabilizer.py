"""The subgroup that fixes a point."""

from permcalc.features.groups.given import GivenGroup, GroupQuery, topic
from permcalc.features.groups.order import Order, factorised
from permcalc.features.models import Point


class StabilizerQuery(GroupQuery):
    point: Point


class Stabilizer(Order):
    point: int
    generators: list[str]
    orbit: list[int]


def stabilizer(query: StabilizerQuery, given: GivenGroup) -> Stabilizer:
    """The subgroup that fixes a point."""
    group = given.group
    orbit = group.orbit(query.point)
    order = group.order() // len(orbit)
    return Stabilizer(
        notes=given.notes,
        compose=query.compose,
        order=str(order),
        factorised=factorised(order),
        point=query.point,
        generators=list(map(str, group.stabilizer(query.point).generators)),
        orbit=orbit,
    )


TOPIC = topic("stabilizer", "Stabiliser", stabilizer)
