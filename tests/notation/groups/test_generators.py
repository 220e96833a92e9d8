import pytest

from permcalc import PermcalcError
from permcalc.notation.groups.generators import read_generators


@pytest.mark.parametrize(
    "text",
    [
        "(12)(34), (123)",
        "(1,2)(3,4);(1,2,3)",
        "(12)(34)\r\n(123)\r\n",
        "(12)(34),\n(123)",
        "<(12)(34), (123)>",
        "G = ⟨(12)(34), (123)⟩",
        r"$\langle (1\,2)(3\,4), (1\,2\,3) \rangle$",
        "gap> g := Group((1,2)(3,4), (1,2,3));",
        "Group([ (1,2)\n  (3,4), (1,2,\n  3) ])",
        "PermutationGroup([\n    (1 2)(3 4),\n    (4)(1 2 3)])",
        "[[2,1,4,3], [2,3,1]]",
        "Permutation Group with generators [(1,2)(3,4), (1,2,3)]",
        "PermutationGroup[{Cycles[{{1,2},{3,4}}], Cycles[{{1,2,3}}]}]",
        "PermutationGroup([\n    (12)(1 2)(3 4),\n    (12)(1 2 3)])",
        "a = (12)(34), b = (123)",
        "(12)*\n(34)\n(123)",
    ],
)
def test_ways_to_list_generators(text):
    assert list(map(str, read_generators(text).generators)) == ["(12)(34)", "(123)"]


def test_each_generator_is_read_in_its_own_style():
    read = read_generators("(12), (1 10)")
    assert (len(read.generators), len(read.notes)) == (2, 1)


@pytest.mark.parametrize(
    ("text", "span"), [("\u200b⟨(12), (343)⟩", (11, 12)), ("(12),,(23)", (5, 6)), ("M13", (0, 3)), ("S257", (0, 4))]
)
def test_errors_are_placed_in_the_whole_text(text, span):
    with pytest.raises(PermcalcError) as refusal:
        read_generators(text)
    assert refusal.value.span == span
