import pytest

from permcalc import PermcalcError, ask

RIGHT = {
    "order of 8 in Z12": ["3", "three", "|8| = 3", "The order is 3."],
    "Is <(123)> normal in A4?": ["no", "No.", "FALSE", "No, because (124) moves it"],
    "Is Z6 cyclic?": ["yes", "True", "Yes, 1 generates it"],
    "5 + <4> in Z12": ["{9, 1, 5}", "1,5,9", "{5, 9, 13}", r"\{1, 5, 9\}", "{[1], [5], [9]}", "5 + <4> = {1, 5, 9}"],
    "Z(D4)": ["{e, r^2}", "<r^2>", "{R0, R180}", "{1, r²}", "{I, (13)(24)}"],
    "Z(S3)": ["{e}", "trivial", "I"],
    "<8> in Z12": ["<4>", "{0, 4, 8}"],
    "S4'": ["A4", "<(123), (124)>"],
    "(Z4 x Z6)/<(0,2)>": ["Z2 ⊕ Z4", "Z4 x Z2", "U(15)", "G/H ≅ C4 × C2", r"\mathbb{Z}_2 \times \mathbb{Z}_4"],
    "D4/Z(D4)": ["V4", "Klein four-group", "Z2^2"],
    "S4/V4": ["D3", "S3", "GL(2,2)"],
    "S3/S3": ["trivial", "1", "Z1"],
    "U(12)": ["{1, 5, 7, 11}", "Z2 x Z2"],
    "s r^3 s r in D5": ["r³", "r^-2"],
    "r s r^2 in D5": ["r^4 s", "s r"],
    "7^-1 in U(20)": ["3", "[3]", "3 mod 20"],
    "G = Z12; H = <4>; (5 + H) + (2 + H) in G/H": ["3 + H", "7 + H", "{3, 7, 11}"],
    "left cosets of <(12)> in S3": ["{(23), (132)}, {e, (12)}, {(123), (13)}", "<(12)>, (13)<(12)>, (23)<(12)>"],
    "H = <4>; cosets of H in Z12": ["H, 1 + H, 2 + H and 7 + H", "{{0,4,8}, {1,5,9}, {2,6,10}, {3,7,11}}"],
    "subgroups of Z6": ["Z6, <2>, {0, 3}, {0}"],
    "abelian groups of order 12": ["Z4 x Z3, Z2 x Z2 x Z3"],
    "class equation of S3": ["6 = 1 + 2 + 3", "3, 2, 1"],
    "Hom(Z4, Z6)": ["1 -> 3, 1 -> 0"],
    "order of each element of U(8)": ["1, 2, 2, 2", "|3| = 2, |1| = 1, |5| = 2, |7| = 2"],
    "elements of order 4 in S3": ["none", "∅", "{}"],
    "elements of order 2 in S10": ["9495"],
    "Find an element of order 6 in S5": ["(14)(235)"],
    "Find an element of order 12 in S10": ["(1 2 3)(4 5 6 7)"],
    "Find a Sylow 2-subgroup of S4": ["<(1243), (14)>"],
    "f: Z12 -> Z4, 1 -> 3": ["5 -> 3"],
    "(12)(23)": ["(231)"],
}
UNSIMPLIFIED = {
    "Z(D4)": ["Z(D4)", "centre of D4", "Z2", "D4'"],
    "order of (8,10) in Z12 x Z18": ["order of (8,10) in Z12 x Z18", "|(8,10)|", "lcm(3, 9)"],
    "[S4 : <(1234)>]": ["24/4", "[S4 : <(1234)>]"],
    "Is U(20) cyclic?": ["Is U(20) cyclic?"],
    "5 + <4> in Z12": ["5 + <4>", "1 + <4>"],
    "<8> in Z12": ["<8>", "⟨8⟩ in Z12"],
    "G = S4; H = <(1234), (13)>; H ∩ A4": ["H ∩ A4", "A4 ∩ H"],
    "(Z4 x Z6)/<(0,2)>": ["(Z4 x Z6)/<(0,2)>", "(Z4 × Z6)/<(0, 4)>", "8"],
    "s r^3 s r in D5": ["s r^3 s r", "r^2 r", "r^8"],
    "9 + 5 in Z12": ["14", "9 + 5"],
    "abelian groups of order 12": ["2"],
}
WRONG = [
    ("(13)<(12)> in S3", "{(13), (132)}", "other_side"),
    ("right cosets of <(12)> in S3", "{I, (12)}, {(13), (123)}, {(23), (132)}", "other_side"),
    ("order of (8,10) in Z12 x Z18", "27", "multiplied_orders"),
    ("order of 26 + <12> in Z60/<12>", "30", "element_order"),
    ("order of 5 + <4> in Z12", "12", "element_order"),
    ("[S4 : <(1234), (13)>]", "8", "order_for_index"),
    ("|Z12/<4>|", "3", "order_for_index"),
    ("<4> in Z12", "{4, 8}", "missing_identity"),
    ("Z(D4)", "{r^2}", "missing_identity"),
    ("subgroups of Z6", "<1>, <2>, <3>", "missing_identity"),
    ("colourings of the faces of a cube with 3 colours", "1368", "not_divided"),
    ("G = S3; (12)(23)", "(132)", "other_order"),
    ("5 + <4> in Z12", "{1, 5}", "different"),
    ("5 + <4> in Z12", "{1, 5, 9, 2}", "different"),
    ("Is U(20) cyclic?", "yes", "different"),
    ("(Z4 x Z6)/<(0,2)>", "Z8", "different"),
    ("Aut(D4)", "Q8", "different"),
    ("Z(D4)", "<s>", "different"),
    ("abelian groups of order 12", "Z12, Z3 x Z4", "different"),
    ("subgroups of Z6", "<1>, <5>, <2>, <3>, <0>", "different"),
    ("Find an element of order 12 in S10", "(1 2 3)", "different"),
    ("f: Z12 -> Z4, 1 -> 3", "1 -> 1", "different"),
]


def pairs(table):
    return [(question, answer) for question, answers in table.items() for answer in answers]


@pytest.mark.parametrize(("question", "answer"), pairs(RIGHT))
def test_a_right_answer_may_be_spelt_in_any_way(question, answer):
    assert ask(question, answer=answer).verdict == "right"


@pytest.mark.parametrize(("question", "answer"), pairs(UNSIMPLIFIED))
def test_an_answer_that_leaves_work_to_do_is_unsimplified(question, answer):
    assert ask(question, answer=answer).verdict == "unsimplified"


@pytest.mark.parametrize(("question", "answer", "mistake"), WRONG)
def test_a_wrong_answer_has_its_slip_named_and_gets_no_solution(question, answer, mistake):
    reply = ask(question, answer=answer)
    assert (reply.verdict, reply.mistake) == ("wrong", mistake)
    assert (reply.value, reply.order, reply.name, reply.count, reply.items, reply.steps) == (None,) * 6
    assert not reply.groups


def test_a_note_does_not_give_the_solution_away():
    assert ask("generators of U(8)").notes != []
    assert ask("generators of U(8)", answer="{3}").notes == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [("Is Z6 cyclic?", "perhaps"), ("|S4|", "many"), ("Z(D4)", "{e, q}"), ("S4/V4", "(12)"), ("7^-1 in U(20)", "<3>")],
)
def test_an_answer_that_cannot_be_read_is_refused_and_not_marked_wrong(question, answer):
    with pytest.raises(PermcalcError) as caught:
        ask(question, answer=answer)
    assert caught.value.field == "answer"


@pytest.mark.parametrize("answer", [" ", ";", "$$"])
def test_a_blank_is_blank(answer):
    assert ask("Z(D4)", answer=answer).verdict == "blank"
