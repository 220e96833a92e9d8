"""Earley's chart parser. It keeps every reading, and knows what may come next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from permcalc import limits
from permcalc.asking.reading.grammar import GRAMMAR, State
from permcalc.asking.reading.tree import Node
from permcalc.errors import PermcalcError, Span

# Each token is a leaf. Several may start at one place, and each leads to the place where its span ends.
Tokens = Mapping[int, Sequence[Node]]
Item = tuple[State, int]  # with the place where its rule began
Step = tuple[State, int, Node | str]  # to an item: the state and place before, and the token or rule between
Nodes = tuple[Node, ...]

_SHORT = 16  # tokens, which cannot nest deeply enough to fill Python's stack


class _Options(NamedTuple):
    tokens: list[tuple[str, State]]
    rules: list[tuple[str, State]]
    may_end: bool


@lru_cache(maxsize=50_000)
def _options(state: State, ahead: frozenset[str]) -> _Options | None:
    """Return what can be done in a state, with some terminals ahead. Where there are none, the text has ended."""
    moves = [each for each in state.moves.items() if not ahead.isdisjoint(GRAMMAR.first[each[0]])]
    may_end = bool(state.labels) and not (ahead and ahead.isdisjoint(GRAMMAR.after[state.rule]))
    tokens, rules = ([each for each in moves if (each[0] in ahead) == is_token] for is_token in (True, False))
    return _Options(tokens, rules, may_end) if moves or may_end else None


class Chart:
    """`reached` is the last place up to which the tokens could start something of the kind `rule`."""

    def __init__(self, rule: str, tokens: Tokens, start: int, end: int) -> None:
        self._rule, self._start, self._end = rule, start, end
        self._steps: dict[int, dict[Item, list[Step]]] = defaultdict(dict)
        self._waiting: dict[int, dict[str, list[tuple[State, int, State]]]] = {}
        self._ended: dict[int, dict[tuple[str, int], list[State]]] = {}
        self._made: dict[object, list[Nodes]] = {}
        self._work = limits.PARSER_STEPS + limits.STEPS_A_TOKEN * len(tokens)
        self._steps[start][GRAMMAR.starts[rule], start] = []
        self.reached = start
        for place in [*sorted(tokens), end]:
            if place in self._steps:
                self.reached = place
                self._fill(place, tokens.get(place, ()))

    def _fill(self, place: int, tokens: Sequence[Node]) -> None:
        steps, ahead = self._steps[place], frozenset([each.label for each in tokens])
        waiting, ended = self._waiting.setdefault(place, {}), self._ended.setdefault(place, {})
        items = list(steps)
        for state, origin in items:
            if (options := _options(state, ahead)) is None:
                continue
            for terminal, after in options.tokens:
                for token in tokens:
                    if token.label == terminal:
                        self._steps[token.span[1]].setdefault((after, origin), []).append((state, place, token))
            for rule, after in options.rules:
                if rule not in waiting:
                    waiting[rule] = []
                    if (first := (GRAMMAR.starts[rule], place)) not in steps:
                        steps[first] = []
                        items.append(first)
                waiting[rule].append((after, origin, state))
            if options.may_end:
                finals = ended.setdefault((state.rule, origin), [])
                finals.append(state)
                callers = self._waiting[origin].get(state.rule, ()) if len(finals) == 1 else ()
                self._work -= len(callers)
                for after, began, before in callers:
                    if (item := (after, began)) not in steps:
                        steps[item] = []
                        items.append(item)
                    steps[item].append((before, origin, state.rule))
        self._spend(len(items))

    def _spend(self, steps: int) -> None:
        self._work -= steps
        if self._work < 0:
            raise self._too_tangled()

    def _too_tangled(self) -> PermcalcError:
        message = "This sentence can be taken apart in more ways than the limit allows."
        hint = "Give its parts names in sentences of their own, or put them in brackets."
        return PermcalcError("limit_exceeded", message, (self._start, self._end), hint)

    def expected(self) -> set[str]:
        """Return the terminals that could come after `reached`, if the tokens end there."""
        symbols = {symbol for state, _ in self._steps[self.reached] for symbol in state.moves}
        return set[str]().union(*map(GRAMMAR.first.__getitem__, symbols))

    def readings(self) -> list[Nodes]:
        if (self._rule, self._start) not in self._ended.get(self._end, ()):
            return []
        for rule, start, end in self._parts() if len(self._ended) > _SHORT else ():
            self._of_rule(rule, start, end)
        return self._of_rule(self._rule, self._start, self._end)

    def _parts(self) -> list[tuple[str, int, int]]:
        """Return each rule that some reading uses, with its place, shortest first."""
        parts = {(self._rule, self._start, self._end)}
        waiting = [(state, self._start, self._end) for state in self._ended[self._end][self._rule, self._start]]
        seen = set(waiting)
        for state, origin, place in waiting:
            for earlier, before, symbol in self._steps[place][state, origin]:
                found = [(earlier, origin, before)]
                if isinstance(symbol, str):
                    parts.add((symbol, before, place))
                    found += ((each, before, place) for each in self._ended[place][symbol, before])
                waiting += (each for each in found if each not in seen)
                seen.update(found)
        return sorted(parts, key=lambda each: (each[2] - each[1], each))

    def _of_rule(self, rule: str, start: int, end: int) -> list[Nodes]:
        # Most rules only hand on what another has matched, as a product of one factor does.
        while len(finals := self._ended[end][rule, start]) == 1 and finals[0].labels == [""]:
            (earlier, _, symbol), *others = self._steps[end][finals[0], start]
            if others or earlier is not GRAMMAR.starts[rule] or not isinstance(symbol, str):
                break
            rule = symbol
        if (found := self._made.get((rule, start, end))) is None:
            found = [
                (_branch(label, nodes, (start, end)),) if label else nodes
                for state in self._ended[end][rule, start]
                for nodes in self._up_to(state, start, end)
                for label in state.labels
            ]
            found = self._made[rule, start, end] = self._distinct(found)
        return found

    def _up_to(self, state: State, origin: int, place: int, forks: int = 0) -> list[Nodes]:
        """Return what a rule has matched so far. A long list has one way through, which needs no recursion."""
        if forks > limits.READINGS:
            raise self._too_tangled()
        tail: list[Nodes] = []
        found: list[Nodes] = [()]
        while steps := self._steps[place][state, origin]:
            passed = [
                self._of_rule(symbol, before, place) if isinstance(symbol, str) else _kept(symbol)
                for _, before, symbol in steps
            ]
            if len(steps) == 1 and len(passed[0]) == 1:
                tail.append(passed[0][0])
                state, place, _ = steps[0]
                continue
            if (key := (state, origin, place)) not in self._made:
                self._made[key] = self._distinct(
                    [
                        head + last
                        for (earlier, before, _), lasts in zip(steps, passed, strict=True)
                        for head in self._up_to(earlier, origin, before, forks + 1)
                        for last in lasts
                    ]
                )
            found = self._made[key]
            break
        rest = tuple(chain.from_iterable(reversed(tail)))
        return [each + rest for each in found]

    def _distinct(self, found: list[Nodes]) -> list[Nodes]:
        if len(found) > 1:
            self._spend(len(found) * 10)
            if len(found := list(dict.fromkeys(found))) > limits.READINGS:
                raise self._too_tangled()
        return found


def _kept(token: Node) -> list[Nodes]:
    return [()] if token.label.startswith('"') else [(token,)]


def _branch(label: str, children: Nodes, span: Span) -> Node:
    # The sentence and its question are the two outermost branches.
    if (height := 1 + max([each.height for each in children], default=0)) > limits.QUESTION_NESTING + 2:
        message = f"This question nests deeper than the limit of {limits.QUESTION_NESTING}."
        raise PermcalcError("limit_exceeded", message, span)
    return Node(label, children, "", span, False, height)
