"""HTTP as it is on the wire, where a client library would hide a fault."""

import pytest

from tests.support.server import exchange


@pytest.mark.parametrize("path", ["/", "/group?generators=S3", "/healthz", "/static/css/math152.css"])
def test_head_gives_the_headers_of_get_and_no_body(server, path):
    head, body = exchange(server.port, f"HEAD {path} HTTP/1.1\r\nhost: test\r\nconnection: close\r\n\r\n".encode())
    assert (head.split()[1], body) == (b"200", b"")
    assert f"content-length: {len(server.http.get(path).content)}\r\n".encode() in head
