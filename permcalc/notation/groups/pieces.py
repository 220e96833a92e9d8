"""Finds the parts of a text that stand outside all brackets, by their spans."""

from __future__ import annotations

import re
from collections.abc import Iterator

from permcalc.errors import Span

_BRACKETS = r"(?P<arrow>->)|(?P<open>[(<\[{]|\\langle)|(?P<close>[)>\]}]|\\rangle)"


def outside_brackets(text: str, span: Span, sign: str) -> Iterator[re.Match[str]]:
    """Yield each match of a pattern that no bracket holds. The > of an arrow is no bracket."""
    depth = 0
    for match in re.compile(rf"(?:{sign})|{_BRACKETS}").finditer(text, *span):
        if match["open"] or match["close"]:
            depth = depth + 1 if match["open"] else max(depth - 1, 0)
        elif not depth and not match["arrow"]:
            yield match


def trimmed(text: str, span: Span) -> Span:
    piece = text[slice(*span)]
    start = span[1] - len(piece.lstrip(" \n$"))
    return start, max(start, span[0] + len(piece.rstrip(" \n$")))


def split(text: str, span: Span, sign: str) -> list[Span]:
    edges = [span[0], *(edge for match in outside_brackets(text, span, sign) for edge in match.span()), span[1]]
    return [trimmed(text, part) for part in zip(edges[::2], edges[1::2], strict=True)]


def is_enclosed(text: str, span: Span, brackets: str) -> bool:
    """Say whether one pair of these brackets holds all the rest."""
    start, end = span
    if end - start < 2 or text[start] + text[end - 1] != brackets:
        return False
    return not any(outside_brackets(text, (start, end), r"(?<=[)>\]}])(?<!->)(?=[\s\S])"))
