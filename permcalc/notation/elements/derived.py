"""The members of groups that come from another: a quotient's cosets, and automorphisms as maps."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from permcalc import limits
from permcalc.algebra.abelian.maps import AbelianMap
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.compose import Compose
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation, from_places
from permcalc.algebra.structure.homomorphisms import Map, map_by
from permcalc.errors import PermcalcError, Span
from permcalc.notation.elements.base import FamilyGrammar, FamilyNotation, as_cycles
from permcalc.notation.groups.maps import ARROW, member_at, read_map
from permcalc.notation.groups.pieces import is_enclosed, split, trimmed
from permcalc.notation.paste.clean import Source
from permcalc.notation.syntax.brackets import Bracket
from permcalc.notation.syntax.tokens import Token, member

_SUBGROUP = re.compile(r"(\s*+\+\s*+)?(?<![A-Z])[HN](?![A-Za-z0-9]{2})")
_NEW_NAME = re.compile(r"\s*+\w+\s*+=")
_MAP = re.compile(r"\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+\]")


@dataclass(frozen=True, eq=False, repr=False)
class Derived(FamilyNotation):
    whole: Construction
    parent: Notation = field(default_factory=Notation)
    parent_generators: tuple[Permutation, ...] = ()

    @property
    def reads_plain_cycles(self) -> bool:
        return False

    @cached_property
    def parent_group(self) -> PackedGroup:
        return self.parent.span(self.parent_generators)

    def in_order(self, compose: Compose) -> Self:
        return self if compose == self.compose else replace(self, compose=compose, parent=self.parent.in_order(compose))


@dataclass(frozen=True, eq=False, repr=False)
class Cosets(Derived):
    """The whole group's generators are the images of the parent's."""

    subgroup: str = "H"  # as it was typed
    symbol: str = "H"  # for the subgroup, where a coset is written

    @property
    def is_additive(self) -> bool:
        return self.parent.is_additive

    @cached_property
    def projection(self) -> Map | AbelianMap:
        pairs = list(zip(self.parent_generators, self.whole.generators, strict=True))
        return map_by(self.parent_group, pairs, self.whole.packed)

    @cached_property
    def _firsts(self) -> dict[Permutation, Permutation]:
        """The member of each coset that a book would choose, where the parent has few enough to look through."""
        members = self.parent_group.listed if self.parent_group.order() <= limits.LISTING_ITEMS else ()
        return {self.projection(each): each for each in sorted(members, key=self.parent.rank, reverse=True)}

    def representative(self, member: Permutation) -> Permutation:
        return self._firsts[member] if self._firsts else self.projection.lift(member)

    def write(self, member: Permutation) -> str:
        if member == IDENTITY:
            return self.symbol
        return self.parent.write(self.representative(member)) + (" + " if self.is_additive else " ") + self.symbol

    def rank(self, member: Permutation) -> tuple[Any, ...]:
        return self.parent.rank(self.representative(member))

    @property
    def how_to_write(self) -> str:
        example = self.write(max(self.whole.generators, default=IDENTITY))
        return f"A member of a quotient by {self.symbol} is a coset, such as {example}."

    @property
    def grammar(self) -> type[CosetGrammar]:
        return CosetGrammar


class CosetGrammar(FamilyGrammar[Cosets]):
    def prepare(self, source: Source) -> None:
        """Read each member of a list, and leave a number in its place."""
        text, name = source.text, _NEW_NAME.match(source.text)
        start, end = whole = trimmed(text, (name.end() if name else 0, len(text)))
        if is_enclosed(text, whole, "<>") or is_enclosed(text, whole, "{}"):
            whole = start + 1, end - 1
        parts = [part for part in split(text, whole, ",") if part[0] < part[1]]
        self._read = [self._coset(text, part) for part in parts]
        source.edit([(*part, str(at)) for at, part in enumerate(parts)])

    def survey(self, items: list[Token], defined: set[str]) -> list[Token]:
        return super().survey(self._as_members(items), defined)

    def _as_members(self, items: list[Token]) -> list[Token]:
        return [
            replace(item, items=self._as_members(item.items))
            if isinstance(item, Bracket)
            else member(item, self._read[int(item.text)])
            if item.kind == "number"
            else item
            for item in items
        ]

    def is_list(self, bracket: Bracket) -> bool:
        return True

    def _coset(self, text: str, span: Span) -> Permutation:
        cosets, typed = self.notation, Source(text[slice(*span)])
        if re.search("[<A-Z]", cosets.subgroup):
            typed.replace(re.compile(re.escape(cosets.subgroup)), " H ")
        if (
            not _SUBGROUP.search(typed.text)
            and re.search(r"\([0-9 ,]+\)", typed.text)
            and not cosets.parent.is_additive
        ):
            message = "These cycles could be a member of the first group, or of its quotient."
            raise PermcalcError("not_a_member", message, span, cosets.how_to_write)
        is_first = re.compile(r"(?:\A|[(+*])\s*\Z")
        typed.replace(_SUBGROUP, lambda found: "e" if is_first.search(found.string[: found.start()]) else " ")
        notes: list[str] = []
        try:
            member = member_at(typed.text, (0, len(typed.text)), cosets.parent, notes)
        except PermcalcError as error:
            error.span = span
            raise
        self.notes.extend(notes)
        if member not in cosets.parent_group:
            raise PermcalcError("not_a_member", "This is no coset, since its member is not in the first group.", span)
        return cosets.projection(member)


@dataclass(frozen=True, eq=False, repr=False)
class Maps(Derived):
    """Automorphisms. Point k is the parent's member `moved[k - 1]`, and its generators are among those."""

    moved: tuple[Permutation, ...] = ()

    def _images(self, member: Permutation) -> list[Permutation]:
        return [self.moved[int(member(self.moved.index(each) + 1)) - 1] for each in self.parent_generators]

    def conjugation(self, by: Permutation) -> Permutation:
        """Return the inner automorphism that relabels by a member of the first group."""
        return from_places([self.moved.index(each.conjugate(by)) for each in self.moved])

    def write(self, member: Permutation) -> str:
        pairs = zip(self.parent_generators, self._images(member), strict=True)
        return "[" + ", ".join(f"{self.parent.write(x)} ↦ {self.parent.write(y)}" for x, y in pairs) + "]"

    def rank(self, member: Permutation) -> tuple[Any, ...]:
        return bool(member.moved()), *map(self.parent.rank, self._images(member))

    @property
    def how_to_write(self) -> str:
        return f"An automorphism is given by the images of generators, as in {self.write(IDENTITY)}."

    @property
    def grammar(self) -> type[MapGrammar]:
        return MapGrammar


class MapGrammar(FamilyGrammar[Maps]):
    def prepare(self, source: Source) -> None:
        """Put cycles in the place of each map. One map alone needs no brackets."""
        text = source.text
        spans = [found.span() for found in _MAP.finditer(text) if re.search(ARROW, found[0])]
        if not spans and re.search(ARROW, text):
            spans = [(0, len(text))]
        source.edit([(*span, as_cycles(self._automorphism(text, span))) for span in spans])

    def _automorphism(self, text: str, span: Span) -> Permutation:
        maps, group = self.notation, self.notation.parent_group
        try:
            read, notes = read_map(text[slice(*span)], maps.parent, maps.parent_generators, maps.parent)
        except PermcalcError as error:
            error.place_within(span)
            raise
        self.notes.extend(notes)
        pairs = [(x, y) for (x, _), (y, _) in read]
        sides = list(zip(*pairs, strict=True))
        cause = "The members and their images must each generate the first group."
        if (
            all(all(each in group for each in side) and PackedGroup(side).order() == group.order() for side in sides)
            and pairs
        ):
            found, cause = Map(group, pairs), "This map breaks a relation, so it is no automorphism."
            if found.is_homomorphism():
                if set(images := list(map(found, maps.moved))) == set(maps.moved):
                    return from_places(list(map(maps.moved.index, images)))
                cause = "This automorphism is not inner."
        raise PermcalcError("not_a_member", cause, span, maps.how_to_write)
