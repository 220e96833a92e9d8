"""A group's members, subgroups and cosets as its pages show them: by its own names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.abelian.span import Abelian
from permcalc.algebra.group import Group
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.naming import Notation, Side
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.asking.meaning.scope import is_on_points
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import optional
from permcalc.features.groups.writing import Subgroup, subgroup_text
from permcalc.notation.elements.listed import Symbols
from permcalc.notation.elements.moves import Moves, as_turns
from permcalc.notation.elements.tuples import Tuples
from permcalc.notation.elements.words import Presented
from permcalc.notation.write import abridged

_SHOWN_GENERATORS = 30
_SHOWN_MEMBERS = 48


@dataclass(frozen=True)
class Shown:
    """A subgroup."""

    order: int
    name: str | None
    label: str  # ⟨r^2, s⟩
    text: str  # for the field `subgroup`
    is_whole: bool
    members: list[str] | None = None


@dataclass(frozen=True)
class Coset:
    label: str
    members: list[str]  # as many as a table has rows
    size: int


class Book:
    def __init__(self, given: GivenGroup) -> None:
        self.given, self.group, self.names = given, given.group, given.group.names
        self._own = {value: name for name, value in self.names.letters.items()} if self.names.writes_cycles else {}
        if isinstance(self.names, Moves):
            turns = self.names.letters.items()
            self._own = {each**power: as_turns([(face, power)]) for face, each in turns for power in (1, 2, 3)}
        self._is_plain = self.names.writes_cycles and not self._own

    @property
    def operation(self) -> str:
        return "+" if self.names.is_additive else "*"

    @property
    def is_of_beads(self) -> bool:
        return self.given.text.lstrip().lower().startswith(("necklace", "bracelet"))

    @cached_property
    def title(self) -> str:
        """What the user called the group."""
        if self.given.named:
            if self.is_a_table:
                return "the table’s group"
            if isinstance(self.names, Presented) and self.names.presentation:
                return abridged(self.names.presentation, 300)
            return (not self.is_of_beads and _as_typed(self.names)) or abridged(self.given.text.strip(), 60)
        return self.bracketed(self.group.generators)

    @property
    def short_name(self) -> str | None:
        """The name that the user gave, where that is one such as Z24 or S3 × Z2."""
        return self.title if self.given.given_name and not self.is_of_beads else None

    @property
    def is_a_table(self) -> bool:
        return bool(self.given.named) and isinstance(self.names, Symbols)

    @property
    def shows_points(self) -> bool:
        """Whether the points are the user's or a shape's. Those of Q8 or Z12 are only how we hold the group."""
        return self.names.writes_cycles or is_on_points(self.names)

    @property
    def as_definition(self) -> str | None:
        """The start of a question in which G is this group. A table cannot stand in one."""
        if isinstance(self.names, Symbols):
            return None
        if self.names.whole and not self.names.defined:
            return f"Let G = {' '.join(self.given.text.split())}."
        letters = {each: name for name, each in self.names.defined}
        listed = ", ".join(letters.get(each) or str(each) for each in self.group.generators) or "I"
        return f"Let {''.join(f'{name} = {each}, ' for name, each in self.names.defined)}G = <{listed}>."

    def member(self, text: str) -> Permutation:
        """Read a member as an answer writes it: by its cycles, or where it has none by its numbers."""
        if not isinstance(whole := self.names.whole, Abelian) or text == "I":
            return Permutation(text)
        return whole.home.member(map(int, text.strip("()").split(",")))

    def name(self, member: Permutation | str) -> str:
        """Name a member, which may be given by its cycles as an answer writes them."""
        if self._is_plain:
            return str(member)
        member = self.member(member) if isinstance(member, str) else member
        return self._own.get(member) or self.names.write(member)

    def bracketed(self, generators: Sequence[Permutation]) -> str:
        if not generators:
            return f"{{{self.name(IDENTITY)}}}"
        more = ", …" if generators[_SHOWN_GENERATORS:] else ""
        return abridged(f"⟨{', '.join(map(self.name, generators[:_SHOWN_GENERATORS]))}{more}⟩", 300)

    def text(self, generators: Sequence[Permutation]) -> str:
        if self.names.writes_cycles:
            return subgroup_text(self.group, generators)
        return f"<{', '.join(map(self.name, generators or [IDENTITY]))}>"

    def generated(self, generators: Sequence[Permutation], order: int, name: str | None) -> Shown:
        is_whole = self.group.index(generators) == 1 if order is INFINITE else order == self.group.order()
        return Shown(order, name, self.bracketed(generators), self.text(generators), is_whole)

    def shown(self, subgroup: Group, name: str | None = None, as_given: bool = False) -> Shown:
        """Give a subgroup by its fewest generators or by those that it came with, and a small one's members too."""
        generators = subgroup.few_generators() if as_given else subgroup.fewest_generators()
        members = list(map(self.name, subgroup.elements())) if subgroup.order() <= _SHOWN_MEMBERS else None
        return replace(self.generated(generators, subgroup.order(), name), members=members)

    def of(self, found: Subgroup) -> Shown:
        """Show the subgroup that an answer holds, by its fewest generators where there are steps left for that."""
        generators = list(map(self.member, found.generators))
        order = INFINITE if found.order == str(INFINITE) else int(found.order)
        if order <= limits.SMALL_GROUP_ELEMENTS and (
            shown := optional("", [], lambda: self.shown(self.group.subgroup(generators), found.name))
        ):
            return shown
        return self.generated(generators, order, found.name)

    @cached_property
    def legend(self) -> str:
        """Say what each generator's letter stands for: a member by its name, or else by its cycles."""
        named = islice(self.group.named_generators().items(), _SHOWN_GENERATORS)
        return ", ".join(
            f"{letter} = {each if self.name(each) == letter else self.name(each)}" for letter, each in named
        )

    def cosets(self, found: list[Elements], side: Side, most: int = limits.TABLE_ELEMENTS) -> list[Coset]:
        """Return the first cosets, each named by the first of its members."""
        named = ((list(map(self.name, each[:most])), len(each)) for each in found[:most])
        return [
            Coset(self.names.coset_name(names[0], side, gap="" if names[0][-1] in ")]" else " "), names, size)
            for names, size in named
        ]


def _as_typed(names: Notation) -> str | None:
    """The catalog calls every cyclic group Cn, but whoever adds residues wrote Zn."""
    if isinstance(names, Tuples):
        factors = list(map(_as_typed, names.factors))
        return " × ".join(map(str, factors)) if all(factors) else None
    name = names.group_name(names.whole.name) if names.whole else None
    return name.replace("C", "Z") if name and names.is_additive else name
