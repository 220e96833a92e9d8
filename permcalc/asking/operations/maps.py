"""Homomorphisms: one that is given, what it does, and all those between two groups."""

from __future__ import annotations

from dataclasses import replace

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.homomorphism import Homomorphism, checked
from permcalc.algebra.permutation import Permutation
from permcalc.asking.meaning.inclusion import inside, member_of, members_of, subgroup
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.values import Element, GroupValue, Listing, MapValue, Subset, Truth, Word, subset
from permcalc.asking.operations.products import coset
from permcalc.asking.operations.table import operation, wrong_kinds
from permcalc.errors import PermcalcError

Pairs = list[tuple[Permutation, Permutation]]


def given_map(source: GroupValue, target: GroupValue, pairs: Pairs) -> MapValue:
    """A map that breaks a relation is still a value, since a question may ask whether it does."""
    try:
        checked(source.group, target.group, pairs)
    except PermcalcError as error:
        if error.code != "not_a_homomorphism":
            raise
        return MapValue(source, target, pairs, error.message)
    return MapValue(source, target, pairs)


@operation("checked", "")
def the_map(scope: Scope, f: MapValue) -> MapValue:
    _ = f.homomorphism
    return f


@operation("apply", "{0}({1})")
def apply(scope: Scope, f: MapValue, x: Element) -> Element:
    return Element(f.homomorphism(member_of(f.source, x)), f.target.names, parent=f.target)


@operation("apply", "{0}({1})")
def image_of_subgroup(scope: Scope, f: MapValue, of: GroupValue) -> GroupValue:
    return subgroup(f.target, list(map(f.homomorphism, inside(f.source, of, scope.work).group.generators)))


@operation("apply", "{0}({1})")
def image_of_set(scope: Scope, f: MapValue, of: Subset) -> Subset:
    images = (f.homomorphism(member_of(f.source, Element(each, of.names))) for each in members_of(scope, of))
    return replace(subset(images, f.target.names), parent=f.target)


@operation("kernel", "ker {0}")
def kernel(scope: Scope, f: MapValue) -> GroupValue:
    return subgroup(f.source, f.homomorphism.kernel())


@operation("image", "im {0}")
def image(scope: Scope, f: MapValue) -> GroupValue:
    return subgroup(f.target, f.homomorphism.image())


@operation("preimage", "{0}^-1({1})")
def preimage(scope: Scope, f: MapValue, of: Element | Subset) -> Subset:
    hom, names = f.homomorphism, f.source.names
    targets = [member_of(f.target, Element(each, of.names)) for each in members_of(scope, of)]
    reached, inner = hom.image(), kernel(scope, f)
    cosets = [coset(scope, hom.preimage(each), inner, "left", names) for each in targets if each in reached]
    if cosets and len(cosets[0].members) < cosets[0].count:
        # The kernel's cosets may make up one coset of a larger subgroup.
        first, *others = (hom.preimage(each) for each in targets if each in reached)
        larger = subgroup(f.source, [*inner.group.generators, *(first.inverse() * each for each in others)])
        if not others or (names.is_additive and larger.group.index(inner.group) == len(cosets)):
            return replace(coset(scope, first, larger if others else inner, "left", names), parent=f.source)
    found = subset((each for part in cosets for each in part.members), names)
    return replace(found, count=sum(each.count for each in cosets), parent=f.source)


@operation("preimage", "{0}^-1({1})")
def preimage_of_subgroup(scope: Scope, f: MapValue, of: GroupValue) -> GroupValue:
    hom = f.homomorphism
    reached = hom.image() & inside(f.target, of, scope.work).group
    return subgroup(f.source, [*hom.kernel().generators, *map(hom.preimage, reached.generators)])


@operation("map_property", "")
def map_property(scope: Scope, f: MapValue, asked: Word) -> Truth:
    word = asked.word.replace("_", "-")
    label = f"{f} is {'a ' if word == 'homomorphism' else 'an ' if word.endswith('morphism') else ''}{word}"
    # A table of all the images may be a function and yet no homomorphism.
    if word.startswith("well") and (f.rule or (f.failure and len(dict(f.pairs)) == f.source.order)):
        raise PermcalcError("not_notation", "For a formula or a whole table, ask whether it is a homomorphism.")
    if f.failure and word.endswith(("morphism", "defined")):
        return Truth(False, f.failure, label=label)
    if word == "homomorphism" or word.startswith("well"):
        return Truth(True, label=label)
    hom = f.homomorphism
    if word == "automorphism" and f.source.group != f.target.group:
        return Truth(False, f"It goes from {f.source} to another group.", label=label)
    reasons = [
        f"Its kernel has order {hom.kernel().order()}.",
        f"Its image has {hom.image().order()} of the {f.target.order} members of {f.target}.",
    ]
    if f.target.order is INFINITE:
        reasons[1] = f"Its image has index {f.target.group.index(hom.image())} in {f.target}."
    if word == "onto":
        return Truth(_is_onto(hom), reasons[1], label=label)
    if word.endswith("morphism") or word == "bijective":
        return Truth(_is_one_to_one(hom) and _is_onto(hom), " ".join(reasons), label=label)
    if word == "trivial":
        return Truth(hom.image().order() == 1, reasons[1], label=label)
    if word != "injective":
        raise wrong_kinds("map_property", [f], f"something that can be {word}")
    return Truth(_is_one_to_one(hom), f"{reasons[0]} A homomorphism is one-to-one just where that is 1.", label=label)


def _is_onto(f: Homomorphism) -> bool:
    return bool(f.target <= f.image())


def _is_one_to_one(f: Homomorphism) -> bool:
    return bool(f.kernel().order() == 1)


@operation("homomorphisms", "")
def homomorphisms(
    scope: Scope, source: GroupValue, target: GroupValue, adjective: Word, noun: Word, to: Word
) -> Listing:
    word, are_isomorphisms = adjective.word.lower(), noun.word.lower() == "isomorphism"
    are_onto = are_isomorphisms or "onto" in (word, to.word)
    are_one_to_one = are_isomorphisms or word == "injective"
    count = source.group.count_homomorphisms(target.group)
    is_narrowed = are_onto or are_one_to_one
    # Telling which are onto takes a group for each, which costs about as much as going through 25 members.
    if is_narrowed and count is INFINITE:
        raise PermcalcError("infinite_group", "The homomorphisms are infinitely many, so they cannot be gone through.")
    scope.work.spend(count * 25 if is_narrowed else min(count, limits.LISTING_ITEMS))
    found: list[Homomorphism] = []
    if is_narrowed or count <= limits.LISTING_ITEMS or (source.group.is_small() and target.group.is_small()):
        found = source.group.homomorphisms(target.group, None if is_narrowed else limits.LISTING_ITEMS + 1)
    if word == "nontrivial" and count is not INFINITE:
        found, count = found[1:], count - 1
    if is_narrowed:
        found = [f for f in found if (not are_onto or _is_onto(f)) and (not are_one_to_one or _is_one_to_one(f))]
        count = len(found)
    if count <= limits.LISTING_ITEMS:
        found.sort(key=lambda f: [target.names.rank(y) for _, y in f.pairs])
    kind = f"{word} isomorphisms" if are_isomorphisms else f"{word if word != 'onto' else ''} homomorphisms"
    label = f"{kind.lstrip()} from {source} {'onto' if are_onto and not are_isomorphisms else 'to'} {target}"
    return Listing([MapValue(source, target, f.pairs) for f in found], count, label=label)
