"""Particular subgroups: stabilisers, centralisers, intersections, normalisers and conjugates."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import compress
from operator import eq

from permcalc import effort, limits
from permcalc.algebra.kernel import backtrack, closure, giants, packed
from permcalc.algebra.kernel.backtrack import Search
from permcalc.algebra.kernel.chain import Chain, coset_mover
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.kernel.patterns import Conjugated, Inside, Subset
from permcalc.algebra.kernel.stabilizers import Stabilizer, Tree
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.algebra.points import Point
from permcalc.algebra.primes import coprime_to
from permcalc.algebra.structure import partitions, properties
from permcalc.errors import PermcalcError


def stabilizer(group: PackedGroup, point: Point) -> PackedGroup:
    if point not in group.labels.place:
        return group
    if group.jordan_index:
        generate = giants.symmetric_generators if group.jordan_index == 1 else giants.alternating_generators
        return PackedGroup(generate([other for other in group.labels.points if other != point]))
    order = group.order() if group.chain.is_deep else None
    chain = Chain(group.degree, group.generators, base=[group.labels.place[point]], order=order)
    return group.generated_by(chain.generators(1))


def set_stabilizer(group: PackedGroup, points: Collection[Point]) -> PackedGroup:
    if not group.giant_index():
        is_inside = bytes(each in points for each in group.labels.points)
        return group.generated_by(*Search(group.tree, Subset(is_inside)).subgroup())
    inside = [each for each in group.labels.points if each in points]
    outside = [each for each in group.labels.points if each not in points]
    generators = giants.symmetric_generators(inside) + giants.symmetric_generators(outside)
    return PackedGroup(generators if group.giant_index() == 1 else partitions.even_part(generators))


def centre(group: PackedGroup) -> PackedGroup:
    if properties.is_abelian(group):
        return group
    if group.jordan_index or _fixes_one_point_alone(group) or group.giant_index():
        return PackedGroup((), 1)
    return group.generated_by(*backtrack.centralizer(group.tree, group.few_generators))


def _fixes_one_point_alone(group: PackedGroup) -> bool:
    """Test the stabiliser in a transitive group. It would also fix the point's image under a central element."""
    if len(group.chain.levels[0].reach) < group.degree:
        return False
    fixed = group.labels.identity
    for generator in (each for level in group.chain.levels[1:] for each in level.generators):
        fixed = bytes(compress(fixed, map(eq, fixed, fixed.translate(generator))))
    return len(fixed) == 1


def centralizer(group: PackedGroup, others: list[Permutation]) -> PackedGroup:
    if not others:
        return group
    if len(others) == 1 and group.giant_index() and not group.is_small():
        return _within_giant(group, *partitions.centralizer(others[0], group.labels.points))
    return group.generated_by(*backtrack.centralizer(group.tree, list(map(group.labels.pack, others))))


def _within_giant(group: PackedGroup, generators: list[Permutation], order: int) -> PackedGroup:
    """Return the part of a subgroup of Sₙ that lies in a group that is Sₙ or Aₙ."""
    if group.giant_index() == 1 or all(each.sign() > 0 for each in generators):
        return PackedGroup(generators, order)
    return PackedGroup(partitions.even_part(generators), order // 2)


def conjugator(group: PackedGroup, a: Permutation, b: Permutation) -> Permutation | None:
    """Return a member g for which `a.conjugate(g)` is b, if there is one."""
    x, y = group.labels.pack(a), group.labels.pack(b)
    if x == y:
        return IDENTITY
    if sorted(packed.cycle_lengths(x)) != sorted(packed.cycle_lengths(y)):
        return None
    search = Search(group.tree, Conjugated([x]))
    search.subgroup()
    found = search.carrier(Conjugated([y]))
    return None if found is None else group.labels.unpack(found)


def intersection(first: PackedGroup, second: PackedGroup) -> PackedGroup:
    for inner, outer in ((first, second), (second, first)):
        if all(each in outer for each in inner.few_permutations()):
            return inner
    # A common element moves only points that both groups move.
    labels = packed.Labels(first.labels.place.keys() & second.labels.place.keys())
    smaller, larger = sorted((_moving_only(each, labels) for each in (first, second)), key=lambda tree: tree.order)
    generators, order = Search(smaller, Inside(larger)).subgroup()
    return PackedGroup(map(labels.unpack, generators), order)


def _moving_only(group: PackedGroup, labels: packed.Labels) -> Tree:
    others = (place for point, place in group.labels.place.items() if point not in labels.place)
    found = Stabilizer(group.tree).fixing(*others)
    generators = [labels.pack(group.labels.unpack(each)) for each in found.generators()]
    return Tree.generated(generators, found.tree.order, labels.identity)


def normality_witness(group: PackedGroup, subgroup: PackedGroup) -> tuple[Permutation, Permutation] | None:
    if group.order() <= 2 * subgroup.order():
        return None
    conjugators = group.few_permutations()
    pairs = ((h, g) for h in subgroup.few_permutations() for g in conjugators)
    return next(((h, g) for h, g in pairs if h.conjugate(g) not in subgroup), None)


@lru_cache(maxsize=1)  # Whoever asks for a normaliser often wants the conjugates next.
def normalizer(group: PackedGroup, subgroup: PackedGroup) -> PackedGroup:
    if not normality_witness(group, subgroup):
        return group
    own = group.generators_of(subgroup)
    if len(own) == 1 and group.giant_index() and not group.is_small():
        return _within_giant(group, *partitions.cyclic_normalizer(group.labels.unpack(own[0]), group.labels.points))
    return group.generated_by(*backtrack.normalizer(group.tree, group.tree_of(subgroup), own))


def conjugates(group: PackedGroup, subgroup: PackedGroup, most: int | None) -> list[PackedGroup]:
    """There is one for each coset of the normaliser."""
    keeping = normalizer(group, subgroup)
    count = min(group.order() // keeping.order(), most or group.order())
    if count > limits.SMALL_GROUP_ELEMENTS:
        message = f"This subgroup has more than the limit of {limits.SMALL_GROUP_ELEMENTS:,} conjugates to list."
        raise PermcalcError("limit_exceeded", message)
    if count == 1:
        return [subgroup]
    move = coset_mover(group.tree_of(keeping).levels)
    first = move(group.labels.identity, group.labels.identity)
    found, seen = [(first, group.generators_of(subgroup))], {first}
    for coset, generators in found:
        for by in group.few_generators:
            effort.spend(2 * group.degree)
            if len(found) < count and (image := move(coset, by)) not in seen:
                seen.add(image)
                found.append((image, [packed.conjugate(each, by) for each in generators]))
    return [group.generated_by(generators) for _, generators in found]


def normal_closure(group: PackedGroup, members: list[Permutation]) -> PackedGroup:
    found = closure.normal_closure(list(map(group.labels.pack, members)), group.few_generators, group.degree)
    return group.generated_by(found.generators())


def subgroup_conjugator(members: Iterable[Permutation], first: PackedGroup, second: PackedGroup) -> Permutation | None:
    """Return the first of some members that relabels one subgroup as another of the same order."""
    return next((by for by in members if all(each.conjugate(by) in second for each in first.given)), None)


def one_between(group: PackedGroup, subgroup: PackedGroup) -> PackedGroup | None:
    """Return a subgroup that lies strictly between a small group and one of its own, if there is one."""
    own = subgroup.few_permutations()
    larger = (PackedGroup([*own, each]) for each in group.elements if each not in subgroup)
    return next((each for each in larger if each.order() < group.order()), None)


def cyclic_of_order(members: Iterable[Permutation], order: int) -> list[Permutation]:
    """Return a generator of each cyclic subgroup of some order: the first among the members."""
    found: list[Permutation] = []
    taken: set[Permutation] = set()
    for member in members:
        if member not in taken and member.order() == order:
            taken.update(member**k for k in coprime_to(order))
            found.append(member)
    return found
