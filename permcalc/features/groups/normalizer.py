"""A subgroup's normaliser and conjugates."""

from dataclasses import dataclass

from pydantic import Field

from permcalc import limits
from permcalc.algebra.group import Group
from permcalc.errors import blame
from permcalc.features.groups.book import Book, Shown
from permcalc.features.groups.cosets import CosetsQuery
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted, optional
from permcalc.features.groups.topics import Topic, question
from permcalc.features.groups.writing import Subgroup, subgroup_text, summary
from permcalc.features.models import ComposedAnswer, Count, Listing, listing

_FEW = 16
_LISTED_POINTS = 50_000  # in all the generators of a large group's listed conjugates


class Normalizer(Subgroup, ComposedAnswer):
    index: Count = Field(description="The number of conjugates.")
    conjugates: Listing | None
    omitted: Omitted


def normalizer(query: CosetsQuery, given: GivenGroup) -> Normalizer:
    """The largest subgroup in which `subgroup` is normal, and the conjugates of `subgroup`."""
    inner = given.subgroup(query.subgroup)
    omitted: list[str] = []
    found, index, conjugates = _found(given.group, inner, limits.LISTING_ITEMS + 1, omitted)
    texts = (f"<{subgroup_text(given.group, each.generators)}>" for each in conjugates)
    return Normalizer(
        **dict(summary(given, found, omitted)),
        **given.how_read,
        index=str(index),
        conjugates=listing(index, texts) if conjugates else None,
        omitted=omitted,
    )


def _found(group: Group, subgroup: Group, most: int, omitted: list[str]) -> tuple[Group, int, list[Group]]:
    """Return the normaliser, its index, and the first conjugates."""
    with blame("generators"):
        found = group.normalizer(subgroup)
    if not group.is_small() and found is not group:
        most = max(2, min(most, _LISTED_POINTS // (len(group.points()) * len(subgroup.generators) + 1)))
    conjugates = optional("the conjugates", omitted, lambda: group.conjugates(subgroup, most))
    return found, group.index(found), conjugates or []


@dataclass
class View:
    omitted: list[str]
    subgroup: Shown
    normalizer: Shown
    count: int
    conjugates: list[Shown]


def view(query: CosetsQuery, book: Book) -> View:
    inner = book.given.subgroup(query.subgroup)
    omitted: list[str] = []
    subgroup = book.shown(inner, as_given=True)
    found, count, conjugates = _found(book.group, inner, limits.TABLE_ELEMENTS, omitted)
    shown = [
        book.shown(each) if count <= _FEW else book.generated(each.generators, subgroup.order, None)
        for each in conjugates
    ]
    return View(omitted, subgroup, book.of(summary(book.given, found, omitted)), count, shown)


TOPIC = Topic(
    "normalizer",
    "Normaliser",
    view,
    question("/api/group/normalizer", normalizer),
    own_view=True,
    carries=("subgroup",),
)
