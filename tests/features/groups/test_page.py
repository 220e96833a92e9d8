import re
from itertools import takewhile
from urllib.parse import parse_qsl, urlsplit

import pytest

from permcalc import Group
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


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
def test_the_table_on_the_page_is_the_books(client, compose):
    page = Document(client.get("/group", generators="Q8", view="table", compose=compose))
    rows = [each.text for each in page.all("td")]
    assert rows[16:24] == ["i", "-i", "-1", "1", "k", "-k", "-j", "j"]


@pytest.mark.parametrize(
    ("parameters", "sentence"),
    [
        ({"generators": "S4"}, "It is not abelian, but solvable."),
        ({"generators": "Q8"}, "It is not abelian, but nilpotent."),
        ({"generators": "A5"}, "It is simple, and not abelian."),
        ({"generators": "Z"}, "Z, of infinite order"),
        ({"generators": "Z", "subgroup": "3Z"}, "H, which is isomorphic to Z, has infinite order and index 3."),
        ({"generators": "Z x Z", "subgroup": "<(2,4)>", "view": "quotient"}, "G/H is C2 × Z, of infinite order."),
        ({"generators": "S3", "subgroup": "(12)"}, "has order 2 and index 3. It is not normal"),
        (
            {"generators": "S3", "subgroup": "(12)"},
            "Left cosets gH H = {I, (12)}(13)H = {(13), (123)}(23)H = {(23), (132)}",
        ),
        (
            {"generators": "S3", "subgroup": "(12)"},
            "Right cosets Hg H = {I, (12)}H(13) = {(13), (132)}H(23) = {(23), (123)}",
        ),
        (
            {"generators": "S3", "subgroup": "(12)"},
            "Double cosets HgH H = {I, (12)}H(13)H = {(13), (23), (123), (132)}",
        ),
        ({"generators": "A4", "a": "(12)"}, "(12) is not in the group"),
        ({"generators": "S4", "point": 1}, "order 6: the group's order divided by 4"),
        ({"generators": "S4", "view": "subgroups"}, "30 subgroups in 11 conjugacy classes; 4 are normal."),
        ({"generators": "S4", "view": "quotient", "subgroup": "V4"}, "G/H is S3, of order 6."),
        ({"generators": "S4", "view": "normalizer", "subgroup": "(123)"}, "Its index is 4"),
        ({"generators": "S4", "view": "centralizer", "a": "(12)"}, "Its index is 6"),
        ({"generators": "S5", "view": "series"}, "so the group is not solvable."),
        ({"generators": "Q8", "view": "automorphisms"}, "number 4, the index of the centre, so the outer"),
        ({"generators": "D4", "other": "Q8"}, "are not isomorphic"),
    ],
)
def test_each_view_states_its_result(client, parameters, sentence):
    assert sentence in Document(client.get("/group", **parameters)).text


def text_of(client, **parameters):
    return Document(client.get("/group", **parameters)).text


def fields_of(page):
    named = [each.attributes for each in page.elements if each.tag in ("input", "textarea")]
    return {each["name"] for each in named if each.get("type", "text") == "text"}


@pytest.mark.parametrize(
    ("view", "fields"),
    [
        ("", {"a", "subgroup", "point", "n", "expr"}),
        *((view, set()) for view in ("graph", "subgroups", "series", "automorphisms")),
        *((view, {"subgroup"}) for view in ("table", "quotient", "normalizer")),
        ("sylow", {"p"}),
        ("centralizer", {"a", "b", "subgroup"}),
        ("isomorphism", {"other"}),
    ],
)
def test_each_view_holds_only_the_fields_that_it_uses(client, view, fields):
    assert fields_of(Document(client.get("/group", generators="D4", view=view))) == {"generators", *fields}


def test_a_tab_carries_only_what_its_view_uses(client):
    page = Document(client.get("/group", generators="S4", a="(12)", subgroup="V4", point=1))

    def carried(page, title):
        return set(dict(parse_qsl(urlsplit(page.link(title)).query))) - {"generators", "view"}

    assert [carried(page, each) for each in ("Conjugation", "Subgroups", "Maps")] == [
        {"a", "subgroup"},
        {"subgroup"},
        set(),
    ]
    page = Document(client.get(page.link("Subgroups")))
    assert [carried(page, each) for each in ("Quotient", "Series")] == [{"subgroup"}, set()]


def test_five_tabs_lead_to_every_view(client):
    def views(page, bar):
        after = page.elements[page.elements.index(page.all("nav")[bar]) + 1 :]
        inside = takewhile(lambda each: each.tag == "a", after)
        return [dict(parse_qsl(urlsplit(each.attributes["href"]).query)).get("view", "") for each in inside]

    tabs = views(Document(client.get("/group", generators="D4")), 1)
    under = [view for tab in tabs[1:] for view in views(Document(client.get("/group", generators="D4", view=tab)), 2)]
    assert (len(tabs), sorted(["", *under])) == (5, sorted(VIEWS))


@pytest.mark.parametrize(
    ("generators", "question", "value"),
    [
        ("Q8", "Find the order of i.", "4"),
        ("(12), (1234)", "Find Z(G).", "{I}"),
        ("(1 2 3)\n(1 10)", "Find |G|.", "24"),
        ("r = (1234), s = (13)", "Find the order of r s.", "2"),
        ("I", "Find |G|.", "1"),
        ("Z4 x Z6", "Find the order of (1, 1).", "12"),
        ("<a, b | a^3, b^2, (ab)^2>", "Find the order of a b.", "2"),
        ("S4/V4", "Is G abelian?", "false"),
        ("cube", "Find |G|.", "24"),
        ("<r^2, s> in D4", "Find |G|.", "4"),
        ("<[[1,1],[0,1]]> mod 5", "Find |G|.", "5"),
        ("Rubik", "Find the order of R U.", "105"),
    ],
)
def test_the_box_starts_a_question_about_this_group(client, generators, question, value):
    start = Document(client.get("/group", generators=generators))["expr"].attributes["value"]
    assert client.answer("ask", question=start + question)["value"] == value


def test_a_table_is_told_that_it_is_a_groups(client):
    assert "This table is a group’s" in text_of(client, generators="* e a\ne e a\na a e")


@pytest.mark.parametrize(("generators", "shown"), [("Q8", False), ("SL(2,3)", False), ("D4", True), ("cube", True)])
def test_points_show_only_where_they_are_the_users_or_a_shapes(client, generators, shown):
    assert ("Orbits" in text_of(client, generators=generators).partition("As permutations")[0]) == shown


def test_a_lattice_has_the_groups_own_name_at_its_head_and_its_identity_at_its_foot(client):
    for page in (
        client.get("/group", generators="Z24", view="subgroups"),
        client.get("/explain", expr="lattice of Z24"),
    ):
        assert {"Z24", "{0}"} <= {each.text for each in Document(page).all("text")}


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        (
            {"generators": "Z24", "a": "9"},
            "9 is in the group Z24. Order8 Inverse15 Multiples9, 18, 3, 12, 21, 6, 15, 0",
        ),
        ({"generators": "D4", "a": "r"}, "Inverser^3 Powersr, r^2, r^3, I"),
        ({"generators": "Z12", "subgroup": "4"}, "g + H H = {0, 4, 8}1 + H = {1, 5, 9}2 + H = {2, 6, 10}3 + H"),
        ({"generators": "D4", "subgroup": "s"}, "with g = r and h = s in H, the conjugate g h g⁻¹ = r^2 s is outside"),
        ({"generators": "D4", "subgroup": "s", "view": "quotient"}, "with g = r and h = s in it"),
        ({"generators": "D4"}, "Centre⟨r^2⟩ = {I, r^2}"),
        (
            {"generators": "Z24", "view": "centralizer", "a": "9"},
            "In Z24, what commutes with 9 is ⟨1⟩, the whole group.",
        ),
        ({"generators": "Z24", "view": "normalizer", "subgroup": "8"}, "of H = ⟨8⟩ is ⟨1⟩"),
        ({"generators": "Q8", "view": "centralizer", "a": "i"}, "conjugacy class: {i, -i}"),
        (
            {"generators": "S4", "view": "centralizer", "a": "(12)", "subgroup": "(34)"},
            "and also with all of H = ⟨(34)⟩",
        ),
        ({"generators": "D4", "view": "normalizer", "subgroup": "s"}, "⟨s⟩ = {I, s}⟨r^2 s⟩ = {I, r^2 s}"),
        ({"generators": "S3", "view": "sylow", "p": 2}, "⟨(12)⟩ = {I, (12)}⟨(13)⟩ = {I, (13)}⟨(23)⟩ = {I, (23)}"),
        ({"generators": "Z8", "view": "sylow"}, "The order is a power of 2"),
        ({"generators": "Z6", "view": "quotient", "subgroup": "3"}, "+H1 + H2 + H HH1 + H2 + H"),
        ({"generators": "S3 x Z2"}, "S3 × Z2, isomorphic to D6, of order 12"),
        ({"generators": "cube"}, "cube, isomorphic to S4, of order 24"),
        ({"generators": "Z2 x Z4"}, "Z2 × Z4, of order 8"),
        ({"generators": "Z4 x Z2 x Z2 x Z2", "view": "table"}, "g₁ = (0, 0, 0, 0)g₂ = (0, 0, 0, 1)"),
        ({"generators": "Pocket", "a": "R U R' U'", "compose": "ltr"}, "As turnsR U R' U' "),
        ({"generators": "Pocket", "a": "R U2 R' U'", "compose": "rtl"}, "As turnsR U2 R' U' "),
        ({"generators": "Pocket", "a": "R U2", "compose": "ltr"}, "Undone byU2 R'"),
        ({"generators": "Pocket", "subgroup": "R2, U2"}, "⟨R2, U2⟩"),
    ],
)
def test_answers_use_the_groups_own_names(client, parameters, words):
    assert words in text_of(client, **parameters)


@pytest.mark.parametrize(
    ("generators", "listed"),
    [
        ("D3", ["I", "r", "r^2", "s", "r s", "r^2 s"]),
        ("Z6", list("012345")),
        ("U(20)", ["1", "3", "7", "9", "11", "13", "17", "19"]),
        ("Q8", ["1", "-1", "i", "-i", "j", "-j", "k", "-k"]),
        ("S3 x Z2", ["(I, 0)", "(I, 1)", "((12), 0)"]),
        ("Dic3", ["I", "a", "a^2"]),
    ],
)
def test_elements_stand_in_a_books_order(client, generators, listed):
    summary, table = (Document(client.get("/group", generators=generators, view=view)) for view in ("", "table"))
    names = [each.text for each in summary.all("td") if each.attributes.get("class") == "name"]
    assert names[: len(listed)] == [each.text for each in table.all("td")][: len(listed)] == listed


def test_residues_fold_their_cycles_away_and_abelian_groups_drop_what_is_trivial(client):
    page = Document(client.get("/group", generators="U(8)"))
    shown = page.text.partition("As permutations")[0]
    assert not any(words in shown for words in ("Orbits", "Transitive", "Cycles", "Class equation", "conjugacy"))
    assert "Transitive" in page["as-permutations"].text
    assert text_of(client, generators="Z12", view="subgroups").partition("LaTeX")[0].count("normal") == 2


def test_each_normal_subgroup_has_its_quotient_and_a_small_lattice_its_generators(client):
    page = Document(client.get("/group", generators="S4", view="subgroups"))
    quotients = [each.text for each in page.all("td") if each.attributes.get("data-label") == "Quotient"]
    assert list(filter(None, quotients)) == ["S4", "S3", "C2", "C1"]
    assert sum(each.text.startswith("⟨") for each in page.all("text")) == 28


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize(
    "generators", ["Z12", "U(15)", "Q8", "D4", "Z2 x Z4", "S3 x Z2", "SL(2,3)", "Dic3", "(1 10), (2 3)"]
)
def test_each_subgroups_link_reads_back_without_a_note(client, generators, compose):
    page = Document(client.get("/group", generators=generators, view="subgroups", compose=compose))
    links = [dict(parse_qsl(urlsplit(each.attributes["href"]).query)) for each in page.all("a")]
    texts = {each["subgroup"] for each in links if "subgroup" in each}
    group = Group(generators, compose=compose)
    assert {group.subgroup(text) for text in texts} == set(group.subgroups())
    for text in texts - {"<1>"}:  # Z12 reminds that its identity is 0.
        assert client.answer("group/cosets", generators=generators, subgroup=text, compose=compose)["notes"] == []


@pytest.mark.parametrize(
    "generators",
    ["".join(f"({n} {n + 1} {n + 2})" for n in range(1, 250, 3)), f"({' '.join(map(str, range(1, 200)))})"],
)
def test_long_generators_are_cut_between_cycles_or_else_between_points(client, generators):
    text = Document(client.get("/group", generators=generators, view="contains", a="(1 2)")).text
    shown = re.search("⟨(.*?)⟩", text.partition("Summary")[2])[1]
    assert re.fullmatch(r"(\([0-9 ]+\))+ …|\([0-9 ]+ …\)", shown)
    assert set(re.findall("[0-9]+", shown)) == set(map(str, range(1, len(re.findall("[0-9]+", shown)) + 1)))


@pytest.mark.parametrize("name", ["C7 ⋊ C3", "C3 ⋊_V4 D4", "C5 :2 C4"])
def test_a_semidirect_product_is_named_and_can_be_asked_about(client, name):
    page = Document(client.get("/group", generators=name))
    assert "⋊" in next(each.text for each in page.all("p") if each.attributes.get("class") == "equation")
    assert client.answer("ask", question=f"{page.typed('expr')}What is the order of G?")["value"] == page["order"].text
