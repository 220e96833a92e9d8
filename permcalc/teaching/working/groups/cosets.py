"""The working for cosets, quotients, conjugacy classes and orbits."""

from __future__ import annotations

from collections.abc import Iterator

from permcalc.algebra.permutation import Permutation, product
from permcalc.asking.meaning.values import Element, GroupValue, Listing, Number, Subset, Truth, Value, Word, braced
from permcalc.notation.elements.derived import Cosets
from permcalc.teaching.working.groups.commuting import why_normal
from permcalc.teaching.working.groups.members import one_at_a_time, until_inside
from permcalc.teaching.working.groups.naming import identified
from permcalc.teaching.working.groups.table import LINES, explains, multiplied, powers_word, raised, sides_of

Factor = Element | Subset | GroupValue


def _members(value: Factor) -> list[Permutation]:
    if isinstance(value, GroupValue):
        return value.members if value.order <= LINES else []
    return [value.member] if isinstance(value, Element) else value.members


@explains()
def product_(value: Factor, *factors: Factor) -> Iterator[str]:
    names = value.names
    if isinstance(value, Element):
        yield from one_at_a_time(names, [each.member for each in factors if isinstance(each, Element)])
    elif isinstance(value, GroupValue):
        at, middle = next((at, each) for at, each in enumerate(factors) if not isinstance(each, Element))
        g = product([x for each in factors[:at] for x in _members(each)], names.compose)
        yield f"Conjugate each {'member' if _members(middle) else 'generator'} of {middle}."
        conjugated = _members(middle) or (middle.generators if isinstance(middle, GroupValue) else [])
        yield from (multiplied(names, g, h, g.inverse()) for h in conjugated)
    elif value.coset and any(isinstance(each, Subset) for each in factors):
        yield f"This is again a coset of {value.coset[1]}: the one that holds {names.write(value.coset[0])}."
    elif value.coset:
        g, inner, side = value.coset
        verb = f"Add {names.write(g)} to" if names.is_additive else f"Put {names.write(g)} on the {side} of"
        yield f"{verb} each member of {inner}."
        yield from (multiplied(names, g, h) if side == "left" else multiplied(names, h, g) for h in _members(inner))
    elif len(factors) == 2:
        first, second = factors
        formula = ""
        if isinstance(first, GroupValue) and isinstance(second, GroupValue):
            common = first.order * second.order // value.count
            formula = (
                f" The intersection has order {common}, so there are {first.order} · {second.order} / {common} = "
                f"{value.count}."
            )
        yield f"Combine each member of {first} with each member of {second}.{formula}"
        yield from (multiplied(names, x, y) for x in _members(first) for y in _members(second))
    else:
        yield "Take a member of each factor, in every way, and multiply them."


@explains()
def power_of_coset(value: Subset, base: Subset, exponent: Word) -> Iterator[str]:
    assert base.coset
    g, inner, _ = base.coset
    yield (
        f"The left and right cosets of {inner} that hold {base.names.write(g)} are equal. "
        f"So take the {'multiple' if base.names.is_additive else 'power'} of that member, and then its coset."
    )
    yield raised(base.names, g, int(exponent.word))


@explains()
def order_of_set(value: Number, members: Subset) -> Iterator[str]:
    if members.coset is None:
        yield "Count its members."
        return
    g, inner, _ = members.coset
    yield f"Take {powers_word(members.names)} of {members.names.write(g)} until one lies in {inner}."
    yield from until_inside(members.names, g, value.number, inner.label)


@explains()
def cosets(value: Listing, of: GroupValue, side: Word) -> Iterator[str]:
    yield (
        f"By Lagrange's theorem there are {value.count * of.order} / {of.order} = {value.count}. "
        "Take a member that is in no coset yet, and multiply its coset out."
    )
    for each in value.values:
        if isinstance(each, Subset) and each.coset:
            g, inner, hand = each.coset
            write, sign = each.names.write, " + " if each.names.is_additive else " · "
            pairs = [(write(g), x) for x in [of.label, *map(write, _members(inner))]]
            name, *terms = (sign.join(pair if hand == "left" else pair[::-1]) for pair in pairs)
            results = (product([g, h] if hand == "left" else [h, g], each.names.compose) for h in _members(inner))
            is_short = 0 < len(terms) <= LINES // 2
            yield f"{name} = {braced(terms)} = {braced(map(write, results))}" if is_short else f"{name} = {each.text}"


@explains()
def quotient(value: GroupValue, by: GroupValue) -> Iterator[str]:
    above, names = value.above, value.names
    if above is None or not isinstance(names, Cosets):
        return
    because, *checks = why_normal(by, above)
    settled, *facts = identified(value)
    yield f"{by} is normal. {because} There are {above.order} / {by.order} = {value.order} cosets. {settled}"
    yield from (*checks, *facts)
    if value.order <= LINES:
        yield from (f"the coset {names.write(each)} has order {each.order()}" for each in value.members)


@explains()
def member(value: Truth, g: Element, of: Subset | GroupValue) -> Iterator[str]:
    verb = "is" if value.holds else "is not"
    if (
        isinstance(of, GroupValue)
        and of.names.writes_cycles
        and of.group.giant_index()
        and set(g.member.moved()) <= set(of.group.points())
    ):
        yield (
            f"{g.text} is {'even' if g.member.sign() > 0 else 'odd'}, "
            f"and {of} holds {'every permutation' if of.group.giant_index() == 1 else 'just the even permutations'} "
            "of its points."
        )
    elif isinstance(of, GroupValue) and of.order > LINES:
        yield f"A search found that {g.text} {verb} a product of the generators of {of}."
    else:
        yield f"{g.text} {verb} among {of.by_members if isinstance(of, GroupValue) else of.text}."


@explains()
def listed(value: Truth, number: Number, among: Listing) -> Iterator[str]:
    yield f"Look among {among.text}."


@explains()
def not_(value: Truth, statement: Truth) -> Iterator[str]:
    yield "This is the opposite of the last step."


@explains("class_equation")
def classes(value: Listing, group: GroupValue) -> Iterator[str]:
    if group.group.is_abelian():
        yield "The group is abelian, so each member is alone in its class."
    elif n := sides_of(group):
        flips = "form one class, since n is odd" if n % 2 else "form two classes, by the parity of j, since n is even"
        yield (
            "Use s r^k = r^-k s. Conjugating the turn r^j gives only r^j and r^-j. Conjugating the flip r^j s by r^k "
            f"gives r^(j + 2k) s, and by r^k s gives r^(2k - j) s. Here n is {n}, and the flips {flips}."
        )
    elif not group.group.is_small() and group.group.giant_index():
        yield "Classes follow the cycle types. In An, one whose lengths are odd and all different splits in two."
    elif not group.group.is_small():
        yield (
            f"A search found members that are not conjugate. The class of g has {group.order} / |C(g)| members, "
            "and these add up to the group's order, so there is no other."
        )
        for g, size, order in group.group.class_representatives():
            yield f"{group.names.write(g)}, of order {order}: {group.order} / {group.order // size} = {size}"
    else:
        yield f"A search conjugated each member by all the others. The class of g has {group.order} / |C(g)| members."
        for each in group.group.conjugacy_classes():
            g = min(each, key=group.names.rank) if len(each) <= LINES else each[0]
            yield f"{group.names.write(g)}: {group.order} / {group.order // len(each)} = {len(each)}"


@explains()
def classes_among(value: Listing, members: Subset) -> Iterator[str]:
    yield f"Keep the conjugacy classes of {value.place} that hold these members."


@explains()
def conjugacy_class(value: Subset, of: Element) -> Iterator[str]:
    if group := value.place:
        yield (
            f"Its centraliser has order {group.order // value.count}, "
            f"so the class has {group.order} / {group.order // value.count} = {value.count} members. "
            "A search found them."
        )
        for each in value.members:
            if each != of.member and (g := group.group.conjugator(of.member, each)) is not None:
                yield multiplied(group.names, g, of.member, g.inverse())


@explains()
def conjugates(value: Listing, of: GroupValue) -> Iterator[str]:
    if group := value.place:
        yield (
            f"Its normaliser has order {group.order // value.count}, "
            f"so it has {group.order} / {group.order // value.count} = {value.count} conjugates. A search found them."
        )


@explains()
def stabilizer(value: GroupValue, of: Word) -> Iterator[str]:
    if group := value.place:
        size = group.order // value.order
        yield (
            f"Keep the members that send {of} to itself. Its orbit has size {size}, "
            f"so there are {group.order} / {size} = {value.order}."
        )


@explains("orbits")
def orbit(value: Listing, of: Value) -> Iterator[str]:
    yield "Start at a point, and apply the generators until no new point comes."


@explains()
def fixed_points(value: Listing, of: Value) -> Iterator[str]:
    yield "These are the points that stand in no cycle."
