import math

import pytest

from permcalc import Group, Permutation


def assert_is_isomorphism(group, other, images):
    """Follow every product of generators, which must reach each element with one image alone."""
    pairs = [(Permutation(), Permutation())]
    found = dict(pairs)
    for x, y in pairs:
        for generator, image in zip(group.generators, images, strict=True):
            if x * generator not in found:
                found[x * generator] = y * image
                pairs.append((x * generator, y * image))
            assert found[x * generator] == y * image
    assert sorted(found.values()) == sorted(other)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("S4", "(5 6), (5 6 7 8)"),
        ("A5", "(abc), (cde)"),
        ("S4", "cube"),
        ("D6", "S3 x Z2"),
        ("A5", "PSL(2,5)"),
        ("U(15)", "Z2 x Z4"),
        ("D4", "(13), (1234)"),
    ],
)
def test_the_images_give_an_isomorphism(first, second):
    assert_is_isomorphism(Group(first), Group(second), Group(first).isomorphism(second).images)


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("Z6", "S3", "Only the first group is abelian."),
        ("S3", "Z6", "Only the second group is abelian."),
        ("S3", "S4", "Their orders differ: 6 and 24."),
        ("Z4", "V4", "Their invariant factors differ: the first is C4, and the second is C2 × C2."),
        ("Q8", "D4", "The number of elements of order 2 is 1 in the first group and 5 in the second."),
        # C4 ⋊ C4 has the element orders, centre and classes of Q8 × C2, but a third square.
        ("(1234), (24)(5678)", "Q8 x Z2", "The number of squares is 3 in the first group and 2 in the second."),
    ],
)
def test_the_reason_says_which_group_has_what(first, second, reason):
    found = Group(first).isomorphism(second)
    assert (found.images, found.reason) == (None, reason)


@pytest.mark.parametrize(
    ("text", "order", "inner", "name"),
    [("Z8", 4, 1, "C2 × C2"), ("V4", 6, 1, "S3"), ("D4", 8, 4, "D4"), ("A7", 5040, 2520, "S7"), ("A4", 24, 12, "S4")],
)
def test_automorphism_groups(text, order, inner, name):
    found = Group(text).automorphisms()
    assert (found.order, found.inner_order, found.group.name()) == (order, inner, name)


def test_a_large_abelian_groups_automorphisms_are_counted():
    general_linear = math.prod(2**15 - 2**at for at in range(15))
    assert Group("Z2^15").automorphisms().order == general_linear
    # Coprime factors have their automorphisms separately, and small ones are found by the search.
    parts = ["Z8 x Z4 x Z4", "Z9 x Z3 x Z3"]
    assert Group(" x ".join(parts)).automorphisms().order == math.prod(
        Group(each).automorphisms().order for each in parts
    )
