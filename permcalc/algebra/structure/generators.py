"""Short lists of generators, as a book would choose them."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.structure import properties

_ALL_TRIED_UP_TO = 128  # elements

_SEARCHED_UP_TO = 2_000  # elements. Past these, each try costs too much for a mere courtesy.
_POINTS_TRIED = 3_000  # in all the members of an abelian group, whose cyclic factors are otherwise quicker
_RANDOM_TRIES = 30


def fewest_generators(group: PackedGroup, rank: Callable[[Permutation], Any]) -> list[Permutation]:
    """Return as few generators as a short search finds, and among equals those that `rank` puts first."""
    best = group.few_generators
    if not best:
        return []
    is_slow = group.order() > _ALL_TRIED_UP_TO or (group.orbits[1:] and group.order() * group.degree > _POINTS_TRIED)
    if is_slow and properties.is_abelian(group):
        own = group.few_permutations()
        return min(own, properties.decomposition(group).basis, key=len) if own[1:] else own
    if group.order() <= _SEARCHED_UP_TO:
        best = min(_greedy(group, rank), best, key=len)
        if not properties.is_abelian(group):
            best = _fewer_by_chance(group, best)
    return list(map(group.labels.unpack, best))


def _greedy(group: PackedGroup, rank: Callable[[Permutation], Any]) -> list[bytes]:
    """Take whichever element enlarges the subgroup most. In an abelian group, no list is shorter."""
    if group.order() <= _ALL_TRIED_UP_TO:
        candidates = group.chain.elements()
    else:
        candidates = [*group.few_generators, *itertools.islice(packed.well_mixed(group.few_generators), _RANDOM_TRIES)]
    candidates.sort(key=lambda each: rank(group.labels.unpack(each)))
    orders = {each: packed.order(each) for each in candidates}
    chosen = [max(candidates, key=orders.__getitem__)]
    chain = Chain(group.degree, chosen)
    is_abelian = properties.is_abelian(group)
    while chain.order() < group.order():
        most = min(group.order(), chain.order() * orders[chosen[0]]) if is_abelian else group.order()
        best, largest = candidates[0], chain
        for each in candidates:
            if each not in chain:
                larger = chain.copy()
                larger.add(each)
                if larger.order() > largest.order():
                    best, largest = each, larger
                if largest.order() >= most:
                    break
        chosen.append(best)
        chain = largest
    return chosen


def _fewer_by_chance(group: PackedGroup, generators: list[bytes]) -> list[bytes]:
    elements = packed.well_mixed(generators)
    while len(generators) > 2:
        tries = (list(itertools.islice(elements, len(generators) - 1)) for _ in range(_RANDOM_TRIES))
        fewer = next((each for each in tries if Chain(group.degree, each).order() == group.order()), None)
        if fewer is None:
            break
        generators = fewer
    return generators
