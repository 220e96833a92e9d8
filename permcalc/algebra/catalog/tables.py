"""An operation's table: the group that it makes, or the axioms that it breaks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product as pairs_of

from permcalc.algebra.catalog.construction import Construction
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.permutation import Permutation, from_places
from permcalc.errors import PermcalcError


def table_group(symbols: Sequence[str], rows: Sequence[bytes], sign: str) -> tuple[Construction, list[Permutation]]:
    """Return the group, and each symbol's member: it multiplies the symbols, which are its points, from the left."""
    if failures := list(_failures(symbols, rows, sign)):
        raise PermcalcError("not_a_group", " ".join(["This is no group.", *failures]))
    generators = filter(Chain(len(rows)).add, sorted(rows, key=packed.order, reverse=True))
    return Construction(None, tuple(map(from_places, generators)), len(rows)), list(map(from_places, rows))


def _failures(symbols: Sequence[str], rows: Sequence[bytes], sign: str) -> Iterator[str]:
    places = range(len(rows))

    def product(x: int, y: int) -> str:
        return f"{symbols[x]} {sign} {symbols[y]} = {symbols[rows[x][y]]}"

    def changes(e: int) -> str | None:
        pairs = (pair for x in places for pair in ((e, x), (x, e)) if rows[pair[0]][pair[1]] != x)
        return next((product(*pair) for pair in pairs), None)

    identity = next((e for e in places if not changes(e)), None)
    if identity is None:
        shown = ", ".join(f"not {symbols[e]}, since {changes(e)}" for e in places[:4])
        yield f"It has no identity: {shown}{', and so on' if places[4:] else ''}."
    else:
        lacking = (x for x in places if not any(rows[x][y] == rows[y][x] == identity for y in places))
        if (lone := next(lacking, None)) is not None:
            yield f"{symbols[lone]} has no inverse: nothing gives the identity {symbols[identity]} with it, both ways."
    for x in places:
        for y in places:
            left, right = rows[rows[x][y]], rows[y].translate(packed.table(rows[x]))
            if left != right:
                z = next(z for z in places if left[z] != right[z])
                a, b, c = symbols[x], symbols[y], symbols[z]
                yield (
                    f"It is not associative: ({a} {sign} {b}) {sign} {c} = {symbols[left[z]]}, "
                    f"but {a} {sign} ({b} {sign} {c}) = {symbols[right[z]]}."
                )
                return


def judged_mod(held: Sequence[int], n: int) -> tuple[bool, str]:
    """Say whether some residues form a group under multiplication, and why. Its identity need not be 1."""
    for x, y in pairs_of(held, repeat=2):
        if x * y % n not in held:
            return False, f"It holds {x} and {y}, but not {x} · {y} = {x * y % n}."
    identity = next((e for e in held if all(e * x % n == x for x in held)), None)
    if identity is None:
        return False, "It is closed, but no member is an identity."
    inverses = {x: next((y for y in held if x * y % n == identity), None) for x in held}
    if lacking := [x for x in held if inverses[x] is None]:
        return False, f"Its identity is {identity}, and {lacking[0]} has no inverse."
    listed = ", ".join(f"{x} · {y} = {identity}" for x, y in inverses.items() if y is not None and x <= y)
    return True, f"It holds every product of two members. Its identity is {identity}, with the inverses {listed}."
