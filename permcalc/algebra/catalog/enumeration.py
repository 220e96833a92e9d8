"""Todd and Coxeter's enumeration of cosets, relator by relator.

A word is bytes: letter 2k is generator k, and 2k + 1 its inverse.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from permcalc import effort

_Column = list[int]  # where one letter takes each coset. Cosets count from 1, and 0 is not yet known.


class _Table:
    def __init__(self, generators: int, involutions: set[int]) -> None:
        self.columns: list[_Column] = []
        for generator in range(generators):
            column = [0, 0]
            self.columns += [column, column if generator in involutions else [0, 0]]
        letters = [letter for letter in range(2 * generators) if letter % 2 == 0 or letter // 2 not in involutions]
        self.pairs = [(self.columns[letter], self.columns[letter ^ 1]) for letter in letters]
        self.merged_into = [0, 1]

    def define(self, coset: int, column: _Column, inverse: _Column) -> int:
        new = len(self.merged_into)
        self.merged_into.append(new)
        if new == len(column):
            for each, _ in self.pairs:
                each += [0] * new
        column[coset], inverse[new] = new, coset
        return new

    def close(self, coset: int, forward: list[_Column], backward: list[_Column]) -> None:
        """Make a word lead from a coset back to it, with new cosets in any gap."""
        head, first = coset, 0
        for column in forward:
            if not (following := column[head]):
                break
            head, first = following, first + 1
        tail, last = coset, len(forward) - 1
        while last >= first:
            if before := backward[last][tail]:
                tail, last = before, last - 1
            elif following := forward[first][head]:
                head, first = following, first + 1
            elif first == last:
                forward[first][head], backward[first][tail] = tail, head
                return
            else:
                head, first = self.define(head, forward[first], backward[first]), first + 1
        if head != tail:
            self._coincide(head, tail)

    def _live(self, coset: int) -> int:
        merged_into = self.merged_into
        while (parent := merged_into[coset]) != coset:
            merged_into[coset] = coset = merged_into[parent]
        return coset

    def _merge(self, x: int, y: int, dead: list[int]) -> None:
        x, y = self._live(x), self._live(y)
        if x != y:
            dead.append(max(x, y))
            self.merged_into[dead[-1]] = min(x, y)

    def _coincide(self, first: int, second: int) -> None:
        dead: list[int] = []
        self._merge(first, second, dead)
        for coset in dead:
            for column, inverse in self.pairs:
                if image := column[coset]:
                    inverse[image] = 0
                    source, target = self._live(coset), self._live(image)
                    if column[source]:
                        self._merge(target, column[source], dead)
                    elif inverse[target]:
                        self._merge(source, inverse[target], dead)
                    else:
                        column[source], inverse[target] = target, source


def enumerate_cosets(
    generators: int, relators: Sequence[bytes], subgroup: Sequence[bytes], most_steps: int
) -> list[list[int]] | None:
    """Return what each generator does to the cosets 0, 1, 2, …, or None if they do not close in so many steps.

    A step is one letter that is followed. An entry that the table gains counts as several.
    """
    involutions = {word[0] // 2 for word in relators if len(word) == 2 and word[0] == word[1]}
    table = _Table(generators, involutions)
    merged_into, columns = table.merged_into, table.columns

    def walks(word: bytes) -> tuple[list[_Column], list[_Column]]:
        return [columns[letter] for letter in word], [columns[letter ^ 1] for letter in word]

    for word in subgroup:
        table.close(1, *walks(word))
    scans = []
    for word in sorted(relators, key=len):
        if word and not (len(word) == 2 and word[0] == word[1]):
            root = word[: (word * 2).index(word, 1)]
            scans.append((*walks(word), walks(root)[0] if len(word) > 2 * len(root) else None, set[int]()))
    steps, spent, coset_cost = 0, 0, 4 * len(table.pairs)
    for coset in count(1):
        if coset == len(merged_into):
            break
        for forward, backward, period, closed in scans:
            if merged_into[coset] != coset:
                break
            if coset in closed:
                closed.remove(coset)
                continue
            steps += len(forward) + 4
            table.close(coset, forward, backward)
            if period and merged_into[coset] == coset:
                # A power that closes at one coset closes at every coset along its way.
                along = coset
                for _ in range(len(forward) // len(period) - 1):
                    for column in period:
                        along = column[along]
                    closed.add(along)
        if merged_into[coset] == coset:
            for column, inverse in table.pairs:
                if not column[coset]:
                    table.define(coset, column, inverse)
        if steps + coset_cost * len(merged_into) > most_steps:
            return None
        effort.spend(steps - spent)
        spent = steps
    live = [coset for coset, parent in enumerate(merged_into) if coset == parent][1:]
    number = dict(zip(live, count()))
    return [[number[column[coset]] for coset in live] for column in columns[::2]]
