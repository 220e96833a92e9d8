"""Orders, sizes, and the members that have a given order."""

from __future__ import annotations

import math
from collections.abc import Iterator

from permcalc import limits
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.primes import factorise
from permcalc.algebra.structure.partitions import CycleType, cycle_types, with_cycle_type
from permcalc.asking.operations.products import is_normalised
from permcalc.asking.operations.table import operation, wrong_kinds
from permcalc.asking.scope import Scope, require_points_of
from permcalc.asking.values import Condition, Element, GroupValue, Listing, Number, Subset, Word, numbers, subset
from permcalc.errors import PermcalcError
from permcalc.notation.elements.derived import Cosets


@operation("order size", "|{0}|")
def element_order(scope: Scope, g: Element) -> Number:
    return Number(g.member.order(), label=f"order of {g}" if isinstance(g.names, Cosets) else "")


@operation("order size count", "|{0}|")
def group_order(scope: Scope, group: GroupValue) -> Number:
    return Number(group.order)


@operation("order", "order of {0}")
def order_of_set(scope: Scope, members: Subset) -> Number:
    """The order of a coset is its order in the quotient."""
    if members.coset is None:
        return Number(members.count, label=f"|{members}|")
    g, subgroup, _ = members.coset
    if not is_normalised(scope, g, subgroup):
        message = f"{subgroup} is not normal, so its cosets form no group and {members} has no order."
        raise PermcalcError("not_normal", message, hint=f"For how many members it has, ask for |{members}|.")
    found = coset_order(g, subgroup)
    if found != members.count:
        scope.tell(f"Read this as the coset's order in the quotient. As a set, its size is {members.count}.")
    return Number(found)


def coset_order(g: Permutation, subgroup: GroupValue) -> int:
    order = g.order()
    for p in factorise(order):
        while order % p == 0 and g ** (order // p) in subgroup.group:
            order //= p
    return order


@operation("size", "|{0}|")
def size(scope: Scope, members: Subset) -> Number:
    is_coset = members.coset and is_normalised(scope, *members.coset[:2])
    if members.coset and is_coset and (order := coset_order(*members.coset[:2])) != members.count:
        scope.tell(
            f"Read |{members}| as the set's size. Its order in the quotient is {order}: for that, write “order of”."
        )
    return Number(members.count)


@operation("count order size", "number of {0}")
def count(scope: Scope, items: Subset | Listing) -> Number:
    return Number(items.count)


@operation("count", "")
def counted(scope: Scope, number: Number) -> Number:
    if number.operation not in ("colorings", "beads"):
        raise wrong_kinds("count", [number], "a set, a list or a group")
    return number


@operation("sign", "sign of {0}")
def sign(scope: Scope, g: Element) -> Number:
    require_points_of(g)
    return Number(g.member.sign())


@operation("cycle_type", "cycle type of {0}")
def cycle_type(scope: Scope, g: Element) -> Listing:
    require_points_of(g)
    return numbers(g.member.cycle_type())


@operation("each_order", "order of each element of {0}")
def each_order(scope: Scope, group: GroupValue) -> Listing:
    members = scope.members(group)
    rows = [Word(f"|{group.names.write(each)}| = {each.order()}") for each in members[: limits.LISTING_ITEMS]]
    return Listing(rows, len(members), stated=group)


def order_counts(scope: Scope, group: GroupValue) -> dict[int, int]:
    """Return how many members have each order. An abelian or symmetric group needs no list."""
    if group.group.is_abelian() and not group.group.is_small():
        factors = group.group.invariant_factors()
        return {order: _abelian_count(factors, order) for order in divisors(factors[-1])}
    scope.work.spend(min(group.order, limits.SMALL_GROUP_ELEMENTS))
    return group.group.order_counts()


def divisors(number: int) -> list[int]:
    found = [1]
    for p, exponent in factorise(number).items():
        if len(found) * (exponent + 1) > limits.SUBGROUPS:
            raise PermcalcError("limit_exceeded", f"{number} has more divisors than the limit of {limits.SUBGROUPS:,}.")
        found = [each * p**power for each in found for power in range(exponent + 1)]
    return sorted(found)


def _abelian_count(factors: list[int], order: int) -> int:
    """Members whose order divides d number the product of gcd(d, n) over the factors. Each prime counts apart."""

    def dividing(d: int) -> int:
        return math.prod(math.gcd(d, n) for n in factors)

    return math.prod(dividing(p**k) - dividing(p ** (k - 1)) for p, k in factorise(order).items())


@operation("orders", "orders of the elements of {0}")
def orders(scope: Scope, group: GroupValue) -> Listing:
    return numbers(sorted(order_counts(scope, group)), is_set=True)


@operation("largest_order", "largest order of an element of {0}")
def largest_order(scope: Scope, group: GroupValue) -> Number:
    return Number(max(order_counts(scope, group)))


@operation("exponent", "exponent of {0}")
def exponent(scope: Scope, group: GroupValue) -> Number:
    return Number(math.lcm(*order_counts(scope, group)))


@operation("elements", "")
def members(scope: Scope, of: Subset, parity: Word, *conditions: Condition) -> Subset:
    if not (parity.word or conditions):
        return of
    return _chosen(of, of.whole, parity, conditions)


@operation("elements", "")
def elements(scope: Scope, group: GroupValue, parity: Word, *conditions: Condition) -> Subset:
    if group.group.is_small():
        found = _chosen(group, scope.members(group), parity, conditions)
    else:
        found = _chosen(group, [], parity, conditions)
        found.members, found.count = _among_many(scope, group, parity.word.lower(), _order_in(conditions))
    found.stated = group
    return found


def _chosen(
    of: Subset | GroupValue, members: list[Permutation], parity: Word, conditions: tuple[Condition, ...]
) -> Subset:
    if parity.word:
        require_points_of(of)
        members = [each for each in members if (each.sign() > 0) == (parity.word.lower() == "even")]
    if (order := _order_in(conditions)) is not None:
        members = [each for each in members if each.order() == order]
    found = subset(members, of.names)
    found.label = f"{parity.word.lower()} elements of {'' if order is None else f'order {order} in '}{of}".lstrip()
    return found


def _order_in(conditions: tuple[Condition, ...]) -> int | None:
    if conditions[1:] or any(each.word != "order" for each in conditions):
        raise PermcalcError("not_notation", "Elements can be picked out by one order, as in “elements of order 4”.")
    return conditions[0].number if conditions else None


def _among_many(scope: Scope, group: GroupValue, parity: str, order: int | None) -> tuple[list[Permutation], int]:
    """Return a few of the members that fit, and how many do, without a list of the group."""
    if group.group.giant_index():
        kinds = [
            (each, size)
            for parts, size in giant_types(group)
            if order in (None, (each := with_cycle_type(parts, group.group.points())).order())
            and parity in ("", "even" if each.sign() > 0 else "odd")
        ]
        return [each for each, _ in kinds], sum(size for _, size in kinds)
    if parity:
        scope.members(group)
    return [], group.order if order is None else order_counts(scope, group).get(order, 0)


def giant_types(group: GroupValue) -> Iterator[tuple[CycleType, int]]:
    return cycle_types(len(group.group.points()), group.group.giant_index() or 1)


@operation("cycles", "{1}-cycles in {0}")
def cycles(scope: Scope, group: GroupValue, length: Word) -> Subset:
    require_points_of(group)
    n, k = len(group.group.points()), int(length.word)
    if k < 2:
        raise PermcalcError("not_notation", "A cycle that moves anything has a length of 2 or more.")
    if group.group.is_small() or not group.group.giant_index():
        found = subset(
            (each for each in scope.members(group) if len(each.moved()) == k and len(each.cycles()) == 1), group.names
        )
    elif k > n or (example := Permutation.cycle(*group.group.points()[:k])) not in group.group:
        found = subset([], group.names)
    else:
        found = Subset([example], group.names, math.perm(n, k) // k)
    found.stated = group
    return found


@operation("generators", "generators of {0}")
def generators(scope: Scope, group: GroupValue) -> Subset:
    """These are the members that generate the group alone."""
    order = group.order
    if not group.group.is_cyclic():
        scope.tell(
            f"No one member generates {group}, since it is not cyclic. Together these do: {group.by_generators}."
        )
        return Subset([], group.names, 0, stated=group)
    if not group.group.is_small():
        return Subset([], group.names, _abelian_count([order], order), stated=group)
    found = subset((each for each in scope.members(group) if each.order() == order), group.names)
    found.stated = group
    return found
