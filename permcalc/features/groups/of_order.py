"""The groups of one order."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from pydantic import BaseModel, Field

from permcalc import limits
from permcalc.algebra.catalog.small_groups import abelian_groups, abelian_name, invariant_factors, non_abelian_names
from permcalc.algebra.naming import Notation
from permcalc.features.groups.omitted import Omitted
from permcalc.features.models import Answer, Count, FormValues, NamingQuery, example, from_form, given, within
from permcalc.features.routes import Page, Question


class OrderQuery(NamingQuery):
    model_config = example(order=12)
    order: Annotated[int, within(1, limits.LISTED_ORDER), Field(examples=[12])]


class Abelian(BaseModel):
    name: str
    invariant_factors: list[Count]
    elementary_divisors: list[Count]


class OfOrder(Answer):
    order: Count
    count: Count | None = Field(description="How many groups have this order, up to isomorphism.")
    abelian_count: Count
    abelian: list[Abelian]
    non_abelian: list[str] | None
    omitted: Omitted


def of_order(query: OrderQuery) -> OfOrder:
    """The abelian groups of an order, and for a small order the others too."""
    count, groups = abelian_groups(query.order)
    abelian = [
        Abelian(
            name=abelian_name(divisors),
            invariant_factors=list(map(str, invariant_factors(divisors))),
            elementary_divisors=list(map(str, divisors)),
        )
        for divisors in islice(groups, limits.LISTING_ITEMS)
    ]
    others, book, omitted = non_abelian_names(query.order), Notation(dihedral=query.dihedral), []
    if count > len(abelian):
        omitted.append(f"The abelian groups are cut short, at {len(abelian):,} of {count:,}.")
    if others is None:
        omitted.append(
            f"Groups that are not abelian are listed up to order {limits.NAMED_ORDER}, and for twice a prime."
        )
    return OfOrder(
        notes=[],
        order=str(query.order),
        count=None if others is None else str(count + len(others)),
        abelian_count=str(count),
        abelian=abelian,
        non_abelian=None if others is None else [book.group_name(name) or name for name in others],
        omitted=omitted,
    )


@dataclass
class View:
    answer: OfOrder
    asked: FormValues


def page(values: FormValues) -> View | None:
    return View(of_order(from_form(OrderQuery, values)), given(OrderQuery, values)) if "order" in values else None


ROUTES: list[Page | Question] = [
    Page("/group/list", "group_list", "group_list.html", page, [OrderQuery]),
    Question("/api/group/list", of_order, "Groups"),
]
