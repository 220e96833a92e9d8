"""Cuts a list of generators at its separators, and decides whether each line end is one."""

from __future__ import annotations

from enum import Enum

from permcalc.notation.doubts import Spellings
from permcalc.notation.pipeline import Reading
from permcalc.notation.syntax import point_lists
from permcalc.notation.syntax.brackets import contents, empty_place, leaves
from permcalc.notation.syntax.runs import could_be_cycle
from permcalc.notation.syntax.statements import starts_definition
from permcalc.notation.syntax.tokens import FOLD, LINE, Token

_JOINING = frozenset({"*", "^", "=", "/"})


class LineEnds(Enum):
    SEPARATE = "unless the text shows a wrap"
    WRAP = "as inside a program's brackets"


def separate(items: list[Token], lines: LineEnds, reading: Reading) -> list[list[Token]]:
    """Return each generator's or statement's items. A line end that is a wrap gets the gap FOLD."""
    parts: list[list[Token]] = [[]]
    breaks = set()
    has_commas = any(item.kind == "," for item in items)
    in_command = _in_commands(items, reading)
    points: set[str] = set()  # those of the generator's lines so far
    counted = indent = 0
    for at, item in enumerate(items):
        part = parts[-1]
        if item.kind in (",", ";"):
            if not part and item.kind == ",":
                raise empty_place(item)
            breaks.add(item.kind if has_commas or not in_command else "")
            parts.append([])
            continue
        if item.gap == LINE and part and item.kind not in _JOINING and part[-1].kind not in _JOINING:
            if starts_definition(items, at):
                parts.append([])
            elif lines == LineEnds.WRAP or at in in_command:
                item.gap = FOLD
                if not has_commas and at not in in_command:
                    reading.notes.add("line_wraps")
            else:
                points |= _points(part[counted:], reading)
                counted = len(part)
                if _indent(item, reading) > indent and _continues(items, at, points, reading):
                    item.gap = FOLD
                    if reading.paste.program not in ("nauty", "Magma"):
                        reading.notes.add("indent_wraps")
                else:
                    breaks.update(["line", "named"] if starts_definition(part, 0) and item.kind == "(" else ["line"])
                    parts.append([])
        if not parts[-1] or parts[-1][-1].kind == "=":
            points, counted, indent = set(), 0, _indent(item, reading) if item.gap == LINE or not at else indent
        parts[-1].append(item)
    if "line" in breaks and breaks & {",", ";", "named"}:
        reading.notes.add("lines_separate")
    parts = [part for part in parts if part]
    if len(parts) == 2 and "line" in breaks and all(part[0].kind in point_lists.POINTS and part[1:] for part in parts):
        top, bottom = ((part[0].start, part[-1].end) for part in parts)
        spellings: Spellings = {"two lists of images": ("[", top, "], [", bottom, "]")}
        spellings["two-line form"] = ("(", top, " / ", bottom, ")")
        reading.notes.ask("rows", (top[0], bottom[1]), spellings)
    return parts


def _in_commands(items: list[Token], reading: Reading) -> set[int]:
    """Return the places between a := and its semicolon."""
    inside: set[int] = set()
    start = None
    for at, item in enumerate(items):
        if item.kind == "=":
            start = at if item.text == ":=" else None
        elif item.kind == ";" and start is not None:
            inside.update(range(start, at))
            start = None
    # The last semicolon has been dropped as punctuation.
    if start is not None and ";" in reading.source.text[items[-1].end : items[-1].end + 20]:
        inside.update(range(start, len(items)))
    return inside


def _indent(item: Token, reading: Reading) -> int:
    text = reading.source.text
    line = text[text.rfind("\n", 0, item.start) + 1 : item.start]
    return len(line) - len(line.lstrip(" "))


def _continues(items: list[Token], at: int, points: set[str], reading: Reading) -> bool:
    """Say whether a line holds only points that the generator above it lacks."""
    end = at + 1
    while end < len(items) and items[end].gap != LINE and items[end].kind not in (",", ";"):
        end += 1
    line = items[at:end]
    is_literal = all(
        item.kind in point_lists.POINTS or (item.kind == "(" and point_lists.are_points(contents(item)))
        for item in line
    )
    return is_literal and bool(points) and points.isdisjoint(_points(line, reading))


def _points(items: list[Token], reading: Reading) -> set[str]:
    found: set[str] = set()
    for item in items:
        texts = [token.text for token in leaves([item]) if token.kind in point_lists.POINTS]
        is_run = item.kind == "(" and len(texts) == 1 and could_be_cycle(texts[0])
        found.update(texts[0] if is_run else texts)
    return found
