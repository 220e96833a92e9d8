"""Isomorphisms and automorphisms. Sₙ and Aₙ need no search, so they may be large."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Generic, TypeVar

from permcalc import limits
from permcalc.algebra.kernel.giants import symmetric_generators
from permcalc.algebra.kernel.packed import orbit, orbits_under
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import Permutation, from_places
from permcalc.algebra.structure.cosets import quotient
from permcalc.algebra.structure.map_search import Invariants, find_automorphisms, find_isomorphism
from permcalc.algebra.structure.properties import decomposition, is_abelian
from permcalc.algebra.structure.subgroups import centre
from permcalc.errors import PermcalcError

# In a larger abelian group, the generators have more images than a group may have points.
_FEW_TO_PERMUTE = 6 * limits.GROUP_POINTS

G = TypeVar("G")


@dataclass(frozen=True)
class Isomorphism:
    images: list[Permutation] | None
    reason: str | None = None


@dataclass(frozen=True)
class Automorphisms(Generic[G]):
    order: int
    inner_order: int
    group: G | None


def _invariants(group: PackedGroup) -> Invariants:
    group.require_small()
    return Invariants(group.chain)


def isomorphism(source: PackedGroup, target: PackedGroup) -> Isomorphism:
    if is_abelian(source) and is_abelian(target):
        return _of_abelian_groups(source, target)
    if source.order() != target.order():
        return Isomorphism(None, f"Their orders differ: {source.order():,} and {target.order():,}.")
    if not (source.has_points and target.has_points):
        return Isomorphism(None, "One is abelian, and the other is not.")
    generators = list(map(source.labels.pack, source.given))
    if source.giant_index() and source.degree == target.degree:
        # Both are Sₙ, or both Aₙ, so it is enough to give the points the other group's labels.
        return Isomorphism(list(map(target.labels.unpack, generators)))
    if all(each in source for each in target.given):
        return Isomorphism(list(source.given))
    ours, theirs = _invariants(source), _invariants(target)
    found = find_isomorphism(ours, theirs)
    if isinstance(found, str):
        return Isomorphism(None, found)
    images = (theirs.numbered.elements[found[ours.numbered.number[each]]] for each in generators)
    return Isomorphism(list(map(target.labels.unpack, images)))


def _of_abelian_groups(source: PackedGroup, target: PackedGroup) -> Isomorphism:
    ours, theirs = decomposition(source), decomposition(target)
    if ours.orders == theirs.orders:
        return Isomorphism([theirs.value(ours.sum_for(each)) for each in source.given])
    if float(ours.order) != float(theirs.order):
        return Isomorphism(None, f"Their orders differ: {ours.order:,} and {theirs.order:,}.")
    return Isomorphism(None, f"Their invariant factors differ: the first is {ours}, and the second is {theirs}.")


def automorphisms(group: PackedGroup) -> Automorphisms[list[Permutation]]:
    """The automorphism group is given by generators, where it fits on few enough points."""
    # Past S6, every automorphism of Sₙ or Aₙ relabels the points.
    if group.giant_index() and group.degree > 6:
        relabellings = symmetric_generators(range(1, group.degree + 1))
        return Automorphisms(math.factorial(group.degree), group.order(), relabellings)
    if _is_large_abelian(group):
        return Automorphisms(decomposition(group).count_automorphisms(), 1, None)
    invariants = _invariants(group)
    order, maps, moved = find_automorphisms(invariants)
    generators = None
    if len(moved) <= limits.GROUP_POINTS:
        place = {x: at for at, x in enumerate(moved)}
        generators = [from_places([place[images[x]] for x in moved]) for images in maps]
    return Automorphisms(order, group.order() // invariants.centre_order, generators)


def _is_large_abelian(group: PackedGroup) -> bool:
    if not is_abelian(group):
        return False
    return group.order() > _FEW_TO_PERMUTE or sum(x for x, _ in decomposition(group).prime_powers) > limits.GROUP_POINTS


def automorphism_action(group: PackedGroup, are_inner: bool) -> tuple[list[Permutation], list[Permutation]]:
    """Return generators of the automorphisms or the inner ones, and the members that their points stand for.

    Those are all the images of the given generators. Where they are too many, the points stand for nothing.
    """
    if group.is_small() and not _is_large_abelian(group):
        invariants = _invariants(group)
        numbered = invariants.numbered
        own = [numbered.number[group.labels.pack(each)] for each in group.given]
        found = list(map(numbered.conjugation, own)) if are_inner else find_automorphisms(invariants)[1]
        moved = [x for images in orbits_under(found, own) for x in images]
        if len(moved) <= limits.GROUP_POINTS:
            place = {x: at for at, x in enumerate(moved)}
            generators = [from_places([place[images[x]] for x in moved]) for images in found]
            return generators, [group.labels.unpack(numbered.elements[x]) for x in moved]
    if are_inner:
        middle = centre(group)
        return list(group.given) if middle.order() == 1 else quotient(group, middle), []
    whole = automorphisms(group)
    if whole.group is None:
        message = (
            f"This group has order {whole.order:,}. No more can be said, because no way was found to write it on "
            f"up to the limit of {limits.GROUP_POINTS} points."
        )
        raise PermcalcError("limit_exceeded", message)
    return whole.group, []


def all_automorphisms(group: PackedGroup) -> list[list[Permutation]]:
    """Return the images of the given generators under each automorphism."""
    invariants = _invariants(group)
    numbered = invariants.numbered
    own = tuple(numbered.number[group.labels.pack(each)] for each in group.given)
    found = orbit(own, find_automorphisms(invariants)[1], lambda members, images: tuple(images[x] for x in members))
    return [[group.labels.unpack(numbered.elements[x]) for x in members] for members in found]
