import math
import re

import pytest

from permcalc import ask, limits
from permcalc.asking.operations.table import ROWS
from permcalc.teaching.working.groups.table import REASONS
from tests.support.samples import data

CASES = data("workings")["cases"]


def working(question):
    return " ".join(" ".join([step.reason, *step.lines]) for step in ask(question).steps)


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("order of (8,10) in Z12 x Z18", ["lcm(3, 9) = 9", "12 / gcd(8, 12) = 3"]),
        ("order of 3 in U(7)", ["3^2 = 2", "3^6 = 1"]),
        ("order of 26 + <12> in Z60/<12>", ["5 · 26 = 10 ∉ <12>", "6 · 26 = 36 ∈ <12>"]),
        ("left cosets of <(12)> in S3", ["6 / 2 = 3", "{(13) · I, (13) · (12)} = {(13), (123)}"]),
        ("<s> r in D4", ["s · r = r^3 s"]),
        ("[S4 : <(1234), (13)>]", ["Lagrange", "24 / 8"]),
        ("Is <s> normal in D4?", ["g = r and h = s", "g h g⁻¹ = r^2 s is not in <s>"]),
        ("Is <r^2> normal in D4?", ["s · r^2 · s = r^2 ∈ <r^2>"]),
        ("f: D3 -> Z6, r -> 2, s -> 3; is f a homomorphism?", ["The relation", "images of its sides differ"]),
        ("abelian groups of order 720", ["720 = 2^4 · 3^2 · 5", "5 · 2 · 1 = 10", "3 + 1 gives C8 × C2"]),
        ("Sylow 3-subgroups of S4", ["divides 8, and is 1 mod 3", "allows 1, 4", "24 / 6 = 4"]),
        ("necklaces with 4 beads and 2 colours", ["Burnside", "24 / 4", "2^4"]),
        ("s r^3 s r in D5", ["s · r^3 = r^2 s"]),
        ("Z(D4)", ["s r^k = r^-k s", "k is 0 or 2"]),
        ("Z(Q8)", ["i · j = k, but j · i = -k"]),
        ("subgroups of D4", ["<r^d, r^i s>", "<r> = {I, r, r^2, r^3}"]),
    ],
)
def test_the_working_is_what_a_student_would_write(question, shown):
    assert [each for each in shown if each not in working(question)] == []


def test_the_conjugate_that_leaves_is_right_in_either_order():
    for compose in ("rtl", "ltr"):
        words = ask("Is <(12)> normal in S4?", compose).steps[-1].reason.split()
        g, h, result = words[3], words[7], words[14]
        assert ask(f"{g} * {h} * ({g})^-1", compose).value == result


def test_each_reason_is_for_an_operation():
    made_elsewhere = {
        "leaf",
        "map",
        "closed_set",
        "factor_by_factor",
        "the_one",
        "those",
        "examples",
        "for_each",
        "images_of",
    }
    assert set(REASONS) - {row.run.__name__.rstrip("_") for rows in ROWS.values() for row in rows} == made_elsewhere


def test_long_working_is_cut_and_says_so():
    steps = ask(" + ".join(f"|{k}|" for k in range(1, 40)) + " in Z60").steps
    assert (len(steps), steps[0].kind) == (limits.WORKING_STEPS + 1, "summary")
    assert ask("<2> in U(101)").steps[-1].lines[-1] == "…"


def test_a_notebook_shows_the_working_as_text():
    shown = ask("[Z12 : <4>]")._repr_html_()
    assert ("Lagrange" in shown, "&lt;4&gt;" in shown, "<4>" in shown) == (True, True, False)


@pytest.mark.parametrize(("order", "least", "adds_a_swap"), [(6, "7", True), (15, "8", False)])
def test_an_even_order_in_an_needs_a_further_swap(order, least, adds_a_swap):
    reply = ask(f"least n such that An has an element of order {order}")
    assert (reply.value, any("further 2-cycle" in line for line in reply.steps[0].lines)) == (least, adds_a_swap)


def test_a_product_in_a_question_is_traced_point_by_point():
    assert ask("order of (12)(23) in S4").steps[0].lines == ["1 → 1 → 2", "2 → 3 → 3", "3 → 2 → 1"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["question"])
def test_each_operation_has_its_value_and_its_reason(case):
    reply, lines = ask(case["question"]), case.get("lines", [])
    last = reply.steps[-1]
    assert (reply.value, last.reason) == (case.get("value", reply.value), case["reason"])
    assert (last.lines[: len(lines)], len(last.lines)) == (lines, len(lines) + case.get("more", 0))


def test_the_arithmetic_in_a_working_is_true():
    functions = {"gcd": math.gcd, "lcm": math.lcm, "φ": lambda n: sum(math.gcd(k, n) == 1 for k in range(n))}
    term = r"(?:\d+|(?:gcd|lcm|φ)\([\d, ]+\))"
    claims = [
        claim
        for case in CASES
        for claim in re.findall(rf"(?<![\w^] ·) ((?:{term} [/·] )*{term}) = (\d+)\b", working(case["question"]))
        if re.search("[/(]", claim[0])
    ]
    assert len(claims) > 50
    assert [each for each in claims if eval(each[0].replace("·", "*"), functions) != int(each[1])] == []


@pytest.mark.parametrize(
    ("question", "kinds"),
    [
        ("G = Z12; H = <4>; order of 2 + H in G/H", ["group", "set", "number"]),
        ("Is D4/Z(D4) cyclic?", ["group", "structure", "truth"]),
        ("f: Z4 -> Z2, 1 -> 1; |ker f|", ["map", "group", "number"]),
        ("Z2 x Z3", ["structure"]),
    ],
)
def test_the_steps_go_from_the_inside_out(question, kinds):
    assert [step.kind for step in ask(question).steps] == kinds


def test_a_list_of_just_as_many_lines_as_fit_is_not_cut():
    assert [ask(f"<{g}> in U({n})").steps[-1].lines[-1] for g, n in [(16, 101), (4, 53)]] == ["16^25 = 1", "…"]
