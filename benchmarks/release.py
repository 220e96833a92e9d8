"""This checkout against the released commit, each in processes of its own."""

import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.measuring import Rows, duration, require, verdict
from permcalc import Permutation
from tests.support.samples import random_permutation
from tests.support.server import ROOT, running_server

RELEASE = "06faf17"
ROUNDS = 15


def _command(checkout: Path) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        printed = subprocess.check_output([sys.executable, "-m", "permcalc", "eval", "(12)(23)"], cwd=checkout)
        times.append(time.perf_counter() - start)
        require(printed == b"(123)\n", "the command")
    return median(times)


def _s4_pages(checkout: Path, folder: Path, generators: list[str]) -> list[float]:
    """Time the page, and its Cayley graph alone."""
    found = []
    with running_server(folder, PYTHONPATH=str(checkout), PERMCALC_POOL_SIZE="1") as server:
        connection = HTTPConnection("127.0.0.1", server.port)
        for path in ("/group", "/group/cayley.svg"):
            times = []
            for each in generators:
                start = time.perf_counter()
                connection.request("GET", f"{path}?generators={each}")
                response = connection.getresponse()
                require(response.read() != b"" and response.status == 200, path)
                times.append(time.perf_counter() - start)
            found.append(median(times))
        connection.close()
    return found


def measure(rng: Random) -> Rows:
    yield ["work", RELEASE, "now", "ratio"]
    labels = [random_permutation(rng, 9) for _ in range(ROUNDS)]
    generators = [",".join(str(Permutation(each).conjugate(by)) for each in ("(1234)", "(12)")) for by in labels]
    with tempfile.TemporaryDirectory() as name:
        folder, released = Path(name), Path(name) / "released"
        released.mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", released], input=archive, check=True)
        before, now = ([_command(each), *_s4_pages(each, folder, generators)] for each in (released, ROOT))
    works = {"`permcalc eval '(12)(23)'`": 0.5, "the S4 page, relabelled": 0.1, "its Cayley graph alone": 0.1}
    for (work, target), old, new in zip(works.items(), before, now, strict=True):
        yield [work, duration(old), duration(new), f"{new / old:.3f} (≤ {target}), {verdict(new / old <= target)}"]
