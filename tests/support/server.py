"""A real `permcalc serve` on loopback."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "gave up waiting"
        time.sleep(0.02)
    return result


def is_answering(url):
    try:
        return httpx.get(url, trust_env=False, verify=False).is_success
    except httpx.TransportError:
        return False


def exchange(port, request):
    """Send raw bytes, and return the head and the body of all that comes back."""
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection, connection.makefile("rb") as stream:
        connection.sendall(request)
        head, _, body = stream.read().partition(b"\r\n\r\n")
    return head + b"\r\n", body


def status_fields(pid):
    """Return the fields of /proc/PID/stat from the state on, or None once the process has ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    return None if fields[0] == "Z" else fields


def descendants(pid):
    everyone = [int(path.name) for path in Path("/proc").glob("[0-9]*")]
    children = [each for each in everyone if (fields := status_fields(each)) and int(fields[1]) == pid]
    return children + [each for child in children for each in descendants(child)]


def main_workers(server):
    """Return the workers that take long work, which alone give way to other processes."""
    family = descendants(server.process.pid)
    return [pid for pid in family if (fields := status_fields(pid)) and int(fields[16]) > os.nice(0)]


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    url: str
    http: httpx.Client
    log: Path


@contextmanager
def running_server(folder, *flags, command=(sys.executable, "-m", "permcalc"), **variables):
    port = free_port()
    url, log = f"http://127.0.0.1:{port}", folder / f"{port}.log"
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PERMCALC_")}
    environment = {**inherited, "PORT": str(port), "PERMCALC_DATABASE": str(folder / "rooms.db"), **variables}
    with log.open("wb") as output, httpx.Client(base_url=url, timeout=120, trust_env=False) as http:
        process = subprocess.Popen(
            [*command, "serve", *flags], cwd=folder, env=environment, stdout=output, stderr=output
        )
        try:
            wait_until(lambda: process.poll() is not None or is_answering(f"{url}/healthz"))
            assert process.poll() is None, log.read_text()
            yield Server(process, port, url, http, log)
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()
