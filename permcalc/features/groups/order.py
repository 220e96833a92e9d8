"""How many elements a group has."""

from pydantic import Field

from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.abelian.span import Abelian
from permcalc.algebra.primes import factorised
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import optional
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import question
from permcalc.features.models import ComposedAnswer, Count


class Order(ComposedAnswer):
    order: Count
    factorised: str = Field(examples=["2^3 * 3"])


def order(query: GroupQuery, given: GivenGroup) -> Order:
    """A group's exact order."""
    size, whole = given.group.order(), given.group.names.whole
    known = whole.home.primes if isinstance(whole, Abelian) else ()
    powers = str(size) if size is INFINITE else optional("", [], lambda: factorised(size, known=known))
    return Order(**given.how_read, order=str(size), factorised=powers or str(size))


ROUTE = question("/api/group/order", order)
