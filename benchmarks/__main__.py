"""Prints each part's figures as a Markdown table."""

import argparse
import os
import platform
import random
import re
import shutil
from pathlib import Path

import sympy

from benchmarks import (
    abelian,
    course,
    floods,
    groups,
    inline,
    multiply,
    presentations,
    questions,
    scaling,
    searches,
    serving,
)
from tests.support.gap import gap_values

PARTS = {
    "multiply": multiply.measure,
    "forms": multiply.forms,
    "scaling": scaling.measure,
    "groups": groups.measure,
    "searches": searches.measure,
    "classes": searches.classes,
    "smith": abelian.normal_forms,
    "abelian": abelian.sizes,
    "presentations": presentations.measure,
    "subgroups": course.subgroups,
    "words": course.words,
    "graphs": course.graphs,
    "questions": questions.measure,
    "marking": course.marking,
    "start": serving.start,
    "inline": inline.measure,
    "throughput": serving.throughput,
    "latency": serving.latency,
    "fairness": serving.fairness,
    "floods": floods.measure,
    "memory": serving.memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="repeat an earlier run's inputs")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part called {min(unknown)}")
    if not (shutil.which("gap") and shutil.which("wrk")):
        parser.error("gap and wrk must be on PATH; on Debian, install gap-core and wrk")

    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(
        f"{processor[1] if processor else platform.machine()}, {os.cpu_count()} cores; "
        f"Python {platform.python_version()}, SymPy {sympy.__version__}, GAP {gap_values(['GAPInfo.Version'])[0]}; "
        f"seed {options.seed}"
    )
    for name in options.parts or PARTS:
        print(f"\n## {name}\n")
        for index, row in enumerate(PARTS[name](random.Random(options.seed))):
            print("| " + " | ".join(row) + " |", flush=True)
            if index == 0:
                print("| --- " * len(row) + "|")


if __name__ == "__main__":
    main()
