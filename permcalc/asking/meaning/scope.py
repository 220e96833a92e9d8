"""Where an operation works: the group that the line is set in, and how values are brought into it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from permcalc import limits
from permcalc.algebra.compose import Compose
from permcalc.algebra.group import Group
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation, conjugator, product
from permcalc.algebra.points import require_one_kind, require_points
from permcalc.asking.meaning.values import Element, GroupValue, Subset, Value
from permcalc.errors import PermcalcError, Span, shorten
from permcalc.notation.elements.derived import Cosets, Maps
from permcalc.notation.elements.dihedral import Triangle, TurnsAndFlips
from permcalc.notation.elements.matrices import Matrices
from permcalc.notation.elements.tuples import Tuples
from permcalc.notation.groups.subgroups import named_generators
from permcalc.notation.notes import Notes


class Spoiler(str):
    """A note that gives some of the solution away, and so is left out where an answer is marked."""


@dataclass
class Work:
    """What all parts of one line share. `plain` is the notation of cycles, in the chosen order of products."""

    plain: Notation
    notes: Notes = field(default_factory=Notes)
    groups: dict[str, GroupValue] = field(default_factory=dict)  # under the text that named each
    spent: int = 0
    assumed: GroupValue | None = None  # the powers of a, where “|a| = 12” is all that is known of a's group

    def start_afresh(self) -> None:
        """Each answer that is marked has notes and an allowance of its own."""
        self.notes, self.spent = Notes(), 0

    def spend(self, members: int) -> None:
        """Bound the work of a line, since each of its operations may go through a whole group."""
        self.spent += members
        if self.spent > limits.QUESTION_MEMBERS:
            message = f"This question goes through more members than the limit of {limits.QUESTION_MEMBERS:,}."
            raise PermcalcError("limit_exceeded", message, hint="Ask for its parts one at a time.")


@dataclass(frozen=True)
class Scope:
    """Where the group `is_stated` by “in G”, members must lie in it, unless that is what is asked."""

    work: Work
    group: GroupValue | None = None
    is_stated: bool = False
    is_lenient: bool = False

    @property
    def names(self) -> Notation:
        return self.group.names if self.group else self.work.plain

    @property
    def compose(self) -> Compose:
        return self.work.plain.compose

    def times(self, *factors: Permutation) -> Permutation:
        return product(factors, self.compose)

    def note(self, sentence: str) -> None:
        self.work.notes.extend([sentence])

    def tell(self, sentence: str) -> None:
        self.note(Spoiler(sentence))

    def within(self, group: GroupValue | None, is_stated: bool = False) -> Scope:
        return replace(self, group=group, is_stated=is_stated)

    def home_of(self, value: Value) -> GroupValue | None:
        if self.is_stated:
            return self.group
        return value.stated or self.group or (value.parent if isinstance(value, GroupValue) else None)

    def required_home(self, value: Value) -> GroupValue:
        home, line = self.required(self.home_of(value)), self.group
        # K = C_H(x) lies in H, but N(K) may well be meant in the line's group.
        if line and home.order < line.order and are_alike(home.names, line.names) and home.group <= line.group:
            raise either_group(home, line, f"End with “in {home}” or “in {line}”.")
        return home

    def required(self, group: GroupValue | None) -> GroupValue:
        if group is None or (group is self.work.assumed and not self.is_stated):
            raise no_group()
        return group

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


def either_group(one: GroupValue, other: GroupValue, hint: str) -> PermcalcError:
    return PermcalcError("not_notation", f"This could be taken in {one} or in {other}.", hint=hint)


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


def common_names(*values: Element | Subset | GroupValue) -> Notation:
    """Return the notation that can write the members of them all."""
    names = values[0].names
    for each in values[1:]:
        if not are_alike(names, each.names):
            message = f"{values[0].label} and {each.label} do not lie in one group."
            raise PermcalcError("not_a_member", message, hint="For the same structure, ask with ≅.")
        if not names.writes_cycles and not all(map(names.can_write, generators_of(each))):
            names = each.names if all(map(each.names.can_write, generators_of(values[0]))) else _as_cycles(names)
    return names


def _as_cycles(names: Notation) -> Notation:
    return Notation(compose=names.compose, dihedral=names.dihedral)


def generators_of(value: Element | Subset | GroupValue) -> Iterable[Permutation]:
    if isinstance(value, GroupValue):
        return value.group.generators
    return [value.member] if isinstance(value, Element) else value.whole


def group_of(generators: Iterable[Permutation], names: Notation) -> Group:
    """Make a group in a notation that can write it."""
    given = tuple(generators)
    require_one_kind(*map(Permutation.moved, given))
    require_points(len(set[object]().union(*map(Permutation.moved, given))))
    return Group._of(given, names)


def subgroup(parent: GroupValue, found: Group | Iterable[Permutation]) -> GroupValue:
    """The generators must be members of the parent."""
    packed = found._packed if isinstance(found, Group) else PackedGroup(found)
    return GroupValue(parent.group._with_my_names(packed), parent)


def member_of(group: GroupValue, element: Element) -> Permutation:
    if not are_alike(element.names, group.names) or element.member not in group.group:
        is_plain = element.label.replace(" ", "") == element.text.replace(" ", "")
        said = element.label if is_plain else f"{element.label}, which is {element.text},"
        raise PermcalcError("not_a_member", f"{shorten(said, 200)} is not in {group.label}.")
    return element.member


def generators_in(group: GroupValue, value: GroupValue, work: Work) -> list[Permutation]:
    """Return a group's generators as they are written beside another's members. They need not lie in it."""
    names = group.names
    if value.operation == "structure":
        raise PermcalcError("not_notation", "Only “is H isomorphic to a subgroup of G” is read, with no more about it.")
    if are_alike(value.names, names):
        return list(value.group.generators)
    whole = group.top
    if isinstance(names, Cosets) and isinstance(value.names, Cosets) and value.above and value.below:
        # K/N lies in G/N.
        is_by_the_same = (
            whole.below and are_alike(value.above.names, names.parent) and value.below.group == whole.below.group
        )
        if is_by_the_same and whole.above and value.above.group <= whole.above.group:
            return [names.projection(value.names.representative(each)) for each in value.group.generators]
    elif isinstance(names, Maps) and value.operation == "inn" and isinstance(inner := value.operands[0], GroupValue):
        if set(inner.group.generators) == set(names.parent_generators):
            return [names.conjugation(each) for each in inner.group.generators]
    elif value.typed and value.names.whole and not is_on_points(names):
        found = named_generators(value.typed, value.names, names, work.notes)
        if found != list(value.group.generators):
            if not isinstance(names, Tuples):
                work.notes.extend(
                    [f"Read {value.label} as its copy in {group.label}, which {names.write(found[0])} generates."]
                )
            return found
    message = f"{value.label} is a group of its own, whose members are not those of {group.label}."
    hint = f"Give generators, as in <a, b>; or ask whether it is isomorphic to a subgroup of {group.label}."
    raise PermcalcError("not_a_subgroup", message, hint=hint)


def inside(group: GroupValue, value: GroupValue, work: Work) -> GroupValue:
    """Return a value as a subgroup, under its own label, or refuse it."""
    if value.parent is not None and value.parent.identity is group.identity:
        return value
    generators = generators_in(group, value, work)
    for each in generators:
        if each not in group.group:
            shown = group.names.write(each) if group.names.can_write(each) else str(each)
            message = f"{value.label} is no subgroup of {group.label}, which does not hold {shorten(shown, 200)}."
            raise PermcalcError("not_a_subgroup", message)
    found = subgroup(group, value.group if tuple(generators) == value.group.generators else generators)
    return replace(value, group=found.group, parent=group, is_abstract=False, above=None, below=None)


def generated_in(scope: Scope, generators: Iterable[Permutation], names: Notation) -> GroupValue:
    """Return a subgroup of the scope's group, or of the nearest one above it that holds the generators."""
    given, home = list(generators), scope.group
    while home is not None:
        if are_alike(names, home.names) and all(each in home.group for each in given):
            return subgroup(home, given)
        home = home.parent
    return GroupValue(group_of(given, names))


def members_of(scope: Scope, value: Element | Subset | GroupValue) -> list[Permutation]:
    return scope.members(value) if isinstance(value, GroupValue) else list(generators_of(value))


def not_closed(scope: Scope, members: Subset) -> str | None:
    """Say why a set is no group, if it is none."""
    held, write = set(members.whole), members.names.write
    if IDENTITY not in held:
        return f"It lacks the identity, {write(IDENTITY)}."
    if group_of(members.whole, members.names).order() == len(held):
        return None
    for x in members.whole:
        scope.work.spend(len(held))
        for y in members.whole:
            if (z := scope.times(x, y)) not in held:
                sign = "+" if members.names.is_additive else "·"
                return f"It holds {write(x)} and {write(y)}, but not {write(x)} {sign} {write(y)} = {write(z)}."
    return None


def as_group(scope: Scope, members: Subset) -> GroupValue:
    if why := not_closed(scope, members):
        raise PermcalcError("not_a_subgroup", f"This takes a group, and the set {members.label} is none. {why}")
    few = group_of(members.whole, members.names).few_generators()
    found = generated_in(scope.within(members.stated or scope.group), few, members.names)
    return replace(found, label=members.label, operation="closed_set", operands=[members])


def escaping(scope: Scope, group: GroupValue, inner: GroupValue) -> str | None:
    """Name a conjugate that leaves a subgroup, if it is not normal."""
    if (witness := group.group.normality_witness(inner.group)) is None:
        return None
    h, g, write = witness[0], conjugator(witness[1], scope.compose), group.names.write
    return (
        f"With g = {write(g)} and h = {write(h)} in {inner.label}, "
        f"g h g⁻¹ = {write(scope.times(g, h, g.inverse()))} is not in {inner.label}."
    )
