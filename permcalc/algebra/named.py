"""Generators for the groups that have a name."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from permcalc import limits
from permcalc.algebra.permutation import Permutation, cycle_product
from permcalc.errors import PermcalcError

Generators = list[list[list[int]]]

NAMES = "Sn, An, Cn or Zn, Dn, V4, Q8, M11, M12, M24 and Rubik"


def _up_to(last: int, first: int = 1) -> list[int]:
    return list(range(first, last + 1))


def _symmetric(n: int) -> Generators:
    return [[_up_to(n)], [[1, 2]]] if n > 2 else _cyclic(n)


def _alternating(n: int) -> Generators:
    return [[_up_to(n, first=2 - n % 2)], [[1, 2, 3]]] if n > 3 else [[[1, 2, 3]]] * (n == 3)


def _cyclic(n: int) -> Generators:
    return [[_up_to(n)]] if n > 1 else []


def _dihedral(n: int) -> Generators:
    if n < 3:  # One or two corners are too few to tell a flip from a turn.
        return [[[1, 2]], [[3, 4]]][:n]
    return [[_up_to(n)], [[corner, n + 2 - corner] for corner in range(2, (n + 3) // 2)]]


_FAMILIES: dict[str, Callable[[int], Generators]] = {
    "S": _symmetric,
    "A": _alternating,
    "C": _cyclic,
    "D": _dihedral,
}

# The Mathieu groups and the cube's face turns U, L, F, R, B, D are numbered as in GAP.
_M11 = [[_up_to(11)], [[3, 7, 11, 8], [4, 10, 5, 6]]]
_SINGLES: dict[str, Generators] = {
    "V4": [[[1, 2], [3, 4]], [[1, 3], [2, 4]]],
    "Q8": [[[1, 2, 3, 4], [5, 6, 7, 8]], [[1, 5, 3, 7], [2, 8, 4, 6]]],
    "M11": _M11,
    "M12": [*_M11, [[1, 12], [2, 11], [3, 6], [4, 8], [5, 9], [7, 10]]],
    "M24": [
        [_up_to(23)],
        [[3, 17, 10, 7, 9], [4, 13, 14, 19, 5], [8, 18, 11, 12, 23], [15, 20, 22, 21, 16]],
        [[1, 24], [2, 23], [3, 12], [4, 16], [5, 18], [6, 10], [7, 20], [8, 14], [9, 21], [11, 17], [13, 22], [15, 19]],
    ],
    "Rubik": [
        [[1, 3, 8, 6], [2, 5, 7, 4], [9, 33, 25, 17], [10, 34, 26, 18], [11, 35, 27, 19]],
        [[1, 17, 41, 40], [4, 20, 44, 37], [6, 22, 46, 35], [9, 11, 16, 14], [10, 13, 15, 12]],
        [[6, 25, 43, 16], [7, 28, 42, 13], [8, 30, 41, 11], [17, 19, 24, 22], [18, 21, 23, 20]],
        [[3, 38, 43, 19], [5, 36, 45, 21], [8, 33, 48, 24], [25, 27, 32, 30], [26, 29, 31, 28]],
        [[1, 14, 48, 27], [2, 12, 47, 29], [3, 9, 46, 32], [33, 35, 40, 38], [34, 37, 39, 36]],
        [[14, 22, 30, 38], [15, 23, 31, 39], [16, 24, 32, 40], [41, 43, 48, 46], [42, 45, 47, 44]],
    ],
}  # fmt: skip
# DihedralGroup(n) is left out, because GAP and SymPy disagree on its order.
_LONG_FAMILY = re.compile(
    r"^(?:(sym(?:metricgroup)?|alt(?:ernatinggroup)?|cyclicgroup)(?=\()|\\math(?:bb|rm|frak)\{([a-z])\})"
)
_SPELLING = re.compile(r"([a-z])(?:_? ?([0-9]+)|_\{([0-9]+)\}|\(([0-9]+)\))|rubik(?:['’]?s)?(?: cube)?")


@dataclass(frozen=True)
class Named:
    name: str
    generators: list[Permutation]
    notes: list[str]


def named_group(text: str) -> Named | None:
    """Return the group that a text such as s4, S_4 or S₄ names, or None if it is not a name."""
    plain = unicodedata.normalize("NFKC", text).strip(" \t\r\n$;\ufeff\u200b").lower()
    match = _SPELLING.fullmatch(_LONG_FAMILY.sub(lambda long: (long[1] or long[2])[0], plain))
    if not match:
        return None
    notes = []
    if match[1]:
        family, n = match[1].upper().replace("Z", "C"), int(match[match.lastindex or 0].lstrip("0")[:9] or 0)
        name = f"{family}{n}"
    else:
        family, n, name = "", 0, "Rubik"
    if name in _SINGLES:
        generators = _SINGLES[name]
    elif family not in _FAMILIES or n == 0:
        raise PermcalcError("unknown_name", "No group here has this name.", (0, len(text)), f"The names are {NAMES}.")
    elif n > limits.GROUP_POINTS:
        message = f"This group moves more than the limit of {limits.GROUP_POINTS} points."
        raise PermcalcError("limit_exceeded", message, (0, len(text)))
    else:
        generators = _FAMILIES[family](n)
        if family == "D":
            notes.append(
                f"{name} is the symmetry group of the {n}-gon, of order {2 * n}. "
                f"GAP counts by the order, and calls it D{2 * n}."
            )
    return Named(name, [cycle_product(cycles) for cycles in generators], notes)


def giant(points: list[int], index: int) -> list[Permutation]:
    """Return generators of the symmetric group on these points, or for index 2 of the alternating group."""
    generators = (_symmetric if index == 1 else _alternating)(len(points))
    return [cycle_product([[points[place - 1] for place in cycle] for cycle in cycles]) for cycles in generators]
