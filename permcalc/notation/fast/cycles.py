"""The fast path for plain cycles and lists. Whatever might need a note or an error is left to the full reader."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence

from permcalc.algebra.permutation import Permutation, disjoint_product, unchecked
from permcalc.algebra.points import Point
from permcalc.notation.tree import Constant, Cycles

_POINT = "(?:[1-9][0-9]{0,8}+|0)"
_COMPACT = re.compile(r"(?:\([1-9]{1,9}+\))++")
_SEPARATED = re.compile(rf"(?:\({_POINT}(?:(?:, ?| ){_POINT})++\) ?)++")
_IMAGES = re.compile(rf"\[{_POINT}(?:, ?{_POINT})++\]")
_TWO_ROWS = re.compile(rf" *+{_POINT}(?: ++{_POINT})++\n *+{_POINT}(?: ++{_POINT})++")
_DIGIT_VALUES = bytes.maketrans(b"123456789", bytes(range(1, 10)))
# The JSON scanner is the standard library's fastest way from digits to lists of integers.
_scan = json.JSONDecoder().raw_decode


def read_plain(text: str) -> tuple[Cycles | Constant, Iterable[Iterable[Point]], Permutation | None] | None:
    """Read a text such as (12)(34), (1 10) (2, 3) or [2, 1].

    Return its tree, the points written, and its value where that is the same in both orders.

    >>> read_plain("(1 10)(2,3)")[2], read_plain("(12)(23)")[2], read_plain("(12)(3 4)")
    (Permutation('(1 10)(2 3)'), None, None)
    """
    cycles: list[list[Point]]
    if _COMPACT.fullmatch(text):
        cycles = list(map(list, text[1:-1].encode().translate(_DIGIT_VALUES).split(b")(")))
    elif _SEPARATED.fullmatch(text):
        inner = text.rstrip()[1:-1].replace(", ", ",").replace(") (", ")(")
        cycles = _scan("[[" + inner.replace(" ", ",").replace(")(", "],[") + "]]")[0]
        if len(cycles) == 1 and "," in text and resembles_images(cycles[0]):
            return None
    elif _IMAGES.fullmatch(text):
        images = _scan(text)[0]
        first = 0 if 0 in images else 1
        if max(images) >= first + len(images) or len(set(images)) < len(images):
            return None
        table = unchecked({point: image for point, image in enumerate(images, first) if point != image})
        return Constant(table, "one_line"), [images], table
    else:
        return None
    value = disjoint_product(cycles)
    if value is None and any(len(set(cycle)) < len(cycle) for cycle in cycles):
        return None
    return Cycles(cycles), cycles, value


def looks_plain(text: str) -> bool:
    """Say whether a text has a form that `read_plain` takes, whether or not its points make sense."""
    return bool(_COMPACT.fullmatch(text) or _SEPARATED.fullmatch(text) or _IMAGES.fullmatch(text))


def read_two_rows(text: str) -> tuple[Constant, list[list[int]], Permutation] | None:
    """Read two-line form under 1 2 … n. Only an answer takes this path: elsewhere, two rows may be two members."""
    if not _TWO_ROWS.fullmatch(text):
        return None
    top, bottom = (list(map(int, row.split())) for row in text.split("\n"))
    if not top == sorted(bottom) == list(range(1, len(top) + 1)):
        return None
    table = unchecked({point: image for point, image in enumerate(bottom, 1) if point != image})
    return Constant(table, "two_line"), [top], table


def resembles_images(cycle: Sequence[Point]) -> bool:
    return cycle[0] != 1 and min(cycle) == 1 and max(cycle) == len(cycle)
