"""Plant a random sample of faults, one at a time, and list those that the quick suite misses.

All are written into one copy of the project, each behind a switch. One run of the suite finds the tests that reach
each, so that only those are run against it. See docs/development.md.
"""

import argparse
import ast
import copy
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SECONDS = 240  # after which a fault counts as caught, since it loops
OPPOSITES = [(ast.Eq, ast.NotEq), (ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.In, ast.NotIn), (ast.Is, ast.IsNot)]
OPPOSITES += [(ast.Add, ast.Sub), (ast.Mult, ast.FloorDiv), (ast.And, ast.Or), ("min", "max"), ("any", "all")]
SWAPPED = dict(OPPOSITES) | {second: first for first, second in OPPOSITES}
# The copy loads this as a plug-in. Requests run in the tests' own process, where it is known which test made them.
SWITCH = """
import os

PLANTED, seen = int(os.environ["PLANTED"]), set()

def is_on(number):
    if PLANTED < 0 and (reach := (number, os.environ.get("PYTEST_CURRENT_TEST", ""))) not in seen:
        seen.add(reach)
        with open(os.environ["REACHED"], "a", encoding="utf-8") as file:
            file.write("%d %s\\n" % reach)
    return number == PLANTED

def pytest_configure():
    from permcalc.web import jobs, pool, site

    async def queue(_, job, gone):
        return jobs.run(site.ROUTES[job.route], job.submission)

    pool.Pool._queue, pool.Pool.start = queue, lambda _: None
"""


def mutated(node):
    """Return an expression with one fault, or None where it offers none."""
    changed = copy.copy(node)
    match node:
        case ast.Compare(ops=[op, *rest]) if type(op) in SWAPPED:
            changed.ops = [SWAPPED[type(op)](), *rest]
        case ast.BinOp(op=op) | ast.BoolOp(op=op) if type(op) in SWAPPED:
            changed.op = SWAPPED[type(op)]()
        case ast.Name(name, ast.Load()) if name in SWAPPED:
            changed.id = SWAPPED[name]
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            changed = operand
        case ast.Constant(int(value)):
            changed.value = not value if isinstance(value, bool) else value + 1
        case _:
            return None
    return changed


def places(node, is_in_function=False):
    """Yield the expressions in functions, but not those that only word a refusal or weigh work."""
    is_weight = isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "spend"
    if isinstance(node, ast.Raise | ast.pattern | ast.arguments) or is_weight:
        return
    if is_in_function and mutated(node):
        yield node
    for child in ast.iter_child_nodes(node):
        yield from places(child, is_in_function or isinstance(node, ast.FunctionDef))


class Planter(ast.NodeTransformer):
    def __init__(self, numbers):
        self.numbers = numbers

    def visit(self, node):
        self.generic_visit(node)
        if node not in self.numbers:
            return node
        switch = ast.parse(f"__import__('planted').is_on({self.numbers[node]})", mode="eval").body
        return ast.IfExp(switch, mutated(node), node)


def run(folder, number, *arguments):
    environment = {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "", "REACHED": str(folder / "reached")}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "planted", "-p", "no:cacheprovider", *arguments]
    # A fault may also fill the memory.
    command = ["prlimit", f"--as={2 << 30}", "timeout", str(SECONDS * (5 if number < 0 else 1)), *command]
    return subprocess.run(
        command, cwd=folder, env=os.environ | environment | {"PLANTED": str(number)}, capture_output=True, text=True
    )


def tests_reaching(folder):
    first = run(folder, -1, "--numprocesses", "auto", "--dist", "worksteal")
    if first.returncode:
        sys.exit(f"The suite fails with no fault planted.\n{first.stdout[-3000:]}")
    reaching = defaultdict(dict)
    for line in (folder / "reached").read_text(encoding="utf-8").splitlines():
        number, _, test = line.partition(" ")
        # A fixture's work serves its whole file, and what runs on import serves every test.
        name = test.partition("[")[0].removesuffix(" (call)") if test.endswith("(call)") else test.partition("::")[0]
        reaching[int(number)][name or "tests"] = None
    return reaching


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=["permcalc/algebra", "permcalc/asking", "permcalc/teaching"])
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    files = sorted(each for path in map(ROOT.joinpath, options.paths) for each in [path, *path.rglob("*")])
    trees = {each.relative_to(ROOT): ast.parse(each.read_bytes()) for each in files if each.suffix == ".py"}
    found = [(path, node) for path, tree in trees.items() for node in places(tree)]
    sample = random.Random(options.seed).sample(found, min(options.count, len(found)))
    faults = [f"{path}:{node.lineno}: {ast.unparse(node)} -> {ast.unparse(mutated(node))}" for path, node in sample]
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(ROOT, Path(temporary) / "copy", ignore=shutil.ignore_patterns(".venv", ".git"))
        (folder / "planted.py").write_text(SWITCH)
        planter = Planter({node: number for number, (_, node) in enumerate(sample)})
        for path in {path for path, _ in sample}:
            (folder / path).write_text(ast.unparse(planter.visit(trees[path])), encoding="utf-8")
        reaching = tests_reaching(folder)

        def survives(number):
            # The tests of a fault's own folder are the likeliest to catch it.
            tests = sorted(reaching[number], key=lambda name: sample[number][0].parts[1] not in name)
            if is_missed := not tests or run(folder, number, "-x", *tests).returncode == 0:
                print(faults[number], "" if tests else "(never reached)", flush=True)
            return is_missed

        with ThreadPoolExecutor(os.cpu_count()) as threads:
            missed = sum(threads.map(survives, range(len(sample))))
    print(f"{missed} of {len(sample)} survived, with seed {options.seed}.")


if __name__ == "__main__":
    main()
