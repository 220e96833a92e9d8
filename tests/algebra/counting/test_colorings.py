import math
import random
from itertools import product

import pytest

from permcalc import Group, PermcalcError
from tests.support.samples import random_permutation

# From the OEIS, as public programs quote it, each from n = 1:
# graphs, binary necklaces and bracelets, and a cube's faces in n colours.
A000088 = [1, 2, 4, 11, 34, 156, 1044, 12346, 274668, 12005168, 1018997864, 165091172592]
A000031 = [2, 3, 4, 6, 8, 14, 20, 36, 60, 108, 188, 352, 632, 1182]
A000029 = [2, 3, 4, 6, 8, 13, 18, 30, 46, 78, 126, 224, 380, 687]
A047780 = [1, 10, 57, 240, 800, 2226, 5390, 11712, 23355, 43450]


def test_published_sequences():
    assert [Group(f"S{n}").count_colorings(2, "pairs") for n in range(1, 13)] == A000088
    assert [Group(f"necklace {n}").count_colorings(2) for n in range(1, 15)] == A000031
    assert [Group(f"bracelet {n}").count_colorings(2) for n in range(1, 15)] == A000029
    assert [Group("cube").count_colorings(n, "faces") for n in range(1, 11)] == A047780


def orbits_by_brute_force(action, colors):
    images = [each.one_line(action.degree) for each in action.image()]
    every = product(range(colors), repeat=action.degree)
    return {min(tuple(coloring[at - 1] for at in each) for each in images) for coloring in every}


def small_actions():
    rng = random.Random(15)
    for on, n in [
        ("points", 6),
        ("pairs", 4),
        ("ordered pairs", 3),
        ("3-subsets", 5),
        ("subsets", 3),
        ("conjugation", 3),
    ] * 4:
        yield Group([random_permutation(rng, n) for _ in range(rng.randint(1, 2))]), on, n, None
    for text, on in [
        ("D6", "diagonals"),
        ("D5", "edges"),
        ("C6", "edges"),
        ("D4", "3x3 board"),
        ("full cube", "faces"),
        ("A4", "pairs"),
    ]:
        yield Group(text), on, None, None
    yield Group("S4"), "cosets", None, "(1234)"


@pytest.mark.parametrize(("group", "on", "n", "subgroup"), list(small_actions()), ids=str)
def test_against_brute_force(group, on, n, subgroup):
    action = group.action(on, n, subgroup)
    colors = 3 if action.degree < 7 else 2
    orbits = orbits_by_brute_force(action, colors)
    found = group.colorings(colors, on, n, subgroup)
    assert found.count == len(orbits)
    assert found.representatives() in (None, sorted(orbits))
    for counts in {tuple(map(each.count, range(colors))) for each in orbits}:
        expected = sum(tuple(map(each.count, range(colors))) == counts for each in orbits)
        assert group.count_colorings(counts, on, n, subgroup) == expected
    assert set(action.kernel()) == {each for each in group if len(action.fixed(each)) == action.degree}
    for first, *_ in action.orbits():
        assert set(action.stabilizer(first)) == {each for each in group if first in action.fixed(each)}


def test_a_cubes_rows_are_described_in_words():
    rows = {kind.description: fixed for kind, fixed in Group("cube").colorings(3, "faces").rows}
    assert rows == {
        "the identity": 729,
        "6 quarter turns about a face axis": 27,
        "3 half turns about a face axis": 81,
        "8 third turns about a vertex axis": 9,
        "6 half turns about an edge axis": 27,
    }


@pytest.mark.parametrize("n", [257, 300])
def test_necklaces_and_bracelets_of_more_than_256_beads(client, n):
    necklaces = sum(2 ** math.gcd(step, n) for step in range(n)) // n
    # The mean number that a reflection fixes, as in the formula of A000029.
    symmetric = 2 ** ((n + 1) // 2) if n % 2 else 3 * 2 ** (n // 2 - 1)
    lowered = str(n).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
    spellings = {
        necklaces: [f"C{n}", f"necklace {n}", f"C{lowered}", f"Z/{n}Z", f"G = Z_{{{n}}}"],
        (necklaces + symmetric) // 2: [f"D{n}", f"bracelet {n}", f"D{lowered}"],
    }
    for count, names in spellings.items():
        for name in names:
            assert Group(name).count_colorings(2) == count
        assert client.answer("group/colorings", generators=names[2], colors=2)["count"] == str(count)
    assert (Group(f"necklace {n}").order(), len(Group(f"bracelet {n}"))) == (n, 2 * n)


def test_a_necklace_with_too_many_points_says_so_for_anything_else(client):
    with pytest.raises(PermcalcError, match="limit of 256 points"):
        Group("necklace 257").subgroups()
    assert client.refusal("group", generators="necklace 257")["field"] == "generators"


def test_subgroups_of_a_large_polygons_group():
    square = Group("C300").sylow(2)
    assert (square.action().orbits(), square.count_colorings(2)) == ([[1, 2, 3, 4]], 6)
    with pytest.raises(PermcalcError, match="Past 256 corners"):
        square.count_colorings(2, n=300)
    assert Group("D300").subgroup("r^7").count_colorings(2) == Group("necklace 300").count_colorings(2)
    assert Group("D300").subgroup("r s", "s").count_colorings(2) == Group("bracelet 300").count_colorings(2)


def test_a_count_past_pythons_limit_on_digits(client):
    count = client.answer("group/colorings", generators="C4", on="80x80 board", colors=10)["count"]
    assert (len(count), count[:3]) == (6400, "250")
    assert client.get("/count", shape="turned board", size=80, colors=10).status_code == 200


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([2, 2], "points"), "add up to 4"),
        ((2, "faces"), "has no faces"),
        ((2, "subsets", 20), "limit"),
        ((0,), "from 1"),
    ],
)
def test_refusals(arguments, words):
    with pytest.raises(PermcalcError, match=words):
        Group("S5").count_colorings(*arguments)


def test_graphs_by_their_number_of_edges_add_up():
    assert sum(Group("S7").count_colorings([edges, 21 - edges], "pairs") for edges in range(22)) == A000088[6]


def test_the_inventory_counts_the_colourings_with_each_number_of_beads():
    # A cube's faces in two colours and a square's corners in two, as in Keller and Trotter's chapter on Pólya.
    faces = Group("cube").colorings(2, "faces")
    assert faces.inventory() == "a^6 + a^5 b + 2 a^4 b^2 + 2 a^3 b^3 + 2 a^2 b^4 + a b^5 + b^6"
    assert faces.cycle_index() == "(x1^6 + 3 x1^2 x2^2 + 6 x1^2 x4 + 6 x2^3 + 8 x3^2)/24"
    assert faces.polynomial() == "(k^6 + 3 k^4 + 12 k^3 + 8 k^2)/24"
    assert Group("D4").colorings(2).inventory() == "a^4 + a^3 b + 2 a^2 b^2 + a b^3 + b^4"


@pytest.mark.parametrize(
    ("group", "on", "rows"),
    [
        ("D5", "points", {"4 turns of order 5": 2, "5 reflections in an axis through a vertex and an edge": 8}),
        (
            "D4",
            "points",
            {
                "1 half turn": 4,
                "2 quarter turns": 2,
                "2 reflections in an axis through two vertices": 8,
                "2 reflections in an axis through two edges": 4,
            },
        ),
        (
            "full tetrahedron",
            "points",
            {
                "8 third turns about a vertex–face axis": 4,
                "3 half turns about an edge axis": 4,
                "6 reflections in a plane through 2 vertices": 8,
                "6 rotary reflections of order 4": 2,
            },
        ),
        ("S3", "pairs", {"3 elements of cycle type 2": 4, "2 elements of cycle type 3": 2}),
    ],
)
def test_each_row_of_burnsides_table_names_its_elements(group, on, rows):
    found = Group(group).colorings(2, on)
    assert {kind.description: fixed for kind, fixed in found.rows} == {"the identity": 2**found.degree, **rows}
