"""Numbers as points and exponents, and flat stretches of them as rows."""

from __future__ import annotations

from itertools import pairwise

from permcalc import limits
from permcalc.errors import PermcalcError, Span, shorten
from permcalc.notation.brackets import Bracket, empty_place
from permcalc.notation.tokens import LINE, Token

SEPARATORS = frozenset({",", ";", "&"})
_FLAT = SEPARATORS | {"number", "row", "arrow", "-", "."}
_POINT_DIGITS = len(str(limits.LARGEST_POINT))


def point(token: Token) -> int:
    if len(token.text) <= _POINT_DIGITS:
        return int(token.text)
    digits = token.text.lstrip("0")
    if len(digits) > _POINT_DIGITS:
        message = f"{shorten(token.text)} is past the largest point, {limits.LARGEST_POINT:,}."
        raise PermcalcError("limit_exceeded", message, token.span)
    return int(digits or "0")


def exponent(text: str, span: Span) -> int:
    """Read digits with an optional sign."""
    digits = text.lstrip("+-")
    if not digits:
        raise missing_exponent(span)
    if len(digits) > limits.EXPONENT_DIGITS:
        message = f"This exponent is past the limit of {limits.EXPONENT_DIGITS:,} digits."
        raise PermcalcError("limit_exceeded", message, span)
    return int(text)


def missing_exponent(span: Span) -> PermcalcError:
    return PermcalcError("missing_exponent", "The exponent is missing.", span, "Write, say, ^2 or ^-1.")


def is_flat(items: list[Token]) -> bool:
    """Say whether these items set out points, rightly or not, rather than an expression."""
    if not items or items[0].kind not in _FLAT:
        return not items
    return len(items) == 1 or items[1].kind in _FLAT or items[1].kind in ("word", "+", "/")


def rows(items: list[Token], lines_count: bool = True) -> list[list[Token]]:
    """Return the numbers, row by row. A line end beside a comma is only a wrap."""
    found: list[list[Token]] = [[]]
    last = "row"
    for item in items:
        kind = item.kind
        if kind == "number":
            if item.gap == LINE and last == "number" and lines_count:
                found.append([])
            found[-1].append(item)
        elif kind in SEPARATORS or kind == "row":
            if last in SEPARATORS or (last == "row" and kind != "row"):
                raise empty_place(item)
            if kind == "row":
                found.append([])
        else:
            raise not_a_point(item, items)
        last = kind
    # A last comma is how Python writes a tuple of one; anywhere else it may mean a lost point.
    if last in SEPARATORS and not (last == "," and len(items) == 2):
        raise empty_place(items[-1])
    return [row for row in found if row]


def not_a_point(item: Token, items: list[Token]) -> PermcalcError:
    if item.kind == "-":
        for sign, number in pairwise(items):
            if sign is item and number.kind == "number":
                message = f"-{shorten(number.text)} is negative, but points are whole numbers from 0."
                hint = "Separate points with spaces or commas."
                return PermcalcError("negative_point", message, (item.start, number.end), hint)
    if item.kind == "word":
        return letter_as_point(item)
    if isinstance(item, Bracket):
        hint = "Give each cycle or list its own brackets: (1 2)(3 4)."
        return PermcalcError("not_a_point", "This bracket stands among points.", item.span, hint)
    message = f"“{shorten(item.text)}” stands among points, which are whole numbers."
    return PermcalcError("not_a_point", message, item.span, "Powers and products go outside the brackets.")


def letter_as_point(word: Token) -> PermcalcError:
    message = f"“{shorten(word.text)}” cannot be a point: points are whole numbers, and letters name permutations."
    return PermcalcError("letter_as_point", message, word.span, "Number the objects, as in (1 2 4).")


def refuse_repeats(tokens: list[Token], where: str, hint: str | None = None) -> None:
    seen: set[int] = set()
    for token in tokens:
        if (value := point(token)) in seen:
            raise PermcalcError("repeated_point", f"{value} appears twice in {where}.", token.span, hint)
        seen.add(value)


def digits_of(run: Token) -> list[Token]:
    """Split a run into one token a digit. Past ten digits one repeats, so a few more are enough."""
    return [Token("number", digit, at, at + 1, 0) for at, digit in enumerate(run.text[:11], run.start)]
