"""Members as books write them."""

import pytest

from permcalc import Group, Permutation, ask

KLEIN = "* e a b c\ne e a b c\na a e c b\nb b c e a\nc c b a e"


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize(
    ("name", "first", "m", "second", "n"),
    [("C7 ⋊ C3", "a", 7, "b", 3), ("Dic3", "a", 6, "x", 2), ("r=(123456), s=(26)(35)", "r", 6, "s", 2)],
)
def test_members_take_a_normal_form(name, first, m, second, n, compose):
    def power(letter, k):
        return {0: "", 1: letter}.get(k, f"{letter}^{k}")

    group = Group(name, compose=compose)
    expected = [f"{power(first, i)} {power(second, j)}".strip() or "I" for j in range(n) for i in range(m)]
    assert list(map(group.label, group)) == expected
    assert list(map(group.element, expected)) == list(group)


def test_without_a_normal_form_words_are_short():
    group = Group("a = (12), b = (1234)")
    assert all(group.element(group.label(each)) == each for each in group)
    assert [group.label(each) for each in group.elements()[:3]] == ["I", "a", "b"]


@pytest.mark.parametrize(
    "generators",
    [
        "* e a b\ne e a b\na a b e\nb b e a",
        "* a b c\na a b c\nb b c a\nc c a b",
        "* 1 a g\n1 1 a g\na a g 1\ng g 1 a",
        "* a 1 2\na a 1 2\n1 1 2 a\n2 2 a 1",
        "* 1 i -1 -i\n1 1 i -1 -i\ni i -1 -i 1\n-1 -1 -i 1 i\n-i -i 1 i -1",
        KLEIN,
        "S3 x Z2",
        "Z2 x Z3",
        "(12), (13), (23)",
    ],
)
def test_a_letter_means_one_thing(client, generators):
    group = Group(generators)
    for letter, label in client.answer("group/presentation", generators=generators)["labels"].items():
        assert letter not in group.names or group.element(letter) == group.element(label)
    for member in group:
        answer = client.answer("group/contains", generators=generators, a=group.label(member))
        assert group.element(answer["letters"]) == Permutation(answer["word"]) == member


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize("moves", ["R U R' U'", "[R, U]", "[R: U] U'", "(R U)1 (U R)'"])
def test_a_cubes_moves_are_made_in_the_order_written(client, moves, compose):
    r, u = map(Group("Rubik").element, "RU")
    made = u.inverse() * r.inverse() * u * r
    answer = client.answer("group/contains", generators="Rubik", a=moves, compose=compose)
    assert (answer["a"], answer["letters"]) == (str(made), "R U R^-1 U^-1")
    assert client.answer("evaluate", expr=answer["word"], compose=compose)["result"] == str(made)
    assert client.answer("group/contains", generators="Rubik", a=answer["word"], compose=compose)["a"] == str(made)
    assert Group("Rubik", compose=compose).subgroup(f"<{moves}>").generators == (made,)
    assert ask("(R U)1 (U R)' in Rubik", compose=compose).value == str(made)


def test_cycles_in_a_cube_follow_the_chosen_order():
    assert Group("Rubik").element("(1 2)*(2 3)") == Permutation("(123)")


@pytest.mark.parametrize(("top", "same"), [("Z2 x Z2", "V4"), ("D2", "V4"), ("U(8)", "V4"), ("Z2 x Z3", "Z6")])
def test_a_wreath_products_top_without_points_acts_on_itself(top, same):
    group = Group(f"Z2 wr ({top})")
    assert (group.order(), group.is_transitive()) == (2 ** len(Group(same)) * len(Group(same)), True)
    assert group.is_isomorphic(f"Z2 wr {same}")


@pytest.mark.parametrize(("top", "order"), [("S3", 48), ("D4", 128), ("<(12), (34)>", 64), ("Dic3", 2**12 * 12)])
def test_a_wreath_products_order(top, order):
    assert Group(f"Z2 wr {top}").order() == order


@pytest.mark.parametrize("dihedral", ["sides", "order"])
def test_two_semicolons_show_gap(client, dihedral):
    assert client.answer("group/order", generators="G := DihedralGroup(8);;", dihedral=dihedral)["order"] == "8"
