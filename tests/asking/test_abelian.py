"""Questions about large and infinite abelian groups. The values are a first course's, or GAP 4.12's."""

import re

import pytest

from permcalc import PermcalcError, ask
from permcalc.algebra.catalog import products
from permcalc.notation.groups import names

ANSWERS = {
    "What is the index of 14Z in Z?": "14",
    "order of 5 in Z": "infinite",
    "Find the index of <84, 120, 198> in Z.": "6",
    "Is 8Z a subgroup of 12Z?": "false",
    "Is 2Z = 3Z?": "false",
    "Is 2Z a proper subgroup of Z?": "true",
    "Does 2 generate Z?": "false",
    "Do 2 and 3 generate Z?": "true",
    "generators of 5Z": "{5, -5}",
    "4Z ∩ 6Z": "12Z",
    "4Z + 6Z": "2Z",
    "5 + 3Z": "2 + 3Z",
    "Is 7 + 3Z = 1 + 3Z?": "true",
    "(1 + 3Z) + (2 + 3Z)": "3Z",
    "cosets of 12Z in 4Z": "12Z, 4 + 12Z, 8 + 12Z",
    "subgroups of Z containing 12": "12Z, 6Z, 4Z, 3Z, 2Z, Z",
    "subgroups of Z": "infinitely many",
    "order of 3Z/33Z": "11",
    "5 + 12Z in Z12": "5",
    "index of <(4,6), (10,2)> in Z x Z": "52",
    "index of <(1,1)> in Z x Z": "infinite",
    "(Z x Z)/<(6,0), (2,10)>": "C2 × C30",
    "(Z x Z)/<(2,2)>": "C2 × Z",
    "Is (Z x Z)/<(5,8)> isomorphic to Z?": "true",
    "order of (1,2) + <(8,12)> in (Z x Z)/<(8,12)>": "infinite",
    "Is (7,11) in <(3,1), (1,5)> in Z x Z?": "false",
    "number of subgroups of index 4 in Z x Z": "7",
    "torsion subgroup of Z x Z2": "{(0, 0), (0, 1)}",
    "Does (0,1) have finite order in Z x Z2?": "true",
    "Is Z4 isomorphic to a subgroup of Z x Z2 x Z2?": "false",
    "solve 3x - 5 = x + 7 in Z": "{6}",
    "solve 2x = 7 in Z": "{}",
    "f: Z -> Z12, 1 -> 8; ker f": "3Z",
    "f: Z -> Z10, 1 -> 6; f^-1(2)": "2 + 5Z",
    "f: Z -> S3, 1 -> (123); ker f": "3Z",
    "f: Z x Z -> Z, (x,y) -> 2x + 3y; ker f": "<(3, -2)>",
    "f: Z -> Z, x -> 2x; is f onto?": "false",
    "f: Z -> Z, x -> x^2; is f a homomorphism?": "false",
    "f: Z2000 -> Z3000, x -> x; is f a homomorphism?": "false",
    "f: Z x Z -> S4, (1,0) -> (12), (0,1) -> (23); is f a homomorphism?": "false",
    "number of homomorphisms from Z20 to Z x Z8": "4",
    "number of homomorphisms from S3 to Z x Z2": "2",
    "number of homomorphisms from Z to S3": "6",
    "number of cyclic subgroups of order 1000 in Z2000000 x Z4000000": "1800",
    "order of (1250, 96000) in Z2000000 x Z4000000": "8000",
    "Is Z2000000 x Z4000000 isomorphic to Z1000000 x Z8000000?": "false",
    "number of subgroups of order 101 in Z101 x Z10201 x Z1030301": "10303",
    "number of subgroups of Z100 x Z100": "675",
    "order of U(1000000000000)": "400000000000",
    "How many elements of order 2 does U(963761198400) have?": "1023",
    "Is U(193778020814) cyclic?": "true",
    "number of cyclic subgroups of order 12 in U(999999999999)": "116160",
    "elements of order 2 in U(1024)": "{511, 513, 1023}",
    "Aut(Z1009)": "C1008",
    "f: Z -> Z12, 1 -> 8; f^-1({0, 4, 8})": "Z",
    "f: Z -> Z12, 1 -> 1; f^-1({1, 7})": "1 + 6Z",
    "Is every subgroup of Z cyclic?": "true",
    "Is every subgroup of Z x Z cyclic?": "false",
    "Is every proper subgroup of Z x Z2 cyclic?": "false",
    "Is every subgroup of Z x Z normal?": "true",
    "Is the order of 5 in Z infinite?": "true",
    "Is 1 + 2Z a subgroup of Z?": "false",
    "Is Z a group under addition?": "true",
    "(Z/12Z)/(4Z/12Z)": "C4",
    "Is 4Z/12Z a subgroup of Z/12Z?": "true",
    "maximal subgroups of Z containing 60Z": "5Z, 3Z, 2Z",
}


@pytest.mark.parametrize("question", ANSWERS)
def test_an_answer_is_right_reads_back_and_is_marked_right(question):
    reply = ask(question)
    assert (reply.value, ask(reply.read_as).value) == (ANSWERS[question], ANSWERS[question])
    assert ask(question, answer=reply.value).verdict == "right"


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("17 + 5Z", ["2+5Z", "5Z + 7", "-3 + 5Z"], ["3 + 5Z", "2 + 10Z", "5Z", "{2, 7, 12}"]),
        ("cosets of 3Z in Z", ["2+3Z, 3Z, 4+3Z"], ["3Z, 1+3Z, 4+3Z", "3Z, 1+3Z"]),
        ("classify (Z x Z)/<(2,4)>", ["Z x Z2", "Z ⊕ Z/2Z"], ["Z", "Z2", "Z x Z x Z2"]),
        ("4Z ∩ 6Z", ["<-12>"], ["24Z", "1 + 12Z"]),
        ("order of 5 in Z", ["∞", r"\infty", "Infinite order"], ["5"]),
        ("index of 5Z in Z", ["5"], ["infinite"]),
        ("order of 5Z", ["infinity"], ["5"]),
        ("How many homomorphisms from Z to Z?", ["infinitely many"], ["2"]),
        ("invariant factors of Z x Z4 x Z6", ["2, 12", "2, 12, 0"], ["2, 12, 0, 0"]),
        ("a generator of Z1000000", ["999999"], ["999998"]),
    ],
)
def test_an_answer_is_marked_by_its_meaning(question, right, wrong):
    verdicts = [ask(question, answer=each).verdict for each in right + wrong]
    assert verdicts == ["right"] * len(right) + ["wrong"] * len(wrong)


def test_what_is_few_is_listed_however_large_the_group():
    reply = ask("elements of order 4 in Z800 x Z200")
    expected = {f"({200 * x}, {50 * y})" for x in range(4) for y in range(4) if x % 2 or y % 2}
    assert (set(reply.items), reply.count) == (expected, 12)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("order of 3 in 2Z", "3 is not in 2Z"),
        ("subgroups of 2Z containing 3", "^3 is not in 2Z"),
        ("Is every subgroup of Z proper?", "infinitely many"),
        ("Z x S3", "multiplied only by"),
        ("2 * 3 in Z", "This group adds"),
        ("Cayley table of Z", "limit of 120"),
        ("order of 2 in R", "only Z is read"),
        ("f: Z -> Z2, x -> x^2; ker f", "checked on every member"),
    ],
)
def test_a_refusal_names_its_cause(question, cause):
    with pytest.raises(PermcalcError, match=cause):
        ask(question)


def test_each_row_operation_in_a_working_is_true():
    lines = ask("<(84,30,7), (120,-9,2), (198,4,4)> in Z x Z x Z12").steps[-1].lines
    operations = [re.fullmatch(r"\((.*)\) ([-+]) (\d+) · \((.*)\) = \((.*)\)", each) for each in lines[:-1]]
    assert len(operations) > 5
    for first, sign, times, second, result in (each.groups() for each in operations):
        rows = zip(*(map(int, each.split(",")) for each in (first, second, result)), strict=True)
        assert all(x + int(sign + times) * y == z for x, y, z in rows)


SMALL = [
    *(f"{what} of G" for what in ("elements", "structure", "exponent", "centre", "generators", "invariant factors")),
    *(f"number of {what} of G" for what in ("subgroups", "cyclic subgroups", "maximal subgroups", "automorphisms")),
    *(f"number of {what} of G" for what in ("proper nontrivial subgroups", "noncyclic subgroups", "conjugacy classes")),
    *("number of subgroups of G containing g", "number of subgroups of G of index 2", "elements of order 4 in G"),
    *("H", "G/H", "[G : H]", "H ∩ K", "|g|", "Is g in H?", "Is H cyclic?", "Is H maximal?", "cosets of H", "Is H = K?"),
    *("Does g generate G?", "Is G the direct product of H and K?", "Is H isomorphic to K?", "order of g H in G/H"),
    *("number of homomorphisms from G to S3", "number of homomorphisms from D4 to G", "Cayley table of H"),
    *("number of homomorphisms from G onto Z2", "Is Z4 isomorphic to a subgroup of G?", "sizes of the subgroups of H"),
]


@pytest.mark.parametrize(
    "stem",
    [
        "G = Z24; H = <8, 12>; K = <3>; g = 10; ",
        "G = Z4 x Z6; H = <(2,3)>; K = <(1,0), (0,2)>; g = (3,4); ",
        "G = U(40); H = <3>; K = <7, 11>; g = 13; ",
        "G = Z2 x U(9); H = <(1,8)>; K = <(0,2)>; g = (1,4); ",
    ],
)
def test_a_group_gives_the_same_answers_as_vectors_and_on_points(stem, monkeypatch):
    def answer(question):
        try:
            reply = ask(stem + question)
        except PermcalcError as error:
            return [each.text for each in error.choices] or pytest.fail(f"{question}: {error.message}")
        return sorted(reply.items) if reply.items else reply.value

    def answers():
        return {each: answer(each) for each in SMALL}

    on_points = answers()
    monkeypatch.setattr(names, "_fits", lambda *_: False)
    monkeypatch.setattr(products, "direct_product", None)
    assert answers() == on_points
