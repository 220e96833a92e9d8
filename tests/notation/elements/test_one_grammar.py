"""No notation is misread as another, by the full reader or by a fast path."""

import random
from contextlib import suppress

import pytest

from permcalc import Group, PermcalcError, parse
from permcalc.notation.groups.generators import read_generators
from permcalc.notation.groups.sources import read_member
from permcalc.notation.reader import parse_in_full
from tests.support.readings import codes

# Each group, with texts that are its own and no other's.
OWN = {
    "Z12": ["8", "[10]", "4 + 6", "4 mod 12", r"\bar 8", "[3]_12", "-4", "2(4)"],
    "U(35)": ["3 mod 35", "[13]_35", "(3)(9) mod 35"],
    "Z4 x Z6": ["(0,5)", "(1,1) + (0,3)", "3(1,0)", "(-1, 0)"],
    "S3 x Z2": ["((123), 0)", "((12), 0)((13), 0)"],
    "D6": ["r^2 s", "R60", "ρ5"],
    "Q8": ["-k", "i j", "J K"],
    "GL(2,5)": ["[[1,1],[0,1]]", "[1 1; 0 4]"],
    "Rubik": ["R U R'", "[R, U]", "[F: R]", "(R U)x3"],
    "S7": [],
}
GROUP_NAMES = ["S4", "Z4 x Z6", "(Z4 x Z6)", "(Z6, +)", "U(10)", "GL(2,3)", "<(12), (34)>", "C7 : C3", "S4/V4"]
SHUFFLES = ["out, in", "(out, in)^2", "cut 10", "riffle x7"]


def foreign_to(name):
    texts = [text for other, own in OWN.items() if other != name for text in own]
    # A residue without its modulus is one in either group of residues, and on a cube R60 is a noted power.
    shared = {"U(35)": ["8", "-4", r"\bar 8", "2(4)"], "Rubik": ["R60"]}.get(name, [])
    return [text for text in texts + GROUP_NAMES + SHUFFLES if text not in shared]


@pytest.mark.parametrize("name", OWN)
def test_a_group_reads_its_own_members_and_no_others(name):
    group = Group(name)
    for text in OWN[name]:
        assert group.element(text) in group
    for text in foreign_to(name):
        with suppress(PermcalcError):
            assert read_member(text, group.names)[0] not in group, text


def test_the_calculator_reads_no_familys_members():
    accepted = []
    for text in foreign_to("S7"):
        with suppress(PermcalcError):
            accepted += [] if parse(text).notes else [text]
    # These are cycles too: the first of numbers, and the second of words.
    assert accepted == ["(0,5)", "(out, in)^2"]


def test_a_chain_of_shuffles_reads_no_familys_members(client):
    for text in foreign_to("S7"):
        if text not in SHUFFLES:
            assert client.refusal("cards/shuffle", shuffles=text)["field"] == "shuffles"


@pytest.mark.parametrize("name", [*OWN, "S3", "Dic3", "Z2^3", "Pocket", "cube"])
def test_the_fast_path_agrees_with_the_full_reader_in_a_named_group(name):
    names, rng = Group(name).names, random.Random(name)

    def outcome(read, text):
        try:
            expression = read(text, names, "permutation")
            return expression.value("rtl", names), expression.notes
        except PermcalcError as error:
            return error.code

    for _ in range(150):
        separator, brackets = rng.choice(["", " ", ",", ", "]), rng.choice(["({})", "({})", "[{}]", "{}"])
        cycles = [rng.sample(range(13), rng.randint(1, 4)) for _ in range(rng.randint(1, 3))]
        text = "".join(brackets.format(separator.join(map(str, each))) for each in cycles)
        assert outcome(parse, text) == outcome(parse_in_full, text), text


@pytest.mark.parametrize(
    ("name", "subgroup", "order", "notes"),
    [
        ("Z6", "<[1]>", 6, ""),
        ("Z12", "<(10)>", 6, ""),
        ("Z12", r"\{\bar 0, \bar 6\}", 2, ""),
        ("Z12", "Z3", 3, ""),
        ("Z12", "<3> ≤ Z12", 4, ""),
        ("Z4 x Z4", "<1,1>", 4, "one_tuple"),
        ("Z4 x Z4", "<2> × <2>", 4, ""),
        ("Z4 x Z4", "<(1,1)> in Z4 x Z4", 4, ""),
        ("Z4 x Z5", "{0} × Z5", 5, ""),
        ("Z4 x Z5", "0 x Z5", 5, ""),
        ("Z4 x Z5", "Z5", 5, ""),
        ("S3 x Z2", "A3 ⊕ {0}", 3, ""),
        ("Q8", "{±1, ±I}", 4, "capital_i"),
        ("D4", "{R0, R180}", 2, ""),
    ],
)
def test_subgroups(name, subgroup, order, notes):
    read = read_generators(subgroup, Group(name).names, is_subgroup=True)
    assert (Group(read.generators).order(), codes(read.notes)) == (order, notes)
    assert Group(read.generators) <= Group(name)


@pytest.mark.parametrize(
    ("name", "subgroup", "cause"),
    [
        ("Z4 x Z4", "Z4", "more than one factor"),
        ("Z4 x Z4", "<1>", "is a pair"),
        ("Z4 x Z4", "<2> x <2> x <2>", "3 factors"),
        ("U(20)", "<2>", "shares a factor"),
        ("Z12", "4Z", "subgroup of the integers"),
        ("Z12", "2Z12", "names a group"),
    ],
)
def test_a_doubtful_subgroup_is_refused_with_its_cause(name, subgroup, cause):
    with pytest.raises(PermcalcError, match=cause):
        Group(name).subgroup(subgroup)


@pytest.mark.parametrize(
    ("name", "text"),
    [("Z12", "-(" * 98 + "1" + ")" * 98), ("Rubik", "[R: R: " * 98 + "U" + "]" * 98), ("Rubik", "R: " * 999 + "U")],
    ids=["brackets", "both", "colons"],
)
def test_deep_nesting_is_refused(name, text):
    with pytest.raises(PermcalcError, match="nest deeper"):
        Group(name).element(text)
