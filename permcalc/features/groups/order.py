"""How many elements a group has."""

from pydantic import Field

from permcalc.algebra.primes import factorised
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import question
from permcalc.features.models import ComposedAnswer, Count


class Order(ComposedAnswer):
    order: Count
    factorised: str = Field(examples=["2^3 * 3"])


def order(query: GroupQuery, given: GivenGroup) -> Order:
    """A group's exact order."""
    size = given.group.order()
    return Order(**given.how_read, order=str(size), factorised=factorised(size))


ROUTE = question("/api/group/order", order)
