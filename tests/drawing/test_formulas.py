"""The tree of mathematics, and its three writers."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

from permcalc import ask
from permcalc.asking.examples import every_example
from permcalc.drawing import formulas, latex, mathml
from permcalc.features.filters import maths


def tree(html):
    return ElementTree.fromstring(f"<p>{html}</p>")


def shape(element):
    """Write MathML briefly: msub(Z 12)."""
    inside = " ".join(filter(None, map(shape, element))) or (element.text or "").strip("\N{INVISIBLE TIMES}")
    return f"{element.tag}({inside})" if len(element) and element.tag not in ("math", "mrow", "mtd") else inside


def shapes(text):
    return [shape(each) for each in tree(maths(text)).iter("math")]


def copied(html):
    return "".join(tree(re.sub("<math.*?</math>", "", html, flags=re.DOTALL)).itertext())


@pytest.mark.parametrize(
    ("text", "on_a_page", "in_latex"),
    [
        ("Z12", "msub(Z 12)", "Z_{12}"),
        ("Sn", "msub(S n)", "S_{n}"),
        ("<r^3>", "⟨ msup(r 3) ⟩", r"\langle r^{3}\rangle"),
        ("i < d", "i < d", "i < d"),
        ("S3 x Z2", "msub(S 3) × msub(Z 2)", r"S_{3} \times Z_{2}"),
        ("r^(2k - j) s", "msup(r 2 k − j) s", "r^{2k - j}s"),
        ("x_1^6", "msubsup(x 1 6)", "x_{1}^{6}"),
        ("g⁻¹", "msup(g −1)", "g^{-1}"),
        ("a^(12)", "msup(a ( 12 ))", "a^{(12)}"),
        ("a^2^3", "msup(a 2) msup(3)", "a^{2}{}^{3}"),
        ("24 / 3 = 8", "mfrac(24 3) = 8", r"\frac{24}{3} = 8"),
        ("6! / (2 · 3)", "mfrac(6 ! 2 · 3)", r"\frac{6!}{2 \cdot 3}"),
        ("|G| / |H|", "mfrac(| G | | H |)", r"\frac{|G|}{|H|}"),
        ("R U2 D2", "R U2 D2", r"R\;\mathrm{U2}\;\mathrm{D2}"),
        (
            "[[1,-1],[0,1]]",
            "mtable(mtr(1 − 1) mtr(0 1))",
            r"{\left(\begin{smallmatrix}1&-1\\0&1\end{smallmatrix}\right)}",
        ),
    ],
)
def test_a_formula_is_set_as_a_book_sets_it(text, on_a_page, in_latex):
    assert (shapes(text), latex.maths(text), formulas.as_text(formulas.read(text))) == ([on_a_page], in_latex, text)


@pytest.mark.parametrize(
    "text", ["G/H", "Z12/<4>", "3Z/33Z", "(12)/(13)", "a/b", "1 2 3 / 2 3 1", "8/4/2", "[[a,b],[c,d]]"]
)
def test_what_only_looks_like_a_fraction_or_a_matrix_stays_in_line(text):
    assert not re.search("mfrac|mtable", maths(text))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("a subgroup of A4 is a Klein four-group", ["msub(A 4)"]),
        ("An order divides |An|", ["| msub(A n) |"]),
        ("so a generates it, and a is a 3-cycle", ["a", "a"]),
        ("the k-th power has order gcd(k, n).", ["k", "gcd ( k , n )"]),
    ],
)
def test_english_stays_english(text, found):
    assert shapes(text) == found


def test_a_long_set_is_many_short_formulas():
    found = shapes(ask("elements of D12").value)
    assert (len(found), found[0], found[-1]) == (24, "{ I ,", "msup(r 11) s }")


def test_two_line_form_has_each_image_under_its_point():
    assert shapes("1 2 3 4 5\n2 3 4 5 1") == ["mtable(mtr(1 2 3 4) mtr(2 3 4 5))", "mtable(mtr(5) mtr(1))"]
    assert copied(maths("1 2 3 4 5\n2 3 4 5 1")) == "1 2 3 4 5\n2 3 4 5 1"


def test_whatever_an_example_shows_is_copied_as_its_own_text():
    replies = [part for each in map(ask, every_example()) for part in each.parts or [each] if not part.display]
    texts = [text for each in replies for text in (each.read_as, each.value)]
    texts += [text for each in replies for step in each.steps for text in (step.result, step.reason, *step.lines)]
    assert [each for each in texts if copied(mathml.mixed(each)) != each] == []


def test_any_text_is_set_and_stays_text():
    pieces = [*"<>&^_'\"(){}[]|/ *\\$%,.-1²₂aGx李", "[[1,2],[3,4]]", " of ", "Z4", "^(", "<b>", "&lt;", " / 2"]
    chance = Random(1)
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=chance.randrange(1, 40)))
        html, bare = mathml.mixed(text), re.sub(r"\\[\\{}$]", "", latex.mixed(text))
        assert copied(html).split() == text.split()
        assert (bare.isascii(), bare.count("{"), bare.count("$") % 2) == (True, bare.count("}"), 0), text


def test_nothing_nests_deeply():
    for text in ("a" + "^2" * 3000, "(" * 3000 + "a" + ")" * 3000, "a" + "^(a" * 2000 + ")" * 2000, "a_" * 3000):
        assert copied(mathml.mixed(text)) == text


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("(x1^6 + 2 x3^2)/6", ["( msubsup(x 1 6) + 2 msubsup(x 3 2) ) / 6"]),
        ("a2 b", ["a 2 b"]),
        ("alpha beta alpha^-1", ["α β msup(α − 1)"]),
        ("By Pólya's theorem, the parts' orders", []),
    ],
)
def test_a_name_is_set_one_way_throughout(text, found):
    assert shapes(text) == found


def test_a_list_is_not_cut_inside_a_tuple():
    assert shapes("{(0, 1) + H, (0, 2) + H, (1, 0) + H}")[:2] == ["{ ( 0 , 1 ) + H ,", "( 0 , 2 ) + H ,"]
    assert [each.text for each in tree(maths("{I, (12), (34), (12)(34)}")).findall(".//*[@class='whole']")] == [
        "(12)(34)}"
    ]
