"""Conjugacy classes by a member and a size, and the counts of elements by order. None needs a list of elements."""

from __future__ import annotations

import math
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from permcalc import limits
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.structure import class_search, partitions, subgroups


class ConjugacyClass(NamedTuple):
    representative: Permutation
    size: int
    order: int  # of its members


def _index_for_partitions(group: PackedGroup) -> int | None:
    return group.giant_index() if group.degree <= limits.PARTITION_DEGREE else None


def of_a_large_group(group: PackedGroup) -> list[ConjugacyClass]:
    """Return the classes by their members' orders, and then by their sizes."""
    if index := _index_for_partitions(group):
        found = list(partitions.classes(group.labels.points, index))
    elif group.giant_index() or subgroups.centre(group).order() > limits.CLASSES:
        raise class_search.too_many_classes()
    else:
        found = [(group.labels.unpack(each), size) for each, size in class_search.classes(group.tree)]
    return sorted((ConjugacyClass(x, size, x.order()) for x, size in found), key=lambda each: (each.order, each.size))


def class_sizes(group: PackedGroup) -> list[int] | None:
    """Return None where the classes must be searched for."""
    if index := _index_for_partitions(group):
        return partitions.class_sizes(group.degree, index)
    return sorted(map(len, group.conjugacy_classes)) if group.is_small() else None


def order_counts(group: PackedGroup) -> dict[int, int] | None:
    """Return None where the classes must be searched for."""
    counts: Counter[int] = Counter()
    if index := _index_for_partitions(group):
        for parts, size in partitions.cycle_types(group.degree, index):
            counts[math.lcm(*(length for length, _ in parts))] += size
    elif group.is_small():
        for members in group.conjugacy_classes:
            counts[packed.order(members.packed[0])] += len(members)
    return dict(sorted(counts.items())) or None


def by_order(found: list[ConjugacyClass]) -> dict[int, int]:
    """The classes stand by their members' orders."""
    return {order: sum(each.size for each in run) for order, run in groupby(found, lambda each: each.order)}


def class_of(group: PackedGroup, member: Permutation, most: int) -> list[Permutation]:
    """Return a member's class, or at least `most` of it."""
    found = packed.orbit(group.labels.pack(member), group.few_generators, packed.conjugate, most)
    return list(map(group.labels.unpack, found))


def in_order_of(members: Elements, classes: list[Elements]) -> list[Elements]:
    """Arrange the classes, and each one's own members, as they come in a list of all."""
    class_of = {x: each.packed for each in classes for x in each.packed}
    return members.partition(class_of.__getitem__)
