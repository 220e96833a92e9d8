"""Maps in a question's tree: the rule that defines one, and the brackets that apply it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from permcalc.asking.meaning import formulas
from permcalc.asking.meaning.scope import Scope, marking
from permcalc.asking.meaning.values import Element, GroupValue, MapValue, Value
from permcalc.asking.operations.maps import given_map
from permcalc.asking.operations.table import wrong_kinds
from permcalc.asking.statements import Line
from permcalc.asking.tree import Node
from permcalc.errors import PermcalcError, Span

_ONE_NUMBER = re.compile(r"\([0-9]+\)")  # After a map's name it is an argument, and no cycle.


def is_map(line: Line, node: Node) -> bool:
    named = node.operands[0] if node.operation == "power" else node
    definition = line.definitions.get(named.text) if named.operation == "name" else None
    return bool(definition and definition.target)


def with_maps_applied(line: Line, node: Node) -> Node:
    """In a product, a map's name and the bracket after it come as two factors. Join them."""
    factors, rest = [], node.operands[::-1]
    while rest:
        factor = rest.pop()
        if is_map(line, factor):
            factor = _application(factor, rest.pop() if rest else factor)
        factors.append(factor)
    return factors[0] if len(factors) == 1 else replace(node, operands=factors)


def _application(f: Node, argument: Node) -> Node:
    is_inverse, is_leaf, typed = f.operation == "power", argument.operation == "leaf", argument.text
    is_enclosed = argument.operation == "brackets" or (is_leaf and typed[0] + typed[-1] == "()")
    if not is_enclosed or (is_inverse and f.operands[1].text != "-1"):
        raise PermcalcError("not_notation", "A map is applied as in f(x), or undone as in f^-1(y).", f.span)
    if is_leaf and _ONE_NUMBER.fullmatch(typed):
        argument = replace(argument, operation="argument")
    span = f.span[0], argument.span[1]
    return Node("preimage", span, [f.operands[0], argument]) if is_inverse else Node("apply", span, [f, argument])


def defined_map(
    line: Line,
    scope: Scope,
    source: GroupValue,
    target: GroupValue,
    sides: list[Node],
    evaluate: Callable[[Node, Scope], Value],
) -> MapValue:
    """`sides` has each member and then its image, or else the two sides of a formula."""

    def read(text: str, group: GroupValue, span: Span) -> Element:
        node = Node("argument" if _ONE_NUMBER.fullmatch(text) else "leaf", span, text=text)
        found = evaluate(node, Scope(scope.work, group, is_stated=True))
        if not isinstance(found, Element):
            raise wrong_kinds("map", [found], "members and their images")
        return found

    if not sides:
        hint = "Give the images of generators, as in f: Z15 -> Z5, 1 -> 1."
        raise PermcalcError("bad_arrow", "This map has no rule.", hint=hint)
    if len(sides) == 2 and (letters := formulas.variables(sides[0].text, source, list(line.trees))):
        rule = sides[1]
        with marking(rule.span):
            found = formulas.by_formula(
                scope, source, target, letters, rule.text, lambda text, group: read(text, group, rule.span)
            )
        rules = f"{_bare(sides[0].text)} ↦ {rule.text}"
    else:
        members = [read(each.text, (source, target)[at % 2], each.span).member for at, each in enumerate(sides)]
        found = given_map(source, target, list(zip(members[::2], members[1::2], strict=True)))
        rules = found.text[1:-1]
    return replace(found, label=f"{source} → {target}, {rules}", operation="map", operands=[source, target])


def _bare(text: str) -> str:
    return text[1:-1] if text[0] == "(" and ("," not in text or text[1] == "(") else text
