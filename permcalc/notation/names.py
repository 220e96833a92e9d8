"""Words: the identity's names, and several names written together, as in aba."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from permcalc.errors import PermcalcError, shorten
from permcalc.notation.notes import Notes
from permcalc.notation.tokens import TOUCHING, Token

IDENTITY_NAMES = frozenset({"I", "i", "e", "id", "Id", "ι", "ε"})
_HINT = "Leave words out, or define each name and end it with a semicolon: s = (123); t = (12); s t."
_TIMES_HINT = "To multiply, write * or nothing. To use it as a name, define it first: x = (123); x^2."
_DIGITS = re.compile("[0-9]+")


class Names:
    """The names known so far in one text."""

    def __init__(self, given: Iterable[str], notes: Notes) -> None:
        self.defined: set[str] = set()
        self.notes = notes
        self._lengths = [2, 1]
        for name in given:
            self.define(name)

    def define(self, name: str) -> None:
        self.defined.add(name)
        self._lengths = sorted({*self._lengths, len(name)}, reverse=True)

    def knows(self, name: str) -> bool:
        return name in self.defined or name in IDENTITY_NAMES

    def is_product(self, word: Token) -> bool:
        """Say whether a word is several defined names written together."""
        return len(word.text) > 1 and word.text not in self.defined and self.defined.issuperset(word.text)

    def split(self, word: Token) -> list[Token]:
        """Cut a word into known names, longest first. Digits left over become an exponent."""
        if self.knows(word.text):
            return [word]
        pieces = list(self._pieces(word))
        if any(piece.kind == "word" and (len(piece.text) > 1 or piece.text not in self.defined) for piece in pieces):
            spaced = shorten(" ".join(piece.text for piece in pieces))
            self.notes.add(f"Read {shorten(word.text)} as {spaced}. Put spaces between names to choose otherwise.")
        return pieces

    def _pieces(self, word: Token) -> Iterator[Token]:
        text, at = word.text, 0
        while at < len(text):
            if digits := _DIGITS.match(text, at):
                kind, piece = "number", digits[0]
            elif name := next(filter(self.knows, (text[at : at + size] for size in self._lengths)), None):
                kind, piece = "word", name
            else:
                hint = _TIMES_HINT if text in ("o", "x") else _HINT
                raise PermcalcError("unknown_name", f"“{shorten(text)}” is an unknown name.", word.span, hint)
            start = min(word.start + at, word.end - 1)
            yield Token(kind, piece, start, min(start + len(piece), word.end), TOUCHING if at else word.gap)
            at += len(piece)
