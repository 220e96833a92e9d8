"""What a deployment can change, read from the environment. docs/deployment.md has a row for each."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from permcalc.errors import PermcalcError


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    root_path: str = ""
    pool_size: int = 2
    queue_length: int = 1_000
    deadline: float = 5.0
    worker_memory_mb: int = 300
    access_log: bool = False
    database: str = "permcalc.sqlite3"
    idle_seconds: float = 60.0

    @property
    def longest_wait(self) -> float:
        """The seconds that a request may wait for a worker."""
        return max(2 * self.deadline, 10)


def _number(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            if low <= kind(text) <= high:
                return kind(text)
        except ValueError:
            pass
        raise ValueError(f"a {'whole number' if kind is int else 'number'} from {low:,} to {high:,}")

    return convert


def _switch(text: str) -> bool:
    if text.lower() not in ("0", "1", "false", "true"):
        raise ValueError("0 or 1")
    return text.lower() in ("1", "true")


def _path_prefix(text: str) -> str:
    path = "/" + text.strip("/")
    if not re.fullmatch(r"/|(/[A-Za-z0-9._~-]+)+", path):
        raise ValueError("a path such as /math")
    return path.rstrip("/")


# Each variable, with the field that it sets and how to read it.
VARIABLES: dict[str, tuple[str, Callable[[str], Any]]] = {
    "PERMCALC_HOST": ("host", str),
    "PORT": ("port", _number(int, 0, 65_535)),
    "PERMCALC_WORKERS": ("workers", _number(int, 1, 256)),
    "PERMCALC_ROOT_PATH": ("root_path", _path_prefix),
    "PERMCALC_POOL_SIZE": ("pool_size", _number(int, 1, 256)),
    "PERMCALC_QUEUE_LENGTH": ("queue_length", _number(int, 0, 10_000)),
    "PERMCALC_DEADLINE": ("deadline", _number(float, 0.1, 3_600)),
    "PERMCALC_WORKER_MEMORY_MB": ("worker_memory_mb", _number(int, 128, 1_000_000)),
    "PERMCALC_ACCESS_LOG": ("access_log", _switch),
    "PERMCALC_DATABASE": ("database", str),
    "PERMCALC_IDLE_SECONDS": ("idle_seconds", _number(float, 1, 86_400)),
}


def from_environment(environment: Mapping[str, str] = os.environ) -> Settings:
    values = {}
    for variable, (field, convert) in VARIABLES.items():
        if text := environment.get(variable, "").strip():
            try:
                values[field] = convert(text)
            except ValueError as error:
                raise PermcalcError("bad_setting", f"{variable} must be {error}, not {text!r}.") from None
    return Settings(**values)
