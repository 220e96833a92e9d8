"""The working for lists of subgroups."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from permcalc import limits
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.primes import divisors, factorise, factorised, is_prime, p_part, totient
from permcalc.algebra.structure.sylow import possible_sylow_counts
from permcalc.asking.meaning.values import Condition, GroupValue, Listing, Word, braced
from permcalc.teaching.working.groups.members import why_no_type
from permcalc.teaching.working.groups.table import BY_HAND, LINES, explains, is_giant, powers_word, raised, sides_of

_FEW_CLASSES = 5  # so that a student can try their unions


@explains()
def subgroups(value: Listing, group: GroupValue, words: Word, *conditions: Condition) -> Iterator[str]:
    order = next((each.number for each in conditions if each.word == "order"), None)
    by_order = list(_of_one_order(group, order)) if order else []
    by_adjective = [] if by_order else list(_of_one_kind(group, words.word.split()))
    sentence, *lines = by_order or by_adjective or _all_subgroups(group)
    is_narrowed = len(words.word.split()) > bool(by_adjective) or len(conditions) > bool(by_order)
    yield f"{sentence} Keep those that fit." if is_narrowed else sentence
    yield from lines
    found = [each for each in value.values if isinstance(each, GroupValue)]
    if value.count <= LINES:
        yield from (f"order {each.order}: {_both_ways(each)}" for each in found)
    elif len(found) == value.count:
        yield from (f"order {order}: {size} of them" for order, size in Counter(each.order for each in found).items())


def _of_one_order(group: GroupValue, order: int) -> Iterator[str]:
    """Yield nothing where this order has no short reason."""
    if group.order % order:
        yield f"By Lagrange's theorem a subgroup's order divides {group.order}, and {order} does not."
    elif order in (1, group.order):
        yield f"Only the {'trivial subgroup' if order == 1 else 'whole group'} has this order."
    elif group.group.is_cyclic() or group.order > BY_HAND:
        return
    elif is_prime(order):
        count = group.group.order_counts()[order]
        yield (
            f"A subgroup of prime order {order} is cyclic, and any member but the identity generates it. {group} has "
            f"{count} member{'s' * (count > 1)} of that order, so the subgroups number "
            f"{count} / {order - 1} = {count // (order - 1)}."
        )
    elif list((primes := factorise(order)).values()) == [1, 1] and max(primes) % min(primes) != 1:
        count = group.group.order_counts().get(order, 0)
        yield (
            f"Since {min(primes)} does not divide {max(primes)} - 1, a group of order {order} is cyclic, and has "
            f"φ({order}) generators. {group} has {count} members of that order, so the subgroups number "
            f"{count} / φ({order}) = {count // totient(order)}."
        )
        if not count and is_giant(group):
            yield why_no_type(group, order)
    elif group.order == 2 * order and len(squares := _squares(group)) > order:
        yield (
            f"A subgroup of order {order} would have index 2. It would be normal, with a quotient of order 2, and so "
            f"hold every square. But there are {len(squares)} different squares."
        )
        yield ", ".join(raised(group.names, each, 2) for each in squares.values())
    elif order == 4:
        fours = group.group.order_counts().get(4, 0)
        commuting = [(x, y) for x, y in combinations([x for x in group.members if x.order() == 2], 2) if x * y == y * x]
        pairs = len(commuting)
        yield (
            "A group of order 4 is cyclic, with two members of order 4, or else a Klein four-group, "
            "with three pairs of commuting members of order 2."
        )
        yield f"members of order 4: {fours}, so the cyclic ones number {fours} / 2 = {fours // 2}"
        yield f"commuting pairs of order 2: {pairs}, so the four-groups number {pairs} / 3 = {pairs // 3}"
        if 0 < pairs <= LINES:
            yield f"the pairs are {', '.join(braced(map(group.names.write, each)) for each in commuting)}"


def _squares(group: GroupValue) -> dict[Permutation, Permutation]:
    """Return each square, with the first member that gives it."""
    found: dict[Permutation, Permutation] = {}
    for each in group.members:
        found.setdefault(each**2, each)
    return found


def _of_one_kind(group: GroupValue, adjectives: list[str]) -> Iterator[str]:
    """Yield nothing where these adjectives have no short reason of their own."""
    whole, size = group.group, group.order
    if whole.is_cyclic() or size > BY_HAND or "maximal" in adjectives:
        return
    if "cyclic" in adjectives:
        yield "Each member generates a cyclic subgroup, and one of order d has φ(d) generators."
        for order, count in whole.order_counts().items():
            yield f"members of order {order}: {count}, giving {count} / φ({order}) = {count // totient(order)}"
    elif "normal" in adjectives and not whole.is_abelian() and len(whole.class_sizes()) <= _FEW_CLASSES:
        yield (
            f"A normal subgroup is a union of conjugacy classes that holds the identity, and its order divides {size}. "
            "Of such unions, those that are closed under the operation are the normal subgroups."
        )
        yield f"the classes have the sizes {', '.join(map(str, whole.class_sizes()))}"
        yield from _unions_of_classes(group)


def _unions_of_classes(group: GroupValue) -> Iterator[str]:
    """Try each union whose size is a proper divisor of the order."""
    classes = [each for each in group.group.conjugacy_classes() if each[0].moved()]
    for union in (x for count in range(1, len(classes)) for x in combinations(classes, count)):
        if group.order % (size := 1 + sum(map(len, union))) == 0:
            made = group.group.subgroup(*(x for each in union for x in each)).order()
            named = ", ".join(group.names.write(min(each, key=group.names.rank)) for each in union)
            outcome = "closed" if made == size else f"not closed, since it generates {made} members"
            yield f"with the classes of {named}: 1 + {' + '.join(str(len(each)) for each in union)} = {size}, {outcome}"


def _all_subgroups(group: GroupValue) -> Iterator[str]:
    whole, size = group.group, group.order
    if whole.is_cyclic():
        yield f"A cyclic group has just one subgroup for each divisor of its order, {size}."
    elif whole.is_abelian() and is_prime(p := math.isqrt(size)) and p * p == size:
        yield (
            f"By Lagrange's theorem any subgroup but the trivial one and the whole has order {p}. So it is a line: the "
            f"{powers_word(group.names)} of one member. Two lines share only the identity, so they number "
            f"({size} - 1) / ({p} - 1) = {p + 1}."
        )
    elif n := sides_of(group):
        yield (
            f"A subgroup's turns are <r^d>, for a divisor d of {n}. Its flips, if it has any, are one of the d "
            "cosets of <r^d> among the flips, since two flips multiply to a turn. "
            "So it is <r^d>, or else <r^d, r^i s> with 0 ≤ i < d."
        )
        steps = divisors(n)
        yield f"in all, {len(steps)} + ({' + '.join(map(str, steps))}) = {len(steps) + sum(steps)}"
    elif size <= BY_HAND and all(reasons := [list(_of_one_order(group, each)) for each in divisors(size)[1:-1]]):
        yield (
            f"By Lagrange's theorem a subgroup's order divides {size}. "
            "Besides the trivial subgroup and the whole group, take each divisor in turn."
        )
        yield from (line for reason in reasons for line in reason)
    else:
        yield f"A search found the subgroups. By Lagrange's theorem their orders divide {size}."


def _both_ways(group: GroupValue) -> str:
    return f"{group.by_generators} = {group.by_members}" if group.order <= LINES else group.by_generators


@explains()
def sylow(value: Listing, group: GroupValue, word: Word) -> Iterator[str]:
    p = int(word.word)
    size = p_part(group.order, p)
    rest = group.order // size
    powers = factorised(group.order, " · ")
    yield (
        f"The group's order is {group.order} = {powers}, so each has order {size}. Their number divides {rest}, "
        f"and is 1 mod {p}."
    )
    allowed = possible_sylow_counts(rest, p) if rest <= limits.EVALUATION_STEPS else []
    if allowed:
        yield f"that allows {', '.join(map(str, allowed))}"
    if len(allowed) != 1:
        normalizer_order = group.order // value.count
        yield (
            f"a search found one, whose normaliser has order {normalizer_order}: "
            f"so there are {group.order} / {normalizer_order} = {value.count}"
        )
    if value.count <= LINES:
        yield from (_both_ways(each) for each in value.values if isinstance(each, GroupValue))
