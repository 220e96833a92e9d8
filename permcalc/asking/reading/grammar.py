"""Loads grammar.ebnf. Each rule becomes a small automaton, so that choices with a common start are followed once."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from importlib.resources import files
from typing import NamedTuple

_PIECE = re.compile(r'"[^"]+"|->|\w+|[][{}()|]')
_CLOSING = {"(": ")", "[": "]", "{": "}"}


@dataclass(eq=False, slots=True)
class State:
    """A place within a rule. Where the rule may end here, `labels` has what each choice makes: "" is no branch."""

    rule: str
    moves: dict[str, State] = field(default_factory=dict)
    labels: list[str] = field(default_factory=list)


class _Ends(NamedTuple):
    """The symbols, by their numbers, with which a part of a rule can start and end."""

    first: set[int]
    last: set[int]
    may_be_empty: bool


class _Rule:
    """Glushkov's construction: number the symbols, and note which can follow which."""

    def __init__(self, name: str, text: str) -> None:
        self._name, self._pieces = name, _PIECE.findall(text)[::-1]
        self._symbols: list[str] = []
        self._following: dict[int, set[int]] = defaultdict(set)  # -1 stands before the first symbol
        self._labels: dict[int, str] = {}
        while self._pieces:
            choice = self._sequence()
            assert not choice.may_be_empty, name
            self._following[-1] |= choice.first
            self._labels |= dict.fromkeys(choice.last, self._pieces.pop() if self._takes("->") else "")
            assert self._takes("|") or not self._pieces, name

    def _takes(self, piece: str) -> bool:
        return self._pieces[-1:] == [piece] and bool(self._pieces.pop())

    def _sequence(self) -> _Ends:
        found = _Ends(set(), set(), True)
        while self._pieces and self._pieces[-1] not in ("|", "->", *_CLOSING.values()):
            part = self._part()
            for each in found.last:
                self._following[each] |= part.first
            found = _Ends(
                found.first | part.first if found.may_be_empty else found.first,
                found.last | part.last if part.may_be_empty else part.last,
                found.may_be_empty and part.may_be_empty,
            )
        return found

    def _part(self) -> _Ends:
        if (piece := self._pieces.pop()) not in _CLOSING:
            self._symbols.append(piece)
            return _Ends({len(self._symbols) - 1}, {len(self._symbols) - 1}, False)
        choices = [self._sequence()]
        while self._takes("|"):
            choices.append(self._sequence())
        assert self._takes(_CLOSING[piece]), self._name
        first, last = (set[int]().union(*(each[side] for each in choices)) for side in (0, 1))  # type: ignore[arg-type]
        for each in last if piece == "{" else ():
            self._following[each] |= first
        return _Ends(first, last, piece != "(" or any(each.may_be_empty for each in choices))

    def states(self) -> list[State]:
        """Return the states, with the first one first. Each stands for a set of symbols that were just passed."""
        found = {frozenset([-1]): State(self._name)}
        waiting = list(found)
        for passed in waiting:
            state, ahead = found[passed], defaultdict(set)
            state.labels = sorted({self._labels[each] for each in passed if each in self._labels})
            for number in sorted(set[int]().union(*(self._following[each] for each in passed))):
                ahead[self._symbols[number]].add(number)
            for symbol, numbers in ahead.items():
                if (key := frozenset(numbers)) not in found:
                    found[key] = State(self._name)
                    waiting.append(key)
                state.moves[symbol] = found[key]
        return list(found.values())


class Grammar:
    def __init__(self, text: str) -> None:
        pieces = re.split(r"^(\w+) += ", re.sub(r"(?m)^#.*", "", text), flags=re.MULTILINE)[1:]
        rules = {name: _Rule(name, body).states() for name, body in zip(pieces[::2], pieces[1::2], strict=True)}
        self.starts = {name: states[0] for name, states in rules.items()}
        states = [each for found in rules.values() for each in found]
        self.terminals = {symbol for each in states for symbol in each.moves} - rules.keys()
        # The terminals with which each symbol can start, and those that can come after each rule.
        self.first: dict[str, set[str]] = {each: {each} for each in self.terminals} | {each: set() for each in rules}
        self.after: dict[str, set[str]] = {each: set() for each in rules}
        _spread(self.first, {(name, symbol) for name, start in self.starts.items() for symbol in start.moves})
        calls = {(symbol, after) for each in states for symbol, after in each.moves.items() if symbol in rules}
        for symbol, after in calls:
            self.after[symbol].update(*map(self.first.__getitem__, after.moves))
        _spread(self.after, {(symbol, after.rule) for symbol, after in calls if after.labels})


def _spread(sets: dict[str, set[str]], flows: set[tuple[str, str]]) -> None:
    """Let the first set of each pair take in the second, until none grows."""
    while growing := [(into, source) for into, source in flows if not sets[source] <= sets[into]]:
        for into, source in growing:
            sets[into] |= sets[source]


GRAMMAR = Grammar(files(__package__).joinpath("grammar.ebnf").read_text(encoding="utf-8"))
