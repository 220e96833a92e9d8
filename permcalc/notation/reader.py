"""The one reader behind every field, route, function and command."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from permcalc import limits
from permcalc.algebra.compose import Compose, right_acts_first
from permcalc.algebra.permutation import Permutation, as_permutation, cycle_product
from permcalc.errors import PermcalcError
from permcalc.notation.brackets import pair_brackets
from permcalc.notation.clean import clean
from permcalc.notation.evaluate import Evaluator
from permcalc.notation.forms import Forms
from permcalc.notation.grammar import Grammar
from permcalc.notation.names import Names
from permcalc.notation.notes import Notes
from permcalc.notation.plain import read_plain
from permcalc.notation.runs import PointStyle
from permcalc.notation.statements import read_statements
from permcalc.notation.tokens import tokenise
from permcalc.notation.tree import Cycles, Node


@dataclass(slots=True)
class Expression:
    """A text, understood. It has a value under each composition order."""

    definitions: list[tuple[str, Node]]
    tree: Node
    notes: list[str]
    length: int
    _written: Iterable[Iterable[int]]
    _known: Permutation | None = None  # the value, where reading has already found it

    def value(self, compose: Compose = "rtl", names: Mapping[str, Permutation | str] | None = None) -> Permutation:
        """Return the value under one order. `names` must hold each name that the text takes as given."""
        right_acts_first(compose)
        if self._known is not None:
            return self._known
        if isinstance(self.tree, Cycles) and not self.definitions:
            return cycle_product(self.tree.cycles, compose)
        return self.evaluate_with(
            Evaluator(compose, {name: as_permutation(each, compose) for name, each in (names or {}).items()})
        )

    def evaluate_with(self, evaluator: Evaluator) -> Permutation:
        for name, tree in self.definitions:
            evaluator.define(name, tree)
        return evaluator.value(self.tree)

    def points(self) -> set[int]:
        """Return every point that was written, moved or not."""
        return set().union(*self._written)


def read(text: str, compose: Compose = "rtl") -> Permutation:
    """Return the value of a text, by default right to left.

    >>> read("s = (123); t = [2, 1]; s t s⁻¹")
    Permutation('(23)')
    """
    return parse(text).value(compose)


def parse(text: str, names: Iterable[str] = ()) -> Expression:
    """Understand a text that may use `names`, or raise an error that marks the place."""
    check_length(text)
    if plain := read_plain(text):
        cycles, value = plain
        return Expression([], Cycles(cycles), [], len(text), cycles, value)
    return parse_in_full(text, names)


def parse_in_full(text: str, names: Iterable[str] = (), style: PointStyle | None = None) -> Expression:
    """Parse without the fast path. `style` are those of a longer text that this is part of."""
    cleaned = clean(text)
    notes, style = Notes(), style or PointStyle()
    forms = Forms(style, notes)
    try:
        items = pair_brackets(tokenise(cleaned.text), notes)
        style.survey(items)
        definitions, tree = read_statements(items, Grammar(forms, Names(names, notes)))
    except PermcalcError as error:
        error.span = error.span and cleaned.as_typed(error.span)
        raise
    return Expression(definitions, tree, notes.sentences, len(text), [forms.written])


def check_length(text: str) -> None:
    if not isinstance(text, str):
        raise PermcalcError(
            "bad_parameter", f"A permutation is given as text or as a Permutation, not as {type(text).__name__}."
        )
    if len(text) > limits.FIELD_CHARACTERS:
        message = f"This text has {len(text):,} characters, past the limit of {limits.FIELD_CHARACTERS:,}."
        raise PermcalcError("limit_exceeded", message)


def read_point(text: str | int) -> int:
    """Read one point, given as a number or as its digits."""
    if type(text) is int and 0 <= text <= limits.LARGEST_POINT:
        return text
    if isinstance(text, str):
        digits = clean(text).text.strip()
        if digits.isascii() and digits.isdigit() and len(digits) < 20 and int(digits) <= limits.LARGEST_POINT:
            return int(digits)
    span = (0, len(text)) if isinstance(text, str) else None
    raise PermcalcError("bad_point", f"A point is one whole number from 0 to {limits.LARGEST_POINT:,}.", span)
