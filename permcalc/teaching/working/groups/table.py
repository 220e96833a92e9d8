"""The table of reasons, under the names of the operations that they explain, and the walk that makes steps of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeGuard, TypeVar

from permcalc import limits
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation, product
from permcalc.asking.meaning.values import Element, GroupValue, Listing, Subset, Truth, Value, of_them, tight
from permcalc.errors import shorten
from permcalc.notation.elements.dihedral import TurnsAndFlips
from permcalc.notation.write import abridged
from permcalc.teaching.working.steps import Kind, Step, Working, is_disjoint_cycles

# A reason is given the value and then its operands. It yields a sentence and then the lines under it, or nothing.
Reason = Callable[..., Iterable[str]]
R = TypeVar("R", bound=Reason)

REASONS: dict[str, Reason] = {}
FOR_LARGE_GROUPS: dict[str, Reason] = {}  # These go first, and yield nothing where a group is not theirs.
LINES = 24  # as many as a student would write out
BY_HAND = 120  # the order of the largest group whose members a reason goes through
_CHARACTERS = 400


def explains(*others: str, table: dict[str, Reason] = REASONS) -> Callable[[R], R]:
    """Enter a reason under its own name, and under those of any other operations that share it."""

    def add(reason: R) -> R:
        table.update(dict.fromkeys([reason.__name__.rstrip("_"), *others], reason))
        return reason

    return add


def steps_to(answer: Value) -> list[Step]:
    """Return a step for each value that went into the answer, innermost first."""
    values = list(_in_order(answer, set()))
    steps: list[Step] = []
    for value in values[-limits.WORKING_STEPS :]:
        steps += [each for each in _steps_for(value) if each not in steps]
    if isinstance(answer, GroupValue) and answer.operation == "group":
        steps.append(_step(answer, _lines("structure", answer, [answer])))
    if len(values) > limits.WORKING_STEPS or len(steps) > limits.WORKING_STEPS:
        reason = f"The working shows up to the limit of {limits.WORKING_STEPS} steps."
        steps = [Step("summary", "the earlier steps", "…", reason), *steps[-limits.WORKING_STEPS :]]
    return steps or [_step(answer, ["This is as it was given, with nothing to work out."])]


def _in_order(value: Value, seen: set[object]) -> Iterator[Value]:
    if value.identity not in seen:
        seen.add(value.identity)
        # To work in a quotient, a student needs the subgroup and not the quotient's structure.
        place = value.place.below or value.place if value.place else None
        for each in (place, *value.operands):
            if each is not None:
                yield from _in_order(each, seen)
        if value.operation not in ("", "group") and not (value.operation == "leaf" and _is_as_typed(value)):
            yield value


def _is_as_typed(value: Value) -> bool:
    return (value.formula or value.short or value.label).replace(" ", "") == value.text.replace(" ", "")


def _steps_for(value: Value) -> list[Step]:
    if isinstance(value, Element) and value.operation == "leaf" and value.read and value.names.writes_cycles:
        expression, names = value.read
        return [] if is_disjoint_cycles(expression.tree) else Working(expression, names.compose, names).steps
    lines = _lines(value.operation, value, value.operands)
    return [_step(value, lines)] if lines else []


def _lines(operation: str, value: Value, operands: Sequence[Value]) -> list[str]:
    for table in (FOR_LARGE_GROUPS, REASONS):
        if operation in table and (lines := list(islice(table[operation](value, *operands), LINES + 2))):
            return lines
    return [value.why] if isinstance(value, Truth) and operation not in REASONS else []


def _step(value: Value, lines: list[str]) -> Step:
    is_structure = isinstance(value, GroupValue) and value.is_abstract
    kind: Kind = "structure" if is_structure else value.kind
    label = (value.short or value.label).removeprefix("structure of ")
    if value.formula and value.formula != value.text and kind != "map":
        label = f"{label} = {value.formula}"
    if isinstance(value, Truth):
        result = "yes" if value.holds else "no"
    else:
        result = of_them(value.count) if _is_long(value) else value.text
    result = f"the {kind} that is given" if kind in ("table", "picture") else result.replace("\n", " / ")
    shown = [shorten(each, _CHARACTERS) for each in lines[1 : LINES + 1]] + (["…"] if lines[LINES + 1 :] else [])
    return Step(
        kind, shorten(label, _CHARACTERS), abridged(result, _CHARACTERS), shorten(lines[0], 5 * _CHARACTERS), shown
    )


def _is_long(value: Value) -> TypeGuard[Listing | Subset]:
    """The start of a long list says less than its length does. A coset that is not listed has a name."""
    if isinstance(value, Subset) and value.coset:
        return False
    return isinstance(value, Listing | Subset) and value.count > BY_HAND


def multiplied(names: Notation, *factors: Permutation) -> str:
    """Write a product out with its value, as in 5 + 4 = 9."""
    sign = " + " if names.is_additive else " · "
    return f"{sign.join(map(names.write, factors))} = {names.write(product(factors, names.compose))}"


def raised(names: Notation, g: Permutation, exponent: int) -> str:
    """Write a power out with its value, or in additive notation a multiple."""
    base = names.write(g)
    shown = (
        f"{exponent} · {f'({base})' if ' + ' in base else base}" if names.is_additive else f"{tight(base)}^{exponent}"
    )
    return shown if shown == names.write(g**exponent) else f"{shown} = {names.write(g**exponent)}"


def powers_word(names: Notation) -> str:
    return "multiples" if names.is_additive else "powers"


def sides_of(group: GroupValue) -> int | None:
    """Return n where a group is the whole of Dn, written in its own r and s."""
    names = group.names
    if not isinstance(names, TurnsAndFlips) or any(names[name] != each for name, each in names.letters.items()):
        return None
    return names.whole.n if names.whole.n > 2 and group.order == 2 * names.whole.n else None


def is_giant(group: GroupValue) -> bool:
    """Say whether a group is Sₙ or Aₙ, written in cycles."""
    return group.names.writes_cycles and bool(group.group.giant_index())
