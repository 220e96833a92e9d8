"""Every subgroup, and the lattice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field, WithJsonSchema

from permcalc import limits
from permcalc.algebra.permutation import Permutation
from permcalc.drawing import latex
from permcalc.drawing.lattice import Link, lattice_picture
from permcalc.drawing.picture import Picture
from permcalc.errors import blame
from permcalc.features.figures import Figure, figure, svg_file
from permcalc.features.groups import typeset
from permcalc.features.groups.book import Book, Shown
from permcalc.features.groups.given import GivenGroup, given_group
from permcalc.features.groups.omitted import Omitted, optional
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import Topic, question
from permcalc.features.groups.writing import labels, subgroup_text
from permcalc.features.links import query_string
from permcalc.features.models import ComposedAnswer, Count, FormValues, Listing, from_form, listing
from permcalc.features.routes import Download
from permcalc.notation.write import book_order

_FEW_SUBGROUPS, _FEW_CLASSES, _MOST_QUOTIENTS = 36, 70, 150
_PAIR = {"type": "array", "items": {"type": "integer"}}


class SubgroupClass(BaseModel):
    order: Count
    size: Count = Field(description="How many conjugates there are.")
    normal: bool
    maximal: bool
    name: str | None
    generators: list[str]
    labels: list[str]
    first: int = Field(description="Where the class starts among all the subgroups, from 0.")


class Subgroups(ComposedAnswer):
    count: Count
    normal_count: Count
    classes: list[SubgroupClass]
    subgroups: Listing = Field(description="Smallest first, class by class.")
    covers: list[Annotated[tuple[int, int], WithJsonSchema(_PAIR)]] = Field(
        description="Each pair i, j where subgroup i is maximal in subgroup j."
    )
    omitted: Omitted


def subgroups(query: GroupQuery, given: GivenGroup) -> Subgroups:
    """Every subgroup, by conjugacy class, with the edges of the lattice."""
    with blame("generators"):
        lattice = given.group.subgroups()
    covers = lattice.covers
    listed = listing(
        len(lattice), (f"<{subgroup_text(given.group, lattice.generators(at))}>" for at in range(len(lattice)))
    )
    omitted: list[str] = []
    classes = _classes(given, omitted)
    return Subgroups.model_construct(
        **given.how_read,
        count=str(len(lattice)),
        normal_count=str(sum(each.normal for each in classes)),
        classes=classes,
        subgroups=listed,
        covers=covers,
        omitted=omitted,
    )


def _classes(given: GivenGroup, omitted: list[str]) -> list[SubgroupClass]:
    lattice = given.group.subgroups()
    classes = [
        SubgroupClass(
            order=str(each.order),
            size=str(len(each.members)),
            normal=each.is_normal,
            maximal=each.is_maximal,
            name=None,
            generators=list(map(str, generators := lattice.generators(each.members[0]))),
            labels=labels(given.group, generators),
            first=each.members[0],
        )
        for each in lattice.classes
    ]

    def add_names() -> None:
        for each in classes:
            each.name = lattice.name(each.first)

    optional("the names of the larger subgroups", omitted, add_names)
    return classes


def _picture(book: Book, link: Link = lambda _: None) -> Picture:
    return lattice_picture(book.group.subgroups(), link, book.short_name)


@dataclass
class Row:
    """A conjugacy class of subgroups: all of them where the group has few, and otherwise one."""

    found: SubgroupClass
    shown: list[Shown]
    quotient: str | None = None


@dataclass
class View:
    count: int
    rows: list[Row]
    class_count: int
    normal_count: int
    is_abelian: bool
    lattice: Figure
    omitted: list[str]


def view(query: GroupQuery, book: Book) -> View:
    def link(generators: Sequence[Permutation]) -> str | None:
        asked = query_string({**query.model_dump(), "subgroup": book.text(generators)})
        return asked and f"?{asked}#cosets"

    omitted: list[str] = []
    with blame("generators"):
        lattice = book.group.subgroups()
    classes = _classes(book.given, omitted)
    rows = []
    for each in classes[: limits.LISTING_ITEMS]:
        if len(classes) <= _FEW_CLASSES:
            places = range(each.first, each.first + (int(each.size) if len(lattice) <= _FEW_SUBGROUPS else 1))
            shown = (book.shown(lattice[at], each.name) for at in places)
            rows.append(Row(each, sorted(shown, key=lambda subgroup: book_order(subgroup.label))))
        else:
            rows.append(Row(each, [book.generated(lattice.generators(each.first), int(each.order), each.name)]))
    normal_count = sum(each.normal for each in classes)
    picture = figure(lambda: _picture(book, link))

    def add_quotients() -> None:
        for row in rows:
            if row.found.normal:
                row.quotient = (
                    book.group.quotient(lattice[row.found.first]).name() if row.found.first else classes[-1].name
                )

    if normal_count <= _MOST_QUOTIENTS:
        optional("the names of some quotients", omitted, add_quotients)
    else:
        omitted.append(f"Quotients are named for up to {_MOST_QUOTIENTS} normal subgroups. Open one for its quotient.")
    return View(len(lattice), rows, len(classes), normal_count, book.group.is_abelian(), picture, omitted)


def _latex(found: View, book: Book) -> str:
    items: list[str] = []
    for row in found.rows:
        remark = "" if found.is_abelian or not row.found.normal else "; normal"
        if row.quotient:
            remark += f"; the quotient is ${latex.maths(row.quotient)}$"
        if len(row.shown) < int(row.found.size):
            remark += f"; one of {row.found.size} conjugates"
        items += (f"{typeset.subgroup_item(each)}{remark}." for each in row.shown)
    cut = f", of which the first {len(found.rows):,} classes follow" if len(found.rows) < found.class_count else ""
    return f"{typeset.introduction(book)}\n\n" + latex.listed(f"Its subgroups number {found.count}{cut}", items)


def lattice_file(values: FormValues) -> Download:
    return svg_file(_picture(Book(given_group(from_form(GroupQuery, values)))), "lattice.svg")


TOPIC = Topic(
    "subgroups", "Every subgroup", view, question("/api/group/subgroups", subgroups), own_view=True, latex=_latex
)
