"""A homomorphism from an abelian group, by the relations among its generators and among their images."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

from permcalc.algebra.abelian.normal_forms import Row
from permcalc.algebra.abelian.sums import Sums, sums_of
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import IDENTITY, Permutation


class AbelianMap:
    """It has the methods of `Map`. All but the first two hold only if it `is_homomorphism`."""

    def __init__(
        self, source: PackedGroup, pairs: Sequence[tuple[Permutation, Permutation]], image: PackedGroup
    ) -> None:
        self._source, self.image = source, image
        self._ours, self._images = sums_of([x for x, _ in pairs]), [y for _, y in pairs]

    @cached_property
    def _theirs(self) -> Sums:
        return sums_of(self._images)

    def is_homomorphism(self) -> bool:
        return all(x * y == y * x for x, y in combinations(self._images, 2)) and self.broken_relation() is None

    def broken_relation(self) -> Row | None:
        values = Sums(self._images)
        return next((row for row in self._ours.relations if values.value(row) != IDENTITY), None)

    def __call__(self, element: Permutation) -> Permutation:
        return Sums(self._images).value(self._ours.of(element) or ())

    def lift(self, image: Permutation) -> Permutation:
        """Return one of the elements that have an image: among vectors, the least."""
        return self.kernel.least_in_coset(self._ours.value(self._theirs.of(image) or ()))

    @cached_property
    def kernel(self) -> PackedGroup:
        return self._source.spanned(x for x in map(self._ours.value, self._theirs.relations) if x != IDENTITY)
