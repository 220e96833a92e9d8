"""A group's elements by kind, each with its cycles on some objects: the rows of Burnside's table."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from permcalc import limits
from permcalc.algebra.catalog.construction import Construction, Polygon
from permcalc.algebra.catalog.solids import Solid
from permcalc.algebra.counting.objects import Objects
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import Permutation, from_cycles, from_map
from permcalc.algebra.structure import partitions
from permcalc.algebra.structure.partitions import CycleType
from permcalc.errors import PermcalcError

_FROM_CYCLE_TYPE = ("points", "k-subsets", "subsets", "ordered pairs")
_TURNS = {2: "half turn", 3: "third turn", 4: "quarter turn", 5: "fifth turn"}


@dataclass(frozen=True)
class Kind:
    count: int
    cycles: CycleType  # on the objects
    words: str  # for one of them, with {s} where a plural takes an s

    @property
    def description(self) -> str:
        if self.words == "the identity":
            return self.words
        return f"{self.count:,} {self.words.format(s='' if self.count == 1 else 's')}"


def kinds_of(group: PackedGroup, whole: Construction | None, objects: Objects) -> list[Kind]:
    """`whole` is the named group that this one lies in, whose shape gives the words."""
    shape = whole.shape if whole else None
    is_whole = whole is not None and group.given == whole.generators
    if is_whole and isinstance(shape, Polygon) and group.degree == shape.corners > 2:
        return polygon_kinds(shape, objects)
    solid = shape if isinstance(shape, Solid) else None
    index = group.giant_index()
    if index and not solid and (objects.kind in _FROM_CYCLE_TYPE or index == 1):
        return _giant_kinds(group, index, objects)
    tally: Counter[tuple[CycleType, str]] = Counter()
    induced: dict[CycleType, CycleType] = {}
    for members in group.conjugacy_classes:
        parts = partitions.cycle_type(packed.cycle_lengths(members.packed[0]))
        if objects.kind == "conjugation" and len(members) == 1:
            cycles: CycleType = ((1, len(objects.members)),)  # A central element moves nothing.
        elif objects.kind not in _FROM_CYCLE_TYPE:
            cycles = _cycles(members[0], objects)
        elif parts in induced:
            cycles = induced[parts]
        else:
            cycles = induced[parts] = _induced(parts, objects)
        tally[cycles, _solid_words(solid, members[0]) if solid else _cycle_words(parts)] += len(members)
    return [Kind(count, cycles, words) for (cycles, words), count in tally.items()]


def _giant_kinds(group: PackedGroup, index: int, objects: Objects) -> list[Kind]:
    if group.degree > limits.PARTITION_DEGREE:
        message = f"Sₙ and Aₙ are counted from partitions up to the limit of n = {limits.PARTITION_DEGREE}."
        raise PermcalcError("limit_exceeded", message)
    found = []
    for parts, size in partitions.cycle_types(group.degree, index):
        if objects.kind in _FROM_CYCLE_TYPE:
            cycles = _induced(parts, objects)
        else:
            cycles = _cycles(partitions.with_cycle_type(parts, group.labels.points), objects)
        found.append(Kind(size, cycles, _cycle_words(parts)))
    return found


def polygon_kinds(polygon: Polygon, objects: Objects) -> list[Kind]:
    """Return the turns of each order, then the reflections. No element is packed, so the polygon may be large."""
    n = polygon.corners
    turn = from_cycles(range(1, n + 1))
    orders = Counter(n // math.gcd(step, n) for step in range(n))
    found = []
    for order, count in sorted(orders.items()):
        angle = f"turn{{s}} of order {order}" if order > 4 else f"{_TURNS.get(order)}{{s}}"
        found.append(Kind(count, _cycles(turn ** (n // order), objects), angle if order > 1 else "the identity"))
    if polygon.has_flips:
        axes = ["a vertex and an edge"] if n % 2 else ["two vertices", "two edges"]
        for shift, axis in enumerate(axes):
            flip = from_map({at + 1: (shift - at) % n + 1 for at in range(n)})
            found.append(Kind(n // len(axes), _cycles(flip, objects), f"reflection{{s}} in an axis through {axis}"))
    return found


def _cycles(element: Permutation, objects: Objects) -> CycleType:
    return partitions.cycle_type(packed.cycle_lengths(objects.images(element)))


def _cycle_words(parts: CycleType) -> str:
    lengths = [str(length) for length, count in reversed(parts) if length > 1 for _ in range(count)]
    return f"element{{s}} of cycle type {', '.join(lengths)}" if lengths else "the identity"


def _solid_words(solid: Solid, element: Permutation) -> str:
    order = element.order()
    parts: dict[str, list[tuple[int, ...]]] = {
        "vertex": [(each,) for each in solid.vertices],
        "edge": solid.edges,
        "face": solid.faces,
    }
    kept = {name: sum(set(map(element, each)) == set(each) for each in found) for name, found in parts.items()}
    if order == 1:
        return "the identity"
    if solid.is_rotation(lambda vertex: int(element(vertex))):
        axis = "–".join(name for name, count in kept.items() if count)
        return f"{_TURNS[order]}{{s}} about {'an' if axis == 'edge' else 'a'} {axis} axis"
    if order > 2:
        return f"rotary reflection{{s}} of order {order}"
    if not any(kept.values()):
        return "reflection{s} in the centre"
    return f"reflection{{s}} in a plane through {kept['vertex'] or 'no'} vertices"


def _induced(parts: CycleType, objects: Objects) -> CycleType:
    """Return the cycle type on objects made of points, from that on the points that the group moves."""
    if unmoved := len(objects.points) - sum(length * count for length, count in parts):
        parts = tuple(sorted((Counter(dict(parts)) + Counter({1: unmoved})).items()))
    if objects.kind == "points":
        return parts
    is_ordered = objects.kind == "ordered pairs"
    found = _on_pairs(parts, is_ordered) if is_ordered or objects.size == 2 else _on_subsets(parts, objects)
    return tuple(sorted(each for each in found.items() if each[1]))


def _on_pairs(parts: CycleType, is_ordered: bool) -> dict[int, int]:
    found: dict[int, int] = {}
    ways = 2 if is_ordered else 1
    for at, (length, count) in enumerate(parts):
        within = length - 1 if is_ordered else (length - 1) // 2
        found[length] = found.get(length, 0) + count * within + ways * length * count * (count - 1) // 2
        if length % 2 == 0 and not is_ordered:
            found[length // 2] = found.get(length // 2, 0) + count
        for other, others in parts[:at]:
            shared = math.gcd(length, other)
            both = length * other // shared
            found[both] = found.get(both, 0) + ways * shared * count * others
    return found


def _on_subsets(parts: CycleType, objects: Objects) -> dict[int, int]:
    """A power fixes the unions of its cycles. Those that no lower power fixes lie in cycles of that length."""
    found: dict[int, int] = {}
    size = min(objects.size, len(objects.points) - objects.size)
    for power in sorted(_periods(length for length, _ in parts)):
        cycles = [(length // math.gcd(length, power), count * math.gcd(length, power)) for length, count in parts]
        fixed = 2 ** sum(count for _, count in cycles) if objects.kind == "subsets" else _unions(cycles, size)
        found[power] = (fixed - sum(length * count for length, count in found.items() if power % length == 0)) // power
    return found


def _periods(lengths: Iterable[int]) -> set[int]:
    """Return the divisors of the lengths' least common multiple."""
    found = {1}
    for length in lengths:
        found = {math.lcm(each, divisor) for each in found for divisor in range(1, length + 1) if length % divisor == 0}
    return found


def _unions(cycles: list[tuple[int, int]], size: int) -> int:
    """Count the unions of cycles that have `size` points."""
    ways = [1] + [0] * size
    for length, count in cycles:
        for total in range(size, length - 1, -1):
            ways[total] += sum(
                math.comb(count, used) * ways[total - used * length] for used in range(1, total // length + 1)
            )
    return ways[size] if size >= 0 else 0
