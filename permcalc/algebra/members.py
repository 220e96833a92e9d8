"""Lists of members that stand in a book's order, and show themselves in their group's own names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from permcalc import limits
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation, as_permutation, is_sympy_permutation, product

_SORTED_UP_TO = 5_000  # members. Sorting means naming each one.


def has_names(names: Notation, members: Iterable[Permutation]) -> bool:
    return not names.writes_cycles and all(map(names.can_write, members))


def book_places(members: Sequence[Permutation], names: Notation) -> list[int]:
    """Return the members' places as a book would list them: I, r, r², s, r s. A very long list stays as it is."""
    places = list(range(len(members)))
    if len(members) > (limits.LISTING_ITEMS if names.writes_cycles else _SORTED_UP_TO):
        return places
    return sorted(places, key=list(map(names.rank, members)).__getitem__)


def in_book_order(elements: Elements, names: Notation) -> Elements:
    """Elements that are written as cycles stand so already."""
    if names.writes_cycles:
        return elements
    is_sorted = len(elements) <= _SORTED_UP_TO and has_names(names, elements)
    return Members(elements.at(book_places(elements, names)) if is_sorted else elements, names)


def names_as_latex(names: Notation, members: Iterable[Permutation]) -> str:
    # Deferred, because LaTeX is built on this package.
    from permcalc.drawing.latex import maths

    return ", ".join(maths(names.write(each)) for each in members)


class Members(Elements):
    """It is the same list as `elements`. Only its display differs."""

    def __init__(self, elements: Elements, names: Notation) -> None:
        super().__init__(elements.packed, elements._labels)
        self._names = names

    def __repr__(self) -> str:
        if len(self) > limits.LISTING_ITEMS or not has_names(self._names, self):
            return super().__repr__()
        return "{" + ", ".join(map(self._names.write, self)) + "}"

    def _repr_latex_(self) -> str | None:
        if len(self) > limits.TABLE_ELEMENTS or not has_names(self._names, self):
            return super()._repr_latex_()
        return f"$\\{{{names_as_latex(self._names, self)}\\}}$"


class LeftCoset(Members):
    """The set gH. `as_subgroup(x)` gives gHx as a group where it is one, and otherwise None."""

    def __init__(self, elements: Elements, names: Notation, as_subgroup: Callable[[Permutation], object]) -> None:
        super().__init__(elements, names)
        self._as_subgroup = as_subgroup

    def __mul__(self, element: Permutation) -> object:
        if not (isinstance(element, Permutation) or is_sympy_permutation(element)):
            return NotImplemented
        x = as_permutation(element)
        return self._as_subgroup(x) or set_product(self, [x], self._names)

    def __reduce__(self) -> tuple[type[Members], tuple[Elements, Notation]]:
        return Members, (self[:], self._names)


def set_product(left: Iterable[Permutation], right: Sequence[Permutation], names: Notation) -> Elements:
    """Return every product. `right` must be a subgroup or one element, so that its cosets do not overlap."""
    found: set[Permutation] = set()
    for x in left:
        if product([x, right[0]], names.compose) not in found:
            found.update(product([x, y], names.compose) for y in right)
    return in_book_order(Elements.of(list(found)), names)
