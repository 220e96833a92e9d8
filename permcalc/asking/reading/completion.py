"""What may come next in a question. Each continuation is taken from an example, and the commonest come first."""

from __future__ import annotations

import difflib
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from permcalc.asking.examples import every_example
from permcalc.asking.reading.chart import Tokens
from permcalc.asking.reading.tokens import letters_in, tokens_of
from permcalc.asking.reading.tree import Node

_OFFERED = 8
_IN_A_HINT = 5
_START = ("", "")
Key = tuple[str, str]  # a terminal, and its meaning where it is a word


class Continuation(NamedTuple):
    text: str
    example: str


class _Use(NamedTuple):
    terminals: frozenset[str]
    example: str
    after: Counter[Key]


def _key(token: Node) -> Key:
    return token.label, "" if token.label in ("NAME", "GROUP", "NUMBER", "LITERAL") else token.text


@cache
def _uses() -> dict[str, _Use]:
    """Return each word and group's name in the examples, with what it comes after there."""
    uses: dict[str, _Use] = {}
    for example in every_example():
        tokens, at, before = tokens_of(example, (0, len(example)), letters_in(example)), 0, [_START]
        while at in tokens:
            found = [each for each in tokens[at] if each.span == tokens[at][0].span]
            text = example[slice(*found[0].span)].strip()
            if text[0].isalpha() and (len(text) > 1 or text == "a"):
                text = text if found[0].label == "GROUP" or text.startswith("Sylow") else text.lower()
                terminals = frozenset(each.label for each in found) - {"NAME"}
                uses.setdefault(text, _Use(terminals, example, Counter())).after.update(before)
            at, before = found[0].span[1], [_START] if text in ";." else list(map(_key, found))
    return uses


def starts_something(begun: str) -> bool:
    begun = begun.lower()
    return any(text.lower().startswith(begun) for text in _uses())


def continuations(expected: Collection[str], tokens: Tokens, end: int, begun: str = "") -> list[Continuation]:
    """`tokens` lead up to `end`, where the next word starts with `begun`."""
    last = [_key(each) for found in tokens.values() for each in found if each.span[1] == end] or [_START]
    kinds = {terminal for terminal, _ in last}

    alike = {text: sum(n for (kind, _), n in use.after.items() if kind in kinds) for text, use in _uses().items()}
    # Where one noun has come after such a word, any noun is likelier than what the grammar merely allows.
    seen = {terminal for text, count in alike.items() if count for terminal in _uses()[text].terminals}

    def ranked() -> Iterator[tuple[int, int, bool, int, str]]:
        for text, use in _uses().items():
            if text.lower().startswith(begun.lower()) and not use.terminals.isdisjoint(expected):
                same = sum(use.after[each] for each in last)
                yield -same, -alike[text], use.terminals.isdisjoint(seen), -use.after.total(), text

    return [Continuation(text, _uses()[text].example) for *_, text in sorted(ranked())[:_OFFERED]]


def hint_for(expected: Collection[str], tokens: Tokens, end: int) -> str | None:
    found = continuations(expected, tokens, end)[:_IN_A_HINT]
    listed = ", ".join(f"“{each.text}”" for each in found)
    return f"What could come here: {listed}. For example: {found[0].example}" if found else None


def hint_for_unknown(word: str) -> str:
    """Offer a known word that is spelt much the same."""
    words = {each.lower(): text for text in _uses() for each in text.split()}
    if not (near := difflib.get_close_matches(word.lower()[:40], words, 1, 0.7)):
        return "Help lists the words that are known. For example: order of 8 in Z12"
    return f"The nearest word that is known is “{near[0]}”, as in: {_uses()[words[near[0]]].example}"
