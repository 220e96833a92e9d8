"""Marks one answer to one question, and names the slip, without giving the solution."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from permcalc.algebra.compose import Compose, first_side, opposite
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import require_one_kind
from permcalc.errors import PermcalcError
from permcalc.notation import Expression, parse
from permcalc.notation.reader import check_length
from permcalc.notation.tree import Constant, inner
from permcalc.teaching.marking import values
from permcalc.teaching.marking.astray import Astray, first_astray
from permcalc.teaching.working.steps import Factor, is_disjoint_cycles, written_cycles

Ask = Literal["cycles", "order", "sign", "cycle_type", "transpositions", "one_line", "two_line"]
Verdict = Literal["right", "wrong", "blank", "unsimplified"]
Mistake = Literal[
    "other_order",
    "inverse",
    "different",
    "reverse_order",
    "added_lengths",
    "multiplied_lengths",
    "not_disjoint",
    "even_length",
    "other_side",
    "multiplied_orders",
    "element_order",
    "order_for_index",
    "missing_identity",
    "not_divided",
]

SLIPS: dict[Mistake, str] = {
    "other_order": "You multiplied in the other order. Here the {side} factor acts first.",
    "inverse": "That is the inverse of the answer: your cycles run backwards.",
    "reverse_order": "Your transpositions are in reverse order. Here the {side} one acts first.",
    "added_lengths": "You added the cycle lengths. The order is their least common multiple.",
    "multiplied_lengths": "You multiplied the cycle lengths. The order is their least common multiple.",
    "not_disjoint": "You used the cycles as they are written. First write the permutation as disjoint cycles.",
    "even_length": "A cycle of even length is odd, and one of odd length is even: a k-cycle is k − 1 transpositions.",
    "other_side": "You multiplied on the other side. In a left coset gH, g stands to the left of each member of H.",
    "multiplied_orders": "You multiplied the orders of the parts. The order is their least common multiple.",
    "element_order": "That is the order of the element. Its coset's order is the first power that lies in the "
    "subgroup.",
    "order_for_index": "That is an order, and not the index. The index counts the cosets.",
    "missing_identity": "You left out the identity, or what comes from it.",
    "not_divided": "That is the sum in Burnside's lemma. Divide it by the order of the group.",
    "different": "That is a different permutation.",
}
_INVERSE_IMAGES = "That is the inverse's {form}: under each point, write where it goes, not where it comes from."
_FORMS = {
    "cycles": "disjoint cycles",
    "transpositions": "a product of transpositions",
    "one_line": "one-line form",
    "two_line": "two-line form",
}
_PIECES = re.compile(r"\w+|[^\s,]")
_WORDING = re.compile(r"\A[A-Za-z ]+ (?=[(\[])|(?<=[)\]]) [A-Za-z -]+[.?]?\Z")
_WRONG = {
    "order": "That is not the order.",
    "sign": "That is not its sign.",
    "cycle_type": "That is not its cycle type.",
}


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    message: str
    answer: str  # as it was read
    mistake: Mistake | None = None
    simplified: bool = True
    astray: Astray | None = None
    notes: list[str] = field(default_factory=list)


@dataclass
class Question:
    """`other` is the value in the other order, `asked` what the text itself asks for, and `factors` are for a trace."""

    text: str
    expression: Expression
    compose: Compose
    value: Permutation
    other: Permutation
    asked: str | None = None
    names: Mapping[str, Permutation] = field(default_factory=dict)
    factors: Callable[[], Sequence[Factor]] | None = None

    @cached_property
    def lengths(self) -> list[int]:
        return self.value.cycle_type()

    @cached_property
    def lengths_as_written(self) -> list[int]:
        cycles = written_cycles(inner(self.expression.tree)) or []
        return sorted((len(cycle) for cycle in cycles if cycle[1:]), reverse=True) or self.lengths

    def kind(self, ask: Ask) -> str:
        """Return what an answer must give. By default, that is what the question's own text asks for."""
        return (self.expression.asks or ask) if ask == "cycles" and self.asked is not None else ask

    def right_answer(self, ask: Ask) -> str:
        return values.written(self.value, self.kind(ask), self.compose) or self.asked or str(self.value)

    def mark(self, answer: str, ask: Ask = "cycles") -> Mark:
        """Raises `PermcalcError` where the answer cannot be read."""
        check_length(answer)
        kind = self.kind(ask)
        if kind in _FORMS:
            return self._mark_permutation(answer, kind)
        if not (last := values.last_side(answer)):
            return Mark("blank", "No answer was given.", "", simplified=False)
        if self._is_copy(last) or values.is_unfinished(last):
            return self._mark_unfinished(answer, kind)
        if kind == "image":
            return self._judge(last, last == self.asked, {}, "That is not where the point goes.")
        if kind == "order":
            return self._mark_order(values.read_number(last))
        if kind == "sign":
            sign = values.read_sign(last)
            by_length = -1 if sum(self.lengths) % 2 else 1
            return self._judge(str(sign), sign == self.value.sign(), {"even_length": sign == by_length}, _WRONG[kind])
        lengths = values.read_cycle_type(last, max(len(self.value.moved()), 9))
        slips: dict[Mistake, bool] = {
            "not_disjoint": lengths == self.lengths_as_written,
            "other_order": lengths == self.other.cycle_type(),
        }
        return self._judge(", ".join(map(str, lengths or [1])), lengths == self.lengths, slips, _WRONG[kind])

    def _is_copy(self, answer: str) -> bool:
        asked = values.last_side(self.text)
        return _PIECES.findall(answer) in (_PIECES.findall(asked), _PIECES.findall(_WORDING.sub("", asked)))

    def _mark_unfinished(self, answer: str, kind: str) -> Mark:
        last = values.last_side(answer)
        if kind == "order" and (lengths := values.lcm_arguments(last)):
            if math.lcm(*lengths) != self.value.order():
                return self._mark_order(math.lcm(*lengths))
        elif not self._is_copy(last):
            value, asked = parse(last, self.names).outcome(self.compose, self.names)
            is_alike = value.cycle_type() == self.lengths if kind == "cycle_type" else value == self.value
            if not is_alike and asked != str(self.value.order() if kind == "order" else self.value.sign()):
                return Mark("wrong", _WRONG.get(kind, SLIPS["different"]), last, "different", False)
        what = kind.replace("_", " ")
        return Mark("unsimplified", f"That is not yet worked out. Give the {what} itself.", last, simplified=False)

    def _mark_order(self, number: int) -> Mark:
        written = self.lengths_as_written
        slips: dict[Mistake, bool] = {
            "added_lengths": number == sum(self.lengths),
            "multiplied_lengths": number == math.prod(self.lengths),
            "not_disjoint": number in (math.lcm(*written), math.prod(written), sum(written)),
            "other_order": number == self.other.order(),
        }
        return self._judge(str(number), number == self.value.order(), slips, _WRONG["order"])

    def _judge(self, read: str, is_right: bool, slips: Mapping[Mistake, bool], otherwise: str) -> Mark:
        if is_right:
            return Mark("right", "Correct.", read)
        mistake = next((slip for slip, fits in slips.items() if fits), None)
        return Mark("wrong", self._say(mistake) if mistake else otherwise, read, mistake or "different")

    def _say(self, mistake: Mistake) -> str:
        return SLIPS[mistake].format(side=first_side(self.compose))

    def _mark_permutation(self, answer: str, kind: str) -> Mark:
        notes = []
        # Some books put one-line form in round brackets.
        listed = values.as_list_of_images(answer) if kind == "one_line" and not self._is_copy(answer) else None
        if listed and parse(listed).value() == self.value:
            answer, notes = listed, ["Read the round brackets as a list of images."]
        if kind == "two_line":
            answer = values.as_two_rows(answer) or answer
        self._refuse_a_value(answer, kind)
        written = parse("I" if values.is_identity_in_words(answer) else answer, self.names, "answer")
        if written.is_blank:
            return Mark("blank", "No answer was given. For the identity, write I.", "I", simplified=False)
        value = written.value(self.compose, self.names)
        require_one_kind(value.moved(), self.value.moved())
        notes += written.notes_for(self.compose, self.names)
        in_form = _is_in_form(written, kind)
        if kind == "transpositions" and in_form and len(self.lengths_as_written) > 1 and self._is_copy(answer):
            return Mark(
                "unsimplified", "That is the question, copied back. Find another product.", str(value), None, False
            )
        if value == self.value:
            unfinished = f"The value is right, but it is not yet written as {_FORMS[kind]}."
            verdict: Verdict = "right" if in_form else "unsimplified"
            return Mark(verdict, "Correct." if in_form else unfinished, str(value), None, in_form, notes=notes)
        mistake: Mistake = "different"
        if kind == "transpositions" and in_form and value == self.value.inverse():
            mistake = "reverse_order"
        elif value == self.other:
            mistake = "other_order"
        elif value == self.value.inverse():
            mistake = "inverse"
        message = self._say(mistake)
        if mistake == "inverse" and kind.endswith("line"):
            message = _INVERSE_IMAGES.format(form=_FORMS[kind])
        astray = first_astray(value, self.value, self.factors()) if mistake == "different" and self.factors else None
        return Mark("wrong", message, str(value), mistake, in_form, astray, notes)

    def _refuse_a_value(self, answer: str, kind: str) -> None:
        """An order or a sign is no wrong permutation: more likely the wrong thing is set to be marked."""
        if answer.endswith((")", "]")):
            return
        last = values.last_side(answer)
        is_permutation = last == "1" or (last in ("12", "21") and parse(last).value() == self.value)
        is_number = re.fullmatch("[1-9][0-9]?", last) and not is_permutation
        if is_number or last.lower() in ("even", "odd", "-1", "+1"):
            what, ask = ("an order", "order") if is_number else ("a sign", "sign")
            message = f"“{last}” looks like {what}, but the answer is being marked as {_FORMS[kind]}."
            hint = f"If that is what was asked, choose “the {ask}” in the menu “The answer gives”, or set ask to {ask}."
            raise PermcalcError("not_a_permutation", message, (0, len(answer)), hint)


def _is_in_form(answer: Expression, kind: str) -> bool:
    if answer.definitions:
        return False
    if kind == "cycles":
        return is_disjoint_cycles(answer.tree)
    if kind == "transpositions":
        cycles = written_cycles(answer.tree)
        return cycles is not None and all(len(cycle) <= 2 for cycle in cycles)
    return isinstance(answer.tree, Constant) and answer.tree.form == kind


def question_from(text: str, compose: Compose) -> Question:
    if not text.strip():
        raise PermcalcError("empty_place", "The question is blank.")
    expression = parse(text)
    value, asked = expression.outcome(compose)
    other = expression.value(opposite(compose), checks=False)
    return Question(text, expression, compose, value, other, asked)
