"""Searches in large groups, beside GAP. Each round starts from new objects that know only their order."""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import geometric_mean, median

from benchmarks.measuring import Rows, duration, require, timed, timed_in_gap, verdict
from permcalc import Group, Permutation
from permcalc.algebra.primes import factorise
from tests.support.gap import LIBRARIES, in_gap
from tests.support.samples import random_permutation

ROUNDS, MEMBERS = 5, 40
GROUPS = {
    "M12": "M12",
    "M24": "M24",
    "Rubik": "Rubik",
    "S5 wr S4": "(1 2 3 4 5), (1 2), (1 6)(2 7)(3 8)(4 9)(5 10), "
    + "".join(f"({at} {at + 5} {at + 10} {at + 15})" for at in range(1, 6)),
    "PSL(2,101)": "PSL(2,101)",
}
Ask = Callable[[Group, Permutation], int]
# Each question: ours, GAP's, which members it takes, and the target.
QUESTIONS: dict[str, tuple[Ask, str, str | None, float]] = {
    "centraliser": (lambda g, x: g.centralizer(x).order(), "Size(Centralizer(G, x))", "with powers", 0.5),
    "Sylow 2-subgroup": (lambda g, _: g.sylow(2).order(), "Size(SylowSubgroup(G, 2))", None, 1),
    "Sylow 3-subgroup": (lambda g, _: g.sylow(3).order(), "Size(SylowSubgroup(G, 3))", None, 1),
    "centre": (lambda g, _: g.centre().order(), "Size(Centre(G))", None, 0.8),
    "normaliser of a cyclic subgroup": (
        lambda g, x: g.normalizer(x).order(),
        "Size(Normalizer(G, Group(x)))",
        "random",
        2,
    ),
    "composition series": (lambda g, _: len(g.composition_series()), "Length(CompositionSeries(G))", None, 2),
}


def _members(rng: Random, generators: list[Permutation], kind: str | None) -> list[Permutation]:
    found, running = [], Permutation()
    while kind and len(found) < MEMBERS:
        for _ in range(200):
            running *= rng.choice(generators)
        if (order := running.order()) > 1:
            found.append(running)
            if kind == "with powers":
                found.append(running ** (order // rng.choice(list(factorise(order)))))
    return found or [Permutation()]


def _ask_all(ask: Ask, group: Group, members: list[Permutation]) -> list[int]:
    return [ask(group, each) for each in members]


def _compare(rng: Random, source: str, ask: Ask, theirs: str, kind: str | None) -> tuple[float, float]:
    ours, rounds = [], []
    for _ in range(ROUNDS):
        by = random_permutation(rng, len(Group(source).points()))
        generators = [each.conjugate(by) for each in Group(source).generators]
        group, members = Group(generators), _members(rng, generators, kind)
        group.order()
        ours.append(timed(partial(_ask_all, ask, group, members)))
        rounds.append(f"Inputs([{','.join(map(in_gap, generators))}], [{','.join(map(in_gap, members))}])")
    prelude = "Inputs := function(gens, xs) local G; G := Group(gens); Size(G); return List(xs, x -> [G, x]); end;;"
    gap = timed_in_gap(f"pair -> CallFuncList({{G, x}} -> {theirs}, pair)", rounds, LIBRARIES + prelude)
    require([found for _, found in ours] == [list(map(int, found)) for _, found in gap], f"{theirs} in {source}")
    return median(each[0] for each in ours) / len(members), median(each[0] for each in gap) / len(members)


def measure(rng: Random) -> Rows:
    yield ["permcalc / GAP", *GROUPS, "geometric mean of the ratios", "target"]
    for name, (ask, theirs, kind, target) in QUESTIONS.items():
        times = [_compare(rng, source, ask, theirs, kind) for source in GROUPS.values()]
        ratio = geometric_mean(ours / gap for ours, gap in times)
        cells = (f"{duration(ours)} / {duration(gap)}" for ours, gap in times)
        yield [name, *cells, f"{ratio:.2f}", f"≤ {target}, {verdict(ratio <= target)}"]


def classes(rng: Random) -> Rows:
    yield ["group", "classes", "permcalc", "GAP", "ratio"]
    ratios = []
    for name in ("M12", "M22", "M24", "PSL(2,101)", "S5 wr S4", "Pocket"):
        ours, gap = _compare(
            rng, name, lambda g, _: len(g.class_representatives()), "Length(ConjugacyClasses(G))", None
        )
        ratios.append(ours / gap)
        yield [name, str(len(Group(name).class_sizes())), duration(ours), duration(gap), f"{ratios[-1]:.2f}"]
    mean = geometric_mean(ratios)
    yield ["geometric mean", "", "", "", f"{mean:.2f} (≤ 0.5), {verdict(mean <= 0.5)}"]
