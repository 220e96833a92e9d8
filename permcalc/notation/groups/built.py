"""Reads a group that is built from others, or from relations, matrices or a table.

built   = table | group
group   = product ["/" subgroup]
product = factor {"x" factor} | factor ("⋊" [ACTION] | "wr") factor
factor  = "(" group ")" | ("Aut" | "Inn") "(" group ")" | presentation | matrices "mod" NUMBER
        | NAME | "<" generators ">"
"""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from permcalc import limits
from permcalc.algebra.abelian.vectors import needs_points
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.catalog.families import Turning
from permcalc.algebra.catalog.products import regular, wreath_product
from permcalc.algebra.group import Group
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import require_points
from permcalc.errors import PermcalcError, Span
from permcalc.notation.elements.dihedral import Triangle
from permcalc.notation.elements.matrices import Matrices
from permcalc.notation.groups import presentations, tables
from permcalc.notation.groups.building import automorphism_notation, generated_by, product_notation, quotient_notation
from permcalc.notation.groups.matrix_lists import MODULUS, read_matrices
from permcalc.notation.groups.names import LABEL, group_name
from permcalc.notation.groups.pieces import is_enclosed, outside_brackets, split, trimmed
from permcalc.notation.groups.semidirect import semidirect
from permcalc.notation.notes import Notes
from permcalc.notation.paste.clean import clean
from permcalc.notation.syntax.tokens import SUBSCRIPTS

# Reads a text in a notation, as a subgroup or not, and gives the generators, their notation and the notes.
ReadGenerators = Callable[[str, Notation, bool], tuple[list[Permutation], Notation, list[str]]]

_MAY_BE_BUILT = re.compile(r"[|∣:/⋊⋉≀\n]|wr|mod|over|mid|vert|times|(?i:aut|inn)")
_MAY_BE_LATEX = re.compile(r"[\\$_]|><")
_LATEX = {
    r"\\(?:left|right)(?![a-z])|\\[,;! ]|\$": " ",
    r"\\langle": "<",
    r"\\rangle": ">",
    r"\\(?:mid|vert|middle\|)": "|",
    r"\\cdot": "*",
    r"\\rtimes|><\|": "⋊",
    r"\\ltimes": "⋉",
    r"\\wr": "≀",
    r"\\(?:operatorname|mathrm|text)\{(Aut|Inn)\}|\\(Aut|Inn)": r"\1\2",
    r"(?<=[a-zA-Z]_)\{([0-9]+)\}": r"\1",
}
_TIMES = r"[*⊕]|\\times|\\oplus|(?<=[\s)>0-9Z])x(?=[\s(<A-Z])"
_ACTS = r"(?:[⋊⋉]|:(?!=))(?:_?\{?(?P<power>-?[0-9]{1,9}|[₀-₉]{1,9})\}?|_\{?(?P<kernel>[A-Z][0-9]{1,3})\}?"
_ACTS += r"|_\{?(?:[α-ω]|\\[a-z]+)\}?)?"  # A Greek letter names the action, but does not say which it is.
_DIVIDED = r"(?<!Z)/|(?<=[0-9]Z)/|/(?![0-9(])"  # but not as in Z/7Z
_WREATH = r"≀|(?<![a-zA-Z])wr(?![a-z])"
_CALL = re.compile(r"(?i:(aut|inn))\s*+(?=\()")
_CENTRE = re.compile(r"Z\((.*)\)", re.DOTALL)
_DEEPEST = 8
_LONGEST = 400_000  # characters


def built_group(typed: str, given: Notation, is_subgroup: bool, notes: Notes, read: ReadGenerators) -> Notation | None:
    """Return the notation of the group that a text builds, or None for any other text."""
    # Among a group's members, most of these signs mean something else.
    is_among_members = is_subgroup or len(given) > 0
    if not is_among_members and (table := tables.read_table(typed)) is not None:
        return table
    if len(typed) > _LONGEST or not _MAY_BE_BUILT.search(typed):
        return None
    source = clean(typed)
    try:
        for pattern, plain in _LATEX.items() if _MAY_BE_LATEX.search(source.text) else ():
            source.edit([(*found.span(), found.expand(plain)) for found in re.finditer(pattern, source.text)])
        if is_among_members and not re.search(_WREATH, source.text):
            return None
        label, end = LABEL.match(source.text), len(source.text.rstrip(" \n.;"))
        fresh = Notation(compose=given.compose, dihedral=given.dihedral)
        return _Builder(source.text, fresh, notes, read).built((label.end() if label else 0, end), 0)
    except PermcalcError as error:
        error.span = source.as_typed(error.span) if error.span else (0, len(typed))
        raise


class _Builder:
    def __init__(self, text: str, fresh: Notation, notes: Notes, read: ReadGenerators) -> None:
        self._text, self._fresh, self._notes, self._read = text, fresh, notes, read

    def built(self, span: Span, depth: int) -> Notation | None:
        text = self._text
        start, end = span = trimmed(text, span)
        if depth > _DEEPEST or not _MAY_BE_BUILT.search(text, *span):
            return None
        if presentations.HEAD.match(text, *span) and is_enclosed(text, span, "<>"):
            return presentations.read_presentation(text, span, self._notes)
        if self._name(span, Notes()) is not None:
            return None
        if is_enclosed(text, span, "()"):
            return self.built((start + 1, end - 1), depth + 1)
        if (call := _CALL.match(text, *span)) and is_enclosed(text, (call.end(), end), "()"):
            return self._automorphisms((call.end() + 1, end - 1), call[1].lower() == "inn", depth)
        if any(outside_brackets(text, span, r"[=;\n]")):
            return None
        if slashes := list(outside_brackets(text, span, _DIVIDED))[-1:]:
            above = trimmed(text, (start, slashes[0].start()))
            if (parent := self._group(above, depth)) is not None:
                return self._quotient(parent, above, trimmed(text, (slashes[0].end(), end)))
        factors = split(text, span, _TIMES)
        if signs := list(outside_brackets(text, span, f"{_ACTS}|{_WREATH}")):
            return self._extension(span, signs, len(factors) > 1, depth)
        if 1 < len(factors) <= limits.GROUP_POINTS:
            return self._product(factors, depth)
        if (modulus := MODULUS.search(text, *span)) and re.compile(r"[<{\s]*+\[").match(text, start):
            return read_matrices(text, (start, modulus.start()), int(modulus["n"]))
        return None

    def _name(self, span: Span, notes: Notes) -> Notation | None:
        with suppress(PermcalcError):
            return group_name(self._text[slice(*span)], notes, self._fresh.dihedral)
        return None

    def _group(self, span: Span, depth: int, is_required: bool = False) -> Notation | None:
        """Read an operand. Unless one `is_required`, a text that is not shaped like a group gives None."""
        span = trimmed(self._text, span)
        found = self.built(span, depth + 1)
        if found is None:
            found = self._name(span, self._notes)
        if found is None and (is_required or is_enclosed(self._text, span, "<>")):
            if span[0] == span[1] or depth > _DEEPEST:
                raise PermcalcError("unknown_name", "A group is wanted here.", span)
            generators, found = self._generators(span, self._fresh, is_subgroup=False)
            points = {point for each in generators for point in each.moved()}
            if not all(isinstance(point, int) and 0 < point <= limits.DEGREE for point in points):
                raise PermcalcError("bad_point", f"This group needs points from 1 to {limits.DEGREE:,}.", span)
            found = replace(self._fresh, whole=generated_by(generators))
        return None if found is None else replace(found.in_order(self._fresh.compose), dihedral=self._fresh.dihedral)

    def _required(self, span: Span, depth: int) -> tuple[Notation, Construction]:
        found = self._group(span, depth, is_required=True)
        assert found is not None
        assert found.whole
        return found, found.whole

    def _generators(self, span: Span, given: Notation, is_subgroup: bool) -> tuple[list[Permutation], Notation]:
        try:
            generators, notation, notes = self._read(self._text[slice(*span)], given, is_subgroup)
        except PermcalcError as error:
            error.place_within(span)
            raise
        self._notes.extend(notes)
        return generators, notation

    def _product(self, spans: list[Span], depth: int) -> Notation | None:
        found = [self._group(span, depth) for span in spans]
        if any(each is None for each in found):
            return None
        return product_notation([each for each in found if each is not None], self._fresh.compose)

    def _extension(self, span: Span, signs: list[re.Match[str]], has_product: bool, depth: int) -> Notation | None:
        sign = signs[0]
        sides = [(span[0], sign.start()), (sign.end(), span[1])]
        # A colon may follow a mere label.
        if sign[0][0] == ":" and any(self._group(side, depth) is None for side in sides):
            return None
        if has_product or signs[1:]:
            raise PermcalcError("unknown_name", "Put brackets to show which product is taken first.", span)
        (_, first), (top, second) = (self._required(side, depth) for side in sides)
        if not (first.has_points and second.has_points):
            needs_points()
        if re.fullmatch(_WREATH, sign[0]):
            return Notation(wreath_product(first, self._as_top(top, second)))
        if sign[0][0] == "⋉":
            first, second = second, first
        kernel = self._required(sign.span("kernel"), depth)[1] if sign["kernel"] else None
        power = int(sign["power"].translate(SUBSCRIPTS)) if sign["power"] else None
        return semidirect(first, second, power, kernel, self._fresh)

    def _as_top(self, notation: Notation, top: Construction) -> Construction:
        """A wreath product has a copy for each point of its top group. One with no points of its own acts on itself."""
        if isinstance(top, Turning) and (top.n > 2 or not top.flip.moved()):
            require_points(top.n)
        elif isinstance(notation, Matrices):
            self._notes.add("wreath_copies", top.degree)
        elif type(notation) not in (Notation, Triangle):
            return regular(top)
        return top

    def _quotient(self, parent: Notation, above: Span, below: Span) -> Notation:
        assert parent.whole
        text, group = self._text, Group(parent.whole.generators, names=parent)
        if below[0] == below[1]:
            raise PermcalcError("empty_place", "A normal subgroup is wanted after “/”.", (below[0] - 1, below[0]))
        is_bare_product = len(split(text, above, _TIMES)) > 1
        if is_bare_product and not re.search(r"\([^(),]*+(?:\([^()]*+\)[^(),]*+)*+,", text[slice(*below)]):
            raise PermcalcError("unknown_name", "Put brackets to show what is divided, as in (A x B)/N.", above)
        centre = _CENTRE.fullmatch(text, *below)
        own, typed = ("G", text[slice(*above)].strip("()"), text[slice(*above)]), text[slice(*below)]
        if typed == "Z" or (centre and centre[1].strip() in own):
            normal = list(group.centre().generators)
        elif any(typed.replace(" ", "") in (f"{name}'", f"[{name},{name}]") for name in own):
            normal = list(group.derived_subgroup().generators)
        else:
            inner = (below[0] + 1, below[1] - 1)
            is_wrapped = is_enclosed(text, below, "()") and re.search("[<{A-Z]", text[slice(*inner)])
            normal = self._generators(inner if is_wrapped else below, parent, is_subgroup=True)[0]
        try:
            return quotient_notation(group, normal, typed)
        except PermcalcError as error:
            error.span = below
            raise

    def _automorphisms(self, span: Span, are_inner: bool, depth: int) -> Notation:
        parent, whole = self._required(span, depth)
        return automorphism_notation(Group(whole.generators, names=parent), are_inner)
