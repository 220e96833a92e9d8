"""The members of a direct product, as tuples. Each part is in its own factor's notation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from permcalc.algebra.abelian.span import Abelian
from permcalc.algebra.catalog.products import DirectProduct
from permcalc.algebra.compose import Compose
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation, from_cycles
from permcalc.algebra.points import Point
from permcalc.errors import PermcalcError, doubts
from permcalc.notation.doubts import Spellings, as_arrows
from permcalc.notation.elements.base import FamilyNotation, grammar_for, refusal
from permcalc.notation.elements.integers import Integers
from permcalc.notation.elements.literals import LiteralGrammar, LiteralNotation, is_exponent
from permcalc.notation.elements.quaternions import Quaternions
from permcalc.notation.elements.residues import Residues
from permcalc.notation.evaluate import Evaluator
from permcalc.notation.notes import Notes
from permcalc.notation.syntax import point_lists
from permcalc.notation.syntax.brackets import Bracket, contents, split_at
from permcalc.notation.syntax.forms import Forms
from permcalc.notation.syntax.runs import PointStyle
from permcalc.notation.syntax.scope import Names
from permcalc.notation.syntax.tokens import Token

_NUMBERS = Residues | Integers | Quaternions


@dataclass(frozen=True, eq=False, repr=False)
class Tuples(LiteralNotation):
    whole: DirectProduct | Abelian
    factors: tuple[Notation, ...] = ()

    @property
    def is_additive(self) -> bool:
        return all(factor.is_additive for factor in self.factors)

    @property
    def is_arithmetic(self) -> bool:
        return all(factor.is_arithmetic for factor in self.factors)

    def rank(self, member: Permutation) -> tuple[Any, ...]:
        return tuple(factor.rank(self.whole.part(member, at)) for at, factor in enumerate(self.factors))

    def in_order(self, compose: Compose) -> Self:
        if compose == self.compose:
            return self
        return replace(self, compose=compose, factors=tuple(factor.in_order(compose) for factor in self.factors))

    @cached_property
    def _written(self) -> dict[tuple[Point, ...], str]:
        """A list of subgroups names the same few members of each factor thousands of times."""
        return {}

    def write(self, member: Permutation) -> str:
        if isinstance(self.whole, Abelian):
            return f"({', '.join(each.write(self.whole.part(member, at)) for at, each in enumerate(self.factors))})"
        parts = []
        for at, span in enumerate(self.whole.spans):
            images = tuple(map(member, span))
            if images not in self._written:
                self._written[images] = self.factors[at].write(self.whole.part(member, at))
            parts.append(self._written[images])
        return f"({', '.join(parts)})"

    @property
    def tuple_word(self) -> str:
        return {2: "a pair", 3: "a triple"}.get(len(self.factors), f"a tuple of {len(self.factors)} parts")

    @property
    def how_to_write(self) -> str:
        generators = self.whole.generators
        example = self.write(generators[0] * generators[-1] if generators else IDENTITY)
        return f"A member of this group is {self.tuple_word}, with a part from each factor, such as {example}."

    @property
    def grammar(self) -> type[TupleGrammar]:
        return TupleGrammar

    def in_factor(self, at: int, generators: Iterable[Permutation]) -> list[Permutation]:
        """Return the members that are these in one factor, and the identity in the others."""
        others = [IDENTITY] * len(self.factors)
        return [self.whole.element([*others[:at], each, *others[at + 1 :]]) for each in generators]

    def subgroup_named(self, name: str, named: Notation, notes: Notes) -> list[Permutation] | None:
        """A name means the one factor that has it or, failing that, the one factor with such a subgroup."""
        if isinstance(named, Tuples):
            parts = list(map(_inside, self.factors, named.factors))
            if len(named.factors) == len(self.factors) and None not in parts:
                return [each for at, part in enumerate(parts) for each in self.in_factor(at, part or ())]
            if named.whole.generators and all(each in self.whole for each in named.whole.generators):
                notes.add("subgroup_on_points", name, ", ".join(map(self.write, named.whole.generators)))
            return None
        holding = {at: part for at, factor in enumerate(self.factors) if (part := _inside(factor, named)) is not None}
        if not any(holding.values()):
            return None
        same = [at for at, part in holding.items() if _is_all(self.factors[at], part)]
        places = same or list(holding)
        if len(places) > 1:
            hint = "Give a subgroup of each factor, as in <1> × {0}."
            raise PermcalcError("not_a_subgroup", f"{name} could mean a subgroup of more than one factor.", hint=hint)
        return self.in_factor(places[0], holding[places[0]])


def _inside(factor: Notation, named: Notation) -> list[Permutation] | None:
    """Return generators of the subgroup that a name means in a factor, or None where it means none."""
    if not (factor.whole and named.whole):
        return None
    generators = factor.subgroup_named("", named, Notes()) if isinstance(factor, FamilyNotation) else None
    generators = list(named.whole.generators) if generators is None else generators
    return generators if all(each in factor.whole for each in generators) else None


def _is_all(factor: Notation, generators: list[Permutation]) -> bool:
    return factor.whole is not None and all(map(factor.span(generators).__contains__, factor.whole.generators))


class TupleGrammar(LiteralGrammar[Tuples]):
    has_residues = True

    def is_list(self, bracket: Bracket) -> bool:
        if bracket.kind == "(":
            return not self._is_tuple(bracket.items) and super().is_list(bracket)
        return bracket.kind == "{" or super().is_list(bracket)

    def as_one_member(self, items: list[Token]) -> bool:
        """In <1,1> the numbers are no members by themselves, so they can only be the parts of one."""
        parts = split_at(items, ",")
        return any(_is_number(part[1:] if part and part[0].kind == "-" else part) for part in parts) and self._fits(
            parts
        )

    def _fits(self, parts: list[list[Token]]) -> bool:
        """Say whether there is a part for each factor, and none is itself a member of the whole group."""
        if len(parts) != len(self.notation.factors) or not all(parts):
            return False
        for part, factor in zip(parts, self.notation.factors, strict=True):
            inner = contents(part[0]) if len(part) == 1 and part[0].kind == "(" else []
            kinds = {item.kind for item in inner}
            if "," in kinds and (isinstance(factor, _NUMBERS) or not kinds <= {"number", ","}):
                return False
        return True

    def _is_tuple(self, items: list[Token]) -> bool:
        parts = split_at(items, ",")
        if not self._fits(parts):
            return False
        if not all(map(_is_number, parts)) or self._is_numeric:
            return True
        # Numbers alone may be a cycle, in a group that has cycles for parts. There the identity alone is a number.
        numbers = [part[0].text for part in parts]
        pairs = zip(numbers, self.notation.factors, strict=True)
        if not all(isinstance(factor, Residues) or number == "1" for number, factor in pairs):
            return False
        if len(set(numbers)) < len(numbers) or "0" in numbers or max(map(len, numbers)) > point_lists.POINT_DIGITS:
            return True
        return from_cycles(list(map(int, numbers))) not in self.notation.whole

    @property
    def _is_numeric(self) -> bool:
        return all(isinstance(factor, _NUMBERS) for factor in self.notation.factors)

    def literal(self, items: list[Token], bracket: str) -> Permutation | None:
        if bracket == "(" and self._is_tuple(items):
            return self.notation.whole.element([self._part(*each) for each in enumerate(split_at(items, ","))])
        kinds = {item.kind for item in items}
        count = len(split_at(items, ","))
        could_be_cycle = kinds <= {"number", ","} and not self._is_numeric and "0" not in (item.text for item in items)
        if bracket == "(" and count > 1 and not could_be_cycle:
            message = f"A member of this group is {self.notation.tuple_word}, and this is none."
            raise refusal(message, *items, code="not_a_member")
        if bracket == "(" and kinds <= {"number", ",", ";"}:
            numbers = [item.text for item in items if item.kind == "number"]
            points = numbers if len(numbers) != 1 else list(numbers[0])
            if len(points) == len(self.notation.factors) == count:
                factors = zip(points, self.notation.factors, strict=True)
                spelt = ["I" if point == "1" and not factor.is_arithmetic else point for point, factor in factors]
                if spelt != points:
                    spellings: Spellings = {"a tuple": ", ".join(spelt), "a cycle": " ".join(points)}
                    self.notes.ask("member", (items[0].start, items[-1].end), spellings)
                else:
                    self.notes.add("cycle_not_tuple", ",".join(points))
            elif len(points) == len(self.notation.factors) and self._is_numeric:
                spellings = {"a tuple": ", ".join(points), "a cycle": as_arrows(points)[1:-1]}
                self.notes.ask("member", (items[0].start, items[-1].end), spellings)
        return None

    def _part(self, at: int, items: list[Token]) -> Permutation:
        notes, factor, whole = Notes(), self.notation.factors[at], self.notation.whole
        # The whole text took (r, s) for a cycle of letters, but here each is a factor's member.
        items = [replace(each, kind="word") if each.kind == "letters" else each for each in items]
        grammar = grammar_for(factor, Forms(PointStyle(), notes), Names(factor, notes))
        value = Evaluator(factor.compose, factor).value(grammar.expression(grammar.survey(items, set())))
        if isinstance(whole, Abelian):
            if not factor.can_write(value):
                raise refusal("This part is not in its factor.", *items, code="not_a_member")
        elif not all(type(point) is int and 0 < point <= len(whole.spans[at]) for point in value.moved()):
            message = f"This part is not in its factor, which is written on the points 1 to {len(whole.spans[at])}."
            raise refusal(message, *items, code="not_a_member")
        self.notes.extend(doubts(notes.sentences))
        self.notes.doubts += notes.doubts
        return value

    def multiplied(self, items: list[Token]) -> list[Token]:
        """A number is no member here, so 2*(1,1) can only be a multiple."""
        return items[2:] if len(items) == 3 and items[1].kind == "*" else super().multiplied(items)

    def operands(self, items: list[Token]) -> list[Token]:
        has_cycle = any(item.kind == "(" and not _is_lone_digit(item) for item in items)
        for at, item in enumerate(items):
            if not is_exponent(items, at) and (item.kind == "number" or (_is_lone_digit(item) and not has_cycle)):
                message = f"A member of this group is {self.notation.tuple_word}, and not one number."
                raise refusal(message, item, code="not_a_member")
        return items


def _is_number(items: list[Token]) -> bool:
    return len(items) == 1 and items[0].kind == "number"


def _is_lone_digit(item: Token) -> bool:
    return item.kind == "(" and _is_number(contents(item)) and len(contents(item)[0].text) == 1
