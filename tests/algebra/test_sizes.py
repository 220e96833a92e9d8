"""Where a method changes with size, both sides agree with brute force.

A threshold that is too high for brute force is lowered, so that small groups take the large ones' way.
"""

import math
import re
from collections import Counter
from functools import cache
from itertools import product

import pytest

from permcalc import Group, Permutation, ask, limits
from permcalc.algebra import members
from permcalc.algebra.kernel import chain, elements, packed_group
from permcalc.algebra.structure import generators, map_search, maps, relators, words

GROUPS = ["Z4 x Z6", "Z2 x Z9", "D6", "Q8 x Z3", "S4", "A5", "S5", "SL(2,3)", "S3 wr S2"]


@cache
def listed(name):
    found = [Permutation()]
    seen = set(found)
    for x in found:
        found += [y for g in Group(name).generators if (y := x * g) not in seen and not seen.add(y)]
    return found


def closure(some):
    found = {Permutation()}
    while more := {x * g for x in found for g in some} - found:
        found |= more
    return found


def elements_of(group):
    return closure(group.generators)


@pytest.fixture(params=["as set", "lowered"])
def thresholds(request, monkeypatch):
    lowered = [
        (limits, "SMALL_GROUP_ELEMENTS", 1),
        (chain, "_SHALLOW", 1),
        (chain, "FEW", 2),
        (packed_group, "FEW", 2),
        (generators, "_ALL_TRIED_UP_TO", 1),
        (words, "_TABLE_DEGREE", 4),
    ]
    for owner, name, value in lowered if request.param == "lowered" else ():
        monkeypatch.setattr(owner, name, value)


@pytest.mark.parametrize("name", GROUPS)
def test_what_needs_no_list(name, thresholds):
    everything, group = listed(name), Group(name)
    assert (group.order(), set(group)) == (len(everything), set(everything))
    assert closure(group.fewest_generators()) == closure(group.few_generators()) == set(everything)
    assert math.prod(order for order, _ in group.composition_factors()) == len(everything)
    for g in everything[1 :: len(everything) // 4]:
        powers = closure([g])
        assert elements_of(group.centralizer(g)) == {x for x in everything if x * g == g * x}
        normalizer = {x for x in everything if g.conjugate(x) in powers}
        assert (elements_of(group.normalizer(g)), group.normalizer(g).order()) == (normalizer, len(normalizer))
        assert elements_of(group.normal_closure(g)) == closure({g.conjugate(x) for x in everything})
        assert Permutation(str(group.word(g))) == g
    assert elements_of(group.set_stabilizer([1, 3])) == {x for x in everything if {x(1), x(3)} == {1, 3}}
    sylow = elements_of(group.sylow(2))
    assert len(sylow) == len(everything) & -len(everything)
    assert group.sylow_count(2) == len({frozenset(g.conjugate(x) for g in sylow) for x in everything})


@pytest.mark.parametrize("is_lowered", [False, True])
@pytest.mark.parametrize("name", GROUPS)
def test_what_needs_a_list(name, is_lowered, monkeypatch):
    lowered = [
        (limits, "PARTITION_DEGREE"),
        (elements, "_SORTED_BY_ORDER_UP_TO"),
        (members, "_SORTED_UP_TO"),
        (generators, "_SEARCHED_UP_TO"),
        (map_search, "_ODD_POWERS_UP_TO"),
        (map_search, "_DEEP_COLOURING_STEPS"),
        (maps, "_FEW_TO_PERMUTE"),
        (relators, "_THINNED_UP_TO"),
    ]
    for owner, constant in lowered if is_lowered else ():
        monkeypatch.setattr(owner, constant, 1)
    everything, group = listed(name), Group(name)
    assert (group.elements()[0], sorted(group.elements())) == (Permutation(), sorted(everything))
    assert group.order_counts() == Counter(x.order() for x in everything)
    classes = {frozenset(g.conjugate(x) for x in everything) for g in everything}
    assert (set(map(frozenset, group.conjugacy_classes())), group.class_sizes()) == (classes, sorted(map(len, classes)))
    assert Group(group.presentation()).is_isomorphic(group)
    # From GAP's AutomorphismGroup.
    assert group.automorphisms().order == dict(zip(GROUPS, [16, 6, 12, 48, 24, 120, 120, 24, 144], strict=True))[name]


@pytest.mark.parametrize("moduli", [(8, 15), (27, 37), (27, 40), (25, 81)])
def test_members_of_an_order_in_a_cyclic_product(moduli):
    name, order = " x ".join(f"Z{n}" for n in moduli), min(moduli) // math.gcd(min(moduli), 3)
    expected = [
        f"({x}, {y})"
        for x, y in product(*map(range, moduli))
        if math.lcm(moduli[0] // math.gcd(x, moduli[0]), moduli[1] // math.gcd(y, moduli[1])) == order
    ]
    assert ask(f"elements of order {order} in {name}").items == expected


def test_the_element_of_order_two():
    assert ask("Find the element of order 2 in Z27 x Z40").value == "(0, 20)"


@pytest.mark.parametrize("p", [251, 257, 991, 1051, 2053])
def test_primitive_roots(p):
    roots = [str(g) for g in range(1, p) if len({pow(g, k, p) for k in range(1, p)}) == p - 1] if p < 300 else None
    found = ask(f"generators of U({p})").items
    assert len(found) == sum(math.gcd(k, p - 1) == 1 for k in range(1, p))
    assert all(pow(int(g), (p - 1) // q, p) != 1 for g in found for q in range(2, p) if (p - 1) % q == 0)
    assert roots in (None, found)


@pytest.mark.parametrize(
    ("question", "limit"),
    [
        ("number of elements of order 6 in S6", "SMALL_GROUP_ELEMENTS"),
        ("number of elements of order 4 in Z4 x Z12", "SMALL_GROUP_ELEMENTS"),
        ("number of 3-cycles in A6", "SMALL_GROUP_ELEMENTS"),
        ("number of 4-cycles in A6", "SMALL_GROUP_ELEMENTS"),
        ("number of conjugacy classes of A6", "SMALL_GROUP_ELEMENTS"),
        ("number of conjugates of (12)(34) in S6", "SMALL_GROUP_ELEMENTS"),
        ("number of cosets of <(123)> in S5", "SMALL_GROUP_ELEMENTS"),
        ("number of normal subgroups of D4 x S3", "LATTICE_ELEMENTS"),
        ("number of cyclic subgroups of order 4 in S5", "LATTICE_ELEMENTS"),
    ],
)
def test_a_questions_short_cut_agrees_with_its_list(question, limit, monkeypatch):
    by_list = ask(question).value
    monkeypatch.setattr(limits, limit, 1)
    assert ask(question).value == by_list


# The numbers of groups are those of GAP's library.
@pytest.mark.parametrize(("order", "count"), [(31, 1), (33, 1), (34, 2), (45, 2), (49, 2), (62, 2), (255, 1)])
def test_the_route_and_the_question_count_groups_alike(client, order, count):
    assert (
        client.answer("group/list", order=order)["count"]
        == str(count)
        == ask(f"number of groups of order {order}").value
    )


@pytest.mark.parametrize("order", [32, 39, 75, 125])
def test_groups_that_are_not_all_known_are_not_counted(client, order):
    assert client.answer("group/list", order=order)["count"] is None


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
def test_conjugate_and_maximal_subgroups(compose):
    reply = ask("Is <(1234)> conjugate to <(1243)> in S4?", compose=compose)
    g = re.search(r"g = (\S+),", str(reply.steps))[1]
    assert ask(f"{g} <(1234)> ({g})^-1 = <(1243)> in S4", compose=compose).value == "true"
    assert ask("Is <(12)> conjugate to <(12)(34)> in S4?").value == "false"
    assert [ask(f"Is {each} a maximal subgroup of S4?").value for each in ("D4", "V4")] == ["true", "false"]
