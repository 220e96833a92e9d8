"""The three things that a text may start with and the reader leaves out: nothing else is a label."""

from __future__ import annotations

import re
from collections.abc import Callable

from permcalc.algebra.points import LETTER
from permcalc.notation.notes import Notes
from permcalc.notation.paste.clean import Source
from permcalc.notation.syntax import latex
from permcalc.notation.syntax.brackets import END, Bracket, contents, leaves
from permcalc.notation.syntax.grammar import is_built_in
from permcalc.notation.syntax.scope import Names
from permcalc.notation.syntax.tokens import TOUCHING, Token

_PART = "[a-z]|[ivx]{2,4}"
_NUMBER = r"[0-9]{1,3}(?:\.[0-9]{1,3}){0,2}[a-z]?"
_NUMBERED = re.compile(
    rf"\A\s*+((?:exercise|problem|question|example|ex\.) *{_NUMBER}(?: *\((?:{_PART})\))? *[.:)]?"
    rf"|q *{_NUMBER}[.:)](?!=))(?=\s+[^\s=])",
    re.IGNORECASE,
)
_LEADING = rf"((?:{_NUMBER}[.)] *)?(?:\((?:{_PART})\)|(?:{_PART})[.)])?)\s++"
_BEFORE_WORDS = re.compile(rf"(?:\A\s*+|(?<=[.:] )|(?<=\n)){_LEADING}([A-Za-z]{{2,}}) ")
_BEFORE_A_NAME = re.compile(rf"\A\s*+{_LEADING}[${{ ]*+[A-Z]{{1,3}}\}}?_?[{{(]?[0-9]")
_BEFORE_MATHS = re.compile(rf"\A\s*+((?:{_PART})\.)\s++[$(\\]")
_COLON = re.compile(rf"(?:^|(?<=[,;])) *+([{LETTER}]\w{{0,30}}) *+(:)(?!=)", re.MULTILINE)
_STARTS = frozenset({"(", "[", "{", "begin", "word", "member", "|"})  # what may follow a label
_SYMBOL = re.compile(r"(?:[A-Za-z]|[Α-ω]+)[0-9]*(?:_\w+)?'*")


def remove_exercise_number(source: Source, names: Names, for_group: bool, is_english: Callable[[str], bool]) -> None:
    """Take out the numbers that are in no doubt: “Exercise 3.”, and “3.” or “(a)” before English or a group's name."""
    for pattern in (_NUMBERED, _BEFORE_MATHS, _BEFORE_A_NAME) if for_group else (_NUMBERED, _BEFORE_MATHS):
        if (numbered := pattern.match(source.text)) and numbered[1].strip("(). ") not in names.typed:
            source.edit([(*numbered.span(1), "")])
    labels = [each for each in _BEFORE_WORDS.finditer(source.text) if each[1] and is_english(each[2])]
    source.edit((*each.span(1), "") for each in labels)


def colons_as_definitions(source: Source, notes: Notes, means_something: Callable[[str], bool]) -> None:
    labels = [label for label in _COLON.finditer(source.text) if not means_something(label[1])]
    for label in labels:
        notes.add("colon", label[1])
    source.edit((*label.span(2), "=") for label in labels)


def after_exercise_label(items: list[Token], names: Names, notes: Notes) -> list[Token]:
    """Return the items after “(a)” or “3.”. Beside cycles of letters, (a) is no word by now, and so no label."""
    match items[:3]:
        case [Bracket("(", items=[Token("word", name)]), after, *_] if re.fullmatch(_PART, name):
            if name in names.defined:
                if after.kind in _STARTS and after.gap != TOUCHING:
                    notes.ask("label", items[0].span, {"a label": "", "a factor": f"{name} *"})
                return items
            if after.kind not in _STARTS and (after.kind != "number" or after.gap == TOUCHING):
                return items
            label, rest = f"({name})", items[1:]
        case [Token("number", digits), Token("."), after] if len(digits) < 4 and after.kind in _STARTS - {"{"}:
            label, rest = f"{digits}.", items[2:]
        case _:
            return items
    notes.add("exercise_label", label)
    return rest


def unknown_words(items: list[Token], names: Names) -> list[Token]:
    found = []
    for before, item in zip([END, *leaves(items)], leaves(items), strict=False):
        is_known = item.kind != "word" or is_built_in(item) or item.text in ("size", "o") or before.kind == "."
        if not (is_known or names.can_split(item) or names.knows(item.text + "'")):
            found.append(item)
    return found


def is_formula(items: list[Token], names: Names, is_last: bool) -> bool:
    """Say whether a side such as σ² is a formula in undefined names: no English, no cycle and no defined name."""
    tokens = list(leaves(items))
    words = [token for token in tokens if token.kind == "word" and not is_built_in(token)]
    if any(word.text in names.defined or not names.defined.isdisjoint(_letters(word)) for word in words):
        return False
    if any(token.kind in ("letters", "member") for token in tokens) or _has_numbers_as_points(items):
        return False
    long_words = [word for word in words if not (_SYMBOL.fullmatch(word.text) or word.text in latex.GREEK)]
    # A product such as ab^2 is one long word, with nothing that stands apart from it.
    return not long_words or (not is_last and all(item.gap == TOUCHING for item in items[1:]))


def _letters(word: Token) -> str:
    """The names that a word could be a product of. In στ they are σ and τ, but sigma is one name."""
    return "" if word.text in latex.GREEK or "_" in word.text else word.text


def _has_numbers_as_points(items: list[Token]) -> bool:
    for before, item in zip([END, *items], items, strict=False):
        inner = contents(item) if before.kind != "^" else []
        if inner and (inner[0].kind == "number" or _has_numbers_as_points(inner)):
            return True
    return False
