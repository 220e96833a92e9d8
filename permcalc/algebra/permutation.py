"""The immutable permutation, and products in either composition order."""

from __future__ import annotations

import math
from bisect import bisect, insort
from collections.abc import Callable, Collection, ItemsView, Iterator, KeysView, Mapping, Sequence
from functools import total_ordering
from importlib import import_module
from itertools import pairwise
from typing import Any, NoReturn

from permcalc import limits
from permcalc.algebra import equations
from permcalc.algebra.compose import Compose, as_applied, right_acts_first
from permcalc.algebra.equations import Solutions
from permcalc.algebra.points import (
    Point,
    alphabet_of,
    are_letters,
    can_run_together,
    check_points,
    domain,
    in_order,
    latex_point,
    mixed_points,
    require_fitting,
    require_one_kind,
)
from permcalc.errors import PermcalcError


@total_ordering
class Permutation:
    """A rearrangement of finitely many whole numbers, or of letters and words.

    It has no degree: it fixes every other point.

    >>> a = Permutation("(1236)(45)")
    >>> a * Permutation({1: 2, 2: 1}), a(6), a.order()
    (Permutation('(136)(45)'), 1, 4)
    """

    __slots__ = ("_images",)
    _images: dict[Point, Point]

    def __init__(self, source: Mapping[Any, Any] | Sequence[Point] | Permutation | str = "I") -> None:
        if hasattr(source, "array_form"):
            source = Permutation.from_sympy(source)
        elif isinstance(source, list | tuple | range):
            check_points(source)
            first = 0 if 0 in source else 1
            points = alphabet_of(source) or () if are_letters(source) else range(first, first + len(source))
            if len(points) != len(source) or set(points) != set(source):
                raise PermcalcError(
                    "not_a_permutation", "A list of images must be a rearrangement of 1..n, or of 0..n-1."
                )
            source = dict(zip(points, source, strict=True))
        if isinstance(source, str | Permutation):
            images = as_permutation(source)._images
        elif isinstance(source, Mapping):
            check_points([*source, *source.values()])
            if source.keys() != set(source.values()):
                raise PermcalcError("not_a_permutation", "The images must be a rearrangement of the points.")
            images = {point: image for point, image in source.items() if point != image}
        else:
            raise TypeError("A Permutation is made from text, a list of images, or a mapping of points to images.")
        _store(self, images)

    @staticmethod
    def cycle(*points: Point) -> Permutation:
        """Return the cycle that sends each point to the next, and the last to the first."""
        check_points(points)
        if len(set(points)) != len(points):
            raise PermcalcError("repeated_point", "A point appears twice in this cycle.")
        return cycle_product([list(points)] if points else [])

    def __call__(self, point: Point) -> Point:
        if type(point) is not int and not (isinstance(point, str) and point in self._images):
            point = as_point(point)
            require_fitting(point, self._images)
        return self._images.get(point, point)

    def items(self) -> ItemsView[Point, Point]:
        """Return each moved point with its image."""
        return self._images.items()

    def moved(self) -> KeysView[Point]:
        return self._images.keys()

    def __mul__(self, first: Permutation) -> Permutation:
        """Return the product that applies `first`, then this permutation."""
        if not isinstance(first, Permutation):
            return self * Permutation(first) if is_sympy_permutation(first) else NotImplemented
        then = self._images.get
        images = self._images.copy()
        if images and first._images and type(next(iter(images))) is not type(next(iter(first._images))):
            raise mixed_points()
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
        images: dict[Point, Point] = {}
        for cycle in cycles:
            if turn := turns[len(cycle)]:
                images.update(zip(cycle, cycle[turn:] + cycle[:turn], strict=True))
        return unchecked(images)

    def conjugate(self, by: Permutation | str) -> Permutation:
        """Return by * self * by⁻¹: the same cycles, under the labels that `by` gives the points.

        >>> Permutation("(134)").conjugate(Permutation("(12)"))
        Permutation('(234)')
        """
        by = as_permutation(by)
        require_one_kind(self._images, by._images)
        label = by._images.get
        return unchecked({label(point, point): label(image, image) for point, image in self.items()})

    def powers(self) -> Iterator[Permutation]:
        """Yield this permutation, its square, and so on, ending with the identity."""
        power = self
        while power._images:
            yield power
            power = self * power
        yield power

    def cycles(self) -> list[tuple[Point, ...]]:
        """Return the disjoint cycles, each from its smallest point, without fixed points."""
        return list(map(tuple, self._cycles()))

    def _cycles(self) -> list[list[Point]]:
        rest = self._images.copy()
        cycles = []
        starts = sorted(rest)
        for start in in_order(starts) if starts and type(starts[0]) is str else starts:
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

    def inversions(self, points: Sequence[Point] = ()) -> int:
        """Return how many pairs of points i < j have their images in the other order.

        Letters are counted among those moved and `points`.

        >>> Permutation("(13)").inversions()
        3
        """
        place: Callable[[Point], int] = int
        if are_letters(self._images):
            place = {point: index for index, point in enumerate(in_order({*self._images, *points}))}.__getitem__
        images = {place(point): place(image) for point, image in self.items()}
        rank = {point: index for index, point in enumerate(sorted(images))}
        seen: list[int] = []
        count = 0
        for point in rank:
            image = images[point]
            jumped_fixed_points = abs(image - point) - abs(rank[image] - rank[point])
            count += len(seen) - bisect(seen, image) + jumped_fixed_points
            insort(seen, image)
        return count

    def one_line(self, n: int | Sequence[Point] | None = None) -> list[Point]:
        """Return the images of 1..n, or of 0..n-1 where 0 is moved, or of the letters in order.

        `n` may also list the points. By default it is the least that holds the moved points.
        A smaller one raises `PermcalcError`.

        >>> Permutation("(123)").one_line(), Permutation("(123)").one_line(4)
        ([2, 3, 1], [2, 3, 1, 4])
        """
        return list(map(self, domain(n, self.moved(), limits.WHOLE_LIST_CHARACTERS)))

    def roots(self, k: int, n: int | Sequence[Point] | None = None) -> Solutions[Permutation]:
        """Return every x in Sₙ whose k-th power is this permutation. `n` is as for `one_line`.

        They are counted by formula, and built only as they are iterated over.

        >>> roots = Permutation("(12)(34)").roots(2, 4)
        >>> roots.count, list(roots)
        (2, [Permutation('(1324)'), Permutation('(1423)')])
        """
        if type(k) is not int:
            raise PermcalcError("bad_parameter", "k must be a whole number.")
        return equations.roots(self._all_cycles(domain(n, self.moved())), k, cycle_product)

    def conjugators(
        self, target: Permutation | str, n: int | Sequence[Point] | None = None, *, compose: Compose = "rtl"
    ) -> Solutions[Permutation]:
        """Return every x in Sₙ with x a x⁻¹ = target, where a is this permutation.

        >>> list(Permutation("(12)").conjugators("(23)"))
        [Permutation('(123)'), Permutation('(13)')]
        """
        target = as_permutation(target, compose)
        require_one_kind(self._images, target._images)
        points = domain(n, self.moved() | target.moved())
        return equations.conjugators(self._all_cycles(points), target._all_cycles(points), compose, unchecked)

    def _all_cycles(self, points: Sequence[Point]) -> list[tuple[Point, ...]]:
        """Return the cycles longest first, with the fixed points among `points`."""
        fixed = [(point,) for point in points if point not in self._images]
        return [*sorted(self.cycles(), key=len, reverse=True), *fixed]

    def is_compact(self) -> bool:
        """Say whether every moved point is in 1 to 9 or is one letter, so that cycles need no separators."""
        return self._images.keys() <= _DIGITS or can_run_together(self._images)

    def written(self, separator: str) -> str:
        """Return the disjoint cycles with `separator` between points; the identity is `I`."""
        if not self._images:
            return "I"
        # Reworking the list's repr is about twice as fast as joining each cycle.
        return "(" + repr(self._cycles())[2:-2].replace("], [", ")(").replace(", ", separator).replace("'", "") + ")"

    def latex(self) -> str:
        r"""Return the cycles for LaTeX's maths mode.

        >>> print(Permutation("(12)(345)").latex())
        (1\;2)(3\;4\;5)
        """
        return "".join("(" + "\\;".join(map(latex_point, cycle)) + ")" for cycle in self._cycles()) or "\\mathrm{id}"

    def _repr_latex_(self) -> str | None:
        return f"${self.latex()}$" if len(self._images) <= limits.DEGREE else None

    def __lt__(self, other: Permutation) -> bool:
        """Compare by one-line form, as a dictionary would. I comes first."""
        if not isinstance(other, Permutation):
            return NotImplemented
        require_one_kind(self._images, other._images)
        differing = in_order(point for point, _ in self.items() ^ other.items())
        return bool(differing) and in_order(pair := (self(differing[0]), other(differing[0])))[0] == pair[0]

    def to_sympy(self, size: int | None = None) -> Any:
        """Return SymPy's permutation of the same numbers. It has a point 0, and multiplies left to right.

        Its points are 0..size-1, by default as few as will do. SymPy finds a permutation in a group only
        where their sizes agree. Raises `PermcalcError` if a point past those is moved.

        >>> s4 = Group("S4").to_sympy()
        >>> Permutation("(12)").to_sympy(size=s4.degree) in s4
        True
        """
        if are_letters(self._images):
            raise PermcalcError("letter_as_point", "SymPy's points are numbers, but these are letters.")
        least = int(max(self._images, default=0)) + 1
        size = least if size is None else size
        if not hasattr(size, "__index__"):
            raise PermcalcError("bad_parameter", "size must be a whole number.")
        if size < least:
            message = f"size = {size} is too small: SymPy counts from 0, so the point {least - 1} needs {least}."
            raise PermcalcError("degree_too_small", message)
        if size > limits.WHOLE_LIST_CHARACTERS:
            raise PermcalcError("limit_exceeded", f"size is past the limit of {limits.WHOLE_LIST_CHARACTERS:,}.")
        return import_module("sympy.combinatorics").Permutation(list(map(self, range(size))))

    @staticmethod
    def from_sympy(source: Any) -> Permutation:
        """Return the permutation of the same numbers as one of SymPy's. `Permutation(source)` does this too."""
        return Permutation({point: int(image) for point, image in enumerate(source.array_form)})

    def __str__(self) -> str:
        if not self._images.keys() <= _DIGITS:
            return self.written("" if self.is_compact() else " ")
        # The everyday case is written without a list of cycles, in half the time.
        rest, text = self._images.copy(), ""
        while rest:
            start = min(rest)
            text += _OPENED[start]
            point = rest.pop(start)
            while point != start:
                text += _DIGIT[point]
                point = rest.pop(point)
            text += ")"
        return text or "I"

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


_PLAIN = frozenset({Permutation})
_DIGITS = frozenset(range(1, 10))
_DIGIT: dict[Point, str] = {digit: str(digit) for digit in _DIGITS}
_OPENED = {digit: f"({text}" for digit, text in _DIGIT.items()}
_store = vars(Permutation)["_images"].__set__


def unchecked(images: dict[Point, Point]) -> Permutation:
    """Adopt a dict that is known to be a bijection without fixed points. For this package only."""
    permutation = object.__new__(Permutation)
    _store(permutation, images)
    return permutation


IDENTITY = unchecked({})


def from_cycles(*cycles: Sequence[Any]) -> Permutation:
    """Multiply cycles that are known to be valid. Empty ones are left out."""
    return cycle_product([list(cycle) for cycle in cycles if cycle])


def from_map(images: Mapping[int, int]) -> Permutation:
    """Adopt a mapping that is known to be a bijection, but may have fixed points."""
    return unchecked({point: image for point, image in images.items() if point != image})


def from_places(images: Sequence[int]) -> Permutation:
    """Return the permutation of 1..n that a list of images of 0..n-1 stands for."""
    return from_map({at: image + 1 for at, image in enumerate(images, 1)})


def moved_by(element: Permutation) -> Collection[Point]:
    """Return the points that an element moves. A vector has none that could be counted, or clash with another's."""
    return element.moved() if type(element) is Permutation else ()


def is_sympy_permutation(source: object) -> bool:
    """Tell SymPy's `Permutation` and `Cycle` without importing SymPy."""
    return hasattr(source, "array_form") or (isinstance(source, dict) and hasattr(source, "list"))


def as_permutation(
    source: Permutation | str, compose: Compose = "rtl", names: Mapping[str, Permutation] | None = None
) -> Permutation:
    """Take text, which may use `names`, a `Permutation`, or one of SymPy's."""
    if isinstance(source, Permutation):
        return source
    if is_sympy_permutation(source):
        return Permutation(source)
    # Deferred, because the reader is built on this package.
    from permcalc.notation.reader import parse

    return parse(source, () if names is None else names, "permutation").value(compose, names)


def as_point(source: Point) -> Point:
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
    if not _PLAIN.issuperset(map(type, factors)):
        # These are vectors, which commute.
        return math.prod(factors, start=IDENTITY)
    images: dict[Point, Point] = {}
    then = images.get
    require_one_kind(*map(Permutation.moved, factors))
    # Starting from the factor that acts last, each further one changes only its own points.
    for factor in reversed(as_applied(factors, compose)):
        images.update([(point, then(middle, middle)) for point, middle in factor.items()])
    return _without_fixed_points(images)


def cycle_product(cycles: Sequence[list[Point]], compose: Compose = "rtl") -> Permutation:
    """Multiply cycles as `product` would. Each must hold at least one point, and none twice."""
    images: dict[Point, Point] = {}
    then = images.get
    for cycle in reversed(as_applied(cycles, compose)):
        point = cycle[0]
        closing = then(point, point)
        for following in cycle[1:]:
            images[point] = then(following, following)
            point = following
        images[point] = closing
    return _without_fixed_points(images)


def disjoint_product(cycles: Sequence[list[Point]]) -> Permutation | None:
    """Return the product of disjoint cycles of two or more points, faster than `cycle_product`; else None."""
    images: dict[Point, Point] = {}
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


def _without_fixed_points(images: dict[Point, Point]) -> Permutation:
    for point in [point for point, image in images.items() if point == image]:
        del images[point]
    return unchecked(images)
