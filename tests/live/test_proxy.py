"""Two instances behind nginx under /math/, with the configuration that docs/deployment.md prints."""

import os
import re
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urljoin

import httpx
import pytest

from tests.support.html import Document
from tests.support.server import ROOT, free_port, is_answering, running_server, wait_until

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


@pytest.fixture
def site(tmp_path):
    with ExitStack() as stack:
        instances = [stack.enter_context(running_server(tmp_path, "--root-path", "/math/")) for _ in range(2)]
        port = free_port()
        documented = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)[1]
        for old, new in {
            ":8001": f":{instances[0].port}",
            ":8002": f":{instances[1].port}",
            "listen 80;": f"listen 127.0.0.1:{port};",
            "rate=50r/s": "rate=100000r/s",
        }.items():
            assert old in documented
            documented = documented.replace(old, new)
        folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders}\n{documented} }}"
        )
        nginx = subprocess.Popen([NGINX, "-p", str(tmp_path), "-c", "nginx.conf", "-e", "error.log"])
        stack.callback(nginx.wait)
        stack.callback(nginx.terminate)
        url = f"http://127.0.0.1:{port}"
        wait_until(lambda: is_answering(f"{url}/math/healthz"))
        yield stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=60)), instances


def test_every_link_form_and_style_sheet_stays_under_the_prefix(site):
    http, _ = site
    created = http.post("/math/cards/old-maid", data={"room": "r", "name": "A", "players": 2, "action": "create"})
    assert "Path=/math/" in created.headers["set-cookie"]
    pending, seen = ["/math/", created.headers["location"]], set()
    for url in pending:
        assert url.startswith("/math/")
        # Deals are random, so visit each page once for each set of parameters, not of values.
        kind = (httpx.URL(url).path, *httpx.URL(url).params)
        if kind in seen:
            continue
        seen.add(kind)
        response = http.get(url)
        assert response.status_code in (200, 204), url
        if response.headers.get("content-type", "").startswith("text/html"):
            for element in Document(response).elements:
                names = ("href", "src", "action", "data-schema", "data-poll")
                links = (element.attributes[name] for name in names if name in element.attributes)
                pending += [urljoin(url, link) for link in links]
    paths = {kind[0] for kind in seen}
    assert {"/math/static-offline-docs/swagger-ui-bundle.js", "/math/explain/cycles.svg", "/math/cards/holdem"} <= paths
    assert http.get("/math/openapi.json").json()["servers"] == [{"url": "/math"}]
    assert Document(http.post("/math/", data={"aText": "(12)", "bText": "(23)"}))["productAB"].text == "(123)"


def test_long_urls_pass(site):
    assert site[0].get("/math/api/inverse?a=(123)".ljust(60_000, "+")).json()["result"] == "(132)"


def test_stopping_one_instance_loses_no_request(site):
    http, instances = site
    results, stop = [], threading.Event()

    def keep_asking():
        for _ in range(20_000):
            if stop.is_set():
                break
            response = http.post("/math/api/multiply", json={"a": "(12)", "b": "(23)"})
            results.append((response.status_code, "(123)" in response.text))

    with ThreadPoolExecutor() as threads:
        askers = [threads.submit(keep_asking) for _ in range(4)]
        try:
            wait_until(lambda: len(results) > 100)
            instances[0].process.terminate()
            instances[0].process.wait(30)
            so_far = len(results)
            wait_until(lambda: len(results) > so_far + 100)
        finally:
            stop.set()
    assert [each.exception() for each in askers] == [None] * 4
    assert set(results) == {(200, True)}
