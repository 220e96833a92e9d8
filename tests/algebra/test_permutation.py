import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from permcalc import PermcalcError, Permutation
from permcalc.algebra.permutation import cycle_product, product
from tests.support.samples import permutations, times

COMPOSE = st.sampled_from(["rtl", "ltr"])


@given(permutations(), permutations(), permutations())
def test_group_laws(a, b, c):
    assert a * b == times(a, b)
    assert (a * b) * c == a * (b * c)
    assert a * Permutation() == a == Permutation() * a
    assert a * a.inverse() == Permutation()
    assert (a * b).sign() == a.sign() * b.sign()
    assert a.conjugate(b) == times(b, a, b.inverse())


@given(permutations(), st.integers(0, 20))
def test_a_power_is_a_repeated_product(a, k):
    assert a**k == times(*[a] * k) == (a**-k).inverse()
    assert a ** (k + a.order() * 10**500) == a**k


@given(permutations())
def test_the_order_counts_the_distinct_powers(a):
    assert len(set(a.powers())) == a.order()


@given(st.lists(permutations(), max_size=6), COMPOSE)
def test_products_follow_each_point(factors, compose):
    assert product(factors, compose) == times(*factors, compose=compose)


@given(st.lists(st.lists(st.integers(0, 8), unique=True, min_size=1), max_size=6), COMPOSE)
def test_overlapping_cycles_are_multiplied(cycles, compose):
    factors = [Permutation(dict(zip(each, each[1:] + each[:1], strict=True))) for each in cycles]
    assert cycle_product(cycles, compose) == times(*factors, compose=compose)


def test_equality_ignores_fixed_points():
    assert len({Permutation({1: 2, 2: 1, 9: 9}), Permutation("(12)(5)"), Permutation.cycle(2, 1)}) == 1


def test_it_cannot_be_changed():
    source = {1: 2, 2: 1}
    swap = Permutation(source)
    source.clear()
    with pytest.raises(AttributeError):
        swap._images = {}
    with pytest.raises(AttributeError):
        del swap._images
    assert swap == pickle.loads(pickle.dumps(swap)) == copy.deepcopy(swap) == Permutation("(12)")


@pytest.mark.parametrize("images", [{1: 2}, {1: 2, 2: 2}, {-1: 1, 1: -1}, {True: 2, 2: True}, {1: 10**9, 10**9: 1}])
def test_bad_mappings_are_refused(images):
    with pytest.raises(PermcalcError):
        Permutation(images)


def test_errors_survive_pickling():
    error = pickle.loads(pickle.dumps(PermcalcError("code", "Message.", (1, 2), "Hint.", "a")))
    assert (error.code, str(error), error.span, error.hint, error.field) == ("code", "Message.", (1, 2), "Hint.", "a")
