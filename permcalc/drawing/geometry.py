"""Rings and arrows. Places are complex numbers: x + yj, with y downwards."""

from __future__ import annotations

import cmath

from permcalc.drawing.picture import Stroke

_HEAD = 9


def disc_radius(label_length: int) -> int:
    return max(14, 4 * label_length + 7)


def at(place: complex) -> str:
    return f"{place.real:.1f},{place.imag:.1f}"


def on_ring(index: float, count: int, radius: float) -> complex:
    """Return a corner of a regular polygon, going clockwise from the top."""
    return cmath.rect(radius, cmath.tau * (index / count - 0.25))


def arrow(
    start: complex, end: complex, clearance: float, colour: int, bend: float = 0, head: bool = True, width: float = 2.2
) -> Stroke:
    """Join two discs. A positive bend bows to the left of the direction of travel."""
    control = (start + end) / 2 - 1j * bend * (end - start)
    leaving, arriving = _unit(control - start), _unit(end - control)
    tail, tip = start + leaving * clearance, end - arriving * clearance
    if not head:
        return Stroke(f"M{at(tail)} Q{at(control)} {at(tip)}", colour, width=width)
    neck = tip - arriving * _HEAD
    wing = arriving * 0.5j * _HEAD
    return Stroke(f"M{at(tail)} Q{at(control)} {at(neck)}", colour, f"{at(tip)} {at(neck + wing)} {at(neck - wing)}")


def along_arrow(start: complex, end: complex, bend: float, share: float) -> complex:
    """Return a place on the curve that `arrow` draws, from share 0 at the start to 1 at the end."""
    return start + (end - start) * (share - 2j * bend * share * (1 - share))


def _unit(vector: complex) -> complex:
    return vector / abs(vector)
