"""Starts worker processes: as forks of one that has the program loaded, or afresh where the system cannot fork.

A serving process has threads and sockets, so it is not safe to fork. The forker has neither.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import socket
import struct
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, NoReturn

from permcalc.web import worker
from permcalc.web.templating import load_templates

# An order to the forker: a worker's memory and niceness, sent with its socket, or else a worker to wait for.
_ORDER, _RESULT = struct.Struct("qq"), struct.Struct("q")


@dataclass
class Worker:
    requests: IO[bytes]
    replies: IO[bytes]
    kill: Callable[[], None]
    wait: Callable[[], int]

    def send(self, job: object) -> None:
        pickle.dump(job, self.requests)
        self.requests.flush()

    def receive(self) -> Any:
        return pickle.load(self.replies)

    def end(self) -> int:
        """Return the exit status, which says why a worker that had already ended did so."""
        self.kill()
        for stream in (self.requests, self.replies):
            with suppress(OSError):
                stream.close()
        return self.wait()


def _command(module: str, *arguments: int) -> list[str]:
    code = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import main; main(*{arguments})"
    return [sys.executable, "-c", code, *sys.path]


class Spawner:
    """Each worker loads the program for itself."""

    def start(self, memory_mb: int, niceness: int) -> Worker:
        command = _command(worker.__name__, memory_mb, niceness)
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin
        assert process.stdout
        return Worker(process.stdin, process.stdout, process.kill, process.wait)

    def close(self) -> None:
        pass


class Forker:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._launch()

    def _launch(self) -> None:
        self._channel, theirs = socket.socketpair()
        with theirs:
            if threading.active_count() > 1:
                process = subprocess.Popen(_command(__name__, theirs.fileno()), pass_fds=[theirs.fileno()])
                self._wait: Callable[[], object] = process.wait
                return
            # So far this process is safe to fork too, and then all share one copy of what it has loaded.
            load_templates()
            gc.freeze()
            if not (pid := os.fork()):
                _then_exit(partial(main, theirs.fileno()))
            self._wait = partial(os.waitpid, pid, 0)

    def close(self) -> None:
        self._channel.close()
        self._wait()

    def start(self, memory_mb: int, niceness: int) -> Worker:
        ours, theirs = socket.socketpair()
        with ours, theirs, self._lock:
            try:
                pid = _ask(self._channel, memory_mb, niceness, theirs)
            except (OSError, EOFError):
                self.close()
                self._launch()
                pid = _ask(self._channel, memory_mb, niceness, theirs)
            wait = partial(self._wait_for, self._channel, pid)
            return Worker(ours.makefile("wb"), ours.makefile("rb"), partial(_kill, pid), wait)

    def _wait_for(self, channel: socket.socket, pid: int) -> int:
        """Until this is asked, an ended worker keeps its number, so that `_kill` can hit no other process."""
        with self._lock, suppress(OSError, EOFError):
            return _ask(channel, pid, 0)
        return -signal.SIGKILL  # Its forker has gone.


def _kill(pid: int) -> None:
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def _ask(channel: socket.socket, first: int, second: int, *sockets: socket.socket) -> int:
    socket.send_fds(channel, [_ORDER.pack(first, second)], [each.fileno() for each in sockets])
    if not (result := channel.recv(_RESULT.size)):
        raise EOFError
    return int(_RESULT.unpack(result)[0])


def main(descriptor: int) -> None:
    """Be the forker, until the serving process has gone."""
    signal.set_wakeup_fd(-1)
    os.closerange(3, descriptor)
    os.closerange(descriptor + 1, os.sysconf("SC_OPEN_MAX"))
    worker.load()
    with socket.socket(fileno=descriptor) as channel, suppress(ConnectionError):
        while True:
            order, descriptors, *_ = socket.recv_fds(channel, _ORDER.size, 1)
            if not order:
                return
            first, second = _ORDER.unpack(order)
            if descriptors:
                with socket.socket(fileno=descriptors[0]) as theirs:
                    if not (result := os.fork()):
                        channel.close()
                        _then_exit(partial(worker.work, theirs.makefile("rb"), theirs.makefile("wb"), first, second))
            else:
                result = os.waitstatus_to_exitcode(os.waitpid(first, 0)[1])
            channel.sendall(_RESULT.pack(result))


def _then_exit(run: Callable[[], None]) -> NoReturn:
    """A fork must never return into the code of the process that it was forked from."""
    try:
        run()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)
