"""The Cayley graph of a small group."""

from __future__ import annotations

import math
from collections.abc import Sequence

from permcalc import limits
from permcalc.algebra.group import Group
from permcalc.drawing.geometry import along_arrow, arrow, disc_radius
from permcalc.drawing.layout import layout
from permcalc.drawing.picture import Caption, Picture, no_picture
from permcalc.errors import shorten
from permcalc.notation.write import key_name, raised

_LONGEST_LABEL = 8
_LONGEST_CAPTION = 40
_MOST_LABELLED = 12
_BENDS = (0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3, 0.45, -0.45, 0.6, -0.6)
_MARGIN = 24


def cayley_graph(group: Group) -> Picture:
    """Draw an arrow from each x to x times each generator."""
    generators = list(dict.fromkeys(each for each in group.generators if each.moved()))
    if not generators:
        raise no_picture("The trivial group's Cayley graph is a single point.")
    if group.order() > limits.GRAPH_ELEMENTS or len(generators) > limits.GRAPH_GENERATORS:
        raise no_picture(
            f"A Cayley graph is drawn for up to {limits.GRAPH_ELEMENTS} elements "
            f"and {limits.GRAPH_GENERATORS} generators."
        )
    table = group.cayley_table()
    columns = map(table.elements.index, generators)
    moves = [[row[column] for row in table.indices] for column in columns]
    names = [raised(group.label(each)) for each in table.elements]
    numbered = max(map(len, names)) > (_LONGEST_LABEL if len(names) <= _MOST_LABELLED else 4)
    # Numbers would look like residues.
    in_order = sorted(range(len(names)), key=lambda at: group.names.rank(table.elements[at]))
    keys = [key_name(in_order.index(at)) for at in range(len(names))]
    labels = keys if numbered else names
    times = " + " if group.names.is_additive else " · "
    disc = disc_radius(max(map(len, labels)))
    places = layout(moves, disc)

    corner = complex(min(place.real for place in places), min(place.imag for place in places))
    places = [place - corner + (disc + _MARGIN) * (1 + 1j) for place in places]
    spoken = (
        f"{'Plus' if group.names.is_additive else 'Times'} {group.label(each)}: "
        + ", ".join(f"{labels[x]} → {labels[y]}" for x, y in enumerate(move))
        for each, move in zip(generators, moves, strict=True)
    )
    picture = Picture("The Cayley graph", ". ".join(spoken))
    for place, label in zip(places, labels, strict=True):
        picture.add_disc(place, disc, label)
    for colour, move in enumerate(moves):
        for x, y in enumerate(move):
            both_ways = move[y] == x
            if x < y or not both_ways:
                # Bend where another generator joins the same two elements, and around other elements.
                shared = sum(other[x] == y or other[y] == x for other in moves[:colour])
                bends = (bend + 0.25 * shared for bend in _BENDS)
                bend = next((bend for bend in bends if _is_clear(places, x, y, bend, disc)), None)
                if bend is None:
                    raise no_picture("This Cayley graph is too tangled to draw legibly. Fewer generators may help.")
                picture.strokes.append(arrow(places[x], places[y], disc + 2, colour, bend, not both_ways))

    picture.width = math.ceil(max(place.real for place in places) + disc + _MARGIN)
    picture.height = math.ceil(max(place.imag for place in places) + disc + _MARGIN)
    for colour, each in enumerate(generators):
        start = complex(_MARGIN, picture.height + 10)
        name = raised(group.label(each))
        label = f"x ↦ x{times}{name}" if len(name) < _LONGEST_CAPTION else f"x ↦ x{times}(generator {colour + 1})"
        picture.strokes.append(arrow(start, start + 40, 0, colour, head=each.order() > 2))
        picture.captions.append(Caption(_MARGIN + 50, start.imag, label, "start"))
        picture.width = max(picture.width, _MARGIN + 60 + 9 * len(label))
        picture.height += 24
    if numbered:
        _add_key(picture, [keys[at] for at in in_order], [names[at] for at in in_order])
    return picture


def _add_key(picture: Picture, keys: Sequence[str], names: Sequence[str]) -> None:
    entries = [f"{key}: {shorten(name, 60)}" for key, name in zip(keys, names, strict=True)]
    width = 9 * max(map(len, entries)) + 16
    columns = max(1, int(picture.width - _MARGIN) // width)
    rows = math.ceil(len(entries) / columns)
    for number, entry in enumerate(entries):
        column, row = divmod(number, rows)
        picture.captions.append(Caption(_MARGIN + column * width, picture.height + 14 + 20 * row, entry, "start"))
    picture.width, picture.height = max(picture.width, _MARGIN + width), picture.height + 20 * rows + 14


def _is_clear(places: list[complex], x: int, y: int, bend: float, disc: int) -> bool:
    start, along = places[x], places[y] - places[x]
    # The curve stays within half its bend of the straight line.
    reach = (disc + 6) / abs(along)
    relative = ((index, (place - start) / along) for index, place in enumerate(places) if index not in (x, y))
    near = [places[at] for at, z in relative if abs(z.imag) < abs(bend) / 2 + reach and -reach < z.real < 1 + reach]
    path = [along_arrow(start, places[y], bend, step / 30) for step in range(1, 30)] if near else []
    return all(abs(spot - place) > disc + 5 for place in near for spot in path)
