"""What the orders of an abelian group's cyclic factors say of it. An order of 0 stands for Z."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.primes import p_part
from permcalc.errors import PermcalcError


def name(orders: Sequence[int]) -> str:
    """
    >>> name([2, 30, 0]), name([])
    ('C2 × C30 × Z', 'C1')
    """
    return " × ".join(f"C{each}" if each else "Z" for each in orders) or "C1"


def killed_by(orders: Sequence[int], times: int) -> int:
    """Return how many members have an order that divides a number."""
    return math.prod(math.gcd(times, each) for each in orders if each)


def of_prime_power_order(orders: Sequence[int], p: int, exponent: int) -> int:
    return killed_by(orders, p**exponent) - killed_by(orders, p ** (exponent - 1)) if exponent else 1


def homomorphisms(source: Sequence[int], target: Sequence[int]) -> int:
    """Each generator may go to any member whose order divides its own."""
    if 0 in source and 0 in target:
        return INFINITE
    return math.prod(killed_by(target, each) for each in source)


def p_subgroups(orders: Sequence[int], p: int, exponent: int | None = None) -> int:
    """Return how many subgroups have the order p^exponent, or any power of p (Birkhoff, Proc. LMS 38, 1935).

    A p-group's shape is, for each k, how many factors pᵏ divides. This sums over the shapes that fit in the group's.

    >>> p_subgroups([2, 4], 2), p_subgroups([3, 3], 3, 1)
    (8, 4)
    """
    parts, ranks = [p_part(each, p) for each in orders if each], []
    while parts := [each // p for each in parts if each > 1]:
        ranks.append(len(parts))
    # Subgroups of an order are as many as those of that index.
    wanted = None if exponent is None else min(exponent, sum(ranks) - exponent)

    @cache
    def subspaces(n: int, k: int) -> int:
        return math.prod(p**n - p**at for at in range(k)) // math.prod(p**k - p**at for at in range(k))

    counts, terms = Counter({(0, 0): 1}), 0
    for rank in reversed(ranks):
        before, counts = counts, Counter()
        if (terms := terms + len(before) * rank) > limits.COUNT_TERMS:
            raise PermcalcError("limit_exceeded", f"This sum has more terms than the limit of {limits.COUNT_TERMS:,}.")
        for (above, size), count in before.items():
            for own in range(above, 1 + (rank if wanted is None else min(rank, wanted - size))):
                ways = p ** (above * (rank - own)) * subspaces(rank - above, own - above)
                counts[own, 0 if wanted is None else size + own] += count * ways
    return sum(count for (_, size), count in counts.items() if wanted in (None, size))


def p_automorphisms(orders: Sequence[int], p: int) -> int:
    """Count those of the Sylow p-subgroup (Hillar and Rhea, Amer. Math. Monthly 114, 2007)."""
    parts, count = sorted(p_part(each, p) for each in orders if each % p == 0), 1
    for at, order in enumerate(parts):
        shorter, longer = bisect_left(parts, order), len(parts) - bisect_right(parts, order)
        count *= (p ** (len(parts) - longer) - p**at) * order**longer * (order // p) ** (len(parts) - shorter)
    return count


def embeds(part: Sequence[int], whole: Sequence[int]) -> bool:
    """Say whether one group has a copy in another. Both are given by their invariant factors."""
    ours, theirs = ([each for each in reversed(orders) if each] for orders in (part, whole))
    pairs = zip_longest(ours, theirs, fillvalue=1)
    return part.count(0) <= whole.count(0) and all(y % x == 0 for x, y in pairs)
