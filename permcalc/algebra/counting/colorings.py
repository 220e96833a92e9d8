"""Colourings up to symmetry, by Burnside's lemma and Pólya's theorem. None is listed in order to count them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from string import ascii_lowercase

from permcalc import limits
from permcalc.algebra.catalog.construction import Polygon
from permcalc.algebra.counting.burnside import Kind, polygon_kinds
from permcalc.algebra.counting.objects import Objects, parts, plain_kind, require_count
from permcalc.algebra.kernel import packed
from permcalc.algebra.permutation import Permutation, from_cycles, from_map
from permcalc.algebra.structure.partitions import CycleType
from permcalc.algebra.structure.words import power_text
from permcalc.errors import PermcalcError, blame

Coloring = tuple[int, ...]  # each object's colour, from 0
_MOST_SEARCHED = 1_200_000  # objects, summed over every colouring
_FEW_KINDS = 50  # rows that are counted without first estimating the work


class Colorings:
    """`rows` has each kind of element with the colourings that one of them fixes."""

    def __init__(
        self,
        kinds: list[Kind],
        objects: Objects,
        generators: Sequence[Permutation],
        colors: int | Sequence[int],
        every_color: bool = False,
    ) -> None:
        self.objects, self.every_color = objects, every_color
        self.degree = len(objects.members)
        self.order = sum(kind.count for kind in kinds)
        self.generators = generators
        with blame("colors"):
            self.colors, self.counts = _checked(colors, self.degree)
            if every_color and self.counts is not None and 0 in self.counts:
                raise PermcalcError("bad_parameter", "A count is 0, so not every colour can be used.")
            sizes = sorted(filter(None, self.counts or ()))
            if len(sizes) > 2 and len(kinds) > _FEW_KINDS and len(kinds) * math.prod(sizes[:-1]) > limits.COUNT_TERMS:
                raise _too_many_terms()
            fixed = {cycles: self._fixed(cycles) for cycles in {kind.cycles for kind in kinds}}
        self.rows = [(kind, fixed[kind.cycles]) for kind in kinds]
        self.total = sum(kind.count * each for kind, each in self.rows)
        self.count = self.total // self.order

    def __repr__(self) -> str:
        return f"<{self.count:,} colourings>" if self.count < 10**100 else "<very many colourings>"

    def _fixed(self, cycles: CycleType) -> int:
        if self.counts is not None:
            return fixed_with_counts(cycles, self.counts)
        k, count = self.colors, sum(count for _, count in cycles)
        if not self.every_color:
            return int(k**count)
        total = 0
        for unused in range(k + 1) if k <= count else ():
            total += (-1) ** unused * math.comb(k, unused) * (k - unused) ** count
        return total

    def inclusion_exclusion(self) -> list[tuple[int, int, int]]:
        """Return terms that add up to the colourings with every colour, where they are few enough to show.

        Each has a number of colours, the signed ways to choose them, and the colourings with only those.
        """
        k = self.colors
        if not self.every_color or self.counts is not None or k > min(self.degree, limits.INVENTORY_TERMS):
            return []
        sizes: Counter[int] = Counter()
        for kind, _ in self.rows:
            sizes[sum(count for _, count in kind.cycles)] += kind.count
        return [
            (used, (-1) ** (k - used) * math.comb(k, used), sum(n * used**c for c, n in sizes.items()) // self.order)
            for used in range(k, 0, -1)
        ]

    def cycle_index(self) -> str:
        """Return the cycle index, in which xᵢ stands for a cycle of length i."""
        terms: Counter[CycleType] = Counter()
        for kind, _ in self.rows:
            terms[kind.cycles] += kind.count
        ordered = sorted(terms.items(), key=lambda term: [(length, -count) for length, count in term[0]])
        return self._average((count, monomial(cycles)) for cycles, count in ordered)

    def polynomial(self) -> str:
        """Return the number of colourings with k colours."""
        terms: Counter[int] = Counter()
        for kind, _ in self.rows:
            terms[sum(count for _, count in kind.cycles)] += kind.count
        return self._average((terms[power], _power("k", power)) for power in sorted(terms, reverse=True))

    def _average(self, terms: Iterable[tuple[int, str]]) -> str:
        return f"({_sum(terms)})/{self.order}" if self.order > 1 else _sum(terms)

    def inventory(self) -> str | None:
        """Return the pattern inventory, in the colours a, b, c and so on, or None where it is long."""
        if (
            self.colors > len(ascii_lowercase)
            or math.comb(self.degree + self.colors - 1, self.degree) > limits.INVENTORY_TERMS
        ):
            return None
        terms = []
        for chosen in combinations_with_replacement(range(self.colors), self.degree):
            counts = [chosen.count(color) for color in range(self.colors)]
            if self.every_color and 0 in counts:
                continue
            total = sum(kind.count * fixed_with_counts(kind.cycles, counts) for kind, _ in self.rows)
            letters = (_power(ascii_lowercase[color], count) for color, count in enumerate(counts) if count)
            terms.append((total // self.order, " ".join(letters)))
        return _sum(terms) or "0"

    def representatives(self) -> list[Coloring] | None:
        """Return one colouring of each kind, or None where they are many or too slow to find."""
        if self.count > limits.REPRESENTATIVES or self.colors > limits.REPRESENTATIVES:
            return None
        if self.objects.kind == "points" and self.order == math.factorial(self.degree):
            every = combinations_with_replacement(range(self.colors), self.degree)
            if self.counts:
                return [next(self._every())]
            if not self.every_color:
                return list(every)
        searched = self._fixed(((1, self.degree),)) if self.counts else self.colors**self.degree
        if searched * self.degree > _MOST_SEARCHED:
            return None
        maps = [self.objects.images(each) for each in set(self.generators)]
        found, seen = [], set[Coloring]()
        for coloring in self._every():
            if coloring not in seen and not (self.every_color and len(set(coloring)) < self.colors):
                found.append(coloring)
                seen.update(packed.orbit(coloring, maps, lambda each, images: tuple(map(each.__getitem__, images))))
        return found

    def _every(self) -> Iterator[Coloring]:
        if self.counts is None:
            return product(range(self.colors), repeat=self.degree)
        return _arrangements([color for color, count in enumerate(self.counts) for _ in range(count)])


def polygon_colorings(polygon: Polygon, on: str, colors: int | Sequence[int], every_color: bool) -> Colorings:
    """Count necklaces or bracelets of any size."""
    n = polygon.corners
    require_count(n)
    with blame("on"):
        objects = parts(plain_kind(on), range(1, n + 1), polygon)
    generators = [from_cycles(range(1, n + 1))]
    if polygon.has_flips:
        generators.append(from_map({at: n + 1 - at for at in range(1, n + 1)}))
    return Colorings(polygon_kinds(polygon, objects), objects, generators, colors, every_color)


def _arrangements(colors: list[int]) -> Iterator[Coloring]:
    """Yield the distinct orders of a sorted list, in dictionary order."""
    while True:
        yield tuple(colors)
        at = next((at for at in range(len(colors) - 2, -1, -1) if colors[at] < colors[at + 1]), None)
        if at is None:
            return
        larger = next(other for other in range(len(colors) - 1, at, -1) if colors[other] > colors[at])
        colors[at], colors[larger] = colors[larger], colors[at]
        colors[at + 1 :] = colors[:at:-1]


def _checked(colors: int | Sequence[int], degree: int) -> tuple[int, list[int] | None]:
    counts = list(colors) if isinstance(colors, list | tuple) else None
    number = colors if counts is None else len(counts)
    if type(number) is not int or number < 1 or not all(type(each) is int and each >= 0 for each in counts or ()):
        raise PermcalcError("bad_parameter", "Give a number of colours from 1, or how many objects get each colour.")
    if number > limits.COLORS:
        raise PermcalcError("limit_exceeded", f"These colours are more than the limit of {limits.COLORS:,}.")
    if counts is not None and sum(counts) != degree:
        raise PermcalcError("bad_parameter", f"The counts add up to {sum(counts):,}, but there are {degree:,} objects.")
    digits = degree * math.log10(number)
    if counts is not None:
        digits = (math.lgamma(degree + 1) - sum(math.lgamma(each + 1) for each in counts)) / math.log(10)
    if digits > limits.COUNT_DIGITS:
        message = f"The number of colourings would pass the limit of {limits.COUNT_DIGITS:,} digits."
        raise PermcalcError("limit_exceeded", message)
    return number, counts


def fixed_with_counts(cycles: CycleType, counts: Sequence[int]) -> int:
    """Count the ways to colour whole cycles so that each colour gets its number of objects.

    >>> fixed_with_counts(((1, 2), (2, 2)), [2, 2, 2])
    6
    """
    if not cycles:
        return 1
    if len(used := sorted(filter(None, counts))) == 2 and cycles[1:]:
        return _coefficient(cycles, used[0])
    *earlier, (last_length, last_count) = sorted(cycles, key=lambda each: each[1])
    # What the colours still need, in order of size, since it does not matter which is which.
    states = {tuple(sorted(filter(None, counts))): 1}
    work = 0
    for length, count in earlier:
        for _ in range(count):
            following: Counter[tuple[int, ...]] = Counter()
            for needs, ways in states.items():
                for need, colors in Counter(needs).items():
                    if need >= length:
                        at = needs.index(need)
                        following[tuple(sorted((*needs[:at], need - length, *needs[at + 1 :])))] += ways * colors
            states = following
            if (work := work + len(states)) > limits.COUNT_TERMS:
                raise _too_many_terms()
    total = 0
    for needs, ways in states.items():
        if not any(need % last_length for need in needs):
            left = last_count
            for need in needs:
                ways *= math.comb(left, need // last_length)
                left -= need // last_length
            total += ways
    return total


def _too_many_terms() -> PermcalcError:
    message = f"These counts need more than the limit of {limits.COUNT_TERMS:,} terms."
    return PermcalcError("limit_exceeded", message, hint="Use fewer colours.")


def _coefficient(cycles: CycleType, power: int) -> int:
    """Return the coefficient of x^power in the product of 1 + x^length over the cycles.

    One long integer holds the polynomial, with `bits` bits for each coefficient.
    """
    *earlier, (last_length, last_count) = sorted(cycles, key=lambda each: each[1])
    bits = sum(count for _, count in earlier) + 1
    polynomial, kept = 1, (1 << bits * (power + 1)) - 1
    for length, count in earlier:
        for _ in range(count if length <= power else 0):
            polynomial = (polynomial + (polynomial << bits * length)) & kept
    total = 0
    for taken in range(min(last_count, power // last_length) + 1):
        total += math.comb(last_count, taken) * (polynomial >> bits * (power - taken * last_length) & ((1 << bits) - 1))
    return total


def _power(letter: str, exponent: int) -> str:
    return power_text(letter, exponent) if exponent else ""


def monomial(cycles: CycleType) -> str:
    return " ".join([_power(f"x{length}", count) for length, count in cycles])


def _sum(terms: Iterable[tuple[int, str]]) -> str:
    return " + ".join(
        [f"{count} {letters}".strip() if count > 1 or not letters else letters for count, letters in terms]
    )
