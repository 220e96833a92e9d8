import pytest

from tests.support.html import Document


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


@pytest.mark.parametrize(
    ("expr", "answer", "solution"),
    [("(135)(142)", "(135)(142)", "(14235)"), ("[2,3,1,5,4]", "(12)", "(123)(45)"), ("[2,3,1]^4", "(12)", "(123)")],
)
def test_checking_does_not_show_the_solution(client, expr, answer, solution):
    assert solution not in client.get("/explain", expr=expr, answer=answer).text
    assert solution not in str(client.answer("check", expr=expr, answer=answer)["astray"])


def test_the_page_says_where_a_wrong_answer_goes_astray(client):
    text = Document(client.get("/explain", expr="(12)(23)", answer="(13)", show="check")).text
    assert "Your answer sends 1 to 3" in text


@pytest.mark.parametrize(
    ("expr", "last", "lines"),
    [
        ("σ = (123)(45); |σ|", ("|σ|", "6"), []),
        ("sgn((12)(23))", ("sgn((12)(23))", "1"), []),
        ("σ = (123); τ = (12); σ(τ(1))", ("σ(τ(1))", "3"), ["τ sends 1 to 2", "σ sends 2 to 3"]),
    ],
)
def test_the_working_ends_with_what_was_asked(client, expr, last, lines):
    step = client.answer("explain", expr=expr)["steps"][-1]
    assert ((step["expression"], step["result"]), step["lines"]) == (last, lines)


@pytest.mark.parametrize(
    ("expr", "words"),
    [("(1234) = (14)(13)(12)", "this does not hold"), ("(12)(34) = (34)(12)", "gives the same answer")],
)
def test_an_equation_is_checked_in_the_other_order_too(client, expr, words):
    assert words in client.get("/explain", expr=expr).text


@pytest.mark.parametrize("expr", ["1 2 3\r\n2 3 1", "(1\t2)", "(1\u20092)"])
def test_no_kind_of_space_is_shown_by_its_code(client, expr):
    assert "U+" not in client.get("/explain", expr=expr).text


def test_a_pasted_question_keeps_its_lines_and_names_the_last_permutation(client):
    page = client.get("/explain", expr="σ = (142)(35)\r\nτ = (25)\r\nτ(σ(3))")
    assert len(Document(page).all("br")) == 2
    assert "The permutation that acts last is (25)" in Document(page).text


def test_enter_after_a_check_hides_the_solution_even_with_the_answer_cleared(client):
    checked = client.get("/explain", expr="(12)(23)", answer="(12)").text
    marked = checked.partition('name="marked" value="')[2][:8]
    asked = {"expr": "(12)(24)", "answer": "", "marked": marked}
    assert "(124)" not in client.get("/explain", **asked).text
    assert "(124)" in client.get("/explain", **asked, show="working").text
