"""The named shuffles, and chains of them."""

from __future__ import annotations

import random
import re
from collections.abc import Callable
from dataclasses import dataclass

from permcalc import limits
from permcalc.algebra.compose import Compose
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import are_letters
from permcalc.cards.deck import SYSTEM_RANDOM, from_order, require_fit
from permcalc.errors import PermcalcError, shorten
from permcalc.notation import parse
from permcalc.notation.groups.pieces import split

Deck = list[int]


def _interleave(first: Deck, second: Deck) -> Deck:
    woven = first + second
    woven[0::2], woven[1::2] = first, second
    return woven


def _out(deck: Deck) -> Deck:
    half = (len(deck) + 1) // 2
    return _interleave(deck[:half], deck[half:])


def _in(deck: Deck) -> Deck:
    half = len(deck) // 2
    return _interleave(deck[half:], deck[:half])


def _monge(deck: Deck) -> Deck:
    return deck[1::2][::-1] + deck[0::2]


def _milk(deck: Deck) -> Deck:
    half = len(deck) // 2
    middle = deck[half : len(deck) - half]
    return middle + _interleave(deck[:half][::-1], deck[len(deck) - half :])


FIXED: dict[str, Callable[[Deck], Deck]] = {
    "out": _out,
    "in": _in,
    "monge": _monge,
    "milk": _milk,
    "reverse": lambda deck: deck[::-1],
}


def riffle(deck: Deck, rng: random.Random) -> Deck:
    """Gilbert–Shannon–Reeds: a fair coin says which packet each place is filled from."""
    coins = [int(rng.random() < 0.5) for _ in deck]  # only random() is the same in every Python version
    cut = coins.count(0)
    packets = (iter(deck[:cut]), iter(deck[cut:]))
    return [next(packets[coin]) for coin in coins]


@dataclass(frozen=True)
class Shuffle:
    name: str
    permutation: Permutation
    notes: tuple[str, ...] = ()


_NAMED = re.compile(r"(?P<name>[a-z]+)\s*(?P<count>-?[0-9]+)?")
_REPEATED = re.compile(r"([A-Za-z][A-Za-z0-9 ]*?)(?: x|[\^*×]) *([1-9][0-9]*)")
_GROUPED = re.compile(r"\((?=[\s(]*+[A-Za-z]{2})(.*)\) *+(?:[x^*×] *([1-9][0-9]{0,8}))?", re.DOTALL)
_LONGEST_NAME = 100  # characters, with its count
_DEEPEST = 10  # brackets within brackets
_HINT = "The shuffles are out, in, monge, milk, reverse, riffle and cut 10, with commas between them."


def read_chain(text: str, cards: int, compose: Compose = "rtl", rng: random.Random = SYSTEM_RANDOM) -> list[Shuffle]:
    """Read shuffles separated by commas, where (out, in)^2 repeats. A permutation is how a riffle is replayed.

    >>> [str(shuffle.permutation) for shuffle in read_chain("out, cut 1, (1,2)", 4)]
    ['(23)', '(1432)', '(12)']
    """
    if not (chain := _read_parts(text, cards, compose, rng, depth=0)):
        raise PermcalcError("missing_parameter", "Name at least one shuffle.", hint=_HINT)
    return chain


def _read_parts(text: str, cards: int, compose: Compose, rng: random.Random, depth: int) -> list[Shuffle]:
    chain: list[Shuffle] = []
    for start, end in (part for part in split(text, (0, len(text)), "[,;\n]") if part[0] < part[1]):
        grouped = _GROUPED.fullmatch(text, start, end) if depth < _DEEPEST else None
        repeat = grouped or (_REPEATED.fullmatch(text, start, end) if end - start < _LONGEST_NAME else None)
        first, last = repeat.span(1) if repeat else (start, end)
        part, times = text[first:last].rstrip(), int(repeat[2] or 1) if repeat else 1
        # Each repeat is read afresh, so that each riffle is a new one.
        for _ in range(times):
            try:
                if grouped:
                    chain += _read_parts(part, cards, compose, rng, depth + 1)
                else:
                    chain.append(_read_one(part, cards, compose, rng))
            except PermcalcError as error:
                error.place_within((first, last))
                raise
            if len(chain) > limits.SHUFFLES:
                message = f"This chain is longer than the limit of {limits.SHUFFLES} shuffles."
                raise PermcalcError("limit_exceeded", message, (start, end))
    return chain


def _read_one(text: str, cards: int, compose: Compose, rng: random.Random) -> Shuffle:
    if text == "I" or text[0] in "([{":
        expression = parse(text, (), "permutation")
        if are_letters(expression.points()):
            raise PermcalcError("bad_shuffle", "A card's position is a number, and these are letters.", hint=_HINT)
        value = expression.value(compose)
        require_fit(value, cards)
        return Shuffle(str(value), value, tuple(expression.notes))
    deck = list(range(1, cards + 1))
    match = _NAMED.fullmatch(text.lower())
    name, count = (match["name"], match["count"]) if match else ("", None)
    if name == "cut":
        if count is None or len(count) > 9 or not 0 <= int(count) <= cards:
            message = f"A cut needs the number of cards to move to the bottom, from 0 to {cards}."
            raise PermcalcError("bad_shuffle", message, hint="Write, say, cut 1.")
        return Shuffle(f"cut {int(count)}", from_order(deck[int(count) :] + deck[: int(count)]))
    if count is not None or name not in (*FIXED, "riffle"):
        raise PermcalcError("bad_shuffle", f"“{shorten(text)}” is not a shuffle.", hint=_HINT)
    return Shuffle(name, from_order(riffle(deck, rng) if name == "riffle" else FIXED[name](deck)))
