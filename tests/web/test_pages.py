import re
from xml.etree import ElementTree

import pytest

from tests.support.html import Document
from tests.support.samples import PRIMES, cycle, cycles_of_lengths

PAIR = {"aText": "(1236)(45)", "bText": "(123)(457)"}


def test_the_first_load_is_an_empty_form(client):
    page = Document(client.get("/"))
    assert (page.all("title")[0].text, page.all("h1")[0].text) == ("Permutations", "Multiplying Permutations")
    assert (len(page.all("tr")), len(page.all("td"))) == (3, 9)
    assert page.typed("aText") == page["powersA"].text == ""
    assert Document(client.get(page.link("(12) and (23)")))["productAB"].text == "(123)"


def test_post_get_and_the_offered_links_agree(client):
    posted = client.post("/", data=PAIR)
    page = Document(posted)
    assert page["powersB"].text == "(123)(457)\n(132)(475)\nI"
    assert posted.text == client.get("/", **PAIR).text == client.get(page.link("Link to this result")).text
    assert client.get(page.link("JSON")).json()["ab"] == page["productAB"].text == "(1326)(57)"


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
def test_every_result_links_to_its_own_working(client, compose):
    page = Document(client.get("/", compose=compose, **PAIR))
    assert f"{'b' if compose == 'rtl' else 'a'} acts first" in page.text
    results = [each.text for each in page.elements if "data-copy" in each.attributes]
    workings = [
        Document(client.get(link.attributes["href"]))
        for link in page.all("a")
        if link.attributes.get("class") == "working"
    ]
    assert [each["result"].text for each in workings] == results != []
    assert Document(client.get(page.link("The group ⟨a, b⟩")))["order"].text == "24"  # from GAP


def test_both_mistakes_are_shown_and_kept(client):
    response = client.post("/", data={"aText": "(121)", "bText": "1 2 3\n2 3"})
    page = Document(response)
    assert response.status_code == 422
    assert (page.typed("aText"), page.typed("bText")) == ("(121)", "1 2 3\n2 3")
    assert "appears twice" in page["aText-refusal"].text
    assert "differ in length" in page["bText-refusal"].text
    assert [mark.text for mark in page.all("mark")] == ["1", "3"]


def test_read_as_and_notes(client):
    text = Document(client.get("/", a="231", b="(12)")).text
    assert text.count("read as") == 1
    assert "list of images" in text


@pytest.mark.parametrize("query", ["a=(12)&compose=up", "a=(12)&b=I&b=I", "a=(12)&b=I&bText=I"])
def test_a_bad_parameter_keeps_the_input(client, query):
    response = client.get(f"/?{query}")
    assert (response.status_code, Document(response).typed("aText")) == (422, "(12)")


def test_a_cut_list_says_so(client):
    assert "Cut short" in Document(client.get("/", a=cycles_of_lengths(PRIMES[:5]), b="I")).text


def test_long_input_gets_forms_in_place_of_links(client):
    page = Document(client.post("/", data={"aText": cycle(1, 1000), "bText": "I"}))
    assert max(len(link.attributes["href"]) for link in page.all("a")) < 100
    assert page["explain"].attributes["method"] == "post"


def test_checking_does_not_show_the_solution(client):
    asked = {"expr": "(1345)(234)", "answer": "(12)"}
    assert "(135)(24)" not in client.get("/explain", **asked).text
    assert "(135)(24)" not in client.get("/explain", expr="(1345)(234)", answer="", show="check").text
    assert "1 → 1 → 3" in Document(client.get("/explain", **asked))["verdict"].text
    assert Document(client.get("/explain", show="working", **asked))["result"].text == "(135)(24)"


@pytest.mark.parametrize("path", ["/explain?expr=(12)(23)", "/group?generators=D4&view=graph"])
def test_pictures_download_as_svg(client, path):
    links = [link.attributes["href"] for link in Document(client.get(path)).all("a") if "SVG" in link.text]
    assert links
    for response in map(client.get, links):
        assert response.headers["content-type"] == "image/svg+xml"
        tags = {element.tag.rpartition("}")[2] for element in ElementTree.fromstring(response.text)}
        assert {"title", "desc", "circle"} <= tags


def test_solve(client):
    text = Document(client.get("/solve", a="(12)(34)", k="2", b="a")).text
    assert "2 solutions in S4" in text
    assert "8 solutions in S4" in text
    assert client.get("/solve", a="(12)").status_code == 422


def test_the_group_page_answers_each_question(client):
    page = Document(client.get("/group", generators="S4", a="(15)", point="1", subgroup="V4"))
    for words in ("is not in the group", "order 6", "index 6", "It is normal", "5 conjugacy classes"):
        assert words in page.text
    assert "The order is 2^3 * 3." in page.text


def test_help_shows_each_form_live(client):
    page = Document(client.get("/help"))
    assert Document(client.get(page.link("1 2 3 4\n3 1 2 4")))["result"].text == "(132)"


def test_a_browser_gets_a_page_for_a_wrong_url(client):
    response = client.request("GET", "/nothing", headers={"accept": "text/html"})
    assert response.status_code == 404
    assert "nothing at this URL" in Document(response).text


BROWSER = {"accept": "text/html"}


def test_only_a_browsers_post_is_redirected(client):
    form = {"aText": "(12)", "bText": "", "compose": "rtl"}
    assert client.stranger().post("/", data=form, headers=BROWSER).headers["location"] == "/?a=(12)&b="
    assert client.post("/", data=form).status_code == 200
    assert client.stranger().post("/", data={"aText": "(12)" * 900}, headers=BROWSER).status_code == 200


def test_refusal_pages(client):
    assert client.get("/help/", compose="ltr").headers["location"] == "/help?compose=ltr"
    assert Document(client.request("PUT", "/", headers=BROWSER)).all("h1")[0].text == "Not that way"


def test_static_files_have_a_version_under_which_they_may_be_kept(client):
    for path in ("/", "/group", "/cards/old-maid", "/docs"):
        page = Document(client.get(path))
        files = [
            each.attributes.get("src") or each.attributes["href"] for each in page.all("script") + page.all("link")
        ]
        for url in files:
            is_ours = url.startswith("/static/")
            assert ("?v=" in url, "immutable" in client.get(url).headers["cache-control"]) == (is_ours, is_ours)
    assert client.get("/static/css/math152.css", v="old").headers["cache-control"] == "no-cache"


@pytest.mark.parametrize(
    "path",
    [
        "/?a=(12)&b=(23)",
        "/explain?expr=(12)(23)",
        "/explain?expr=subgroups of Z4",
        "/explain?expr=(a) Find Z(D4). (b) Find |S3|.",
        "/solve?a=(123)&k=2",
        "/group?generators=D4&subgroup=r&a=s",
        "/group?generators=D4&view=table",
        "/count?generators=D4&colors=2",
        "/practice?seed=1&show=sheet",
    ],
)
def test_the_link_json_and_latex_stand_together_at_the_foot(client, path):
    page = Document(client.get(path))
    (foot,) = [each.text for each in page.all("div") if "exports" in each.attributes.get("class", "")]
    offered = [each.text for each in page.all("a") + page.all("summary") if re.search("Link |JSON|LaTeX", each.text)]
    assert (any("JSON" in each for each in offered), [each for each in offered if each not in foot]) == (True, [])
