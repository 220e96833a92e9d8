"""Sylow subgroups, and how many there are."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from pydantic import Field

from permcalc import limits
from permcalc.algebra.primes import divisor_count, factorise
from permcalc.algebra.structure.sylow import possible_sylow_counts
from permcalc.drawing import latex
from permcalc.errors import blame
from permcalc.features.groups import typeset
from permcalc.features.groups.book import Book, Shown
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted, optional
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import Topic, question
from permcalc.features.groups.writing import Subgroup, summaries
from permcalc.features.models import ComposedAnswer, Count, within
from permcalc.notation.write import book_order

_FEW = 16
_MOST_DIVISORS = 64  # of the index. With more, a list of the possible counts tells nobody anything.


class SylowQuery(GroupQuery):
    p: Annotated[
        int | None,
        within(2, limits.LARGEST_POINT, optional=True),
        Field(description="A prime. By default, each that divides the order."),
    ] = None


class SylowSubgroup(Subgroup):
    p: int
    count: Count | None
    reason: str = Field(description="What Sylow's theorems say of the count.")


class Sylow(ComposedAnswer):
    primes: list[SylowSubgroup] = Field(description="It lacks a prime whose subgroup takes too much work to find.")
    omitted: Omitted


def sylow(query: SylowQuery, given: GivenGroup) -> Sylow:
    """For each prime, one Sylow subgroup and the number of them."""
    group, primes = given.group, [query.p] if query.p else list(factorise(given.group.order()))
    omitted: list[str] = []
    # The subgroups go before the counts, and the large primes first, so that a costly part loses only itself.
    with blame("p"):
        tried = {p: optional(f"a Sylow {p}-subgroup", omitted, partial(group.sylow, p)) for p in reversed(primes)}
    subgroups = {p: subgroup for p, subgroup in tried.items() if subgroup}
    counts = {
        p: optional(f"the number of Sylow {p}-subgroups", omitted, partial(group.sylow_count, p)) for p in subgroups
    }
    found = []
    for (p, count), each in zip(counts.items(), summaries(given, list(subgroups.values()), omitted), strict=True):
        reason = _reason(p, int(each.order), group.order() // int(each.order), count)
        found.append(SylowSubgroup(**dict(each), p=p, count=None if count is None else str(count), reason=reason))
    return Sylow(**given.how_read, primes=found[::-1], omitted=omitted)


def _reason(p: int, order: int, rest: int, count: int | None) -> str:
    if order == 1:
        return f"{p} does not divide the order, so only the trivial subgroup is one."
    if rest == 1:
        return f"The order is a power of {p}, so the whole group is the only one."
    theorem = f"The order is {order * rest} = {order} · {rest}. The count is 1 mod {p} and divides {rest}"
    if divisor_count(rest) > _MOST_DIVISORS:
        return f"{theorem}."
    *fewer, most = map(str, possible_sylow_counts(rest, p))
    if not fewer:
        return f"{theorem}, so it must be 1."
    return f"{theorem}, so it is {', '.join(fewer)} or {most}." + (f" Here it is {count}." if count else "")


@dataclass
class View:
    primes: list[tuple[SylowSubgroup, list[Shown]]]  # all of a prime's subgroups where they are few, or else one
    omitted: list[str]


def view(query: SylowQuery, book: Book) -> View:
    def shown(found: SylowSubgroup) -> list[Shown]:
        if not book.group.is_small() or int(found.count or 0) not in range(1, _FEW + 1):
            return [book.of(found)]
        conjugates = book.group.conjugates(list(map(book.member, found.generators)))
        return sorted((book.shown(each, found.name) for each in conjugates), key=lambda each: book_order(each.label))

    answer = sylow(query, book.given)
    return View([(each, shown(each)) for each in answer.primes], answer.omitted)


def _latex(found: View, book: Book) -> str:
    lists = []
    for each, shown in found.primes:
        title = f"The Sylow {each.p}-subgroups number {each.count}" if each.count else f"A Sylow {each.p}-subgroup is"
        if len(shown) < int(each.count or 0):
            title += ". One is"
        lists.append(latex.listed(title, (f"{typeset.subgroup_item(subgroup)}." for subgroup in shown)))
    return "\n\n".join([typeset.introduction(book), *lists])


TOPIC = Topic(
    "sylow", "Sylow subgroups", view, question("/api/group/sylow", sylow), own_view=True, opened_by="p", latex=_latex
)
