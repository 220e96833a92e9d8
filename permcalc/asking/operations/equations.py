"""Solutions of equations: roots, and what follows from an equation's shape."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from permcalc import limits
from permcalc.algebra.equations import Solutions
from permcalc.algebra.permutation import Permutation
from permcalc.asking.meaning import leaves
from permcalc.asking.meaning.inclusion import member_of
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.values import Element, GroupValue, Subset, Word, subset
from permcalc.asking.operations.table import operation
from permcalc.errors import PermcalcError

ROOTS = {
    2: "square",
    3: "cube",
    4: "fourth",
    5: "fifth",
    6: "sixth",
    7: "seventh",
    8: "eighth",
    9: "ninth",
    10: "tenth",
}


def _labelled(found: Subset, letter: Word, equation: Word, whole: GroupValue | None) -> Subset:
    label = f"{{{letter} ∈ {whole} : {equation}}}" if whole else f"solutions of {equation}"
    return replace(found, label=label, parent=whole, place=whole, names_its_place=True)


@operation("solution", "")
def solution(scope: Scope, letter: Word, equation: Word, x: Element, _: Word) -> Subset:
    whole = scope.home_of()
    return _labelled(subset([x.member] * (not whole or x.member in whole.group), x.names), letter, equation, whole)


@operation("power_solutions", "")
def power_solutions(scope: Scope, letter: Word, equation: Word, power: Element, k: Word) -> Subset:
    whole = scope.required_home()
    return _labelled(_roots(scope, whole, power.member, int(k.word)), letter, equation, whole)


@operation("conjugators", "")
def conjugators(scope: Scope, letter: Word, equation: Word, a: Element, b: Element) -> Subset:
    whole = scope.required_home()
    points = whole.group.points()
    if not a.member.moved() | b.member.moved() <= set(points):
        raise PermcalcError("not_a_member", f"This equation moves points that {whole} does not.")
    found = _among(scope, whole, a.member.conjugators(b.member, points, compose=scope.compose))
    return _labelled(found, letter, equation, whole)


@operation("roots", "")
def roots(scope: Scope, power: Element, k: Word) -> Subset:
    whole = scope.required_home(power)
    if whole.names.is_additive:
        raise leaves.power_of_a_residue()
    found = _roots(scope, whole, member_of(whole, power), int(k.word))
    label = f"{ROOTS[int(k.word)]} roots of {power:operand} in {whole}"
    return replace(found, label=label, parent=whole, place=whole, names_its_place=True)


def _roots(scope: Scope, whole: GroupValue, power: Permutation, k: int) -> Subset:
    if not whole.group.is_small() and whole.group.is_abelian():
        factors = whole.group.decomposition()
        if power not in whole.group or (first := factors.root(power, k)) is None:
            return subset([], whole.names)
        others = factors.killed_by(k)
        found = subset((first * each for each in islice(others, limits.LISTING_ITEMS)), whole.names)
        return replace(found, count=others.order)
    if whole.group.is_small() or not whole.group.giant_index():
        return subset((each for each in scope.members(whole) if each**k == power), whole.names)
    if power not in whole.group:
        return subset([], whole.names)
    return _among(scope, whole, power.roots(k, whole.group.points()))


def _among(scope: Scope, whole: GroupValue, found: Solutions[Permutation]) -> Subset:
    """A formula counts those in Sₙ. Those in Aₙ are picked out one by one."""
    if whole.group.giant_index() == 1:
        scope.work.spend(min(found.count, limits.LISTING_ITEMS))
        return replace(subset(islice(found, limits.LISTING_ITEMS), whole.names), count=found.count)
    scope.work.spend(found.count * 5)
    return subset((each for each in found if each.sign() > 0), whole.names)
