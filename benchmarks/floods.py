"""How long /healthz takes while one kind of client floods a server on loopback. Every flood stops by itself."""

import asyncio
import re
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.measuring import Rows, duration, require, verdict
from benchmarks.serving import ask, started
from tests.support.server import Server

SECONDS = 5
PAGE = b"GET /?a=(1236)(45)&b=(123)(457) HTTP/1.1\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\n\r\n"
LARGE_GROUP = b"GET /api/evaluate?expr=I+in+" + b"x".join([b"PGL(2,251)"] * 18) + b" HTTP/1.1\r\n\r\n"
UPLOAD = b"POST / HTTP/1.1\r\ncontent-length: 900000\r\n\r\n" + b"a=" + b"(12)*" * 179_999 + b"III"
# How many connections, and what each sends before it waits for a reply.
FLOODS = {
    "10 connections that pipeline": (10, (PAGE + b"\r\n") * 5_000),
    "300 that pipeline": (300, (PAGE + b"\r\n") * 500),
    "300 that pipeline `/healthz`": (300, HEALTH * 1_000),
    "300 that ask in turn": (300, PAGE + b"\r\n"),
    "300 that connect for each request": (300, PAGE + b"connection: close\r\n\r\n"),
    "300 that ask for `/openapi.json`": (300, b"GET /openapi.json HTTP/1.1\r\n\r\n"),
    "300 that name a large group": (300, LARGE_GROUP),
    "100 that post 900 kB": (100, UPLOAD),
}


def _flood(port: int, connections: int, sent: bytes) -> None:
    requests = sent.count(b" HTTP/1.1\r\n")

    async def client() -> None:
        while True:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                with closing(writer):
                    awaited = 0
                    while True:
                        if awaited <= 0:
                            writer.write(sent)
                            awaited = requests
                        if not (data := await reader.read(1 << 20)):
                            break
                        awaited -= data.count(b"HTTP/1.1 ")

    async def run() -> None:
        await asyncio.wait([asyncio.create_task(client()) for _ in range(connections)], timeout=SECONDS)

    asyncio.run(run())


def _health(server: Server) -> float:
    """Time it as a probe does, on a new connection."""
    time.sleep(0.02)
    start = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        require(ask(connection, "/healthz")[0] == 200, "/healthz")
    return time.perf_counter() - start


def measure(_: Random) -> Rows:
    yield ["flood", "`/healthz`, median", "slowest (≤ 50 times idle, or 0.25 s)", "the serving process's peak so far"]
    with started() as server, ProcessPoolExecutor(1) as other:
        idle = median(_health(server) for _ in range(50))
        yield ["none", duration(idle), "", ""]
        for name, (connections, sent) in FLOODS.items():
            flood, waits = other.submit(_flood, server.port, connections, sent), []
            while not flood.done():
                waits.append(_health(server))
            flood.result()
            peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0])
            slowest = f"{duration(max(waits))}, {verdict(max(waits) <= max(50 * idle, 0.25))}"
            yield [name, duration(median(waits)), slowest, f"{peak * 1024 / 1e6:.0f} MB"]
            time.sleep(1)
