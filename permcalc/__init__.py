"""A permutation calculator. Importing it does not load the web stack."""

from permcalc import permutecalc
from permcalc.algebra.group import Group
from permcalc.algebra.permutation import Permutation
from permcalc.errors import PermcalcError
from permcalc.notation import parse

__all__ = ["Group", "PermcalcError", "Permutation", "parse", "permutecalc"]
