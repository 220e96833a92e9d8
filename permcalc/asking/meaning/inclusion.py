"""What lies in what. This brings a member, a set or a subgroup into a group, or says why it cannot be."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

from permcalc.algebra.group import Group
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation, conjugator, moved_by
from permcalc.algebra.points import require_one_kind, require_points
from permcalc.asking.meaning.scope import Scope, are_alike, degree_of, is_on_points
from permcalc.asking.meaning.values import Element, GroupValue, Subset, Value
from permcalc.asking.meaning.work import Work
from permcalc.errors import PermcalcError, shorten
from permcalc.notation.elements.derived import Cosets, Maps
from permcalc.notation.elements.integers import Integers
from permcalc.notation.elements.residues import Residues


def is_stranger(group: GroupValue, host: GroupValue) -> bool:
    """Say whether two named groups have no members in common but by chance. Sₘ, Aₘ, Dₘ and V4 lie in Sₙ."""
    ours, theirs = group.top, host.top
    if not ours.typed or ours.identity is theirs.identity or ours.above or theirs.above:
        return False
    if not (is_on_points(ours.names) and is_on_points(theirs.names)):
        return not are_alike(ours.names, theirs.names)
    if not theirs.typed or ours.typed == theirs.typed:
        return False
    small, large = sorted((ours, theirs), key=lambda each: (degree_of(each), each.order))
    # No book places a cyclic group, or a dihedral one with no polygon, on points of its own.
    if str(small.typed)[0] in "Cn" or (str(small.typed)[0] == "D" and small.order <= 4):
        return True
    # A group with odd members could lie in Aₙ only as a copy.
    has_no_room = large.group.giant_index() == 2 and any(each.sign() < 0 for each in small.group.generators)
    is_no_giant = not large.group.giant_index() or str(large.typed)[0] in "CD"
    return degree_of(small) < degree_of(large) and (is_no_giant or has_no_room)


def placed(scope: Scope, found: Value) -> Value:
    """Return a named thing as it stands in the scope's group, and refuse one that should lie there and does not."""
    home = scope.group
    if home is None or not isinstance(found, Element | Subset | GroupValue):
        return found
    if isinstance(found, GroupValue) and scope.bond != "free" and found.parent is None and is_stranger(found, home):
        found = copy_in(home, found, scope.work)
    if scope.bond == "inside":
        if isinstance(found, GroupValue):
            held = inside(home, found, scope.work)
            found = held if found.parent is None and found.identity is not home.identity else found
        for each in () if isinstance(found, GroupValue) else generators_of(found):
            member_of(
                home, found if isinstance(found, Element) else Element(each, found.names, label=found.names.write(each))
            )
    elif (
        home.identity in scope.work.used
        or not are_alike(found.names, home.names)
        or (isinstance(found, GroupValue) and not (found.parent and found.group <= home.group))
    ):
        return found
    scope.work.used.add(home.identity)
    return found


def copy_in(host: GroupValue, group: GroupValue, work: Work) -> GroupValue:
    """Return the subgroup that an unrelated group's name stands for. Where there are several, each is tried."""
    if math.inf in (host.order, group.order):
        raise PermcalcError("not_a_subgroup", f"{group} is a group of its own, whose members are not those of {host}.")
    if host.order % group.order == 0 and host.group.is_cyclic() and group.group.is_cyclic():
        copies = [subgroup(host, [each ** (host.order // group.order) for each in host.generators])]
    else:
        lattice = host.group.subgroups() if host.order % group.order == 0 else []
        work.spend(len(lattice) * 10)
        copies = [
            subgroup(host, each) for each in lattice if each.order() == group.order and each.is_isomorphic(group.group)
        ]
    if not copies:
        raise PermcalcError("not_a_subgroup", f"{group} is a group of its own, and {host} has no copy of it.")
    found = work.choose_one(group.label, {f"with {group} as {each.by_generators}": each for each in copies})
    work.notes.extend(
        [f"Read {group} as {'a' if copies[1:] else 'its'} copy in {host}, which is {found.by_generators}."]
    )
    return replace(found, label=found.by_generators if copies[1:] else group.label, operation="group")


def common_names(*values: Element | Subset | GroupValue) -> Notation:
    """Return the notation that can write the members of them all."""
    names = values[0].names
    for each in values[1:]:
        pair = [x for x in (values[0], each) if isinstance(x, GroupValue)]
        if not are_alike(names, each.names) or (len(pair) == 2 and is_stranger(*pair)):
            message = f"{values[0].label} and {each.label} do not lie in one group."
            raise PermcalcError("not_a_member", message, hint="For the same structure, ask with ≅.")
        if not names.writes_cycles and not all(map(names.can_write, generators_of(each))):
            names = each.names if all(map(each.names.can_write, generators_of(values[0]))) else _as_cycles(names)
    return names


def _as_cycles(names: Notation) -> Notation:
    return Notation(compose=names.compose, dihedral=names.dihedral)


def generators_of(value: Element | Subset | GroupValue) -> Iterable[Permutation]:
    if isinstance(value, GroupValue):
        return value.group.generators
    if isinstance(value, Subset) and value.coset and value.names.is_additive and len(value.members) < value.count:
        return [value.coset[0], *(value.coset[0] * each for each in value.coset[1].group.generators)]
    return [value.member] if isinstance(value, Element) else value.whole


def group_of(generators: Iterable[Permutation], names: Notation) -> Group:
    """Make a group in a notation that can write it."""
    given = tuple(generators)
    require_one_kind(*map(moved_by, given))
    require_points(len(set[object]().union(*map(moved_by, given))))
    return Group._of(given, names)


def subgroup(parent: GroupValue, found: Group | Iterable[Permutation]) -> GroupValue:
    """The generators must be members of the parent."""
    packed = found._packed if isinstance(found, Group) else parent.names.span(found)
    return GroupValue(parent.group._with_my_names(packed), parent=parent)


def member_of(group: GroupValue, element: Element) -> Permutation:
    if not are_alike(element.names, group.names) or element.member not in group.group:
        is_plain = element.label.replace(" ", "") in ("", element.text.replace(" ", ""))
        said = element.label or element.text if is_plain else f"{element.label}, which is {element.text},"
        raise PermcalcError("not_a_member", f"{shorten(said, 200)} is not in {group.label}.")
    return element.member


def generators_in(group: GroupValue, value: GroupValue, work: Work) -> list[Permutation]:
    """Return a group's generators as they are written beside another's members. They need not lie in it."""
    names = group.names
    if value.operation == "structure":
        raise PermcalcError("not_notation", "Only “is H isomorphic to a subgroup of G” is read, with no more about it.")
    if are_alike(value.names, names) and not is_stranger(value, group):
        return list(value.group.generators)
    whole = group.top
    if isinstance(names, Cosets) and isinstance(value.names, Cosets) and value.above and value.below:
        # K/N lies in G/N.
        is_by_the_same = (
            whole.below and are_alike(value.above.names, names.parent) and value.below.group == whole.below.group
        )
        if is_by_the_same and whole.above and value.above.group <= whole.above.group:
            return [names.projection(value.names.representative(each)) for each in value.group.generators]
    elif isinstance(names, Residues) and names.is_additive and isinstance(value.names, Cosets) and value.below:
        # Zn is Z/nZ, so kZ/nZ lies in it.
        if isinstance(value.below.names, Integers) and value.below.by_generators == f"{names.whole.n}Z":
            integers = value.below.names.whole
            residues = (integers.residue(value.names.representative(each)) for each in value.group.generators)
            return [names.whole.member(each % names.whole.n) for each in residues]
    elif isinstance(names, Maps) and value.operation == "inn":
        inner = value.operands[0]
        if isinstance(inner, GroupValue) and set(inner.group.generators) == set(names.parent_generators):
            return [names.conjugation(each) for each in inner.group.generators]
    message = f"{value.label} is a group of its own, whose members are not those of {group.label}."
    hint = f"Give generators, as in <a, b>; or ask whether it is isomorphic to a subgroup of {group.label}."
    raise PermcalcError("not_a_subgroup", message, hint=hint)


def inside(group: GroupValue, value: GroupValue, work: Work) -> GroupValue:
    """Return a value as a subgroup, under its own label, or refuse it."""
    if value.parent is not None and value.parent.identity is group.identity:
        return value
    generators = generators_in(group, value, work)
    for each in generators:
        if each not in group.group:
            shown = group.names.write(each) if group.names.can_write(each) else str(each)
            message = f"{value.label} is no subgroup of {group.label}, which does not hold {shorten(shown, 200)}."
            raise PermcalcError("not_a_subgroup", message)
    found = subgroup(group, value.group if tuple(generators) == value.group.generators else generators)
    return replace(value, group=found.group, parent=group, is_abstract=False, above=None, below=None)


def generated_in(scope: Scope, generators: Iterable[Permutation], names: Notation) -> GroupValue:
    """Return a subgroup of the scope's group, or of the nearest one above it that holds the generators."""
    given, home = list(generators), scope.group
    while home is not None:
        if are_alike(names, home.names) and all(each in home.group for each in given):
            return subgroup(home, given)
        home = home.parent
    return GroupValue(group_of(given, names))


def members_of(scope: Scope, value: Element | Subset | GroupValue) -> list[Permutation]:
    if isinstance(value, GroupValue):
        return scope.members(value)
    return [value.member] if isinstance(value, Element) else value.whole


def not_closed(scope: Scope, members: Subset) -> str | None:
    """Say why a set is no group, if it is none."""
    write = members.names.write
    if not members.holds(IDENTITY):
        return f"It lacks the identity, {write(IDENTITY)}."
    held = set(members.whole)
    if group_of(members.whole, members.names).order() == len(held):
        return None
    for x in members.whole:
        scope.work.spend(len(held))
        for y in members.whole:
            if (z := scope.times(x, y)) not in held:
                sign = "+" if members.names.is_additive else "·"
                return f"It holds {write(x)} and {write(y)}, but not {write(x)} {sign} {write(y)} = {write(z)}."
    return None


def as_group(scope: Scope, members: Subset) -> GroupValue:
    if why := not_closed(scope, members):
        raise PermcalcError("not_a_subgroup", f"This takes a group, and the set {members.label} is none. {why}")
    few = group_of(members.whole, members.names).few_generators()
    found = generated_in(scope.within(members.parent or scope.group), few, members.names)
    return replace(found, label=members.label, operation="closed_set", operands=[members])


def escaping(scope: Scope, group: GroupValue, inner: GroupValue) -> str | None:
    """Name a conjugate that leaves a subgroup, if it is not normal."""
    if (witness := group.group.normality_witness(inner.group)) is None:
        return None
    h, g, write = witness[0], conjugator(witness[1], scope.compose), group.names.write
    return (
        f"With g = {write(g)} and h = {write(h)} in {inner.label}, "
        f"g h g⁻¹ = {write(scope.times(g, h, g.inverse()))} is not in {inner.label}."
    )
