"""Solutions in Sₙ of xᵏ = a and x a x⁻¹ = b, counted by formula and built from the cycles."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import Generic, TypeVar

from permcalc.algebra.compose import Compose, as_applied
from permcalc.algebra.points import Point

Cycle = tuple[Point, ...]
Piece = TypeVar("Piece")
Solution = TypeVar("Solution")


@dataclass(frozen=True)
class Solutions(Generic[Solution]):
    """Iterate over these to build them. Unlike `len`, `count` holds any number."""

    count: int
    _build: Callable[[], Iterator[Solution]] = field(default=lambda: iter(()), repr=False)
    reason: str | None = None  # why there is none

    def __iter__(self) -> Iterator[Solution]:
        return self._build()

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return self.count > 0


def centraliser_order(lengths: Counter[int]) -> int:
    """Cycles of one length can be reordered, and each can be turned."""
    return math.prod(length**count * math.factorial(count) for length, count in lengths.items())


def roots(cycles: list[Cycle], k: int, make: Callable[[list[list[Point]]], Solution]) -> Solutions[Solution]:
    """Solve xᵏ = a, given a's cycles longest first, fixed points included. `make` gets each root's cycles.

    The k-th power splits a cycle of length N into gcd(N, k) equal cycles. So a root weaves a's
    cycles of length L together in bundles of any size g with gcd(gL, k) = g.
    """
    lengths = Counter(map(len, cycles))
    sizes = {
        length: [size for size in range(1, count + 1) if math.gcd(size * length, k) == size]
        for length, count in lengths.items()
    }
    ways = {length: _ways_to_bundle(count, length, sizes[length]) for length, count in lengths.items()}
    for length, count in lengths.items():
        if not ways[length][count]:
            return Solutions(0, reason=_why_no_root(length, count, k))

    def bundles(rest: list[Cycle]) -> Iterator[tuple[list[Point], list[Cycle]]]:
        first, length = rest[0], len(rest[0])
        peers = [cycle for cycle in rest[1:] if len(cycle) == length]
        for size in sizes[length]:
            if size <= len(peers) + 1 and ways[length][len(peers) + 1 - size]:
                for others in permutations(peers, size - 1):
                    taken = set(others)
                    left = [cycle for cycle in rest[1:] if cycle not in taken] if taken else rest[1:]
                    for turns in product(range(length), repeat=size - 1):
                        yield _weave([first, *others], [0, *turns], k), left

    count = math.prod(each[-1] for each in ways.values())
    return Solutions(count, lambda: map(make, _all_choices(cycles, bundles)))


def _ways_to_bundle(count: int, length: int, sizes: list[int]) -> list[int]:
    """Return the number of roots of 0, 1, ..., `count` cycles of one length."""
    ways = [1]
    for total in range(1, count + 1):
        # The first cycle's bundle: its other members, in order, each turned to any start.
        found, choices, chosen = 0, 1, 1
        for size in sizes:
            if size > total:
                break
            choices *= math.perm(total - chosen, size - chosen) * length ** (size - chosen)
            chosen = size
            found += choices * ways[total - size]
        ways.append(found)
    return ways


def _weave(bundle: list[Cycle], turns: list[int], k: int) -> list[Point]:
    """Return the one long cycle in which k steps follow each cycle of the bundle."""
    total = len(bundle) * len(bundle[0])
    stride = k % total
    woven: list[Point] = [0] * total
    for start, (cycle, turn) in enumerate(zip(bundle, turns, strict=True)):
        for step, point in enumerate(cycle):
            woven[(start + (step + turn) * stride) % total] = point
    return woven


def _why_no_root(length: int, count: int, k: int) -> str:
    if k == 0:
        return "x⁰ is always I, and a is not."
    # Every bundle size is a multiple of the part of k made from the primes that divide the length.
    least = math.gcd(k, length ** k.bit_length())
    if least == 2:
        return (
            f"a has an odd number of {length}-cycles ({count}), but this power makes them in pairs. "
            "Squaring splits a cycle of even length in two, "
            "so a square has an even number of cycles of each even length."
        )
    groups = f"{least:,}" if least < 10**12 else "more than that"
    return (
        f"The number of {length}-cycles in a is {count}, but this power makes them in sets of {groups}. "
        "The k-th power splits a cycle of length N into gcd(N, k) cycles of equal length."
    )


def conjugators(
    a: list[Cycle], b: list[Cycle], compose: Compose, make: Callable[[dict[Point, Point]], Solution]
) -> Solutions[Solution]:
    """Solve x a x⁻¹ = b, given cycles as for `roots`: x lays a's cycles over b's. `make` gets each x's images."""
    lengths, wanted = (Counter(len(cycle) for cycle in each if len(cycle) > 1) for each in (a, b))
    if lengths != wanted:
        length = min(length for length in lengths + wanted if lengths[length] != wanted[length])
        reason = (
            "Conjugates have the same cycle type, but the number of "
            f"{length}-cycles is {lengths[length]} in a and {wanted[length]} in b."
        )
        return Solutions(0, reason=reason)
    # Read left to right, the product x a x⁻¹ is a relabelled by the inverse of x.
    targets, sources = as_applied((a, b), compose)

    def landings(rest: list[Cycle]) -> Iterator[tuple[Cycle, list[Cycle]]]:
        for index, cycle in enumerate(rest):
            if len(cycle) != len(rest[0]):
                break
            left = rest[:index] + rest[index + 1 :]
            for turn in range(len(cycle)):
                yield cycle[turn:] + cycle[:turn], left

    def overlay(landed: list[Cycle]) -> Solution:
        pairs = (pair for each in zip(sources, landed, strict=True) for pair in zip(*each, strict=True))
        return make({point: image for point, image in pairs if point != image})

    count = centraliser_order(Counter(map(len, sources)))
    return Solutions(count, lambda: map(overlay, _all_choices(targets, landings)))


def _all_choices(
    cycles: list[Cycle], options: Callable[[list[Cycle]], Iterator[tuple[Piece, list[Cycle]]]]
) -> Iterator[list[Piece]]:
    """Yield every way to use up the cycles. A stack, since recursion would be a thousand deep."""
    if not cycles:
        yield []
        return
    pieces: list[Piece] = []
    stack = [options(cycles)]
    while stack:
        if (option := next(stack[-1], None)) is None:
            stack.pop()
            continue
        piece, rest = option
        pieces[len(stack) - 1 :] = [piece]
        if rest:
            stack.append(options(rest))
        else:
            yield pieces.copy()
