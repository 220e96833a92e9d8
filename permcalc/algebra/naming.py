"""How a group's members are written. Each family's own notation is a subclass, in `notation/elements/`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import count
from typing import Any, Literal, Self

from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.compose import Compose, right_acts_first
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import IDENTITY, Permutation, moved_by
from permcalc.algebra.points import Point
from permcalc.errors import PermcalcError, shorten

# Books differ: the symmetries of a square are D4 by its sides, and D8 by their order.
Dihedral = Literal["sides", "order"]
Side = Literal["left", "right", "double"]
NamedValues = tuple[tuple[str, Permutation], ...]


@dataclass(frozen=True, eq=False)
class Notation(Mapping[str, Permutation]):
    """Reads and writes members as cycles. As a mapping, it holds the names that text may use.

    A subgroup shares its parent's notation, so `whole` may be a larger group than the one that holds this.
    """

    whole: Construction | None = None
    compose: Compose = "rtl"
    defined: NamedValues = ()  # by the user, as in r = (1234)
    implied: NamedValues = ()  # for generators that nobody named
    dihedral: Dihedral = field(default="sides", kw_only=True)

    @property
    def letters(self) -> dict[str, Permutation]:
        """The names that the family itself has, such as r and s."""
        return {}

    @property
    def typed_names(self) -> set[str]:
        """The names that go ahead of a group's. With s defined, s3 is a power and not the group S3."""
        return {name for name, _ in self.defined}

    @property
    def writes_cycles(self) -> bool:
        return True

    @property
    def reads_plain_cycles(self) -> bool:
        """Whether (12), (1,2) and [2,1] mean what they mean anywhere else, so that the fast path may read them."""
        return True

    @property
    def is_additive(self) -> bool:
        return False

    @property
    def is_arithmetic(self) -> bool:
        """Whether members are residues, or tuples of them, so that the points that they move are no one's concern."""
        return False

    @property
    def has_points(self) -> bool:
        """Whether members are held as permutations of points, and not as vectors."""
        return self.whole is None or self.whole.has_points

    def span(self, generators: Iterable[Permutation]) -> PackedGroup:
        return self.whole.span(generators) if self.whole else PackedGroup(generators)

    def subgroup_name(self, generators: Sequence[Permutation]) -> str:
        return f"<{', '.join(map(self.write, generators or [IDENTITY]))}>"

    def rank(self, member: Permutation) -> tuple[Any, ...]:
        """Return what sorts members into the order in which a book lists them, with the identity first."""
        return member.order(), len(member.moved()), member.cycles()

    def write(self, member: Permutation) -> str:
        """Return text that reads back in this notation, for an element that `can_write` allows."""
        return str(member)

    def order_of_words(self, letters: Iterable[str]) -> Compose:
        """Return the order of products in a text that uses these letters."""
        return self.compose

    def coset_name(self, representative: str, side: Side = "left", gap: str = " ") -> str:
        """Name a coset of H by one of its members, as `write` gives it."""
        if representative == self.write(IDENTITY):
            return "H"
        parts = {"left": [representative, "H"], "right": ["H", representative], "double": ["H", representative, "H"]}
        return (" + " if self.is_additive else gap).join(parts[side])

    def point_name(self, point: Point) -> Point:
        """Return what a point of the members' cycles is called where the group acts."""
        return point

    def point_named(self, name: Point) -> Point:
        return name

    def can_write(self, element: Permutation) -> bool:
        """Cycles can write anything, but a family has names for its own members alone."""
        return self.writes_cycles or (self.whole is not None and self.whole.has_a_name_for(element))

    def is_of_the_same_group(self, other: Notation) -> bool:
        if self.whole is None or other.whole is None:
            return False
        return type(self) is type(other) and self.whole.is_alike(other.whole)

    def group_name(self, name: str | None) -> str | None:
        return name and with_dihedral_names(name, self.dihedral)

    def in_order(self, compose: Compose) -> Self:
        """Return the notation in which the family's laws, such as i j = k, hold under this order of products."""
        right_acts_first(compose)
        return self if compose == self.compose else replace(self, compose=compose)

    def defining(self, names: Mapping[str, Permutation]) -> Self:
        return replace(self, defined=tuple({**dict(self.defined), **names}.items())) if names else self

    def names_for(self, generators: Sequence[Permutation]) -> dict[str, Permutation]:
        """Return generators under their own names or, where one has none, under names that mean nothing else."""
        name_of = {value: name for name, value in reversed(self._names.items())}
        if all(each in name_of for each in generators):
            return {name_of[each]: each for each in generators}
        return default_names(generators, self)

    @cached_property
    def _names(self) -> dict[str, Permutation]:
        names = self.letters | dict(self.defined)
        return names | {name: value for name, value in self.implied if name not in names}

    def __getitem__(self, name: str) -> Permutation:
        return self._names[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return repr(self._names)

    def __getstate__(self) -> dict[str, Any]:
        """Leave what is cached out of a pickle."""
        return {each.name: getattr(self, each.name) for each in fields(self)}


def counts_sides(dihedral: Dihedral) -> bool:
    if dihedral not in ("sides", "order"):
        raise PermcalcError("bad_parameter", f"dihedral must be 'sides' or 'order', not {shorten(repr(dihedral))}.")
    return dihedral == "sides"


def with_dihedral_names(text: str, dihedral: Dihedral) -> str:
    """Return a text of ours, whose names count a dihedral group's sides, as the reader's book would print it."""
    return text if counts_sides(dihedral) else re.sub(r"\bD([0-9]+)", lambda sides: f"D{2 * int(sides[1])}", text)


def default_names(
    generators: Sequence[Permutation],
    taken: Mapping[str, Permutation] | None = None,
    alphabets: Sequence[str] = ("abcd",),
) -> dict[str, Permutation]:
    """Return a, b, c and d, or else g1, g2 and so on. No name is one of the points, or `taken` for another value."""

    def schemes() -> Iterator[dict[str, Permutation]]:
        for alphabet in alphabets:
            if len(generators) <= 4 and not any(letter in moved_by(each) for each in generators for letter in alphabet):
                yield dict(zip(alphabet, generators, strict=False))
        for length in count(1):
            for stem in ("g" * length, "h" * length):
                yield {f"{stem}{number}": each for number, each in enumerate(generators, 1)}

    known = taken or {}
    return next(names for names in schemes() if all(known.get(name, each) == each for name, each in names.items()))
