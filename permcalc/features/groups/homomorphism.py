"""One homomorphism, or all those between two groups."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.homomorphism import Homomorphism, Pairs, checked
from permcalc.algebra.permutation import Permutation
from permcalc.asking.fields import likelier, map_from
from permcalc.errors import Choice, PermcalcError, Span, ambiguous, blame
from permcalc.features.groups.book import Book, Shown
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted, optional
from permcalc.features.groups.queries import Generators, GroupQuery
from permcalc.features.groups.topics import Topic, question
from permcalc.features.groups.writing import Subgroup, summaries
from permcalc.features.models import ComposedAnswer, Count, Listing, listing, text
from permcalc.notation.groups.maps import read_map


class HomomorphismQuery(GroupQuery):
    other: Annotated[Generators, text("The group to map into, written as `generators` is.", "Z2")]
    images: Annotated[
        str | None, text("Any generators with their images. Without these, all the maps are listed.", "r -> 0, s -> 1")
    ] = None


class Value(BaseModel):
    element: str
    image: str


class Homomorphisms(ComposedAnswer):
    result: bool | None = Field(default=None, description="Whether `images` give a homomorphism.")
    reason: str | None = Field(
        default=None, description="The relation that fails, or else the first isomorphism theorem."
    )
    kernel: Subgroup | None = None
    image: Subgroup | None = None
    injective: bool | None = None
    surjective: bool | None = None
    values: list[Value] | None = Field(default=None, description="Each member's image, in the groups' own names.")
    count: Count | None = Field(default=None, description="Without `images`, how many homomorphisms there are.")
    maps: Listing | None = None
    omitted: Omitted


def homomorphism(query: HomomorphismQuery, given: GivenGroup) -> Homomorphisms:
    """Whether some images give a homomorphism, with its kernel and image; or without them, every homomorphism."""
    return _answer(query, given, given.other(query.other))


def _answer(query: HomomorphismQuery, given: GivenGroup, other: GivenGroup) -> Homomorphisms:
    answer = Homomorphisms(**given.how_read, omitted=[])
    if query.images is None or not query.images.strip():
        _add_all(answer, given, other)
        return answer
    with blame("images"):
        pairs, answer.reason, notes = _read(query.images, given, other)
        given.note(notes, "images")
        answer.notes = given.notes
        if answer.reason:
            answer.result = False
            return answer
        try:
            found = checked(given.group, other.group, pairs)
        except PermcalcError as error:
            if error.code != "not_a_homomorphism":
                raise
            answer.result, answer.reason = False, error.message
            return answer
    _add_one(answer, found, given, other)
    return answer


def _read(images: str, given: GivenGroup, other: GivenGroup) -> tuple[Pairs, str | None, list[str]]:
    """Return members with their images, why a formula is no homomorphism, and the notes."""
    source, target = given.group, other.group
    try:
        read, notes = read_map(images, source.names, source.generators, target.names)
    except PermcalcError as plain:
        try:
            formula, notes = map_from(images, source, target)
        except PermcalcError as asked:
            raise likelier(plain, asked) from None
        return formula.pairs, formula.failure, notes
    pairs = [(_member(given, *x), _member(other, *y)) for x, y in read]
    # With a letter on both sides, a -> a + 1 may be a formula too.
    letters = re.findall(r"[^\W\d_]", images)
    if len(pairs) != 1 or not any(letters.count(name) > 1 for name, _ in source.names.implied):
        return pairs, None, notes
    try:
        formula, its_notes = map_from(images, source, target)
    except PermcalcError:
        return pairs, None, notes
    if source.subgroup(pairs[0][0]) == source and (formula.failure or formula.homomorphism(pairs[0][0]) != pairs[0][1]):
        message = "This could be a formula for every member, or the image of the generator that has this letter."
        letter = next(name for name, _ in source.names.implied if letters.count(name) > 1)
        choices = [
            Choice(re.sub(rf"(?<![A-Za-z]){letter}(?![A-Za-z])", "x", images), "a formula"),
            Choice(f"{source.label(pairs[0][0])} -> {target.label(pairs[0][1])}", "the generator's image"),
        ]
        raise ambiguous(images, message, (0, len(images)), choices)
    return formula.pairs, formula.failure, its_notes


def _member(given: GivenGroup, element: Permutation, span: Span) -> Permutation:
    try:
        return given.group.member(element)
    except PermcalcError as error:
        error.span = span
        raise


def _add_all(answer: Homomorphisms, given: GivenGroup, other: GivenGroup) -> None:
    with blame("generators"):
        count = given.group.count_homomorphisms(other.group)
    found = optional("the maps", answer.omitted, lambda: given.group.homomorphisms(other.group, limits.LISTING_ITEMS))
    answer.count, answer.maps = str(count), listing(count, found) if found else None


def _add_one(answer: Homomorphisms, f: Homomorphism, given: GivenGroup, other: GivenGroup) -> None:
    source, kernel, image = given.group, f.kernel(), f.image()
    (answer.kernel,), (answer.image,) = (
        summaries(given, [kernel], answer.omitted),
        summaries(other, [image], answer.omitted),
    )
    answer.result, answer.injective, answer.surjective = True, kernel.order() == 1, other.group <= image
    sizes = "" if source.order() is INFINITE else f", so {source.order():,} / {kernel.order():,} = {image.order():,}"
    answer.reason = (
        "By the first isomorphism theorem, the group's quotient by the kernel is isomorphic to the image"
        f"{f', which is {answer.image.name}' if answer.image.name else ''}: each coset of the kernel is all the "
        f"members with one image{sizes}."
    )
    if source.order() <= limits.LISTING_ITEMS:
        answer.values = [Value(element=source.label(each), image=other.group.label(f(each))) for each in source]
    else:
        answer.omitted.append(f"Values are listed for groups of up to {limits.LISTING_ITEMS:,} elements.")


@dataclass
class View:
    found: Homomorphisms
    omitted: list[str]
    target: Book
    kernel: Shown | None
    image: Shown | None
    fibres: dict[str, list[str]]  # each image, and the coset that has it


def view(query: HomomorphismQuery, book: Book) -> View:
    target = Book(book.given.other(query.other))
    found = _answer(query, book.given, target.given)
    fibres: dict[str, list[str]] = {}
    for value in found.values or []:
        fibres.setdefault(value.image, []).append(value.element)
    kernel, image = (book.of(found.kernel), target.of(found.image)) if found.kernel and found.image else (None, None)
    return View(found, found.omitted, target, kernel, image, fibres)


TOPIC = Topic(
    "homomorphism",
    "Homomorphisms",
    view,
    question("/api/group/homomorphism", homomorphism),
    own_view=True,
    opened_by="images",
    carries=("other",),
)
