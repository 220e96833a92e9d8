"""Reads a group: its name, or a list of generators that each go to the one reader."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from permcalc import limits
from permcalc.algebra.compose import Compose
from permcalc.algebra.named import NAMES, named_group
from permcalc.algebra.permutation import Permutation
from permcalc.errors import PermcalcError, Span, shorten
from permcalc.notation import numbers
from permcalc.notation.brackets import Bracket, empty_place, pair_brackets, span_of
from permcalc.notation.clean import clean
from permcalc.notation.notes import Notes
from permcalc.notation.reader import check_length, parse, parse_in_full
from permcalc.notation.runs import PointStyle
from permcalc.notation.statements import unwrap
from permcalc.notation.tokens import LINE, SPACE, Token, tokenise

_WRAPPERS = {"Group", "PermutationGroup"}
_LONGEST_NAME = 1_000
_RUN = re.compile(r"\(\s*\d\d+\s*\)")


@dataclass(frozen=True)
class GeneratorList:
    generators: list[Permutation]
    spans: list[Span | None]
    notes: list[str]
    name: str | None = None
    names: dict[str, Permutation] = field(default_factory=dict)  # as in r = (1234), s = (13)


def read_generators(
    text: str, compose: Compose = "rtl", given: Mapping[str, Permutation] | None = None
) -> GeneratorList:
    """Read each generator by itself, so that (12) beside (1 10) is still a swap.

    >>> read_generators("⟨(12), (1 10)⟩").generators
    [Permutation('(12)'), Permutation('(1 10)')]
    """
    check_length(text)
    if len(text) < _LONGEST_NAME and (named := named_group(text)):
        return GeneratorList(named.generators, [None] * len(named.generators), named.notes, named.name)
    notes, cleaned = Notes(), clean(text)
    try:
        parts, style = _parts(cleaned.text, notes)
    except PermcalcError as error:
        error.span = error.span and cleaned.as_typed(error.span)
        raise
    names = dict(given or {})
    generators = []
    spans = [cleaned.as_typed(span_of(part)) for part in parts]
    for part, (start, end) in zip(parts, spans, strict=True):
        piece = text[start:end]
        try:
            is_doubtful = style.separators and _RUN.search(piece)
            expression = parse_in_full(piece, names, replace(style)) if is_doubtful else parse(piece, names)
            generators.append(expression.value(compose, names))
        except PermcalcError as error:
            error.place_within((start, end))
            if error.code == "unknown_name":
                error.hint = f"Give generators with commas between them, or one name alone: {NAMES}."
            raise
        if [item.kind for item in part[:2]] == ["word", "="] and len(names) < limits.GROUP_POINTS:
            names[part[0].text] = generators[-1]
        for note in expression.notes:
            notes.add(note)
    return GeneratorList(generators, list(spans), notes.sentences, names=names)


def read_generator_list(texts: list[str], compose: Compose = "rtl") -> GeneratorList:
    """Read one generator from each text. An error's place is within the item that it names."""
    check_length("".join(texts))
    if len(texts) == 1 and len(texts[0]) < _LONGEST_NAME and named_group(texts[0]):
        return read_generators(texts[0])
    notes = Notes()
    generators = []
    for number, text in enumerate(texts, 1):
        try:
            expression = parse(text)
            generators.append(expression.value(compose))
        except PermcalcError as error:
            raise PermcalcError(error.code, f"Item {number}: {error.message}", error.span, error.hint) from None
        for note in expression.notes:
            notes.add(note)
    return GeneratorList(generators, [None] * len(generators), notes.sentences)


def _parts(text: str, notes: Notes) -> tuple[list[list[Token]], PointStyle]:
    """Return each generator's items, and the style under which to read its runs of digits."""
    items = pair_brackets(tokenise(text), Notes())
    whole = PointStyle()
    whole.survey(items)
    # In SymPy's and Sage's output, every number is one point.
    is_printout = any(item.text == "PermutationGroup" for item in items[:3])
    parts = _split(*_inside(items), notes)
    if not text.strip():
        notes.add("A blank is read as the trivial group.")
    if len(parts) == 1 and any(item.gap == SPACE and item.kind == "(" for item in parts[0][1:]):
        shown = shorten(text[slice(*span_of(parts[0]))])
        notes.add(f"Read {shown} as one generator, a product. For several, put commas between them.")
    if len(parts) == 2 and parts[0][0].kind == parts[1][0].kind == "number":
        notes.add("Read each row as one generator's images. For two-line form, put brackets around both rows.")
    return parts, PointStyle(separators=whole.separators, large_points=is_printout)


def _inside(items: list[Token]) -> tuple[list[Token], bool]:
    """Strip G =, Group(...) and brackets around the list. Also say whether line ends part generators."""
    while True:
        match unwrap(items):
            case [Token("word"), Token("="), Token("<" | "word") as after, *rest] if (
                after.kind == "<" or after.text in _WRAPPERS
            ):
                items = [after, *rest]
            case [Token("word", name), Bracket("(" | "[") as bracket] if name in _WRAPPERS:
                items = bracket.items
            case [Token(text="Permutation"), Token(text="Group"), Token(text="with"), Token(text="generators"), listed]:
                items = [listed]
            case [Bracket("<") as bracket]:
                items = bracket.items
            case [Bracket("[" | "{") as bracket] if not bracket.items or not numbers.is_flat(bracket.items):
                # GAP prints its generators in square brackets, and wraps anywhere.
                return bracket.items, bracket.kind != "["
            case rest:
                return rest, True


def _split(items: list[Token], lines_part: bool, notes: Notes) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    kinds_of_break = set()
    has_commas = any(item.kind == "," for item in items)
    for item in items:
        if item.kind in (",", ";"):
            if not parts[-1]:
                raise empty_place(item)
            kinds_of_break.add(",")
            parts.append([])
            continue
        if item.gap == LINE and parts[-1] and not {item.kind, parts[-1][-1].kind} & {"*", "^", "="}:
            if lines_part:
                kinds_of_break.add("line")
                parts.append([])
            elif item.kind == "(" and not has_commas:
                notes.add("Inside [ ], a line end is a wrap, as GAP prints it. Separate generators with commas.")
        parts[-1].append(item)
    if len(kinds_of_break) > 1:
        notes.add("Line ends separate generators here, as commas do. Keep each generator on one line.")
    return [part for part in parts if part]
