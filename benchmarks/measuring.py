"""What the parts share."""

import gc
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from tests.support.gap import run_gap

Rows = Iterator[list[str]]
Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    # Otherwise each collection would walk the benchmark's own inputs, and all of SymPy.
    gc.collect()
    gc.freeze()
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    gc.unfreeze()
    return seconds, result


def timed_in_gap(function: str, rounds: list[str], prelude: str = "") -> list[tuple[float, list[str]]]:
    """Apply a function to each round's list of inputs. Starting GAP and loading the inputs are not timed."""
    script = f"{prelude}f := {function};;\n" + "".join(
        f"inputs := {inputs};; start := NanosecondsSinceEpoch();; results := List(inputs, f);;\n"
        'Print(NanosecondsSinceEpoch() - start); for r in results do Print(" ", r); od; Print("\\n");\n'
        for inputs in rounds
    )
    lines = [line.split(" ") for line in run_gap(script).splitlines()]
    return [(int(nanoseconds) / 1e9, results) for nanoseconds, *results in lines]


def require(condition: bool, what: str) -> None:
    if not condition:
        raise SystemExit(f"Wrong result: {what}")


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"
