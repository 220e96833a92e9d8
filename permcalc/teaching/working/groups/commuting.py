"""The working for centres, centralisers, normalisers and normality."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

from permcalc.algebra.group import Group
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation, product
from permcalc.algebra.primes import totient
from permcalc.asking.meaning.inclusion import generators_of
from permcalc.asking.meaning.values import Element, GroupValue, Subset, Truth
from permcalc.notation.elements.dihedral import TurnsAndFlips
from permcalc.notation.elements.tuples import Tuples
from permcalc.teaching.working.groups.table import BY_HAND, LINES, explains, is_giant, multiplied, sides_of

_RELATION = "Use s r^k = r^-k s."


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
    if group.group.is_abelian():
        yield "The group is abelian, so every member commutes with all the others."
    elif n := sides_of(group):
        yield (
            f"{_RELATION} No flip commutes with r, since r is not its own inverse. The turn r^k commutes with r, "
            f"and with s just where r^k = r^-k. So {n} divides 2k, and k is 0{'' if n % 2 else f' or {n // 2}'}."
        )
    elif isinstance(names := group.names, Tuples) and group.order == names.whole.packed.order():
        yield "A tuple commutes with everything just where each part does so in its own factor."
        for at, factor in enumerate(names.factors):
            parts = {names.whole.part(each, at) for each in value.group.generators}
            centre_of_factor = GroupValue(Group(sorted(parts, key=factor.rank), names=factor))
            yield f"the centre of factor {at + 1} is {centre_of_factor.by_members}"
    elif is_giant(group):
        cycle = "transposition" if group.group.giant_index() == 1 else "3-cycle"
        yield (
            f"Any g but the identity sends some point a to another, b. Take a {cycle} that moves a and not b. "
            f"Conjugating by g relabels it into one that moves b, so g does not commute with it."
        )
    else:
        listed = ", ".join(map(group.names.write, group.generators))
        yield f"Keep the members that commute with each of the generators {listed}. They commute with everything."
        yield from _commuting(group, value, group.generators)


@explains()
def centralizer(value: GroupValue, of: Element | Subset | GroupValue) -> Iterator[str]:
    others = of.generators if isinstance(of, GroupValue) else list(generators_of(of))
    group = value.place
    is_one_member = group is not None and len(others) == 1 and others[0] in group.group and others[0] != IDENTITY
    if group and is_one_member and (n := sides_of(group)):
        yield from _centralizer_in_dihedral(group, others[0], n)
    elif group and is_one_member and is_giant(group):
        x = others[0]
        yield (
            f"Conjugating by g relabels the points of {x}. So g commutes with it just where g rotates each of "
            "its cycles, and permutes its cycles of one length, and its fixed points."
        )
        yield from _counted_in_giant(group, value, *relabellings(x, len(group.group.points())))
    else:
        yield (
            f"A search kept the {value.order} members of {group} that commute with "
            f"{', '.join(map(of.names.write, others)) or of.text}."
        )
        if group:
            yield from _commuting(group, value, others)


def relabellings(x: Permutation, degree: int) -> tuple[str, int]:
    """Return in how many ways the same permutation can be written in its brackets, as a product and as a number.

    >>> relabellings(Permutation("(12)(34)(567)"), 9)
    ('2^2 · 2! · 3 · 2!', 48)
    """
    lengths = Counter(sorted(map(len, x.cycles())))
    fixed = degree - len(x.moved())
    factors = [str(length) if count == 1 else f"{length}^{count} · {count}!" for length, count in lengths.items()]
    if fixed > 1:
        factors.append(f"{fixed}!")
    size = math.prod(length**count * math.factorial(count) for length, count in lengths.items())
    return " · ".join(factors) or "1", size * math.factorial(fixed)


def _counted_in_giant(group: GroupValue, found: GroupValue, factors: str, size: int) -> Iterator[str]:
    total = factors if factors.isdigit() else f"{factors} = {size}"
    yield f"among all the permutations of the {len(group.group.points())} points, such g number {total}"
    if group.group.giant_index() == 2:
        yield "all of these are even" if found.order == size else f"half of these are even: {size} / 2 = {found.order}"
    yield f"they are generated by {', '.join(map(str, found.generators))}"


def _turn_and_flip(group: GroupValue, member: Permutation) -> tuple[int, bool]:
    """Return the k of r^k or r^k s, and whether it is the second."""
    assert isinstance(group.names, TurnsAndFlips)
    whole = group.names.whole
    is_flip = whole.turn ** whole.steps(member) != member
    return whole.steps(product([member, whole.flip], group.names.compose) if is_flip else member), is_flip


def _centralizer_in_dihedral(group: GroupValue, x: Permutation, n: int) -> Iterator[str]:
    j, is_flip = _turn_and_flip(group, x)
    if is_flip:
        yield from _conjugating_a_flip(group, j, n, "That is the same flip")
        return
    yield (
        f"{_RELATION} Every turn commutes with {group.names.write(x)}, and every flip conjugates it to its inverse, "
        f"{group.names.write(x.inverse())}. So {'every' if x == x.inverse() else 'no'} flip commutes with it."
    )


def _conjugating_a_flip(group: GroupValue, j: int, modulus: int, outcome: str) -> Iterator[str]:
    """Say which members take r^j s to a flip whose exponent is j again, by some modulus."""
    r, s, names = group.names["r"], group.names["s"], group.names
    flip, step = names.write(product([r**j, s], names.compose)), modulus // math.gcd(2, modulus)
    plus, minus = (f" + {j}", f" - {j}") if j else ("", "")
    yield (
        f"{_RELATION} The turn r^k conjugates {flip} to r^(2k{plus}) s, and the flip r^k s conjugates it to "
        f"r^(2k{minus}) s. {outcome} just where its exponent is {j % modulus} mod {modulus}."
    )
    turns, flips = (range(start, r.order(), step) for start in (0, j % step))
    yield f"for a turn, k is one of {', '.join(map(str, turns[:BY_HAND]))}"
    yield f"for a flip, k is one of {', '.join(map(str, flips[:BY_HAND]))}"


@explains()
def normalizer(value: GroupValue, of: GroupValue) -> Iterator[str]:
    group = value.place
    if group and value.order == group.order and of.group <= group.group:
        because, *lines = why_normal(of, group)
        yield f"It is the whole group, since {of} is normal. {because}"
        yield from lines
    elif group and (n := sides_of(group)) and of.group <= group.group:
        # Every subgroup of turns is normal, so this one has flips, which are half of it.
        j = next(k for k, is_flip in (_turn_and_flip(group, each) for each in of.generators) if is_flip)
        yield from _conjugating_a_flip(
            group, j, 2 * n // of.order, f"Every member keeps the turns of {of} among themselves. The flip stays in it"
        )
    elif group and is_giant(group) and len(of.generators) == 1 and of.group <= group.group:
        x, choices = of.generators[0], totient(of.order)
        factors, size = relabellings(x, len(group.group.points()))
        yield (
            f"Conjugating by g relabels the points of {x}, and must give a generator of {of}. There are "
            f"φ({of.order}) = {choices}, all of its cycle type. For each, g can start a cycle anywhere, and take "
            "the cycles of one length, and the fixed points, in any order."
        )
        yield from _counted_in_giant(group, value, f"{choices} · {factors}", choices * size)
    else:
        yield (
            f"A search kept the {value.order} members g of {group} that conjugate {of} to itself. "
            "Its generators can be checked."
        )
        if all(map(of.names.can_write, value.generators)):
            yield from _conjugations(of.names, value.generators, of.generators, of.label)


def _conjugations(names: Notation, by: list[Permutation], members: list[Permutation], inside: str) -> Iterator[str]:
    return (f"{multiplied(names, g, h, g.inverse())} ∈ {inside}" for g in by for h in members)


@explains()
def normal(value: Truth, part: Subset | GroupValue) -> Iterator[str]:
    if value.why or value.place is None:
        yield value.why
    else:
        yield from why_normal(part, value.place)


def why_normal(part: Subset | GroupValue, group: GroupValue) -> Iterator[str]:
    """Give the reason for a subgroup that is normal."""
    size = part.order if isinstance(part, GroupValue) else part.count
    members = part.generators if isinstance(part, GroupValue) else part.members
    if group.group.is_abelian():
        yield f"{group} is abelian, so each of its subgroups is normal."
    elif size in (1, group.order):
        yield "The trivial subgroup and the whole group are always normal."
    elif group.order == 2 * size:
        yield f"Its index is {group.order} / {size} = 2, and a subgroup of index 2 is normal."
    elif is_giant(group) and size == 4:
        # This is the one normal subgroup of any Sₙ or Aₙ that the cases above leave.
        yield (
            "It is the identity and all three products of two disjoint transpositions, "
            "and conjugating keeps a cycle type."
        )
    else:
        yield f"Conjugate its generators by those of {group}. Every result lies in it, which is enough."
        if all(map(group.names.can_write, members)):
            yield from _conjugations(group.names, group.generators, members, part.label)
