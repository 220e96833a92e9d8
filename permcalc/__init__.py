"""A permutation calculator. Importing it does not load the web stack."""

from typing import TYPE_CHECKING

from permcalc import permutecalc
from permcalc.algebra.permutation import Permutation
from permcalc.errors import PermcalcError
from permcalc.notation import parse

if TYPE_CHECKING:
    from permcalc.algebra.group import Group

__all__ = ["Group", "PermcalcError", "Permutation", "parse", "permutecalc"]


def __getattr__(name: str) -> object:
    """Load group theory on first use, so that the command starts quickly."""
    if name != "Group":
        raise AttributeError(f"module 'permcalc' has no attribute {name!r}")
    from permcalc.algebra.group import Group

    return Group


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
