"""The way in: decide which reader a line is for, work it out, and say what is wrong with wording that is not known."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from permcalc import limits
from permcalc.algebra.compose import Compose
from permcalc.algebra.naming import Dihedral, Notation, counts_sides
from permcalc.asking import operations  # noqa: F401 (This fills the table.)
from permcalc.asking.evaluate import Evaluator
from permcalc.asking.grammar import GROUP_NAME
from permcalc.asking.meaning.scope import Scope, Work
from permcalc.asking.meaning.values import Element, GroupValue, MapValue, Value
from permcalc.asking.outline import Outline
from permcalc.asking.spelling import spelled
from permcalc.asking.statements import Line
from permcalc.asking.wording import unknown_wording
from permcalc.errors import PermcalcError
from permcalc.notation import Expression, parse
from permcalc.notation.elements.moves import Moves


@dataclass
class Asked:
    """A question about groups, worked out. `defined` has the value of each of its names."""

    value: Value
    defined: list[Value]
    notes: list[str]
    text: str  # in the one spelling
    _line: Line
    _evaluator: Evaluator

    @property
    def scope(self) -> Scope:
        return self._evaluator.scope

    @property
    def read_as(self) -> str:
        line, group = self._line, self.scope.group
        parts = [f"{each}{':' if isinstance(each, MapValue) else ' ='} {each.formula}" for each in self.defined]
        if line.cyclic:
            letter, order, name = line.cyclic
            parts.insert(0, f"{name} = <{letter}> of order {order}" if name else f"|{letter}| = {order}")
        if group and line.within:
            parts.insert(0, f"in {group}")
        is_the_map = line.question.operation == "checked"
        return "; ".join(parts if is_the_map else [*parts, self.value.label])

    def defines(self, name: str) -> bool:
        return name in self._line.trees or name in self._line.compound

    def read(self, typed: str, group: GroupValue | None) -> Value:
        """Work out another text, such as an answer, with this line's names and in a group's notation."""
        check_length(typed, limits.ANSWER_CHARACTERS)
        source = spelled(typed)
        try:
            tree = self._line.grammar_for(Outline(source.text)).question((0, len(source.text)))
            return self._evaluator.another(tree, group)
        except PermcalcError as error:
            error.span = error.span and source.as_typed(error.span)
            raise


def check_length(text: str, most: int) -> None:
    if not isinstance(text, str):
        raise PermcalcError("bad_parameter", f"This is given as text, not as {type(text).__name__}.")
    if len(text) > most:
        raise PermcalcError("limit_exceeded", f"This text has {len(text):,} characters, past the limit of {most:,}.")


def about_groups(
    typed: str, compose: Compose = "rtl", dihedral: Dihedral = "sides", groups: Mapping[str, GroupValue] | None = None
) -> Asked:
    """Work out a question by the grammar of this package. `groups` gives some names a meaning of their own.

    >>> about_groups("order of (8,10) in Z12 x Z18").value.text
    '9'
    """
    check_length(typed, limits.QUESTION_CHARACTERS)
    counts_sides(dihedral)
    source, work = spelled(typed), Work(Notation(dihedral=dihedral).in_order(compose), groups=dict(groups or {}))
    try:
        line = Line(source.text)
        evaluator = Evaluator(line, work)
        value = evaluator.answer()
    except PermcalcError as error:
        cause = unknown_wording(source.text, error) or error
        cause.span = cause.span and source.as_typed(cause.span)
        raise cause from None
    if compose != "ltr" and any(isinstance(each.names, Moves) for each in work.groups.values()):
        asked = about_groups(typed, "ltr", dihedral, groups)
        asked.notes.append("A cube's moves are made in the order written, so every product here goes left to right.")
        return asked
    first = {name: each for (name, _), each in reversed(evaluator.defined.items())}
    return Asked(value, [first[name] for name in line.trees], work.notes.sentences.copy(), source.text, line, evaluator)


# A text with none of these names no group, and is the calculator's.
_OF_GROUPS = re.compile(
    rf"(?<![A-Za-z])(?:{GROUP_NAME}|[ZQ](?![\w(])|[GHKN] ?(?:=|be) ?\{{)|[≅⊲∩≤⊆⊕⋊≀∉]|<[^<>]*>|\bcube\b(?! of)"
    r"|(?i:group|coset|conjuga[ct]|morphi|sylow|colou?r|cent(?:re|er)|generat|abelian|cyclic|orbit|stabili|normal"
    r"|hedron|commute|painted|integers mod|multiplicative|necklace|bracelet|ha(?:s|ve) order"
    r"|primitive root|symmetries|[sa]_?n (?:has|contains)"
    r"|units\(|under (?:addition|multiplication)|\|\w\| ?= ?[0-9]+[.;,]|\b[sazcdq][0-9]+\b|\bu\([0-9])"
)
_IN_ANOTHER_GROUP = re.compile(rf"(?:\b[Ii]n|∈) ?\(?(?![SA][0-9(]|Sym|Alt)(?:{GROUP_NAME})")
_ASKS_MEMBERSHIP = re.compile(r"\A[^A-Za-z=|]*∈|(?i:(?<!what )\b(?:is|whether)\b[^;=]*(?: in |∈))")


def names_a_group(typed: str) -> bool:
    return len(typed) <= limits.QUESTION_CHARACTERS and bool(_OF_GROUPS.search(spelled(typed).text))


def understood(typed: str, compose: Compose = "rtl", dihedral: Dihedral = "sides") -> Expression | Asked:
    """Return the calculator's reading of a text that names no group, and otherwise the question worked out.

    The calculator keeps what it reads with “in Sn” or “in An” too, unless that is what is asked.
    """
    if not isinstance(typed, str) or len(typed) > limits.QUESTION_CHARACTERS:
        return _by_calculator(typed, dihedral)
    text = spelled(typed).text
    if not _OF_GROUPS.search(text):
        return parse(typed, dihedral=dihedral)
    try:
        expression = parse(typed, dihedral=dihedral)
    except PermcalcError:
        return about_groups(typed, compose, dihedral)
    if _IN_ANOTHER_GROUP.search(text) or (expression.degree and _is_yes_or_no(text, expression)):
        return about_groups(typed, compose, dihedral)
    if any(re.fullmatch(GROUP_NAME, str(each)) for each in expression.points()):
        # The calculator would take order(S4) for the order of a cycle with one point.
        with suppress(PermcalcError):
            if not isinstance((asked := about_groups(typed, compose, dihedral)).value, Element):
                return asked
    return expression


def _is_yes_or_no(text: str, expression: Expression) -> bool:
    return expression.is_equation or bool(_ASKS_MEMBERSHIP.search(text) and not expression.asks)


def _by_calculator(typed: str, dihedral: Dihedral) -> Expression:
    try:
        return parse(typed, dihedral=dihedral)
    except PermcalcError:
        if isinstance(typed, str) and _OF_GROUPS.search(typed[: limits.QUESTION_CHARACTERS]):
            check_length(typed, limits.QUESTION_CHARACTERS)
        raise
