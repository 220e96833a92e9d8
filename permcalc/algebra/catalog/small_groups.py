"""The names of the groups of each order up to 31, and of the abelian groups of any order."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product

from permcalc import limits
from permcalc.algebra.abelian import formulas
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.catalog.presentations import presented
from permcalc.algebra.primes import factorise
from permcalc.errors import PermcalcError

# Those that are no direct product of the families, by order, with relators in which a capital is an inverse.
PRESENTED = {
    16: {
        "V4 ⋊ C4": "aa bb abab cccc caCb cbCa",
        "C4 ⋊ C4": "aaaa bbbb baBa",
        "C8 ⋊_5 C2": "aaaaaaaa bb babaaa",
        "QD16": "aaaaaaaa bb babAAA",
        "Pauli": "aaaa bb abab aaCC acAC bcBC",
    },
    18: {"C3 ⋊ S3": "aaa bbb abAB cc caca cbcb"},
    20: {"F20": "aaaaa bbbb baBAA"},
    21: {"C7 ⋊ C3": "aaaaaaa bbb baBAA"},
    24: {"C3 ⋊ C8": "aaa bbbbbbbb baBa", "C3 ⋊_V4 D4": "aaa bbbb cc bcbc baBa acAC"},
    27: {"Heis(3)": "aaa bbb ababab AbAbAb", "C9 ⋊ C3": "aaaaaaaaa bbb baBAAAA"},
}
_FROM_FAMILIES = {
    6: ["S3"],
    8: ["D4", "Q8"],
    12: ["D6", "A4", "Dic3"],
    16: ["D8", "Dic4", "C2 × D4", "C2 × Q8"],
    18: ["D9", "C3 × S3"],
    20: ["D10", "Dic5"],
    24: ["S4", "SL(2,3)", "D12", "Dic6", "C2 × A4", "C2 × D6", "C2 × Dic3", "C4 × S3", "C3 × D4", "C3 × Q8"],
    28: ["D14", "Dic7"],
    30: ["D15", "C3 × D5", "C5 × S3"],
    **{2 * p: [f"D{p}"] for p in (5, 7, 11, 13)},
}


def from_relators(relators: str, name: str | None) -> Construction:
    words = [bytes(2 * "abc".index(each.lower()) + each.isupper() for each in word) for word in relators.split()]
    return presented(max(map(max, words)) // 2 + 1, words, name)


def non_abelian_names(order: int) -> list[str] | None:
    """Return None where they are not all known."""
    if order <= limits.NAMED_ORDER:
        return [*_FROM_FAMILIES.get(order, ()), *PRESENTED.get(order, ())]
    primes = factorise(order)
    # By Dickson's theorem, every group of such an order is abelian.
    if max(primes.values()) <= 2 and all((p**k - 1) % q for p in primes for k in (1, primes[p]) for q in primes):
        return []
    return [f"D{order // 2}"] if order == 2 * max(primes) else None


def abelian_groups(order: int) -> tuple[int, Iterator[list[int]]]:
    """Return how many abelian groups have an order, and each one's elementary divisors. The cyclic one is first."""
    if type(order) is not int or not 1 <= order <= limits.LISTED_ORDER:
        raise PermcalcError("bad_parameter", f"An order goes from 1 to the limit of {limits.LISTED_ORDER:,}.")
    choices = [
        [[p**part for part in reversed(parts)] for parts in _partitions(exponent, exponent)]
        for p, exponent in factorise(order).items()
    ]
    return math.prod(map(len, choices)), (
        [each for powers in chosen for each in powers] for chosen in product(*choices)
    )


def _partitions(total: int, largest: int) -> Iterator[list[int]]:
    if not total:
        yield []
    for part in range(min(total, largest), 0, -1):
        yield from ([part, *rest] for rest in _partitions(total - part, part))


def invariant_factors(divisors: Sequence[int]) -> list[int]:
    """Gather prime powers into factors of which each divides the next."""
    factors: list[int] = []  # largest first
    for power in sorted(divisors, reverse=True):
        at = next((at for at, factor in enumerate(factors) if math.gcd(factor, power) == 1), len(factors))
        factors[at : at + 1] = [math.prod(factors[at : at + 1]) * power]
    return factors[::-1]


def abelian_name(divisors: Sequence[int]) -> str:
    return formulas.name(invariant_factors(divisors))
