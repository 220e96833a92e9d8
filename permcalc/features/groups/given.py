"""A group as a request gave it, and the further fields that are read in its names."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypedDict

from permcalc import limits
from permcalc.algebra.catalog.construction import Polygon
from permcalc.algebra.catalog.products import DirectProduct
from permcalc.algebra.compose import Compose
from permcalc.algebra.group import Group
from permcalc.algebra.naming import Dihedral
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.algebra.points import Point, are_letters, domain, require_points
from permcalc.asking.fields import likelier, subgroup_from
from permcalc.errors import Choice, PermcalcError, ambiguous, blame
from permcalc.features.fields import Fields
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.models import NamingQuery
from permcalc.notation.groups.generators import GeneratorList
from permcalc.notation.groups.sources import read_group
from permcalc.notation.notes import sentence
from permcalc.notation.reader import check_length


def _read(source: str | list[str], compose: Compose, dihedral: Dihedral, parent: Group | None) -> GeneratorList:
    check_length("".join(source))
    if parent and isinstance(source, str):
        return _read_subgroup(source, parent)
    names = parent.names if parent else None
    return read_group([source], compose, names, dihedral, as_items=not isinstance(source, str))


def _read_subgroup(text: str, parent: Group) -> GeneratorList:
    """Read generators or a name, or else what a question takes. C(3) is both a name and a centraliser."""

    def as_asked() -> GeneratorList:
        generators, notes = subgroup_from(text, parent)
        return GeneratorList(generators, [None] * len(generators), notes, parent.names)

    try:
        read = read_group([text], names=parent.names)
    except PermcalcError as plain:
        try:
            return as_asked()
        except PermcalcError as asked:
            raise likelier(plain, asked) from None
    if not (read.named and "(" in text):
        return read
    try:
        other = as_asked()
    except PermcalcError:
        return read
    if not all(each in parent for each in read.generators):
        return other
    if Group(other.generators) != Group(read.generators):
        choices = [
            Choice(f"<{', '.join(map(parent.label, each.generators or [IDENTITY]))}>", means)
            for each, means in ((read, "the group of that name"), (other, "made from the member"))
        ]
        raise ambiguous(text, "This could be a group's name, or be made from a member.", (0, len(text)), choices)
    return read


class HowRead(TypedDict):
    """What every answer about a group begins with."""

    notes: list[str]
    compose: Compose


class GivenGroup:
    """A group, which gathers the notes on all that is read with it. A subgroup's text may use its `parent`'s names."""

    def __init__(self, source: str | list[str], choices: NamingQuery, field: str, parent: Group | None = None) -> None:
        self.compose = choices.compose
        self.field = field
        self._source, self._choices = source, choices
        self.text = source if isinstance(source, str) else ", ".join(source)
        with blame(field):
            self.read = _read(source, choices.compose, choices.dihedral, parent)
            self.group = Group(self.read.generators, names=self.read.notation)
        self.named = self.read.named
        self.notes: list[str] = []
        self._subgroups: dict[str, Group] = {}
        self.note(self.read.notes + self.read.notes_on(self.group), field)

    def note(self, notes: list[str], field: str = "generators") -> None:
        said = (each if field == "generators" else f"{field}: {each}" for each in notes)
        self.notes[:] = dict.fromkeys([*self.notes, *said])

    @property
    def how_read(self) -> HowRead:
        return {"notes": self.notes, "compose": self.compose}

    def on_its_points(self) -> "GivenGroup":
        """Make ready for any question but a necklace's colourings, which alone can do without the group's points."""
        try:
            require_points(len(self.group.points()) if self.group.names.has_points else 0)
        except PermcalcError as error:
            error.field, error.span = self.field, self.read.spans[0] or (0, len("".join(self._source)))
            raise
        named = self.named
        if named and named.has_points and isinstance(named.shape, Polygon) and named.shape.corners > named.degree:
            self.note([sentence("few_points", self.given_name, named.degree, named.shape.corners)], self.field)
        return self

    @property
    def given_name(self) -> str | None:
        return self.group.names.group_name(self.named.name) if self.named else None

    @cached_property
    def name(self) -> str | None:
        """The name that was given, but for a product, whose structure may have a shorter one."""
        if self.given_name and self.group.names.has_points and not isinstance(self.named, DirectProduct):
            return self.given_name
        return self.group.name() or self.given_name

    def element(self, text: str, field: str = "a") -> Permutation:
        fields = Fields(self.compose, self.group.names, **{field: text})
        self.note(fields.notes)
        return fields[field]

    def member(self, text: str, field: str = "a") -> Permutation:
        """Read a field, and refuse an element that lies outside the group."""
        with blame(field):
            return self.group.member(self.element(text, field))

    def other(self, source: str | list[str], field: str = "other", parent: Group | None = None) -> "GivenGroup":
        found = GivenGroup(source, self._choices, field, parent).on_its_points()
        self.note(found.notes)
        return found

    def subgroup(self, source: str | list[str]) -> Group:
        """Read the field `subgroup`, and mark any generator that lies outside this group."""
        if repr(source) in self._subgroups:
            return self._subgroups[repr(source)]
        inner = self.other(source, "subgroup", self.group)
        try:
            self.group.index(inner.group)
        except PermcalcError as error:
            error.field = "subgroup"
            spans = zip(inner.read.generators, inner.read.spans, strict=True)
            if error.code == "not_a_subgroup":
                error.span = next(span for each, span in spans if each not in self.group)
                if inner.named:
                    error.hint = "A name gives a group on points of its own. For a copy of it here, give generators."
            raise
        return self._subgroups.setdefault(repr(source), inner.group)

    def points(self, n: int | None, limit: int = limits.DEGREE) -> Sequence[Point]:
        """Return the points, fixed ones included: up to n, or to the largest that is written or named."""
        written: set[Point] = {*self.read.written, *self.group.points()}
        if self.named:
            written.add(self.named.degree or 1)
        if n is None or are_letters(written):
            return domain(n, written, limit)
        return domain(n, {*self.group.points(), *(written & {0})}, limit)


def given_group(query: GroupQuery) -> GivenGroup:
    return GivenGroup(query.generators, query, "generators").on_its_points()
