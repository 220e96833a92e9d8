"""Readings that are model-labelled from the rules in docs/notation.md. Products are right to left."""

import pytest

from permcalc import Group, PermcalcError, parse
from permcalc.notation.groups.generators import read_generators
from permcalc.notation.groups.sources import read_group
from permcalc.notation.notes import NOTES
from tests.support.readings import codes
from tests.support.server import ROOT

# The text, what it gives, and the codes of its notes.
EXPRESSIONS = [
    ("R=(1234); U=(345); RUR'U'", "(15)(34)", "prime"),
    ("R=(1234); R2'", "(13)(24)", "bare_exponent prime"),
    ("R=(1234); R′2 R", "(1432)", "prime bare_exponent"),
    ("R=(123); R2=(45); R2", "(45)", ""),
    ("s=(123); s'=(45); s s'", "(123)(45)", ""),
    (r"\sigma=(123); \sigma^{\prime}", "(132)", "prime"),
    ("'R=(1234); U=(345); R U R' U''", "(15)(34)", "prime"),
    ("`(12)(23)`", "(123)", ""),
    ("```\n(12)(23)\n```", "(123)", ""),
    ("M_F=(12); M_R=(23); M_FM_R", "(123)", "split_word"),
    (r"\sigma_a=(12); \sigma_{b}=(23); σ_a σ_b", "(123)", ""),
    ("(123)(34) = (1234) = (2341)", "(1234)", ""),
    ("(στ)^2 = (12)(23) =", "(123)", "label"),
    ("(12)(12) = 1", "I", ""),
    ("σ = (12)(23) = (123)", "(123)", ""),
    ("= (12)(23)", "(123)", ""),
    ("s=(12); t=(23); st = (123)", "(123)", ""),
    ("(12)(23) = (123); (13)(13) = e", "I", "last_equation"),
    ("e = (12)", "(12)", "redefined"),
    ("s=(12); t=(23)", "(23)", "ends_in_definition"),
    ("\\begin{align*}\n\\sigma\\tau &= (12)(23) \\\\\n &= (123). \\label{x}\n\\end{align*}", "(123)", "label"),
    ("\\begin{align} a &= (12) \\\\ b &= (23) \\\\ ab &= (123) \\end{align}", "(123)", ""),
    (r"\[ (1\,2) \in \mathfrak{S}_{4} \] % a swap", "(12)", ""),
    ("(123) in A_n", "(123)", ""),
    ("|(123)(45)| = lcm(3,2) = 6", "6", ""),
    (r"\lvert (1234) \rvert", "4", ""),
    (r"\operatorname{sgn}(12)(34) = +1", "1", ""),
    ("s=(1234); ord(s^2)", "2", ""),
    ("s=(1234); o(s)", "4", ""),
    ("s=(1234); sign s = -1", "-1", ""),
    ("s=(1234); s^-1(1)", "4", ""),
    ("s=(12); t=(23); s(t(3))", "1", ""),
    ("s=(12); t=(23); (s t)(3) = 1", "1", ""),
    ("s=(1 12); s(12)", "1", ""),
    ("s=(34); s(12)", "(12)(34)", ""),
    ("s=(12); s(1)(34)", "(12)(34)", ""),
    ("(123)(3)", "(123)", ""),
    ("a:=(1,2);; b:=(2,3);; 1^a^b;", "3", ""),
    (">>> Permutation(0, 1, 2).order()", "3", ""),
    ("Comm((1,2),(2,3))", "(132)", "other_program"),
    ("Inverse((1,2,3))", "(132)", ""),
    ("(123)/(12)(34)", "(134)", ""),
    ("1/(123)", "(132)", ""),
    ("(12345)^{2^{10}-1}", "(14253)", ""),
    ("(12345)^((1+2)*4/6)", "(13524)", ""),
    ("(12345)^-(1+1)", "(14253)", ""),
    ("(13)^((12)*(23))", "(12)", ""),
    ("f(1)=2, f(2)=3 and f(3)=1; f^2", "(132)", ""),
    ("f(1) = 2\nf(2) = 1", "(12)", ""),
    (r"\binom{1\ 2\ 3}{2\ 3\ 1}", "(123)", ""),
    (r"\left({1\,2\,3 \atop 3\,1\,2}\right)", "(132)", ""),
    ("(123/231)", "(123)", "two_runs"),
    ("(1&#160;2&nbsp;3)<sup>&minus;1</sup>", "(132)", ""),
    ("<i>σ</i><sub>1</sub> = (1 2)", "(12)", ""),
    ("@perm (1,2)(2,3)", "(132)", ""),
    ("> Sym(4)!(1,2) * Sym(4)![1,3,2,4];", "(123)", "other_program"),
    ("(1)(2)...(10)", "I", ""),
    ("(1)(2)(3)(4)(5)(6)(7)(8)(9)(10)(11)(12)", "I", "one_point one_point one_point"),
    ("gap> (1,2)*(3,4);\n(1,2)(3,4)", "(12)(34)", "output"),
    ("gap> Random(G);\n(1,2,3)", "(123)", "output_taken"),
    ("gap> (1,2) (3,4,5)^2;", "(12)(354)", "last_cycle other_program"),
    (">>> Permutation(1,2)*Permutation(3,4)^Permutation(1,5)", "(12)(34)", "other_program"),
    (">>> Permutation([[1, 2],\n...     [3, 4]])", "(12)(34)", ""),
    ("(12)\n... (34)", "(12)(34)", "dots_prompt"),
    ("(12) # not (34)", "(12)", "comment"),
    ("sigma: (12)", "(12)", "colon"),
    ("s=(abe); s(b) = e", "e", ""),
    ("s=(UF UR UB); UF^s", "UR", ""),
    ("a = (12) b = (23) and c = (34); a b c", "(1234)", ""),
    ("> Perm([[1,2]]):", "(12)", ""),
    ("(abc)(de)", "(abc)(de)", ""),
    ("(Ann Bob)(Bob Cy)", "(Ann Bob Cy)", ""),
    ("(a A)", "(Aa)", ""),
    ("(AB)(B C)", "(ABC)", "run_as_cycle"),
    ("(ei)", "(ei)", ""),
    ("(f) (a b)(e)", "(ab)", ""),
    ("a=(abc); b=(ab); (ab)", "(ab)", "letters_not_names"),
    ("s=(abc); t=(ab); (s t)^2", "I", ""),
    ("(α β)", "(αβ)", "letters_not_names"),
    (r"\begin{pmatrix} x & y \\ y & x \end{pmatrix}", "(xy)", ""),
    ("(Ann Bob\nBob Ann)", "(Ann Bob)", ""),
    ("[C, A, B]", "(ACB)", "letter_images"),
    ("QWERTYUIOPASDFGHJKLZXCVBNM", "(AQJPHIOGUXBWVCETZMDRK)(FYN)(LS)", "letter_images"),
    ("f(A)=B, f(B)=A", "(AB)", ""),
    ("s=(ABC); s(C)", "A", ""),
    ("s=(Ann Bob); s(Ann)", "Bob", ""),
    ("(ABC)^(AB)", "(ACB)", ""),
    ("(ABC)^2 = (ACB)", "(ACB)", ""),
]


@pytest.mark.parametrize(("text", "expected", "notes"), EXPRESSIONS, ids=[ascii(row[0]) for row in EXPRESSIONS])
def test_expressions(text, expected, notes):
    expression = parse(text)
    result, value = expression.outcome()
    assert (value or str(result), codes(expression.notes_for("rtl"))) == (expected, notes)


@pytest.mark.parametrize(
    ("marked", "code"),
    [
        ("(123)(34) = «(1234) = (1324)»", "sides_differ"),
        ("s=(12); «s(1) = 1»", "sides_differ"),
        ("«(12) = (13)»; (14)", "sides_differ"),
        ("(12) «∈ A_4»", "not_a_member"),
        ("(12) «∈ G»", "not_notation"),
        ("«Sym(3)!»(1,4)", "degree_too_small"),
        ("«σ»² = τ³", "unknown_name"),
        ("|«σ»| = 6", "unknown_name"),
        ("«|(12)| = (12)»", "out_of_place"),
        ("s=(12); «ord»(s)^2", "out_of_place"),
        ("(12)(23) = (1 2 «l»)", "letter_as_point"),
        ("(123) = («abc»)", "letter_as_point"),
        ("σ = (123), «(45)»", "several_permutations"),
        ("s=(abc); «s(a) = c»", "sides_differ"),
        ("<mn>1«</mn>»", "out_of_place"),
        ("(a b «1»)", "letter_as_point"),
        ("(«l»23)", "letter_as_point"),
        ("(ab«1»)", "letter_as_point"),
        ("(ABC)(«1» 2)", "letter_as_point"),
        ("(An«n»)", "repeated_point"),
        (f"(A «{'B' * 31}»)", "bad_point"),
        ("(1 2\n«...» 9)", "cut_short"),
        ("gap> (1,2,«1»);", "repeated_point"),
        ("&#40;1&nbsp;«1»)", "repeated_point"),
        (">>> Permutation(1, 2)\n>>> «Permutation(2, 3)»", "several_permutations"),
        ("«#»3 (12)", "not_notation"),
    ],
    ids=ascii,
)
def test_refusals_name_their_cause_and_place(marked, code):
    with pytest.raises(PermcalcError) as refusal:
        parse(marked.replace("«", "").replace("»", "")).value()
    assert (refusal.value.code, refusal.value.span) == (code, (marked.index("«"), marked.index("»") - 1))


def test_a_failing_step_shows_both_values_and_a_trace():
    with pytest.raises(PermcalcError, match=r"Step 2 of 2 .* is \(1234\) .* is \(1324\). It does not hold") as refusal:
        parse("(123)(34) = (1234) = (1324)").value()
    assert "follow 1 through (34), then (123): 1 → 1 → 2" in refusal.value.hint


GROUPS = [
    ("H = {(12), (34)}", "(12) (34)", "set_not_group"),
    ("{e, (12)}", "I (12)", ""),
    ("{I, (123), (231)}", "I (123) (123)", "set_not_group"),
    ("a=(12); b=(34); (a, b)", "(12) (34)", "last_group"),
    ("a:=(1,2);; b:=(3,4);; gens:=[a,b];; G:=Group(gens);", "(12) (34)", ""),
    ("a:=(1,2); b:=(3,4); c:=(5,6); G:=Group(a, c); # no b", "(12) (56)", ""),
    ("G := Group((1,2),(3,4)); H := Subgroup(G, [(1,2)]);", "(12)", ""),
    ("G = <(12)>; H = <(34)>", "(34)", "last_group"),
    ("x := [(1,2)]; y := [(3,4)];", "(34)", "last_group"),
    ("[(1,2),(3,4)], [(5,6)]", "(12)(34) (56)", "list_not_commutator"),
    ("Group([ (1,2)\n(3,4) ], ())", "(12)(34)", "line_wraps"),
    ("(12)\n  (34)\n  (13)", "(12)(34) (13)", "indent_wraps"),
    ("a = (12)\n(34)", "(12) (34)", "lines_separate"),
    ("a := (1,2)\nb := (3,4);", "(12) (34)", ""),
    ("a: (12)\nb: (34)", "(12) (34)", "colon colon"),
    ("> (12)\n> (34)", "(12) (34)", ""),
    ("> G := sub< Sym(4) | (1,2),\n> (3,4) >;", "(12) (34)", ""),
    ("Permutation group G acting on a set of cardinality 4\nOrder = 4 = 2^2\n    (1, 2)\n    (3, 4)", "(12) (34)", ""),
    ("gap> G := Group((1,2),(3,4));\nGroup([ (1,2), (3,4) ])\ngap> Size(G);\n4", "(12) (34)", "output"),
    ("gap> G := Group((1,2));;\ngap> IsAbelian(G);\ntrue", "(12)", "command"),
    ("gap> SylowSubgroup(G, 3);\nGroup([ (1,2,3) ])", "(123)", "output_taken"),
    ("sage: G.gens()\n((3,4), (1,2))", "(34) (12)", "output_taken"),
    ("Subgroup generated by [(1,2)] of (Symmetric group of order 4! as a permutation group)", "(12)", ""),
    ("Cyclic group of order 3 as a permutation group", "(123)", ""),
    ("PermutationGroup(['(1,2)', '(3,4)'])", "(12) (34)", ""),
    (">>> from sympy.combinatorics import *\n>>> a = Permutation(1, 2)\n>>> PermutationGroup(a)", "(12)", ""),
    ("gap> Group((1,2)*(2,3));", "(123)", "other_program"),
    ("G := Sym( [ 2, 5 ] );", "(25)", ""),
    ("G = C_3", "(123)", ""),
    ("a=[(1,2),(3,4)]\nb=[(1,3)]\nG=PermutationGroup([a,b])", "(12)(34) (13)", "list_not_commutator"),
    ("[(1,2),(3,4)]\n[(1,3),(2,4)]", "(12)(34) (13)(24)", "list_not_commutator"),
    ("a = [[1,2],[3,4]]\nb = [[1,3]]", "(12)(34) (13)", ""),
    ("a=(123); b=(34); <[a,b]>", "(143)", "commutator"),
    ("a=(12); C3", "(123)", "last_group"),
    ("C3, (56)", "(123) (56)", "lists_joined"),
    ("G =\n  (1,2)\n  (3,4)", "(12) (34)", "lines_separate"),
    ("(1,2) // swap\n(3,4) // other", "(12) (34)", ""),
    ("gap> a:=(1,2);;\ngap> b:=(3,4);;\ngap> Order(b);\n2", "(12) (34)", ""),
    ("G:=Group((1,2));\nSize(G);", "(12)", "command"),
    ("> G<a> := PermutationGroup< 4 | (1,2) >;\n> ", "(12)", ""),
    ("(0 1)(2 3)\n2 orbits; grpsize=2; 1 gen\n 0 1 (2); 2 3\n    (2);\n> ", "(0 1)(2 3)", ""),
    ("H = <(12)> = {e, (12)}", "(12)", ""),
    ("{123, 213}", "I (12)", "run_as_images run_as_images"),
    ("s3=(34), s3", "(34) (34)", ""),
    ("(a b), (b c)", "(ab) (bc)", ""),
    ("", "", "blank_group"),
]


@pytest.mark.parametrize(("text", "expected", "notes"), GROUPS, ids=[ascii(row[0]) for row in GROUPS])
def test_groups(text, expected, notes):
    read = read_generators(text)
    found = read.notes + read.notes_on(Group(read.generators))
    assert (" ".join(map(str, read.generators)), codes(found)) == (expected, notes)


@pytest.mark.parametrize("text", ["Rubik's cube group", "Rubik’s Cube"])
def test_the_cube_by_its_long_name(text):
    assert read_generators(text).named.name == "Rubik"


def test_a_summary_without_generators_is_refused_by_name():
    with pytest.raises(PermcalcError, match="only a summary"):
        read_generators("<permutation group of size 7920 with 2 generators>")


def test_lists_of_lists_cannot_multiply():
    with pytest.raises(PermcalcError):
        read_generators("L=[(1,2)];" + "L=[L,L,L];" * 40)


def test_own_names_come_before_built_in_ones_in_lists_too():
    names = read_group(["s2=(23)", "s3=(34)", "s2 s3"], as_items=True).notation
    assert list(map(str, read_group(["s3"], names=names, as_items=True).generators)) == ["(34)"]


def test_every_note_code_is_used():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "permcalc").rglob("*.py"))
    assert [code for code in NOTES if source.count(f'"{code}"') < 2] == []
