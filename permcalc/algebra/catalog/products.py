"""Direct products, in which each factor gets points of its own, after those of the one before."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.kernel.packed import table
from permcalc.algebra.permutation import Permutation, from_map, from_places, product
from permcalc.algebra.points import require_points


@dataclass(frozen=True, kw_only=True)
class DirectProduct(Construction):
    spans: tuple[range, ...]  # each factor's points

    def element(self, parts: Sequence[Permutation]) -> Permutation:
        """Return the member with these parts, each given on its own factor's points."""
        return product([_shifted(part, span) for part, span in zip(parts, self.spans, strict=True)])

    def part(self, element: Permutation, factor: int) -> Permutation:
        """Return a member's part in one factor, on that factor's own points."""
        span = self.spans[factor]
        return from_places([int(element(point)) - span.start for point in span])


def _shifted(part: Permutation, span: range) -> Permutation:
    by = span.start - 1
    return from_map({int(point) + by: int(image) + by for point, image in part.items()})


def direct_product(factors: Sequence[Construction]) -> DirectProduct:
    require_points(sum(factor.moved for factor in factors))
    ends = list(accumulate(factor.degree for factor in factors))
    spans = tuple(range(end - factor.degree + 1, end + 1) for factor, end in zip(factors, ends, strict=True))
    generators = (
        _shifted(each, span) for factor, span in zip(factors, spans, strict=True) for each in factor.generators
    )
    names = [factor.name for factor in factors if factor.name]
    name = " × ".join(names) if len(names) == len(factors) else None
    return DirectProduct(name, tuple(generators), ends[-1], spans=spans)


def regular(group: Construction) -> Construction:
    """Return the group as it multiplies its own members, as in Cayley's theorem."""
    require_points(group.packed.order())
    place, tables = group.packed.elements.position, (table(group.packed.labels.pack(each)) for each in group.generators)
    return Construction(None, tuple(from_places([place[x.translate(by)] for x in place]) for by in tables), len(place))


def wreath_product(inner: Construction, top: Construction) -> Construction:
    """There is a copy of the inner group for each point of the top one, which permutes them."""
    require_points(inner.degree * top.degree)
    spans = [range(start + 1, start + inner.degree + 1) for start in range(0, inner.degree * top.degree, inner.degree)]
    later = {top.packed.labels.points[place] for orbit in top.packed.orbits for place in orbit[1:]}
    copies = [_shifted(each, span) for at, span in enumerate(spans, 1) if at not in later for each in inner.generators]
    movers = (
        {x: y for at, span in enumerate(spans, 1) for x, y in zip(span, spans[int(each(at)) - 1], strict=True)}
        for each in top.generators
    )
    return Construction(None, (*copies, *map(from_map, movers)), inner.degree * top.degree)
