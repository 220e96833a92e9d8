"""Every subgroup of a small group, by conjugacy class, and which covers which."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from permcalc import effort, limits
from permcalc.algebra import packed, structure
from permcalc.algebra.chain import Chain
from permcalc.algebra.primes import PRIMES, factorise
from permcalc.algebra.subgroups import join, normalises, where
from permcalc.errors import PermcalcError

Members = frozenset[bytes]


@dataclass
class PackedClass:
    subgroups: dict[Members, list[bytes]]  # each with its generators
    order: int
    is_maximal: bool = False


def subgroup_classes(chain: Chain) -> list[PackedClass]:
    """Return the classes, smallest subgroups first.

    A subgroup is reached from a maximal one of its own, by adding an element of prime-power order whose
    p-th power lies in that. So it is enough to extend one subgroup of each class by such elements.
    """
    order, generators = chain.order(), chain.generators()
    abelianised = structure.abelian_invariants(generators, chain)
    if _subspaces(abelianised) > limits.SUBGROUPS:
        raise _too_many()
    elements = sorted(chain.elements())
    same = {each: each for each in elements}
    conjugations = [{each: same[packed.conjugate(each, by)] for each in elements} for by in generators]
    steps = _prime_power_elements(elements)
    # A perfect group has no subgroup of index below 5.
    largest = order // (min(factorise(order), default=1) if abelianised else 5)
    seen: set[Members] = set()
    classes: list[PackedClass] = []

    def add_class(members: Members, its: list[bytes]) -> None:
        found = {members: its}
        pending = [members]
        for each in pending:
            for conjugation in conjugations:
                if (image := frozenset(map(conjugation.__getitem__, each))) not in found:
                    found[image] = list(map(conjugation.__getitem__, found[each]))
                    pending.append(image)
        seen.update(found)
        classes.append(PackedClass(found, len(members)))
        if len(seen) + 1 > limits.SUBGROUPS:
            raise _too_many()

    add_class(frozenset([chain.identity]), [])
    for found in classes:
        effort.check_time()
        members, its = next(iter(found.subgroups.items()))
        normalising = generators
        if (size := len(found.subgroups)) > 1:
            normalising = where(elements, normalises(its, members), its, order // size)[0]
        tried = set(members)
        found.is_maximal = found.order < order
        for element, power in steps:
            if element not in tried and power in members:
                larger = join(members, [*its, element], largest)
                if len(larger) <= largest:
                    found.is_maximal = False
                    if frozenset(larger) not in seen:
                        add_class(frozenset(map(same.__getitem__, larger)), [*its, element])
                _mark(element, members, normalising, tried)
                if len(larger) <= largest and len(larger) // found.order in PRIMES:
                    tried |= larger
    whole = [PackedClass({frozenset(elements): generators}, order)] * (order > 1)
    return sorted(classes, key=lambda each: (each.order, len(each.subgroups))) + whole


def _mark(element: bytes, members: Members, normalising: Sequence[bytes], tried: set[bytes]) -> None:
    """Mark the elements that would give a conjugate of the same extension."""
    pending = [element]
    for each in pending:
        if each not in tried:
            then = packed.table(each)
            tried.update([member.translate(then) for member in members])
            pending += [packed.conjugate(each, by) for by in normalising]


def _prime_power_elements(elements: list[bytes]) -> list[tuple[bytes, bytes]]:
    """Return one generator of each cyclic subgroup of prime-power order, with its p-th power."""
    found = []
    done: set[bytes] = set()
    for element in elements:
        if element not in done:
            powers = packed.powers(element)
            done.update(each for exponent, each in enumerate(powers) if math.gcd(exponent, len(powers)) == 1)
            if len(primes := list(factorise(len(powers)))) == 1:
                found.append((element, powers[primes[0] % len(powers)]))
    return found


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


def covers(subgroups: Sequence[tuple[Members, list[bytes]]]) -> list[tuple[int, int]]:
    """Return each pair (i, j) where subgroup i is maximal in subgroup j. They are given smallest first."""
    size = len(subgroups) // 8 + 1
    holders = {each: bytearray(size) for _, generators in subgroups for each in generators}
    for index, (members, _) in enumerate(subgroups):
        for each in holders.keys() & members:
            holders[each][index >> 3] |= 1 << (index & 7)
    bits = {each: int.from_bytes(mask, "little") for each, mask in holders.items()}
    above = []  # a bit for each subgroup that holds this one
    for _, generators in subgroups:
        mask = (1 << len(subgroups)) - 1
        for each in generators:
            mask &= bits[each]
        above.append(mask)
    edges = []
    for index, mask in enumerate(above):
        effort.check_time()
        mask ^= 1 << index
        while mask:
            least = (mask & -mask).bit_length() - 1
            edges.append((index, least))
            mask &= ~above[least]
    return edges


def few_generators(members: Members, generators: list[bytes]) -> list[bytes]:
    """Return one generator of a cyclic subgroup, or else those given without any that the later ones make."""
    if len(generators) < 2:
        return generators
    if structure.is_cyclic(generators, len(members)):
        return [next(each for each in sorted(members) if packed.order(each) == len(members))]
    return list(filter(Chain(len(generators[0])).add, reversed(generators)))
