from collections import Counter

import pytest

from permcalc import ask
from permcalc.teaching.practice.codes import code_of, read_code
from permcalc.teaching.practice.groups import TOPICS
from permcalc.teaching.practice.sheets import DEFAULT_TOPICS, Sheet, read_topics
from tests.support.html import Document


@pytest.mark.parametrize("topic", TOPICS)
def test_questions_are_small_and_plain_and_a_variant_is_as_hard(topic):
    sheet, differ = Sheet("s", (topic,)), 0
    for number in range(1, 49):
        common, own = sheet.exercise(number), sheet.exercise(number, "ann")
        compose = ("rtl", "ltr")[number % 2]
        ours, theirs = ask(common.expr, compose), ask(own.prompt, compose)
        assert (ours.kind, ours.order, ours.count, ours.name) == (theirs.kind, theirs.order, theirs.count, theirs.name)
        assert ours.value == theirs.value or ours.kind not in ("number", "truth")
        assert (ours.notes, 1 < (ours.order or ours.count or 2) <= 8) == ([], True), common.expr
        assert ask(own.expr, compose, answer=own.answer(compose)).verdict == "right"
        assert ask(own.expr, compose, answer=own.expr).verdict == "unsimplified"
        differ += own.expr != common.expr
    assert differ >= 16


@pytest.mark.parametrize("topic", TOPICS)
def test_a_short_sheet_repeats_no_question(topic):
    for seed in "abcdefgh":
        sheet = Sheet(seed, (topic,))
        questions = [sheet.exercise(number).expr for number in range(1, 11)]
        assert len(set(questions)) == 10
        assert Sheet(seed, (topic,)).exercise(9).expr == questions[8]


def test_about_half_of_the_subgroups_are_normal_in_several_families():
    exercises = [Sheet("s", ("normality",)).exercise(number) for number in range(1, 201)]
    assert 80 <= Counter(each.answer("rtl") for each in exercises)["true"] <= 120
    assert {each.expr.rpartition(" in ")[2][0] for each in exercises} == set("SADQ")


def test_the_default_topics_stay_those_on_permutations():
    assert read_topics("") == read_topics("all") == DEFAULT_TOPICS
    assert read_topics("order, colourings") == ("order", "colorings")
    assert read_topics("groups") == tuple(TOPICS)


def test_a_code_holds_the_topics_about_groups():
    sheet = Sheet("week 7", ("sign", "cosets", "colorings"), 20, 100, "ltr")
    assert read_code(code_of(sheet, 100)) == sheet


def test_one_question_at_a_time(client):
    asked = {"seed": 5, "number": 1, "topics": "element_orders"}
    key = client.answer("practice", seed=5, topics="element_orders", key=True)["questions"][0]
    assert "Correct" in Document(client.get("/practice", **asked, answer=key["answer"]))["verdict"].text
    page = Document(client.get("/practice", **asked, answer="1", show="working"))
    assert f"Answer: {key['answer']}" in page["working"].text
    ticked = [each.attributes["value"] for each in page.all("input") if "checked" in each.attributes]
    assert ticked == ["element_orders", "rtl"]


def test_a_sheet_says_which_group_dn_is(client):
    options = {"seed": 1, "topics": "normality", "count": 10}
    assert "order 2n" in client.answer("practice", **options)["notes"][0]
    assert "order 2n" in Document(client.get("/practice", **options)).text


def test_the_name_for_all_topics_about_groups_ticks_each(client):
    page = Document(client.get("/practice", seed=5, number=1, topics="groups"))
    assert [each.attributes["value"] for each in page.all("input") if "checked" in each.attributes] == [*TOPICS, "rtl"]
