"""The working for one subgroup: its members, its order and its index."""

from __future__ import annotations

import math
from collections.abc import Iterator

from permcalc.algebra.permutation import IDENTITY, product
from permcalc.asking.meaning.inclusion import generators_of
from permcalc.asking.meaning.values import Element, GroupValue, Listing, Number, Subset, Truth, Value, Word
from permcalc.notation.elements.residues import Residues
from permcalc.notation.elements.tuples import Tuples
from permcalc.teaching.working.groups.table import LINES, explains, multiplied, powers_word, raised


@explains()
def generated(value: GroupValue, *parts: Element | Subset | GroupValue) -> Iterator[str]:
    names, given = value.names, [each for part in parts for each in generators_of(part)]
    if value.order == 1:
        yield "The identity generates only itself."
    elif isinstance(names, Residues) and names.is_additive:
        listed = [*map(names.write, given), str(names.whole.n)]
        step = math.gcd(*map(int, listed))
        yield (
            f"These are the multiples of gcd({', '.join(listed)}) = {step}. "
            f"There are {names.whole.n} / {step} = {value.order}."
        )
    elif len(given) == 1:
        yield (
            f"Take the {powers_word(names)} of {names.write(given[0])} until the identity comes. "
            f"There are {value.order}."
        )
        yield from (raised(names, given[0], k) for k in range(2, value.order + 1))
    elif value.order <= LINES:
        yield f"Multiply by the generators until nothing new comes. That gives {value.order} members."
        found = list(dict.fromkeys(given))
        for x in found:
            for g in given:
                if (new := product([x, g], names.compose)) not in found:
                    found.append(new)
                    yield multiplied(names, x, g)
    else:
        yield f"It has {value.order} members, too many to multiply out. The Schreier–Sims method counted them."


@explains()
def closed_set(value: GroupValue, members: Subset) -> Iterator[str]:
    yield "This set holds the identity and is closed under the operation, so it is a group."


@explains("is_group")
def is_subgroup(value: Truth, part: Subset | GroupValue) -> Iterator[str]:
    yield value.why
    if value.holds and isinstance(part, Subset) and part.count <= LINES // 2:
        others, names = [each for each in part.members if each != IDENTITY], part.names
        for x in others:
            yield ", ".join(multiplied(names, x, y) for y in others)


@explains()
def factor_by_factor(value: GroupValue, *parts: GroupValue) -> Iterator[str]:
    yield (
        f"Take a member from each factor's subgroup: {' · '.join(str(each.order) for each in parts)} = {value.order} "
        "tuples."
    )


@explains()
def multiple(value: GroupValue, times: Number, of: GroupValue) -> Iterator[str]:
    yield f"Take {times.text} times each member."


@explains()
def group_order(value: Number, group: GroupValue) -> Iterator[str]:
    names, whole = group.names, group.names.whole
    if group.above and group.below:
        yield f"By Lagrange's theorem there are {group.above.order} / {group.below.order} = {value.text} cosets."
    elif group.operation == "group" and isinstance(names, Tuples):
        sizes = (str(each.whole.packed.order()) for each in names.factors if each.whole)
        yield f"Multiply the factors' orders: {' · '.join(sizes)}."
    elif group.operation == "group" and isinstance(names, Residues) and not names.is_additive:
        yield f"The units mod {names.whole.n} number φ({names.whole.n})."
    elif whole and names.writes_cycles and (index := group.group.giant_index()):
        n = len(group.group.points())
        yield f"There are {n}! permutations of {n} points{', and half of them are even' if index == 2 else ''}."
    elif group.order <= LINES:
        yield f"Count its members: {group.by_members}."
    else:
        yield "The Schreier–Sims method counted its members, without listing them."


@explains("intersection_of_sets")
def intersection(value: Value, *parts: Subset | GroupValue) -> Iterator[str]:
    is_listed = all((each.order if isinstance(each, GroupValue) else each.count) <= LINES for each in parts)
    yield "Keep the members that lie in each." if is_listed else "A search kept the members that lie in each."
    for each in parts:
        if isinstance(each, GroupValue) and each.operation == "group" and each.order <= LINES:
            yield f"{each} = {each.by_members}"


@explains()
def normal_closure(value: GroupValue, of: Value) -> Iterator[str]:
    yield f"Add conjugates until none is new. That gives {value.by_generators}, of order {value.order}."


@explains("commutator_subgroup")
def derived(value: GroupValue, first: GroupValue, *second: GroupValue) -> Iterator[str]:
    yield (
        "The generators' commutators [x, y] = x y x⁻¹ y⁻¹, with their conjugates, generate it. "
        f"Its order is {value.order}."
    )
    names, other = value.names, second[0] if second else first
    for at, x in enumerate(first.generators):
        for y in other.generators if second else other.generators[at + 1 :]:
            found = product([x, y, x.inverse(), y.inverse()], names.compose)
            yield f"[{names.write(x)}, {names.write(y)}] = {names.write(found)}"


@explains()
def derived_series(value: Listing, group: GroupValue) -> Iterator[str]:
    yield "Take the commutator subgroup of each term, until nothing changes."
    yield from (f"order {each.order}: {each.by_generators}" for each in value.values if isinstance(each, GroupValue))


@explains()
def units(value: GroupValue, k: Word, n: Word) -> Iterator[str]:
    yield f"Keep the units mod {n} that are 1 mod {k}."


@explains()
def index(value: Number, of: GroupValue) -> Iterator[str]:
    yield f"By Lagrange's theorem the index is |{value.place}| / |{of}| = {value.number * of.order} / {of.order}."


@explains()
def the_one(value: Value, among: Subset | Listing) -> Iterator[str]:
    yield "It is the only one." if among.count == 1 else f"This is the first of the {among.count}."
