"""The working for homomorphisms."""

from __future__ import annotations

import math
from collections.abc import Iterator

from permcalc.asking.meaning.values import Element, GroupValue, Listing, MapValue, Subset, Truth, Value, Word
from permcalc.teaching.working.groups.table import LINES, explains


def _images(f: MapValue, of: GroupValue) -> Iterator[str]:
    for x in of.members if of.order <= LINES else of.generators:
        yield f"{f}({f.source.names.write(x)}) = {f.target.names.write(f.homomorphism(x))}"


@explains()
def map_(value: MapValue, source: GroupValue, target: GroupValue) -> Iterator[str]:
    if value.failure:
        return
    if value.is_formula:
        yield "It is a homomorphism: f(x g) = f(x) f(g) was checked for every member x and every generator g."
    elif len(value.pairs) == 1:
        x, y = value.pairs[0]
        yield (
            f"It is a homomorphism: {source.names.write(x)} generates {source} and has order {x.order()}, "
            f"and the order of {target.names.write(y)} is {y.order()}, which divides that."
        )
    else:
        yield "It is a homomorphism: a search found that the images keep every relation among these generators."
        for x, y in value.pairs:
            yield f"|{target.names.write(y)}| = {y.order()} divides |{source.names.write(x)}| = {x.order()}"


@explains()
def map_property(value: Truth, f: MapValue, asked: Word) -> Iterator[str]:
    yield value.why or "No relation is broken."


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
    else:
        yield f"A search tried images for the generators of {source}, and kept those that break no relation.{ending}"
        if source.order <= LINES:
            yield f"the relations: {source.group.presentation()}"
