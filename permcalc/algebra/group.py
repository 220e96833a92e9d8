"""A permutation group, in the order of a textbook's chapters. Each method hands its work to a topic's module."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from itertools import islice
from typing import Any, Literal, NoReturn, Self, TypeAlias, cast

from permcalc import limits
from permcalc.algebra.abelian.decomposition import Decomposition
from permcalc.algebra.compose import ComposeOrOwn, opposite
from permcalc.algebra.counting import actions, burnside, objects
from permcalc.algebra.counting.colorings import Colorings, polygon_colorings
from permcalc.algebra.counting.objects import Points
from permcalc.algebra.homomorphism import Homomorphism, checked
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.members import LeftCoset, Members, has_names, in_book_order, names_as_latex, set_product
from permcalc.algebra.naming import Dihedral, Notation, default_names
from permcalc.algebra.permutation import Permutation, as_point, conjugator, is_sympy_permutation, moved_by, product
from permcalc.algebra.points import Point, in_order, require_fitting, require_one_kind, require_points
from permcalc.algebra.primes import factorise
from permcalc.algebra.structure import cayley, classes, cosets, maps, properties, series, subgroups, sylow, words
from permcalc.algebra.structure.class_search import too_many_classes
from permcalc.algebra.structure.generators import fewest_generators
from permcalc.algebra.structure.homomorphisms import count_homomorphisms, homomorphisms
from permcalc.algebra.structure.identify import identify
from permcalc.algebra.structure.lattice import AbelianLattice, Lattice
from permcalc.algebra.structure.relators import relators, write_presentation
from permcalc.errors import PermcalcError, shorten, warn_of

Element = Permutation | str
GroupLike: TypeAlias = "Group | Element | Iterable[Element]"

_SHOWN_GENERATORS = 10


class Group:
    """The group that some permutations generate. Text may be a name or a list of generators.

    Wherever a method wants an element or a subgroup, its text will do, in the group's own names, and so will
    SymPy's objects. `names` gives text further names to use. A method that needs the list of elements raises
    `PermcalcError` where the group is too large for one.

    `compose` is the order of every product in this group: in its text, its tables, its cosets and its words.
    By default it is "rtl". A group that is made from another takes that one's order, notation and shape.
    `dihedral` says whether the 8 symmetries of a square are D4 ("sides", the default) or D8 ("order"), in text
    and in the names that are given back. Where text could be read in two ways, a `ReadingWarning` says how it was.

    >>> cube = Group("Rubik")
    >>> cube.order(), Permutation("(12)") in cube
    (43252003274489856000, False)
    >>> Group(["(23)(45)", "(12345)"]).name()
    'A5'
    """

    generators: tuple[Permutation, ...]
    _is_on_points = True
    names: Notation  # how its members are written, and the names that text may use

    def __init__(
        self,
        *sources: GroupLike,
        compose: ComposeOrOwn = "own",
        names: Mapping[str, Permutation] | None = None,
        dihedral: Dihedral | Literal["own"] = "own",
    ) -> None:
        # Deferred, because the reader is built on this package.
        from permcalc.notation.groups.sources import read_group

        read = read_group(sources, compose, names, dihedral)
        vars(self).update(generators=tuple(read.generators), names=read.notation)
        object.__setattr__(self, "__class__", self._class_for(read.notation))
        require_one_kind(*map(moved_by, self.generators))
        if not self._is_whole():
            require_points(len(self._points))
        warn_of(read.notes + read.notes_on(self))

    @classmethod
    def _class_for(cls, names: Notation) -> type[Group]:
        if names.has_points:
            return cls if cls._is_on_points else Group
        # Deferred, because that class is built on this one.
        from permcalc.algebra.abelian_group import AbelianGroup

        return AbelianGroup

    @classmethod
    def _of(cls, generators: tuple[Permutation, ...], names: Notation) -> Self:
        group = cast(Self, object.__new__(cls._class_for(names)))
        vars(group).update(generators=generators, names=names)
        return group

    def _with_my_names(self, subgroup: PackedGroup) -> Self:
        """Every subgroup is made here, so that none loses its names or its order of products."""
        if subgroup is self._packed:
            return self
        group = self._of(subgroup.given, self.names)
        vars(group)["_packed"] = subgroup
        return group

    def _in_my_order(self, generators: Iterable[Permutation]) -> Self:
        """Make a group on other points, such as a quotient, in which this one's names would mean nothing."""
        return type(self)(generators, compose=self.names.compose, dihedral=self.names.dihedral)

    def _notation(self, compose: ComposeOrOwn) -> Notation:
        return self._all_names if compose == "own" else self._all_names.in_order(compose)

    @cached_property
    def _all_names(self) -> Notation:
        """A subgroup's words are in its own generators, which its parent may have no names for."""
        if len(self.generators) > limits.GROUP_POINTS:
            return self.names
        own = [pair for pair in self.named_generators().items() if pair[0] not in self.names]
        return replace(self.names, implied=(*self.names.implied, *own)) if own else self.names

    def _is_whole(self) -> bool:
        """Say whether this is the group that its notation was made for, on the same generators."""
        return self.names.whole is not None and self.generators == self.names.whole.generators

    @cached_property
    def _packed(self) -> PackedGroup:
        """Only a necklace or bracelet can have too many points for this, and then asking for it raises."""
        return self.names.whole.packed if self.names.whole and self._is_whole() else self.names.span(self.generators)

    @cached_property
    def _points(self) -> list[Point]:
        return in_order(set[Point]().union(*map(moved_by, self.generators)))

    def _other(self, source: GroupLike, compose: ComposeOrOwn = "own") -> Group:
        """Read any group, which may be written in this one's names."""
        return source if isinstance(source, Group) else Group(source, names=self._notation(compose))

    def _inside(self, source: GroupLike, compose: ComposeOrOwn = "own") -> PackedGroup:
        """Read a group, and raise `PermcalcError` if it does not lie in this one."""
        subgroup = self._other(source, compose)
        for generator in subgroup.generators:
            if generator not in self:
                message = f"The generator {shorten(str(generator), 200)} is not in the group, so this is no subgroup."
                raise PermcalcError("not_a_subgroup", message)
        return subgroup._packed

    # Python's habits

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A Group cannot be changed. Make a new one from the generators that you want.")

    __delattr__ = __setattr__

    def __getstate__(self) -> dict[str, Any]:
        return {"generators": self.generators, "names": self.names}

    def __repr__(self) -> str:
        return f"Group({list(map(str, self.generators))})"

    def _repr_latex_(self) -> str:
        shown = self.generators[:_SHOWN_GENERATORS]
        if has_names(self.names, shown):
            listed = names_as_latex(self.names, shown or [Permutation()])
        else:
            listed = ", ".join(each.latex() for each in shown)
        more = ", \\dots" if self.generators[_SHOWN_GENERATORS:] else ""
        return f"$\\langle {listed}{more} \\rangle$"

    def _repr_pretty_(self, printer: Any, is_repeat: bool) -> None:
        """A notebook calls this for a group inside a list."""
        is_named = not self.generators[_SHOWN_GENERATORS:] and has_names(self.names, self.generators)
        listed = map(self.names.write, self.generators or [Permutation()])
        printer.text(f"⟨{', '.join(listed)}⟩" if is_named else repr(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Group):
            return NotImplemented
        if self.generators == other.generators:
            return True
        return self._points == other._points and self.order() == other.order() and other <= self

    def __hash__(self) -> int:
        return hash((self.order(), *self._points))

    def __contains__(self, element: Element) -> bool:
        element = self.element(element)
        require_one_kind(moved_by(element), self._points)
        return element in self._packed

    def __iter__(self) -> Iterator[Permutation]:
        """Yield the elements. Those of a large group are made one by one."""
        return iter(self._members) if self.is_small() else map(self._packed.labels.unpack, self._packed.chain.each())

    def __len__(self) -> int:
        """Return the order, where Python allows a length so large."""
        if self.order() > sys.maxsize:
            raise OverflowError("This group is too large for len(). Use order().")
        return self.order()

    def __bool__(self) -> bool:
        return True

    def __le__(self, other: GroupLike) -> bool:
        """Say whether this is a subgroup of the other."""
        larger = self._other(other)
        return all(each in larger for each in self.generators)

    def __ge__(self, other: GroupLike) -> bool:
        return self._other(other) <= self

    def __lt__(self, other: GroupLike) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: GroupLike) -> bool:
        return self >= other and not self <= other

    def __mul__(self, other: Element | Group) -> Elements | Self:
        """Return the right coset Hg, or the product HK: a `Group` where it is one, and otherwise its elements.

        >>> (Group("(12)") * Group("(123)")).order(), len(Group("(12)") * Group("(13)"))
        (6, 4)
        """
        if isinstance(other, Group):
            return self._product_with(other)
        if not (isinstance(other, Permutation | str) or is_sympy_permutation(other)):
            return NotImplemented
        return self._coset(self.element(other), is_left=False)

    def _product_with(self, other: Group) -> Elements | Self:
        joined = self._beside([*self.generators, *other.generators])
        size = self.order() * other.order() // (self & other).order()
        if joined.order() == size:
            return joined
        if size > limits.SMALL_GROUP_ELEMENTS:
            message = f"This product is no group, and has more than {limits.SMALL_GROUP_ELEMENTS:,} elements."
            raise PermcalcError("limit_exceeded", message)
        return set_product(self.elements(), list(other.elements()), self.names)

    def _coset(self, element: Permutation, is_left: bool) -> Elements:
        members = list(self.elements())
        return set_product([element], members, self.names) if is_left else set_product(members, [element], self.names)

    def __rmul__(self, element: Element) -> LeftCoset:
        """Return the left coset gH, in this group's order of products. Equal cosets are equal lists.

        Times g⁻¹, it is the conjugate subgroup.

        >>> g = Permutation("(13)")
        >>> g * Group("(12)"), g * Group("(12)") * g**-1
        ([Permutation('(13)'), Permutation('(123)')], Group(['(23)']))
        """
        if not (isinstance(element, Permutation | str) or is_sympy_permutation(element)):
            return NotImplemented
        g, compose = self.element(element), self.names.compose

        def as_subgroup(x: Permutation) -> Group | None:
            if product([x, g], compose) not in self:
                return None
            return self._beside([each.conjugate(conjugator(g, compose)) for each in self.generators])

        return LeftCoset(self._coset(g, is_left=True), self.names, as_subgroup)

    def _beside(self, generators: list[Permutation]) -> Self:
        """Make a group on the same points, which keeps this one's names if they can write it."""
        if all(map(self.names.can_write, generators)):
            return self._with_my_names(self.names.span(generators))
        return self._in_my_order(generators)

    def __truediv__(self, subgroup: GroupLike) -> Self:
        """Return G/N as `quotient` does, with its members named as cosets.

        >>> (Group("Z12") / "4").elements()
        {H, 1 + H, 2 + H, 3 + H}
        """
        # Deferred, because the reader is built on this package.
        from permcalc.notation.groups.building import quotient_notation

        names = quotient_notation(self, self._inside(subgroup).given)
        return self._of(names.whole.generators, names)

    def __and__(self, other: GroupLike) -> Self:
        """Return the intersection with another group.

        >>> (Group("A4") & Group("(1234), (13)")).order()
        4
        """
        second = self._other(other)
        require_one_kind(self._points, second._points)
        return self._with_my_names(subgroups.intersection(self._packed, second._packed))

    # Members and generators

    def element(self, source: Element) -> Permutation:
        """Read an element, which may be written in this group's own names. It need not be a member.

        >>> Group("Z6").element("2"), Group("D4").element("r s")
        (Permutation('(135)(246)'), Permutation('(12)(34)'))
        """
        return self._read(source, "own")

    def _read(self, source: Element, compose: ComposeOrOwn) -> Permutation:
        if isinstance(source, Permutation):
            return source
        # Deferred, because the reader is built on this package.
        from permcalc.notation.groups.sources import read_member

        element, notes = read_member(source, self._notation(compose))
        warn_of(notes)
        return element

    def member(self, source: Element, compose: ComposeOrOwn | None = None) -> Permutation:
        """Read an element, and raise `PermcalcError` if it does not lie in this group.

        >>> Group("A4").member("(12)(23)")
        Permutation('(123)')
        """
        element = self._read(source, compose or "own")
        if element not in self:
            raise PermcalcError("not_a_member", f"{shorten(str(element), 200)} is not in the group.")
        return element

    def label(self, element: Element) -> str:
        """Return what a book would call a member: by the group's own names, as a word in yours, or by its cycles.

        A subgroup can name all its parent's members. Raises `PermcalcError` for an element that has no name here.

        >>> Group("Q8").label("(13)(24)(57)(68)"), Group("t = (123)").label("(132)")
        ('-1', 't^2')
        """
        element = self.element(element)
        return self.names.write(element if self.names.can_write(element) else self.member(element))

    def word(self, element: Element, *, compose: ComposeOrOwn = "own") -> words.Word:
        """Return a word for a member, in the generators and their inverses: in a small group, a shortest one.

        Raises `PermcalcError` if the element does not lie in this group.

        >>> word = Group("r = (1234), s = (13)").word("(12)(34)")
        >>> print(word, len(word), sep=" has length ")
        r = (1234); s = (13); s r has length 2
        """
        notation = self._notation(compose)
        named = notation.names_for(self.generators)
        word = self._speller.word(self.member(element, compose), named, notation.compose)
        return replace(word, is_read_backwards=notation.order_of_words(named) != notation.compose)

    @cached_property
    def _speller(self) -> words.Speller:
        return words.Speller(self._packed)

    def few_generators(self) -> list[Permutation]:
        """Return generators of the same group: those given, without repeats, or fewer where there are many.

        >>> Group("(12), I, (12), (34)").few_generators()
        [Permutation('(12)'), Permutation('(34)')]
        """
        return self._packed.few_permutations()

    def fewest_generators(self) -> list[Permutation]:
        """Return generators as a book would choose them: one for a cyclic group, and otherwise few.

        No list is shorter for an abelian group. For the rest, a short search decides.

        >>> group = Group("Z24")
        >>> [group.label(each) for each in group.subgroup("12, 8, 6").fewest_generators()]
        ['2']
        """
        return fewest_generators(self._packed, self.names.rank)

    def named_generators(self) -> dict[str, Permutation]:
        """Return the generators under their own names, or else as a, b, c, d, or as g1, g2 and so on.

        >>> Group("D3").named_generators()
        {'r': Permutation('(123)'), 's': Permutation('(23)')}
        """
        return self.names.names_for(self.generators)

    def order(self) -> int:
        """Return the number of elements, which may equal `math.inf`. It is proven, and they are not listed.

        >>> Group("M24").order()
        244823040
        """
        if len(self._points) > limits.GROUP_POINTS and (polygon := objects.large_polygon(self.generators, self.names)):
            return polygon.order
        return self._packed.order()

    def is_small(self) -> bool:
        """Say whether the elements can be listed: whether there are at most `limits.SMALL_GROUP_ELEMENTS`.

        >>> Group("S8").is_small(), Group("S9").is_small()
        (True, False)
        """
        return self._packed.is_small()

    def elements(self) -> Elements:
        """Return the elements, in a book's order: up to 5,000 by their names, or up to 1,000 by order and cycles.

        >>> Group("D3").elements()
        {I, r, r^2, s, r s, r^2 s}
        >>> Group("C4").elements()
        [Permutation('I'), Permutation('(13)(24)'), Permutation('(1234)'), Permutation('(1432)')]
        """
        return self._members

    @cached_property
    def _members(self) -> Elements:
        return in_book_order(self._packed.elements, self.names)

    def _named(self, sets: list[Elements]) -> list[Elements]:
        return sets if self.names.writes_cycles else [Members(each, self.names) for each in sets]

    def cayley_table(self, *, compose: ComposeOrOwn = "own") -> cayley.CayleyTable:
        """Return the table of row times column. Raises `PermcalcError` past `limits.TABLE_ELEMENTS`.

        >>> table = Group("C3").cayley_table()
        >>> table[1][1], table.indices
        (Permutation('(132)'), [[0, 1, 2], [1, 2, 0], [2, 0, 1]])
        """
        cayley.require_room(self.order(), "This group has more elements")
        return cayley.cayley_table(self._members, self._notation(compose))

    def is_abelian(self) -> bool:
        """Say whether every two elements commute.

        >>> Group("V4").is_abelian(), Group("S3").is_abelian()
        (True, False)
        """
        return properties.is_abelian(self._packed)

    def element_order(self, element: Element) -> int:
        """Return a member's order. Raises `PermcalcError` if it does not lie in this group.

        >>> Group("Z12").element_order("8")
        3
        """
        return self.member(element).order()

    def is_cyclic(self) -> bool:
        """Say whether one element generates the group.

        >>> Group("Z2 x Z3").is_cyclic(), Group("Z2 x Z2").is_cyclic()
        (True, False)
        """
        return properties.is_cyclic(self._packed)

    # Subgroups

    def subgroup(self, *sources: GroupLike) -> Self:
        """Return the subgroup that some members generate. It keeps this group's names and order of products.

        Raises `PermcalcError` if one of them does not lie in this group.

        >>> Group("Z12").subgroup("8", "6").order()
        6
        """
        return self._with_my_names(self._inside(Group(*sources, names=self._all_names)))

    def subgroups(self) -> Lattice[Self]:
        """Return every subgroup, smallest first, with the conjugacy classes and which subgroup covers which.

        Raises `PermcalcError` past `limits.LATTICE_ELEMENTS` or `limits.SUBGROUPS`.

        >>> [each.order() for each in Group("S3").subgroups()]
        [1, 2, 2, 2, 3, 6]
        """
        return self._lattice

    @cached_property
    def _lattice(self) -> Lattice[Self]:
        is_searched = self.names.has_points and (self.order() <= limits.LATTICE_ELEMENTS or not self.is_abelian())
        return (Lattice if is_searched else AbelianLattice)(self, self._packed, self._with_my_names, self.names)

    def centre(self) -> Self:
        """Return the subgroup of the elements that commute with every element.

        >>> Group("D4").centre()
        Group(['(13)(24)'])
        """
        return self._centre

    center = centre

    @cached_property
    def _centre(self) -> Self:
        return self._with_my_names(subgroups.centre(self._packed))

    def centralizer(self, of: GroupLike) -> Self:
        """Return the subgroup that commutes with a member, or with all of a subgroup.

        >>> Group("S5").centralizer("(12)(34)").order()
        8
        """
        # A member needs no reading, which would take as long as the search.
        members = [of] if isinstance(of, Permutation) and of in self else self._inside(of).few_permutations()
        return self._with_my_names(subgroups.centralizer(self._packed, members))

    # Cosets and quotients

    def index(self, subgroup: GroupLike) -> int:
        """Return how many cosets a subgroup has. Raises `PermcalcError` if it does not lie in this group.

        >>> Group("D4").index("r")
        2
        """
        return self.order() // self._inside(subgroup).order()

    def left_cosets(self, subgroup: GroupLike, *, compose: ComposeOrOwn = "own") -> list[Elements]:
        """Return the cosets gH, with H first. Raises `PermcalcError` if H does not lie in this group.

        >>> Group("S3").left_cosets("(12)")[1]
        [Permutation('(13)'), Permutation('(123)')]
        >>> Group("Z12").left_cosets("4")
        [{0, 4, 8}, {1, 5, 9}, {2, 6, 10}, {3, 7, 11}]
        """
        inner = self._packed.generators_of(self._inside(subgroup, compose))
        return self._named(cosets.left_cosets(self._members, inner, self._notation(compose).compose))

    def right_cosets(self, subgroup: GroupLike, *, compose: ComposeOrOwn = "own") -> list[Elements]:
        """Return the cosets Hg, as `left_cosets` does gH.

        >>> Group("S3").right_cosets("(12)")[1]
        [Permutation('(13)'), Permutation('(132)')]
        """
        inner = self._packed.generators_of(self._inside(subgroup, compose))
        return self._named(cosets.left_cosets(self._members, inner, opposite(self._notation(compose).compose)))

    def double_cosets(self, subgroup: GroupLike) -> list[Elements]:
        """Return the sets HgH, with H first.

        >>> [len(members) for members in Group("S3").double_cosets("(12)")]
        [2, 4]
        """
        return self._named(cosets.double_cosets(self._members, self._packed.generators_of(self._inside(subgroup))))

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
        return subgroups.normality_witness(self._packed, self._inside(subgroup))

    def normal_subgroups(self) -> list[Self]:
        """Return the normal subgroups, smallest first.

        >>> [each.name() for each in Group("S4").normal_subgroups()]
        ['C1', 'C2 × C2', 'A4', 'S4']
        """
        # The lattice is the quicker way, but is refused where the group or its list of subgroups is too large.
        with suppress(PermcalcError):
            return [self._lattice[each.members[0]] for each in self._lattice.classes if each.is_normal]
        return list(map(self._with_my_names, series.normal_subgroups(self._packed)))

    def quotient(self, subgroup: GroupLike) -> Self:
        """Return G/N as a group of its own, whose generators are the images of this group's.

        Raises `PermcalcError` if the subgroup is not normal.

        >>> Group("S4").quotient("V4").name()
        'S3'
        """
        return self._in_my_order(cosets.quotient(self._packed, self._inside(subgroup)))

    def quotient_table(self, subgroup: GroupLike) -> list[list[int]]:
        """Return the table of G/N, row times column, as indices into `left_cosets`.

        Raises `PermcalcError` if the subgroup is not normal, or past `limits.TABLE_ELEMENTS` cosets.

        >>> Group("S3").quotient_table("A3")
        [[0, 1], [1, 0]]
        """
        normal = self._inside(subgroup)
        cosets.require_normal(self._packed, normal)
        cayley.require_room(self.order() // normal.order(), "This quotient has more cosets")
        return cosets.quotient_table(self.left_cosets(normal.given), self.names.compose)

    # Isomorphisms

    def name(self, *, searches_large: bool = True) -> str | None:
        """Return a name for the group's structure where that is certain. It reads back as an isomorphic group.

        The search for one takes seconds past 5,000 elements, unless `searches_large` is false.

        >>> Group("cube").name(), Group("(123), (12), (45)").name(), Group("(1234), (12), (56)").name()
        ('S4', 'D6', 'C2 × S4')
        """
        if self.is_abelian():
            return repr(self.decomposition())
        return self.names.group_name(
            identify(self._packed.few_generators, self._packed.degree, self.order(), searches_large)
        )

    def isomorphism(self, other: GroupLike) -> maps.Isomorphism:
        """Return the images of the generators under an isomorphism to another group, or why there is none.

        >>> Group("D4").isomorphism("Q8").reason
        'The number of elements of order 2 is 5 in the first group and 1 in the second.'
        """
        return maps.isomorphism(self._packed, self._target(other)._packed)

    def _target(self, other: GroupLike) -> Group:
        """Read a group that has nothing to do with this one's names."""
        if isinstance(other, Group):
            return other
        return Group(other, compose=self.names.compose, dihedral=self.names.dihedral)

    def is_isomorphic(self, other: GroupLike) -> bool:
        """Say whether another group has the same structure.

        >>> Group("D6").is_isomorphic("S3 x Z2")
        True
        """
        return self.isomorphism(other).images is not None

    def automorphisms(self) -> maps.Automorphisms[Self]:
        """Return the automorphism group's order, without listing it, and the group itself where that fits.

        >>> found = Group("Q8").automorphisms()
        >>> found.order, found.inner_order, found.group.name()
        (24, 4, 'S4')
        """
        found = maps.automorphisms(self._packed)
        group = None if found.group is None else self._in_my_order(found.group)
        return maps.Automorphisms(found.order, found.inner_order, group)

    def presentation(self) -> str:
        """Return a short presentation of a small group. It reads back as an isomorphic group.

        >>> Group("D5").presentation()
        '⟨r, s | r^5 = 1, s^2 = 1, (r s)^2 = 1⟩'
        """
        named = self.presentation_generators()
        return write_presentation(list(named), relators(self._packed, list(named.values()), self.names.compose))

    def presentation_generators(self) -> dict[str, Permutation]:
        """Return the members that the letters of `presentation` stand for.

        >>> Group("Z2 x Z3").presentation_generators()
        {'x': Permutation('(12)(345)')}
        """
        if not self.is_abelian():
            self._packed.require_small()
        fewest = self.fewest_generators() or [Permutation()]
        is_few = len(set(self.generators)) == len(self.generators) == len(fewest)
        chosen = self.generators if is_few else fewest
        named = self.names.names_for(chosen)
        is_own = named.keys() <= {*self.names.letters, *self.names.typed_names}
        return named if is_own else default_names(chosen, self._all_names, alphabets=("abcd", "xyzw"))

    def elementary_divisors(self) -> list[int]:
        """Return the prime-power orders of the cyclic factors of this group, or of its largest abelian quotient.

        >>> Group("U(1000)").elementary_divisors()
        [2, 2, 4, 25]
        """
        if self.is_abelian():
            return [order for order, _ in self.decomposition().prime_powers] + [0] * self.invariant_factors().count(0)
        found = properties.abelian_invariants(self._packed.few_generators, self._packed.chain)
        return sorted(found, key=lambda power: (min(factorise(power)), power))

    def invariant_factors(self) -> list[int]:
        """Return the orders of as few cyclic factors as will do, each of which divides the next. Z has 0.

        >>> Group("U(1000)").invariant_factors()
        [2, 2, 100]
        """
        return self.decomposition().orders.copy() if self.is_abelian() else properties.abelianized(self._packed)

    def decomposition(self) -> Decomposition:
        """Return an abelian group as a direct product of cyclic ones, which counts and lists by formula.

        >>> found = Group("Z2000000 x Z4000000").decomposition()
        >>> found.count_subgroups(order=1000, are_cyclic=True), found.elements(2)
        (1800, [(1000000, 0), (1000000, 2000000), (0, 2000000)])
        """
        return self._decomposition

    @cached_property
    def _decomposition(self) -> Decomposition:
        return properties.decomposition(self._packed)

    # Homomorphisms

    def homomorphism(
        self, target: GroupLike, images: str | Mapping[Element, Element] | Sequence[Element]
    ) -> Homomorphism:
        """Return the homomorphism that takes any generators to their images, or this group's own to a list of them.

        Raises `PermcalcError`, with a relation that fails, if there is none.

        >>> Group("D4").homomorphism("Z2", {"r": "0", "s": "1"}).kernel().name()
        'C4'
        """
        # Deferred, because the reader is built on this package.
        from permcalc.notation.groups.sources import read_images

        other = self._target(target)
        pairs: Iterable[tuple[Element, Element]]
        if isinstance(images, str):
            pairs = read_images(images, self._all_names, self.generators, other._all_names)
        elif isinstance(images, Mapping):
            pairs = images.items()
        elif isinstance(images, Sequence) and len(images) == len(self.generators):
            pairs = zip(self.generators, images, strict=True)
        else:
            raise PermcalcError("bad_parameter", f"Give an image for each of the {len(self.generators)} generators.")
        return checked(self, other, [(self.member(x), other.member(y)) for x, y in pairs])

    def homomorphisms(self, target: GroupLike, most: int | None = None) -> list[Homomorphism]:
        """Return the homomorphisms between two small groups, or `most` of them. The trivial one is first.

        >>> Group("Z4").homomorphisms("Z6")
        [1 ↦ 0, 1 ↦ 3]
        """
        other, generators = self._target(target), list(self.presentation_generators().values())
        found = islice(homomorphisms(self._packed, generators, other._packed), most)
        return [Homomorphism(self, other, list(zip(generators, images, strict=True))) for images in found]

    def count_homomorphisms(self, target: GroupLike) -> int:
        """Return how many homomorphisms there are. Into an abelian group, that needs no search.

        >>> Group("S3").count_homomorphisms("S3")
        10
        """
        return count_homomorphisms(self._packed, self.fewest_generators(), self._target(target)._packed)

    # Actions

    def points(self) -> list[Point]:
        """Return the points that the group moves.

        >>> Group("(13), (35)").points()
        [1, 3, 5]
        """
        return self._points.copy()

    def orbits(self) -> list[list[Point]]:
        """Return the orbits on the points that the group moves. Zn acts on its residues.

        >>> Group("(13)(24)").orbits(), Group("Z4").subgroup("2").orbits()
        ([[1, 3], [2, 4]], [[0, 2], [1, 3]])
        """
        named = list(map(self.names.point_name, self._points))
        orbits = {(orbit := in_order({named[place] for place in places}))[0]: orbit for places in self._packed.orbits}
        return [orbits[first] for first in in_order(set(orbits))]

    def orbit(self, point: Point) -> list[Point]:
        """Return the points to which the group can take one point, which may be fixed.

        >>> Group("(13)(24)").orbit(4), Group("(13)(24)").orbit(5)
        ([2, 4], [5])
        """
        point = self.names.point_name(self._point(point))
        return next((orbit for orbit in self.orbits() if point in orbit), [point])

    def _point(self, source: Point) -> Point:
        point = as_point(source)
        require_fitting(point, self._points)
        return self.names.point_named(point)

    def is_transitive(self) -> bool:
        """Say whether the points that the group moves form one orbit.

        >>> Group("V4").is_transitive(), Group("(12), (34)").is_transitive()
        (True, False)
        """
        return len(self._packed.orbits) <= 1

    def is_primitive(self) -> bool:
        """Say whether the group is transitive, and keeps no partition of its points but the two trivial ones.

        >>> Group("D5").is_primitive(), Group("D4").is_primitive()
        (True, False)
        """
        return properties.is_primitive(self._packed)

    def giant_index(self) -> int | None:
        """Return 1 if this is the symmetric group on the n > 2 points that it moves, 2 if the alternating.

        >>> Group("A5").giant_index(), Group("D5").giant_index()
        (2, None)
        """
        return self._packed.giant_index()

    def stabilizer(self, point: Point) -> Self:
        """Return the subgroup that fixes a point.

        >>> Group("S4").stabilizer(4).name()
        'S3'
        """
        return self._with_my_names(subgroups.stabilizer(self._packed, self._point(point)))

    def set_stabilizer(self, points: Iterable[Point]) -> Self:
        """Return the subgroup that sends a set of points to itself.

        >>> Group("S4").set_stabilizer([1, 2]).order()
        4
        """
        moved = frozenset(map(self._point, points)).intersection(self._points)
        return self._with_my_names(actions.set_stabilizer(self._packed, moved))

    def action(self, on: str = "points", n: Points = None, subgroup: GroupLike | None = None) -> actions.Action[Self]:
        """Return the action on some objects: `on` is as for the API, and `subgroup` is for cosets.

        The points are 1..n, or those that `n` lists; by default, up to the largest that is moved or named.

        >>> action = Group("cube").action("diagonals")
        >>> action.degree, action.kernel().order(), action.image().name()
        (4, 1, 'S4')
        """
        inner = None if subgroup is None else self._inside(subgroup)
        return actions.Action(self, self._packed, objects.objects_of(self._packed, self.names, on, n, inner))

    def colorings(
        self,
        colors: int | Sequence[int],
        on: str = "points",
        n: Points = None,
        subgroup: GroupLike | None = None,
        *,
        every_color: bool = False,
    ) -> Colorings:
        """Return the colourings up to symmetry, with Burnside's table and the cycle index.

        `colors` is how many colours there are, or lists how many objects get each. With `every_color`, only
        colourings that use them all count.

        >>> Group("D4").colorings(3).cycle_index()
        '(x1^4 + 2 x1^2 x2 + 3 x2^2 + 2 x4)/8'
        """
        polygon = objects.large_polygon(self.generators, self.names)
        if polygon and subgroup is None and objects.is_of_corners(polygon, on, n):
            return polygon_colorings(polygon, on, colors, every_color)
        found = self.action(on, n, subgroup).objects
        kinds = burnside.kinds_of(self._packed, self.names.whole, found)
        return Colorings(kinds, found, self.few_generators(), colors, every_color)

    def count_colorings(
        self,
        colors: int | Sequence[int],
        on: str = "points",
        n: Points = None,
        subgroup: GroupLike | None = None,
        *,
        every_color: bool = False,
    ) -> int:
        """Return how many colourings differ by more than a symmetry.

        >>> cube = Group("cube")
        >>> cube.count_colorings(3, on="faces"), cube.count_colorings([2, 2, 2], on="faces")
        (57, 6)
        """
        return self.colorings(colors, on, n, subgroup, every_color=every_color).count

    # Conjugacy and Sylow's theorems

    def conjugacy_classes(self) -> list[Elements]:
        """Return the classes, each a list of its elements, in the order of `elements`.

        >>> [len(members) for members in Group("S3").conjugacy_classes()]
        [1, 3, 2]
        """
        found = self._packed.conjugacy_classes
        return list(found) if self.names.writes_cycles else self._named(classes.in_order_of(self._members, found))

    def conjugator(self, a: Element, b: Element) -> Permutation | None:
        """Return a member g with g a g⁻¹ = b, or None if these members are not conjugate here.

        >>> Group("S3").conjugator("(123)", "(132)"), Group("A3").conjugator("(123)", "(132)")
        (Permutation('(23)'), None)
        """
        found = subgroups.conjugator(self._packed, self.member(a), self.member(b))
        return None if found is None else conjugator(found, self.names.compose)

    def are_conjugate(self, a: Element, b: Element) -> bool:
        """Say whether two members lie in one conjugacy class.

        >>> Group("A5").are_conjugate("(12345)", "(13524)")
        False
        """
        return self.conjugator(a, b) is not None

    def class_representatives(self) -> list[classes.ConjugacyClass]:
        """Return each class's `representative`, `size` and `order`. A large group may have `limits.CLASSES` of them.

        >>> [(each.order, each.size) for each in Group("M12").class_representatives()[:4]]
        [(1, 1), (2, 396), (2, 495), (3, 1760)]
        """
        return self._classes.copy()

    @cached_property
    def _classes(self) -> list[classes.ConjugacyClass]:
        if self.is_small():
            return [classes.ConjugacyClass(each[0], len(each), each[0].order()) for each in self.conjugacy_classes()]
        if self.is_abelian():
            raise too_many_classes()
        return classes.of_a_large_group(self._packed)

    def class_sizes(self) -> list[int]:
        """Return the terms of the class equation.

        >>> Group("A5").class_sizes()
        [1, 12, 12, 15, 20]
        """
        return classes.class_sizes(self._packed) or sorted(each.size for each in self._classes)

    def order_counts(self) -> dict[int, int]:
        """Return how many elements have each order.

        >>> Group("S4").order_counts()
        {1: 1, 2: 9, 3: 8, 4: 6}
        """
        if self.is_abelian():
            return self.decomposition().order_counts()
        return classes.order_counts(self._packed) or classes.by_order(self._classes)

    def normalizer(self, subgroup: GroupLike) -> Self:
        """Return the largest subgroup of this group in which `subgroup` is normal.

        Raises `PermcalcError` if `subgroup` does not lie in this group.

        >>> Group("S4").normalizer("(123)").order()
        6
        """
        return self._with_my_names(subgroups.normalizer(self._packed, self._inside(subgroup)))

    def conjugates(self, subgroup: GroupLike, most: int | None = None) -> list[Self]:
        """Return the conjugates of a subgroup, itself first, or `most` of them.

        Raises `PermcalcError` where that would be more than `limits.SMALL_GROUP_ELEMENTS`.

        >>> Group("S3").conjugates("(12)")
        [Group(['(12)']), Group(['(23)']), Group(['(13)'])]
        """
        return list(map(self._with_my_names, subgroups.conjugates(self._packed, self._inside(subgroup), most)))

    def normal_closure(self, of: GroupLike) -> Self:
        """Return the least normal subgroup that holds some members.

        >>> Group("S4").normal_closure("(12)(34)").order()
        4
        """
        return self._with_my_names(subgroups.normal_closure(self._packed, self._inside(of).few_permutations()))

    def sylow(self, p: int) -> Self:
        """Return a Sylow p-subgroup, which is trivial where the prime p does not divide the order.

        >>> Group("S4").sylow(2).name()
        'D4'
        """
        return self._with_my_names(sylow.sylow(self._packed, p))

    def sylow_count(self, p: int) -> int:
        """Return how many Sylow p-subgroups there are.

        >>> Group("S9").sylow_count(3)
        1120
        """
        return sylow.sylow_count(self._packed, p)

    # Series

    def derived_subgroup(self) -> Self:
        """Return the subgroup that the commutators generate.

        >>> Group("S4").derived_subgroup().name()
        'A4'
        """
        return self._with_my_names(self._packed.derived_subgroup)

    def derived_series(self) -> list[Self]:
        """Return this group and each derived subgroup in turn, until one is perfect.

        >>> [each.order() for each in Group("S4").derived_series()]
        [24, 12, 4, 1]
        """
        return list(map(self._with_my_names, series.derived_series(self._packed)))

    def composition_series(self) -> list[Self]:
        """Return subgroups from this group down to the trivial one, each a maximal normal one of the last.

        >>> [each.order() for each in Group("S5").composition_series()]
        [120, 60, 1]
        """
        return list(map(self._with_my_names, self._composition.series))

    @cached_property
    def _composition(self) -> series.Composition:
        return series.composition(self._packed)

    def composition_factors(self) -> list[tuple[int, str | None]]:
        """Return the order and name of each simple quotient in `composition_series`.

        >>> Group("S5").composition_factors()
        [(2, 'C2'), (60, 'A5')]
        """
        return self._composition.factors.copy()

    def is_simple(self) -> bool:
        """Say whether the group has just two normal subgroups: itself and the trivial one.

        >>> Group("A5").is_simple(), Group("A4").is_simple()
        (True, False)
        """
        return series.is_simple(self._packed)

    def is_solvable(self) -> bool:
        """Say whether the derived series reaches the trivial group.

        >>> Group("S4").is_solvable(), Group("S5").is_solvable()
        (True, False)
        """
        return properties.is_solvable(self._packed)

    def is_nilpotent(self) -> bool:
        """Say whether the group is the direct product of its Sylow subgroups.

        >>> Group("D4").is_nilpotent(), Group("S3").is_nilpotent()
        (True, False)
        """
        return properties.is_nilpotent(self._packed)

    # Other forms

    @classmethod
    def from_sympy(cls, source: Any) -> Self:
        """Return the group of the same numbers as one of SymPy's. `Group(source)` does this too.

        >>> Group.from_sympy(Group("A4").to_sympy()).name()
        'A4'
        """
        return cls(source)

    def to_sympy(self, size: int | None = None) -> Any:
        """Return SymPy's group on the points 0..size-1, by default as few as will do.

        >>> Group("S3").to_sympy().degree, Group("S3").to_sympy(size=5).degree
        (4, 5)
        """
        generators = [each.to_sympy(size) for each in self.generators or [Permutation()]]
        return import_module("sympy.combinatorics").PermutationGroup(generators)
