"""Cuts a sentence into tokens, and accounts for every character. Where a piece could be two things, it is both."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from permcalc.asking.reading import lexicon
from permcalc.asking.reading.grammar import GRAMMAR
from permcalc.asking.reading.lexicon import LEXICON
from permcalc.asking.reading.tree import Node
from permcalc.errors import Span
from permcalc.notation.groups import presentations
from permcalc.notation.groups.matrix_lists import MODULUS_AFTER
from permcalc.notation.groups.names import NAME_SHAPE
from permcalc.notation.syntax.latex import GREEK

UNKNOWN = "UNKNOWN"  # No rule takes it.

# The letters that some group has for its members, and those that books use for a subgroup without saying so.
_OWN_LETTERS = frozenset("rsabcxeijkIHNUDLRFB")
_AFTER_AN_ARTICLE = ("NOUN", "ADJECTIVE", "FUNCTION", "SHAPE", "STRING", '"sylow"', '"regular"')
_SPELT_OUT = {*GREEK, "id", "Id"}
_CALLED = {"Z": "centre", "C": "centralizer", "N": "normalizer", "o": "order"}
_SIGNS = {**dict.fromkeys("=≠≅≇∈∉⊲⊳≤≥⊆⊇<>", "SIGN"), **dict.fromkeys("+-±", "PLUS"), **dict.fromkeys("⋊⋉≀", "BUILD")}

_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]+(?:'s\b)?")
_NEXT_WORD = re.compile(r"[ \n-]+([A-Za-z]+(?:'s\b)?|[0-9]+)")
_LETTERS = re.compile("[A-Za-z]+")
_NAME = re.compile(r"[^\W\d_⁰¹²³⁴-⁹](?:_?[0-9]{1,3}(?![0-9])|_\{[0-9]{1,3}\}|[₀-₉]{1,3})?")
_ALONE = re.compile(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z_(])|(?<![A-Za-z])[A-Za-z](?=_[0-9{])|\b[abd-np-z](?=\()")
_GROUP = re.compile(rf"{NAME_SHAPE}|\((?:{NAME_SHAPE}), ?[+*][0-9]*\)")
_CALL = re.compile(r"[ZCNo](?= ?\(|_[A-Z{])")
_NUMBERS = r"[-0-9 ,;/\n]"
_POWER = r"\^ ?(?:[-+] ?[0-9]+|[0-9]+|\{[^{}]*\}|\([^()]*\)|[^\W\d]|[*×])|[⁻⁰¹²³⁴-⁹]+|\*\* ?-?[0-9]+"
_ONE_PIECE = re.compile(
    rf"(?P<BUILD>[⋊⋉]_\{{?[A-Z]?[0-9]+\}}?)|(?P<NUMBER>[0-9]+)|(?P<POWER>{_POWER})"
    rf"|(?P<LITERAL>\((?:{_NUMBERS}|→)*\)|\[(?:{_NUMBERS}|\[{_NUMBERS}*\])+\](?:_\{{?[0-9]+\}}?)?"
    r"|\[(?:\[[-+0-9z^² ,]+\],? ?){2,8}\]|\[[^\[\]]*→[^\[\]]*\]|\\begin\{[a-z]+\}.*?\\end\{[a-z]+\})",
    re.DOTALL,
)
# These stand beside the other readings of their first characters.
_ALSO = re.compile(
    r"(?P<POINTS>\{[0-9, ]+(?:\.\.\.[ ,]*[0-9]+ ?)?\})|(?P<GROUP>(?<!\[)C[0-9]+ ?:[0-9]* ?C[0-9]+)"
    r"|(?P<FAMILY>[SAZ]_?(?:[nₙ]|\{n\})(?![a-z]))|(?P<ADJECTIVE>1-1\b)"
    r"|(?P<PARTS>[Pp]arts? \(\w{1,4}\)(?:(?: ?--? ?|,? (?:(?:and|to|through) )?)\(\w{1,4}\))*"
    r"|(?:Exercises|Problems|Questions) [0-9]{1,3}(?: ?--? ?| (?:and|to|through) )[0-9]{1,3})"
)
_ARROWS = re.compile(r"[0-9]+ ?→ ?[0-9]+(?:[, \n]+[0-9]+ ?→ ?[0-9]+)+")
_BEFORE_ARROWS = re.compile(r"(?:=|\bbe|permutation:?)\s*\Z")
_CYCLE_OF_WORDS = re.compile(r"\([^\W\d]\w*(?:[ ,]+[^\W\d]\w*)+\)")
_CROSS = re.compile(r"(?:(?<=[A-Z>] )|(?<=[A-Z][0-9] ))x [A-Z<]")
_UNITS = re.compile(r"U([0-9]+)(?=\([0-9]+\))")
_AN_INNER_ANGLE = re.compile("[<>]")


def letters_in(text: str) -> set[str]:
    """Return the letters that stand alone somewhere in a text, and so may be names."""
    return set(_ALONE.findall(text))


def tokens_of(text: str, span: Span, letters: Collection[str]) -> dict[int, list[Node]]:
    """Return the tokens that start at each place. Each one's span takes in the spaces after it."""
    found: dict[int, list[Node]] = {}
    waiting, end = [span[0]], span[1]
    while waiting:
        if (at := waiting.pop()) < end and at not in found:
            found[at] = list(_tokens_at(text, at, end, letters))
            waiting += (each.span[1] for each in found[at])
    return found


def _tokens_at(text: str, at: int, end: int, letters: Collection[str]) -> Iterator[Node]:
    if text[at] == "\n":
        # A line end is a comma, or else a space.
        yield Node('","', span=(at, at + 1))
        yield from _tokens_at(text, at + 1, end, letters)
        return
    pieces = list(_in_letters(text, at, end, letters) if text[at].isalpha() else _in_signs(text, at, end))
    if also := _ALSO.match(text, at, end):
        meaning = "injective" if also.lastgroup == "ADJECTIVE" else also[0]
        pieces.append((lexicon.Sense(str(also.lastgroup), meaning), also.end()))
    if (arrows := _ARROWS.match(text, at, end)) and _BEFORE_ARROWS.search(text, max(0, at - 14), at):
        pieces.append((lexicon.Sense("LITERAL", " ".join(arrows[0].split())), arrows.end()))
    if not pieces:
        unknown = re.compile(r"\\?[A-Za-z]+|.", re.DOTALL).match(text, at, end)
        assert unknown
        pieces = [(lexicon.Sense(UNKNOWN, unknown[0]), unknown.end())]
    for (terminal, meaning, is_plural), stop in pieces:
        yield Node(terminal, (), meaning, (at, stop + text.startswith(" ", stop, end)), is_plural)


Piece = tuple[lexicon.Sense, int]


def _piece(terminal: str, found: re.Match[str]) -> Piece:
    return lexicon.Sense(terminal, found[0]), found.end()


def _in_signs(text: str, at: int, end: int) -> Iterator[Piece]:
    char = text[at]
    if (char == "(" or char.isdigit()) and (group := _GROUP.match(text, at, end)):
        yield _piece("GROUP", group)
    elif (cycle := _CYCLE_OF_WORDS.match(text, at, end)) and _are_points(re.findall(r"\w+", cycle[0])):
        yield _piece("LITERAL", cycle)
    elif found := _ONE_PIECE.match(text, at, end):
        yield _piece(str(found.lastgroup), found)
    elif char == "<" and (stop := _built_in_angles(text, at, end)):
        yield lexicon.Sense("GROUP", text[at:stop]), stop
    else:
        if char in _SIGNS:
            yield lexicon.Sense(_SIGNS[char], char), at + 1
        if (quoted := '"×"' if char == "⊕" else f'"{char}"') in GRAMMAR.terminals:
            yield lexicon.Sense(quoted), at + 1


def _are_points(words: list[str]) -> bool:
    """Say whether the words in a bracket can only be the points of a cycle, as in (Ann Bob)."""
    if any(_GROUP.fullmatch(each) or (len(each) > 1 and each.lower() in LEXICON.following) for each in words):
        return False
    return any(
        re.search("[A-Za-z_]{3}", each) and each not in _SPELT_OUT and set(each) - _OWN_LETTERS for each in words
    )


def _built_in_angles(text: str, at: int, end: int) -> int | None:
    """Return where a presentation ends, or a list of matrices with its modulus."""
    closing = _AN_INNER_ANGLE.search(text, at + 1, end)
    if closing is None or closing[0] == "<":
        return None
    if presentations.HEAD.match(text, at, closing.start()) and text.count("|", at, closing.start()) < 2:
        return closing.end()
    modulus = MODULUS_AFTER.match(text, closing.end(), end) if text[at + 1 : at + 3].strip().startswith("[") else None
    return modulus.end() if modulus else None


def _in_letters(text: str, at: int, end: int, letters: Collection[str]) -> Iterator[Piece]:
    if units := _UNITS.match(text, at, end):
        yield lexicon.Sense("CALL", f"units {units[1]}"), units.end()
        return
    group, call = _GROUP.match(text, at, end), _CALL.match(text, at, end)
    if call:
        yield lexicon.Sense("CALL", _CALLED[call[0]]), call.end()
    if group:
        yield _piece("GROUP", group)
    if group or (call and (call[0] not in letters or text[call.end() + 1 : call.end() + 2].isupper())):
        return
    word, run = _WORD.match(text, at, end), _LETTERS.match(text, at, end)
    if word and word[0] in _SPELT_OUT and not (word[0] in ("xi", "pi") and "Q8" in text):
        yield _piece("NAME", word)
        return
    words = list(_words(text, word, end)) if word else []
    yield from words
    if word and word[0] == "wr":
        yield _piece("BUILD", word)
    is_between_groups = False
    if run and run[0][0] in "xX" and (len(run[0]) == 1 or _GROUP.match(text, at + 1, end)) and at:
        yield lexicon.Sense('"×"'), at + 1
        is_between_groups = bool(_GROUP.match(text, at + 1 + text.startswith(" ", at + 1), end))
        # H x K is a double coset only in a text that says what x is.
        is_between_groups |= bool(_CROSS.match(text, at, end)) and not re.search(r"\bx ?(?:=|∈|be |in )", text)
    is_lettered = run is None or len(run[0]) == 1 or _are_letters(text, run, letters, is_a_word=bool(words))
    if (
        is_lettered
        and not (is_between_groups or _is_an_article(text, at, end))
        and (name := _NAME.match(text, at, end))
    ):
        yield _piece("NAME", name)


def _is_an_article(text: str, at: int, end: int) -> bool:
    """Before a noun, “a” is no name unless the text gives it a value."""
    word = _WORD.match(text, at + 2, end) if text.startswith(("a ", "A "), at) else None
    following = {sense.terminal for sense, _ in _words(text, word, end)} if word else set()
    return not following.isdisjoint(_AFTER_AN_ARTICLE) and not re.search(
        rf"\b{text[at]} ?(?:=|be )|[|<]{text[at]}\b", text
    )


def _are_letters(text: str, run: re.Match[str], letters: Collection[str], is_a_word: bool) -> bool:
    """Say whether a run such as gHg is names side by side. It may end in a group's name or a call, as in gZ(G)."""
    starts = (at for at in range(run.start() + 1, run.end()) if _GROUP.match(text, at) or _CALL.match(text, at))
    names = set(text[run.start() : next(starts, run.end())])
    if is_a_word:
        return names <= set(letters) and len(run[0]) == 2 and bool(names - {"a", "I", "A"})
    return all(each in letters or each in _OWN_LETTERS for each in names)


def _words(text: str, first: re.Match[str], end: int) -> Iterator[Piece]:
    """Yield the senses of the longest spelling in the lexicon. A function's name before a bracket is a call too."""
    entry, stop = LEXICON.following.get(first[0].lower()), first.end()
    longest: list[Piece] = []
    while entry:
        hides = any(sense.terminal not in lexicon.YIELDING for sense in entry.senses)
        longest = [*(() if hides else longest), *((sense, stop) for sense in entry.senses)]
        following = _NEXT_WORD.match(text, stop, end)
        entry = following and entry.following.get(following[1].lower())
        stop = following.end() if following else stop
    for sense, stop in longest:
        yield sense, stop
        if sense.terminal == "FUNCTION" and text.startswith("(", stop):
            yield lexicon.Sense("CALL", sense.meaning), stop
