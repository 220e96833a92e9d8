"""Members of each family, spelt in many ways. The values come from arithmetic that owes nothing to permutations."""

import itertools
import math
import random

import pytest

from permcalc import Group, PermcalcError, Permutation
from permcalc.notation.groups.sources import read_member
from tests.support.readings import REFUSED, member_read

RESIDUE = [
    *("{x}", "{x} ", " {x}.", "({x})", "({x}) ", "( {x} )", "[{x}]", "[{x}]_{n}", "[{x}]_{{{n}}}", "g = {x}"),
    *(r"\bar {x}", r"$\overline{{{x}}}$", "{x} mod {n}", "{x} (mod {n})", r"{x} \pmod{{{n}}}", "{x} ∈ {group}"),
]
# These may be refused, but must give no other value.
LOOSE = [
    "{{{x}}}",
    "(({x}))",
    "[({x})]",
    "+{x}",
    "0{x}",
    "{x};",
    "'{x}'",
    "{x}_{n}",
    "the element {x}",
    "<{x}>",
    "{x},",
]


@pytest.mark.parametrize("name", ["Z2", "Z6", "Z13", "Z24", "Z125", "U(5)", "U(10)", "U(20)", "U(35)", "U(128)"])
def test_a_residue(name):
    group, n = Group(name), int(name.strip("ZU()"))
    members = [x for x in range(n) if name[0] == "Z" or math.gcd(x, n) == 1]
    for x in random.Random(n).sample(members, min(len(members), 12)):
        for spelling in RESIDUE + LOOSE:
            text = spelling.format(x=x, n=n, group=name)
            value, notes = member_read(group, text)
            assert value == str(x) or (value == REFUSED and spelling in LOOSE), text
            assert notes in ("", "residue_one"), text


@pytest.mark.parametrize("n", [10, 20, 35])
def test_units_multiply(n):
    group, rng = Group(f"U({n})"), random.Random(n)
    units = [x for x in range(n) if math.gcd(x, n) == 1]
    for x, y in (rng.choices(units, k=2) for _ in range(15)):
        expected = {
            x * y: (f"({x})({y})", f"{x}·{y}", f"{x} × {y}", f"[{x}][{y}]", f"{x}({y})", f"(-{x})(-{y})"),
            x**y: (f"({x})^{y}", f"{x}^({y})", f"[{x}]^{{{y}}}"),
            x * pow(y, -1, n): (f"{x}/{y}", f"({x})({y})⁻¹", f"{x} * {y}^-1"),
        }
        for value, texts in expected.items():
            assert [member_read(group, text) for text in texts] == [(str(value % n), "")] * len(texts), texts
        for text in (f"{x} + {y}", f"{x} - {y}", f"{x}-{y}", f"({x})−1", f"{x} {y}", f"{x}^[{y}]", f"{x} mod {n + 1}"):
            assert member_read(group, text)[0] == REFUSED, text


@pytest.mark.parametrize("n", [6, 24])
def test_residues_add(n):
    group, rng = Group(f"Z{n}"), random.Random(n)
    for x, y in (rng.choices(range(2, n), k=2) for _ in range(15)):
        for text in (f"{x} + {y}", f"({x}) + ({y})", f"[{x}]+[{y}]", f"{x} +_{n} {y}", f"{x} - (-{y})"):
            assert member_read(group, text) == (str((x + y) % n), ""), text
        assert member_read(group, f"{x}*{y}")[0] == (str((x + y) % n) if (x + y) % n == x * y % n else REFUSED)
        assert {member_read(group, text)[0] for text in (f"({x})({y})", f"{x} {y}", f"{x}/{y}")} == {REFUSED}


@pytest.mark.parametrize("moduli", [(2, 2), (4, 4), (4, 6), (12, 15), (2, 3, 4)])
def test_tuples_of_residues(moduli):
    group, rng = Group(" x ".join(f"Z{n}" for n in moduli)), random.Random(1)

    def label(parts):
        return f"({', '.join(str(part % n) for part, n in zip(parts, moduli, strict=True))})"

    for _ in range(10):
        x, y = ([rng.randrange(n) for n in moduli] for _ in range(2))
        tight = label(x).replace(" ", "")
        expected = {
            label(x): (label(x), tight, tight + " ", f"({tight})", f"({', '.join(f'[{part}]' for part in x)})"),
            label([3 * part for part in x]): (f"3{tight}", f"3·{tight}", f"{tight}^3"),
            label([a - b for a, b in zip(x, y, strict=True)]): (f"{tight} - {label(y)}", f"-{label(y)} + {tight}"),
        }
        for value, texts in expected.items():
            assert [member_read(group, text) for text in texts] == [(value, "")] * len(texts), texts
        for text in (str(x[0]), f"({x[0] % 10})", f"({tight[1:-1]},1)", f"{tight}2", tight[1:-1]):
            assert member_read(group, text)[0] == REFUSED, text
        for text in (tight.replace(",", " "), tight.replace(",", ";")):
            value, notes = member_read(group, text)
            assert value == REFUSED or notes, text


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize("n", [3, 4, 6, 10])
def test_dihedral_words(n, compose):
    group, rng = Group(f"D{n}", compose=compose), random.Random(n)
    for _ in range(25):
        turns, flipped, pieces = 0, False, []
        for _ in range(rng.randint(1, 4)):
            k = rng.randrange(n)
            if rng.random() < 0.4:
                flipped, piece = not flipped, "s"
            else:
                # This is the law s r = r⁻¹ s.
                turns += -k if flipped else k
                degrees = 360 * k // n
                piece = rng.choice([f"r^{k}", f"r^{{{k - n}}}", f"R{degrees}", f"R_{{{degrees}}}", f"ρ{k}", f"ρ_{k}"])
            pieces.append(piece)
        text = rng.choice([" ", "*", " ∘ "]).join(pieces)
        assert read_member(text, group.names)[0] == group.element(f"r^{turns} s^{int(flipped)}"), text


@pytest.mark.parametrize(
    ("name", "book"),
    [
        ("S3", {"ρ0": "I", "ρ1": "(123)", "ρ2": "(132)", "μ1": "(23)", "μ2": "(13)", "μ3": "(12)"}),
        ("D4", {"ρ1": "(1234)", "ρ3": "(1432)", "μ1": "(12)(34)", "μ2": "(14)(23)", "δ1": "(13)", "δ2": "(24)"}),
    ],
)
def test_fraleighs_names_are_noted_with_their_cycles(name, book):
    for symbol, cycles in book.items():
        value, (note,) = read_member(symbol, Group(name).names)
        assert value == Permutation(cycles)
        assert f"as {cycles}," in note


@pytest.mark.parametrize("text", ["H", "V", "D'", "R", "F", "R45", "μ3", "ρ4", "s1", "s_2", "r90", "R90 H"])
def test_other_books_letters_are_refused_with_how_to_define_them(text):
    with pytest.raises(PermcalcError) as refusal:
        Group("D4").element(text)
    assert "define them" in refusal.value.hint


def hamilton(x, y):
    a, b, c, d = x
    e, f, g, h = y
    return a*e - b*f - c*g - d*h, a*f + b*e + c*h - d*g, a*g - b*h + c*e + d*f, a*h + b*g - c*f + d*e  # fmt: skip


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
def test_quaternions(compose):
    group = Group("Q8", compose=compose)
    units = {
        sign + name: tuple(int(f"{sign}1") if place == at else 0 for place in range(4))
        for at, name in enumerate("1ijk")
        for sign in ("", "-")
    }
    name_of = {value: name for name, value in units.items()}
    for x, y in itertools.product(units, repeat=2):
        product = name_of[hamilton(units[x], units[y])]
        for text in (f"({x})({y})", f"{x} * {y}", f"({x})·({y})".replace("-", "−")):
            assert member_read(group, text) == (product, ""), text
        assert member_read(group, f"1 * ({x})({y})".upper())[0] == product
        assert member_read(group, f"{x} - {y}")[0] == member_read(group, f"{x} + {y}")[0] == REFUSED


def test_a_capital_i_alone_is_the_identity():
    assert member_read(Group("Q8"), "I") == ("1", "identity_not_i")


MATRIX = [
    *("[[{},{}],[{},{}]]", "[{} {}; {} {}]", "(({}, {}), ({}, {}))", "{} {}\n{} {}", "{{{{{},{}}},{{{},{}}}}}"),
    r"\begin{{pmatrix}} {} & {} \\ {} & {} \end{{pmatrix}}",
]


def test_matrices():
    group = Group("GL(2,3)")
    for a, b, c, d in itertools.product(range(3), repeat=4):
        expected = f"[[{a},{b}],[{c},{d}]]" if (a * d - b * c) % 3 else REFUSED
        assert {member_read(group, each.format(a, b, c, d)) for each in MATRIX} == {(expected, "")}
    assert member_read(group, "[[1,1],[0,1]] - [[1,0],[1,1]]")[0] == REFUSED


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("R U2 R' U3", "R U U R R R U U U"),
        ("RU’ // set up\nF2'", "R U U U F F"),
        ("[R, U]", "R U R R R U U U"),
        ("[F: R U]", "F R U F F F"),
        ("F: [R, U]", "F R U R R R U U U F F F"),
        ("[F: R, U]", "F R U R R R U U U F F F"),
        *((f"(R U){repeat}", "R U R U R U") for repeat in ("3", "x3", " x3", "*3", "^3")),
    ],
)
@pytest.mark.parametrize("name", ["Rubik", "Pocket"])
def test_cubers_notation(name, text, moves):
    cube = Group(name, compose="ltr")
    assert member_read(cube, text) == (str(cube.element(moves)), "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("M2 U M2", "slice"),
        ("Rw U", "wide"),
        ("r U", "wide"),
        ("y R", "rotation"),
        ("(R U) x2", "rotation"),
        ("Ri", "prime"),
        ("[R/U]", "slash"),
        ("(UF UR)", "pieces"),
        ("(UFR, UBR, UBL)", "pieces"),
        ("R U (2)", "count"),
        ("R U (12f)", "count"),
        ("R (1 2)", "beside moves"),
        ("".join(face * 9 for face in "URFDLB"), "facelet"),
        ("UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR", "facelet"),
    ],
)
def test_what_cubers_write_but_we_do_not_read_is_refused_by_name(text, cause):
    with pytest.raises(PermcalcError, match=cause):
        Group("Rubik").element(text)


@pytest.mark.parametrize(
    ("name", "left", "true", "false"),
    [
        ("Q8", "JI", "-K", "K"),
        ("Q8", "JK", "I", "-I"),
        ("D4", "R90R90", "R180", "R270"),
        ("D4", "R_{90} R_{90}", "R_{180}", "R_{0}"),
        ("D4", "ρ1 μ1", "δ1", "δ2"),
        ("S3", "μ1μ2", "ρ1", "ρ2"),
        ("D4", "sr3", "rs", "sr"),
        ("Rubik", "R2", "R R", "U2"),
    ],
)
def test_a_word_that_spells_a_member_is_checked_and_not_defined(name, left, true, false):
    group = Group(name)
    assert read_member(f"{left} = {true}", group.names)[0] == read_member(left, group.names)[0]
    with pytest.raises(PermcalcError, match="sides differ"):
        group.element(f"{left} = {false}")


def test_a_false_equation_is_refused_in_the_groups_own_names():
    with pytest.raises(PermcalcError, match=r"left side is k and the right side is -k\.$"):
        Group("Q8").element("ij = -k")
