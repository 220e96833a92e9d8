"""One tree of mathematics. This module reads our notation into it and writes it as text; `mathml` and `latex` set it.

The tree says how a formula looks, and not what it means. So brackets are only signs, and a formula is a flat row
that can be broken across lines anywhere.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from permcalc.notation.syntax.latex import GREEK
from permcalc.notation.syntax.tokens import SUBSCRIPTS, SUPERSCRIPTS

Kind = Literal["number", "letter", "word", "sign", "space", "times"]


class Token(NamedTuple):
    """The kind `times` is the space between the letters of a word, as in r s."""

    kind: Kind
    typed: str
    shown: str


class Part(NamedTuple):
    """A script, or half of a fraction. Text needs signs around it, which its place on a page makes needless."""

    row: Row
    before: str = ""
    after: str = ""


class Scripted(NamedTuple):
    base: Node
    lower: Part | None = None
    upper: Part | None = None


class Fraction(NamedTuple):
    top: Part
    bottom: Part


class Matrix(NamedTuple):
    rows: tuple[tuple[Row, ...], ...]
    is_two_line: bool = False


Node = Token | Scripted | Fraction | Matrix
Row = tuple[Node, ...]

NOTHING = Token("word", "", "")
RAISED = "[⁻⁰¹²³⁴-⁹]+"
_SHOWN = {"->": "→", "-": "−", "'": "′", "<=": "≤", ">=": "≥"}
_LETTER = r"[^\W\d_⁰¹²³⁴-⁹₀-₉]"
_GREEK = "|".join(GREEK)
_BRACKETED = r"\((?:[^()]|\([^()]*\))*\)"
_ENTRY = r"-?[0-9z][0-9z^+]{0,30}"
_MATRIX_ROW = rf"\[{_ENTRY}(?:,[ ]?{_ENTRY}){{1,7}}\]"
# G/H and a/b are no fractions, so each half must plainly be a number.
_AMOUNT = (
    r"[0-9]{1,24}!?(?:\^[0-9]{1,4})?|\|[^|/]{1,12}\||(?:gcd|lcm|φ)\([^()]{1,20}\)"
    r"|\([0-9!^]{1,12}(?:[ ]?[·+-][ ]?[0-9!^]{1,12}){1,4}\)"
)
_TOKEN = re.compile(
    rf"""(?P<space>\s+)
    |(?P<fraction>(?:\A|(?<=[(=+·,:])|(?<=[=+·,:]\ ))
        (?P<top>{_AMOUNT}|[a-z])(?P<bar>\ ?/\ ?)(?P<bottom>{_AMOUNT})
        (?=\Z|[,;)]|\ ?[=+]))
    |(?P<number>[0-9]+)
    |(?P<move>[RLUFB]2(?![0-9])|(?<=[RLUFB2']\ )D2(?![0-9])|D2(?=\ [RLUFB](?![\w(])|\ [RLUFB]2))
    |(?P<name>(?P<family>Dic|[A-Z](?={_LETTER}(?!\w)|[0-9]))(?P<size>[0-9]+|(?<=[ACDSZ])[mnp]))
    |(?P<indexed>(?P<stem>{_LETTER})(?P<index>[0-9]+))
    |(?P<greek>(?<![A-Za-z])(?:{_GREEK})(?![A-Za-z]))
    |(?P<cross>(?<=[0-9)*]\ )x(?=\ [A-Z]))
    |(?P<word>[A-Za-z]{{3,}}+(?![\^⁻²³])|[GS]L|im(?=\ )|wr(?=\ ))
    |(?P<letter>{_LETTER})
    |(?P<upper>\^(?:-?[0-9]+|{_BRACKETED}|\{{[^{{}}]*\}}|-?{_LETTER}'*)|{RAISED})
    |(?P<lower>_(?:[A-Za-z0-9]+|\{{[^{{}}]*\}}|{_BRACKETED})|[₀-₉]+)
    |(?P<matrix>\[{_MATRIX_ROW}(?:,\ ?{_MATRIX_ROW}){{1,7}}\])
    |(?P<angle><(?![\ =])|(?<=[^\ ])>)
    |(?P<dot>\*(?=\ ?[0-9a-z(]))
    |(?P<sign>->|[<>]=|.)""",
    re.VERBOSE | re.DOTALL,
)
_FIRST_OF_SEVERAL = re.compile(f"({_LETTER})[01](?![0-9])")
_FUNCTIONS = f"gcd|lcm|ker|mod|sgn|det|{_GREEK}"
_SHORT_WORDS = "[Aa][st]|an|b[ey]|By|[dg]o|[Ii][fnst]|[Nn]o|[Oo][fnr]|[Ss]o|[Tt]o|up|[Ww]e"
# The letter a is the article, unless a verb or a small word follows that could follow a member's name.
_ARTICLE = (
    r"(?:An?|a)(?= (?!(?:and|is|or|to|in|be|by|of|on|under|where|[a-z]+[^\Wisu]s)\b)(?:[A-Za-z][a-z]|[0-9]+-)| series)"
)
_WORD = (
    rf"-?(?<![\w^])(?:(?!(?:{_FUNCTIONS})\b)(?:[a-z]{{3,}}|[A-Z][a-zß-öø-ÿ]{{2,}})|{_SHORT_WORDS}|{_ARTICLE})"
    r"(?:[-'’–][A-Za-z]+)*+(?![\w(^])(?:(?<=s)['’])?|(?<=[0-9])th\b|-th\b"
)
_ENGLISH = re.compile(rf"((?:[ ,.:;?“”]{{0,4}}(?:{_WORD}))+[ ,.:;?“”]*|[.?] |[.?]\Z)")
_REMEMBERED = 400  # characters of a text whose tree is kept, since a page sets most of them more than once


def read(notation: str) -> Row:
    """Return the tree of a formula. Any text has one.

    >>> read("D4")[0].lower.row
    (Token(kind='number', typed='4', shown='4'),)
    """
    return _remembered(notation) if len(notation) <= _REMEMBERED else _read(notation)


def sentence(words: str) -> list[str | Row]:
    """Take apart a text in which formulas stand among English words."""
    pieces = _ENGLISH.split(words)
    return [each if at % 2 else read(each) for at, each in enumerate(pieces) if each]


def two_line(top: Iterable[object], bottom: Iterable[object]) -> Matrix:
    return Matrix(tuple(tuple(read(str(point)) for point in row) for row in (top, bottom)), is_two_line=True)


def _read(notation: str) -> Row:
    row: list[Node] = []
    depth, counted = 0, set(_FIRST_OF_SEVERAL.findall(notation))
    for match in _TOKEN.finditer(notation):
        kind, typed = match.lastgroup, match[0]
        if kind in ("upper", "lower"):
            _attach(row, _script(typed), kind == "upper")
            continue
        if kind in ("letter", "greek") and typed.islower() and _ends_with_a_factor(row, depth):
            row[-1] = Token("times", " ", "")
        depth += (typed == "(") - (typed == ")")
        row += _nodes(match, counted)
    return tuple(row)


_remembered = lru_cache(maxsize=4096)(_read)


def _nodes(match: re.Match[str], counted: set[str]) -> Row:
    typed = match[0]
    match match.lastgroup:
        case "space" | "number" | "letter" | "word" as kind:
            return (Token(kind, typed, typed),)
        case "greek":
            return (Token("letter", typed, GREEK[typed]),)
        case "indexed":
            # a2 could be anyone's a². Beside a1 it is not.
            stem, index = Token("letter", match["stem"], match["stem"]), _read(match["index"])
            return (Scripted(stem, Part(index)),) if match["stem"] in counted else (stem, *index)
        case "move":
            return (Token("word", typed, typed),)
        case "name":
            return (Scripted(_read(match["family"])[0], Part(_read(match["size"]))),)
        case "fraction":
            bottom = _unwrapped(match["bottom"])
            return (Fraction(_unwrapped(match["top"]), bottom._replace(before=match["bar"] + bottom.before)),)
        case "matrix":
            rows = [re.split(", ?", each) for each in re.split(r"\], ?\[", typed[2:-2])]
            if all(len(each) == len(rows) for each in rows):
                return (Matrix(tuple(tuple(map(read, each)) for each in rows)),)
            return (Token("sign", "[", "["), *_read(typed[1:]))
        case kind:
            shown = {"cross": "×", "dot": "·", "angle": "⟨" if typed == "<" else "⟩"}.get(kind or "")
            return (Token("sign", typed, shown or _SHOWN.get(typed, typed)),)


def _ends_with_a_factor(row: list[Node], depth: int) -> bool:
    """Say whether a row ends with a small letter and a space. In round brackets, a bare letter may be a point."""
    if len(row) < 2 or row[-1] != ("space", " ", " "):
        return False
    last = row[-2]
    letter = last.base if isinstance(last, Scripted) else last if depth == 0 else None
    return isinstance(letter, Token) and letter.kind == "letter" and letter.typed.islower()


def _unwrapped(typed: str, mark: str = "") -> Part:
    """A cycle as an exponent keeps its brackets."""
    is_wrapped = typed[0] == "{" or (typed[0] == "(" and not re.fullmatch("[0-9(), ]*", typed))
    return Part(_read(typed[1:-1]), mark + typed[0], typed[-1]) if is_wrapped else Part(_read(typed), mark)


def _script(typed: str) -> Part:
    if typed[0] in "^_":
        return _unwrapped(typed[1:], typed[0])
    return Part((Token("number", typed, typed.translate(SUPERSCRIPTS).translate(SUBSCRIPTS).replace("-", "−")),))


def _attach(row: list[Node], script: Part, is_raised: bool) -> None:
    """A second script of a kind stands on nothing, beside the first, so that the tree stays shallow."""
    last = row[-1] if row else NOTHING
    if isinstance(last, Scripted) and is_raised and not last.upper:
        row[-1] = last._replace(upper=script)
        return
    can_bear = row and not isinstance(last, Scripted) and not is_space(last)
    base = row.pop() if can_bear else NOTHING
    row.append(Scripted(base, upper=script) if is_raised else Scripted(base, lower=script))


def is_space(node: Node) -> bool:
    return isinstance(node, Token) and node.kind == "space"


def as_text(row: Row) -> str:
    """Write a formula so that it reads back.

    >>> as_text(read("<r^(2k), s> ≤ D8"))
    '<r^(2k), s> ≤ D8'
    """
    return "".join(node.typed if isinstance(node, Token) else _as_text(node) for node in row)


def _as_text(node: Scripted | Fraction | Matrix) -> str:
    if isinstance(node, Matrix):
        if node.is_two_line:
            return "\n".join(" ".join(map(as_text, row)) for row in node.rows)
        return "[" + ",".join(f"[{','.join(map(as_text, row))}]" for row in node.rows) + "]"
    base, parts = (as_text((node.base,)), (node.lower, node.upper)) if isinstance(node, Scripted) else ("", node)
    return base + "".join(each.before + as_text(each.row) + each.after for each in parts if each)
