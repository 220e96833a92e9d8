"""A real server on loopback: throughput, latency beside heavy work, and memory. Every load stops by itself."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median, quantiles
from string import ascii_lowercase
from urllib.parse import quote

from benchmarks.measuring import Rows, duration, require, verdict
from permcalc.settings import Settings
from tests.support.samples import random_permutation, slow_batch, times
from tests.support.server import Server, descendants, running_server

HERE = Path(__file__).parent
ROUNDS = 3
SECONDS = 4
CLASS, HEAVY = 300, 50


@contextmanager
def started(*command: str) -> Iterator[Server]:
    command = command or (sys.executable, "-m", "permcalc")
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder), command=command) as server,
    ):
        yield server


def _products(rng: Random, count: int) -> list[tuple[str, str]]:
    """Return query strings at degree 9, each with its product."""
    pairs = ((random_permutation(rng, 9), random_permutation(rng, 9)) for _ in range(count))
    return [(f"a={a}&b={b}", str(times(a, b))) for a, b in pairs]


def ask(connection: HTTPConnection, path: str, body: str | None = None) -> tuple[int, str]:
    connection.request("POST" if body else "GET", path, body)
    response = connection.getresponse()
    return response.status, response.read().decode()


def _rate(server: Server, paths: list[str]) -> float:
    listed = server.log.with_name("paths")
    listed.write_text("\n".join(paths))
    command = ["wrk", "-t1", "-c16", f"-d{SECONDS}s", "-s", str(HERE / "requests.lua"), server.url, "--", str(listed)]
    report = subprocess.check_output(command, text=True)
    require("Non-2xx" not in report and "Socket errors" not in report, report)
    return float(report.partition("Requests/sec:")[2].split()[0])


def throughput(rng: Random) -> Rows:
    yield ["route", "requests a second", "share of the bare route"]
    products = _products(rng, 20_000)
    routes = {"/api/multiply": 0.66, "/": 0.2}
    with started() as ours, started(sys.executable, str(HERE / "bare.py")) as bare:
        # wrk checks only the status, so each answer is checked here first.
        with closing(HTTPConnection("127.0.0.1", ours.port)) as connection:
            for query, product in products:
                require(json.loads(ask(connection, f"/api/multiply?{query}")[1])["result"] == product, query)
                shown = re.search(r'id="productAB"[^>]*>(.*?)<', ask(connection, f"/?{query}")[1])
                require(shown is not None and shown[1] == product, query)
        rounds = [
            [_rate(bare, ["/healthz"]), *(_rate(ours, [f"{path}?{query}" for query, _ in products]) for path in routes)]
            for _ in range(ROUNDS)
        ]
    baseline, *rates = map(median, zip(*rounds, strict=True))
    yield ["a bare constant FastAPI route", f"{baseline:,.0f}", "1"]
    for (path, target), rate in zip(routes.items(), rates, strict=True):
        yield [f"`{path}`", f"{rate:,.0f}", f"{rate / baseline:.2f} (≥ {target}), {verdict(rate / baseline >= target)}"]


def _p99(server: Server, rng: Random) -> float:
    waits = []
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for query, product in _products(rng, 3_000):
            start = time.perf_counter()
            _, body = ask(connection, f"/api/multiply?{query}")
            waits.append(time.perf_counter() - start)
            require(json.loads(body)["result"] == product, query)
            time.sleep(0.001)
    return quantiles(waits, n=100)[98]


def latency(rng: Random) -> Rows:
    yield ["p99 when idle", "p99 with every worker busy", "ratio (≤ 10)"]
    heavy = json.dumps({"items": slow_batch()["items"][:30]})
    rounds = []
    with started() as server, ThreadPoolExecutor(2 * Settings.pool_size) as threads:

        def hog() -> int:
            with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
                return ask(connection, "/api/batch", heavy)[0]

        for _ in range(ROUNDS):
            idle = _p99(server, rng)
            # The second wave joins the queue, and takes over when the first is stopped.
            hogs = [threads.submit(hog) for _ in range(Settings.pool_size)]
            time.sleep(1)
            hogs += [threads.submit(hog) for _ in range(Settings.pool_size)]
            rounds.append((idle, _p99(server, rng)))
            require(not hogs[-1].done(), "the workers went idle during the measurement")
            require({each.result() for each in hogs} <= {422, 503}, "heavy work ends at the deadline")
    idle, busy = map(median, zip(*rounds, strict=True))
    yield [duration(idle), duration(busy), f"{busy / idle:.1f}, {verdict(busy / idle <= 10)}"]


def _ordinary(rng: Random) -> str:
    a, b = (random_permutation(rng, 4) for _ in range(2))
    pages = [
        f"/practice?seed={rng.randrange(10**6)}",
        f"/explain?expr={a}{b}",
        f"/group?generators={a},{b}",
        f"/group?generators=D{rng.randint(3, 8)}&view=subgroups",
        f"/count?generators=cube&on=faces&colors={rng.randint(2, 9)}",
    ]
    return rng.choice(pages)


def _class(server: Server, rng: Random) -> tuple[float, int]:
    """Return the p99 of a class that asks at once, and how many were refused."""

    def student(path: str) -> tuple[float, int]:
        start = time.perf_counter()
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            status = ask(connection, path)[0]
        return time.perf_counter() - start, status

    with ThreadPoolExecutor(CLASS) as threads:
        waits, statuses = zip(*threads.map(student, [_ordinary(rng) for _ in range(CLASS)]), strict=True)
    return quantiles(waits, n=100)[98], CLASS - statuses.count(200)


def _class_beside(server: Server, rng: Random, heavy: list[tuple[str, str | None]]) -> tuple[float, int]:
    with ExitStack() as stack:
        for path, body in heavy:
            connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            connection.request("POST" if body else "GET", path, body)
        time.sleep(0.5)
        return _class(server, rng)


def fairness(rng: Random) -> Rows:
    yield [f"beside a class of {CLASS}", "its p99", "refused", "÷ idle (≤ 3)"]
    batch = json.dumps({"items": slow_batch()["items"][:5]})
    words = ["".join(rng.choices(ascii_lowercase, k=8)) for _ in range(HEAVY)]
    loads: dict[str, list[tuple[str, str | None]]] = {
        "nothing": [],
        f"{HEAVY} heavy requests, alike": [("/api/batch", batch)] * HEAVY,
        f"{HEAVY} that all differ": [(f"/group?generators=Q8xQ8xQ8&view=subgroups&{word}=1", None) for word in words],
    }
    rounds = []
    with started() as server:
        for _ in range(ROUNDS):
            rounds.append([])
            for heavy in loads.values():
                rounds[-1].append(_class_beside(server, rng, heavy))
                time.sleep(1)
    idle = median(each[0][0] for each in rounds)
    for name, results in zip(loads, zip(*rounds, strict=True), strict=True):
        p99, refused = median(p99 for p99, _ in results), sum(refused for _, refused in results)
        yield [name, duration(p99), str(refused), f"{p99 / idle:.1f}, {verdict(p99 <= 3 * idle and not refused)}"]


def start(_: Random) -> Rows:
    yield ["launch to a worker's first answer, on one core", "all processes, idle (PSS ≤ 140 MB)"]
    rounds = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        with started("taskset", "--cpu-list", "0", sys.executable, "-m", "permcalc") as server:
            require(server.http.get("/api/group/order?generators=S3").json()["order"] == "6", "the first answer")
            seconds = time.perf_counter() - began
            time.sleep(3)
            family = [server.process.pid, *descendants(server.process.pid)]
            maps = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in family)
            rounds.append((seconds, sum(map(int, re.findall(r"^Pss: *(\d+)", maps, re.MULTILINE))) * 1024 / 1e6))
    seconds, size = map(median, zip(*rounds, strict=True))
    yield [duration(seconds), f"{size:.0f} MB, {verdict(size <= 140)}"]


def _mixed(rng: Random) -> tuple[str, str | None, int]:
    """Return a URL, a body and the status that they should get."""
    a, b = (str(random_permutation(rng, rng.randint(3, 9))) for _ in range(2))
    requests = {
        (f"/api/multiply?a={a}&b={b}", None, 200): 35,
        ("/api/calculate", json.dumps({"a": a, "b": b}), 200): 15,
        ("/", f"aText={a}&bText={b}", 200): 20,
        (f"/api/evaluate?expr={quote(f'[{a}, {b}]^{rng.random():.0f}')}", None, 200): 10,
        (f"/?a={a}({rng.random()}", None, 422): 10,
        (f"/explain?expr=a*b&a={a}&b={b}", None, 200): 4,
        (f"/{rng.random()}", None, 404): 2,
        (f"/api/group/order?generators={a},{b}", None, 200): 2,
        ("/cards/bridge", None, 200): 1,
        ("/api/batch", json.dumps({"items": [{"expr": a}] * 60}), 200): 1,
    }
    return rng.choices(list(requests), list(requests.values()))[0]


def memory(rng: Random) -> Rows:
    yield ["resident after 20,000 requests", "after 100,000", "after 200,000", "under 100 MB, and level within 2 MB"]
    sizes = []
    with started() as server, closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for count in range(1, 200_001):
            path, body, status = _mixed(rng)
            require(ask(connection, path, body)[0] == status, path)
            if count in (20_000, 100_000, 200_000):
                resident = Path(f"/proc/{server.process.pid}/status").read_text().partition("VmRSS:")[2].split()[0]
                sizes.append(int(resident) * 1024 / 1e6)
    yield [*(f"{size:.1f} MB" for size in sizes), verdict(max(sizes) < 100 and sizes[-1] - sizes[0] < 2)]
