"""A permutation in other notations, and a tree as text. All of it reads back as itself."""

from __future__ import annotations

from collections.abc import Sequence

from permcalc.algebra.permutation import Permutation
from permcalc.notation.tree import Commutator, Constant, Cycles, Name, Node, Product, Raised

_SUPERSCRIPT = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def formats(value: Permutation, points: Sequence[int] | None) -> dict[str, str | None]:
    """Return each copyable form, or None where it cannot hold the value.

    >>> forms = formats(Permutation("(0 2)"), range(3))
    >>> forms["one_line"], forms["sympy"], forms["gap"]
    ('[2, 1, 0]', 'Permutation(0, 2)', None)
    """
    commas = value.written(",") if value.moved() else "()"
    spaced = commas.replace(",", ", ")
    braces = spaced.replace(")(", "}, {").replace("(", "{").replace(")", "}") if value.moved() else ""
    from_one = 0 not in value.moved()
    return {
        "cycles": str(value),
        "one_line": None if points is None else str(list(map(value, points))),
        "two_line": None if points is None else _two_line(value, points),
        "latex": value.written("\\;") if value.moved() else "\\mathrm{id}",
        "gap": commas if from_one else None,
        "sympy": f"Permutation{spaced}",
        "sage": f"Permutation('{commas}')" if from_one else None,
        "mathematica": f"Cycles[{{{braces}}}]" if from_one else None,
    }


def _two_line(value: Permutation, points: Sequence[int]) -> str:
    width = len(str(points[-1]))
    return "\n".join(" ".join(f"{point:>{width}}" for point in row) for row in (points, map(value, points)))


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPT)


def arrows(path: Sequence[int]) -> str:
    return " → ".join(map(str, path))


def cycle_text(cycle: Sequence[int], compact: bool) -> str:
    """Write one cycle as it stands, without turning it to its smallest point."""
    if len(cycle) == 1 and cycle[0] > 9:
        return f"({cycle[0]},)"
    return "(" + ("" if compact else " ").join(map(str, cycle)) + ")"


def describe(node: Node, compact: bool) -> str:
    """Write a tree with its grouping made plain."""
    match node:
        case Cycles():
            return "".join(cycle_text(cycle, compact) for cycle in node.cycles) or "I"
        case Constant():
            return node.value.written("" if compact else " ")
        case Name():
            return node.name
        case Commutator():
            return f"[{describe(node.x, compact)}, {describe(node.y, compact)}]"
        case Product():
            parts = [
                _grouped(each, compact) if isinstance(each, Product) else describe(each, compact)
                for each in node.factors
            ]
            return ("" if all(isinstance(each, Cycles) and each.cycles for each in node.factors) else " ").join(parts)
        case Raised():
            text = _grouped(node.base, compact)
            for index, exponent in enumerate(node.exponents):
                text = f"({text})" if index else text
                text += superscript(exponent) if isinstance(exponent, int) else "^" + _grouped(exponent, compact)
            return text


def _grouped(node: Node, compact: bool) -> str:
    text = describe(node, compact)
    if isinstance(node, Cycles) and [len(cycle) for cycle in node.cycles] == [1]:
        return f"({text})"  # ^(2) would be a square
    is_atom = isinstance(node, Name | Commutator) or (isinstance(node, Cycles | Constant) and ")(" not in text)
    return text if is_atom else f"({text})"
