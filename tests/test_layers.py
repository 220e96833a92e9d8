import ast
import subprocess
import sys

import pytest

from tests.support.server import ROOT

PACKAGE = ROOT / "permcalc"
LAYERS = ["algebra", "notation", "teaching", "cards", "answers", "web"]


def imports(folder):
    for path in folder.rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield from ((path, getattr(node, "module", alias.name)) for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    above = tuple(f"permcalc.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    assert [found for found in imports(PACKAGE / layer) if found[1].startswith(above)] == []


@pytest.mark.parametrize("layer", LAYERS[:3])
def test_the_core_uses_the_standard_library_alone(layer):
    assert {name.split(".")[0] for _, name in imports(PACKAGE / layer)} <= {"permcalc", *sys.stdlib_module_names}


def test_only_the_app_factory_reaches_into_cards():
    users = {path.name for path, name in imports(PACKAGE) if ".cards" in name and "cards" not in path.parts}
    assert users == {"app.py"}


@pytest.mark.parametrize(
    ("module", "absent"),
    [("permcalc", "pydantic"), ("permcalc.web.pages.group", "fastapi"), ("permcalc.web.app", "pokerkit")],
)
def test_heavy_libraries_load_only_where_needed(module, absent):
    code = f"import sys, {module}; print({absent!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
