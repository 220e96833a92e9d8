"""Cosets and quotients. A group acts on cosets without listing its elements or theirs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from permcalc import effort, limits
from permcalc.algebra.compose import Compose
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Chain, coset_mover
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import IDENTITY, Permutation, from_cycles, from_places
from permcalc.algebra.structure.subgroups import normality_witness
from permcalc.errors import PermcalcError

_RANDOM_SUBGROUPS = 60  # tried for a quotient's action, besides the stabilisers


def left_cosets(elements: Elements, generators: Sequence[bytes], compose: Compose) -> list[Elements]:
    """Split a group's elements by the subgroup of some generators. The other order gives the right cosets."""
    times = packed.multiplier(compose)
    return elements.partition(lambda element: packed.orbit(element, generators, times))


def double_cosets(elements: Elements, generators: Sequence[bytes]) -> list[Elements]:
    moves = [(packed.multiplier(side), each) for side in ("rtl", "ltr") for each in generators]
    return elements.partition(lambda element: packed.orbit(element, moves, lambda x, by: by[0](x, by[1])))


def require_normal(group: PackedGroup, subgroup: PackedGroup) -> None:
    if witness := normality_witness(group, subgroup):
        h, g = witness
        message = f"This subgroup is not normal: conjugating {h} by {g} gives {h.conjugate(g)}, which is outside it."
        raise PermcalcError("not_normal", message)


def quotient_table(cosets: list[Elements], compose: Compose) -> list[list[int]]:
    times = packed.multiplier(compose)
    coset_of = {element: at for at, coset in enumerate(cosets) for element in coset.packed}
    firsts = [coset.packed[0] for coset in cosets]
    return [[coset_of[times(row, column)] for column in firsts] for row in firsts]


def quotient(group: PackedGroup, normal: PackedGroup) -> list[Permutation]:
    """Return the generators' images in a faithful action of the quotient."""
    require_normal(group, normal)
    if normal.order() == 1:
        return list(group.given)
    if group.order() <= 2 * normal.order():
        return [IDENTITY if each in normal else from_cycles((1, 2)) for each in group.given]
    generators = list(map(group.labels.pack, group.given))
    inner = Chain(group.degree, group.generators_of(normal))
    return list(map(from_places, _faithful_images(generators, group.chain, inner)))


def on_cosets(generators: Sequence[bytes], subgroup: Chain) -> list[bytes]:
    """Return what each generator does to the cosets, of which there are at most 256."""
    move = coset_mover(subgroup.levels)
    cosets = packed.orbit(move(subgroup.identity, subgroup.identity), generators, move)
    effort.spend(len(cosets) * len(generators) * sum(10 + 2 * len(level.reach) for level in subgroup.levels))
    place = {coset: index for index, coset in enumerate(cosets)}
    return [bytes(place[move(coset, by)] for coset in cosets) for by in generators]


def _faithful_images(generators: Sequence[bytes], chain: Chain, normal: Chain) -> list[bytes]:
    """Act on the normal subgroup's cosets or, where they are too many, on those of several larger subgroups."""
    order = chain.order() // normal.order()
    if order <= limits.GROUP_POINTS:
        return on_cosets(generators, normal)
    mixed = packed.well_mixed(generators)
    extras = [
        *(
            Chain(chain.degree, generators, base=[orbit[0]]).generators(1)
            for orbit in packed.orbits(generators, chain.degree)
        ),
        *(chain.generators(depth) for depth in range(2, len(chain.levels))),
        *(list(islice(mixed, 1 + attempt % 3)) for attempt in range(_RANDOM_SUBGROUPS)),
    ]
    larger = [Chain(chain.degree, [*normal.generators(), *extra]) for extra in extras]
    images, reached = [b""] * len(generators), 1
    for subgroup in sorted(larger, key=Chain.order, reverse=True):
        offset = len(images[0])
        if offset + chain.order() // subgroup.order() <= limits.GROUP_POINTS:
            moves = zip(images, on_cosets(generators, subgroup), strict=True)
            joined = [image + bytes(offset + place for place in move) for image, move in moves]
            if (size := Chain(len(joined[0]), joined).order()) > reached:
                images, reached = joined, size
        if reached == order:
            return images
    message = f"No way was found to write this quotient on up to the limit of {limits.GROUP_POINTS} points."
    raise PermcalcError("limit_exceeded", message)
