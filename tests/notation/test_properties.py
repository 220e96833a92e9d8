import gc
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from permcalc import PermcalcError, parse
from permcalc.notation.fast.cycles import read_plain, read_two_rows
from permcalc.notation.fast.multiply import as_plain, multiply_plain
from permcalc.notation.fast.powers import compact_powers
from permcalc.notation.groups.generators import read_generators
from permcalc.notation.reader import parse_in_full
from permcalc.notation.write import describe, formats
from tests.support.samples import permutations, random_permutation

PIECES = [
    *'()[]{}<>,;^*-=&"~$. \n\\0123abeI⁻¹→',
    *["(12)", "(1 2)", "(2,3,1)", "10", "Permutation(", "Cycles[", "size=", r"\begin{pmatrix}", r"\end{pmatrix}"],
]
NEARLY_NOTATION = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
NEARLY_PLAIN = st.builds(
    lambda cycles, separator: "".join(f"({separator.join(map(str, each))})" for each in cycles),
    st.lists(st.lists(st.integers(0, 12), min_size=1, max_size=5, unique=True), min_size=1, max_size=4),
    st.sampled_from(["", " ", ","]),
)


@given(permutations())
def test_what_is_written_reads_back_without_a_note(value):
    expression = parse_in_full(str(value))
    assert (expression.value(), expression.notes) == (value, [])


@given(permutations())
def test_every_format_reads_back(value):
    largest = max(value.moved(), default=1)
    points = range(0 if 0 in value.moved() else 1, largest + 1) if largest < 100 else None
    for text in filter(None, formats(value, points).values()):
        expression = parse(text)
        assert (expression.value("rtl"), expression.value("ltr"), expression.notes) == (value, value, [])


@pytest.mark.parametrize("seed", range(4))
def test_sliced_powers_agree_with_multiplied_ones(seed):
    rng = random.Random(seed)
    for value in (random_permutation(rng, rng.randint(1, 9)) for _ in range(500)):
        assert compact_powers(str(value)) == list(map(str, value.powers()))


@settings(max_examples=1500)
@given(NEARLY_NOTATION | st.text())
def test_any_text_gives_a_result_or_our_own_error(text):
    for read in (lambda: parse(text).value(), lambda: read_generators(text)):
        span = None
        try:
            read()
        except PermcalcError as error:
            span = error.span
        assert span is None or 0 <= span[0] <= span[1] <= len(text)


@settings(max_examples=1000)
@given(NEARLY_PLAIN)
def test_the_fast_path_agrees_with_the_tokeniser(text):
    if read_plain(text):
        fast, full = parse(text), parse_in_full(text)
        assert (fast.value("rtl"), fast.value("ltr")) == (full.value("rtl"), full.value("ltr"))
        assert (fast.notes, fast.points()) == (full.notes, full.points())


@given(st.integers(2, 14).flatmap(lambda n: st.permutations(range(1, n + 1))), st.sampled_from([" ", "  "]))
def test_two_plain_rows_are_read_as_the_tokeniser_reads_them(images, gap):
    text = "\n".join(gap.join(map(str, row)) for row in (sorted(images), images))
    fast, full = parse(text, wanted="answer"), parse_in_full(text, wanted="answer")
    assert read_two_rows(text)
    assert (fast.tree, fast.notes_for("rtl"), fast.points()) == (full.tree, full.notes_for("rtl"), full.points())
    assert read_two_rows(text + " 1") is None


@pytest.mark.parametrize(
    "text", ["(1 10)(23,)", "(1 2 3)^(2,)", "(((1 2)(2 3))^2)^3", "[2,1,4,3]^-1", "[(1 2), (2 3)]^2"]
)
def test_a_described_tree_reads_back(text):
    assert parse(describe(parse(text).tree, compact=False)).value() == parse(text).value()


@pytest.mark.parametrize("seed", range(3))
def test_multiplying_on_tables_agrees_with_the_reader(seed):
    rng, used = random.Random(seed), 0
    for _ in range(1500):
        writers = [
            str,
            lambda p: p.written(", "),
            lambda p: p.written(" ").replace(")(", ") ("),
            lambda p: str(p.one_line()),
        ]
        texts = [rng.choice(writers)(random_permutation(rng, rng.choice([4, 9, 11, 30]))) for _ in range(2)]
        at = rng.randrange(len(texts[0]))
        texts[0] = texts[0][:at] + rng.choice(["", "", "", "0", "1", " ", ")(", "(", ","]) + texts[0][at:]
        if product := multiply_plain(*texts):
            used += 1
            assert product == str(parse(texts[1]).value() * parse(texts[0]).value()), texts
            assert [parse_in_full(text).notes for text in texts] == [[], []], texts
    assert used > 100


def test_multiplying_long_tables_agrees_with_the_reader():
    a, b = (random_permutation(random.Random(degree), degree) for degree in (12_000, 300))
    assert (multiply_plain(str(a), str(b)), multiply_plain(str(b), str(a))) == (str(b * a), str(a * b))


@settings(max_examples=1000)
@given(NEARLY_PLAIN | st.integers(1, 11).flatmap(lambda n: st.permutations(range(1, n + 1))).map(str))
def test_a_text_with_a_table_has_no_notes(text):
    for each in (text, text.replace("[", "(").replace("]", ")")):
        assert not as_plain(each) or parse_in_full(each).notes_for("rtl") == []


@pytest.mark.parametrize("text", ["(1, 2, 3)(4, 5)", "(1 2 3) (4 5)", "[2, 3, 1]", "[1,0]"])
def test_spaced_forms_take_the_fast_path(text):
    assert read_plain(text)[2] == parse_in_full(text).value()


def test_reading_leaves_nothing_for_the_cycle_collector():
    gc.collect()
    gc.disable()
    try:
        parse("(12)*" * 1000 + "I")
        assert gc.collect() < 100
    finally:
        gc.enable()
