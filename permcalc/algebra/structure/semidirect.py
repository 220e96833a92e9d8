"""The semidirect products of two groups."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from permcalc import limits
from permcalc.algebra.catalog import families
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.catalog.products import direct_product
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import IDENTITY, Permutation, from_map, from_places
from permcalc.algebra.points import require_points
from permcalc.algebra.primes import coprime_to
from permcalc.algebra.structure.homomorphisms import Map, homomorphisms
from permcalc.algebra.structure.map_search import Invariants, find_automorphisms, find_isomorphism
from permcalc.errors import PermcalcError


def _joined(
    normal: Construction, acting: Construction, action: Sequence[Permutation], name: str | None
) -> Construction:
    """`action` has each generator's automorphism, as a permutation of the normal factor's points that induces it."""
    both = direct_product([normal, acting])
    generators = [both.element([each, IDENTITY]) for each in normal.generators]
    generators += map(both.element, zip(action, acting.generators, strict=True))
    return Construction(name, tuple(generators), both.degree)


def metacyclic(n: int, m: int, power: int, name: str | None) -> Construction:
    """Return Cn ⋊ Cm, in which b a b⁻¹ is a power of a, where products go right to left."""
    if pow(power, m, n) != 1 % n:
        message = f"No action takes a generator of C{n} to its power {power}, since {power}^{m} is not 1 mod {n}."
        raise PermcalcError("unknown_name", message)
    normal = families.cyclic(n, compact=n + m > limits.GROUP_POINTS)
    action = from_map({point: ring[at * power % len(ring)] for ring in normal.rings for at, point in enumerate(ring)})
    return _joined(normal, families.cyclic(m, compact=True), [action], name)


def metacyclic_powers(n: int, m: int) -> list[int]:
    """Return a power for each Cn ⋊ Cm that is no direct product."""
    require_points(n // limits.GROUP_POINTS)
    by_subgroup: dict[frozenset[int], int] = {}
    for power in range(2, n):
        if pow(power, m, n) == 1:
            by_subgroup.setdefault(frozenset(pow(power, each, n) for each in range(math.gcd(m, _totient(n)))), power)
    powers = list(by_subgroup.values())
    if n * m > limits.SEMIDIRECT_ELEMENTS or len(powers) < 2:
        return powers
    return [powers[at] for at in _distinct([metacyclic(n, m, power, None) for power in powers])]


def _totient(n: int) -> int:
    return len(list(coprime_to(n)))


def semidirect_products(normal: Construction, acting: Construction, kernel: PackedGroup | None) -> list[Construction]:
    """Return one of each structure but the direct product's. A `kernel` picks the actions with one like it.

    The generators of each are the normal factor's, then the other's.
    """
    if normal.packed.order() * acting.packed.order() > limits.SEMIDIRECT_ELEMENTS:
        message = f"Actions are searched for up to the limit of {limits.SEMIDIRECT_ELEMENTS:,} elements."
        raise PermcalcError("limit_exceeded", message, hint="Give a presentation.")
    require_points(normal.packed.order() + acting.degree)
    invariants = Invariants(normal.packed.chain)
    numbered, labels = invariants.numbered, normal.packed.labels
    translations = (numbered.column(numbered.number[labels.pack(each)]) for each in normal.generators)
    regular = Construction(None, tuple(map(from_places, translations)), len(numbered))
    automorphisms = PackedGroup(map(from_places, find_automorphisms(invariants)[1]))
    if not automorphisms.is_small():
        message = (
            f"The normal factor has more than the limit of {limits.SMALL_GROUP_ELEMENTS:,} automorphisms to search."
        )
        raise PermcalcError("limit_exceeded", message, hint="Give a presentation.")
    found: list[Construction] = [direct_product([normal, acting])]
    for action in _actions(acting, automorphisms):
        own = Map(acting.packed, list(zip(acting.generators, action, strict=True))).kernel
        if kernel is None or (own.order() == kernel.order() and len(_distinct_groups([own, kernel])) == 1):
            found.append(_joined(regular, acting, action, None))
    return [found[at] for at in _distinct(found)[1:]]


def _actions(acting: Construction, automorphisms: PackedGroup) -> Iterator[list[Permutation]]:
    """Yield the homomorphisms into the automorphisms, but of conjugate ones only the first."""
    seen: set[tuple[bytes, ...]] = set()
    for action in homomorphisms(acting.packed, acting.generators, automorphisms):
        if (key := tuple(map(automorphisms.labels.pack, action))) not in seen:
            seen.update(packed.orbit(key, automorphisms.few_generators, _conjugates))
            yield action


def _conjugates(elements: tuple[bytes, ...], by: bytes) -> tuple[bytes, ...]:
    return tuple(packed.conjugate(each, by) for each in elements)


def _distinct(groups: Sequence[Construction]) -> list[int]:
    return _distinct_groups([each.packed for each in groups])


def _distinct_groups(groups: Sequence[PackedGroup]) -> list[int]:
    """Return the place of the first group of each structure. All have one order."""
    kept: dict[int, Invariants] = {}
    for at, group in enumerate(groups):
        own = Invariants(group.chain)
        if all(isinstance(find_isomorphism(each, own), str) for each in kept.values()):
            kept[at] = own
    return list(kept)
