"""The subgroup that fixes a point."""

from dataclasses import dataclass

from permcalc.algebra.catalog.families import Units
from permcalc.algebra.catalog.large_units import LargeUnits
from permcalc.algebra.points import Point
from permcalc.algebra.primes import factorised
from permcalc.features.groups.book import Book, Shown
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.order import Order
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import Topic, question
from permcalc.features.groups.writing import Subgroup, generator_texts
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
    if isinstance(given.named, LargeUnits):
        given.note(["These units are too many to be points, so the points here only stand for their cyclic factors."])
    elif isinstance(given.named, Units) and query.point not in group.points() and query.point != 1:
        given.note([f"The group multiplies its own members only. {query.point} is not one, so here it stands still."])
    return Stabilizer(
        **given.how_read,
        order=str(order),
        factorised=factorised(order),
        point=query.point,
        generators=generator_texts(group.stabilizer(query.point), []),
        orbit=orbit,
    )


@dataclass
class View:
    found: Stabilizer
    stabilizer: Shown


def view(query: StabilizerQuery, book: Book) -> View:
    found = stabilizer(query, book.given)
    return View(found, book.of(Subgroup(order=found.order, name=None, generators=found.generators, labels=[])))


TOPIC = Topic("stabilizer", "The stabiliser", view, question("/api/group/stabilizer", stabilizer))
