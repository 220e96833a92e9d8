"""An abelian group as a direct product of cyclic ones. It counts by formula, and lists what is few."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice, product

from permcalc import effort, limits
from permcalc.algebra.abelian import formulas
from permcalc.algebra.abelian.infinity import INFINITE, needs_a_finite_group
from permcalc.algebra.abelian.normal_forms import Row, identity, plus, smith
from permcalc.algebra.abelian.sums import Sums, sums_of
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.algebra.primes import divisors, factorise, p_part
from permcalc.errors import PermcalcError


class Decomposition:
    """`orders` are the invariant factors: each divides the next, and 0 stands for Z. `basis` has a generator of each.

    >>> found = Group("Z800 x Z200").decomposition()
    >>> found.orders, found.count_elements(4), found.count_subgroups(order=10)
    ([200, 800], 12, 18)
    """

    def __init__(self, orders: list[int], basis: list[Permutation], primes: Collection[int] = ()) -> None:
        self.orders, self.basis, self._primes = orders, basis, primes
        self._sums = Sums(basis)

    @classmethod
    def of(cls, generators: Sequence[Permutation], primes: Collection[int] = ()) -> Decomposition:
        """The generators must commute. `primes` are any large ones that are known to matter."""
        sums = sums_of(generators)
        orders, rows = smith(sums.relations, len(generators))
        return cls(orders, list(map(sums.value, rows)), primes)

    def __repr__(self) -> str:
        return formulas.name(self.orders)

    @property
    def order(self) -> int:
        return math.prod(self.orders) or INFINITE

    @property
    def torsion(self) -> Decomposition:
        """The subgroup of the members of finite order."""
        finite = len(self.orders) - self.orders.count(0)
        return Decomposition(self.orders[:finite], self.basis[:finite], self._primes)

    @property
    def exponent(self) -> int:
        """The largest order of a member."""
        return (self.orders[-1] or INFINITE) if self.orders else 1

    def factorise(self, number: int) -> dict[int, int]:
        return factorise(number, self._primes)

    @cached_property
    def prime_powers(self) -> list[tuple[int, Permutation]]:
        """The order and a generator of each finite factor of prime-power order, by primes."""
        finite = self.torsion
        return [
            (power, each ** (order // power))
            for p in self.factorise(finite.exponent)
            for order, each in zip(finite.orders, finite.basis, strict=True)
            if (power := p_part(order, p)) > 1
        ]

    def sum_for(self, member: Permutation) -> Row:
        """Return how often each generator of the basis goes into a member."""
        return self._solver.of(member) or [0] * len(self.basis)

    @cached_property
    def _solver(self) -> Sums:
        return sums_of(self.basis)

    def value(self, row: Sequence[int]) -> Permutation:
        return self._sums.value(row)

    def count_automorphisms(self) -> int:
        """One factor Z can be turned round, and shifted by any member of finite order."""
        if (free := self.orders.count(0)) > 1:
            return INFINITE
        finite = self.torsion
        primes = self.factorise(finite.exponent)
        return math.prod(formulas.p_automorphisms(finite.orders, p) for p in primes) * (2 * finite.order if free else 1)

    # Members

    def count_elements(self, order: int) -> int:
        """Return how many members have a finite order."""
        if order < 1 or self.torsion.exponent % order:
            return 0
        return math.prod(formulas.of_prime_power_order(self.orders, *each) for each in self.factorise(order).items())

    def order_counts(self) -> dict[int, int]:
        return {order: self.count_elements(order) for order in divisors(self.exponent, self._primes)}

    def elements(self, order: int, most: int = limits.LISTING_ITEMS) -> list[Permutation]:
        """Return the members of a finite order, or `most` of them."""
        return self._of_order(order, most, is_one_a_subgroup=False)

    def _of_order(self, order: int, most: int, is_one_a_subgroup: bool) -> list[Permutation]:
        if not self.count_elements(order):
            return []
        powers = self.factorise(order).items()
        parts = [list(islice(_of_prime_power(self.orders, p, p**k, is_one_a_subgroup), most)) for p, k in powers]
        rows = ([sum(column) for column in zip([0] * len(self.orders), *each, strict=True)] for each in product(*parts))
        return list(map(self._sums.value, islice(rows, most)))

    def killed_by(self, times: int) -> Decomposition:
        """Return the subgroup of the members whose order divides a number. All orders divide 0."""
        if not times:
            return self
        finite = self.torsion
        kept = [
            (d, x ** (n // d))
            for n, x in zip(finite.orders, finite.basis, strict=True)
            if (d := math.gcd(n, times)) > 1
        ]
        return Decomposition([order for order, _ in kept], [each for _, each in kept], self._primes)

    def root(self, member: Permutation, k: int) -> Permutation | None:
        """Return one member whose k-th power is a given one, if there is any. k is positive."""
        row = []
        for entry, order in zip(self.sum_for(member), self.orders, strict=True):
            if entry % (common := math.gcd(k, order)):
                return None
            row.append(entry // common * (pow(k // common, -1, order // common) if order else 1))
        return self.value(row)

    def __iter__(self) -> Iterator[Permutation]:
        return map(self._sums.value, every(self.orders)) if 0 not in self.orders else needs_a_finite_group()

    # Subgroups

    def count_subgroups(self, order: int | None = None, index: int | None = None, are_cyclic: bool = False) -> int:
        """Return how many subgroups there are: all, or those of a finite order, or those of a finite index."""
        if index is not None and (are_cyclic or order is not None):
            if self.order % index or order not in (None, self.order // index):
                return 0
            order, index = self.order // index, None
        if index is not None:
            # They are as many as the subgroups of that order in the quotient by every member's multiple.
            return self._count([math.gcd(each, index) for each in self.orders], index)
        if order is not None:
            if not are_cyclic:
                return self._count(self.torsion.orders, order)
            count = self.count_elements(order)
            return count and count // math.prod(p**k - p ** (k - 1) for p, k in self.factorise(order).items())
        if 0 in self.orders:
            return INFINITE
        primes = self.factorise(self.exponent).items()
        if are_cyclic:
            return math.prod(sum(self.count_subgroups(p**k, None, True) for k in range(top + 1)) for p, top in primes)
        return math.prod(formulas.p_subgroups(self.orders, p) for p, _ in primes)

    def _count(self, orders: list[int], order: int) -> int:
        if order < 1 or math.prod(orders) % order:
            return 0
        return math.prod(formulas.p_subgroups(orders, *each) for each in self.factorise(order).items())

    def subgroups(
        self, order: int | None = None, index: int | None = None, are_cyclic: bool = False, most: int = limits.SUBGROUPS
    ) -> list[list[Permutation]]:
        """Return generators of the subgroups that `count_subgroups` counts, or of the first `most`."""
        if not self.count_subgroups(order, index, are_cyclic):
            return []
        if index is not None and not are_cyclic:
            rows = islice(_lattices(self.orders, index, self._primes), most)
            return [[x for row in each if (x := self._sums.value(row)) != IDENTITY] for each in rows]
        if index is not None:
            order = self.order // index
        if order is not None:
            if are_cyclic:
                return [[each] * (order > 1) for each in self._of_order(order, most, is_one_a_subgroup=True)]
            return self.torsion.subgroups(index=self.torsion.order // order, most=most)
        found: list[list[Permutation]] = []
        for each in divisors(self.exponent if are_cyclic else self.order, self._primes):
            if len(found) < most:
                found += self.subgroups(each, None, are_cyclic, most - len(found))
        return found

    def require_few_subgroups(self, order: int | None = None, index: int | None = None) -> None:
        if (count := self.count_subgroups(order, index)) > limits.SUBGROUPS:
            many = "infinitely many" if count is INFINITE else f"{count:,}"
            message = f"These subgroups number {many}, past the limit of {limits.SUBGROUPS:,} for a list."
            raise PermcalcError("limit_exceeded", message)


def every(sizes: Sequence[int]) -> Iterator[Row]:
    """Yield each row whose entries lie below some sizes. Unlike `product`, this holds none of their ranges."""
    for number in range(math.prod(sizes)):
        effort.spend(20 + 5 * len(sizes))
        row = []
        for size in reversed(sizes):
            number, entry = divmod(number, size)
            row.append(entry)
        yield row[::-1]


def _of_prime_power(orders: list[int], p: int, order: int, is_one_a_subgroup: bool) -> Iterator[Row]:
    """Sort the members by their first entry that has the whole order. Just one generator of a subgroup has 1 there."""
    for first, own in enumerate(orders):
        if own and own % order == 0:
            sizes = [math.gcd(each or 1, order if at >= first else order // p) for at, each in enumerate(orders)]
            for unit in (1,) if is_one_a_subgroup else (each for each in range(order) if each % p):
                for row in every([*sizes[:first], 1, *sizes[first + 1 :]]):
                    row[first] = unit
                    yield [x * (each // size) for x, each, size in zip(row, orders, sizes, strict=True)]


def _lattices(orders: list[int], index: int, primes: Collection[int]) -> Iterator[list[Row]]:
    """Yield an echelon basis of each lattice of some index that holds the relations. No choice is a dead end."""
    if index == 1:
        yield identity(len(orders))
        return
    first, *rest = orders
    for pivot in divisors(math.gcd(first, index), primes):
        if math.prod(rest) % (index // pivot):
            continue
        for lower in _lattices(rest, index // pivot, primes):
            # The first relation is a multiple of the first row, so that multiple of its tail lies in the lower rows.
            sizes, basis = smith(lower, len(rest))
            allowed = [math.gcd(each, first // pivot) for each in sizes]
            for choice in every(allowed):
                tail = [0] * len(rest)
                for times, size, count, row in zip(choice, sizes, allowed, basis, strict=True):
                    tail = plus(tail, times * (size // count), row)
                yield [[pivot, *tail], *([0, *row] for row in lower)]
