"""Questions whose answer is yes or no. Each keeps the reason that settled it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from permcalc import limits
from permcalc.algebra.catalog.tables import judged_mod
from permcalc.algebra.group import Group
from permcalc.algebra.permutation import IDENTITY, conjugator
from permcalc.algebra.primes import p_part
from permcalc.algebra.structure.subgroups import one_between, subgroup_conjugator
from permcalc.asking.meaning.scope import (
    Scope,
    are_alike,
    as_group,
    common_names,
    escaping,
    generators_in,
    generators_of,
    inside,
    member_of,
    not_closed,
    require_points_of,
    subgroup,
)
from permcalc.asking.meaning.values import Condition, Element, GroupValue, Listing, Number, Subset, Truth, Value, Word
from permcalc.asking.operations.by_order import prime
from permcalc.asking.operations.subgroups import has_property, perform_group
from permcalc.asking.operations.table import operation, perform, wrong_kinds
from permcalc.errors import PermcalcError

_EXCEPTIONS_SOUGHT = 50
Collection = Subset | GroupValue

_PROPERTIES: dict[str, Callable[[Group], bool]] = {
    "cyclic": Group.is_cyclic,
    "abelian": Group.is_abelian,
    "simple": Group.is_simple,
    "solvable": Group.is_solvable,
    "nilpotent": Group.is_nilpotent,
    "transitive": Group.is_transitive,
    "perfect": lambda group: group.derived_subgroup().order() == group.order(),
    "trivial": lambda group: group.order() == 1,
}
_SAME_PROPERTY = {"commutative": "abelian", "soluble": "solvable"}


@operation("is", "")
def is_(scope: Scope, statement: Truth) -> Truth:
    return statement


@operation("not", "not ({0})")
def not_(scope: Scope, statement: Truth) -> Truth:
    return Truth(not statement.holds)


@operation("property", "")
def property_(scope: Scope, group: GroupValue, adjective: Word) -> Value:
    typed = adjective.word.lower()
    word = typed.removeprefix("non").removeprefix("-")
    word = _SAME_PROPERTY.get(word, word)
    if typed.startswith("non"):
        return perform("not", scope, [perform("property", scope, [group, Word(word)])])
    if word == "transitive":
        require_points_of(group)
        count = perform("orbits", scope, [group])
        return Truth(
            isinstance(count, Listing) and count.count == 1, f"Its orbits are {count.text}.", label=f"{group} is {word}"
        )
    adjective.word = word
    return Truth(_PROPERTIES[word](group.group), label=f"{group} is {word}")


@operation("parity", "{0} is {1}")
def parity(scope: Scope, g: Element, word: Word) -> Truth:
    require_points_of(g)
    count = sum(length - 1 for length in g.member.cycle_type())
    return Truth((count % 2 == 0) == (word.word.lower() == "even"), f"{g.text} is a product of {count} transpositions.")


@operation("has_order", "")
def has_order(scope: Scope, of: Element | Collection, order: Word) -> Value:
    return perform("equal", scope, [perform("order", scope, [of]), Number(int(order.word), label=order.word)])


@operation("equal", "{0} = {1}")
def equal_numbers(scope: Scope, first: Number, second: Number) -> Truth:
    return Truth(first.number == second.number, f"The sides are {first.text} and {second.text}.")


@operation("equal", "{0} = {1}")
def equal_elements(scope: Scope, first: Element, second: Element) -> Truth:
    common_names(first, second)
    return Truth(first.member == second.member, f"The sides are {first.text} and {second.text}.")


@operation("equal", "{0} = {1}")
def equal_sets(scope: Scope, first: Collection, second: Collection) -> Value:
    if (
        second.operation == "direct_product"
        and [isinstance(x, GroupValue) and bool(x.parent) for x in second.operands] == [True] * 2
    ):
        return perform("internal_product", scope, [first, *second.operands])
    why = _outside(scope, first, second) or _outside(scope, second, first)
    if why and isinstance(first, GroupValue) and isinstance(second, GroupValue) and first.order == second.order:
        scope.tell("Read = as having the same members. For the same structure, ask with ≅.")
    return Truth(not why, why or "Each lies in the other.")


@operation("equal", "{0} = {1}")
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
    if isinstance(whole, GroupValue):
        lacking = next((each for each in generators_of(part) if each not in whole.group), None)
    else:
        held = set(whole.whole)
        members = part.group if isinstance(part, GroupValue) else part.whole
        lacking = next((each for each in members if each not in held), None)
    return None if lacking is None else f"{names.write(lacking)} is in {part} but not in {whole}."


@operation("subset", "{0} ⊆ {1}")
def subset_(scope: Scope, part: Collection, whole: Collection) -> Truth:
    why = _outside(scope, part, whole)
    return Truth(
        not why,
        why or f"{'Each generator' if isinstance(part, GroupValue) else 'Each member'} of {part} lies in {whole}.",
    )


@operation("member", "{0} ∈ {1}")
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


@operation("member", "{0} ∈ {1}")
def listed(scope: Scope, number: Number, among: Listing) -> Truth:
    if not all(isinstance(each, Number) for each in among.values):
        raise wrong_kinds("member", [number, among], "a number with a set of numbers")
    return Truth(number.text in [each.text for each in among.values])


@operation("subgroup", "{0} ≤ {G}")
def is_subgroup(scope: Scope, part: Collection) -> Truth:
    home = scope.home_of(part)
    if isinstance(part, Subset) and (why := not_closed(scope, part)):
        return Truth(False, why, place=home, label="" if home else f"{part} is a group")
    found = as_group(scope, part) if isinstance(part, Subset) else part
    reason = "It holds the identity and is closed under the operation, which is enough for a finite set."
    if home is None:
        return Truth(True, reason, label=f"{part} is a group")
    if not are_alike(found.names, home.names) and not (found.above or found.operation == "inn"):
        message = f"{part} is a group of its own, whose members are not those of {home}."
        raise PermcalcError("not_a_subgroup", message, hint=f"Ask whether it is isomorphic to a subgroup of {home}.")
    for each in generators_in(home, found, scope.work):
        if each not in home.group:
            if found.typed:
                scope.tell(f"Read {part} as it acts on its own points. For a copy, ask “isomorphic to a subgroup of”.")
            shown = part.names.write(each) if home.names.can_write(each) and part.names.can_write(each) else str(each)
            return Truth(False, f"{shown} is in {part} but not in {home}.", place=home)
    return Truth(
        True, reason if isinstance(part, Subset) else f"It is a group, whose generators lie in {home}.", place=home
    )


@operation("below", "{0} < {G}")
def below(scope: Scope, part: Collection) -> Truth:
    found, home = is_subgroup(scope, part), scope.required_home(part)
    if found.holds and _size(part) == home.order:
        scope.tell("Read < as a proper subgroup. Some books mean ≤ by it, which holds.")
        return Truth(False, "It is the whole group.", place=home)
    return replace(found, place=home)


def _size(part: Collection) -> int:
    return part.order if isinstance(part, GroupValue) else part.count


@operation("such_subgroup", "{0} is a {1} subgroup of {G}")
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
    holds = word == "distinct" or has_property(inner, home.group, word)
    return Truth(
        holds,
        f"It is a subgroup of order {part.order}, and a search found that it is{'' if holds else ' not'} {word}.",
        place=home,
    )


@operation("normal", "{0} ⊲ {G}")
def normal(scope: Scope, part: Collection) -> Truth:
    home = scope.required_home(part)
    if not (first := is_subgroup(scope, part)).holds:
        return Truth(False, f"It is not even a subgroup. {first.why}", place=home)
    why = escaping(scope, home, inside(home, as_group(scope, part) if isinstance(part, Subset) else part, scope.work))
    return Truth(not why, why or "", place=home)


@operation("isomorphic", "{0} ≅ {1}")
def isomorphic(scope: Scope, first: GroupValue, second: GroupValue) -> Truth:
    if first.order != second.order:
        return Truth(False, f"Their orders are {first.order} and {second.order}.")
    if first.group.is_abelian() and second.group.is_abelian():
        ours, theirs = (", ".join(map(str, each.group.elementary_divisors())) or "none" for each in (first, second))
        why = (
            f"Both are abelian. Their cyclic factors of prime-power order have the orders {ours} in the first, "
            f"and {theirs} in the second."
        )
        return Truth(ours == theirs, why)
    scope.work.spend(min(first.order, limits.SMALL_GROUP_ELEMENTS))
    found = first.group.isomorphism(second.group)
    if found.images is None:
        return Truth(False, str(found.reason))
    pairs = zip(first.group.generators, found.images, strict=True)
    listed = ", ".join(f"{first.names.write(x)} ↦ {second.names.write(y)}" for x, y in pairs)
    return Truth(
        True, f"A search found the isomorphism {listed}. These images keep every relation, and generate {second}."
    )


@operation("embeds", "{0} is isomorphic to a subgroup of {1}")
def embeds(scope: Scope, part: GroupValue, whole: GroupValue) -> Truth:
    if whole.order % part.order:
        return Truth(False, f"By Lagrange's theorem {part.order} would divide {whole.order}.")
    like = Condition("isomorphic to", part, label=f"that are isomorphic to {part}")
    found = exists(scope, perform("subgroups", scope, [whole, Word(""), like]))
    return Truth(found.holds, f"A search went through the subgroups. {found.why}")


@operation("conjugate", "{0} is conjugate to {1}")
def conjugate(scope: Scope, first: Element, second: Element) -> Truth:
    home = scope.required_home(first)
    a, b = member_of(home, first), member_of(home, second)
    if (g := home.group.conjugator(a, b)) is not None:
        return Truth(
            True, f"A search found g = {home.names.write(g)}, with g · {first.text} · g⁻¹ = {second.text}.", place=home
        )
    if a.order() != b.order():
        why = f"Their orders are {a.order()} and {b.order()}, and conjugates have the same order."
    elif home.group.is_abelian():
        why = f"{home} is abelian, so each member is conjugate to itself alone."
    elif home.names.writes_cycles and a.cycle_type() != b.cycle_type():
        why = "Their cycles have different lengths, and conjugation only relabels the points."
    else:
        why = f"A search through {home} found no g with g · {first.text} · g⁻¹ = {second.text}."
    return Truth(False, why, place=home)


@operation("conjugate", "{0} is conjugate to {1}")
def conjugate_subgroups(scope: Scope, first: GroupValue, second: GroupValue) -> Truth:
    home = scope.required_home(first)
    ours, theirs = (inside(home, each, scope.work).group for each in (first, second))
    if ours.order() != theirs.order():
        return Truth(False, f"Their orders are {ours.order()} and {theirs.order()}.", place=home)
    if (by := subgroup_conjugator(scope.members(home), ours._packed, theirs._packed)) is not None:
        g = home.names.write(conjugator(by, scope.compose))
        return Truth(True, f"A search found g = {g}, which conjugates the first to the second.", place=home)
    return Truth(False, f"A search through {home} found no g that conjugates the first to the second.", place=home)


@operation("generates", "<{all}> = {G}")
def generates(scope: Scope, *parts: Element | Collection) -> Truth:
    home = scope.required_home(parts[0])
    found = inside(home, perform_group("generated", scope, parts), scope.work)
    return Truth(
        found.order == home.order, f"{found} has order {found.order}, and {home} has order {home.order}.", place=home
    )


@operation("commute", "{0} commutes with {1}")
def commute(scope: Scope, x: Element, y: Element) -> Truth:
    names = common_names(x, y)
    one, other = scope.times(x.member, y.member), scope.times(y.member, x.member)
    return Truth(
        one == other, f"In this order the product is {names.write(one)}, and in the other it is {names.write(other)}."
    )


@operation("internal_product", "{0} is the direct product of {1} and {2}")
def internal_product(scope: Scope, whole: GroupValue, first: GroupValue, second: GroupValue) -> Truth:
    parts = [inside(whole, each, scope.work) for each in (first, second)]
    for each in parts:
        if why := escaping(scope, whole, each):
            return Truth(False, f"{each} is not normal. {why}")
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


@operation("exists has", "there are {0}")
def exists(scope: Scope, found: Value) -> Truth:
    if not isinstance(found, Subset | Listing):
        raise wrong_kinds("exists", [found], "a set or a list, as in “is there an element of order 6 in A5”")
    example = f", such as {found.items[0]}" if found.items else ""
    return Truth(found.count > 0, f"There {'is' if found.count == 1 else 'are'} {found.count or 'none'}{example}.")


@operation("every", "the {0} are all {1}")
def every(scope: Scope, whole: Subset | Listing, fitting: Subset | Listing) -> Truth:
    """`fitting` is the part of `whole` that meets the condition, so their counts settle it."""
    why = f"Of the {whole.count}, the condition holds for {fitting.count}."
    # A list that stops short cannot show that something is missing from it.
    if len(fitting.items) == fitting.count < whole.count:
        kept = _things(fitting)
        first = zip(whole.items[:_EXCEPTIONS_SOUGHT], _things(whole), strict=False)
        why += next((f" It fails for {item}." for item, each in first if each not in kept), "")
    return Truth(fitting.count == whole.count, why)


def _things(found: Subset | Listing) -> list[Group | str]:
    """One subgroup may be written with different generators, so subgroups are compared as groups."""
    if isinstance(found, Subset):
        return list(found.items)
    values = found.values[: len(found.items)]
    return [each.group if isinstance(each, GroupValue) else each.text for each in values]
