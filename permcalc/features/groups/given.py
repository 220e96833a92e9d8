"""What every question about a group shares: the group as it was given, and how a question is declared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from permcalc import effort, limits
from permcalc.algebra.compose import Compose
from permcalc.algebra.group import Group
from permcalc.algebra.permutation import Permutation
from permcalc.errors import PermcalcError, blame
from permcalc.features.models import Answer, ComposedQuery, Query, text
from permcalc.features.routes import Question, query_of
from permcalc.notation.generators import read_generator_list, read_generators

NOT_SMALL = f"only for groups of up to {limits.SMALL_GROUP_ELEMENTS:,} elements."
TOO_LONG = f"they would fill more than the limit of {limits.WHOLE_LIST_CHARACTERS:,} characters."
Value = TypeVar("Value")


def _text_or_list(value: object) -> object:
    if not all(isinstance(each, str) for each in (value if isinstance(value, list) else [value])):
        raise ValueError("must be text, or a list of texts")
    return value


Generators = Annotated[str | list[str], BeforeValidator(_text_or_list)]
Omitted = Annotated[list[str], Field(description="A sentence for each part that is null because of a limit.")]


class GroupQuery(ComposedQuery):
    generators: Annotated[
        Generators,
        text("A name such as S4, or permutations separated by commas. JSON also takes a list.", "(12), (1234)"),
    ]


class GivenGroup:
    """A group, with how its text was read."""

    def __init__(
        self, source: str | list[str], compose: Compose, field: str, names: Mapping[str, Permutation] | None = None
    ) -> None:
        self.compose = compose
        with blame(field):
            if isinstance(source, str):
                self.read = read_generators(source, compose, names)
            else:
                self.read = read_generator_list(source, compose, names)
            self.group = Group(self.read.generators, names=self.read.names)
        notes = self.read.notes
        if self.read.is_set or self.read.stated_order:
            notes = notes + self.read.notes_on(self.group.order())
        self.notes = [note if field == "generators" else f"{field}: {note}" for note in notes]

    def subgroup(self, source: str | list[str]) -> "GivenGroup":
        """Read the field `subgroup`, and mark any generator that lies outside this group."""
        inner = GivenGroup(source, self.compose, "subgroup", self.read.names)
        try:
            self.group.index(inner.group)
        except PermcalcError as error:
            error.field = "subgroup"
            spans = zip(inner.read.generators, inner.read.spans, strict=True)
            if error.code == "not_a_subgroup":
                error.span = next(span for each, span in spans if each not in self.group)
            raise
        return inner

    def has_room_for(self, elements: int) -> bool:
        width = sum(len(str(point)) + 1 for point in self.group.points())
        return elements * width <= limits.WHOLE_LIST_CHARACTERS


def read_group(query: GroupQuery) -> GivenGroup:
    return GivenGroup(query.generators, query.compose, "generators")


def in_time(what: str, omitted: list[str], find: Callable[[], Value]) -> Value | None:
    """Return a part of an answer, or record that it ran out of time."""
    try:
        return find()
    except effort.OutOfTime:
        omitted.append(f"Not known, because time ran out: {what}.")
        return None


def question(path: str, function: Callable[[Any, GivenGroup], Answer]) -> Question:
    return Question(path, function, "Groups", read=read_group)


@dataclass(frozen=True)
class Topic:
    """A part of the group page. Its fragment is templates/groups/<name>.html, and `route` is its JSON twin."""

    name: str
    title: str
    function: Callable[[Any, GivenGroup], object]
    route: Question | None = None

    @cached_property
    def query(self) -> type[Query]:
        return query_of(self.function)

    @cached_property
    def needs(self) -> list[str]:
        """The fields besides `generators` that must be filled in before it is asked."""
        return [name for name, field in self.query.model_fields.items() if field.is_required() and name != "generators"]


def topic(name: str, title: str, function: Callable[[Any, GivenGroup], Answer], path: str = "") -> Topic:
    return Topic(name, title, function, question(path or f"/api/group/{name}", function))
