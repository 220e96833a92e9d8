"""A subgroup or a map that is given as in a question."""

import pytest

KLEIN = "* e a b c\ne e a b c\na a e c b\nb b c e a\nc c b a e"


@pytest.mark.parametrize(
    ("generators", "subgroup", "index"),
    [
        ("D4", "Z(D4)", 4),
        ("D4", "Z(G)", 4),
        ("S4", "G'", 2),
        ("S4", "C((12))", 6),
        ("D6", "<r> ∩ <r^2, s>", 4),
        ("(12), (1234)", "N(<b>)", 3),
        ("S4", "Stab(1)", 4),
        ("S4", "a Sylow 2-subgroup", 3),
        (KLEIN, "Z(G)", 1),
        ("S4", "C(123)", 8),
        ("D4", "<r^2><s>", 2),
    ],
)
def test_a_subgroup_may_be_given_as_in_a_question(client, generators, subgroup, index):
    assert client.answer("group/cosets", generators=generators, subgroup=subgroup)["index"] == str(index)


@pytest.mark.parametrize(("generators", "subgroup"), [("Z4 x Z2", "Z(D4)"), ("D4", "order of r"), ("A4", "Z(Q8)")])
def test_what_is_no_subgroup_of_this_group_is_refused(client, generators, subgroup):
    assert client.refusal("group/cosets", generators=generators, subgroup=subgroup)["field"] == "subgroup"


@pytest.mark.parametrize(
    ("source", "target", "images", "kernel"),
    [
        ("Z12", "Z12", "x -> 3x", "3"),
        ("Z12", "Z12", "x -> -x", "1"),
        ("Z12", "Z4", "f(n) = n", "3"),
        ("Z4 x Z4", "Z4", "(x, y) -> x + y", "4"),
        ("Z12", "Z12", "x -> x + 1", None),
        ("S3", "S3", "x -> x^-1", None),
        ("U(7)", "U(7)", "a -> a^2", "2"),
        ("Z2 x Z4", "Z4", "(a, b) -> b", "2"),
        ("Z6", "Z6", "a -> 2a", "2"),
        ("Z6", "Z6", "a -> 3", "3"),
    ],
)
def test_a_map_may_be_a_formula(client, source, target, images, kernel):
    answer = client.answer("group/homomorphism", generators=source, other=target, images=images)
    assert (answer["result"], (answer["kernel"] or {}).get("order")) == (bool(kernel), kernel)


@pytest.mark.parametrize(
    ("route", "asked", "code"),
    [
        ("homomorphism", {"generators": "Z6", "other": "Z6", "images": "f(a) = a + 1"}, "ambiguous"),
        ("cosets", {"generators": "Z12", "subgroup": "C(3)"}, "ambiguous"),
        ("cosets", {"generators": "S4", "subgroup": "Stab(12)"}, "bad_point"),
        ("cosets", {"generators": "D4", "subgroup": "N(s)"}, "wrong_kind"),
        ("stabilizer", {"generators": "Z300", "point": 0}, "limit_exceeded"),
        ("order", {"generators": "0 1 0\n0 0 1\n1 0 0"}, "ambiguous"),
    ],
)
def test_a_refusal_names_the_cause(client, route, asked, code):
    assert client.refusal(f"group/{route}", **asked)["code"] == code
