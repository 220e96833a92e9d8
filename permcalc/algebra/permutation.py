"""The immutable permutation, and products in either composition order."""

from __future__ import annotations

import math
from bisect import bisect, insort
from collections.abc import Collection, ItemsView, Iterable, Iterator, KeysView, Mapping, Sequence
from itertools import pairwise
from typing import Any, NoReturn

from permcalc import limits
from permcalc.algebra import equations
from permcalc.algebra.compose import Compose, as_applied, right_acts_first
from permcalc.algebra.equations import Solutions
from permcalc.errors import PermcalcError


class Permutation:
    """A rearrangement of finitely many whole numbers. It has no degree: it fixes every other point.

    >>> a = Permutation("(1236)(45)")
    >>> a * Permutation({1: 2, 2: 1}), a(6), a.order()
    (Permutation('(136)(45)'), 1, 4)
    """

    __slots__ = ("_images",)
    _images: dict[int, int]

    def __init__(self, source: Mapping[int, int] | Permutation | str = "I") -> None:
        if isinstance(source, str | Permutation):
            images = as_permutation(source)._images
        elif isinstance(source, Mapping):
            _check_points([*source, *source.values()])
            if source.keys() != set(source.values()):
                raise PermcalcError("not_a_permutation", "The images must be a rearrangement of the points.")
            images = {point: image for point, image in source.items() if point != image}
        else:
            raise TypeError("A Permutation is made from text, or from a mapping of points to images.")
        _store(self, images)

    @staticmethod
    def cycle(*points: int) -> Permutation:
        """Return the cycle that sends each point to the next, and the last to the first."""
        _check_points(points)
        if len(set(points)) != len(points):
            raise PermcalcError("repeated_point", "A point appears twice in this cycle.")
        return cycle_product([list(points)] if points else [])

    def __call__(self, point: int | str) -> int:
        if type(point) is not int:
            point = as_point(point)
        return self._images.get(point, point)

    def items(self) -> ItemsView[int, int]:
        """Return each moved point with its image."""
        return self._images.items()

    def moved(self) -> KeysView[int]:
        return self._images.keys()

    def __mul__(self, first: Permutation) -> Permutation:
        """Return the product that applies `first`, then this permutation."""
        if not isinstance(first, Permutation):
            return NotImplemented
        then = self._images.get
        images = self._images.copy()
        for point, middle in first._images.items():
            if (image := then(middle, middle)) != point:
                images[point] = image
            else:
                del images[point]
        return unchecked(images)

    def inverse(self) -> Permutation:
        return unchecked({image: point for point, image in self._images.items()})

    def __pow__(self, exponent: int) -> Permutation:
        """Turn each cycle by the exponent, so that the cost does not grow with it.

        >>> Permutation("(1234)") ** (10**100 + 3)
        Permutation('(1432)')
        """
        if not hasattr(exponent, "__index__"):
            raise TypeError("An exponent is a whole number. To relabel the points, use conjugate().")
        cycles = self._cycles()
        turns = {length: exponent % length for length in set(map(len, cycles))}
        images: dict[int, int] = {}
        for cycle in cycles:
            if turn := turns[len(cycle)]:
                images.update(zip(cycle, cycle[turn:] + cycle[:turn], strict=True))
        return unchecked(images)

    def conjugate(self, by: Permutation | str) -> Permutation:
        """Return by * self * by⁻¹: the same cycles, under the labels that `by` gives the points.

        >>> Permutation("(134)").conjugate(Permutation("(12)"))
        Permutation('(234)')
        """
        label = as_permutation(by)._images.get
        return unchecked({label(point, point): label(image, image) for point, image in self.items()})

    def powers(self) -> Iterator[Permutation]:
        """Yield this permutation, its square, and so on, ending with the identity."""
        power = self
        while power._images:
            yield power
            power = self * power
        yield power

    def cycles(self) -> list[tuple[int, ...]]:
        """Return the disjoint cycles, each from its smallest point, without fixed points."""
        return list(map(tuple, self._cycles()))

    def _cycles(self) -> list[list[int]]:
        rest = self._images.copy()
        cycles = []
        for start in sorted(rest):
            if start in rest:
                cycle = [start]
                point = rest.pop(start)
                while point != start:
                    cycle.append(point)
                    point = rest.pop(point)
                cycles.append(cycle)
                if not rest:
                    break
        return cycles

    def cycle_type(self) -> list[int]:
        """Return the lengths of the cycles, longest first, without fixed points."""
        return sorted(map(len, self._cycles()), reverse=True)

    def order(self) -> int:
        return math.lcm(*set(map(len, self._cycles())))

    def sign(self) -> int:
        return -1 if (len(self._images) - len(self._cycles())) % 2 else 1

    def transpositions(self, *, compose: Compose = "rtl") -> list[Permutation]:
        """Return as few transpositions as will do, whose product as listed is this permutation.

        >>> Permutation("(1234)").transpositions()
        [Permutation('(12)'), Permutation('(23)'), Permutation('(34)')]
        """
        swaps = [unchecked({x: y, y: x}) for cycle in self._cycles() for x, y in pairwise(cycle)]
        return list(as_applied(swaps[::-1], compose))

    def inversions(self) -> int:
        """Return how many pairs of points i < j have their images in the other order.

        >>> Permutation("(13)").inversions()
        3
        """
        rank = {point: index for index, point in enumerate(sorted(self._images))}
        seen: list[int] = []
        count = 0
        for point in rank:
            image = self._images[point]
            jumped_fixed_points = abs(image - point) - abs(rank[image] - rank[point])
            count += len(seen) - bisect(seen, image) + jumped_fixed_points
            insort(seen, image)
        return count

    def one_line(self, n: int | Sequence[int] | None = None) -> list[int]:
        """Return the images of 1..n, or of 0..n-1 where 0 is moved. `n` may also list the points.

        By default, n is the least that holds the moved points. A smaller one raises `PermcalcError`.

        >>> Permutation("(123)").one_line(), Permutation("(123)").one_line(4)
        ([2, 3, 1], [2, 3, 1, 4])
        """
        return list(map(self, _points(n, self.moved(), limits.WHOLE_LIST_CHARACTERS)))

    def roots(self, k: int, n: int | Sequence[int] | None = None) -> Solutions[Permutation]:
        """Return every x in Sₙ whose k-th power is this permutation. `n` is as for `one_line`.

        They are counted by formula, and built only as they are iterated over.

        >>> roots = Permutation("(12)(34)").roots(2, 4)
        >>> roots.count, list(roots)
        (2, [Permutation('(1324)'), Permutation('(1423)')])
        """
        if type(k) is not int:
            raise PermcalcError("bad_parameter", "k must be a whole number.")
        return equations.roots(self._all_cycles(_points(n, self.moved())), k, cycle_product)

    def conjugators(
        self, target: Permutation | str, n: int | Sequence[int] | None = None, *, compose: Compose = "rtl"
    ) -> Solutions[Permutation]:
        """Return every x in Sₙ with x a x⁻¹ = target, where a is this permutation.

        >>> list(Permutation("(12)").conjugators("(23)"))
        [Permutation('(123)'), Permutation('(13)')]
        """
        target = as_permutation(target, compose)
        points = _points(n, self.moved() | target.moved())
        return equations.conjugators(self._all_cycles(points), target._all_cycles(points), compose, unchecked)

    def _all_cycles(self, points: Sequence[int]) -> list[tuple[int, ...]]:
        """Return the cycles longest first, with the fixed points among `points`."""
        fixed = [(point,) for point in points if point not in self._images]
        return [*sorted(self.cycles(), key=len, reverse=True), *fixed]

    def is_compact(self) -> bool:
        """Say whether every moved point is in 1 to 9, so that cycles need no separators."""
        return self._images.keys() <= _DIGITS

    def written(self, separator: str) -> str:
        """Return the disjoint cycles with `separator` between points; the identity is `I`."""
        if not self._images:
            return "I"
        # Reworking the list's repr is about twice as fast as joining each cycle.
        return "(" + repr(self._cycles())[2:-2].replace("], [", ")(").replace(", ", separator) + ")"

    def __str__(self) -> str:
        return self.written("" if self._images.keys() <= _DIGITS else " ")

    def __repr__(self) -> str:
        return f"Permutation({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._images == other._images if isinstance(other, Permutation) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self._images.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Permutation, (self._images.copy(),)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A Permutation cannot be changed.")

    __delattr__ = __setattr__


_DIGITS = frozenset(range(1, 10))
_store = vars(Permutation)["_images"].__set__


def unchecked(images: dict[int, int]) -> Permutation:
    """Adopt a dict that is known to be a bijection without fixed points. For this package only."""
    permutation = object.__new__(Permutation)
    _store(permutation, images)
    return permutation


IDENTITY = unchecked({})


def as_permutation(
    source: Permutation | str, compose: Compose = "rtl", names: Mapping[str, Permutation] | None = None
) -> Permutation:
    if isinstance(source, Permutation):
        return source
    # Deferred, because the reader is built on this package.
    from permcalc.notation.reader import parse

    return parse(source, names or ()).value(compose, names)


def as_point(source: int | str) -> int:
    from permcalc.notation.reader import read_point

    return read_point(source)


def conjugator(g: Permutation, compose: Compose) -> Permutation:
    """Return the relabelling that turns any h into the product g h g⁻¹."""
    return g if right_acts_first(compose) else g.inverse()


def product(factors: Sequence[Permutation], compose: Compose = "rtl") -> Permutation:
    """Multiply factors as written, in time linear in their total size.

    >>> factors = [Permutation("(12)"), Permutation("(23)")]
    >>> product(factors), product(factors, "ltr")
    (Permutation('(123)'), Permutation('(132)'))
    """
    images: dict[int, int] = {}
    then = images.get
    # Starting from the factor that acts last, each further one changes only its own points.
    for factor in reversed(as_applied(factors, compose)):
        images.update([(point, then(middle, middle)) for point, middle in factor.items()])
    return _without_fixed_points(images)


def cycle_product(cycles: Sequence[list[int]], compose: Compose = "rtl") -> Permutation:
    """Multiply cycles as `product` would. Each must hold at least one point, and none twice."""
    images: dict[int, int] = {}
    then = images.get
    for cycle in reversed(as_applied(cycles, compose)):
        point = cycle[0]
        closing = then(point, point)
        for following in cycle[1:]:
            images[point] = then(following, following)
            point = following
        images[point] = closing
    return _without_fixed_points(images)


def disjoint_product(cycles: Sequence[list[int]]) -> Permutation | None:
    """Return the product of disjoint cycles of two or more points, faster than `cycle_product`; else None."""
    images: dict[int, int] = {}
    total = 0
    for cycle in cycles:
        point = cycle[-1]
        for image in cycle:
            images[point] = image
            point = image
        total += len(cycle)
        if len(images) < total or len(cycle) == 1:
            return None
    return unchecked(images)


def _without_fixed_points(images: dict[int, int]) -> Permutation:
    for point in [point for point, image in images.items() if point == image]:
        del images[point]
    return unchecked(images)


def _points(n: int | Sequence[int] | None, moved: Collection[int], limit: int = limits.DEGREE) -> Sequence[int]:
    """Return the points of Sₙ, which must hold those moved."""
    first = 0 if 0 in moved else 1
    if n is None:
        n = max(moved, default=1) + 1 - first
    points = range(first, first + max(0, min(n, limit + 1))) if type(n) is int else n
    if not isinstance(points, Sequence) or isinstance(points, str):
        raise PermcalcError("bad_parameter", "n must be a whole number, or a list of points.")
    if len(points) > limit:
        raise PermcalcError("limit_exceeded", f"n is past the limit of {limit:,}.")
    if outside := set(moved).difference(points):
        raise PermcalcError("degree_too_small", f"n = {len(points)} is too small: the point {max(outside)} is moved.")
    return points


def _check_points(points: Iterable[int]) -> None:
    for point in points:
        if type(point) is not int or not 0 <= point <= limits.LARGEST_POINT:
            raise PermcalcError("bad_point", f"Points are whole numbers from 0 to {limits.LARGEST_POINT:,}.")
