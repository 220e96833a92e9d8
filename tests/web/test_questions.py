"""Explain, check, solve and groups, as JSON."""

import math

import pytest

from permcalc import Group, Permutation, effort
from permcalc.features.groups.describe import DescribeQuery, describe
from permcalc.features.groups.given import read_group
from tests.support.samples import cycles_of_lengths, times


def test_explain(client):
    answer = client.answer("explain", expr="(1345)(234)", n=6)
    expected = {
        "result": "(135)(24)",
        "n": 6,
        "order": "6",
        "sign": -1,
        "cycle_type": [3, 2],
        "fixed_points": [6],
        "inversions": "7",
        "class_size": "120",
    }
    assert {key: answer[key] for key in expected} == expected
    assert answer["formats"]["one_line"] == "[3, 4, 5, 2, 1, 6]"


@pytest.mark.parametrize(("expr", "n"), [("(12)(7)", 7), ("[2,1,3,4]", 4), ("I", 1), ("(0 1 2)", 3)])
def test_n_defaults_to_the_points_written(client, expr, n):
    assert client.get("/api/explain", expr=expr, n="").json()["n"] == n


def test_explain_answers_past_the_limit_on_n(client):
    answer = client.answer("explain", expr="(1 999999999)")
    assert (answer["order"], answer["formats"]["gap"]) == ("2", "(1,999999999)")
    assert answer["fixed_points"] is answer["class_size"] is answer["formats"]["one_line"] is None


@pytest.mark.parametrize("path", ["explain", "roots"])
def test_n_must_hold_the_moved_points(client, path):
    parameters = {"expr": "(15)"} if path == "explain" else {"a": "(15)", "k": 1}
    assert client.refusal(path, n=4, **parameters)["field"] == "n"


@pytest.mark.parametrize(
    ("answer", "correct", "simplified", "mistake"),
    [
        ("(42)(513)(6)", True, True, None),
        ("(1345)(234)", True, False, None),
        ("[3,4,5,2,1]", True, False, None),
        ("(145)(23)", False, True, "other_order"),
        ("(153)(24)", False, True, "inverse"),
        ("(135)", False, True, "different"),
    ],
)
def test_check(client, answer, correct, simplified, mistake):
    marked = client.answer("check", expr="(1345)(234)", answer=answer)
    assert (marked["correct"], marked["simplified"], marked["mistake"]) == (correct, simplified, mistake)
    assert marked["astray"] == (
        {"point": 2, "expected": 4, "given": 2, "factors": ["(234)", "(1345)"], "trace": [2, 3, 4]}
        if mistake == "different"
        else None
    )


def test_the_other_order_is_named_before_the_inverse(client):
    assert client.answer("check", expr="(12)(23)", answer="(132)")["mistake"] == "other_order"


def test_solving(client):
    assert client.answer("roots", a="(123)", k=2, n=5)["result"]["items"] == ["(132)", "(132)(45)"]
    assert "odd number of 2-cycles" in client.answer("roots", a="(12)", k=2)["reason"]
    centraliser = client.answer("conjugators", a="I", b="I", n=1000)
    assert (centraliser["n"], centraliser["result"]["count"]) == (1000, str(math.factorial(1000)))


def test_a_small_group(client):
    answer = client.answer("group", generators=["(1234)", "(24)"])
    assert (answer["name"], answer["factorised"], answer["centre"]["items"]) == ("D4", "2^3", ["I", "(13)(24)"])
    assert sorted(answer["element_orders"]) == list("12222244")
    assert sorted(each["size"] for each in answer["classes"]) == list("11222")


def test_a_large_group_says_what_it_leaves_out(client):
    answer = client.answer("group", generators="rubik")
    assert (answer["derived_order"], answer["elements"]) == ("21626001637244928000", None)
    assert "50,000" in answer["omitted"][0]


def test_a_property_that_runs_out_of_time_does_not_lose_the_rest(monkeypatch):
    def too_slow(*_):
        raise effort.OutOfTime

    monkeypatch.setattr("permcalc.algebra.structure.derived_subgroup", too_slow)
    query = DescribeQuery(generators="M11")
    answer = describe(query, read_group(query))
    assert (answer.order, answer.primitive, answer.derived_order, answer.solvable) == ("7920", True, None, None)
    assert (answer.simple, len(answer.omitted)) == (None, 3)


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize(
    ("generators", "a"), [("(23)(45), (12345)", "(123)"), ("(12), (1 2 10)", "(2 10)"), ("C3", "I")]
)
def test_a_word_evaluates_to_its_element(client, generators, a, compose):
    word = client.answer("group/contains", generators=generators, a=a, compose=compose)["word"]
    assert client.answer("evaluate", expr=word, compose=compose)["result"] == a


@pytest.mark.parametrize(("compose", "left", "right"), [("rtl", "(123)", "(132)"), ("ltr", "(132)", "(123)")])
def test_cosets_of_a_transposition_in_s3(client, compose, left, right):
    answer = client.answer("group/cosets", generators="S3", subgroup="(12)", compose=compose)
    assert (answer["index"], answer["normal"]) == ("3", False)
    assert ["(13)", left] in answer["left"]
    assert ["(13)", right] in answer["right"]
    g, h = Permutation(answer["witness_g"]), Permutation(answer["witness_h"])
    assert str(times(g, h, g.inverse(), compose=compose)) == answer["witness"] != "(12)"


def test_named_generators_keep_their_names(client):
    generators = "r = (1234), s = (13)"
    assert client.answer("group/cosets", generators=generators, subgroup="r^2")["index"] == "4"
    assert client.answer("group/contains", generators=generators, a="r^5")["word"] == "r = (1234); r"


def test_a_stray_generator_is_named_and_marked(client):
    error = client.refusal("group/cosets", generators="A4", subgroup="(123), (12)")
    assert (error["field"], error["start"], error["end"]) == ("subgroup", 7, 11)
    assert "(12)" in error["message"]


def test_stabilizer(client):
    answer = client.answer("group/stabilizer", generators="M24", point=1)
    assert answer["order"] == str(Group(answer["generators"]).order()) == "10200960"


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
def test_the_table_is_row_times_column(client, compose):
    answer = client.answer("group/table", generators="A4", compose=compose)
    elements = list(map(Permutation, answer["elements"]))
    assert answer["table"] == [[elements.index(times(x, y, compose=compose)) for y in elements] for x in elements]


def test_cosets_too_long_to_write_are_left_out(client):
    answer = client.answer("group/cosets", generators=cycles_of_lengths([211, 43]), subgroup="I")
    assert (answer["index"], answer["left"]) == ("9073", None)
    assert "10,000,000" in answer["omitted"][0]
