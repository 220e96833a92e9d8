import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from permcalc import parse
from permcalc.notation.write import as_transpositions
from permcalc.teaching.working import properties
from permcalc.teaching.working.steps import Working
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
    by = "(123)" if compose == "rtl" else "(123)⁻¹"
    assert working("(123)(14)(123)^-1", compose).shortcut().reason.endswith(f"its image under {by}.")


@pytest.mark.parametrize("text", [cycle(1, 61) + "(1 2)", "(12)(23)" * 11, "(12)^2" * 30, cycle(1, 5000)], ids=len)
def test_large_working_gives_way_to_a_sentence(text):
    step = working(text).steps[-1]
    assert (step.kind, step.lines) == ("summary", [])


@given(permutations(), st.sampled_from(["rtl", "ltr"]))
def test_transpositions_multiply_back(value, compose):
    assert parse(as_transpositions(value, compose)).value(compose) == value


def test_inversions_and_class_sizes_match_counting():
    points, group = range(1, 6), symmetric_group(5)
    sizes = Counter(tuple(each.cycle_type()) for each in group)
    for each in group:
        assert each.inversions() == sum(each(i) > each(j) for i, j in itertools.combinations(points, 2))
        assert properties.class_size(each, points) == sizes[tuple(each.cycle_type())]


@pytest.mark.parametrize(
    ("text", "has_one"),
    [
        ("(12)(13)(12)", True),
        ("(12)(12)(12)", False),
        ("(123)(14)(123)", False),
        ("(12)(13)", False),
        ("(1)(12)(1)", False),
    ],
)
def test_only_a_conjugate_gets_the_short_cut(text, has_one):
    assert (working(text).shortcut() is not None) == has_one


@pytest.mark.parametrize(
    ("text", "expression", "result", "reason"),
    [
        ("|(12)(345)|", "|(12)(345)|", "6", "lcm(3, 2)"),
        ("sgn (12)", "sgn((12))", "-1", "1 transposition, an odd number"),
        ("sgn (12)(345)(67)", "sgn((12)(345)(67))", "1", "4 transpositions, an even number"),
        ("s = (123); s(3)", "s(3)", "1", "take the next"),
        ("s = (123); t = (14); s(t(4))", "s(t(4))", "2", "inside out"),
        ("(123)^-1", "(123)⁻¹", "(132)", "backwards"),
        ("(12)(34)", "(12)(34)", "(12)(34)", "Follow each point"),
        ("I", "I", "I", "No point moves"),
    ],
)
def test_the_last_step_gives_what_was_asked(text, expression, result, reason):
    last = working(text).steps[-1]
    assert (last.expression, last.result, reason in last.reason) == (expression, result, True)


def test_a_power_and_an_inverse_are_worked_cycle_by_cycle():
    assert working("((123)(45))^-1").steps[-1].lines == ["(123) backwards is (321)", "(45) backwards is (54)"]
    assert working("(1234)^7").steps[-1].lines == ["(1234): 7 mod 4 = 3, so each point moves on 3, giving (1432)"]


def test_a_commutator_is_traced_through_its_four_factors():
    assert working("[(123), (14)]").steps[-1].factors == ["(14)⁻¹", "(123)⁻¹", "(14)", "(123)"]


@pytest.mark.parametrize(("compose", "labels"), [("rtl", ["factor 2", "factor 1"]), ("ltr", ["factor 1", "factor 2"])])
def test_a_table_of_images_is_not_turned_into_cycles_for_a_student(compose, labels):
    assert [each.label for each in working("[2,1,3] [1,3,2]", compose).factors_as_given()] == labels


def test_the_class_sizes_formula_counts_fixed_points_as_cycles():
    reason = properties.reasons(parse("(12)(34)").value(), range(1, 6))
    assert reason["class_size"].endswith("5! / (2² · 2! · 1¹ · 1!).")
    assert "up to 5" in reason["fixed_points"]
