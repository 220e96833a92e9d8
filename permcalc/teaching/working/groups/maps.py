"""The working for homomorphisms."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from itertools import starmap

from permcalc import limits
from permcalc.algebra.abelian.formulas import name as cyclic_product
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.group import Group
from permcalc.algebra.naming import Notation
from permcalc.algebra.structure.relators import relators
from permcalc.asking.meaning.values import Element, GroupValue, Listing, MapValue, Subset, Truth, Value, Word
from permcalc.notation.elements.residues import Residues
from permcalc.teaching.working.groups.table import BY_HAND, LINES, explains, multiplied, raised

_MULTIPLE = re.compile(r" ?(-?) ?([0-9]{0,9}) ?\*? ?[^\W\d](?: ?\(?mod [0-9]+\)?)? ?")
_POWER = re.compile(r" ?[^\W\d]\^\{?(-?[0-9]{1,9})\}? ?")


def _images(f: MapValue, of: GroupValue) -> Iterator[str]:
    for x in of.members if of.order <= LINES else of.generators:
        yield f"{f}({f.source.names.write(x)}) = {f.target.names.write(f.homomorphism(x))}"


@explains()
def map_(value: MapValue, source: GroupValue, target: GroupValue) -> Iterator[str]:
    if value.failure:
        return
    if value.rule:
        yield _by_formula(value, source.names, target.names)
    elif source.order is INFINITE:
        yield "It is a homomorphism: the images commute, and keep any relations among the generators."
    elif len(value.pairs) == 1:
        x, y = value.pairs[0]
        yield (
            f"It is a homomorphism: {source.names.write(x)} generates {source} and has order {x.order()}, "
            f"and the order of {target.names.write(y)} is {y.order()}, which divides that."
        )
    elif source.order <= BY_HAND:
        yield "It is a homomorphism, since the images satisfy relations that define the group."
        yield from _relations_kept(value)
    else:
        yield "It is a homomorphism: a search found that the images keep every relation among these generators."


def _relations_kept(f: MapValue) -> Iterator[str]:
    generators = list(f.source.group.presentation_generators().values())
    for word in relators(f.source.group._packed, generators, f.source.names.compose):
        factors = [generators[letter // 2] ** (-1) ** letter for letter in word]
        sides = ((f.source.names, factors), (f.target.names, list(map(f.homomorphism, factors))))
        is_a_power = len(set(word)) == 1
        yield ", and ".join(raised(x, y[0], len(y)) if is_a_power else multiplied(x, *y) for x, y in sides)


def _by_formula(value: MapValue, source: Notation, target: Notation) -> str:
    f = value.label if value.formula else "f"
    plus, their_plus = (" + " if each.is_additive else " " for each in (source, target))
    left, right = f"{f}(x{plus}y)", f"{f}(x){their_plus}{f}(y)"
    multiple, power = _MULTIPLE.fullmatch(value.rule), _POWER.fullmatch(value.rule)
    if multiple and isinstance(source, Residues) and isinstance(target, Residues) and plus == their_plus == " + ":
        m, n, k = source.whole.n, target.whole.n, int(multiple[1] + (multiple[2] or "1"))
        times = {1: "", -1: "-"}.get(k, str(k))
        if k * m % n == 0:
            steps = dict.fromkeys([left, f"{times}(x + y)" if times else "x + y", f"{times}x + {times}y", right])
            return (
                f"It is well defined, since adding {m} to x changes {times}x by {k * m}, which is 0 mod {n}. "
                f"It is a homomorphism, since {' = '.join(steps).replace('+ -', '- ')}."
            )
    if power and source.is_of_the_same_group(target) and not source.is_additive and value.source.group.is_abelian():
        k = int(power[1])
        return f"It is a homomorphism: {value.source} is abelian, so {left} = (x y)^{k} = x^{k} y^{k} = {right}."
    if value.source.order > limits.LISTING_ITEMS:
        return f"It is a homomorphism: the formula is linear and respects each modulus, so {left} = {right}."
    return f"It is a homomorphism: {left} = {right} was checked for every member x and every generator y."


@explains()
def map_property(value: Truth, f: MapValue, asked: Word) -> Iterator[str]:
    yield value.why or "That is shown above."


@explains()
def apply(value: Element, f: MapValue, x: Element) -> Iterator[str]:
    source, target = f.source.names, f.target.names
    if len(f.pairs) == 1 and f.source.group.is_small():
        g, image = f.pairs[0]
        k = next(k for k in range(g.order()) if g**k == x.member)
        ours, theirs = (
            f"{k} · {names.write(y)}" if names.is_additive else f"({names.write(y)})^{k}"
            for names, y in ((source, g), (target, image))
        )
        yield f"{x.text} is {ours}, so its image is {theirs}."
    else:
        yield f"Write {x.text} as a product of the generators, and multiply their images in the same way."


@explains()
def image_of_subgroup(value: GroupValue, f: MapValue, of: GroupValue) -> Iterator[str]:
    yield "The images of its generators generate its image."
    if all(each in f.source.group for each in of.group.generators):
        yield from _images(f, of)


@explains()
def image_of_set(value: Subset, f: MapValue, of: Subset) -> Iterator[str]:
    yield "Take the image of each member."


@explains()
def kernel(value: GroupValue, f: MapValue) -> Iterator[str]:
    size = f.source.order // value.order
    yield (
        f"Keep the members that go to the identity. The image has order {size}, "
        f"so there are {f.source.order} / {size} = {value.order}."
    )
    yield from _images(f, f.source if f.source.order <= LINES else value)


@explains()
def image(value: GroupValue, f: MapValue) -> Iterator[str]:
    listed = ", ".join(f.target.names.write(y) for _, y in f.pairs)
    yield f"The images of the generators generate it: <{listed}>, of order {value.order}."


@explains("preimage_of_subgroup")
def preimage(value: Value, f: MapValue, of: Value) -> Iterator[str]:
    size = f.homomorphism.kernel().order()
    yield (
        f"The members that share one image form a coset of the kernel, which has order {size}. "
        "A search found one for each."
    )


@explains()
def homomorphisms(value: Listing, source: GroupValue, target: GroupValue, *words: Word) -> Iterator[str]:
    ending = " Then keep those that fit." if not value.label.startswith(f"homomorphisms from {source} to") else ""
    if source.group.is_cyclic():
        yield (
            f"A generator's image settles the map. It can be any member of {target} whose order divides "
            f"{source.order}.{ending}"
        )
        if target.group.is_cyclic():
            yield f"there are gcd({source.order}, {target.order}) = {math.gcd(source.order, target.order)} such members"
        if " onto " in value.label:
            yield f"the map is onto just where that image generates {target}"
    elif (
        not value.count
        and " onto " in value.label
        and not words[0].word.startswith("inj")
        and source.group.is_abelian()
        and target.group.is_abelian()
    ):
        ours, theirs = (cyclic_product(each.group.invariant_factors() or [1]) for each in (source, target))
        yield (
            f"{source} is {ours}, and {target} is {theirs}. A map onto it needs each of its invariant factors, "
            "from the largest down, to divide the one in the same place in the source."
        )
    elif source.order > BY_HAND:
        yield f"A search tried images for the generators of {source}, and kept those that break no relation.{ending}"
    elif target.group.is_abelian():
        yield from _into_abelian(source, target, ending)
        if ending:
            yield f"of these, {value.count} fit"
    else:
        yield from _by_kernels(value, source, target, ending)


def _into_abelian(source: GroupValue, target: GroupValue, ending: str) -> Iterator[str]:
    derived = GroupValue(source.group.derived_subgroup())
    ours = (source.group.quotient(derived.group) if derived.order > 1 else source.group).invariant_factors() or [1]
    theirs = target.group.invariant_factors() or [1]
    first, second = (cyclic_product(each) for each in (ours, theirs))
    start = (
        f"{target} is abelian, so the commutator subgroup {derived.by_generators} goes to the identity. "
        f"So a map is one from the quotient by that, which is {first}."
        if derived.order > 1
        else f"{source} is {first}."
    )
    yield (
        f"{start} {target} is {second}. A map is a free choice for each pair of cyclic factors, "
        f"and Cm has gcd(m, n) maps to Cn.{ending}"
    )
    pairs = [(m, n) for m in ours for n in theirs]
    yield f"the maps number {' · '.join(f'gcd({m}, {n})' for m, n in pairs)} = {math.prod(starmap(math.gcd, pairs))}"


def _by_kernels(value: Listing, source: GroupValue, target: GroupValue, ending: str) -> Iterator[str]:
    """Sort the maps by their kernels. Those that share an image too differ by its automorphisms."""
    yield (
        f"A map is settled by its kernel N, which is normal, and an isomorphism from the quotient by N to a subgroup "
        f"of {target}. So for each N, multiply the number of such subgroups by the number of automorphisms of one."
        f"{ending}"
    )
    if value.count > BY_HAND:
        return
    images: dict[Group, list[Group]] = {}
    for each in value.values:
        if isinstance(each, MapValue):
            images.setdefault(each.homomorphism.kernel(), []).append(each.homomorphism.image())
    for kernel, found in images.items():
        copies = len(set(found))
        yield (
            f"kernel {GroupValue(kernel).by_generators}, with a quotient of order {found[0].order()}: "
            f"{copies} · {len(found) // copies} = {len(found)}"
        )
    for kernel in () if ending else (each for each in source.group.normal_subgroups() if each not in images):
        size = source.order // kernel.order()
        why = f"{size} does not divide {target.order}" if target.order % size else f"{target} has no subgroup like it"
        yield f"kernel {GroupValue(kernel).by_generators} gives none: its quotient has order {size}, and {why}"
