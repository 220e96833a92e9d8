"""The package works away from the checkout. Dependencies are borrowed from this environment, so no network is used."""

import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.support.server import ROOT, running_server


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def wheel(source, folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder / "dist", cwd=source)
    return next((folder / "dist").glob("*.whl"))


def git_url(source, folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "Test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_serves_pages_and_styles(tmp_path, package):
    source, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    venv.create(environment, symlinks=True)
    # A path in a .pth file does not have its own .pth files read, so the editable checkout stays unseen.
    (next(environment.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = ["-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed"]
    run(environment / "bin/python", *install, package(source, tmp_path), cwd=tmp_path)
    shutil.rmtree(source)

    where = [environment / "bin/python", "-c", "from permcalc.web.templating import folder; print(folder('static'))"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(environment.resolve()))
    with running_server(tmp_path, command=[environment / "bin/permcalc"]) as server:
        assert "(1326)(57)" in server.http.get("/?a=(1236)(45)&b=(123)(457)").text
        assert ".button" in server.http.get("/static/css/math152.css").text
        assert "95,040" in server.http.get("/group?generators=M12").text
        health = [environment / "bin/python", "-m", "permcalc.healthcheck"]
        assert subprocess.run(health, cwd=tmp_path, env={"PORT": str(server.port)}).returncode == 0
    assert subprocess.run(health, cwd=tmp_path, env={"PORT": str(server.port)}).returncode == 1
