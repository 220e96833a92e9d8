"""The normal forms, against their definitions."""

import math
from itertools import combinations, pairwise
from random import Random

import pytest

from permcalc.algebra.abelian.normal_forms import hermite, invariant_factors, leading, reduced, smith
from permcalc.algebra.catalog.rings import determinant
from permcalc.algebra.primes import factorise, is_prime
from permcalc.errors import PermcalcError


def matrices(count):
    chance = Random(35)
    for _ in range(count):
        width, scale = chance.randrange(1, 5), chance.choice([1, 1, 2, 6])
        yield [[scale * chance.randrange(-6, 7) for _ in range(width)] for _ in range(chance.randrange(6))], width


def by_minors(rows, width):
    """The product of the first k invariant factors is the gcd of the k × k minors."""
    gcds = [1]
    for size in range(1, width + 1):
        blocks = ((x, y) for x in combinations(rows, size) for y in combinations(range(width), size))
        gcds.append(math.gcd(*(determinant([row[at] for row in x for at in y]) for x, y in blocks)))
    return [each for each in (y and y // x for x, y in pairwise(gcds)) if each != 1]


def test_invariant_factors_are_ratios_of_the_gcds_of_minors():
    for rows, width in matrices(300):
        assert invariant_factors(rows, width) == smith(hermite(rows), width)[0] == by_minors(rows, width)


def test_the_echelon_form_is_reduced_and_depends_only_on_the_lattice():
    for rows, _ in matrices(300):
        found = hermite(rows)
        assert found == hermite([*rows[::-1], *found])
        assert not any(any(reduced(row, found)) for row in rows)
        assert all(0 <= above[leading(row)] < row[leading(row)] for above, row in combinations(found, 2))


def test_the_basis_has_the_orders_that_are_given_and_generates():
    for rows, width in matrices(300):
        orders, basis = smith(lattice := hermite(rows), width)
        assert not any(any(reduced([n * x for x in row], lattice)) for n, row in zip(orders, basis, strict=True))
        assert invariant_factors([*rows, *basis], width) == []


def test_no_entry_outgrows_hadamards_bound():
    chance = Random(1)
    rows = [[chance.randrange(-99, 100) for _ in range(30)] for _ in range(30)]
    assert max(abs(x) for row in hermite(rows) for x in row) <= (99 * 6) ** 30


def test_primes_are_those_of_a_sieve_and_pseudoprimes_are_not():
    sieve = {n for n in range(2, 70_000) if all(n % d for d in range(2, math.isqrt(n) + 1))}
    assert set(filter(is_prime, range(70_000))) == sieve
    # The least strong pseudoprimes to the first 4, 9 and 12 primes (OEIS A014233).
    assert not any(map(is_prime, (3215031751, 3825123056546413051, 318665857834031151167461)))


def test_a_large_number_is_factorised_or_refused():
    assert factorise(2**64 + 1) == {274177: 1, 67280421310721: 1}  # Landry, 1880
    assert factorise(263**2 * 1_000_003**2) == {263: 2, 1_000_003: 2}
    with pytest.raises(PermcalcError, match="too hard"):
        factorise((2**61 - 1) * (2**89 - 1))
