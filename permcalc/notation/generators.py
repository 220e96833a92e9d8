"""Reads a group: its name, or a list of generators that each go to the one reader."""

from __future__ import annotations

from dataclasses import dataclass

from permcalc.algebra.named import named_group
from permcalc.algebra.permutation import Compose, Permutation
from permcalc.errors import PermcalcError, Span, shorten
from permcalc.notation import numbers
from permcalc.notation.brackets import Bracket, empty_place, pair_brackets, span_of
from permcalc.notation.clean import clean
from permcalc.notation.notes import Notes
from permcalc.notation.reader import check_length, parse
from permcalc.notation.statements import unwrap
from permcalc.notation.tokens import LINE, SPACE, Token, tokenise

_WRAPPERS = {"Group", "PermutationGroup"}
_LONGEST_NAME = 1_000


@dataclass(frozen=True)
class GeneratorList:
    generators: list[Permutation]
    spans: list[Span | None]
    notes: list[str]
    name: str | None = None


def read_generators(text: str, compose: Compose = "rtl") -> GeneratorList:
    """Read each generator by itself, so that (12) beside (1 10) is still a swap.

    >>> read_generators("⟨(12), (1 10)⟩").generators
    [Permutation('(12)'), Permutation('(1 10)')]
    """
    check_length(text)
    if len(text) < _LONGEST_NAME and (named := named_group(text)):
        return GeneratorList(named.generators, [None] * len(named.generators), named.notes, named.name)
    notes = Notes()
    spans = _generator_spans(text, notes)
    generators = []
    for start, end in spans:
        try:
            expression = parse(text[start:end])
            generators.append(expression.value(compose))
        except PermcalcError as error:
            error.span = (start + error.span[0], start + error.span[1]) if error.span else (start, end)
            raise
        for note in expression.notes:
            notes.add(note)
    return GeneratorList(generators, list(spans), notes.sentences)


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


def _generator_spans(text: str, notes: Notes) -> list[Span]:
    cleaned = clean(text)
    try:
        items, lines_part = _inside(pair_brackets(tokenise(cleaned.text), Notes()))
        parts = _split(items, lines_part, notes)
    except PermcalcError as error:
        error.span = error.span and cleaned.as_typed(error.span)
        raise
    if not text.strip():
        notes.add("A blank is read as the trivial group.")
    if len(parts) == 1 and any(item.gap == SPACE and item.kind == "(" for item in parts[0][1:]):
        whole = shorten(cleaned.text[slice(*span_of(parts[0]))])
        notes.add(f"Read {whole} as one generator, a product. For several, put commas between them.")
    return [cleaned.as_typed(span_of(part)) for part in parts]


def _inside(items: list[Token]) -> tuple[list[Token], bool]:
    """Strip G =, Group(...) and brackets around the list. Also say whether line ends part generators."""
    while True:
        match unwrap(items):
            case [Token("word"), Token("="), Token("<" | "word") as after, *rest] if (
                after.kind == "<" or after.text in _WRAPPERS
            ):
                items = [after, *rest]
            case [Token("word", name), Bracket("(") as bracket] if name in _WRAPPERS:
                items = bracket.items
            case [Bracket("<") as bracket]:
                items = bracket.items
            case [Bracket("[" | "{") as bracket] if not numbers.is_flat(bracket.items):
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
                notes.add("Inside [ ], a line end is read as a wrap, as GAP prints it. Part generators with commas.")
        parts[-1].append(item)
    if len(kinds_of_break) > 1:
        notes.add("Line ends part generators here, as commas do. Keep each generator on one line.")
    return [part for part in parts if part]
