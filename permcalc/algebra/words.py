"""Elements as words in a group's generators."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from permcalc import effort
from permcalc.algebra import packed
from permcalc.algebra.permutation import Permutation


@dataclass(frozen=True)
class Word:
    """A product of powers of named generators. Its length counts a generator or its inverse as one letter.

    As text it is an expression that evaluates to the element, with the definitions that it needs in front.
    """

    generators: dict[str, Permutation]
    powers: list[tuple[str, int]]

    def __len__(self) -> int:
        return sum(abs(exponent) for _, exponent in self.powers)

    def __str__(self) -> str:
        # With spaces, a generator on small points keeps its meaning beside one on large points.
        separator = "" if all(each.is_compact() for each in self.generators.values()) else " "
        used = dict(self.powers)
        definitions = [f"{name} = {each.written(separator)}" for name, each in self.generators.items() if name in used]
        letters = " ".join(name + f"^{exponent}" * (exponent != 1) for name, exponent in self.powers)
        return "; ".join([*definitions, letters or "I"])


def shortest_word(generators: Sequence[bytes], goal: bytes, times: packed.Times) -> list[tuple[int, int]]:
    """Return (generator's position, exponent) pairs for a member of the group, by breadth-first search."""
    letters: dict[bytes, tuple[int, int]] = {}
    for sign in (1, -1):
        for position, generator in enumerate(generators):
            letters.setdefault(generator if sign == 1 else packed.inverse(generator), (position, sign))
    identity = packed.ALL[: len(goal)]
    last_letter = {identity: identity}
    frontier = [identity]
    for element in frontier:
        effort.check_time()
        if goal in last_letter:
            break
        for letter in letters:
            if (longer := times(element, letter)) not in last_letter:
                last_letter[longer] = letter
                frontier.append(longer)
    backwards = []
    while goal != identity:
        backwards.append(letters[last_letter[goal]])
        goal = times(goal, packed.inverse(last_letter[goal]))
    return [(position, sign * len(list(run))) for (position, sign), run in groupby(reversed(backwards))]
