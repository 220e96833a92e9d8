"""Counts of elements by class and by order. Sₙ, Aₙ and abelian groups need no list for them."""

from __future__ import annotations

import math
from collections import Counter

from permcalc import limits
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.structure import partitions


def _index_for_partitions(group: PackedGroup) -> int | None:
    return group.giant_index() if group.degree <= limits.PARTITION_DEGREE else None


def class_sizes(group: PackedGroup) -> list[int]:
    if index := _index_for_partitions(group):
        return partitions.class_sizes(group.degree, index)
    return sorted(map(len, group.conjugacy_classes))


def order_counts(group: PackedGroup) -> dict[int, int]:
    counts: Counter[int] = Counter()
    if index := _index_for_partitions(group):
        for parts, size in partitions.cycle_types(group.degree, index):
            counts[math.lcm(*(length for length, _ in parts))] += size
    else:
        for members in group.conjugacy_classes:
            counts[packed.order(members.packed[0])] += len(members)
    return dict(sorted(counts.items()))


def class_of(group: PackedGroup, member: Permutation, most: int) -> list[Permutation]:
    """Return a member's class, or at least `most` of it."""
    found = packed.orbit(group.labels.pack(member), group.few_generators, packed.conjugate, most)
    return list(map(group.labels.unpack, found))


def in_order_of(members: Elements, classes: list[Elements]) -> list[Elements]:
    """Arrange the classes, and each one's own members, as they come in a list of all."""
    class_of = {x: each.packed for each in classes for x in each.packed}
    return members.partition(class_of.__getitem__)
