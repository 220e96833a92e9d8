"""Step 2: pair the brackets, so that a pattern can look at one level of a text and at nothing inside it."""

from __future__ import annotations

import re

from permcalc.errors import PermcalcError, Span

HIDDEN = "\0"
_BRACKET = re.compile(r"\\begin\{[a-z]+\}|\\end\{[a-z]+\}|[()\[\]{}<>]")
_OPENER = {")": "(", "]": "[", "}": "{", ">": "<", "\\e": "\\b"}


class Outline:
    """A text whose brackets are paired. A < with a space on each side and no partner is the sign of a subgroup.

    >>> Outline("|<(12)>| < f(a, b)").of((0, 18)).replace(HIDDEN, "_")
    '|______| < f(____)'
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._ends: dict[int, int] = {}  # where each bracket that opens is closed
        opened: list[re.Match[str]] = []
        for bracket in _BRACKET.finditer(text):
            if (opener := _OPENER.get(bracket[0][:2])) is None:
                opened.append(bracket)
                continue
            while opened and opener != "<" and self._is_sign(opened[-1]):
                opened.pop()
            if not opened:
                raise PermcalcError("unopened_bracket", "This bracket closes nothing.", bracket.span())
            if opened[-1][0][:2] != opener:
                raise _unclosed(opened[-1])
            self._ends[opened.pop().start()] = bracket.end()
        for bracket in opened:
            if not self._is_sign(bracket):
                raise _unclosed(bracket)

    def _is_sign(self, bracket: re.Match[str]) -> bool:
        return self.text[max(bracket.start() - 1, 0) : bracket.end() + 1] == " < "

    def of(self, span: Span) -> str:
        """Return a part of the text, with all that brackets or bars hold hidden. Its length is kept."""
        pieces, at = [], span[0]
        while (bracket := _BRACKET.search(self.text, at, span[1])) is not None:
            start, end = bracket.start(), self._ends.get(bracket.start(), 0)
            if 0 < end <= span[1]:
                pieces += [self.text[at : start + 1], HIDDEN * (end - start - 2), self.text[end - 1]]
            else:
                pieces.append(self.text[at : (end := bracket.end())])
            at = end
        parts = ("".join(pieces) + self.text[at : span[1]]).split("|")
        if len(parts) % 2:
            parts[1::2] = [HIDDEN * len(part) for part in parts[1::2]]
        return "|".join(parts)

    def trimmed(self, span: Span) -> Span:
        piece = self.text[slice(*span)]
        start = span[1] - len(piece.lstrip(" \n"))
        return start, max(start, span[0] + len(piece.rstrip(" \n")))

    def split(self, span: Span, sign: re.Pattern[str]) -> list[Span]:
        edges = [span[0] + edge for found in sign.finditer(self.of(span)) for edge in found.span()]
        return list(map(self.trimmed, zip([span[0], *edges[1::2]], [*edges[::2], span[1]], strict=True)))


def _unclosed(bracket: re.Match[str]) -> PermcalcError:
    return PermcalcError("unclosed_bracket", "This bracket is never closed.", bracket.span())
