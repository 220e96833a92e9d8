import re

import pytest

from permcalc import Group, Permutation
from tests.support.html import Document


def test_each_classic_is_one_click_and_is_drawn(client):
    start = Document(client.get("/count"))
    expected = {
        "a necklace": 14,
        "a bracelet": 39,
        "a 3×3 board": 102,
        "a cube’s faces": 57,
        "graphs on 5 vertices": 34,
    }
    for label, count in (expected | {"Boolean functions of 3 inputs": 80}).items():
        page = Document(client.get(start.link(label)))
        assert (page["count"].text, len(page.all("svg"))) == (str(count), count)


def test_an_action(client):
    answer = client.answer("group/action", generators="D4", on="diagonals", set="{1, 2}")
    assert (answer["objects"], answer["generators"]) == (["{1, 3}", "{2, 4}"], ["(12)", "I"])
    assert (answer["stabilizers"][0]["equation"], answer["set_stabilizer"]["order"]) == ("2 · 4 = 8", "2")
    assert "2 · 4 = 8" in Document(client.get("/count", generators="D4", on="diagonals")).text


@pytest.mark.parametrize(
    ("shape", "size", "count"),
    [("necklace", 6, 14), ("bracelet", 6, 13), ("board", 3, 102), ("turned board", 3, 140), ("graphs", 4, 11)],
)
def test_each_shape_has_its_own_group(client, shape, size, count):
    # From the OEIS: A000031, A000029, A054247, A047937 and A000088.
    assert Document(client.get("/count", shape=shape, size=size, colors=2))["count"].text == str(count)


@pytest.mark.parametrize(("compose", "side"), [("rtl", "left_cosets"), ("ltr", "right_cosets")])
def test_cosets_are_named_on_the_side_that_the_group_acts_on(client, compose, side):
    first, *others = client.answer("group/action", generators="S3", on="cosets", subgroup="(12)", compose=compose)[
        "objects"
    ]
    pattern = r"(.+) H" if side == "left_cosets" else r"H (.+)"
    members = [Permutation(re.fullmatch(pattern, each)[1]) for each in others]
    cosets = getattr(Group("S3", compose=compose), side)("(12)")
    assert (first, sorted(at for each in members for at, coset in enumerate(cosets) if each in coset)) == ("H", [1, 2])


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        (
            {"generators": "cube", "on": "faces", "colors": 3},
            "57 colourings of the 6 faces with 3 colours, up to the 24",
        ),
        ({"generators": "cube", "on": "its faces", "counts": "2,4"}, "with 2 colours, used 2, 4 times"),
        ({"shape": "necklace", "size": 6, "colors": 2}, "a necklace is not flipped"),
        ({"generators": "C4", "on": "a 3x3 board", "colors": 2}, "the 9 cells of a square board"),
        ({"generators": "bracelet 9", "colors": 3}, "Pictures stop at 250 colourings"),
        ({"generators": "D4", "on": "by conjugation"}, "{r, r^3}of r: ⟨r⟩"),
        ({"generators": "Z6", "on": "cosets", "subgroup": "3"}, "(H → 1 + H → 2 + H)"),
        ({"generators": "D3", "on": "the cosets of H", "subgroup": "s"}, "The objects Hr Hr^2 H"),
        ({"generators": "D3", "on": "cosets", "subgroup": "s", "compose": "ltr"}, "The objects HH rH r^2"),
        ({"generators": "D4", "on": "diagonals"}, "{{1, 3}, {2, 4}}"),
    ],
)
def test_the_page_restates_the_question_in_the_groups_names(client, parameters, words):
    assert words in Document(client.get("/count", **parameters)).text


def test_a_bracelet_is_not_said_to_stay_unflipped(client):
    assert "not flipped" not in client.get("/count", generators="bracelet 6", colors=2).text


def test_units_act_on_the_units_alone(client):
    assert client.answer("group/action", generators="U(10)")["objects"] == ["1", "3", "7", "9"]
    # The identity fixes 2⁴ colourings, and each of the three others has two cycles.
    assert client.answer("group/colorings", generators="U(8)", colors=2)["count"] == str((16 + 3 * 4) // 4)
    assert "2 is not one" in client.answer("group/stabilizer", generators="U(10)", point=2)["notes"][0]


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"generators": "Z6"}, "(0 → 1 → 2 → 3 → 4 → 5)"),
        ({"generators": "D5", "on": "left cosets", "subgroup": "s"}, "5 cosets"),
        ({"generators": "D5", "on": "right cosets", "subgroup": "s"}, "acts on the left cosets"),
        ({"generators": "V4", "on": "itself by left multiplication"}, "with I as the subgroup"),
        ({"generators": "cube", "on": "faces", "subgroup": "4", "colors": 3}, "57 colourings"),
    ],
)
def test_objects_are_taken_as_a_student_words_them(client, parameters, words):
    assert words in Document(client.get("/count", **parameters)).text
