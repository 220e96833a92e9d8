"""The working for one expression, and the marking of an answer."""

from __future__ import annotations

from dataclasses import dataclass, replace

from permcalc import limits
from permcalc.answers.explain import Check, CheckQuery, ExplainQuery, Explanation, Lesson, check, lesson
from permcalc.answers.models import validate
from permcalc.errors import PermcalcError
from permcalc.teaching.diagrams import rings, strands
from permcalc.teaching.geometry import Picture
from permcalc.web.page import Page, Typed, filled, svg_download
from permcalc.web.submission import Reply


@dataclass
class Solution:
    answer: Explanation
    read_as: dict[str, str]
    two_line: list[tuple[int, int]] | None
    rings: Picture | str
    strands: Picture | str


@dataclass
class View:
    asked: Typed
    check: Check | None
    solution: Solution | None


def _question(typed: Typed) -> Typed:
    return {"expr": typed.get("expr", ""), **filled(typed, "a", "b", "compose")}


def _lesson(typed: Typed) -> Lesson:
    return lesson(validate(ExplainQuery, _question(typed) | filled(typed, "n")))


def build(typed: Typed) -> View | None:
    """With an answer to mark, the solution stays hidden until `show=working` asks for it."""
    if "expr" not in typed:
        return None
    answer = filled(typed, "answer")
    if typed.get("show") == "check" and not answer:
        raise PermcalcError("missing_parameter", "Type your answer here first.", field="answer")
    marked = check(validate(CheckQuery, _question(typed) | answer)) if answer else None
    solution = _solution(_lesson(typed)) if typed.get("show") == "working" or not answer else None
    return View(_question(typed), marked, solution)


def _solution(taught: Lesson) -> Solution:
    value, points = taught.working.result, taught.points
    return Solution(
        taught.explanation,
        {name: str(each) for name, each in taught.fields.names.items()},
        [(point, value(point)) for point in points] if len(points) <= limits.TWO_LINE_POINTS else None,
        rings(value),
        strands(taught.working.factors),
    )


def _cycles_file(typed: Typed) -> Reply:
    return svg_download(rings(_lesson(typed).working.result), "cycles.svg")


def _strands_file(typed: Typed) -> Reply:
    return svg_download(strands(_lesson(typed).working.factors), "strands.svg")


PAGE = Page("explain.html", ("expr", "a", "b", "n", "answer"), build, options=("compose", "show"))
CYCLES = replace(PAGE, build=_cycles_file)
STRANDS = replace(PAGE, build=_strands_file)
