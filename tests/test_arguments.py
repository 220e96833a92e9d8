"""In Python, an argument works as a user means it, or raises a clear error."""

import copy
import itertools
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from permcalc import Group, PermcalcError, Permutation, parse, permutecalc

SWAP, S3 = Permutation("(12)"), Group("S3")


@pytest.mark.parametrize("compose", ["RTL", "left", "", None])
@pytest.mark.parametrize(
    "call",
    [
        lambda compose: parse("(12)(23)").value(compose),
        lambda compose: parse("(12)").value(compose),
        lambda compose: permutecalc.Inverse(SWAP, compose=compose),
        lambda compose: permutecalc.Multiply(SWAP, SWAP, compose=compose),
        lambda compose: SWAP.transpositions(compose=compose),
        lambda compose: S3.left_cosets(SWAP, compose=compose),
        lambda compose: S3.cayley_table(compose=compose),
        lambda compose: S3.word(SWAP, compose=compose),
        lambda compose: Group(SWAP, compose=compose),
    ],
)
def test_a_misspelt_order_is_an_error(call, compose):
    with pytest.raises(PermcalcError, match="'rtl' or 'ltr'"):
        call(compose)


def test_text_will_do():
    square = Group("r = (1234), s = (13)")
    assert (S3.stabilizer("1"), S3.orbit("1"), SWAP("1")) == (Group("(23)"), [1, 2, 3], 2)
    assert (Group("S4").has_normal("V4"), square.index("r"), "r s" in square) == (True, 2, True)
    assert parse("a b", ["a", "b"]).value(names={"a": "(12)", "b": "(23)"}) == Permutation("(123)")
    assert SWAP.conjugate("(23)") == Permutation("(13)")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: 5 in S3, "not as int"),
        (lambda: Group(5), "not as int"),
        (lambda: S3.stabilizer(1.0), "whole number"),
        (lambda: SWAP(None), "whole number"),
        (lambda: parse("a b", ["a", "b"]).value(), "a has no value"),
        (lambda: S3.word("(14)"), "not in the group"),
        (lambda: S3.left_cosets("(14)"), "no subgroup"),
        (lambda: Group("S9").conjugacy_classes(), "50,000"),
        (lambda: Permutation("(15)").one_line(4), "too small"),
        (lambda: Permutation("(1 999999999)").roots(2), "limit of 1,000"),
        (lambda: SWAP.roots(0.5), "whole number"),
        (lambda: SWAP.roots(2, "4"), "whole number"),
        (lambda: permutecalc.PowerString(SWAP, limit=-1), "from 0"),
    ],
)
def test_a_wrong_argument_is_named(call, words):
    with pytest.raises(PermcalcError, match=words):
        call()


def test_a_group_cannot_be_changed():
    group = Group("S3")
    with pytest.raises(AttributeError, match="cannot be changed"):
        group.generators = (SWAP,)
    assert group.order() == 6
    assert pickle.loads(pickle.dumps(group)) == copy.deepcopy(group) == S3


@given(
    st.lists(st.integers(0, 30), unique=True, max_size=6).flatmap(
        lambda xs: st.tuples(st.just(xs), st.permutations(xs))
    )
)
def test_inversions_count_the_fixed_points_in_between(rows):
    value = Permutation(dict(zip(*rows, strict=True)))
    assert value.inversions() == sum(x > y for x, y in itertools.combinations(value.one_line(), 2))
