"""Marks one side of an answer's equation, as the kind of thing that was asked for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.asking.meaning.scope import is_on_points
from permcalc.asking.meaning.values import Element, GroupValue, Listing, Number, Subset, Value
from permcalc.errors import PermcalcError
from permcalc.notation.elements.tuples import Tuples
from permcalc.notation.groups.pieces import is_enclosed
from permcalc.teaching.marking import lists, members, numbers
from permcalc.teaching.marking.marks import Mark, judged, unfinished
from permcalc.teaching.marking.permutations import mark_permutation
from permcalc.teaching.marking.question import Question
from permcalc.teaching.marking.wording import parts

_GAP = r"(?<![-+*×x^=→,]) (?![-+*×x^=→] |and )|(?<=\))(?=\()"
_SPACE = r"(?<![-+*×x^=→,])(?<! and) (?![-+*×x^=→] |and )"


def permutation_asked(value: Value) -> tuple[Element, str] | None:
    """Return the permutation that an answer must give, if it is written in points, and the form that it must take."""
    if value.operation == "written" and isinstance(g := value.operands[0], Element):
        return g, value.operands[1].text
    if isinstance(value, Element) and value.operation == "as_cycles":
        return value, "cycles"
    if isinstance(value, Element) and value.operation != "the_one":
        return (value, "any") if value.names.writes_cycles and is_on_points(value.names) else None
    return None


def mark_side(question: Question, side: str) -> Mark:
    value = question.value
    of = value.operands[0] if value.operands else None
    if permutation := permutation_asked(value):
        return mark_permutation(question, side, *permutation)
    if value.operation == "the_one" and of:
        return lists.mark_example(question, side, of)
    if value.operation == "sign" and isinstance(of, Element):
        return numbers.mark_sign(question, side, of)
    if value.operation == "cycle_type" and isinstance(of, Element):
        return numbers.mark_cycle_type(side, of)
    if isinstance(value, Number):
        return numbers.mark_number(question, side, value)
    if isinstance(value, Element):
        return members.mark_element(question, side, value)
    if isinstance(value, GroupValue) and value.is_abstract:
        return members.mark_structure(question, side, value)
    if value.operation == "generating_set" and (whole := value.parent):
        given = question.read(f"<{side.strip('<>⟨⟩{} ').replace(' and ', ', ')}>", whole)
        return judged(side, isinstance(given, GroupValue) and given.group == whole.group, "Those do not generate it.")
    if isinstance(value, Subset | Listing | GroupValue):
        return _mark_count(side, value) or _mark_several(question, side, value)
    return lists.mark_one_thing(question, side, value)


def _mark_count(side: str, value: Subset | Listing | GroupValue) -> Mark | None:
    """How many there are is the answer only where they are too many to list."""
    if isinstance(value, GroupValue) or value.operation == "class_equation":
        return None
    if isinstance(value, Subset) and value.unlisted_coset:
        return None
    if numbers.is_infinity(side):
        return judged(side, value.count is INFINITE)
    number, is_cut_short = numbers.number_in(side), len(value.items) < value.count
    if is_cut_short and number is None:
        raise PermcalcError(
            "limit_exceeded", "These are too many to list and compare.", hint="Give how many there are."
        )
    if number is None or (side.isdigit() and not is_cut_short and _could_be_a_member(number, value)):
        return None
    if "," in side and not is_cut_short:
        return None  # 1,0 and 0,120 are lists here.
    if number == value.count and value.count and not is_cut_short:
        return unfinished(side, "List them.", "That is how many there are.")
    return judged(side, number == value.count)


def _could_be_a_member(number: int, value: Subset | Listing) -> bool:
    if number == 0 and not value.count:
        return False
    if isinstance(value, Subset):
        return number == 1 or (value.names.is_arithmetic and not isinstance(value.names, Tuples))
    return any(isinstance(each, Number) for each in value.values)


def _mark_several(question: Question, side: str, value: Subset | Listing | GroupValue) -> Mark:
    """A space may stand for a comma, or lie within a member, as in r s. So an answer with both is never `wrong`."""

    def marked(text: str) -> Mark:
        if isinstance(value, Listing):
            return lists.mark_list(question, text, value)
        return members.mark_members(question, text, value)

    is_full = not isinstance(value, Listing) and side.count(",") + 1 >= (
        value.count if isinstance(value, Subset) else value.order
    )
    others = [] if is_full and "(" not in side else [each for each in dict.fromkeys(_with_commas(side)) if each != side]
    try:
        first = marked(side)
    except PermcalcError as error:
        if not others:
            raise
        first = None
        refusal = error
    if first and (first.verdict != "wrong" or not others):
        return first
    for text in others:
        with suppress(PermcalcError):
            if (mark := marked(text)).verdict != "wrong":
                return mark
    if first is None:
        raise refusal
    if _runs_members_together(side, question):
        raise PermcalcError("ambiguous", "It is unclear where each member ends.", hint="Put commas between them.")
    return first


def _with_commas(side: str) -> Iterator[str]:
    """Yield a text with commas for its spaces: outside all brackets, or within each pair of braces."""
    if side.isdigit() and len(side) <= 10:
        yield ", ".join(side)
    for gap in (_SPACE, _GAP):
        yield ", ".join(parts(side, gap))
        yield re.sub(r"\{([^{}]*)\}", partial(_listed, gap=gap), side)


def _listed(braces: re.Match[str], gap: str) -> str:
    return f"{{{', '.join(parts(braces[1], gap))}}}"


def _runs_members_together(side: str, question: Question) -> bool:
    if question.value.operation == "derived_series" or (question.group and question.group.names.is_arithmetic):
        return False
    inner = re.findall(r"\{([^{}]*)\}", side) or [side[1:-1] if is_enclosed(side, (0, len(side)), "[]") else side]
    return any(len(parts(each, ",")) == 1 and len(parts(each, _SPACE)) > 2 for each in inner)
