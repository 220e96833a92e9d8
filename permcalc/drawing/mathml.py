"""Formulas as MathML, for pages.

MathML Core breaks no lines, so a long formula is many short ones. A browser copies MathML as a heap of single
signs, so each formula lies under its own text, which is unseen and is what a selection takes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape

from permcalc.drawing import formulas
from permcalc.drawing.formulas import Fraction, Matrix, Node, Row, Scripted, Token, as_text, is_space

_ON_A_LINE = 24  # characters that fit on a narrow phone, in the size of an answer
_COLUMNS = 4  # of a two-line form, between the places where it may break
_REMEMBERED = 400
_LONGEST = 20_000  # characters; a longer text would take a browser seconds to set
_SPACED = frozenset("=≠≅≡<>≤≥∈∉⊆⊲▷∩∪×⊕·+−→↦⋊≀|")
# These need no setting, and as text they wrap and copy by themselves.
_NUMERALS = re.compile(r"(?!.*\[\[)[0-9(){}\[\]\s,.:;=·+→↦…!]*")
_MEMBER = re.compile(r"\{?(?:\([0-9]++[, ][0-9, ]{1,20}\)|\([0-9]{1,9}\)(?=\())(?:\([0-9, ]{1,20}\)){0,4}[,}]*")
_BREAKS = ((",", ";", ":"), ("=", "≅", "+"))
_GAP = '<mspace width="0.25em"></mspace>'


def mixed(words: str) -> str:
    """Set a text in which formulas stand among English words.

    >>> mixed("so 2 · 3 = 6")
    'so <span class="maths">2 · 3 = 6</span>'
    """
    if len(words) > _LONGEST:
        return f'<span class="maths">{escape(words, quote=False)}</span>'
    return _remembered(words) if len(words) <= _REMEMBERED else _mixed(words)


def _mixed(words: str) -> str:
    if _NUMERALS.fullmatch(words):
        return f'<span class="maths">{_numerals(words)}</span>' if words else ""
    pieces = formulas.sentence(words)
    found = []
    for at, piece in enumerate(pieces):
        if isinstance(piece, str):
            found.append(escape(piece, quote=False))
        elif len(pieces) > 1 and re.fullmatch(r"\(?[0-9, ]*|[0-9]*\)", as_text(piece)):
            found.append(as_text(piece))
        else:
            # A line may break beside a formula, so a stop that follows one goes inside its box.
            after = pieces[at + 1] if at + 1 < len(pieces) else ""
            stop = ""
            if isinstance(after, str) and after.startswith((",", ".", ":", ";", "?")) and not is_space(piece[-1]):
                stop, pieces[at + 1] = after[0], after[1:]
            found.append(inline(piece, stop))
    return "".join(found)


_remembered = lru_cache(maxsize=4096)(_mixed)


def inline(row: Row, stop: str = "") -> str:
    if _NUMERALS.fullmatch(typed := as_text(row)):
        return f'<span class="maths">{_numerals(typed)}</span>{stop}'
    pieces = list(_pieces(row))
    boxes = (_box(each, stop if at == len(pieces) else "") for at, each in enumerate(pieces, 1))
    return f'<span class="maths">{"".join(boxes)}</span>'


def two_line(form: Matrix) -> str:
    starts = range(0, len(form.rows[0]), _COLUMNS)
    tables = (_table(tuple(row[at : at + _COLUMNS] for row in form.rows), "") for at in starts)
    blocks = "".join(f"<math>{each}</math>" for each in tables)
    return f'<span class="maths two-line">{_copied(escape(as_text((form,))))}{blocks}</span>'


def _pieces(row: Row, level: int = 0) -> Iterator[Row]:
    """Cut a long formula after its commas, then its relations, at any space, between brackets, and anywhere."""
    if len(row) == 1 or _width(row) <= _ON_A_LINE:
        yield row
        return
    start = depth = 0
    for at in range(1, len(row)):
        # A tuple or a cycle is the last thing to be cut.
        depth += (_sign(row[at - 1]) == "(") - (_sign(row[at - 1]) == ")")
        if _may_break(row, at, level) and (depth <= 0 or level >= len(_BREAKS)):
            yield from _pieces(row[start:at], level + 1)
            start = at
    yield from _pieces(row[start:], level + 1)


def _may_break(row: Row, at: int, level: int) -> bool:
    before, node = row[at - 1], row[at]
    if level < len(_BREAKS):
        return is_space(before) and at > 1 and _sign(row[at - 2]) in _BREAKS[level]
    if level == len(_BREAKS):
        return is_space(before)
    if level == len(_BREAKS) + 1:
        return _sign(before) == "," or _sign(node) == "(" or (isinstance(before, Token) and before.kind == "times")
    return not is_space(node)


def _sign(node: Node) -> str:
    return node.shown if isinstance(node, Token) and node.kind == "sign" else ""


def _width(row: Row) -> int:
    return sum(len(node.shown) if isinstance(node, Token) else len(as_text((node,))) * 2 // 3 for node in row)


def _numerals(typed: str) -> str:
    """A short product of cycles, or a tuple, stays on one line."""
    return _MEMBER.sub(r'<span class="whole">\g<0></span>', typed) if len(typed) <= _LONGEST // 4 else typed


def _box(row: Row, stop: str) -> str:
    typed = as_text(row)
    if _NUMERALS.fullmatch(typed):
        return _numerals(typed) + stop
    # The spaces at its ends are where a line may break, so they stay outside.
    before, after = " " * is_space(row[0]), " " * is_space(row[-1])
    row = row[len(before) : len(row) - len(after)]
    # Without the label, a link or a heading that is one formula would have no name.
    typed = escape(as_text(row))
    formula = f'{_copied(typed)}<math aria-label="{typed}">{_row(row)}</math>'
    return f'{before}<span class="formula">{formula}{stop}</span>{after}'


def _copied(escaped: str) -> str:
    return f'<span class="copied" aria-hidden="true">{escaped}</span>'


def _row(row: Row) -> str:
    """A relation or an operation between two spaces is spaced by the browser. All else is spaced as it was written."""
    found: list[str] = []
    is_taken = False
    for at, node in enumerate(row):
        if is_taken:
            is_taken = False
        elif _sign(node) in _SPACED and found[-1:] == [_GAP] and at + 1 < len(row) and is_space(row[at + 1]):
            found[-1], is_taken = f'<mo stretchy="false">{escape(_sign(node))}</mo>', True
        else:
            found.append(_node(node))
    return "".join(found)


def _node(node: Node) -> str:
    match node:
        case Token():
            return _token(node)
        case Scripted():
            tag = "msubsup" if node.lower and node.upper else "msub" if node.lower else "msup"
            scripts = "".join(_group(each.row) for each in (node.lower, node.upper) if each)
            return f"<{tag}>{_node(node.base)}{scripts}</{tag}>"
        case Fraction():
            return f"<mfrac>{_group(node.top.row)}{_group(node.bottom.row)}</mfrac>"
        case Matrix():
            return _table(node.rows, ' class="matrix"')


def _token(token: Token) -> str:
    shown = escape(token.shown, quote=False)
    match token.kind:
        case "space":
            return _GAP
        case "times":
            return "<mo>\N{INVISIBLE TIMES}</mo>"
        case "number":
            return f"<mn>{shown}</mn>"
        case "sign":
            return f'<mo stretchy="false" lspace="0" rspace="0">{shown}</mo>'
    return f"<mi>{shown}</mi>"


def _group(row: Row) -> str:
    return _node(row[0]) if len(row) == 1 else f"<mrow>{_row(row)}</mrow>"


def _table(rows: tuple[tuple[Row, ...], ...], attributes: str) -> str:
    lines = ("".join(f"<mtd>{_row(cell)}</mtd>" for cell in row) for row in rows)
    return f"<mtable{attributes}>{''.join(f'<mtr>{each}</mtr>' for each in lines)}</mtable>"
