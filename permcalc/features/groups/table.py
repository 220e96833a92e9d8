"""The Cayley table."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from permcalc.drawing import latex
from permcalc.errors import blame
from permcalc.features.groups import typeset
from permcalc.features.groups.book import Book, Shown
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.queries import Generators, GroupQuery
from permcalc.features.groups.topics import Topic, question
from permcalc.features.models import ComposedAnswer, text
from permcalc.notation.write import key_name, raised

_FEW_COLUMNS, _LONGEST_NAME, _LONGEST_NAME_OF_MANY = 24, 9, 6


class TableQuery(GroupQuery):
    subgroup: Annotated[Generators | None, text("A subgroup, by whose left cosets to sort.", "(12)")] = None


class Table(ComposedAnswer):
    elements: list[str]
    labels: list[str] = Field(description="The name of each item of `elements`.")
    table: list[list[int]] = Field(description="Indices into `elements`: row times column.")
    cosets: list[int] | None = Field(description="The number of each element's coset, from 0.")
    arrangement: list[int] = Field(description="The indices, coset by coset.")


def table(query: TableQuery, given: GivenGroup) -> Table:
    """The Cayley table."""
    with blame("generators"):
        found = given.group.cayley_table()
    elements = list(map(str, found.elements))
    arrangement, cosets = list(range(len(elements))), None
    if query.subgroup is not None:
        left = given.group.left_cosets(given.subgroup(query.subgroup))
        number = {element: at for at, coset in enumerate(left) for element in coset}
        cosets = [number[each] for each in found.elements]
        arrangement.sort(key=cosets.__getitem__)
    return Table(
        **given.how_read,
        elements=elements,
        labels=found.labels,
        table=found.indices,
        cosets=cosets,
        arrangement=arrangement,
    )


@dataclass
class Grid:
    """A table in the order in which it is shown. `hues` numbers each element's colour."""

    labels: list[str]
    rows: list[list[int]]
    hues: list[int]

    @property
    def keys(self) -> list[str] | None:
        """Short stand-ins, where the names are too long for so many columns."""
        longest = _LONGEST_NAME if len(self.labels) <= _FEW_COLUMNS else _LONGEST_NAME_OF_MANY
        is_long = max(len(raised(label).replace(" ", "")) for label in self.labels) > longest
        return list(map(key_name, range(len(self.labels)))) if is_long else None

    @property
    def longest(self) -> int:
        """The most characters in a cell."""
        return max(map(len, self.keys or map(raised, self.labels)))


@dataclass
class View:
    table: Grid
    subgroup: Shown | None


def view(query: TableQuery, book: Book) -> View:
    found = table(query, book.given)
    order = found.arrangement
    place = {at: index for index, at in enumerate(order)}
    rows = [[place[found.table[row][column]] for column in order] for row in order]
    grid = Grid([found.labels[at] for at in order], rows, sorted(found.cosets or order))
    inner = None if query.subgroup is None else book.shown(book.given.subgroup(query.subgroup), as_given=True)
    return View(grid, inner)


def _latex(found: View, book: Book) -> str:
    sorted_by = ", sorted by the left cosets of $H$" if found.subgroup else ""
    cells = latex.cayley_table(found.table.labels, found.table.rows, book.operation)
    return (
        f"{typeset.introduction(book, found.subgroup)}\nThis is the table of $G$, row by column{sorted_by}.\n\n{cells}"
    )


TOPIC = Topic(
    "table",
    "Cayley table",
    view,
    question("/api/group/table", table),
    own_view=True,
    latex=_latex,
    carries=("subgroup",),
)
