import random
import re

from permcalc import Group, Permutation
from tests.support.gap import LIBRARIES, in_gap
from tests.support.samples import from_images, keeping_blocks, keeping_orbits, random_permutation

FACTS = """
facts := function(generators, x, point, members)
    local g, h, small;
    g := Group(generators, ());  h := Group(members, ());  small := Size(g) <= 2000;
    return [Size(g), Set(Orbits(g, MovedPoints(g)), o -> Concatenation([0], Set(o))), IsTransitive(g, MovedPoints(g)),
        IsPrimitive(g, MovedPoints(g)), IsAbelian(g), IsCyclic(g), IsSolvableGroup(g), Size(DerivedSubgroup(g)),
        x in g, Size(Stabilizer(g, point)), Index(g, h), IsNormal(g, h), not IsAbelian(g) and IsDihedralGroup(g),
        List(Filtered([g], k -> small), k -> [Size(Centre(k)), Length(OrbitsDomain(k, Elements(k)))])];
end;;
"""


def our_facts(generators, x, point, members):
    group, subgroup = Group(generators), Group(members)
    small = [group] if group.order() <= 2000 else []
    stabilizer = group.stabilizer(point)
    assert all(each(point) == point and each in group for each in stabilizer.generators)
    if witness := group.normality_witness(subgroup):
        assert witness[0] in subgroup
        assert witness[1] in group
        assert witness[0].conjugate(witness[1]) not in subgroup
    name = group.name() or ""
    return [
        group.order(),
        [[0, *orbit] for orbit in group.orbits()],  # the 0 keeps GAP from printing a range
        group.is_transitive(),
        group.is_primitive(),
        group.is_abelian(),
        group.is_cyclic(),
        group.is_solvable(),
        group.derived_subgroup().order(),
        x in group,
        stabilizer.order(),
        group.index(subgroup),
        group.has_normal(subgroup),
        bool(re.fullmatch("S3|D[0-9]+", name)),
        [[each.centre().order(), len(each.conjugacy_classes())] for each in small],
    ]


def assert_agreement(gap, groups):
    rng = random.Random(6)
    questions = []
    for generators in groups:
        degree = max(max(each.moved(), default=2) for each in generators)
        words = [rng.choice(generators) * rng.choice(generators) ** rng.randint(0, 3) for _ in range(3)]
        x = rng.choice([words[2], words[2] * Permutation("(12)"), random_permutation(rng, degree)])
        questions.append((generators, x, rng.randint(1, degree + 1), words[: rng.randint(1, 2)]))

    def listed(values):
        return f"[{', '.join(map(in_gap, values))}]"

    calls = (
        f"facts({listed(group)}, {in_gap(x)}, {point}, {listed(members)})" for group, x, point, members in questions
    )
    for question, expected in zip(questions, gap(calls, FACTS), strict=True):
        assert our_facts(*question) == expected, question


def test_seeded_groups(gap, full):
    rng = random.Random(7)
    groups = []
    for _ in range(120 if full else 40):
        degree, size, count = rng.randint(2, 16), rng.randint(2, 5), rng.randint(2, 5)
        sizes = [rng.randint(2, 7) for _ in range(rng.randint(2, 4))]
        for make in (random_permutation, keeping_blocks, keeping_orbits):
            arguments = {random_permutation: [degree], keeping_blocks: [size, count], keeping_orbits: [sizes]}[make]
            groups.append([make(rng, *arguments) ** rng.randint(1, 3) for _ in range(rng.randint(1, 3))])
    assert_agreement(gap, groups)


def test_groups_with_deep_chains(gap):
    rng = random.Random(10)
    groups = [[keeping_blocks(rng, *shape) for _ in range(2)] for shape in [(26, 2), (3, 26), (2, 50), (8, 8)]]
    groups += [[keeping_orbits(rng, [20, 21, 15]) ** power for _ in range(2)] for power in (1, 2)]
    # Two orbits moved alike: far below the upper bound, so every Schreier generator is checked.
    twice = [random_permutation(rng, 52) for _ in range(2)]
    groups.append([each * Permutation({x + 52: y + 52 for x, y in each.items()}) for each in twice])
    assert all(Group(each)._packed.chain.is_deep for each in groups)
    assert_agreement(gap, groups)


def library(gap, groups):
    """Return the generators of a GAP list of groups."""
    images = "List(GeneratorsOfGroup(g), x -> Concatenation([0], ListPerm(x)))"
    (found,) = gap([f"List({groups}, g -> {images})"], LIBRARIES)
    return [[from_images(each, first=0) for each in generators] for generators in found]


def test_transitive_groups(gap, full):
    assert_agreement(gap, library(gap, f"AllTransitiveGroups(NrMovedPoints, [2 .. {10 if full else 8}])"))


def test_primitive_groups(gap, full):
    degrees = [11, 12, 13, 14, 16, 17, 22, 23, 24, 28, 33, 100] if full else [11, 12, 16, 24]
    assert_agreement(gap, library(gap, f"AllPrimitiveGroups(NrMovedPoints, {degrees}, Size, [1 .. 10^9])"))


def test_every_group_up_to_order_15_has_its_name(gap):
    groups = library(gap, "List(AllSmallGroups([2 .. 15]), g -> Image(RegularActionHomomorphism(g)))")
    # In the order of GAP's small groups library.
    names = (
        "C2, C3, C4, C2 × C2, C5, S3, C6, C7, C8, C2 × C4, D4, Q8, C2 × C2 × C2, C9, C3 × C3, D5, C10, C11, "
        "Dic3, C12, A4, D6, C2 × C6, C13, D7, C14, C15"
    )
    assert [Group(generators).name() for generators in groups] == names.split(", ")


def test_small_groups(gap):
    groups = library(gap, "List(AllSmallGroups([16, 24, 32, 60]), g -> Image(IsomorphismPermGroup(g)))")
    assert_agreement(gap, groups)
