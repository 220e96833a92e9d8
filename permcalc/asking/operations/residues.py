"""A set of residues under multiplication. It may be a group whose identity is not 1, as {2, 4, 6, 8} is mod 10."""

from __future__ import annotations

import re
from itertools import product

from permcalc.asking.operations.table import operation
from permcalc.asking.scope import Scope
from permcalc.asking.values import Truth, Word
from permcalc.errors import PermcalcError


@operation("residue_group", "{0} is a group under multiplication mod {1}")
def residue_group(scope: Scope, members: Word, modulus: Word) -> Truth:
    if not (n := int(modulus.word)):
        raise PermcalcError("bad_parameter", "A modulus is at least 1.")
    held = sorted({int(each) % n for each in re.findall("-?[0-9]+", members.word)})
    scope.work.spend(len(held) ** 2)
    for x, y in product(held, repeat=2):
        if x * y % n not in held:
            return Truth(False, f"It holds {x} and {y}, but not {x} · {y} = {x * y % n}.")
    identity = next((e for e in held if all(e * x % n == x for x in held)), None)
    if identity is None:
        return Truth(False, "It is closed, but no member is an identity.")
    inverses = {x: next((y for y in held if x * y % n == identity), None) for x in held}
    if lacking := [x for x in held if inverses[x] is None]:
        return Truth(False, f"Its identity is {identity}, and {lacking[0]} has no inverse.")
    pairs = ", ".join(f"{x} · {y} = {identity}" for x, y in inverses.items() if y is not None and x <= y)
    return Truth(True, f"It holds every product of two members. Its identity is {identity}, with the inverses {pairs}.")
