"""Works a tree out. This decides in which group each part is read, and the table of operations does the rest."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from permcalc import limits
from permcalc.asking.meaning import leaves
from permcalc.asking.meaning.inclusion import as_group, inside, placed
from permcalc.asking.meaning.scope import Scope, are_alike, marking
from permcalc.asking.meaning.values import Element, GroupValue, Listing, MapValue, Number, Subset, Value, home_of
from permcalc.asking.operations.table import perform, wrong_kinds
from permcalc.asking.reading.tree import Node
from permcalc.errors import PermcalcError, shorten
from permcalc.notation.elements.derived import Cosets
from permcalc.notation.elements.moves import Moves
from permcalc.notation.elements.residues import Residues

Meaning = Callable[[Node, Scope], Value]
MEANINGS: dict[str, Meaning] = {}

# A part that is made of these alone, with no name for anything but a member, goes whole to the reader of members.
_OF_MEMBERS = {"product", "sum", "power", "primed", "brackets", "tuple", "commutator", "divided", "times", "modulo"}
_OF_MEMBERS |= {"NUMBER", "LITERAL", "POWER", "PLUS"}
_MULTIPLES = re.compile("[0-9]+Z")
_ONE_POINT = re.compile(r"\( ?[0-9]+ ?\)")


def meaning(*labels: str) -> Callable[[Meaning], Meaning]:
    def add(function: Meaning) -> Meaning:
        MEANINGS.update(dict.fromkeys(labels, function))
        return function

    return add


def value(node: Node, scope: Scope) -> Value:
    work = scope.work
    work.operations += 1
    if work.operations > limits.QUESTION_OPERATIONS:
        message = f"This question takes more operations than the limit of {limits.QUESTION_OPERATIONS}."
        raise PermcalcError("limit_exceeded", message, node.span)
    work.at = node.span
    with marking(node.span):
        work.spend(1)
        if not scope.bound or any(each.text in scope.bound for each in node.walk()) or node.label == "POWER":
            return _value(node, scope)
        # What does not depend on a condition's own letter is the same for every candidate.
        key = node, scope.group and scope.group.identity, scope.is_stated, scope.bond
        if key not in work.constants:
            work.constants[key] = _value(node, scope)
        return work.constants[key]


def _value(node: Node, scope: Scope) -> Value:
    is_member = is_member_text(node, scope)
    above = scope.group.top.above if scope.group and isinstance(scope.names, Cosets) else None
    is_one = is_member or node.label in ("NAME", "product", "sum") or bool(above and _lists_a_coset(node, scope))
    if above and is_one and not _uses_the_quotients_name(node, scope):
        # In a quotient, a coset is worked out in the group above.
        found = leaves.projected(scope, value(node, replace(scope, group=above, bond="free")))
        return placed(scope, found)
    if is_member and node.label != "NAME":
        return member(node, scope)
    return MEANINGS.get(node.label, misplaced)(node, scope)


def _lists_a_coset(node: Node, scope: Scope) -> bool:
    """Members in braces that all lie in one coset are that coset, and no set of cosets."""
    if node.label != "set" or len(node.children) < 2 or not all(is_member_text(x, scope) for x in node.children):
        return False
    found = MEANINGS["set"](node, scope)
    return isinstance(found, Subset) and found.count == 1


def misplaced(node: Node, scope: Scope) -> Value:
    """Some phrases mean something only as part of another, as the lengths of a cycle type do."""
    message = f"This wording is not understood: “{shorten(text_of(node, scope))}” does not fit here."
    raise PermcalcError("not_notation", message, node.span)


def _uses_the_quotients_name(node: Node, scope: Scope) -> bool:
    return any(each.text in ("H", "N") and not is_defined(each.text, scope) for each in node.walk())


def group(node: Node, scope: Scope) -> GroupValue:
    """Return a group to work in. That is never one coset, so a name is read outside any quotient."""
    if node.label == "NAME" and scope.group and scope.group.top.above:
        scope = replace(scope, group=scope.group.top.above)
    found = value(node, scope)
    with marking(node.span):
        found = as_group(scope, found) if isinstance(found, Subset) and not found.is_plural else found
        if not isinstance(found, GroupValue):
            raise wrong_kinds("in", [found], "a group")
    return found


def place(node: Node, scope: Scope) -> GroupValue:
    """Return a group to work in. Its members are its own, so it never stands for a copy."""
    found = group(node, scope.free())
    if scope.group and scope.work.text.startswith("{", node.span[0]) and node.label == "GROUP":
        # “On {1, 2, 3, 4}” gives the text's group its points, and does not replace it.
        scope.work.used.add(scope.group.identity)
        return replace(inside(found, scope.group, scope.work), label=f"({scope.group} in {found})")
    if scope.group and scope.bond == "inside":
        with marking(node.span):
            inside(scope.group, found, scope.work)
        scope.work.used.add(scope.group.identity)
    return found


# Names


def is_defined(name: str, scope: Scope) -> bool:
    return name in scope.bound or name in scope.work.values or name in scope.work.setting.definitions


def is_free(node: Node, scope: Scope) -> bool:
    """Say whether a leaf is a letter that means nothing yet."""
    if node.label != "NAME" or is_defined(node.text, scope):
        return False
    return node.text[0] not in scope.names and node.text not in ("e", "I", "i", "id", "Id", "ι", "ε")


def unknown_name(leaf: Node) -> str:
    """A PDF gives x² as x2."""
    if re.fullmatch(r"\D[0-9]+", leaf.text):
        message = f"{leaf.text} could be a power, or the name of the unknown."
        raise PermcalcError("not_notation", message, leaf.span, f"For a power, write {leaf.text[0]}^{leaf.text[1:]}.")
    return leaf.text


def looked_up(name: str, scope: Scope) -> Value | None:
    """A definition does not change with where it is used, unless only its first use gives it a group."""
    work = scope.work
    if name in scope.bound or name in work.values or name not in work.setting.definitions:
        return scope.bound.get(name) or work.values.get(name)
    tree = work.setting.definitions[name]
    if name in work.open:
        raise PermcalcError("out_of_place", f"{name} is defined by way of itself.", tree.span)
    work.open.append(name)
    # A definition stands outside any condition that happens to use it first.
    conditions, at, work.conditions = work.conditions, work.at, 0
    found = in_its_group(tree, Scope(work, work.home_for(tree) or scope.group))
    work.conditions, work.at = conditions, at
    work.open.pop()
    work.values[name] = replace(
        found, label=name, short="", formula=found.formula if found.label == name else found.label
    )
    return work.values[name]


def in_its_group(tree: Node, scope: Scope) -> Value:
    """Where a text defines groups with different members, a member could be of any of them."""
    roots = scope.work.roots
    if len(roots) < 2 or scope.group not in roots or tree.label in ("map", "within") or not has_members(tree, scope):
        return value(tree, scope)
    chosen = scope.work.choose(("members", tree.span), {f"with its members in {each}": each for each in roots})
    scope.work.used.discard(chosen.identity)
    found = value(tree, scope.within(chosen))
    return said_to_be_in(chosen, found) if chosen.identity in scope.work.used else found


def unnamed_group(scope: Scope) -> GroupValue:
    """A phrase that names no group is about the text's own, or else about one that is defined and never used."""
    setting = scope.work.setting
    maps = [name for name, tree in setting.definitions.items() if tree.label == "map" and name not in scope.work.open]
    if not scope.in_play(None) and len(maps) == 1 and isinstance(f := looked_up(maps[0], scope), MapValue):
        return scope.work.choose("end", {f"taken in {each}": each for each in (f.source, f.target)})
    home = scope.required_home()
    if scope.is_stated or scope.work.open or scope.bound or not setting.question:
        return home
    used = {each.text for tree in (setting.question, *setting.definitions.values()) for each in tree.walk()}
    spare = (looked_up(name, scope) for name in setting.definitions if name not in used)
    groups = [home, *(each for each in spare if isinstance(each, GroupValue) and each.identity is not home.identity)]
    return scope.work.choose("unnamed", {f"taken in {each}": each for each in groups})


def has_members(tree: Node, scope: Scope) -> bool:
    leaves_ = (each for each in tree.walk() if each.label in ("NUMBER", "LITERAL", "NAME"))
    return any(not is_defined(each.text, scope) for each in leaves_)


def said_to_be_in(where: GroupValue, found: Value) -> Value:
    """End a value's label with “in G”, unless the operation that worked in G has said so."""
    if found.names_its_place and found.place and found.place.identity is where.identity:
        return found
    label = f"({found})" if found.short else found.label
    return replace(found, label=f"{label} in {where}", short=found.label, names_its_place=False)


@meaning("NAME")
def _name(node: Node, scope: Scope) -> Value:
    found = looked_up(node.text, scope)
    return placed(scope, found) if found else member(node, scope)


@meaning("GROUP")
def _named_group(node: Node, scope: Scope) -> Value:
    if found := looked_up(node.text, scope):
        return placed(scope, found)
    if node.text.startswith(("C(", "Z(")) and scope.group:
        raise wrong_kinds("group", [], "a group's name without brackets, where it could be a call")
    return placed(scope, leaves.named(scope, node.text))


@meaning("FAMILY")
def _family(node: Node, scope: Scope) -> Value:
    raise PermcalcError("missing_parameter", f"{node.text} is a family of groups. Give a number for n.")


# Members


def is_member_text(node: Node, scope: Scope) -> bool:
    if node.label == "NAME":
        return isinstance(looked_up(node.text, scope), Element | None)
    if node.label == "GROUP":
        if _MULTIPLES.fullmatch(node.text):
            # Among residues, 5 + 12Z is one of them.
            return isinstance(scope.names, Residues) and node.text == f"{scope.names.whole.n}Z"
        # With s a member, s4 is its power, and a cuber's D2 is a move.
        letter = node.text[0]
        is_ours = isinstance(scope.names, Moves) or (letter.islower() and not is_free(Node("NAME", text=letter), scope))
        return is_ours and node.text[1:].isdigit() and not is_defined(node.text, scope)
    if node.label == "commutator" and all(each.label == "LITERAL" for each in node.children):
        return False  # The reader of members could take it for a list of cycles.
    if node.label not in _OF_MEMBERS or (node.label == "product" and applied_at(node.children, scope)):
        return False
    return all(is_member_text(each, scope) for each in node.children)


def applied_at(factors: Sequence[Node], scope: Scope) -> int:
    """Return where a point stands after a permutation's name, as in σ(2), or else 0."""
    for at, factor in enumerate(factors[1:], 1):
        is_point = bool(factor.label == "LITERAL" and _ONE_POINT.fullmatch(factor.text))
        if is_point and len(number := factor.text.strip("() ")) > 1:
            # Where there are so many points, (12) could be one of them as well as a cycle.
            could_be_one = scope.degree >= int(number[:99]) and not isinstance(scope.names, Moves)
            options = {f"with {number} as a point": True, f"with ({number}) as a cycle": False}
            is_cycle = "0" not in number and len(set(number)) == len(number)
            is_point = not is_cycle or (
                could_be_one and _is_named(factors[at - 1]) and scope.work.choose(number, options)
            )
        elif factor.label == "brackets" and factor.children[0].label == "product":
            is_point = applied_at(factor.children[0].children, scope) > 0
        if is_point and _is_named(factors[at - 1]) and is_member_text(factors[at - 1], scope):
            return at
    return 0


def _is_named(node: Node) -> bool:
    return any(each.label == "NAME" for each in node.walk())


def text_of(node: Node, scope: Scope) -> str:
    return scope.work.text[slice(*node.span)].strip() if node.children else node.text


def member(node: Node, scope: Scope) -> Element:
    return member_from(text_of(node, scope), node, scope)


def member_from(text: str, node: Node, scope: Scope) -> Element:
    """Read a member's text, with the names that stand in `node`."""
    used = (name for each in node.walk() if each.label in ("NAME", "POWER", "GROUP") for name in _names_in(each))
    defined = {name: found for name in used if isinstance(found := looked_up(name, scope), Element)}
    stranger = next((each for each in defined.values() if not are_alike(each.names, scope.names)), None)
    if stranger and stranger.parent and scope.bond != "inside":
        scope = scope.within(stranger.parent)
    with marking(node.span, is_text=text == text_of(node, scope)):
        found = leaves.member(scope, text, defined)
    found.operands = [each for name, each in defined.items() if name not in scope.bound]
    placed(scope, found)
    return found


def _names_in(leaf: Node) -> list[str]:
    """σ2 may be σ squared, and an exponent may hold names."""
    return [leaf.text, leaf.text[0]] if leaf.label != "POWER" else re.findall(r"[^\W\d]", leaf.text)


def argument(node: Node, scope: Scope) -> Value:
    """Read what stands in a call's own brackets. In C(12) they are a cycle's too, and in f(3) they are not."""
    if (
        node.label == "LITERAL"
        and _ONE_POINT.fullmatch(node.text)
        and (scope.names.is_arithmetic or node.text == "(1)")
    ):
        node = Node("NUMBER", text=node.text.strip("() "), span=node.span)
    return value(node, scope)


# Operands side by side


def numeral(node: Node) -> int | None:
    """Return the whole number that a part is, if it is plain arithmetic."""
    parts = node.children
    if node.label == "NUMBER" and len(node.text) < limits.EXPONENT_DIGITS:
        return int(node.text)
    if node.label == "sum" and len(parts) == 2 and parts[0].text == "-" and (found := numeral(parts[1])):
        return -found
    return None


def as_number(node: Node, scope: Scope) -> Value | None:
    if (found := numeral(node)) is not None:
        return Number(found, label=str(found), operation="leaf")
    if node.label == "set" and node.children and None not in map(numeral, node.children):
        return perform("set", scope, [each for part in node.children if (each := as_number(part, scope))])
    return None


def side_by_side(parts: Sequence[Node], scope: Scope, takes_copies: bool = False) -> tuple[list[Value], Scope]:
    """A part that names its group lends it to the others, as in Z(D4) = {e, r^2}. Digits beside a number are one.

    With `takes_copies`, an unrelated group stands for its copy in the largest of them.
    """
    found = {at: value(each, scope) for at, each in enumerate(parts) if names_its_group(each, scope)}
    if scope.group and not scope.is_lent and len(found) < len(parts):
        # Beside a member of the text's group, a group that it has given a name stands for its copy there.
        found |= {at: value(parts[at], scope.beside(scope.group)) for at in found if parts[at].label == "NAME"}
    homes = [home for each in found.values() if (home := home_of(each))]
    home = reduce(lambda x, y: y if y.is_larger_than(x) else x, homes) if homes else None
    if home and _lends(home, scope):
        scope = replace(scope.beside(home), is_lent=True)
    if len(homes) > 1 and takes_copies:
        found = {at: placed(scope.beside(scope.group), each) for at, each in found.items()}
    numerals = {at: number for at, each in enumerate(parts) if (number := as_number(each, scope))}
    found |= {at: value(each, scope) for at, each in enumerate(parts) if at not in found and at not in numerals}
    are_numbers = any(isinstance(each, Number | Listing) for each in found.values())
    found |= {at: number if are_numbers else value(parts[at], scope) for at, number in numerals.items()}
    return [found[at] for at in range(len(parts))], scope


def _lends(home: GroupValue, scope: Scope) -> bool:
    if scope.group is None or not are_alike(home.names, scope.names):
        return not scope.is_stated or scope.bond != "inside"
    return bool(home.names.letters) and not scope.names.letters and not scope.is_stated


def names_its_group(node: Node, scope: Scope, seen: frozenset[str] = frozenset()) -> bool:
    work = scope.work
    for each in node.walk():
        if each.label == "NAME" and each.text not in seen:
            tree = work.setting.definitions.get(each.text)
            is_known = each.text in scope.bound or each.text in work.values
            if is_known or (tree and names_its_group(tree, scope, seen | {each.text})):
                return True
        if (each.label == "GROUP" and not is_member_text(each, scope)) or each.text.startswith("units"):
            return True
    return False


def within(phrase: Node, where: Node, scope: Scope, evaluate: Meaning = value) -> Value:
    """Work a phrase out in a group, which it must make use of."""
    found_in = place(where, scope)
    scope.work.used.discard(found_in.identity)
    found = evaluate(phrase, replace(scope.inside(found_in), is_said=True))
    if found_in.identity not in scope.work.used:
        raise PermcalcError("out_of_place", f"Nothing here is taken in {found_in}.", where.span, "Leave it out.")
    return said_to_be_in(found_in, found)


@meaning("within")
def _within(node: Node, scope: Scope) -> Value:
    return within(node.children[0], node.children[1], scope)
