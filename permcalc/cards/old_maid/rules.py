"""The rules, as pure functions from one game to the next. Seat n+1 is on seat n's left.

A turn has two halves. The holder may shuffle, then offers; the next player with cards draws.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from permcalc.algebra.permutation import Permutation
from permcalc.cards.deck import POSITION, shuffled_deck
from permcalc.errors import PermcalcError

REMOVED = "Qc"
Hand = tuple[str, ...]
Pair = tuple[str, str]


@dataclass(frozen=True)
class Game:
    hands: tuple[Hand, ...]
    discards: tuple[tuple[Pair, ...], ...]  # by seat
    holder: int  # whose hand is, or is about to be, on offer
    offered: bool = False

    @property
    def loser(self) -> int | None:
        left = [seat for seat, hand in enumerate(self.hands) if hand]
        return left[0] if len(left) == 1 else None

    @property
    def turn(self) -> int | None:
        if self.loser is not None:
            return None
        return self.next_with_cards(self.holder) if self.offered else self.holder

    def next_with_cards(self, seat: int) -> int:
        count = len(self.hands)
        return next(other % count for other in range(seat + 1, seat + count + 1) if self.hands[other % count])


def dealt_hands(shuffle: Permutation, players: int, dealer: int) -> list[list[str]]:
    """Deal every card but the queen of clubs, starting on the dealer's left."""
    deck = [card for card in shuffled_deck(shuffle) if card != REMOVED]
    return [deck[(seat - dealer - 1) % players :: players] for seat in range(players)]


def start(shuffle: Permutation, players: int, dealer: int) -> Game:
    game = Game(((),) * players, ((),) * players, dealer)
    for seat, cards in enumerate(dealt_hands(shuffle, players, dealer)):
        game = _holding(game, seat, cards)
    return _to_offer(game, dealer)


def shuffle_hand(game: Game, seat: int, rng: Random) -> Game:
    _require(game, seat, offered=False)
    return _holding(game, seat, _mixed(game.hands[seat], rng))


def offer(game: Game, seat: int) -> Game:
    _require(game, seat, offered=False)
    return replace(game, offered=True)


def draw(game: Game, seat: int, position: int, rng: Random) -> Game:
    """Take the card at `position`, from 1. It goes to a random place, so that its old holder cannot follow it."""
    _require(game, seat, offered=True)
    source, hand = list(game.hands[game.holder]), list(game.hands[seat])
    if not 1 <= position <= len(source):
        raise PermcalcError("bad_parameter", f"Pick a card from 1 to {len(source)}.", field="position")
    hand.insert(rng.randint(0, len(hand)), source.pop(position - 1))
    return _to_offer(_holding(_holding(game, game.holder, source), seat, hand), seat)


def _mixed(hand: Hand, rng: Random) -> list[str]:
    return rng.sample(hand, len(hand))


def _holding(game: Game, seat: int, cards: Iterable[str]) -> Game:
    """Give a seat these cards, with their pairs discarded."""
    kept: dict[str, str] = {}
    pairs = list(game.discards[seat])
    for card in cards:
        if partner := kept.pop(card[0], None):
            # In deck order, so that a pair does not tell which card was drawn.
            pairs.append((card, partner) if POSITION[card] < POSITION[partner] else (partner, card))
        else:
            kept[card[0]] = card
    return replace(
        game,
        hands=(*game.hands[:seat], tuple(kept.values()), *game.hands[seat + 1 :]),
        discards=(*game.discards[:seat], tuple(pairs), *game.discards[seat + 1 :]),
    )


def _to_offer(game: Game, seat: int) -> Game:
    return replace(game, holder=seat if game.hands[seat] else game.next_with_cards(seat), offered=False)


def _require(game: Game, seat: int, offered: bool) -> None:
    if game.turn is None:
        raise PermcalcError("conflict", "The game is over.")
    if seat != game.turn:
        raise PermcalcError("conflict", "It is not your turn.")
    if game.offered != offered:
        raise PermcalcError("conflict", "It is your turn to draw." if game.offered else "It is your turn to offer.")
