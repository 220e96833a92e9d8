"""Bridge deals. Cards go round from the top of the deck: North, East, South, West."""

from __future__ import annotations

from typing import NamedTuple

from permcalc.algebra.permutation import Permutation
from permcalc.cards.deck import POSITION, from_order, shuffled_deck

SEATS = ("north", "east", "south", "west")
Hands = dict[str, list[str]]

_POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
VULNERABILITIES = ("None", "NS", "EW", "All")


class Board(NamedTuple):
    number: int
    dealer: str
    vulnerable: str


def deal(shuffle: Permutation) -> Hands:
    deck = shuffled_deck(shuffle)
    return {seat: sorted(deck[index::4], key=POSITION.__getitem__) for index, seat in enumerate(SEATS)}


def shuffle_for(hands: Hands) -> Permutation:
    """Return a shuffle that deals these hands."""
    rounds = zip(*(sorted(POSITION[card] for card in hands[seat]) for seat in SEATS), strict=True)
    return from_order([position for each in rounds for position in each])


def high_card_points(hand: list[str]) -> int:
    return sum(_POINTS.get(card[0], 0) for card in hand)


def board(number: int, dealer: str | None = None, vulnerable: str | None = None) -> Board:
    """Fill in what the number implies. Vulnerability starts one further on with each set of four boards."""
    sets, within = divmod(number - 1, 4)
    return Board(number, dealer or "NESW"[within], vulnerable or VULNERABILITIES[(sets + within) % 4])


def seating(rotation: int) -> dict[str, str]:
    """Return whose hand is at each side after some quarter turns clockwise.

    >>> seating(1)
    {'top': 'west', 'right': 'north', 'bottom': 'east', 'left': 'south'}
    """
    return {side: SEATS[(index - rotation) % 4] for index, side in enumerate(("top", "right", "bottom", "left"))}
