"""Cards, and the deck that a shuffle leaves. A shuffle sends old position to new; 1 is the top."""

from __future__ import annotations

import random
from collections.abc import Sequence

from permcalc.algebra.permutation import Permutation
from permcalc.errors import PermcalcError

SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_RANK_NAMES = "ace king queen jack ten nine eight seven six five four three two"
RANKS = dict(zip("AKQJT98765432", _RANK_NAMES.split(), strict=True))

DECK = [rank + suit for suit in SUITS for rank in RANKS]
POSITION = {card: position for position, card in enumerate(DECK, 1)}

SYSTEM_RANDOM = random.SystemRandom()


def card_name(card: str) -> str:
    return f"{RANKS[card[0]]} of {SUITS[card[1]]}"


def rank_plural(card: str) -> str:
    name = RANKS[card[0]]
    return name + ("es" if name == "six" else "s")


def from_order(old_positions: Sequence[int]) -> Permutation:
    """Return the shuffle that leaves these old positions, from the top."""
    return Permutation({old: new for new, old in enumerate(old_positions, 1)})


def order_after(shuffle: Permutation, cards: int) -> list[int]:
    """Return the old positions, from the top."""
    require_fit(shuffle, cards)
    return list(map(int, map(shuffle.inverse(), range(1, cards + 1))))


def require_fit(shuffle: Permutation, cards: int) -> None:
    if outside := [point for point in shuffle.moved() if isinstance(point, str) or not 1 <= point <= cards]:
        message = f"This shuffle moves {min(outside)}, but the deck's positions are 1 to {cards}."
        raise PermcalcError("not_a_shuffle", message)


def shuffled_deck(shuffle: Permutation) -> list[str]:
    return [DECK[old - 1] for old in order_after(shuffle, len(DECK))]


def uniform_shuffle(rng: random.Random = SYSTEM_RANDOM) -> Permutation:
    return from_order(rng.sample(range(1, len(DECK) + 1), len(DECK)))
