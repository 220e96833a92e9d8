"""The working for a group's structure, for the groups of one order, and for Burnside's lemma."""

from __future__ import annotations

from collections.abc import Iterator

from permcalc import limits
from permcalc.algebra.abelian.formulas import name as cyclic_product
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.catalog.small_groups import abelian_groups
from permcalc.algebra.primes import factorise, factorised, is_prime
from permcalc.asking.meaning.values import Condition, Count, GroupValue, Listing, Number, OfOrder, Truth, Value, Word
from permcalc.teaching.working.groups.naming import (
    after,
    identified,
    not_commuting,
    split_units,
    told_apart,
)
from permcalc.teaching.working.groups.table import BY_HAND, LINES, explains


@explains()
def property_(value: Truth, group: GroupValue, adjective: Word) -> Iterator[str]:
    whole, names = group.group, group.names
    match adjective.word:
        case "cyclic" if value.holds:
            yield from identified(group)
        case "cyclic" if group.order is INFINITE:
            yield f"It is {group.name}, which no one member generates."
        case "simple" if whole.is_abelian() and group.order > LINES:
            yield f"An abelian group is simple just where its order is prime, and here that is {group.order}."
        case "nilpotent" if whole.is_abelian():
            yield "Every abelian group is."
        case "cyclic" if whole.is_abelian():
            yield f"It has {group.order} members, but the largest order among them is {whole.invariant_factors()[-1]}."
            if group.order <= LINES:
                yield from (f"|{names.write(each)}| = {each.order()}" for each in group.members)
        case "cyclic" | "abelian" if not value.holds:
            ending = ", so it is not even abelian" if adjective.word == "cyclic" else ""
            yield f"{not_commuting(group)}{ending}."
        case "abelian":
            yield f"Its generators commute with one another, which is enough: {group.by_generators}."
        case "simple":
            yield from _simple(value, group)
        case "solvable" | "perfect":
            orders = ", ".join(str(each.order()) for each in whole.derived_series())
            ending = (
                "A solvable group's ends at 1." if adjective.word == "solvable" else "A perfect group's has one term."
            )
            yield f"Its derived series has the orders {orders}. {ending}"
        case "nilpotent":
            yield "A group is nilpotent just where it has one Sylow subgroup for each prime. A search settled that."
        case _:
            yield value.why or f"Its order is {group.order}."


def _simple(value: Truth, group: GroupValue) -> Iterator[str]:
    if group.order == 1:
        yield "The trivial group does not count as simple."
    elif is_prime(group.order):
        yield f"Its order {group.order} is prime, so by Lagrange's theorem it has no subgroups but the two plain ones."
    elif value.holds:
        yield "A search found no normal subgroup but the trivial one and the whole group."
        if group.order <= limits.LISTING_ITEMS:
            yield (
                "a normal subgroup is a union of classes, whose sizes are "
                f"{', '.join(map(str, group.group.class_sizes()))}"
            )
    else:
        normal = GroupValue(group.group.composition_series()[1])
        yield f"A search found the normal subgroup {normal.by_generators}, of order {normal.order}."


@explains("which", "cyclic_factors")
def structure(value: GroupValue, group: GroupValue, *_: Value) -> Iterator[str]:
    if value.primary:
        yield f"It is {value.name}. Split each factor, since Cmn ≅ Cm × Cn where m and n are coprime."
    elif group.operation != "quotient" or value.operation == "which":
        yield from after(f"Its order is {value.order}.", identified(value))


@explains()
def least_degree(value: Number, order: Word, family: Word) -> Iterator[str]:
    lengths = ", ".join(str(p**k) for p, k in factorise(int(order.word)).items()) or "1"
    yield f"An order is the lcm of the lengths. One cycle for each prime power moves the fewest points: {lengths}."
    if family.word in "aA" and int(order.word) % 2 == 0:
        yield "One of those cycles is odd, so a further 2-cycle is needed."


@explains()
def direct_product(value: GroupValue, *factors: GroupValue) -> Iterator[str]:
    orders = " · ".join(str(each.order) for each in factors)
    yield from after(f"Its order is {orders} = {value.order}.", identified(value))


@explains()
def aut(value: GroupValue, group: GroupValue) -> Iterator[str]:
    if group.group.is_cyclic():
        start = (
            f"An automorphism sends a generator to any of the φ({group.order}) = {value.order} generators, "
            f"and composing x ↦ ax with x ↦ bx multiplies a and b. So this is U({group.order})."
        )
    else:
        start = (
            f"A search found the {value.order} ways to send the generators to generators that keep the same relations."
        )
    is_split = group.group.is_cyclic() and not value.group.is_cyclic()
    yield from after(start, split_units(group.order, value) if is_split else identified(value))
    if 1 < value.order <= LINES and not is_split:
        yield from (f"{value.names.write(each)} has order {each.order()}" for each in value.members)


@explains()
def aut_order(value: Number, group: GroupValue) -> Iterator[str]:
    if group.order is INFINITE or (group.group.is_abelian() and not group.group.is_cyclic() and group.order > BY_HAND):
        yield f"A formula counts the ways to send the generators of {group.name} to generators of the same orders."
    elif group.group.is_cyclic():
        yield f"An automorphism sends a generator to any generator, and there are φ({group.order}) = {value.text}."
    else:
        yield "A search counted the ways to send the generators to generators that keep the same relations."


@explains()
def images(value: Listing, group: GroupValue) -> Iterator[str]:
    yield "Each image is a quotient by a kernel. A search found the normal subgroups, and named each quotient once."


@explains()
def allowed_orders(value: Listing, of: OfOrder, _: Word) -> Iterator[str]:
    yield f"The order of a subgroup divides {of.order}. A given group need not have each of these."


@explains()
def sylow_order(value: Number, of: OfOrder) -> Iterator[str]:
    yield f"It is the largest power of {of.prime} that divides {of.order}."


@explains()
def allowed_counts(value: Listing, of: OfOrder) -> Iterator[str]:
    yield f"Their number divides {of.order}, and is 1 mod {of.prime}. It may be that no group has one of these numbers."


@explains()
def inn(value: GroupValue, group: GroupValue) -> Iterator[str]:
    orders = f"{group.order} / {group.order // value.order} = {value.order}"
    yield from after(f"It is the quotient by the centre, so its order is {orders}.", identified(value))


@explains()
def isomorphic(value: Truth, first: GroupValue, second: GroupValue) -> Iterator[str]:
    if value.holds and not first.group.is_abelian() and (settled := told_apart(first)):
        yield f"Both have order {first.order}, and neither is abelian. {settled}"
        yield from (f"in {each}, {not_commuting(each)}" for each in (first, second))
    elif float(first.order) == second.order and first.group.is_abelian() and second.group.is_abelian():
        ours, theirs = (cyclic_product(each.group.invariant_factors() or [1]) for each in (first, second))
        size = "and infinite" if first.order is INFINITE else f"of order {first.order}"
        yield (
            f"Both are abelian, {size}, so compare their invariant factors: "
            f"the first is {ours}, and the second is {theirs}."
        )
        for each in (first, second):
            yield from after(f"{each}:", identified(each))
    else:
        yield value.why


@explains()
def invariants(value: Listing, group: GroupValue, which: Word) -> Iterator[str]:
    listed = ", ".join(str(each) for each in group.group.elementary_divisors() if each) or "none"
    yield f"Split the group into cyclic factors of prime-power order: {listed}."
    if "divisors" not in which.word.lower():
        yield "multiply the largest power of each prime, then the next largest, and so on"


@explains()
def composition_factors(value: Listing, group: GroupValue) -> Iterator[str]:
    orders = ", ".join(str(each.order()) for each in group.group.composition_series())
    yield f"A search found a composition series, with the orders {orders}. Take the quotient at each step."


@explains()
def groups(value: Listing, adjective: Word, *conditions: Condition) -> Iterator[str]:
    order = next(each.number for each in conditions if each.word == "order")
    primes = factorise(order)
    powers = factorised(order, " · ")
    others = "The groups that are not abelian come from the known classification, and are not derived here."
    if value.label.startswith("non"):
        yield others
        return
    counts = [abelian_groups(p**k)[0] for p, k in primes.items()]
    total = f"{' · '.join(map(str, counts))} = " if counts[1:] else ""
    yield (
        f"{order} = {powers}. An abelian group takes one partition of each exponent, so there are "
        f"{total}{abelian_groups(order)[0]}.{'' if value.label.startswith('abelian') else f' {others}'}"
    )
    for p, k in primes.items():
        for powers_of_p in abelian_groups(p**k)[1]:
            parts = " + ".join(str(factorise(each)[p]) for each in reversed(powers_of_p))
            yield f"{p}^{k}: the partition {parts} gives {' × '.join(f'C{each}' for each in reversed(powers_of_p))}"


@explains("cycle_index_on_points")
def cycle_index(value: Listing, _: Value) -> Iterator[str]:
    yield "Give each symmetry a factor x_k for each of its cycles of length k, and take the average of these products."


@explains()
def inventory(value: Listing, count: Count) -> Iterator[str]:
    yield "By Pólya's theorem, put the sum of the colours' k-th powers for x_k in the cycle index, and multiply out."
    yield count.table.cycle_index()


@explains()
def colorings(value: Count, *_: Value) -> Iterator[str]:
    table = value.table
    yield (
        "By Burnside's lemma, add up the colourings that each symmetry fixes, "
        f"and divide by the {table.order} symmetries: {table.total} / {table.order}."
    )
    for kind, fixed in table.rows:
        cycles = sum(count for _, count in kind.cycles)
        each = str(fixed) if table.every_color or table.counts else f"{table.colors}^{cycles}"
        yield f"{kind.description}: {kind.count} · {each} = {kind.count * fixed}"
