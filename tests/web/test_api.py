import json

import pytest

from tests.support.samples import PRIMES, cycle, cycles_of_lengths

PAIR = {"a": "(1236)(45)", "b": "(123)(457)"}
REFUSAL_FIELDS = {"code", "message", "field", "start", "end", "hint", "choices"}


def whole(*items):
    return {"count": str(len(items)), "items": list(items), "truncated": False}


def test_calculate(client):
    assert client.answer("calculate", **PAIR) == {
        **PAIR,
        "notes": [],
        "compose": "rtl",
        "ab": "(1326)(57)",
        "ba": "(1362)(47)",
        "powers_a": whole("(1236)(45)", "(13)(26)", "(1632)(45)", "I"),
        "powers_b": whole("(123)(457)", "(132)(475)", "I"),
        "powers_ab": whole("(1326)(57)", "(12)(36)", "(1623)(57)", "I"),
        "powers_ba": whole("(1362)(47)", "(16)(23)", "(1263)(47)", "I"),
        "inverse_a": "(1632)(45)",
        "inverse_b": "(132)(475)",
        "conjugate_b_by_a": "(236)(475)",
        "conjugate_a_by_b": "(1623)(57)",
    }


@pytest.mark.parametrize(
    ("path", "parameters", "result"),
    [
        ("apply", {"a": "(134)", "point": 4}, 1),
        ("apply", {"a": "(12)(23)", "point": "1", "compose": "ltr"}, 3),
        ("inverse", {"a": "(1234)"}, "(1432)"),
        ("powers", {"a": ""}, whole("I")),
        ("multiply", {"a": "(123)", "b": "a"}, "(132)"),
        ("evaluate", {"expr": "aba^-1", **PAIR}, "(236)(475)"),
    ],
)
def test_single_results(client, path, parameters, result):
    assert client.answer(path, **parameters)["result"] == result


@pytest.mark.parametrize(
    "options",
    [
        {"json": PAIR},
        {"data": PAIR},
        {"content": json.dumps(PAIR), "headers": {"content-type": "application/x-www-form-urlencoded"}},
        {"files": {"a": (None, PAIR["a"]), "b": ("b.txt", PAIR["b"].encode())}},
        {"params": {"a": PAIR["a"]}, "data": {"b": PAIR["b"]}},
    ],
)
def test_every_way_of_asking_gives_the_same(client, options):
    assert client.post("/api/multiply", **options).json() == client.get("/api/multiply", **PAIR).json()


def test_a_refusal_marks_field_and_place(client):
    error = client.refusal("multiply", a="(12)", b="\u200b(3 4 3)")
    assert error.keys() == REFUSAL_FIELDS
    assert (error["field"], error["start"], error["end"]) == ("b", 6, 7)


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        ('{"a": "(12)", "piont": 1}', "unknown_parameter", "piont"),
        ('{"a": "(12)"}', "missing_parameter", "point"),
        ('{"a": "(12)", "point": true}', "bad_parameter", "point"),
        ('{"a": "(12)", "point": NaN}', "bad_parameter", "point"),
        ('{"a": "(12)", "point": 1.5}', "bad_parameter", "point"),
        ('{"a": 12, "point": 1}', "bad_parameter", "a"),
        ('{"a": "(12)", "point": 1, "compose": "up"}', "bad_parameter", "compose"),
        ('{"a": "(1 \\ud800)", "point": 1}', "not_notation", "a"),
        ('{"a": "I", "point": 1, "\\ud800": 1}', "unknown_parameter", None),
        ("a=(12)&a=(13)&point=1", "repeated_parameter", "a"),
        ("a=%FF&point=1", "not_notation", "a"),
        ('{"a": ', "bad_body", None),
        ("[1]", "bad_body", None),
        ("[" * 100_000, "bad_body", None),
        ('{"point": ' + "9" * 5000 + "}", "bad_body", None),
        (b'{"a": "\xff"}', "bad_body", None),
        ("x=1&" * 1000, "bad_body", None),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_bad_requests(client, body, code, field):
    response = client.post("/api/apply", content=body)
    assert (response.status_code, response.json()["error"]["code"], response.json()["error"]["field"]) == (
        422,
        code,
        field,
    )


@pytest.mark.parametrize("content_type", ["multipart/form-data", "multipart/form-data; boundary=x"])
def test_a_broken_multipart_body(client, content_type):
    response = client.post("/api/inverse", content="nonsense", headers={"content-type": content_type})
    assert response.json()["error"]["code"] == "bad_body"


@pytest.mark.parametrize(
    ("method", "path", "status", "allow"),
    [
        ("GET", "/api/nothing", 404, None),
        ("GET", "/static/nothing.css", 404, None),
        ("GET", "/static/%00", 404, None),
        ("DELETE", "/api/multiply", 405, "GET, HEAD, POST"),
        ("GET", "/api/batch", 405, "POST"),
    ],
)
def test_404_and_405_have_the_same_shape(client, method, path, status, allow):
    response = client.request(method, path)
    assert (response.status_code, response.headers.get("allow")) == (status, allow)
    assert response.json()["error"].keys() == REFUSAL_FIELDS


def test_other_origins_may_call_only_read_only_routes(client):
    asking = {"origin": "https://example.org", "access-control-request-method": "POST"}
    assert client.request("OPTIONS", "/api/multiply", headers=asking).headers["access-control-allow-origin"] == "*"
    assert client.get("/api/multiply").headers["access-control-allow-origin"] == "*"
    assert "access-control-allow-origin" not in client.get("/api/cards/old-maid", room="x").headers


@pytest.mark.parametrize("path", ["/", "/docs", "/healthz", "/static/css/math152.css"])
def test_the_content_security_policy(client, path):
    response = client.get(path)
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]


def test_a_cut_listing_keeps_its_exact_count(client):
    listing = client.answer("powers", a=cycles_of_lengths(PRIMES))["result"]
    assert (listing["count"], listing["truncated"]) == ("32589158477190044730", True)


def test_other_order(client):
    assert client.answer("evaluate", expr="(12)(23)")["other_order"] == "(132)"
    assert client.answer("evaluate", expr="a", a="(12)(23)", compose="ltr")["other_order"] == "(123)"
    assert client.answer("evaluate", expr="(12)(34)")["other_order"] is None


def test_one_bad_item_does_not_spoil_a_batch(client):
    vast = {"expr": "a" * 6000, "a": cycle(1, 2000)}
    items = [{"expr": "(12)(23)"}, {"expr": "(1"}, 7, {"exp": "I"}, vast, {"expr": "(12)(23)", "compose": "rtl"}]
    answers = client.answer("batch", items=items, compose="ltr")["items"]
    assert [each.get("result") or each["error"]["code"] for each in answers] == [
        "(132)",
        "unclosed_bracket",
        "bad_parameter",
        "unknown_parameter",
        "limit_exceeded",
        "(123)",
    ]


def test_every_example_in_the_schema_is_answered(client):
    for path, operations in client.get("/openapi.json").json()["paths"].items():
        if "get" in operations and "old-maid" not in path:
            parameters = {
                each["name"]: each["example"] for each in operations["get"].get("parameters", []) if "example" in each
            }
            assert client.get(path, **parameters).status_code == 200, path


def test_every_example_in_the_api_docs_works(client):
    visitor = client.stranger()
    for path, operations in client.get("/openapi.json").json()["paths"].items():
        if "post" in operations:
            example = operations["post"]["requestBody"]["content"]["application/json"]["example"]
            assert visitor.post(path, json=example).status_code == 200, path
