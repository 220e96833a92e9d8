import subprocess
import sys

import pytest
from sympy.combinatorics import Cycle
from sympy.combinatorics import Permutation as SymPyPermutation
from sympy.combinatorics.named_groups import DihedralGroup

from permcalc import Group, PermcalcError, Permutation, permutecalc, working

# Each value, how it shows itself, and a piece of what it shows.
DISPLAYS = [
    (lambda: Permutation("(12)"), "latex", r"(1\;2)"),
    (lambda: Group("S3"), "latex", r"\langle"),
    (lambda: Group("D4").centre(), "latex", r"\langle r^{2} \rangle"),
    (lambda: Group("Z12").left_cosets("4")[1], "latex", r"\{1, 5, 9\}"),
    (lambda: Group("Z12") / "4", "latex", "1 + H"),
    (lambda: Group("Q8").cayley_table(), "html", "<td>-k</td>"),
    (lambda: Group("D4").subgroups(), "svg", "<svg"),
    (lambda: working("(12)(23)"), "html", "1 → 1 → 2"),
]
MEDIA_TYPES = {"latex": "text/latex", "html": "text/html", "svg": "image/svg+xml"}


@pytest.mark.parametrize(("make", "kind", "piece"), DISPLAYS)
def test_values_display_themselves(make, kind, piece):
    assert piece in getattr(make(), f"_repr_{kind}_")()


@pytest.mark.full
@pytest.mark.parametrize(("make", "kind", "piece"), DISPLAYS)
def test_ipython_shows_them(make, kind, piece):
    from IPython.core.formatters import DisplayFormatter

    assert piece in DisplayFormatter().format(make())[0][MEDIA_TYPES[kind]]


@pytest.mark.full
def test_ipython_shows_lists_in_the_groups_own_names():
    from IPython.lib.pretty import pretty

    assert pretty(Group("Z6").normal_subgroups()[:3]) == "[⟨0⟩, ⟨3⟩, ⟨2⟩]"
    assert pretty(Group("Q8").conjugacy_classes()[-1:]) in ("[{i, -i}]", "[{j, -j}]", "[{k, -k}]")
    assert pretty([Group("(12)")]) == "[Group(['(12)'])]"


def test_no_web_stack_is_loaded():
    code = (
        "import sys, permcalc; permcalc.Group('D4').subgroups()._repr_svg_(); permcalc.working('(12)')._repr_html_(); "
        "print({'pydantic', 'jinja2', 'fastapi', 'sympy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_to_and_from_sympy():
    assert Permutation("(123)").to_sympy() == SymPyPermutation(1, 2, 3)
    assert Permutation(SymPyPermutation(0, 4)) == Permutation("(0 4)")
    assert (Group(DihedralGroup(5)).name(), Group("A4").to_sympy().order()) == ("D5", 12)


def test_a_size_lets_sympy_find_a_member():
    assert Permutation("(12)").to_sympy(size=5) in Group("S4").to_sympy()
    assert Permutation("(12)").to_sympy(size=9) in Group("S4").to_sympy(size=9)
    assert Group().to_sympy(size=3).degree == 3
    with pytest.raises(PermcalcError, match="the point 4 needs 5"):
        Group("S4").to_sympy(size=4)


@pytest.mark.parametrize("theirs", [SymPyPermutation(1, 2, 3), SymPyPermutation(9)(1, 2, 3), Cycle(1, 2, 3)], ids=repr)
def test_sympys_objects_stand_wherever_an_element_is_wanted(theirs):
    group, ours = Group("D3"), Permutation("(123)")
    assert (theirs in group, group.member(theirs), group.label(theirs)) == (True, ours, "r")
    assert (group.word(theirs).letters, group.centralizer(theirs).order(), Group(theirs).order()) == ("r", 3, 3)
    assert Permutation("(12)") * theirs == Permutation("(23)")
    assert Group("(12)") * theirs == Group("(12)") * ours
    assert (Permutation("(12)").conjugate(theirs), ours.conjugators(theirs).count) == (Permutation("(23)"), 3)
    assert (permutecalc.Multiply(theirs, "(12)"), permutecalc.Inverse(theirs)) == ("(13)", "(132)")
