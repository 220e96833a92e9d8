"""Reads the name of a group."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

from permcalc import limits
from permcalc.algebra.named import NAMES, giant, named_generators
from permcalc.algebra.permutation import Permutation
from permcalc.errors import PermcalcError
from permcalc.notation.notes import Notes

_LONGEST = 2_000
# DihedralGroup(n) is left out, because GAP and SymPy disagree on its order.
_LONG_FAMILY = re.compile(r"^(?:(sym(?:metricgroup)?|alt(?:ernatinggroup)?|cyclicgroup)(?=\()|\\mathrm\{([a-z])\})")
_SPELLING = re.compile(r"([a-z])(?:_? ?([0-9]+)|_\{([0-9]+)\}|\( *([0-9]+) *\))|rubik(?:'?s)?(?: cube)?(?: group)?")
_ON_POINTS = re.compile(r"([sa])\(\s*\[([0-9,.\s]+)\]\s*\)")


@dataclass(frozen=True)
class Named:
    name: str
    generators: list[Permutation]


def group_name(text: str, notes: Notes) -> Named | None:
    """Return the group that a text such as s4, S_4 or S₄ names, or None if it is not a name."""
    if len(text) > _LONGEST:
        return None
    plain = unicodedata.normalize("NFKC", text).strip(" \n$;").lower()
    plain = _LONG_FAMILY.sub(lambda long: (long[1] or long[2])[0], plain)
    if listed := _ON_POINTS.fullmatch(plain):
        points = _points(listed[2])
        return Named(f"{listed[1].upper()}{len(points)}", giant(points, 1 if listed[1] == "s" else 2))
    if not (match := _SPELLING.fullmatch(plain)):
        return None
    family, n = "Rubik", None
    if match[1]:
        family, n = match[1].upper().replace("Z", "C"), int(match[match.lastindex or 0].lstrip("0")[:9] or 0)
    if (generators := named_generators(family, n)) is None:
        raise PermcalcError("unknown_name", "No group here has this name.", hint=f"The names are {NAMES}.")
    if family == "D" and n:
        notes.add("dihedral", n, 2 * n)
    return Named(f"{family}{n or ''}", generators)


def _points(text: str) -> list[int]:
    """Read GAP's list or range."""
    numbers = [int(digits[:10]) for digits in re.findall("[0-9]+", text)]
    if ".." in text and len(numbers) in (2, 3):
        step = numbers[1] - numbers[0] if len(numbers) == 3 else 1
        numbers = list(range(numbers[0], numbers[-1] + 1, max(step, 1))[: limits.GROUP_POINTS + 1])
    if max(numbers, default=0) > limits.LARGEST_POINT:
        raise PermcalcError("limit_exceeded", f"A point is past the largest, {limits.LARGEST_POINT:,}.")
    return sorted(set(numbers))
