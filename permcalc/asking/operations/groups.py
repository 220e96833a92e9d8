"""Groups that are made from others, their structure, and the groups of one order."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate, islice, pairwise

from permcalc import limits
from permcalc.algebra.abelian import formulas
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.abelian.span import Abelian
from permcalc.algebra.catalog.families import Turning, Units
from permcalc.algebra.catalog.small_groups import abelian_groups, abelian_name, non_abelian_names
from permcalc.algebra.group import Group
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import cycle_product
from permcalc.asking.meaning.inclusion import group_of, subgroup
from permcalc.asking.meaning.leaves import named
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.values import (
    Condition,
    GroupName,
    GroupValue,
    Listing,
    Number,
    Truth,
    Value,
    Word,
    numbers,
)
from permcalc.asking.operations.table import operation, perform
from permcalc.errors import PermcalcError
from permcalc.notation.groups.building import automorphism_notation, generated_by, in_product, product_notation


@operation("times", "")
def direct_product(scope: Scope, *factors: GroupValue) -> GroupValue:
    names = product_notation([_as_factor(each) for each in factors], scope.compose)
    names = replace(names, dihedral=scope.work.plain.dihedral)
    generators = [x for at, each in enumerate(factors) for x in in_product(names, at, each.group)]
    label = " × ".join(f"{each:tight}" for each in factors)
    return GroupValue(group_of(generators, names), is_abstract=True, label=label)


def _as_factor(group: GroupValue) -> Notation:
    if not group.names.writes_cycles:
        return group.names
    if not all(isinstance(each, int) and each > 0 for each in group.group.points()):
        raise PermcalcError("bad_point", f"A factor must move numbers from 1, and {group} does not.")
    return Notation(generated_by(group.group.generators))


@operation("aut", "Aut({0})")
def aut(scope: Scope, group: GroupValue) -> GroupValue:
    if not group.names.has_points and group.order > limits.GROUP_POINTS and group.group.is_cyclic():
        if group.order is INFINITE:
            scope.note("The automorphisms are x ↦ x and x ↦ -x, which are written as I and (12).")
        else:
            scope.note("An automorphism x ↦ ax is written as its unit a.")
        return GroupValue(
            named(scope, "C2" if group.order is INFINITE else f"U({group.order})").group, is_abstract=True
        )
    return _maps(scope, group, are_inner=False)


@operation("aut_order", "|Aut({0})|")
def aut_order(scope: Scope, group: GroupValue) -> Number:
    scope.work.spend(min(group.order, limits.SMALL_GROUP_ELEMENTS))
    return Number(group.group.automorphisms().order)


@operation("inn", "Inn({0})")
def inn(scope: Scope, group: GroupValue) -> GroupValue:
    return _maps(scope, group, are_inner=True)


def _maps(scope: Scope, group: GroupValue, are_inner: bool) -> GroupValue:
    scope.work.spend(min(group.order, limits.SMALL_GROUP_ELEMENTS))
    names = automorphism_notation(group.group, are_inner)
    return GroupValue(group_of(names.whole.generators if names.whole else (), names), is_abstract=True)


@operation("out", "")
def out(scope: Scope, group: GroupValue) -> Value:
    return perform("divided", scope, [perform("aut", scope, [group]), perform("inn", scope, [group])])


@operation("automorphisms", "")
def automorphisms(scope: Scope, group: GroupValue, inner: Word) -> Value:
    found = perform("elements", scope, [perform("inn" if inner.word else "aut", scope, [group]), Word("")])
    return replace(found, label=f"{inner.word} automorphisms of {group}".lstrip())


@operation("structure", "structure of {0}")
def structure(scope: Scope, group: GroupValue) -> GroupValue:
    return GroupValue(group.group, above=group.above, below=group.below, is_abstract=True, typed=group.typed)


@operation("cyclic_factors", "structure of {0}")
def cyclic_factors(scope: Scope, group: GroupValue, prime_powers: Word) -> GroupValue:
    if not group.group.is_abelian():
        message = f"{group} is not abelian, so it is no direct product of cyclic groups."
        raise PermcalcError("wrong_kind", message, hint=f"For its name, ask: classify {group}")
    found = structure(scope, group)
    if prime_powers.word:
        found.primary = formulas.name(group.group.elementary_divisors())
        found.label = f"{group} as a product of cyclic groups of prime-power order"
    return found


@operation("which", "")
def which(scope: Scope, group: GroupValue, *options: GroupValue) -> GroupValue:
    fitting = [each.label for each in options if perform("isomorphic", scope, [group, each]).text == "true"]
    scope.tell(f"It is isomorphic to {' and to '.join(fitting) or ('none of them' if options[2:] else 'neither')}.")
    *first, last = (f"{each:operand}" for each in options)
    return replace(structure(scope, group), label=f"is {group:operand} isomorphic to {', '.join(first)} or {last}")


@operation("images", "homomorphic images of {0}")
def images(scope: Scope, group: GroupValue) -> Listing:
    """By the first isomorphism theorem they are the quotients."""
    kernels = group.group.normal_subgroups()
    scope.work.spend(len(kernels) * group.order)
    found: list[Group] = []
    for quotient in map(group.group.quotient, reversed(kernels)):
        if not any(each.order() == quotient.order() and each.is_isomorphic(quotient) for each in found):
            found.append(quotient)
    return Listing([GroupValue(each, is_abstract=True) for each in found], len(found))


@operation("under", "")
def under(scope: Scope, found: Value, modulus: Word, how: Word) -> Value:
    """Check the operation that the question states, which is never a choice."""
    of = found.operands[0] if isinstance(found, Truth) and not found.place and len(found.operands) == 1 else found
    group = of.top if isinstance(of, GroupValue) else of.parent or of.place
    if group is None:
        raise PermcalcError("not_notation", "Name the group after its operation, or leave the operation out.")
    whole, word = group.names.whole, how.word.lower()
    is_modulus = not modulus.word or (isinstance(whole, Turning | Units | Abelian) and whole.n == int(modulus.word))
    if (word == "addition") != group.names.is_additive or not is_modulus:
        message = f"{group} is no group under {word}{modulus.word and ' mod '}{modulus.word}, as it is read here."
        raise PermcalcError("out_of_place", message, hint="Zn adds residues mod n, and U(n) multiplies the units.")
    return found


@operation("invariants", "{1} of {0}")
def invariants(scope: Scope, group: GroupValue, which: Word) -> Listing:
    if not group.group.is_abelian():
        raise PermcalcError("wrong_kind", f"This takes an abelian group, and {group} is not one.")
    are_divisors = "divisors" in which.word.lower()
    found = group.group.elementary_divisors() if are_divisors else group.group.invariant_factors()
    if 0 in found:
        scope.tell(f"These are of its finite part. Its free rank is {found.count(0)}.")
    return numbers(filter(None, found))


@operation("free_rank", "free rank of {0:operand}")
def free_rank(scope: Scope, group: GroupValue) -> Number:
    return Number(group.group.decomposition().orders.count(0))


@operation("composition_factors", "composition factors of {0}")
def composition_factors(scope: Scope, group: GroupValue) -> Listing:
    found = [GroupName(name or f"a simple group of order {order}") for order, name in group.group.composition_factors()]
    return Listing(found, len(found))


@operation("groups", "")
def groups(scope: Scope, adjective: Word, condition: Condition) -> Listing:
    words, order = {adjective.word} - {""}, condition.number
    count, divisors = abelian_groups(order)
    names = list(map(abelian_name, islice(divisors, limits.LISTING_ITEMS)))
    if words == {"nonabelian"}:
        count, names = 0, []
    if words != {"abelian"}:
        others = _non_abelian(order)
        count, names = count + len(others), names + others
    label = f"{''.join(words).replace('non', 'non-')} groups of order {order}".lstrip()
    return Listing([GroupName(str(scope.work.plain.group_name(each))) for each in names], count, label=label)


def _non_abelian(order: int) -> list[str]:
    if (names := non_abelian_names(order)) is not None:
        return names
    message = f"All the groups of an order are known here up to the limit of {limits.NAMED_ORDER}."
    raise PermcalcError("limit_exceeded", message, hint=f"Ask for the abelian groups of order {order}.")


@operation("copy", "a subgroup of {0} that is isomorphic to {1:tight}")
def copy(scope: Scope, whole: GroupValue, like: GroupValue) -> GroupValue:
    """An abelian group takes a cycle for each factor, and any other keeps its action. Two more points make it even."""
    if like.group.is_abelian():
        ends = list(accumulate(like.group.elementary_divisors(), initial=0))
        cycles = [[list(range(start, end))] for start, end in pairwise(ends)]
    else:
        number = {point: at for at, point in enumerate(like.group.points())}
        cycles = [[[number[x] for x in cycle] for cycle in each.cycles()] for each in like.generators]
    used = 1 + max((x for each in cycles for cycle in each for x in cycle), default=-1)
    for each in cycles if whole.group.giant_index() == 2 else ():
        each += [[used, used + 1]] * (sum(len(cycle) - 1 for cycle in each) % 2)
    points = whole.group.points()
    if any(x >= len(points) for each in cycles for cycle in each for x in cycle):
        message = (
            f"The usual copy of {like} needs more points than {whole} has, and its subgroups are too many to search."
        )
        raise PermcalcError("limit_exceeded", message)
    return subgroup(whole, [cycle_product([[points[x] for x in cycle] for cycle in each]) for each in cycles])
