"""The one way in for a group, whether it comes as a text, a list of texts, permutations or other groups."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from permcalc import limits
from permcalc.algebra.abelian.vectors import Vector, needs_points
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.catalog.families import keeps_shape
from permcalc.algebra.compose import ComposeOrOwn
from permcalc.algebra.group import Group
from permcalc.algebra.homomorphism import Pairs
from permcalc.algebra.naming import Dihedral, Notation, counts_sides, default_names
from permcalc.algebra.permutation import Permutation, as_permutation, is_sympy_permutation, moved_by
from permcalc.algebra.points import Point, require_points
from permcalc.errors import PermcalcError, Span, shorten, warn_of
from permcalc.notation.elements.dihedral import Triangle
from permcalc.notation.elements.words import Words
from permcalc.notation.fast.cycles import read_plain
from permcalc.notation.groups import numbers
from permcalc.notation.groups.generators import GeneratorList, adopt, named_group, read_generators
from permcalc.notation.groups.maps import read_map
from permcalc.notation.groups.scripts import WRAPPERS
from permcalc.notation.notes import Notes
from permcalc.notation.pipeline import Reading
from permcalc.notation.reader import check_length, parse
from permcalc.notation.syntax import point_lists
from permcalc.notation.syntax.statements import starts_definition

Source = Permutation | Group | str


def read_group(
    sources: Iterable[object],
    compose: ComposeOrOwn = "own",
    names: Mapping[str, Permutation] | None = None,
    dihedral: Dihedral | Literal["own"] = "own",
    as_items: bool = False,
) -> GeneratorList:
    """Read the group that the sources generate together. Each text may use the names that earlier ones define.

    `as_items` is for a JSON list. Each text is then one permutation, unless it can only be a group,
    and an error names its item.

    >>> read_group(["S3", "t = (45)", "t^2"], as_items=True).generators
    [Permutation('(123)'), Permutation('(12)'), Permutation('(45)'), Permutation('I')]
    """
    listed = list(_flattened(sources))
    notation = _starting_notation(listed, compose, names)
    if dihedral != "own" and dihedral != notation.dihedral:
        counts_sides(dihedral)
        notation = replace(notation, dihedral=dihedral)
    is_subgroup = isinstance(names, Notation)
    generators: list[Permutation] = []
    notes, written = Notes(), set[Point]()
    for number, source in enumerate(listed, 1):
        if isinstance(source, Permutation):
            generators.append(source)
            continue
        if isinstance(source, Group):
            read = GeneratorList(list(source.generators), [], [], adopt(notation, _handed_on(source.names)))
        else:
            read = _read_text(source, notation, is_subgroup, number if as_items else None)
        if len(listed) == 1:
            is_fresh = not names and not read.notation.implied
            return replace(read, notation=_fitted(read.notation, read.generators, is_fresh))
        require_points(max((len(moved_by(each)) for each in read.generators), default=0))
        generators += read.generators
        notes.extend(read.notes)
        written |= read.written
        # Each new name copies the others, so a long JSON list must not gather them without end.
        if not as_items or len(notation) < limits.GROUP_POINTS:
            notation = read.notation
    spans: list[Span | None] = [None] * len(generators)
    return GeneratorList(generators, spans, notes.sentences, _fitted(notation, generators, not names), written=written)


def _flattened(sources: Iterable[object]) -> Iterator[Source]:
    for source in sources:
        if isinstance(source, Source):
            yield source
        elif is_sympy_permutation(source):
            yield Permutation(source)  # type: ignore[arg-type]
        elif hasattr(source, "schreier_sims"):
            yield from map(Permutation, source.generators)  # type: ignore[attr-defined]
        elif isinstance(source, Iterable):
            yield from _flattened(source)
        else:
            message = f"A group is given as text or as permutations, not as {type(source).__name__}."
            raise PermcalcError("bad_parameter", message)


def _handed_on(notation: Notation) -> Notation:
    """A new group takes an old one's family or shape, and the user's names. Otherwise it starts afresh."""
    has_more = type(notation) not in (Notation, Triangle) or (notation.whole and notation.whole.shape)
    return notation if has_more else Notation(defined=notation.defined)


def _starting_notation(
    sources: list[Source], compose: ComposeOrOwn, names: Mapping[str, Permutation] | None
) -> Notation:
    if isinstance(names, Notation):
        return names if compose == "own" else names.in_order(compose)
    if names is not None and not (isinstance(names, Mapping) and all(isinstance(name, str) for name in names)):
        raise PermcalcError("bad_parameter", "names must map each name, as text, to a permutation.")
    first = next((each.names for each in sources if isinstance(each, Group)), Notation())
    compose = first.compose if compose == "own" else compose
    values = {name: as_permutation(value, compose) for name, value in (names or {}).items()}
    return Notation(dihedral=first.dihedral).in_order(compose).defining(values)


def _as_cycles(notation: Notation, whole: Construction | None) -> Notation:
    names = dict(notation.implied) | notation.letters
    return Notation(whole, notation.compose, notation.defined, tuple(names.items()), dihedral=notation.dihedral)


def _fitted(notation: Notation, generators: list[Permutation], is_fresh: bool) -> Notation:
    """Return a notation that can write the whole group. In a fresh one, the generators are also a, b and so on."""
    vector = next((each for each in generators if isinstance(each, Vector)), None)
    if vector and notation.has_points:
        if notation.whole or notation.defined:
            needs_points()
        notation = adopt(notation, numbers.notation_for(vector.home))
    whole = notation.whole
    if whole and not whole.has_points:
        if not all(map(whole.has_a_name_for, generators)):
            raise PermcalcError("not_a_member", "These generators do not lie in one group.")
    elif whole and tuple(generators) != whole.generators and not all(each in whole for each in generators):
        # The group has outgrown the named one, whose letters are now mere names. Its shape may still fit.
        notation = _as_cycles(notation, whole if all(keeps_shape(whole, each) for each in generators) else None)
    if is_fresh and len(generators) <= limits.GROUP_POINTS:
        others = notation.letters | dict(notation.defined)
        notation = replace(
            notation, implied=tuple((dict(notation.implied) | default_names(generators, others)).items())
        )
    if notation.whole is None and notation.defined and generators:
        name_of = {value: name for name, value in reversed(notation.defined)}
        if all(each in name_of for each in generators):
            alphabet = tuple(name_of[each] for each in generators)
            own = Construction(None, tuple(generators), 0)
            return Words(
                own, notation.compose, notation.defined, notation.implied, alphabet, dihedral=notation.dihedral
            )
    return notation


def read_member(source: Permutation | str, notation: Notation) -> tuple[Permutation, list[str]]:
    """Read one element in a group's notation, with its notes."""
    if not isinstance(source, str):
        return as_permutation(source), []
    expression = parse(source, notation, "permutation")
    return expression.value(notation.compose, notation), expression.notes_for(notation.compose, notation)


def _read_text(text: str, notation: Notation, is_subgroup: bool, item: int | None) -> GeneratorList:
    if not (is_subgroup or notation.reads_plain_cycles) and "(" in text:
        # After a group's name, as in Z20 and then (12), brackets hold further generators and not its members.
        read = _read_text(text, _as_cycles(notation, notation.whole), is_subgroup, item)
        return replace(read, notation=notation.defining(dict(read.notation.defined)))
    if item is None:
        return read_generators(text, notation, is_subgroup)
    try:
        if not read_plain(text) and _is_group(text, notation):
            return read_generators(text, notation, is_subgroup)
        expression = parse(text, notation, "permutation")
        value = expression.value(notation.compose, notation)
        notes = expression.notes_for(notation.compose, notation)
    except PermcalcError as error:
        hint = error.hint or " or ".join(f"“{shorten(each.text)}”" for each in error.choices) or None
        raise PermcalcError(error.code, f"Item {item}: {error.message}", error.span, hint) from None
    defined = {expression.name: value} if expression.name else {}
    return GeneratorList([value], [None], notes, notation.defining(defined), written=expression.points())


def _is_group(text: str, notation: Notation) -> bool:
    """Say whether a text is a group's name, or has the brackets or commas that only a group has."""
    check_length(text)
    reading = Reading(text, notation, "permutation")
    with reading:
        reading.repair()
        if reading.source.text.lstrip()[:1] == "<" or named_group(reading, reading.source.text) is not None:
            return True
        items = reading.items()
    body = items[2:] if starts_definition(items, 0) else items
    kinds = {item.kind for item in items}
    is_list = "," in kinds and "=" not in kinds and not point_lists.are_points(items)
    return is_list or any(item.kind == "<" or item.text in WRAPPERS for item in body[:1])


def read_images(text: str, group: Notation, generators: Sequence[Permutation], target: Notation) -> Pairs:
    """Read a map, with a warning for each doubt."""
    pairs, notes = read_map(text, group, generators, target)
    warn_of(notes)
    return [(x, y) for (x, _), (y, _) in pairs]
