import pytest

from permcalc.features.groups.page import TOPICS
from tests.support.html import Document

VIEWS = ["", *(topic.name for topic in TOPICS if topic.own_view)]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("generators", ["I", "Q8", "Z2 x S3", "(Ann Bob), (Bob Cy)", "S12", "Pocket"])
def test_every_view_of_every_kind_of_group(client, generators, view):
    for more in ({}, {"a": "I", "subgroup": "I", "other": "D4"}):
        response = client.get("/group", generators=generators, view=view, **more)
        assert (response.status_code, bool(Document(response)["order"].text)) == (200, True)


def test_each_node_of_the_lattice_opens_its_subgroup(client):
    page = Document(client.get("/group", generators="D4", view="subgroups"))
    links = [each.attributes["href"] for each in page.all("a") if each.attributes["href"].startswith("?")]
    texts = [Document(client.get(f"/group{link}")).text for link in links]
    assert (len(links), sum("It is normal" in text for text in texts)) == (10, 6)


def test_the_summary_puts_classes_first_and_normal_cosets_once(client):
    text = Document(client.get("/group", generators="D4", subgroup="r")).text
    assert text.index("5 conjugacy classes") < text.index("8 elements")
    assert ("dihedral" in text, "Right cosets" in text) == (True, False)


def test_displaced_readings_are_noted(client):
    assert "identity is I" in client.answer("group/cosets", generators="Q8", subgroup="i")["notes"][0]
    assert "identity is 0" in client.answer("group/contains", generators="Z6", a="1")["notes"][0]
    assert "Cubers" in client.answer("group/contains", generators="Rubik", a="R U")["notes"][0]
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
