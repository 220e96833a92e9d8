"""Turns the bytes of a file or an upload into text, however an editor saved them."""

from __future__ import annotations

import re

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

from permcalc.errors import PermcalcError, shorten

# Among all encodings, a short text with ⁻¹ or an accent is often taken for the wrong one.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_LINE_END = re.compile("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    return decode_and_name(data)[0]


def decode_and_name(data: bytes) -> tuple[str, str]:
    """Return the text, and the encoding that it was read in."""
    # The library scores text as prose, and mathematics scores badly. So no text is too odd for it,
    # and its score does not outrank valid UTF-8.
    matches = from_bytes(data, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    match = min(matches, key=lambda each: each.encoding != "utf_8" or "\0" in str(each), default=None)
    if match is None:
        raise PermcalcError("unknown_encoding", "Cannot tell this file's encoding.", hint="Save it as UTF-8.")
    return str(match), match.encoding


def decode_as(data: bytes, charset: str) -> str:
    """Decode text whose sender named its charset. A byte that does not fit becomes U+FFFD, which the reader marks."""
    try:
        return data.decode(iana_name(charset), errors="replace")
    except (LookupError, ValueError):
        raise PermcalcError(
            "unknown_encoding", f"The charset “{shorten(charset)}” is unknown.", hint="Send UTF-8."
        ) from None


def lines(data: bytes) -> list[str]:
    r"""Return a file's lines.

    >>> lines("(12)\r\n(34)".encode("utf-16-be"))
    ['(12)', '(34)']
    """
    # DOS editors end a file with Ctrl-Z.
    return _LINE_END.split(decode(data).removesuffix("\x1a"))
