"""Names for a group's structure, given only where they are certain. Each reads back as an isomorphic group."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from permcalc import effort, limits
from permcalc.algebra.catalog import families, sporadic
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.catalog.matrix_groups import classical
from permcalc.algebra.catalog.products import direct_product
from permcalc.algebra.catalog.rings import Ring
from permcalc.algebra.catalog.small_groups import PRESENTED, abelian_name, from_relators, invariant_factors
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.stabilizers import Tree
from permcalc.algebra.primes import PRIMES, factorise
from permcalc.algebra.structure import composition, properties
from permcalc.algebra.structure.map_search import Invariants, find_isomorphism
from permcalc.errors import PermcalcError

_QUICK_TO_SEARCH = 5_000  # elements
_LISTED_DEGREE = 8  # S8 and A8 are the largest giants that can be listed


def identify(generators: Sequence[bytes], degree: int, order: int, searches_large: bool = True) -> str | None:
    """Return a name such as C6, S5, D4 (of order 8) or C2 × SL(2,3), or None. Every point must be moved."""
    if properties.all_commute(generators):
        return abelian_name(properties.abelian_invariants(generators, Chain(degree, generators)))
    if order == math.factorial(degree):
        return f"S{degree}"
    if 2 * order == math.factorial(degree):
        return f"A{degree}"
    if _is_dihedral(generators, degree, order):
        return "S3" if order == 6 else f"D{order // 2}"
    orbits = packed.orbits(generators, degree)
    if (
        order > _QUICK_TO_SEARCH
        and orbits[1:]
        and (name := _product_on_orbits(generators, orbits, order, searches_large))
    ):
        return name
    # By a theorem of Zassenhaus, no other group of this order is transitive on p + 1 points, for p > 7.
    p = degree - 1
    if p > 7 and p in PRIMES and 2 * order == p**3 - p and not orbits[1:]:
        return f"PSL(2,{p})"
    if order > _QUICK_TO_SEARCH and order in composition.SIMPLE_NAMES:
        factors = composition.factors(Tree.generated(generators, order, packed.ALL[:degree]))
        if len(factors) == 1:
            return factors[0].name
    if order > (limits.SMALL_GROUP_ELEMENTS if searches_large else _QUICK_TO_SEARCH):
        return None
    group = Invariants(Chain(degree, generators))
    return _product_of_known(group) or _presented_name(group, order)


def _presented_name(group: Invariants, order: int) -> str | None:
    for name, relators in PRESENTED.get(order, {}).items():
        if not isinstance(find_isomorphism(group, Invariants(from_relators(relators, name).packed.chain)), str):
            return name
    return None


def _is_dihedral(generators: Sequence[bytes], degree: int, order: int) -> bool:
    """Test a non-abelian group. In a dihedral one, the flips are the involutions outside the centre."""
    flips = [x for x in generators if packed.inverse(x) == x and not all(packed.commute(x, y) for y in generators)]
    if not flips:
        return False
    turns = [x.translate(packed.table(flips[0])) if x in flips else x for x in generators]
    if any(packed.conjugate(turn, flips[0]) != packed.inverse(turn) for turn in turns):
        return False
    return properties.generate_cyclic(turns, order // 2) and 2 * Chain(degree, turns).order() == order


def _product_on_orbits(
    generators: Sequence[bytes], orbits: list[list[int]], order: int, searches_large: bool
) -> str | None:
    parts = []
    for orbit in orbits:
        restricted = [bytes(orbit.index(each[point]) for point in orbit) for each in generators]
        parts.append((restricted, len(orbit), Chain(len(orbit), restricted).order()))
    if math.prod(part[2] for part in parts) != order:
        return None
    names = [name for _, name in sorted((part[2], identify(*part, searches_large) or "") for part in parts)]
    return " × ".join(names) if all(names) else None


@dataclass(frozen=True)
class _Known:
    """A non-abelian group with a name, and the invariants that multiply in a direct product."""

    order: int
    centre: int
    abelianised: Sequence[int]
    build: Callable[[], Construction | None]


def _known(order: int) -> Iterator[_Known]:
    """Yield those whose order could divide this one. Of two that are isomorphic, the better known comes first."""
    for n in range(3, _LISTED_DEGREE + 1):
        yield _Known(math.factorial(n), 1, [2], partial(families.symmetric, range(1, n + 1)))
        if n > 3:
            abelianised = [3] if n == 4 else []
            yield _Known(math.factorial(n) // 2, 1, abelianised, partial(families.alternating, range(1, n + 1)))
    yield _Known(8, 2, [2, 2], families.quaternion)
    yield _Known(7920, 1, [], partial(sporadic.single, "M11"))
    for n in (n for n in range(3, order // 2 + 1) if order % (2 * n) == 0):
        if n > 3:
            centre, abelianised = (1, [2]) if n % 2 else (2, [2, 2])
            yield _Known(2 * n, centre, abelianised, partial(families.dihedral, n, compact=True))
        yield _Known(4 * n, 2, [4] if n % 2 else [2, 2], partial(families.dicyclic, n))
    for p in (p for p in factorise(order) if p > 2):
        size, determinants = p**3 - p, [prime**power for prime, power in factorise(p - 1).items()]
        yield _Known(size, 2, [3] if p == 3 else [], partial(classical, "SL", 2, Ring(p)))
        yield _Known(size * (p - 1), p - 1, determinants, partial(classical, "GL", 2, Ring(p)))
        if p > 5:
            yield _Known(size // 2, 1, [], partial(classical, "PSL", 2, Ring(p)))


def _product_of_known(group: Invariants) -> str | None:
    """Try each product that has the right order, centre and abelian quotient, fewest factors first."""
    order, chain = len(group.numbered), group.numbered.chain
    known = [each for each in _known(order) if order % each.order == 0]
    abelianised = Counter(properties.abelian_invariants(chain.generators(), chain))

    def products(start: int, left: int, centre: int, rest: Counter[int]) -> Iterator[tuple[list[_Known], list[int]]]:
        if left == centre == math.prod(rest.elements()):
            yield [], invariant_factors(list(rest.elements()))
        for at, each in enumerate(known[start:], start):
            if left % each.order == centre % each.centre == 0 and Counter(each.abelianised) <= rest:
                smaller = left // each.order, centre // each.centre, rest - Counter(each.abelianised)
                yield from (([each, *others], cyclic) for others, cyclic in products(at, *smaller))

    found = products(0, order, group.centre_order, abelianised)
    for factors, cyclic in sorted(found, key=lambda each: len(each[0]) + len(each[1])):
        effort.spend(2500)
        try:
            parts: list[Construction] = [families.cyclic(n, compact=True) for n in cyclic]
            parts += filter(None, (each.build() for each in sorted(factors, key=lambda each: each.order)))
            candidate = direct_product(parts)
        except PermcalcError:  # The product would need too many points, so its name could not be read back.
            continue
        if not isinstance(find_isomorphism(group, Invariants(candidate.packed.chain)), str):
            return candidate.name
    return None
