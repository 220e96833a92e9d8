"""What other programs mean by their groups' constructors, where they differ from each other or from us."""

from __future__ import annotations

import re

from permcalc import limits
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.naming import Dihedral, counts_sides
from permcalc.errors import PermcalcError
from permcalc.notation.calls import CALLS
from permcalc.notation.groups.unbuilt import infinite
from permcalc.notation.notes import Notes

# Spellings that only one program has. A prompt shows a program too, but := does not: Magma and Maple share it.
_SPELLINGS = {
    "GAP": r"Is(?:Perm|Pc)Group|;;",
    "Oscar": r"[a-z]_group\(",
    "Mathematica": r"Group\[",
    "Sage": r"groups\.permutation\.",
}
_COUNT_BY_ORDER = ("GAP", "Oscar")
# For each family that programs count in two ways: its order divided by its n, and who counts by n.
_COUNTED_TWO_WAYS = {"D": (2, "Sage, SymPy and Magma"), "Dic": (4, "Sage, Magma and Maple")}
# By the start of our name, the programs whose points are ours. For other groups they all are, but SymPy counts from 0.
_NUMBER_ALIKE = {"GL|SL|PSL|Dic|V4": (), "M": ("GAP", "Oscar"), "Q8": ("Sage",), "Rubik": ("GAP", "Sage")}


def shown_by(text: str) -> str | None:
    """Return the program that the spelling of a group's constructor shows."""
    calls = (CALLS[name] for name in re.findall(r"\w++(?= *\()", text) if name in CALLS)
    spelt = (program for program, pattern in _SPELLINGS.items() if re.search(pattern, text))
    return next(spelt, None) or next((call.program for call in calls if call.gives == "family" and call.program), None)


def size(family: str, number: int, program: str | None, dihedral: Dihedral, notes: Notes) -> int:
    """Return the n of the Dn or Dic n that a constructor makes. Without a program, the reader's book decides."""
    factor, count_by_n = _COUNTED_TWO_WAYS[family]
    by_order = program in _COUNT_BY_ORDER if program else family == "D" and not counts_sides(dihedral)
    if number % factor:
        if program in _COUNT_BY_ORDER:
            message = f"{program} counts this group by its order, which must be a multiple of {factor}."
            raise PermcalcError("unknown_name", message)
        return number
    if program:
        notes.add("program_size", program, number if by_order else factor * number)
    elif by_order:
        notes.add("constructor_size", number, "GAP", count_by_n, factor * number)
    else:
        notes.add("constructor_size", factor * number, count_by_n, "GAP", number)
    return number // factor if by_order else number


def cyclic_factors(arguments: str, program: str | None, notes: Notes) -> list[str]:
    """Read AbelianGroup([2, 4]), or SymPy's AbelianGroup(2, 4)."""
    is_list = arguments[:1] + arguments[-1:] == "[]"
    orders = (arguments[1:-1] if is_list else arguments).split(",")
    if not all(re.fullmatch("[0-9]{1,9}", each) for each in orders):
        message = "AbelianGroup is read with the orders of its cyclic factors alone, as in AbelianGroup([2, 4])."
        raise PermcalcError("unknown_name", message)
    if program == "Sage" and not is_list:
        raise infinite()
    if not (is_list or program) and len(orders) == 1:
        notes.add("abelian_one", orders[0])
    return orders


def note_numbering(group: Construction, program: str | None, notes: Notes) -> None:
    lists = (alike for start, alike in _NUMBER_ALIKE.items() if re.search(rf"\b(?:{start})", group.name or ""))
    if program and (program == "SymPy" or any(program not in alike for alike in lists)):
        notes.add("own_numbering", program)


def listed_points(text: str) -> list[int]:
    """Read GAP's list, or its range [first..last] or [first, second..last]."""
    if not re.fullmatch(r"[0-9]+(?:,[0-9]+)?\.\.[0-9]+|[0-9]+(?:,[0-9]+)*|", text):
        raise PermcalcError("unknown_name", "This is no list or range of points.", hint="Write [2, 5, 7] or [1..5].")
    numbers = [int(digits[: len(str(limits.LARGEST_POINT)) + 1]) for digits in re.findall("[0-9]+", text)]
    if max(numbers, default=0) > limits.LARGEST_POINT:
        raise PermcalcError("limit_exceeded", f"A point is past the largest, {limits.LARGEST_POINT:,}.")
    if ".." not in text:
        return sorted(set(numbers))
    step = numbers[1] - numbers[0] if len(numbers) == 3 else 1
    if not step or (numbers[-1] - numbers[0]) % step:
        raise PermcalcError("unknown_name", "The steps of this range do not reach its last point.")
    return sorted(range(numbers[0], numbers[-1] + step, step)[: limits.GROUP_POINTS + 1])
