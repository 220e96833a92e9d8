"""A map as it is typed: by the images of generators, or by a formula such as x ↦ 3x or (x, y) ↦ x + y."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache

from permcalc import limits
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation
from permcalc.asking.meaning.inclusion import member_of
from permcalc.asking.meaning.scope import Scope, are_alike
from permcalc.asking.meaning.values import Element, GroupValue, MapValue
from permcalc.errors import PermcalcError
from permcalc.notation.elements.integers import Integers
from permcalc.notation.elements.residues import Residues
from permcalc.notation.elements.tuples import Tuples

Read = Callable[[str], Element]


def variables(text: str, source: GroupValue, taken: Sequence[str]) -> list[str]:
    """Return the letters of x or (x, y), where they mean nothing yet. Otherwise the text is a member."""
    letters = [each.strip() for each in text.strip("()[] ").split(",")]
    are_free = all(
        re.fullmatch(r"[^\W\deI]", each) and each not in source.names and each not in taken for each in letters
    )
    return letters if are_free and len(set(letters)) == len(letters) else []


def by_formula(
    scope: Scope, source: GroupValue, target: GroupValue, letters: list[str], formula: str, read: Read
) -> MapValue:
    """Work the formula out for every member, since it need not agree with the images of the generators.

    In a large group, only a formula's shape can prove it a homomorphism. A few members may still show that it is none.
    """
    is_large = source.order > limits.LISTING_ITEMS
    tried = _a_few(source) if is_large else source.members
    scope.work.spend(len(tried) * len(formula))

    @cache
    def image(x: Permutation) -> Permutation:
        return member_of(target, read(_filled(formula, letters, x, source, target)))

    generators = list(source.group.generators)
    found = MapValue(source, target, [(x, image(x)) for x in generators], rule=formula)
    ours, theirs = source.names.write, target.names.write
    for x in tried:
        for g in generators:
            product, images = scope.times(x, g), scope.times(image(x), image(g))
            if image(product) != images:
                sign, their_sign = ("+" if each.names.is_additive else "·" for each in (source, target))
                found.failure = (
                    f"{ours(x)} {sign} {ours(g)} = {ours(product)} goes to {theirs(image(product))}, "
                    "but the images give "
                    f"{theirs(image(x))} {their_sign} {theirs(image(g))} = {theirs(images)}."
                )
                return found
    if is_large and not _keeps_products(formula, source, target):
        message = f"This formula is checked on every member, up to the limit of {limits.LISTING_ITEMS:,}."
        raise PermcalcError("limit_exceeded", message, hint="Give the images of generators, as in 1 -> 3.")
    return found


def _a_few(group: GroupValue) -> list[Permutation]:
    """Each generator's inverse is among them, since a residue starts again from 0 just after that."""
    return [each**k for each in group.group.generators for k in (1, 2, 3, -1)] if group.group.is_abelian() else []


def _keeps_products(formula: str, source: GroupValue, target: GroupValue) -> bool:
    """Say whether a formula is linear in the numbers of whole factors, or is a power in one abelian group."""
    if source.names.is_additive and target.names.is_additive and target.names.is_arithmetic:
        terms = map(_TERM.fullmatch, re.split("[,()]|(?=[-+])", re.sub(r"\(?mod [0-9]+\)?|[\[\]]", "", formula)))
        is_linear = all(each and not each[4] and (each[3] or not int(each[2] or 0)) for each in terms)
        # In a subgroup, a residue can start again from 0 at a member that was not tried.
        return is_linear and source.operation == "group" and source.names.is_arithmetic
    is_a_power = re.fullmatch(r" ?[^\W\d](?:\^\{?-?[0-9]+\}?)? ?", formula)
    return bool(is_a_power) and are_alike(source.names, target.names) and source.group.is_abelian()


def _filled(formula: str, letters: list[str], x: Permutation, source: GroupValue, target: GroupValue) -> str:
    """Return the formula with a member's text in the place of each letter."""
    names = source.names
    parts: list[tuple[Notation, Permutation]] = [(names, x)]
    if len(letters) > 1:
        if not isinstance(names, Tuples) or len(names.factors) != len(letters):
            raise PermcalcError("not_a_member", f"A member of {source} has no {len(letters)} parts.")
        parts = [(factor, names.whole.part(x, at)) for at, factor in enumerate(names.factors)]
    texts = {letter: notation.write(part) for letter, (notation, part) in zip(letters, parts, strict=True)}
    if all(isinstance(notation, Residues | Integers) for notation, _ in parts) and target.names.is_arithmetic:
        return _arithmetic(formula, {letter: int(text) for letter, text in texts.items()}, target.names)
    if len(letters) == 1 and not are_alike(names, target.names) and not isinstance(names, Residues | Integers):
        raise PermcalcError(
            "not_a_member", f"A formula cannot carry members of {source} into {target}.", hint=_BY_IMAGES
        )
    if isinstance(names, Residues | Integers):
        # A residue can only be an exponent here, as in k ↦ r^k.
        return re.sub(rf"(?<=\^){letters[0]}|(?<=\^[{{(]){letters[0]}(?=[)}}])", texts[letters[0]], formula)
    return re.sub(
        "|".join(letters), lambda letter: f" ({texts[letter[0]]})" if len(letters) == 1 else texts[letter[0]], formula
    )


_BY_IMAGES = "Give the images of generators, as in r -> 0, s -> 1."
_TERM = re.compile(r" ?([-+]?) ?([0-9]{0,9}) ?\*? ?(?:([^\W\d])(?:\^\{?(-?[0-9]{1,9})\}?)?)? ?")


def _arithmetic(formula: str, values: dict[str, int], target: Notation) -> str:
    """Work out sums of terms such as 3x and x^2 in whole numbers, and reduce each by its factor's modulus."""
    factors = target.factors if isinstance(target, Tuples) else (target,)
    parts = formula.strip()[1:-1].split(",") if isinstance(target, Tuples) else [formula]
    if len(parts) != len(factors):
        raise PermcalcError("not_a_member", f"An image here has {len(factors)} parts.")
    results = []
    for part, factor in zip(parts, factors, strict=True):
        if not isinstance(factor, Residues | Integers):
            raise PermcalcError("not_notation", "A formula takes residues to residues.", hint=_BY_IMAGES)
        n = factor.whole.n
        results.append(str(_polynomial(re.sub(rf" ?\(?mod {n}\)? ?\Z", "", part).strip("[] "), values, n)))
    return f"({', '.join(results)})" if isinstance(target, Tuples) else results[0]


def _polynomial(text: str, values: dict[str, int], n: int) -> int:
    total = 0
    for term in re.split(r"(?<=[^\^{])(?=[-+])", text):
        found = _TERM.fullmatch(term)
        if not found or not (found[2] or found[3]) or (found[3] and found[3] not in values):
            message = "A formula in residues is a sum of terms such as 3x or x^2, mod the target's own modulus."
            raise PermcalcError("not_notation", message, hint="Or give the images of generators, as in 1 -> 3.")
        if not n and not 0 <= int(found[4] or 1) < 100:
            raise PermcalcError("bad_exponent", "An exponent in a formula for whole numbers goes from 0 to 99.")
        try:
            power = pow(values[found[3]], int(found[4] or 1), n or None) if found[3] else 1
        except ValueError:
            raise PermcalcError(
                "not_a_member", f"{values[found[3]]} has no inverse mod {n}. For the opposite, write -{found[3]}."
            ) from None
        total += int(f"{found[1]}{found[2] or 1}") * power
    return total % n if n else total
