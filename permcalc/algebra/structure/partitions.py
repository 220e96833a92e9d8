"""The symmetric and alternating groups, from cycle types alone."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from permcalc.algebra.permutation import Permutation, cycle_product
from permcalc.algebra.points import Point
from permcalc.algebra.primes import factorise

CycleType = tuple[tuple[int, int], ...]  # each length with how many cycles have it, shortest first


def cycle_type(lengths: Sequence[int]) -> CycleType:
    return tuple((length, len(list(run))) for length, run in groupby(sorted(lengths)))


def cycle_types(degree: int, index: int) -> Iterator[tuple[CycleType, int]]:
    """Yield each cycle type in Sₙ, or for index 2 in Aₙ, with how many elements have it.

    >>> list(cycle_types(3, 1))
    [(((1, 3),), 1), (((1, 1), (2, 1)), 3), (((3, 1),), 2)]
    """

    def extend(left: int, longest: int, parts: CycleType, centralizer: int) -> Iterator[tuple[CycleType, int]]:
        yield ((1, left), *parts) if left else parts, total // (centralizer * math.factorial(left))
        for length in range(2, min(left, longest) + 1):
            factor = 1
            for count in range(1, left // length + 1):
                factor *= length * count
                yield from extend(left - length * count, length - 1, ((length, count), *parts), centralizer * factor)

    total = math.factorial(degree)
    for parts, size in extend(degree, degree, (), 1):
        if index == 1 or (degree - sum(count for _, count in parts)) % 2 == 0:
            yield parts, size


def cycle_count(degree: int, length: int) -> int:
    """Return how many cycles of some length, from 2, there are in Sₙ."""
    return math.perm(degree, length) // length


def class_sizes(degree: int, index: int) -> list[int]:
    sizes = []
    for parts, size in cycle_types(degree, index):
        sizes += [size // 2] * 2 if index == 2 and _splits(parts) else [size]
    return sorted(sizes)


def _splits(parts: CycleType) -> bool:
    """In Aₙ a class splits in two just where its cycles have odd lengths, all different."""
    return all(length % 2 and count == 1 for length, count in parts)


def classes(points: Sequence[Point], index: int) -> Iterator[tuple[Permutation, int]]:
    """Yield a member and the size of each class. An odd relabelling takes one half of a split class to the other."""
    for parts, size in cycle_types(len(points), index):
        member = with_cycle_type(parts, points)
        if index == 2 and _splits(parts):
            yield from ((each, size // 2) for each in (member, member.conjugate(Permutation.cycle(*points[:2]))))
        else:
            yield member, size


def with_cycle_type(parts: CycleType, points: Sequence[Point]) -> Permutation:
    unused = iter(points)
    lengths = [length for length, count in reversed(parts) for _ in range(count)]
    return cycle_product([[next(unused) for _ in range(length)] for length in lengths])


def centralizer(element: Permutation, points: Sequence[Point]) -> tuple[list[Permutation], int]:
    """Return the generators and order of the centraliser in Sₙ: turn a cycle, or permute the cycles of one length."""
    cycles = [*element.cycles(), *((point,) for point in points if element(point) == point)]
    generators, order = [], 1
    for length, run in groupby(sorted(cycles, key=len), key=len):
        peers = list(run)
        order *= length ** len(peers) * math.factorial(len(peers))
        generators.append(cycle_product([list(peers[0])]))
        for moved in (peers[:2], peers):
            generators.append(cycle_product([list(column) for column in zip(*moved, strict=True)]))
    return [each for each in dict.fromkeys(generators) if each.moved()], order


def cyclic_normalizer(element: Permutation, points: Sequence[Point]) -> tuple[list[Permutation], int]:
    """Do the same for the normaliser of the element's powers. In Sₙ, it is conjugate to each that generates them."""
    generators, size = centralizer(element, points)
    order = element.order()
    for prime, exponent in factorise(order).items():
        part, reached = prime**exponent, {1}
        # These powers leave the element's parts for the other primes alone.
        for power in range(1, order + 1, order // part):
            if power % prime and power % part not in reached:
                images = {x: cycle[at * power % len(cycle)] for cycle in element.cycles() for at, x in enumerate(cycle)}
                generators.append(Permutation(images))
                reached = {each * pow(power, times, part) % part for each in reached for times in range(part)}
        size *= len(reached)
    return generators, size


def even_part(generators: Sequence[Permutation]) -> list[Permutation]:
    """Return generators of the even permutations in a group, by Schreier's lemma."""
    odd = next((each for each in generators if each.sign() < 0), None)
    if odd is None:
        return list(generators)
    pairs = (
        (each, each.conjugate(odd)) if each.sign() > 0 else (odd.inverse() * each, each * odd) for each in generators
    )
    return [each for each in dict.fromkeys(each for pair in pairs for each in pair) if each.moved()]


def least_points(order: int, is_even: bool) -> int:
    """Return how few points a permutation of some order can move. An even one needs a second cycle of even length.

    >>> least_points(12, is_even=False), least_points(12, is_even=True)
    (7, 9)
    """
    points = sum(p**k for p, k in factorise(order).items()) or 1
    return points + 2 if is_even and order % 2 == 0 else points
