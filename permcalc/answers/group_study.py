"""One group, read once, and the answers that can be had from it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from permcalc import effort, limits
from permcalc.algebra.group import Group
from permcalc.algebra.permutation import Compose, Permutation
from permcalc.algebra.primes import factorise
from permcalc.algebra.small import SmallGroup
from permcalc.answers import group_models as models
from permcalc.answers.fields import Fields
from permcalc.answers.models import Listing, listing
from permcalc.errors import PermcalcError, blame
from permcalc.notation.generators import GeneratorList, read_generator_list, read_generators

Value = TypeVar("Value")
_NOT_SMALL = f"only for groups of up to {limits.SMALL_GROUP_ELEMENTS:,} elements."
_TOO_LONG = f"they would fill more than the limit of {limits.WHOLE_LIST_CHARACTERS:,} characters."


def read_group(
    source: str | list[str], field: str, compose: Compose, names: dict[str, Permutation]
) -> tuple[Group, GeneratorList]:
    effort.expect_much()
    with blame(field):
        read = (
            read_generators(source, compose, names) if isinstance(source, str) else read_generator_list(source, compose)
        )
        return Group(read.generators), read


def _in_time(what: str, omitted: list[str], find: Callable[[], Value]) -> Value | None:
    """Return a part of an answer, or record that it ran out of time."""
    try:
        return find()
    except effort.OutOfTime:
        omitted.append(f"Not known, because time ran out: {what}.")
        return None


def _factorised(order: int) -> str:
    return (
        " * ".join(f"{prime}^{power}" if power > 1 else str(prime) for prime, power in factorise(order).items()) or "1"
    )


class GroupStudy:
    def __init__(self, query: models.GroupQuery) -> None:
        self.compose = query.compose
        self.group, self._read = read_group(query.generators, "generators", query.compose, {})
        self.notes = self._read.notes

    @cached_property
    def _small(self) -> SmallGroup | None:
        return SmallGroup(self.group, self.compose) if self.group.order() <= limits.SMALL_GROUP_ELEMENTS else None

    def _fits(self, elements: int) -> bool:
        width = sum(len(str(point)) + 1 for point in self.group.points())
        return elements * width <= limits.WHOLE_LIST_CHARACTERS

    def _listing(self, small: SmallGroup, indices: range | list[int]) -> Listing:
        return listing(len(indices), map(small.element, indices), len(self.group.points()))

    def order(self) -> models.Order:
        order = self.group.order()
        return models.Order(notes=self.notes, compose=self.compose, order=str(order), factorised=_factorised(order))

    def describe(self) -> models.Description:
        group, order = self.group, self.order()
        omitted: list[str] = []
        elements = orders = centre = classes = None
        # Cheap parts go first, so that a costly one loses only itself.
        abelian = _in_time("whether it is abelian", omitted, group.is_abelian)
        cyclic = _in_time("whether it is cyclic", omitted, group.is_cyclic)
        primitive = _in_time("whether it is primitive", omitted, group.is_primitive)
        name = self._read.name or _in_time("its name", omitted, group.name)
        if small := self._small:
            elements = self._listing(small, range(len(small)))
            orders = [str(small.element(index).order()) for index in range(len(elements.items))]
            centre = _in_time("the centre", omitted, lambda: self._listing(small, small.centre()))
            classes = _in_time("the conjugacy classes", omitted, lambda: self._classes(small, omitted))
        else:
            omitted.append(f"Elements, centre and classes are listed {_NOT_SMALL}")
        derived = _in_time("the derived subgroup's order", omitted, lambda: str(group.derived_subgroup().order()))
        solvable = _in_time("whether it is solvable", omitted, group.is_solvable)
        return models.Description(
            **dict(order),
            generators=list(map(str, group.generators)),
            name=name,
            orbits=group.orbits(),
            transitive=group.is_transitive(),
            primitive=primitive,
            abelian=abelian,
            cyclic=cyclic,
            solvable=solvable,
            derived_order=derived,
            elements=elements,
            element_orders=orders,
            centre=centre,
            classes=classes,
            omitted=omitted,
        )

    def _classes(self, small: SmallGroup, omitted: list[str]) -> list[models.ConjugacyClass] | None:
        classes = small.classes()
        if not self._fits(len(classes)):
            omitted.append(f"The {len(classes):,} conjugacy classes are not listed: {_TOO_LONG}")
            return None
        found = []
        for members in classes:
            effort.check_time()
            first = small.element(members[0])
            whole = [str(small.element(index)) for index in members] if len(small) <= limits.LISTING_ITEMS else None
            found.append(
                models.ConjugacyClass(
                    representative=str(first), size=str(len(members)), order=str(first.order()), elements=whole
                )
            )
        return found

    def contains(self, text: str) -> models.Membership:
        fields = Fields(self.compose, self._read.names, a=text)
        inside = fields["a"] in self.group
        omitted: list[str] = []
        word = None
        if inside and (small := self._small):
            word = _in_time("a shortest word", omitted, lambda: small.shortest_word(fields["a"]))
        elif inside:
            omitted.append(f"A shortest word is found {_NOT_SMALL}")
        return models.Membership(
            notes=self.notes + fields.notes,
            compose=self.compose,
            a=str(fields["a"]),
            result=inside,
            word=None if word is None else _spell(word, self._read),
            word_length=None if word is None else sum(abs(exponent) for _, exponent in word),
            omitted=omitted,
        )

    def stabilizer(self, point: int) -> models.Stabilizer:
        orbit = self.group.orbit(point)
        order = self.group.order() // len(orbit)
        return models.Stabilizer(
            notes=self.notes,
            compose=self.compose,
            order=str(order),
            factorised=_factorised(order),
            point=point,
            generators=list(map(str, self.group.stabilizer(point).generators)),
            orbit=orbit,
        )

    def cosets(self, source: str | list[str]) -> models.Cosets:
        subgroup, read = read_group(source, "subgroup", self.compose, self._read.names)
        try:
            index = self.group.index(subgroup)
        except PermcalcError as error:
            error.field = "subgroup"
            error.span = next(
                span for each, span in zip(read.generators, read.spans, strict=True) if each not in self.group
            )
            raise
        witness = witness_g = witness_h = None
        if escape := self.group.escape(subgroup):
            h, g = escape
            witness, witness_h = str(h.conjugate(g)), str(h)
            witness_g = str(g if self.compose == "rtl" else g.inverse())
        omitted: list[str] = []
        left, right = _in_time("the cosets", omitted, lambda: self._listed_cosets(subgroup, omitted)) or (None, None)
        return models.Cosets(
            notes=self.notes + [f"subgroup: {note}" for note in read.notes],
            compose=self.compose,
            subgroup=list(map(str, subgroup.generators)),
            subgroup_order=str(self.group.order() // index),
            index=str(index),
            normal=escape is None,
            witness=witness,
            witness_g=witness_g,
            witness_h=witness_h,
            left=left,
            right=right,
            omitted=omitted,
        )

    def _listed_cosets(self, subgroup: Group, omitted: list[str]) -> list[list[list[str]]] | None:
        if not (small := self._small):
            omitted.append(f"Cosets are listed {_NOT_SMALL}")
            return None
        if not self._fits(2 * len(small)):
            omitted.append(f"The cosets are not listed: {_TOO_LONG}")
            return None
        names = small.names()
        return [[[names[index] for index in coset] for coset in side] for side in small.cosets(subgroup)]

    def table(self) -> models.Table:
        if self.group.order() > limits.TABLE_ELEMENTS or not (small := self._small):
            message = f"This group has more elements than the limit of {limits.TABLE_ELEMENTS} for a Cayley table."
            raise PermcalcError("limit_exceeded", message, field="generators")
        return models.Table(notes=self.notes, compose=self.compose, elements=small.names(), table=small.table())


def _spell(word: list[tuple[int, int]], read: GeneratorList) -> str:
    """Write a word after the definitions that it needs."""
    generators, given = read.generators, list(read.names)
    are_all_named = list(read.names.values()) == generators

    def name(position: int) -> str:
        if are_all_named:
            return given[position]
        return "abcd"[position] if len(generators) <= 4 else f"g{position + 1}"

    # With spaces, a generator on small points keeps its meaning beside one on large points.
    compact = all(each.is_compact() for each in generators)
    used = sorted({position for position, _ in word})
    definitions = [f"{name(position)} = {generators[position].written('' if compact else ' ')}" for position in used]
    letters = " ".join(name(position) + f"^{exponent}" * (exponent != 1) for position, exponent in word)
    return "; ".join([*definitions, letters or "I"])
