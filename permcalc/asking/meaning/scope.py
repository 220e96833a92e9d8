"""Where an operation works: the group that the line is set in, and the others that are in play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from permcalc import limits
from permcalc.algebra.compose import Compose
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation, product
from permcalc.asking.meaning.values import Element, GroupValue, Subset, Value
from permcalc.asking.meaning.work import Spoiler, Work
from permcalc.errors import PermcalcError, Span
from permcalc.notation.elements.derived import Cosets
from permcalc.notation.elements.dihedral import Triangle, TurnsAndFlips
from permcalc.notation.elements.matrices import Matrices


@dataclass(frozen=True)
class Scope:
    """Members are read in `group`. `others` are the further groups in play, in which a part could be meant too.

    Where the group `is_stated`, as by “in G”, no other is meant. Where it `is_lent` by a neighbour, it gives only its
    notation. By its `bond`, a thing must lie inside the group, or is compared with it, or has nothing to do with it.
    """

    work: Work
    group: GroupValue | None = None
    others: tuple[GroupValue, ...] = ()
    is_stated: bool = False
    is_lent: bool = False
    is_said: bool = False  # by an “in G” that the label will end with
    bond: Literal["inside", "beside", "free"] = "free"
    bound: Mapping[str, Value] = field(default_factory=dict)  # the letters of conditions

    @property
    def names(self) -> Notation:
        return self.group.names if self.group else self.work.plain

    @property
    def compose(self) -> Compose:
        return self.work.plain.compose

    @property
    def degree(self) -> int:
        """How many points the group acts on, or 0 where they are not numbers that the student knows."""
        return degree_of(self.group) if self.group and is_on_points(self.names) else 0

    def times(self, *factors: Permutation) -> Permutation:
        return product(factors, self.compose)

    def note(self, sentence: str) -> None:
        self.work.notes.extend([sentence])

    def tell(self, sentence: str) -> None:
        self.note(Spoiler(sentence))

    def within(self, group: GroupValue | None, is_stated: bool = False) -> Scope:
        return Scope(self.work, group, is_stated=is_stated, bound=self.bound)

    def beside(self, group: GroupValue | None) -> Scope:
        """Return the scope of an operand that is compared with a group."""
        if group is None or group is self.group:
            return replace(self, is_stated=False, bond="beside" if self.group else "free")
        others = self.others if self.is_lent or self.group is None else (self.group, *self.others)
        return Scope(self.work, group, others, bond="beside", bound=self.bound)

    def lent(self, group: GroupValue | None) -> Scope:
        """Return the scope of a neighbour, which takes a group's notation where its own will not do."""
        has_more = group and (
            not are_alike(group.names, self.names) or (group.names.letters and not self.names.letters)
        )
        return (
            replace(self.beside(group), is_lent=True) if group and (has_more or not self.group) else self.beside(None)
        )

    def inside(self, group: GroupValue) -> Scope:
        return replace(self.beside(group), is_stated=True, is_lent=False, bond="inside")

    def free(self) -> Scope:
        return replace(self, bond="free")

    def in_play(self, value: Value | None) -> list[GroupValue]:
        """Return the different groups in which something about a value could be meant."""
        if self.is_stated and self.group:
            return [self.group]
        found: list[GroupValue] = []
        parent = value.parent if value else None
        for each in (parent, None if self.is_lent else self.group, *self.others, parent and parent.top):
            is_new = each and not any(x.identity is each.identity or _are_one(x, each) for x in found)
            if each and is_new and each is not self.work.assumed and not (value and value.identity is each.identity):
                found.append(each)
        return found

    def home_of(self, value: Value | None = None) -> GroupValue | None:
        if not (groups := self.in_play(value)):
            return None
        found = self.work.choose(value and value.label, {f"taken in {each}": each for each in groups})
        self.work.used.update(each.identity for each in (found, self.group) if each and _are_one(each, found))
        return found

    def required_home(self, value: Value | None = None) -> GroupValue:
        if (found := self.home_of(value)) is None:
            raise no_group()
        return found

    def members(self, group: GroupValue) -> list[Permutation]:
        if group.order > limits.SMALL_GROUP_ELEMENTS:
            message = (
                f"This needs the members of {group.label}, which are more than the limit of "
                f"{limits.SMALL_GROUP_ELEMENTS:,}."
            )
            raise PermcalcError("limit_exceeded", message)
        self.work.spend(group.order)
        return group.members


@contextmanager
def marking(span: Span, is_text: bool = False) -> Iterator[None]:
    """Mark a part in any error that has no place yet. The place in one from a reader `is_text` within the part."""
    try:
        yield
    except PermcalcError as error:
        if is_text or error.span is None:
            error.place_within(span)
        raise


def no_group() -> PermcalcError:
    hint = "End with “in S4”, say, or begin with “G = S4;”."
    return PermcalcError("missing_parameter", "This depends on the group, and the question names none.", hint=hint)


def _are_one(first: GroupValue, second: GroupValue) -> bool:
    return first is second or (are_alike(first.names, second.names) and first.group == second.group)


def degree_of(group: GroupValue) -> int:
    """A subgroup acts on all the points of the group that it lives in."""
    whole, points = group.top.names.whole, group.top.group.points()
    return max([whole.degree if whole and group.top.typed else 0, *(each for each in points if isinstance(each, int))])


def is_on_points(names: Notation) -> bool:
    """Say whether members are permutations of points that the student knows, as in S4 and D4 but not in Z4."""
    return type(names) in (Notation, Triangle, TurnsAndFlips)


def require_points_of(value: Element | Subset | GroupValue) -> None:
    if not is_on_points(value.names):
        message = f"This takes permutations of points, as in S4 or D4, and {value.label} is not written so."
        raise PermcalcError("wrong_kind", message)


def are_alike(first: Notation, second: Notation) -> bool:
    """Say whether a permutation means the same member in both."""
    if first is second or (is_on_points(first) and is_on_points(second)):
        return True
    if isinstance(first, Matrices) and isinstance(second, Matrices):
        are_linear = all(str(each.whole.name)[:2] in ("GL", "SL") for each in (first, second))
        if are_linear and str(first.whole.name)[2:] == str(second.whole.name)[2:]:
            return True
    if isinstance(first, Cosets) and isinstance(second, Cosets) and not are_alike(first.parent, second.parent):
        return False
    return first.is_of_the_same_group(second) and all(
        first.write(each) == second.write(each) or isinstance(first, Cosets)
        for each in (first.whole.generators if first.whole else ())
    )
