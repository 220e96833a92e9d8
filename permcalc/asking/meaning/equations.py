"""Equations in one unknown that need no search: a x b = c, roots, and conjugators. Others are tested on each member."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.asking.meaning.evaluator import is_free, is_member_text, numeral, text_of, value
from permcalc.asking.meaning.phrase import Noun
from permcalc.asking.meaning.scope import Scope, are_alike, is_on_points
from permcalc.asking.meaning.values import Element, GroupValue, Value, Word
from permcalc.asking.operations.table import perform
from permcalc.asking.reading.tree import Node
from permcalc.notation.syntax.tokens import SUPERSCRIPTS

Factor = int | Permutation | None  # a power of the unknown, or a constant, or something else


def solved(noun: Noun, whole: GroupValue | None, scope: Scope) -> Value | None:
    """Return the solutions of a noun's one equation, if they follow from its shape."""
    claim = noun.conditions[0].children[0] if [each.label for each in noun.conditions] == ["satisfies"] else None
    inner = scope.beside(whole)
    if claim is None or claim.label != "equation" or claim.words("SIGN") != ["="]:
        return None
    is_abelian = _is_too_large(whole) and bool(whole and whole.group.is_abelian())
    if not (is_on_points(inner.names) or is_abelian):
        return None
    letters = {each.text for each in claim.walk() if is_free(each, inner)}
    if len(letters) != 1 or not (letter := letters.pop()).isalpha() or noun.letter not in ("", letter):
        return None
    left = list(_factors(claim.children[0], letter, inner))
    if None in left or None in (right := list(_factors(claim.children[2], letter, inner))):
        return None
    # The equation says that this word is the identity, and so is each of its rotations.
    word = [*left, *map(_inverse, reversed(right))]
    word = _reduced(sorted(word, key=lambda each: isinstance(each, Permutation)) if is_abelian else word, inner)
    while word[1:] and (isinstance(word[0], Permutation) or isinstance(word[-1], int)):
        word = _reduced([*word[1:], word[0]] if isinstance(word[0], Permutation) else [word[-1], *word[:-1]], inner)
    powers = [each for each in word if isinstance(each, int)]
    equation = " = ".join(text_of(each, scope) for each in claim.children[::2])
    constants = [Element(each, inner.names) for each in word if isinstance(each, Permutation)]
    said = [Word(letter, label=letter), Word(equation, label=" ".join(equation.split()))]
    if len(powers) == 1 and (abs(powers[0]) == 1 or _is_too_large(whole)):
        power = (constants[0].member if constants else IDENTITY) ** (-1 if powers[0] > 0 else 1)
        operands = [*said, Element(power, inner.names), Word(str(abs(powers[0])))]
        found = perform(
            "solution" if abs(powers[0]) == 1 else "power_solutions", scope.inside(whole) if whole else scope, operands
        )
    elif whole and sorted(powers) == [-1, 1] and _is_too_large(whole):
        a, b = constants if powers[0] == 1 else constants[::-1]
        found = perform("conjugators", scope.inside(whole), [*said, a, replace(b, member=b.member.inverse())])
    else:
        return None
    return replace(found, is_plural=True)


def _is_too_large(whole: GroupValue | None) -> bool:
    return bool(whole and not whole.group.is_small() and (whole.group.giant_index() or whole.group.is_abelian()))


def _factors(node: Node, letter: str, scope: Scope) -> Iterator[Factor]:
    if not any(each.text == letter or (each.label == "POWER" and letter in each.text) for each in node.walk()):
        found = value(node, scope) if is_member_text(node, scope) else None
        yield found.member if isinstance(found, Element) and are_alike(found.names, scope.names) else None
    elif node.label == "NAME":
        yield 1
    elif scope.names.is_additive:
        yield from _terms(node, letter, scope)
    elif node.label == "product" and is_member_text(node, scope):
        for each in node.children:
            yield from _factors(each, letter, scope)
    elif node.label == "power" and node.children[0].text == letter:
        typed = re.sub(r"[\^{}() ]", "", node.children[1].text.translate(SUPERSCRIPTS))
        yield int(typed) if re.fullmatch("-?[0-9]{1,30}", typed) else None
    else:
        yield None


def _terms(node: Node, letter: str, scope: Scope) -> Iterator[Factor]:
    """Take apart a sum such as 3x - 5."""
    parts = node.children
    if node.label == "product" and len(parts) == 2 and parts[0].label == "NUMBER" and parts[1].text == letter:
        yield numeral(parts[0])
    elif node.label == "sum" and "±" not in node.words("PLUS"):
        for sign, term in zip((None, *parts), parts, strict=False):
            if term.label != "PLUS":
                factors = _factors(term, letter, scope)
                yield from map(_inverse, factors) if sign and sign.text == "-" else factors
    else:
        yield None


def _inverse(factor: Factor) -> Factor:
    return factor.inverse() if isinstance(factor, Permutation) else factor and -factor


def _reduced(word: list[Factor], scope: Scope) -> list[Factor]:
    """Multiply neighbours of one kind together, and drop what comes to nothing."""
    while True:
        shorter: list[Factor] = []
        for _, run in groupby(word, lambda each: isinstance(each, int)):
            factors = list(run)
            if total := sum(each for each in factors if isinstance(each, int)):
                shorter.append(total)
            elif (product := scope.times(*(x for x in factors if isinstance(x, Permutation)))) != IDENTITY:
                shorter.append(product)
        if len(shorter) == len(word):
            return shorter
        word = shorter
