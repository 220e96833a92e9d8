"""Marks an answer by value, and says where a wrong one goes astray."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from permcalc import limits
from permcalc.algebra.compose import Compose, first_side
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import Point, in_order
from permcalc.teaching.steps import Factor, trace

Mistake = Literal["other_order", "inverse", "different"]


@dataclass(frozen=True)
class Astray:
    """The smallest point that the answer sends to the wrong place."""

    point: Point
    expected: Point
    given: Point
    factors: list[str]
    trace: list[Point]


def diagnose(answer: Permutation, right: Permutation, other_order: Permutation) -> Mistake | None:
    if answer == right:
        return None
    if answer == other_order:
        return "other_order"
    return "inverse" if answer == right.inverse() else "different"


def first_astray(answer: Permutation, right: Permutation, factors: Sequence[Factor]) -> Astray:
    point = in_order(point for point in answer.moved() | right.moved() if answer(point) != right(point))[0]
    if len(factors) > limits.TRACE_FACTORS:
        factors = [Factor("the whole product", right)]
    return Astray(point, right(point), answer(point), [factor.label for factor in factors], trace(point, factors))


def verdict(mistake: Mistake | None, simplified: bool, compose: Compose) -> str:
    match mistake:
        case None:
            return "Correct." if simplified else "The value is right, but it is not yet written as disjoint cycles."
        case "other_order":
            return f"You multiplied in the other order. Here the {first_side(compose)} factor acts first."
        case "inverse":
            return "That is the inverse of the answer: your cycles run backwards."
        case "different":
            return "That is a different permutation."
