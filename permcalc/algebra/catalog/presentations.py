"""The group of a presentation, on as few points as a short search finds. Words are as in `enumeration`."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations

from permcalc import limits
from permcalc.algebra.abelian.normal_forms import hermite
from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.catalog.enumeration import enumerate_cosets
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.packed import cycle_lengths, inverse
from permcalc.algebra.permutation import from_places
from permcalc.algebra.primes import factorise
from permcalc.errors import PermcalcError

_RANDOM_SUBGROUPS = 150
_STEPS_FOR_A_SUBGROUP = 60_000  # One of few cosets nearly always closes sooner.
_INVERSE = bytes(letter ^ 1 for letter in range(256))
Action = list[list[int]]  # each generator's images
Cosets = Callable[..., Action | None]  # those of the subgroup that some words generate, if they close soon


def inverse_word(word: bytes) -> bytes:
    return word[::-1].translate(_INVERSE)


def reduced(word: bytes) -> bytes:
    """Cancel each letter against its inverse, round the ends too, as a relator allows."""
    kept = bytearray()
    for letter in word:
        if kept and kept[-1] == letter ^ 1:
            kept.pop()
        else:
            kept.append(letter)
    ends = 0
    while 2 * ends + 1 < len(kept) and kept[ends] == kept[-1 - ends] ^ 1:
        ends += 1
    return bytes(kept[ends : len(kept) - ends])


def presented(generators: int, relators: Sequence[bytes], name: str | None = None) -> Construction:
    """The relators hold where products go right to left."""
    relators = list(dict.fromkeys(map(reduced, relators)))
    totals = ([word.count(2 * at) - word.count(2 * at + 1) for at in range(generators)] for word in relators)
    if len(hermite(totals)) < generators:
        message = "This group is infinite: even if its generators are made to commute, the relations leave it so."
        raise PermcalcError(
            "infinite_group", message, hint="A presentation must give a finite group. Is a relation missing?"
        )
    cosets = cache(lambda *subgroup: enumerate_cosets(generators, relators, subgroup, _STEPS_FOR_A_SUBGROUP))
    action, order = _on_a_cyclic_subgroup(relators, cosets) or _regular(generators, relators)
    if len(action[0]) > limits.GROUP_POINTS:
        action = _smaller_action(generators, cosets, order)
    # Words act on cosets from left to right, so the inverses satisfy them from right to left.
    inverses = tuple(from_places(inverse(bytes(images))) for images in action)
    return Construction(name, inverses, len(action[0]), proven_order=order)


def _on_a_cyclic_subgroup(relators: Sequence[bytes], cosets: Cosets) -> tuple[Action, int] | None:
    """Where a relator is wⁿ, try the cosets of ⟨w⟩, which are n times fewer than the members.

    If w has order n on them, then ⟨w⟩ has just n members, and none but the identity fixes every coset.
    """
    roots = ((word[: (word * 2).index(word, 1)], len(word)) for word in relators if word)
    powers = sorted(((length // len(root), root) for root, length in roots if length > len(root)), key=lambda x: -x[0])
    for exponent, root in powers[:2]:
        if (action := cosets(root)) is None:
            return None
        images = list(range(len(action[0])))
        for letter in root:
            moved = action[letter // 2]
            moved = sorted(range(len(moved)), key=moved.__getitem__) if letter % 2 else moved
            images = [moved[each] for each in images]
        if math.lcm(*cycle_lengths(images)) == exponent:
            return action, len(images) * exponent
    return None


def _regular(generators: int, relators: Sequence[bytes]) -> tuple[Action, int]:
    action = enumerate_cosets(generators, relators, (), limits.COSET_STEPS)
    if action is None:
        message = (
            f"This group may be infinite, or is too large: its cosets did not close within the limit of "
            f"{limits.COSET_STEPS:,} steps."
        )
        raise PermcalcError("limit_exceeded", message, hint="Is a relation missing?")
    return action, len(action[0])


def _smaller_action(generators: int, cosets: Cosets, order: int) -> Action:
    """Set actions on the cosets of large subgroups side by side, until they tell all the elements apart."""
    found: list[Action] = []
    for subgroup in _subgroups(generators, order):
        action = cosets(*subgroup)
        if action and 1 < len(action[0]) <= limits.GROUP_POINTS and action not in found:
            found.append(action)
            if faithful := _side_by_side([action, *sorted(found[:-1], key=lambda each: len(each[0]))], order):
                return faithful
    message = (
        f"This group has order {order:,}. No more can be said, because no way was found to write it on up to "
        f"the limit of {limits.GROUP_POINTS} points."
    )
    raise PermcalcError("limit_exceeded", message)


def _side_by_side(actions: list[Action], order: int) -> Action | None:
    joined: Action = [[] for _ in actions[0]]
    reached = 1
    for action in actions:
        offset = len(joined[0])
        if offset + len(action[0]) <= limits.GROUP_POINTS:
            longer = [[*old, *(offset + place for place in new)] for old, new in zip(joined, action, strict=True)]
            if (size := Chain(len(longer[0]), map(bytes, longer)).order()) > reached:
                joined, reached = longer, size
        if reached == order:
            return joined
    return None


def _subgroups(generators: int, order: int) -> Iterator[list[bytes]]:
    letters = [bytes([2 * at]) for at in range(generators)]
    yield from map(list, combinations(letters, generators - 1))
    powers = [p**k for p, most in factorise(order).items() for k in range(most, 0, -1) if p**k <= limits.GROUP_POINTS]
    for letter in letters:
        for power in powers:
            yield [each * power if each == letter else each for each in letters]
    draw = random.Random(152).random
    for attempt in range(_RANDOM_SUBGROUPS):
        lengths = [1 + int(draw() * (2 + attempt // 12)) for _ in range(1 + attempt % 3)]
        words = [bytes(int(draw() * 2 * generators) for _ in range(length)) for length in lengths]
        yield [word * (powers[int(draw() * len(powers))] if powers and draw() < 0.3 else 1) for word in words]
