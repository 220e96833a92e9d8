import pytest

from permcalc import PermcalcError, Permutation, parse
from permcalc.notation.examples import EXAMPLES
from tests.support.samples import data

SAMPLES = data("notation")["cases"] + data("textbook")["cases"]
NAMES = {"a": Permutation("(123)"), "b": Permutation("(34)")}

# For each cause in the samples, words that its message must hold.
CAUSES = {
    "the two rows ran together": "run together",
    "GAP cut the output short": "GAP cut",
    "digits repeat; separate the points": "appears twice",
    "bracket never closed": "never closed",
    "bracket never opened": "never opened",
    "0 in a run of digits; separate the points": "0 in this run",
    "negative point": "negative",
    "exponent missing": "exponent is missing",
    "permutations are not added": "not added",
    "not notation": "not permutation notation",
}


@pytest.mark.parametrize("case", SAMPLES, ids=lambda case: ascii(case["text"]))
def test_samples(case):
    if "refused" in case:
        with pytest.raises(PermcalcError, match=CAUSES.get(case["refused"], case["refused"])):
            parse(case["text"])
    else:
        expression = parse(case["text"])
        assert (str(expression.value()), bool(expression.notes)) == (case["result"], case.get("note", False))


@pytest.mark.parametrize("example", [each for section in EXAMPLES.values() for each in section], ids=lambda e: e.form)
def test_help_examples(example):
    expression = parse(example.text)
    result, value = expression.outcome()
    assert (value or str(result), bool(expression.notes)) == (example.result, example.noted)


# Model-labelled from the rules in docs/notation.md: right to left, with a = (123) and b = (34).
PLAIN = {
    "aba^-1": "(14)",
    "a²b": "(1342)",
    "a^b": "(124)",
    "a^2^b": "(142)",
    "a**-1": "(132)",
    "a^(2)": "(132)",
    "a^(-1)": "(132)",
    "a^(10)": "(123)",
    "a^{12}": "I",
    "(1 2 3 4)^{(1 2)}": "(1342)",
    "(123){}^{-1}": "(132)",
    "(12,)(1 2)": "(12)",
    "(1,2,3)^2*(1,2);;": "(23)",
    "s := (12);; t := (23);; s*t;": "(123)",
    "s = (12), t = (23), st": "(123)",
    "s = (12)\nt = (23)\ns t": "(123)",
    r"\sigma_1 = (12); σ₂ = (23); \sigma_{1}σ_2": "(123)",
    "a = a^2; a b": "(1342)",
    "“(1 2 3)”": "(123)",
    "𝜎 = (𝟏 𝟐).": "(12)",
    "(١ ٢ ٣)": "(123)",
    "1→2; 2→1": "(12)",
    "1→2\n2→1": "(12)",
    "3 1 2\r\n1 2 3": "(123)",
    "(1,2,3\n2,3,1)": "(123)",
    "⎛0 1 2⎞\n⎝1 0 2⎠": "(0 1)",
    "\\begin{pmatrix}1&2\\\\\n2&1\\end{pmatrix}": "(12)",
    r"{\displaystyle \sigma ={\begin{pmatrix}1&2&3\\2&3&1\end{pmatrix}}.}": "(123)",
    r"\left(\begin{array}{*{3}{c}} 1&2&3 \\ 3&1&2 \end{array}\right)^{-1}": "(123)",
    r"\(\bigl(1\:2\bigr)\)": "(12)",
    r"(1,\ 2,\ 3)": "(123)",
    "(1,2\\\r\n2)": "(1 22)",
    "Permutation(12)": "I",
    "Permutation()": "I",
    "Permutation([], size=5)": "I",
    "Permutation([[1, 2], [2, 3]], size=9)": "(132)",
    "Permutation([(1,2),(3,4)])": "(12)(34)",
    "Cycle(1, 2)(2, 3)": "(132)",
    "PermList([ 2, 3,\n  1 ])": "(123)",
    "Out[3]= Cycles[{{10, 2}}]": "(2 10)",
    "[[0, 1, 2]]": "(0 1 2)",
    "[]": "I",
    "s=(123)\nt=(12)\n(13)s": "(12)",
    "s=(123)\nt=(12)\n(st)^2": "I",
    "s := (1,2)\n(3,4);; s": "(12)(34)",
    r"(1\,{10}\,2)": "(1 10 2)",
    "(1{,}2{,}3)": "(123)",
    r"\begin{pmatrix}1&2\\[2pt]2&1\end{pmatrix}": "(12)",
    "1 => 2, 2 => 1": "(12)",
    "1 * (12) * 1": "(12)",
}
NOTED = {
    "(1,2)(3,4,5)^2": "(12)(354)",
    "[a, b]": "(143)",
    "[[2,1,3],[1,3,2]]": "(132)",
    "[[1,2,3],[2,3,1]]": "(123)",
    "[1 2 3; 2 3 1]": "(123)",
    "1 2 3 2 3 1": "(123)",
    "( )1 2 3 2 3 1": "(123)",
    "(123\n231)": "(123)",
    "(1 2\n3 4)": "(1234)",
    "aba-1": "(14)",
    "f) (123)": "(123)",
    "123 231": "(123)",
    "231 * 213": "(13)",
    "(iv) (12)": "(12)",
    "3. (12)": "(12)",
    "(1,000)": "(0 1)",
    "s = (12); t = (23)": "(23)",
    " \n": "I",
}


@pytest.mark.parametrize(("text", "result"), [*PLAIN.items(), *NOTED.items()])
def test_further_readings(text, result):
    expression = parse(text, NAMES, "permutation")
    assert (str(expression.value("rtl", NAMES)), bool(expression.notes)) == (result, text in NOTED)


@pytest.mark.parametrize(
    ("marked", "code"),
    [
        ("(1 3 2 «3»)", "repeated_point"),
        ("\u200b\u200b（1，2，\ufeff«1»）", "repeated_point"),
        ("(10,2\\\n2,«2\\\r\n2»)", "repeated_point"),
        ("𝜎 = (12«1»)", "repeated_point"),
        ("(1 «1000000000»)", "limit_exceeded"),
        ("(1 2«]»", "mismatched_bracket"),
        ("(1,2«,»)", "empty_place"),
        ("(1 2 «x»)", "letter_as_point"),
        ("(1 «a»)", "letter_as_point"),
        ("(«a», b)", "letter_as_point"),
        ("(1 2«²»)", "not_a_point"),
        ("(1 2 «(3 4)»)", "not_a_point"),
        ("(1 2 «...» 9)", "cut_short"),
        ("(12), «(23)»", "several_permutations"),
        ("(12345)**«(3/2)»", "bad_exponent"),
        ("(12345)^«{10^{10^{10}}}»", "limit_exceeded"),
        ("(«1» (2 3))", "out_of_place"),
        ("«1»^(1,2,3)", "out_of_place"),
        (r"(1 2 3) «{\displaystyle» (1\ 2\ 3)}", "several_permutations"),
        ("(12)«*»", "out_of_place"),
        ("(12)«-»(23)", "out_of_place"),
        ("(12)^2 «3»", "out_of_place"),
        ("(12)^«0.5»", "not_whole"),
        ("«~»Permutation(1, 2, 3)", "tilde"),
        ("1→2→«3»", "not_a_permutation"),
        ("1→2, «1→3»", "repeated_point"),
        ("1 2 3\n1 2 «4»", "not_a_permutation"),
        ("[(1,2),(3,4),«(4,5)»]", "repeated_point"),
        ("(1 2)«\ud800»", "not_notation"),
        ("(1«½»)", "not_notation"),
        (r"«\begin{cases}» 1 \end{cases}", "unknown_command"),
    ],
    ids=ascii,
)
def test_refusals_mark_their_place_in_the_text_as_typed(marked, code):
    with pytest.raises(PermcalcError) as refusal:
        parse(marked.replace("«", "").replace("»", ""), NAMES, "permutation")
    assert (refusal.value.code, refusal.value.span) == (code, (marked.index("«"), marked.index("»") - 1))


def test_relabelling_and_sympy_chains_ignore_the_order():
    for text in ("(1 3 4)^(1 2 3)", "Permutation(1, 2)(2, 3)"):
        assert parse(text).value("ltr") == parse(text).value("rtl")


def test_notes_are_bounded():
    assert len(parse("".join(f"({number})" for number in range(1100, 9000, 100)) + "(1 2)").notes) == 20
