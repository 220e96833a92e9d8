"""What settles the name of a group's structure. Each reason is a sentence, and then the lines under it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from permcalc.algebra.abelian.formulas import name as cyclic_product
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.primes import factorise, factorised, totient
from permcalc.asking.meaning.values import GroupValue
from permcalc.notation.elements.residues import Residues
from permcalc.teaching.working.groups.table import BY_HAND, LINES, multiplied, powers_word

# The groups that are not abelian, with how many members of order 2 each has.
_RIVALS = {8: {"D4": 5, "Q8": 1}, 12: {"A4": 3, "D6": 7, "Dic3": 1}}


def identified(value: GroupValue) -> Iterator[str]:
    group, names = value.group, value.names
    if value.order == 1:
        yield "Its only member is the identity, which generates it."
    elif value.order is INFINITE or (value.below and not names.has_points):
        yield from by_diagonal(value)
    elif group.is_cyclic():
        g = value.generators[0]
        yield f"{names.write(g)} has order {value.order}, which is the group's, so the group is cyclic."
        if value.order <= LINES:
            yield f"its {powers_word(names)} are {', '.join(names.write(g**k) for k in range(1, value.order + 1))}"
    elif isinstance(names, Residues) and value.order == totient(names.whole.n):
        yield from split_units(names.whole.n, value)
    elif group.is_abelian() and value.order > BY_HAND:
        yield from by_diagonal(value)
    elif group.is_abelian():
        yield (
            "The group is abelian, so how many members it has of each order settles its factors. "
            f"The largest order is {group.invariant_factors()[-1]}."
        )
        counts = ", ".join(f"{count} of order {order}" for order, count in group.order_counts().items())
        yield f"like {cyclic_product(group.invariant_factors())}, it has {counts}"
    elif settled := told_apart(value):
        yield f"The group is not abelian. {settled}"
        yield not_commuting(value)
    elif value.name:
        yield f"The group is not abelian. A search matched it with {value.name}."
    else:
        yield "The group is not abelian, and has no name here, so it is given by generators."


def by_diagonal(value: GroupValue) -> Iterator[str]:
    factors = value.group.decomposition()
    yield (
        "Row and column operations make the matrix of its generators' relations diagonal. Each entry d gives a factor "
        f"Cd, and each generator without one gives Z. So it is {factors}."
    )
    for order, each in zip(factors.orders, factors.basis, strict=True):
        yield f"{value.names.write(each)} generates the factor {cyclic_product([order])}"


def not_commuting(value: GroupValue) -> str:
    x, y = next((x, y) for x, y in combinations(value.generators, 2) if x * y != y * x)
    return f"{multiplied(value.names, x, y)}, but {multiplied(value.names, y, x)}"


def told_apart(value: GroupValue) -> str | None:
    """Say what singles out a group that is not abelian, for the orders that a first course classifies."""
    if list(factorise(value.order).values()) == [1, 1]:
        return f"Since {value.order} is a product of two primes, there is only one such group of that order."
    if value.order not in _RIVALS:
        return None
    *others, last = (f"{value.names.group_name(name)} has {count}" for name, count in _RIVALS[value.order].items())
    return (
        f"Such groups of order {value.order} differ in how many members of order 2 they have: "
        f"{', '.join(others)} and {last}. Here that number is {value.group.order_counts()[2]}."
    )


def split_units(n: int, value: GroupValue) -> Iterator[str]:
    """Give the structure of U(n), which is not cyclic, and to which `value` is isomorphic."""
    powers = factorise(n)
    start = ""
    if len(powers) > 1:
        parts = " × ".join(f"U({p**k})" for p, k in powers.items())
        start = f"Since {n} = {factorised(n, ' · ')}, the Chinese remainder theorem gives U({n}) ≅ {parts}. "
    yield (
        f"{start}U(p^k) is cyclic of order p^(k - 1) (p - 1), except that from k = 3 on U(2^k) has two cyclic "
        "factors, of orders 2 and 2^(k - 2)."
    )
    factors: list[int] = []
    for p, k in powers.items():
        orders = [2, 2 ** (k - 2)] if p == 2 and k > 2 else [totient(p**k)]
        factors += (each for each in orders if each > 1)
        yield f"U({p**k}) ≅ {cyclic_product(orders)}"
    if sorted(factors) != (invariants := value.group.invariant_factors()):
        yield f"{cyclic_product(factors)} ≅ {cyclic_product(invariants)}, since Cab ≅ Ca × Cb for coprime a and b"


def after(start: str, reason: Iterator[str]) -> Iterator[str]:
    """Put a sentence before a reason's own."""
    yield f"{start} {next(reason)}"
    yield from reason
