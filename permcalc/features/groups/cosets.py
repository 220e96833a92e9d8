"""A subgroup's index, whether it is normal, and its cosets."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from permcalc import limits
from permcalc.algebra.group import Group
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.permutation import conjugator
from permcalc.features.groups import typeset
from permcalc.features.groups.book import Book, Coset, Shown
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import NOT_SMALL, TOO_LONG, Omitted, has_room_for, optional
from permcalc.features.groups.queries import Generators, GroupQuery
from permcalc.features.groups.topics import Topic, question
from permcalc.features.groups.writing import generator_texts, labels, set_writer, subgroup_text
from permcalc.features.models import ComposedAnswer, Count, text


class CosetsQuery(GroupQuery):
    subgroup: Annotated[Generators, text("The subgroup, written as `generators` is.", "(123), (234)")]


class Cosets(ComposedAnswer):
    subgroup: list[str]
    subgroup_labels: list[str] = Field(description="A few generators of the subgroup, in the group's own names.")
    subgroup_order: Count
    subgroup_name: str | None
    index: Count
    normal: bool
    witness: str | None = Field(description="A conjugate g h g⁻¹ that leaves the subgroup, where it is not normal.")
    witness_g: str | None
    witness_h: str | None
    left: list[list[str]] | None = Field(description="The cosets gH.")
    right: list[list[str]] | None = Field(description="The cosets Hg.")
    double: list[list[str]] | None = Field(description="The sets HgH.")
    elements: list[str] | None = Field(description="The group's elements, as far as a listing goes.")
    labels: list[str] | None = Field(description="The name of each item of `elements`.")
    omitted: Omitted


def witness_of(given: GivenGroup, subgroup: Group) -> tuple[str, str, str] | None:
    """Return g h g⁻¹ outside the subgroup, then g and h."""
    if not (pair := given.group.normality_witness(subgroup)):
        return None
    h, g = pair
    return str(h.conjugate(g)), str(conjugator(g, given.compose)), str(h)


def cosets(query: CosetsQuery, given: GivenGroup) -> Cosets:
    """A subgroup's index and whether it is normal; for a small group, its left, right and double cosets."""
    group, subgroup = given.group, given.subgroup(query.subgroup)
    witness = witness_of(given, subgroup)
    omitted: list[str] = []
    left = optional("the cosets", omitted, lambda: listed_cosets(group, subgroup, omitted))
    right = double = left
    if left and witness:
        right = optional("the right cosets", omitted, lambda: group.right_cosets(subgroup))
        double = optional("the double cosets", omitted, lambda: group.double_cosets(subgroup))
    elements = group.elements()[: limits.LISTING_ITEMS] if left else None
    write = set_writer(group)
    return Cosets(
        **given.how_read,
        subgroup=generator_texts(subgroup, omitted),
        subgroup_labels=labels(group, subgroup.few_generators()),
        subgroup_order=str(subgroup.order()),
        subgroup_name=optional("its name", omitted, subgroup.name),
        index=str(group.index(subgroup)),
        normal=witness is None,
        witness=witness and witness[0],
        witness_g=witness and witness[1],
        witness_h=witness and witness[2],
        left=write(left),
        right=write(right),
        double=write(double),
        elements=list(map(str, elements)) if elements else None,
        labels=labels(given.group, elements) if elements else None,
        omitted=omitted,
    )


def listed_cosets(group: Group, subgroup: Group, omitted: list[str]) -> list[Elements] | None:
    """Return the left cosets, where there is room to write them and the right ones."""
    if not group.is_small():
        omitted.append(f"Cosets are listed {NOT_SMALL}")
    elif not has_room_for(group, 2 * group.order()):
        omitted.append(f"The cosets are not listed: {TOO_LONG}")
    else:
        return group.left_cosets(subgroup)
    return None


@dataclass
class View:
    omitted: list[str]
    subgroup: Shown
    cycles: str  # its generators, which make it a group of its own
    index: int
    witness: list[str] | None  # g h g⁻¹, g and h
    sides: dict[str, list[Coset]]  # by title


def view(query: CosetsQuery, book: Book) -> View:
    group, subgroup = book.group, book.given.subgroup(query.subgroup)
    witness = witness_of(book.given, subgroup)
    omitted: list[str] = []
    sides = {}

    def add_sides() -> None:
        if not (left := listed_cosets(group, subgroup, omitted)):
            return
        most = limits.LISTING_ITEMS if group.order() <= limits.LISTING_ITEMS else limits.TABLE_ELEMENTS
        plus = " + " if book.names.is_additive else ""
        both = f"Cosets g{plus}H" if group.is_abelian() else "Cosets gH = Hg"
        sides["Left cosets gH" if witness else both] = book.cosets(left, "left", most)
        if witness:
            sides["Right cosets Hg"] = book.cosets(group.right_cosets(subgroup), "right", most)
            sides["Double cosets HgH"] = book.cosets(group.double_cosets(subgroup), "double", most)

    shown = book.shown(subgroup, as_given=True)
    optional("the cosets", omitted, add_sides)
    return View(
        omitted=omitted,
        subgroup=replace(shown, name=optional("its name", omitted, subgroup.name)),
        cycles=subgroup_text(group, subgroup.few_generators()),
        index=group.index(subgroup),
        witness=list(map(book.name, witness)) if witness else None,
        sides=sides,
    )


def _latex(found: View, book: Book) -> str | None:
    if not found.sides or book.group.order() > limits.LISTING_ITEMS:
        return None
    lists = [
        typeset.coset_list(re.sub(r"(?<=osets )(.*)", r"$\1$", title), cosets)
        for title, cosets in found.sides.items()
        if not title.startswith("Double")
    ]
    return "\n\n".join([typeset.introduction(book, found.subgroup), *lists])


TOPIC = Topic("cosets", "The subgroup H", view, question("/api/group/cosets", cosets), latex=_latex)
