"""Orders, sizes, and the members that have a given order."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.structure.partitions import CycleType, cycle_count, cycle_types, with_cycle_type
from permcalc.asking.meaning.inclusion import members_of
from permcalc.asking.meaning.leaves import named
from permcalc.asking.meaning.scope import Scope, require_points_of
from permcalc.asking.meaning.values import (
    Condition,
    Count,
    Element,
    GroupName,
    GroupValue,
    Listing,
    Number,
    Subset,
    Value,
    Word,
    home_of,
    numbers,
    subset,
)
from permcalc.asking.operations.products import is_normalised
from permcalc.asking.operations.table import operation, perform, wrong_kinds
from permcalc.errors import PermcalcError
from permcalc.notation.elements.derived import Cosets


@operation("order size", "|{0}|")
def element_order(scope: Scope, g: Element) -> Number:
    return Number(g.member.order(), label=f"order of {g}" if isinstance(g.names, Cosets) else "")


@operation("order size count cardinality", "|{0}|")
def group_order(scope: Scope, group: GroupValue) -> Number:
    return Number(group.order)


@operation("order", "order of {0}")
def order_of_set(scope: Scope, members: Subset) -> Value:
    """The order of a coset is its order in the quotient."""
    if members.is_plural:
        return perform("sizes", scope, [members])
    if members.operation == "preimage" and members.count == 1:
        message = f"{members} could be a set of one member, or that member."
        raise PermcalcError("ambiguous", message, hint=f"For the member, ask for the order of {members.items[0]}.")
    if members.coset is None:
        return Number(members.count, label=f"|{members}|")
    found = _order_in_the_quotient(scope, members)
    if float(found) != members.count:
        scope.tell(f"Read this as the coset's order in the quotient. As a set, its size is {members.count}.")
    return Number(found)


def _order_in_the_quotient(scope: Scope, members: Subset) -> int:
    assert members.coset
    g, subgroup, _ = members.coset
    if not has_order(scope, members):
        message = f"{subgroup} is not normal, so its cosets form no group and {members} has no order."
        raise PermcalcError("not_normal", message, hint=f"For how many members it has, ask for |{members}|.")
    return subgroup.group._packed.coset_order(g)


def has_order(scope: Scope, members: Subset) -> bool:
    """Say whether a set is a coset of a subgroup that is normal in the group, or else in what the two generate."""
    if members.coset is None:
        return False
    g, subgroup, _ = members.coset
    home = members.parent or scope.group or subgroup.parent
    return all(is_normalised(each, subgroup) for each in (g, *(home.group.generators if home else ())))


@operation("size", "|{0}|")
def size(scope: Scope, members: Subset) -> Number:
    if has_order(scope, members) and float(order := _order_in_the_quotient(scope, members)) != members.count:
        scope.tell(
            f"Read |{members}| as the set's size. Its order in the quotient is {order}: for that, write “order of”."
        )
    return Number(members.count)


@operation("count size", "number of {0}")
def count(scope: Scope, items: Subset | Listing) -> Number:
    return Number(items.count)


@operation("cardinality", "")
def cardinality(scope: Scope, members: Subset) -> Value:
    return perform("count", scope, [members])


@operation("order", "")
def orders_of_cosets(scope: Scope, items: Listing) -> Value:
    if not (items.is_plural or items.is_set):
        return perform("sizes", scope, [items])
    cosets = [each for each in items.values if isinstance(each, Subset) and each.coset]
    if not (items.is_plural and cosets) or len(cosets) < items.count:
        return perform("cardinality", scope, [items])
    found = [_order_in_the_quotient(scope, replace(each, label=each.text)) for each in cosets]
    return replace(numbers(found), label=f"orders of the {items}")


@operation("cardinality", "")
def order_of_each(scope: Scope, items: Listing) -> Value:
    """“The order of the Sylow 2-subgroups” is that of each, and not how many they are."""
    if not items.is_plural:
        return perform("count", scope, [items])
    found = perform("sizes", scope, [items])
    if isinstance(found, Listing) and len(set(found.items)) == 1:
        return Number(int(found.items[0]), label=f"size of each of the {items}")
    return found


@operation("sizes", "sizes of the {0}")
def sizes(scope: Scope, items: Listing) -> Listing:
    """Many subgroups share an order, so each order is given once. The parts of a partition are all given."""
    are_alike = items.operation in ("sylow", "conjugates")
    if len(items.values) < items.count and not (are_alike and items.values):
        raise PermcalcError("limit_exceeded", f"The {items} are too many to go through.")
    found = []
    for each in items.values:
        group = named(scope, each.word) if isinstance(each, GroupName) else each
        if not isinstance(group, GroupValue | Subset | Listing):
            raise wrong_kinds("sizes", [items], "a list of groups or of sets")
        found.append(group.order if isinstance(group, GroupValue) else group.count)
    are_subgroups = are_alike or items.operation == "subgroups"
    listed = numbers(sorted(set(found)), is_set=True) if are_subgroups else numbers(found)
    return listed if items.is_plural else replace(listed, label=f"orders of the {items}")


@operation("possible", "")
def possible(scope: Scope, items: Subset | Listing, measure: Word) -> Listing:
    if isinstance(items, Subset) and measure.word == "order":
        found = {each.order() for each in items.whole}
    elif isinstance(items, Listing) and not (items.operation == "cosets" and measure.word == "order"):
        found = set(map(int, sizes(scope, items).items))
    else:
        raise wrong_kinds("possible", [items], "members, subgroups or classes")
    label = f"possible {'orders' if measure.word == 'order' else 'sizes'} of {items}"
    return replace(numbers(sorted(found), is_set=True), label=label)


@operation("extreme", "")
def extreme(scope: Scope, found: Listing, which: Word) -> Number:
    if not found.count:
        raise PermcalcError("out_of_place", f"There are no {found}.")
    return Number(int(found.values[-1 if which.word == "largest" else 0].text), label=f"{which.word} {found}")


@operation("sizes", "")
def orders_of_members(scope: Scope, members: Subset) -> Listing:
    rows = [Word(f"|{members.names.write(each)}| = {each.order()}") for each in members.whole[: limits.LISTING_ITEMS]]
    return Listing(rows, members.count, label=f"order of each of {members}", parent=members.parent or members.place)


@operation("count", "")
def counted(scope: Scope, number: Number) -> Number:
    if not isinstance(number, Count):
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


@operation("as_cycles", "{0} in cycle notation")
def as_cycles(scope: Scope, value: Value) -> Value:
    """Write members as cycles, where the group has names of its own for them."""
    holder = value if isinstance(value, Element | Subset | GroupValue) else value.parent or value.place
    if holder is None or holder.names.writes_cycles:
        return value
    if not isinstance(value, Element | Subset | GroupValue):
        raise wrong_kinds("as_cycles", [value], "an element, a set or a group")
    require_points_of(value)
    if isinstance(value, Element):
        return Element(value.member, scope.work.plain, parent=value.parent)
    return replace(subset(members_of(scope, value), scope.work.plain), parent=home_of(value))


@operation("each_order", "order of each element of {0}")
def each_order(scope: Scope, group: GroupValue) -> Listing:
    members = scope.members(group)
    rows = [Word(f"|{group.names.write(each)}| = {each.order()}") for each in members[: limits.LISTING_ITEMS]]
    return Listing(rows, len(members), parent=group)


def order_counts(scope: Scope, group: GroupValue) -> dict[int, int]:
    if not group.group.is_abelian():
        scope.work.spend(min(group.order, limits.SMALL_GROUP_ELEMENTS))
    return group.group.order_counts()


@operation("orders", "possible orders of the elements of {0}")
def orders(scope: Scope, group: GroupValue) -> Listing:
    return numbers(sorted(order_counts(scope, group)), is_set=True)


@operation("largest_order", "largest order of an element of {0}")
def largest_order(scope: Scope, group: GroupValue) -> Number:
    return exponent(scope, group) if group.group.is_abelian() else Number(max(order_counts(scope, group)))


@operation("exponent", "exponent of {0}")
def exponent(scope: Scope, group: GroupValue) -> Number:
    if group.group.is_abelian():
        return Number(group.group.decomposition().exponent)
    return Number(math.lcm(*order_counts(scope, group)))


@operation("elements", "")
def members(scope: Scope, of: Subset, parity: Word, *conditions: Condition) -> Subset:
    if not (parity.word or conditions):
        return replace(of, label=f"elements of {of:operand}", short="", coset=None)
    found = subset(filter(picker(of, parity, conditions), of.whole), of.names)
    return replace(found, label=_label(of, parity, conditions), parent=of.parent)


@operation("elements", "")
def elements(scope: Scope, group: GroupValue, parity: Word, *conditions: Condition) -> Subset:
    whole, fits = group.group, picker(group, parity, conditions)
    order = next((each.number for each in conditions if each.word == "order"), None)
    if len(conditions) == 1 and not parity.word and conditions[0].word.startswith("order") and whole.is_abelian():
        found = _in_abelian(scope, group, conditions[0])
    elif whole.giant_index() and not whole.is_small() and (parity.word or conditions):
        examples = [(with_cycle_type(parts, whole.points()), size) for parts, size in giant_types(group)]
        scope.work.spend(5 * len(examples))
        kept = [(each, size) for each, size in examples if fits(each)]
        found = Subset([each for each, _ in kept], group.names, sum(size for _, size in kept))
    elif whole.is_small() or parity.word or len(conditions) > bool(order):
        found = subset(filter(fits, scope.members(group)), group.names)
    elif order is None:
        found = Subset([Permutation()], group.names, group.order)
    else:
        found = Subset([], group.names, order_counts(scope, group).get(order, 0))
    return replace(found, label=_label(group, parity, conditions), parent=group)


def picker(of: Subset | GroupValue, parity: Word, conditions: Sequence[Condition]) -> Callable[[Permutation], bool]:
    """Return the test that a member must pass."""
    if any(each.word not in ("order", "order dividing", "cycle type") for each in conditions):
        raise PermcalcError("not_notation", "Elements are picked out by their order, parity or cycle type.")
    if parity.word or any(each.word == "cycle type" for each in conditions):
        require_points_of(of)

    def fits(g: Permutation) -> bool:
        if parity.word and (g.sign() > 0) != (parity.word.lower() == "even"):
            return False
        return all(_meets(g, each) for each in conditions)

    return fits


def _meets(g: Permutation, condition: Condition) -> bool:
    if condition.word == "cycle type":
        return condition.bound is not None and numbers(g.cycle_type()).text == condition.bound.text
    return condition.number == g.order() if condition.word == "order" else condition.number % g.order() == 0


def _label(of: Value, parity: Word, conditions: Sequence[Condition]) -> str:
    narrowed = " of ".join(
        f"cycle type ({each.bound.text.replace('none', '1')})"
        if each.word == "cycle type"
        else f"{each.word} {each.bound.text}"
        for each in conditions
        if each.bound
    )
    return f"{parity.word} elements of {of:operand}{f' of {narrowed}' if narrowed else ''}".lstrip()


def _in_abelian(scope: Scope, group: GroupValue, condition: Condition) -> Subset:
    """These come from the cyclic factors, so the group's other members need not be listed."""
    factors, order = group.group.decomposition(), condition.number
    if condition.word == "order":
        count, found = factors.count_elements(order), factors.elements(order, _listed(group))
    else:
        count, found = factors.killed_by(order).order, list(islice(factors.killed_by(order), _listed(group)))
    scope.work.spend(len(found))
    return replace(subset(found, group.names), count=count)


def _listed(group: GroupValue) -> int:
    """A further condition may need them all, where they are few enough to test."""
    return limits.SMALL_GROUP_ELEMENTS if group.group.is_small() else limits.LISTING_ITEMS


def giant_types(group: GroupValue) -> Iterator[tuple[CycleType, int]]:
    if len(group.group.points()) > limits.PARTITION_DEGREE:
        message = f"This goes through the cycle types, on up to the limit of {limits.PARTITION_DEGREE} points."
        raise PermcalcError("limit_exceeded", message)
    return cycle_types(len(group.group.points()), group.group.giant_index() or 1)


@operation("cycles", "{1}-cycles of {0:operand}")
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
        found = Subset([example], group.names, cycle_count(n, k))
    found.parent = group
    return found


@operation("generators", "generators of {0}")
def generators(scope: Scope, group: GroupValue) -> Subset:
    """These are the members that generate the group alone."""
    if not group.group.is_cyclic():
        return Subset([], group.names, 0, label=f"all generators of {group}", parent=group)
    if group.order is INFINITE:
        return replace(subset([g := group.generators[0], g.inverse()], group.names), parent=group)
    return replace(_in_abelian(scope, group, Condition("order", Number(group.order))), parent=group)


@operation("generating_set", "a generating set of {0}")
def generating_set(scope: Scope, group: GroupValue) -> Subset:
    """None of its members can be left out."""
    kept = list(group.generators)
    for each in group.generators if kept[2:] else ():
        if each in group.group.subgroup(x for x in kept if x != each):
            kept.remove(each)
    return replace(subset(kept, group.names), parent=group)
