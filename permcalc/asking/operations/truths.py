"""Questions whose answer is yes or no. Each keeps the reason that settled it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from operator import methodcaller

from permcalc import limits
from permcalc.algebra.abelian import formulas
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.catalog.tables import judged_mod
from permcalc.algebra.group import Group
from permcalc.algebra.permutation import IDENTITY, conjugator
from permcalc.algebra.primes import is_prime, p_part
from permcalc.algebra.structure.subgroups import one_between, subgroup_conjugator
from permcalc.asking.meaning.inclusion import (
    as_group,
    common_names,
    escaping,
    generators_in,
    generators_of,
    group_of,
    inside,
    member_of,
    not_closed,
    subgroup,
)
from permcalc.asking.meaning.scope import Scope, are_alike, require_points_of
from permcalc.asking.meaning.values import Condition, Element, GroupValue, Listing, Number, Subset, Truth, Value, Word
from permcalc.asking.operations.abelian import EndlessSubgroups
from permcalc.asking.operations.by_order import prime
from permcalc.asking.operations.products import as_a_coset
from permcalc.asking.operations.subgroups import has_property, perform_group
from permcalc.asking.operations.table import operation, perform, wrong_kinds
from permcalc.errors import PermcalcError
from permcalc.notation.elements.dihedral import Triangle, TurnsAndFlips

_EXCEPTIONS_SOUGHT = 50
_CLOSED = "It holds the identity and is closed under the operation, which is enough for a finite set."
Collection = Subset | GroupValue

_PROPERTIES: dict[str, Callable[[Group], bool]] = {
    **{
        word: methodcaller(f"is_{word}")
        for word in ("cyclic", "abelian", "simple", "solvable", "nilpotent", "transitive")
    },
    "finite": lambda group: group.order() is not INFINITE,
    "infinite": lambda group: group.order() is INFINITE,
    "perfect": lambda group: group.derived_subgroup().order() == group.order(),
    "trivial": lambda group: group.order() == 1,
}


@operation("all_of", "")
def all_of(scope: Scope, *claims: Truth) -> Truth:
    failing = next((each for each in claims if not each.holds), None)
    why = failing.why or f"It is not so that {failing}." if failing else "Each of these holds."
    return Truth(failing is None, why, label=" and ".join(f"({each})" for each in claims))


@operation("not", "not ({0})")
def not_(scope: Scope, statement: Truth) -> Truth:
    return Truth(not statement.holds)


@operation("property", "")
def property_(scope: Scope, group: GroupValue, adjective: Word) -> Value:
    if (word := adjective.word) not in _PROPERTIES:
        raise PermcalcError("wrong_kind", f"“{word.capitalize().replace('_', ' ')}” is not said of a group here.")
    if word == "transitive":
        require_points_of(group)
        count = perform("orbits", scope, [group])
        return Truth(
            isinstance(count, Listing) and count.count == 1,
            f"Its orbits are {count.text}.",
            label=f"{group:operand} is {word}",
        )
    return Truth(_PROPERTIES[word](group.group), label=f"{group:operand} is {word}")


@operation("parity", "{0:operand} is {1}")
def parity(scope: Scope, g: Element, word: Word) -> Truth:
    require_points_of(g)
    count = sum(length - 1 for length in g.member.cycle_type())
    return Truth((count % 2 == 0) == (word.word.lower() == "even"), f"{g.text} is a product of {count} transpositions.")


@operation("parity", "{0:operand} is {1}")
def number_parity(scope: Scope, number: Number, word: Word) -> Truth:
    # A permutation's sign is called even where it is 1.
    is_even = number.number == 1 if number.operation == "sign" else number.number % 2 == 0
    return Truth(is_even == (word.word == "even"), f"It is {number.text}.")


@operation("is_cycle", "{0:operand} is a {1}cycle")
def is_cycle(scope: Scope, g: Element, length: Word) -> Truth:
    require_points_of(g)
    lengths = g.member.cycle_type()
    fits = (lengths or [1]) == [int(length.word)] if length.word else len(lengths) == 1
    if not (lengths or length.word):
        fits = scope.work.choose("identity", {"with the identity as no cycle": False, "with (1) as a cycle": True})
    return Truth(fits, f"As disjoint cycles it is {g.member}.")


@operation("is_turn", "{0:operand} is a {1}")
def is_turn(scope: Scope, g: Element, word: Word) -> Truth:
    whole = scope.required_home(g).top
    if not isinstance(whole.names, TurnsAndFlips | Triangle) or whole.order < 6:
        raise PermcalcError("wrong_kind", f"Rotations and reflections are a polygon's, and {whole} is no Dn.")
    n, member = whole.order // 2, member_of(whole, g)
    is_a_rotation = (int(member(2)) - int(member(1))) % n == 1
    why = f"It is {whole.names.write(g.member)}, which {'keeps' if is_a_rotation else 'reverses'} the corners' order."
    return Truth(is_a_rotation == (word.word == "rotation"), why)


@operation("compare", "")
def compare(scope: Scope, first: Number, bound: Word, second: Number) -> Truth:
    x, y = first.number, second.number
    if bound.word == "dividing":
        if first.operation not in ("element_order", "group_order", "order_of_set"):
            raise wrong_kinds("compare", [first], "an order")
        label = f"{first.operands[0]:operand} has order dividing {second}"
        return Truth(x > 0 and y % x == 0, f"Its order is {x}.", label=label)
    signs = {"exactly": ("=", x == y), "less": ("<", x < y), "at_most": ("≤", x <= y)}
    sign, holds = (signs | {"greater": (">", x > y), "at_least": ("≥", x >= y)})[bound.word]
    return Truth(holds, f"The sides are {x} and {y}.", label=f"{first:operand} {sign} {second:operand}")


@operation("is_group", "{0:operand} is a group")
def is_group(scope: Scope, part: Collection) -> Truth:
    why = not_closed(scope, part) if isinstance(part, Subset) else None
    return Truth(not why, why or _CLOSED)


@operation("equal", "{0:operand} = {1:operand}")
def equal_numbers(scope: Scope, first: Number, second: Number) -> Truth:
    return Truth(first.number == second.number, f"The sides are {first.text} and {second.text}.")


@operation("equal", "{0:operand} = {1:operand}")
def equal_elements(scope: Scope, first: Element, second: Element) -> Truth:
    common_names(first, second)
    return Truth(first.member == second.member, f"The sides are {first.text} and {second.text}.")


@operation("equal", "{0:operand} = {1:operand}")
def equal_sets(scope: Scope, first: Collection, second: Collection) -> Value:
    if "structure" in (first.operation, second.operation):
        return perform("isomorphic", scope, [first, second])
    if (
        second.operation == "direct_product"
        and [isinstance(x, GroupValue) and bool(x.parent) for x in second.operands] == [True] * 2
    ):
        return perform("internal_product", scope, [first, *second.operands])
    why = _outside(scope, first, second) or _outside(scope, second, first)
    if why and isinstance(first, GroupValue) and isinstance(second, GroupValue) and float(first.order) == second.order:
        scope.tell("Read = as having the same members. For the same structure, ask with ≅.")
    return Truth(not why, why or "Each lies in the other.")


@operation("equal", "{0:operand} = {1:operand}")
def equal_lists(scope: Scope, first: Listing, second: Listing) -> Truth:
    if any(len(each.items) < each.count for each in (first, second)):
        raise PermcalcError("limit_exceeded", "These lists are too long to compare.")
    ours, theirs = (sorted(each.text for each in side.values) for side in (first, second))
    return Truth(ours == theirs, f"The sides are {first.text} and {second.text}.")


@operation("equal", "")
def equal_to_identity(scope: Scope, first: GroupValue, second: Element) -> Value:
    """Books write 1 or 0 for the trivial subgroup."""
    if second.member != IDENTITY:
        raise wrong_kinds("equal", [first, second], "two things of one kind")
    return perform("equal", scope, [first, perform("set", scope, [second])])


def _outside(scope: Scope, part: Collection, whole: Collection) -> str | None:
    """Name a member of the one that the other lacks, if there is one."""
    names = common_names(part, whole)
    ours, theirs = as_a_coset(part), as_a_coset(whole)
    if names.is_additive and ours and theirs:
        holder = group_of(theirs[1], names)
        members = (ours[0], *(ours[0] * each for each in ours[1]))
        lacking = next((each for each in members if each * theirs[0].inverse() not in holder), None)
    elif isinstance(whole, GroupValue):
        lacking = next((each for each in generators_of(part) if each not in whole.group), None)
    else:
        held = set(whole.whole)
        listed = part.group if isinstance(part, GroupValue) else part.whole
        lacking = next((each for each in listed if each not in held), None)
    return None if lacking is None else f"{names.write(lacking)} is in {part} but not in {whole}."


@operation("subset", "{0:operand} ⊆ {1:operand}")
def subset_(scope: Scope, part: Collection, whole: Collection) -> Truth:
    why = _outside(scope, part, whole)
    return Truth(
        not why,
        why or f"{'Each generator' if isinstance(part, GroupValue) else 'Each member'} of {part} lies in {whole}.",
    )


@operation("member", "{0:operand} ∈ {1:operand}")
def member(scope: Scope, g: Element, of: Collection) -> Truth:
    common_names(g, of)
    if isinstance(of, Subset) and of.coset:
        x, inner, side = of.coset
        factors = (x.inverse(), g.member) if side == "left" else (g.member, x.inverse())
        return Truth(scope.times(*factors) in inner.group)
    return Truth(g.member in (of.group if isinstance(of, GroupValue) else of.whole))


@operation("member", "")
def contained(scope: Scope, part: Collection, whole: Collection) -> Value:
    return perform("subset", scope, [part, whole])


@operation("member", "{0:operand} ∈ {1:operand}")
def listed(scope: Scope, number: Number, among: Listing) -> Truth:
    if not all(isinstance(each, Number) for each in among.values):
        raise wrong_kinds("member", [number, among], "a number with a set of numbers")
    return Truth(number.text in [each.text for each in among.values])


@operation("member", "{0:operand} ∈ {1:operand}")
def among(scope: Scope, part: Collection, listed: Listing) -> Truth:
    if len(listed.values) < listed.count or not all(isinstance(each, Subset | GroupValue) for each in listed.values):
        raise wrong_kinds("member", [part, listed], "a list of sets or subgroups that is short enough to look through")
    sets = [each for each in listed.values if isinstance(each, Subset | GroupValue) and _size(each) == _size(part)]
    return Truth(any(not _outside(scope, part, each) for each in sets), f"Look among {listed.text}.")


@operation("member", "{0:operand} ⊆ {1:operand}")
def all_inside(scope: Scope, listed: Listing, whole: Collection) -> Truth:
    if len(listed.values) < listed.count or not all(isinstance(each, Subset | GroupValue) for each in listed.values):
        raise wrong_kinds("member", [listed, whole], "a list of sets or subgroups that is short enough to look through")
    parts = (each for each in listed.values if isinstance(each, Subset | GroupValue))
    why = next(filter(None, (_outside(scope, replace(each, label="one of them"), whole) for each in parts)), None)
    return Truth(not why, why or "Each lies in it.", label=f"{whole:operand} contains all {listed}")


@operation("subgroup", "{0:operand} ≤ {G:operand}")
def is_subgroup(scope: Scope, part: Collection) -> Truth:
    home = scope.home_of(part)
    if isinstance(part, Subset) and (why := not_closed(scope, part)):
        return Truth(False, why, place=home, label="" if home else f"{part} is a group")
    found = as_group(scope, part) if isinstance(part, Subset) else part
    if home is None:
        return Truth(True, _CLOSED, label=f"{part} is a group")
    if not are_alike(found.names, home.names) and not (found.above or found.operation == "inn"):
        message = f"{part} is a group of its own, whose members are not those of {home}."
        raise PermcalcError("not_a_subgroup", message, hint=f"Ask whether it is isomorphic to a subgroup of {home}.")
    for each in generators_in(home, found, scope.work):
        if each not in home.group:
            if found.typed and found.names.has_points:
                scope.tell(f"Read {part} as it acts on its own points. For a copy, ask “isomorphic to a subgroup of”.")
            shown = part.names.write(each) if home.names.can_write(each) and part.names.can_write(each) else str(each)
            return Truth(False, f"{shown} is in {part} but not in {home}.", place=home)
    return Truth(
        True, _CLOSED if isinstance(part, Subset) else f"It is a group, whose generators lie in {home}.", place=home
    )


@operation("below", "{0:operand} < {G:operand}")
def below(scope: Scope, part: Collection) -> Truth:
    found, home = is_subgroup(scope, part), scope.required_home(part)
    if found.holds and not _outside(scope, home, part):
        is_proper = scope.work.choose("<", {"with < for a proper subgroup": True, "with < for any subgroup": False})
        label = f"{part:operand} {'is a proper subgroup of' if is_proper else '≤'} {home:operand}"
        return Truth(not is_proper, "It is the whole group.", label=label, names_its_place=True, place=home)
    return replace(found, place=home)


def _size(part: Collection) -> int:
    return part.order if isinstance(part, GroupValue) else part.count


@operation("such_subgroup", "{0:operand} is a {1} subgroup of {G:operand}")
def such_subgroup(scope: Scope, part: GroupValue, adjective: Word) -> Truth:
    home, word = scope.required_home(part), adjective.word.lower().replace("-", "")
    if not (first := is_subgroup(scope, part)).holds:
        return Truth(False, f"It is not even a subgroup. {first.why}", place=home)
    inner = inside(home, part, scope.work).group
    if word.startswith("sylow"):
        size = p_part(home.order, prime(word.split()[1]))
        return Truth(
            part.order == size, f"Its order is {part.order}, and that of a Sylow subgroup is {size}.", place=home
        )
    if word == "maximal" and home.group.is_abelian():
        index = home.group.index(inner)
        why = f"Its index is {index}, and in an abelian group a subgroup is maximal just where that is prime."
        return Truth(index is not INFINITE and is_prime(index), why, place=home)
    if word == "maximal":
        scope.work.spend(len(scope.members(home)) * 25)  # Each member makes a group.
        found = one_between(home.group._packed, inner._packed)
        between = found and subgroup(home, found.given)
        why = f"{between.by_generators} lies between them." if between else "A search found no subgroup between them."
        return Truth(
            between is None and part.order < home.order,
            why if part.order < home.order else "It is the whole group.",
            place=home,
        )
    holds = has_property(inner, home.group, word)
    return Truth(
        holds,
        f"It is a subgroup of order {part.order}, and a search found that it is{'' if holds else ' not'} {word}.",
        place=home,
    )


@operation("normal", "{0:operand} ⊲ {G:operand}")
def normal(scope: Scope, part: Collection) -> Truth:
    home = scope.required_home(part)
    if not (first := is_subgroup(scope, part)).holds:
        return Truth(False, f"It is not even a subgroup. {first.why}", place=home)
    why = escaping(scope, home, inside(home, as_group(scope, part) if isinstance(part, Subset) else part, scope.work))
    return Truth(not why, why or "", place=home)


@operation("isomorphic", "{0:operand} ≅ {1:operand}")
def isomorphic(scope: Scope, first: GroupValue, second: GroupValue) -> Truth:
    if float(first.order) != second.order:
        return Truth(False, f"Their orders are {first.order} and {second.order}.")
    if first.group.is_abelian() and second.group.is_abelian():
        return Truth(first.group.invariant_factors() == second.group.invariant_factors())
    scope.work.spend(min(first.order, limits.SMALL_GROUP_ELEMENTS))
    found = first.group.isomorphism(second.group)
    if found.images is None:
        return Truth(False, str(found.reason))
    pairs = zip(first.group.generators, found.images, strict=True)
    listed = ", ".join(f"{first.names.write(x)} ↦ {second.names.write(y)}" for x, y in pairs)
    return Truth(
        True, f"A search found the isomorphism {listed}. These images keep every relation, and generate {second}."
    )


@operation("embeds", "{0:operand} is isomorphic to a subgroup of {1:operand}")
def embeds(scope: Scope, part: GroupValue, whole: GroupValue) -> Truth:
    if whole.group.is_abelian():
        return _embeds_in_abelian(part, whole)
    if part.order is INFINITE:
        return Truth(False, f"{part} is infinite, and {whole} is not.")
    if whole.order % part.order:
        return Truth(False, f"By Lagrange's theorem {part.order} would divide {whole.order}.")
    like = Condition("isomorphic to", part, label=f"that are isomorphic to {part}")
    found = exists(scope, perform("subgroups", scope, [whole, Word(""), like]))
    return Truth(found.holds, f"A search went through the subgroups. {found.why}")


def _embeds_in_abelian(part: GroupValue, whole: GroupValue) -> Truth:
    if not part.group.is_abelian():
        return Truth(False, f"Every subgroup of {whole} is abelian, and {part} is not.")
    ours, theirs = part.group.decomposition(), whole.group.decomposition()
    why = (
        f"The first is {ours}, and the second is {theirs}. It needs no more factors Z, and from the largest down, each "
        "finite factor's order must divide that of the one in the same place."
    )
    return Truth(formulas.embeds(ours.orders, theirs.orders), why)


@operation("conjugate", "{0:operand} is conjugate to {1:operand} in {G}")
def conjugate(scope: Scope, first: Element, second: Element) -> Truth:
    home = scope.required_home(first)
    a, b = member_of(home, first), member_of(home, second)
    if (g := home.group.conjugator(a, b)) is not None:
        return Truth(
            True, f"A search found g = {home.names.write(g)}, with g · {first.text} · g⁻¹ = {second.text}.", place=home
        )
    if float(a.order()) != b.order():
        why = f"Their orders are {a.order()} and {b.order()}, and conjugates have the same order."
    elif home.group.is_abelian():
        why = f"{home} is abelian, so each member is conjugate to itself alone."
    elif home.names.writes_cycles and a.cycle_type() != b.cycle_type():
        why = "Their cycles have different lengths, and conjugation only relabels the points."
    else:
        why = f"A search through {home} found no g with g · {first.text} · g⁻¹ = {second.text}."
    return Truth(False, why, place=home)


@operation("conjugate", "{0:operand} is conjugate to {1:operand} in {G}")
def conjugate_subgroups(scope: Scope, first: GroupValue, second: GroupValue) -> Truth:
    home = scope.required_home(first)
    ours, theirs = (inside(home, each, scope.work).group for each in (first, second))
    if home.group.is_abelian():
        return Truth(ours == theirs, f"{home} is abelian, so each subgroup is conjugate to itself alone.", place=home)
    if ours.order() != theirs.order():
        return Truth(False, f"Their orders are {ours.order()} and {theirs.order()}.", place=home)
    if (by := subgroup_conjugator(scope.members(home), ours._packed, theirs._packed)) is not None:
        g = home.names.write(conjugator(by, scope.compose))
        return Truth(True, f"A search found g = {g}, which conjugates the first to the second.", place=home)
    return Truth(False, f"A search through {home} found no g that conjugates the first to the second.", place=home)


@operation("generates", "{{{all}}} generates {G:operand}")
def generates(scope: Scope, *parts: Element | Collection) -> Truth:
    home = scope.required_home(parts[0])
    found = perform_group("generated", scope, parts)
    if found.parent and are_alike(found.names, home.names) and not found.group <= home.group:
        label = f"{parts[0]:operand} generates {home:operand}" if len(parts) == 1 else ""
        return Truth(False, f"{found} does not lie in {home}.", label=label, names_its_place=True, place=home)
    found = inside(home, found, scope.work)
    index = home.group.index(found.group)
    why = f"{found} has order {found.order}, and {home} has order {home.order}."
    if home.order is INFINITE:
        why = f"{found} is {found.by_generators}, whose index in {home} is {index}."
    label = f"{parts[0]:operand} generates {home:operand}" if len(parts) == 1 else ""
    return Truth(index == 1, why, label=label, names_its_place=True, place=home)


@operation("commute", "{0:operand} commutes with {1:operand}")
def commute(scope: Scope, x: Element, y: Element) -> Truth:
    names = common_names(x, y)
    one, other = scope.times(x.member, y.member), scope.times(y.member, x.member)
    return Truth(
        one == other, f"In this order the product is {names.write(one)}, and in the other it is {names.write(other)}."
    )


@operation("internal_product", "{0:operand} is the direct product of {1:operand} and {2:operand}")
def internal_product(scope: Scope, whole: GroupValue, first: GroupValue, second: GroupValue) -> Truth:
    parts = [inside(whole, each, scope.work) for each in (first, second)]
    for each in parts:
        if why := escaping(scope, whole, each):
            return Truth(False, f"{each} is not normal. {why}")
    if whole.order is INFINITE:
        common, index = (parts[0].group & parts[1].group).order(), whole.group.index(parts[0].group * parts[1].group)
        return Truth(common == 1 == index, f"Their intersection has order {common}, and their sum has index {index}.")
    common, size = (parts[0].group & parts[1].group).order(), parts[0].order * parts[1].order
    why = (
        f"Both are normal, their intersection has order {common}, "
        f"and their product has {size // common} of the {whole.order} members."
    )
    return Truth(common == 1 and size == whole.order, why)


@operation("residue_group", "{0} is a group under multiplication mod {1}")
def residue_group(scope: Scope, members: Word, modulus: Word) -> Truth:
    if not (n := int(modulus.word)):
        raise PermcalcError("bad_parameter", "A modulus is at least 1.")
    held = sorted({int(each) % n for each in re.findall("-?[0-9]+", members.word)})
    scope.work.spend(len(held) ** 2)
    return Truth(*judged_mod(held, n))


@operation("exists", "there are {0}")
def exists(scope: Scope, found: Value) -> Truth:
    if not isinstance(found, Subset | Listing):
        raise wrong_kinds("exists", [found], "a set or a list, as in “is there an element of order 6 in A5”")
    example = f", such as {found.items[0]}" if found.items else ""
    count = "infinitely many" if found.count is INFINITE else found.count or "none"
    return Truth(found.count > 0, f"There {'is' if found.count == 1 else 'are'} {count}{example}.")


@operation("every", "all {0} are {1}")
def every(scope: Scope, whole: Subset | Listing, fitting: Subset | Listing) -> Truth:
    """`fitting` is the part of `whole` that meets the condition, so their counts settle it."""
    if fitting.count is INFINITE:
        return _every_of_infinitely_many(whole, fitting)
    many = "infinitely many" if whole.count is INFINITE else whole.count
    why = f"Of the {many}, the condition holds for {fitting.count}."
    # A list that stops short cannot show that something is missing from it.
    if len(fitting.items) == fitting.count < whole.count:
        kept = _things(fitting)
        first = zip(whole.items[:_EXCEPTIONS_SOUGHT], _things(whole), strict=False)
        why += next((f" It fails for {item}." for item, each in first if each not in kept), "")
    # “All” does not read back before a set in braces, or of groups that lie in none.
    label = f"(number of {fitting}) = (number of {whole})" if whole.label[0] == "{" or not whole.parent else ""
    return Truth(fitting.count == whole.count, why, label=label)


def _every_of_infinitely_many(whole: Subset | Listing, fitting: Subset | Listing) -> Truth:
    """Counts settle nothing here, but theorems say what the subgroups of an abelian group are like."""
    if isinstance(whole, EndlessSubgroups) and isinstance(fitting, EndlessSubgroups):
        group, added = whole.group, fitting.adjectives - whole.adjectives
        label = f"all {whole} are {' and '.join(sorted(added or {'abelian'}))}"
        if added <= {"abelian", "normal"}:
            return Truth(True, f"{group} is abelian, so each of its subgroups is abelian and normal.", label=label)
        if added <= {"abelian", "normal", "cyclic"}:
            if group.group.is_cyclic():
                return Truth(True, f"{group} is cyclic, and so is every subgroup of a cyclic group.", label=label)
            return Truth(False, f"{group} is not cyclic, and is isomorphic to some proper subgroups.", label=label)
    raise PermcalcError("infinite_group", f"The {whole} are infinitely many, so they cannot be gone through.")


def _things(found: Subset | Listing) -> list[Group | str]:
    """One subgroup may be written with different generators, so subgroups are compared as groups."""
    if isinstance(found, Subset):
        return list(found.items)
    values = found.values[: len(found.items)]
    return [each.group if isinstance(each, GroupValue) else each.text for each in values]
