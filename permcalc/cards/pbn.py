"""Portable Bridge Notation: writes export format, and reads a deal from what people paste."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from permcalc import limits
from permcalc.cards import bridge
from permcalc.cards.deck import DECK, RANKS, SUITS, card_name
from permcalc.errors import PermcalcError, shorten

_HINT = "A deal looks like N:A43.KQJT.K52.987 followed by three more hands, clockwise."
_TAG = re.compile(r'\[\s*(\w+)\s*"([^"\r\n]*)"\s*\]')
_COMMENT = re.compile(r"\{[^{}]*\}|^[%;][^\r\n]*(?=[\r\n])", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_START = re.compile(r"""[\s"\ufeff]*([NESWnesw])\s*:""")
_VULNERABLE_SPELLINGS = {"LOVE": "None", "-": "None", "BOTH": "All"} | {
    each.upper(): each for each in bridge.VULNERABILITIES
}


def export(boards: Iterable[tuple[bridge.Board, bridge.Hands]]) -> str:
    return "% PBN 2.1\n% EXPORT\n" + "\n".join(_game(board, hands) for board, hands in boards)


def _game(board: bridge.Board, hands: bridge.Hands) -> str:
    dealer = board.dealer
    first = "NESW".index(dealer)
    clockwise = (hands[bridge.SEATS[(first + step) % 4]] for step in range(4))
    written = (".".join("".join(card[0] for card in hand if card[1] == suit) for suit in SUITS) for hand in clockwise)
    # The fifteen mandatory tags, in the standard's order.
    tags = {
        **{"Event": "?", "Site": "?", "Date": "????.??.??", "Board": board.number},
        **{"West": "?", "North": "?", "East": "?", "South": "?"},
        **{"Dealer": dealer, "Vulnerable": board.vulnerable, "Deal": f"{dealer}:{' '.join(written)}"},
        **{"Scoring": "?", "Declarer": "?", "Contract": "?", "Result": "?"},
    }
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items())


@dataclass(frozen=True)
class Pasted:
    hands: bridge.Hands
    board: bridge.Board
    notes: list[str]


def read(text: str, board: int | None = None) -> Pasted:
    """Read a bare deal, or one game of a file: the one with this board number, or else the first."""
    # Blanking the comments keeps every offset true.
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    games = [game for game in _games(text) if "deal" in game]
    if not games:
        return Pasted(_deal(text, 0, len(text)), bridge.board(board or 1), [])
    game = next((game for game in games if board and _board_of(game) == board), games[0])
    board = board or _board_of(game) or 1
    notes = []
    if len(games) > 1:
        notes.append(
            f"The text has {len(games)} deals; this is number {games.index(game) + 1}. Choose by board number."
        )
    # A game's own tags stand, unless it is being given a new number.
    tags = {name: tag[2].upper() for name, tag in game.items() if _board_of(game) in (None, board)}
    dealer = tags["dealer"] if tags.get("dealer") in ("N", "E", "S", "W") else None
    chosen = bridge.board(board, dealer, _VULNERABLE_SPELLINGS.get(tags.get("vulnerable", "")))
    return Pasted(_deal(text, *game["deal"].span(2)), chosen, notes)


def _games(text: str) -> list[dict[str, re.Match[str]]]:
    games: list[dict[str, re.Match[str]]] = [{}]
    end = 0
    for tag in _TAG.finditer(text):
        name = tag[1].lower()
        after_blank = "deal" in games[-1] and _BLANK_LINE.search(text, end, tag.start())
        if after_blank or (name in games[-1] and name in ("event", "board", "deal")):
            games.append({})
        games[-1][name] = tag
        end = tag.end()
    return games


def _board_of(game: dict[str, re.Match[str]]) -> int | None:
    digits = game["board"][2].strip() if "board" in game else ""
    return int(digits) if re.fullmatch("[0-9]{1,9}", digits) and 0 < int(digits) <= limits.BOARD_NUMBER else None


def _deal(text: str, start: int, end: int) -> bridge.Hands:
    opening = _START.match(text, start, end)
    if not opening:
        raise PermcalcError("bad_deal", "A deal starts with a seat and a colon, such as N:.", (start, end), _HINT)
    written = list(re.compile(r'[^\s"]+').finditer(text, opening.end(), end))
    if len(written) != 4:
        raise PermcalcError("bad_deal", f"A deal has four hands, but this has {len(written)}.", (start, end), _HINT)
    first = "NESW".index(opening[1].upper())
    seen: set[str] = set()
    hands = {bridge.SEATS[(first + step) % 4]: _hand(hand, seen) for step, hand in enumerate(written)}
    if missing := [card for card in DECK if card not in seen]:
        names = ", ".join(f"the {card_name(card)} ({card})" for card in missing[:13]) + ", and more" * (
            len(missing) > 13
        )
        raise PermcalcError("missing_card", f"Missing from this deal: {names}.", (start, end))
    for (seat, cards), hand in zip(hands.items(), written, strict=True):
        if len(cards) != 13:
            raise PermcalcError("bad_deal", f"{seat.title()} has {len(cards)} cards, not 13.", hand.span())
    return hands


def _hand(written: re.Match[str], seen: set[str]) -> list[str]:
    if written[0] == "-":
        return []
    if written[0].count(".") != 3:
        message = "A hand has four suits with full stops between them: spades.hearts.diamonds.clubs."
        raise PermcalcError("bad_deal", message, written.span(), "Leave a void empty: AK..QJ.T98")
    suits = iter(SUITS)
    suit = next(suits)
    cards = []
    for mark in re.compile("10|[^-]").finditer(written.string, *written.span()):
        rank = "T" if mark[0] == "10" else mark[0].upper()
        if rank == ".":
            suit = next(suits)
        elif rank not in RANKS:
            raise PermcalcError(
                "bad_deal", f"“{shorten(mark[0])}” is not a rank.", mark.span(), "Ranks are AKQJT98765432."
            )
        elif rank + suit in seen:
            raise PermcalcError(
                "repeated_card", f"The {card_name(rank + suit)} ({rank}{suit}) appears twice.", mark.span()
            )
        else:
            cards.append(rank + suit)
            seen.add(rank + suit)
    return cards
