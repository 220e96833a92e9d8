"""The working in abelian groups that are too large to go through: by gcd, lcm and row reduction."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from permcalc.algebra.abelian import formulas
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.abelian.normal_forms import Row, leading, plus
from permcalc.algebra.abelian.span import Span
from permcalc.algebra.abelian.sums import sums_of
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.primes import totient
from permcalc.asking.meaning.inclusion import generators_of
from permcalc.asking.meaning.values import (
    Condition,
    Element,
    GroupValue,
    Listing,
    MapValue,
    Number,
    Subset,
    Truth,
    Value,
    Word,
)
from permcalc.asking.operations.abelian import sizes_asked
from permcalc.notation.elements.integers import Integers
from permcalc.notation.elements.residues import Residues
from permcalc.notation.elements.tuples import Tuples
from permcalc.teaching.working.groups import table
from permcalc.teaching.working.groups.naming import after, identified
from permcalc.teaching.working.groups.table import BY_HAND, LINES, raised

explains = partial(table.explains, table=table.FOR_LARGE_GROUPS)
_ROWS = "Write the generators as rows, with a row for each modulus, and take multiples of one from another."


def _is_large(group: Value | None) -> bool:
    if not isinstance(group, GroupValue):
        return False
    return not group.names.has_points or (group.order > BY_HAND and group.group.is_abelian())


def _row(entries: Sequence[int]) -> str:
    return f"({', '.join(map(str, entries))})" if entries[1:] else str(entries[0])


def _reduction(group: GroupValue, generators: Iterable[Permutation]) -> Iterator[str]:
    """Yield the steps of Euclid's algorithm on each column in turn, where members are written as their coordinates."""
    span = group.group._packed
    if not (isinstance(span, Span) and span.home.is_additive):
        return
    rows, done = [*map(span.home.coordinates, generators), *span.home.relations], list[Row]()
    while rows := [row for row in rows if any(row)]:
        column = min(map(leading, rows))
        top = rows.pop(rows.index(min((row for row in rows if row[column]), key=lambda row: abs(row[column]))))
        for at, row in enumerate(rows):
            if times := row[column] // top[column]:
                rows[at] = plus(row, -times, top)
                by = _row(top) if top[1:] or top[0] > 0 else f"({top[0]})"
                yield f"{_row(row)} {'-' if times > 0 else '+'} {abs(times)} · {by} = {_row(rows[at])}"
        (rows if any(row[column] for row in rows) else done).append(top)
    yield f"the echelon form is {', '.join(map(_row, done)) or 'no row'}"


def _product(numbers: Sequence[object], total: int) -> str:
    return " = ".join(dict.fromkeys([" · ".join(map(str, numbers)) or "1", str(total)]))


# Members


@explains()
def elements(value: Subset, of: Value, parity: Word, *conditions: Condition) -> Iterator[str]:
    if not (isinstance(of, GroupValue) and _is_large(of) and len(conditions) == 1):
        return
    factors, order = of.group.decomposition(), conditions[0].number
    finite = factors.torsion.orders
    yield (
        f"{of} is {factors}. A factor Cn has gcd(d, n) members whose order divides d"
        f"{', and Z has one' * (0 in factors.orders)}."
        + " For each prime power in the order, take away those that the next lower power kills."
        * (conditions[0].word == "order")
    )
    if conditions[0].word != "order":
        yield _product([f"gcd({order}, {n})" for n in finite], value.count)
        return
    if factors.torsion.exponent % order:
        yield f"{order} does not divide {factors.torsion.exponent}, the largest finite order"
        return
    counts = []
    for p, k in factors.factorise(order).items():
        counts.append(formulas.of_prime_power_order(finite, p, k))
        more, fewer = (" · ".join(str(math.gcd(d, n)) for n in finite) for d in (p**k, p ** (k - 1)))
        yield f"order {p**k}: {more} - {fewer} = {counts[-1]}"
    if counts[1:]:
        yield f"order {order}: {_product(counts, value.count)}"


@explains()
def generating_set(value: Subset, group: GroupValue) -> Iterator[str]:
    if _is_large(group):
        yield f"The group is {group.group.decomposition()}. Other sets would do as well."


@explains()
def member(value: Truth, g: Element, of: Value) -> Iterator[str]:
    if isinstance(of, Subset) and of.coset and len(of.members) < of.count:
        rest, inner = g.member * of.coset[0].inverse(), of.coset[1]
        verb = "is" if value.holds else "is not"
        yield f"It differs from {g.names.write(of.coset[0])} by {g.names.write(rest)}, which {verb} in {inner}."
    elif isinstance(of, GroupValue) and not of.names.has_points and value.holds:
        generators = of.group.few_generators()
        yield "It is made of the generators." if generators else "It is the identity."
        if of.parent or of.names.is_additive:
            times = sums_of(generators).of(g.member) or ()
            yield from (raised(of.names, *each) for each in zip(generators, times, strict=False) if each[1])
    elif isinstance(of, GroupValue) and not of.names.has_points:
        rest = of.group._packed.least_in_coset(g.member)
        yield f"Reduce it by the generators, in echelon form. That leaves {g.names.write(rest)}, and not the identity."
        yield from _reduction(of, of.group.generators)


@explains()
def power_solutions(value: Subset, letter: Word, equation: Word, power: Element, k: Word) -> Iterator[str]:
    if _is_large(value.place):
        side = f"{k.word}{letter}" if power.names.is_additive else f"{letter}^{k.word}"
        yield from after(f"The equation comes to {side} = {power.text}.", roots(value, power, k))


@explains()
def roots(value: Subset, power: Element, k: Word) -> Iterator[str]:
    if _is_large(value.place):
        yield (
            f"Solve it in each cyclic factor. In Cn there are gcd({k.word}, n) solutions where that divides the right "
            "side, and otherwise none. In Z there is at most one."
        )


# Subgroups


@explains("free_rank")
def torsion(value: Value, group: GroupValue) -> Iterator[str]:
    if group.order is INFINITE:
        yield f"{group} is {group.name}. Its members of finite order are those that are 0 in each factor Z."
    else:
        yield "The group is finite, and so is each member's order."


@explains()
def aut(value: GroupValue, group: GroupValue) -> Iterator[str]:
    if group.order is INFINITE:
        yield "An automorphism sends a generator to a generator, and an infinite cyclic group has two."


@explains()
def generated(value: GroupValue, *parts: Element | Subset | GroupValue) -> Iterator[str]:
    names, given = value.names, [each for part in parts for each in generators_of(part)]
    if names.has_points or value.order == 1 or (isinstance(names, Residues) and names.is_additive):
        return
    if isinstance(names, Integers):
        step = f"gcd({', '.join(map(names.write, given))}) = " * bool(given[1:])
        yield f"These are the multiples of {step}{names.write(value.generators[0])}."
    elif len(given) == 1:
        yield f"These are the {table.powers_word(names)} of {names.write(given[0])}, whose order is {value.order}."
    elif names.is_additive:
        yield _ROWS
        yield from _reduction(value, given)
    else:
        yield f"Row reduction of the generators' discrete logarithms shows that it is {value.group.decomposition()}."


@explains()
def group_order(value: Number, group: GroupValue) -> Iterator[str]:
    names = group.names
    is_by_a_formula = group.operation == "group" and (isinstance(names, Tuples) or not names.is_additive)
    if _is_large(group) and (value.number is INFINITE or not (is_by_a_formula or names.has_points)):
        yield f"It is {group.group.decomposition()}."


@explains()
def index(value: Number, of: GroupValue) -> Iterator[str]:
    if value.place is None or value.place.order is not INFINITE:
        return
    ours, theirs = (each.group.invariant_factors().count(0) for each in (value.place, of))
    if value.number is INFINITE:
        yield f"The free rank of {value.place} is {ours}, and that of {of} is only {theirs}."
        return
    inner, outer = (
        [row[leading(row)] for row in span.lattice]
        for span in (of.group._packed, value.place.group._packed)
        if isinstance(span, Span)
    )
    yield "In echelon form, multiply the rows' first entries. Divide that of the subgroup by that of the group."
    yield f"({' · '.join(map(str, inner))}) / ({' · '.join(map(str, outer))}) = {value.number}".replace("(1)", "1")


@explains()
def intersection(value: Value, *parts: Subset | GroupValue) -> Iterator[str]:
    if not (isinstance(value, GroupValue) and not value.names.has_points):
        return
    steps = [each.generators for each in parts if isinstance(each, GroupValue)]
    if isinstance(value.names, Integers) and all(steps):
        listed = ", ".join(value.names.write(each[0]) for each in steps)
        yield f"These are the multiples of lcm({listed}) = {value.names.write(value.generators[0])}."
    else:
        yield "Set a sum of the one's generators equal to a sum of the other's, and solve by row reduction."


@explains()
def product_(value: Value, *factors: Value) -> Iterator[str]:
    if isinstance(value, GroupValue) and _is_large(value):
        yield "In an abelian group, this is the subgroup that the subgroups' generators make together."
        yield from _reduction(
            value, [x for each in factors if isinstance(each, GroupValue) for x in each.group.generators]
        )


@explains()
def subgroups(value: Listing, group: GroupValue, words: Word, *conditions: Condition) -> Iterator[str]:
    if not _is_large(group) or (group.group.is_cyclic() and group.order is not INFINITE and value.count <= LINES):
        return
    factors, (order, index) = group.group.decomposition(), sizes_asked(conditions)
    is_narrowed = bool(set(words.word.split()) - {"cyclic"}) or len(conditions) > bool(order or index)
    ending = " Keep those that fit." * is_narrowed
    if value.count is INFINITE:
        yield f"{group} is {factors}, and Z has the subgroup nZ for every n."
    elif group.order is INFINITE and group.group.is_cyclic():
        yield f"{group} is infinite and cyclic, so its subgroups are one of each finite index, and 0.{ending}"
    elif group.order is INFINITE and not order:
        yield f"{group} is {factors}. A subgroup of finite index has just one basis in Hermite normal form.{ending}"
    elif order and "cyclic" in words.word.split():
        count, each = factors.count_elements(order), totient(order)
        yield f"{group} is {factors}, with {count} members of order {order}. A subgroup has φ({order}).{ending}"
        yield f"{count} / {each} = {count // each}"
    elif "cyclic" in words.word.split():
        yield f"{group} is {factors}. Divide the number of its members of each order d by φ(d), and add up.{ending}"
    else:
        yield (
            f"{group} is {factors}. A subgroup is a product of one for each prime, and Birkhoff's formula counts those "
            f"by their invariant factors.{ending}"
        )
        size = order or index
        if size and factors.count_subgroups(order, index):
            for p, k in factors.factorise(size).items():
                count = factors.count_subgroups(p**k, None) if order else factors.count_subgroups(None, p**k)
                yield f"of {'order' if order else 'index'} {p**k}: {count}"
    if value.count <= LINES:
        yield from (
            f"order {each.order}: {each.by_generators}" for each in value.values if isinstance(each, GroupValue)
        )


# Cosets and quotients


@explains()
def cosets(value: Listing, of: GroupValue, side: Word) -> Iterator[str]:
    if value.place and _is_large(value.place) and not value.place.group.is_small():
        yield f"The index is {value.count}. Reduce a member by the subgroup's generators to name its coset."


@explains()
def quotient(value: GroupValue, by: GroupValue) -> Iterator[str]:
    if not value.names.has_points:
        yield from after(
            f"The group is abelian, so {by} is normal, and its generators are relations.", identified(value)
        )


@explains()
def conjugacy_class(value: Subset, of: Element) -> Iterator[str]:
    if _is_large(value.place):
        yield "The group is abelian, so each member is alone in its class."


@explains()
def conjugates(value: Listing, of: GroupValue) -> Iterator[str]:
    if _is_large(value.place):
        yield "The group is abelian, so each subgroup is its own only conjugate."


# Maps


@explains()
def kernel(value: GroupValue, f: MapValue) -> Iterator[str]:
    if not f.source.names.has_points:
        yield "Find the relations among the generators' images. The same sums of the generators make the kernel."
        yield from (f"{f}({value.names.write(each)}) is the identity" for each in value.generators)


@explains("preimage_of_subgroup")
def preimage(value: Value, f: MapValue, of: Value) -> Iterator[str]:
    if not f.source.names.has_points:
        yield "The members that share one image form a coset of the kernel. Row reduction finds one of them."


@explains()
def homomorphisms(value: Listing, source: GroupValue, target: GroupValue, *words: Word) -> Iterator[str]:
    if not (_is_large(source) or _is_large(target)):
        return
    ending = " Then keep those that fit." * (not value.label.startswith(f"homomorphisms from {source} to"))
    if not target.group.is_abelian():
        yield f"The generators may go to any members that commute, and whose orders divide their own.{ending}"
        return
    ours, theirs = source.group.invariant_factors(), target.group.invariant_factors()
    first = f"{source}" if source.group.is_abelian() else f"The largest abelian quotient of {source}"
    yield (
        f"{first} is {formulas.name(ours)}, and {target} is {formulas.name(theirs)}. A map is a free choice for each "
        f"pair of factors. Cm has gcd(m, n) maps to Cn and one to Z, and Z has one for each member.{ending}"
    )
    if (count := formulas.homomorphisms(ours, theirs)) is not INFINITE:
        yield f"the maps number {_product([f'gcd({m}, {n})' if m else n for m in ours for n in theirs if n], count)}"
