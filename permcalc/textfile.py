"""Turns a file's bytes into lines, however an editor saved them."""

from __future__ import annotations

import codecs
import re

from permcalc.errors import PermcalcError

# UTF-32's mark starts with UTF-16's, so it goes first.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_LINE_END = re.compile("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]")


def lines(data: bytes) -> list[str]:
    r"""Decode UTF-8, UTF-16 or UTF-32. Refuse anything else, since a wrong guess could change a point.

    >>> lines("(12)\r\n(34)".encode("utf-16-be"))
    ['(12)', '(34)']
    """
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        raise _unknown_encoding(f"byte {error.start + 1} is not valid {error.encoding.upper()}") from None
    if "\0" in text:
        raise _unknown_encoding("it holds NUL characters")
    # DOS editors end a file with Ctrl-Z.
    return _LINE_END.split(text.removesuffix("\x1a"))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, mostly-ASCII UTF-16 shows itself by a zero in every other byte.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if 8 * max(even, odd) > len(data) and 4 * min(even, odd) < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _unknown_encoding(cause: str) -> PermcalcError:
    return PermcalcError("unknown_encoding", f"Cannot tell this file's encoding: {cause}.", hint="Save it as UTF-8.")
