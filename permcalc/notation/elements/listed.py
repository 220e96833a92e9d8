"""The members of a group that was given by its table, in that table's own symbols."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.permutation import Permutation
from permcalc.errors import PermcalcError, shorten
from permcalc.notation.elements.base import FamilyGrammar, Mirrored, as_cycles
from permcalc.notation.paste.clean import Source
from permcalc.notation.syntax.latex import GREEK

_COMMAND = re.compile(r"\\([a-zA-Z]+)")
_SUBSCRIPT = re.compile(r"(?<=[^\W\d_])(?:_\{([0-9]+)\}|_([0-9]+))")
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_NEW_NAME = r"\w+\s*+="
_NO_SYMBOL = r"\\[a-zA-Z]+|\([0-9]+(?:[ ,]+[0-9]+)+\)"  # a LaTeX command, or a cycle
_EXPONENT = r"\^\s*+[({]?-?[0-9]+[)}]?|⁻?[²³¹⁰⁴-⁹]+"


@dataclass(frozen=True, eq=False, repr=False)
class Symbols(Mirrored):
    whole: Construction
    members: tuple[tuple[str, Permutation], ...] = ()
    sign: str = "*"

    @property
    def is_additive(self) -> bool:
        return self.sign == "+"

    @property
    def reads_plain_cycles(self) -> bool:
        return False

    @cached_property
    def by_symbol(self) -> dict[str, Permutation]:
        return {symbol: self.mirrored(member) for symbol, member in self.members}

    @property
    def letters(self) -> dict[str, Permutation]:
        return {symbol: member for symbol, member in self.by_symbol.items() if symbol.isalpha()}

    @cached_property
    def _places(self) -> dict[Permutation, int]:
        return {member: at for at, member in enumerate(self.by_symbol.values())}

    def write(self, member: Permutation) -> str:
        return self.members[self._places[member]][0]

    def rank(self, member: Permutation) -> tuple[Any, ...]:
        return bool(member.moved()), self._places[member]

    @property
    def how_to_write(self) -> str:
        last = self.members[-1][0]
        return f"A member is one of the table's symbols, or is made of them, as in {last} {self.sign} {last}."

    @property
    def grammar(self) -> type[SymbolGrammar]:
        return SymbolGrammar


class SymbolGrammar(FamilyGrammar[Symbols]):
    def prepare(self, source: Source) -> None:
        """Put each symbol's cycles in its place. The longest symbol that fits is taken."""
        source.replace(_COMMAND, lambda command: GREEK.get(command[1], command[0]))
        named = dict(self.notation.implied) | self.notation.by_symbol
        members = {_tight(symbol): member for symbol, member in named.items()}
        symbols = "|".join(map(_pattern, sorted(members, key=len, reverse=True)))
        pattern = (
            rf"{_NEW_NAME}|{_EXPONENT}|(?P<symbol>{symbols})|{_NO_SYMBOL}|(?P<run>\([0-9]+\))|(?P<other>[0-9]+|\+)"
        )

        def replacement(match: re.Match[str]) -> str:
            symbol = _tight(match["symbol"] or (match["run"] or "")[1:-1])
            if symbol in members:
                return as_cycles(members[symbol])
            if match["other"] == "+" and self.notation.is_additive:
                return "*"
            if match["other"]:
                message = f"“{shorten(match[0])}” is not in the table."
                raise PermcalcError("not_a_member", message, match.span(), self.notation.how_to_write)
            return match[0]

        source.replace(re.compile(pattern), replacement)


def _tight(symbol: str) -> str:
    symbol = _SUBSCRIPT.sub(r"\1\2", symbol).translate(_PLAIN_DIGITS)
    return re.sub(r" ?([(\[,]) ?| (?=[)\]])", r"\1", symbol)


def _pattern(symbol: str) -> str:
    """Spaces in a tuple do not matter, nor how a subscript is set. A number is whole, so that 12 is never 1 and 2."""
    spaced = {"(": r"\( ?", "[": r"\[ ?", ",": " ?, ?", ")": r" ?\)", "]": r" ?\]"}
    pieces = []
    for subscript, char in re.findall(r"(?<=[^\W\d_])([0-9]+)|(.)", symbol):
        lowered = "".join(chr(ord("₀") + int(digit)) for digit in subscript)
        pieces.append(
            rf"(?:_?{subscript}|_\{{{subscript}\}}|{lowered})" if subscript else spaced.get(char) or re.escape(char)
        )
    return "".join(pieces) + "(?![0-9₀-₉])" * symbol[-1].isdigit()
