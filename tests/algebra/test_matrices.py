import math
import random
from itertools import permutations, product

import pytest

from permcalc import Group, PermcalcError, Permutation
from permcalc.algebra.catalog.rings import determinant


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_a_determinant_is_leibnizs_sum(size):
    rng = random.Random(size)
    for _ in range(50):
        matrix = tuple(rng.choice([0, 0, 1, 2, -3]) for _ in range(size**2))
        terms = (
            Permutation(dict(enumerate(columns))).sign()
            * math.prod(matrix[size * row + column] for row, column in enumerate(columns))
            for columns in permutations(range(size))
        )
        assert determinant(matrix) == sum(terms)


@pytest.mark.parametrize(("size", "p"), [(1, 7), (2, 2), (2, 5), (2, 13), (2, 19), (2, 31), (3, 3), (3, 7), (3, 11)])
def test_a_linear_groups_order_is_the_count_of_bases(size, p):
    bases = math.prod(p**size - p**at for at in range(size))
    special = bases // (p - 1)
    orders = {"GL": bases, "SL": special, "PGL": special, "PSL": special // math.gcd(size, p - 1)}
    assert {family: Group(f"{family}({size},{p})").order() for family in orders} == orders


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize("p", [5, 19])
def test_matrices_are_told_apart_and_multiply_as_written(compose, p):
    group, rng = Group(f"GL(2,{p})", compose=compose), random.Random(p)
    invertible = [each for each in product(range(5), repeat=4) if (each[0] * each[3] - each[1] * each[2]) % p]
    written = "[[{},{}],[{},{}]]".format
    assert len({group.element(written(k, 0, 0, k)) for k in range(1, p)}) == p - 1
    for (a, b, c, d), (w, x, y, z) in (rng.sample(invertible, 2) for _ in range(10)):
        both = written(a * w + b * y, a * x + b * z, c * w + d * y, c * x + d * z)
        assert group.element(f"{written(a, b, c, d)} {written(w, x, y, z)}") == group.element(both)


@pytest.mark.parametrize("name", ["SL(2,19)", "PSL(2,19)", "SL(2,5)"])
def test_a_scalar_does_not_pass_for_a_matrix_of_determinant_one(name):
    with pytest.raises(PermcalcError, match=r"its determinant is (11|4) mod"):
        Group(name).element("[[7,0],[0,7]]")


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize(
    ("name", "matrix"),
    [
        ("GL(2,5)", "[[1,2],[3,4]]"),
        ("SL(3,2)", "[[1,1,0],[0,1,1],[0,0,1]]"),
        ("AGL(1,7)", "[[3,2],[0,1]]"),
        ("Heis(3)", "[[1,2,1],[0,1,1],[0,0,1]]"),
        ("GL(2,Z4)", "[[3,2],[1,1]]"),
    ],
)
def test_a_matrix_is_written_as_it_was_read(name, matrix, compose):
    assert Group(name, compose=compose).label(matrix) == matrix
