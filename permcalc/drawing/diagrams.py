"""A permutation's cycles as rings, and a product as strands. Where there is none, `no_picture` says why."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

from permcalc import limits
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import Point, in_order
from permcalc.drawing.geometry import arrow, at, disc_radius, on_ring
from permcalc.drawing.picture import INKS, Caption, Picture, Stroke, no_picture
from permcalc.errors import shorten
from permcalc.notation.write import arrows, raised

_MARGIN = 10
_ROW_WIDTH = 440
_LAYER_HEIGHT = 84


def rings(value: Permutation) -> Picture:
    if not value.moved():
        raise no_picture("The identity moves no point, so there is no cycle to draw.")
    if len(value.moved()) > limits.RING_POINTS or value.cycle_type()[0] > limits.RING_LENGTH:
        raise no_picture(
            f"Cycles are drawn for up to {limits.RING_POINTS} points, with up to {limits.RING_LENGTH} in a cycle."
        )
    cycles = value.cycles()
    picture = Picture("The cycles as rings of arrows", "; ".join(arrows([*cycle, cycle[0]]) for cycle in cycles))
    disc = disc_radius(max(len(str(point)) for point in value.moved()))
    left = top = 0.0
    for colour, cycle in enumerate(cycles):
        count = len(cycle)
        radius = max(disc + 26, (disc + 15) / math.sin(math.pi / count))
        corners = [on_ring(index, count, radius) for index in range(count)]
        width = 2 * (max(corner.real for corner in corners) + disc + _MARGIN + 6)
        if left and left + width > _ROW_WIDTH:
            left, top = 0, picture.height
        centre = complex(left + width / 2, top + radius + disc + _MARGIN)
        for index, point in enumerate(cycle):
            start, end = centre + corners[index], centre + corners[(index + 1) % count]
            picture.add_disc(start, disc, str(point))
            picture.strokes.append(arrow(start, end, disc + 2, colour % len(INKS), bend=min(0.4, 0.8 / count)))
        left += width
        picture.width = max(picture.width, math.ceil(left))
        picture.height = max(picture.height, math.ceil(centre.imag + radius + disc + _MARGIN))
    return picture


def strands(factors: Sequence[tuple[str, Permutation]]) -> Picture:
    """Draw one layer for each labelled factor, in the order applied, from the top down."""
    points = in_order({point for _, factor in factors for point in factor.moved()})
    if not points:
        raise no_picture("No factor moves a point, so there is no strand to draw.")
    if len(points) > limits.STRAND_POINTS or len(factors) > limits.STRAND_FACTORS:
        raise no_picture(
            f"Strands are drawn for up to {limits.STRAND_POINTS} points and {limits.STRAND_FACTORS} factors."
        )
    paths = [list(accumulate(factors, lambda at, factor: factor[1](at), initial=point)) for point in points]
    order = ", then ".join(label for label, _ in factors)
    picture = Picture("The product as strands", f"Through {order}: " + "; ".join(map(arrows, paths)))
    labels = [shorten(raised(label), 16) for label, _ in factors]
    disc = disc_radius(max(len(str(point)) for point in points))
    gutter = 9 * max(map(len, labels)) + _MARGIN
    height = _LAYER_HEIGHT + 2 * (disc - 14)

    def place(point: Point, layer: int) -> complex:
        return complex(gutter + _MARGIN + disc + points.index(point) * (2 * disc + 16), _MARGIN + disc + layer * height)

    for colour, path in enumerate(paths):
        for layer, point in enumerate(path):
            picture.add_disc(place(point, layer), disc, str(point))
        for layer, (point, image) in enumerate(pairwise(path)):
            start, end = place(point, layer) + disc * 1j, place(image, layer + 1) - disc * 1j
            curve = f"M{at(start)} C{at(start + 26j)} {at(end - 26j)} {at(end)}"
            picture.strokes.append(Stroke(curve, colour % len(INKS)))
    for layer, label in enumerate(labels):
        picture.captions.append(Caption(gutter, _MARGIN + disc + (layer + 0.5) * height, label, "end"))
    corner = place(points[-1], len(factors))
    picture.width, picture.height = corner.real + disc + _MARGIN, corner.imag + disc + _MARGIN
    return picture
