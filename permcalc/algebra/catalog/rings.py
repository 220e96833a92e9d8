"""What a matrix's entries come from: the residues mod n, or a field of prime-power order."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import mul

from permcalc.algebra.primes import coprime_to, is_prime

Matrix = tuple[int, ...]  # row by row


def determinant(matrix: Sequence[int]) -> int:
    """Return that of a matrix of whole numbers."""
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


@dataclass(frozen=True)
class Ring:
    """The residues mod `size`. In any ring here, the members are the numbers below that."""

    size: int

    @property
    def is_a_field(self) -> bool:
        return is_prime(self.size)

    @property
    def units(self) -> list[int]:
        return list(coprime_to(self.size))

    @property
    def basis(self) -> list[int]:
        """Members whose sums give all the others."""
        return [1]

    def of(self, number: int) -> int:
        return number % self.size

    def is_a_unit(self, x: int) -> bool:
        return math.gcd(x, self.size) == 1

    def dot(self, first: Iterable[int], second: Iterable[int]) -> int:
        return sum(map(mul, first, second)) % self.size

    def times(self, x: int, y: int) -> int:
        return x * y % self.size

    def power(self, x: int, exponent: int) -> int:
        return pow(x, exponent, self.size)

    def minus(self, x: int, y: int) -> int:
        return self.dot((x, y), (1, self.of(-1)))

    def determinant(self, matrix: Matrix) -> int:
        return determinant(matrix) % self.size

    def write(self, x: int) -> str:
        return str(x)


@dataclass(frozen=True)
class Field(Ring):
    """A member is a polynomial in z, whose coefficients are its digits in base p. z generates the units."""

    p: int

    @property
    def is_a_field(self) -> bool:
        return True

    @property
    def units(self) -> list[int]:
        return list(range(1, self.size))

    @property
    def basis(self) -> list[int]:
        return [self.p**k for k in range(round(math.log(self.size, self.p)))]

    def of(self, number: int) -> int:
        return number % self.p

    def is_a_unit(self, x: int) -> bool:
        return x != 0

    def _plus(self, x: int, y: int, times: int = 1) -> int:
        return sum((x // place + times * (y // place)) % self.p * place for place in self.basis)

    @cached_property
    def powers(self) -> list[int]:
        """Those of z, where its highest power is the first polynomial for which they give every unit."""
        top = self.size // self.p
        for highest in range(1, self.size):
            found = [1]
            while len(found) < self.size:
                found.append(self._plus(found[-1] % top * self.p, highest, found[-1] // top))
            if len(set(found)) == self.size - 1 and found[-1] == 1:
                break
        return found[:-1]

    @cached_property
    def _logarithms(self) -> dict[int, int]:
        return {each: k for k, each in enumerate(self.powers)}

    def dot(self, first: Iterable[int], second: Iterable[int]) -> int:
        return reduce(self._plus, map(self.times, first, second), 0)

    def times(self, x: int, y: int) -> int:
        return x and y and self.powers[(self._logarithms[x] + self._logarithms[y]) % len(self.powers)]

    def power(self, x: int, exponent: int) -> int:
        return x and self.powers[self._logarithms[x] * exponent % len(self.powers)]

    def determinant(self, matrix: Matrix) -> int:
        size = math.isqrt(len(matrix))
        rows, product = [list(matrix[start : start + size]) for start in range(0, len(matrix), size)], 1
        while rows:
            if (at := next((at for at, row in enumerate(rows) if row[0]), None)) is None:
                return 0
            pivot = rows.pop(at)
            product = self.times(product, self.times(pivot[0], self.of((-1) ** at)))
            scaled = [self.times(x, self.power(pivot[0], -1)) for x in pivot[1:]]
            rows = [
                [self.minus(x, self.times(row[0], y)) for x, y in zip(row[1:], scaled, strict=True)] for row in rows
            ]
        return product

    def write(self, x: int) -> str:
        terms = []
        for k, place in reversed(list(enumerate(self.basis))):
            if digit := x // place % self.p:
                terms.append(str(digit) * (digit > 1 or not k) + ("", "z", f"z^{k}")[min(k, 2)])
        return "+".join(terms) or "0"

    @property
    def rule(self) -> str:
        """The equation that z satisfies."""
        return f"z^{len(self.basis)} = {self.write(self.powers[len(self.basis)])}"
