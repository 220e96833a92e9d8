import random
from collections import Counter

import pytest

from permcalc import PermcalcError
from permcalc.cards import deck
from permcalc.cards.old_maid import room as rooms
from permcalc.cards.old_maid import rules


def game_of(*hands, holder=0, offered=True):
    return rules.Game(tuple(tuple(hand.split()) for hand in hands), ((),) * len(hands), holder, offered)


def shuffle_dealing(*hands):
    """Return the shuffle that deals these hands when seat 0 deals."""
    rounds = [card for each in zip(*hands[1:], [*hands[0], None], strict=False) for card in each if card]
    return deck.from_order([deck.POSITION[card] for card in [*rounds, "Qc"]])


PAIRS = [[rank + suit for suit in suits] for rank in "AKJT98765432" for suits in ("sh", "dc")] + [["Qs", "Qh"]]
PAIRED = [card for pair in PAIRS for card in pair]


def test_seeded_games_end_with_exactly_one_queen():
    for seed in range(3000):
        rng = random.Random(seed)
        players = 2 + seed % 7
        game = rules.start(deck.uniform_shuffle(rng), players, rng.randrange(players))
        while (seat := game.turn) is not None:
            assert game.hands[seat]
            if game.offered:
                game = rules.draw(game, seat, rng.randint(1, len(game.hands[game.holder])), rng)
            else:
                game = rules.offer(game, seat)
        (last,) = (card for hand in game.hands for card in hand)
        pairs = [pair for each in game.discards for pair in each]
        assert last[0] == "Q"
        assert all(x[0] == y[0] for x, y in pairs)
        assert sorted([last, "Qc", *(card for pair in pairs for card in pair)]) == sorted(deck.DECK)


def test_one_draw_can_empty_two_hands():
    game = rules.draw(game_of("5s", "5h", "Qs"), 1, 1, random.Random(0))
    assert (game.hands, game.loser, game.turn) == (((), (), ("Qs",)), 2, None)


def test_the_game_can_end_before_any_draw():
    game = rules.start(shuffle_dealing([*PAIRED[:24], "Qd"], PAIRED[24:]), 2, 0)
    assert (game.hands, game.loser) == ((("Qd",), ()), 0)


def test_the_dealer_can_be_out_at_the_start():
    hands = [PAIRED[:12], PAIRED[12:25], PAIRED[25:38], [*PAIRED[38:], "Qd"]]
    game = rules.start(shuffle_dealing(*hands), 4, 0)
    assert ([len(hand) for hand in game.hands], game.turn) == ([0, 1, 1, 1], 1)


def test_those_out_of_cards_are_skipped():
    game = game_of("5s Qs", "", "5h 6s", "6h")
    assert game.turn == 2
    assert rules.draw(game, 2, 2, random.Random(0)).holder == 2


def test_only_the_player_on_turn_can_move():
    game = game_of("5s Qs", "5h 6s", "6h")
    for move in (lambda: rules.draw(game, 2, 1, random.Random(0)), lambda: rules.offer(game, 0)):
        with pytest.raises(PermcalcError, match="not your turn"):
            move()


def test_a_drawn_card_cannot_be_followed_by_its_place():
    rng = random.Random(0)
    places = Counter(rules.draw(game_of("Qs 5s 6s", "5h 6h"), 1, 1, rng).hands[1].index("Qs") for _ in range(900))
    assert all(250 < places[place] < 350 for place in range(3))


def test_an_idle_player_has_a_card_drawn_for_them():
    seats = (rooms.Seat("A", "a"), rooms.Seat("B", "b"))
    room = rooms.Room("r", 2, seats, game=game_of("5s 6s 7s Qs", "5h 6h 7h"), turn_began=100)
    assert rooms.move_if_due(room, 159, 60, random.Random(0)) == room
    moved = rooms.move_if_due(room, 160, 60, random.Random(0))
    assert (len(moved.game.hands[0]), moved.game.turn) == (3, 0)
    assert "B was idle" in moved.events[0]
