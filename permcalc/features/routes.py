"""How a feature declares its routes, and what a page can give back. The web layer serves these."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, get_type_hints

from permcalc import limits
from permcalc.errors import PermcalcError
from permcalc.features.models import Answer, FormValues, Query
from permcalc.settings import Settings

# What books disagree on, each with its default first. A choice follows the visitor from page to page.
CHOICES = {"compose": ("rtl", "ltr"), "dihedral": ("sides", "order")}


@dataclass(frozen=True)
class Visitor:
    """Who is asking, for a route with state."""

    key: str  # a hash of their cookie
    posted: bool  # only a POST may change anything
    settings: Settings


@dataclass(frozen=True)
class Route:
    """A request runs in a worker process, under the deadline, unless its route says otherwise."""

    path: str
    _: KW_ONLY
    # The serving process answers a short request of plain cycles. Work that can still be large calls `effort.spend`.
    cheap: bool = False
    # The function also gets a `Visitor`. It runs in a thread, and other origins may not call it.
    stateful: bool = False
    # False where the same request may get another answer, or where the answer is about students.
    cacheable: bool = True
    methods: tuple[str, ...] = ("GET", "POST")
    body_bytes: int = limits.BODY_BYTES
    # Fields whose uploads arrive as data URLs, for the feature to open. Any other upload arrives as its text.
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question(Route):
    """A JSON route. The function's annotations and docstring describe it in OpenAPI.

    Where several questions stand on one page, `read` makes what they share from the query, and the
    function gets that as its second argument.
    """

    function: Callable[..., Answer]
    tag: str
    read: Callable[[Any], object] | None = None
    refusals: Mapping[int, str] = field(default_factory=dict)  # statuses beyond the usual ones

    @property
    def name(self) -> str:
        return self.path[1:].replace("/", "_").replace("-", "_")

    @cached_property
    def query(self) -> type[Query]:
        return query_of(self.function)

    def takes(self, name: str) -> bool:
        return name in self.query.model_fields


@dataclass(frozen=True)
class Page(Route):
    """A page, whose parameters are the fields of its `queries`. Templates link to it as `url.<name>`.

    `build` gets the form's values. It returns what the template calls `view`, or one of the classes below.
    """

    name: str
    template: str
    build: Callable[..., object] | None = None
    queries: Sequence[type[Query]] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    constants: Mapping[str, object] = field(default_factory=dict)  # further names for the template
    lists: tuple[str, ...] = ()  # fields that tick boxes repeat
    keyed: tuple[str, ...] = ()  # fields of lines such as A=x, each of which a form may send as a field `name.A`
    links: bool = True  # whether what is posted may go into a URL

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return tuple({name: None for query in self.queries for name in query.model_fields})

    @cached_property
    def required(self) -> set[str]:
        """The fields that mean something even when blank."""
        return {name for query in self.queries[:1] for name, each in query.model_fields.items() if each.is_required()}

    def takes(self, name: str) -> bool:
        return name in self.parameters or name in self.aliases or name in CHOICES or name.split(".")[0] in self.keyed


@dataclass(frozen=True)
class Download:
    text: str
    content_type: str
    filename: str  # ours, never a user's


@dataclass(frozen=True)
class Redirect:
    """Sends the browser on to this page with other parameters."""

    parameters: Mapping[str, object]


@dataclass(frozen=True)
class Pinned:
    """A view that chance chose, with the further values that give the same one again."""

    view: object
    values: FormValues


@dataclass(frozen=True)
class Rejected:
    """A refusal that is shown above a view, with any `values` that take the place of what was sent."""

    error: PermcalcError
    view: object
    values: FormValues = field(default_factory=dict)


class Unchanged:
    """Tells a poll that it already has the current page."""


def query_of(function: Callable[..., object]) -> type[Query]:
    model: type[Query] = get_type_hints(function)["query"]
    return model
