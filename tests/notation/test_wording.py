"""English is read by the grammar or is refused, and nothing but a label is dropped."""

import pytest

from permcalc import PermcalcError, parse
from permcalc.notation.groups.generators import read_generators
from tests.support.readings import codes


def answer(text):
    value, asked = parse(text).outcome()
    return asked or str(value)


@pytest.mark.parametrize(
    "frame",
    [
        "Let σ = (123)(45) and τ = (12). Find {}.",
        "Given σ = (123)(45), τ = (12), compute {}",
        "SUPPOSE σ = (123)(45), τ = (12). What is {}?",
        "If σ = (123)(45) and τ = (12), then calculate {}",
        "Let σ be the permutation (123)(45), and let τ be (12). Determine {}.",
        "Exercise 3. Let σ = (123)(45) and τ = (12) be permutations in S5. Find {}.",
        "Let σ = (123)(45), τ = (12) ∈ S9. (a) Find {}.",
        *(f"{{}} {word} σ = (123)(45), τ = (12)" for word in ("where", "if", "for", "when")),
    ],
)
@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("στ", "(13)(45)"),
        ("the inverse of σ", "(132)(45)"),
        ("the square of σ", "(132)"),
        ("the cube of σ", "(45)"),
        ("the inverse of τσ²", "(13)"),
        ("the order of σ", "6"),
        ("the order of the square of σ", "3"),
        ("the sign of στ", "1"),
        ("the parity of σ", "-1"),
        ("the cycle type of σ", "3, 2"),
        ("the product of τ and σ", "(23)(45)"),
    ],
)
def test_each_question_in_each_frame(frame, question, expected):
    assert answer(frame.format(question)) == expected


@pytest.mark.parametrize(
    ("text", "expected", "read_as"),
    [
        ("inverse of σ = (123)", "(132)", "σ⁻¹, where σ = (123)"),
        ("Square of (12)(23)", "(132)", "((12)(23))²"),
        ("Multiply the cycle (12) by the cycle (23).", "(123)", "(12) * (23)"),
        ("Is (1234) even or odd?", "-1", "sgn (1234)"),
        ("Express (12)(23) as disjoint cycles", "(123)", "(12)(23)"),
        ("Write (123) in one-line notation", "[2, 3, 1]", "(123) in one-line form"),
        ("Let σ be the cycle (123). Find σ²", "(132)", "σ², where σ = (123)"),
        ("Compute each of the following. (12)(23)", "(123)", "(12)(23)"),
        ("Write (1234) as a product of 2-cycles", "(12)(23)(34)", "(1234) as transpositions"),
        ("Compute (12)(23). Give your answer in one-line form.", "[2, 3, 1]", "(12)(23) in one-line form"),
        ("Multiply (12) by (23)", "(123)", "(12) * (23)"),
        ("σ = (123)\norder of σ", "3", "|σ|, where σ = (123)"),
        ("Let a = (12), b = (23). Find a b a", "(13)", "a b a, where a = (12), b = (23)"),
        ("τ = σ² if σ = (123)", "(132)", None),
        ("(12)(23) = ?", "(123)", None),
        ("r^2 s in D4", "(13)", None),
    ],
)
def test_a_worded_question_is_given_back_in_symbols(text, expected, read_as):
    assert (answer(text), parse(text).read_as) == (expected, read_as)


# Any of these could change what is meant.
WORDS = ["not", "twice", "squared", "root", "conjugate", "reverse", "after", "times", "or", "mod", "then", "left first"]


@pytest.mark.parametrize("word", WORDS)
@pytest.mark.parametrize(
    "frame",
    [
        *("(12) {} (23)", "(12)(23) {}", "σ = (123) {} (12)", "σ = (123); σ {} σ", "σ = (123); σ {}", "Find {} (123)"),
        *("{} of σ = (123)", "{} of σ: (123)", "order of {} of (123)", "σ² {} = (123)", "σ where σ {} = (123)"),
    ],
)
def test_no_word_is_dropped(frame, word):
    for read in (answer, read_generators):
        with pytest.raises(PermcalcError):
            read(frame.format(word))


@pytest.mark.parametrize(
    "text",
    ["(12) the (23)", "(12) where", "square root = (123)", "inverse: (123)", "σ^n for σ = (123), n = 12"],
)
def test_listed_words_out_of_place_are_refused(text):
    with pytest.raises(PermcalcError):
        answer(text)


def test_a_long_run_of_phrases_is_refused():
    for count, words in ((6, "in turn"), (2000, "limit")):
        with pytest.raises(PermcalcError, match=words):
            answer("inverse of " * count + "(123)")


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("3. (123)", "exercise_label"),
        ("Q2: (123)", ""),
        ("b. $(123)$", ""),
        ("σ τ = (123)", "label"),
        ("Ans: (123)", "colon"),
    ],
)
def test_the_three_kinds_of_label(text, notes):
    assert (answer(text), codes(parse(text).notes)) == ("(123)", notes)


@pytest.mark.parametrize(
    "text",
    [
        "|(12)|, |(123)|",
        "Find the order and sign of (12)",
        "Find the order of (12) and (123)",
        "Let σ = (12), τ = (23). Find στ and τσ.",
        "σ = (12); σ²; σ³",
        "(12)(23) = ? (23)(12) = ?",
    ],
)
def test_several_questions_are_told_to_come_one_at_a_time(text):
    with pytest.raises(PermcalcError) as refusal:
        answer(text)
    assert "one at a time" in refusal.value.hint


@pytest.mark.parametrize(
    ("frame", "true", "false"),
    [
        ("Let σ = (123), τ = (12); στ = {}", "(13)", "(23)"),
        ("σ = (123)(456); |σ| = lcm(3,3) = {}", "3", "6"),
        ("|(123)(45)| = {} = 6", "lcm(3, 2)", "lcm(3, 3)"),
        ("sgn((1234)) = {} = -1", "(-1)^3", "(-1)^4"),
    ],
)
def test_every_side_is_checked(frame, true, false):
    assert parse(frame.format(true)).notes == []
    answer(frame.format(true))
    with pytest.raises(PermcalcError) as refusal:
        answer(frame.format(false))
    assert refusal.value.code == "sides_differ"


@pytest.mark.parametrize("text", ["Find the inverse of σ^2 = (123)", "the order of σ⁻¹ = (123)"])
def test_what_is_asked_of_a_label_is_not_lost_with_it(text):
    with pytest.raises(PermcalcError, match="“σ” is an unknown name"):
        answer(text)


@pytest.mark.parametrize(
    ("text", "notes"),
    [("σ² if σ = (1234) and σ = (12)", "redefined")],
)
def test_a_doubt_is_noted(text, notes):
    assert codes(parse(text).notes) == notes


def test_a_given_name_is_no_label():
    with pytest.raises(PermcalcError, match="full stop"):
        parse("a. (13)", ["a"])


def test_a_label_and_a_number_are_no_equation():
    with pytest.raises(PermcalcError, match="No side"):
        answer("4^b = 4")


def test_the_page_claims_only_what_was_checked(client):
    assert "Every side agrees" in client.get("/explain", expr="(12)(23) = (123)").text
    assert "Every side agrees" not in client.get("/explain", expr="σ² = (12)(23) = τ").text
