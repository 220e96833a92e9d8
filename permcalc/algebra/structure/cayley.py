"""A small group's Cayley table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from permcalc import limits
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.naming import Notation
from permcalc.errors import PermcalcError


@dataclass(frozen=True)
class CayleyTable(Sequence[Elements]):
    """`table[i][j]` is `elements[i]` times `elements[j]`, and `indices[i][j]` is its index."""

    elements: Elements
    indices: list[list[int]]
    labels: list[str]

    def _repr_html_(self) -> str:
        names = list(map(escape, self.labels))
        rows = ["<th></th>" + "".join(f"<th>{name}</th>" for name in names)]
        for name, row in zip(names, self.indices, strict=True):
            rows.append(f"<th>{name}</th>" + "".join(f"<td>{names[cell]}</td>" for cell in row))
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, row: int) -> Elements:  # type: ignore[override]
        return self.elements.at(self.indices[row])


def require_room(rows: int, cause: str) -> None:
    if rows > limits.TABLE_ELEMENTS:
        raise PermcalcError("limit_exceeded", f"{cause} than the limit of {limits.TABLE_ELEMENTS} for a Cayley table.")


def cayley_table(elements: Elements, notation: Notation) -> CayleyTable:
    position, times = elements.position, packed.multiplier(notation.compose)
    indices = [[position[times(row, column)] for column in position] for row in position]
    return CayleyTable(elements, indices, list(map(notation.write, elements)))
