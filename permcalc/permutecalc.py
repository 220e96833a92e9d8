"""The calculator as five functions. The form and the calculator routes get their results from them.

Each takes text or a `Permutation`, and returns text. `compose` is the order of every product, in the
text as well. Bad input raises `PermcalcError`, a ValueError.
"""

from itertools import islice

from permcalc import effort, limits
from permcalc.algebra.compose import Compose, as_applied, right_acts_first
from permcalc.algebra.permutation import Permutation, as_permutation, conjugator
from permcalc.algebra.points import are_letters, require_fitting
from permcalc.errors import PermcalcError
from permcalc.notation.fast.multiply import multiply_plain
from permcalc.notation.fast.powers import compact_powers
from permcalc.notation.reader import read, read_point

__all__ = ["Apply", "Conjugate", "Inverse", "Multiply", "PowerString"]


def _value(source: str | Permutation, compose: Compose) -> Permutation:
    right_acts_first(compose)
    return read(source, compose) if isinstance(source, str) else as_permutation(source)


def Apply(permutation: str | Permutation, point: str | int, *, compose: Compose = "rtl") -> str:
    """Return the image of a point.

    >>> Apply("(134)", "1")
    '3'
    """
    value, point = _value(permutation, compose), read_point(point)
    require_fitting(point, value.moved())
    return str(value(point))


def Multiply(second: str | Permutation, first: str | Permutation, *, compose: Compose = "rtl") -> str:
    """Return the product as written: `first` acts first, unless `compose` is "ltr".

    >>> Multiply("(1236)(45)", "(123)(457)"), Multiply("(12)", "(23)", compose="ltr")
    ('(1326)(57)', '(132)')
    """
    if (
        isinstance(second, str)
        and isinstance(first, str)
        and (plain := multiply_plain(*as_applied((second, first), compose)))
    ):
        return plain
    acts_first, acts_last = as_applied((_value(second, compose), _value(first, compose)), compose)
    return str(acts_last * acts_first)


def PowerString(
    permutation: str | Permutation,
    *,
    compose: Compose = "rtl",
    limit: int | None = None,
    characters: int | None = None,
) -> str:
    r"""Return every power, one a line, ending with I.

    The list stops early after `limit` powers, or before it would pass `characters`; it then lacks its I.
    Otherwise one longer than `limits.WHOLE_LIST_CHARACTERS` is refused, never cut.

    >>> PowerString("(123)"), PowerString("(12345)", limit=2)
    ('(123)\n(132)\nI', '(12345)\n(13524)')
    """
    if any(each is not None and (type(each) is not int or each < 0) for each in (limit, characters)):
        raise PermcalcError("bad_parameter", "limit and characters must be whole numbers from 0.")
    value = _value(permutation, compose)
    room = limits.WHOLE_LIST_CHARACTERS if characters is None else characters
    if value.is_compact() and not are_letters(value.moved()):
        powers = compact_powers(str(value))[:limit]
        if len(text := "\n".join(powers)) <= room:
            return text
    order = value.order()
    count = order if limit is None else min(order, limit)
    # A cycle of length n is written in all but one of every n powers. That bounds the size from
    # below, so that most lists past the limit are refused before any work.
    if characters is None and room < sum(
        (count - count // len(cycle)) * sum(map(_least_width, map(str, cycle))) for cycle in value.cycles()
    ):
        raise _too_long()
    effort.spend(min(count, room) * (len(value.moved()) + 10))
    lines: list[str] = []
    for line in islice(map(str, value.powers()), min(count, room + 1)):
        room -= len(line) + 1 if lines else len(line)
        if room < 0:
            if characters is None:
                raise _too_long()
            break
        lines.append(line)
    return "\n".join(lines)


def _least_width(point: str) -> int:
    """A point of several characters always has a separator after it."""
    return len(point) + 1 if len(point) > 1 else 1


def _too_long() -> PermcalcError:
    message = f"The powers would fill more than the limit of {limits.WHOLE_LIST_CHARACTERS:,} characters."
    return PermcalcError("limit_exceeded", message, hint="Give a limit, or take them one by one from powers().")


def Inverse(permutation: str | Permutation, *, compose: Compose = "rtl") -> str:
    """Return the permutation that undoes this one.

    >>> Inverse("(1234)")
    '(1432)'
    """
    return str(_value(permutation, compose).inverse())


def Conjugate(a: str | Permutation, b: str | Permutation, *, compose: Compose = "rtl") -> str:
    """Return the product a b a⁻¹.

    >>> Conjugate("(12)", "(134)")
    '(234)'
    """
    by = conjugator(_value(a, compose), compose)
    return str(_value(b, compose).conjugate(by))
