"""A class at once, and clients that misbehave. Every load is on loopback, and ends by itself."""

import json
import re
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest

from tests.support.samples import cycle
from tests.support.server import exchange, running_server, wait_until

CLASS_PAGES = [
    "/api/group/order?generators=S3",
    "/cards/holdem",
    "/solve?a=(12)(34)&k=2",
    "/group?generators=S4",
    *(
        f"/group?generators=S4&view={view}"
        for view in ("table", "graph", "subgroups", "sylow", "series", "automorphisms")
    ),
    *(f"/group?generators=S4&subgroup=V4&view={view}" for view in ("quotient", "centralizer", "normalizer")),
    "/group?generators=S4&other=cube",
    "/count?generators=cube&on=faces&colors=3",
]
IMPATIENT = (sys.executable, "-c", "from permcalc import cli, limits; limits.STALL_SECONDS = 1; cli.main()")


@pytest.fixture(scope="module")
def default_server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("default")) as server:
        yield server


def connect(stack, server, request):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
    with suppress(ConnectionError):
        connection.sendall(request)
    return connection


def peak_megabytes(server):
    return int(Path(f"/proc/{server.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


@pytest.mark.parametrize("path", CLASS_PAGES)
def test_a_class_of_200_is_answered(server, path):
    # This server lets a request wait long, so that the machine's speed does not decide.
    with ExitStack() as stack:
        clients = [connect(stack, server, f"GET {path} HTTP/1.0\r\n\r\n".encode()) for _ in range(200)]
        assert {client.recv(12) for client in clients} == {b"HTTP/1.1 200"}


def test_large_and_unfinished_bodies_do_not_fill_the_memory(default_server):
    http, size = default_server.http, 4_000_000
    assert http.post("/cards/old-maid", content=b"room=" + b"%" * size).status_code == 413
    assert http.get("/cards/old-maid", params={"room": "a" + "\u0301\u0316" * 5000}).status_code == 422
    assert len(http.post("/", content=b"a=" + b'"' * size).content) < 100_000
    with ExitStack() as stack:
        for _ in range(60):
            connect(stack, default_server, b"POST / HTTP/1.1\r\ncontent-length: 4100000\r\n\r\n" + b"%" * size)
        assert http.post("/api/inverse", json={"a": "(123)"}).status_code == 200
    wait_until(lambda: http.post("/api/inverse", json={"a": "I".ljust(900_000)}).status_code == 200)
    assert peak_megabytes(default_server) < 150


def test_repeated_generators_do_not_swell_the_reply(default_server):
    generators = f"a={cycle(10**8, 10**8 + 255)}" + ",a" * 20_000
    for path in ("/api/group", "/group"):
        assert len(default_server.http.post(path, data={"generators": generators}).content) < 8_000_000


def test_stalled_requests_are_ended(tmp_path):
    stalls = [b"", b"GET / HTT", b"POST / HTTP/1.1\r\ncontent-length: 9\r\n\r\na="]
    with running_server(tmp_path, command=IMPATIENT) as server, ExitStack() as stack:
        for client in [connect(stack, server, request) for request in stalls]:
            with suppress(ConnectionResetError):
                assert client.recv(1) == b""
    assert "Traceback" not in server.log.read_text()


def test_a_stalled_request_does_not_hold_up_sigterm(tmp_path):
    with running_server(tmp_path, PERMCALC_DEADLINE="600") as server, ExitStack() as stack:
        connect(stack, server, b"POST / HTTP/1.1\r\ncontent-length: 9\r\n\r\na=")
        server.http.get("/healthz")
        server.process.terminate()
        assert server.process.wait(15) == 0
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize(
    "framing", [b"content-length: 7\r\n\r\na=(123)", b"transfer-encoding: chunked\r\n\r\n7\r\na=(123)\r\n0\r\n\r\n"]
)
def test_an_offer_of_http2_keeps_the_body(default_server, framing):
    head = b"POST /api/inverse HTTP/1.1\r\nconnection: Upgrade, HTTP2-Settings, close\r\nupgrade: h2c\r\n"
    assert json.loads(exchange(default_server.port, head + framing)[1])["result"] == "(132)"


def test_a_multipart_form_needs_its_closing_boundary(default_server):
    body = '--x\r\nContent-Disposition: form-data; name="board"\r\n\r\n7'
    headers = {"content-type": "multipart/form-data; boundary=x"}
    assert "closing boundary" in default_server.http.post("/api/cards/bridge", content=body, headers=headers).text


def test_a_locked_database_touches_only_old_maid(tmp_path):
    with running_server(tmp_path) as server, ThreadPoolExecutor(50) as threads:
        server.http.get("/cards/old-maid")
        with closing(sqlite3.connect(tmp_path / "rooms.db")) as database:
            database.execute("BEGIN EXCLUSIVE")
            waiting = [threads.submit(server.http.get, "/cards/old-maid") for _ in range(50)]
            assert server.http.get("/static/css/math152.css").status_code == 200
            assert not any(each.done() for each in waiting)
            assert {each.result().status_code for each in waiting} == {503}


def test_friends_enter_a_new_room_at_once(default_server):
    def enter(name):
        body = f"room=together&name={name}&players=8&action=enter".encode()
        request = b"POST /cards/old-maid HTTP/1.0\r\ncontent-length: %d\r\n\r\n%s" % (len(body), body)
        return exchange(default_server.port, request)[0].split()[1]

    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(enter, "ABCDEF")) == {b"303"}


def test_pipelined_requests_are_all_answered_in_order(default_server):
    points = range(10, 20_010)
    requests = b"".join(b"GET /api/apply?a=I&point=%d HTTP/1.1\r\n\r\n" % point for point in points)
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        client = connect(stack, default_server, b"")
        threads.submit(client.sendall, requests + b"GET /healthz HTTP/1.1\r\nconnection: close\r\n\r\n")
        replies = stack.enter_context(client.makefile("rb")).read()
    assert list(map(int, re.findall(rb'"result":([0-9]+)', replies))) == list(points)


@pytest.mark.parametrize(
    ("count", "sent"),
    [
        (30, b"GET / HTTP/1.1\r\n\r\n" * 8_000),
        (100, b"GET / HTTP/1.1\r\n" + b"a: b\r\n" * 17_000),
        (900, b"GET / HTTP/1.1\r\nx: " + b"x" * 120_000),
    ],
    ids=["pipelined and never read", "many headers", "long heads"],
)
def test_heads_do_not_fill_the_memory(tmp_path, count, sent):
    with running_server(tmp_path) as server, ExitStack() as stack:
        for _ in range(count):
            connect(stack, server, sent)
        for _ in range(20):
            assert server.http.get("/api/inverse?a=(123)").status_code == 200
        assert peak_megabytes(server) < 150
    assert "Traceback" not in server.log.read_text()


def test_too_many_headers_are_refused_by_name(default_server):
    assert (
        exchange(default_server.port, b"GET /healthz HTTP/1.0\r\n" + b"a: b\r\n" * 100 + b"\r\n")[1]
        == b'{"status":"ok"}'
    )
    assert (
        b"100 headers" in exchange(default_server.port, b"GET /healthz HTTP/1.0\r\n" + b"a: b\r\n" * 101 + b"\r\n")[1]
    )


@pytest.mark.parametrize(("path", "length", "status"), [(b"/nowhere", 9, b"404"), (b"/api/inverse", 5_000_000, b"413")])
def test_a_reply_before_the_body_ends_the_connection(default_server, path, length, status):
    head, _ = exchange(default_server.port, b"POST %s HTTP/1.1\r\ncontent-length: %d\r\n\r\na=" % (path, length))
    assert (head.split()[1], b"connection: close" in head) == (status, True)


def test_a_body_that_comes_late_keeps_its_connection(default_server):
    with ExitStack() as stack:
        head = b"POST /api/inverse HTTP/1.1\r\nexpect: 100-continue\r\ncontent-length: 7\r\n\r\n"
        client = connect(stack, default_server, head)
        assert b"100 Continue" in client.recv(100)
        client.sendall(b"a=(123)GET /healthz HTTP/1.1\r\nconnection: close\r\n\r\n")
        assert stack.enter_context(client.makefile("rb")).read().count(b"200 OK") == 2


@pytest.mark.parametrize(
    "bad",
    [b"nonsense\r\n\r\n", b"POST /api/inverse HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\nnonsense\r\n"],
    ids=["head", "body"],
)
@pytest.mark.parametrize("good", [1, 3])
def test_a_bad_pipelined_request_is_refused_after_the_good_ones_are_answered(default_server, good, bad):
    head, rest = exchange(default_server.port, b"GET /api/group/order?generators=M11 HTTP/1.1\r\n\r\n" * good + bad)
    assert re.findall(rb"HTTP/1.1 (\d+)", head + rest) == [b"200"] * good + [b"400"]
    assert rest.count(b'"7920"') == good
