"""Texas hold'em without betting: the deal and the showdown. pokerkit ranks the hands."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from permcalc.algebra.permutation import Permutation
from permcalc.cards.deck import RANKS, rank_plural, shuffled_deck

_STRENGTH = {rank: -index for index, rank in enumerate(RANKS)}
# How many of the best five cards make the hand. The rest are kickers.
_MADE_OF = {"High card": 1, "One pair": 2, "Two pair": 4, "Three of a kind": 3, "Four of a kind": 4}


@dataclass(frozen=True)
class Deal:
    hands: list[list[str]]
    burned: list[str]
    board: list[str]


@dataclass(frozen=True)
class Best:
    cards: list[str]  # the most telling first
    name: str
    strength: int


@dataclass(frozen=True)
class Showdown:
    hands: list[Best]
    winners: list[int]  # from 1
    kicker: str | None  # the winner's card that broke a tie between like hands


def deal(shuffle: Permutation, players: int) -> Deal:
    deck = shuffled_deck(shuffle)
    rest = deck[2 * players :]
    hands = [[deck[seat], deck[players + seat]] for seat in range(players)]
    return Deal(hands, burned=[rest[0], rest[4], rest[6]], board=[*rest[1:4], rest[5], rest[7]])


def best_five(hole: list[str], board: list[str]) -> Best:
    # Deferred, because importing pokerkit takes half a second.
    from pokerkit import StandardHighHand

    hand = StandardHighHand.from_game("".join(hole), "".join(board))
    name = hand.entry.label.value
    cards = list(map(repr, hand.cards))
    counts = Counter(card[0] for card in cards)
    cards.sort(key=lambda card: (counts[card[0]], _STRENGTH[card[0]]), reverse=True)
    if name.startswith("Straight") and cards[0][0] == "A" and cards[1][0] == "5":
        cards.append(cards.pop(0))
    return Best(cards, name, hand.entry.index)


def showdown(hands: list[list[str]], board: list[str]) -> Showdown:
    best = [best_five(hole, board) for hole in hands]
    top = max(best, key=lambda hand: hand.strength)
    winners = [seat for seat, hand in enumerate(best, 1) if hand.strength == top.strength]
    runner_up = max(
        (hand for hand in best if hand.strength < top.strength), key=lambda hand: hand.strength, default=None
    )
    return Showdown(best, winners, _kicker(top, runner_up) if runner_up else None)


def _kicker(winner: Best, loser: Best) -> str | None:
    """In a flush, a card below the highest counts as a kicker too."""
    if winner.name != loser.name:
        return None
    place = next(place for place in range(5) if winner.cards[place][0] != loser.cards[place][0])
    return winner.cards[place] if place >= (1 if winner.name == "Flush" else _MADE_OF.get(winner.name, 5)) else None


def describe(hand: Best) -> str:
    plurals = list(map(rank_plural, hand.cards))
    high = RANKS[hand.cards[0][0]]
    if hand.name == "Straight flush" and high == "ace":
        return "Royal flush"
    detail = {
        "High card": high,
        "Two pair": f"{plurals[0]} and {plurals[2]}",
        "Full house": f"{plurals[0]} over {plurals[3]}",
    }.get(hand.name, plurals[0] if hand.name in _MADE_OF else f"{high} high")
    return f"{hand.name}, {detail}"
