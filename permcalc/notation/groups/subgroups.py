"""What only a subgroup's text can be: a name that its parent gives a meaning, or a subgroup of each factor."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation
from permcalc.errors import PermcalcError, doubts, shorten
from permcalc.notation.elements.base import FamilyNotation
from permcalc.notation.elements.tuples import Tuples
from permcalc.notation.groups.names import LABEL, group_name
from permcalc.notation.groups.pieces import split
from permcalc.notation.notes import Notes
from permcalc.notation.paste.clean import clean

_TIMES = r"[*⊕+]|\\times|\\oplus|(?<=[\s>}0-9])x(?=[\s<{A-Z\\])"
_SUBGROUP = re.compile(r"[\s$]*+(?:\\left)?(?:[<{]|\\langle|\\\{|0 *+(?:[x*⊕\\]|\Z))")
_IN_GROUP = re.compile(r"(?:(?<=[\s>⟩})$])in |[∈≤⊆⊂]|\\(?:in|leq?|subseteq)\b)([^\n]++)\s*+\Z")
_LONGEST_CLAUSE = 200
_LONGEST = 20_000  # characters


def named_generators(name: str, named: Notation, parent: Notation | None, notes: Notes) -> list[Permutation]:
    """Return the generators that a name stands for: its own, unless the parent's family knows better."""
    if isinstance(parent, FamilyNotation):
        found = parent.subgroup_named(shorten(name.strip()), named, notes)
        if found is not None:
            return found
    return list(named.whole.generators) if named.whole else []


def named_parent(text: str, given: Notation, notes: Notes) -> tuple[int, Notation] | None:
    """Return where <2> ends in “<2> in Z6”, and the named group."""
    clause = _IN_GROUP.search(text, max(0, len(text) - _LONGEST_CLAUSE))
    if not clause or clause[1].count("}") > clause[1].count("{"):
        return None
    try:
        named = group_name(clean(clause[1]).text, notes, given.dihedral)
    except PermcalcError as error:
        error.span = clause.span(1)
        raise
    if named is None:
        return None
    return None if given.whole and not named.is_of_the_same_group(given) else (clause.start(), named)


def factor_by_factor(
    text: str, parent: Notation, notes: Notes, read: Callable[[str, Notation], tuple[list[Permutation], list[str]]]
) -> list[Permutation] | None:
    """Read <2> × <2> or {0} × Z5 in a direct product. `read` gives a subgroup of one factor, with its notes."""
    if not isinstance(parent, Tuples) or len(text) > _LONGEST:
        return None
    label = LABEL.match(text)
    spans = split(text, (label.end() if label else 0, len(text)), _TIMES)
    if len(spans) < 2 or not any(_SUBGROUP.match(text, start) for start, _ in spans):
        return None
    if len(spans) != len(parent.factors):
        message = f"This gives subgroups of {len(spans)} factors, but the group has {len(parent.factors)}."
        raise PermcalcError("not_a_subgroup", message, (spans[0][0], spans[-1][1]))
    found = []
    for at, (span, factor) in enumerate(zip(spans, parent.factors, strict=True)):
        part = text[slice(*span)]
        try:
            # Beside angle brackets, a bare 1 or 0 could be the trivial subgroup or the one that it generates.
            if not re.search(r"[<{A-Za-z]", part) and part.strip(" $") != "0":
                raise PermcalcError("not_a_subgroup", "Write this factor's subgroup in brackets, as <1> or {0}.")
            generators, own_notes = read(part, replace(factor, dihedral=parent.dihedral))
            if not all(factor.whole and each in factor.whole for each in generators):
                raise PermcalcError("not_a_subgroup", f"“{shorten(part.strip())}” is no subgroup of factor {at + 1}.")
        except PermcalcError as error:
            error.place_within(span)
            raise
        notes.extend(doubts(own_notes))
        found += parent.in_factor(at, generators)
    return found
