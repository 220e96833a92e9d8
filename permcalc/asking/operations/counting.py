"""The symmetries of shapes, and counts of their colourings."""

from __future__ import annotations

import re

from permcalc.algebra.catalog.solids import Solid
from permcalc.asking.meaning.leaves import named
from permcalc.asking.meaning.scope import Scope, require_points_of
from permcalc.asking.meaning.values import Count, GroupValue, Number, Word
from permcalc.asking.operations.table import operation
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
        if "rot" not in motions and len(kinds) == 2:
            message = f"Books differ on whether the symmetries of a {name} include its reflections."
            raise PermcalcError("not_notation", message, hint=f"Ask for the rotations of the {name}, which are half.")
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
    if found.colors == found.degree and not every.word:
        scope.note(f"A colour may be used again here, or not at all. To use each once, write “all {colors} colours”.")
    return Count(found.count, found, label=label)


@operation("beads", "")
def beads(scope: Scope, colors: Word, size: Word, word: Word, every: Word, motions: Word) -> Number:
    found = _strung(scope, word, int(size.word), int(colors.word), motions, bool(every.word))
    found.label = f"{found} with {size} beads and {'all ' if every.word else ''}{colors} colours"
    return found


@operation("counted_beads", "")
def counted_beads(scope: Scope, word: Word, beads: Word, motions: Word) -> Number:
    counts, colors = zip(*re.findall("([0-9]+) ([a-z]+)", beads.word.lower()), strict=True)
    if len(set(colors) - {"bead", "beads"}) < len(colors):
        raise PermcalcError("not_notation", "Name each colour once, as in “4 red and 2 blue beads”.")
    found = _strung(scope, word, sum(map(int, counts)), list(map(int, counts)), motions, every_color=False)
    found.label = f"{found} with {beads}"
    return found


def _strung(scope: Scope, word: Word, size: int, colors: int | list[int], motions: Word, every_color: bool) -> Count:
    def count(noun: str) -> Count:
        table = named(scope, f"{noun}({size})").group.colorings(colors, every_color=every_color)
        return Count(table.count, table, label=f"{noun}s")

    if motions.word.lower().startswith("rot"):
        return count("bracelet" if " " in motions.word else "necklace")
    found = count(word.word.lower())
    if word.word.lower() == "necklace" and (other := count("bracelet")).number != found.number:
        scope.note(
            "Took a necklace to be rotated but not turned over. Many books turn it over too: for that, "
            "ask for bracelets."
        )
        scope.tell(f"Turned over too, there are {other.text}.")
    return found
