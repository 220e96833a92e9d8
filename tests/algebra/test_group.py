import math
import random

import pytest

from permcalc import Group, PermcalcError, Permutation, effort, parse
from permcalc.algebra.chain import Chain
from permcalc.algebra.order_bound import order_bound
from permcalc.cards.shuffles import read_chain
from tests.support.samples import closure, cycle, data, keeping_blocks, random_permutation, symmetric_group, times

CASES = data("groups")["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_published_orders(case):
    assert Group(case["generators"]).order() == int(case["order"])


@pytest.mark.parametrize("case", CASES[:4], ids=lambda case: case["name"])
def test_named_groups_have_the_published_generators(case):
    assert Group(case["name"]).generators == Group(case["generators"]).generators


@pytest.mark.parametrize("n", [*range(1, 13), 100, 255, 256])
def test_families(n):
    orders = [Group(f"{family}{n}").order() for family in "SACZD"]
    assert orders == [math.factorial(n), max(1, math.factorial(n) // 2), n, n, 2 * n]


@pytest.mark.parametrize("spelling", ["s4", "S_4", "S₄", " $S_{4}$ ", "SymmetricGroup(4)", r"\mathfrak{S}_4"])
def test_spellings(spelling):
    assert Group(spelling) == Group("(12), (1234)")


@pytest.mark.parametrize(
    ("generators", "name"),
    [
        ("I", "C1"),
        ("(12), (345)", "C6"),
        ("V4", "C2 × C2"),
        ("(12), (3456), (7 8 9)", "C2 × C12"),
        ("(12)(34)(56), (135)(264)", "S3"),
        ("(12), (123), (45)", "D6"),
        ("D100", "D100"),
        ("Q8", "Q8"),
        ("(123), (12)(4567)", "Dic3"),
        ("(135)(246), (12)(34)", "A4"),
        ("(10 20 30 40), (10 20)", "S4"),
        ("A30", "A30"),
        ("(1234), (24), (56)", "C2 × D4"),
        ("M12", None),
    ],
)
def test_names(generators, name):
    assert Group(generators).name() == name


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


def test_the_order_bound_is_never_below_the_order():
    rng = random.Random(11)
    for _ in range(300):
        group = Group(random_permutation(rng, rng.randint(2, 8)) ** rng.randint(1, 4) for _ in range(2))
        packed = [group.labels.pack(each) for each in group.generators]
        assert order_bound(packed, len(group.points())) % group.order() == 0


@pytest.mark.parametrize(("cards", "index"), [(200, 4), (250, 2), (252, 1), (254, 2)])
def test_large_faro_groups(cards, index):
    # Diaconis, Graham and Kantor give the index among the centrally symmetric shuffles, by half the deck mod 4.
    group = Group(shuffle.permutation for shuffle in read_chain("in, out", cards))
    assert group.order() == math.factorial(cards // 2) * 2 ** (cards // 2) // index


def test_filling_does_not_stall_on_a_nearly_complete_orbit(monkeypatch):
    rng, outcomes, fill = random.Random(1), [], Chain._fill
    monkeypatch.setattr(Chain, "_fill", lambda *arguments: outcomes.append(fill(*arguments)) or outcomes[-1])
    for _ in range(30):
        Group(keeping_blocks(rng, 2, 60) for _ in range(3)).order()
    assert outcomes == [True] * 30


@pytest.mark.parametrize("generators", ["M12", [cycle(1, 30), "(1 2)", cycle(31, 60), "(31 32)"]], ids=["M12", "deep"])
def test_every_chain_keeps_its_base_and_generates_each_stabiliser(generators):
    group = Group(generators)
    degree, base = len(group.points()), [7, 2, 9]
    chain = Chain(degree, map(group.labels.pack, group.generators), base)
    assert [level.base for level in chain.levels[:3]] == base
    for depth in range(4):
        assert all(each[point] == point for each in chain.generators(depth) for point in base[:depth])
        # Both groups are at least 3-transitive on the orbit that holds the base.
        assert Chain(degree, chain.generators(depth)).order() * math.perm(len(group.orbit(1)), depth) == group.order()


def test_many_generators_with_a_deep_chain():
    group = Group(Permutation.cycle(point, point + 1) for point in range(1, 120) if point != 60)
    assert (group.order(), group.derived_subgroup().order()) == (math.factorial(60) ** 2, math.factorial(60) ** 2 // 4)
    assert Group(group.few_generators()) == group


def test_giants_need_no_chain():
    group = Group("A200")
    assert ("(123)" in group, "(12)" in group, "(1 2 201)" in group) == (True, False, False)
    assert group.stabilizer(7).order() == math.factorial(199) // 2
    assert "chain" not in vars(group)


def test_running_out_of_time_leaves_no_half_built_chain():
    cube = Group("Rubik")
    with pytest.raises(effort.OutOfTime), effort.allow(seconds=-1):
        cube.order()
    assert cube.order() == 43252003274489856000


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
