"""Texts that could be misread. Each gets its one answer, or every likely reading as a choice."""

import pytest

from permcalc import PermcalcError, ask


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("Is Z7* ≅ Z6?", "true"),
        ("What is the order of ${S_4}$?", "24"),
        ("number of subgroups D4", "10"),
        ("How many conjugacy classes of even permutations are there in S4?", "3"),
        ("x^2 = (13)(24) in S5", "{(1234), (1432)}"),
        ("H = {I,s}; r H r^-1 in D4", "{I, r^2 s}"),
        ("order of R in Rubik", "4"),
        ("Let G = S4, σ = (1 2 3). Find σ(2).", "3"),
        ("Let G = S5 and H = A4. Is H transitive?", "false"),
        ("Let G = S4, H = D4, and f: H -> Z2, r -> 0, s -> 1. Find [H : ker f].", "2"),
        ("D8 has order 8. How many elements of order 2 does D8 have?", "5"),
        ("Is Z4 a subgroup of Z8?", "true"),
        ("Is S3 isomorphic to a normal subgroup of S4?", "false"),
        ("Find all x in Z12 such that 3x = 6", "{2, 6, 10}"),
        ("How many subgroups of S3 contain an element of order 2?", "4"),
        ("subgroups of Z12 that contain an element of order 5", "none"),
        ("How many elements of order 2 in S4 are in A4?", "3"),
        ("How many subgroups of S4 are in A4?", "10"),
        ("How many cosets of V4 in S4 are in A4?", "3"),
        ("G = Z12; H = <2>; K = <3>; how many elements of H are in K?", "2"),
        ("Does A4 contain an element of order 4 of S4?", "false"),
        ("Does V4 contain conjugates of (12) in S4?", "false"),
        ("Every subgroup of V4 is normal in A4", "false"),
        ("Is there a subgroup of order 2 of V4 that is normal in A4?", "false"),
        ("How many subgroups of V4 are maximal in S4", "0"),
        ("How many subgroups of S4 containing V4 are in A4?", "2"),
        ("f: Z12 -> Z4, 1 -> 1; order of the image of a generator under f", "4"),
        ("number of elements in the conjugacy class of (12) in S4", "6"),
        ("order of <(Ann Bob Cy), (Ann Bob)>", "6"),
        ("<i>Z(D4)</i>", "{I, r^2}"),
        ("|<i>| in Q8", "4"),
        ("Does every element of order 3 in S4 lie in a Sylow 3-subgroup of S4?", "true"),
        ("How many elements of S4 lie in some Sylow 2-subgroup?", "16"),
        ("How many elements of S4 commute with some transposition?", "10"),
        ("Is every subgroup of order 2 in S4 contained in a subgroup of order 4?", "true"),
        ("How many elements of A4 are conjugate to (123) in S4?", "8"),
        ("How many 3-cycles in S4 are conjugate to (123) in A4?", "4"),
        ("How many subgroups of V4 are conjugate to <(12)(34)> in A4?", "3"),
        ("How many nonisomorphic subgroups of S4 are there?", "9"),
        ("Are r and s generators of D4?", "true"),
        ("Do the transpositions generate S4?", "true"),
        ("Is <(1234)> a maximal cyclic subgroup of S4?", "true"),
        ("Is S3 a homomorphic image of S4?", "true"),
        ("Is Z4 a quotient of D4?", "false"),
        ("Is the set of even permutations in S4 a subgroup of S4?", "true"),
        ("Is (123) the product of (13) and (12)?", "true"),
        ("Is every group of order 6 cyclic?", "false"),
        ("Is every nonzero element of Z7 a generator of Z7?", "true"),
        ("smallest order of a non-identity element of Z15", "3"),
        ("Let x be a transposition in S4. Find the order of x.", "2"),
        ("How many permutations σ in S4 satisfy σ(1) = 1?", "6"),
        ("How many elements of S4 fix 1 and 2?", "2"),
        ("How many cycles of length 3 are in S4?", "8"),
        ("Let f: Z12 -> Z6, x -> 2x. Find the image of <2>.", "{0, 2, 4}"),
        ("Let a have order 12. Find the order of a^8.", "3"),
        ("Is the order of (123) odd?", "true"),
        ("length of (1234)", "4"),
        ("How many elements of S4 do not commute with any transposition?", "14"),
        ("How many elements of S4 are not in any Sylow 2-subgroup?", "8"),
        ("How many elements of S4 commute with every element of A4?", "1"),
        ("Are (12) and (123) not in A4?", "false"),
        ("Are (12) and (123) not conjugate in S3?", "true"),
        ("Are S3 and Z6 non-isomorphic?", "true"),
        ("Find the commutator [(12),(34)]", "I"),
        ("Is [(12),(34)] = e in S4?", "true"),
        ("order of (r,s) in D4 x D4", "4"),
        (r"S_4 \triangleright A_4", "true"),
        (r"Z4 \not\cong V4", "true"),
    ],
)
def test_a_text_with_one_answer_gets_it_and_reads_back(question, value):
    reply = ask(question)
    assert (reply.value, ask(reply.read_as).value) == (value, value)


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("Let G = S4 and H = D4. Is the center of H normal?", {"true", "false"}),
        ("order of the symmetry group of a tetrahedron", {"12", "24"}),
        ("Are 2 and 3 generators of Z6?", {"true", "false"}),
        ("Let H be a Sylow 2-subgroup of S4. Let K be a Sylow 2-subgroup of S4. Find |H ∩ K|.", {"4", "8"}),
        ("How many ways can we paint the faces of a cube with 6 different colours?", {"30", "2226"}),
        ("How many elements of S4 commute with any transposition?", {"1", "10"}),
        ("How many subgroups of S4 contain a Sylow 3-subgroup?", {"30", "10"}),
        ("How many subgroups of Z12 contain a generator?", {"6", "1"}),
        ("order of the group generated by [(12),(34)]", {"4", "1"}),
        ("order of <(12) (34)>", {"2", "4"}),
        ("order of (1 2 3 4)\n(2 1 4 3)", {"1", "2"}),
        ("a = (12); (a) (23)", {"(23)", "(123)"}),
        ("Is D2 a subgroup of A4?", {"true", "false"}),
        ("Is S3 < S3?", {"true", "false"}),
        ("cosets of <(12)> in S3", {ask(f"{side} cosets of <(12)> in S3").value for side in ("left", "right")}),
        ("the subgroup of <2> of index 4 in Z24", {"{0, 4, 8, 12, 16, 20}", "{0, 8, 16}"}),
        ("index of the centralizer of (123) in A4 in S4", {"4", "8"}),
        ("G = S4; H = A4; C((12)(34)) ⊲ H", {"true", "false"}),
        ("G = S4; H = A4; |N(C_H((123)))|", {"3", "6"}),
        ("G = S4; H = A4; |N_H(C((12)(34)))|", {"4", "12"}),
        ("G = S4; H = A4; K = Stab_H(4); |N(K)|", {"3", "6"}),
        ("G = S4; H = D4; K = C_H((13)); is K normal", {"true", "false"}),
        ("G = D4; H = <r^2, s>; K = <s>; [H : normal closure of K]", {"1", "2"}),
    ],
)
def test_readings_that_differ_are_offered_as_choices(question, values):
    with pytest.raises(PermcalcError) as caught:
        ask(question)
    assert caught.value.code == "ambiguous"
    assert {ask(each.text).value for each in caught.value.choices} == values
    assert len({each.means for each in caught.value.choices}) == len(values)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Find the index of the normal subgroup <(12)> of S3", "not"),
        ("Find the order of the cyclic group U(8)", "cyclic"),
        ("Find the order of the group {1, 2, 3} in Z6", "identity"),
        ("order of PSL(2,8)", "field of 8 elements"),
        ("Let G = GL(2,3)", "asks nothing"),
        ("How many subgroups of S4 contain Z3?", "any of several"),
        ("How many subgroups of S4 contain C4?", "any of several"),
        ("How many elements of S4 are the square of a 4-cycle?", "any of several"),
        ("Solve x^2 + 1 = 0 in Z5", "This group adds"),
        ("square of 3 in Z7", "This group adds"),
        ("Is U(8) a subset of Z8?", "groups of their own"),
        ("length of the derived series of S4", "not measured"),
        ("How many elements of S4 do not commute with (12) and (13)?", "neither of these"),
        ("order of 2 mod 7", "added or multiplied"),
        ("Stab() in D4", "takes a point"),
        ("In D4, find the order of Z6", "D4"),
    ],
)
def test_every_word_is_a_claim_and_a_refusal_gives_the_true_cause(question, words):
    with pytest.raises(PermcalcError, match=words):
        ask(question)
