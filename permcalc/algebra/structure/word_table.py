"""Short words in a group too large to list, by Minkwitz's method (J. Symbolic Computation 26, 1998).

A table holds a short word for each coset in a stabiliser chain. A member is spelt by sifting it through
the table, after whichever short prefix makes the whole shortest. A word is bytes: letter 2k is generator
k, and 2k + 1 its inverse, in the order applied.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from itertools import islice

from permcalc import effort, limits
from permcalc.algebra.catalog.presentations import inverse_word
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Chain
from permcalc.errors import PermcalcError

_BALL = 20_000  # short elements, tried as prefixes
_SEEDS = 3_000  # those of them that start the table
_POLISH = 60_000  # products tried after the table is whole
_PREFIX_STEPS = 400_000  # levels sifted, over all the prefixes that are tried for one word
Entry = tuple[bytes, bytes, bytes, bytes]  # an element and its word; then its inverse's table and word


def joined(x: bytes, y: bytes) -> bytes:
    cancelled, most = 0, min(len(x), len(y))
    while cancelled < most and x[-1 - cancelled] == y[cancelled] ^ 1:
        cancelled += 1
    return x[:-cancelled] + y[cancelled:] if cancelled else x + y


class WordTable:
    def __init__(self, generators: Sequence[bytes], order: int) -> None:
        self._generators, self._order = generators, order
        self._identity = packed.ALL[: len(generators[0])]
        self._letters = [each for generator in generators for each in (generator, packed.inverse(generator))]
        self.ball = self._short_elements()
        self._levels: list[tuple[int, list[Entry | None]]] = []
        self._fresh: list[tuple[int, int]] = []
        self._missing = self._tried = 0

    def _short_elements(self) -> dict[bytes, bytes]:
        ball, frontier = {self._identity: b""}, [self._identity]
        tables = [(bytes([letter]), packed.table(each)) for letter, each in enumerate(self._letters)]
        for element in frontier:
            if len(ball) >= _BALL:
                break
            for letter, then in tables:
                if (longer := element.translate(then)) not in ball:
                    ball[longer] = ball[element] + letter
                    frontier.append(longer)
        return ball

    def short_word(self, goal: bytes) -> tuple[bytes, bool] | None:
        """Return a word that is made of two short ones, if there is one, and whether it is proven to be shortest."""
        ball, then = self.ball, packed.table(goal)
        rests = ((word, element.translate(then)) for element, word in ball.items())
        if met := [inverse_word(word) + ball[rest] for word, rest in rests if rest in ball]:
            best = min(met, key=len)
            # Every word up to twice the ball's whole radius has been met.
            return best, len(best) <= 2 * (len(next(reversed(ball.values()))) - 1) + 1
        return None

    def word(self, goal: bytes) -> bytes:
        then = packed.table(goal)
        rests = [(word, element.translate(then)) for element, word in self.ball.items()]
        if not self._levels or self._missing:
            self._fill()
        sieve = [(base, [entry and (entry[2], len(entry[1])) for entry in row]) for base, row in self._levels]
        least, chosen = 1 << 62, rests[0]
        for prefix, rest in rests[: _PREFIX_STEPS // len(sieve)]:
            length, element = len(prefix), rest
            for base, row in sieve:
                undo, cost = row[element[base]]  # type: ignore[misc]
                if (length := length + cost) >= least:
                    break
                element = element.translate(undo)
            else:
                least, chosen = length, (prefix, rest)
        return joined(inverse_word(chosen[0]), self._spelt(chosen[1]))

    def _spelt(self, element: bytes) -> bytes:
        word = b""
        for base, row in self._levels:
            entry = row[element[base]]
            assert entry
            element, word = element.translate(entry[2]), joined(entry[1], word)
        return word

    def _base(self) -> list[int]:
        """Fix points in an order that leaves short elements in the stabilisers for as long as it can."""
        short = list(self.ball)[1:_SEEDS]
        base: list[int] = []
        left = set(self._identity)
        while short:
            counts = {point: column.count(point) for point, column in enumerate(map(bytes, zip(*short, strict=True)))}
            left = {point for point in left if counts[point] < len(short)}
            base.append(point := max(sorted(left), key=counts.__getitem__))
            short = [each for each in short if each[point] == point]
        return base

    def _fill(self) -> None:
        degree = len(self._identity)
        chain = Chain(degree, self._generators, self._base(), self._order)
        levels = [level for level in chain.levels if len(level.reach) > 1]
        self._levels = [(level.base, [None] * degree) for level in levels]
        self._missing = sum(len(level.reach) - 1 for level in levels)
        for base, row in self._levels:
            row[base] = (self._identity, b"", packed.ALL, b"")
        longest, draw = 16, random.Random(152).random
        while self._missing:
            if not self._fresh:
                longest += longest // 2
                if longest > limits.WORD_LETTERS:
                    message = f"No word was found within the limit of {limits.WORD_LETTERS:,} letters."
                    raise PermcalcError("limit_exceeded", message)
                self._refresh()
                for element, word in islice(self.ball.items(), _SEEDS):
                    self._sift(element, word, 0, longest)
                if self._missing < len(self._levels):
                    self._mix(longest, draw)
            self._improve(longest)
        enough = self._tried + _POLISH
        self._refresh()
        while self._fresh and self._tried < enough:
            self._improve(max(len(entry[1]) for _, row in self._levels for entry in row if entry), enough)

    def _mix(self, longest: int, draw: Callable[[], float]) -> None:
        """The last gaps may need products across levels."""
        entries = [(depth, entry) for depth, (_, row) in enumerate(self._levels) for entry in row if entry and entry[1]]
        for _ in range(_SEEDS if entries else 0):
            (first, x), (second, y) = (entries[int(draw() * len(entries))] for _ in range(2))
            self._sift(x[0].translate(packed.table(y[0])), joined(x[1], y[1]), min(first, second), longest)

    def _refresh(self) -> None:
        rows = enumerate(self._levels)
        self._fresh = [
            (depth, point) for depth, (_, row) in rows for point, entry in enumerate(row) if entry and entry[1]
        ]

    def _improve(self, longest: int, enough: float = float("inf")) -> None:
        """Sift each new entry's conjugates by the letters, and its products with them and with its level."""
        fresh, self._fresh = sorted(set(self._fresh)), []
        was_whole = not self._missing
        for depth, point in fresh:
            row = self._levels[depth][1]
            element, word, *_ = row[point] or (b"", b"")
            for letter, by in enumerate(self._letters):
                conjugate = joined(joined(bytes([letter ^ 1]), word), bytes([letter]))
                self._sift(packed.conjugate(element, by), conjugate, 0, longest)
                self._sift(element.translate(packed.table(by)), joined(word, bytes([letter])), 0, longest)
            then = packed.table(element)
            for other in row:
                if other and other[1]:
                    self._sift(other[0].translate(then), joined(other[1], word), depth, longest)
            if self._tried > enough or not (was_whole or self._missing):
                return

    def _sift(self, element: bytes, word: bytes, depth: int, longest: int) -> None:
        effort.spend(20 + (len(self._levels) - depth) // 2)
        self._tried += 1
        levels = self._levels
        for at in range(depth, len(levels)):
            base, row = levels[at]
            if (point := element[base]) == base:
                continue
            if len(word) > longest:
                return
            entry = row[point]
            if entry is None or len(word) < len(entry[1]):
                self._store(at, element, word)
                self._store(at, packed.inverse(element), inverse_word(word))
                if entry is None:
                    return
            element, word = element.translate(entry[2]), joined(word, entry[3])

    def _store(self, depth: int, element: bytes, word: bytes) -> None:
        base, row = self._levels[depth]
        old = row[element[base]]
        if old is None or len(word) < len(old[1]):
            if old is None:
                self._missing -= 1
            row[element[base]] = (element, word, packed.inverse_table(element), inverse_word(word))
            self._fresh.append((depth, element[base]))
