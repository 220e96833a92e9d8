"""Cosets, quotients, conjugacy classes and orbits: the ways in which a group falls into parts."""

from __future__ import annotations

import re
from dataclasses import replace

from permcalc import limits
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import Point
from permcalc.algebra.structure.classes import class_of
from permcalc.asking.meaning.scope import (
    Scope,
    escaping,
    group_of,
    inside,
    member_of,
    no_group,
    require_points_of,
    subgroup,
)
from permcalc.asking.meaning.values import Element, GroupValue, Listing, Subset, Value, Word, numbers, subset
from permcalc.asking.operations.products import coset
from permcalc.asking.operations.table import operation, perform
from permcalc.errors import PermcalcError
from permcalc.notation.groups.building import quotient_notation
from permcalc.notation.reader import read_point


@operation("cosets", "")
def cosets(scope: Scope, of: GroupValue, side: Word) -> Listing:
    home = scope.required_home(of)
    inner, hand = inside(home, of, scope.work), _side(scope, home, of, side)
    found: list[Subset] = []
    seen: set[Permutation] = set()
    for g in scope.members(home) if home.group.is_small() else []:
        if g not in seen and len(found) < limits.LISTING_ITEMS:
            found.append(coset(scope, g, inner, hand, home.names))
            seen.update(found[-1].members)
    shown = found if inner.order <= limits.LISTING_ITEMS else []
    return Listing(shown, home.order // inner.order, label=f"{hand} cosets of {of} in {home}", place=home, stated=home)


def _side(scope: Scope, home: GroupValue | None, of: GroupValue, side: Word) -> str:
    if not side.word and not (home and home.group.has_normal(inside(home, of, scope.work).group)):
        scope.note("Read these as left cosets. The right cosets differ: for those, say “right”.")
    return side.word.lower() or "left"


@operation("coset_of", "")
def coset_of(scope: Scope, of: GroupValue, g: Element, side: Word) -> Value:
    is_left = _side(scope, scope.home_of(of), of, side) == "left"
    return perform("product", scope, [g, of] if is_left else [of, g])


@operation("quotient", "{G:tight}/{0:tight}")
def quotient(scope: Scope, by: GroupValue) -> GroupValue:
    above = scope.required_home(by)
    below = inside(above, by, scope.work)
    if why := escaping(scope, above, below):
        raise PermcalcError("not_normal", f"{below} is not normal in {above}, so there is no quotient. {why}")
    # A coset is written with the subgroup's name, or else with its generators.
    symbol = by.label if re.fullmatch(r"[^\W\d]\w*", by.label) else below.by_generators
    names = quotient_notation(above.group, below.group.generators, symbol=symbol)
    found = group_of(names.whole.generators, names)
    return GroupValue(found, above=above, below=below, is_abstract=True, place=above)


@operation("divided", "")
def divided(scope: Scope, above: GroupValue, below: GroupValue) -> Value:
    return perform("quotient", scope.within(above, is_stated=True), [below])


@operation("abelianization", "")
def abelianization(scope: Scope, group: GroupValue) -> Value:
    return perform("divided", scope, [group, perform("derived", scope, [group])])


@operation("classes", "conjugacy classes of {0}")
def classes(scope: Scope, group: GroupValue) -> Listing:
    if not group.group.is_small():
        count = group.order if group.group.is_abelian() else len(group.group.class_sizes())
        return Listing([], count, stated=group)
    scope.work.spend(group.order)
    found = [subset(each, group.names) for each in group.group.conjugacy_classes()]
    is_short = all(each.count <= limits.LISTING_ITEMS for each in found)
    return Listing(found if is_short else [], len(found), stated=group)


@operation("class_equation", "class equation of {0}")
def class_equation(scope: Scope, group: GroupValue) -> Listing:
    scope.work.spend(min(group.order, limits.SMALL_GROUP_ELEMENTS))
    return replace(numbers(group.group.class_sizes()), sign=" + ")


@operation("class", "conjugates of {0}")
def conjugacy_class(scope: Scope, of: Element) -> Subset:
    home = scope.required_home(of)
    g = member_of(home, of)
    count = home.order // home.group.centralizer(g).order()
    found = class_of(home.group._packed, g, count if count <= limits.SMALL_GROUP_ELEMENTS else limits.LISTING_ITEMS + 1)
    scope.work.spend(len(found))
    return replace(subset(found, home.names), count=count, place=home, stated=home)


@operation("class", "conjugates of {0}")
def conjugates(scope: Scope, of: GroupValue) -> Listing:
    home = scope.required_home(of)
    inner = inside(home, of, scope.work).group
    found = home.group.conjugates(inner, limits.LISTING_ITEMS if home.group.is_small() else 1)
    scope.work.spend(len(found))
    count = home.order // home.group.normalizer(inner).order()
    return Listing([subgroup(home, each) for each in found], count, place=home, stated=home)


def _acting(scope: Scope) -> GroupValue:
    if scope.group is None:
        raise no_group()
    require_points_of(scope.group)
    return scope.group


def _points(points: list[Point]) -> Listing:
    if all(isinstance(each, int) for each in points):
        return numbers(map(int, points), is_set=True)
    return Listing([Word(str(each)) for each in points], len(points), is_set=True)


def _point(group: GroupValue, text: str) -> Point:
    if text[:1] in "([":
        raise PermcalcError(
            "bad_point", "This takes a point that the group moves.", hint="For conjugation, use C(g) or Cl(g)."
        )
    point, whole = read_point(text), group.names.whole
    if whole and group.parent is None and group.typed and not (isinstance(point, int) and 1 <= point <= whole.degree):
        raise PermcalcError("bad_point", f"{group} acts on the points 1 to {whole.degree}.")
    if isinstance(point, str) and point not in group.group.points():
        raise PermcalcError(
            "bad_point", f"{point} is no point that {group} moves.", hint="For conjugation, use C(g) or Cl(g)."
        )
    return point


@operation("stabilizer", "Stab({0})")
def stabilizer(scope: Scope, of: Word) -> GroupValue:
    group = _acting(scope)
    if of.word[0] + of.word[-1] == "{}":
        found = group.group.set_stabilizer(_point(group, each) for each in of.word[1:-1].split(","))
    else:
        found = group.group.stabilizer(_point(group, of.word))
    return replace(subgroup(group, found), place=group)


@operation("orbit", "Orb({0})")
def orbit(scope: Scope, of: Word) -> Listing:
    group = _acting(scope)
    return replace(_points(group.group.orbit(_point(group, of.word))), place=group)


@operation("fixed_points", "fixed points of {0}")
def fixed_points(scope: Scope, of: GroupValue | Element) -> Listing:
    alone = [each.values[0] for each in orbits(scope, of).values if isinstance(each, Listing) and each.count == 1]
    return Listing(alone, len(alone), is_set=True)


@operation("orbits", "orbits of {0}")
def orbits(scope: Scope, of: GroupValue | Element) -> Listing:
    """Fixed points count too, up to the degree of the group that the question is set in."""
    require_points_of(of)
    group = of.group if isinstance(of, GroupValue) else group_of([of.member], of.names)
    found, moved = group.orbits(), group.points()
    if all(isinstance(each, int) for each in moved):
        whole = (scope.names.whole if scope.is_stated else None) or of.names.whole
        degree = max([whole.degree if whole else 1, *map(int, moved)])
        scope.work.spend(degree)
        if not whole:
            scope.note(f"Took the points to be 1 to {degree}. For more, end with “in S{degree + 1}”.")
        found += [[each] for each in range(1, degree + 1) if each not in moved]
        found.sort()
    return Listing(list(map(_points, found)), len(found))
