"""Permutations of 0..n-1 as bytes, where one `translate` call is a whole product.

`p.translate(table(q))` applies p, then q. A table is the same bytes padded to 256.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence

from permcalc.algebra.permutation import Permutation, unchecked

ALL = bytes(range(256))


def table(element: bytes) -> bytes:
    return element + ALL[len(element) :]


def inverse_table(element: bytes) -> bytes:
    return bytes.maketrans(element, ALL[: len(element)])


def inverse(element: bytes) -> bytes:
    return inverse_table(element)[: len(element)]


def conjugate(element: bytes, by: bytes) -> bytes:
    """Return the element with its points relabelled."""
    return bytes.maketrans(by, element.translate(table(by)))[: len(element)]


def commutator(x: bytes, y: bytes) -> bytes:
    return inverse(x).translate(table(conjugate(x, y)))


def commute(x: bytes, y: bytes) -> bool:
    return x.translate(table(y)) == y.translate(table(x))


def orbits(generators: Sequence[bytes], degree: int) -> list[list[int]]:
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


def stirred(generators: Sequence[bytes]) -> Iterator[bytes]:
    """Yield well-mixed elements by product replacement. The seed is fixed, so every run is the same."""
    draw = random.Random(152).random
    pool = [table(generators[index % len(generators)]) for index in range(max(len(generators), 5))]
    running = ALL[: len(generators[0])]
    while True:
        for index in range(len(pool)):
            pool[index] = pool[index].translate(pool[index - 1 - int(draw() * (len(pool) - 1))])
            running = running.translate(pool[index])
            yield running


class Labels:
    """Translates between up to 256 points of any size and their places 0..n-1."""

    def __init__(self, points: Iterable[int]) -> None:
        self.points = sorted(points)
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
