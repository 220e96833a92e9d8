"""A form's subgroup or map, written as in a question: Z(G), or x -> 3x. Each gives None for any other text."""

from __future__ import annotations

from permcalc.algebra.group import Group
from permcalc.algebra.permutation import Permutation
from permcalc.asking.questions import Asked, about_groups
from permcalc.asking.scope import are_alike
from permcalc.asking.values import GroupValue, MapValue
from permcalc.errors import PermcalcError


def subgroup_from(text: str, group: Group) -> tuple[list[Permutation], list[str]] | None:
    """Return generators, and the notes. The group is G."""
    asked = _asked(f"G = S0; {text}", group, group)
    if asked and isinstance(asked.value, GroupValue) and are_alike(asked.value.names, group.names):
        return list(asked.value.group.generators), asked.notes
    return None


def map_from(text: str, source: Group, target: Group) -> tuple[MapValue, list[str]] | None:
    asked = _asked(f"f: S0 -> A0, {text}; f", source, target)
    return (asked.value, asked.notes) if asked and isinstance(asked.value, MapValue) else None


def _asked(question: str, first: Group, second: Group) -> Asked | None:
    """No group is called S0 or A0, so those names can stand for the form's groups."""
    groups = {
        name: GroupValue(group, label=label, operation="group")
        for name, label, group in [("S0", "G", first), ("A0", "the other group", second)]
    }
    try:
        return about_groups(question, first.names.compose, first.names.dihedral, groups)
    except PermcalcError as error:
        if error.code == "limit_exceeded" and error.span:
            raise PermcalcError(error.code, error.message, hint=error.hint) from None
        return None
