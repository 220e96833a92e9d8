"""Groups as a book writes them. Orders and names are those of Judson's Abstract Algebra and of GAP."""

import random

import pytest

from permcalc import Group, PermcalcError, Permutation
from permcalc.algebra.permutation import product
from permcalc.notation import read
from permcalc.notation.generators import read_generators


@pytest.mark.parametrize(
    ("text", "order", "name"),
    [
        ("U(15)", 8, "C2 × C4"),
        (r"(\mathbb{Z}/8\mathbb{Z})^\times", 4, "C2 × C2"),
        ("Dic 3", 12, "Dic3"),
        ("Dic75", 300, "Dic75"),
        ("Q16", 16, "Dic4"),
        ("S3xZ2", 12, "D6"),
        (r"$\mathbb{Z}_2 \oplus \mathbb{Z}_{3}$", 6, "C6"),
        ("ℤ₂³", 8, "C2 × C2 × C2"),
        ("Z2^2 × A4", 48, "C2 × C2 × A4"),
        ("GL(2,3)", 48, "GL(2,3)"),
        ("SL(2,5)", 120, "SL(2,5)"),
        ("SL(2,19)", 6840, "SL(2,19)"),
        ("PSL(2,5)", 60, "A5"),
        ("PSL_2(101)", 515100, "PSL(2,101)"),
        ("tetrahedron", 12, "A4"),
        ("full tetrahedron", 24, "S4"),
        ("octahedron", 24, "S4"),
        ("Full Cube", 48, "C2 × S4"),
        ("dodecahedron", 60, "A5"),
        ("full icosahedron", 120, "C2 × A5"),
        ("C2310", 2310, "C2310"),
        ("D285", 570, "D285"),
        ("S10 x S3", 21772800, "S3 × S10"),
        ("DihedralGroup(8)", 16, "D8"),
        ("gap> DihedralGroup(8);", 8, "D4"),
        ("DihedralGroup(IsPermGroup, 8)", 8, "D4"),
        ("DiCyclicGroup(3)", 12, "Dic3"),
        ("QuaternionGroup()", 8, "Q8"),
        ("KleinFourGroup()", 4, "C2 × C2"),
        ("AbelianGroup([2, 4])", 8, "C2 × C4"),
        ("G := DirectProduct(SymmetricGroup(3), CyclicGroup(3));", 18, "C3 × S3"),
        ("MathieuGroup(11)", 7920, "M11"),
    ],
)
def test_names(text, order, name):
    assert (Group(text).order(), Group(text).name(), Group(name).order()) == (order, name, order)


@pytest.mark.parametrize("text", ["GL(2,4)", "GL(3,2)", "U(0)", "Z2^999", "U(100000000000)", "Dic" + "9" * 50, "C257"])
def test_names_past_reach_are_refused(text):
    with pytest.raises(PermcalcError):
        Group(text)


def test_programs_that_disagree_get_a_note():
    assert "In GAP it would have order 8" in read_generators("DihedralGroup(8)").notes[0]


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize(
    "text",
    [
        "D1",
        "D2",
        "D7",
        "Q8",
        "Z12",
        "U(20)",
        "Z2 x Z4",
        "S3 x Z2",
        "D4 x Q8",
        "GL(2,3)",
        "Dic5",
        "x=(123), y=(34)",
        "Z300",
    ],
)
def test_every_label_reads_back(text, compose):
    group = Group(text, compose=compose)
    assert [group.element(group.label(each)) for each in group] == list(group)


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize(
    ("text", "element", "label"),
    [
        ("Q8", "i j", "k"),
        ("Q8", "j*(-i)", "k"),
        ("Q8", "-1", "-1"),
        ("D5", "s r", "r^4 s"),
        ("Z6", "4 + 5", "3"),
        ("Z6", "-1", "5"),
        ("Z6", "1·1", "2"),
        ("Z7", "12", "5"),
        ("Z12", "(3)+(4)", "7"),
        ("Z6", "(123456)(7)", "1"),
        ("Z4 x Z6", "(5,7)", "(1, 1)"),
        ("U(7)", "3*5", "1"),
        ("U(7)", "3^-1", "5"),
        ("Z2 x Z4", "(1,3) + (1,2)", "(0, 1)"),
        ("SL(2,5)", "[[1,1],[0,1]] * [[0,-1],[1,0]]", "[[1,4],[1,0]]"),
    ],
)
def test_elements_multiply_as_in_the_book(text, element, label, compose):
    assert Group(text, compose=compose).label(element) == label


@pytest.mark.parametrize(
    ("text", "subgroup", "order"),
    [("Q8", "{±1, ±i}", 4), ("Z12", "{0, 4, 8}", 3), ("Z12", "4, 6", 6), ("Z2 x Z4", "<(1,1)>", 4), ("D4", "r2, s", 4),
     ("S3 x Z2", "((12), 1)", 2), ("Z2^2", "{(0,0), (1,1)}", 2), ("Rubik", "D2", 2), ("S4", "a4", 12)],
)  # fmt: skip
def test_subgroups_in_the_groups_own_names(text, subgroup, order):
    assert Group(text).order() // Group(text).index(subgroup) == order


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize("text", ["Pocket", "Rubik", "M24", "S12"])
def test_words_in_huge_groups_multiply_back(text, compose):
    group, rng = Group(text), random.Random(1)
    member = product(rng.choices(group.generators, k=300))
    assert read(str(word := group.word(member, compose=compose)), compose) == member
    assert len(word) < 80
    assert (len(word := group.word(group.generators[0])), word.is_shortest) == (1, True)


def test_covers_are_the_maximal_inclusions():
    lattice = Group("S4").subgroups()
    sets = [set(each) for each in lattice]
    pairs = [(i, j) for i, x in enumerate(sets) for j, y in enumerate(sets) if x < y]
    assert lattice.covers == [(i, j) for i, j in pairs if not any(sets[i] < each < sets[j] for each in sets)]


def test_too_many_subgroups_are_refused():
    for text in ("S7", "Z2^8"):
        with pytest.raises(PermcalcError, match="limit"):
            Group(text).subgroups()


def test_a_quotient_with_many_cosets():
    assert Group("SL(2,11)").quotient("[[-1,0],[0,-1]]").name() == "PSL(2,11)"


def test_pythons_habits():
    group, subgroup, g = Group("S3"), Group("(12)"), Permutation([2, 3, 1])
    assert (len(group), subgroup <= group, group <= subgroup, subgroup < group) == (6, True, False, True)
    assert [each.one_line(3) for each in sorted(group)] == sorted(each.one_line(3) for each in group)
    assert set(g * subgroup) == {g, g * Permutation("(12)")} != set(subgroup * g)
    assert "(12)" * Group("A3") == Group("A3") * "(12)"
    assert Group("Q8").centre() <= "<i>"
    assert next(iter(Group("S20"))) == Permutation("I")
    assert len(set(Group("(12), (1234), (5 6 7 8 9 10 11), (56)"))) == 24 * 5040


def test_normal_subgroups_past_the_lattices_limit():
    assert [each.order() for each in Group("S7 x Z2").normal_subgroups()] == [1, 2, 2520, 5040, 5040, 5040, 10080]
