"""Step 5: work a line's tree out. This decides in which group each part is read, and the table does the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from permcalc import limits
from permcalc.asking import doubts
from permcalc.asking.applications import defined_map, is_map, with_maps_applied
from permcalc.asking.meaning import leaves
from permcalc.asking.meaning.scope import (
    Scope,
    Work,
    are_alike,
    as_group,
    generated_in,
    group_of,
    inside,
    marking,
    member_of,
)
from permcalc.asking.meaning.values import (
    Condition,
    Element,
    GroupValue,
    Listing,
    MapValue,
    Number,
    Subset,
    Truth,
    Value,
    Word,
    home_of,
    numbers,
    tight,
)
from permcalc.asking.operations.table import perform, said_to_be_in, wrong_kinds
from permcalc.asking.statements import Line
from permcalc.asking.tree import Node
from permcalc.errors import PermcalcError, Span
from permcalc.notation.elements.derived import Cosets
from permcalc.notation.elements.tuples import Tuples

# One operand that names its group lends it to the others, as in Z(D4) = {e, r^2}.
_SIDE_BY_SIDE = {
    "equal",
    "member",
    "subset",
    "intersection",
    "product",
    "sum",
    "divided",
    "commutator",
    "conjugate",
    "internal_product",
    "commute",
}
# These ask whether something lies in the group, so it need not.
_ASK_WHETHER_INSIDE = {"subgroup", "below", "such_subgroup", "normal", "member", "subset", "centralizer"}
# In a quotient, these are worked out in the first group, and give a coset.
_MAKE_COSETS = {"leaf", "argument", "name", "product", "sum", "coset_of"}


class Evaluator:
    def __init__(self, line: Line, work: Work) -> None:
        self._line = line
        self.defined: dict[tuple[str, int], Value] = {}  # each name's value, under the group that it was read in
        self._open: list[str] = []  # the names whose definitions are being worked out
        self._operations = 0
        self._cyclic: GroupValue | None = None
        self._setting: Scope | None = None  # where the line itself says which group it is set in
        self.scope = Scope(work)
        self._settle()

    def _settle(self) -> None:
        """Find the line's group: that of an opening “In G”, or the one named G, or one that a definition is in."""
        line, scope = self._line, self.scope
        if line.cyclic:
            self._cyclic = leaves.cyclic(scope, *line.cyclic[:2])
            self._cyclic.label = line.cyclic[2] or self._cyclic.label
            scope.work.assumed = None if line.cyclic[2] else self._cyclic
        clauses = [tree.operands[1] for name, tree in line.trees.items() if line.definitions[name].within]
        has_one = len({line.text[slice(*each.span)] for each in clauses}) == 1
        outer = self._cyclic
        if outer is None and not line.within and has_one and not self._mentions(clauses[0], "G"):
            outer = self.group(clauses[0], scope)
        if line.within:
            self._setting = scope.within(self.group(line.within, scope.within(outer)), is_stated=True)
        elif self._defines_a_group_g():
            asked = line.question
            if outer is None and asked.operation == "in" and asked.operands[1].operation == "group":
                outer = self.group(asked.operands[1], scope)
            self._setting = scope.within(self.group(Node("name", line.trees["G"].span, text="G"), scope.within(outer)))
        elif outer:
            self._setting = scope.within(outer)
        self.scope = self._setting or scope

    def _defines_a_group_g(self) -> bool:
        line = self._line
        return "G" in line.compound and "G" in line.trees and line.trees["G"].operation != "map"

    def _mentions(self, node: Node, name: str) -> bool:
        return any(each.operation == "name" and each.text == name for each in node.walk())

    def answer(self) -> Value:
        found = self.value(self._line.question, self.scope)
        if _asks_for_one(self._line.question) and isinstance(found, Listing | Subset) and found.items:
            found = replace(_the_one(self.scope, found, any_will_do=True), label=f"one of the {found}")
        # A definition that the question does not use may still be wrong, or not what was meant.
        used = {name for name, _ in self.defined}
        for name, tree in self._line.trees.items():
            if name not in used:
                self._name(name, self.scope if self.scope.group else self.scope.within(home_of(found)), tree.span)
        return found

    def another(self, node: Node, group: GroupValue | None) -> Value:
        """Work out a further tree with the same names. It may list members, so it gets a longer allowance."""
        self._operations = -limits.SMALL_GROUP_ELEMENTS
        return self.value(node, Scope(self.scope.work, group))

    def value(self, node: Node, scope: Scope) -> Value:
        self._operations += 1
        if self._operations > limits.QUESTION_OPERATIONS:
            message = f"This question takes more operations than the limit of {limits.QUESTION_OPERATIONS}."
            raise PermcalcError("limit_exceeded", message, node.span)
        with marking(node.span):
            scope.work.spend(1)
            above = scope.group and isinstance(scope.names, Cosets) and scope.group.top.above
            if above and node.operation in _MAKE_COSETS and not self._is_in_cosets(node):
                return leaves.projected(scope, self.value(node, scope.within(above, scope.is_stated)))
            return self._value(node, scope)

    def _is_in_cosets(self, node: Node) -> bool:
        """Where H is not defined, the quotient's own notation reads it as the subgroup. A map has its own groups."""
        if node.operation in ("product", "sum"):
            others = {each.operation for each in node.operands if not is_map(self._line, each)}
            has_map = any(is_map(self._line, each) for each in node.operands)
            return bool(has_map or others & {"brackets", "power"}) and not others & {"name", "generated"}
        return node.operation == "leaf" and bool(re.search("(?<![A-Z])[HN](?![A-Za-z0-9])", node.text))

    def group(self, node: Node, scope: Scope) -> GroupValue:
        # A group to work in is never one coset, so it is read outside any quotient.
        if node.operation == "name" and scope.group and scope.group.top.above:
            scope = scope.within(scope.group.top.above)
        found = self.value(node, scope)
        with marking(node.span):
            found = as_group(scope, found) if isinstance(found, Subset) else found
            if not isinstance(found, GroupValue):
                raise wrong_kinds("in", [found], "a group")
        return found

    def _value(self, node: Node, scope: Scope) -> Value:
        match node.operation:
            case "word":
                return Word(node.text, label=node.text)
            case "group":
                return leaves.named(scope, node.text)
            case "name":
                return self._name(node.text, scope, node.span)
            case "leaf" | "argument":
                return self._leaf(node, scope)
            case "ambient":
                return scope.required(scope.group)
            case "brackets":
                return self.value(node.operands[0], scope)
            case "in":
                return self._within(node, scope)
            case "labelled":
                return self._labelled(node, scope)
            case "having":
                return self._condition(node, scope)
            case "one":
                return self.value(node.operands[0], scope)
            case "order" | "size" | "count" if node.operands[0].operation in ("aut", "automorphisms"):
                # They can be counted where their group is too large to make.
                return self._performed(replace(node.operands[0], operation="aut_order"), scope)
            case "map":
                source, target = (self.group(each, scope) for each in node.operands[:2])
                return defined_map(self._line, scope, source, target, node.operands[2:], self._leaf_in)
            case "apply" | "preimage":
                return self._applied(node.operation, self.value(node.operands[0], scope), node.operands[1], scope)
            case "product" if any(is_map(self._line, each) for each in node.operands):
                return self.value(with_maps_applied(self._line, node), scope)
            case "times" if self._is_factor_by_factor(node, scope):
                return self._factor_by_factor(node, scope)
            case "generated" if (
                isinstance(scope.names, Tuples) and len(node.operands) > 1 and all(map(_is_number, node.operands))
            ):
                parts = ",".join(each.text for each in node.operands)
                scope.work.notes.add("one_tuple", parts)
                return perform("generated", scope, [self.value(Node("leaf", node.span, text=f"({parts})"), scope)])
        return self._performed(node, scope)

    def _performed(self, node: Node, scope: Scope) -> Value:
        name = node.operation
        inner = replace(scope, is_lenient=True) if name in _ASK_WHETHER_INSIDE else scope
        try:
            operands, scope = (
                self._side_by_side(node, inner)
                if name in _SIDE_BY_SIDE
                else ([self.value(each, inner) for each in node.operands], scope)
            )
        except PermcalcError as error:
            # Under multiplication, residues that are no units may still form a group.
            is_about_units = "under multiplication" not in self._line.text.lower()
            if name in ("member", "subgroup") and is_about_units and "shares a factor" in error.message:
                return Truth(False, error.message, label=self._line.text[slice(*node.span)], operation="unit")
            raise
        if name not in ("exists", "has", "not", "count", "sizes", "as_cycles"):
            operands = [
                _the_one(scope, each) if _asks_for_one(part) else each
                for part, each in zip(node.operands, operands, strict=True)
            ]
        doubts.require_plain_operands(self._line.text, node, operands)
        if name == "product" and scope.names.is_additive and all(isinstance(each, Element) for each in operands):
            if all(map(_is_number, node.operands)):
                raise leaves.product_of_residues()
            scope.work.notes.add("additive")
        return perform(name, scope, operands)

    def _side_by_side(self, node: Node, scope: Scope) -> tuple[list[Value], Scope]:
        parts = node.operands
        found = {at: self.value(each, scope) for at, each in enumerate(parts) if self._names_its_group(each)}
        home = next(filter(None, map(home_of, found.values())), None)
        if home and (scope.group is None or not are_alike(home.names, scope.names)):
            scope = scope.within(home)
        found |= {
            at: self.value(each, scope) for at, each in enumerate(parts) if at not in found and not _is_number(each)
        }
        are_numbers = any(isinstance(each, Number | Listing) for each in found.values())
        is_multiple = (
            node.operation == "product"
            and len(parts) == 2
            and scope.names.is_additive
            and 1 in found
            and 0 not in found
        )
        for at, each in enumerate(parts):
            if at not in found:
                found[at] = _number(each, scope) if are_numbers or is_multiple else self.value(each, scope)
        return [found[at] for at in range(len(parts))], scope

    def _names_its_group(self, node: Node) -> bool:
        if node.operation == "name" and node.text in self._line.trees and node.text not in self._open:
            with self._opened(node.text):
                return self._names_its_group(self._line.trees[node.text])
        return node.operation in ("group", "units") or any(map(self._names_its_group, node.operands))

    # Names

    @contextmanager
    def _opened(self, name: str) -> Iterator[None]:
        self._open.append(name)
        try:
            self.scope.work.spend(len(self._line.text))
            yield
        finally:
            self._open.pop()

    def _name(self, name: str, scope: Scope, span: Span) -> Value:
        if name not in self._line.trees and self._cyclic:
            return self._cyclic
        if name in self._open:
            raise PermcalcError("out_of_place", f"{name} is defined by way of itself.", span)
        tree = self._line.trees[name]
        home = (self._setting or scope).group
        if self._is_ahead_of_the_setting(name):
            home = self.group(Node("name", span, text="G"), Scope(scope.work))
        # A definition does not change with where it is used, unless only that place gives it a meaning.
        is_settled = self._setting is not None or tree.operation in ("group", "map", "in")
        key = name, 0 if is_settled or home is None else id(home.top.identity)
        if name == "G" and self._setting is None:
            key = name, 0
        if key not in self.defined:
            with self._opened(name):
                found = self.value(tree, Scope(scope.work, home))
            found = _the_one(scope, found) if _asks_for_one(tree) else found
            self.defined[key] = replace(
                found, label=name, short="", formula=found.formula if found.label == name else found.label
            )
        return self.defined[key]

    def _is_ahead_of_the_setting(self, name: str) -> bool:
        """In “G = S4; K = Stab(4); in A4, …”, K was defined while G was the group."""
        line = self._line
        if not (line.within and self._defines_a_group_g()):
            return False
        return line.definitions["G"].span < line.definitions[name].span < line.within.span and "G" not in self._open

    def _leaf(self, node: Node, scope: Scope) -> Value:
        text, trees = node.text, self._line.trees
        if node.operation == "argument" and (scope.names.is_arithmetic or text == "(1)"):
            text = text[1:-1]
        if text in trees and text not in self._open:
            found = self._name(text, scope, node.span)
        elif leaves.is_group_name(scope, text, trees):
            return leaves.named(scope, text)
        else:
            names = [
                name for name in trees if name in text and name not in self._line.compound and name not in self._open
            ]
            values = {name: self._name(name, scope, node.span) for name in names}
            with marking(node.span, is_text=node.text == text):
                found = leaves.member(
                    scope, text, {name: each for name, each in values.items() if isinstance(each, Element)}
                )
            found.operands = list(values.values())
        if isinstance(found, Element) and scope.group and scope.is_stated and not scope.is_lenient:
            member_of(scope.group, found)
        return found

    def _labelled(self, node: Node, scope: Scope) -> Value:
        """A new name before = is a label, as in “H = <4> in Z12”. The group's own letter makes an equation."""
        if node.operands[0].text in (*scope.names, "e", "I") or node.operands[0].text in self._line.trees:
            return self._performed(replace(node, operation="equal"), scope)
        return self.value(node.operands[1], scope)

    # Groups to work in

    def _within(self, node: Node, scope: Scope) -> Value:
        asked, where = node.operands
        group = self.group(where, replace(scope, is_stated=False))
        if _asks_for_one(where):
            raise PermcalcError("not_notation", "Name one group to work in.", where.span)
        if asked.operation == "subgroup" and scope.group and doubts.is_relative(asked.operands[0]):
            # Taken in the other side, C(x) would be a subgroup of it whatever x is.
            return self._performed(Node("subset", node.span, [asked.operands[0], where]), scope)
        inner = Scope(scope.work, group, is_stated=True)
        doubts.require_one_group(scope, inner, asked, self.value)
        if asked.operation == "quotient" and group.top.above is None and scope.group and scope.group.top.above:
            inner = replace(inner, is_stated=False)
        found = self.value(asked, inner)
        if isinstance(found, GroupValue) and asked.operation in ("group", "name", "leaf"):
            found = inside(group, found, scope.work)
        elif isinstance(found, Element):
            member_of(group, found)
        else:
            doubts.require_taken_in(group, found, scope.work)
        return said_to_be_in(group, found)

    def _condition(self, node: Node, scope: Scope) -> Condition:
        if node.operands[0].text.lower() in ("type", "structure") and node.operands[0].operation == "word":
            lengths = sorted(map(int, re.findall("[0-9]{1,9}", node.operands[1].text)), reverse=True)
            if re.search(r"[^0-9 ,+()\[\]]", node.operands[1].text):
                raise PermcalcError("not_notation", "Give a cycle type as its lengths, as in (3, 2, 2).")
            return Condition("cycle type", numbers(each for each in lengths if each > 1))
        word = node.operands[-1].text.lower()
        if len(node.operands) == 1:
            return Condition(word, label=f"that are {word}")
        first = node.operands[0]
        if first.operation == "word":
            return Condition(word, Number(int(first.text)), label=f"of {word} {first.text}")
        bound = self.value(first, scope)
        if "contain" in word:
            doubts.require_one_or_all(self._line.text, first, bound)
        label = f"containing {bound.short or bound}" if "contain" in word else f"that are isomorphic to {bound}"
        return Condition(word, bound, label=label)

    def _is_factor_by_factor(self, node: Node, scope: Scope) -> bool:
        names = scope.names
        if not isinstance(names, Tuples) or len(names.factors) != len(node.operands):
            return False
        return any(each.operation in ("generated", "set", "leaf") for each in node.operands)

    def _factor_by_factor(self, node: Node, scope: Scope) -> Value:
        """In a direct product, <2> × <2> has a subgroup of each factor."""
        names, generators, parts = scope.names, [], []
        assert isinstance(names, Tuples)
        for at, (part, factor) in enumerate(zip(node.operands, names.factors, strict=True)):
            whole = GroupValue(
                group_of(factor.whole.generators if factor.whole else (), factor), label=f"factor {at + 1}"
            )
            if part.operation == "leaf" and part.text == "0":
                part = Node("set", part.span, [part])
            parts.append(self.group(part, scope.within(whole, is_stated=True)))
            with marking(part.span):
                generators += names.in_factor(at, inside(whole, parts[-1], scope.work).group.generators)
        label = " × ".join(tight(each.label) for each in parts)
        return replace(
            generated_in(scope, generators, names), label=label, operation="factor_by_factor", operands=parts
        )

    # Maps

    def _leaf_in(self, node: Node, scope: Scope) -> Value:
        self._operations -= 1  # A formula is read once for each member, and has a limit of its own.
        return self.value(node, scope)

    def _applied(self, operation: str, f: Value, argument: Node, scope: Scope) -> Value:
        if not isinstance(f, MapValue):
            raise wrong_kinds(operation, [f], "a map, as in f: Z15 -> Z5, 1 -> 1")
        inner = Scope(scope.work, f.source if operation == "apply" else f.target, is_stated=True)
        found = self.value(argument, inner)
        found = _the_one(inner, found) if _asks_for_one(argument) else found
        if argument.operation == "leaf" and isinstance(found, Element):
            found = replace(found, label=found.text)
        return perform(operation, inner, [f, found])


def _is_number(node: Node) -> bool:
    if node.operation == "set":
        return bool(node.operands) and all(map(_is_number, node.operands))
    return node.operation == "leaf" and bool(re.fullmatch("-?[0-9]{1,999}", node.text))


def _number(node: Node, scope: Scope) -> Value:
    if node.operation == "set":
        return perform("set", scope, [_number(each, scope) for each in node.operands])
    return Number(int(node.text), label=node.text, operation="leaf")


def _asks_for_one(node: Node) -> bool:
    if node.operation in ("in", "brackets", "as_cycles"):
        return _asks_for_one(node.operands[0])
    return node.operation == "one"


def _the_one(scope: Scope, found: Value, any_will_do: bool = False) -> Value:
    """Return what “a Sylow 2-subgroup” or “the element of order 2” stands for, where the choice cannot matter."""
    if (
        isinstance(found, Listing | Subset)
        and found.items
        and (any_will_do or found.count == 1 or found.operation == "sylow")
    ):
        if found.count > 1:
            scope.tell(f"Took {found.items[0]}, which is one of the {found.count:,} {found}.")
        first = (
            found.values[0]
            if isinstance(found, Listing)
            else Element(found.members[0], found.names, stated=found.stated)
        )
        return replace(first, label=found.items[0], operation="the_one", operands=[found])
    count = found.count if isinstance(found, Listing | Subset) else 0
    raise PermcalcError(
        "not_notation", f"This needs just one, but the {found} number {count:,}.", hint="Say which one."
    )
