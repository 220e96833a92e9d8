"""Searches, against their definitions worked member by member."""

import random
import re
from itertools import combinations_with_replacement, product

import pytest

from permcalc import Group, PermcalcError, Permutation, ask
from permcalc.algebra.permutation import product as times


def test_subgroups_are_conjugate_just_where_some_member_carries_one_to_the_other():
    group = Group("S4")
    of_order_four = [each for each in group.subgroups() if each.order() == 4]
    for h, k in product(of_order_four, repeat=2):
        expected = any({x.conjugate(g) for x in h} == set(k) for g in group)
        first, second = (f"<{', '.join(map(str, each.generators))}>" for each in (h, k))
        assert ask(f"Are {first} and {second} conjugate in S4?").value == str(expected).lower()


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize(
    ("ours", "theirs"), [("D4", "Q8"), ("Q8", "D4"), ("Z2 x Z4", "D4"), ("A4", "Z6"), ("S3", "Z6")]
)
def test_the_relation_that_a_map_breaks_holds_in_its_source_alone(ours, theirs, compose):
    source, target = Group(ours, compose=compose), Group(theirs, compose=compose)
    relations = 0
    for images in product(target, repeat=len(source.generators)):
        try:
            f = source.homomorphism(target, images)
        except PermcalcError as error:
            said = re.fullmatch(r"The relation (.*) = (.*) holds, .* differ: (.*), and (.*)\.", error.message)
            if said and not source.names.is_additive and not target.names.is_additive:
                left, right = ([target.element(side) for side in each.split(" = ")] for each in said.groups()[2:])
                assert source.element(said[1]) == source.element(said[2])
                assert left[0] == left[-1] != right[0] == right[-1]
            relations += bool(said)
        else:
            assert all(f(times([x, y], compose)) == times([f(x), f(y)], compose) for x in source for y in source)
    assert relations


def test_the_normaliser_of_an_element_of_large_order():
    """Each generating power of these cycles is a conjugate, so the order is φ(n) times the centraliser's."""
    points = iter(range(1, 100))
    g = Permutation("".join(f"({' '.join(str(next(points)) for _ in range(k))})" for k in (7, 9, 11, 13)))
    group = Group("S7 x S9 x S11 x S13")
    assert group.normalizer(g).order() == (7 * 6) * (9 * 6) * (11 * 10) * (13 * 12)


@pytest.mark.parametrize(("name", "order"), [("S9", 362_880), ("A9 x Z2", 181_440), ("Z2 x Z4 x Z8 x Z3", 1)])
def test_inner_automorphisms_number_the_index_of_the_centre(name, order):
    assert Group(f"Inn({name})").order() == order


def test_cosets_of_a_group_too_large_to_list_are_permuted_as_its_points_are():
    action = Group("S7").action("cosets", subgroup="(123456), (12)")
    assert (action.degree, action.kernel().order(), action.labels()[0]) == (7, 1, "H")


@pytest.mark.parametrize("name", ["S4", "D4", "C5", "A4", "(12), (34)"])
@pytest.mark.parametrize("colors", [2, 3, [2, 1, 1]])
@pytest.mark.parametrize("every_color", [False, True])
def test_representatives_are_one_from_each_orbit(name, colors, every_color):
    group = Group(name)
    n = len(group.points())
    colors = [*colors[:-1], n - 3] if isinstance(colors, list) else colors
    palette = range(len(colors) if isinstance(colors, list) else colors)

    def fits(coloring):
        counts = [coloring.count(color) for color in palette]
        return counts == colors if isinstance(colors, list) else all(counts) or not every_color

    def orbit(coloring):
        return frozenset(tuple(coloring[g(point) - 1] for point in range(1, n + 1)) for g in group)

    found = group.colorings(colors, every_color=every_color)
    expected = set(map(orbit, filter(fits, product(palette, repeat=n))))
    assert (found.count, len(found.representatives())) == (len(expected), len(expected))
    assert set(map(orbit, found.representatives())) == expected


@pytest.mark.parametrize("n", [257, 300])
def test_a_large_polygon_may_be_given_its_own_number_of_corners(n):
    group = Group(f"necklace {n}")
    assert group.count_colorings(2, n=n) == group.count_colorings(2, n=range(1, n + 1)) == group.count_colorings(2)
    assert group.count_colorings([n - 2, 2], on="sides") == n // 2


def test_an_intersection_is_the_common_members():
    rng, members = random.Random(4), list(Group("S6"))
    groups = [Group(rng.sample(members, 2)) for _ in range(6)] + [Group("D6"), Group("S3 wr S2"), Group("PGL(2,5)")]
    for first, second in combinations_with_replacement(groups, 2):
        assert set(first & second) == set(first) & set(second)


@pytest.mark.parametrize(
    ("images", "cycles"), [([2, 3, 1], "(123)"), ([1, 2, 0], "(0 1 2)"), (["b", "c", "a"], "(a b c)")]
)
def test_a_list_of_images_starts_at_its_least_point(images, cycles):
    assert Permutation(images) == Permutation(cycles)
