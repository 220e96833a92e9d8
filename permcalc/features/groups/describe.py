"""A group's name and properties, and a small one's elements."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from permcalc import effort, limits
from permcalc.algebra.group import Group
from permcalc.algebra.points import Point, in_order
from permcalc.drawing.cayley import cayley_graph
from permcalc.drawing.picture import Picture
from permcalc.errors import blame
from permcalc.features.figures import figure
from permcalc.features.groups.book import Book, Shown
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import NOT_SMALL, TOO_LONG, Omitted, has_room_for, optional
from permcalc.features.groups.order import Order, order
from permcalc.features.groups.presentation import Presentation, presentation
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import Topic, question
from permcalc.features.groups.writing import generator_texts, labels
from permcalc.features.models import Count, Degree, Listing, listing

_CLASSES_SOUGHT = 10**11  # members; a larger group nearly always has too many classes to find in passing
_PICTURED = 12  # members; a larger Cayley graph needs a key, and has a view of its own


class ConjugacyClass(BaseModel):
    representative: str
    size: Count
    order: Count
    elements: list[str] | None = Field(description="Null where the group's elements do not fit in one listing.")


class DescribeQuery(GroupQuery):
    n: Annotated[Degree, Field(description="With n, the orbits include the fixed points up to n.")] = None


class Description(Order):
    generators: list[str]
    name: str | None = Field(examples=["S4"])
    orbits: list[list[Point]] | None = Field(description="Null for an abelian group that is not held on points.")
    transitive: bool | None
    primitive: bool | None
    abelian: bool | None
    cyclic: bool | None
    solvable: bool | None
    simple: bool | None
    nilpotent: bool | None
    order_counts: dict[str, Count] | None = Field(description="How many elements have each order.")
    class_equation: str | None = Field(examples=["6 = 1 + 2 + 3"])
    labels: list[str] | None = Field(description="The name of each item of `elements`.")
    derived_order: Count | None
    invariant_factors: list[Count] | None = Field(description="Of an abelian group: each divides the next. Z has 0.")
    elementary_divisors: list[Count] | None = Field(description="Of an abelian group: powers of primes.")
    elements: Listing | None
    element_orders: list[Count] | None = Field(description="The order of each item of `elements`.")
    centre_order: Count | None
    centre: Listing | None
    classes: list[ConjugacyClass] | None
    omitted: Omitted


def describe(query: DescribeQuery, given: GivenGroup) -> Description:
    """A group's order, name, orbits, properties and centre; for a small one, its elements and classes."""
    group, size = given.group, order(query, given)
    omitted: list[str] = []
    elements = orders = classes = None
    # Cheap parts go first, so that a costly one loses only itself.
    abelian = optional("whether it is abelian", omitted, group.is_abelian)
    cyclic = optional("whether it is cyclic", omitted, group.is_cyclic)
    has_points = group.names.has_points
    primitive = optional("whether it is primitive", omitted, group.is_primitive) if has_points else None
    divisors = optional("its cyclic factors", omitted, group.elementary_divisors) if abelian else None
    if group.is_small():
        elements = _listed(group)
        orders = [str(each.order()) for each in group.elements()[: len(elements.items)]]
        classes = optional("the conjugacy classes", omitted, lambda: _classes(given, omitted))
    else:
        omitted.append(f"Elements are listed {NOT_SMALL}")
    centre = optional("the centre", omitted, group.centre)
    if centre and not centre.is_small():
        omitted.append(f"The centre is listed {NOT_SMALL}")
    simple = optional("whether it is simple", omitted, group.is_simple)
    derived = optional("the derived subgroup's order", omitted, lambda: str(group.derived_subgroup().order()))
    solvable = optional("whether it is solvable", omitted, group.is_solvable)
    has_counts = bool(group.is_small() or abelian or group.giant_index())
    if not has_counts and group.order() <= _CLASSES_SOUGHT:
        classes = optional("the conjugacy classes", omitted, lambda: _of_a_large_group(group))
    elif not group.is_small():
        omitted.append("Its conjugacy classes are not listed here. Ask for them in Explain.")
    quietly = omitted if group.is_small() else []
    counts = (
        optional("the number of elements of each order", quietly, group.order_counts) if has_counts or classes else None
    )
    sizes = group.class_sizes() if counts and (group.is_small() or not group.is_abelian()) else None
    orbits = _orbits(query, given) if has_points else None
    return Description(
        **{**dict(size), **given.how_read},
        generators=generator_texts(given.group, omitted),
        simple=simple,
        nilpotent=optional("whether it is nilpotent", omitted, group.is_nilpotent),
        order_counts={str(order): str(count) for order, count in counts.items()} if counts else None,
        class_equation=f"{size.order} = {' + '.join(map(str, sizes))}" if sizes else None,
        labels=labels(given.group, group.elements()[: len(elements.items)]) if elements else None,
        name=optional("its name", omitted, lambda: given.name),
        orbits=orbits,
        transitive=None if orbits is None else len(orbits) <= 1,
        primitive=primitive and len(orbits or ()) <= 1,
        abelian=abelian,
        cyclic=cyclic,
        solvable=solvable,
        derived_order=derived,
        invariant_factors=list(map(str, group.invariant_factors())) if abelian else None,
        elementary_divisors=None if divisors is None else list(map(str, divisors)),
        elements=elements,
        element_orders=orders,
        centre_order=str(centre.order()) if centre else None,
        centre=optional("the centre's elements", omitted, lambda: _listed(centre))
        if centre and centre.is_small()
        else None,
        classes=classes,
        omitted=omitted,
    )


def _orbits(query: DescribeQuery, given: GivenGroup) -> list[list[Point]]:
    group = given.group
    if query.n is None:
        moved = group.points()
        # In a named group such as U(10), nobody chose the points, so nobody can miss the fixed ones.
        has_gaps = moved and isinstance(moved[-1], int) and moved[-1] > len(moved)
        leaves_out = group.is_transitive() and has_gaps and not given.named and group.names.writes_cycles
        note = "It is transitive on the points that it moves: fixed points are left out. Give n to include them."
        given.note([note] if leaves_out else [])
        return group.orbits()
    with blame("n"):
        points = given.points(query.n)
    firsts = {orbit[0]: orbit for orbit in group.orbits()}
    others = {point for orbit in firsts.values() for point in orbit[1:]}
    return [firsts.get(point, [point]) for point in in_order(set(map(group.names.point_name, points)) - others)]


def _listed(group: Group) -> Listing:
    return listing(group.order(), group.elements())


def _of_a_large_group(group: Group) -> list[ConjugacyClass]:
    return [
        ConjugacyClass(representative=str(member), size=str(size), order=str(order), elements=None)
        for member, size, order in group.class_representatives()
    ]


def _classes(given: GivenGroup, omitted: list[str]) -> list[ConjugacyClass] | None:
    classes = given.group.conjugacy_classes()
    if not has_room_for(given.group, len(classes)):
        omitted.append(f"The {len(classes):,} conjugacy classes are not listed: {TOO_LONG}")
        return None
    is_whole, degree = given.group.order() <= limits.LISTING_ITEMS, len(given.group._points)
    found = []
    for members in classes:
        effort.spend(10 * degree)
        first, whole = members[0], list(map(str, members)) if is_whole else None
        found.append(
            ConjugacyClass(representative=str(first), size=str(len(members)), order=str(first.order()), elements=whole)
        )
    return found


@dataclass
class View:
    found: Description
    omitted: list[str]
    generators: Shown | None
    centre: Shown | None
    derived: Shown | None
    elements: list[tuple[str, str, int]]  # each one's name, cycles and order
    classes: list[tuple[ConjugacyClass, list[str]]]  # each, and the names of its elements or of one
    presentation: Presentation | None
    picture: Picture | None


def view(query: DescribeQuery, book: Book) -> View:
    group, found = book.group, describe(query, book.given)

    def shown(is_wanted: object, find: Callable[[], Group]) -> Shown | None:
        return optional("", [], lambda: book.shown(find())) if is_wanted else None

    orders = map(int, found.element_orders or [])
    elements = list(zip(found.labels or [], found.elements.items if found.elements else [], orders, strict=True))
    classes = [] if found.abelian else (found.classes or [])[: limits.LISTING_ITEMS]
    return View(
        found=found,
        omitted=found.omitted,
        generators=shown(not book.shows_points, lambda: group),
        centre=shown(found.centre_order, group.centre),
        derived=shown(found.derived_order, group.derived_subgroup),
        presentation=optional("", [], lambda: presentation(query, book.given))
        if 1 < group.order() <= limits.TABLE_ELEMENTS
        else None,
        picture=figure(lambda: cayley_graph(group)).picture if group.order() <= _PICTURED else None,
        elements=elements,
        classes=[(each, list(map(book.name, each.elements or [each.representative]))) for each in classes],
    )


TOPIC = Topic("describe", "Properties", view, question("/api/group", describe))
