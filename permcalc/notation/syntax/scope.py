"""Words: the identity's names, and several names written together, as in aba."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal

from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation, moved_by
from permcalc.algebra.points import Point
from permcalc.errors import PermcalcError, shorten
from permcalc.notation.calls import giving
from permcalc.notation.notes import Notes
from permcalc.notation.syntax.tokens import TOUCHING, Token

IDENTITY_NAMES = frozenset({"I", "i", "e", "id", "Id", "ι", "ε"})
# The order is also o(x), but o alone is no reserved word.
QUESTIONS: dict[str, Literal["order", "sign"]] = {
    **dict.fromkeys((*giving("order"), "o"), "order"),
    **dict.fromkeys(giving("sign"), "sign"),
}
OPERATIONS = giving("inverse", "commutator")
FUNCTIONS = giving("order", "sign") | OPERATIONS
_HINT = "Define each name, and end it with a semicolon: s = (123); t = (12); s t."
_WORDING_HINT = "Ask for a product, or for an inverse, square, cube, order, sign or cycle type. Help lists the wording."
_ENGLISH = re.compile("[A-Za-z][a-z]{2,}")
_TIMES_HINT = "To multiply, write * or nothing. To use it as a name, define it first: x = (123); x^2."
_GROUP_HINT = "The Groups page takes a group's name by itself or in a direct product, and works out its subgroups."
_GROUP = re.compile("[SACZD]_?[1-9][0-9]*|[QV]_?[48]")
_FAMILY = re.compile("[SACZD]_?2?n")
_FAMILIES = giving("family")
_DIGITS = re.compile("[0-9]+")


class Names:
    """The names known so far in one text."""

    def __init__(self, given: Iterable[str], notes: Notes) -> None:
        self.defined: set[str] = set()
        self.notes = notes
        self._lengths = [2, 1]
        self._values = given.values() if isinstance(given, Mapping) else ()
        self.groups: set[str] = set()  # the names that a script has given to groups and lists
        self.typed: set[str] = set()  # the names that go ahead of a group's
        for name in given:
            self.define(name)
        if isinstance(given, Notation):
            self.typed = given.typed_names

    @cached_property
    def points(self) -> set[Point]:
        """The points that the given names move, where their values are known."""
        return set().union(*(moved_by(value) for value in self._values if isinstance(value, Permutation)))

    def define(self, name: str) -> None:
        self.defined.add(name)
        self.typed.add(name)
        if len(name) not in self._lengths:
            self._lengths = sorted([*self._lengths, len(name)], reverse=True)

    def can_split(self, word: Token) -> bool:
        try:
            return self.knows(word.text) or bool(list(self._pieces(word)))
        except PermcalcError:
            return False

    def shadows(self, word: str) -> bool:
        """Say whether a word is the user's own name, perhaps with a power, as D2 is beside D."""
        return not self.typed.isdisjoint((word, word.rstrip("0123456789")))

    def require(self, word: Token) -> None:
        if not self.knows(word.text):
            raise self._unknown(word)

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
            self.notes.add("split_word", word.text, " ".join(piece.text for piece in pieces))
        return pieces

    def _pieces(self, word: Token) -> Iterator[Token]:
        text, at = word.text, 0
        while at < len(text):
            if digits := _DIGITS.match(text, at):
                kind, piece = "number", digits[0]
            elif name := next(filter(self.knows, (text[at : at + size] for size in self._lengths)), None):
                kind, piece = "word", name
            else:
                raise self._unknown(word)
            start = min(word.start + at, word.end - 1)
            yield Token(kind, piece, start, min(start + len(piece), word.end), TOUCHING if at else word.gap)
            at += len(piece)

    def _unknown(self, word: Token) -> PermcalcError:
        cause, hint = "is an unknown name", _TIMES_HINT if word.text in ("o", "x") else _HINT
        if word.text in self.groups or word.text in _FAMILIES or _GROUP.fullmatch(word.text):
            cause, hint = "names a group, but stands where one permutation is wanted", _GROUP_HINT
        elif _FAMILY.fullmatch(word.text):
            cause, hint = "names a whole family of groups", "Give a number in place of n."
        elif _ENGLISH.fullmatch(word.text):
            cause, hint = "is an unknown name, and not wording that is understood", _WORDING_HINT
        return PermcalcError("unknown_name", f"“{shorten(word.text)}” {cause}.", word.span, hint)
