"""Cosets, quotients, conjugacy classes and orbits: the ways in which a group falls into parts."""

from __future__ import annotations

import re
from dataclasses import replace

from permcalc import limits
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import Point, require_one_kind
from permcalc.algebra.structure.classes import class_of
from permcalc.asking.meaning.inclusion import escaping, generators_of, group_of, inside, member_of, subgroup
from permcalc.asking.meaning.scope import Scope, degree_of, is_on_points, require_points_of
from permcalc.asking.meaning.values import (
    Conjugates,
    Element,
    GroupValue,
    Listing,
    Number,
    Subset,
    Truth,
    Value,
    Word,
    numbers,
    subset,
)
from permcalc.asking.operations.products import coset
from permcalc.asking.operations.table import operation, perform
from permcalc.errors import PermcalcError
from permcalc.notation.groups.building import quotient_notation
from permcalc.notation.reader import read_point


@operation("cosets", "")
def cosets(scope: Scope, of: GroupValue, side: Word) -> Listing:
    home = scope.required_home(of)
    inner, hand = inside(home, of, scope.work), _side(scope, home, of, side)
    count, found = home.group.index(inner.group), list[Subset]()
    if home.group.is_small():
        seen: set[Permutation] = set()
        for g in scope.members(home):
            if g not in seen and len(found) < limits.LISTING_ITEMS:
                found.append(coset(scope, g, inner, hand, home.names))
                seen.update(found[-1].members)
        found = found if inner.order <= limits.LISTING_ITEMS else []
    elif home.names.is_additive and count <= limits.LISTING_ITEMS:
        names = quotient_notation(home.group, inner.group.generators)
        firsts = subset(map(names.representative, group_of(names.whole.generators, names)), home.names)
        found = [coset(scope, g, inner, hand, home.names) for g in firsts.members]
    label = f"{hand} cosets of {of:operand} in {home}"
    return Listing(found, count, label=label, names_its_place=True, place=home, parent=home)


def _side(scope: Scope, home: GroupValue | None, of: GroupValue, side: Word) -> str:
    if not side.word and not (home and home.group.has_normal(inside(home, of, scope.work).group)):
        return scope.work.choose("side", {"with left cosets": "left", "with right cosets": "right"})
    return side.word.lower() or "left"


@operation("coset_of", "")
def coset_of(scope: Scope, of: GroupValue, g: Element, side: Word) -> Value:
    home = scope.home_of(of)
    is_left = _side(scope, home, of, side) == "left"
    if home:
        member_of(home, g)
    return replace(perform("product", scope, [g, of] if is_left else [of, g]), parent=home)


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
    return perform("quotient", scope.inside(above), [below])


@operation("abelianization", "")
def abelianization(scope: Scope, group: GroupValue) -> Value:
    return perform("divided", scope, [group, perform("derived", scope, [group])])


@operation("classes", "conjugacy classes of {0:operand}")
def classes(scope: Scope, group: GroupValue) -> Listing:
    whole = group.group
    if whole.is_small():
        scope.work.spend(group.order)
        found = [subset(each, group.names) for each in whole.conjugacy_classes()]
        if all(each.count <= limits.LISTING_ITEMS for each in found):
            return Listing(found, len(found), parent=group)
    count = group.order if whole.is_abelian() else len(whole.class_sizes())
    known = whole.class_representatives() if count <= limits.LISTING_ITEMS else []
    return Listing([Conjugates([x], group.names, size) for x, size, _ in known], count, parent=group)


@operation("classes_among", "conjugacy classes of {0:operand} in {G}")
def classes_among(scope: Scope, members: Subset) -> Listing:
    """The classes of some members are those of their group."""
    home, held = scope.required_home(members), set(members.whole)
    found = [
        each for each in classes(scope, home).values if isinstance(each, Subset) and not held.isdisjoint(each.members)
    ]
    found = [each for each in found if len(each.members) == each.count]
    if sum(each.count for each in found) != len(held):
        raise PermcalcError("not_notation", f"The {members} are no union of classes of {home} that can be listed.")
    return Listing(found, len(found), place=home, parent=home)


@operation("class_equation", "class equation of {0}")
def class_equation(scope: Scope, group: GroupValue) -> Listing:
    scope.work.spend(min(group.order, limits.SMALL_GROUP_ELEMENTS))
    return replace(numbers(group.group.class_sizes()), sign=" + ")


@operation("class", "conjugates of {0:operand} in {G}")
def conjugacy_class(scope: Scope, of: Element) -> Subset:
    home = scope.required_home(of)
    g = member_of(home, of)
    if (count := home.group.index(home.group.centralizer(g))) == 1:
        return Subset([g], home.names, 1, place=home, parent=home)
    found = class_of(home.group._packed, g, count if count <= limits.SMALL_GROUP_ELEMENTS else limits.LISTING_ITEMS + 1)
    scope.work.spend(len(found))
    return replace(subset(found, home.names), count=count, place=home, parent=home)


@operation("class", "conjugates of {0:operand} in {G}")
def conjugates(scope: Scope, of: GroupValue) -> Listing:
    home = scope.required_home(of)
    inner = inside(home, of, scope.work).group
    found = home.group.conjugates(inner, limits.LISTING_ITEMS if home.group.is_small() else 1)
    scope.work.spend(len(found))
    count = home.group.index(home.group.normalizer(inner))
    return Listing([subgroup(home, each) for each in found], count, place=home, parent=home)


def _acting(scope: Scope) -> GroupValue:
    require_points_of(group := scope.required_home())
    return group


def _points(points: list[Point]) -> Listing:
    if all(isinstance(each, int) for each in points):
        return numbers(map(int, points), is_set=True)
    return Listing([Word(str(each)) for each in points], len(points), is_set=True)


def _point(group: GroupValue, text: str) -> Point:
    if text[:1] in "([":
        raise PermcalcError(
            "bad_point", "This takes a point that the group moves.", hint="For conjugation, use C(g) or Cl(g)."
        )
    point, degree = read_point(text), degree_of(group)
    if group.top.typed and not (isinstance(point, int) and 1 <= point <= degree):
        raise PermcalcError("bad_point", f"{group} acts on the points 1 to {degree}.")
    if isinstance(point, str) and point not in group.group.points():
        raise PermcalcError(
            "bad_point", f"{point} is no point that {group} moves.", hint="For conjugation, use C(g) or Cl(g)."
        )
    return point


@operation("stabilizer", "Stab{at}({0})")
def stabilizer(scope: Scope, of: Word) -> GroupValue:
    group = _acting(scope)
    if of.word[0] + of.word[-1] == "{}":
        found = group.group.set_stabilizer(_point(group, each) for each in of.word[1:-1].split(","))
    else:
        found = group.group.stabilizer(_point(group, of.word))
    return replace(subgroup(group, found), place=group)


@operation("orbit", "Orb{at}({0})")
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
        homes = [x for x in (scope.group, of.parent, of) if isinstance(x, GroupValue) and is_on_points(x.names)]
        home = min((x for x in homes if group <= x.top.group), key=lambda x: not x.top.typed, default=None)
        written = 1 if home and home.top.typed else scope.work.largest_point
        degree = max([degree_of(home) if home else 1, written, *map(int, moved)])
        scope.work.spend(degree)
        if not (home and home.top.typed):
            scope.note(f"Took the points to be 1 to {degree}. For more, end with “in S{degree + 1}”.")
        found += [[each] for each in range(1, degree + 1) if each not in moved]
        found.sort()
    return Listing(list(map(_points, found)), len(found))


@operation("point_image", "{0:tight}({1})")
def point_image(scope: Scope, g: Element, point: Number) -> Number:
    require_points_of(g)
    if scope.group and scope.group.top.typed:
        _point(scope.group, point.text)
    require_one_kind(g.member.moved(), [point.number])
    return Number(int(g.member(point.number)))


@operation("fixes", "{0:operand} fixes {1}")
def fixes(scope: Scope, g: Element | GroupValue, point: Word) -> Truth:
    require_points_of(g)
    at = _point(scope.group, point.word) if scope.group else read_point(point.word)
    moving = next((each for each in generators_of(g) if each(at) != at), None)
    return Truth(moving is None, f"{moving} sends {at} to {moving(at)}." if moving else f"{at} stands in no cycle.")


@operation("representative", "a representative of {0}")
def representative(scope: Scope, of: Subset) -> Element:
    if not of.members:
        raise PermcalcError("out_of_place", f"{of} is empty.")
    return Element(of.members[0], of.names, parent=of.parent)
