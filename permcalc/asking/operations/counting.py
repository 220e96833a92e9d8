"""Counts of colourings."""

from __future__ import annotations

from permcalc.algebra.catalog.solids import Solid
from permcalc.asking.meaning.scope import Scope, require_points_of
from permcalc.asking.meaning.values import Count, GroupValue, Number, Palette, Word
from permcalc.asking.operations.table import operation
from permcalc.errors import PermcalcError


@operation("colorings", "")
def colorings(scope: Scope, group: GroupValue, palette: Palette, parts: Word) -> Number:
    whole = group.names.whole
    if not (whole and whole.shape):
        require_points_of(group)
    if not parts.word and whole and isinstance(whole.shape, Solid):
        raise PermcalcError("missing_parameter", "Say what is coloured: the faces, the edges or the vertices.")
    found = group.group.colorings(palette.colors, parts.word or "points", every_color=palette.uses_all)
    if palette.colors == found.degree and not palette.uses_all:
        scope.note(f"A colour may be used again here, or not at all. To use each once, write “all {palette}”.")
    # A solid's own name stands for a shape here, so its motions are said.
    is_solid = whole and isinstance(whole.shape, Solid) and group.typed
    motions = f", up to rotation{' and reflection' * group.label.startswith('full')}" if is_solid else ""
    label = f"colourings of the {parts.word or 'points'} of {group.label.removeprefix('full ')} with {palette}{motions}"
    return Count(found.count, found, label=label)
