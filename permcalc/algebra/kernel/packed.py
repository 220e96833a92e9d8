"""Permutations of 0..n-1 as bytes, where one `translate` call is a whole product.

`p.translate(table(q))` applies p, then q. A table is the same bytes padded to 256.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from permcalc.algebra.compose import Compose, right_acts_first
from permcalc.algebra.permutation import Permutation, unchecked
from permcalc.algebra.points import Point, in_order

ALL = bytes(range(256))
SINGLE = [bytes([point]) for point in ALL]
Thing = TypeVar("Thing", bound=Hashable)
Mover = TypeVar("Mover")
Times = Callable[[bytes, bytes], bytes]


def table(element: bytes) -> bytes:
    return element + ALL[len(element) :]


def inverse_table(element: bytes) -> bytes:
    return bytes.maketrans(element, ALL[: len(element)])


def inverse(element: bytes) -> bytes:
    return inverse_table(element)[: len(element)]


def multiplier(compose: Compose) -> Times:
    """Return the function that multiplies two elements as written."""
    if right_acts_first(compose):
        return lambda x, y: y.translate(table(x))
    return lambda x, y: x.translate(table(y))


def power(element: bytes, exponent: int) -> bytes:
    result, square = ALL[: len(element)], table(element)
    while exponent:
        if exponent & 1:
            result = result.translate(square)
        square, exponent = square.translate(square), exponent >> 1
    return result


def cycle_lengths(images: Sequence[int]) -> list[int]:
    """Return the length of every cycle, fixed points included."""
    lengths, unseen = [], [True] * len(images)
    for start, point in enumerate(images):
        if unseen[start]:
            length = 1
            while point != start:
                unseen[point], point, length = False, images[point], length + 1
            lengths.append(length)
    return lengths


def order(element: bytes) -> int:
    return math.lcm(*cycle_lengths(element))


def is_odd(element: bytes) -> bool:
    return (len(element) - len(cycle_lengths(element))) % 2 == 1


def conjugate(element: bytes, by: bytes) -> bytes:
    """Return the element with its points relabelled."""
    return bytes.maketrans(by, element.translate(table(by)))[: len(element)]


def commutator(x: bytes, y: bytes) -> bytes:
    return inverse(x).translate(table(conjugate(x, y)))


def commute(x: bytes, y: bytes) -> bool:
    return x.translate(table(y)) == y.translate(table(x))


def orbit(
    seed: Thing, generators: Sequence[Mover], action: Callable[[Thing, Mover], Thing], most: int | None = None
) -> list[Thing]:
    """Return all that the generators make of `seed`, or at least `most` of it: points, sets or elements, say."""
    found, seen = [seed], {seed}
    for member in islice(found, most):
        for generator in generators:
            if (image := action(member, generator)) not in seen:
                seen.add(image)
                found.append(image)
    return found


def orbits_under(maps: Sequence[Sequence[int]], seeds: Iterable[int]) -> list[list[int]]:
    """Return the orbits of some numbers, of any size, under maps that are lists of images."""
    found = []
    seen: set[int] = set()
    for seed in seeds:
        if seed not in seen:
            found.append(orbit(seed, maps, lambda x, images: images[x]))
            seen.update(found[-1])
    return found


def orbits(generators: Sequence[bytes], degree: int) -> list[list[int]]:
    """Return the orbits on points. A whole frontier moves in one call, which `orbit` cannot do."""
    tables = list(map(table, generators))
    unseen = set(range(degree))
    found = []
    while unseen:
        orbit = [min(unseen)]
        unseen.remove(orbit[0])
        frontier = bytes(orbit)
        while frontier and unseen:
            fresh = unseen.intersection(b"".join(map(frontier.translate, tables)))
            unseen -= fresh
            frontier = bytes(fresh)
            orbit += fresh
        found.append(sorted(orbit))
    return found


def random_elements(generators: Sequence[bytes]) -> Iterator[bytes]:
    """Yield elements of the group by product replacement. The seed is fixed, so every run is the same."""
    draw = random.Random(152).random
    pool = [table(generators[index % len(generators)]) for index in range(max(len(generators), 5))]
    running = ALL[: len(generators[0])]
    while True:
        for index in range(len(pool)):
            pool[index] = pool[index].translate(pool[index - 1 - int(draw() * (len(pool) - 1))])
            running = running.translate(pool[index])
            yield running


def well_mixed(generators: Sequence[bytes]) -> Iterator[bytes]:
    """Yield random elements that are nearly independent of each other, at a higher cost."""
    return islice(random_elements(generators), 200 + 20 * len(generators), None, 7)


class Labels:
    """Translates between up to 256 points of any size and their places 0..n-1."""

    def __init__(self, points: Iterable[Point]) -> None:
        self.points = in_order(points)
        self.place = {point: place for place, point in enumerate(self.points)}
        self.identity = ALL[: len(self.points)]

    def pack(self, permutation: Permutation) -> bytes:
        element = bytearray(self.identity)
        place = self.place
        for point, image in permutation.items():
            element[place[point]] = place[image]
        return bytes(element)

    def unpack(self, element: bytes) -> Permutation:
        points = self.points
        return unchecked({points[place]: points[image] for place, image in enumerate(element) if place != image})
