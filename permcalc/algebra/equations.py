"""Solutions in Sₙ of xᵏ = a and x a x⁻¹ = b, counted by formula and built from the cycles."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import TypeVar

from permcalc.algebra.permutation import Compose, Permutation, cycle_product, unchecked

Cycle = tuple[int, ...]
Piece = TypeVar("Piece")


@dataclass(frozen=True)
class Solutions:
    count: int
    items: Iterator[Permutation]
    reason: str | None = None  # why there is none


def all_cycles(a: Permutation, points: Sequence[int]) -> list[Cycle]:
    """Return the cycles on these points, fixed points included, longest first."""
    fixed = [(point,) for point in points if a(point) == point]
    return [*sorted(a.cycles(), key=len, reverse=True), *fixed]


def centraliser_order(lengths: Counter[int]) -> int:
    """Cycles of one length can be reordered, and each can be turned."""
    return math.prod(length**count * math.factorial(count) for length, count in lengths.items())


def roots(a: Permutation, k: int, points: Sequence[int]) -> Solutions:
    """Solve xᵏ = a among the permutations of `points`.

    The k-th power splits a cycle of length N into gcd(N, k) equal cycles. So a root weaves a's
    cycles of length L together in bundles of any size g with gcd(gL, k) = g.

    >>> solutions = roots(Permutation("(12)(34)"), 2, range(1, 5))
    >>> solutions.count, list(solutions.items)
    (2, [Permutation('(1324)'), Permutation('(1423)')])
    """
    cycles = all_cycles(a, points)
    lengths = Counter(map(len, cycles))
    sizes = {
        length: [size for size in range(1, count + 1) if math.gcd(size * length, k) == size]
        for length, count in lengths.items()
    }
    ways = {length: _ways_to_bundle(count, length, sizes[length]) for length, count in lengths.items()}
    for length, count in lengths.items():
        if not ways[length][count]:
            return Solutions(0, iter(()), _why_no_root(length, count, k))

    def bundles(rest: list[Cycle]) -> Iterator[tuple[list[int], list[Cycle]]]:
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
    return Solutions(count, map(cycle_product, _all_choices(cycles, bundles)))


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


def _weave(bundle: list[Cycle], turns: list[int], k: int) -> list[int]:
    """Return the one long cycle in which k steps follow each cycle of the bundle."""
    total = len(bundle) * len(bundle[0])
    stride = k % total
    woven = [0] * total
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
        return f"a has an odd number of {length}-cycles ({count}), but this power makes them in pairs."
    groups = f"{least:,}" if least < 10**12 else "more than that"
    return f"The number of {length}-cycles in a is {count}, but this power makes them in sets of {groups}."


def conjugators(a: Permutation, b: Permutation, points: Sequence[int], compose: Compose = "rtl") -> Solutions:
    """Solve x a x⁻¹ = b among the permutations of `points`: x lays a's cycles over b's.

    >>> list(conjugators(Permutation("(12)"), Permutation("(23)"), range(1, 4)).items)
    [Permutation('(123)'), Permutation('(13)')]
    """
    lengths, wanted = Counter(a.cycle_type()), Counter(b.cycle_type())
    if lengths != wanted:
        length = min(length for length in lengths + wanted if lengths[length] != wanted[length])
        reason = (
            "Conjugates have the same cycle type, but the number of "
            f"{length}-cycles is {lengths[length]} in a and {wanted[length]} in b."
        )
        return Solutions(0, iter(()), reason)
    # Read left to right, the product x a x⁻¹ is a relabelled by the inverse of x.
    source, target = (a, b) if compose == "rtl" else (b, a)
    sources = all_cycles(source, points)

    def landings(rest: list[Cycle]) -> Iterator[tuple[Cycle, list[Cycle]]]:
        for index, cycle in enumerate(rest):
            if len(cycle) != len(rest[0]):
                break
            left = rest[:index] + rest[index + 1 :]
            for turn in range(len(cycle)):
                yield cycle[turn:] + cycle[:turn], left

    def overlay(targets: list[Cycle]) -> Permutation:
        pairs = (pair for each in zip(sources, targets, strict=True) for pair in zip(*each, strict=True))
        return unchecked({point: image for point, image in pairs if point != image})

    count = centraliser_order(Counter(map(len, sources)))
    return Solutions(count, map(overlay, _all_choices(all_cycles(target, points), landings)))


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
