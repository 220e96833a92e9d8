"""An operation's table, as people paste it."""

import html
import re

import pytest

from permcalc import Group
from tests.support.html import Document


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
