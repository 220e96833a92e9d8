"""The pages for shuffles, bridge and hold'em."""

from __future__ import annotations

from dataclasses import dataclass, replace

from permcalc.answers.cards import deals
from permcalc.answers.models import validate
from permcalc.cards.deck import DECK
from permcalc.errors import PermcalcError
from permcalc.web.page import Page, Typed, filled
from permcalc.web.submission import Reply

STREETS = ("preflop", "flop", "turn", "river", "showdown")


@dataclass
class ShuffleView:
    answer: deals.Shuffled
    faces: list[str] | None  # a deck of more than 52 has only numbers


@dataclass
class HoldemView:
    answer: deals.HoldemDeal
    street: int
    streets: tuple[str, ...] = STREETS


def _shuffle(typed: Typed) -> ShuffleView | None:
    if "shuffles" not in typed:
        return None
    answer = deals.shuffle(validate(deals.ShuffleQuery, typed))
    return ShuffleView(answer, DECK if answer.cards <= len(DECK) else None)


def _bridge(typed: Typed) -> deals.BridgeDeal:
    return deals.bridge_deal(validate(deals.BridgeQuery, typed))


def _bridge_file(typed: Typed) -> Reply:
    text = deals.bridge_set(validate(deals.BridgeSetQuery, typed))
    # Export format ends its lines with CR LF.
    return Reply(200, text.replace("\n", "\r\n").encode("ascii"), "application/x-pbn", "deals.pbn")


def _holdem(typed: Typed) -> HoldemView:
    street = typed.get("street", STREETS[0])
    if street not in STREETS:
        raise PermcalcError("bad_parameter", f"street must be one of {', '.join(STREETS)}.", field="street")
    query = validate(deals.HoldemQuery, {"players": "4", **filled(typed, "players", "shuffle", "compose")})
    return HoldemView(deals.holdem_deal(query), STREETS.index(street))


INDEX = Page("cards/index.html")
SHUFFLE = Page("cards/shuffle.html", ("shuffles", "cards"), _shuffle, options=("compose",))
BRIDGE = Page(
    "cards/bridge.html", ("shuffle", "board", "pbn"), _bridge, options=("rotation", "dealer", "vulnerable", "compose")
)
BRIDGE_FILE = replace(BRIDGE, build=_bridge_file, options=(*BRIDGE.options, "boards"))
HOLDEM = Page("cards/holdem.html", ("players", "shuffle"), _holdem, options=("street", "compose"))
