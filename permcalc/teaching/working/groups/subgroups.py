"""The working for subgroups, and for lists of them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

from permcalc import limits
from permcalc.algebra.permutation import Permutation, product
from permcalc.algebra.primes import factorised, p_part
from permcalc.algebra.structure.sylow import possible_sylow_counts
from permcalc.asking.meaning.inclusion import generators_of
from permcalc.asking.meaning.values import Condition, Element, GroupValue, Listing, Number, Subset, Truth, Value, Word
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


def _commuting(group: GroupValue, found: GroupValue, others: list[Permutation]) -> Iterator[str]:
    """Show why each member outside fails or, where there are many, that the generators inside pass."""
    names = group.names
    if not all(map(names.can_write, others)):
        return
    for x in found.generators:
        for g in others:
            if x != g:
                yield f"{multiplied(names, x, g)}, and {multiplied(names, g, x)}"
    for x in group.members if group.order <= LINES else ():
        if x not in found.group:
            g = next(each for each in others if x * each != each * x)
            yield f"{multiplied(names, x, g)}, but {multiplied(names, g, x)}"


@explains()
def centre(value: GroupValue, group: GroupValue) -> Iterator[str]:
    if value.order == group.order:
        yield "The group is abelian, so every member commutes with all the others."
        return
    listed = ", ".join(map(group.names.write, group.generators))
    yield f"A search kept the members that commute with each of the generators {listed}. They commute with everything."
    yield from _commuting(group, value, group.generators)


@explains()
def centralizer(value: GroupValue, of: Element | Subset | GroupValue) -> Iterator[str]:
    others = of.generators if isinstance(of, GroupValue) else list(generators_of(of))
    yield (
        f"A search kept the {value.order} members of {value.place} that commute with "
        f"{', '.join(map(of.names.write, others)) or of.text}."
    )
    if value.place:
        yield from _commuting(value.place, value, others)


def conjugations(by: list[Permutation], of: GroupValue) -> Iterator[str]:
    for g in by:
        for h in of.generators:
            yield f"{multiplied(of.names, g, h, g.inverse())} ∈ {of}"


@explains()
def normalizer(value: GroupValue, of: GroupValue) -> Iterator[str]:
    yield (
        f"A search kept the {value.order} members g of {value.place} that conjugate {of} to itself. "
        "Its generators can be checked."
    )
    if all(map(of.names.can_write, value.generators)):
        yield from conjugations(value.generators, of)


@explains()
def normal(value: Truth, part: Subset | GroupValue) -> Iterator[str]:
    group, size = value.place, part.order if isinstance(part, GroupValue) else part.count
    if value.why or group is None:
        yield value.why
    elif group.group.is_abelian():
        yield f"{group} is abelian, so each of its subgroups is normal."
    elif group.order == 2 * size:
        yield f"Its index is {group.order} / {size} = 2, and a subgroup of index 2 is normal."
    else:
        yield f"Conjugate its generators by those of {group}. Every result lies in it, which is enough."
        members = part.generators if isinstance(part, GroupValue) else part.members
        if all(map(group.names.can_write, members)):
            yield from (
                f"{multiplied(group.names, g, h, g.inverse())} ∈ {part}" for g in group.generators for h in members
            )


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
def subgroups(value: Listing, group: GroupValue, words: Word, *conditions: Condition) -> Iterator[str]:
    is_narrowed = " Keep those that fit." if words.word or conditions else ""
    if group.group.is_cyclic():
        yield f"A cyclic group has just one subgroup for each divisor of its order, {group.order}.{is_narrowed}"
    else:
        yield f"A search found the subgroups. By Lagrange's theorem their orders divide {group.order}.{is_narrowed}"
    found = [each for each in value.values if isinstance(each, GroupValue)]
    if value.count <= LINES:
        yield from (f"order {each.order}: {_both_ways(each)}" for each in found)
    elif len(found) == value.count:
        yield from (f"order {order}: {size} of them" for order, size in Counter(each.order for each in found).items())


def _both_ways(group: GroupValue) -> str:
    return f"{group.by_generators} = {group.by_members}" if group.order <= LINES else group.by_generators


@explains()
def sylow(value: Listing, group: GroupValue, word: Word) -> Iterator[str]:
    p = int(word.word)
    size = p_part(group.order, p)
    rest = group.order // size
    powers = factorised(group.order, " · ")
    yield (
        f"The group's order is {group.order} = {powers}, so each has order {size}. Their number divides {rest}, "
        f"and is 1 mod {p}."
    )
    allowed = possible_sylow_counts(rest, p) if rest <= limits.EVALUATION_STEPS else []
    if allowed:
        yield f"that allows {', '.join(map(str, allowed))}"
    if len(allowed) != 1:
        normalizer_order = group.order // value.count
        yield (
            f"a search found one, whose normaliser has order {normalizer_order}: "
            f"so there are {group.order} / {normalizer_order} = {value.count}"
        )
    if value.count <= LINES:
        yield from (_both_ways(each) for each in value.values if isinstance(each, GroupValue))


@explains()
def the_one(value: Value, among: Subset | Listing) -> Iterator[str]:
    yield "It is the only one." if among.count == 1 else f"This is the first of the {among.count}."
