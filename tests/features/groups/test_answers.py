"""The questions about a group, as JSON."""

import json
from urllib.parse import urlencode

import pytest

from permcalc import Group, Permutation, effort
from permcalc.features.groups.describe import DescribeQuery, describe
from permcalc.features.groups.given import given_group
from permcalc.web import jobs
from permcalc.web.site import ROUTES
from permcalc.web.submission import Submission
from tests.support.samples import cycles_of_lengths, times


def test_a_small_group(client):
    answer = client.answer("group", generators=["(1234)", "(24)"])
    assert (answer["name"], answer["factorised"], answer["centre"]["items"]) == ("D4", "2^3", ["I", "(13)(24)"])
    assert sorted(answer["element_orders"]) == list("12222244")
    assert sorted(each["size"] for each in answer["classes"]) == list("11222")


def test_a_large_group_says_what_it_leaves_out(client):
    answer = client.answer("group", generators="rubik")
    assert (answer["derived_order"], answer["elements"]) == ("21626001637244928000", None)
    assert "50,000" in answer["omitted"][0]


def test_a_property_that_runs_out_of_steps_does_not_lose_the_rest(monkeypatch):
    def too_slow(*_):
        raise effort.OutOfSteps

    monkeypatch.setattr("permcalc.algebra.kernel.closure.derived_subgroup", too_slow)
    query = DescribeQuery(generators="M11")
    answer = describe(query, given_group(query))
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


def test_displaced_readings_are_noted(client):
    assert "write i" in client.answer("group/cosets", generators="Q8", subgroup="I")["notes"][0]
    assert "identity is 0" in client.answer("group/contains", generators="Z6", a="1")["notes"][0]
    assert client.answer("group/contains", generators="Rubik", a="R U'", compose="ltr")["letters"] == "R U^-1"


@pytest.mark.parametrize("generators", ["(12), (1234)", "D4"])
def test_the_names_in_a_word_can_be_typed_back(client, generators):
    answer = client.answer("group/contains", generators=generators, a="(14)(23)")
    for word in (answer["letters"], answer["word"].rpartition(";")[2]):
        assert client.answer("group/contains", generators=generators, a=word)["a"] == "(14)(23)"


def test_fixed_points_are_left_out_unless_n_is_given(client):
    assert "fixed points are left out" in client.answer("group", generators="(135)")["notes"][0]
    answer = client.answer("group", generators="(135)", n=5)
    assert (answer["orbits"], answer["transitive"]) == ([[1, 3, 5], [2], [4]], False)


def test_a_quotients_table_multiplies_its_cosets(client):
    answer = client.answer("group/quotient", generators="Z12", subgroup="4")
    residues = [0, *(int(label.split()[0]) for label in answer["labels"][1:])]
    assert [[residues[cell] for cell in row] for row in answer["table"]] == [
        [(x + y) % 4 for y in residues] for x in residues
    ]


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize(("generators", "subgroup"), [("S4", "V4"), ("D6", "r^3"), ("Q8", "I")])
def test_a_quotients_table_is_row_times_column(client, generators, subgroup, compose):
    answer = client.answer("group/quotient", generators=generators, subgroup=subgroup, compose=compose)
    cosets = [set(map(Permutation, each)) for each in answer["cosets"]]
    products = [[{times(x, y, compose=compose) for x in xs for y in ys} for ys in cosets] for xs in cosets]
    assert [[cosets[cell] for cell in row] for row in answer["table"]] == products
    group = Group(generators, compose=compose)
    for label, coset in zip(answer["labels"][1:], cosets[1:], strict=True):
        assert group.element(label.removesuffix(" H")) in coset


def test_sylows_arithmetic(client):
    two, three = client.answer("group/sylow", generators="S4")["primes"]
    assert (two["order"], two["count"], two["name"], three["count"]) == ("8", "3", "D4", "4")
    assert three["reason"] == (
        "The order is 24 = 3 · 8. The count is 1 mod 3 and divides 8, so it is 1 or 4. Here it is 4."
    )


@pytest.mark.parametrize(
    ("generators", "labels"),
    [
        ("D3", ["I", "r", "r^2", "s", "r s", "r^2 s"]),
        ("Q8", ["1", "-1", "i", "-i", "j", "-j", "k", "-k"]),
        ("Z12", list(map(str, range(12)))),
        ("Z2 x Z2", ["(0, 0)", "(0, 1)", "(1, 0)", "(1, 1)"]),
    ],
)
def test_a_table_is_arranged_as_in_a_book(client, generators, labels):
    answer = client.answer("group/table", generators=generators)
    assert [answer["labels"][at] for at in answer["arrangement"]] == labels


@pytest.mark.parametrize(
    ("items", "order"),
    [
        (["S4", "(56)"], 48),
        (["(56)", "Z/4Z"], 8),
        (["S4, (56)"], 48),
        (["<(12), (34)>", "Group((5,6))"], 8),
        (["r = (1234)", "s = (13)", "r s"], 8),
        (["[(1,2),(3,4)]", "1 2 3\n1 2 3"], 2),
    ],
)
def test_a_json_list_holds_what_a_text_may(client, items, order):
    assert client.answer("group/order", generators=items)["order"] == str(order)


def test_a_mistake_in_a_json_list_names_its_item(client):
    error = client.refusal("group/order", generators=["S4", "(5 6 5)"])
    assert (error["message"][:7], error["start"], error["end"]) == ("Item 2:", 5, 6)


def test_a_group_with_fixed_points_is_not_primitive(client):
    assert [client.answer("group", generators="S3", n=n)["primitive"] for n in (3, 5)] == [True, False]


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
def test_a_conjugator_multiplies_out_in_the_chosen_order(client, compose):
    asked = {"a": "(1 2 3 4 5 6 7 8 9 10 11)", "b": "(2 1 4 3 5 6 7 8 9 10 11)", "compose": compose}
    g = client.answer("group/conjugator", generators="A11", **asked)["conjugator"]
    product = client.answer("evaluate", expr=f"g = {g}; g a g^-1", a=asked["a"], compose=compose)["result"]
    assert Permutation(product) == Permutation(asked["b"])


def test_a_class_of_the_symmetric_group_splits_in_the_alternating(client):
    asked = {"a": "(1 2 3 4 5 6 7 8 9 10 11)", "b": "(2 1 3 4 5 6 7 8 9 10 11)"}
    assert client.answer("group/conjugator", generators="A11", **asked)["result"] is False
    assert "is not conjugate" in client.get("/group", generators="A11", view="centralizer", **asked).text
    assert "is conjugate" in client.get("/group", generators="S11", view="centralizer", **asked).text


def test_intersections(client):
    assert client.answer("group/intersection", generators="Z24", subgroup="4", other="6")["labels"] == ["12"]
    assert client.answer("group/intersection", generators="M12", other="S11")["order"] == "7920"
    assert client.answer("group/intersection", generators="(12), (13)", other="(34), (45)")["order"] == "1"


@pytest.mark.parametrize(
    ("route", "slow", "words"),
    [
        ("sylow", "sylow_count", "the number of Sylow 2-subgroups"),
        ("sylow", "sylow", "a Sylow 11-subgroup"),
        ("sylow", "name", "the name of the subgroup of order 64"),
        ("series", "derived_series", "the derived series"),
        ("series", "name", "the name of the subgroup of order 1"),
        ("normalizer", "conjugates", "the conjugates"),
        ("normalizer", "name", "the name of the subgroup of order 55"),
    ],
)
def test_a_part_that_runs_out_of_steps_has_its_sentence(monkeypatch, route, slow, words):
    def too_slow(*_, **__):
        raise effort.OutOfSteps

    monkeypatch.setattr(Group, slow, too_slow)
    asked = {"generators": "M12"} | ({"subgroup": "(1 2 3 4 5 6 7 8 9 10 11)"} if route == "normalizer" else {})
    reply = jobs.run(ROUTES[f"api_group_{route}"], Submission("", urlencode(asked).encode()))
    assert f"Not known, because it takes too much work: {words}." in json.loads(reply.body)["omitted"]


def test_a_large_subgroup_is_named():
    reply = jobs.run(ROUTES["api_group_intersection"], Submission("", b"generators=M12&other=A11"))
    assert (json.loads(reply.body)["name"], json.loads(reply.body)["omitted"]) == ("M11", [])
