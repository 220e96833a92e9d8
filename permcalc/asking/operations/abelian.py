"""An abelian group's subgroups, by formula. Its own size does not matter."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.group import Group
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.primes import divisors
from permcalc.asking.meaning.inclusion import subgroup
from permcalc.asking.meaning.values import Condition, GroupValue, Listing
from permcalc.errors import PermcalcError

_SEARCHED = 256  # members. Up to here a search is quick, and lists the subgroups as a lattice does.
_COUNTED = {"abelian", "normal", "cyclic", "proper", "nontrivial"}


def sizes_asked(bounds: Sequence[Condition]) -> tuple[int | None, int | None]:
    """Return the order and the index that are asked for."""
    order, index = (next((each.number for each in bounds if each.word == word), None) for word in ("order", "index"))
    likes = (each.bound.order for each in bounds if each.word == "isomorphic to" and isinstance(each.bound, GroupValue))
    return next((each for each in likes if each is not INFINITE), None) if order is None else order, index


@dataclass(eq=False, kw_only=True)
class EndlessSubgroups(Listing):
    """Infinitely many subgroups, which are known only by what is said of them."""

    group: GroupValue
    adjectives: set[str]


class _Later(Sequence[GroupValue]):
    """Subgroups that are made only if they are looked at, which “how many” never does."""

    def __init__(self, length: int, make: Callable[[], list[GroupValue]]) -> None:
        self._length, self._make = length, cache(make)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self._make()[index]


def by_formula(group: GroupValue, adjectives: list[str], bounds: list[Condition]) -> Listing | None:
    """Return the subgroups that fit, where a formula counts them and a search would be long."""
    is_narrowed = bool(bounds and {"proper", "nontrivial"} & set(adjectives))
    is_plain = set(adjectives) <= _COUNTED and [each.word for each in bounds] in ([], ["order"], ["index"])
    if is_narrowed or not (is_plain and group.group.is_abelian()):
        return None
    factors, are_cyclic = group.group.decomposition(), "cyclic" in adjectives
    count = factors.count_subgroups(*sizes_asked(bounds), are_cyclic)
    if count is INFINITE:
        return EndlessSubgroups([], count, group=group, adjectives=set(adjectives))
    if count <= limits.LISTING_ITEMS and not is_large(group):
        return None
    # The trivial subgroup comes first, and the whole group last.
    start = int("nontrivial" in adjectives)
    count = max(0, count - start - ("proper" in adjectives and (not are_cyclic or group.group.is_cyclic())))
    length = min(count, limits.LISTING_ITEMS)

    def make() -> list[GroupValue]:
        found = factors.subgroups(*sizes_asked(bounds), are_cyclic, most=start + length)
        return [subgroup(group, each) for each in found[start:]]

    return Listing(_Later(length, make), count)


def is_large(group: GroupValue) -> bool:
    return group.order > _SEARCHED or not group.names.has_points


def candidates(
    group: GroupValue, adjectives: list[str], bounds: Sequence[Condition], contained: Sequence[Permutation]
) -> list[Group]:
    """Return the subgroups that might fit, smallest first."""
    factors, (order, index), are_cyclic = group.group.decomposition(), sizes_asked(bounds), "cyclic" in adjectives
    # The index of each divides that of the subgroup which they must contain.
    most = group.group.index(subgroup(group, contained).group) if contained else factors.exponent
    if most is INFINITE and order is None and index is None:
        asked: list[tuple[int | None, int | None, bool]] = [(None, None, False)]
    elif "maximal" in adjectives:
        asked = [(None, p, False) for p in reversed(factors.factorise(most))]
    elif order is None and index is None and contained:
        asked = [(None, each, False) for each in reversed(divisors(most))]
    elif order is None or index is None:
        asked = [(order, index, are_cyclic and index is None)]
    else:
        asked = [(order, None, are_cyclic)]
    if (count := sum(factors.count_subgroups(*each) for each in asked)) > limits.SUBGROUPS:
        many = "infinitely many" if count is INFINITE else f"{count:,}"
        raise PermcalcError("limit_exceeded", f"This tests {many} subgroups, past the limit of {limits.SUBGROUPS:,}.")
    return [subgroup(group, generators).group for each in asked for generators in factors.subgroups(*each)]
