import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.html import Document
from tests.support.samples import cycle, slow_batch
from tests.support.server import descendants, free_port, main_workers, running_server, status_fields, wait_until

ORDER = "/api/group/order?generators=M11"


def busy_worker(server):
    """Wait until a worker is well into some long work."""

    def seconds(pid):
        fields = status_fields(pid)
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK") if fields else 0

    return wait_until(lambda: next((pid for pid in main_workers(server) if seconds(pid) > 0.4), None))


def test_the_deadline_ends_the_work(tmp_path):
    with running_server(tmp_path, PERMCALC_DEADLINE="4", PERMCALC_POOL_SIZE="1") as server:
        assert server.http.get(ORDER).status_code == 200
        (worker,) = main_workers(server)
        refusal = server.http.post("/api/batch", json=slow_batch())
        assert (refusal.status_code, refusal.json()["error"]["code"]) == (422, "time_limit")
        assert "4 s" in refusal.json()["error"]["message"]
        assert status_fields(worker) is None
        wait_until(lambda: main_workers(server))  # its replacement starts unasked
        assert server.http.get(ORDER).json()["order"] == "7920"


def test_a_page_that_runs_out_of_time_keeps_its_input(tmp_path):
    text = "(12)*" * 190_000 + "I"
    with running_server(tmp_path, PERMCALC_DEADLINE="0.1") as server:
        page = Document(server.http.post("/", data={"aText": text, "bText": text}))
    assert "time limit" in page.text
    assert page.typed("aText") == text


def test_a_killed_worker_costs_one_clear_error(tmp_path):
    with running_server(tmp_path, PERMCALC_DEADLINE="60") as server, ThreadPoolExecutor() as threads:
        slow = threads.submit(server.http.post, "/api/batch", json=slow_batch())
        os.kill(busy_worker(server), signal.SIGKILL)
        assert (slow.result().status_code, slow.result().json()["error"]["code"]) == (503, "worker_stopped")
        assert server.http.get(ORDER).json()["order"] == "7920"


def test_a_worker_past_its_memory_costs_one_clear_error(tmp_path):
    definitions = "".join(f"x{number} = a e;" for number in range(90))
    with running_server(tmp_path, PERMCALC_WORKER_MEMORY_MB="160", PERMCALC_DEADLINE="60") as server:
        refusal = server.http.post("/api/evaluate", json={"a": cycle(1, 100_000), "expr": definitions + "a"})
        assert "memory limit of 160 MB" in refusal.json()["error"]["message"]
        assert server.http.get(ORDER).json()["order"] == "7920"


def test_a_flood_meets_a_bounded_queue(tmp_path):
    settings = {"PERMCALC_DEADLINE": "3", "PERMCALC_POOL_SIZE": "1", "PERMCALC_QUEUE_LENGTH": "1"}
    with running_server(tmp_path, **settings) as server, ThreadPoolExecutor(8) as threads:
        flood = [threads.submit(server.http.post, "/api/batch", json=slow_batch()) for _ in range(8)]
        wait_until(lambda: sum(each.done() for each in flood) >= 6)
        assert server.http.get("/healthz").status_code == 200
        assert server.http.get("/api/multiply?a=(12)&b=(23)").json()["result"] == "(123)"
        assert len(descendants(server.process.pid)) <= 3  # the forker, a worker, and one for trials
        turned_away = [each.result() for each in flood if each.result().status_code == 503]
        assert len(turned_away) >= 6
        assert all(each.headers["retry-after"] and each.json()["error"]["code"] == "busy" for each in turned_away)
        assert server.http.get(ORDER).status_code == 200


@pytest.mark.parametrize("workers", ["1", "2"])
def test_sigterm_lets_requests_finish_and_leaves_nothing(tmp_path, workers):
    with (
        running_server(tmp_path, "--workers", workers, PERMCALC_DEADLINE="60") as server,
        ThreadPoolExecutor() as threads,
    ):
        slow = threads.submit(server.http.post, "/api/batch", json={"items": slow_batch()["items"][:2]})
        busy_worker(server)
        family = descendants(server.process.pid)
        server.process.terminate()
        assert [item["result"] for item in slow.result().json()["items"]] == ["I", "I"]
        assert server.process.wait(60) == 0
        wait_until(lambda: not any(map(status_fields, family)))
        assert "Traceback" not in server.log.read_text()


def test_a_short_deadline_does_not_count_a_workers_start(tmp_path):
    with running_server(tmp_path, PERMCALC_DEADLINE="0.2", PERMCALC_POOL_SIZE="1") as server:
        assert server.http.post("/api/batch", json=slow_batch()).status_code == 422
        assert server.http.get(ORDER).json()["order"] == "7920"


def test_a_job_whose_client_has_gone_is_stopped(tmp_path):
    with running_server(tmp_path, PERMCALC_DEADLINE="600", PERMCALC_POOL_SIZE="1") as server:
        body = json.dumps(slow_batch()).encode()
        with ExitStack() as stack:
            for _ in range(3):
                client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                client.sendall(b"POST /api/batch HTTP/1.1\r\ncontent-length: %d\r\n\r\n%s" % (len(body), body))
            worker = busy_worker(server)
        assert server.http.get(ORDER).json()["order"] == "7920"
        wait_until(lambda: status_fields(worker) is None)


def test_a_time_out_caused_by_load_is_a_503(tmp_path):
    with running_server(tmp_path, PERMCALC_DEADLINE="1", PERMCALC_POOL_SIZE="1") as server:
        server.http.get(ORDER)
        for pid in descendants(server.process.pid):
            os.kill(pid, signal.SIGSTOP)  # as if other programs had every core
        assert server.http.get(ORDER).json()["error"]["code"] == "busy"
        for pid in descendants(server.process.pid):
            os.kill(pid, signal.SIGCONT)
        assert server.http.get(ORDER).json()["order"] == "7920"


def test_the_deadline_counts_only_the_time_that_the_work_gets(tmp_path):
    with running_server(tmp_path, PERMCALC_DEADLINE="1", PERMCALC_POOL_SIZE="1") as server:
        (worker,) = main_workers(server)
        os.kill(worker, signal.SIGSTOP)
        threading.Timer(2, os.kill, [worker, signal.SIGCONT]).start()
        assert server.http.get(ORDER).json()["order"] == "7920"


def test_a_healthy_server_has_its_workers(tmp_path):
    with running_server(tmp_path, PERMCALC_POOL_SIZE="3") as server:
        assert len(main_workers(server)) == 3


def test_workers_hold_none_of_the_servers_sockets(tmp_path):
    def sockets(pid):
        return {name for path in Path(f"/proc/{pid}/fd").iterdir() if (name := os.readlink(path)).startswith("socket")}

    with running_server(tmp_path) as server:
        for pid in descendants(server.process.pid):
            assert len(sockets(pid)) == 1
            assert not sockets(pid) & sockets(server.process.pid)


@pytest.mark.parametrize("count", [1, None], ids=["the forker", "every process"])
def test_the_server_outlives_processes_that_die_while_idle(tmp_path, count):
    with running_server(tmp_path, PERMCALC_DEADLINE="0.5", PERMCALC_POOL_SIZE="1") as server:
        killed = descendants(server.process.pid)[:count]
        for pid in killed:
            os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not any(map(status_fields, killed)))
        assert server.http.get(ORDER).json()["order"] == "7920"
        assert server.http.post("/api/batch", json=slow_batch()).status_code in (422, 503)
        assert server.http.post("/api/batch", json=slow_batch()).json()["error"]["code"] == "time_limit"
        assert server.http.get(ORDER).json()["order"] == "7920"


def test_workers_end_with_a_serving_process_that_is_killed(tmp_path):
    with running_server(tmp_path) as server:
        family = descendants(server.process.pid)
        server.process.kill()
        wait_until(lambda: not any(map(status_fields, family)))


@pytest.mark.parametrize("setup", ["pass", "del os.fork"])
def test_a_long_reply_is_whole_though_its_worker_is_interrupted(tmp_path, setup):
    command = (sys.executable, "-c", f"import os; {setup}; from permcalc.cli import main; main()")
    settings = {"PYTHONUNBUFFERED": "1", "PERMCALC_POOL_SIZE": "1", "PERMCALC_DEADLINE": "60"}
    with running_server(tmp_path, command=command, **settings) as server, ThreadPoolExecutor() as threads:
        (worker,) = main_workers(server)
        reply = threads.submit(server.http.post, "/api/calculate", json={"a": cycle(1, 2000), "b": cycle(2, 1500)})
        while not reply.done():  # A stop cuts a write short.
            os.kill(worker, signal.SIGSTOP)
            os.kill(worker, signal.SIGCONT)
            time.sleep(0.0002)
        assert reply.result().json()["powers_a"]["count"] == "2000"


def test_a_system_that_cannot_fork_keeps_the_deadline(tmp_path):
    command = (sys.executable, "-c", "import os; del os.fork; from permcalc.cli import main; main()")
    with running_server(tmp_path, command=command, PERMCALC_DEADLINE="0.5", PERMCALC_POOL_SIZE="1") as server:
        assert server.http.post("/api/batch", json=slow_batch()).json()["error"]["code"] == "time_limit"
        assert server.http.get(ORDER).json()["order"] == "7920"


def test_workers_need_no_subprocess_support_from_the_event_loop(tmp_path):
    # Windows's selector loop has none.
    code = (
        "import asyncio, sys; sys.modules['uvloop'] = asyncio.SelectorEventLoop._make_subprocess_transport = None; "
        "from permcalc.cli import main; main()"
    )
    with running_server(tmp_path, command=(sys.executable, "-c", code)) as server:
        assert server.http.get(ORDER).json()["order"] == "7920"


def test_logs_hold_no_bodies(tmp_path):
    with running_server(tmp_path, PERMCALC_ACCESS_LOG="1") as server:
        for path in ("/", "/api/inverse", "/api/group", "/cards/old-maid"):
            server.http.post(path, data={"a": "confidential" * 100})
            server.http.post(path, content='{"confidential')
            server.http.post(path, content="confidential", headers={"content-type": "multipart/form-data; boundary=x"})
        server.http.get("/practice?seed=1&student=confidential&number=1&answer=confidential")
    assert "POST /api/inverse" in server.log.read_text()
    assert "confidential" not in server.log.read_text()


def test_a_page_that_finds_every_worker_busy_keeps_its_input(tmp_path):
    text = "(12)*" * 50_000 + "I"
    settings = {"PERMCALC_DEADLINE": "60", "PERMCALC_POOL_SIZE": "1", "PERMCALC_QUEUE_LENGTH": "0"}
    with running_server(tmp_path, **settings) as server, ThreadPoolExecutor() as threads:
        threads.submit(server.http.post, "/api/batch", json=slow_batch())
        worker = busy_worker(server)
        response = server.http.post("/", data={"aText": text, "bText": "(13)"})
        os.kill(worker, signal.SIGKILL)
    assert (response.status_code, Document(response).typed("aText")) == (503, text)


def test_short_work_does_not_wait_behind_long_work(tmp_path):
    body = json.dumps(slow_batch()).encode()
    pages = ["/practice?seed=1", "/explain?expr=(12)(23)", "/group?generators=D4", "/count?generators=cube&colors=2"]
    with running_server(tmp_path, PERMCALC_DEADLINE="600") as server, ExitStack() as stack:
        for _ in range(6):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            client.sendall(b"POST /api/batch HTTP/1.1\r\ncontent-length: %d\r\n\r\n%s" % (len(body), body))
        worker = busy_worker(server)
        assert [server.http.get(page).status_code for page in pages] == [200] * len(pages)
        assert status_fields(worker)


def test_long_work_that_outlasts_its_trials_is_answered_whole_in_its_turn(tmp_path):
    batch = {"items": slow_batch()["items"][:2]}
    with (
        running_server(tmp_path, PERMCALC_DEADLINE="60", PERMCALC_POOL_SIZE="1") as server,
        ThreadPoolExecutor() as threads,
    ):
        replies = [threads.submit(server.http.post, "/api/batch", json=batch) for _ in range(3)]
        assert [[item["result"] for item in each.result().json()["items"]] for each in replies] == [["I", "I"]] * 3
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_while_the_program_loads_ends_it_quietly(name):
    code = (
        "import os, signal, sys; from permcalc.cli import main; "
        "sys.addaudithook(lambda event, what: event == 'import' and what[0] == 'fastapi' "
        f"and os.kill(os.getpid(), signal.{name})); "
        f"sys.exit(main(['serve', '--port', '{free_port()}']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.returncode in (0, 130), "Traceback" in done.stderr) == (True, False)
