"""Settles which semidirect product a name means, or lists those that it could."""

from __future__ import annotations

from dataclasses import replace

from permcalc import limits
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.catalog.families import Turning
from permcalc.algebra.group import Group
from permcalc.algebra.naming import Notation, default_names
from permcalc.algebra.structure.semidirect import metacyclic, metacyclic_powers, semidirect_products
from permcalc.errors import PermcalcError
from permcalc.notation.elements.words import Presented

_LISTED = 8


def semidirect(
    normal: Construction, acting: Construction, power: int | None, kernel: Construction | None, fresh: Notation
) -> Notation:
    """The acting group's generator takes the normal one's to a `power`, or the action has a `kernel`."""
    n, m = _cyclic_order(normal), _cyclic_order(acting)
    if n and m and not kernel:
        powers = metacyclic_powers(n, m) if power is None else [power % n]
        _require_one([f"C{n} ⋊_{each} C{m}" for each in powers], "The number is the power that the action takes.")
        name = f"C{n} ⋊ C{m}" if power is None else f"C{n} ⋊_{powers[0]} C{m}"
        return Presented(metacyclic(n, m, powers[0], name), alphabet=("a", "b"))
    if power is not None:
        message = "A number after ⋊ gives the action of one cyclic group on another, and these are not both cyclic."
        raise PermcalcError("unknown_name", message, hint="Give a presentation.")
    found = semidirect_products(normal, acting, kernel.packed if kernel else None)
    if len(found) != 1:
        groups = [Group(each.generators, dihedral=fresh.dihedral) for each in found]
        names = [(group.name() or group.presentation()) if at < _LISTED else "" for at, group in enumerate(groups)]
        _require_one(names, "Give one of them.")
    group = found[0]
    if len(group.generators) > limits.PRESENTATION_GENERATORS:
        return Notation(group)
    return Presented(replace(group, name=None), alphabet=tuple(default_names(group.generators)))


def _cyclic_order(group: Construction) -> int | None:
    return group.n if isinstance(group, Turning) and not group.flip.moved() and group.n > 1 else None


def _require_one(names: list[str], hint: str) -> None:
    if not names:
        message = "Every semidirect product of these groups is their direct product."
        raise PermcalcError("unknown_name", message, hint="Write it with x.")
    if names[1:]:
        listed = "; ".join(names[:_LISTED]) + ("; …" if names[_LISTED:] else "")
        raise PermcalcError("unknown_name", f"{len(names)} groups have this name: {listed}.", hint=hint)
