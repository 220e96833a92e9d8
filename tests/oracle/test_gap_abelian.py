"""Large abelian groups, the classes of large groups, and matrices over fields, beside GAP."""

from random import Random

import pytest

from permcalc import Group, Permutation
from tests.support.gap import LIBRARIES, in_gap

pytestmark = pytest.mark.filterwarnings("ignore::permcalc.ReadingWarning")


def relation_matrices():
    chance = Random(35)
    for _ in range(60):
        width, scale = chance.randrange(2, 7), chance.choice([1, 2, 12, 1000])
        count = chance.randrange(1, width + 2)
        yield [[scale * chance.randrange(-30, 31) for _ in range(width)] for _ in range(count)]


def test_quotients_of_free_abelian_groups(gap):
    matrices = list(relation_matrices())
    for rows, diagonal in zip(matrices, gap(f"ElementaryDivisorsMat({each})" for each in matrices), strict=True):
        group = Group(f"Z^{len(rows[0])}") / f"<{', '.join(str(tuple(row)) for row in rows)}>"
        assert group.invariant_factors() == [each for each in diagonal if each != 1] + [0] * (
            len(rows[0]) - len(diagonal)
        )


def test_the_units_mod_large_numbers(gap):
    chance = Random(12)
    cases = [(chance.randrange(10**6, 10**12) | 1, 2) for _ in range(25)] + [(2**39, 3), (963761198400, 29)]
    prelude = "cycles := function(f) if f[1] = 2 then return [2, 2^(f[2]-2)]; fi; return [Phi(f[1]^f[2])]; end;;"
    asked = (
        f"[AbelianInvariantsOfList(Concatenation(List(Collected(Factors({n})), cycles))), OrderMod({x}, {n})]"
        for n, x in cases
    )
    for (n, x), (invariants, order) in zip(cases, gap(asked, prelude), strict=True):
        group = Group(f"U({n})")
        assert (sorted(group.elementary_divisors()), group.element_order(str(x))) == (sorted(invariants), order)


def test_subgroups_of_large_products(gap):
    """GAP finds a sum and an intersection as lattices, whose determinants are the indices."""
    chance, cases = Random(7), []
    for _ in range(30):
        orders = [chance.choice([2, 6, 1009]) * 10 ** chance.randrange(3, 8) for _ in range(3)]
        rows = [[[chance.randrange(n) * 20 % n for n in orders] for _ in range(2)] for _ in "HK"]
        cases.append((orders, *rows))
    prelude = "L := {n, m} -> BaseIntMat(Concatenation(DiagonalMat(n), m));; I := m -> AbsInt(DeterminantMat(m));;"
    asked = (
        f"[I(L({n}, {h})), I(L({n}, {h + k})), I(BaseIntersectionIntMats(L({n}, {h}), L({n}, {k})))]"
        for n, h, k in cases
    )
    for (orders, *rows), indices in zip(cases, gap(asked, prelude), strict=True):
        group = Group(" x ".join(f"Z{n}" for n in orders))
        h, k = (group.subgroup(str(tuple(row)) for row in each) for each in rows)
        assert list(map(group.index, (h, h * k, h & k))) == indices


CLASSES = "G -> SortedList(List(ConjugacyClasses(G), c -> [Order(Representative(c)), Size(c)]))"
LARGE = [
    "M12",
    "M22",
    "M11 x Z12",
    "A5 x A6 x S3",
    "S3 wr S5",
    "Z3 wr A6",
    "A4 wr S4",
    "PSL(2,53)",
    "PSL(3,5)",
    "GL(3,4)",
]
SLOW = ["M24", "Pocket", "S5 wr S4", "S3 wr S6", "PGL(2,53)", "Q8 x M11 x D5", "Z2 wr S8", "AGL(4,2)", "D4 wr S4"]


def check_classes(group, expected):
    found = group.class_representatives()
    assert sorted([each.order, each.size] for each in found) == expected
    assert all(each.representative.order() == each.order and each.representative in group for each in found)


@pytest.mark.parametrize("name", [*LARGE, "A9", *(pytest.param(each, marks=pytest.mark.full) for each in SLOW)])
def test_the_classes_of_products_and_simple_groups(gap, name):
    group = Group(name)
    assert not group.is_small()
    check_classes(group, gap([f"({CLASSES})(Group([{','.join(map(in_gap, group.generators))}]))"], LIBRARIES)[0])


@pytest.mark.parametrize("degrees", [(11, 17), pytest.param((17, 41), marks=pytest.mark.full)])
def test_the_classes_of_primitive_groups(gap, degrees):
    is_large = "G -> Size(G) > 50000 and Size(G) < 10^9"
    chosen = f"AllPrimitiveGroups(NrMovedPoints, [{degrees[0]}..{degrees[1] - 1}], {is_large}, true)"
    images = "G -> List(GeneratorsOfGroup(G), x -> ListPerm(x, NrMovedPoints(G)))"
    (groups,) = gap([f"List({chosen}, G -> [({images})(G), ({CLASSES})(G)])"], LIBRARIES)
    assert len(groups) > 5
    for generators, expected in groups:
        check_classes(Group(map(Permutation, generators)), expected)


FIELDS = [
    "GL(2,4)",
    "SL(2,4)",
    "PSL(2,8)",
    "SL(2,9)",
    "PSL(2,9)",
    "PGL(2,9)",
    "PSL(3,4)",
    "SL(2,16)",
    "PSL(2,27)",
    "SL(2,25)",
]


@pytest.mark.parametrize("name", FIELDS)
def test_matrices_over_a_field(gap, name):
    check_classes(Group(name), gap([f"({CLASSES})(Image(IsomorphismPermGroup({name}), {name}))"], LIBRARIES)[0])
