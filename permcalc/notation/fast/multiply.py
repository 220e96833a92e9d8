"""Multiplies two texts of disjoint cycles or of images on tables, without making a `Permutation` of either."""

from __future__ import annotations

import json
import re
from array import array
from collections.abc import MutableSequence

from permcalc import limits

_COMPACT = re.compile(r"(?:\([1-9]{2,9}+\)){1,4}+")
_SPACED = re.compile(r"(?:\([1-9](?:(?:, ?| )[1-9])++\) ?){1,4}+")
_LISTED = re.compile(r"\[[1-9](?:, ?[1-9]){1,8}+\]")
_DIGITS = b"123456789"
# A longer list's integers lie scattered beyond the processor's cache, and following an array's is twice as fast.
_CACHED_POINTS = 10_000
_scan = json.JSONDecoder().decode


class Plain(str):
    """A text of disjoint cycles or of images. It has neither notes nor errors, and is the same in both orders."""

    __slots__ = ("table",)
    table: bytes | list[int]  # for `bytes.translate` where the points are digits, and otherwise each image by its place


def as_plain(text: str) -> Plain | None:
    """Return the text with its table, or None where it needs the reader."""
    if isinstance(text, Plain):
        return text
    if not (table := _digit_table(text) or _images(text)):
        return None
    if "," in text and text.count(")") == 1 and not text.startswith(("(1,", "(1 ")):
        return None  # A tuple of images looks the same, so the reader may leave a note.
    plain = Plain(text)
    plain.table = table
    return plain


def multiply_plain(first: str, then: str) -> str | None:
    """Return the product in which `first` acts first, or None where a text needs the reader.

    >>> multiply_plain("(23)", "(12)"), multiply_plain("(1 10 2)(3 4)", "(1 2)"), multiply_plain("(12)(23)", "(12)")
    ('(123)', '(1 10)(3 4)', None)
    """
    if not ((x := as_plain(first)) and (y := as_plain(then))):
        return None
    if isinstance(x.table, bytes) and isinstance(y.table, bytes):
        return _digit_cycles(bytearray(x.table.translate(y.table)))
    p, q = _by_place(x.table), _by_place(y.table)
    p, q = [*p, *range(len(p), len(q))], [*q, *range(len(q), len(p))]
    return _cycles(p, q) if len(p) < _CACHED_POINTS else _cycles(array("I", p), array("I", q))


def _by_place(table: bytes | list[int]) -> list[int]:
    return [0, *map(int, _DIGITS.translate(table).decode())] if isinstance(table, bytes) else table


def _digit_table(text: str) -> bytes | None:
    if _COMPACT.fullmatch(text):
        cycles = text[1:-1].encode().split(b")(")
    elif _SPACED.fullmatch(text):
        cycles = text.encode().translate(None, b" ,")[1:-1].split(b")(")
    elif _LISTED.fullmatch(text):
        images = text.encode().translate(None, b" ,[]")
        points = _DIGITS[: len(images)]
        return None if points.translate(None, images) else bytes.maketrans(points, images)
    else:
        return None
    points = b"".join(cycles)
    if len(set(points)) < len(points):
        return None
    return bytes.maketrans(points, b"".join([cycle[1:] + cycle[:1] for cycle in cycles]))


def _digit_cycles(images: bytearray) -> str:
    written = bytearray()
    for start in _DIGITS:
        if (point := images[start]) != start:
            written += b"(%c" % start
            while point != start:
                written.append(point)
                images[point], point = point, images[point]
            written += b")"
    return written.decode() or "I"


def _images(text: str) -> list[int] | None:
    """Return each point's image by its place, where the points are dense enough for a list."""
    if len(text) > limits.FIELD_CHARACTERS or not text.isascii():
        return None
    plain = text.encode().replace(b", ", b",") if "," in text else text.encode()
    try:
        if plain.translate(None, b"0123456789,") == b"[]":
            images: list[int] = [0, *_scan(plain.decode())]
            return images if len(set(images)) == len(images) == max(images) + 1 else None
        if plain[:1] + plain[-1:] != b"()" or plain.translate(None, b"0123456789 (),"):
            return None
        inner = plain[1:-1].replace(b") (", b")(").replace(b")(", b"],[").replace(b" ", b",")
        cycles = _scan(f"[[{inner.decode()}]]")
    except (ValueError, TypeError):
        return None
    if min(map(len, cycles)) < 2 or (largest := max(map(max, cycles))) > len(text):
        return None
    images = [0] * (largest + 1)
    for cycle in cycles:
        point = cycle[-1]
        for image in cycle:
            images[point] = image
            point = image
    fixed = images.count(0)
    if images[0] or len(images) - fixed != sum(map(len, cycles)):
        return None  # 0 is a point, or a point is written twice
    at = 0
    for _ in range(fixed - 1):
        at = images.index(0, at + 1)
        images[at] = at
    return images


def _cycles(first: MutableSequence[int], then: MutableSequence[int]) -> str:
    cycles = []
    left = len(first) - 1
    for start, middle in enumerate(first):
        if middle:
            cycle, point = [start], then[middle]
            while point != start:
                cycle.append(point)
                middle, first[point] = first[point], 0
                point = then[middle]
            if len(cycle) > 1:
                cycles.append(cycle)
            if not (left := left - len(cycle)):
                break
    if not cycles:
        return "I"
    separator = "" if all(len(cycle) < 10 and max(cycle) < 10 for cycle in cycles) else " "
    return "".join([f"(%d{(separator + '%d') * (len(cycle) - 1)})" % tuple(cycle) for cycle in cycles])
