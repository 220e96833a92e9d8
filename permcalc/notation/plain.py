"""The fast path for plain cycles. Whatever might need a note or an error is left to the full reader."""

from __future__ import annotations

import json
import re

from permcalc.algebra.permutation import Permutation, disjoint_product
from permcalc.notation.statements import resembles_images

_POINT = "(?:[1-9][0-9]{0,8}+|0)"
_COMPACT = re.compile(r"(?:\([1-9]{1,9}+\))++")
_SEPARATED = re.compile(rf"(?:\({_POINT}(?:[ ,]{_POINT})++\))++")
_DIGIT_VALUES = bytes.maketrans(b"123456789", bytes(range(1, 10)))


def read_plain(text: str) -> tuple[list[list[int]], Permutation | None] | None:
    """Read a text such as (12)(34) or (1 10)(2,3): its cycles, and their product where they are disjoint.

    >>> read_plain("(1 10)(2,3)"), read_plain("(12)(23)"), read_plain("(12)(3 4)")
    (([[1, 10], [2, 3]], Permutation('(1 10)(2 3)')), ([[1, 2], [2, 3]], None), None)
    """
    cycles: list[list[int]]
    if _COMPACT.fullmatch(text):
        cycles = list(map(list, text[1:-1].encode().translate(_DIGIT_VALUES).split(b")(")))
    elif _SEPARATED.fullmatch(text):
        # The JSON scanner is the standard library's fastest way from digits to lists of integers.
        cycles = json.loads("[[" + text[1:-1].replace(" ", ",").replace(")(", "],[") + "]]")
        if len(cycles) == 1 and "," in text and resembles_images(cycles[0]):
            return None
    else:
        return None
    value = disjoint_product(cycles)
    if value is None and any(len(set(cycle)) < len(cycle) for cycle in cycles):
        return None
    return cycles, value
