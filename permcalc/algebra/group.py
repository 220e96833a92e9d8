"""A permutation group, known through its generators. Every answer is proven."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NoReturn, TypeAlias

from permcalc import limits
from permcalc.algebra import blocks, elements, packed, structure, words
from permcalc.algebra.chain import FEW, Chain
from permcalc.algebra.compose import Compose, opposite, right_acts_first
from permcalc.algebra.elements import CayleyTable, Elements
from permcalc.algebra.identify import identify
from permcalc.algebra.named import giant
from permcalc.algebra.permutation import Permutation, as_permutation, as_point
from permcalc.algebra.points import Point, require_fitting, require_one_kind
from permcalc.algebra.primes import factorise
from permcalc.errors import PermcalcError, shorten

Element = Permutation | str
GroupLike: TypeAlias = "Group | Element | Iterable[Element]"


class Group:
    """The group that some permutations generate. Text may be a name or a list of generators.

    Wherever a method wants an element or a subgroup, its text will do, and may use the generators' names.
    `names` gives text further names to use.

    >>> cube = Group("Rubik")
    >>> cube.order(), Permutation("(12)") in cube
    (43252003274489856000, False)
    >>> Group(["(23)(45)", "(12345)"]).name()
    'A5'
    """

    generators: tuple[Permutation, ...]
    labels: packed.Labels
    _names: dict[str, Permutation]
    _degree: int
    _packed: list[bytes]

    def __init__(
        self, *sources: GroupLike, compose: Compose = "rtl", names: Mapping[str, Permutation] | None = None
    ) -> None:
        known = dict(names or {})
        generators = tuple(_generators(sources, compose, known))
        require_one_kind(*map(Permutation.moved, generators))
        labels = packed.Labels(set[Point]().union(*(each.moved() for each in generators)))
        if (degree := len(labels.points)) > limits.GROUP_POINTS:
            message = f"This group moves {degree:,} points, past the limit of {limits.GROUP_POINTS}."
            raise PermcalcError("limit_exceeded", message)
        distinct = list(dict.fromkeys(labels.pack(each) for each in generators if each.moved()))
        vars(self).update(generators=generators, labels=labels, _names=known, _degree=degree, _packed=distinct)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A Group cannot be changed. Make a new one from the generators that you want.")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        return f"Group({list(map(str, self.generators))})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Group):
            return NotImplemented
        return self.order() == other.order() and all(each in self for each in other.generators)

    def __hash__(self) -> int:
        return hash((self.order(), *self.labels.points))

    def __contains__(self, element: Element) -> bool:
        element = as_permutation(element, "rtl", self._names)
        require_one_kind(element.moved(), self.labels.points)
        if not element.moved() <= self.labels.place.keys():
            return False
        if self._giant_index:
            return self._giant_index == 1 or element.sign() == 1
        return self.labels.pack(element) in self.chain

    def __iter__(self) -> Iterator[Permutation]:
        """Yield the elements of a small group."""
        return map(self.labels.unpack, self.packed_elements())

    @cached_property
    def chain(self) -> Chain:
        return Chain(self._degree, self._packed)

    @cached_property
    def _orbits(self) -> list[list[int]]:
        return packed.orbits(self._packed, self._degree)

    @cached_property
    def _giant_index(self) -> int | None:
        """The index in the symmetric group where Jordan's theorem shows it to be 1 or 2."""
        if not (self.is_transitive() and structure.proves_giant(self._packed, self._degree)):
            return None
        return 1 if any(each.sign() < 0 for each in self.generators) else 2

    @cached_property
    def _few(self) -> list[bytes]:
        return self._packed if len(self._packed) < FEW or self._giant_index else self.chain.generators()

    def _generated_by(self, generators: Iterable[bytes]) -> Group:
        return Group(map(self.labels.unpack, generators), names=self._names)

    def _subgroup(self, source: GroupLike, compose: Compose = "rtl") -> Group:
        subgroup = source if isinstance(source, Group) else Group(source, compose=compose, names=self._names)
        for generator in subgroup.generators:
            if generator not in self:
                message = f"The generator {shorten(str(generator), 200)} is not in the group, so this is no subgroup."
                raise PermcalcError("not_a_subgroup", message)
        return subgroup

    def few_generators(self) -> list[Permutation]:
        """Return generators of the same group: those given, or fewer where there are many."""
        return list(map(self.labels.unpack, self._few))

    def named_generators(self) -> dict[str, Permutation]:
        """Return the generators under their own names, or else as a, b, c, d, or as g1, g2 and so on."""
        names = {value: name for name, value in self._names.items()}
        if all(each in names for each in self.generators):
            return {names[each]: each for each in self.generators}
        if len(self.generators) <= 4:
            return dict(zip("abcd", self.generators, strict=False))
        return {f"g{number}": each for number, each in enumerate(self.generators, 1)}

    def name(self) -> str | None:
        """Return a name for the group's structure where that is certain."""
        return identify(self._few, self._degree, self.order())

    def order(self) -> int:
        return math.factorial(self._degree) // self._giant_index if self._giant_index else self.chain.order()

    def points(self) -> list[Point]:
        """Return the points that the group moves."""
        return self.labels.points.copy()

    def orbits(self) -> list[list[Point]]:
        return [[self.labels.points[place] for place in orbit] for orbit in self._orbits]

    def orbit(self, point: Point) -> list[Point]:
        point = as_point(point)
        require_fitting(point, self.labels.points)
        return next((orbit for orbit in self.orbits() if point in orbit), [point])

    def stabilizer(self, point: Point) -> Group:
        """Return the subgroup that fixes a point.

        >>> Group("S4").stabilizer(4).name()
        'S3'
        """
        point = as_point(point)
        require_fitting(point, self.labels.points)
        if point not in self.labels.place:
            return self
        if self._giant_index:
            return Group(giant([other for other in self.labels.points if other != point], self._giant_index))
        return self._generated_by(structure.stabilizer(self._packed, self.chain, self.labels.place[point]))

    def is_transitive(self) -> bool:
        return len(self._orbits) <= 1

    def is_primitive(self) -> bool:
        return self.is_transitive() and bool(self._giant_index or blocks.is_primitive(self._few, self._degree))

    def is_abelian(self) -> bool:
        return not self._giant_index and structure.is_abelian(self._few)

    def is_cyclic(self) -> bool:
        return not self._giant_index and structure.is_cyclic(self._few, self.order())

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
            return Group(giant(self.labels.points, index=2))
        chain = structure.derived_subgroup(self._few, self.chain)
        derived = self._generated_by(chain.generators())
        if derived._degree == self._degree:
            vars(derived)["chain"] = chain
        return derived

    def index(self, subgroup: GroupLike) -> int:
        """Return how many cosets a subgroup has. Raises `PermcalcError` if it does not lie in this group."""
        return self.order() // self._subgroup(subgroup).order()

    def has_normal(self, subgroup: GroupLike) -> bool:
        """Say whether a subgroup is normal in this group.

        >>> Group("S4").has_normal("V4")
        True
        """
        return self.normality_witness(subgroup) is None

    def normality_witness(self, subgroup: GroupLike) -> tuple[Permutation, Permutation] | None:
        """Return h in the subgroup and g in this group with `h.conjugate(g)` outside it; None if it is normal.

        >>> Group("S3").normality_witness("(12)")
        (Permutation('(12)'), Permutation('(123)'))
        """
        subgroup = self._subgroup(subgroup)
        if self.order() <= 2 * subgroup.order():
            return None
        conjugators = self.few_generators()
        pairs = ((h, g) for h in subgroup.few_generators() for g in conjugators)
        return next(((h, g) for h, g in pairs if h.conjugate(g) not in subgroup), None)

    escape = normality_witness  # its released name

    def is_small(self) -> bool:
        """Say whether the elements can be listed. Where not, the methods below raise `PermcalcError`."""
        return self.order() <= limits.SMALL_GROUP_ELEMENTS

    def _require_small(self) -> None:
        if not self.is_small():
            message = f"This group has more than the limit of {limits.SMALL_GROUP_ELEMENTS:,} elements to list."
            raise PermcalcError("limit_exceeded", message)

    def packed_elements(self) -> list[bytes]:
        self._require_small()
        return sorted(self.chain.elements())

    def elements(self) -> Elements:
        """Return the elements, I first. Up to 1,000 are sorted by their order, then by their cycles.

        >>> Group("C4").elements()
        [Permutation('I'), Permutation('(13)(24)'), Permutation('(1234)'), Permutation('(1432)')]
        """
        return self._elements

    @cached_property
    def _elements(self) -> Elements:
        return elements.in_reading_order(self.packed_elements(), self.labels)

    def centre(self) -> Group:
        """Return the subgroup of the elements that commute with every element.

        >>> Group("D4").centre()
        Group(['(13)(24)'])
        """
        if self.is_abelian():
            return self
        return self._generated_by(elements.centre(self._elements.packed, self.chain.generators()))

    def conjugacy_classes(self) -> list[Elements]:
        """Return the classes, each a list of its elements, in the order of `elements`.

        >>> [len(members) for members in Group("S3").conjugacy_classes()]
        [1, 3, 2]
        """
        listed, generators = self._elements, self.chain.generators()
        return listed.partition(lambda element: packed.orbit(element, generators, packed.conjugate))

    def left_cosets(self, subgroup: GroupLike, *, compose: Compose = "rtl") -> list[Elements]:
        """Return the cosets gH, with H first. Raises `PermcalcError` if H does not lie in this group.

        >>> Group("S3").left_cosets("(12)")[1]
        [Permutation('(13)'), Permutation('(123)')]
        """
        return self._cosets(self._subgroup(subgroup, compose), packed.multiplier(compose))

    def right_cosets(self, subgroup: GroupLike, *, compose: Compose = "rtl") -> list[Elements]:
        """Return the cosets Hg, as `left_cosets` does gH.

        >>> Group("S3").right_cosets("(12)")[1]
        [Permutation('(13)'), Permutation('(132)')]
        """
        return self._cosets(self._subgroup(subgroup, compose), packed.multiplier(opposite(compose)))

    def _cosets(self, subgroup: Group, times: packed.Times) -> list[Elements]:
        generators = list(map(self.labels.pack, subgroup.few_generators()))
        return self._elements.partition(lambda element: packed.orbit(element, generators, times))

    def cayley_table(self, *, compose: Compose = "rtl") -> CayleyTable:
        """Return the table of row times column. Raises `PermcalcError` past `limits.TABLE_ELEMENTS`.

        >>> table = Group("C3").cayley_table()
        >>> table[1][1], table.indices
        (Permutation('(132)'), [[0, 1, 2], [1, 2, 0], [2, 0, 1]])
        """
        if self.order() > limits.TABLE_ELEMENTS:
            message = f"This group has more elements than the limit of {limits.TABLE_ELEMENTS} for a Cayley table."
            raise PermcalcError("limit_exceeded", message)
        return elements.cayley_table(self._elements, packed.multiplier(compose))

    def word(self, element: Element, *, compose: Compose = "rtl") -> words.Word:
        """Return a shortest word for a member, in the generators and their inverses.

        Raises `PermcalcError` if the element does not lie in this group.

        >>> word = Group("r = (1234), s = (13)").word("(12)(34)")
        >>> print(word, len(word), sep=" has length ")
        r = (1234); s = (13); s r has length 2
        """
        element = as_permutation(element, compose, self._names)
        if element not in self:
            raise PermcalcError("not_a_member", f"{shorten(str(element), 200)} is not in the group.")
        self._require_small()
        named = self.named_generators()
        letters, names = list(map(self.labels.pack, named.values())), list(named)
        found = words.shortest_word(letters, self.labels.pack(element), packed.multiplier(compose))
        return words.Word(named, [(names[position], exponent) for position, exponent in found])


def _generators(sources: Iterable[object], compose: Compose, names: dict[str, Permutation]) -> Iterator[Permutation]:
    """Yield what each source generates, and add the names that text defines to `names`."""
    right_acts_first(compose)
    for source in sources:
        if isinstance(source, Permutation):
            yield source
        elif isinstance(source, Group):
            yield from source.generators
        elif isinstance(source, str):
            # Deferred, because the reader is built on this package.
            from permcalc.notation.generators import read_generators

            read = read_generators(source, compose, names)
            names.update(read.names)
            yield from read.generators
        elif isinstance(source, Iterable):
            yield from _generators(source, compose, names)
        else:
            message = f"A group is given as text or as permutations, not as {type(source).__name__}."
            raise PermcalcError("bad_parameter", message)
