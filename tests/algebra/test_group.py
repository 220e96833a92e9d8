import random
from itertools import combinations

import pytest

from permcalc import Group, PermcalcError, Permutation, parse
from tests.support.samples import closure, cycle, data, random_permutation, symmetric_group, times

CASES = data("groups")["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_published_orders(case):
    assert Group(case["generators"]).order() == int(case["order"])


@pytest.mark.parametrize("case", CASES[:4], ids=lambda case: case["name"])
def test_named_groups_have_the_published_generators(case):
    assert Group(case["name"]).generators == Group(case["generators"]).generators


def test_what_has_tripped_other_systems():
    s3 = Group("S3")
    assert s3.has_normal(Group("A3"))
    assert not s3.has_normal(Group("(12)"))
    assert s3.has_normal(Group())
    assert "(123)" in Group("(23)(45), (12345)")
    assert Group("S2").index(Group("A2")) == 2


def test_a_subgroup_must_be_inside():
    with pytest.raises(PermcalcError, match=r"\(12\) is not in the group"):
        Group("A4").index(Group("(123), (12)"))


def test_points_are_counted_not_measured():
    assert Group("(0 999999999), (0 5)").order() == 6
    with pytest.raises(PermcalcError, match="limit of 256"):
        Group(cycle(1, 257))


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize("seed", range(12))
def test_small_groups_match_brute_force(seed, compose):
    rng = random.Random(seed)
    generators = [random_permutation(rng, rng.randint(3, 5)) for _ in range(2)]
    group, members = Group(generators), closure(generators)

    assert {each for each in symmetric_group(5) if each in group} == set(group) == members
    assert set(group.centre()) == {x for x in members if all(x * y == y * x for y in generators)}
    assert set(map(frozenset, group.conjugacy_classes())) == {
        frozenset(x.conjugate(g) for g in members) for x in members
    }

    subgroup = closure(generators[:1])
    left, right = (side(generators[0], compose=compose) for side in (group.left_cosets, group.right_cosets))
    assert set(map(frozenset, left)) == {frozenset(times(g, h, compose=compose) for h in subgroup) for g in members}
    assert set(map(frozenset, right)) == {frozenset(times(h, g, compose=compose) for h in subgroup) for g in members}

    letters = generators + [each.inverse() for each in generators]
    layer, seen, distance = {Permutation()}, set(), 0
    while layer:
        target = min(layer, key=str)
        word = group.word(target, compose=compose)
        assert parse(str(word)).value(compose) == target
        assert len(word) == distance
        seen |= layer
        layer, distance = {x * letter for x in layer for letter in letters} - seen, distance + 1


def test_pythons_habits():
    group, subgroup, g = Group("S3"), Group("(12)"), Permutation([2, 3, 1])
    assert (len(group), subgroup <= group, group <= subgroup, subgroup < group) == (6, True, False, True)
    assert [each.one_line(3) for each in sorted(group)] == sorted(each.one_line(3) for each in group)
    assert set(g * subgroup) == {g, g * Permutation("(12)")} != set(subgroup * g)
    assert "(12)" * Group("A3") == Group("A3") * "(12)"
    assert Group("Q8").centre() <= "<i>"
    assert next(iter(Group("S20"))) == Permutation("I")
    assert len(set(Group("(12), (1234), (5 6 7 8 9 10 11), (56)"))) == 24 * 5040


@pytest.mark.parametrize("name", ["S4", "Z4 x Z6", "Z2^4", "Q8 x Z2", "D6 x Z2", "U(63)", "SL(2,3)", "A4 x Z2"])
def test_the_fewest_generators_agree_with_brute_force(name):
    lattice = Group(name).subgroups()
    for subgroup in (lattice[each.members[0]] for each in lattice.classes[1:]):
        found = subgroup.fewest_generators()
        assert Group(found) == subgroup
        assert all(Group(fewer) != subgroup for fewer in combinations(subgroup.elements(), len(found) - 1))


def test_a_large_cyclic_group_has_one_generator():
    assert [each.order() for each in Group("Z16 x Z27 x Z25").fewest_generators()] == [10_800]


def test_without_symmetry_a_count_is_not_divided():
    assert Group("I").colorings(3, n=2).polynomial() == "k^2"


@pytest.mark.parametrize("name", ["S31", "Z2^12 x A5", "Z2000000"])
def test_too_many_classes_are_refused_before_any_search(name):
    with pytest.raises(PermcalcError, match="more conjugacy classes than the limit of 2,000"):
        Group(name).class_representatives()
