"""GAP as an oracle. It multiplies left to right."""

import json
import shutil
import subprocess

import pytest

needs_gap = pytest.mark.skipif(not shutil.which("gap"), reason="GAP is not installed")
LIBRARIES = 'for name in ["smallgrp", "transgrp", "primgrp"] do LoadPackage(name); od;;'


def run_gap(script, wrap=False):
    prelude = "" if wrap else 'SetPrintFormattingStatus("*stdout*", false);\n'
    command = ["gap", "-q", "-b", "-A", "-r", "--quitonbreak", "-x", "80"]
    done = subprocess.run(command, input=prelude + script, capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout


def gap_values(expressions, prelude=""):
    """Return each value, which must print as JSON does: numbers, booleans, strings in lists."""
    script = prelude + "".join(f'Print([{expression}], "\\n");\n' for expression in expressions)
    return [json.loads(line)[0] for line in run_gap(script).splitlines()]


def in_gap(permutation):
    return f"PermList({[permutation(point) for point in range(1, max(permutation.moved(), default=0) + 1)]})"
