"""The symmetries of shapes, and counts of their colourings."""

from __future__ import annotations

from permcalc.algebra.catalog.solids import Solid
from permcalc.asking.leaves import named
from permcalc.asking.operations.table import operation
from permcalc.asking.scope import Scope, require_points_of
from permcalc.asking.values import Count, GroupValue, Number, Word
from permcalc.errors import PermcalcError

_SIDES = {"triangle": 3, "square": 4, "pentagon": 5, "hexagon": 6, "heptagon": 7, "octagon": 8, "nonagon": 9}
_SIDES |= {"decagon": 10, "dodecagon": 12}


@operation("shape", "")
def shape(scope: Scope, corners: Word, word: Word, *kinds: Word) -> GroupValue:
    """Unless the question says which, a polygon may be turned over, and a solid only rotated."""
    name, motions = word.word.lower(), " ".join(each.word for each in kinds).lower().strip()
    has_flips = "reflection" in motions or "flip" in motions
    sides = _SIDES.get(name) or int(corners.word or 0)
    if name and name not in _SIDES:
        if has_flips:
            raise PermcalcError(
                "unknown_name", f"The group of the {name} here holds its rotations, and no reflections."
            )
        if "rot" not in motions:
            scope.note(f"Took the symmetries of the {name} to be its rotations, without reflections.")
        return named(scope, name)
    if sides < 3:
        raise PermcalcError("bad_parameter", "A polygon has three sides or more.")
    if not motions:
        scope.note("Took the polygon's symmetries to include its flips. Otherwise, end with “up to rotation”.")
    if "rot" in motions and not has_flips:
        return named(scope, f"C{sides}")
    return named(scope, str(scope.work.plain.group_name(f"D{sides}")))


@operation("colorings", "")
def colorings(scope: Scope, group: GroupValue, colors: Word, parts: Word, every: Word) -> Number:
    whole = group.names.whole
    if not (whole and whole.shape):
        require_points_of(group)
    if every.word.lower() == "exactly":
        scope.note("Read “exactly” as using every one of the colours.")
    if not parts.word and whole and isinstance(whole.shape, Solid):
        raise PermcalcError("missing_parameter", "Say what is coloured: the faces, the edges or the vertices.")
    objects = f"{parts.word.lower() or 'points'} of {group}"
    label = f"colourings of the {objects} with {'all ' if every.word else ''}{colors} colours"
    found = group.group.colorings(int(colors.word), parts.word or "points", every_color=bool(every.word))
    return Count(found.count, found, label=label)


@operation("beads", "")
def beads(scope: Scope, colors: Word, size: Word, word: Word, every: Word, motions: Word) -> Number:
    if motions.word.lower().startswith("rot"):
        noun = "bracelet" if " " in motions.word else "necklace"
    elif (noun := word.word.lower()) == "necklace":
        scope.note(
            "Took a necklace to be rotated but not turned over. Otherwise, end with “up to rotation and reflection”."
        )
    group = named(scope, f"{noun}({size.word})")
    found = group.group.colorings(int(colors.word), every_color=bool(every.word))
    label = f"{noun}s with {size} beads and {'all ' if every.word else ''}{colors} colours"
    return Count(found.count, found, label=label)
