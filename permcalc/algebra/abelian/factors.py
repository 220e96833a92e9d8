"""The groups of numbers of which the others are made: Z, Zn and U(n). Each turns its members into coordinates."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

from permcalc import effort, limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.primes import factorise
from permcalc.errors import PermcalcError


@dataclass(frozen=True)
class Additive:
    """Zn, or Z where n is 0."""

    n: int

    identity = 0

    @property
    def orders(self) -> list[int]:
        """The order of each coordinate, with 0 for an infinite one."""
        return [self.n]

    def times(self, x: int, y: int) -> int:
        return self.value([x + y])

    def power(self, x: int, exponent: int) -> int:
        return self.value([x * exponent])

    def order(self, x: int) -> int:
        return self.n // math.gcd(x, self.n) if self.n else INFINITE if x else 1

    def value(self, coordinates: Sequence[int]) -> int:
        return coordinates[0] % self.n if self.n else coordinates[0]

    def coordinates(self, x: int) -> list[int]:
        return [x]


class _Cycle(NamedTuple):
    """A factor of U(n) whose order is a power of `prime`. A unit's part in it shows in its `power` mod `modulus`."""

    generator: int
    prime: int
    order: int
    modulus: int
    power: int

    def exponent(self, unit: int) -> int:
        """Find a discrete logarithm digit by digit, as Pohlig and Hellman do."""
        # Mod a power of 2 from 8 on, the sign belongs to another factor.
        is_signed = self.modulus % 8 == 0
        wanted = pow(-unit if is_signed and unit % 4 == 3 else unit, self.power, self.modulus)
        base = pow(self.generator, self.power, self.modulus)
        found, place = 0, 1
        while place < self.order:
            rest = pow(wanted * pow(base, -found, self.modulus), self.order // place // self.prime, self.modulus)
            found += place * self._digit(rest, pow(base, self.order // self.prime, self.modulus))
            place *= self.prime
        return found

    def _digit(self, wanted: int, base: int) -> int:
        """The base has prime order. This takes Shanks's baby steps and giant steps."""
        if wanted == 1:
            return 0
        if self.prime > limits.LOGARITHM_PRIME:
            message = (
                f"This needs a discrete logarithm in a group of prime order {self.prime:,}, "
                f"past the limit of {limits.LOGARITHM_PRIME:,}."
            )
            raise PermcalcError("limit_exceeded", message)
        stride = math.isqrt(self.prime) + 1
        effort.spend(4 * stride)
        babies, power = {}, 1
        for exponent in range(stride):
            babies[power], power = exponent, power * base % self.modulus
        back, giants = pow(power, -1, self.modulus), 0
        while wanted not in babies:
            wanted, giants = wanted * back % self.modulus, giants + 1
        return giants * stride + babies[wanted]


@dataclass(frozen=True)
class Multiplicative:
    """U(n), with a coordinate for each cyclic factor of prime-power order. Products and orders need none of them."""

    n: int

    identity = 1

    @cached_property
    def _cycles(self) -> list[_Cycle]:
        return list(_cycles(self.n))

    @property
    def orders(self) -> list[int]:
        return [each.order for each in self._cycles]

    def times(self, x: int, y: int) -> int:
        return x * y % self.n or 1

    def power(self, x: int, exponent: int) -> int:
        return pow(x, exponent, self.n) or 1

    def order(self, x: int) -> int:
        order = math.lcm(*self.orders)
        for prime in {each.prime for each in self._cycles}:
            while order % prime == 0 and pow(x, order // prime, self.n) == 1:
                order //= prime
        return order

    def value(self, coordinates: Sequence[int]) -> int:
        parts = (pow(each.generator, k, self.n) for each, k in zip(self._cycles, coordinates, strict=True))
        return math.prod(parts) % self.n or 1

    def coordinates(self, x: int) -> list[int]:
        return [each.exponent(x) for each in self._cycles]


def _cycles(n: int) -> Iterator[_Cycle]:
    for p, exponent in factorise(n).items():
        modulus = p**exponent
        others = n // modulus
        # Adding multiples of this changes a residue mod this prime's power, and mod no other.
        lone = others * pow(others, -1, modulus)
        if p == 2:
            if exponent > 1:
                yield _Cycle((1 - 2 * lone) % n, 2, 2, 4, 1)
            if exponent > 2:
                yield _Cycle((1 + 4 * lone) % n, 2, modulus // 4, modulus, 1)
            continue
        size = modulus // p * (p - 1)
        for prime, power in factorise(size).items():
            base = next(each for each in count(2) if each % p and pow(each, size // prime, modulus) != 1)
            generator = pow(base, size // prime**power, modulus)
            yield _Cycle((1 + (generator - 1) * lone) % n, prime, prime**power, modulus, size // prime**power)


Factor = Additive | Multiplicative
