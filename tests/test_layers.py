import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter

import pytest

from tests.support.server import ROOT

# Lowest first. Each part may import only those before it.
LAYERS = [
    *["errors", "limits", "effort", "settings", "textfile", "tables", "healthcheck"],
    *["algebra", "notation", "drawing", "asking", "teaching", "permutecalc", "features", "cards", "web", "cli"],
    *["__init__", "__main__"],
]
CORE = {"algebra", "notation", "drawing", "asking", "teaching", "permutecalc"}
# Permutation("...") and Group("...") call the reader, G / N names its cosets, and values draw themselves in a notebook.
# The reader hands English to the grammar of questions.
UPWARD = {
    ("notation.pipeline", "asking.reading.calculations"),
    ("notation.pipeline", "asking.reading.calculation_tokens"),
    ("algebra.permutation", "notation.reader"),
    ("algebra.group", "notation.groups.sources"),
    ("algebra.group", "notation.groups.building"),
    ("algebra.members", "drawing.latex"),
    ("algebra.structure.lattice", "drawing.lattice"),
}
# Group("Z") makes an AbelianGroup.
TO_ITS_SUBCLASS = ("algebra.group", "algebra.abelian_group")
MODULES = {
    ".".join(path.relative_to(ROOT / "permcalc").with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "permcalc").rglob("*.py")
}


def imported(path):
    """Yield each module that a file imports, inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                yield whole if whole.removeprefix("permcalc.") in MODULES else node.module


IMPORTS = {(module, name) for module, path in MODULES.items() for name in imported(path)}
OURS = {(module, name[9:] or "__init__") for module, name in IMPORTS if name.split(".")[0] == "permcalc"}


def layer(module):
    return module.split(".")[0]


def test_imports_point_down():
    assert {(user, used) for user, used in OURS if LAYERS.index(layer(user)) < LAYERS.index(layer(used))} == UPWARD


def test_the_folders_of_algebra_point_down_and_none_imports_group():
    ranks = {"kernel": 1, "catalog": 2, "naming": 3, "structure": 4, "counting": 5, "homomorphism": 5, "members": 5}
    ranks |= {"abelian": 2, "group": 6, "abelian_group": 7}
    inside = [
        [name.split(".")[1] for name in pair]
        for pair in OURS - {TO_ITS_SUBCLASS}
        if all("algebra." in name for name in pair)
    ]
    assert [(user, used) for user, used in inside if ranks.get(user, 0) < ranks.get(used, 0)] == []


def test_no_modules_import_each_other():
    graph = TopologicalSorter()
    for user, used in OURS - UPWARD - {TO_ITS_SUBCLASS}:
        graph.add(user, used)
    assert len(list(graph.static_order())) > len(LAYERS)


def test_the_core_uses_the_standard_library_alone():
    used = {layer(name) for module, name in IMPORTS if layer(module) in CORE}
    assert used - sys.stdlib_module_names == {"permcalc"}


def test_every_library_that_we_import_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {re.match(r"[\w-]+", each)[0].replace("-", "_") for each in project["dependencies"]}
    used = {layer(name) for _, name in IMPORTS} - sys.stdlib_module_names
    assert used - {each.removeprefix("python_") for each in declared} - declared == {"permcalc"}


def test_the_web_layer_knows_no_mathematics():
    assert not {(user, used) for user, used in OURS if layer(user) == "web" and layer(used) in CORE}


def test_only_the_list_of_features_names_cards():
    assert {user for user, used in OURS if layer(used) == "cards" != layer(user)} == {"web.site"}


@pytest.mark.parametrize(
    ("module", "absent"),
    [("permcalc", "pydantic"), ("permcalc.web.worker", "fastapi"), ("permcalc.web.app", "pokerkit")],
)
def test_heavy_libraries_load_only_where_needed(module, absent):
    code = f"import sys, {module}; print({absent!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
