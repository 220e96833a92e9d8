"""Adds the Cards section to the app."""

from permcalc.answers.cards import deals
from permcalc.settings import Settings
from permcalc.web.cards import pages
from permcalc.web.cards.old_maid import OldMaid
from permcalc.web.routes import Routes


def add_cards(routes: Routes, settings: Settings) -> None:
    routes.page("/cards", pages.INDEX)
    routes.page("/cards/", pages.INDEX)
    routes.page("/cards/shuffle", pages.SHUFFLE, random=True)
    routes.page("/cards/bridge", pages.BRIDGE, random=True)
    routes.page("/cards/bridge.pbn", pages.BRIDGE_FILE, random=True)
    routes.page("/cards/holdem", pages.HOLDEM, random=True)
    routes.question("/api/cards/shuffle", deals.shuffle, "Cards", random=True)
    routes.question("/api/cards/bridge", deals.bridge_deal, "Cards", random=True)
    routes.question("/api/cards/holdem", deals.holdem_deal, "Cards", random=True)
    OldMaid(settings).add_to(routes)
