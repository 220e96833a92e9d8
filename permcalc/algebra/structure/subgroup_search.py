"""Finds every subgroup of a small group, by conjugacy class, and which covers which."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import and_, itemgetter

from permcalc import effort, limits
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.numbered import Numbered
from permcalc.algebra.primes import PRIMES, factorise
from permcalc.algebra.structure import properties
from permcalc.errors import PermcalcError

# A few elements nearly always generate a normaliser. Where they fall short, some extensions are tried twice.
_NORMALISING = 8
Members = frozenset[int]
Columns = Mapping[int, Sequence[int]]  # a whole table, as `Numbered.all_columns` gives it


def _join(columns: Columns, members: Members, generators: Sequence[int], most: int) -> set[int]:
    """Grow a subgroup, coset by coset, to what `generators` generate. Stop past `most` elements."""
    found, coset_of = set(members), itemgetter(0, *members)
    steps, representatives = [columns[each] for each in generators], [0]
    for representative in representatives:
        for step in steps:
            if (new := step[representative]) not in found:
                representatives.append(new)
                found.update(coset_of(columns[new]))
                if len(found) > most:
                    return found
    return found


@dataclass
class NumberedClass:
    subgroups: dict[Members, list[int]]  # each with its generators
    order: int
    is_maximal: bool = False
    normalising: list[int] = field(default_factory=list)  # some elements that normalise the first subgroup


def subgroup_classes(chain: Chain) -> tuple[Numbered, list[NumberedClass]]:
    """Return the classes, smallest subgroups first.

    A subgroup is reached from a maximal one of its own, by adding an element of prime-power order whose
    p-th power lies in that. So it is enough to extend one subgroup of each class by such elements.
    """
    order, abelianised = chain.order(), properties.abelian_invariants(chain.generators(), chain)
    if _subspaces(abelianised) > limits.SUBGROUPS:
        raise _too_many()
    group = Numbered(chain)
    columns = group.all_columns()
    non_central = [by for by in group.generators if any(columns[by][x] != columns[x][by] for x in group.generators)]
    conjugations = [(columns[by], group.conjugation(by)) for by in non_central]
    roots = _prime_power_roots(columns)
    # A perfect group has no subgroup of index below 5.
    largest = order // (min(factorise(order)) if abelianised else 5)
    seen: set[Members] = set()
    classes: list[NumberedClass] = []

    def add_class(members: Members, generators: list[int]) -> None:
        found, pending = {members: generators}, [members]
        # Two ways to one conjugate differ by an element of the normaliser, as in Schreier's lemma.
        way_to, normalising = {members: 0}, dict[int, None]()
        for each in pending:
            image_under = itemgetter(0, *each)
            for then, conjugation in conjugations:
                image, way = frozenset(image_under(conjugation)), then[way_to[each]]
                if image in found:
                    normalising[columns[group.inverses[way_to[image]]][way]] = None
                else:
                    found[image], way_to[image] = [conjugation[x] for x in found[each]], way
                    pending.append(image)
        seen.update(found)
        outside = [each for each in normalising if each not in members]
        classes.append(NumberedClass(found, len(members), len(members) < order, outside[:_NORMALISING]))
        if len(seen) + 1 > limits.SUBGROUPS:
            raise _too_many()

    add_class(frozenset([0]), [])
    for found in classes:
        effort.spend(5 * order)
        members, generators = next(iter(found.subgroups.items()))
        conjugators = [(columns[by], group.inverses[by]) for by in (*generators, *found.normalising)]
        tried = set(members)
        for element in [root for power in members for root in roots[power]]:
            if element not in tried:
                larger = _join(columns, members, [*generators, element], largest)
                _mark(columns, element, members, conjugators, tried)
                if len(larger) <= largest:
                    found.is_maximal = False
                    if (frozen := frozenset(larger)) not in seen:
                        add_class(frozen, [*generators, element])
                    if len(larger) // found.order in PRIMES:
                        tried |= larger
    classes.sort(key=lambda each: (each.order, len(each.subgroups)))
    if order > 1:
        classes.append(NumberedClass({frozenset(range(order)): group.generators}, order))
    return group, classes


def _mark(
    columns: Columns, element: int, members: Members, conjugators: list[tuple[Sequence[int], int]], tried: set[int]
) -> None:
    """Mark the elements that would give a conjugate of the same extension.

    `conjugators` normalise the subgroup, and each is given as its column and its inverse.
    """
    coset_of = itemgetter(0, *members)
    pending = [element]
    for each in pending:
        if each not in tried:
            tried.update(coset_of(column := columns[each]))
            pending += [then[column[inverse]] for then, inverse in conjugators]


def _prime_power_roots(columns: Columns) -> list[list[int]]:
    """Return one generator of each cyclic subgroup of prime-power order, listed under its p-th power."""
    roots: list[list[int]] = [[] for _ in columns]
    done: set[int] = set()
    for element in range(len(roots)):
        if element not in done:
            powers = [0]
            while following := columns[element][powers[-1]]:
                powers.append(following)
            done.update(each for exponent, each in enumerate(powers) if math.gcd(exponent, len(powers)) == 1)
            if len(primes := list(factorise(len(powers)))) == 1:
                roots[powers[primes[0] % len(powers)]].append(element)
    return roots


def _subspaces(invariants: list[int]) -> int:
    """Count the subgroups of the largest quotient of square-free exponent, which the group has at least."""
    total = 1
    for prime in {min(factorise(each)) for each in invariants}:
        before, count = 0, 1
        for rank in range(sum(each % prime == 0 for each in invariants)):
            before, count = count, 2 * count + (prime**rank - 1) * before
        total *= count
    return total


def _too_many() -> PermcalcError:
    return PermcalcError("limit_exceeded", f"This group has more than the limit of {limits.SUBGROUPS:,} subgroups.")


def covers(subgroups: Sequence[tuple[Members, list[int]]]) -> list[tuple[int, int]]:
    """Return each pair (i, j) where subgroup i is maximal in subgroup j. They are given smallest first."""
    # Subgroup i has bit last - i, so that the smallest in a set of them is its highest bit.
    last = len(subgroups) - 1
    holders = {each: bytearray(last // 8 + 1) for _, generators in subgroups for each in generators}
    for bit, (members, _) in enumerate(reversed(subgroups)):
        for each in holders.keys() & members:
            holders[each][bit >> 3] |= 1 << (bit & 7)
    bits = {each: int.from_bytes(mask, "little") for each, mask in holders.items()}
    above = [reduce(and_, map(bits.__getitem__, generators), (2 << last) - 1) for _, generators in subgroups]
    edges = []
    for index, mask in enumerate(above):
        mask ^= 1 << (last - index)
        while mask:
            least = last + 1 - mask.bit_length()
            edges.append((index, least))
            mask ^= mask & above[least]
    return edges
