"""The cycle types that occur among some members, and how many have each type or each order."""

from __future__ import annotations

import math
from collections import Counter

from permcalc.algebra.abelian.infinity import INFINITE, needs_a_finite_group
from permcalc.asking.meaning.scope import Scope, require_points_of
from permcalc.asking.meaning.values import GroupValue, Listing, Subset, Word
from permcalc.asking.operations.orders import giant_types, order_counts
from permcalc.asking.operations.table import operation, wrong_kinds

Lengths = tuple[int, ...]


def type_counts(scope: Scope, of: GroupValue | Subset) -> dict[Lengths, int]:
    require_points_of(of)
    whole = of if isinstance(of, GroupValue) else of.parent
    is_listed = isinstance(of, Subset) and len(of.members) == of.count
    if (
        whole
        and whole.group.giant_index()
        and not is_listed
        and (of is whole or of.operation in ("elements", "cycles"))
    ):
        counts = {
            tuple(length for length, count in reversed(parts) if length > 1 for _ in range(count)): size
            for parts, size in giant_types(whole)
        }
        # A large group's list of elements has one member of each type, unless it is the list of all.
        if isinstance(of, Subset) and of.count < whole.order:
            counts = {each: counts[each] for each in (tuple(x.cycle_type()) for x in of.members)}
        if sum(counts.values()) == (of.count if isinstance(of, Subset) else of.order):
            return dict(sorted(counts.items(), key=_by_points_moved))
    members = of.whole if isinstance(of, Subset) else scope.members(of)
    return dict(sorted(Counter(tuple(each.cycle_type()) for each in members).items(), key=_by_points_moved))


def _by_points_moved(row: tuple[Lengths, int]) -> tuple[int, Lengths]:
    return sum(row[0]), row[0]


def written_type(lengths: Lengths) -> str:
    return f"({', '.join(map(str, lengths or [1]))})"


@operation("cycle_types", "cycle types of the {0}")
def cycle_types(scope: Scope, of: GroupValue | Subset) -> Listing:
    found = [Word(written_type(each)) for each in type_counts(scope, of)]
    return Listing(found, len(found), label=f"cycle types of {of}" if isinstance(of, GroupValue) else "")


@operation("tally", "number of {0} of each {1}")
def tally(scope: Scope, of: Subset, by: Word) -> Listing:
    if of.count is INFINITE:
        needs_a_finite_group()
    if by.word == "cycle_type":
        rows = [f"{written_type(each)}: {count}" for each, count in type_counts(scope, of).items()]
    else:
        if of.parent and of.count == of.parent.order:
            counts = Counter(order_counts(scope, of.parent))
        elif len(of.members) == of.count:
            counts = Counter(each.order() for each in of.members)
        else:
            counts = Counter()
            for lengths, count in type_counts(scope, of).items():
                counts[math.lcm(*lengths)] += count
        rows = [f"{order}: {count}" for order, count in sorted(counts.items())]
    return Listing(list(map(Word, rows)), len(rows), sign="; ")


@operation("tally", "number of {0} of each {1}")
def tally_of_subgroups(scope: Scope, of: Listing, by: Word) -> Listing:
    orders = [each.order for each in of.values if isinstance(each, GroupValue)]
    if by.word != "order" or len(orders) < of.count:
        raise wrong_kinds("tally", [of], "members or subgroups, by their order")
    rows = [Word(f"{order}: {count}") for order, count in sorted(Counter(orders).items())]
    return Listing(rows, len(rows), sign="; ")
