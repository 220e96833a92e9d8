"""A composition series without a list of elements.

A group that is not primitive has the factors of its action on an orbit or on blocks, then those of that action's
kernel. A primitive one has those of its abelian quotient, until it is perfect. By the O'Nan–Scott theorem, a
perfect primitive group on up to 256 points is simple, or affine, or T × T acting on the elements of a simple T.
"""

from __future__ import annotations

import math
from itertools import islice
from typing import NamedTuple

from permcalc.algebra.kernel import packed, sampling
from permcalc.algebra.kernel.backtrack import centralizer
from permcalc.algebra.kernel.block_action import BlockAction, block_systems
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.closure import derived_subgroup, normal_closure
from permcalc.algebra.kernel.giants import alternating_generators
from permcalc.algebra.kernel.stabilizers import Tree
from permcalc.algebra.primes import PRIMES, factorise
from permcalc.algebra.structure.sylow import sylow_tree

_SIMPLE_ORDERS_UP_TO_256 = (60, 168)
SIMPLE_NAMES = {
    **{
        math.prod(p**d - p**at for at in range(d)) // (p - 1) // math.gcd(d, p - 1): f"PSL({d},{p})"
        for d in range(3, 9)
        for p in PRIMES
        if (p**d - 1) // (p - 1) <= 256
    },
    **{(p**3 - p) // 2: f"PSL(2,{p})" for p in PRIMES if p > 5},
    **{math.factorial(n) // 2: f"A{n}" for n in range(5, 257)},
    **{7920: "M11", 95040: "M12", 443520: "M22", 10200960: "M23", 244823040: "M24"},
}


class Factor(NamedTuple):
    """A simple quotient. With those of the factors below it, its generators make a term of the series."""

    order: int
    name: str | None
    generators: list[bytes]


def factors(group: Tree) -> list[Factor]:
    """Return the composition factors, from the top down."""
    found: list[Factor] = []
    while group.order > 1 and group.order not in PRIMES:
        orbits = list(group.orbits.values())
        systems = block_systems(group, orbits[0][0])
        if len(orbits) == len(systems) == 1:
            return found + _of_primitive(group, orbits[0])
        action = BlockAction(group, systems[-1])
        found += [each._replace(generators=list(map(action.lift, each.generators))) for each in factors(action.image)]
        group = action.kernel
    return [*found, _cyclic(group.order, group.generators[0])] if group.order > 1 else found


def _cyclic(prime: int, generator: bytes) -> Factor:
    return Factor(prime, f"C{prime}", [generator])


def _of_primitive(group: Tree, points: bytes) -> list[Factor]:
    degree = len(points)
    if degree > 4 and 2 * group.order >= math.factorial(degree):
        generators = list(map(packed.Labels(group.identity).pack, alternating_generators(points)))
        alternating = Factor(math.factorial(degree) // 2, f"A{degree}", generators)
        odd = filter(packed.is_odd, group.generators)
        return [alternating] if alternating.order == group.order else [_cyclic(2, next(odd)), alternating]
    elements = group.random_elements()
    if not sampling.reaches([], map(packed.commutator, elements, elements), group.order):
        generators = sampling.thinned(group.generators, group.order)
        derived = derived_subgroup(generators, Chain(len(group.identity)))
        if derived.order() < group.order:
            below = factors(Tree.of(derived.levels, group.identity))
            return _abelian_factors(generators, derived) + below
    if (normal := _regular_normal(group, degree)) is None:
        return [_simple(group)]
    return factors(group.branch(points[0])[1]) + factors(normal)


def _abelian_factors(generators: list[bytes], normal: Chain) -> list[Factor]:
    """Grow a normal subgroup with an abelian quotient to the whole group, one prime at a time."""
    found = []
    for generator in generators:
        exponent = packed.order(generator)
        for prime, count in factorise(exponent).items():
            for _ in range(count):
                exponent //= prime
                if normal.add(power := packed.power(generator, exponent)):
                    found.append(_cyclic(prime, power))
    return found[::-1]


def _regular_normal(group: Tree, degree: int) -> Tree | None:
    """Return the regular normal subgroup of a perfect primitive group, or None if it is simple."""
    primes = factorise(degree)
    if degree in _SIMPLE_ORDERS_UP_TO_256 and group.order == degree**2:
        # Some element has a power that lies in one factor.
        powers = (packed.power(each, 4 * 3) for each in group.random_elements())
        closures = (normal_closure([each], group.generators, len(each)) for each in powers)
        return next(Tree.of(each.levels, group.identity) for each in closures if each.order() == degree)
    if len(primes) > 1 or degree in PRIMES:
        return None
    # Translations commute with nothing else, so if there are any, they hold the centre of a Sylow subgroup.
    sylow = sylow_tree(group, *primes)
    central = centralizer(sylow, sylow.generators).generators[0]
    closure = normal_closure([central], group.generators, len(central))
    return Tree.of(closure.levels, group.identity) if closure.order() < group.order else None


def _simple(group: Tree) -> Factor:
    """Every simple group has two generators. Among those that have names here, only A8 shares its order."""
    name = SIMPLE_NAMES.get(group.order)
    if name == "A8":
        # In PSL(3,4), an element of order 5 commutes with its powers alone.
        name = name if centralizer(group, sylow_tree(group, 5).generators).order == 15 else None
    elements = group.random_elements()
    while not sampling.reaches([], packed.random_elements(pair := list(islice(elements, 2))), group.order):
        pass
    return Factor(group.order, name, pair)
