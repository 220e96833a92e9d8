"""Reads a group: a name, a list of generators, or a script.

These rules extend those of `syntax/grammar.py`, and each in lower case is a function of the same name.

    script      = (collection | generator) {(";" | "," | LINE_END) (collection | generator)}
    collection  = [WORD "="] (group_name | arguments | "<" members ">" | OPEN members CLOSE | WORD)
    arguments   = ("Group" | "PermutationGroup" | "Subgroup" | "sub") OPEN [PARENT] (collection | members) CLOSE
    members     = generator {"," generator}
    generator   = [label] statement
    PARENT      = a degree or a group, then "|" or ","
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.compose import right_acts_first
from permcalc.algebra.group import Group
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation, moved_by
from permcalc.algebra.points import Point, require_points
from permcalc.errors import Choice, PermcalcError, Span, ambiguous
from permcalc.notation import doubts
from permcalc.notation.elements.base import FamilyNotation
from permcalc.notation.evaluate import Evaluator
from permcalc.notation.groups.built import built_group
from permcalc.notation.groups.lines import LineEnds, separate
from permcalc.notation.groups.names import LABEL, NAMES, group_name, name_in_label
from permcalc.notation.groups.scripts import WRAPPERS, lists_among, without_data, without_keywords
from permcalc.notation.groups.subgroups import factor_by_factor, named_generators, named_parent
from permcalc.notation.notes import Notes, sentence
from permcalc.notation.pipeline import Reading
from permcalc.notation.reader import check_length
from permcalc.notation.syntax import point_lists
from permcalc.notation.syntax.brackets import Bracket, bracketed, contents, span_of, split_at
from permcalc.notation.syntax.statements import starts_definition, unwrap
from permcalc.notation.syntax.tokens import SPACE, TOUCHING, Token
from permcalc.notation.tree import Constant, Node

_CYCLES = Notation()
_FREE_PRODUCT = re.compile(
    r"(?<=[0-9₀-₉)}Zℤ])(?: +[*∗] *|(?<=[^Zℤ]) *(?:[*∗]|\\ast) *|[*∗](?=[Zℤ]))(?=[A-Zℤ]+[_{(]*[0-9₀-₉]|[Zℤ]\b|\\mathbb)"
)
_LEADS_ON = ("+", "-", "*", "number")
_CYCLE_OF_NAMES = re.compile(r"\((?:[SACZDQV]_?(?:[2-9]|[1-9][0-9]+)[ ,]*){2,9}\)")


@dataclass(frozen=True)
class GeneratorList:
    generators: list[Permutation]
    spans: list[Span | None]
    notes: list[str]
    notation: Notation  # in which the group's members are written, with any names that the text defines
    named: Construction | None = None  # where the group was given by its name
    written: set[Point] = field(default_factory=set)  # every point, moved or not
    stated_order: str | None = None
    is_set: bool = False  # written in braces, as if it were the whole group
    called: tuple[str, int] | None = None  # a label that is also a group's name, with that group's order

    def notes_on(self, group: Group) -> list[str]:
        """Return the notes that must wait until the group's order is known, and check an order that is stated."""
        notes = []
        if self.is_set and len(set(self.generators)) != group.order():
            notes.append(sentence("set_not_group", f"{group.order():,}"))
        if self.called and self.called[1] != group.order():
            notes.append(sentence("name_as_label", *self.called, f"{group.order():,}"))
        if self.stated_order and not _agrees(self.stated_order, group.order()):
            message = f"The text states the order {self.stated_order}, but its generators give {group.order():,}."
            raise PermcalcError("cut_short", message, hint="Paste all of it, or leave the order out.")
        return notes


def _agrees(stated: str, order: int) -> bool:
    """nauty and bliss round a large order."""
    digits, _, exponent = stated.partition("e")
    try:
        rounded = math.log10(float(digits)) + int(exponent or 0)
    except ValueError:
        return False
    return stated == str(order) or (not stated.isdigit() and abs(rounded - math.log10(order)) < 1e-5)


@dataclass
class Collection:
    """Generators that the text sets apart, by brackets or by a group's name."""

    members: list[int]  # places among the trees read
    span: Span
    is_group: bool = True  # as against a bare list
    is_set: bool = False
    named: Notation | None = None


class GroupGrammar:
    def __init__(self, reading: Reading, parent: Notation | None) -> None:
        self.reading = reading
        self._parent = parent
        self.notes = reading.notes
        self.trees: list[tuple[str | None, Node, Span]] = []
        self._lists: dict[str, Collection] = {}
        self._used: set[int] = set()  # the collections that another has taken in
        self._style = reading.forms.style

    def script(self, items: list[Token]) -> Collection:
        """Return the last group that the statements name, or else all that they define."""
        statements = without_data(separate(items, LineEnds.SEPARATE, self.reading), self.reading)
        are_lists = lists_among(statements, items)
        collections: list[Collection] = []
        loose: list[int] = []
        for statement, may_be_list in zip(statements, are_lists, strict=True):
            name = statement[0].text if starts_definition(statement, 0) else None
            if found := self.collection(statement[2:] if name else statement, may_be_list):
                collections.append(found)
                if name:
                    self._lists[name] = found
                    self.reading.names.groups.add(name)
            else:
                loose.append(self.generator(statement))
        are_peers = {item.kind for item in items} & {",", "="} == {","}  # as in S4, (56)
        unused = [each for each in collections if id(each) not in self._used]
        return self._choose(unused, loose, span_of(items), are_peers)

    def _choose(self, collections: list[Collection], loose: list[int], span: Span, are_peers: bool) -> Collection:
        """Only the last group or list counts, unless the text sets them side by side as generators."""
        if not collections:
            return Collection(loose, span)
        last = collections[-1]
        are_defined = all(self.trees[at][0] for at in loose)
        has_group = any(each.is_group for each in collections)
        if (loose or collections[1:]) and (are_peers or not (has_group or are_defined)):
            self.notes.add("lists_joined")
            return Collection(sorted({*loose, *(at for each in collections for at in each.members)}), span)
        if collections[1:] or not are_defined or (loose and (last.named is not None or not last.is_group)):
            self.notes.add("last_group", self.reading.source.quote(last.span))
        return last

    def collection(self, items: list[Token], may_be_list: bool = True) -> Collection | None:
        """Return None where the items are one generator."""
        match unwrap(items):
            case [Token("word", name)] if name in self._lists:
                self._used.add(id(self._lists[name]))
                found = self._lists[name]
                return Collection(found.members, found.span, found.is_group, found.is_set, found.named)
            case [Token("word", name), Bracket("(" | "[" | "<") as bracket] if name in WRAPPERS:
                return Collection(self.arguments(name, bracket), span_of(items))
            case [Token("coercion"), Bracket("[") as bracket] if not point_lists.holds_only_points(bracket):
                return self.collection([bracket])
            case [Bracket("<") as bracket] if self.reading.grammar.as_one_member(bracket.items):
                self.notes.add("one_tuple", self.reading.source.quote(span_of(bracket.items)))
                return Collection([self.generator([bracketed(bracket.items)])], bracket.span)
            case [Bracket("<") as bracket]:
                inner = (
                    self.collection(bracket.items)
                    if [item.kind for item in bracket.items] in (["{"], ["word"])
                    else None
                )
                members = inner.members if inner else self.members(bracket.items, LineEnds.SEPARATE)
                return Collection(members, bracket.span)
            case [Bracket("<" | "{") as bracket, Token("=" | "in") | Token("word", "in") as sign, *_, last]:
                spellings: doubts.Spellings = {"the generators": (bracket.span,)}
                if sign.kind == "=":
                    spellings["the other side"] = ((sign.end, last.end),)
                self.notes.ask("sides" if sign.kind == "=" else "claim", span_of(items), spellings)
                return self.collection([bracket])
            case [Bracket("[" | "{" | "(") as bracket] if may_be_list and self.reading.grammar.is_list(bracket):
                lines = LineEnds.SEPARATE if bracket.kind == "{" else LineEnds.WRAP
                return Collection(self.members(bracket.items, lines), bracket.span, False, bracket.kind == "{")
            case [Bracket("{") as bracket] if _is_set_of_numbers(bracket):
                hint = "Name the group, as in Z4 or U(8). For a list of images, use square brackets."
                raise PermcalcError("not_notation", "A set of numbers is no group by itself.", bracket.span, hint)
            case [Token("word"), *_] as words:
                return self.name(words)
        return None

    def name(self, items: list[Token]) -> Collection | None:
        span = span_of(items)
        try:
            text = self.reading.source.text[slice(*span)]
            if (named := named_group(self.reading, text)) is None:
                return None
            generators = named_generators(text, named, self._parent, self.notes)
            if self.trees:  # Only a group that stands alone may be a necklace with too many beads.
                require_points(max((len(moved_by(each)) for each in generators), default=0))
        except PermcalcError as error:
            error.span = span
            self.reading.is_about_members = False
            raise
        first = len(self.trees)
        self.trees += [(None, Constant(each), span) for each in generators]
        return Collection(list(range(first, len(self.trees))), span, named=named)

    def arguments(self, wrapper: str, bracket: Bracket) -> list[int]:
        items = without_keywords(bracket.items)
        if wrapper == "PermutationGroup":
            # In SymPy's and Sage's output, every number is one point.
            self._style.is_printout = True
        # Magma's sub< G | … > and GAP's Subgroup(G, […]) name the parent first.
        parts = split_at(items, "|" if bracket.kind == "<" else ",")
        if len(parts) == 2 and (bracket.kind == "<" or wrapper == "Subgroup"):
            self._used.update(id(self._lists[item.text]) for item in parts[0] if item.text in self._lists)
            items = parts[1]
        match items:
            case [Bracket("[") as listed, Token(","), Bracket("(", items=[])]:
                items = [listed]  # GAP takes the identity as a second argument
        inner = self.collection(items) if len(items) == 1 else None
        return inner.members if inner else self.members(items, LineEnds.WRAP)

    def members(self, items: list[Token], lines: LineEnds) -> list[int]:
        return [self.generator(part) for part in separate(items, lines, self.reading)]

    def generator(self, items: list[Token]) -> int:
        """Read each generator in its own style, so that (12) beside (1 10) is still a swap."""
        reading = self.reading
        reading.forms.style = replace(self._style, large_points=self._style.is_printout)
        reading.forms.style.survey(items)
        name, tree = reading.statements.statement(reading.statements.label(unwrap(items)) or items)
        if name:
            reading.names.define(name)
            self._lists.pop(name, None)
        self.trees.append((name, tree, span_of(items)))
        return len(self.trees) - 1


def _is_set_of_numbers(bracket: Bracket) -> bool:
    """Mathematica lists images in braces. In rising order they would be the identity, so a set is meant."""
    numbers = [(len(item.text), item.text) for item in bracket.items if item.kind == "number"]
    return point_lists.holds_only_points(bracket) and len(numbers) > 1 and numbers == sorted(numbers)


def named_group(reading: Reading, text: str) -> Notation | None:
    """A name that the user defined goes ahead of any built-in one."""
    text = LABEL.sub("", text)
    first = re.match(r"\W*+(\w{1,99})", text)
    if first and reading.names.shadows(first[1]):
        return None
    word = Token("word", first[1] if first else "", 0, 0, TOUCHING)
    could_be_member = word.text[:1].isalpha() and (
        reading.names.can_split(word) or reading.grammar.means_something(word.text)
    )
    try:
        named = group_name(text, reading.notes, reading.dihedral, reading.paste.program)
        if named is not None and isinstance(reading.given, Notation):
            named = named.in_order(reading.given.compose)
    except PermcalcError as error:
        if error.code == "unknown_name" and could_be_member:
            return None  # as r2 is in a dihedral group
        raise
    if named is not None and could_be_member and (power := re.fullmatch(r"\s*([a-z])([0-9]+)\s*", text)):
        reading.notes.add("name_not_power", text.strip(), f"{power[1]}^{power[2]}")
    return named


def read_generators(text: str, given: Notation = _CYCLES, is_subgroup: bool = False) -> GeneratorList:
    """Read a group from one text, in a notation that may hold names already: for a subgroup, its parent's.

    >>> read_generators("⟨(12), (1 10)⟩").generators
    [Permutation('(12)'), Permutation('(1 10)')]
    """
    check_length(text)
    try:
        read = _built_or_listed(text, given, is_subgroup)
    except PermcalcError as error:
        error.offer_for(text)
        raise
    if read.named and "<" not in text and (star := _FREE_PRODUCT.search(text)):
        direct = Choice(_FREE_PRODUCT.sub(" x ", text), "the direct product")
        raise ambiguous(text, "Books write * for the free product, which is infinite.", star.span(), [direct])
    return read


def _built_or_listed(text: str, given: Notation, is_subgroup: bool) -> GeneratorList:
    notes = Notes()
    if (built := built_group(text, given, is_subgroup, notes, _operand)) is not None:
        generators = named_generators(text, built.in_order(given.compose), None, notes)
        spans: list[Span | None] = [None] * len(generators)
        return GeneratorList(
            generators, spans, notes.sentences, adopt(given, built), built.in_order(given.compose).whole
        )
    if (clause := named_parent(text, given, notes)) is None:
        return replace(_read(text, given, is_subgroup), called=name_in_label(text, given.dihedral))
    end, parent = clause
    read = _read(text[:end], adopt(given, parent), is_subgroup=True)
    for generator, span in zip(read.generators, read.spans, strict=True):
        if parent.whole and generator not in parent.whole:
            raise PermcalcError("not_a_subgroup", "This generator is not in the group that the text names.", span)
    return replace(read, notes=notes.sentences + read.notes)


def _operand(text: str, given: Notation, is_subgroup: bool) -> tuple[list[Permutation], Notation, list[str]]:
    read = read_generators(text, given, is_subgroup)
    return read.generators, read.notation, read.notes + read.notes_on(Group(read.generators))


def _read(text: str, given: Notation, is_subgroup: bool) -> GeneratorList:
    reading = Reading(text, given, "permutation")
    grammar = GroupGrammar(reading, given if is_subgroup else None)
    try:
        with reading:
            reading.repair(for_group=True)
            if whole := _without_tokens(reading, given, is_subgroup):
                return whole
            items = reading.items()
            found = grammar.script(items) if items else Collection([], (0, 0))
    except PermcalcError as error:
        error.span = error.span or (0, len(text))
        if error.code == "unknown_name" and reading.is_about_members and not isinstance(given, FamilyNotation):
            error.hint = f"Give generators with commas between them, or one name alone: {NAMES}."
        raise
    _note_doubts(reading, items, found, grammar)
    if reading.notes.doubts:
        read = partial(read_generators, given=given, is_subgroup=is_subgroup)
        settled = doubts.settled(reading.source, reading.notes.doubts, read, lambda each: Group(each.generators))
        return replace(settled, spans=[None] * len(settled.spans), stated_order=reading.paste.stated_order)
    evaluator = Evaluator(reading.grammar.own_order or given.compose, given)
    values = list(_values(grammar, evaluator))
    return GeneratorList(
        [values[at] for at in found.members],
        [reading.source.as_typed(grammar.trees[at][2]) for at in found.members],
        reading.notes.sentences + _program_note(reading, grammar, found, values, given),
        adopt(given, found.named).defining({name: evaluator.names[name] for name, _, _ in grammar.trees if name}),
        None if found.named is None else found.named.whole,
        reading.forms.written,
        reading.paste.stated_order,
        found.is_set,
    )


def _without_tokens(reading: Reading, given: Notation, is_subgroup: bool) -> GeneratorList | None:
    """Read a text that is one name, or a product of subgroups. Their signs are no part of any other grammar."""
    text, notes = reading.source.text, reading.notes
    generators = factor_by_factor(text, given, notes, _in_factor) if is_subgroup else None
    named = named_group(reading, text) if generators is None else None
    if named is not None:
        generators = named_generators(text, named, given if is_subgroup else None, notes)
    if generators is None:
        return None
    spans: list[Span | None] = [None] * len(generators)
    whole = None if named is None else named.whole
    order = reading.paste.stated_order
    return GeneratorList(generators, spans, notes.sentences, adopt(given, named), whole, stated_order=order)


def _in_factor(text: str, factor: Notation) -> tuple[list[Permutation], list[str]]:
    read = read_generators(text, factor, is_subgroup=True)
    return read.generators, read.notes + read.notes_on(Group(read.generators))


def adopt(given: Notation, own: Notation | None) -> Notation:
    """A group brings its own notation, unless a family has given one already. Names that are known stay."""
    if own is None:
        return given
    if given.whole or not own.whole:
        return given.defining({name: value for name, value in own.defined if name not in given.typed_names})
    implied = (*own.implied, *given.implied)
    own = replace(own.in_order(given.compose), implied=tuple(dict(implied).items()), dihedral=given.dihedral)
    return own.defining(dict(given.defined))


def _values(grammar: GroupGrammar, evaluator: Evaluator) -> Iterator[Permutation]:
    for name, tree, span in grammar.trees:
        try:
            if name:
                evaluator.define(name, tree)
            yield evaluator.names[name] if name else evaluator.value(tree)
        except PermcalcError as error:
            error.span = error.span or grammar.reading.source.as_typed(span)
            raise


def _program_note(
    reading: Reading, grammar: GroupGrammar, found: Collection, values: list[Permutation], given: Notation
) -> list[str]:
    if right_acts_first(given.compose) and (program := reading.paste.program or reading.forms.program):
        theirs = list(_values(grammar, Evaluator("ltr", given, checks=False)))
        if changed := [theirs[at] for at in found.members if theirs[at] != values[at]]:
            what = f"the generator {changed[0]}"
            return [sentence("other_program", program, what, "there the left factor acts first")]
    return []


def _note_doubts(reading: Reading, items: list[Token], found: Collection, grammar: GroupGrammar) -> None:
    if not items:
        reading.notes.add("blank_group")
    elif len(found.members) == 1 and found.named is None:
        span = grammar.trees[found.members[0]][2]
        pairs = pairwise(_siblings(items, span))
        gaps = [(x.end, y.start) for x, y in pairs if y.gap == SPACE and y.kind == "(" and x.kind not in _LEADS_ON]
        if gaps:
            ends = [span[0], *(end for gap in gaps for end in gap), span[1]]
            parts = [reading.source.text[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True)]
            spellings: doubts.Spellings = {"one generator": "".join(parts), "several generators": ", ".join(parts)}
            reading.notes.ask("generators", span, spellings)
        elif _CYCLE_OF_NAMES.fullmatch(reading.source.text, *span):
            names = re.findall(r"\w+", reading.source.text[slice(*span)])
            reading.notes.ask(
                "member", span, {"a direct product": " x ".join(names), "a cycle": doubts.as_arrows(names)}
            )
        elif reading.source.text[slice(*span)] == "i" and "i" not in reading.names.defined:
            reading.notes.ask("i", (0, len(reading.source.text)), {"the identity": "I", "the quaternion": "<i> in Q8"})


def _siblings(items: list[Token], span: Span) -> list[Token]:
    """Return the items of the generator at a span, without its name."""
    while not (inside := [item for item in items if span[0] <= item.start and item.end <= span[1]]) and items:
        items = next((contents(item) for item in items if item.start <= span[0] and span[1] <= item.end), [])
    return inside[2:] if starts_definition(inside, 0) else inside
