import math
from collections import defaultdict
from itertools import islice

import pytest

from permcalc import PermcalcError, Permutation
from tests.support.samples import cycle, cycles_of_lengths, symmetric_group, times

S6 = symmetric_group(6)
ONE_OF_EACH_TYPE = list({tuple(each.cycle_type()): each for each in S6}.values())


def assert_exactly(solutions, expected):
    found = list(solutions)
    assert (solutions.count, len(found), set(found)) == (len(expected), len(expected), expected)
    assert (solutions.reason is None) == bool(expected)


@pytest.mark.parametrize("k", [-4, -1, 0, 1, 2, 3, 4, 5, 6, 12, 60, 10**30 + 2])
def test_roots_match_a_search_of_s6(k):
    searched = defaultdict(set)
    for x in S6:
        searched[times(*[x] * (k % 60))].add(x)
    for a in S6:
        assert_exactly(a.roots(k, 6), searched[a])


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
def test_conjugators_match_a_search_of_s6(compose):
    for a in ONE_OF_EACH_TYPE:
        searched = defaultdict(set)
        for x in S6:
            searched[times(x, a, x.inverse(), compose=compose)].add(x)
        for b in S6:
            assert_exactly(a.conjugators(b, 6, compose=compose), searched[b])


def test_square_roots_of_the_identity_in_s100_are_the_involutions():
    involutions = sum(math.comb(100, 2 * pairs) * math.prod(range(1, 2 * pairs, 2)) for pairs in range(51))
    solutions = Permutation().roots(2, 100)
    assert solutions.count == involutions
    assert {x * x for x in islice(solutions, 200)} == {Permutation()}


def test_a_thousand_cycles_do_not_overflow_the_stack():
    a = Permutation(cycles_of_lengths([2] * 400))
    b = a.conjugate(cycle(1, 1000))
    assert next(iter(a.roots(6, 1000))) ** 6 == a
    assert a.conjugate(next(iter(a.conjugators(b, 1000)))) == b != a


@pytest.mark.parametrize(
    ("a", "k", "reason"),
    [
        ("(12)", 2, "odd number of 2-cycles"),
        ("(123)", 6, "sets of 3"),
        ("(12)(34)", 4, "sets of 4"),
        ("(12)", 0, "always I"),
    ],
)
def test_reasons(a, k, reason):
    assert reason in Permutation(a).roots(k, 6).reason


def test_letters_are_made_up_to_n_from_the_alphabet():
    assert Permutation("(ab)").conjugators(Permutation("(ab)"), 26).count == 2 * math.factorial(24)
    with pytest.raises(PermcalcError, match="too few letters"):
        Permutation("(ab)").roots(1, 27)
