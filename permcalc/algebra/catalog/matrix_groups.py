"""Groups of matrices mod n, of any size, acting on columns."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from permcalc import limits
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.catalog.linear import Matrix
from permcalc.algebra.permutation import Permutation, from_places
from permcalc.algebra.points import require_points
from permcalc.algebra.primes import coprime_to, is_prime
from permcalc.errors import PermcalcError

Vector = tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class MatrixGroup(Construction):
    """The points are `vectors`, each of which stands for its multiples by `scalars`.

    The first `size` of them are a basis: the usual one or, in an affine group, the origin and one step each way.
    """

    size: int
    modulus: int
    vectors: tuple[Vector, ...]
    scalars: tuple[int, ...] = (1,)
    is_affine: bool = False

    @cached_property
    def _places(self) -> dict[Vector, int]:
        return {vector: place for place, vector in enumerate(self.vectors)}

    def image(self, matrix: Matrix, vector: Vector) -> Vector:
        rows = (matrix[start : start + self.size] for start in range(0, len(matrix), self.size))
        product = [sum(x * y for x, y in zip(row, vector, strict=True)) for row in rows]
        return min(tuple(entry * by % self.modulus for entry in product) for by in self.scalars)

    def action(self, matrix: Matrix) -> Permutation | None:
        places = [self._places.get(self.image(matrix, vector), -1) for vector in self.vectors]
        return from_places(places) if sorted(places) == list(range(len(places))) else None

    def element(self, matrix: Matrix) -> Permutation | None:
        """Return None if a matrix is not in this group."""
        found = self.action(matrix)
        return found if found in self else None

    def matrix(self, element: Permutation) -> Matrix | None:
        """Return a member's matrix, where each point is a single vector."""
        if len(self.scalars) > 1:
            return None
        columns = [self.vectors[int(element(point)) - 1] for point in range(1, self.size + 1)]
        if self.is_affine:
            *steps, origin = columns
            columns = [*(tuple(x - y for x, y in zip(step, origin, strict=True)) for step in steps), origin]
        return tuple(column[row] % self.modulus for row in range(self.size) for column in columns)


def determinant(matrix: Matrix) -> int:
    size = math.isqrt(len(matrix))
    rows = [list(map(Fraction, matrix[start : start + size])) for start in range(0, len(matrix), size)]
    product = Fraction(1)
    while rows:
        at = next((at for at, row in enumerate(rows) if row[0]), None)
        if at is None:
            return 0
        pivot = rows.pop(at)
        product *= pivot[0] * (-1) ** at
        rows = [[x - y * row[0] / pivot[0] for x, y in zip(row[1:], pivot[1:], strict=True)] for row in rows]
    return int(product)


def generated(
    matrices: Sequence[Matrix], size: int, modulus: int, name: str | None = None, kind: str = "linear"
) -> MatrixGroup:
    """The matrices are invertible. `kind` is linear, projective or affine."""
    scalars = tuple(coprime_to(modulus)) if kind == "projective" else (1,)
    group = MatrixGroup(
        name, (), 0, size=size, modulus=modulus, vectors=(), scalars=scalars, is_affine=kind == "affine"
    )
    vectors = [
        tuple(int(at == axis or (group.is_affine and at == size - 1)) for at in range(size)) for axis in range(size)
    ]
    seen = set(vectors)
    for vector in vectors:
        for matrix in matrices:
            if (image := group.image(matrix, vector)) not in seen:
                seen.add(image)
                vectors.append(image)
        if len(vectors) > limits.GROUP_POINTS:
            message = f"These matrices move more vectors than the limit of {limits.GROUP_POINTS} points."
            raise PermcalcError("limit_exceeded", message)
    group = replace(group, vectors=tuple(vectors), degree=len(vectors))
    return replace(group, generators=tuple(each for each in map(group.action, matrices) if each is not None))


def _changed(size: int, row: int, column: int, entry: int) -> Matrix:
    """Return the identity matrix with one entry changed."""
    return tuple(entry if (i, j) == (row, column) else int(i == j) for i in range(size) for j in range(size))


def classical(family: str, dimension: int, modulus: int) -> MatrixGroup:
    """`family` is GL, SL, PGL, PSL or AGL. An affine map is a matrix with one more row and column."""
    require_points(modulus - 1)
    if not 1 <= dimension <= limits.MATRIX_ROWS or modulus < 2:
        message = f"A dimension goes from 1 to the limit of {limits.MATRIX_ROWS}, and a modulus from 2."
        raise PermcalcError("limit_exceeded", message)
    size = dimension + (family == "AGL")
    shears = [(i, j) for i in range(dimension) for j in range(size) if abs(i - j) == 1]
    matrices = [_changed(size, i, j, 1) for i, j in shears]
    reached = {1}
    for unit in coprime_to(modulus) if "G" in family else ():
        if unit not in reached:
            matrices.append(_changed(size, 0, 0, unit))
            reached = {each * pow(unit, power, modulus) % modulus for each in reached for power in range(modulus)}
    kind = {"P": "projective", "A": "affine"}.get(family[0], "linear")
    ring = modulus if is_prime(modulus) else f"Z{modulus}"
    return generated(matrices, size, modulus, f"{family}({dimension},{ring})", kind)


def heisenberg(n: int) -> MatrixGroup:
    """The 3 × 3 matrices with ones on the diagonal and zeros below it."""
    return generated([_changed(3, 0, 1, 1), _changed(3, 1, 2, 1)], 3, n, f"Heis({n})", "affine")
