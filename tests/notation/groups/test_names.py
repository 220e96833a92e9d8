"""Groups as a book names them. Orders and names are those of Judson's Abstract Algebra and of GAP."""

import math

import pytest

from permcalc import Group, PermcalcError, ReadingWarning
from permcalc.notation.groups.generators import read_generators
from tests.support.readings import codes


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
@pytest.mark.filterwarnings("ignore::permcalc.ReadingWarning")
def test_names(text, order, name):
    assert (Group(text).order(), Group(text).name(), Group(name).order()) == (order, name, order)


@pytest.mark.parametrize(
    "text",
    [
        "GL(2,512)",
        "GL(4,7)",
        "U(0)",
        "Z2^999",
        "U(1000000000001)",
        "Dic" + "9" * 50,
        "necklace 10007",
        "C257 x S3",
        "C257, (12)",
    ],
)
def test_names_past_reach_are_refused(text):
    with pytest.raises(PermcalcError):
        Group(text)


def test_programs_that_disagree_get_a_note():
    assert "In GAP it would have order 8" in read_generators("DihedralGroup(8)").notes[0]


@pytest.mark.parametrize("n", [*range(1, 13), 100, 255, 256])
def test_families(n):
    orders = [Group(f"{family}{n}").order() for family in "SACZD"]
    assert orders == [math.factorial(n), max(1, math.factorial(n) // 2), n, n, 2 * n]


@pytest.mark.parametrize("spelling", ["s4", "S_4", "S₄", " $S_{4}$ ", "SymmetricGroup(4)", r"\mathfrak{S}_4"])
def test_spellings(spelling):
    assert Group(spelling) == Group("(12), (1234)")


def test_the_note_on_a_dicyclic_name_gives_its_order():
    assert "Dic12 is the dicyclic group of order 48." in read_generators("Dic12").notes[0]


@pytest.mark.parametrize(
    ("text", "order", "notes"),
    [
        ("(Z4 x Z6)", 24, ""),
        ("(ℤ6, +)", 6, ""),
        ("(U(10), ·)", 4, ""),
        ("Z*_7", 6, ""),
        ("A = S3 ⊕ Z4", 24, ""),
        ("Let G be the Klein four-group", 4, ""),
        ("the dihedral group D4", 8, ""),
        (r"{\mathbb Z}_{24}", 24, ""),
        (r"\mathbb{Z_{20}} oplus U(15)", 160, ""),
        ("c) C2 × C2 × C2;", 8, ""),
        ("1. S4", 24, ""),
        ("U_8", 4, "units_not_roots"),
        ("A4 = <(123), (12)(34)>", 12, ""),
        ("A4 = <(123), (12)>", 6, "name_as_label"),
        ("<2> in Z6", 3, ""),
        (r"$\langle r^2, s\rangle \le D_4$", 4, ""),
        ("<(12), (34)> in S4", 4, ""),
        ("PermutationGroup(gens=[(1,2), (3,4), (5,6)])", 8, ""),
        ("PermutationGroup([[(1,2),(3,4)]], domain=[1,2,3,4])", 2, ""),
        ("G := Group((1,2), (1,2,3));; H := Group((1,2));;", 2, "last_group"),
        ("D := DihedralGroup(8);", 16, "constructor_size"),
        ("gap> DihedralGroup(8);", 8, "program_size"),
        ("gap> PSL(2,7);", 168, "own_numbering"),
    ],
)
def test_groups_as_books_and_programs_write_them(text, order, notes):
    read = read_generators(text)
    group = Group(read.generators)
    assert (group.order(), codes(read.notes + read.notes_on(group))) == (order, notes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SemidirectProduct(G, phi, N)", "semidirect product"),
        ("H = S4/V4; H", "quotient"),
        ("F := FreeGroup(2);", "presentation"),
        *((text, "infinite") for text in ("Q", "R x Z2", "GL(2,R)", "<2> in Q", "Z x S3")),
        *((text, "names a group") for text in ("S4 A4", "S4'", "G = SymmetricGroup(4)\nH = G.center()")),
        (r"\{ \sigma \in S_4 : \sigma(2) = 2 \}", "a condition"),
        (r"$SL_2( {\mathbb R} )$", "infinite"),
        ("WreathProduct(G, H)", "wreath product"),
        ("Out(S6)", "automorphisms"),
        ("(Z6, *)", "no group under multiplication"),
        ("Z6 = {0,1,2,3,4,5}", "set of numbers"),
        ("D_n", "whole family"),
        ("order of S4", "asks a question"),
        ("<(12)> in D4", "not in the group"),
    ],
)
def test_a_refusal_names_the_real_cause(text, cause):
    with pytest.raises(PermcalcError, match=cause):
        Group(text)


def test_python_warns_of_a_doubtful_reading_at_the_callers_line():
    with pytest.warns(ReadingWarning, match="not itself a group") as caught:
        assert Group("S4").index("{(1),(12),(34)}") == 6
    assert [each.filename for each in caught] == [__file__]
