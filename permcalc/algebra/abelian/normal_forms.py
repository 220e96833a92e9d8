"""The Hermite and Smith normal forms of a matrix of whole numbers. Its rows generate a lattice."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import compress, count

from permcalc import effort, limits
from permcalc.errors import PermcalcError

Row = list[int]


def identity(width: int) -> list[Row]:
    return [[int(row == column) for column in range(width)] for row in range(width)]


def plus(row: Sequence[int], times: int, other: Sequence[int]) -> Row:
    return [x + times * y for x, y in zip(row, other, strict=True)]


def leading(row: Sequence[int]) -> int:
    """Return the column of a row's first entry that is not 0, or else its length."""
    return next(compress(count(), row), len(row))


def require_short(bits: int) -> None:
    if bits > limits.NUMBER_BITS:
        raise PermcalcError("limit_exceeded", f"This needs numbers past the limit of {limits.NUMBER_BITS:,} bits.")


def hermite(rows: Iterable[Sequence[int]]) -> list[Row]:
    """Return the one echelon basis of the lattice in which each pivot is positive, and larger than all above it.

    The rows are taken in one by one, and reduced each time, which keeps every entry as small as a minor
    (Kannan and Bachem, SIAM J. Computing 8, 1979).

    >>> hermite([[4, 6], [10, 2]])
    [[2, 16], [0, 26]]
    """
    pivots: dict[int, Row] = {}
    for row in rows:
        effort.spend(len(row) * (1 + len(pivots)))
        if _take(pivots, list(row)):
            _reduce(pivots)
            require_short(sum(each[column].bit_length() for column, each in pivots.items()))
    return [pivots[column] for column in sorted(pivots)]


def _take(pivots: dict[int, Row], row: Row) -> bool:
    """Put a row into the lattice, and say whether it was new."""
    is_new = False
    for column in range(len(row)):
        if not (entry := row[column]):
            continue
        if (other := pivots.get(column)) is None:
            pivots[column] = row if entry > 0 else [-x for x in row]
            return True
        if entry % other[column]:
            common = math.gcd(entry, other[column])
            a, b = other[column] // common, entry // common
            t = pow(b, -1, a)
            s = (1 - t * b) // a
            pivots[column] = [s * x + t * y for x, y in zip(other, row, strict=True)]
            row, is_new = [a * y - b * x for x, y in zip(other, row, strict=True)], True
        else:
            row = plus(row, -(entry // other[column]), other)
    return is_new


def _reduce(pivots: dict[int, Row]) -> None:
    lower: list[tuple[int, Row]] = []
    for column in sorted(pivots, reverse=True):
        row = pivots[column]
        for at, other in lower:
            if times := row[at] // other[at]:
                row = plus(row, -times, other)
        pivots[column] = row
        lower.insert(0, (column, row))


def reduced(row: Sequence[int], lattice: Sequence[Row]) -> Row:
    """Return the least row of a coset of a lattice in Hermite's form. For one of its own rows, that is 0."""
    rest = list(row)
    for other in lattice:
        column = leading(other)
        if times := rest[column] // other[column]:
            rest = plus(rest, -times, other)
    return rest


def smith(lattice: Sequence[Row], width: int) -> tuple[list[int], list[Row]]:
    """Return the orders of the cyclic factors of the quotient by independent rows, and a generator of each.

    Each order divides the next, and 0 stands for Z. Factors of order 1 are left out.

    >>> smith([[2, 0, 0], [0, 4, 0]], 3)
    ([2, 4, 0], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    """
    block, basis = [row.copy() for row in lattice], identity(width)
    found: list[tuple[int, Row]] = []
    while block:
        effort.spend(len(block) * len(basis))
        _, at, column = min((abs(x), i, j) for i, row in enumerate(block) for j, x in enumerate(row) if x)
        top = block.pop(at)
        pivot = top[column]
        block = [plus(row, -(row[column] // pivot), top) if row[column] else row for row in block]
        if not any(row[column] for row in block):
            if not any(x % pivot for x in top):
                # The pivot must divide all the rest. If it does not, a further row leaves a smaller one.
                top = plus(top, 1, next((row for row in block if any(x % pivot for x in row)), [0] * len(top)))
            for other, entry in enumerate(top):
                if other != column and (times := entry // pivot):
                    top[other] -= times * pivot
                    basis[column] = plus(basis[column], times, basis[other])
            if sum(map(bool, top)) == 1:
                found.append((abs(pivot), basis.pop(column)))
                block = [row[:column] + row[column + 1 :] for row in block]
                continue
        block.insert(0, top)
    found = [each for each in found if each[0] > 1] + [(0, row) for row in basis]
    return [order for order, _ in found], [row for _, row in found]


def invariant_factors(rows: Iterable[Sequence[int]], width: int) -> list[int]:
    """Return the orders that `smith` does. A row with the pivot 1 only gets rid of a generator, so it goes first.

    >>> invariant_factors([[6, 0], [2, 10]], 2)
    [2, 30]
    """
    lattice = {leading(row): row for row in hermite(rows)}
    kept = [column for column in range(width) if column not in lattice or lattice[column][column] > 1]
    return smith([[lattice[at][column] for column in kept] for at in kept if at in lattice], len(kept))[0]
