"""JSON, Python and pages list members alike, as a book does."""

import pytest

from permcalc import Group
from tests.support.html import Document


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("Z6", "0, 1, 2, 3, 4, 5"),
        ("U(12)", "1, 5, 7, 11"),
        ("D3", "I, r, r^2, s, r s, r^2 s"),
        ("Z2 x Z2", "(0, 0), (0, 1), (1, 0), (1, 1)"),
    ],
)
def test_every_list_is_in_a_books_order(client, name, labels):
    group = Group(name)
    assert ", ".join(map(group.label, group)) == labels
    for route, more in [("group", {}), ("group/table", {}), ("group/cosets", {"subgroup": "I"})]:
        assert ", ".join(client.answer(route, generators=name, **more)["labels"]) == labels
    assert ", ".join(client.answer("group/action", generators=name, on="conjugation")["objects"]) == labels


def test_cosets_go_by_their_first_members(client):
    expected = ["H", "1 + H", "2 + H", "3 + H"]
    assert client.answer("group/quotient", generators="Z12", subgroup="4")["labels"] == expected
    assert client.answer("group/action", generators="Z12", on="cosets", subgroup="4")["objects"] == expected


def test_zn_acts_on_its_residues(client):
    answer = client.answer("group/action", generators="Z24", set="{0, 12}")
    assert (answer["objects"], answer["set_stabilizer"]["labels"]) == (list(map(str, range(24))), ["12"])
    assert client.answer("group/stabilizer", generators="Z4", point=0)["orbit"] == [0, 1, 2, 3]
    assert client.answer("group/action", generators="Z3", on="pairs")["objects"] == ["{0, 1}", "{0, 2}", "{1, 2}"]
    assert client.answer("group", generators="<2> in Z4", n=4)["orbits"] == [[0, 2], [1, 3]]
    assert "⟨12⟩" in Document(client.get("/count", generators="Z24", set="0, 12")).text


def test_a_solids_sides_are_its_faces_and_a_polygons_its_edges():
    assert Group("cube").count_colorings(2, on="sides") == 10
    assert Group("D4").action("sides").labels() == ["{1, 2}", "{2, 3}", "{3, 4}", "{1, 4}"]


def test_acting_on_itself_must_say_how(client):
    assert client.refusal("group/action", generators="S3", on="itself")["code"] == "ambiguous"
    assert client.answer("group/action", generators="S3", on="itself by conjugation")["kernel_order"] == "1"
