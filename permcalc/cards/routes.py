"""Every route of Cards."""

from permcalc import limits
from permcalc.cards.features import bridge, holdem, old_maid, shuffle
from permcalc.features.models import ComposedQuery
from permcalc.features.routes import Page

ROUTES = [
    Page("/cards", "cards", "cards/index.html", queries=[ComposedQuery], body_bytes=limits.SMALL_BODY_BYTES),
    Page("/cards/", "cards_folder", "cards/index.html", queries=[ComposedQuery], body_bytes=limits.SMALL_BODY_BYTES),
    *shuffle.ROUTES,
    *bridge.ROUTES,
    *holdem.ROUTES,
    *old_maid.ROUTES,
]
