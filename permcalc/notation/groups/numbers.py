"""The notations of Z, nZ, Zn, U(n) and their products, where these are held as vectors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from permcalc import limits
from permcalc.algebra.abelian.factors import Additive, Factor, Multiplicative
from permcalc.algebra.abelian.span import Abelian, product_of, whole_of
from permcalc.algebra.abelian.vectors import Ambient
from permcalc.algebra.catalog import products
from permcalc.algebra.catalog.construction import Polygon
from permcalc.algebra.naming import Notation
from permcalc.errors import PermcalcError
from permcalc.notation.elements.integers import Integers
from permcalc.notation.elements.residues import Residues
from permcalc.notation.elements.tuples import Tuples

_NO_MIXTURE = "An infinite or large abelian group is multiplied only by others such as Z, Zn and U(n)."


def integers(step: int = 1) -> Integers:
    home = Ambient((Additive(0),))
    return Integers(Abelian("Z" if step == 1 else f"{step}Z", (home.member([step]),) * bool(step), 0, home=home))


def residues(factor: Factor) -> Residues:
    if factor.n > limits.LISTED_ORDER:
        raise PermcalcError("limit_exceeded", f"Zn and U(n) are read up to the limit of n = {limits.LISTED_ORDER:,}.")
    if isinstance(factor, Multiplicative):
        return Residues(whole_of(Ambient((factor,))))
    # A necklace's colourings are counted from its shape alone.
    shape = Polygon(factor.n, has_flips=False) if factor.n <= limits.OBJECTS else None
    return Residues(replace(whole_of(Ambient((factor,)), f"C{factor.n}"), shape=shape))


def _held(notation: Notation) -> Notation | None:
    """Return the same group of numbers as one of vectors, or None where it is no such group."""
    if not notation.has_points:
        return notation
    if not isinstance(notation, Residues):
        return None
    return residues((Additive if notation.is_additive else Multiplicative)(notation.whole.n))


def direct_product(factors: Sequence[Notation]) -> Tuples:
    """Hold a product on points where it fits on them, and otherwise as vectors."""
    refusal = PermcalcError("limit_exceeded", _NO_MIXTURE)
    if all(each.has_points for each in factors):
        try:
            return Tuples(
                products.direct_product([each.whole for each in factors if each.whole]), factors=tuple(factors)
            )
        except PermcalcError as error:
            refusal = error
    found = [each for each in map(_held, factors) if isinstance(each, Residues | Integers | Tuples)]
    wholes = [each.whole for each in found if isinstance(each.whole, Abelian)]
    if len(wholes) < len(factors):
        raise refusal
    return Tuples(product_of(wholes), factors=tuple(found))


def notation_for(home: Ambient) -> Notation:
    """Return a notation for vectors that came without one."""
    factors: list[Notation] = [residues(each) if each.n else integers() for each in home.factors]
    found = direct_product(factors) if factors[1:] else factors[0]
    assert isinstance(found.whole, Abelian)
    return replace(found, whole=replace(found.whole, home=home, generators=whole_of(home).generators))
