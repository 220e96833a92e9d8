import pytest

from permcalc import PermcalcError, ask, limits
from permcalc.asking.examples import EXAMPLES, FORMS


def refusal(question):
    with pytest.raises(PermcalcError) as caught:
        ask(question)
    assert caught.value.field == "question"
    return caught.value


@pytest.mark.parametrize(
    ("question", "code", "words"),
    [
        ("S3/<(12)>", "not_normal", "is not in <(12)>"),
        ("order of (13)<(12)> in S3", "not_normal", "has no order"),
        ("cosets of 4Z in Z", "infinite_group", "infinite"),
        ("order of [[1,1],[0,1]] in GL(2,R)", "infinite_group", "infinite"),
        ("order of 4 in U(10)", "not_a_member", "shares a factor"),
        ("C((12)(34)) in <5>", "missing_parameter", "names none"),
        ("index of <(12)> in A4", "not_a_member", "not in A4"),
        ("Is Z4 a subgroup of Z8?", "not_a_subgroup", "group of its own"),
        ("H = {0, 1}; cosets of H in Z4", "not_a_subgroup", "but not 1 + 1 = 2"),
        ("order of 2 + <6> in Z12/<4>", "not_a_member", "no coset of <4>"),
        ("f: Z48 -> Z36, 1 -> 2; ker f", "not_a_homomorphism", "must divide 48"),
        ("f: D4 -> Z2, r -> 0; ker f", "bad_parameter", "generate only 4"),
        ("Is S3 isomorphic to a normal subgroup of S4?", "not_notation", "not understood"),
        ("(colourings of the faces of a cube with 3 colours) ∩ S4", "wrong_kind", "is a number"),
        ("ker S4", "wrong_kind", "takes a map. But S4 is a group"),
        ("(12) ∩ S4", "wrong_kind", "takes a set or a group"),
        ("sign of 3 in Z12", "wrong_kind", "permutations of points"),
        ("H = K; K = <H>; |H| in S3", "out_of_place", "by way of itself"),
        ("r = (13); order of r s in D4", "out_of_place", "already a member"),
        ("Z(D4); Z(D6)", "several_permutations", "second"),
        ("groups of order 64", "limit_exceeded", "up to the limit of 31"),
        ("order of i in Z12", "unknown_name", "complex number"),
        ("Let |a| = 12. Find the index of <a^3>", "missing_parameter", "names none"),
        ("Is a group of order 15 cyclic?", "not_notation", "only by its order"),
        ("H = {2, 4, 6, 8}; is H a group under multiplication mod 10?", "not_a_member", "shares a factor"),
        ("Express S3 as a direct product of cyclic groups", "wrong_kind", "not abelian"),
        ("order of the alternating group S4", "out_of_place", "no alternating group"),
        ("H = <(12)> in S3; find the right coset (13)H", "out_of_place", "no right coset"),
        ("order of the symmetry group of a tetrahedron", "not_notation", "Books differ"),
        ("Compute 3 · 4 in Z7", "not_notation", "sum or a multiple"),
        ("product of 3 and 4 in Z7", "not_notation", "sum or a multiple"),
        ("orbits of <(135)> acting on {1, 3, 5}", "not_notation", "not understood"),
        (" ", "empty_place", "blank"),
    ],
)
def test_a_refusal_names_its_cause(question, code, words):
    error = refusal(question)
    assert (error.code, words in error.message) == (code, True), error.message


@pytest.mark.parametrize(
    ("question", "word", "nearest"),
    [
        ("Prove that S3 is not cyclic or abelian by induction", "Prove", "abelian"),
        ("Find the oder of 4 in ℤ₁₂", "oder", "order of"),
        ("Sylov 2-subgroups of S4", "Sylov", "Sylow 3-subgroups"),
        ("left cossets of <4> in Z12", "cossets", "left cosets"),
        ("Is S4 supersolvable?", "supersolvable", "solvable"),
    ],
)
def test_unknown_wording_is_marked_and_the_nearest_form_is_offered(question, word, nearest):
    error = refusal(question)
    assert (question[slice(*error.span)], "not understood" in error.message) == (word, True)
    assert nearest in error.hint


@pytest.mark.parametrize("question", [*FORMS, *(each for chapter in EXAMPLES.values() for each in chapter)])
def test_every_form_that_is_offered_works(question):
    assert ask(question, answer=ask(question).value).verdict == "right"


@pytest.mark.parametrize("question", ["Find |3|, |4| in Z12", "order of 2, 3 and 4 in Z12", "Find Z(D4) and Z(D5)"])
def test_several_questions_are_to_be_asked_one_at_a_time(question):
    assert refusal(question).hint == "Ask one thing at a time."


def test_a_mistake_in_a_member_is_marked_where_it_was_typed():
    question = r"$\langle (1 2), (1 3 1) \rangle \lhd S_4$"
    assert refusal(question).span == (question.index("1)"), question.index("1)") + 1)


@pytest.mark.parametrize(
    "question",
    [
        "Z(" * (limits.QUESTION_NESTING + 1) + "D4" + ")" * (limits.QUESTION_NESTING + 1),
        "order of 5 in Z12" + " " * limits.QUESTION_CHARACTERS,
        "; ".join(f"H{at} = <2>" for at in range(limits.QUESTION_NAMES + 1)) + "; H1 in Z4",
        "G = S3; H = <(12)>; " + "H" * (limits.QUESTION_OPERATIONS + 1),
        "G = S8; H = A8; " + " + ".join(["|(12)H|"] * 30),
        " * ".join(["|S200|"] * 10),
        "How many odd permutations of order 4 does S99 have?",
    ],
    ids=["nesting", "characters", "names", "operations", "members", "digits", "cycle types"],
)
def test_one_line_can_ask_only_so_much(question):
    assert refusal(question).code == "limit_exceeded"
