"""What a question's parts come to. Each value has a kind, and remembers the operation and operands that gave it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.counting.colorings import Colorings
from permcalc.algebra.group import Group
from permcalc.algebra.homomorphism import Homomorphism
from permcalc.algebra.members import book_places
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.drawing.picture import Picture
from permcalc.errors import PermcalcError
from permcalc.notation import Expression

Kind = Literal["number", "truth", "element", "set", "group", "map", "list", "table", "picture"]

LISTED_MEMBERS = 24  # A larger subgroup is given by its generators.
_WORDED = re.compile("[a-z]{2} | [a-z]{2}")
_BRACKETED = re.compile(r"\([^()]*\)|<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]")


@dataclass(eq=False, kw_only=True)
class Value:
    kind: Kind = field(init=False, repr=False)
    label: str = ""  # what the question calls it
    formula: str = ""  # what it is, where `label` is only its name
    short: str = ""  # its label without the “in G” that ends it
    names_its_place: bool = False  # whether its label says in which group the operation worked
    operation: str = ""
    operands: Sequence[Value] = ()
    place: GroupValue | None = None  # the group in which the operation worked
    parent: GroupValue | None = None  # the group that it, or each of its items, lives in
    is_plural: bool = False  # as “the elements of order 2” are, where “the set of” them is one thing
    identity: object = field(default_factory=object)  # shared by its copies under other labels

    @property
    def text(self) -> str:
        """The value, written so that it reads back."""
        raise NotImplementedError

    def __format__(self, style: str) -> str:
        """Give the label, in brackets where it has several parts (“tight”), or where it has words (“operand”)."""
        if style == "operand":
            return f"({self.label})" if is_worded(self.label) else self.label
        return tight(self.label) if style == "tight" else self.label


@dataclass(eq=False)
class Word(Value):
    """Text that an operation reads for itself: an adjective, a number or a point."""

    kind = "element"
    word: str

    @property
    def text(self) -> str:
        return self.word


@dataclass(eq=False)
class Condition(Word):
    """What narrows a list: “order” and a number, say."""

    bound: Value | None = None

    @property
    def number(self) -> int:
        return int(self.bound.text) if self.bound else 0


class GroupName(Word):
    """A group that is known by its name alone, so that a long list of them costs nothing to make."""


@dataclass(eq=False)
class Number(Value):
    kind = "number"
    number: int

    def __post_init__(self) -> None:
        if self.number is not INFINITE and self.number.bit_length() > limits.NUMBER_BITS:
            raise PermcalcError(
                "limit_exceeded", "This number has more than 3,000 digits.", hint="The Count page gives it."
            )

    @property
    def text(self) -> str:
        return str(self.number)


@dataclass(eq=False)
class Count(Number):
    """A number of colourings, with Burnside's table."""

    table: Colorings


@dataclass(eq=False)
class Palette(Value):
    """How many colours there are, or how many objects get each."""

    colors: int | list[int]
    uses_all: bool


@dataclass(eq=False)
class OfOrder(Value):
    """A group that is known only by its order, or a `part` of one: its subgroups, or its Sylow subgroups."""

    kind = "group"
    order: int
    part: str = ""
    prime: str = ""


@dataclass(eq=False)
class Truth(Value):
    kind = "truth"
    holds: bool
    why: str = ""  # where finding the answer also finds its reason

    @property
    def text(self) -> str:
        return "true" if self.holds else "false"


@dataclass(eq=False)
class Element(Value):
    kind = "element"
    member: Permutation
    names: Notation
    read: tuple[Expression, Notation] | None = None  # its text as it was understood, and the names in that

    @property
    def text(self) -> str:
        return self.names.write(self.member)


@dataclass(eq=False)
class Subset(Value):
    """`members` may stop short of `count`. A coset has its representative, its subgroup and its side."""

    kind = "set"
    members: list[Permutation]
    names: Notation
    count: int
    coset: tuple[Permutation, GroupValue, str] | None = None

    @property
    def whole(self) -> list[Permutation]:
        if len(self.members) < self.count:
            many = "infinitely many" if self.count is INFINITE else f"{self.count:,}"
            message = f"{self.label or 'This set'} has {many} members, which are too many to work through."
            raise PermcalcError("limit_exceeded", message)
        return self.members

    @cached_property
    def items(self) -> list[str]:
        return list(map(self.names.write, self.members[: limits.LISTING_ITEMS]))

    @property
    def unlisted_coset(self) -> tuple[Permutation, GroupValue] | None:
        """Its representative and subgroup, where it is written as 2 + 5Z is."""
        return self.coset[:2] if self.coset and self.names.is_additive and len(self.items) < self.count else None

    def holds(self, member: Permutation) -> bool:
        if coset := self.unlisted_coset:
            return coset[0].inverse() * member in coset[1].group
        return member in self.whole

    @property
    def text(self) -> str:
        if len(self.items) == self.count:
            return braced(self.items)
        if coset := self.unlisted_coset:
            least = coset[1].group._packed.least_in_coset(coset[0])
            return f"{self.names.write(least)} + " * (least != IDENTITY) + coset[1].by_generators
        return of_them(self.count)


class Conjugates(Subset):
    """A conjugacy class that is known by one member."""

    @property
    def text(self) -> str:
        return braced(self.items) if self.count == 1 else f"{self.count} conjugates of {self.items[0]}"


@dataclass(eq=False)
class GroupValue(Value):
    """A quotient G/N has G as `above` and N as `below`."""

    kind = "group"
    group: Group
    above: GroupValue | None = None
    below: GroupValue | None = None
    is_abstract: bool = False  # as a quotient is, which is known by its structure and not by its members
    typed: str | None = None  # the text, where the Groups page reads it too
    primary: str | None = None  # its text, where a form is asked for: a presentation, or factors of prime-power order

    @property
    def names(self) -> Notation:
        return self.group.names

    @property
    def top(self) -> GroupValue:
        return self.parent.top if self.parent else self

    @property
    def order(self) -> int:
        return self.group.order()

    def is_larger_than(self, other: GroupValue) -> bool:
        """Of two infinite groups, the larger is the one that holds the other."""
        if self.order is INFINITE and other.order is INFINITE:
            return self.group > other.group
        return self.order > other.order

    @cached_property
    def name(self) -> str | None:
        whole = self.names.whole
        given = self.names.group_name(whole.name) if whole and self.group.generators == whole.generators else None
        if given and self.operation not in ("structure", "cyclic_factors") and "×" not in given and "Z" not in given:
            return given
        return self.group.name(searches_large=False) or given

    @cached_property
    def members(self) -> list[Permutation]:
        return list(self.group)

    @cached_property
    def generators(self) -> list[Permutation]:
        return self.group.fewest_generators()

    @property
    def by_generators(self) -> str:
        return self.names.subgroup_name(self.generators)

    @property
    def by_members(self) -> str:
        """Its members where they are few, and otherwise its generators."""
        return braced(map(self.names.write, self.members)) if self.order <= LISTED_MEMBERS else self.by_generators

    @property
    def text(self) -> str:
        if not self.is_abstract:
            return self.by_members
        return self.primary or self.name or self.typed or f"<{', '.join(map(str, self.generators))}>"


@dataclass(eq=False)
class MapValue(Value):
    """`pairs` has generators with their images. Where that is no homomorphism, `failure` says why."""

    kind = "map"
    source: GroupValue
    target: GroupValue
    pairs: list[tuple[Permutation, Permutation]]
    failure: str | None = None
    rule: str = ""  # the 3x of x ↦ 3x, where a formula gives the image of every member

    @cached_property
    def homomorphism(self) -> Homomorphism:
        if self.failure:
            raise PermcalcError("not_a_homomorphism", f"{self.label} is no homomorphism. {self.failure}")
        return Homomorphism(self.source.group, self.target.group, self.pairs)

    @property
    def text(self) -> str:
        pairs = self.pairs or [(IDENTITY, IDENTITY)]
        return f"[{', '.join(f'{self.source.names.write(x)} ↦ {self.target.names.write(y)}' for x, y in pairs)}]"


@dataclass(eq=False)
class Listing(Value):
    """`values` may stop short of `count`. A set of points is one too."""

    values: Sequence[Value]
    count: int
    is_set: bool = False
    sign: str = ", "  # between its items

    def __post_init__(self) -> None:
        self.kind = "set" if self.is_set else "list"

    @cached_property
    def items(self) -> list[str]:
        values = self.values[: limits.LISTING_ITEMS]
        if any(isinstance(each, GroupValue) and not each.is_abstract for each in values):
            return [each.by_generators for each in values if isinstance(each, GroupValue)]
        return [each.text for each in values]

    @property
    def text(self) -> str:
        if len(self.items) < self.count:
            return of_them(self.count)
        return braced(self.items) if self.is_set else self.sign.join(self.items) or "none"


@dataclass(eq=False)
class Table(Value):
    """`rows` has the index of each product among `labels`. Members of one coset share a hue."""

    kind = "table"
    labels: list[str]
    rows: list[list[int]]
    hues: list[int]
    sign: str

    @cached_property
    def text(self) -> str:
        cells = [[self.sign, *self.labels]]
        cells += ([label, *(self.labels[at] for at in row)] for label, row in zip(self.labels, self.rows, strict=True))
        width = max(map(len, self.labels))
        return "\n".join(" | ".join(each.ljust(width) for each in row).rstrip() for row in cells)


@dataclass(eq=False)
class Drawing(Value):
    kind = "picture"
    picture: Picture

    @cached_property
    def text(self) -> str:
        return self.picture.svg()


def home_of(value: Value) -> GroupValue | None:
    """Return the group in whose notation a value's members are written."""
    if isinstance(value, GroupValue):
        return value.top
    return (value.parent or value.place) if isinstance(value, Element | Subset) else value.parent


def numbers(found: Iterable[int], is_set: bool = False) -> Listing:
    values = [Number(each) for each in found]
    return Listing(values, len(values), is_set)


def subset(members: Iterable[Permutation], names: Notation) -> Subset:
    distinct = list(dict.fromkeys(members))
    return Subset([distinct[at] for at in book_places(distinct, names)], names, len(distinct))


def of_them(count: int) -> str:
    return "infinitely many" if count is INFINITE else f"{count} of them"


def braced(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def tight(label: str) -> str:
    """Put brackets around a label unless it is one name, one call or one bracket.

    >>> tight("Z(G)"), tight("<(12)>"), tight("(12)(34)"), tight("H ∩ K")
    ('Z(G)', '<(12)>', '((12)(34))', '(H ∩ K)')
    """
    return label if re.fullmatch(r"\w*(?:_#)?#?'*", outermost(label)) else f"({label})"


def is_worded(label: str) -> bool:
    return bool(_WORDED.search(outermost(label)))


def outermost(label: str) -> str:
    """Return a label with # for each bracket."""
    while (shorter := _BRACKETED.sub("#", label)) != label:
        label = shorter
    return label


def are_same(first: Value, second: Value) -> bool:
    """Say whether two readings give one answer."""
    if (
        isinstance(first, GroupValue)
        and isinstance(second, GroupValue)
        and not (first.is_abstract or second.is_abstract)
    ):
        return (first.group == second.group and first.top.identity is second.top.identity) or first.text == second.text
    if isinstance(first, Subset | Listing) and isinstance(second, Subset | Listing):
        if first.count is INFINITE:
            return first.text == second.text
        return first.count == second.count and sorted(first.items) == sorted(second.items)
    return first.kind == second.kind and first.text == second.text
