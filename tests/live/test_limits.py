"""Each limit, just inside and just outside, on a real server under a 1 GB memory cap."""

import json
import socket
import sys

import pytest

from tests.support.html import Document
from tests.support.samples import PRIMES, cycle, cycles_of_lengths
from tests.support.server import exchange, running_server

MIB = 1024 * 1024
CAPPED = ("sh", "-c", 'ulimit -v 1048576; exec "$@"', "sh", sys.executable, "-m", "permcalc")


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("capped"), command=CAPPED, PERMCALC_DEADLINE="60") as server:
        yield server.http


# The JSON route, its page, the request at a given size, the limit, and how a refusal states it.
LIMITS = {
    "field": (
        "calculate",
        "/",
        lambda n: {"a": "(12)*" * 199_999 + "I".ljust(n - 999_995), "b": "I"},
        10**6,
        "1,000,000",
    ),
    "point": ("calculate", "/", lambda n: {"a": f"(1 {n})", "b": "I"}, 999_999_999, "999,999,999"),
    "nesting": ("explain", "/explain", lambda n: {"expr": "((12)" * (n - 1) + "(23)" + ")^2" * (n - 1)}, 100, "100"),
    "exponent": ("explain", "/explain", lambda n: {"expr": "(123)^" + "7" * n}, 1000, "1,000"),
    "k": ("roots", "/solve", lambda n: {"a": "(123)", "k": "7" * n}, 1000, "1,000"),
    "n": ("explain", "/explain", lambda n: {"expr": "(12)", "n": n}, 1000, "1,000"),
    "n for roots": ("roots", "/solve", lambda n: {"a": "I", "k": 2, "n": n}, 1000, "1,000"),
    "default n": ("conjugators", "/solve", lambda n: {"a": f"(1 {n})", "b": "(12)"}, 1000, "1,000"),
    "group points": ("group", "/group", lambda n: {"generators": cycle(1, n)}, 256, "256"),
    "table": ("group/table", None, lambda n: {"generators": f"C{n}"}, 120, "120"),
    "batch": ("batch", None, lambda n: {"items": [{"expr": "(12)(23)"}] * n}, 10_000, "10,000"),
    "deck": ("cards/shuffle", "/cards/shuffle", lambda n: {"shuffles": "riffle", "cards": n}, 256, "256"),
    "chain": ("cards/shuffle", "/cards/shuffle", lambda n: {"shuffles": "out," * n}, 100, "100"),
    "players": ("cards/holdem", "/cards/holdem", lambda n: {"players": n}, 10, "10"),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_holds_then_refuses(http, name):
    route, page, request, limit, stated = LIMITS[name]
    assert http.post(f"/api/{route}", json=request(limit)).status_code == 200
    refusal = http.post(f"/api/{route}", json=request(limit + 1))
    assert refusal.status_code == 422
    assert stated in refusal.json()["error"]["message"]
    if page:
        assert http.post(page, data=request(limit)).status_code == 200
        shown = http.post(page, data=request(limit + 1))
        assert shown.status_code == 422
        assert refusal.json()["error"]["message"] in Document(shown).text


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("path", ["/api/multiply", "/"])
def test_the_body_limit(http, path, chunked):
    def send(size):
        body = b'{"a": "(12)", "b": "(23)"}'.ljust(size)
        return http.post(path, content=(body[at : at + 65536] for at in range(0, size, 65536)) if chunked else body)

    assert "(123)" in send(4 * MIB).text
    refusal = send(4 * MIB + 1)
    assert (refusal.status_code, "4 MiB" in refusal.text) == (413, True)


@pytest.mark.parametrize(
    ("target", "status", "code"),
    [
        (b"/api/inverse?a=I".ljust(65_000, b"+"), b"200", None),
        (b"/api/inverse?a=I".ljust(65_001, b"+"), b"413", "address_too_long"),
        (b"/api/inverse?a=(1 2)", b"400", "bad_request"),
    ],
    ids=["longest", "too long", "not encoded"],
)
def test_the_url_limit(http, target, status, code):
    head, body = exchange(
        http.base_url.port, b"GET " + target + b" HTTP/1.1\r\nhost: test\r\nconnection: close\r\n\r\n"
    )
    assert (head.split()[1], json.loads(body).get("error", {}).get("code")) == (status, code)


def test_an_endless_header_is_cut_off(http):
    with socket.create_connection(("127.0.0.1", http.base_url.port), timeout=60) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nx: ")
        with pytest.raises(ConnectionError):
            connection.sendall(b"x" * 64 * MIB)


def test_listings_stop_at_their_count_and_their_size(http):
    def powers(lengths):
        return http.post("/api/powers", json={"a": cycles_of_lengths(lengths)}).json()["result"]

    assert [(len(each["items"]), each["truncated"]) for each in (powers([8, 125]), powers([7, 11, 13]))] == [
        (1000, False),
        (1000, True),
    ]
    assert 990_000 < len(json.dumps(powers(PRIMES)["items"], separators=(",", ":"))) <= 1_000_000


def test_a_small_group_stops_at_50000(http):
    def elements(*lengths):
        starts = [sum(lengths[:index]) for index in range(len(lengths))]
        generators = [cycle(start + 1, start + length) for start, length in zip(starts, lengths, strict=True)]
        return http.post("/api/group", json={"generators": generators}).json()["elements"]

    assert elements(16, 5, 5, 5, 5, 5)["count"] == "50000"
    assert elements(2, 5, 5, 7, 11, 13) is None


def test_short_input_cannot_ask_for_vast_work(http):
    vast = {"expr": "a" * 5000, "a": cycle(1, 10_000)}
    assert "10,000,000 steps" in http.post("/api/evaluate", json=vast).json()["error"]["message"]
    assert {item["error"]["code"] for item in http.post("/api/batch", json={"items": [vast] * 20}).json()["items"]} == {
        "limit_exceeded"
    }
    assert len(http.post("/", data={"a": cycles_of_lengths(PRIMES), "b": "a"}).content) < 5 * MIB


def test_a_million_characters_of_one_cycle(http):
    a = cycle(1, 158_000)
    assert http.post("/api/calculate", json={"a": a, "b": a}).json()["powers_a"]["count"] == "158000"
    assert http.post("/explain", data={"expr": a}).status_code == 200
