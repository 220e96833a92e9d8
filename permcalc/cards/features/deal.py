"""The shuffle that a game is dealt from."""

from typing import Annotated

from permcalc.algebra.compose import Compose
from permcalc.algebra.permutation import Permutation
from permcalc.cards import deck
from permcalc.errors import blame
from permcalc.features.fields import Fields
from permcalc.features.models import ComposedQuery, text


class DealQuery(ComposedQuery):
    shuffle: Annotated[str | None, text("A permutation of 1..52 to deal from. By default, a random one.", "I")] = None


def chosen_shuffle(given: str | None, compose: Compose) -> tuple[Permutation, list[str]]:
    if not given or given.isspace():
        return deck.uniform_shuffle(), []
    fields = Fields(compose, shuffle=given)
    with blame("shuffle"):
        deck.require_fit(fields["shuffle"], len(deck.DECK))
    return fields["shuffle"], fields.notes
