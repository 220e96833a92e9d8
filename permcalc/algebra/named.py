"""Generators for the groups that have a name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from permcalc import limits
from permcalc.algebra.permutation import Permutation, cycle_product
from permcalc.algebra.points import Point
from permcalc.errors import PermcalcError

Generators = list[list[list[Any]]]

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


def named_generators(family: str, n: int | None) -> list[Permutation] | None:
    """Return the generators of a group such as S4, M11 or Rubik, or None if there is no such group."""
    if (name := f"{family}{n or ''}") in _SINGLES:
        return [cycle_product(cycles) for cycles in _SINGLES[name]]
    if family not in _FAMILIES or not n:
        return None
    if n > limits.GROUP_POINTS:
        message = f"This group moves more than the limit of {limits.GROUP_POINTS} points."
        raise PermcalcError("limit_exceeded", message)
    return [cycle_product(cycles) for cycles in _FAMILIES[family](n)]


def giant(points: Sequence[Point], index: int) -> list[Permutation]:
    """Return generators of the symmetric group on these points, or for index 2 of the alternating group."""
    generators = (_symmetric if index == 1 else _alternating)(len(points))
    return [cycle_product([[points[place - 1] for place in cycle] for cycle in cycles]) for cycles in generators]
