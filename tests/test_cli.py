import json
import subprocess
import sys

import pytest

from permcalc import textfile
from permcalc.cli import main
from tests.support.samples import data

LINES = ["# homework", "(12)(23)", "", "  ", "σ = (1 2 3)⁻¹  # an inverse", "(1 2 1)", "[2,1]"]


def test_prints_the_result(capsys):
    assert main(["eval", "(12)(23)"]) == 0
    assert main(["eval", "--compose", "ltr", "(12)(23)"]) == 0
    assert capsys.readouterr() == ("(123)\n(132)\n", "")


def test_notes_go_to_standard_error(capsys):
    assert main(["eval", "231"]) == 0
    out, err = capsys.readouterr()
    assert out == "(123)\n"
    assert "list of images" in err


@pytest.mark.parametrize(("text", "caret"), [("(1 2 1)", "       ^"), ("（1 2 1）", "        ^")])
def test_an_error_has_a_caret_under_its_place(capsys, text, caret):
    assert main(["eval", text]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert err.splitlines()[:3] == ["error: 1 appears twice in this cycle.", f"  {text}", caret]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, capsys, encoding, ending):
    path = tmp_path / "homework.txt"
    path.write_bytes(ending.join(LINES).encode(encoding))
    assert main(["eval", "--file", str(path)]) == 2
    out, err = capsys.readouterr()
    assert out == "(123)\n(132)\n(12)\n"
    assert err.startswith("line 6: error: 1 appears twice")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_that_is_unlike_prose_is_decoded_rightly(encoding):
    for text in [*(case["text"] for case in data("notation")["cases"]), "(123)²", "# Zoë\n(12)·(23)"]:
        if len(text) > 2 and text == text.encode(encoding, "replace").decode(encoding):
            assert textfile.decode(text.encode(encoding)) == text


def test_an_unknown_encoding_is_named(tmp_path, capsys):
    path = tmp_path / "old.txt"
    path.write_bytes(b"(123)\x81\xff")
    assert main(["eval", "--file", str(path)]) == 2
    assert "encoding" in capsys.readouterr().err


def test_a_missing_file_is_named(capsys):
    assert main(["eval", "--file", "no-such-file"]) == 2
    assert "Cannot read no-such-file" in capsys.readouterr().err


@pytest.mark.parametrize("source", [["-"], ["--file", "-"]])
def test_standard_input_as_json_without_fastapi(source):
    command = [sys.executable, "-X", "importtime", "-m", "permcalc", "eval", "--json", *source]
    done = subprocess.run(command, input="(12)(23)\n(1\n", capture_output=True, text=True)
    first, second = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, first["other_order"], second["error"]["code"]) == (2, "(132)", "unclosed_bracket")
    assert "permcalc.notation" in done.stderr
    assert not any(name in done.stderr for name in ("pydantic", "fastapi", "starlette", "uvicorn", "jinja2"))


def test_a_bad_setting_is_named(monkeypatch, capsys):
    monkeypatch.setenv("PORT", "eighty")
    assert main(["serve"]) == 2
    assert "PORT must be a whole number" in capsys.readouterr().err


def test_definitions_carry_from_line_to_line(tmp_path, capsys):
    path = tmp_path / "session.txt"
    path.write_text("s = (123)\nt = (12)\ns t\n|s t|\ns = (1\ns t\n(AB)(BC)\nt(1)\n", encoding="utf-8")
    assert main(["eval", "--echo", "--file", str(path)]) == 2
    assert capsys.readouterr().out.splitlines() == [
        *["s = (123)\t(123)", "t = (12)\t(12)", "s t\t(13)", "|s t|\t2"],
        *["s = (1\terror: This bracket is never closed.", "s t\terror: “s” is an unknown name."],
        *["(AB)(BC)\t(ABC)", "t(1)\t2"],
    ]


@pytest.mark.parametrize("text", ["(12)(23)", "sgn((12)(23))", "s = (12)(23); s(1)", "231", "(1 1)"])
def test_json_is_what_the_api_gives(client, capsys, text):
    main(["eval", "--json", text])
    assert json.loads(capsys.readouterr().out) == client.post("/api/evaluate", json={"expr": text}).json()
