"""G / N, H * K and g * H * g**-1, against brute force."""

import pickle
from itertools import product as pairs

import pytest

from permcalc import Group, PermcalcError, Permutation
from permcalc.algebra.permutation import product


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize("name", ["A4", "D4", "Dic3"])
def test_products_and_conjugates_hold_just_what_they_should(name, compose):
    group = Group(name, compose=compose)
    for h, k in pairs(group.subgroups(), repeat=2):
        expected = {product([x, y], compose) for x in h for y in k}
        is_closed = all(x * y in expected for x in expected for y in expected)
        assert (set(h * k), len(h * k), isinstance(h * k, Group)) == (expected, len(expected), is_closed)
    for h, g in pairs(group.subgroups(), group):
        assert g * h * g**-1 == group.subgroup([product([g, x, g**-1], compose) for x in h])
        assert set(g * h * g) == {product([g, x, g], compose) for x in h}


def test_a_quotient_names_its_cosets():
    group = Group("D4")
    quotient = group / group.center()
    assert (quotient == group.quotient("r^2"), quotient.name()) == (True, "C2 × C2")
    assert sorted(map(quotient.label, quotient)) == ["H", "r H", "r s H", "s H"]
    assert quotient.element_order("r H") == 2
    with pytest.raises(PermcalcError, match="not normal"):
        group / "s"


def test_results_keep_the_groups_names_while_they_lie_in_it():
    group = Group("D4")
    r, flips = group.element("r"), group.subgroup("s")
    assert (repr(r * flips), repr(flips * r)) == ("{r, r s}", "{r, r^3 s}")
    assert repr((r * flips * r**-1).elements()) == "{I, r^2 s}"
    outside = Permutation("(15)")
    assert (outside * flips * outside).order() == 2
    assert "Permutation('(15)')" in repr(outside * flips)
    assert pickle.loads(pickle.dumps(r * flips)) == r * flips


def test_a_large_product_is_a_group_or_is_refused_at_once():
    assert (Group("A12") * Group("(12)")).order() == 479001600
    with pytest.raises(PermcalcError, match="no group"):
        Group("A12") * Group("(12 13)")


def test_comparisons_are_those_of_sets_of_members():
    for h, k in pairs(Group("D4").subgroups(), repeat=2):
        ours, theirs = set(h), set(k)
        assert (h < k, h <= k, h == k, h >= k, h > k) == (
            *(ours < theirs, ours <= theirs, ours == theirs, ours >= theirs, ours > theirs),
        )


def test_a_product_that_leaves_a_family_is_written_in_cycles():
    joined = Group("D4").subgroup("r^2") * Group("(12)(34), (56)")
    assert (joined.order(), joined.label("(56)")) == (8, "(56)")


def test_a_notebook_shows_members_by_name_and_otherwise_as_cycles():
    assert Group("Z3").elements()._repr_latex_() == r"$\{0, 1, 2\}$"
    assert Group("(12)").elements()._repr_latex_() == r"$\{\mathrm{id}, (1\;2)\}$"
    assert Group("S6").elements()._repr_latex_() is None
