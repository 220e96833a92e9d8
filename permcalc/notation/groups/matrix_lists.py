"""Reads the matrices that generate a group, as in <[[1,1],[0,1]], [[0,1],[2,0]]> mod 3."""

from __future__ import annotations

import math
import re

from permcalc import limits
from permcalc.algebra.catalog.matrix_groups import generated
from permcalc.algebra.catalog.rings import Matrix, determinant
from permcalc.errors import PermcalcError, Span
from permcalc.notation.elements.matrices import Matrices
from permcalc.notation.groups.pieces import split, trimmed

_MODULUS = r"(?<=[\]>}])[\s,]*+(\()?(?:mod(?:ulo)?|\\[bp]?mod|over [ZF]_?)\s*+\{?(?P<n>[0-9]{1,9})\}?(?(1)\))"
MODULUS, MODULUS_AFTER = re.compile(rf"{_MODULUS}\Z"), re.compile(_MODULUS)
_ROW = re.compile(r"\s*+-?[0-9]{1,9}(?:(?:\s*+,\s*+|\s++)-?[0-9]{1,9})*+\s*+")


def read_matrices(text: str, span: Span, modulus: int) -> Matrices:
    start, end = trimmed(text, span)
    if text[start] + text[end - 1] in ("<>", "{}"):
        start, end = start + 1, end - 1
    parts = split(text, (start, end), ",")
    if modulus < 2 or len(parts) > limits.PRESENTATION_GENERATORS:
        message = f"Give a modulus from 2, and up to the limit of {limits.PRESENTATION_GENERATORS} matrices."
        raise PermcalcError("limit_exceeded", message, span)
    matrices: list[Matrix] = []
    for part in parts:
        matrices.append(matrix := _matrix(text, part))
        if len(matrix) != len(matrices[0]):
            raise PermcalcError("bad_rows", "This matrix is not of the first one's size.", part)
        if math.gcd(value := determinant(matrix) % modulus, modulus) > 1:
            message = f"This matrix is singular: its determinant, {value}, has no inverse mod {modulus}."
            raise PermcalcError("not_a_group", message, part)
    return Matrices(generated(matrices, math.isqrt(len(matrices[0])), modulus))


def _matrix(text: str, span: Span) -> Matrix:
    typed = text[slice(*span)]
    nested = re.fullmatch(r"\[\s*+\[(.*)\]\s*\]", typed, re.DOTALL)
    rows = re.split(r"\]\s*+[,;]?\s*+\[", nested[1]) if nested else typed[1:-1].split(";")
    if typed[:1] + typed[-1:] != "[]" or not all(map(_ROW.fullmatch, rows)):
        raise PermcalcError("bad_rows", "This is no matrix of whole numbers.", span, "Write it as [[1,1],[0,1]].")
    entries = [list(map(int, re.findall("-?[0-9]+", row))) for row in rows]
    if any(len(row) != len(rows) for row in entries):
        raise PermcalcError("bad_rows", f"This matrix has {len(rows)} rows, so each needs {len(rows)} entries.", span)
    if len(rows) > limits.MATRIX_ROWS:
        raise PermcalcError("limit_exceeded", f"A matrix may have up to the limit of {limits.MATRIX_ROWS} rows.", span)
    return tuple(entry for row in entries for entry in row)
