"""Places a Cayley graph's elements, as rings of its generator of highest order."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations

from permcalc.drawing.geometry import on_ring

Edge = tuple[int, int]
Slots = list[list[complex]]


def layout(moves: list[list[int]], disc: int) -> list[complex]:
    """Return a place for each element, given where each generator takes it."""
    edges = sorted({(min(x, y), max(x, y)) for move in moves for x, y in enumerate(move)})
    rings = max(map(_rings, moves), key=lambda found: len(found[0]))
    ring_of = {x: index for index, ring in enumerate(rings) for x in ring}
    across: list[list[int]] = [[] for _ in ring_of]
    for x, y in edges:
        if ring_of[x] != ring_of[y]:
            across[x].append(y)
            across[y].append(x)
    # Each ring is placed after one that it is joined to.
    order = [0]
    for index in order:
        order += dict.fromkeys(ring_of[y] for x in rings[index] for y in across[x] if ring_of[y] not in order)
    rings = [rings[index] for index in order]
    candidates = (_filled(slots, rings, across) for slots in _arrangements(len(rings), len(rings[0]), disc))
    best, least = [0j], math.inf
    for places in candidates:
        if (clutter := _clutter(places, edges, disc, least)) < least:
            best, least = places, clutter
    return best


def _rings(move: list[int]) -> list[list[int]]:
    rings: list[list[int]] = []
    for start in range(len(move)):
        if not any(start in ring for ring in rings):
            rings.append([start])
            while move[rings[-1][-1]] != start:
                rings[-1].append(move[rings[-1][-1]])
    return rings


def _arrangements(count: int, length: int, disc: int) -> Iterator[Slots]:
    """Yield places for `count` rings of `length`: one inside another, around a hub, in a circle, or interleaved."""
    gap = 2 * disc + 36
    radius = gap / 2 / math.sin(math.pi / length)

    def ring(centre: complex, size: float, facing: float = 0) -> list[complex]:
        return [centre + on_ring(index + facing * length, length, size) for index in range(length)]

    def circle(rings: int, distance: float, facing: float) -> Slots:
        return [ring(on_ring(index, rings, distance), radius, index / rings + facing) for index in range(rings)]

    if count == 1 or (length > 2 and count <= 4):
        spacing = max(gap, (disc + 12 + radius) / math.cos(math.pi / length) - radius) if count > 1 else 0
        yield [ring(0, radius + index * spacing) for index in range(count)]
    for facing in (0.5, 0.5 + 0.5 / length):
        if count > 4 and length > 2:
            distance = max(2 * radius + gap, (radius + gap * 0.6) / math.sin(math.pi / (count - 2)))
            outer = (distance + radius + disc + 12) / math.cos(math.pi / length)
            yield [ring(0, radius), *circle(count - 2, distance, facing), ring(0, outer)]
        if count > 3:
            distance = max(2 * radius + gap, (radius + gap * 0.6) / math.sin(math.pi / (count - 1)))
            yield [ring(0, radius), *circle(count - 1, distance, facing)]
        if count > 1:
            yield circle(count, (radius + gap * 0.6) / math.sin(math.pi / count), facing)
    if count == 2:
        size = 1.4 * gap / 2 / math.sin(math.pi / length / 2)
        yield [ring(0, size), ring(0, size, 0.5 / length)]


def _filled(slots: Slots, rings: list[list[int]], across: list[list[int]]) -> list[complex]:
    """Give each ring the free slot, turn and direction that keep it nearest its neighbours; then turn each again."""
    places: dict[int, complex] = {}

    def settle(ring: list[int], choices: list[int]) -> int:
        pulls = [(at, places[y]) for at, x in enumerate(ring) for y in across[x] if y in places]
        options = [
            (slot, spots[turn:] + spots[:turn])
            for slot in choices
            for spots in (slots[slot], slots[slot][::-1])
            for turn in range(len(ring))
        ]
        slot, spots = min(options, key=lambda option: round(sum([abs(option[1][at] - to) ** 2 for at, to in pulls])))
        places.update(zip(ring, spots, strict=True))
        return slot

    taken: list[int] = []
    for ring in rings:
        taken.append(settle(ring, [slot for slot in range(len(slots)) if slot not in taken]))
    for ring, slot in zip(rings[1:], taken[1:], strict=True):
        settle(ring, [slot])
    return [places[x] for x in range(len(places))]


def _clutter(places: list[complex], edges: list[Edge], disc: int, enough: float) -> int:
    """Count crossings, and much more heavily the edges that run through another element. Stop at `enough`."""
    total = 0
    sides = []
    for x, y in edges:
        start, along = places[x], places[y] - places[x]
        relative = [(place - start) / along for place in places]
        reach = (disc + 3) / abs(along)
        total += 10 * sum([-reach < each.imag < reach and 1e-9 < each.real < 1 - 1e-9 for each in relative])
        if total >= enough:
            return total
        sides.append((x, y, [each.imag for each in relative]))
    pairs = combinations(sides, 2)
    return total + sum([p[c] * p[d] < -1e-9 and q[a] * q[b] < -1e-9 for (a, b, p), (c, d, q) in pairs])
