import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import permcalc
from permcalc import limits
from permcalc.notation.groups import generators
from permcalc.notation.syntax import grammar
from permcalc.settings import VARIABLES
from tests.support.server import ROOT
from tests.support.source import error_codes

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEXT = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}
COMMANDS = [
    example.partition("\n")[::2]
    for text in TEXT.values()
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL)
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]


def printed_by(command):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(f"{command} 2>&1", shell=True, env=environment, capture_output=True, encoding="utf-8")
    return done.stdout.strip()


@pytest.mark.parametrize(("command", "output"), [each for each in COMMANDS if "curl" not in each[0]], ids=str)
def test_commands_print_what_is_shown(command, output):
    assert printed_by(command) == output.strip()


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
@pytest.mark.parametrize(("command", "output"), [each for each in COMMANDS if "curl" in each[0]], ids=str)
def test_requests_print_what_is_shown(server, command, output):
    assert printed_by(command.replace("http://127.0.0.1:8000", server.url)) == output.strip()


@pytest.mark.parametrize("name", [name for name, text in TEXT.items() if ">>>" in text])
def test_python_examples(name):
    results = doctest.testfile(str(PAGES[name]), module_relative=False, encoding="utf-8")
    assert results.attempted > 0 == results.failed


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for target, anchor in re.findall(r"\]\(([\w/.]*)#?([\w-]*)\)", TEXT[name]):
        assert (PAGES[name].parent / (target or name)).is_file()
        assert not anchor or f"## {anchor.replace('-', ' ')}\n" in TEXT[Path(target or name).name].lower()


def test_every_limit_is_documented_with_its_value():
    documented = dict(re.findall(r"^- `(\w+)`, ([\d,]*\d)", TEXT["limits.md"], re.MULTILINE))
    assert documented == {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}


def test_every_setting_is_documented():
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", TEXT["deployment.md"], re.MULTILINE)) == VARIABLES.keys()


def test_every_route_is_documented(client):
    documented = set(re.findall(r"^\| `(/api/[^`]+|/healthz)`", "".join(TEXT.values()), re.MULTILINE))
    assert documented == client.get("/openapi.json").json()["paths"].keys()


def test_every_error_code_is_documented():
    refusals = TEXT["api.md"].partition("## Refusals")[2].partition("\n## ")[0]
    documented = re.findall(r"`([a-z_]+)`", "".join(re.findall(r"^\| [^|]+ \| ([^|]+) \|", refusals, re.MULTILINE)))
    assert sorted(documented) == error_codes()


def test_setup_prints_its_usage():
    done = subprocess.run([ROOT / "scripts" / "setup"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.startswith("usage:")) == (2, True)


def test_every_rule_of_the_grammar_is_a_function():
    rules = re.findall(r"^ *([a-z_]+) +=", grammar.__doc__ + generators.__doc__, re.MULTILINE)
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "permcalc" / "notation").rglob("*.py"))
    assert len(rules) > 20
    assert [rule for rule in rules if f"def {rule}(" not in source] == []


def test_every_public_method_of_group_shows_its_contract():
    public = {name: each for name, each in vars(permcalc.Group).items() if not name.startswith("_")}
    assert [name for name, each in public.items() if ">>>" not in (each.__doc__ or "")] == []


@pytest.mark.parametrize("owner", ["permcalc", "Permutation", "Group"])
def test_every_public_name_is_in_the_reference(owner):
    names = permcalc.__all__ if owner == "permcalc" else dir(getattr(permcalc, owner)("(12)"))
    section = TEXT["python.md"].partition("## Reference" if owner == "permcalc" else f"## Methods of {owner}\n")[2]
    documented = set(re.findall(r"`(\w+)[(`]", section.partition("\n##")[0]))
    assert {name for name in names if not name.startswith("_")} - documented == set()
