"""Where a request runs, and what it calls on the way."""

from collections import Counter

import httpx
import pytest

from permcalc import permutecalc
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.features import fields
from permcalc.notation.reader import Expression
from permcalc.web import jobs
from permcalc.web.pool import Pool
from permcalc.web.site import ROUTES
from permcalc.web.submission import Reply, Submission
from tests.support.html import Document
from tests.support.samples import PRIMES, cycle, cycles_of_lengths

PAIR = {"a": "(1236)(45)", "b": "(123)(457)"}


@pytest.fixture
def calls(monkeypatch):
    counts = Counter()

    def count(owner, name):
        function = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: counts.update([name]) or function(*a, **k))
        return counts

    return count


@pytest.mark.parametrize(
    ("path", "parameters", "in_worker"),
    [
        ("/", PAIR, False),
        ("/api/multiply", PAIR, False),
        ("/api/apply", {"a": "[2, 1]", "point": 1, "compose": "ltr"}, False),
        ("/group", {}, False),
        ("/group", {"dihedral": "order"}, False),
        ("/api/evaluate", {"expr": "I in " + "x".join(["PGL(2,251)"] * 18)}, True),
        ("/", {"a": "I in S4", "b": "I"}, True),
        ("/", PAIR | {"compse": "ltr"}, True),
        ("/group", {"generators": "(12)"}, True),
        ("/api/multiply", {"a": cycle(1, 300), "b": "I"}, True),
        ("/api/powers", {"a": cycles_of_lengths(PRIMES[:5])}, True),
        ("/api/evaluate", {"a": cycle(1, 50), "expr": "a" * 200}, True),
        ("/api/explain", {"expr": "(12)"}, True),
        ("/cards/holdem", {}, True),
    ],
)
def test_only_short_plain_cycles_on_a_cheap_route_stay_in_the_serving_process(
    client, monkeypatch, path, parameters, in_worker
):
    async def queue(*_):
        return Reply(200, b"from a worker", "text/plain")

    monkeypatch.setattr(Pool, "_queue", queue)
    assert (client.get(path, **parameters).text == "from a worker") == in_worker


@pytest.mark.parametrize(
    ("function", "route", "parameters", "shown_in"),
    [
        ("Multiply", "multiply", PAIR, ["productAB", "productBA"]),
        ("Conjugate", "conjugate", PAIR, ["conjugateBByA", "conjugateAByB"]),
        ("Inverse", "inverse", {"a": "(12)"}, ["inverseA", "inverseB"]),
        ("PowerString", "powers", {"a": "(12)"}, ["powersA", "powersB", "powersAB", "powersBA"]),
        ("Apply", "apply", {"a": "(12)", "point": 1}, []),
    ],
)
def test_results_come_from_the_five_functions(client, monkeypatch, function, route, parameters, shown_in):
    monkeypatch.setattr(permutecalc, function, lambda *_, **__: "987654")
    assert "987654" in client.get(f"/api/{route}", **parameters).text
    assert client.get("/api/calculate", **PAIR).text.count("987654") == len(shown_in)
    page = Document(client.get("/", **PAIR))
    assert all("987654" in page[id].text for id in shown_in)


def test_the_calculator_reads_each_field_once(client, calls):
    calls(fields, "parse")
    counts = calls(permutecalc, "read")
    client.get("/", **PAIR)
    assert counts == {"parse": 2}


def test_explain_evaluates_once_in_each_order(calls):
    counts = calls(Expression, "evaluate_with")
    assert jobs.run(ROUTES["explain"], Submission("", b"expr=(12)*(23)&answer=(13)&show=working")).status == 200
    assert counts == {"evaluate_with": 2}


def test_the_group_page_lists_the_group_once(monkeypatch):
    listed, list_elements = [], PackedGroup.sorted_elements
    monkeypatch.setattr(
        PackedGroup, "sorted_elements", lambda group: listed.append(group.order()) or list_elements(group)
    )
    assert jobs.run(ROUTES["group"], Submission("", b"generators=S4&a=(12)&point=1&subgroup=V4")).status == 200
    assert listed.count(24) == 1


@pytest.mark.parametrize(("path", "accept"), [("/api/multiply", "*/*"), ("/", "text/html")])
def test_a_fault_is_a_500_that_gives_nothing_away(client, monkeypatch, path, accept):
    def fail(*_, **__):
        raise RuntimeError("confidential")

    monkeypatch.setattr(permutecalc, "Multiply", fail)
    faulty = client.stranger()
    faulty.http = httpx.AsyncClient(transport=httpx.ASGITransport(client.app, raise_app_exceptions=False))
    response = faulty.request("GET", f"http://test{path}", params=PAIR, headers={"accept": accept})
    assert (response.status_code, "not your mistake" in response.text) == (500, True)
    assert "confidential" not in response.text
    assert "content-security-policy" in response.headers
    assert "No such page" not in response.text
