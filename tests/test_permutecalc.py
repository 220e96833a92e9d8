import math

import pytest

from permcalc import Permutation, permutecalc
from tests.support.samples import PRIMES, cycles_of_lengths


@pytest.mark.parametrize(
    ("function", "arguments", "result"),
    [
        ("Apply", ("(134)", "4"), "1"),
        ("Apply", ("(134)", "2"), "2"),
        ("Apply", ("(1 10)", 10), "1"),
        ("Multiply", ("(12)", "(23)"), "(123)"),
        ("Multiply", ("(12)", "(12)"), "I"),
        ("Multiply", ("(1 10)", "(23)"), "(1 10)(2 3)"),
        ("Multiply", ("[2,3,1]", r"(1\,2)^{-1}"), "(13)"),
        ("PowerString", ("I",), "I"),
        ("PowerString", ("(1 2)(3 4 10)",), "(1 2)(3 4 10)\n(3 10 4)\n(12)\n(3 4 10)\n(1 2)(3 10 4)\nI"),
        ("Inverse", ("(14)(257)(68)",), "(14)(275)(68)"),
        ("Conjugate", ("(123)", "(14)"), "(24)"),
    ],
)
def test_known_results(function, arguments, result):
    assert getattr(permutecalc, function)(*arguments) == result


@pytest.mark.parametrize("point", ["", "x", "-1", "1.5", "1 2", "²", "1000000000", "9" * 5000, True, None])
def test_apply_refuses_what_is_not_a_point(point):
    with pytest.raises(ValueError, match="whole number"):
        permutecalc.Apply("(12)", point)


def test_a_permutation_must_be_text():
    with pytest.raises(ValueError, match="as text"):
        permutecalc.Inverse(12)


def test_power_string_is_whole_past_the_size_of_a_listing():
    assert permutecalc.PowerString(cycles_of_lengths(PRIMES[:5])).count("\n") + 1 == math.prod(PRIMES[:5])


def test_power_string_refuses_an_enormous_order():
    with pytest.raises(ValueError, match="10,000,000 characters"):
        permutecalc.PowerString(cycles_of_lengths(PRIMES))


def test_power_string_limit_is_exact(monkeypatch):
    whole = "(123)\n(132)\nI"
    monkeypatch.setattr("permcalc.limits.WHOLE_LIST_CHARACTERS", len(whole))
    assert permutecalc.PowerString("(123)") == whole
    monkeypatch.setattr("permcalc.limits.WHOLE_LIST_CHARACTERS", len(whole) - 1)
    with pytest.raises(ValueError, match="limit"):
        permutecalc.PowerString("(123)")


@pytest.mark.parametrize(
    ("function", "arguments", "rtl", "ltr"),
    [
        ("Multiply", ("(12)", "(23)"), "(123)", "(132)"),
        ("Conjugate", ("(123)", "(14)"), "(24)", "(34)"),
    ],
)
def test_either_order_on_text_or_permutations(function, arguments, rtl, ltr):
    for given in (arguments, list(map(Permutation, arguments))):
        assert [getattr(permutecalc, function)(*given, compose=order) for order in ("rtl", "ltr")] == [rtl, ltr]


def test_the_order_holds_inside_the_text():
    assert permutecalc.Apply("(12)(23)", 1, compose="ltr") == "3"
    assert permutecalc.Inverse("(12)(23)", compose="ltr") == "(123)"


def test_power_string_stops_at_a_limit():
    assert len(permutecalc.PowerString(cycles_of_lengths(PRIMES), limit=3).splitlines()) == 3
    assert [permutecalc.PowerString("(123)", characters=n) for n in (4, 10, 11)] == ["", "(123)", "(123)\n(132)"]
