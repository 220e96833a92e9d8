"""A permutation calculator. Importing it does not load the web stack."""

from importlib import import_module
from typing import TYPE_CHECKING

from permcalc import permutecalc
from permcalc.algebra.permutation import Permutation
from permcalc.errors import PermcalcError, ReadingWarning
from permcalc.notation import parse

if TYPE_CHECKING:
    from permcalc.algebra.group import Group
    from permcalc.teaching.replies import ask
    from permcalc.teaching.working.steps import working

__all__ = ["Group", "PermcalcError", "Permutation", "ReadingWarning", "ask", "parse", "permutecalc", "working"]
_LAZY = {
    "Group": "permcalc.algebra.group",
    "ask": "permcalc.teaching.replies",
    "working": "permcalc.teaching.working.steps",
}


def __getattr__(name: str) -> object:
    """Load these on first use, so that the command starts quickly."""
    if name not in _LAZY:
        raise AttributeError(f"module 'permcalc' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
