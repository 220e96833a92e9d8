"""The leaves of a question's tree. Members and groups' names are read by the calculator's own readers."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from permcalc.algebra.group import Group
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.asking.meaning.inclusion import group_of, subgroup
from permcalc.asking.meaning.scope import Scope, are_alike, is_on_points, no_group
from permcalc.asking.meaning.values import Element, GroupValue, Subset, Value
from permcalc.errors import PermcalcError
from permcalc.notation import parse
from permcalc.notation.elements.derived import Cosets
from permcalc.notation.elements.integers import Integers
from permcalc.notation.elements.residues import Residues
from permcalc.notation.groups.sources import read_group
from permcalc.notation.groups.unbuilt import infinite
from permcalc.notation.notes import sentence

_INFINITE = re.compile(r"(?<![A-Za-z])(?:Q(?![\w(])|\A[RC]\Z)")
_IN_BRACKETS = re.compile(r"\( ?[0-9]+ ?\)")
_TIMES = re.compile("[0-9] ?[*×] ?[0-9]")
_TWO_BY_TWO = re.compile(r"\[\[-?[0-9]+,-?[0-9]+\],\[-?[0-9]+,-?[0-9]+\]\]")
_BARE_NUMBERS = re.compile(r"[-+0-9 *^]*[02-9][-+0-9 *^]*|1[01]+")


def named(scope: Scope, text: str) -> GroupValue:
    """Read a group as the Groups page does. The same text is the same group all along a line."""
    work = scope.work
    if (key := (text, scope.compose, work.plain.dihedral)) not in work.budget.groups:
        if re.search(r"(?i:[GS]L)[0-9]*\((?:[0-9]+, ?)?[ZQRC]\)", text):
            raise PermcalcError("infinite_group", infinite().message)
        read = read_group([text], scope.compose, None, work.plain.dihedral)
        label = re.sub(r"(?<=[0-9)Z]) ?x ?(?=[A-Z(]|[0-9]+Z)", " × ", " ".join(text.split()))
        group = Group._of(tuple(read.generators), without_implied(read.notation))
        found = GroupValue(group, is_abstract=True, typed=label, label=label, operation="group")
        if isinstance(group.names, Integers) and re.fullmatch("[0-9]+Z", label):
            # Unlike other named groups, nZ has just one home.
            found = replace(subgroup(named(scope, "Z"), group.generators), label=label, operation="group")
        work.budget.groups[key] = found, read.notes
    work.groups[text], notes = work.budget.groups[key]
    work.notes.extend(notes)
    return work.groups[text]


def units(scope: Scope, ring: GroupValue) -> GroupValue:
    """Return U(n), for Zn."""
    if not (isinstance(ring.names, Residues) and ring.names.is_additive and ring.order == ring.names.whole.n):
        raise PermcalcError("wrong_kind", f"Only Zn has units, and {ring} is none.")
    return named(scope, f"U({ring.order})")


def identity_beside(member: Element) -> Element:
    return Element(IDENTITY, member.names, label=member.names.write(IDENTITY), operation="leaf")


def is_reserved(letter: str, scope: Scope) -> bool:
    """Say whether a letter names an infinite group, or the subgroup of the quotient that the scope is in."""
    return letter in ("Z", "Q", "R", "C") or (letter in ("H", "N") and isinstance(scope.names, Cosets))


def without_implied(names: Notation) -> Notation:
    """Nobody named the generators a and b here, so those letters stay free."""
    return replace(names, implied=()) if names.implied else names


def cyclic(scope: Scope, letter: str, order: int) -> GroupValue:
    """Return the group of the powers of a letter."""
    turn = named(scope, f"Z{order}").group.generators or (IDENTITY,)
    read = read_group(turn, scope.compose, {letter: turn[0]}, scope.work.plain.dihedral)
    group = group_of(read.generators, without_implied(read.notation))
    return GroupValue(group, label=f"<{letter}>", operation="group")


def member(scope: Scope, text: str, defined: Mapping[str, Element]) -> Element:
    names = scope.names
    if (ring := _INFINITE.search(text)) and ring[0] not in defined and ring[0] not in names:
        raise PermcalcError("infinite_group", infinite().message, ring.span())
    if scope.group is None and _BARE_NUMBERS.fullmatch(text):
        raise no_group()
    if scope.group is None and (modulus := re.search(r"\bmod(?:ulo)? ?([0-9]+)", text)):
        message = f"Residues mod {modulus[1][:20]} can be added or multiplied, and the question does not say which."
        raise PermcalcError("missing_parameter", message, hint="Name the group, as in “in Z7” or “in U(7)”.")
    if scope.group is None and _TWO_BY_TWO.search(text.replace(" ", "")):
        message = "This could be a matrix, and the question does not say which group of matrices it is in."
        hint = "End with “in GL(2,5)”, say. For a permutation, use round brackets."
        raise PermcalcError("missing_parameter", message, hint=hint)
    if re.search(r"(?<![^\W\d])i(?![^\W\d])", text) and not (
        "i" in defined or (scope.group and "Q8" in scope.group.top.label) or "i" in names
    ):
        raise PermcalcError(
            "unknown_name", "i could be the identity or a complex number.", hint="For the identity, write e."
        )
    if scope.group and "Q8" in (scope.group.top.typed or "") and "I" in text and "I" not in defined:
        raise PermcalcError("unknown_name", "In Q8, I could be the identity or i.", hint="Write 1 or i.")
    if names.is_additive and _TIMES.search(text):
        raise product_of_residues()
    if isinstance(names, Residues | Integers) and names.is_additive and _multiplies_letters(text, defined):
        raise power_of_a_residue()
    reading = names.defining(_values(names, defined))
    expression = parse(text, reading, "permutation")
    found = expression.value(scope.compose, reading)
    if is_on_points(names):
        points = (each for each in expression.points() if isinstance(each, int))
        scope.work.largest_point = max([scope.work.largest_point, *points])
    notes = expression.notes_for(scope.compose, reading)
    scope.work.notes.extend(note for note in notes if not note.startswith(sentence("residue_one", "")[:25]))
    if names.is_arithmetic and _IN_BRACKETS.fullmatch(text):
        hint = f"Write {text.strip('() ')} for the member, and <{text.strip('() ')}> for its subgroup."
        raise PermcalcError("wrong_kind", f"{text} could be a member, or the subgroup that it generates.", hint=hint)
    if not names.can_write(found):
        if not is_on_points(names):
            raise PermcalcError("not_a_member", f"{text} is not in {scope.group}.")
        names = scope.work.plain
    home = scope.group
    while home and found not in home.group:
        home = home.parent
    return Element(
        found,
        names,
        (expression, reading),
        label=" ".join(text.split()),
        operation="leaf",
        place=scope.group,
        parent=home,
    )


def _multiplies_letters(text: str, letters: Collection[str]) -> bool:
    """Say whether a text has a power such as x², or a product such as x·y. The inverse is the group's."""
    letter = "|".join(map(re.escape, letters))
    after = rf"\)? ?(?:\^ ?[{{(]?(?!-1\b)[-0-9]|[²³⁴-⁹]|\*? ?\(?(?:{letter}))"
    return bool(letters and re.search(rf"(?:{letter}){after}", text))


def power_of_a_residue() -> PermcalcError:
    message = "This group adds, so a power could be a multiple, or a power of the number."
    return PermcalcError("not_notation", message, hint="Write 2x for a multiple. Units multiply in U(n).")


def product_of_residues() -> PermcalcError:
    message = "This group adds, so a product of two residues could mean their sum or a multiple."
    return PermcalcError("not_notation", message, hint="Write 3 + 4 for the sum. Units multiply in U(n).")


def _values(names: Notation, defined: Mapping[str, Element]) -> dict[str, Permutation]:
    for name, each in defined.items():
        if name in names.letters and names.letters[name] != each.member:
            raise PermcalcError("out_of_place", f"{name} is already a member of this group. Choose another name.")
        if not are_alike(names, each.names):
            raise PermcalcError("not_a_member", f"{name} is {each.text}, which is a member of another group.")
    return {name: each.member for name, each in defined.items()}


def projected(scope: Scope, value: Value) -> Value:
    """Turn a coset, or a member that stands for one, into a member of the quotient that the scope is in."""
    names, below = scope.names, scope.group and scope.group.top.below
    if not (isinstance(names, Cosets) and below and isinstance(value, Element | Subset | GroupValue)):
        return value
    if not are_alike(value.names, names.parent):
        return value
    if isinstance(value, GroupValue):
        if value.group != below.group:
            return value
        g = IDENTITY
    elif isinstance(value, Element):
        g = value.member
        scope.note(f"In this quotient, a member such as {value.label} is read as its coset.")
    else:
        g = value.members[0] if value.members else IDENTITY
        if value.coset:
            is_a_coset = value.coset[1].group == below.group
        else:
            is_a_coset = value.count == below.order and all(g.inverse() * each in below.group for each in value.members)
        if not is_a_coset:
            raise PermcalcError("not_a_member", f"{value.label} is no coset of {below.label}.")
    if g not in names.parent_group:
        raise PermcalcError("not_a_member", f"{value.label} is no coset in {scope.group}.")
    return Element(
        names.projection(g),
        names,
        label=value.label,
        operation="projected",
        operands=[value],
        place=scope.group,
        parent=scope.group and scope.group.top,
    )


def typed_representative(coset: Element, names: Cosets) -> Permutation:
    """Return the member that a coset was written with, or else the one that a book would choose."""
    typed = coset.operands[0] if coset.operation == "projected" else None
    if isinstance(typed, Subset) and typed.coset:
        return typed.coset[0]
    return typed.member if isinstance(typed, Element) else names.representative(coset.member)
