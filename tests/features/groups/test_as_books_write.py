"""Groups as people give them, and their members as books write them."""

import html
import re

import pytest

from permcalc import Group, Permutation, ask
from tests.support.html import Document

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


@pytest.mark.parametrize(
    ("generators", "subgroup", "index"),
    [
        ("D4", "Z(D4)", 4),
        ("D4", "Z(G)", 4),
        ("S4", "G'", 2),
        ("S4", "C((12))", 6),
        ("D6", "<r> ∩ <r^2, s>", 4),
        ("(12), (1234)", "N(<b>)", 3),
        ("S4", "Stab(1)", 4),
        ("S4", "a Sylow 2-subgroup", 3),
        (KLEIN, "Z(G)", 1),
        ("S4", "C(123)", 8),
        ("D4", "<r^2><s>", 2),
    ],
)
def test_a_subgroup_may_be_given_as_in_a_question(client, generators, subgroup, index):
    assert client.answer("group/cosets", generators=generators, subgroup=subgroup)["index"] == str(index)


@pytest.mark.parametrize(("generators", "subgroup"), [("Z4 x Z2", "Z(D4)"), ("D4", "order of r"), ("A4", "Z(Q8)")])
def test_what_is_no_subgroup_of_this_group_is_refused(client, generators, subgroup):
    assert client.refusal("group/cosets", generators=generators, subgroup=subgroup)["field"] == "subgroup"


@pytest.mark.parametrize(
    ("source", "target", "images", "kernel"),
    [
        ("Z12", "Z12", "x -> 3x", "3"),
        ("Z12", "Z12", "x -> -x", "1"),
        ("Z12", "Z4", "f(n) = n", "3"),
        ("Z4 x Z4", "Z4", "(x, y) -> x + y", "4"),
        ("Z12", "Z12", "x -> x + 1", None),
        ("S3", "S3", "x -> x^-1", None),
        ("U(7)", "U(7)", "a -> a^2", "2"),
        ("Z2 x Z4", "Z4", "(a, b) -> b", "2"),
        ("Z6", "Z6", "a -> 2a", "2"),
        ("Z6", "Z6", "a -> 3", "3"),
    ],
)
def test_a_map_may_be_a_formula(client, source, target, images, kernel):
    answer = client.answer("group/homomorphism", generators=source, other=target, images=images)
    assert (answer["result"], (answer["kernel"] or {}).get("order")) == (bool(kernel), kernel)


@pytest.mark.parametrize(
    ("route", "asked", "code"),
    [
        ("homomorphism", {"generators": "Z6", "other": "Z6", "images": "f(a) = a + 1"}, "ambiguous"),
        ("cosets", {"generators": "Z12", "subgroup": "C(3)"}, "ambiguous"),
        ("cosets", {"generators": "S4", "subgroup": "Stab(12)"}, "bad_point"),
        ("cosets", {"generators": "D4", "subgroup": "N(s)"}, "wrong_kind"),
        ("stabilizer", {"generators": "Z300", "point": 0}, "limit_exceeded"),
        ("order", {"generators": "0 1 0\n0 0 1\n1 0 0"}, "ambiguous"),
    ],
)
def test_a_refusal_names_the_cause(client, route, asked, code):
    assert client.refusal(f"group/{route}", **asked)["code"] == code


def cyclic_rows(symbols, corner):
    n = len(symbols)
    return [[corner, *symbols], *([symbols[i], *(symbols[(i + j) % n] for j in range(n))] for i in range(n))]


LAYOUTS = {
    "tabs": lambda rows: "\r\n".join("\t".join(row) for row in rows),
    "csv": lambda rows: "\n".join(",".join(f'"{x}"' if "," in x else x for x in row) for row in rows),
    "semicolons under a title": lambda rows: "Table 4.1\n\n" + "\n".join(";".join(row) for row in rows) + "\n;;;\n",
    "markdown": lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], [":--"] * 4, *rows[1:]]),
    "latex": lambda rows: (
        r"\[\begin{array}{c|ccc} " + r" \\ \hline ".join(" & ".join(row) for row in rows) + r" \end{array}\]"
    ),
    "tabular": lambda rows: (
        "\\begin{tabular}{|c|c|c|c|}\n\\hline\n"
        + "".join(" & ".join(f"${x}$" if x else "" for x in row) + " \\\\\n" for row in rows)
        + "\\end{tabular}"
    ),
}


@pytest.mark.parametrize("corner", ["", "×", "⊕", "★", "o", "+ mod 3"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_is_read_however_it_is_pasted(layout, corner):
    for symbols in (["e", "a", "b"], ["[0]", "[1]", "[2]"], ["(0,0)", "(0,1)", "(0,2)"], ["I", "r s", "s r"]):
        group = Group(LAYOUTS[layout](cyclic_rows(symbols, corner)))
        assert list(map(group.label, group)) == symbols
        assert group.label(group.element(symbols[1]) ** 2) == symbols[2]
        assert group.names.is_additive == (corner[:1] in ("+", "⊕"))


def test_a_symbol_may_be_typed_with_other_spaces():
    group = Group(LAYOUTS["tabs"](cyclic_rows(["(0, 0)", "(0, 1)", "(0, 2)"], "+")))
    assert group.label("(0,1) + ( 0, 1 )") == "(0, 2)"


@pytest.mark.parametrize("typed", [r"\rho_1", r"\rho_{1}", "ρ1", "ρ₁", "ρ_1"])
def test_a_symbol_may_be_typed_with_any_subscript(typed):
    group = Group(LAYOUTS["latex"](cyclic_rows([r"\rho_0", r"\rho_{1}", r"\rho_2"], "")))
    assert group.element(f"{typed} {typed}") == group.element("ρ2") != group.element(typed)


@pytest.mark.parametrize("name", ["D4", "S3", "Z2 x Z3", "Q8", "Dic3", "S4", "Z12/<4>", "GL(2,2)"])
def test_our_own_table_reads_back(client, name):
    page = client.get("/group", generators=name, view="table")
    table = page.text.partition('<table class="cayley')[2].partition("</table>")[0]
    marked = table.partition(">")[2].replace("</th>", "\t").replace("</td>", "\t")
    copied = "\n".join(re.sub("<[^>]*>", "", row).strip() for row in marked.split("</tr>"))
    assert Group(html.unescape(copied)).is_isomorphic(name)


@pytest.mark.parametrize("square", ["1 2 3\n2 3 1\n3 1 2", "e\ta\tb\na\tb\te\nb\te\ta", "0,1,2\n1,2,0\n2,0,1"])
def test_a_square_without_headings_is_not_guessed_at(client, square):
    assert client.refusal("group", generators=square)["code"] == "ambiguous"


@pytest.mark.parametrize(("n", "corner"), [(257, "+"), (257, ""), (400, "+")])
def test_a_table_past_the_limit_says_so(client, n, corner):
    table = LAYOUTS["tabs"](cyclic_rows(list(map(str, range(n))), corner))
    assert "limit of 256 symbols" in client.refusal("group/order", generators=table)["message"]


def test_the_page_shows_a_table_to_try(client):
    assert "a table" in Document(client.get("/group")).text
