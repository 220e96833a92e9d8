"""Workings that give a first course's theorem as their reason. Each claim in them is checked apart from the answer."""

import math
import re
from itertools import combinations

import pytest

from permcalc import Group, ask
from permcalc.algebra.primes import divisors

SMALL = ["Z3 x Z3", "Z4 x Z2", "S3", "Q8", "D4", "A4", "D5", "D6", "Dic3", "S4", "C7 ⋊ C3", "U(24)"]
_NUMBERS = r"(?:(?:gcd|lcm|φ)\([\d, ]+\)|[\d()]|[!^](?=[\d )])| [-+/·] )+"


def working(question, compose="rtl"):
    return " | ".join(line for step in ask(question, compose).steps for line in [step.reason, *step.lines])


def totals(text):
    """Returns the result of each sum in a working, having checked it."""
    functions = {"gcd": math.gcd, "lcm": math.lcm, "F": math.factorial}
    functions["φ"] = lambda n: sum(math.gcd(k, n) == 1 for k in range(n))
    found = re.findall(rf"(?:number|all,|giving|:) ({_NUMBERS}) = (\d+)", text)
    for formula, total in found:
        python = re.sub(r"(\d+)!", r"F(\1)", formula).replace("·", "*").replace("^", "**")
        assert eval(python, functions) == int(total), formula
    return [int(total) for _, total in found]


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("g: Z4 -> Z12, x -> 3x; is g a homomorphism?", "by 12, which is 0 mod 12"),
        ("g: Z4 -> Z12, x -> 3x; is g a homomorphism?", "g(x + y) = 3(x + y) = 3x + 3y = g(x) + g(y)"),
        ("g: Z4 -> Z4, t -> -t; is g a homomorphism?", "g(x + y) = -(x + y) = -x - y = g(x) + g(y)"),
        ("h: Z12 -> Z4, x -> x mod 4; is h a homomorphism?", "h(x + y) = x + y = h(x) + h(y)"),
        ("g: U(15) -> U(15), x -> x^2; is g a homomorphism?", "abelian, so g(x y) = (x y)^2 = x^2 y^2 = g(x) g(y)"),
        ("g: Z4 -> D4, k -> r^k; is g a homomorphism?", "g(x + y) = g(x) g(y) was checked"),
        ("subgroups of Z5 x Z5", "(25 - 1) / (5 - 1) = 6"),
        ("subgroups of Q8", "6 / 2 = 3"),
        ("Is there a subgroup of order 6 in A4?", "hold every square. But there are 9"),
        ("Is there a subgroup of order 5 in A4?", "divides 12, and 5 does not"),
        ("normal subgroups of S4", "the sizes 1, 3, 6, 6, 8"),
        ("elements of order 6 in S7", "like (123)(45)(67): 7! / (2^2 · 2! · 3) = 210"),
        ("elements of order 6 in A5", "No type in A5 fits"),
        ("homomorphisms from S3 to Z6", "commutator subgroup <(123)>"),
        ("Is S4/V4 isomorphic to S3?", "conjugating keeps a cycle type"),
        ("Is S4/V4 isomorphic to S3?", "only one such group"),
        ("structure of U(40)", "U(40) ≅ U(8) × U(5)"),
        ("Aut(Z55)", "C4 × C10 ≅ C2 × C20"),
        ("normal subgroups of S4", "with the classes of (12)(34): 1 + 3 = 4, closed"),
        ("normal subgroups of D4", "with the classes of r^2, s: 1 + 1 + 2 = 4, closed"),
        ("Is U(14) cyclic?", "its powers are 3, 9, 13, 11, 5, 1"),
        ("Is U(8) isomorphic to U(10)?", "U(10): 3 has order 4"),
        ("Is {e, (12), (34), (12)(34)} a subgroup of S4?", "(12) · (34) = (12)(34)"),
        ("f: D4 -> Z2, r -> 1, s -> 0; is f a homomorphism?", "r^4 = I, and 4 · 1 = 0"),
        ("f: D4 -> Z2, r -> 1, s -> 0; is f a homomorphism?", "s · r · s · r = I, and 0 + 1 + 0 + 1 = 0"),
        ("How many homomorphisms from D4 onto Z2?", "= 4 | of these, 3 fit"),
        ("conjugacy classes of D5", "the flips form one class"),
        ("How many elements of order 6 in Z6 x Z9?", "parts of orders 6, 3: φ(6) · φ(3) = 4"),
        ("generators of Z24/<6>", "5 · (1 + <6>) = 5 + <6>"),
        ("centre of D4 x S3", "the centre of factor 1 is {I, r^2}"),
        ("centre of D6", "k is 0 or 3"),
        ("centre of A5", "Take a 3-cycle"),
        ("centraliser of r^2 in D5", "no flip commutes"),
        ("centraliser of r^3 in D6", "every flip commutes"),
        ("centraliser of (123) in A5", "half of these are even: 6 / 2 = 3"),
        ("G = S4; H = <(12)>; ((34)H)^2", "cosets of H that hold (34) are equal"),
    ],
)
def test_the_reason_is_the_theorem_and_no_search(question, shown):
    assert (shown in working(question), "search" in working(question)) == (True, False)


def test_a_list_of_images_is_not_shown_as_the_cycles_that_are_to_be_found():
    (step,) = ask("Write [2,3,1,5,4] as disjoint cycles").steps
    assert (step.expression, step.factors) == ("[1 → 2, 2 → 3, 3 → 1, 4 → 5, 5 → 4]", ["the images"])


@pytest.mark.parametrize("name", SMALL)
def test_subgroups_are_counted_as_brute_force_counts_them(name):
    group = Group(name)
    every = {frozenset(group.subgroup(*pair)) for pair in combinations(group, 2)}
    for order in divisors(group.order())[1:-1]:
        text = working(f"subgroups of {name} of order {order}")
        if "Keep those that fit" not in text and (counted := totals(text)):
            assert sum(counted) == sum(len(each) == order for each in every)
    cyclic = {frozenset(group.subgroup(each)) for each in group}
    assert sum(totals(working(f"cyclic subgroups of {name}"))) == len(cyclic)


@pytest.mark.parametrize("n", range(3, 13))
def test_the_formula_for_a_dihedral_groups_subgroups_gives_their_number(n):
    assert totals(working(f"subgroups of D{n}")) == [ask(f"subgroups of D{n}").count]


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize("n", [4, 5, 6, 12])
def test_the_turns_and_flips_that_a_relation_picks_are_the_answer(n, compose):
    asked = [f"centraliser of r^{j} s" for j in (0, 1, 3)]
    asked += [f"normaliser of <r^{d}, r^{j} s>" for d in divisors(n)[1:] if d > 2 for j in (0, 1)]
    for question in asked:
        text = working(f"{question} in D{n}", compose)
        turns, flips = (re.search(rf"for a {kind}, k is one of ([\d, ]*\d)", text)[1] for kind in ("turn", "flip"))
        members = [f"r^{k}" for k in turns.split(", ")] + [f"r^{k} s" for k in flips.split(", ")]
        assert ask(f"{{{', '.join(members)}}} in D{n}", compose).value == ask(f"{question} in D{n}", compose).value
        flip, *images = re.search(
            r"conjugates (.*?) to (r.*?), and the flip r.k s conjugates it to (.*?)\. ", text
        ).groups()
        for g, image in zip(("r^3", "r^3 s"), images, strict=True):
            exponent = eval(re.search(r"\((.*)\)", image)[1].replace("2k", "6"))
            assert ask(f"({g})({flip})({g})^-1 = r^{exponent % n} s in D{n}", compose).value == "true"


@pytest.mark.parametrize("name", ["S5", "A5", "S6", "A6"])
def test_relabellings_are_counted_as_brute_force_counts_them(name):
    group = Group(name)
    for x, *_ in group.conjugacy_classes()[1:]:
        powers = set(x.powers())
        assert totals(working(f"elements of order {x.order()} in {name}"))[-1] == sum(
            g.order() == x.order() for g in group
        )
        for question, size in [
            (f"centraliser of {x}", sum(g * x == x * g for g in group)),
            (f"normaliser of <{x}>", sum(x.conjugate(g) in powers for g in group)),
        ]:
            text = working(f"{question} in {name}")
            assert (totals(text) or [int(re.search(r"such g number (\d+)", text)[1])])[-1] == size


@pytest.mark.parametrize("target", ["Z6", "Z2 x Z4", "S3", "Q8"])
@pytest.mark.parametrize("source", ["Z2 x Z4", "S3", "D4", "A4"])
def test_homomorphisms_are_counted_in_full(source, target):
    question = f"homomorphisms from {source} to {target}"
    assert sum(totals(working(question))) == ask(question).count


def test_the_split_of_the_units_is_true():
    for n in (8, 12, 24, 35, 40, 63, 64, 720):
        claims = re.findall(r"(?:gives |\| )([UC][\d(][\dUC() ×]* ≅ [\dUC() ×]*[\d)])", working(f"structure of U({n})"))
        assert claims
        assert [each for each in claims if ask(each).value != "true"] == []


@pytest.mark.parametrize("name", ["D4", "Q8", "A4", "D6", "Dic3"])
def test_the_rivals_of_one_order_are_told_apart_truly(name):
    text = working(f"structure of {name}")
    rivals = re.findall(r"(\w+) has (\d+)", text)
    assert [int(count) for _, count in rivals] == [sum(g.order() == 2 for g in Group(each)) for each, _ in rivals]
    assert f"Here that number is {dict(rivals)[name]}." in text
    assert len(rivals) == ask(f"non-abelian groups of order {Group(name).order()}").count


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("subgroups of order 4 of D6", "the pairs are {r^3, s}, {r^3, r s}"),
        ("elements of order 10 in A7", "needs cycles like (12345)(67), and that is odd"),
        ("elements of order 12 in S6", "that takes 4 + 3 = 7"),
        ("homomorphisms from Z2 x Z2 to S3", "its quotient has order 4, and 4 does not divide 6"),
        ("homomorphisms from Z8 x Z2 onto Z4 x Z4", "each of its invariant factors"),
        ("subgroups of order 15 of A5", "3 does not divide 5 - 1, a group of order 15 is cyclic"),
    ],
)
def test_a_count_of_none_or_few_says_which_candidates_there_were(question, reason):
    assert reason in working(question)
