"""What a family's notation adds to cycles: its names for members, and the one grammar that reads them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, Self, TypeVar

from permcalc import limits
from permcalc.algebra.compose import Compose, right_acts_first
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.errors import PermcalcError
from permcalc.notation.notes import Notes
from permcalc.notation.syntax.brackets import Bracket, span_of
from permcalc.notation.syntax.forms import Forms
from permcalc.notation.syntax.grammar import Grammar
from permcalc.notation.syntax.scope import Names
from permcalc.notation.syntax.tokens import Token
from permcalc.notation.write import book_order


class FamilyNotation(Notation):
    @property
    def writes_cycles(self) -> bool:
        return False

    @property
    def how_to_write(self) -> str:
        """The hint that goes with a refusal: how this group's members are written."""
        raise NotImplementedError

    @property
    def grammar(self) -> type[FamilyGrammar[Any]]:
        return FamilyGrammar

    def rank(self, member: Permutation) -> tuple[Any, ...]:
        return super().rank(member) if self.writes_cycles else (member != IDENTITY, book_order(self.write(member)))

    def subgroup_named(self, name: str, named: Notation, notes: Notes) -> list[Permutation] | None:
        """Return generators of the subgroup that a group's name means here, or None for those on its own points."""
        return None


class Mirrored(FamilyNotation):
    """Its laws hold of its permutations where products go right to left, and otherwise of their inverses."""

    def mirrored(self, member: Permutation) -> Permutation:
        return member if right_acts_first(self.compose) else member.inverse()

    def in_order(self, compose: Compose) -> Self:
        if right_acts_first(compose) == right_acts_first(self.compose) or self.whole is None:
            return self
        inverses = tuple(each.inverse() for each in self.whole.generators)
        return replace(self, compose=compose, whole=replace(self.whole, generators=inverses))


def as_cycles(member: Permutation) -> str:
    """Write a member as one factor, which any grammar reads as cycles."""
    return f"({member.written(' ')})" if member.moved() else "()"


Own = TypeVar("Own", bound=FamilyNotation)


class FamilyGrammar(Grammar, Generic[Own]):
    """As it stands, this reads cycles, and words in the family's letters."""

    def __init__(self, notation: Own, forms: Forms, names: Names, binding: str | None) -> None:
        super().__init__(forms, names, binding)
        self.notation = notation

    def survey(self, items: list[Token], defined: set[str]) -> list[Token]:
        _require_shallow(items, 0)
        return super().survey(items, defined)

    def spells_member(self, word: Token) -> bool:
        if self.notation.defined or len(word.text) == 1 or self.names.knows(word.text):
            return False
        return self.means_something(word.text) or (word.text[0] in self.notation.letters and self.names.can_split(word))


def _require_shallow(items: list[Token], depth: int) -> None:
    """These grammars take more of the stack for each bracket. A cuber's colon nests what follows it."""
    for item in items:
        if item.kind == ":":
            depth += 1
        if depth > limits.MEMBER_NESTING:
            message = f"Brackets nest deeper than the limit of {limits.MEMBER_NESTING} for this group's members."
            raise refusal(message, item, code="limit_exceeded")
        if isinstance(item, Bracket):
            _require_shallow(item.items, depth + 1)


def grammar_for(given: object, forms: Forms, names: Names, binding: str | None = None) -> Grammar:
    if isinstance(given, FamilyNotation):
        return given.grammar(given, forms, names, binding)
    return Grammar(forms, names, binding)


def with_words_read(items: list[Token], read: Callable[[Token], list[Token]]) -> list[Token]:
    """Return the items with each word, at any depth, replaced by what `read` makes of it."""
    found: list[Token] = []
    for item in items:
        if isinstance(item, Bracket):
            found.append(replace(item, items=with_words_read(item.items, read)))
        else:
            found += read(item) if item.kind == "word" else [item]
    return found


def refusal(message: str, *items: Token, code: str = "not_notation") -> PermcalcError:
    """The reader adds the family's `how_to_write` as the hint."""
    return PermcalcError(code, message, span_of(items))
