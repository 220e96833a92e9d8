"""A homomorphism between two groups, in their own names."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.abelian.maps import AbelianMap
from permcalc.algebra.compose import as_applied
from permcalc.algebra.permutation import IDENTITY, Permutation, product
from permcalc.algebra.structure.homomorphisms import Map, map_by
from permcalc.errors import PermcalcError, shorten

Group = Any  # `Group` is built on this module.
Pairs = Sequence[tuple[Permutation, Permutation]]


class Homomorphism:
    """`Group.homomorphism` makes one. `pairs` has the members that it was given on, each with its image.

    >>> f = Group("Z15").homomorphism("Z5", "1 -> 1")
    >>> f.kernel().order(), f.image().order(), f.target.label(f("7"))
    (3, 5, '2')
    """

    def __init__(self, source: Group, target: Group, pairs: Pairs) -> None:
        self.source, self.target, self.pairs = source, target, list(pairs)

    @cached_property
    def _map(self) -> Map | AbelianMap:
        return map_by(self.source._packed, self.pairs, self.target._packed)

    def __call__(self, element: Permutation | str) -> Permutation:
        return self._map(self.source.member(element))

    def __repr__(self) -> str:
        return ", ".join(f"{self.source.label(x)} ↦ {self.target.label(y)}" for x, y in self.pairs) or "I ↦ I"

    def kernel(self) -> Group:
        """Return the subgroup of the members whose image is the identity."""
        return self.source._with_my_names(self._map.kernel)

    def image(self) -> Group:
        """Return the subgroup of the target that the images make."""
        return self.target._with_my_names(self._map.image)

    def preimage(self, element: Permutation | str) -> Permutation:
        """Return one member with a given image. Raises `PermcalcError` if there is none."""
        return self._map.lift(self.image().member(element))


def checked(source: Group, target: Group, pairs: Pairs) -> Homomorphism:
    """Raise `PermcalcError` unless the pairs settle one homomorphism."""
    if (index := source.index(source.subgroup(x for x, _ in pairs))) > 1:
        size = source.order()
        part = (
            f"a subgroup of index {index:,}"
            if size is INFINITE
            else f"{size // index:,} of the group's {size:,} elements"
        )
        message = f"The members that have images generate only {part}."
        raise PermcalcError("bad_parameter", message, hint="Give the image of each of a set of generators.")
    found = Homomorphism(source, target, pairs)
    if any(not _divides(y, x) for x, y in pairs) or not found._map.is_homomorphism():
        raise PermcalcError("not_a_homomorphism", _why_not(found))
    return found


def _divides(image: Permutation, member: Permutation) -> bool:
    """Say whether one's order divides the other's."""
    return (order := member.order()) is INFINITE or image**order == IDENTITY


def _why_not(f: Homomorphism) -> str:
    source, target = f.source, f.target
    for x, y in f.pairs:
        if not _divides(y, x):
            return (
                f"{_name(source, x)} has order {x.order()}, so its image's order must divide {x.order()}. "
                f"But {_name(target, y)} has order {y.order()}."
            )
    if isinstance(f._map, AbelianMap) or not source.is_small() or not (clash := f._map.clash()):
        return "These members satisfy a relation that their images do not."
    # The relation is written in the source's order of products, and the map keeps the order in which factors act.
    left, right = ([f.pairs[place] for place in word] for word in clash)
    ours, theirs = (
        [_product(group, [pair[side] for pair in pairs]) for pairs in (left, right)]
        for side, group in enumerate((source, target))
    )
    values = [product([y for _, y in pairs], "ltr") for pairs in (left, right)]
    results = [
        text if text == _name(target, value) else f"{text} = {_name(target, value)}"
        for text, value in zip(theirs, values, strict=True)
    ]
    return (
        f"The relation {ours[0]} = {ours[1]} holds, but the images of its sides differ: {results[0]}, and {results[1]}."
    )


def _name(group: Group, member: Permutation) -> str:
    return shorten(group.label(member), 200)


def _product(group: Group, applied: list[Permutation]) -> str:
    """Write a product of members, which are given in the order in which they act."""
    names = [_name(group, each) for each in as_applied(applied, group.names.compose)]
    if len(names) < 2:
        return names[0] if names else _name(group, Permutation())
    is_additive, factors = group.names.is_additive, []
    for name, run in groupby(names):
        times = len(list(run))
        base = name if name.isalnum() or (is_additive and name[0] == "(") else f"({name})"
        factors.append(base if times == 1 else f"{times} · {base}" if is_additive else f"{base}^{times}")
    return (" + " if is_additive else " * ").join(factors)
