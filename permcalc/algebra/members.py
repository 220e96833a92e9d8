"""Lists of members that show themselves in their group's own names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from permcalc import limits
from permcalc.algebra.kernel.elements import Elements
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation, as_permutation, is_sympy_permutation, product


def has_names(names: Notation, members: Iterable[Permutation]) -> bool:
    return not names.writes_cycles and all(map(names.can_write, members))


def names_as_latex(names: Notation, members: Iterable[Permutation]) -> str:
    # Deferred, because LaTeX is built on this package.
    from permcalc.drawing.latex import maths

    return ", ".join(maths(names.write(each)) for each in members)


class Members(Elements):
    """It is the same list as `elements`. Only its display differs."""

    def __init__(self, elements: Elements, names: Notation) -> None:
        super().__init__(elements.packed, elements._labels)
        self._names = names

    def _in_book_order(self) -> list[Permutation] | None:
        is_named = len(self) <= limits.LISTING_ITEMS and has_names(self._names, self)
        return sorted(self, key=self._names.rank) if is_named else None

    def __repr__(self) -> str:
        members = self._in_book_order()
        return super().__repr__() if members is None else "{" + ", ".join(map(self._names.write, members)) + "}"

    def _repr_latex_(self) -> str | None:
        members = self._in_book_order() if len(self) <= limits.TABLE_ELEMENTS else None
        return super()._repr_latex_() if members is None else f"$\\{{{names_as_latex(self._names, members)}\\}}$"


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


def set_product(left: Iterable[Permutation], right: Sequence[Permutation], names: Notation) -> Members:
    """Return every product. `right` must be a subgroup or one element, so that its cosets do not overlap."""
    found: set[Permutation] = set()
    for x in left:
        if product([x, right[0]], names.compose) not in found:
            found.update(product([x, y], names.compose) for y in right)
    return Members(Elements.of(list(found)), names)
