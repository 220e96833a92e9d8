"""What commutes with an element, or with all of a subgroup."""

from dataclasses import dataclass
from typing import Annotated

from permcalc.algebra.structure.classes import class_of
from permcalc.errors import PermcalcError, blame
from permcalc.features.groups.book import Book, Shown
from permcalc.features.groups.conjugator import Conjugator, ConjugatorQuery, conjugator
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted
from permcalc.features.groups.queries import Generators, GroupQuery
from permcalc.features.groups.topics import Topic, question
from permcalc.features.groups.writing import Subgroup, summary
from permcalc.features.models import ComposedAnswer, Count, example, text, validate

_FEW_CONJUGATES = 48


class CentralizerQuery(GroupQuery):
    model_config = example(a="(12)")
    a: Annotated[str | None, text("An element.", "(12)")] = None
    subgroup: Annotated[Generators | None, text("Or else a subgroup, written as `generators` is.", "(123)")] = None


class Centralizer(Subgroup, ComposedAnswer):
    of: list[str]
    index: Count
    omitted: Omitted


def centralizer(query: CentralizerQuery, given: GivenGroup) -> Centralizer:
    """The subgroup that commutes with a, or with every element of `subgroup`. Where both are given, with all."""
    if query.a is None and query.subgroup is None:
        raise PermcalcError("missing_parameter", "Give an element a, or a subgroup.", field="a")
    others = [] if query.a is None else [given.member(query.a)]
    if query.subgroup is not None:
        others += given.subgroup(query.subgroup).few_generators()
    with blame("generators"):
        found = given.group.centralizer(others)
    omitted: list[str] = []
    return Centralizer(
        **dict(summary(given, found, omitted)),
        omitted=omitted,
        **given.how_read,
        of=list(map(str, others)),
        index=str(given.group.index(found)),
    )


class ViewQuery(CentralizerQuery):
    b: str | None = None


@dataclass
class View:
    omitted: list[str]
    element: str | None
    subgroup: Shown | None
    centralizer: Shown
    index: str
    conjugates: list[str]  # of the element, where they are few
    conjugacy: Conjugator | None


def view(query: ViewQuery, book: Book) -> View:
    found = centralizer(query, book.given)
    element, subgroup, conjugates = None, None, []
    if query.subgroup is not None:
        subgroup = book.shown(book.given.subgroup(query.subgroup), as_given=True)
    if query.a is not None:
        element = book.name(found.of[0])
        if subgroup is None and int(found.index) <= _FEW_CONJUGATES:
            member = book.member(found.of[0])
            same = [member] if found.index == "1" else class_of(book.group._packed, member, _FEW_CONJUGATES)
            conjugates = list(map(book.name, sorted(same, key=book.names.rank)))
    conjugacy = None
    if query.b is not None:
        conjugacy = conjugator(
            validate(ConjugatorQuery, query.model_dump(exclude={"subgroup"}, exclude_none=True)), book.given
        )
    return View(found.omitted, element, subgroup, book.of(found), found.index, conjugates, conjugacy)


# A subgroup that came along from another view would change an element's centraliser unnoticed.
TOPIC = Topic(
    "centralizer", "Centraliser", view, question("/api/group/centralizer", centralizer), own_view=True, carries=("a",)
)
