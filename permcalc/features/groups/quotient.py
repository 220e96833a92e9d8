"""The quotient by a normal subgroup."""

from dataclasses import dataclass

from pydantic import Field

from permcalc import limits
from permcalc.algebra.group import Group
from permcalc.algebra.kernel.elements import Elements
from permcalc.drawing import latex
from permcalc.errors import PermcalcError
from permcalc.features.groups import typeset
from permcalc.features.groups.book import Book, Coset, Shown
from permcalc.features.groups.cosets import CosetsQuery, listed_cosets, witness_of
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted, optional
from permcalc.features.groups.table import Grid
from permcalc.features.groups.topics import Topic, question
from permcalc.features.groups.writing import set_writer
from permcalc.features.models import ComposedAnswer, Count


class Quotient(ComposedAnswer):
    order: Count
    name: str | None
    generators: list[str] | None = Field(description="The quotient as permutations: the image of each generator.")
    cosets: list[list[str]] | None = Field(description="The subgroup itself comes first.")
    labels: list[str] | None = Field(description="A name for each coset.")
    table: list[list[int]] | None = Field(description="Indices into `cosets`: row times column.")
    omitted: Omitted


def quotient(query: CosetsQuery, given: GivenGroup) -> Quotient:
    """The quotient's order, name, cosets and table. A subgroup that is not normal is refused, with a witness."""
    answer, cosets = _found(given, given.subgroup(query.subgroup))
    answer.cosets = set_writer(given.group)(cosets)
    return answer


def _found(given: GivenGroup, normal: Group) -> tuple[Quotient, list[Elements] | None]:
    """The cosets stay unwritten, since a page shows only their first members."""
    group = given.group
    if witness := witness_of(given, normal):
        message = "This subgroup is not normal: with g = {1} and h = {2} in it, g h g⁻¹ = {0} is outside it."
        raise PermcalcError("not_normal", message.format(*map(Book(given).name, witness)), field="subgroup")
    omitted: list[str] = []
    found = optional("the quotient as permutations", omitted, lambda: group.quotient(normal))
    name = optional("its name", omitted, found.name) if found else None
    cosets = optional("the cosets", omitted, lambda: listed_cosets(group, normal, omitted))
    table = None
    if cosets and len(cosets) <= limits.TABLE_ELEMENTS:
        table = optional("the table", omitted, lambda: group.quotient_table(normal))
    elif cosets:
        omitted.append(f"A table is given for up to {limits.TABLE_ELEMENTS} cosets.")
    answer = Quotient(
        **given.how_read,
        order=str(group.index(normal)),
        name=name,
        generators=list(map(str, found.generators)) if found else None,
        cosets=None,
        labels=[group.names.coset_name(group.label(coset[0])) for coset in cosets] if cosets else None,
        table=table,
        omitted=omitted,
    )
    return answer, cosets


@dataclass
class View:
    found: Quotient
    omitted: list[str]
    subgroup: Shown
    cosets: list[Coset]
    table: Grid | None


def view(query: CosetsQuery, book: Book) -> View:
    normal = book.given.subgroup(query.subgroup)
    found, listed = _found(book.given, normal)
    cosets = book.cosets(listed, "left") if listed and found.table else []
    table = Grid([each.label for each in cosets], found.table, list(range(len(cosets)))) if found.table else None
    return View(found, found.omitted, book.shown(normal, as_given=True), cosets, table)


def _latex(found: View, book: Book) -> str | None:
    if found.table is None:
        return None
    table = latex.cayley_table(found.table.labels, found.table.rows, book.operation)
    return f"{typeset.introduction(book, found.subgroup)}\nThis is the table of $G/H$, row by column.\n\n{table}"


TOPIC = Topic(
    "quotient",
    "Quotient",
    view,
    question("/api/group/quotient", quotient),
    own_view=True,
    latex=_latex,
    carries=("subgroup",),
)
