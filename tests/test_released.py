"""What the released manual shows is still there, and what users stored still opens.

Old Maid's files are tested with Old Maid, and sheets' seeds with the sheets.
"""

import pickle
import re

import pytest

import permcalc
from permcalc.cli import main
from permcalc.settings import VARIABLES
from tests.support.classes import marked
from tests.support.samples import data
from tests.support.source import error_codes

MANUAL, STORED = data("manual"), data("stored")


def lacking(names, present):
    return set(names.split()) - set(present)


def test_routes_keep_their_parameters_and_fields(client):
    document = client.get("/openapi.json").json()

    def fields(part):
        name = part["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        return document["components"]["schemas"][name]["properties"]

    for path, (parameters, answer) in MANUAL["routes"].items():
        for method, operation in document["paths"][path].items():
            in_query = [each["name"] for each in operation.get("parameters", [])]
            assert not lacking(parameters, in_query if method == "get" else fields(operation["requestBody"])), path
            assert not lacking(answer, fields(operation["responses"]["200"])), path


@pytest.mark.parametrize(("owner", "names"), MANUAL["python"].items(), ids=MANUAL["python"])
def test_python_keeps_its_names(owner, names):
    assert not lacking(names, permcalc.__all__ if owner == "permcalc" else dir(getattr(permcalc, owner)("(12)")))


@pytest.mark.parametrize(("command", "flags"), MANUAL["commands"].items(), ids=MANUAL["commands"])
def test_commands_keep_their_flags(command, flags, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert not lacking(flags, re.findall("--[a-z-]+", capsys.readouterr().out))


def test_settings_and_error_codes_are_kept():
    assert not lacking(MANUAL["settings"], VARIABLES)
    assert not lacking(MANUAL["codes"], error_codes())


@pytest.mark.parametrize("sheet", STORED["codes"], ids=lambda sheet: sheet["sheet"])
def test_a_sheets_code_gives_its_questions(client, sheet):
    assert [each["expr"] for each in client.answer("practice", sheet=sheet["sheet"])["questions"]] == sheet["questions"]


@pytest.mark.parametrize("download", STORED["downloads"])
def test_downloaded_marks_and_totals_open(client, download):
    totals = marked(client, download["file"].encode())["totals"]
    assert {each["student"]: each["right"] for each in totals} == download["right"]


def test_a_pickled_permutation_opens():
    released = b"cpermcalc.algebra.permutation\nPermutation\np0\n((dp1\nI1\nI2\nsI2\nI10\nsI10\nI1\nstp2\nRp3\n."
    assert pickle.loads(released) == permcalc.Permutation("(1 2 10)")
