import math
import random

import pytest

from permcalc import Group, Permutation, effort
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.order_bound import order_bound
from permcalc.cards.shuffles import read_chain
from tests.support.samples import cycle, keeping_blocks, random_permutation


def test_the_order_bound_is_never_below_the_order():
    rng = random.Random(11)
    for _ in range(300):
        group = Group(random_permutation(rng, rng.randint(2, 8)) ** rng.randint(1, 4) for _ in range(2))
        packed = [group._packed.labels.pack(each) for each in group.generators]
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
    chain = Chain(degree, map(group._packed.labels.pack, group.generators), base)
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
    assert "chain" not in vars(group._packed)


def test_running_out_of_steps_leaves_no_half_built_chain():
    cube = Group("Rubik")
    with pytest.raises(effort.OutOfSteps), effort.allow(1000):
        cube.order()
    assert cube.order() == 43252003274489856000
