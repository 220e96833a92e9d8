"""A short presentation of a small group, by Cannon's method (Discrete Mathematics 5, 1973).

The edges of a spanning tree of the Cayley graph are known. A relator's loop with one unknown edge makes that edge
known. Where none is left, the shortest loop through an unknown edge is a new relator.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from permcalc import effort
from permcalc.algebra.catalog.enumeration import enumerate_cosets
from permcalc.algebra.catalog.presentations import inverse_word, reduced
from permcalc.algebra.compose import Compose
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.structure.words import power_text

_THINNED_UP_TO = 500  # elements
_STEPS_FOR_AN_ELEMENT = 1_000  # in testing whether a relator is needed


def relators(group: PackedGroup, generators: Sequence[Permutation], compose: Compose) -> list[bytes]:
    """Return words, as in `enumeration`, that define the group on these generators."""
    elements, times = group.elements.packed, packed.multiplier(compose)
    number = {element: at for at, element in enumerate(elements)}
    letters = [group.labels.pack(each) for generator in generators for each in (generator, generator.inverse())]
    columns = [[number[times(element, letter)] for element in elements] for letter in letters]
    known = [bytearray(len(elements)) for _ in letters]
    word_to, reached = {0: b""}, [0]
    for x in reached:
        for letter, column in enumerate(columns):
            if column[x] not in word_to:
                word_to[column[x]] = word_to[x] + bytes([letter])
                reached.append(column[x])
                known[letter][x] = known[letter ^ 1][column[x]] = True

    def deduce(word: bytes, x: int) -> bool | None:
        """Say whether a loop gave a new edge. Return None once all its edges are known."""
        unknown = []
        for letter in word:
            if not known[letter][x]:
                unknown.append((letter, x))
                if unknown[1:]:
                    return False
            x = columns[letter][x]
        for letter, start in unknown:
            known[letter][start] = known[letter ^ 1][columns[letter][start]] = True
        return bool(unknown) or None

    found = [bytes([2 * at]) * each.order() for at, each in enumerate(generators)]
    loops = [(word, x) for word in found for x in reached]
    edges = ((letter, x) for x in reached for letter in range(len(letters)) if not known[letter][x])
    while True:
        is_growing = True
        while is_growing:
            effort.spend(10 * len(loops))
            outcomes = [deduce(*loop) for loop in loops]
            loops = [loop for loop, outcome in zip(loops, outcomes, strict=True) if outcome is False]
            is_growing = any(outcomes)
        if (edge := next(edges, None)) is None:
            # A book writes no inverse of an element of order 2.
            plain = bytes(at - at % 2 if packed.order(each) == 2 else at for at, each in enumerate(letters))
            return _thinned(len(generators), [word.translate(packed.table(plain)) for word in found], len(elements))
        letter, x = edge
        found.append(reduced(word_to[x] + bytes([letter]) + inverse_word(word_to[columns[letter][x]])))
        loops += [(found[-1], start) for start in reached]


def _thinned(generators: int, words: list[bytes], order: int) -> list[bytes]:
    """Drop relators that follow from the others, but keep the generators' orders."""
    for word in reversed(words[generators:]) if order <= _THINNED_UP_TO else ():
        others = [each for each in words if each != word]
        action = enumerate_cosets(generators, others, (), _STEPS_FOR_AN_ELEMENT * order)
        if action and len(action[0]) == order:
            words = others
    return words


def write_presentation(names: Sequence[str], relators: Sequence[bytes]) -> str:
    """Write each relator as a power or as an equation, whichever is shorter.

    >>> write_presentation("ab", [bytes([0, 0, 0]), bytes([0, 2, 0, 2]), bytes([0, 2, 1, 3])])
    '⟨a, b | a^3 = 1, (a b)^2 = 1, a b = b a⟩'
    """

    def written(word: bytes) -> str:
        runs = ((letter, len(list(run))) for letter, run in groupby(word))
        return (
            " ".join(power_text(names[letter // 2], -count if letter % 2 else count) for letter, count in runs) or "1"
        )

    def relation(word: bytes) -> str:
        word = min(word, inverse_word(word), key=lambda each: sum(letter % 2 for letter in each))
        root = word[: (word * 2).index(word, 1)]
        if 1 < len(root) < len(word):
            return f"({written(min(root[at:] + root[:at] for at in range(len(root))))})^{len(word) // len(root)} = 1"
        turns = [each[at:] + each[:at] for each in (word, inverse_word(word)) for at in range(len(word))]
        splits = ((turn, len(turn.rstrip(bytes(range(1, 256, 2))))) for turn in turns)
        return min((f"{written(turn[:at])} = {written(inverse_word(turn[at:]))}" for turn, at in splits if at), key=len)

    return f"⟨{', '.join(names)} | {', '.join(map(relation, relators))}⟩"
