"""Step 1: replace look-alike characters and drop invisible ones, remembering where each came from."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass

from permcalc.errors import Span

_LOOK_ALIKES = {
    "\n": "\r\v\f\x85\u2028\u2029",
    # MathML's invisible times and comma part numbers. ⎞ and ⎝ are inner ends of two-row brackets.
    " ": "\t\u2062\u2063⎞⎝",
    # TeX's big brackets come out of a PDF as control characters.
    "(": "\x10\x12⎛",
    ")": "\x11\x13⎠",
    "-": "−‐‑‒–",
    "*": "∘·⋅∗◦○•∙×",
    "^": "ˆ",
    ",": "、",
    '"': "'`‘’“”„«»",
    "<": "⟨〈\u2329",
    ">": "⟩〉\u232a",
    "ε": "ϵ",
    "μ": "µ",
    "φ": "ϕ",
}
_REPLACEMENTS = {char: plain for plain, chars in _LOOK_ALIKES.items() for char in chars}

# LaTeX's row end comes first, so that its second backslash is not taken for GAP's line wrap.
# ↪ is SymPy's wrap.
_DROPPED = re.compile(
    r"(\\\\)|\\(?:\r\n|[\r\n])| ↪[\r\n]+↪ |[\xad\u200b-\u200f\u202a-\u202e\u2060\u2061\u2066-\u2069\ufeff]+"
)


@dataclass(frozen=True, slots=True)
class Cleaned:
    text: str
    cuts: list[int]  # where in `text` something was dropped
    dropped: list[int]  # how much had gone after 0, 1, 2, ... cuts

    def as_typed(self, span: Span) -> Span:
        """Turn a span of the cleaned text into one of the text as typed."""
        start = self._offset(span[0])
        return start, max(start, self._offset(span[1] - 1) + 1)

    def _offset(self, position: int) -> int:
        return position + self.dropped[bisect_right(self.cuts, position)]


def clean(typed: str) -> Cleaned:
    r"""Return the text in plain characters.

    >>> cleaned = clean("\u200b（1，2）−1")
    >>> cleaned.text, cleaned.as_typed((1, 2))
    ('(1,2)-1', (2, 3))
    """
    cuts: list[int] = []
    dropped = [0]

    def drop(match: re.Match[str]) -> str:
        if match[1]:
            return match[1]
        cuts.append(match.start() - dropped[-1])
        dropped.append(dropped[-1] + len(match[0]))
        return ""

    text = _DROPPED.sub(drop, typed)
    return Cleaned(text.translate({ord(char): _plain(char) for char in set(text)}), cuts, dropped)


def _plain(char: str) -> str:
    if not char.isascii():
        category = unicodedata.category(char)
        if category == "Zs":
            return " "
        if category == "Nd":
            return str(unicodedata.decimal(char))
        # Only width and font variants: full NFKC would turn an exponent ² into a point 2.
        if unicodedata.decomposition(char).startswith(("<wide>", "<font>", "<small>")):
            folded = unicodedata.normalize("NFKC", char)
            char = folded if len(folded) == 1 else char
    return _REPLACEMENTS.get(char, char)
