"""The group page's tables and lists as LaTeX. Each says which G and H it is about."""

from __future__ import annotations

from collections.abc import Iterable

from permcalc.algebra.compose import first_side
from permcalc.drawing import latex
from permcalc.features.groups.book import Book, Coset, Shown
from permcalc.notation.elements.words import Presented


def introduction(book: Book, subgroup: Shown | None = None) -> str:
    if book.given.given_name and not book.is_of_beads:
        sentence = f"Let $G = {latex.maths(book.title)}$"
    elif book.given.named and not isinstance(book.names, Presented):
        sentence = f"Let $G$ be the group ``{latex.mixed(book.title)}''"
    else:
        sentence = f"Let {latex.inline(f'G = {book.title}')}"
    if book.names.letters and not book.given.named:
        sentence += f", where {latex.inline(book.legend)}"
    if subgroup:
        sentence += f", and let {latex.inline(f'H = {subgroup.label}')}"
    order = (
        f" In a product, the {first_side(book.names.compose)} factor acts first." if book.names.writes_cycles else ""
    )
    return f"{sentence}.{order}"


def coset_list(title: str, cosets: Iterable[Coset]) -> str:
    return latex.listed(title, (latex.inline(f"{each.label} = {{{', '.join(each.members)}}}") for each in cosets))


def subgroup_item(found: Shown) -> str:
    members = f" = {{{', '.join(found.members)}}}" if found.members and found.order > 1 else ""
    name = f", isomorphic to ${latex.maths(found.name)}$" if found.name and found.order > 1 else ""
    return f"{latex.inline(found.label + members)}, of order {found.order}{name}"
