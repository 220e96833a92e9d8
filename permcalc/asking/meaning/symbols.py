"""What each sign and bracket means. Kinds settle it: [x, y] is a member for members, a subgroup for subgroups."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from permcalc.asking.meaning import leaves
from permcalc.asking.meaning.evaluator import (
    applied_at,
    argument,
    group,
    is_defined,
    is_member_text,
    looked_up,
    meaning,
    member_from,
    numeral,
    place,
    side_by_side,
    text_of,
    value,
)
from permcalc.asking.meaning.inclusion import generated_in, group_of, inside, placed
from permcalc.asking.meaning.scope import Scope, is_on_points, marking
from permcalc.asking.meaning.setting import one_at_a_time
from permcalc.asking.meaning.values import Element, GroupValue, MapValue, Number, Value, Word, tight
from permcalc.asking.operations.table import perform, wrong_kinds
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError
from permcalc.notation.elements.tuples import Tuples
from permcalc.notation.syntax.tokens import SUPERSCRIPTS

_APART = re.compile(r"(?<=[0-9]\))\s+(?=\([0-9])")  # cycles between which a comma may be missing


def _is_a_name(node: Node, scope: Scope) -> bool:
    """Say whether a part is made of groups' names alone, so that the reader of groups can have it whole."""
    if node.label == "GROUP":
        return not is_defined(node.text, scope) and bool(re.fullmatch(r"[^<:]*", node.text))
    parts = [each for each in node.children if each.label not in ("POWER", "PLUS")]
    return node.label in ("times", "sum", "brackets", "power") and all(_is_a_name(each, scope) for each in parts)


@meaning("built")
def _built(node: Node, scope: Scope) -> Value:
    if any(is_defined(each.text, scope) for each in node.walk() if each.label == "NAME"):
        raise PermcalcError("not_notation", "The factors of this product are given by their own names, as in C7 ⋊ C3.")
    return placed(scope, leaves.named(scope, text_of(node, scope)))


@meaning("brackets")
def _brackets(node: Node, scope: Scope) -> Value:
    return value(node.children[0], scope)


@meaning("tuple", "modulo")
def _no_member(node: Node, scope: Scope) -> Value:
    found = (value(each, scope) for each in node.children if not is_member_text(each, scope))
    raise wrong_kinds(node.label, list(found), "members")


@meaning("several", "each")
def _several(node: Node, scope: Scope) -> Value:
    raise one_at_a_time(node.children[-1].span)


@meaning("times")
def _times(node: Node, scope: Scope) -> Value:
    names = scope.names
    if all(_is_a_name(each, scope) for each in node.children):
        return placed(scope, leaves.named(scope, text_of(node, scope)))
    could_be_inside = isinstance(names, Tuples) and len(names.factors) == len(node.children)
    if could_be_inside and any(each.label in ("generated", "set", "NUMBER", "NAME") for each in node.children):
        is_apart = all(each.label == "NAME" for each in node.children) and scope.bond == "free"
        if not is_apart and not any(_is_of_tuples(each) for each in node.children):
            return _factor_by_factor(node.children, scope)
    factors = [value(each, scope.free()) for each in node.children]
    return perform("product" if all(isinstance(each, Number) for each in factors) else "times", scope, factors)


def _is_of_tuples(node: Node) -> bool:
    return any(each.label == "tuple" or "," in each.text for each in node.walk())


def _factor_by_factor(factors: Sequence[Node], scope: Scope) -> Value:
    """In a direct product, <2> × <2> has a subgroup of each factor."""
    names, generators, parts = scope.names, [], []
    assert isinstance(names, Tuples)
    for at, (part, factor) in enumerate(zip(factors, names.factors, strict=True)):
        whole = GroupValue(group_of(factor.whole.generators if factor.whole else (), factor), label=f"factor {at + 1}")
        parts.append(group(branch("set", part) if part.text == "0" else part, Scope(scope.work).inside(whole)))
        with marking(part.span):
            generators += names.in_factor(at, inside(whole, parts[-1], scope.work).group.generators)
    found = placed(scope, generated_in(scope, generators, names))
    label = " × ".join(tight(each.label) for each in parts)
    return replace(found, label=label, operation="factor_by_factor", operands=parts)


@meaning("divided")
def _divided(node: Node, scope: Scope) -> Value:
    first, second = node.children
    if first.label in ("size", "index", "NUMBER"):
        return perform("divided", scope, side_by_side(node.children, scope)[0])
    above = group(first, scope.free())
    found = perform("quotient", scope.inside(above), [value(second, scope.beside(above))])
    if scope.group and above.top.identity is scope.group.top.identity:
        scope.work.used.add(scope.group.identity)
        return found
    return placed(scope, found)


@meaning("index")
def _index(node: Node, scope: Scope) -> Value:
    above = place(node.children[0], scope)
    return perform("index", scope.inside(above), [value(node.children[1], scope.beside(above))])


@meaning("intersection", "commutator")
def _of_two(node: Node, scope: Scope) -> Value:
    operands, scope = side_by_side(node.children, scope)
    return perform(node.label, scope, operands)


@meaning("size")
def _size(node: Node, scope: Scope) -> Value:
    return measured("size", node.children[0], scope)


def measured(operation: str, node: Node, scope: Scope) -> Value:
    """Automorphisms can be counted where their group is too large to make."""
    if node.label in ("call", "function") and [each.text for each in node.children[-2:-1]] == ["aut"]:
        return perform("aut_order", scope, [value(node.children[-1], scope.free())])
    return perform(operation, scope, [value(node, scope)])


@meaning("set")
def _set(node: Node, scope: Scope) -> Value:
    members: list[Value] = []
    for each in node.children:
        if each.label == "sum" and each.children[0].text == "±":
            text = text_of(each, scope).removeprefix("±")
            members += (member_from(sign + text, each, scope) for sign in ("", "-"))
        else:
            members.append(value(each, scope))
    return perform("set", scope, members)


@meaning("generated")
def generated(node: Node, scope: Scope) -> Value:
    parts = node.children
    if isinstance(scope.names, Tuples) and len(parts) > 1 and None not in map(numeral, parts):
        # No number is a member here, so they are the parts of one.
        text = ",".join(text_of(each, scope) for each in parts)
        return perform("generated", scope, [member_from(f"({text})", node, scope)])
    if len(parts) == 1 and is_member_text(parts[0], scope) and _APART.search(text := text_of(parts[0], scope)):
        if not scope.work.choose(text, {"with one generator": False, "with several generators": True}):
            return perform("generated", scope, [member_from(_APART.sub("", text), parts[0], scope)])
        return perform("generated", scope, [member_from(each, parts[0], scope) for each in _APART.split(text)])
    operands, scope = side_by_side(parts, scope, takes_copies=True)
    return perform("generated", scope, operands)


@meaning("primed")
def _primed(node: Node, scope: Scope) -> Value:
    return perform("derived", scope, [value(node.children[0], scope)])


@meaning("units")
def _units(node: Node, scope: Scope) -> Value:
    return placed(scope, leaves.units(scope, group(node.children[0], scope.free())))


@meaning("power")
def _power(node: Node, scope: Scope) -> Value:
    base, typed = node.children[0], node.children[1].text
    exponent = re.sub(r"[\^{} +]|\*\*", "", typed.translate(SUPERSCRIPTS))
    if exponent in ("*", "×", "x") and not is_defined(exponent, scope):
        return _units(node, scope)
    if _is_a_name(base, scope) and exponent.isdigit():
        return placed(scope, leaves.named(scope, text_of(node, scope)))
    if not re.fullmatch(r"-?[0-9]{1,30}|\(-[0-9]{1,30}\)", exponent):
        hint = "Write a conjugate out, as in g H g^-1."
        raise PermcalcError("bad_exponent", "An exponent here is a whole number.", node.children[1].span, hint)
    return perform("power", scope, [value(base, scope), Word(exponent.strip("()"), label=exponent.strip("()"))])


@meaning("sum")
def _sum(node: Node, scope: Scope) -> Value:
    # Z2 + Z3 is a direct sum, but 4Z + 6Z is a sum of subgroups.
    if _is_a_name(node, scope) and not any(re.fullmatch("[0-9]+Z", each.text) for each in node.children):
        return placed(scope, leaves.named(scope, text_of(node, scope)))
    parts = list(node.children)
    terms: list[Node] = []
    while parts:
        sign = parts.pop(0) if parts[0].label == "PLUS" else None
        term = parts.pop(0)
        if sign and sign.text != "+":
            first, *rest = term.children if term.label == "product" else [term]
            if not is_member_text(first, scope) or (terms and not scope.names.is_additive):
                raise PermcalcError("out_of_place", f"“{sign.text}” stands only before a member.", sign.span)
            term = branch("product", branch("sum", sign, first), *rest) if rest else branch("sum", sign, first)
        terms.append(term)
    if len(terms) == 1 and node.children[0].text == "-":
        return value(terms[0], scope)
    operands, scope = side_by_side(terms, scope)
    return perform("sum", scope, operands)


@meaning("product")
def _product(node: Node, scope: Scope) -> Value:
    factors = _with_maps_applied(node.children, scope)
    if at := applied_at(factors, scope):
        return _image_of_a_point(factors, at, scope)
    joined: list[Node] = []
    for are_members, run in groupby(factors, lambda each: is_member_text(each, scope)):
        found = list(run)
        joined += [branch("product", *found)] if are_members and found[1:] else found
    if len(joined) == 1:
        return value(joined[0], scope)
    first = numeral(joined[0])
    if first is not None and len(joined) == 2:
        (of,), inner = side_by_side(joined[1:], scope)
        if isinstance(of, Number) or getattr(of, "names", inner.names).is_additive:
            return perform("product", inner, [Number(first, label=str(first), operation="leaf"), of])
    operands, scope = side_by_side(joined, scope)
    for each, factor in zip(operands, joined, strict=True):
        is_a_point = (
            re.fullmatch(r"\(?[0-9]\)?", factor.text) and isinstance(each, Element) and is_on_points(each.names)
        )
        if is_a_point and factor is not joined[0]:
            message = f"“{factor.text}” could be a point here, or the identity."
            raise PermcalcError("not_notation", message, factor.span, "For a point's orbit, write Orb(1).")
    if scope.names.is_additive and all(isinstance(each, Element) for each in operands):
        raise leaves.product_of_residues()
    return perform("product", scope, operands)


def _image_of_a_point(factors: Sequence[Node], at: int, scope: Scope) -> Value:
    if factors[at + 1 :]:
        raise PermcalcError("out_of_place", "Nothing can multiply a point.", factors[at + 1].span)
    g = value(branch("product", *factors[:at]) if at > 1 else factors[0], scope)
    typed = factors[at].text.strip("() ")
    point = Number(int(typed[:99]), label=typed) if typed else value(factors[at], scope)
    return perform("point_image", scope, [g, point])


# Maps


def _map_in(node: Node, scope: Scope) -> MapValue | None:
    name = node.children[0] if node.label == "power" else node
    found = looked_up(name.text, scope) if name.label == "NAME" else None
    return found if isinstance(found, MapValue) else None


def _with_maps_applied(factors: Sequence[Node], scope: Scope) -> list[Node]:
    """A map's name and the bracket after it come as two factors, and a power after them is the image's."""
    found, rest = [], list(factors)
    while rest:
        factor = rest.pop(0)
        if _map_in(factor, scope):
            factor = _application(factor, rest.pop(0) if rest else factor)
        found.append(factor)
    return found


def _application(f: Node, operand: Node) -> Node:
    if operand.label in ("power", "primed") and operand is not f:
        return branch(operand.label, _application(f, operand.children[0]), *operand.children[1:])
    exponent = re.sub(r"[\^{}() ]", "", f.children[1].text.translate(SUPERSCRIPTS)) if f.children else ""
    is_enclosed = operand.label in ("brackets", "tuple") or operand.text.startswith("(")
    if not is_enclosed or exponent not in ("", "-1"):
        raise PermcalcError("not_notation", "A map is applied as in f(x), or undone as in f^-1(y).", f.span)
    return branch("preimage", f.children[0], operand) if exponent else branch("apply", f, operand)


@meaning("apply", "preimage")
def applied(node: Node, scope: Scope) -> Value:
    used = set(scope.work.used)
    f, operand = value(node.children[0], scope.free()), node.children[1]
    if not isinstance(f, MapValue):
        raise wrong_kinds(node.label, [f], "a map, as in f: Z15 -> Z5, 1 -> 1")
    inner = replace(scope, group=None, others=()).inside(f.source if node.label == "apply" else f.target)
    found = argument(operand.children[0] if operand.label == "brackets" else operand, inner)
    if (
        isinstance(found, Element)
        and found.operation == "leaf"
        and not found.formula
        and found.label not in scope.bound
    ):
        found = found if found.operands or scope.bound else replace(found, label=found.text)
    found = perform(node.label, inner, [f, found])
    # The map says where its operand lies, so only the result makes use of the question's group.
    scope.work.used = used
    return placed(scope, found)


@meaning("relettered")
def _relettered(node: Node, scope: Scope) -> Value:
    name, turn, flip = (each.text for each in node.children)
    relations = f"{turn}^{leaves.named(scope, name).order // 2} = {flip}^2 = ({turn} {flip})^2 = 1"
    return leaves.named(scope, f"<{turn}, {flip} | {relations}>")
