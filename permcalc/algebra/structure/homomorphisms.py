"""Homomorphisms, from the images of generators."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from permcalc import effort, limits
from permcalc.algebra.abelian import formulas
from permcalc.algebra.abelian.decomposition import Decomposition, every
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.abelian.maps import AbelianMap
from permcalc.algebra.abelian.sums import Sums
from permcalc.algebra.kernel import packed, sampling
from permcalc.algebra.kernel.packed import table
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.kernel.stabilizers import Tree
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.structure.properties import abelianized, decomposition, is_abelian
from permcalc.errors import PermcalcError

Pair = tuple[bytes, bytes]  # an element, and its image


def _times(first: Pair, then: Pair) -> Pair:
    return first[0].translate(table(then[0])), first[1].translate(table(then[1]))


def _random_pairs(pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Yield the pairs, and then products of them at random."""
    yield from pairs
    draw, running = random.Random(152).random, pairs[0]
    pool = [pairs[at % len(pairs)] for at in range(max(len(pairs), 5))]
    while True:
        for at in range(len(pool)):
            effort.spend(20)
            pool[at] = _times(pool[at], pool[at - 1 - int(draw() * (len(pool) - 1))])
            yield (running := _times(running, pool[at]))


class _Graph:
    """A stabiliser chain for a group of known order, in which each element carries an image along."""

    def __init__(self, pairs: Sequence[Pair], identity: Pair, order: int) -> None:
        self._pairs, self._identity = pairs, identity
        # Each level has its base, its generators, and the inverse of a pair that takes the base to each point.
        self._levels: list[tuple[int, list[Pair], dict[int, Pair]]] = []
        elements = _random_pairs(pairs)
        while math.prod(len(back) for *_, back in self._levels) < order:
            rest, depth = self.sift(next(elements))
            if rest[0] != identity[0]:
                self._grow(depth, rest)

    def _grow(self, depth: int, new: Pair) -> None:
        if depth == len(self._levels):
            base = next(point for point, image in enumerate(new[0]) if point != image)
            self._levels.append((base, [], {base: self._identity}))
        _, generators, back = self._levels[depth]
        generators.append(new)
        undoing = [(x, (packed.inverse(x), packed.inverse(y))) for x, y in generators]
        points = list(back)
        for point in points:
            for generator, undo in undoing:
                if generator[point] not in back:
                    back[generator[point]] = _times(undo, back[point])
                    points.append(generator[point])

    def sift(self, pair: Pair) -> tuple[Pair, int]:
        for depth, (base, _, back) in enumerate(self._levels):
            if pair[0][base] not in back:
                return pair, depth
            pair = _times(pair, back[pair[0][base]])
        return pair, len(self._levels)

    def image(self, element: bytes) -> bytes:
        return packed.inverse(self.sift((element, self._identity[1]))[0][1])

    def is_function(self) -> bool:
        """By Schreier's lemma, the identity has one image if each generator and Schreier generator sifts away."""
        generators: list[Pair] = []
        for _, own, back in reversed(self._levels):
            generators += own
            for x, y in back.values():
                effort.spend(10 * len(generators) * len(self._levels))
                reach = packed.inverse(x), packed.inverse(y)
                if any(self.sift(_times(reach, each))[0] != self._identity for each in generators):
                    return False
        return all(self.sift(pair)[0] == self._identity for pair in self._pairs)


class Map:
    """What takes some generators of a group to their images. The rest holds only if it `is_homomorphism`."""

    def __init__(
        self, source: PackedGroup, pairs: Sequence[tuple[Permutation, Permutation]], image: PackedGroup | None = None
    ) -> None:
        self._source, self.image = source, image or PackedGroup(y for _, y in pairs)
        self._pairs = [(source.labels.pack(x), self.image.labels.pack(y)) for x, y in pairs]
        self._identity = source.labels.identity, self.image.labels.identity
        self._graph = _Graph(self._pairs, self._identity, source.order())

    def is_homomorphism(self) -> bool:
        return self._graph.is_function()

    def __call__(self, element: Permutation) -> Permutation:
        return self.image.labels.unpack(self._graph.image(self._source.labels.pack(element)))

    @cached_property
    def _backwards(self) -> _Graph:
        return _Graph([(y, x) for x, y in self._pairs], self._identity[::-1], self.image.order())

    def lift(self, image: Permutation) -> Permutation:
        """Return one of the elements that have an image."""
        return self._source.labels.unpack(self._backwards.image(self.image.labels.pack(image)))

    @cached_property
    def kernel(self) -> PackedGroup:
        order = self._source.order() // self.image.order()
        elements = (self._backwards.sift((y, x))[0][1] for x, y in _random_pairs(self._pairs))
        tree = Tree.of(sampling.filled(elements, order), self._identity[0])
        return self._source.generated_by(tree.generators, order)

    def clash(self) -> tuple[list[int], list[int]] | None:
        """In a small group, return two products of the generators that are equal, though their images are not.

        Each lists the generators' places, in the order in which they act.
        """
        self._source.require_small()
        reached: dict[bytes, tuple[bytes, tuple[bytes, int] | None]] = {self._identity[0]: (self._identity[1], None)}

        def word(element: bytes) -> list[int]:
            places = []
            while step := reached[element][1]:
                element = step[0]
                places.append(step[1])
            return places[::-1]

        found = [self._identity]
        for pair in found:
            effort.spend(15 * len(self._pairs))
            for place, generator in enumerate(self._pairs):
                x, y = _times(pair, generator)
                if x not in reached:
                    reached[x] = y, (pair[0], place)
                    found.append((x, y))
                elif reached[x][0] != y:
                    return [*word(pair[0]), place], word(x)
        return None


def map_by(
    source: PackedGroup, pairs: Sequence[tuple[Permutation, Permutation]], target: PackedGroup
) -> Map | AbelianMap:
    image = target.spanned(y for _, y in pairs)
    is_by_relations = not (source.has_points and target.has_points) and is_abelian(source)
    return (AbelianMap if is_by_relations else Map)(source, pairs, image)


def homomorphisms(
    source: PackedGroup, generators: Sequence[Permutation], target: PackedGroup
) -> Iterator[list[Permutation]]:
    """Yield the images of some generators under each homomorphism, the trivial one first."""
    if is_abelian(source) and is_abelian(target):
        return _between_abelian_groups(decomposition(source), generators, decomposition(target))
    if source.order() is INFINITE and len(generators) == 1:
        return ([each] for each in target.elements)
    if not target.has_points:
        target = target.spanned(decomposition(target).killed_by(source.order()).basis)
    return _searched(source, generators, target)


def _between_abelian_groups(
    source: Decomposition, generators: Sequence[Permutation], target: Decomposition
) -> Iterator[list[Permutation]]:
    """Each member of the basis may go to any member whose order divides its own."""
    sums, choices = list(map(source.sum_for, generators)), list(map(target.killed_by, source.orders))
    if any(each.order is INFINITE for each in choices):
        raise PermcalcError("infinite_group", "These homomorphisms are infinitely many.")
    for row in every([order for each in choices for order in each.orders]):
        rest = iter(row)
        images = Sums([each.value(list(islice(rest, len(each.orders)))) for each in choices])
        yield list(map(images.value, sums))


def _searched(
    source: PackedGroup, generators: Sequence[Permutation], target: PackedGroup
) -> Iterator[list[Permutation]]:
    source.require_small()
    ours, members = list(map(source.labels.pack, generators)), target.elements.packed
    orders = list(map(packed.order, members))
    choices = [[y for y, order in zip(members, orders, strict=True) if packed.order(x) % order == 0] for x in ours]
    # The products that each next generator brings: from which element, by which generator, and to which.
    number, products = {source.labels.identity: 0}, []
    elements = list(number)
    for depth in range(len(ours)):
        known, brought = len(elements), []
        for at, element in enumerate(elements):
            for place in range(depth if at < known else 0, depth + 1):
                if (product := element.translate(table(ours[place]))) not in number:
                    number[product] = len(elements)
                    elements.append(product)
                brought.append((at, place, number[product]))
        products.append(brought)
    tried = 0

    def extend(images: list[bytes], values: list[bytes]) -> Iterator[list[Permutation]]:
        nonlocal tried
        if len(images) == len(ours):
            yield [target.labels.unpack(each[: target.degree]) for each in images]
            return
        for choice in choices[len(images)]:
            effort.spend(20 + len(values) // 20)
            if (tried := tried + 1) > limits.TRIED_MAPS:
                raise PermcalcError(
                    "limit_exceeded", f"This needs more than the limit of {limits.TRIED_MAPS:,} trials."
                )
            longer, more = [*images, table(choice)], values.copy()
            for at, place, product in products[len(images)]:
                value = more[at].translate(longer[place])
                if product == len(more):
                    more.append(value)
                elif more[product] != value:
                    break
            else:
                effort.spend(2 * len(products[len(images)]))
                yield from extend(longer, more)

    return extend([], [target.labels.identity])


def count_homomorphisms(source: PackedGroup, generators: Sequence[Permutation], target: PackedGroup) -> int:
    if not is_abelian(target):
        return sum(1 for _ in homomorphisms(source, generators, target))
    return formulas.homomorphisms(abelianized(source), abelianized(target))
