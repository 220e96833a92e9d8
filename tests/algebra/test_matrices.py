import math
import random
from itertools import permutations

import pytest

from permcalc import Permutation
from permcalc.algebra.catalog.matrix_groups import determinant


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
