"""A group keeps its names and its order of products, and hands them on."""

import copy
import pickle

import pytest

from permcalc import Group, PermcalcError, Permutation
from tests.support.samples import times

FAMILIES = ["Z12", "U(20)", "D2", "D6", "Q8", "Dic3", "SL(2,3)", "Q8 x Z2", "D3 x Dic2", "x = (123), y = (34)", "S4"]
ORDERS = ["rtl", "ltr"]


def product_in(table, x, y):
    return table.labels[table.indices[table.labels.index(x)][table.labels.index(y)]]


@pytest.mark.parametrize("own", ORDERS)
@pytest.mark.parametrize("asked", [{}, {"compose": "rtl"}, {"compose": "ltr"}])
def test_a_familys_laws_hold_in_its_table_in_either_order(own, asked):
    def table(text):
        return Group(text, compose=own).cayley_table(**asked)

    assert product_in(table("Q8"), "i", "j") == "k"
    assert product_in(table("D4"), "s", "r") == "r^3 s"
    assert product_in(table("Q8 x Z2"), "(j, 1)", "(k, 1)") == "(i, 0)"
    assert product_in(table("SL(2,3)"), "[[1,1],[0,1]]", "[[1,0],[1,1]]") == "[[2,1],[1,1]]"


@pytest.mark.parametrize("compose", ORDERS)
def test_every_method_multiplies_in_the_groups_own_order(compose):
    group = Group("D4", compose=compose)
    r, s = group.generators
    subgroup = [Permutation(), times(r, s, compose=compose)]
    for cosets in (group.left_cosets, group.right_cosets, group.double_cosets):
        assert cosets("r s")[0] == subgroup
    left = {times(r, each, compose=compose) for each in subgroup}
    assert set(r * group.subgroup("r s")) == left
    assert left in map(set, group.left_cosets("r s"))
    assert group.subgroup("r s") * "r" in group.right_cosets("r s")
    assert group.element(group.word("r s").letters) == subgroup[1]
    assert group.word("r s").letters == Group("D4").word("r s").letters


def test_another_groups_text_is_read_in_the_same_order():
    text = "(12)(23)(45), (123)"
    assert Group(text, compose="ltr").isomorphism(text).images == list(Group(text, compose="ltr").generators)


@pytest.mark.parametrize("text", FAMILIES[:-1])
def test_an_outsider_has_no_label(text):
    group = Group(text)
    outsider = next(each for each in map(Permutation, ("(12)", "(15)")) if each not in group)
    for element in (outsider, Permutation("(1 200)")):
        with pytest.raises(PermcalcError, match="is not in the group"):
            group.label(element)


def made_from(group):
    """Yield a subgroup from every method that makes one."""
    member, action = group.generators[-1], group.action("pairs")
    yield from (group.subgroup(member), group.derived_subgroup(), group.stabilizer(1), group.set_stabilizer([1, 2]))
    yield from (group.centralizer(member), action.kernel(), action.stabilizer(1))
    yield from group.derived_series() + group.composition_series()
    if group.is_small():
        yield from (group.centre(), group.sylow(2), group.normalizer(member), *group.subgroups()[:3])
        yield from group.conjugates(Group(member)) + group.normal_subgroups()


@pytest.mark.parametrize("text", [*FAMILIES, "x=(123456789),y=(12)"])
def test_every_subgroup_keeps_the_names_and_the_order(text):
    group = Group(text, compose="ltr")
    word = " ".join(group.names)
    for subgroup in made_from(group):
        assert subgroup.element(word) == group.element(word) == times(*group.names.values(), compose="ltr")
        assert list(map(subgroup.label, subgroup.generators)) == list(map(group.label, subgroup.generators))


@pytest.mark.parametrize("text", ["S4", "D4", "b = (12), (1234)", "(12), (1234), (56), (78), (13)"])
def test_the_names_in_a_subgroups_words_read_back(text):
    for subgroup in made_from(Group(text)):
        assert all(subgroup.element(name) == each for name, each in subgroup.named_generators().items())


def test_a_group_on_other_points_keeps_the_order_alone():
    group = Group("x = (1234), y = (12)", compose="ltr")
    for made in (group.quotient("V4"), group.quotient("I"), group.automorphisms().group, group.action().image()):
        assert (made.element("(12)(23)"), "x" in made.names) == (Permutation("(132)"), False)


def test_a_copy_of_a_solids_group_has_its_faces():
    assert Group(Group("cube")).count_colorings(3, "faces") == 57


@pytest.mark.parametrize("sources", [("D4", "(56)"), (Group("D4"), "(56)"), ("D4", "r*(56)")])
def test_a_group_that_outgrows_its_family_is_written_in_cycles(sources):
    group = Group(*sources)
    assert (group.label("r (56)"), group.order()) == ("(1234)(56)", 16)


@pytest.mark.parametrize(
    ("sources", "whole", "on"),
    [
        (("C6", "(26)(35)"), "D6", "edges"),
        (("cube", "full cube"), "full cube", "faces"),
        (("C4", "D4"), "D4", "3x3 board"),
        (("C300", "D300"), "D300", "points"),
        ((Group("I"), Group("C300")), "C300", "points"),
    ],
)
def test_a_shape_stays_for_as_long_as_the_generators_keep_it(sources, whole, on):
    assert Group(*sources).count_colorings(2, on) == Group(whole).count_colorings(2, on)
    with pytest.raises(PermcalcError, match="has no edges"):
        Group(*sources, "(12)").action("edges")


def test_a_new_group_of_a_plain_subgroup_has_its_own_points_and_letters():
    group = Group(Group("S4").stabilizer(4))
    assert (group.action().degree, group.element("a")) == (3, group.generators[0])


def test_given_names_stand_beside_a_familys_and_another_groups():
    assert Group("D4", names={"x": "(13)"}).label("x r") == "r s"
    assert Group(Group("x = (1234)"), Group("y = (13)")).label("(12)(34)") == "x^3 y"


@pytest.mark.parametrize("text", [*FAMILIES, "cube", "Pocket", "necklace 257", "PSL(2,5)"])
def test_a_pickle_keeps_the_names_and_the_order(text):
    group = Group(text, compose="ltr")
    last = group.generators[-1]
    label = group.label(last)
    for restored in (pickle.loads(pickle.dumps(group)), pickle.loads(pickle.dumps(group, 0)), copy.deepcopy(group)):
        assert (restored, restored.label(last), restored.element(label)) == (group, label, last)
        assert (dict(restored.names), restored.names.compose) == (dict(group.names), "ltr")


def test_nothing_that_a_group_hands_out_can_change_it():
    group = Group("D4")
    for handed in (group.points(), group.conjugacy_classes(), group.subgroups().classes):
        handed.clear()
    with pytest.raises(AttributeError):
        group.elements().packed = ()
    with pytest.raises(TypeError):
        group.names["r"] = Permutation("(12)")
    assert (group.order(), group.orbits(), len(group.conjugacy_classes())) == (8, [[1, 2, 3, 4]], 5)
    assert len(group.normal_subgroups()) == 6
