"""The Cayley graph of a small group, laid out as rings of its generator of highest order."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from itertools import combinations

from permcalc import limits
from permcalc.algebra.compose import Compose
from permcalc.algebra.group import Group
from permcalc.drawing.geometry import along_arrow, arrow, disc_radius, on_ring
from permcalc.drawing.picture import Caption, Picture, no_picture

_LONGEST_LABEL = 8
_MOST_LABELLED = 12
_BENDS = (0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3, 0.45, -0.45, 0.6, -0.6)
_MARGIN = 24
Edge = tuple[int, int]


def cayley_graph(group: Group, compose: Compose) -> Picture:
    """Draw an arrow from each x to x times each generator."""
    generators = list(dict.fromkeys(each for each in group.generators if each.moved()))
    if not generators:
        raise no_picture("The trivial group's Cayley graph is a single point.")
    if group.order() > limits.GRAPH_ELEMENTS or len(generators) > limits.GRAPH_GENERATORS:
        raise no_picture(
            f"A Cayley graph is drawn for up to {limits.GRAPH_ELEMENTS} elements "
            f"and {limits.GRAPH_GENERATORS} generators."
        )
    table = group.cayley_table(compose=compose)
    columns = map(table.elements.index, generators)
    moves = [[row[column] for row in table.indices] for column in columns]
    names = list(map(str, table.elements))
    numbered = max(map(len, names)) > _LONGEST_LABEL or len(names) > _MOST_LABELLED
    labels = [str(index) for index in range(len(names))] if numbered else names
    disc = disc_radius(max(map(len, labels)))
    places = _layout(moves, disc)

    corner = complex(min(place.real for place in places), min(place.imag for place in places))
    places = [place - corner + (disc + _MARGIN) * (1 + 1j) for place in places]
    spoken = (
        f"Times {each}: " + ", ".join(f"{labels[x]} → {labels[y]}" for x, y in enumerate(move))
        for each, move in zip(generators, moves, strict=True)
    )
    picture = Picture("The Cayley graph", ". ".join(spoken))
    for place, label in zip(places, labels, strict=True):
        picture.add_disc(place, disc, label)
    for colour, move in enumerate(moves):
        for x, y in enumerate(move):
            both_ways = move[y] == x
            if x < y or not both_ways:
                # Bend where another generator joins the same two elements, and around other elements.
                shared = sum(other[x] == y or other[y] == x for other in moves[:colour])
                bends = (bend + 0.25 * shared for bend in _BENDS)
                bend = next((bend for bend in bends if _is_clear(places, x, y, bend, disc)), None)
                if bend is None:
                    raise no_picture("This Cayley graph is too tangled to draw legibly. Fewer generators may help.")
                picture.strokes.append(arrow(places[x], places[y], disc + 2, colour, bend, not both_ways))

    picture.width = math.ceil(max(place.real for place in places) + disc + _MARGIN)
    picture.height = math.ceil(max(place.imag for place in places) + disc + _MARGIN)
    for colour, each in enumerate(generators):
        start = complex(_MARGIN, picture.height + 10)
        label = f"x to x*{each}" if len(str(each)) < 40 else f"x to x*(generator {colour + 1})"
        picture.strokes.append(arrow(start, start + 40, 0, colour, head=each.order() > 2))
        picture.captions.append(Caption(_MARGIN + 50, start.imag, label, "start"))
        picture.width = max(picture.width, _MARGIN + 60 + 9 * len(label))
        picture.height += 24
    if numbered:
        picture.captions.append(Caption(_MARGIN, picture.height + 10, "Numbered as in the element list.", "start"))
        picture.width, picture.height = max(picture.width, 320), picture.height + 24
    return picture


def _is_clear(places: list[complex], x: int, y: int, bend: float, disc: int) -> bool:
    path = [along_arrow(places[x], places[y], bend, step / 30) for step in range(1, 30)]
    others = (place for index, place in enumerate(places) if index not in (x, y))
    return all(abs(spot - place) > disc + 5 for place in others for spot in path)


def _layout(moves: list[list[int]], disc: int) -> list[complex]:
    edges = sorted({(min(x, y), max(x, y)) for move in moves for x, y in enumerate(move)})
    rings = max(map(_rings, moves), key=lambda found: len(found[0]))
    candidates = [_improve(slots, rings, edges, disc) for slots in _arrangements(len(rings), len(rings[0]), disc)]
    return min(candidates, key=lambda places: _clutter(places, edges, disc))


def _rings(move: list[int]) -> list[list[int]]:
    rings: list[list[int]] = []
    for start in range(len(move)):
        if not any(start in ring for ring in rings):
            rings.append([start])
            while move[rings[-1][-1]] != start:
                rings[-1].append(move[rings[-1][-1]])
    return rings


def _arrangements(count: int, length: int, disc: int) -> Iterator[list[list[complex]]]:
    """Yield places for `count` rings of `length`: one inside another, in a circle, and around a hub."""
    gap = 2 * disc + 44
    radius = gap / 2 / math.sin(math.pi / length)

    def ring(centre: complex, size: float, facing: float = 0) -> list[complex]:
        return [centre + on_ring(index + facing * length, length, size) for index in range(length)]

    def circle(rings: int, distance: float, facing: float) -> list[list[complex]]:
        return [ring(on_ring(index, rings, distance), radius, index / rings + facing) for index in range(rings)]

    if count == 1 or (length > 2 and count <= 4):
        spacing = max(gap, (disc + 12 + radius) / math.cos(math.pi / length) - radius) if count > 1 else 0
        yield [ring(0, radius + index * spacing) for index in range(count)]
    for facing in (0.5, 0.5 + 0.5 / length):
        if count > 1:
            yield circle(count, (radius + gap * 0.6) / math.sin(math.pi / count), facing)
        if count > 3:
            distance = max(2 * radius + gap, (radius + gap * 0.6) / math.sin(math.pi / (count - 1)))
            yield [ring(0, radius), *circle(count - 1, distance, facing)]
        if count > 4 and length > 2:
            distance = max(2 * radius + gap, (radius + gap * 0.6) / math.sin(math.pi / (count - 2)))
            outer = (distance + radius + disc + 12) / math.cos(math.pi / length)
            yield [ring(0, radius), *circle(count - 2, distance, facing), ring(0, outer)]


def _improve(slots: list[list[complex]], rings: list[list[int]], edges: list[Edge], disc: int) -> list[complex]:
    """Swap, turn and flip the rings to shorten the edges. The seed is fixed, so a group always looks the same."""
    rng = random.Random(152)

    def placed(order: list[list[int]]) -> list[complex]:
        where = {x: place for ring, slot in zip(order, slots, strict=True) for x, place in zip(ring, slot, strict=True)}
        return [where[x] for x in range(len(where))]

    def stretch(order: list[list[int]]) -> float:
        places = placed(order)
        return sum(abs(places[x] - places[y]) ** 2 for x, y in edges)

    finishes = []
    for _ in range(6):
        best = rng.sample(rings, len(rings))
        least = stretch(best)
        for _ in range(60 * len(rings)):
            trial = best.copy()
            i, j = rng.randrange(len(rings)), rng.randrange(len(rings))
            trial[i], trial[j] = trial[j], trial[i]
            for index in {i, j}:
                turn = rng.randrange(len(trial[index]))
                trial[index] = (trial[index][turn:] + trial[index][:turn])[:: rng.choice((1, -1))]
            if (length := stretch(trial)) < least:
                best, least = trial, length
        finishes.append(placed(best))
    return min(finishes, key=lambda places: _clutter(places, edges, disc))


def _clutter(places: list[complex], edges: list[Edge], disc: int) -> int:
    """Count crossings, and much more heavily the edges that run through another element."""

    def side(x: int, y: int, z: int) -> float:
        return ((places[z] - places[x]) / (places[y] - places[x])).imag

    crossings = sum(
        side(a, b, c) * side(a, b, d) < -1e-9 and side(c, d, a) * side(c, d, b) < -1e-9
        for (a, b), (c, d) in combinations(edges, 2)
    )
    hits = 0
    for x, y in edges:
        along = places[y] - places[x]
        for z, place in enumerate(places):
            relative = (place - places[x]) / along
            hits += z not in (x, y) and 0 < relative.real < 1 and abs(relative.imag * along) < disc + 3
    return crossings + 10 * hits
