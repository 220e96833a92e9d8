"""What every group in the catalog comes with."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from permcalc.algebra.catalog.solids import Solid
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import Permutation, moved_by


@dataclass(frozen=True)
class Polygon:
    corners: int
    has_flips: bool

    @property
    def order(self) -> int:
        return 2 * self.corners if self.has_flips else self.corners


@dataclass(frozen=True)
class Construction:
    """A group on the points 1..degree, some of which it may fix.

    `name` is None where the group is known by what it acts on, so that its structure must name it.
    `shape` is what it is the symmetry of.
    """

    name: str | None
    generators: tuple[Permutation, ...]
    degree: int
    shape: Polygon | Solid | None = None
    proven_order: int | None = None

    has_points = True

    @property
    def moved(self) -> int:
        """How many points it moves."""
        return len(set().union(*map(moved_by, self.generators)))

    def span(self, generators: Iterable[Permutation]) -> PackedGroup:
        """Return the group that some of its members generate."""
        return PackedGroup(generators)

    def has_a_name_for(self, element: Permutation) -> bool:
        return element in self

    def is_alike(self, other: Construction) -> bool:
        """Say whether the two have the same members."""
        return self.generators == other.generators

    @cached_property
    def packed(self) -> PackedGroup:
        return PackedGroup(self.generators, self.proven_order)

    def __contains__(self, element: object) -> bool:
        return isinstance(element, Permutation) and (element in self.generators or element in self.packed)

    def __getstate__(self) -> dict[str, Any]:
        """Leave what is cached out of a pickle."""
        return {field.name: getattr(self, field.name) for field in fields(self)}
