"""Step 4: pair the brackets, so that the grammar can see what each holds before choosing a form."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from permcalc import limits
from permcalc.errors import PermcalcError, Span
from permcalc.notation.notes import Notes
from permcalc.notation.syntax.tokens import TOUCHING, WRAP, Token

_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">", "begin": "end", '"': '"'}
_CLOSING = frozenset(_CLOSERS.values())


@dataclass(slots=True)
class Bracket(Token):
    """A pair of brackets. Its kind is the opening one, and its span covers both."""

    items: list[Token]


def pair_brackets(tokens: list[Token], notes: Notes) -> list[Token]:
    """Return the top-level items, with each bracketed stretch folded into a `Bracket`."""
    match tokens[:3]:
        case [Token("word", letter) as label, Token(")"), _] if len(letter) == 1:
            # The exercise label f) is read as (f).
            tokens = [Token("(", "(", label.start, label.start, label.gap), *tokens]
    top: list[Token] = []
    items = top
    opened: list[Bracket] = []
    for token in tokens:
        kind = token.kind
        if kind in _CLOSING and opened and kind == _CLOSERS[opened[-1].kind]:
            bracket = opened.pop()
            bracket.end = token.end
            if len(items) > 3:
                bracket.items = _join_wrapped_numbers(items, notes)
            items = opened[-1].items if opened else top
            if kind == "}" and opened and opened[-1].kind in ("(", "begin"):
                _unbrace_point(items)
        elif kind in _CLOSERS:
            if len(opened) == limits.NESTING:
                message = f"Brackets nest deeper than the limit of {limits.NESTING}."
                raise PermcalcError("limit_exceeded", message, token.span)
            opened.append(Bracket(kind, token.text, token.start, token.end, token.gap, []))
            items.append(opened[-1])
            items = opened[-1].items
        elif kind in _CLOSING:
            raise _stray_closer(token, opened)
        else:
            items.append(token)
    if opened:
        raise _never_closed(opened[-1])
    return top


def _unbrace_point(items: list[Token]) -> None:
    """In a cycle, LaTeX's {10} is the point 10, not a list of images."""
    match items[-2:]:
        case [Token("^"), _]:
            pass
        case [*_, Bracket(items=[Token("number") as number]) as braces]:
            items[-1] = Token("number", number.text, number.start, number.end, braces.gap)


def _never_closed(bracket: Bracket) -> PermcalcError:
    thing = {'"': "quotation mark", "begin": "matrix"}.get(bracket.kind, "bracket")
    closer = f"\\end{{{bracket.text}}}" if bracket.kind == "begin" else _CLOSERS[bracket.kind]
    hint = f"Add {closer} where it should end."
    return PermcalcError("unclosed_bracket", f"This {thing} is never closed.", bracket.span, hint)


def _stray_closer(token: Token, opened: list[Bracket]) -> PermcalcError:
    if not opened:
        hint = "Add its opening bracket, or remove it."
        return PermcalcError("unopened_bracket", "This bracket was never opened.", token.span, hint)
    if opened[-1].kind in ('"', "begin"):
        return _never_closed(opened[-1])
    message = f"This bracket does not match the {opened[-1].kind} that is still open."
    return PermcalcError("mismatched_bracket", message, token.span, f"Use {_CLOSERS[opened[-1].kind]} here.")


def _join_wrapped_numbers(items: list[Token], notes: Notes) -> list[Token]:
    """Mend `37,2\\ 5,43`: among commas, a backslash-space is where GAP wrapped inside a number."""
    if not (any(item.gap == WRAP for item in items) and any(item.kind == "," for item in items)):
        return items
    joined = items[:1]
    for item in items[1:]:
        last = joined[-1]
        if item.gap == WRAP and item.kind == last.kind == "number" and len(last.text) <= len(str(limits.LARGEST_POINT)):
            notes.add("wrapped_number", last.text, item.text)
            joined[-1] = Token("number", last.text + item.text, last.start, item.end, last.gap)
        else:
            joined.append(item)
    return joined


def span_of(items: Sequence[Token]) -> Span:
    return items[0].start, items[-1].end


def contents(item: Token) -> list[Token]:
    """Return what a bracket holds; any other token holds nothing."""
    return item.items if isinstance(item, Bracket) else []


def split_at_commas(items: list[Token]) -> Iterator[list[Token]]:
    """Yield the stretches between commas, and refuse an empty one."""
    start = 0
    for index, item in enumerate(items):
        if item.kind == ",":
            if index in (start, len(items) - 1):
                raise empty_place(item)
            yield items[start:index]
            start = index + 1
    if items:
        yield items[start:]


def empty_place(separator: Token) -> PermcalcError:
    message = f"There is an empty place beside this “{separator.text}”."
    return PermcalcError("empty_place", message, separator.span, "Fill the place, or remove the separator.")


def split_at(items: list[Token], kind: str) -> list[list[Token]]:
    """Return the stretches between the items of one kind, empty ones too."""
    parts: list[list[Token]] = [[]]
    for item in items:
        if item.kind == kind:
            parts.append([])
        else:
            parts[-1].append(item)
    return parts


def bracketed(items: list[Token], kind: str = "(") -> Bracket:
    return Bracket(kind, kind, *span_of(items), items[0].gap, items)


def leaves(items: list[Token]) -> Iterator[Token]:
    """Yield every token inside these items, in order."""
    pending = items[::-1]
    while pending:
        if isinstance(item := pending.pop(), Bracket):
            pending += item.items[::-1]
        else:
            yield item


END = Token("", "", 0, 0, TOUCHING)


class Cursor:
    def __init__(self, items: list[Token]) -> None:
        self._items = [*items, END, END, END, END]
        self._at = 0

    def peek(self, ahead: int = 0) -> Token:
        """Look up to two items ahead, or with -1 at the one just taken."""
        return self._items[self._at + ahead]

    def end_of(self, goes_on: Callable[[Token], bool]) -> int:
        """Return where a run of the coming items ends in the text."""
        at = self._at
        while self._items[at] is not END and goes_on(self._items[at]):
            at += 1
        return self._items[at - 1].end

    def take(self) -> Token:
        self._at += 1
        return self._items[self._at - 1]
