"""The calculator as five functions from text to text. Bad input raises `PermcalcError`, a ValueError."""

from permcalc import limits
from permcalc.errors import PermcalcError
from permcalc.notation.reader import read, read_point

__all__ = ["Apply", "Conjugate", "Inverse", "Multiply", "PowerString"]


def Apply(permutation: str, point: str | int) -> str:
    """Return the image of a point.

    >>> Apply("(134)", "1")
    '3'
    """
    return str(read(permutation)(read_point(point)))


def Multiply(second: str, first: str) -> str:
    """Return the product that applies `first`, then `second`.

    >>> Multiply("(1236)(45)", "(123)(457)")
    '(1326)(57)'
    """
    return str(read(second) * read(first))


def PowerString(permutation: str) -> str:
    r"""Return every power, one a line, ending with I. A list past the limit is refused, never cut.

    >>> PowerString("(123)")
    '(123)\n(132)\nI'
    """
    value = read(permutation)
    order = value.order()
    # A cycle of length n is written in all but one of every n powers. That bounds the size from
    # below, so that most lists past the limit are refused before any work.
    least = sum(
        (order - order // len(cycle)) * sum(len(str(point)) + (point > 9) for point in cycle)
        for cycle in value.cycles()
    )
    lines: list[str] = []
    size = -1
    for power in value.powers():
        lines.append(str(power))
        size += len(lines[-1]) + 1
        if max(size, least) > limits.WHOLE_LIST_CHARACTERS:
            message = f"The powers would fill more than the limit of {limits.WHOLE_LIST_CHARACTERS:,} characters."
            raise PermcalcError("limit_exceeded", message, hint="Permutation.powers() gives them one at a time.")
    return "\n".join(lines)


def Inverse(permutation: str) -> str:
    """Return the permutation that undoes this one.

    >>> Inverse("(1234)")
    '(1432)'
    """
    return str(read(permutation).inverse())


def Conjugate(a: str, b: str) -> str:
    """Return a b a⁻¹.

    >>> Conjugate("(12)", "(134)")
    '(234)'
    """
    by = read(a)
    return str(read(b).conjugate(by))
