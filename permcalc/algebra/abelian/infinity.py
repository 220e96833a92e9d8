"""The order of what is infinite."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn, cast

from permcalc.errors import PermcalcError


def needs_a_finite_group(*_: object) -> NoReturn:
    raise PermcalcError("infinite_group", "This needs a finite group, and the one here is infinite.")


def _compared(name: str) -> Callable[[float, object], bool]:
    def compare(first: float, second: object) -> bool:
        if isinstance(second, _Infinite):
            raise PermcalcError("infinite_group", "This would compare two infinite counts, which settles nothing.")
        return cast(bool, getattr(float, name)(first, second))

    return compare


class _Infinite(float):
    """It equals `math.inf`. What holds of finite orders alone, such as Lagrange's division, is refused.

    So is comparing two, since a subgroup with its group's order would be taken for the whole.
    """

    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(
        _compared, ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")
    )
    __index__ = __int__ = __sub__ = __rsub__ = __pow__ = needs_a_finite_group
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = needs_a_finite_group
    __hash__ = float.__hash__

    def __mul__(self, other: Any) -> Any:
        return self if other > 0 else needs_a_finite_group()

    def __add__(self, other: Any) -> Any:
        return self

    __rmul__, __radd__ = __mul__, __add__

    def __repr__(self) -> str:
        return "infinite"

    def __format__(self, style: str) -> str:
        return repr(self)

    def __reduce__(self) -> str:
        return "INFINITE"


# It stands wherever an order does, so it has an order's type.
INFINITE = cast(int, _Infinite("inf"))
