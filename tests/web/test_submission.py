from urllib.parse import unquote_to_bytes

from hypothesis import given
from hypothesis import strategies as st

from permcalc.web.submission import Submission


@given(st.lists(st.sampled_from([b"%", b"\\", b"x", b"n", b"2", b"8", b"%CF%83", b"\xcf", b"\n", b"+"])).map(b"".join))
def test_forms_decode_as_urllib_decodes_them(value):
    expected = unquote_to_bytes(value.replace(b"+", b" ")).decode(errors="replace")
    assert Submission("", b"a=" + value).parameters() == {"a": expected}
