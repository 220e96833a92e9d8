"""Words in any generators of a large Sₙ or Aₙ, as products of the conjugates of one 3-cycle.

Words are bytes, as in `word_table`.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from permcalc import effort, limits
from permcalc.algebra.catalog.presentations import inverse_word
from permcalc.algebra.kernel import packed
from permcalc.algebra.structure.word_table import joined
from permcalc.errors import PermcalcError

_CANDIDATES = 3_000  # short elements that are searched for a power that is a 3-cycle
_MOVERS = 24  # Schreier generators that are tried first, for each stabiliser
Spelt = tuple[bytes, bytes]  # an element and its word


def _too_long() -> PermcalcError:
    return PermcalcError("limit_exceeded", f"No word was found within the limit of {limits.WORD_LETTERS:,} letters.")


class ThreeCycles:
    def __init__(self, generators: Sequence[bytes], short_words: Mapping[bytes, bytes]) -> None:
        letters = [each for generator in generators for each in (generator, packed.inverse(generator))]
        self._letters = [(each, bytes([letter])) for letter, each in enumerate(letters)]
        self._cycle, self._word = _three_cycle(short_words)
        # For each point of the 3-cycle, elements that fix the earlier ones and take it to each other point.
        self._levels: list[dict[int, Spelt]] = []
        count = _MOVERS
        while [len(reach) + at for at, reach in enumerate(self._levels)] != [len(letters[0])] * 3:
            self._levels, movers = [], self._letters
            for point in self._cycle:
                reach, fixing = _orbit(point, movers, packed.ALL[: len(letters[0])])
                self._levels.append(reach)
                movers = fixing[:count]
            count *= 4

    def word(self, goal: bytes) -> bytes:
        word = b""
        if packed.is_odd(goal):
            odd, word = next(each for each in self._letters if packed.is_odd(each[0]))
            goal = packed.inverse(odd).translate(packed.table(goal))
        while moved := [point for point, image in enumerate(goal) if point != image]:
            effort.spend(10 * len(goal) + len(word) // 50)
            # This 3-cycle does what the goal does to x, and to y too unless those two just change places.
            x, y = moved[0], goal[moved[0]]
            z = goal[y] if goal[y] != x else next(point for point in moved if point not in (x, y))
            by = min(self._carrying(x, y, z), self._carrying(y, z, x), self._carrying(z, x, y), key=len)
            word = joined(word, joined(joined(inverse_word(by), self._word), by))
            goal = bytes.maketrans(bytes([y, z, x]), bytes([x, y, z]))[: len(goal)].translate(packed.table(goal))
            if len(word) > limits.WORD_LETTERS:
                raise _too_long()
        return word

    def _carrying(self, *images: int) -> bytes:
        """Return a word that takes the points of the 3-cycle to three others."""
        word, targets = b"", bytes(images)
        for reach in self._levels:
            element, letters = reach[targets[0]]
            word, targets = joined(letters, word), targets[1:].translate(packed.inverse_table(element))
        return word


def _three_cycle(short_words: Mapping[bytes, bytes]) -> tuple[list[int], bytes]:
    """Return the points and word of a 3-cycle: a power of an element whose other cycles' lengths are prime to 3."""
    best: tuple[int, int, bytes] | None = None
    for tried, (element, word) in enumerate(short_words.items()):
        if best and (len(word) >= best[0] or tried > _CANDIDATES):
            break
        effort.spend(4 * len(element))
        lengths = packed.cycle_lengths(element)
        if [length for length in lengths if length % 3 == 0] == [3]:
            exponent = math.lcm(*lengths) // 3
            if best is None or exponent * len(word) < best[0]:
                best = exponent * len(word), exponent, element
    if best is None or best[0] > limits.WORD_LETTERS:
        raise _too_long()
    _, exponent, element = best
    cycle = packed.power(element, exponent)
    first = next(point for point, image in enumerate(cycle) if point != image)
    return [first, cycle[first], cycle[cycle[first]]], short_words[element] * exponent


def _orbit(point: int, movers: list[Spelt], identity: bytes) -> tuple[dict[int, Spelt], list[Spelt]]:
    """Return short elements that take a point round its orbit, and the Schreier generators, shortest first."""
    reach, fixing = {point: (identity, b"")}, dict[bytes, bytes]()
    found = [(identity, b"")]
    tables = [(packed.table(mover), letters) for mover, letters in movers]
    for element, word in found:
        effort.spend(30 * len(tables))
        for then, letters in tables:
            moved, longer = element.translate(then), joined(word, letters)
            if (known := reach.get(moved[point])) is None:
                reach[moved[point]] = moved, longer
                found.append((moved, longer))
            elif known[0] != moved:
                schreier = moved.translate(packed.inverse_table(known[0]))
                spelt = joined(longer, inverse_word(known[1]))
                fixing[schreier] = min(fixing.get(schreier, spelt), spelt, key=len)
    return reach, sorted(fixing.items(), key=lambda each: len(each[1]))
