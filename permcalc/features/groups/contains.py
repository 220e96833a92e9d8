"""Membership, and a member as a word in the generators."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from pydantic import Field

from permcalc import limits
from permcalc.algebra.compose import as_applied
from permcalc.algebra.group import Group
from permcalc.algebra.permutation import Permutation, moved_by
from permcalc.algebra.structure.words import Word
from permcalc.errors import blame
from permcalc.features.groups.book import Book
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted, optional
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import Topic, question
from permcalc.features.models import ComposedAnswer, Count, text
from permcalc.notation.elements.moves import Moves, as_turns

_SHOWN_POWERS = 24


class ContainsQuery(GroupQuery):
    a: Annotated[str, text("The permutation to look for. It may use the group's names.", "(134)")]


class Membership(ComposedAnswer):
    a: str
    result: bool
    element_order: Count
    word: str | None = Field(
        description="A word in the generators and their inverses, as an expression that evaluates to a.",
        examples=["a = (12); b = (1234); b^-1 a"],
    )
    word_length: int | None
    shortest: bool | None = Field(description="Whether the word is proven to be a shortest one.")
    letters: str | None = Field(description="The word alone, in the group's own names.")
    label: str | None
    omitted: Omitted


def contains(query: ContainsQuery, given: GivenGroup) -> Membership:
    """Whether a is in the group, and a short word for it: in a small group, a shortest one."""
    group, element = given.group, given.element(query.a)
    with blame("a"):
        inside = element in group
    omitted: list[str] = []
    word = _word(group, element, omitted) if inside else None
    return Membership(
        **given.how_read,
        a=str(element),
        result=inside,
        element_order=str(element.order()),
        word=None if word is None else str(word),
        word_length=None if word is None else len(word),
        shortest=None if word is None else word.is_shortest,
        letters=None if word is None else word.letters,
        label=group.label(element) if inside else None,
        omitted=omitted,
    )


def _word(group: Group, member: Permutation, omitted: list[str]) -> Word | None:
    """The answer to membership must not wait for a word that is hard to find."""
    return optional("a word", omitted, lambda: group.word(member))


@dataclass
class View:
    cycles: str
    name: str  # in the group's own notation, where it has one there
    is_member: bool
    order: int
    inverse: str
    powers: list[str]  # the first few
    omitted: list[str]
    word: Word | None = None
    turns: str | None = None  # a cube's word, as cubers turn it
    undoing: str | None = None  # the same for its inverse


def view(query: ContainsQuery, book: Book) -> View:
    group, element = book.group, book.given.element(query.a)
    with blame("a"):
        inside = element in group
    write = book.name if inside else str
    shown = _SHOWN_POWERS if len(moved_by(element)) <= limits.GROUP_POINTS else 0
    powers = list(map(write, islice(element.powers(), shown)))
    found = View(str(element), write(element), inside, element.order(), write(element.inverse()), powers, [])
    # A residue is its own best name.
    if inside and not book.names.is_arithmetic:
        found.word = _word(group, element, found.omitted)
        if found.word and isinstance(book.names, Moves):
            turns = list(as_applied(found.word.powers, query.compose))
            found.turns = as_turns(turns)
            found.undoing = as_turns((face, -power) for face, power in reversed(turns))
    return found


TOPIC = Topic("contains", "The element", view, question("/api/group/contains", contains))
