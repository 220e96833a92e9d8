"""Isomorphisms and automorphisms of listed groups, by a full search over the images of generators.

Each element has a colour that any isomorphism keeps. Choosing a generator's image refines the colours,
which cuts the search down. Colours only ever rule maps out: a map is accepted once it is checked on
every product of an element with a generator.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from permcalc import effort
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.closure import derived_subgroup
from permcalc.algebra.kernel.numbered import Numbered

Colours = list[int]
_CANDIDATES = 24  # elements that are tried for each next generator
# Finer colourings repay their cost only up to these sizes: in elements, and in elements times classes.
_ODD_POWERS_UP_TO = 5_000
_DEEP_COLOURING_STEPS = 300_000


class Invariants:
    """What any isomorphism keeps of a group, and of each of its numbered elements."""

    def __init__(self, chain: Chain) -> None:
        effort.spend(1500 + 40 * chain.order())
        self.numbered = Numbered(chain)

    @cached_property
    def classes(self) -> list[list[int]]:
        group = self.numbered
        return packed.orbits_under(list(map(group.conjugation, group.generators)), range(len(group)))

    @property
    def centre_order(self) -> int:
        return sum(len(members) == 1 for members in self.classes)

    @cached_property
    def order_counts(self) -> Counter[int]:
        counts: Counter[int] = Counter()
        for members in self.classes:
            counts[packed.order(self.numbered.elements[members[0]])] += len(members)
        return counts

    @cached_property
    def derived(self) -> Chain:
        return derived_subgroup(self.numbered.chain.generators(), self.numbered.chain)

    @cached_property
    def colours(self) -> Colours:
        """Colour each element by its order and class, then by those of its powers and roots."""
        elements, number = self.numbered.elements, self.numbered.number
        colours = [0] * len(elements)
        for members in self.classes:
            first = elements[members[0]]
            colour = hash((packed.order(first), len(members), first in self.derived, members[0] == 0))
            for x in members:
                colours[x] = colour
        primes = (2, 3, 5, 7) if len(elements) < _ODD_POWERS_UP_TO else (2,)
        for exponent in (prime for prime in primes if len(elements) % prime == 0):
            effort.spend(40 * len(elements))
            powers = [number[packed.power(each, exponent)] for each in elements]
            roots = [0] * len(colours)
            for colour, power in zip(colours, powers, strict=True):
                roots[power] += colour
            colours = [hash((colours[x], colours[power], roots[x])) for x, power in enumerate(powers)]
        if len(self.classes) * len(colours) <= _DEEP_COLOURING_STEPS and self.derived.order() > 1:
            seen = [(members, sum(self.refined(colours, members[0], [0]))) for members in self.classes]
            for members, total in seen:
                for x in members:
                    colours[x] = hash((colours[x], total))
        return colours

    def refined(self, colours: Colours, x: int, known: Sequence[int]) -> Colours:
        """Return the colours, given x and the elements that are `known` one by one."""
        effort.spend(10 * len(colours))
        colours = colours.copy()
        for rank, each in enumerate(known):
            colours[each] = rank
        related = ([colours[y] for y in each] for each in (self.numbered.column(x), self.numbered.commutators(x)))
        return list(map(hash, zip(colours, *related, strict=True)))


@dataclass
class _Step:
    generator: int
    colours: Colours  # before it is chosen
    members: list[int]  # of the subgroup that it generates with those before


class Search:
    """Maps from one group to others."""

    def __init__(self, source: Invariants) -> None:
        self.source = source
        self.steps: list[_Step] = []
        size = {x: len(members) for members in source.classes for x in members}
        colours, members = source.colours, [0]
        while len(members) < len(colours):
            if self.steps:
                colours = source.refined(colours, self.steps[-1].generator, members)
            chosen = self._next_generator(colours, set(members), size)
            columns = [source.numbered.column(each) for each in (*(step.generator for step in self.steps), chosen)]
            members = packed.orbits_under(columns, [0])[0]
            self.steps.append(_Step(chosen, colours, members))

    def _next_generator(self, colours: Colours, inside: set[int], class_size: dict[int, int]) -> int:
        """Choose an element that adds much, since few generators leave few maps to try. A central one comes last."""
        cells, elements = Counter(colours), self.source.numbered.elements
        firsts = {colour: x for x, colour in enumerate(colours) if x not in inside}.values()
        earlier = [elements[step.generator] for step in self.steps]

        def promise(x: int) -> tuple[bool, bool, int, int]:
            return class_size[x] == 1, elements[x] in self.source.derived, cells[colours[x]], x

        def growth(x: int) -> tuple[bool, bool, int]:
            return *promise(x)[:2], -Chain(len(elements[0]), [*earlier, elements[x]]).order()

        ranked = sorted(firsts, key=promise)
        return min(ranked[:: len(ranked) // _CANDIDATES + 1], key=growth)

    def maps(
        self, target: Invariants, images: list[int], colours: Colours, choices: Sequence[int]
    ) -> Iterator[list[int]]:
        """Yield the isomorphisms that send the first generators to `images`, and the next to one of `choices`."""
        depth = len(images)
        step = self.steps[depth]
        for choice in choices:
            if colours[choice] != step.colours[step.generator]:
                continue
            if not (found := self._extend(target, [*images, choice], colours)):
                continue
            if depth + 1 == len(self.steps):
                yield found
                continue
            finer = target.refined(colours, choice, [found[x] for x in step.members])
            if sum(finer) == sum(self.steps[depth + 1].colours):
                yield from self.maps(target, [*images, choice], finer, range(len(finer)))

    def _extend(self, target: Invariants, images: list[int], colours: Colours) -> list[int] | None:
        """Return the injective homomorphism on the subgroup that the first generators generate, if there is one."""
        step = self.steps[len(images) - 1]
        effort.spend(20 + len(colours) // 4 + 2 * len(images) * len(step.members))
        found = [0] + [-1] * (len(colours) - 1)
        pairs = [
            (self.source.numbered.column(self.steps[at].generator), target.numbered.column(y))
            for at, y in enumerate(images)
        ]
        for x in step.members:
            for ours, theirs in pairs:
                product, image = ours[x], theirs[found[x]]
                if found[product] < 0 and image and step.colours[product] == colours[image]:
                    found[product] = image
                elif found[product] != image:
                    return None
        return found


def find_isomorphism(source: Invariants, target: Invariants) -> list[int] | str:
    """Return each element's image, or why there is no isomorphism. The orders are equal."""
    if reason := _differing_invariant(source, target):
        return reason
    if len(source.numbered.elements) == 1:
        return [0]
    if sorted(source.colours) == sorted(target.colours):
        # Following a map by a conjugation gives another, so one image in each class is enough.
        firsts = [members[0] for members in target.classes]
        if found := next(Search(source).maps(target, [], target.colours, firsts), None):
            return found
    return "The usual invariants agree, but a full search over the images of generators found no isomorphism."


def _differing_invariant(x: Invariants, y: Invariants) -> str | None:
    if (x.derived.order() == 1) != (y.derived.order() == 1):
        return f"Only the {'first' if x.derived.order() == 1 else 'second'} group is abelian."
    invariants = {}
    for order in sorted(x.order_counts | y.order_counts):
        invariants[f"number of elements of order {order}"] = [x.order_counts[order], y.order_counts[order]]
    invariants |= {
        "order of the centre": [x.centre_order, y.centre_order],
        "order of the derived subgroup": [each.derived.order() for each in (x, y)],
        "number of conjugacy classes": [len(each.classes) for each in (x, y)],
        "number of squares": [len({packed.power(element, 2) for element in each.numbered.elements}) for each in (x, y)],
    }
    for name, (first, second) in invariants.items():
        if first != second:
            return f"The {name} is {first} in the first group and {second} in the second."
    return None


def find_automorphisms(group: Invariants) -> tuple[int, list[list[int]], list[int]]:
    """Return the automorphism group's order and generators, and elements that it permutes faithfully.

    The order is the product of each generator's orbit under the automorphisms that fix those before it.
    """
    search = Search(group)
    base = [step.generator for step in search.steps]
    found: list[list[int]] = []
    order = 1
    for depth, step in reversed(list(enumerate(search.steps))):
        if depth == 0:
            found += map(group.numbered.conjugation, base)  # the inner automorphisms need no search
        orbit, failed = set(packed.orbits_under(found, [step.generator])[0]), set[int]()
        # We start from the far end, since an image near the generator tends to add little to its orbit.
        for choice in reversed(range(len(group.numbered.elements))):
            if step.colours[choice] == step.colours[step.generator] and choice not in orbit and choice not in failed:
                if automorphism := next(search.maps(group, base[:depth], step.colours, [choice]), None):
                    found.append(automorphism)
                    orbit = set(packed.orbits_under(found, [step.generator])[0])
                else:
                    failed.update(packed.orbits_under(found, [choice])[0])
        order *= len(orbit)
    return order, found, [x for orbit_of in packed.orbits_under(found, base) for x in orbit_of]
