"""Finds the students' answers in a table, long or wide, as people really save one."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from permcalc import limits
from permcalc.errors import PermcalcError, shorten

Rows = list[list[str]]

# The headers of each column, best first.
_STUDENT = ("student", "student name", "name", "full name", "your name", "student id", "student number", "student no",
            "last name", "surname", "username", "email", "email address", "e mail", "id", "pupil")  # fmt: skip
_QUESTION = ("question", "expr", "expression", "question number", "question no", "problem", "exercise")
_ANSWER = ("answer", "response", "student answer", "your answer")
_NUMBERED = re.compile(
    r"(?:q|question|problem|exercise|no|#)?[ .#]*([0-9]{1,3})(?:[.):]? *$|[.):]? +(?=\D)|[.):](?=\D))", re.IGNORECASE
)
_HAS_NOTATION = re.compile(r"[(\[] *[0-9]+[ ,)0-9]|^\([A-Za-z ,]+\)[(^]|^[-−][0-9]+$")
_HEADER_ROWS = 30


@dataclass
class Entry:
    student: str
    question: str
    answer: str
    ask: str = ""
    trouble: str = ""  # why the row cannot be trusted
    notes: list[str] = field(default_factory=list)


def question_number(text: str) -> int | None:
    match = _NUMBERED.match(text[:100])
    return int(match[1]) if match else None


def has_notation(text: str) -> bool:
    return bool(_HAS_NOTATION.search(text[:2000]))


def rows_of(text: str) -> tuple[Rows, str]:
    """Return the cells, and the separator: the one under which a header appears.

    Cycles are full of commas and spaces, which mislead `csv.Sniffer`.
    """
    head = "\n".join(text[:100_000].split("\n")[: 5 * _HEADER_ROWS])
    widths = {each: len(next(filter(_is_header, _cells(head, each)), ())) for each in "\t;,|"}
    separator = max(widths, key=lambda each: (widths[each], head.count(each)))
    return _cells(text, separator), separator


def _cells(text: str, separator: str) -> Rows:
    try:
        try:
            return list(
                csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            # A stray quotation mark must not swallow the rows after it.
            lines = (line.replace('"', "”") if line.count('"') % 2 else line for line in text.split("\n"))
            return [next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines]
    except csv.Error:
        raise PermcalcError("bad_table", f"A cell is longer than {csv.field_size_limit():,} characters.") from None


def _title(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell[:100].casefold()))


def _column(header: list[str], names: tuple[str, ...]) -> int | None:
    titles = list(map(_title, header))
    name = next((name for name in names if name in titles), None)
    if name and titles.count(name) > 1:
        raise PermcalcError("bad_table", f"Two columns are headed “{name}”, so it is unclear which counts.")
    return titles.index(name) if name else None


def _is_question(cell: str) -> bool:
    return has_notation(cell) or question_number(cell) is not None


def _is_header(row: list[str]) -> bool:
    titles = set(map(_title, row))
    is_long = not titles.isdisjoint(_QUESTION) and not titles.isdisjoint(_ANSWER)
    return not titles.isdisjoint(_STUDENT) and (is_long or any(_is_question(cell.strip()) for cell in row))


def has_header(rows: Rows) -> bool:
    return any(map(_is_header, rows[: 5 * _HEADER_ROWS]))


def entries(rows: Rows, separator: str, notes: list[str]) -> list[Entry]:
    rows = [[_tidy(cell) for cell in row] for row in rows if any(map(str.strip, row))]
    at = next((at for at, row in enumerate(rows[:_HEADER_ROWS]) if _is_header(row)), None)
    if at is None:
        raise _no_header(rows)
    header = _rejoined(rows[at], separator)[0]
    body = [row for row in rows[at + 1 :] if row != rows[at]]
    found = []
    for entry in _entries(header, body, separator, notes):
        found.append(entry)
        if len(found) > limits.MARKED_ANSWERS:
            raise PermcalcError(
                "limit_exceeded", f"This table has more than the limit of {limits.MARKED_ANSWERS:,} answers."
            )
    if not found:
        raise PermcalcError("bad_table", "There are no answers under the header.")
    return found


def _tidy(cell: str) -> str:
    """An apostrophe is how a spreadsheet, or our own download, keeps a cell as text."""
    cell = cell.strip().strip("\ufeff\u200b")
    return cell[1:] if re.match(r"'[-=+@(]", cell) and not cell.endswith("'") else cell


def _no_header(rows: Rows) -> PermcalcError:
    titles = {_title(cell) for row in rows[:_HEADER_ROWS] for cell in row}
    lack = "no column is headed student or name"
    if not titles.isdisjoint(_STUDENT):
        lack = (
            "no column is headed answer"
            if not titles.isdisjoint(_QUESTION)
            else "no column is headed question, or by an expression or a number"
        )
    hint = "Head the columns student, question and answer; or student, then one column for each question."
    return PermcalcError("bad_table", f"The table's header was not found: {lack}.", hint=hint)


def _entries(header: list[str], body: Rows, separator: str, notes: list[str]) -> Iterator[Entry]:
    student, first_name = _column(header, _STUDENT) or 0, _column(header, ("first name", "given name"))
    question, answer, ask = (_column(header, names) for names in (_QUESTION, _ANSWER, ("ask",)))
    is_long = question is not None and answer is not None
    columns = [] if is_long else [at for at, cell in enumerate(header) if at != student and _is_question(cell)]
    if not is_long and (unused := [cell for at, cell in enumerate(header) if cell and at not in (student, *columns)]):
        notes.append(f"These columns are not questions, and were left out: {shorten(', '.join(unused), 200)}.")
    if repeated := [title for title, times in Counter(header[at] for at in columns).items() if times > 1]:
        raise PermcalcError(
            "bad_table", f"Two columns are headed “{shorten(repeated[0])}”, so it is unclear which counts."
        )
    rejoined = [_rejoined(row, separator) for row in body]
    # Some programs end every row but the header with a separator.
    padded = (len(row) if not any(row[len(header) :]) else 0 for row, _ in rejoined)
    width = max(len(header), sorted(padded)[(len(rejoined) - 1) // 2] if rejoined else 0)
    for row, mended in rejoined:
        trouble = ""
        if len(row) > width or any(row[len(header) :]):
            trouble = (
                "This row has more cells than the header, so a separator may have split an answer. Put it in quotes."
            )
        cells = dict(enumerate(row))
        name = cells.get(student, "")
        if first_name is not None and _title(header[student]) in ("last name", "surname"):
            name = f"{cells.get(first_name, '')} {name}".strip()
        asked = [(question, answer)] if is_long else [(None, at) for at in columns]
        if is_long and not (cells.get(question or 0) or cells.get(answer or 0)):
            continue  # a footer
        for where, at in asked:
            text = header[at or 0] if where is None else cells.get(where, "")
            entry = Entry(name, text, cells.get(at or 0, ""), "" if ask is None else cells.get(ask, ""), trouble)
            if mended & {where, at}:
                entry.notes.append("Joined cells that a separator had split inside brackets.")
            yield entry


def _rejoined(row: list[str], separator: str) -> tuple[list[str], set[int]]:
    """Mend an unquoted (1,2) that was split across cells. Also return which cells were mended."""
    depths = [cell.count("(") + cell.count("[") - cell.count(")") - cell.count("]") for cell in row]
    if not any(depths):
        return row, set()
    cells: list[str] = []
    mended, start = set(), 0
    while start < len(row):
        end, depth = start + 1, depths[start]
        while depth > 0 and end < min(len(row), start + 300) and re.match(r"\w", row[end]):
            depth, end = depth + depths[end], end + 1
        if depth or end == start + 1:
            end = start + 1
        else:
            mended.add(len(cells))
        cells.append(("," if separator == "\t" else separator).join(row[start:end]))
        start = end
    return cells, mended
