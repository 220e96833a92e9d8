"""Products, sums and powers, of members and of sets."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, islice

from permcalc import limits
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.asking.meaning.inclusion import as_group, common_names, generated_in, members_of, not_closed
from permcalc.asking.meaning.leaves import member
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.values import Element, GroupValue, Listing, Number, Subset, Value, Word, subset, tight
from permcalc.asking.operations.table import operation, perform, wrong_kinds
from permcalc.errors import PermcalcError
from permcalc.notation.elements.residues import Residues

Factor = Element | Subset | GroupValue
_EXPONENTS = {"inverse": "-1", "square": "2", "cube": "3"}


@operation("product", "")
def product_of_numbers(scope: Scope, *factors: Number) -> Number:
    return Number(math.prod(each.number for each in factors), label=" * ".join(each.label for each in factors))


@operation("sum", "")
def sum_of_numbers(scope: Scope, *terms: Number) -> Number:
    return Number(sum(each.number for each in terms), label=" + ".join(each.label for each in terms))


@operation("divided", "{0}/{1}")
def ratio(scope: Scope, above: Number, below: Number) -> Number:
    if not below.number or above.number % below.number:
        raise PermcalcError("out_of_place", f"{above.number}/{below.number} is no whole number.")
    return Number(above.number // below.number)


@operation("product", "{0}{1}")
def multiple(scope: Scope, times: Number, of: Factor) -> Value:
    """In additive notation 3g is a power, and 3H holds those of all the members."""
    if not of.names.is_additive:
        raise wrong_kinds("product", [times, of], "a number only before what is written additively")
    if isinstance(of, GroupValue):
        found = generated_in(scope.within(of), [each**times.number for each in of.group.generators], of.names)
        if of.parent is None:
            return found
        options = {"with the multiples of its members": False, "with a coset": True}
        if isinstance(of.names, Residues) and scope.work.choose("multiple", options):
            return perform("product", scope, [member(scope.within(of.top), times.text, {}), of])
        return replace(found, label=found.by_generators)
    return replace(perform("power", scope, [of, Word(times.text)]), label=f"{times} · {of:tight}")


@operation("product", "")
def product(scope: Scope, *factors: Factor) -> Value:
    names = common_names(*factors)
    if factors[1:] and all(
        isinstance(x, GroupValue) and x.typed and x.identity is factors[0].identity for x in factors
    ):
        message = f"The product of {factors[0]} with itself could be a direct product."
        raise PermcalcError("not_notation", message, hint=f"For that, write {factors[0]} x {factors[0]}.")
    sign = " + " if names.is_additive else " "
    label = sign.join(
        each.label
        if each.operation in ("leaf", "power", "apply")
        and not each.short
        and not each.formula
        and " + " not in each.label
        and not (names.is_additive and "-" in each.label)
        else tight(each.label)
        for each in factors
    )
    joined: list[Factor] = []
    for are_elements, run in groupby(
        (_subgroup_if_one(scope, each) for each in factors), lambda each: isinstance(each, Element)
    ):
        if are_elements:
            joined.append(Element(scope.times(*(each.member for each in run if isinstance(each, Element))), names))
        else:
            joined += run
    match joined:
        case [Element(g), GroupValue() as middle, Element(x)] if scope.times(x, g) in middle.group:
            conjugates = [scope.times(g, each, g.inverse()) for each in middle.group.generators]
            found: Factor = generated_in(scope, conjugates, names)
        case _:
            found = joined[0]
            for each in joined[1:]:
                found = _times(scope, found, each)
    found = replace(found, label=label, operation="", short="", formula="", is_plural=False, identity=object())
    return found if isinstance(found, GroupValue) else replace(found, parent=_holder(scope, factors))


def _holder(scope: Scope, factors: Sequence[Factor]) -> GroupValue | None:
    """A product of things that live in different groups lives in the scope's."""
    homes = [each.parent for each in factors]
    return homes[0] if all(each is homes[0] for each in homes) else scope.group


def _subgroup_if_one(scope: Scope, factor: Factor) -> Factor:
    """A subgroup that was given by its members has cosets too."""
    is_group = isinstance(factor, Subset) and factor.coset is None and not not_closed(scope, factor)
    return as_group(scope, factor) if isinstance(factor, Subset) and is_group else factor


@operation("sum", "")
def sum_(scope: Scope, *terms: Factor) -> Value:
    if not common_names(*terms).is_additive:
        raise PermcalcError(
            "out_of_place", "This group is not written with +.", hint="Write a product, as in gH or HK."
        )
    return perform("product", scope, terms)


def _times(scope: Scope, left: Factor, right: Factor) -> Subset | GroupValue:
    names = common_names(left, right)
    if isinstance(left, Element) and isinstance(right, GroupValue):
        return coset(scope, left.member, right, "left", names)
    if isinstance(left, GroupValue) and isinstance(right, Element):
        return coset(scope, right.member, left, "right", names)
    if names.is_additive and (whole := _sum_of_large_sets(scope, left, right, names)):
        return whole
    ours, theirs = members_of(scope, left), members_of(scope, right)
    found: dict[Permutation, None] = {}
    for x in ours:
        # A subgroup's cosets do not overlap, so each is made once.
        if not (isinstance(right, GroupValue) and x in found):
            scope.work.spend(len(theirs))
            found.update(dict.fromkeys(scope.times(x, y) for y in theirs))
    result = subset(found, names)
    # A product of cosets is one too, where the subgroup is normal.
    known = next((each.coset for each in (left, right) if isinstance(each, Subset) and each.coset), None)
    if known and result.count == known[1].order:
        first = result.members[0]
        if all(scope.times(first.inverse(), each) in known[1].group for each in result.members):
            result.coset = first, known[1], "left"
    return result


def as_a_coset(part: Factor) -> tuple[Permutation, Sequence[Permutation]] | None:
    """Return a member and the generators of a subgroup, of which a part is a coset."""
    if isinstance(part, Subset):
        return part.coset and (part.coset[0], part.coset[1].group.generators)
    return (part.member, ()) if isinstance(part, Element) else (IDENTITY, part.group.generators)


def _sum_of_large_sets(scope: Scope, left: Factor, right: Factor, names: Notation) -> Subset | GroupValue | None:
    """A sum of cosets is a coset of the subgroups' sum, so neither need be listed."""
    sizes = (each.order if isinstance(each, GroupValue) else getattr(each, "count", 1) for each in (left, right))
    ours, theirs = as_a_coset(left), as_a_coset(right)
    if not (ours and theirs and math.prod(sizes) > limits.SMALL_GROUP_ELEMENTS):
        return None
    both = generated_in(scope, [*ours[1], *theirs[1]], names)
    if isinstance(left, GroupValue) and isinstance(right, GroupValue):
        return both
    return coset(scope, ours[0] * theirs[0], replace(both, label=both.by_generators), "left", names)


def coset(scope: Scope, g: Permutation, subgroup: GroupValue, side: str, names: Notation) -> Subset:
    is_small = subgroup.order <= limits.SMALL_GROUP_ELEMENTS
    if names.is_additive and not is_small:
        return Subset([g], names, subgroup.order, (g, subgroup, side))
    inner = scope.members(subgroup) if is_small else islice(subgroup.group, limits.LISTING_ITEMS)
    found = subset((scope.times(g, h) if side == "left" else scope.times(h, g) for h in inner), names)
    return Subset(found.members, names, subgroup.order, (g, subgroup, side))


@operation("power", "{0:tight}^{1}")
def power(scope: Scope, base: Element, exponent: Word) -> Element:
    return Element(base.member ** int(exponent.word), base.names, parent=base.parent)


@operation("power", "{0:tight}^{1}")
def power_of_coset(scope: Scope, base: Subset, exponent: Word) -> Subset:
    if base.coset is None or not is_normalised(*base.coset[:2]):
        raise wrong_kinds("power", [base], "an element, or a coset of a normal subgroup")
    g, subgroup, side = base.coset
    return coset(scope, g ** int(exponent.word), subgroup, side, base.names)


def is_normalised(g: Permutation, subgroup: GroupValue) -> bool:
    return all(each.conjugate(g) in subgroup.group for each in subgroup.group.generators)


@operation("raised", "")
def raised(scope: Scope, base: Element | Subset, how: Word) -> Value:
    exponent = _EXPONENTS[how.word.lower()]
    found = perform("power", scope, [base, Word(exponent, label=exponent)])
    # Among residues, a power of −1 could be the inverse under multiplication.
    return replace(found, label=f"inverse of {base:operand}") if base.names.is_additive and exponent == "-1" else found


@operation("identity", "identity of {0}")
def identity(scope: Scope, group: GroupValue) -> Element:
    return Element(IDENTITY, group.names, parent=group)


@operation("commutator", "[{0}, {1}]")
def commutator(scope: Scope, x: Element, y: Element) -> Element:
    def other_way(a: Permutation, b: Permutation) -> Permutation:
        return scope.times(a.inverse(), b.inverse(), a, b)

    found = other_way(x.member.inverse(), y.member.inverse())
    if found != other_way(x.member, y.member):
        scope.work.notes.add("commutator_in_relation")
    # The calculator takes two disjoint cycles in square brackets for a list.
    label = f"commutator of {x:operand} and {y:operand}" if found == IDENTITY and scope.group is None else ""
    return Element(found, common_names(x, y), label=label)


@operation("conjugate_by", "")
def conjugate_by(scope: Scope, x: Factor, g: Element) -> Value:
    inverse = perform("power", scope, [g, Word("-1", label="-1")])
    options = {"as g x g⁻¹": [g, x, inverse], "as g⁻¹ x g": [inverse, x, g]}
    return perform("product", scope, scope.work.choose("conjugate", options))


@operation("set", "{{{all}}}")
def set_(scope: Scope, *members: Element) -> Subset:
    found = subset((each.member for each in members), common_names(*members) if members else scope.names)
    return replace(found, parent=_holder(scope, members) if members else None)


@operation("set", "{{{all}}}")
def collection(scope: Scope, *items: Number | Subset | GroupValue | Listing) -> Listing:
    distinct = list({each.text: each for each in items}.values())
    return Listing(distinct, len(distinct), is_set=True)
