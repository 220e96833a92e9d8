import tracemalloc
from urllib.parse import unquote_to_bytes

import pytest
from hypothesis import given
from hypothesis import strategies as st

from permcalc.errors import PermcalcError
from permcalc.web.submission import Submission


@given(st.lists(st.sampled_from([b"%", b"\\", b"x", b"n", b"2", b"8", b"%CF%83", b"\xcf", b"\n", b"+"])).map(b"".join))
def test_forms_decode_as_urllib_decodes_them(value):
    expected = unquote_to_bytes(value.replace(b"+", b" ")).decode(errors="replace")
    assert Submission("", b"a=" + value).parameters() == {"a": expected}


def multipart(value, charset, filename=""):
    head = f'--x\r\nContent-Disposition: form-data; name="a"{filename}\r\nContent-Type: text/plain; charset={charset}'
    return Submission("", b"", head.encode() + b"\r\n\r\n" + value + b"\r\n--x--", "multipart/form-data; boundary=x")


@pytest.mark.parametrize("filename", ["", '; filename="a.txt"'])
@pytest.mark.parametrize(
    ("text", "charset"), [("(123)²", "ISO-8859-1"), ("σ = (12)", "iso-8859-7"), ("(12)⁻¹", "UTF-16"), ("σ", "utf-8")]
)
def test_a_part_is_read_in_the_charset_that_it_names(text, charset, filename):
    assert multipart(text.encode(charset), charset, filename).parameters() == {"a": text}


@pytest.mark.parametrize("charset", ["klingon", "base64", "punycode"])
def test_an_unknown_charset_is_named(charset):
    with pytest.raises(PermcalcError, match=charset) as refusal:
        multipart(b"(12)", charset).parameters()
    assert (refusal.value.code, refusal.value.field) == ("unknown_encoding", "a")


@pytest.mark.parametrize("start", range(4))
def test_a_long_form_is_decoded_whole_in_little_memory(start):
    value = b"x" * start + b"%CF%83%" * 10_000 + b"%" * 1_000_000
    tracemalloc.start()
    try:
        assert Submission("", b"a=" + value).parameters() == {"a": "x" * start + "σ%" * 10_000 + "%" * 1_000_000}
        assert tracemalloc.get_traced_memory()[1] < 20 * len(value)
    finally:
        tracemalloc.stop()
