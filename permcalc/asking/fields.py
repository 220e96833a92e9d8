"""A form's subgroup or map, written as in a question: Z(G), or x -> 3x. Each raises for any other text."""

from __future__ import annotations

from permcalc.algebra.group import Group
from permcalc.algebra.permutation import Permutation
from permcalc.asking.meaning.leaves import without_implied
from permcalc.asking.meaning.scope import are_alike, as_group, group_of
from permcalc.asking.meaning.values import GroupValue, MapValue, Subset
from permcalc.asking.questions import Asked, about_groups
from permcalc.errors import PermcalcError


def subgroup_from(text: str, group: Group) -> tuple[list[Permutation], list[str]]:
    """Return generators, and the notes. The group is G."""
    asked = _asked("G = S0; ", text, "", group, group)
    found = as_group(asked.scope, asked.value) if isinstance(asked.value, Subset) else asked.value
    if not (isinstance(found, GroupValue) and are_alike(found.names, group.names)):
        raise PermcalcError("not_a_subgroup", "This is no subgroup of the group.", (0, len(text)))
    return list(found.group.generators), asked.notes


def map_from(text: str, source: Group, target: Group) -> tuple[MapValue, list[str]]:
    """A letter that nobody gave to a generator is free to be a formula's."""
    source, target = (group_of(each.generators, without_implied(each.names)) for each in (source, target))
    asked = _asked("f: S0 -> A0, ", text, "; f", source, target)
    if not isinstance(asked.value, MapValue):
        raise PermcalcError("bad_arrow", "This is no map.", (0, len(text)))
    return asked.value, asked.notes


def _asked(before: str, text: str, after: str, first: Group, second: Group) -> Asked:
    """No group is called S0 or A0, so those names can stand for the form's groups."""
    groups = {
        name: GroupValue(group, label=label, operation="group", typed=label if group._is_whole() else None)
        for name, label, group in [("S0", "G", first), ("A0", "the other group", second)]
    }
    try:
        return about_groups(before + text + after, first.names.compose, first.names.dihedral, groups)
    except PermcalcError as error:
        start, end = error.span or (0, 0)
        is_inside = len(before) <= start < end <= len(before + text)
        error.span = (start - len(before), end - len(before)) if is_inside else (0, len(text))
        raise


def likelier(plain: PermcalcError, asked: PermcalcError) -> PermcalcError:
    """Choose between a field's own refusal and a question's. An unknown name suggests that a question was meant."""
    return asked if plain.code == "unknown_name" != asked.code else plain
