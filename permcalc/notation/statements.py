"""The outer shape of a text: quotes, a label, definitions, then one expression."""

from __future__ import annotations

import re
from collections.abc import Iterator

from permcalc.errors import PermcalcError
from permcalc.notation.brackets import Bracket, contents, empty_place, span_of
from permcalc.notation.constructors import is_point_list
from permcalc.notation.grammar import Grammar, is_comma_cycle
from permcalc.notation.notes import Notes
from permcalc.notation.tokens import LINE, TOUCHING, Token
from permcalc.notation.tree import Cycles, Name, Node

_LABEL = re.compile("[a-z]|[ivx]{2,4}")


def read_statements(items: list[Token], grammar: Grammar) -> tuple[list[tuple[str, Node]], Node]:
    """Return the definitions, in order, and the expression that is asked for."""
    items = _without_label(unwrap(items), grammar)
    if not items:
        grammar.notes.add("A blank is read as the identity, I.")
        return [], Cycles([])
    definitions: list[tuple[str, Node]] = []
    statements = list(_split(items))
    for number, statement in enumerate(statements, 1):
        is_definition = _starts_definition(statement, 0)
        if not is_definition and number < len(statements):
            message = "A second permutation starts here, but one is wanted."
            hint = "To multiply them, write them side by side or with *."
            raise PermcalcError("several_permutations", message, span_of(statements[number]), hint)
        body = statement[2:] if is_definition else statement
        if not body:
            raise PermcalcError("empty_place", "Nothing follows this “=”.", statement[1].span)
        if is_definition and grammar.names.is_product(statement[0]):
            message = "This is an equation, but one permutation is wanted."
            raise PermcalcError(
                "out_of_place", message, statement[1].span, "Evaluate each side by itself, and compare."
            )
        tree = grammar.expression(body)
        _note_lookalikes(body, tree, grammar.notes)
        if len(statements) == 1 or not is_definition:
            return definitions, tree
        definitions.append((statement[0].text, tree))
        grammar.names.define(statement[0].text)
    grammar.notes.add("The text ends in a definition, so that is its value. For another, add it after a semicolon.")
    return definitions, Name(definitions[-1][0])


def _note_lookalikes(items: list[Token], tree: Node, notes: Notes) -> None:
    """Note whole texts that mean one thing here, but might be meant as another form."""
    if isinstance(tree, Cycles) and is_comma_cycle(items[0]) and resembles_images(tree.cycles[0]):
        notes.add("Read this as one cycle. For a list of images, use square brackets: [...].")
    elif len(items) == 2 and items[1].gap == LINE and all(map(is_point_list, items)):
        top, bottom = ({token.text for token in contents(item) if token.kind == "number"} for item in items)
        if top == bottom:
            notes.add("Read the two lines as a product. For two-line form, put one pair of brackets around both rows.")


def resembles_images(cycle: list[int]) -> bool:
    return cycle[0] != 1 and min(cycle) == 1 and max(cycle) == len(cycle)


def unwrap(items: list[Token]) -> list[Token]:
    """Drop quotes around the whole, and the punctuation that ends a sentence or a GAP command."""
    while True:
        end = len(items)
        while end > 1 and items[end - 1].kind in (";", "."):
            end -= 1
        if end != 1 or items[0].kind != '"':
            return items[:end]
        items = contents(items[0])


def _without_label(items: list[Token], grammar: Grammar) -> list[Token]:
    match items[:3]:
        case [
            Bracket("(", items=[Token("word", name)]),
            Token("(" | "[" | "{" | "begin" | "word") as after,
            *_,
        ] if _LABEL.fullmatch(name):
            if name in grammar.names.defined:
                if after.gap != TOUCHING:
                    grammar.notes.add(f"Read ({name}) as the permutation {name}. If it is a label, leave it out.")
                return items
            label, rest = f"({name})", items[1:]
        case [Bracket("(", items=[Token("word", name)]), Token("number") as after, *_] if (
            _LABEL.fullmatch(name) and after.gap != TOUCHING and name not in grammar.names.defined
        ):
            label, rest = f"({name})", items[1:]
        case [Token("number", digits), Token("."), Token("(" | "[" | "begin" | "word")] if len(digits) < 4:
            label, rest = f"{digits}.", items[2:]
        case _:
            return items
    grammar.notes.add(f"Read {label} at the start as an exercise label, and left it out.")
    return rest


def _starts_definition(items: list[Token], at: int) -> bool:
    return at + 1 < len(items) and items[at].kind == "word" and items[at + 1].kind == "="


def _starts_afresh(items: list[Token], at: int) -> bool:
    """Say whether a line after a definition is a new statement. The wrapped tail of a long one names nothing."""
    if items[at - 1].kind in ("*", "^") or items[at].kind in ("*", "^"):
        return False
    end = next(
        (index for index in range(at + 1, len(items)) if items[index].gap == LINE or items[index].kind == ";"),
        len(items),
    )
    return _has_word(items[at:end])


def _has_word(items: list[Token]) -> bool:
    return any(item.kind == "word" or _has_word(contents(item)) for item in items)


def _split(items: list[Token]) -> Iterator[list[Token]]:
    start = 0
    body = 2 if _starts_definition(items, 0) else 0
    for at, item in enumerate(items):
        if item.kind in (",", ";"):
            # Separators also part bare points, as in 1→2, 2→1; GAP ends a quiet command with two.
            among_points = items[body].kind == "number" and (at + 1 == len(items) or items[at + 1].kind != "word")
            if among_points:
                continue
            if at > start:
                yield items[start:at]
            elif item.kind == ",":
                raise empty_place(item)
            start = at + 1
        elif item.gap == LINE and at > body > start and _starts_afresh(items, at):
            yield items[start:at]
            start = at
        else:
            continue
        body = start + 2 if _starts_definition(items, start) else start
    if start < len(items):
        yield items[start:]
    elif start == 1:
        raise empty_place(items[0])
