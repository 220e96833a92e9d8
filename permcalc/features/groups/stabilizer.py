"""The subgroup that fixes a point."""

from dataclasses import dataclass

from permcalc import limits
from permcalc.algebra.catalog.families import Units
from permcalc.algebra.catalog.large_units import LargeUnits
from permcalc.algebra.points import Point
from permcalc.algebra.primes import factorised
from permcalc.features.groups.book import Book, Shown
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.order import Order
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import Topic, question
from permcalc.features.groups.writing import generator_texts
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
        notes=given.notes + _notes(given, query.point),
        compose=query.compose,
        order=str(order),
        factorised=factorised(order),
        point=query.point,
        generators=generator_texts(group.stabilizer(query.point), []),
        orbit=orbit,
    )


def _notes(given: GivenGroup, point: Point) -> list[str]:
    if isinstance(given.named, LargeUnits):
        return ["These units are too many to be points, so the points here only stand for their cyclic factors."]
    if isinstance(given.named, Units) and point not in given.group.points() and point != 1:
        return [f"The group multiplies its own members only. {point} is not one, so here it stands still."]
    return []


@dataclass
class View:
    notes: list[str]
    point: Point
    orbit: list[Point]
    stabilizer: Shown


def view(query: StabilizerQuery, book: Book) -> View:
    with point_fits():
        orbit = book.group.orbit(query.point)
    found, order = book.group.stabilizer(query.point), book.group.order() // len(orbit)
    is_small = order <= limits.SMALL_GROUP_ELEMENTS
    shown = book.shown(found) if is_small else book.generated(found.generators, order, None)
    return View(_notes(book.given, query.point), query.point, orbit, shown)


TOPIC = Topic("stabilizer", "The stabiliser", view, question("/api/group/stabilizer", stabilizer))
