"""The members of Z and of nZ."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from permcalc.algebra.abelian.span import Abelian
from permcalc.algebra.permutation import Permutation
from permcalc.notation.elements.base import refusal
from permcalc.notation.elements.literals import LiteralGrammar, LiteralNotation, is_exponent
from permcalc.notation.syntax import exponents
from permcalc.notation.syntax.brackets import Bracket
from permcalc.notation.syntax.tokens import Token, member


@dataclass(frozen=True, eq=False, repr=False)
class Integers(LiteralNotation):
    whole: Abelian

    @property
    def is_additive(self) -> bool:
        return True

    @property
    def is_arithmetic(self) -> bool:
        return True

    @property
    def how_to_write(self) -> str:
        return "A member of Z is a whole number, such as 5, -2 or 5 + 1."

    @property
    def grammar(self) -> type[IntegerGrammar]:
        return IntegerGrammar

    def write(self, member: Permutation) -> str:
        return str(self.whole.residue(member))

    def rank(self, member: Permutation) -> tuple[Any, ...]:
        return abs(number := self.whole.residue(member)), number < 0

    def subgroup_name(self, generators: Sequence[Permutation]) -> str:
        if len(generators) != 1:
            return super().subgroup_name(generators)
        step = abs(self.whole.residue(generators[0]))
        return "Z" if step == 1 else f"{step}Z"


class IntegerGrammar(LiteralGrammar[Integers]):
    has_residues = True

    def is_permutation(self, items: list[Token], bracket: str) -> bool:
        return False

    def is_list(self, bracket: Bracket) -> bool:
        return bracket.kind != "("

    def multiplied(self, items: list[Token]) -> list[Token]:
        """Here a multiple is the numbers' product, so 2 * 3 has one meaning."""
        return items[2:] if len(items) == 3 and items[1].kind == "*" else super().multiplied(items)

    def operands(self, items: list[Token]) -> list[Token]:
        for first, second in pairwise(items):
            if first.kind in ("number", "(") and second.kind not in ("+", "-"):
                message = "This group adds, so a product or a power of its numbers could mean two things."
                raise refusal(message, first, second, code="out_of_place")
        return [
            member(item, self.notation.whole.member(exponents.whole_number(item.text, item.span)))
            if item.kind == "number" and not is_exponent(items, at)
            else item
            for at, item in enumerate(items)
        ]
