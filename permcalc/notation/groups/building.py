"""The notation of a group that is made from others: a direct product, a quotient, or a group of automorphisms."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from permcalc.algebra.abelian.span import Abelian
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.compose import Compose
from permcalc.algebra.group import Group
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.structure.maps import automorphism_action
from permcalc.notation.elements.derived import Cosets, Derived, Maps
from permcalc.notation.elements.listed import Symbols
from permcalc.notation.elements.residues import Residues
from permcalc.notation.elements.tuples import Tuples
from permcalc.notation.groups import numbers


def generated_by(generators: Sequence[Permutation], degree: int = 1) -> Construction:
    """The generators must move numbers from 1."""
    largest = max((int(point) for each in generators for point in each.moved()), default=1)
    return Construction(None, tuple(generators), max(largest, degree))


def product_notation(factors: Sequence[Notation], compose: Compose) -> Tuples:
    # A tuple's part cannot be read in these notations, so it is written in cycles.
    plain = [
        Notation(each.whole) if isinstance(each, Derived | Symbols) and each.has_points else each for each in factors
    ]
    return replace(numbers.direct_product([each.in_order(compose) for each in plain]), compose=compose)


def in_product(names: Tuples, at: int, group: Group) -> list[Permutation]:
    """Return a factor's generators as members of the product, which may hold its numbers in another way."""
    factor, generators = names.factors[at], list(group.generators)
    if isinstance(factor, Residues) and isinstance(group.names, Residues):
        generators = [factor.whole.member(group.names.whole.residue(each)) for each in generators]
    return names.in_factor(at, generators)


def quotient_notation(group: Group, normal: Sequence[Permutation], typed: str = "H", symbol: str = "H") -> Cosets:
    """Raises `PermcalcError` if the generators `normal` give no normal subgroup."""
    names = group.names
    return Cosets(
        _quotient(group, normal),
        names.compose,
        dihedral=names.dihedral,
        parent=names,
        parent_generators=group.generators,
        subgroup=typed,
        symbol=symbol,
    )


def _quotient(group: Group, normal: Sequence[Permutation]) -> Construction:
    """Its generators are the images of the group's."""
    if isinstance(above := group.names.whole, Abelian):
        home = above.home.divided_by(map(above.home.coordinates, group.subgroup(normal).generators))
        return Abelian(None, tuple(home.at(above.home.coordinates(each)) for each in group.generators), 0, home=home)
    # A quotient by the trivial subgroup keeps the group's own points, which may be letters.
    quotient = group.quotient(normal)
    number = {point: at for at, point in enumerate(quotient.points(), 1)}
    return generated_by([Permutation({number[x]: number[g(x)] for x in g.moved()}) for g in quotient.generators])


def automorphism_notation(group: Group, are_inner: bool) -> Notation:
    names = group.names
    generators, moved = automorphism_action(group._packed, are_inner)
    whole = generated_by(generators, len(moved))
    if not moved:
        return Notation(whole, names.compose, dihedral=names.dihedral)
    return Maps(
        whole,
        names.compose,
        dihedral=names.dihedral,
        parent=names,
        parent_generators=group.generators,
        moved=tuple(moved),
    )
