"""A permutation's cycles as rings, and a product as strands. Each returns a sentence where it cannot draw."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from permcalc import limits
from permcalc.algebra.permutation import Permutation
from permcalc.errors import shorten
from permcalc.teaching.geometry import Caption, Picture, Stroke, arrow, at, disc_radius, on_ring
from permcalc.teaching.steps import Factor, arrows, moved_points, trace

COLOURS = 6
_MARGIN = 10
_ROW_WIDTH = 440
_LAYER_HEIGHT = 84


def rings(value: Permutation) -> Picture | str:
    if not value.moved():
        return "The identity moves no point, so there is no cycle to draw."
    if len(value.moved()) > limits.RING_POINTS or value.cycle_type()[0] > limits.RING_LENGTH:
        return f"Cycles are drawn for up to {limits.RING_POINTS} points, with up to {limits.RING_LENGTH} in a cycle."
    cycles = value.cycles()
    picture = Picture("The cycles as rings of arrows", "; ".join(arrows([*cycle, cycle[0]]) for cycle in cycles))
    disc = disc_radius(len(str(max(value.moved()))))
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
            picture.strokes.append(arrow(start, end, disc + 2, colour % COLOURS, bend=min(0.4, 0.8 / count)))
        left += width
        picture.width = max(picture.width, math.ceil(left))
        picture.height = max(picture.height, math.ceil(centre.imag + radius + disc + _MARGIN))
    return picture


def strands(factors: Sequence[Factor]) -> Picture | str:
    """Draw one layer for each factor, in the order applied, from the top down."""
    points = moved_points(factors)
    if not points:
        return "No factor moves a point, so there is no strand to draw."
    if len(points) > limits.STRAND_POINTS or len(factors) > limits.STRAND_FACTORS:
        return f"Strands are drawn for up to {limits.STRAND_POINTS} points and {limits.STRAND_FACTORS} factors."
    paths = [trace(point, factors) for point in points]
    order = ", then ".join(factor.label for factor in factors)
    picture = Picture("The product as strands", f"Through {order}: " + "; ".join(map(arrows, paths)))
    labels = [shorten(factor.label, 16) for factor in factors]
    disc = disc_radius(len(str(points[-1])))
    gutter = 9 * max(map(len, labels)) + _MARGIN
    height = _LAYER_HEIGHT + 2 * (disc - 14)

    def place(point: int, layer: int) -> complex:
        return complex(gutter + _MARGIN + disc + points.index(point) * (2 * disc + 16), _MARGIN + disc + layer * height)

    for colour, path in enumerate(paths):
        for layer, point in enumerate(path):
            picture.add_disc(place(point, layer), disc, str(point))
        for layer, (point, image) in enumerate(pairwise(path)):
            start, end = place(point, layer) + disc * 1j, place(image, layer + 1) - disc * 1j
            curve = f"M{at(start)} C{at(start + 26j)} {at(end - 26j)} {at(end)}"
            picture.strokes.append(Stroke(curve, colour % COLOURS))
    for layer, label in enumerate(labels):
        picture.captions.append(Caption(gutter, _MARGIN + disc + (layer + 0.5) * height, label, "end"))
    corner = place(points[-1], len(factors))
    picture.width, picture.height = corner.real + disc + _MARGIN, corner.imag + disc + _MARGIN
    return picture
