"""Fields of prime-power order, and matrices over them."""

from itertools import product

import pytest

from permcalc import Group, PermcalcError, ask
from permcalc.algebra.catalog.rings import Field

pytestmark = pytest.mark.filterwarnings("ignore::permcalc.ReadingWarning")


@pytest.mark.parametrize(("size", "p"), [(4, 2), (8, 2), (9, 3), (16, 2), (25, 5), (27, 3)])
def test_the_laws_of_a_field_hold(size, p):
    field = Field(size, p)
    for x, y, z in product(range(size), repeat=3):
        assert field.times(x, field.minus(y, z)) == field.minus(field.times(x, y), field.times(x, z))
    assert all(field.times(x, field.power(x, -1)) == 1 for x in field.units)


@pytest.mark.parametrize(("name", "order"), [("GL(2,4)", 180), ("SL(2,9)", 720), ("AGL(1,8)", 56), ("GL(2,Z4)", 96)])
def test_every_matrix_reads_back(name, order):
    group = Group(name)
    assert group.order() == order
    assert all(group.member(group.label(each)) == each for each in group.elements()[:200])


def test_small_cases_are_the_groups_that_books_say():
    assert [Group(each).name() for each in ("SL(2,4)", "PSL(2,9)", "AGL(1,4)")] == ["A5", "A6", "A4"]


def test_an_entry_is_a_polynomial_in_z_and_the_rule_is_said():
    reply = ask("[[z,1],[0,z^2]]^2 in GL(2,4)")
    assert (reply.value, "z^2 = z+1" in reply.notes[0]) == ("[[z+1,1],[0,z]]", True)
    assert ask("order of [[z,0],[0,1]] in GL(2,9)").value == "8"


@pytest.mark.parametrize(("matrix", "cause"), [("[[2,0],[0,3]]", "2 is 0"), ("[[z,0],[0,1]]", "determinant is z")])
def test_a_refusal_names_its_cause(matrix, cause):
    with pytest.raises(PermcalcError, match=cause):
        Group("SL(2,4)").member(matrix)
