"""Inputs, and slow, obvious mathematics to check the fast kind against."""

import itertools
import json
from pathlib import Path

from hypothesis import strategies as st

from permcalc import Permutation

# Cycles of the primes up to 53: a short text whose order is about 3.3e19.
PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)


def data(name):
    return json.loads((Path(__file__).parents[1] / "data" / f"{name}.json").read_text(encoding="utf-8"))


def from_images(images, first=1):
    return Permutation(dict(enumerate(images, first)))


def symmetric_group(n):
    return [from_images(images) for images in itertools.permutations(range(1, n + 1))]


def random_permutation(rng, degree):
    return from_images(rng.sample(range(1, degree + 1), degree))


def cycle(first, last):
    return "(" + " ".join(map(str, range(first, last + 1))) + ")"


def cycles_of_lengths(lengths):
    ends = list(itertools.accumulate(lengths))
    return "".join(cycle(end - length + 1, end) for length, end in zip(lengths, ends, strict=True))


def times(*factors, compose="rtl"):
    """Multiply by following every point through every factor."""
    images = {point: point for factor in factors for point in factor.moved()}
    for factor in reversed(factors) if compose == "rtl" else factors:
        images = {point: factor(image) for point, image in images.items()}
    return Permutation(images)


def closure(generators):
    found = {Permutation()}
    while more := {times(x, y) for x in found for y in generators} - found:
        found |= more
    return found


@st.composite
def permutations(draw):
    points = draw(st.sampled_from([st.integers(1, 9), st.integers(0, 30), st.integers(0, 999_999_999)]))
    moved = draw(st.lists(points, unique=True, max_size=12))
    return Permutation(dict(zip(moved, draw(st.permutations(moved)), strict=True)))


def slow_batch():
    """A request that would take many minutes, and never looks at the clock."""
    return {"items": [{"expr": "a" * 4_000, "a": cycle(1, 2_000)}] * 250}


def keeping_blocks(rng, size, count):
    blocks = rng.sample(range(count), count)
    return from_images([block * size + place + 1 for block in blocks for place in rng.sample(range(size), size)])


def keeping_orbits(rng, sizes):
    starts = [sum(sizes[:index]) for index in range(len(sizes))]
    return from_images(
        [start + place + 1 for start, n in zip(starts, sizes, strict=True) for place in rng.sample(range(n), n)]
    )
