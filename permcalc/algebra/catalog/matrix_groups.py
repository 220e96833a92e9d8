"""Groups of matrices mod n or over a finite field, of any size, acting on columns."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from permcalc import limits
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.catalog.rings import Matrix, Ring
from permcalc.algebra.permutation import Permutation, from_places
from permcalc.algebra.points import require_points
from permcalc.errors import PermcalcError

Vector = tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class MatrixGroup(Construction):
    """The points are `vectors`, each of which stands for its multiples by `scalars`. Any `determinants` follow.

    An affine group's vectors all end in 1.
    """

    size: int
    ring: Ring
    vectors: tuple[Vector, ...] = ()
    scalars: tuple[int, ...] = (1,)
    determinants: range = range(0)
    is_affine: bool = False
    is_special: bool = False  # its determinants are all 1

    @cached_property
    def _places(self) -> dict[Vector, int]:
        return {each: place for place, vector in enumerate(self.vectors) for each in self.multiples(vector)}

    @property
    def basis(self) -> list[Vector]:
        """The usual one or, in an affine group, one step each way and then the origin."""
        axes = range(self.size)
        return [tuple(int(at == axis or (self.is_affine and at == axes[-1])) for at in axes) for axis in axes]

    def multiples(self, vector: Vector) -> list[Vector]:
        return list(zip(*([self.ring.times(entry, by) for by in self.scalars] for entry in vector), strict=True))

    def image(self, matrix: Matrix, vector: Vector) -> Vector:
        rows = (matrix[start : start + self.size] for start in range(0, len(matrix), self.size))
        return tuple(self.ring.dot(row, vector) for row in rows)

    def action(self, matrix: Matrix) -> Permutation | None:
        places = [self._places.get(self.image(matrix, vector), -1) for vector in self.vectors]
        by = self.ring.determinant(matrix)
        places += (len(self.vectors) - 1 + self.ring.times(each, by) for each in self.determinants)
        return from_places(places) if sorted(places) == list(range(len(places))) else None

    def allows(self, determinant: int) -> bool:
        return determinant == 1 if self.is_special else self.ring.is_a_unit(determinant)

    def element(self, matrix: Matrix) -> Permutation | None:
        """Return None if a matrix is not in this group."""
        found = self.action(matrix) if self.allows(self.ring.determinant(matrix)) else None
        return found if found in self else None

    def matrix(self, element: Permutation) -> Matrix | None:
        """Return a member's matrix, where each point is a single vector."""
        if len(self.scalars) > 1:
            return None
        columns = [self.vectors[int(element(self._places[each] + 1)) - 1] for each in self.basis]
        if self.is_affine:
            *steps, origin = columns
            columns = [*(tuple(map(self.ring.minus, step, origin)) for step in steps), origin]
        return tuple(column[row] for row in range(self.size) for column in columns)


def generated(matrices: Sequence[Matrix], size: int, modulus: int) -> MatrixGroup:
    """The matrices are invertible."""
    return _filled(MatrixGroup(None, (), 0, size=size, ring=Ring(modulus)), matrices)


def _filled(group: MatrixGroup, matrices: Sequence[Matrix]) -> MatrixGroup:
    """Give a group its generators, and as points all that they make of the basis."""
    vectors = group.basis
    seen = {each for vector in vectors for each in group.multiples(vector)}
    for vector in vectors:
        for matrix in matrices:
            if (image := group.image(matrix, vector)) not in seen:
                seen.update(multiples := group.multiples(image))
                vectors.append(min(multiples))
        if len(vectors) + len(group.determinants) > limits.GROUP_POINTS:
            message = f"These matrices move more vectors than the limit of {limits.GROUP_POINTS} points."
            raise PermcalcError("limit_exceeded", message)
    group = replace(group, vectors=tuple(sorted(vectors)), degree=len(vectors) + len(group.determinants))
    return replace(group, generators=tuple(each for each in map(group.action, matrices) if each is not None))


def _changed(size: int, row: int, column: int, entry: int) -> Matrix:
    """Return the identity matrix with one entry changed."""
    return tuple(entry if (i, j) == (row, column) else int(i == j) for i in range(size) for j in range(size))


def classical(family: str, dimension: int, ring: Ring) -> MatrixGroup:
    """`family` is GL, SL, PGL, PSL or AGL. An affine map is a matrix with one more row and column."""
    require_points(ring.size - 1)
    if not 1 <= dimension <= limits.MATRIX_ROWS or ring.size < 2:
        message = f"A dimension goes from 1 to the limit of {limits.MATRIX_ROWS}, and a modulus from 2."
        raise PermcalcError("limit_exceeded", message)
    size = dimension + (family == "AGL")
    shears = [(i, j) for i in range(dimension) for j in range(size) if abs(i - j) == 1]
    matrices = [_changed(size, i, j, entry) for entry in ring.basis for i, j in shears]
    units, reached = ring.units, {1}
    for unit in units if "G" in family else ():
        if unit not in reached:
            matrices.append(_changed(size, 0, 0, unit))
            reached = {ring.times(each, ring.power(unit, power)) for each in reached for power in range(ring.size)}
    name = f"{family}({dimension},{ring.size if ring.is_a_field else f'Z{ring.size}'})"
    group = MatrixGroup(name, (), 0, size=size, ring=ring, is_affine=family == "AGL", is_special="S" in family)
    if family.startswith("P"):
        group = replace(group, scalars=tuple(units))
    elif not group.is_affine and ring.is_a_field and ring.size**size - 1 > limits.GROUP_POINTS:
        # Scalars whose order is prime to the size differ in their determinants, so the action stays faithful.
        prime_to_size = len(units) // math.gcd(len(units), size**ring.size)
        scalars = tuple(each for each in units if ring.power(each, prime_to_size) == 1)
        group = replace(group, scalars=scalars, determinants=range(1, 1 if group.is_special else ring.size))
    return _filled(group, matrices)


def heisenberg(n: int) -> MatrixGroup:
    """The 3 × 3 matrices with ones on the diagonal and zeros below it."""
    group = MatrixGroup(f"Heis({n})", (), 0, size=3, ring=Ring(n), is_affine=True)
    return _filled(group, [_changed(3, 0, 1, 1), _changed(3, 1, 2, 1)])
