"""What a group can act on: points, subsets, the parts of a polygon or solid, cells, cosets, or itself."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, combinations, permutations, product
from typing import Any

from permcalc import effort, limits
from permcalc.algebra.catalog.construction import Polygon
from permcalc.algebra.catalog.families import Units
from permcalc.algebra.catalog.large_units import LargeUnits
from permcalc.algebra.catalog.solids import Solid
from permcalc.algebra.compose import right_acts_first
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Chain, coset_mover
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.members import in_book_order
from permcalc.algebra.naming import Notation, Side
from permcalc.algebra.permutation import Permutation, from_places
from permcalc.algebra.points import Point, domain
from permcalc.errors import Choice, PermcalcError, ambiguous, blame, shorten

KINDS = (
    "points, pairs, ordered pairs, 3-subsets and the like, subsets, vertices, edges, faces, diagonals, "
    "a board such as 3x3 board, cosets or conjugation"
)
Mover = Callable[[Any], Any]
Points = int | Sequence[Point] | None  # as `domain` takes them
_OF_THE_GROUP = ("cosets", "conjugation")  # the kinds of object that are not made of points
_AROUND_A_KIND = re.compile(
    r"\A(?:(?:acting|acts|on|its|the|all|an?|(?:itself |its elements )?by|unordered) )+"
    r"| of (?:h|the subgroup|points)\Z|\.\Z"
)
_OTHER_WORDS = {
    **{"": "points", "beads": "points", "corners": "vertices"},
    **{"left cosets": "cosets", "right cosets": "cosets"},
    **{"vertex": "vertices", **{kind: f"{kind}s" for kind in ("point", "pair", "subset", "edge", "face", "coset")}},
}
_LONGEST_KIND = 100  # characters
_POINTS_IN_SUBSETS = 100 * limits.OBJECTS


@dataclass
class Objects:
    """`mover` turns an element into its function on `members`. `size` is k for k-subsets, and a board's side."""

    kind: str
    points: Sequence[Point]
    members: list[Any]
    mover: Callable[[Permutation], Mover]
    label: Callable[[Any], str] = str
    size: int = 0

    @cached_property
    def place(self) -> dict[Any, int]:
        return {member: at for at, member in enumerate(self.members)}

    def images(self, element: Permutation) -> list[int]:
        """Return the place, from 0, to which an element takes each object."""
        effort.spend(30 * len(self.members))
        return list(map(self.place.__getitem__, map(self.mover(element), self.members)))

    def permutation(self, element: Permutation) -> Permutation:
        return from_places(self.images(element))


def require_count(count: int) -> None:
    if count > limits.OBJECTS:
        raise PermcalcError("limit_exceeded", f"These objects are more than the limit of {limits.OBJECTS:,}.")


def on_sets(element: Permutation) -> Mover:
    return lambda members: frozenset(map(element, members))


def _sets(kind: str, points: Sequence[Point], sets: Iterable[Iterable[Point]], size: int = 0) -> Objects:
    return Objects(kind, points, list(map(frozenset, sets)), on_sets, size=size)


def _label(notation: Notation, points: Sequence[Point]) -> Callable[[Any], str]:
    """Return what writes a point, or an ordered pair or a set of them."""
    rank = {point: at for at, point in enumerate(points)}

    def label(member: Any) -> str:
        if isinstance(member, frozenset):
            return "{" + ", ".join(map(label, sorted(member, key=rank.__getitem__))) + "}"
        return f"({', '.join(map(label, member))})" if isinstance(member, tuple) else str(notation.point_name(member))

    return label


def large_polygon(generators: Sequence[Permutation], notation: Notation) -> Polygon | None:
    """Return the polygon whose turns these make, with or without its flips, if it has too many corners for points."""
    whole = notation.whole
    if not (whole and isinstance(whole.shape, Polygon) and whole.shape.corners > limits.GROUP_POINTS):
        return None
    if tuple(generators) == whole.generators:
        return whole.shape
    subgroup, turn = PackedGroup(generators), whole.generators[0]
    if turn not in subgroup:
        return None
    return Polygon(whole.shape.corners, has_flips=subgroup.order() > whole.shape.corners)


def is_of_corners(polygon: Polygon, on: str, n: Points) -> bool:
    """Say whether the objects that `on` and `n` ask for are made of just a polygon's corners."""
    with blame("on"):
        return n in (None, polygon.corners, range(1, polygon.corners + 1)) and plain_kind(on) not in _OF_THE_GROUP


def objects_of(group: PackedGroup, notation: Notation, on: str, n: Points, subgroup: PackedGroup | None) -> Objects:
    shape, degree = (notation.whole.shape, notation.whole.degree) if notation.whole else (None, 0)
    is_large = isinstance(shape, Polygon) and shape.corners > limits.GROUP_POINTS
    if isinstance(shape, Polygon) and is_large and not large_polygon(group.given, notation):
        # The points are not the polygon's corners, so a smaller subgroup acts on its own, unless n asks for those.
        is_large = n == shape.corners
        shape, degree = None, 0
    if n is None and isinstance(notation.whole, Units):
        # The other residues would stand still, which multiplication does not do to them.
        n = notation.whole.packed.labels.points or [1]
    elif n is None and degree:
        n = max([degree, *map(int, group.labels.points)])
    with blame("n"):
        points = domain(n, group.labels.points, limits.OBJECTS)
    with blame("on"):
        kind = plain_kind(on)
        if kind == "cosets" and subgroup is None:
            raise PermcalcError("bad_parameter", "To act on cosets, give the subgroup.", field="subgroup")
        if subgroup is not None:
            _require_cosets(on, notation)
            return _cosets(group, subgroup, notation, points)
        if kind == "conjugation":
            require_count(group.order())
            return _by_conjugation(group, notation, points)
        if isinstance(notation.whole, LargeUnits):
            message = f"Past the limit of {limits.GROUP_POINTS} units, U(n) acts only on cosets or by conjugation."
            raise PermcalcError("limit_exceeded", message)
        if is_large:
            limit = limits.GROUP_POINTS
            message = (
                f"Past {limit} corners, a polygon's colourings are counted under all its turns, but no action is shown."
            )
            raise PermcalcError("limit_exceeded", message)
        points = sorted(points, key=lambda each: notation.point_name(each) != 0)
        found = parts(kind, points, shape)
    return found if found.kind == "board" else replace(found, label=_label(notation, points))


def _by_conjugation(group: PackedGroup, notation: Notation, points: Sequence[Point]) -> Objects:
    elements = in_book_order(group.elements, notation)
    members = list(elements)
    member_at = dict(zip(elements.packed, members, strict=True))
    packed_as = {member: each for each, member in member_at.items()}

    def mover(element: Permutation) -> Mover:
        by = group.labels.pack(element)
        return lambda member: member_at[packed.conjugate(packed_as[member], by)]

    return Objects("conjugation", points, members, mover, notation.write)


def _require_cosets(on: str, notation: Notation) -> None:
    if plain_kind(on) != "cosets":
        hint = "To act on its cosets, write just “cosets” for the objects."
        raise PermcalcError("bad_parameter", "A subgroup is only for cosets.", field="subgroup", hint=hint)
    side, other = ("left", "right") if right_acts_first(notation.compose) else ("right", "left")
    if other in on.lower() and not notation.is_arithmetic:
        message = f"In this order of products, the group acts on the {side} cosets."
        raise PermcalcError("bad_parameter", message, hint=f"For the {other} ones, choose the other order.")


def parts(kind: str, points: Sequence[Point], shape: Polygon | Solid | None) -> Objects:
    if kind == "sides":
        kind = "faces" if isinstance(shape, Solid) else "edges"
    if isinstance(shape, Solid) and kind in ("edges", "faces", "diagonals"):
        if not (found := getattr(shape, kind)):
            raise PermcalcError("bad_parameter", "A tetrahedron has no diagonals: any two vertices share an edge.")
        return _sets(kind, points, found)
    if not isinstance(shape, Polygon):
        return _from_points(kind, points, 0)
    if shape.has_flips and shape.corners < 3 and kind in ("vertices", "edges", "diagonals"):
        message = "This dihedral group has too few corners for a polygon, so it is written on other points."
        raise PermcalcError("bad_parameter", message, hint=f"For its beads, give bracelet {shape.corners}.")
    return _from_points(kind, points, shape.corners)


def plain_kind(on: str) -> str:
    if not isinstance(on, str) or len(on) > _LONGEST_KIND:
        raise PermcalcError("bad_parameter", f"A group acts on {KINDS}.")
    kind = " ".join(on.lower().replace("_", " ").replace("-", " ").replace("×", "x").split())
    kind = _AROUND_A_KIND.sub("", kind)
    return _OTHER_WORDS.get(kind, kind)


def _from_points(kind: str, points: Sequence[Point], polygon: int) -> Objects:
    """Return objects that are made of points. The first `polygon` of those are a polygon's corners, in order."""
    n = len(points)
    if kind in ("points", "vertices"):
        return Objects("points", points, list(points), lambda element: element)
    if kind == "ordered pairs":
        require_count(n * (n - 1))
        pairs = list(permutations(points, 2))
        return Objects(kind, points, pairs, lambda by: lambda x: tuple(map(by, x)))
    if kind == "subsets":
        require_count(2 ** min(n, 64))
        return _sets(kind, points, chain.from_iterable(combinations(points, size) for size in range(n + 1)))
    if sized := re.fullmatch(r"([0-9]{1,9}) ?(?:element )?(?:sub)?sets|(pairs)|triples", kind):
        size = int(sized[1] or (2 if sized[2] else 3))
        require_count(count := math.comb(n, size))
        if count * size > _POINTS_IN_SUBSETS:
            raise PermcalcError(
                "limit_exceeded", "These subsets are too large to list.", hint="Take their complements."
            )
        return _sets("k-subsets", points, combinations(points, size) if count else (), size)
    if board := re.fullmatch(r"(?:board )?([1-9][0-9]{0,8})(?: ?(?:x|by) ?\1)?(?: board| grid)?", kind):
        return _board(int(board[1]), points, polygon)
    if kind in ("edges", "diagonals") and polygon > 2:
        require_count(polygon if kind == "edges" else polygon * (polygon - 3) // 2)
        edges = [(corner, corner % polygon + 1) for corner in range(1, polygon + 1)]
        others = (pair for pair in combinations(range(1, polygon + 1), 2) if pair[1] - pair[0] not in (1, polygon - 1))
        return _sets(kind, points, edges if kind == "edges" else others)
    if kind in ("edges", "faces", "diagonals"):
        what = "a solid" if kind == "faces" else "a solid or a polygon"
        message = f"This group has no {kind}, because it is not given as the symmetries of {what}."
        raise PermcalcError("bad_parameter", message, hint="Give a name such as cube, or bracelet 5 for a polygon.")
    hint = f"Use {KINDS}."
    if kind == "itself" or "multiplication" in kind:
        hint = "For multiplication on the group itself, act on cosets, with I as the subgroup."
    if kind == "itself":
        message = "A group acts on itself by multiplication and by conjugation."
        raise ambiguous(kind, message, None, [Choice("conjugation", "by conjugation")], hint)
    raise PermcalcError("bad_parameter", f"“{shorten(kind)}” is nothing that a group acts on here.", hint=hint)


def _board(side: int, points: Sequence[Point], polygon: int) -> Objects:
    """The square's corners 1 to 4 go clockwise from the top left. A cell is known by its distances from them."""
    if polygon != 4:
        raise PermcalcError(
            "bad_parameter", "A board is a square, so its group is the dihedral one of order 8, or C4 for turns alone."
        )
    require_count(side * side)
    last = side - 1
    cells = {
        (row + column, row + last - column, 2 * last - row - column, last - row + column): (row + 1, column + 1)
        for row, column in product(range(side), repeat=2)
    }

    def mover(element: Permutation) -> Mover:
        sources = [int(element.inverse()(corner)) - 1 for corner in range(1, 5)]
        return lambda cell: tuple([cell[source] for source in sources])

    return Objects("board", points, list(cells), mover, lambda cell: "row {}, column {}".format(*cells[cell]), side)


def _cosets(group: PackedGroup, subgroup: PackedGroup, notation: Notation, points: Sequence[Point]) -> Objects:
    require_count(group.order() // subgroup.order())
    labels = group.labels
    move = coset_mover(Chain(group.degree, group.generators_of(subgroup)).levels)
    first = move(labels.identity, labels.identity)
    # Where the members can be listed, each coset goes by the first of its own.
    if group.order() <= limits.LISTING_ITEMS:
        members = list(in_book_order(group.elements, notation).packed)
    else:
        members = [labels.identity, *packed.orbit(first, group.few_generators, move)[1:]]
    named_by: dict[bytes, bytes] = {}
    for member in members:
        named_by.setdefault(move(member, labels.identity), member)
    side: Side = "left" if right_acts_first(notation.compose) or notation.is_additive else "right"

    def mover(element: Permutation) -> Mover:
        by = labels.pack(element)
        return lambda coset: move(coset, by)

    def label(coset: bytes) -> str:
        return notation.coset_name(notation.write(labels.unpack(named_by[coset])), side)

    return Objects("cosets", points, list(named_by), mover, label)
