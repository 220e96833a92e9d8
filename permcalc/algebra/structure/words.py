"""Elements as words in a group's generators."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby

from permcalc import effort
from permcalc.algebra.compose import Compose, as_applied
from permcalc.algebra.kernel import packed
from permcalc.algebra.kernel.chain import Chain
from permcalc.algebra.kernel.packed_group import PackedGroup
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.primes import factorise
from permcalc.algebra.structure.properties import is_abelian
from permcalc.algebra.structure.three_cycles import ThreeCycles
from permcalc.algebra.structure.word_table import WordTable
from permcalc.errors import PermcalcError

_TABLE_GENERATORS = 128  # with their inverses, as many letters as a byte can number
_TABLE_DEGREE = 22  # Past so many points, a table for Sₙ or Aₙ takes too long to fill.


def power_text(name: str, exponent: int) -> str:
    return name if exponent == 1 else f"{name}^{exponent}"


@dataclass(frozen=True)
class Word:
    """A product of powers of named generators. Its length counts a generator or its inverse as one letter.

    As text it is an expression that evaluates to the element, with the definitions that it needs in front.
    """

    generators: dict[str, Permutation]
    powers: list[tuple[str, int]]
    is_shortest: bool = True
    is_read_backwards: bool = False  # as a cube's turns are, where products go right to left

    def __len__(self) -> int:
        return sum(abs(exponent) for _, exponent in self.powers)

    def __str__(self) -> str:
        # With spaces, a generator on small points keeps its meaning beside one on large points.
        separator = "" if all(each.is_compact() for each in self.generators.values()) else " "
        used = dict(self.powers)
        definitions = [f"{name} = {each.written(separator)}" for name, each in self.generators.items() if name in used]
        return "; ".join([*definitions, _spelt(self.powers)])

    @property
    def letters(self) -> str:
        """The word alone, as its own group reads it."""
        return _spelt(self.powers[::-1] if self.is_read_backwards else self.powers)


def _spelt(powers: list[tuple[str, int]]) -> str:
    return " ".join(power_text(name, exponent) for name, exponent in powers) or "I"


class Speller:
    """Finds words in one group's generators, and keeps the table that a large group needs for them."""

    def __init__(self, group: PackedGroup) -> None:
        self._group = group

    def word(self, member: Permutation, named: dict[str, Permutation], compose: Compose) -> Word:
        """`named` holds all the group's generators."""
        group = self._group
        goal, letters, names = group.labels.pack(member), list(map(group.labels.pack, named.values())), list(named)
        if group.is_small():
            powers, is_shortest = _shortest_word(letters, goal, packed.multiplier(compose)), True
        elif is_abelian(group):
            powers, is_shortest = _exponents(letters, goal), len(group.generators) == 1
        else:
            used, table = self._table
            spelt, is_shortest = table.short_word(goal) or (self._long_word(goal), False)
            applied = [(letters.index(used[at]), power) for at, power in _powers_of(spelt, used)]
            powers, is_shortest = list(as_applied(applied, compose)), is_shortest and used == group.generators
        return Word(named, [(names[position], exponent) for position, exponent in powers], is_shortest)

    def _long_word(self, goal: bytes) -> bytes:
        if self._group.degree > _TABLE_DEGREE and self._group.giant_index():
            return self._three_cycles.word(goal)
        return self._table[1].word(goal)

    @cached_property
    def _three_cycles(self) -> ThreeCycles:
        used, table = self._table
        return ThreeCycles(used, table.ball)

    @cached_property
    def _table(self) -> tuple[list[bytes], WordTable]:
        used = self._group.generators
        if len(used) > _TABLE_GENERATORS:
            used = list(filter(Chain(self._group.degree).add, used))
        if len(used) > _TABLE_GENERATORS:
            raise PermcalcError("limit_exceeded", f"Words are found in up to {_TABLE_GENERATORS} generators.")
        return used, WordTable(used, self._group.order())


def _shortest_word(generators: Sequence[bytes], goal: bytes, times: packed.Times) -> list[tuple[int, int]]:
    """Return (generator's position, exponent) pairs for a member of the group, by breadth-first search."""
    letters: dict[bytes, tuple[int, int]] = {}
    for sign in (1, -1):
        for position, generator in enumerate(generators):
            letters.setdefault(generator if sign == 1 else packed.inverse(generator), (position, sign))
    identity = packed.ALL[: len(goal)]
    last_letter = {identity: identity}
    frontier = [identity]
    for element in frontier:
        effort.spend(4 * len(letters))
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


def _exponents(generators: Sequence[bytes], goal: bytes) -> list[tuple[int, int]]:
    """Return (generator's position, exponent) pairs for a member of an abelian group (Pohlig and Hellman)."""
    chains = [Chain(len(goal))]
    for generator in generators:
        chains.append(chains[-1].copy() if generator not in chains[-1] else chains[-1])
        chains[-1].add(generator)
    found = []
    for position, generator in reversed(list(enumerate(generators))):
        # Beside the earlier generators, this one has `order` cosets. Its exponent is found one prime at a time.
        earlier, undo = chains[position], packed.inverse(generator)
        order, exponent, settled = chains[position + 1].order() // earlier.order(), 0, 1
        for prime in (prime for prime, times in factorise(order).items() for _ in range(times)):
            step = packed.table(packed.power(undo, settled))
            while packed.power(goal, order // (settled * prime)) not in earlier:
                goal, exponent = goal.translate(step), exponent + settled
            settled *= prime
        if 2 * exponent > packed.order(generator):
            exponent -= packed.order(generator)
        if exponent:
            found.append((position, exponent))
    return found[::-1]


def _powers_of(letters: bytes, generators: Sequence[bytes]) -> list[tuple[int, int]]:
    """Gather a word table's letters into (generator's position, exponent) pairs, with each exponent least."""
    orders = list(map(packed.order, generators))
    found: list[tuple[int, int]] = []
    for letter in letters:
        position, exponent = letter >> 1, 1 - 2 * (letter & 1)
        if found and found[-1][0] == position:
            exponent += found.pop()[1]
        exponent %= orders[position]
        if 2 * exponent > orders[position]:
            exponent -= orders[position]
        if exponent:
            found.append((position, exponent))
    return found


def book_words(generators: Mapping[str, bytes], times: packed.Times) -> dict[bytes, str]:
    """Return a word for every element, in a book's order: its normal form, such as r^2 s, or else a short one."""
    identity = packed.ALL[: len(next(iter(generators.values())))]
    found = _normal_forms(generators, identity, times)
    is_whole = all(times(each, generator) in found for each in found for generator in generators.values())
    return found if is_whole else _short_words(generators, identity, times)


def _normal_forms(generators: Mapping[str, bytes], identity: bytes, times: packed.Times) -> dict[bytes, str]:
    """Take each generator's powers in turn, after all the words so far, for as long as no element comes twice."""
    found = {identity: "I"}
    for name, generator in generators.items():
        earlier, power = list(found.items()), generator
        for exponent in count(1):
            effort.spend(10 * len(earlier))
            tail = power_text(name, exponent)
            words = {times(x, power): tail if x == identity else f"{word} {tail}" for x, word in earlier}
            if not found.keys().isdisjoint(words):
                break
            found |= words
            power = times(power, generator)
    return found


def _short_words(generators: Mapping[str, bytes], identity: bytes, times: packed.Times) -> dict[bytes, str]:
    found = {identity: "I"}
    frontier = [(identity, "", "", 0)]  # each element; its word up to the last power; and that power
    for element, before, last, exponent in frontier:
        effort.spend(8 * len(generators))
        whole = f"{found[element]} " if last else ""
        for name, generator in generators.items():
            if (longer := times(element, generator)) not in found:
                head, power = (before, exponent + 1) if name == last else (whole, 1)
                found[longer] = head + power_text(name, power)
                frontier.append((longer, head, name, power))
    return found
