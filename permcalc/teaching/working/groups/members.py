"""The working for members: their products and their orders."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate

from permcalc import limits
from permcalc.algebra.abelian.formulas import name as cyclic_product
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation, product
from permcalc.algebra.primes import coprime_to, factorise, totient
from permcalc.algebra.structure.partitions import cycle_types, with_cycle_type
from permcalc.asking.meaning.leaves import typed_representative
from permcalc.asking.meaning.values import Condition, Element, GroupValue, Listing, Number, Subset, Value, Word, tight
from permcalc.asking.operations.orders import giant_types, picker
from permcalc.notation.elements.derived import Cosets
from permcalc.notation.elements.dihedral import TurnsAndFlips
from permcalc.notation.elements.integers import Integers
from permcalc.notation.elements.residues import Residues
from permcalc.notation.elements.tuples import Tuples
from permcalc.notation.evaluate import Evaluator
from permcalc.notation.tree import Commutator, Product, Raised, inner
from permcalc.teaching.working import properties
from permcalc.teaching.working.groups.commuting import relabellings
from permcalc.teaching.working.groups.table import BY_HAND, LINES, explains, is_giant, multiplied, powers_word, raised


def _rule(names: Notation) -> str:
    if isinstance(names, Residues):
        return f"{'Add' if names.is_additive else 'Multiply'}, and reduce mod {names.whole.n}."
    if isinstance(names, Integers):
        return "Add the numbers."
    if isinstance(names, Tuples):
        return "Work in each factor by itself."
    if isinstance(names, Cosets):
        return f"{'Add' if names.is_additive else 'Multiply'} a member of each coset, and take the coset of the result."
    if isinstance(names, TurnsAndFlips) and {"r", "s"} <= names.letters.keys():
        return f"Use r^{names['r'].order()} = I, s^2 = I and s r = r^-1 s."
    return "Multiply in the group, one factor at a time."


def one_at_a_time(names: Notation, factors: list[Permutation]) -> Iterator[str]:
    yield _rule(names)
    if all(map(names.can_write, factors)):
        so_far = accumulate(factors, lambda x, y: product([x, y], names.compose))
        yield from (multiplied(names, x, y) for x, y in zip(so_far, factors[1:], strict=False))


def _power(names: Notation, g: Permutation, exponent: int) -> Iterator[str]:
    if exponent == -1:
        yield f"This undoes {names.write(g)}: {multiplied(names, g, g.inverse())}."
    elif g.order() is INFINITE:
        yield f"Multiply each number by {exponent}."
    else:
        yield (
            f"{names.write(g)} has order {g.order()}, so only {exponent} mod {g.order()} = {exponent % g.order()} "
            "matters."
        )
        yield raised(names, g, exponent % g.order())


@explains()
def leaf(value: Element, *_: Value) -> Iterator[str]:
    if value.read is None or value.read[0].definitions:
        return
    tree, evaluator = inner(value.read[0].tree), Evaluator(value.names.compose, value.read[1])
    if isinstance(tree, Product):
        yield from one_at_a_time(value.names, list(map(evaluator.value, tree.factors)))
    elif isinstance(tree, Commutator):
        x, y = evaluator.value(tree.x), evaluator.value(tree.y)
        yield from one_at_a_time(value.names, [x, y, x.inverse(), y.inverse()])
    elif isinstance(tree, Raised) and len(tree.exponents) == 1 and isinstance(tree.exponents[0], int):
        base = evaluator.value(tree.base)
        yield from _power(value.names, base, tree.exponents[0]) if value.names.can_write(base) else ()


@explains()
def power(value: Element, base: Element, exponent: Word) -> Iterator[str]:
    return _power(base.names, base.member, int(exponent.word))


@explains()
def commutator(value: Element, x: Element, y: Element) -> Iterator[str]:
    yield "The commutator [x, y] is x y x⁻¹ y⁻¹."
    yield multiplied(value.names, x.member, y.member, x.member.inverse(), y.member.inverse())


@explains()
def identity(value: Element, group: GroupValue) -> Iterator[str]:
    yield "It changes no member that it is combined with."


@explains("sum_of_numbers", "ratio")
def product_of_numbers(value: Number, *terms: Number) -> Iterator[str]:
    sign = {"ratio": " / ", "sum_of_numbers": " + "}.get(value.operation, " · ")
    yield f"That is {sign.join(each.text for each in terms)}."


@explains()
def element_order(value: Number, g: Element) -> Iterator[str]:
    if not isinstance(g.names, Cosets) or g.member == IDENTITY:
        yield from _order(g.names, g.member)
        return
    parent, x = g.names.parent, typed_representative(g, g.names)
    yield f"Take {powers_word(parent)} of {parent.write(x)} until one lies in {g.names.symbol}."
    yield from until_inside(parent, x, value.number, g.names.symbol)


def _order(names: Notation, g: Permutation) -> Iterator[str]:
    order = g.order()
    if order == 1:
        yield "This is the identity."
    elif order is INFINITE:
        yield "It has a part in Z that is not 0, and no positive multiple of that is 0."
    elif isinstance(names, Tuples):
        parts = [names.whole.part(g, at) for at in range(len(names.factors))]
        yield (
            "A tuple's order is the least common multiple of its parts' orders: "
            f"lcm({', '.join(str(each.order()) for each in parts)}) = {order}."
        )
        for factor, part in zip(names.factors, parts, strict=True):
            yield f"|{factor.write(part)}| = {_by_gcd(factor, part) or part.order()}"
    elif formula := _by_gcd(names, g):
        yield f"In Zn, the order of k is n / gcd(k, n). Here that is {formula}."
    elif names.writes_cycles:
        yield properties.reasons(g, None)["order"]
    elif len(names.letters) == 1 and (k := _exponent(names, g)):
        ((letter, a),) = names.letters.items()
        yield (
            f"The order of {letter}^k is |{letter}| / gcd(k, |{letter}|). Here that is {a.order()} / gcd({k}, "
            f"{a.order()}) = {order}."
        )
    elif order > LINES:
        yield f"Its order divides {order}, and divides none of the largest divisors of that."
        yield from (raised(names, g, k) for k in (order, *(order // p for p in factorise(order))))
    else:
        yield f"Take its {powers_word(names)} until the identity comes."
        yield from (raised(names, g, k) for k in range(1, order + 1))


def _exponent(names: Notation, g: Permutation) -> str:
    return names.write(g).partition("^")[2]


def _by_gcd(names: Notation, g: Permutation) -> str | None:
    if isinstance(names, Residues) and names.is_additive:
        return f"{names.whole.n} / gcd({names.write(g)}, {names.whole.n}) = {g.order()}"
    return None


def until_inside(names: Notation, g: Permutation, order: int, subgroup: str) -> Iterator[str]:
    """Where there are too many to show, the order's largest divisors are enough to check it."""
    if order is INFINITE:
        yield f"none does, since {names.write(g)} is no rational combination of the generators of {subgroup}"
        return
    tried = range(1, order + 1) if order <= LINES else [*sorted(order // p for p in factorise(order)), order]
    yield from (f"{raised(names, g, k)} {'∈' if k == order else '∉'} {subgroup}" for k in tried)


@explains()
def sign(value: Number, g: Element) -> Iterator[str]:
    yield properties.reasons(g.member, None)["sign"]


@explains()
def cycle_type(value: Listing, g: Element) -> Iterator[str]:
    yield f"{properties.reasons(g.member, None)['cycle_type']} They are {g.member}."


@explains()
def as_cycles(value: Value, of: Value) -> Iterator[str]:
    yield "Follow each point until it comes back."


@explains("size")
def count(value: Number, of: Subset | Listing) -> Iterator[str]:
    yield "Count them." if of.count <= BY_HAND else "They were counted without a full list."


@explains("order_of_each", "orders_of_members")
def sizes(value: Value, of: Subset | Listing) -> Iterator[str]:
    yield (
        "Count the members of each."
        if isinstance(of, Listing)
        else f"Take the {powers_word(of.names)} of each until the identity comes."
    )


@explains("orders", "largest_order", "exponent")
def each_order(value: Value, group: GroupValue) -> Iterator[str]:
    ending = {"exponent": " The exponent is the least common multiple of the orders."}.get(value.operation, "")
    if value.operation != "each_order" and is_giant(group):
        yield (
            "An order is the least common multiple of the cycle lengths, so go through the cycle types. "
            f"One is shown for each order that occurs.{ending}"
        )
        examples = {
            (each := with_cycle_type(parts, group.group.points())).order(): each for parts, _ in giant_types(group)
        }
        yield from (f"|{examples[order]}| = {order}" for order in sorted(examples, reverse=True))
    elif value.operation != "each_order" and group.group.is_abelian():
        factors = group.group.invariant_factors() or [1]
        name = cyclic_product(factors)
        orders = (
            f"the orders are the divisors of {factors[-1]}.{ending}"
            if factors[-1]
            else "it has members of infinite order."
        )
        yield f"This abelian group is {name}, so {orders}"
    elif group.group.is_small():
        yield f"A search took the {powers_word(group.names)} of each member until the identity came.{ending}"
        for order, size in group.group.order_counts().items():
            found = [group.names.write(each) for each in group.members[: limits.LISTING_ITEMS] if each.order() == order]
            yield f"order {order}: {', '.join(found) if size == len(found) <= LINES else f'{size} members'}"


@explains("members")
def elements(value: Subset, of: GroupValue | Subset, parity: Word, *conditions: Condition) -> Iterator[str]:
    names = of.names
    if not (parity.word or conditions):
        if isinstance(names, Residues) and not names.is_additive and of.operation == "group":
            yield f"These are the residues that share no factor with {names.whole.n}."
        elif of.operation == "group":
            yield "These are all its members."
    elif isinstance(of, GroupValue) and is_giant(of) and conditions:
        yield from _by_cycle_type(of, picker(of, parity, conditions))
        if not value.count and not parity.word and [each.word for each in conditions] == ["order"]:
            yield why_no_type(of, conditions[0].number)
    elif isinstance(names, Tuples) and value.members and len(value.members) == value.count:
        yield from _by_parts(names, value.members)
    elif isinstance(names, Residues) and names.is_additive and conditions:
        yield (
            f"The order of k is {names.whole.n} / gcd(k, {names.whole.n}). "
            f"Keep each k for which that is {conditions[0].number}."
        )
    elif isinstance(of, GroupValue) and not of.group.is_small():
        yield "Conjugates have the same order, so add up the sizes of the conjugacy classes that fit."
    else:
        yield "A search went through the members, and kept those that fit."
        yield from (f"|{names.write(each)}| = {each.order()}" for each in value.members if conditions)


def _by_parts(names: Tuples, members: list[Permutation]) -> Iterator[str]:
    are_cyclic = all(isinstance(each, Residues) and each.is_additive for each in names.factors)
    hint = " A cyclic group has φ(d) members of each order d that divides its own." if are_cyclic else ""
    yield f"A tuple's order is the least common multiple of its parts' orders, so sort the tuples by those.{hint}"
    kinds = Counter(tuple(names.whole.part(x, at).order() for at in range(len(names.factors))) for x in members)
    for kind, size in sorted(kinds.items()):
        # In a subgroup, not every choice of parts need be there.
        is_every_choice = are_cyclic and size == math.prod(map(totient, kind))
        formula = f"{' · '.join(f'φ({each})' for each in kind)} = " if is_every_choice else ""
        yield f"parts of orders {', '.join(map(str, kind))}: {formula}{size}"


def why_no_type(group: GroupValue, order: int) -> str:
    """Say why Sₙ or Aₙ has no member of some order."""
    lengths = [p**k for p, k in factorise(order).items()]
    if sum(lengths) > len(group.group.points()):
        total = " + ".join(map(str, lengths)) + f" = {sum(lengths)}" * (len(lengths) > 1)
        return f"order {order} moves the fewest points with one cycle for each prime power, and that takes {total}"
    every = (with_cycle_type(parts, group.group.points()) for parts, _ in cycle_types(len(group.group.points()), 1))
    odd = [str(each) for each in every if each.order() == order]
    return f"order {order} needs cycles like {' or '.join(odd)}, and that is odd" if odd else f"no order is {order}"


def _by_cycle_type(group: GroupValue, fits: Callable[[Permutation], bool]) -> Iterator[str]:
    points = group.group.points()
    kinds = [(x, size) for parts, size in giant_types(group) if fits(x := with_cycle_type(parts, points))]
    start = "An order is the least common multiple of the cycle lengths, so it depends only on the cycle type."
    if group.group.giant_index() == 2:
        start += " A type is even where it has an even number of cycles of even length."
    if not kinds:
        yield f"{start} No type in {group} fits."
        return
    yield (
        f"{start} To count a type that fits, write the points into its brackets in {len(points)}! ways. Divide by the "
        "places at which each cycle can start, and by the orderings of equally long cycles and of the fixed points."
    )
    for x, size in kinds:
        yield f"like {x}: {len(points)}! / {tight(relabellings(x, len(points))[0])} = {size}"
    if kinds[1:]:
        yield f"in all, {' + '.join(str(size) for _, size in kinds)} = {sum(size for _, size in kinds)}"


@explains()
def cycles(value: Subset, group: GroupValue, length: Word) -> Iterator[str]:
    n, k = len(group.group.points()), int(length.word)
    if group.group.giant_index() and value.count:
        yield (
            f"Choose the points in order, and divide by the {k} places at which a cycle can start: "
            f"{math.perm(n, k)} / {k} = {value.count}."
        )
    else:
        yield "A search went through the members, and kept those that are one cycle of this length."


@explains()
def generators(value: Subset, group: GroupValue) -> Iterator[str]:
    names, n = group.names, group.order
    if not value.count:
        yield (
            f"No member has order {n}, so the group is not cyclic."
            if n is not INFINITE
            else f"{group.name} is not cyclic."
        )
    elif n is INFINITE:
        yield "An infinite cyclic group is generated only by one member and its inverse."
    elif isinstance(names, Residues) and names.is_additive and n == names.whole.n:
        yield f"k generates Z{n} just where gcd(k, {n}) = 1. There are φ({n}) = {value.count} such k."
    else:
        g = (group.generators or [Permutation()])[0]
        yield (
            f"{names.write(g)} has order {n}. The generators are its k-th {powers_word(names)} with gcd(k, {n}) = 1: "
            f"there are φ({n}) = {value.count}."
        )
        yield from (raised(names, g, k) for k in coprime_to(n))


@explains()
def generating_set(value: Subset, group: GroupValue) -> Iterator[str]:
    yield f"A search found these, whose products give all {group.order} members. Other sets would do as well."


@explains()
def orders_of_cosets(value: Listing, cosets: Listing) -> Iterator[str]:
    yield "The order of gH in the quotient is the least k for which the k-th power of g lies in H."
    yield from (f"{each} has order {order}" for each, order in zip(cosets.items, value.items, strict=True))


@explains()
def those(value: Subset | Listing, among: Subset | Listing) -> Iterator[str]:
    yield f"Test each of the {among.count} in turn, and keep the {value.count} of which this is true."


@explains()
def possible(value: Listing, items: Subset | Listing, _: Word) -> Iterator[str]:
    yield f"Go through the {items.count}, and give each number once."


@explains()
def extreme(value: Number, found: Listing, which: Word) -> Iterator[str]:
    yield f"Take the {which.word} of {found.text}."


@explains()
def point_image(value: Number, g: Element, point: Number) -> Iterator[str]:
    yield f"Find {point.text} in {g.member}, and take the next point of its cycle. A point in no cycle stays."
