"""A permutation group, known through its generators. Every answer is proven."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, islice

from permcalc import limits
from permcalc.algebra import structure, tables
from permcalc.algebra.ceiling import ceiling
from permcalc.algebra.chain import Chain, TooDeep
from permcalc.algebra.named import named_group
from permcalc.algebra.permutation import Permutation, unchecked
from permcalc.algebra.primes import factorise
from permcalc.errors import PermcalcError, shorten

Source = Permutation | str

_FEW = 20  # generators that are not worth thinning out
_SHALLOW = 48  # levels; past these, checking every Schreier generator costs more than trying a bound
_GUESSES = 10  # well-mixed elements that nearly always generate the subgroup that they come from


class Group:
    """The group that some permutations generate. Text may be a name or a list of generators.

    >>> cube = Group("Rubik")
    >>> cube.order(), Permutation("(12)") in cube
    (43252003274489856000, False)
    >>> Group(["(23)(45)", "(12345)"]).name()
    'A5'
    """

    def __init__(self, *sources: Source | Iterable[Source]) -> None:
        self.generators = tuple(_generators(sources))
        self.labels = tables.Labels(set[int]().union(*(each.moved() for each in self.generators)))
        self._degree = len(self.labels.points)
        if self._degree > limits.GROUP_POINTS:
            message = f"This group moves {self._degree:,} points, past the limit of {limits.GROUP_POINTS}."
            raise PermcalcError("limit_exceeded", message)
        self._packed = list(dict.fromkeys(self.labels.pack(each) for each in self.generators if each.moved()))

    def __repr__(self) -> str:
        return f"Group({list(map(str, self.generators))})"

    @cached_property
    def chain(self) -> Chain:
        try:
            return Chain(self._degree, self._packed, deepest=_SHALLOW)
        except TooDeep:
            filled = Chain(self._degree)
        few = self._few_guessed
        if filled.fill_to(ceiling(few, self._degree), tables.stirred(few)) and all(x in filled for x in self._packed):
            return filled
        return Chain(self._degree, self._packed)

    @cached_property
    def _few_guessed(self) -> list[bytes]:
        """Elements that probably generate the group. A filled chain has proven that they do."""
        return self._packed if len(self._packed) < _FEW else list(islice(self._mixed(), _GUESSES))

    @cached_property
    def _orbits(self) -> list[list[int]]:
        return tables.orbits(self._packed, self._degree)

    @cached_property
    def _giant_index(self) -> int | None:
        """The index in the symmetric group where Jordan's theorem shows it to be 1 or 2."""
        if not (self.is_transitive() and structure.proves_giant(self._packed, self._degree)):
            return None
        return 1 if any(each.sign() < 0 for each in self.generators) else 2

    def few_generators(self) -> list[Permutation]:
        """Return generators of the same group: those given, or fewer where there are many."""
        return list(map(self.labels.unpack, self._few))

    @cached_property
    def _few(self) -> list[bytes]:
        if len(self._packed) < _FEW or self._giant_index:
            return self._packed
        return self._few_guessed if self.chain.is_filled else self.chain.generators()

    def points(self) -> list[int]:
        """Return the points that the group moves."""
        return self.labels.points.copy()

    def order(self) -> int:
        return math.factorial(self._degree) // self._giant_index if self._giant_index else self.chain.order()

    def orbits(self) -> list[list[int]]:
        return [[self.labels.points[place] for place in orbit] for orbit in self._orbits]

    def __contains__(self, element: Source) -> bool:
        element = Permutation(element) if isinstance(element, str) else element
        if not element.moved() <= self.labels.place.keys():
            return False
        if self._giant_index:
            return self._giant_index == 1 or element.sign() == 1
        return self.labels.pack(element) in self.chain

    def __iter__(self) -> Iterator[Permutation]:
        """Yield the elements of a small group."""
        return map(self.labels.unpack, self.packed_elements())

    def packed_elements(self) -> list[bytes]:
        if self.order() > limits.SMALL_GROUP_ELEMENTS:
            message = f"This group has more than the limit of {limits.SMALL_GROUP_ELEMENTS:,} elements to list."
            raise PermcalcError("limit_exceeded", message)
        return sorted(self.chain.elements())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Group):
            return NotImplemented
        return self.order() == other.order() and all(each in self for each in other.generators)

    def __hash__(self) -> int:
        return hash((self.order(), *self.labels.points))

    def is_transitive(self) -> bool:
        return len(self._orbits) <= 1

    def is_primitive(self) -> bool:
        return self.is_transitive() and bool(self._giant_index or structure.is_primitive(self._few, self._degree))

    def is_abelian(self) -> bool:
        return not self._giant_index and all(tables.commute(x, y) for x, y in combinations(self._few, 2))

    def is_cyclic(self) -> bool:
        return self.is_abelian() and math.lcm(*(each.order() for each in self.few_generators())) == self.order()

    def is_solvable(self) -> bool:
        order = self.order()
        # The theorems of Feit and Thompson, of Burnside, and of Dixon each save a derived series.
        if order % 2 or len(factorise(order)) < 3:
            return True
        if order**3 > 24 ** (self._degree - 1):
            return False
        derived = self.derived_subgroup()
        return derived.order() < order and derived.is_solvable()

    def derived_subgroup(self) -> Group:
        return self._derived

    @cached_property
    def _derived(self) -> Group:
        if self._giant_index:
            return _giant(self.labels.points, "A")
        if self.chain.is_filled:
            mixed = self._mixed()
            guess = self._subgroup(map(tables.commutator, mixed, mixed))
            commutators = (self.labels.unpack(tables.commutator(x, y)) for x, y in combinations(self._few, 2))
            if all(each in guess for each in commutators) and self.has_normal(guess):
                return guess
        chain = structure.derived_chain(self._few, self._degree)
        derived = Group(map(self.labels.unpack, chain.generators()))
        if derived._degree == self._degree:
            derived.chain = chain
        return derived

    def stabilizer(self, point: int) -> Group:
        """Return the subgroup that fixes a point."""
        if point not in self.labels.place:
            return self
        if self._giant_index:
            return _giant([other for other in self.labels.points if other != point], "SA"[self._giant_index - 1])
        place = self.labels.place[point]
        if self.chain.is_filled:
            guess = self._subgroup(each for each in islice(self._mixed(), 10_000) if each[place] == place)
            if guess.order() * len(self.orbit(point)) == self.order():
                return guess
        chain = Chain(self._degree, self._packed, first=place)
        return Group(map(self.labels.unpack, chain.generators(1)))

    def _mixed(self) -> Iterator[bytes]:
        return islice(tables.stirred(self._packed), 200 + 20 * len(self._packed), None, 7)

    def _subgroup(self, elements: Iterable[bytes]) -> Group:
        return Group(map(self.labels.unpack, islice(elements, _GUESSES)))

    def orbit(self, point: int) -> list[int]:
        return next((orbit for orbit in self.orbits() if point in orbit), [point])

    def index(self, subgroup: Group) -> int:
        self._require_subgroup(subgroup)
        return self.order() // subgroup.order()

    def has_normal(self, subgroup: Group) -> bool:
        """Say whether a subgroup is normal in this group."""
        return self.escape(subgroup) is None

    def escape(self, subgroup: Group) -> tuple[Permutation, Permutation] | None:
        """Return h in the subgroup and g in this group with `h.conjugate(g)` outside it; None if it is normal."""
        if self.index(subgroup) <= 2:
            return None
        conjugators = self.few_generators()
        pairs = ((h, g) for h in subgroup.few_generators() for g in conjugators)
        return next(((h, g) for h, g in pairs if h.conjugate(g) not in subgroup), None)

    def _require_subgroup(self, subgroup: Group) -> None:
        for generator in subgroup.generators:
            if generator not in self:
                message = f"The generator {shorten(str(generator), 200)} is not in the group, so this is no subgroup."
                raise PermcalcError("not_a_subgroup", message)

    def name(self) -> str | None:
        """Return a name for the group's structure where that is certain."""
        # Deferred, because naming builds further groups.
        from permcalc.algebra.identify import identify

        return identify(self)


def _generators(sources: Iterable[Source | Iterable[Source]]) -> Iterator[Permutation]:
    for source in sources:
        if isinstance(source, Permutation):
            yield source
        elif isinstance(source, str):
            # Deferred, because the reader is built on this package.
            from permcalc.notation.generators import read_generators

            yield from read_generators(source).generators
        else:
            yield from _generators(source)


def _giant(points: list[int], family: str) -> Group:
    """Return the symmetric ("S") or alternating ("A") group on these points."""
    model = named_group(f"{family}{len(points)}")
    return Group(
        unchecked({points[point - 1]: points[image - 1] for point, image in generator.items()})
        for generator in (model.generators if model else [])
    )
