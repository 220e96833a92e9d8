"""Subgroups: those that members generate, those with names of their own, and lists of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.group import Group
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.structure.subgroups import cyclic_of_order
from permcalc.asking.meaning.inclusion import (
    common_names,
    generated_in,
    generators_in,
    generators_of,
    inside,
    member_of,
    members_of,
    subgroup,
)
from permcalc.asking.meaning.leaves import named
from permcalc.asking.meaning.scope import Scope, are_alike
from permcalc.asking.meaning.values import Condition, Element, GroupValue, Listing, Number, Subset, Value, Word, subset
from permcalc.asking.operations import abelian
from permcalc.asking.operations.by_order import prime
from permcalc.asking.operations.table import operation, perform, wrong_kinds
from permcalc.errors import PermcalcError

Part = Element | Subset | GroupValue
Classes = Iterable[tuple[int, Callable[[int], Group]]]  # each one's size, and a way to make its nth member


@operation("generated", "<{all}>")
def generated(scope: Scope, *parts: Part) -> GroupValue:
    _refuse_cosets(*parts)
    names = common_names(*parts) if parts else scope.names
    return generated_in(scope, [each for part in parts for each in generators_of(part)], names)


def _refuse_cosets(*parts: Part) -> None:
    for each in parts:
        if isinstance(each, Subset) and each.coset:
            message = f"{each} could be a member of the quotient, or a set of members of the group."
            hint = f"End with “in G/{each.coset[1]:tight}” for the first, or list its members for the second."
            raise PermcalcError("not_notation", message, hint=hint)


@operation("intersection", "")
def intersection(scope: Scope, *groups: GroupValue) -> GroupValue:
    names, found = common_names(*groups), groups[0].group
    for each in groups[1:]:
        found &= each.group
    result = generated_in(scope if scope.group else scope.within(groups[0].top), found.generators, names)
    result.label = " ∩ ".join(f"{each:tight}" for each in groups)
    return result


@operation("intersection", "")
def intersection_of_sets(scope: Scope, *sets: Subset | GroupValue) -> Subset:
    names = common_names(*sets)
    common = next(each for each in sets if isinstance(each, Subset)).whole
    for each in sets:
        holder = each.group if isinstance(each, GroupValue) else set(each.whole)
        common = [member for member in common if member in holder]
    found = subset(common, names)
    found.label = " ∩ ".join(f"{each:tight}" for each in sets)
    return found


@operation("centre", "Z({0})")
def centre(scope: Scope, group: GroupValue) -> GroupValue:
    return subgroup(group, group.group.centre())


@operation("centralizer", "C{at}({0})")
def centralizer(scope: Scope, of: Part) -> GroupValue:
    _refuse_cosets(of)
    home = scope.required_home(of)
    if isinstance(of, GroupValue):
        members = generators_in(home, of, scope.work)
    else:
        common_names(home, of)
        members = list(generators_of(of))
    if all(each in home.group for each in members):
        found = home.group.centralizer(members[0] if len(members) == 1 else subgroup(home, members).group)
    else:
        # The centraliser in H of something outside H is asked too.
        wider = generated_in(scope.within(None), [*home.group.generators, *members], common_names(home, of))
        found = home.group & wider.group.centralizer(subgroup(wider, members).group)
    return replace(subgroup(home, found), place=home)


@operation("normalizer", "N{at}({0})")
def normalizer(scope: Scope, of: GroupValue) -> GroupValue:
    home = scope.required_home(of)
    is_beside = of.parent and are_alike(home.names, of.names) and home.group <= of.top.group
    if is_beside and not of.group <= home.group:
        # The normaliser in H of another subgroup of their group is asked too.
        found = home.group & of.top.group.normalizer(of.group)
    else:
        found = home.group.normalizer(inside(home, of, scope.work).group)
    return replace(subgroup(home, found), place=home)


@operation("normal_closure", "normal closure of {0:operand} in {G}")
def normal_closure(scope: Scope, of: Part) -> GroupValue:
    home = scope.required_home(of)
    start = inside(home, perform_group("generated", scope, [of]), scope.work).group
    return replace(subgroup(home, home.group.normal_closure(start)), place=home)


@operation("types", "")
def types(scope: Scope, subgroups: Listing) -> Listing:
    """Keep the first subgroup of each isomorphism type."""
    if len(subgroups.values) < subgroups.count:
        raise PermcalcError("limit_exceeded", f"The {subgroups} are too many to go through.")
    kept: list[GroupValue] = []
    for each in subgroups.values:
        if not isinstance(each, GroupValue):
            raise wrong_kinds("types", [subgroups], "a list of subgroups")
        alike = [other for other in kept if other.order == each.order]
        scope.work.spend(len(alike) * each.order)
        if not any(other.group.is_isomorphic(each.group) for other in alike):
            kept.append(each)
    found = Listing(kept, len(kept), label=f"{subgroups}, up to isomorphism", parent=subgroups.parent)
    return replace(found, names_its_place=subgroups.names_its_place, place=subgroups.place)


def perform_group(name: str, scope: Scope, operands: Sequence[Value]) -> GroupValue:
    found = perform(name, scope, operands)
    if not isinstance(found, GroupValue):
        raise wrong_kinds(name, [found], "a group")
    return found


@operation("torsion", "torsion subgroup of {0:operand}")
def torsion(scope: Scope, group: GroupValue) -> GroupValue:
    return subgroup(group, group.group if group.order is not INFINITE else group.group.decomposition().torsion.basis)


@operation("derived", "{0:tight}'")
def derived(scope: Scope, group: GroupValue) -> GroupValue:
    return subgroup(group, group.group.derived_subgroup())


@operation("derived", "")
def primed(scope: Scope, g: Element) -> Value:
    scope.work.notes.add("prime")
    return perform("power", scope, [g, Word("-1", label="-1")])


@operation("commutator", "[{0}, {1}]")
def commutator_subgroup(scope: Scope, first: GroupValue, second: GroupValue) -> GroupValue:
    """It is the normal closure, in the group that both generate, of their generators' commutators."""
    ours, theirs = first.group.few_generators(), second.group.few_generators()
    both = generated_in(scope, [*ours, *theirs], common_names(first, second))
    start = {x * y * x.inverse() * y.inverse(): None for x in ours for y in theirs}
    found = both.group.normal_closure(list(start))
    return generated_in(scope if scope.group else scope.within(first.top), found.generators, both.names)


@operation("derived_series", "derived series of {0}")
def derived_series(scope: Scope, group: GroupValue) -> Listing:
    series = [subgroup(group, each) for each in group.group.derived_series()]
    return Listing(series, len(series), parent=group)


@operation("units", "U_{0}({1})")
def units(scope: Scope, k: Word, n: Word) -> GroupValue:
    """Gallian's Uₖ(n) holds the units mod n that are 1 mod k."""
    if not (re.fullmatch("[1-9][0-9]*", k.word) and n.word.isascii() and n.word.isdigit()) or int(n.word) % int(k.word):
        raise PermcalcError("bad_parameter", "In U_k(n), k must divide n.")
    whole = named(scope, f"U({n.word})")
    kept = [each for each in scope.members(whole) if (int(whole.names.write(each)) - 1) % int(k.word) == 0]
    return subgroup(whole, subgroup(whole, kept).group.few_generators())


@operation("sylow", "Sylow {1}-subgroups of {0:operand}")
def sylow(scope: Scope, group: GroupValue, word: Word) -> Listing:
    p = prime(word.word)
    if group.order % p:
        scope.note(f"Where {p} does not divide a group's order, its Sylow {p}-subgroup is the trivial subgroup.")
    found, count = group.group.sylow(p), group.group.sylow_count(p)
    shown = group.group.conjugates(found, limits.LISTING_ITEMS if group.group.is_small() else 1)
    scope.work.spend(len(shown) * len(group.group.generators))
    return Listing([subgroup(group, each) for each in shown], count, parent=group)


_TESTS: dict[str, Callable[[Group, Group], bool]] = {
    "cyclic": lambda each, _: each.is_cyclic(),
    "abelian": lambda each, _: each.is_abelian(),
    "trivial": lambda each, _: each.order() == 1,
    "proper": lambda each, whole: not whole <= each,
    "normal": lambda each, whole: whole.has_normal(each),
}


@operation("subgroups", "")
def subgroups(scope: Scope, group: GroupValue, words: Word, *conditions: Condition) -> Listing:
    adjectives = _adjectives(scope, words, conditions)
    bounds = [each for each in conditions if each.bound is not None]
    # A maximal abelian subgroup is maximal among those, but an abelian maximal subgroup is maximal among all.
    among = adjectives[adjectives.index("maximal") + 1 :] if "maximal" in adjectives else []
    if (listing := abelian.by_formula(group, adjectives, bounds)) is None:
        if set(among) - {"proper", "maximal"}:
            classes = _each_alone(_maximal_among(scope, group, among))
        else:
            classes = _classes(scope, group, adjectives, bounds)
        found, count = _fitting(scope, group, classes, adjectives, bounds)
        listing = Listing([subgroup(group, each) for each in found], count)
    if "proper" in adjectives and any(isinstance(each, GroupValue) and each.order == 1 for each in listing.values[:1]):
        scope.note("The trivial subgroup counts as proper here. To leave it out, ask for nontrivial proper subgroups.")
    label = " ".join(
        [
            *adjectives,
            f"subgroups of {group:operand}",
            *(each.label for each in sorted(bounds, key=lambda x: not x.label.startswith("of"))),
        ]
    )
    return replace(listing, label=label, parent=group)


def _adjectives(scope: Scope, words: Word, conditions: Sequence[Condition]) -> list[str]:
    """Those of “that are …” narrow the whole phrase, so they go first."""
    before, after = words.word.split(), [each.word for each in conditions if each.bound is None]
    if "maximal" in after and set(before) - {"proper", "nontrivial"}:
        is_among = scope.work.choose("maximal", {"maximal among these": True, "maximal among all subgroups": False})
        if is_among:
            return [*(each for each in after if each != "maximal"), "maximal", *before]
    return sorted([*after, *before], key=lambda each: each == "maximal" and each in after)


def _fitting(
    scope: Scope, group: GroupValue, classes: Classes, adjectives: list[str], bounds: list[Condition]
) -> tuple[list[Group], int]:
    """Return as many of the subgroups that fit as a list may hold, and how many there are."""
    # Conjugate subgroups pass or fail together, except in what they contain.
    contained = [_contained(scope, group, each) for each in bounds if "contain" in each.word]
    found: list[Group] = []
    count = 0
    for size, nth in classes:
        if all(has_property(nth(0), group.group, each) for each in adjectives) and all(
            _meets(nth(0), group, each) for each in bounds
        ):
            if contained:
                scope.work.spend(size)
                holding = [each for each in map(nth, range(size)) if all(x in each for part in contained for x in part)]
                size, nth = len(holding), holding.__getitem__
            found += map(nth, range(min(size, limits.LISTING_ITEMS - len(found))))
            count += size
    return found, count


def _each_alone(groups: list[Group]) -> Classes:
    return ((1, [each].__getitem__) for each in groups)


def _classes(scope: Scope, group: GroupValue, adjectives: list[str], bounds: Sequence[Condition] = ()) -> Classes:
    """Yield each set of conjugates that might fit, smallest first."""
    whole = group.group
    is_maximal = "maximal" in adjectives
    needs_short_cut = group.order > limits.LATTICE_ELEMENTS and not is_maximal
    order = next((each.number for each in bounds if each.word == "order"), None)
    if whole.is_abelian() and (whole.is_cyclic() or abelian.is_large(group)):
        contained = [x for each in bounds if "contain" in each.word for x in _contained(scope, group, each)]
        found = abelian.candidates(group, adjectives, bounds, contained)
    elif needs_short_cut and "normal" in adjectives:
        scope.work.spend(min(group.order, limits.SMALL_GROUP_ELEMENTS))
        found = whole.normal_subgroups()
    elif needs_short_cut and "cyclic" in adjectives and order:
        found = [subgroup(group, [g]).group for g in cyclic_of_order(scope.members(group), order)]
    else:
        lattice = whole.subgroups()
        scope.work.spend(group.order + len(lattice) * 10)
        for each in lattice.classes:
            if each.is_maximal or not is_maximal:
                yield len(each.members), lambda at, start=each.members[0]: lattice[start + at]  # type: ignore[misc]
        return
    scope.work.spend(len(found))
    yield from _each_alone(found)


def has_property(each: Group, whole: Group, adjective: str) -> bool:
    if adjective == "maximal":
        return True  # Only maximal subgroups are put forward for this test.
    return _TESTS[adjective.removeprefix("non")](each, whole) != adjective.startswith("non")


def _meets(each: Group, group: GroupValue, condition: Condition) -> bool:
    if condition.word == "cycle type":
        raise PermcalcError("not_notation", "A cycle type picks out elements, and not subgroups.")
    if condition.word in ("order", "index"):
        return condition.number == (each.order() if condition.word == "order" else group.group.index(each))
    if "contain" in condition.word:
        return True
    if not isinstance(condition.bound, GroupValue):
        raise wrong_kinds("subgroups", [condition.bound or condition], "a group after “isomorphic to”")
    return float(each.order()) == condition.bound.order and each.is_isomorphic(condition.bound.group)


def _contained(scope: Scope, group: GroupValue, condition: Condition) -> Iterable[Permutation]:
    if isinstance(condition.bound, GroupValue):
        return inside(group, condition.bound, scope.work).group.generators
    if not isinstance(condition.bound, Element | Subset):
        raise wrong_kinds(
            "subgroups", [condition.bound or condition], "an element, a set or a group after “containing”"
        )
    return [member_of(group, Element(each, condition.bound.names)) for each in members_of(scope, condition.bound)]


def _maximal_among(scope: Scope, group: GroupValue, adjectives: list[str]) -> list[Group]:
    adjectives = [each for each in adjectives if each != "maximal"]
    # A maximal normal subgroup is proper, but a cyclic group is its own maximal cyclic subgroup.
    if not {"cyclic", "abelian", "proper"} & set(adjectives):
        adjectives = ["proper", *adjectives]
    scope.note(f"Read “maximal” as maximal among the subgroups that are {' and '.join(adjectives)}.")
    found, count = _fitting(scope, group, _classes(scope, group, adjectives), adjectives, [])
    if count > len(found):
        raise PermcalcError("limit_exceeded", f"These are more than the limit of {limits.LISTING_ITEMS:,} to compare.")
    kept: list[Group] = []
    for each in reversed(found):
        scope.work.spend(len(kept))
        if not any(each <= larger for larger in kept):
            kept.append(each)
    return kept[::-1]


@operation("index", "[{G} : {0}]")
def index(scope: Scope, of: GroupValue) -> Number:
    home = scope.required_home(of)
    return Number(home.group.index(inside(home, of, scope.work).group), place=home)
