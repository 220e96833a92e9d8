"""Reads an operation's table: typed, or pasted from a spreadsheet, CSV, Markdown, LaTeX or one of our pages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from permcalc import limits
from permcalc.algebra.catalog.tables import table_group
from permcalc.errors import Choice, PermcalcError, Span, ambiguous, shorten
from permcalc.notation.elements.listed import Symbols
from permcalc.notation.paste.clean import Source, make_plain
from permcalc.notation.syntax.latex import GREEK, SYMBOLS

_TITLE_LINES = 3
_LAYOUT = re.compile(
    r"\\begin\{\w+\}(?:\{[^{}]*\})?|\\end\{\w+\}|\\(?:hline|(?:top|mid|bottom)rule|\[|\])|\$|\*\*(?=\S)|(?<=\S)\*\*"
)
_COMMANDS = GREEK | {name: sign for name, sign in SYMBOLS.items() if sign == "*"} | {"\\": "\n", "oplus": "⊕"}
_RULE = re.compile(r"[-=+|:_─┼│,; ]*+")
_SIGN = re.compile(r"(?:[*+⊕⊗⊙]|\\star)(?:_?\{?[0-9₀-₉]{1,9}\}?)?")
_BRACKETED = r"\((?:[^()\n]|\([^()\n]*+\))*+\)|\[(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+\]"
# A symbol may hold spaces only where one other character sets all the cells apart.
_CELLS_BETWEEN = {
    sign: rf'"[^"\n]*+"|(?:{_BRACKETED}|[^{sign} "])(?:{_BRACKETED}|[^{sign} "]| ++(?=[^{sign}"]))*+' for sign in "&|;,"
}
_CELLS = rf'(?:{_BRACKETED}|[^&|;, "])++'


class Cell(NamedTuple):
    text: str
    span: Span


Row = list[Cell]


def read_table(typed: str) -> Symbols | None:
    """Return None for a text that is no table."""
    if "\n" not in typed and "\r" not in typed and "\\\\" not in typed:
        return None
    source = Source(typed.replace("\t", "|"))
    make_plain(source)
    source.replace(_LAYOUT, "")
    source.replace(re.compile(r"\\(\\|[a-zA-Z]+)"), lambda command: _COMMANDS.get(command[1], command[0]))
    lines = [line.span() for line in re.finditer(".+", source.text) if not _RULE.fullmatch(line[0])]
    try:
        for title in range(min(_TITLE_LINES + 1, len(lines) - 1)):
            if (table := _from_header(source.text, lines[title:])) is not None:
                return table
        _refuse_square(source.text, lines)
    except PermcalcError as error:
        error.span = source.as_typed(error.span) if error.span else (0, len(typed))
        raise
    return None


def _rows(text: str, lines: list[Span], pattern: str) -> Iterator[Row]:
    for line in lines:
        yield [
            Cell(cell[0].strip('" '), cell.span())
            for cell in re.compile(pattern).finditer(text, *line)
            if cell[0].strip('" ')
        ]


def _from_header(text: str, lines: list[Span]) -> Symbols | None:
    patterns = [*(each for sign, each in _CELLS_BETWEEN.items() if sign in text[slice(*lines[0])]), _CELLS]
    for find in (_headings, _headings_after_a_sign):
        for pattern in patterns:
            if top := find(*_rows(text, lines[:3], pattern)):
                header, *rows = _rows(text, lines[: len(top) + 2], pattern)
                return _group(header[: -len(top)], top, rows)
    return None


def _headings(header: Row, *rows: Row) -> Row:
    """Return the columns' headings, if this is a table's top. What stands before them is its corner.

    A row's label comes again among its entries, which never happens in a list of images or of generators.
    """
    top = header[max(0, len(header) + 1 - len(rows[0])) :]
    symbols = {cell.text for cell in top}
    fit = (len(header) == len(top) or header[0].text not in symbols) and all(
        len(row) == len(top) + 1 and row[0].text in symbols for row in rows
    )
    return top if top[1:] and rows[1:] and fit and len({cell.text for cell in rows[0]}) < len(rows[0]) else []


def _headings_after_a_sign(header: Row, first: Row, *_: Row) -> Row:
    """Under an operation's sign, even a malformed table is one. But signs may also start the lines of a list."""
    if not (header and _SIGN.fullmatch(header[0].text) and first[1:]) or _SIGN.fullmatch(first[0].text):
        return []
    is_labelled = first[0].text in (cell.text for cell in header)
    return header[1:] if is_labelled or len(first) == len(header) > 2 else []


def _refuse_square(text: str, lines: list[Span]) -> None:
    if not 2 < len(lines) <= len(text) ** 0.5:
        return
    symbols: set[str] = set()
    for row in _rows(text, lines, _CELLS):
        symbols.update(cell.text for cell in row)
        if len(row) != len(lines) or len(symbols) > len(lines) or not all(cell.text.isalnum() for cell in row):
            return
    rows = [[cell.text for cell in row] for row in _rows(text, lines, _CELLS)]
    headed = [["*", *rows[0]], *([row[0], *row] for row in rows)]
    choices = [Choice("\n".join(map(" ".join, headed)), "a table that starts with the identity")] * _is_table(rows)
    if all(each.isdigit() for each in symbols) and all(sorted(row) == sorted(symbols) for row in rows):
        choices.append(Choice(", ".join(f"[{', '.join(row)}]" for row in rows), "lists of images"))
    message = f"This square could be a table with no headings, or {len(lines)} generators as lists of images."
    hint = "For a table, put each symbol above its column and before its row. For generators, put each row in [ ]."
    raise ambiguous(text, message, None, choices, hint)


def _is_table(rows: list[list[str]]) -> bool:
    """Say whether a Latin square's first row and column could be its headings."""
    columns = [list(each) for each in zip(*rows, strict=True)]
    return rows[0] == columns[0] and all(len(set(each)) == len(rows) for each in (*rows, *columns))


def _group(corner: Row, top: Row, rows: list[Row]) -> Symbols:
    symbols = [cell.text for cell in top]
    if len(symbols) > limits.GROUP_POINTS or any(len(each) > limits.NAME_CHARACTERS for each in symbols):
        message = (
            f"A table may have up to the limit of {limits.GROUP_POINTS} symbols, "
            f"each of up to {limits.NAME_CHARACTERS} characters."
        )
        raise PermcalcError("limit_exceeded", message, (top[0].span[0], top[-1].span[1]))
    place = {symbol: at for at, symbol in enumerate(symbols)}
    for at, cell in enumerate(top):
        if place[cell.text] != at:
            raise PermcalcError("bad_table", f"{cell.text} heads two columns.", cell.span)
    sign = "+" if corner and re.match("[+⊕]", corner[0].text) else "*"
    table: dict[str, bytes] = {}
    for label, *entries in filter(None, rows):
        if len(table) == len(symbols) != len(entries):
            break  # a caption
        if len(entries) != len(symbols):
            message = f"This row has {len(entries)} entries after its label, but there are {len(symbols)} columns."
            raise PermcalcError("bad_table", message, (label.span[0], [label, *entries][-1].span[1]))
        if label.text not in place or label.text in table:
            cause = "two rows" if label.text in table else "a row, but no column"
            raise PermcalcError("bad_table", f"{shorten(label.text)} heads {cause}.", label.span)
        for column, cell in zip(symbols, entries, strict=True):
            if cell.text not in place:
                product = f"{label.text} {sign} {column} = {shorten(cell.text)}"
                message = f"This is no group. It is not closed: {product}, which is not in the set."
                raise PermcalcError("not_a_group", message, cell.span)
        table[label.text] = bytes(place[cell.text] for cell in entries)
    for cell in top:
        if cell.text not in table:
            raise PermcalcError("bad_table", f"{cell.text} heads a column, but no row.", cell.span)
    whole, members = table_group(symbols, [table[each] for each in symbols], sign)
    return Symbols(whole, members=tuple(zip(symbols, members, strict=True)), sign=sign)
