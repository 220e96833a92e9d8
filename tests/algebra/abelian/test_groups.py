"""Abelian groups by formula, against brute force on tuples of residues."""

import math
import pickle
from collections import Counter
from itertools import product
from random import Random

import pytest

from permcalc import Group, PermcalcError
from permcalc.algebra.abelian.factors import Additive, Multiplicative
from permcalc.algebra.catalog.small_groups import abelian_groups
from permcalc.notation.groups import numbers


def as_vectors(factors):
    """Hold a small group as a large one is held."""
    each = list(map(numbers.residues, factors))
    names = numbers.direct_product(each) if each[1:] else each[0]
    return Group(names.whole.generators, names=names)


def closure(generators, orders):
    found = {(0,) * len(orders)}
    for g in generators:
        step, inner = g, list(found)
        while step not in inner:
            found.update(tuple((x + y) % n for x, y, n in zip(h, step, orders, strict=True)) for h in inner)
            step = tuple((x + y) % n for x, y, n in zip(g, step, orders, strict=True))
    return frozenset(found)


def every_subgroup(orders):
    cyclic = {closure([g], orders): g for g in product(*map(range, orders))}
    found, waiting = {closure([], orders)}, [[]]
    for generators in waiting:
        held = closure(generators, orders)
        for g in cyclic.values():
            if g not in held and (larger := closure([*generators, g], orders)) not in found:
                found.add(larger)
                waiting.append([*generators, g])
    return found, set(cyclic)


def check_by_brute_force(orders):
    group = as_vectors(map(Additive, orders))
    factors, home = group.decomposition(), group.names.whole.home
    subgroups, cyclic = every_subgroup(orders)
    by_order = Counter(len(closure([g], orders)) for g in product(*map(range, orders)))
    assert group.order_counts() == by_order
    assert (factors.count_subgroups(), factors.count_subgroups(are_cyclic=True)) == (len(subgroups), len(cyclic))
    for order in {len(each) for each in subgroups}:
        assert len({x for x in factors.elements(order) if x.order() == order}) == by_order[order]
        for among, are_cyclic in ((subgroups, False), (cyclic, True)):
            listed = [closure(map(home.parts, each), orders) for each in factors.subgroups(order, None, are_cyclic)]
            assert Counter(listed) == Counter(each for each in among if len(each) == order)
            assert factors.count_subgroups(None, group.order() // order, are_cyclic) == len(listed)


@pytest.mark.parametrize("order", [*range(2, 41), *(pytest.param(n, marks=pytest.mark.full) for n in range(41, 201))])
def test_every_abelian_group_up_to_200_agrees_with_brute_force(order):
    for orders in abelian_groups(order)[1]:
        # Closing the subgroups of a group with 6 or 7 even factors one by one takes minutes.
        if sum(each % 2 == 0 for each in orders) < 6:
            check_by_brute_force(orders)


@pytest.mark.parametrize(("name", "count"), [("Z2^6", 2825), ("Z2^7", 29212), ("Z2^5 x Z4", 5276), ("Z2^6 x Z3", 5650)])
def test_the_groups_with_most_subgroups_have_as_many_as_gap_finds(name, count):
    assert Group(name).decomposition().count_subgroups() == count


def test_subgroups_agree_with_sets_of_tuples():
    chance = Random(2)
    for _ in range(150):
        orders = [chance.choice([2, 3, 4, 6, 8, 9, 12]) for _ in range(chance.randrange(1, 4))]
        group = as_vectors(map(Additive, orders))
        home = group.names.whole.home
        picks = [[tuple(map(chance.randrange, orders)) for _ in range(chance.randrange(3))] for _ in "HK"]
        (h, k), (ours, theirs) = (
            [group.subgroup(map(home.member, x)) for x in picks],
            [closure(x, orders) for x in picks],
        )
        assert (set(map(home.parts, h)), set(map(home.parts, h & k))) == (ours, ours & theirs)
        assert ((h * k).order(), h <= k) == (len(closure(picks[0] + picks[1], orders)), ours <= theirs)
        assert group.index(h) == (group / h).order() == len(group.left_cosets(h)) == math.prod(orders) // len(ours)


@pytest.mark.parametrize("n", [1, 2, 4, 8, 15, 16, 24, 63, 100, 243, 1024, 1001])
def test_units_multiply_and_have_logarithms(n):
    group = as_vectors([Multiplicative(n)])
    units = [each for each in range(1, n + 1) if math.gcd(each, n) == 1]
    assert sorted(int(group.label(each)) for each in group) == units
    for unit in units[:40]:
        member = group.names.element(unit)
        assert member.order() == next(k for k in range(1, n + 1) if (unit**k - 1) % n == 0)
        assert group.label(group.names.whole.home.at(group.names.whole.home.coordinates(member))) == str(unit)


def test_a_homomorphism_is_one_just_where_the_orders_allow():
    source, target = Group("Z x Z6"), Group("Z4 x Z9")
    for y in target:
        images = ["(1, 3)", y]
        if 6 % y.order():
            with pytest.raises(PermcalcError, match="must divide 6"):
                source.homomorphism(target, images)
            continue
        f = source.homomorphism(target, images)
        assert source.index(f.kernel()) == f.image().order() == target.subgroup(*images).order()
        assert all(f(f.preimage(each)) == each for each in f.image())
        assert f("(5, 4)") == target.member("(1, 3)") ** 5 * y**4


def test_an_infinite_group_has_pythons_habits():
    z = Group("Z")
    assert (z.order(), z.element_order("5"), z.index("<0>"), str(z.order())) == (*[math.inf] * 3, "infinite")
    assert (Group("4Z") & Group("6Z"), Group("4Z") * Group("6Z")) == (Group("12Z"), Group("2Z"))
    assert ("8" in Group("4Z"), "6" in Group("4Z"), Group("4Z") < z, z == Group("2Z")) == (True, False, True, False)
    assert (Group("Z x Z") / "<(2,2)>").invariant_factors() == [2, 0]
    assert pickle.loads(pickle.dumps(z / "<12>")).name() == "C12"
    assert Group(z.element("6"), z.element("4")) == Group("2Z")


@pytest.mark.parametrize("method", ["points", "orbits", "is_transitive", "action", "to_sympy"])
def test_whatever_needs_points_says_so(method):
    with pytest.raises(PermcalcError, match="needs permutations of points"):
        getattr(Group("U(1024)"), method)()


def test_a_hard_logarithm_is_refused_and_an_order_needs_none():
    # 999999999959 is twice a prime, plus 1. By quadratic reciprocity, 3 is a square mod it.
    group = Group("U(999999999959)")
    assert group.index("3") == 2
    with pytest.raises(PermcalcError, match="discrete logarithm"):
        group.subgroup("3").member("5")


def test_the_lattice_of_a_large_group_is_that_of_its_sylow_subgroups_together():
    large, two, five = (Group(f"Z{n} x Z{n}").subgroups() for n in (100, 4, 25))
    assert len(large) == len(two) * len(five)
    assert len(large.covers) == len(two.covers) * len(five) + len(two) * len(five.covers)
