import itertools
import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from permcalc import Group, Permutation, parse
from permcalc.teaching import properties
from permcalc.teaching.cayley import cayley_graph
from permcalc.teaching.diagrams import rings, strands
from permcalc.teaching.steps import Working
from tests.support.samples import cycle, permutations, symmetric_group


def working(text, compose="rtl"):
    return Working(parse(text), compose, {})


def test_the_trace_follows_the_factors_in_the_order_applied():
    (step,) = working("(1345)(234)").steps
    assert step.factors == ["(234)", "(1345)"]
    assert step.lines == ["1 → 1 → 3", "3 → 4 → 5", "5 → 5 → 1", "2 → 3 → 4", "4 → 2 → 2"]
    assert [closed.cycle for closed in step.cycles] == ["(135)", "(24)"]
    assert working("(1345)(234)", "ltr").steps[0].lines[0] == "1 → 3 → 4"


def test_each_operation_gets_its_own_step():
    steps = working("s = (123); s^-1 (4567)^6 s^(1 4)").steps
    assert [step.kind for step in steps] == ["definition", "inverse", "power", "conjugate", "product"]
    assert "6 mod 4 = 2" in steps[2].lines[0]
    assert steps[3].lines == ["(123) becomes (423)"]


@pytest.mark.parametrize(("compose", "line"), [("rtl", "(14) becomes (24)"), ("ltr", "(14) becomes (34)")])
def test_a_conjugate_written_out_gets_the_short_cut(compose, line):
    assert working("(123)(14)(123)^-1", compose).shortcut().lines == [line]


@pytest.mark.parametrize("text", [cycle(1, 61) + "(1 2)", "(12)(23)" * 11, "(12)^2" * 30, cycle(1, 5000)], ids=len)
def test_large_working_gives_way_to_a_sentence(text):
    step = working(text).steps[-1]
    assert (step.kind, step.lines) == ("summary", [])


@given(permutations(), st.sampled_from(["rtl", "ltr"]))
def test_transpositions_multiply_back(value, compose):
    assert parse(properties.transpositions(value, compose)).value(compose) == value


def test_inversions_and_class_sizes_match_counting():
    points, group = range(1, 6), symmetric_group(5)
    sizes = Counter(tuple(each.cycle_type()) for each in group)
    for each in group:
        assert properties.inversions(each, points) == sum(
            each(i) > each(j) for i, j in itertools.combinations(points, 2)
        )
        assert properties.class_size(each, points) == sizes[tuple(each.cycle_type())]


@pytest.mark.parametrize(
    ("draw", "discs", "strokes"),
    [
        (lambda: rings(Permutation("(1 2)(3 4 5)(6 7 8 999999999)")), 9, 9),
        (lambda: rings(Permutation(cycle(1, 30))), 30, 30),
        (lambda: strands(working("(1345)(234)").factors), 15, 10),
        (lambda: cayley_graph(Group("S4"), "rtl"), 24, 24 + 12 + 2),
        (lambda: cayley_graph(Group("Q8"), "ltr"), 8, 16 + 2),
        (lambda: cayley_graph(Group("(12), (34), (56)"), "rtl"), 8, 12 + 3),
    ],
)
def test_pictures_hold_their_discs_apart_and_inside(draw, discs, strokes):
    picture = draw()
    assert (len(picture.discs), len(picture.strokes)) == (discs, strokes)
    for disc in picture.discs:
        assert disc.radius <= disc.x <= picture.width - disc.radius
        assert disc.radius <= disc.y <= picture.height - disc.radius
    for one, other in itertools.combinations(picture.discs, 2):
        assert math.dist((one.x, one.y), (other.x, other.y)) > 2 * one.radius


def test_an_arrow_bends_around_an_element_in_its_way():
    picture = cayley_graph(Group("(123), (456)"), "rtl")
    for stroke in picture.strokes:
        start, control, end = (complex(*map(float, part.strip("MQ").split(","))) for part in stroke.path.split())
        middle = (start + 2 * control + end) / 4
        assert all(abs(middle - complex(disc.x, disc.y)) > disc.radius for disc in picture.discs)


def test_large_pictures_give_way_to_a_sentence():
    assert "up to 30" in rings(Permutation(cycle(1, 31)))
    assert "up to 16" in strands(working(cycle(1, 17)).factors)
    assert "up to 24" in cayley_graph(Group("C25"), "rtl")
